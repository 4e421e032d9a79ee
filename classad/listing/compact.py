"""`-compact`: one line for each type of slot on each machine, as `condor_status -compact` prints it.

A partitionable slot speaks for its dynamic slots through its `Child...` lists, so their own ads are not read.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby
from typing import NamedTuple

from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.identity import text_of
from classad.listing.fields import display, natural_key
from classad.listing.totals import Tally, counted_as, totals
from classad.runtime.operators import NUMBERS, truth
from classad.runtime.scope import ListValue
from classad.syntax.nodes import Attribute, Entries
from classad.syntax.parser import parse
from sgeexpr.common.diagnostics.text import one_line

CONSTRAINT = "PartitionableSlot =?= true || DynamicSlot =!= true"


class _Column(NamedTuple):
    expression: str
    format: str
    if_missing: str = ""

    def text(self, value: float | None) -> str:
        return self.if_missing.ljust(len(self.format % 0)) if value is None else self.format % value


_COLUMNS = {
    "slots": _Column("NumDynamicSlots", "%4d"),
    "cpus": _Column("TotalSlotCpus", "%4d"),
    "gpus": _Column("TotalSlotGpus", "%4d"),
    "memory": _Column("TotalSlotMemory / 1024.0", "%8.2f"),
    "free_cpus": _Column("Cpus", "%6d"),
    "free_memory": _Column("Memory / 1024.0", "%8.2f"),
    "load": _Column("TotalLoadAvg * 1.0 / TotalCpus", "%7.2f"),
    "starts": _Column("RecentJobStarts / 20.0", "%8.2f", "_"),
    "largest": _Column("max(ChildMemory) / 1024.0", "%9.2f", "*"),
}
_HEADINGS = "Slots Cpus Gpus  TotalGb FreCpu  FreeGb  CpuLoad ST Jobs/Min MaxSlotGb"
_LINE = "{slots}{kind} {cpus} {gpus} {memory} {free_cpus} {free_memory} {load} {code} {starts} {largest}"
_PLANS = {name: compile_tree(parse(column.expression)) for name, column in _COLUMNS.items()}
_NAMES = (
    "MyType Machine Name SlotType SlotTypeId PartitionableSlot BackfillSlot State Activity ChildState"
    " ChildActivity Arch OpSys OpSysAndVer OpSysShortName"
)
READS = [*[plan.node for plan in _PLANS.values()], *map(Attribute, _NAMES.split())]

_STATES = {"owner": "O", "unclaimed": "U", "matched": "M", "claimed": "C", "preempting": "P"}
_STATES |= {"shutdown": "S", "delete": "X", "backfill": "F", "drained": "D"}
_ACTIVITIES = {"idle": "i", "busy": "b", "retiring": "r", "vacating": "v", "suspended": "s"}
_ACTIVITIES |= {"benchmarking": "e", "killing": "k", "cleaning": "c"}


class Slot(NamedTuple):
    """What the listing keeps of one ad."""

    machine: str
    type: int | None
    name: str
    platform: str
    kind: str  # "S" for a static slot
    code: str  # a letter for its state, and one for its activity
    numbers: dict[str, float | None]
    tallies: list[Tally]


def slot(ad: Entries, now: int) -> Slot:
    values = {name: evaluate(plan, ad, None, now) for name, plan in _PLANS.items()}
    numbers = {
        name: value if type(value) in NUMBERS and abs(value) < 2**63 else None
        for name, value in values.items()
    }
    state, platform = text_of(ad, "state"), _platform(ad)
    code = _letter([state], _STATES) + _letter([text_of(ad, "activity")], _ACTIVITIES)
    states = [state]
    if truth(evaluate_attribute("partitionableslot", ad)) is True:
        children = _texts(ad, "childstate")
        exhausted = numbers["free_cpus"] is not None and numbers["free_cpus"] < 0.1
        theirs = _letter(children, _STATES) + _letter(_texts(ad, "childactivity"), _ACTIVITIES)
        code = _with_children(code, theirs, exhausted)
        is_backfill = truth(evaluate_attribute("backfillslot", ad)) is True
        states = children if exhausted or is_backfill else [*children, state]
    else:
        numbers |= {"slots": 1, "largest": numbers["free_memory"] or 0.0}
        numbers |= {"free_cpus": 0, "free_memory": 0.0} if code[0] in "MCP" else {}
    type_id = evaluate_attribute("slottypeid", ad)
    return Slot(
        machine=display(evaluate_attribute("machine", ad)),
        type=abs(type_id) if type(type_id) is int else None,
        name=text_of(ad, "name") or "",
        platform=platform,
        kind="S" if text_of(ad, "slottype") == "Static" else " ",
        code=code,
        numbers=numbers,
        tallies=[Tally(platform or _plain_platform(ad), counted_as(one, ad)) for one in states],
    )


def lines(slots: Iterable[Slot]) -> Iterator[str]:
    ordered = sorted(slots, key=lambda one: (natural_key(one.machine), one.type or 0, natural_key(one.name)))
    rows = []
    for machine, on_machine in groupby(ordered, lambda one: one.machine):
        for place, (_, alike) in enumerate(groupby(on_machine, lambda one: one.type)):
            first, *others = alike
            label = f"   {first.name.partition('@')[0]}" if place and first.name else machine
            rows.append((one_line(label), one_line(first.platform), _figures(first, others)))
    if rows:
        rows.insert(0, ("Machine", "Platform", f"{_HEADINGS}\n"))
        widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
        yield from (f"{label:{widths[0]}} {platform:{widths[1]}} {rest}\n" for label, platform, rest in rows)
    yield from totals(tally for one in ordered for tally in one.tallies)


def _figures(first: Slot, others: list[Slot]) -> str:
    """The sizes are those of the first slot. What is free, and the counts, are for all together."""
    numbers, code = dict(first.numbers), first.code
    for other in others:
        for name in ("slots", "free_cpus", "free_memory", "starts", "largest"):
            ours, theirs = numbers[name], other.numbers[name] or 0
            if ours is not None:
                numbers[name] = max(ours, theirs) if name == "largest" else ours + theirs
        code = "".join(ours if ours == theirs else "*" for ours, theirs in zip(code, other.code, strict=True))
    cells = {name: column.text(numbers[name]) for name, column in _COLUMNS.items()}
    return _LINE.format(kind=first.kind, code=code, **cells)


def _platform(ad: Entries) -> str:
    system = text_of(ad, "opsysshortname" if text_of(ad, "opsys") == "WINDOWS" else "opsysandver")
    arch = text_of(ad, "arch") or ""
    return f"{ {'X86_64': 'x64', 'X86': 'x86'}.get(arch, arch) }/{system}" if system else ""


def _plain_platform(ad: Entries) -> str:
    return f"{text_of(ad, 'arch') or ''}/{text_of(ad, 'opsys') or ''}"


def _texts(ad: Entries, key: str) -> list[str | None]:
    items = evaluate_attribute(key, ad)
    return [item for item in items if isinstance(item, str)] if isinstance(items, ListValue) else []


def _letter(names: list[str | None], letters: dict[str, str]) -> str:
    """The letter of these states or activities: "#" if they differ, unless a later one is preemption."""
    found = [letters[name.lower()] for name in names if name and name.lower() in letters] or [" "]
    others = set(dropwhile(found[0].__eq__, found))
    return min(others & {"P", "v"}, default="#") if others else found[0]


def _with_children(own: str, children: str, exhausted: bool) -> str:
    """The code of a partitionable slot: a "*" where it differs from its dynamic slots."""
    if own == "Ui" and exhausted:
        return children
    if own[0] == "D" and children[0] == "C":
        own = "C" + own[1]
    pairs = zip(own, children, strict=True)
    return "".join(
        theirs if theirs in "Pv" else ours if theirs in (" ", ours) else "*" for ours, theirs in pairs
    )
