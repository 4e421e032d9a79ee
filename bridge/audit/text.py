"""An audit, for a terminal."""

from collections.abc import Iterator
from itertools import groupby

from bridge.audit.findings import Audit, Finding, Result, Total, share
from sgeexpr.common.diagnostics.wording import counted, listing

MOST_SHOWN = 5  # requests of each result, unless all are asked for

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
