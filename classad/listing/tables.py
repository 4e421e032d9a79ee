"""Aligned tables, and the columns shown for an ad when none are asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import is_daemon, job_id, name_of, status_of
from classad.listing.fields import display
from classad.runtime.scope import Result
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries
from sgeexpr.common.diagnostics.text import one_line
from sgeexpr.common.diagnostics.wording import counted


class Layout(NamedTuple):
    noun: str
    headings: tuple[str, ...]
    alignment: str  # "<" or ">" for each column
    counted_by: str


_SLOTS = Layout(
    "slot",
    ("Name", "OpSys", "Arch", "State", "Activity", "LoadAv", "Cpus", "Mem", "ActvtyTime"),
    "<<<<<>>>>",
    "State",
)
_JOBS = Layout("job", ("ID", "Owner", "Status", "Prio", "Cpus", "Mem", "Command"), "><<>>><", "Status")
_OTHERS = Layout("ad", ("MyType", "Name"), "<<", "MyType")
_MISSING = "-"

SUMMARY_READS = (
    *("MyType", "Name", "Machine", "OpSys", "Arch", "State", "Activity", "CondorLoadAvg", "LoadAvg", "Cpus"),
    *("Memory", "EnteredCurrentActivity", "MyCurrentTime", "LastHeardFrom", "ClusterId", "ProcId", "Owner"),
    *("JobStatus", "JobPrio", "RequestCpus", "RequestMemory", "Cmd", "Args", "Arguments"),
)

Summary = tuple[Layout, list[str]]


def aligned(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """Lines in which each column is as wide as its widest cell."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    template = "  ".join(f"{{:{side}{width}}}" for side, width in zip(alignment, widths, strict=True))
    return [template.format(*row).rstrip() for row in cells]


def summary(ad: Entries, now: int) -> Summary:
    """The default row for an ad, and the table that it belongs in."""

    def value(key: str) -> Result:
        return evaluate_attribute(key, ad, None, now)

    def texts(*keys: str) -> list[str]:
        return [_MISSING if (found := value(key)) is UNDEFINED else display(found) for key in keys]

    if job := job_id(ad):
        command = " ".join(map(display, filter(None, map(value, ("cmd", "args", "arguments")))))
        resources = texts("jobprio", "requestcpus", "requestmemory")
        return _JOBS, [job, *texts("owner"), status_of(ad) or _MISSING, *resources, command]
    name = name_of(ad) or _MISSING
    if is_daemon(ad) or ("state" not in ad and "memory" not in ad):
        return _OTHERS, [*texts("mytype"), name]
    load = value("condorloadavg" if "condorloadavg" in ad else "loadavg")
    return _SLOTS, [
        name,
        *texts("opsys", "arch", "state", "activity"),
        f"{load:.3f}" if type(load) in (int, float) else _MISSING,
        *texts("cpus", "memory"),
        _duration(value("enteredcurrentactivity"), value("mycurrenttime") or value("lastheardfrom") or now),
    ]


def tables(summaries: Iterable[Summary]) -> Iterator[str]:
    """A table for each kind of ad, with its totals."""
    rows_of: dict[Layout, list[list[str]]] = {}
    for layout, row in summaries:
        rows_of.setdefault(layout, []).append(row)
    for place, (layout, rows) in enumerate(rows_of.items()):
        column = layout.headings.index(layout.counted_by)
        counts = Counter(row[column] for row in rows if row[column] != _MISSING)
        detail = ", ".join(f"{count:,} {one_line(name)}" for name, count in counts.most_common())
        total = counted(len(rows), layout.noun) + (f": {detail}" if detail else "")
        yield "\n" * (place > 0) + "\n".join(
            [*aligned([layout.headings, *rows], layout.alignment), "", total, ""]
        )


def _duration(start: Result, end: Result) -> str:
    if type(start) is not int or type(end) is not int:
        return _MISSING
    minutes, seconds = divmod(max(end - start, 0), 60)
    return f"{minutes // 1440}+{minutes // 60 % 24:02}:{minutes % 60:02}:{seconds:02}"
