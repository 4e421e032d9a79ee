"""What an analysis finds, and its text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from classad.listing.tables import aligned
from sgeexpr.common.diagnostics.text import one_line
from sgeexpr.common.diagnostics.wording import counted

_WIDTH = 160
_MOST_ROWS = 40
_MOST_REFUSALS = 10


@dataclass(frozen=True)
class Clause:
    """One of the conditions that `&&` joins in a job's Requirements, and how many slots pass it.

    In a `SlotAnalysis` it is a condition of the slot's, the counts are of jobs, and `job_values` is empty.
    """

    text: str
    alone: int
    """The slots that pass this clause, whatever they do with the others."""
    in_turn: int
    """The slots that pass this clause and all those before it."""
    undefined: int
    error: int
    alternatives: tuple[tuple[str, int], ...]
    """If the clause is a run of `||`, each part and how many slots pass it."""
    job_values: dict[str, str]
    """The job's attributes that the clause reads."""
    hints: tuple[str, ...]
    """If no slot passes, why that may be, and what the slots have instead."""


@dataclass(frozen=True)
class Refusal:
    """A clause of some slots' own Requirements or START that refuses the job."""

    attribute: str
    """Where the clause stands, such as `Start`."""
    text: str
    slots: int
    example: str
    """The name of one of the slots, from which `slot_values` are taken."""
    job_values: dict[str, str]
    slot_values: dict[str, str]
    hints: tuple[str, ...]
    """The comparisons inside the clause that fail on that slot, with their values, and any likely slip."""


@dataclass(frozen=True)
class Suggestion:
    """One change to the job, and how many slots would then match both ways."""

    change: str
    slots: int


@dataclass(frozen=True)
class Counts:
    """How the slots stand towards a job. Each is counted once, under the first field that applies."""

    rejected_by_job: int
    rejecting_job: int
    offline: int
    running_own_jobs: int
    serving_others: int
    available: int
    available_if_drained: int = 0
    """Partitionable slots that will have room for the job once enough of their present jobs have ended."""


@dataclass(frozen=True)
class Analysis:
    """Why a job matches the slots that it does, and not the others. `Pool.analyze` makes one.

    `str()` gives the report that `classad analyze` prints.
    """

    job: str | None
    slots: int
    matches: int
    counts: Counts
    clauses: tuple[Clause, ...]
    conflict: tuple[int, ...]
    """The places in `clauses` of a smallest set that no slot passes together, if there is one."""
    refusals: tuple[Refusal, ...]
    suggestions: tuple[Suggestion, ...]
    notes: tuple[str, ...]
    dynamic_slots: int = 0
    """How many slots are in none of the counts, because their partitionable slot stands for them."""
    daemons: int = 0
    """How many ads are in none of the counts because they are not slots, as in `condor_status -any`."""

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain data, ready for JSON."""
        return asdict(self)

    def report(self, verbose: bool = False) -> str:
        """The analysis as text. A job that matches gets only the counts and notes, unless `verbose`."""
        details = _table(self.clauses, "job", self.conflict), self._conflict(), self._refusals()
        return _joined(self._summary(), *(details if verbose or not self.matches else ()), self._advice())

    def __str__(self) -> str:
        return self.report()

    def _summary(self) -> Iterator[str]:
        job = "The job" if self.job is None else f"Job {_short(self.job)}"
        others = {"dynamic slot": self.dynamic_slots, "daemon ad": self.daemons}
        aside = " and ".join(counted(count, noun) for noun, count in others.items() if count)
        aside = aside and f", not counting {aside}"
        yield f"{job} matches {self.matches:,} of {counted(self.slots, 'slot')}{aside}."
        width = len(f"{self.slots:,}")
        for label, count in zip(_COUNT_LABELS, asdict(self.counts).values(), strict=True):
            if count:
                yield f"  {count:{width},} {label}"

    def _conflict(self) -> Iterator[str]:
        names = [f"[{place}]" for place in self.conflict]
        if len(names) == 1:
            yield f"No slot passes clause {names[0]}."
        elif names:
            yield f"No slot passes clauses {_short(', '.join(names[:-1]))} and {names[-1]} together."
        yield from _hints(self.clauses)

    def _refusals(self) -> Iterator[str]:
        for refusal in self.refusals[:_MOST_REFUSALS]:
            where = _short(refusal.example)
            if refusal.slots > 1:
                where += f" and {refusal.slots - 1:,} more"
            yield f"Refused by {_short(refusal.attribute)} of {where}:"
            yield f"  {_short(refusal.text)}"
            for side, values in (
                ("the job", refusal.job_values),
                (_short(refusal.example), refusal.slot_values),
            ):
                if values:
                    yield f"    {side} has {_assignments(values)}"
            yield from (f"    {_short(hint)}" for hint in refusal.hints)
        if len(self.refusals) > _MOST_REFUSALS:
            yield f"... of {len(self.refusals):,} refusals; the JSON form has them all"

    def _advice(self) -> Iterator[str]:
        for suggestion in self.suggestions:
            yield f"To match {counted(suggestion.slots, 'slot')}: {_short(suggestion.change)}"
        yield from (f"Note: {one_line(note)}" for note in self.notes)
        if not (self.matches or self.suggestions or self.notes):
            yield "No change was found that lets the job match and still gives it what it needs."


@dataclass(frozen=True)
class SlotAnalysis:
    """Which jobs one slot would take, and why not the others. `Pool.analyze_slot` makes one.

    `str()` gives the report that `classad analyze -reverse` prints.
    """

    slot: str | None
    jobs: int
    matches: int
    accepted_by_slot: int
    """The jobs that meet the slot's Requirements, whether or not it meets theirs."""
    accepting_slot: int
    """The jobs whose Requirements the slot meets, whether or not they meet its own."""
    clauses: tuple[Clause, ...]

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain data, ready for JSON."""
        return asdict(self)

    def __str__(self) -> str:
        slot = "The slot" if self.slot is None else _short(self.slot)
        counts = {
            "meeting the slot's Requirements": self.accepted_by_slot,
            "with Requirements that the slot meets": self.accepting_slot,
        }
        summary = f"{slot} matches {self.matches:,} of {counted(self.jobs, 'job')}."
        width = len(f"{self.jobs:,}")
        lines = [summary, *[f"  {count:{width},} {label}" for label, count in counts.items()]]
        return _joined(lines, _table(self.clauses, "slot"), _hints(self.clauses))


_COUNT_LABELS = (
    "rejected by the job's Requirements",
    "rejecting the job by their own Requirements",
    "matching, but offline",
    "matching, but already running this user's jobs",
    "matching, but serving other users",
    "matching, and willing to run the job",
    "full now, but matching once enough of their jobs have ended",
)


def _joined(*sections: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _table(clauses: tuple[Clause, ...], whose: str, conflict: tuple[int, ...] = ()) -> Iterator[str]:
    rows = [("Clause", "Passing", "Still left", f"The {whose}'s Requirements")]
    for place, clause in enumerate(clauses):
        if place < _MOST_ROWS or place in conflict[:_MOST_ROWS]:
            rows += _clause_rows(place, clause)
    yield from aligned(rows, "<>><") if clauses else ()
    if len(clauses) > _MOST_ROWS:
        yield f"... of {len(clauses):,} clauses; the JSON form has them all"


def _hints(clauses: tuple[Clause, ...]) -> Iterator[str]:
    return (f"[{place}] {_short(hint)}" for place, clause in enumerate(clauses) for hint in clause.hints)


def _clause_rows(place: int, clause: Clause) -> list[tuple[str, str, str, str]]:
    remarks = [_assignments(clause.job_values)] if clause.job_values else []
    remarks += [
        f"{kind} on {count:,}"
        for kind, count in (("undefined", clause.undefined), ("error", clause.error))
        if count
    ]
    text = _short(clause.text) + (f"   ({'; '.join(remarks)})" if remarks else "")
    parts = [("", f"{count:,}", "", f"  | {_short(part)}") for part, count in clause.alternatives]
    return [(f"[{place}]", f"{clause.alone:,}", f"{clause.in_turn:,}", text), *parts]


def _assignments(values: dict[str, str]) -> str:
    return _short(", ".join(f"{name} = {value}" for name, value in values.items()))


def _short(text: str) -> str:
    return one_line(text if len(text) <= _WIDTH else f"{text[: _WIDTH - 45]} ... {text[-40:]}")
