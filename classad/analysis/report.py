"""What an analysis finds, and its text."""

from __future__ import annotations

from collections.abc import Iterator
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
    """One of the conditions that `&&` joins in the job's Requirements, and how many slots pass it."""

    text: str
    alone: int
    in_turn: int
    """The slots that pass this clause and all those before it."""
    undefined: int
    error: int
    alternatives: tuple[tuple[str, int], ...]
    """If the clause is a run of `||`, each part and how many slots pass it."""
    job_values: dict[str, str]
    hints: tuple[str, ...]


@dataclass(frozen=True)
class Refusal:
    """A clause of a slot's own policy that turns the job away."""

    attribute: str
    """Where the clause stands, such as `Start`."""
    text: str
    slots: int
    example: str
    """The name of one of the slots, from which `slot_values` are taken."""
    job_values: dict[str, str]
    slot_values: dict[str, str]
    hints: tuple[str, ...]


@dataclass(frozen=True)
class Suggestion:
    """One change to the job, and how many slots would then match both ways."""

    change: str
    slots: int


@dataclass(frozen=True)
class Counts:
    """Each slot is counted once, under the first of these that applies."""

    rejected_by_job: int
    rejecting_job: int
    offline: int
    running_own_jobs: int
    serving_others: int
    available: int


@dataclass(frozen=True)
class Analysis:
    """`str()` gives the report that `classad analyze` prints."""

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

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain data, ready for JSON."""
        return asdict(self)

    def __str__(self) -> str:
        sections = (self._summary(), self._clauses(), self._conflict(), self._refusals(), self._advice())
        return "\n\n".join(filter(None, map("\n".join, sections)))

    def _summary(self) -> Iterator[str]:
        job = "The job" if self.job is None else f"Job {_short(self.job)}"
        aside = f", not counting {counted(self.dynamic_slots, 'dynamic slot')}" if self.dynamic_slots else ""
        yield f"{job} matches {self.matches:,} of {counted(self.slots, 'slot')}{aside}."
        width = len(f"{self.slots:,}")
        for label, count in zip(_COUNT_LABELS, asdict(self.counts).values(), strict=True):
            if count:
                yield f"  {count:{width},} {label}"

    def _clauses(self) -> Iterator[str]:
        if not self.clauses:
            return
        rows = [("Clause", "Alone", "In turn", "The job's Requirements")]
        for place, clause in enumerate(self.clauses):
            if place < _MOST_ROWS or place in self.conflict[:_MOST_ROWS]:
                rows += _clause_rows(place, clause)
        yield from aligned(rows, "<>><")
        if len(self.clauses) > _MOST_ROWS:
            yield f"... of {len(self.clauses):,} clauses; the JSON form has them all"

    def _conflict(self) -> Iterator[str]:
        names = [f"[{place}]" for place in self.conflict]
        if len(names) == 1:
            yield f"No slot passes clause {names[0]}."
        elif names:
            yield f"No slot passes clauses {_short(', '.join(names[:-1]))} and {names[-1]} together."
        for place, clause in enumerate(self.clauses):
            yield from (f"[{place}] {_short(hint)}" for hint in clause.hints)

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


_COUNT_LABELS = (
    "rejected by the job's Requirements",
    "rejecting the job by their own Requirements",
    "matching, but offline",
    "matching, but already running this user's jobs",
    "matching, but serving other users",
    "matching, and willing to run the job",
)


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
