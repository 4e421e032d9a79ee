"""An audit as text for a terminal, and as one HTML page that needs no other file."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

from bridge.audit.findings import Audit, Finding, Result, Total, share
from sgeexpr import __version__
from sgeexpr.common.diagnostics.text import printable
from sgeexpr.common.diagnostics.wording import counted, listing

MOST_SHOWN = 5  # requests of each result, unless all are asked for
MOST_ROWS = 200  # of each result on the page; the JSON has them all
MOST_BARS = 12

_LONGEST_REQUEST = 200


def lines(audit: Audit, *, everything: bool = False) -> Iterator[str]:
    total, pool = audit.total, audit.slots_file or "the generated configuration"
    jobs = "1 job" if total.jobs == 1 else f"{total.jobs:,} jobs"
    yield f"{jobs}, {counted(total.requests, 'distinct request')}"
    yield f"Grid Engine's {counted(audit.hosts, 'host')} against {pool}"
    if audit.unconfigured:
        yield f"{counted(audit.unconfigured, 'slot')} there without the configuration of `sge2condor config`"
    yield ""
    yield f"{'':19}{'requests':>9}{'jobs':>11}{'share':>8}"
    for result, part in audit.totals.items():
        if part.jobs or result in (Result.NOWHERE, Result.DIFFERENT, Result.LOSSY, Result.EXACT):
            yield f"{result.label:19}{_figures(part, total)}"
    if audit.losses:
        yield from ("", "Lost")
    for title, example, part in audit.losses:
        yield f"{example.code + ' ' + example.fate:19}{_figures(part, total)}  {title}"
    for result, group in groupby(audit.findings, key=lambda each: each.comparison.result):
        if everything or result not in (Result.EXACT, Result.LOSSY):
            findings = list(group)
            shown = findings if everything else findings[:MOST_SHOWN]
            yield from ("", f"{result.label.capitalize()}: {result.meaning}")
            for finding in shown:
                yield from (line.replace("\n", "\\n") for line in _finding(finding))
            if len(findings) > len(shown):
                yield f"  and {len(findings) - len(shown):,} more; --all lists them"


def _figures(part: Total, total: Total) -> str:
    return f"{part.requests:>9,}{part.jobs:>11,}{share(part.jobs, total.jobs):>8}"


def _finding(finding: Finding) -> Iterator[str]:
    found, request = finding.comparison, finding.request or "(no options)"
    yield f"  {request[:_LONGEST_REQUEST]}{'...' * (len(request) > _LONGEST_REQUEST)}"
    yield f"    {counted(finding.jobs, 'job')} of {listing(sorted(finding.origins), 3)}"
    if found.grid_engine or found.htcondor:
        yield f"    {counted(found.grid_engine, 'host')} in Grid Engine, {found.htcondor} in HTCondor"
    for scheduler, hosts in (("HTCondor", found.only_htcondor), ("Grid Engine", found.only_grid_engine)):
        if hosts:
            yield f"    only in {scheduler}: {listing(hosts)}"
    if found.reason:
        yield f"    {found.reason}"
    yield from (f"    {loss}" for loss in found.losses)


def page(audit: Audit) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"number": "{:,}".format, "share": share, "listing": listing}
    template = environment.from_string(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    groups = groupby(audit.findings, key=lambda each: each.comparison.result)
    html = template.render(
        audit=audit,
        groups={result: list(findings) for result, findings in groups},
        Result=Result,
        most_rows=MOST_ROWS,
        most_bars=MOST_BARS,
        version=__version__,
    )
    return printable(html) + "\n"
