"""The least change to a job that makes it match. Each suggestion is tried on the pool before it is made.

No suggestion takes away what the job exists to use: it may get less memory or a smaller GPU, but never none.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from classad.analysis import tracing
from classad.analysis.clauses import references, text
from classad.analysis.comparisons import (
    EQUALITIES,
    MOST_TRIED,
    Comparison,
    comparisons_in,
    either_way,
    is_number,
)
from classad.analysis.conflict import in_the_way, without_each
from classad.analysis.devices import Wish, lesser_wishes
from classad.analysis.refusals import Obstacle, obstacles
from classad.analysis.report import Suggestion
from classad.columns.column import Array, bits_of, mask_of
from classad.columns.scan import Scan
from classad.runtime.scope import Result
from classad.syntax import nodes
from classad.syntax.nodes import Entries, Entry, Literal, Node, operands

_WHERE_IT_CAN_RUN = {"arch", "opsys", "filesystemdomain", "hasfiletransfer"}
_MOST_CLAUSES = 10  # of each side, that get a suggestion
_LEAVE_OUT = "leave out"


class _Draft(NamedTuple):
    """A job with some changes made: its attributes, its clauses, and each change in words."""

    job: Entries
    clauses: list[Node]
    steps: tuple[str, ...] = ()

    def setting(self, *entries: Entry) -> _Draft:
        steps = [f"set {entry.name} = {text(entry.node)}" for entry in entries]
        return _Draft(self.job | {entry.key: entry for entry in entries}, self.clauses, (*self.steps, *steps))

    def replacing(self, places: list[int], clause: Node, step: str) -> _Draft:
        chosen = set(places)
        clauses = [clause if place in chosen else old for place, old in enumerate(self.clauses)]
        requirements = Entry("Requirements", nodes.join("&&", map(nodes.Parens, clauses)))
        return _Draft(self.job | {requirements.key: requirements}, clauses, (*self.steps, step))

    def leaving_out(self, places: list[int]) -> _Draft:
        names = ", ".join(f"[{place}]" for place in places)
        return self.replacing(places, Literal(True), f"{_LEAVE_OUT} {names}") if places else self

    def relaxing(self, place: int, comparison: Comparison, value: Result) -> _Draft:
        """With the change, to an attribute or else to the clause, that lets a slot with this value pass."""
        if entry := comparison.setting(value, self.job, self.job, {}):
            return self.setting(entry)
        clause = comparison.rewritten(value)
        return self.replacing([place], clause, f"change [{place}] to {text(clause)}")


class Adviser:
    """Finds suggestions for a job that matches no slot."""

    def __init__(self, scan: Scan, job: Entries, clauses: list[Node], steps: tuple[str, ...] = ()) -> None:
        self._scan, self._draft = scan, _Draft(job, clauses, steps)
        self._essential: set[int] = set()  # the clauses that may be relaxed, but not left out
        self._usable = np.ones(len(scan.ads), bool)
        for place, clause in enumerate(clauses):
            if (passing := self._of_any_use(clause)) is not None:
                self._essential.add(place)
                self._usable &= passing

    def suggestions(self, refusals: list[Obstacle]) -> tuple[Suggestion, ...]:
        """One for each clause that alone is in the way, or else one for several. Removals come last."""
        passing = [bits_of(self._scan.holds(clause, in_job=True)) for clause in self._draft.clauses]
        usable = bits_of(self._usable)
        blocked = [bits & ~own for bits, own in zip(without_each(passing, usable), passing, strict=False)]
        alone_in_the_way = [place for place, bits in enumerate(blocked) if bits][:_MOST_CLAUSES]
        found = [self._for_job_clause(place, self._rows(blocked[place])) for place in alone_in_the_way]
        for _, clause, rows in refusals[:_MOST_CLAUSES]:
            found += [self._for_slot_clause(clause, np.array(rows))] if clause else []
        places, left = in_the_way(passing, usable)
        if places and left and not any(found):
            found.append(self._for_job_clauses(places, self._rows(left)))
        if not any(found) and not self._draft.steps:
            found.append(self._after_filling())
        distinct = dict.fromkeys(filter(None, found))
        return tuple(sorted(distinct, key=lambda suggestion: _LEAVE_OUT in suggestion.change))

    def _of_any_use(self, clause: Node) -> Array | None:
        """The slots that have at least some of what a clause asks for, or None if the job can do without."""
        scan, job = self._scan, self._draft.job
        keys = {reference.key for reference in references(clause)}
        if keys and keys <= _WHERE_IT_CAN_RUN:  # if no slot passes, the clause may just be misspelt
            return passing if (passing := scan.holds(clause, in_job=True)).any() else None
        for offer, operator, _, wanted in comparisons_in(clause, job, scan.now):
            asks_for_some = is_number(wanted) and (
                (operator == ">" and wanted >= 0) or (operator == ">=" and wanted > 0)
            )
            if asks_for_some and len(operands(clause, "||")) == 1:
                if wish := Wish.of(offer, job):
                    return wish.equipped(scan)
                passing = scan.holds(nodes.Chain((">",), (offer, Literal(0))), in_job=True)
                if passing.any() or any(key.startswith("request") or key == "gpus" for key in keys):
                    return passing
        return None

    def _for_job_clause(self, place: int, rows: Array) -> Suggestion | None:
        """For a clause of the job that the slots in `rows` fail, though they pass all the others."""
        scan, draft = self._scan, self._draft
        if wish := Wish.of(draft.clauses[place], draft.job):
            lesser = islice(lesser_wishes(scan, draft.job, wish, rows), MOST_TRIED)
            if found := self._first_that_matches(draft.setting(*entries) for entries, _ in lesser if entries):
                return found
        for comparison in comparisons_in(draft.clauses[place], draft.job, scan.now):
            if found := self._nearest(comparison, rows, True, partial(draft.relaxing, place, comparison)):
                return found
        return self._leaving_out([place])

    def _for_job_clauses(self, places: list[int], rows: Array) -> Suggestion | None:
        """For several clauses that are all in the way of the slots in `rows`, which pass the others."""
        for _ in range(MOST_TRIED if len(places) <= MOST_TRIED else 0):
            draft, fitted = self._fitted(places, rows)
            if found := self._tried(draft):
                return found
            rows = np.setdiff1d(rows, fitted)  # they refuse the job
            if not len(rows):
                break
        return self._leaving_out(places)

    def _fitted(self, places: list[int], rows: Array) -> tuple[_Draft, Array]:
        """Give each clause in turn the nearest value among the slots still left, and say which those are."""
        draft, dropped = self._draft, []
        for place in places:
            clause = draft.clauses[place]
            if wish := Wish.of(clause, draft.job):
                entries, rows = next(
                    lesser_wishes(self._scan.of(draft.job), draft.job, wish, rows), ([], rows)
                )
                draft = draft.setting(*entries)
            scan = self._scan.of(draft.job)
            comparison = next(iter(comparisons_in(clause, draft.job, scan.now)), None)
            offers = scan.values(comparison.offer, rows, in_job=True) if comparison else []
            if (passing := scan.holds(clause, in_job=True)[rows]).any():
                rows = rows[passing]
            elif comparison and (nearest := comparison.nearest_first(offers)) and nearest[0] != 0:
                draft = draft.relaxing(place, comparison, nearest[0])
                rows = rows[[offer == nearest[0] for offer in offers]]
            elif place not in self._essential:
                dropped.append(place)
        return draft.leaving_out(dropped), rows

    def _for_slot_clause(self, clause: Node, rows: Array) -> Suggestion | None:
        """For a clause of the slots in `rows` that comes down to comparing one of the job's attributes."""
        scan, draft = self._scan, self._draft
        slot = scan.ads[rows[0]].entries

        def change(comparison: Comparison, value: Result) -> _Draft | None:
            entry = comparison.setting(value, draft.job, slot, draft.job)
            return draft.setting(entry) if entry else None

        tests = self._failing_tests(clause, slot)
        comparisons = (sides for test in tests for sides in either_way(test, slot, draft.job, scan.now))
        found = (self._nearest(sides, rows, False, partial(change, sides)) for sides in comparisons)
        return next(filter(None, found), None) or self._first_that_matches(self._filled(tests, slot))

    def _failing_tests(self, clause: Node, slot: Entries) -> list[Node]:
        failures = tracing.failures(clause, slot, self._draft.job, self._scan.now)
        return [failure.test for failure in failures if failure.ad is slot]

    def _filled(self, tests: list[Node], slot: Entries) -> Iterator[_Draft]:
        """A policy may insist only that an attribute is set, as the OSPool's does with `ProjectName`."""
        unset = (one for test in tests for one in references(test) if not one.holder(slot, self._draft.job))
        names = (one.name for one in unset if not one.key.startswith("request"))
        return (self._draft.setting(Entry(name, Literal("..."))) for name in islice(names, MOST_TRIED))

    def _after_filling(self) -> Suggestion | None:
        """For a job that both lacks such an attribute and asks for too much."""
        for _, clause, rows in obstacles(self._scan, self._usable.nonzero()[0].tolist())[:_MOST_CLAUSES]:
            slot = self._scan.ads[rows[0]].entries
            for draft in self._filled(self._failing_tests(clause, slot), slot) if clause else ():
                adviser = Adviser(self._scan.of(draft.job), draft.job, draft.clauses, draft.steps)
                for suggestion in adviser.suggestions([]):
                    return suggestion
        return None

    def _nearest(
        self, comparison: Comparison, rows: Array, in_job: bool, change: Callable[[Result], _Draft | None]
    ) -> Suggestion | None:
        offers = self._scan.values(comparison.offer, rows, in_job=in_job)
        candidates = comparison.nearest_first(offers)
        if comparison.operator.startswith(">") and is_number(comparison.wanted) and comparison.wanted >= 0:
            candidates = [value for value in candidates if value > 0]
        many = comparison.operator not in EQUALITIES and len(candidates) > MOST_TRIED
        if many and (loosest := change(candidates[-1])):  # pass over slots that refuse the job at any value
            willing = self._scan.of(loosest.job).matching()[rows]
            candidates = comparison.nearest_first(
                [offer for offer, ok in zip(offers, willing, strict=True) if ok]
            )
        return self._first_that_matches(filter(None, map(change, candidates[:MOST_TRIED])))

    def _leaving_out(self, places: list[int]) -> Suggestion | None:
        return self._tried(self._draft.leaving_out(places)) if self._essential.isdisjoint(places) else None

    def _first_that_matches(self, drafts: Iterator[_Draft]) -> Suggestion | None:
        return next(filter(None, map(self._tried, drafts)), None)

    def _tried(self, draft: _Draft) -> Suggestion | None:
        count = int(self._scan.of(draft.job).matching().sum())
        return Suggestion(" and ".join(draft.steps), count) if count else None

    def _rows(self, bits: int) -> Array:
        return mask_of(bits, len(self._scan.ads)).nonzero()[0]
