"""Put together the analysis of one job against the slots, or of one slot against the jobs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from classad.analysis import devices, notes, tracing
from classad.analysis.clauses import clauses_of, text, values_read
from classad.analysis.comparisons import on_offer
from classad.analysis.conflict import smallest_conflict
from classad.analysis.hints import Hints
from classad.analysis.nearest import Adviser
from classad.analysis.refusals import Obstacle, obstacles
from classad.analysis.report import Analysis, Clause, Counts, Refusal, SlotAnalysis, Suggestion
from classad.analysis.slots import PARTITIONABLE, PartlyDrained, counted_slots
from classad.api.ad import ClassAd
from classad.columns.column import IS_ERROR, IS_TRUE, IS_UNDEFINED, Array, bits_of
from classad.columns.scan import Scan
from classad.identity import name_of, text_of
from classad.negotiation.slots import OFFLINE
from classad.syntax.nodes import Entries, Literal, Node, operands
from sgeexpr.common.diagnostics.wording import counted

_MOST_ALTERNATIVES = 8
_MOST_EXPLAINED = 10  # clauses, in each direction, that get hints


def analyze(job: ClassAd, scan: Scan) -> Analysis:
    """The analysis of the scan's job. It has no name yet, so that like jobs can share it."""
    slots, dynamic_slots, daemons = counted_slots(scan)
    return replace(_Analyzer(job, slots).analysis(), dynamic_slots=dynamic_slots, daemons=daemons)


def analyze_slot(slot: Entries, jobs: Scan) -> SlotAnalysis:
    """Which jobs one slot would take, as `condor_q -better-analyze -reverse` tells.

    `jobs` has the slot in the place where a scan usually has its job.
    """
    accepted, accepting = jobs.holds("requirements", in_job=True), jobs.holds("requirements")
    clauses = tuple(
        replace(counts, hints=_why_first_job_fails(clause, outcomes, slot, jobs))
        for clause, outcomes, counts in _counted_clauses(jobs, clauses_of(slot, every_name=True))
    )
    return SlotAnalysis(
        slot=name_of(slot),
        jobs=len(jobs.ads),
        matches=int((accepted & accepting).sum()),
        accepted_by_slot=int(accepted.sum()),
        accepting_slot=int(accepting.sum()),
        clauses=clauses,
    )


def _why_first_job_fails(clause: Node, outcomes: Array, slot: Entries, jobs: Scan) -> tuple[str, ...]:
    failing = (outcomes != IS_TRUE).nonzero()[0]
    if isinstance(clause, Literal) or not len(failing):
        return ()
    job = jobs.ads[failing[0]].entries
    name = name_of(job) or f"#{failing[0] + 1}"
    return tuple(f"for job {name}, {found}" for found in tracing.failures(clause, slot, job, jobs.now))


def _counted_clauses(scan: Scan, clauses: list[Node]) -> Iterator[tuple[Node, Array, Clause]]:
    """Each clause of the scan's job, its outcome for each ad, and its counts."""
    left = np.ones(len(scan.ads), bool)
    for clause in clauses:
        outcomes = scan.outcomes(clause, in_job=True)
        left &= outcomes == IS_TRUE
        parts = operands(clause, "||")
        parts = parts if 1 < len(parts) <= _MOST_ALTERNATIVES else ()
        counts = Clause(
            text=text(clause),
            alone=int((outcomes == IS_TRUE).sum()),
            in_turn=int(left.sum()),
            undefined=int((outcomes == IS_UNDEFINED).sum()),
            error=int((outcomes == IS_ERROR).sum()),
            alternatives=tuple((text(part), int(scan.holds(part, in_job=True).sum())) for part in parts),
            job_values={},
            hints=(),
        )
        yield clause, outcomes, counts


class _Analyzer:
    def __init__(self, job: ClassAd, present: Scan) -> None:
        self._ad, self._job, self._present = job, job.entries, present
        self._scan = scan = PartlyDrained(present)
        self._hints = Hints(job.entries, scan.ads.tolist(), scan.now)
        self._accepted = scan.holds("requirements", in_job=True)
        self._mutual = scan.holds("requirements", among=self._accepted)
        self._matching = self._mutual & ~scan.emptied
        self._clauses = clauses_of(job.entries)
        self._passing: list[int] = []  # for each clause, a bit for each slot
        self._explained = 0

    def analysis(self) -> Analysis:
        clauses = tuple(self._clause_reports())
        found = obstacles(self._scan, (self._accepted & ~self._mutual).nonzero()[0].tolist())
        suggestions, if_drained = self._advice(found)
        return Analysis(
            job=None,
            slots=len(self._scan.ads),
            matches=int(self._matching.sum()),
            counts=self._counts(),
            clauses=clauses,
            conflict=smallest_conflict(self._passing, (1 << len(self._scan.ads)) - 1),
            refusals=tuple(
                self._refusal(obstacle, place < _MOST_EXPLAINED) for place, obstacle in enumerate(found)
            ),
            suggestions=suggestions,
            notes=tuple(dict.fromkeys([*self._notes(), *if_drained])),
        )

    def _advice(self, found: list[Obstacle]) -> tuple[tuple[Suggestion, ...], list[str]]:
        """The changes that would match now, and notes on others that would match on emptier slots."""
        present, drained = self._present, self._scan.drained
        if self._mutual.any():
            return (), []
        now = Adviser(present, self._job, self._clauses).suggestions(found)
        if drained.matching().any() or not present.holds(PARTITIONABLE).any():
            return now, []
        later = Adviser(drained, self._job, self._clauses).suggestions(found)
        return now, [
            f"to match {counted(suggestion.slots, 'slot')} once jobs there have ended: {suggestion.change}"
            for suggestion in later
            if suggestion.change not in [known.change for known in now]
        ]

    def _counts(self) -> Counts:
        scan = self._scan
        offline = scan.holds(OFFLINE, among=self._mutual)
        rows = (self._mutual & ~offline).nonzero()[0]
        submitter = text_of(self._job, "user", "owner")
        users = scan.values("remoteuser", rows)
        claimed = np.array([isinstance(user, str) for user in users], bool)
        own = np.array([user == submitter for user in users], bool)
        refusing, emptied = self._accepted & ~self._mutual, scan.emptied[rows]
        masks = (
            ~self._accepted,
            refusing,
            offline,
            own,
            claimed & ~own,
            ~claimed & ~emptied,
            ~claimed & emptied,
        )
        return Counts(*[int(mask.sum()) for mask in masks])

    def _clause_reports(self) -> Iterator[Clause]:
        for clause, outcomes, counts in _counted_clauses(self._present, self._clauses):
            self._passing.append(bits_of(outcomes == IS_TRUE))
            values = values_read(clause, self._job, {}, self._job, self._scan.now)
            yield replace(counts, job_values=values, hints=self._clause_hints(clause, outcomes))

    def _clause_hints(self, clause: Node, outcomes: Array) -> tuple[str, ...]:
        """For a clause that no slot passes, or that is an error on some."""
        errors = outcomes == IS_ERROR
        if (
            not len(outcomes)
            or self._explained == _MOST_EXPLAINED
            or (IS_TRUE in outcomes and not errors.any())
        ):
            return ()
        self._explained += 1
        scan, job = self._present, self._job
        if not errors.any() and (wish := devices.Wish.of(clause, job)):
            return tuple(devices.hints(scan, job, wish))
        example = scan.ads[(errors if errors.any() else outcomes == IS_UNDEFINED).argmax()].entries
        hints = self._hints.about(clause, example, in_job=True)
        if IS_TRUE in outcomes:
            return hints
        deeper = [found for found in tracing.failures(clause, job, example, scan.now) if found.inside]
        traced = [f"on {name_of(example) or 'the first slot'}, {found}" for found in deeper]
        offers, when_empty = (list(on_offer(slots, job, clause)) for slots in (scan, self._scan.drained))
        offers += [f"once jobs have ended, {offer}" for offer in when_empty if offer not in offers]
        return (*hints, *(traced or offers))

    def _refusal(self, obstacle: Obstacle, explained: bool) -> Refusal:
        attribute, clause, rows = obstacle
        slot, job, now = self._scan.ads[rows[0]].entries, self._job, self._scan.now
        name = name_of(slot) or f"slot {rows[0] + 1}"
        if clause is None:
            return Refusal(
                attribute,
                "undefined",
                len(rows),
                name,
                {},
                {},
                ("a slot with no Requirements accepts no job",),
            )
        job_values, slot_values = (values_read(clause, slot, job, holder, now) for holder in (job, slot))
        hints: tuple[str, ...] = ()
        if explained:
            hints = tracing.explanations(clause, slot, job, now)
            hints += () if devices.Wish.of(clause, slot) else self._hints.about(clause, slot, in_job=False)
        return Refusal(attribute, text(clause), len(rows), name, job_values, slot_values, hints)

    def _notes(self) -> Iterator[str]:
        slots, now = self._scan.ads, self._scan.now
        yield from notes.about_status(self._job)
        yield from notes.about_limits(self._job.values(), "the job's")
        for key in ("requirements", "start"):
            policies = dict.fromkeys(slot.entries.get(key) for slot in slots[self._accepted])
            yield from notes.about_limits(filter(None, policies), "a slot's")
        if self._matching.any():
            yield from notes.about_carving(self._ad, slots[self._matching], now)
        else:
            yield from notes.about_draining(self._scan.drained)
            yield from notes.about_age(self._present)
            unmet = (clause for clause, bits in zip(self._clauses, self._passing, strict=True) if not bits)
            yield from notes.about_assumed_domain(self._job, unmet)
