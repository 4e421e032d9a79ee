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


def headline(audit: Audit) -> str:
    """The result in a sentence or two."""
    total, others = audit.total.jobs, audit.others
    judged = (
        f"Of {total:,} job{'s' * (total != 1)}, {audit.working:,} would work in HTCondor "
        f"and {audit.failing:,} would break or never start."
    )
    return f"{judged} The other {others:,} cannot run today, or cannot be judged." if others else judged


def advice(audit: Audit) -> str:
    """What to do next, or nothing."""
    if audit.mended_by_shims:
        return (
            f"If the site keeps qsub (`sge2condor shims`), {audit.mended_by_shims:,} of those that would "
            "break would work. Audit with --shims to count them so."
        )
    return "Change the site file or those jobs, and audit again." if audit.failing else ""


def caveat(audit: Audit) -> str:
    """What the audit could not see, or nothing."""
    if not audit.records:
        return ""
    return (
        f"{audit.records:,} of the jobs come from accounting records, which do not show what a job waits for "
        "or what its script calls. Audit the scripts too."
    )


def lines(audit: Audit, *, everything: bool = False) -> Iterator[str]:
    """The audit as text. Only the first few requests of each result are listed, unless `everything` is."""
    total, pool = audit.total, audit.slots_file or "the generated configuration"
    yield headline(audit)
    requests, hosts = counted(total.requests, "distinct request"), counted(audit.hosts, "host")
    yield f"That is {requests} on {hosts}, compared with {pool}."
    yield from filter(None, [caveat(audit)])
    yield from ("", f"{'':19}{'requests':>9}{'jobs':>11}{'share':>8}")
    for result, part in audit.totals.items():
        if part.jobs or result not in (Result.UNKNOWN, Result.NEVER, Result.REJECTED):
            yield f"{result.label:19}{_figures(part, total)}"
    for is_breaking, losses in groupby(audit.losses, key=lambda loss: loss.breaks):
        yield from ("", "What breaks jobs" if is_breaking else "What differs a little")
        for title, example, part in losses:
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
    if audit.site_losses:
        yield from ("", "What the site itself loses")
        yield from (f"  {loss}" for loss in audit.site_losses)
    if advice(audit):
        yield from ("", advice(audit))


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
    """The audit as one HTML page."""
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
        headline=headline(audit),
        advice=advice(audit),
        caveat=caveat(audit),
        most_rows=MOST_ROWS,
        most_bars=MOST_BARS,
        version=__version__,
    )
    return printable(html) + "\n"
