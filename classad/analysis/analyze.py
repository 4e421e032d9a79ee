"""Put the analysis of one job together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from classad.analysis import devices, nearest, notes
from classad.analysis.clauses import clauses_of, text, values_read
from classad.analysis.conflict import in_the_way, smallest_conflict, without_each
from classad.analysis.hints import Hints
from classad.analysis.refusals import Obstacle, obstacles
from classad.analysis.report import Analysis, Clause, Counts, Refusal, Suggestion
from classad.api.ad import ClassAd
from classad.columns.column import IS_ERROR, IS_TRUE, IS_UNDEFINED, Array, bits_of, mask_of
from classad.columns.scan import Scan
from classad.identity import name_of, text_of
from classad.negotiation.slots import OFFLINE
from classad.syntax.nodes import Node, operands
from classad.syntax.parser import parse

_DYNAMIC, _PARTITIONABLE = parse("MY.DynamicSlot"), parse("MY.PartitionableSlot")
_MOST_ALTERNATIVES = 8
_MOST_EXPLAINED = 10  # clauses, in each direction, that get hints and suggestions


def analyze(job: ClassAd, scan: Scan) -> Analysis:
    carved = _carved(scan)
    analysis = _Analyzer(job, scan.only(~carved)).analysis()
    return replace(analysis, dynamic_slots=int(carved.sum()))


def _carved(scan: Scan) -> Array:
    """The dynamic slots whose partitionable slot is here to stand for them, as it does in `condor_q`."""
    carved = scan.holds(_DYNAMIC)
    if carved.any():
        machines = set(scan.values("machine", scan.holds(_PARTITIONABLE).nonzero()[0]))
        rows = carved.nonzero()[0]
        carved[rows] = [machine in machines for machine in scan.values("machine", rows)]
    return carved


class _Analyzer:
    def __init__(self, job: ClassAd, scan: Scan) -> None:
        self._ad, self._job, self._scan = job, job.entries, scan
        self._hints = Hints(job.entries, scan.ads.tolist(), scan.now)
        self._accepted = scan.holds("requirements", in_job=True)
        self._matching = scan.holds("requirements", among=self._accepted)
        self._clauses = clauses_of(job.entries)
        self._everyone = bits_of(np.ones(len(scan.ads), bool))
        self._passing: list[int] = []  # for each clause, a bit for each slot
        self._explained = 0

    def analysis(self) -> Analysis:
        clauses = tuple(self._clause_reports())
        found = obstacles(self._scan, (self._accepted & ~self._matching).nonzero()[0].tolist())
        return Analysis(
            job=name_of(self._job),
            slots=len(self._scan.ads),
            matches=int(self._matching.sum()),
            counts=self._counts(),
            clauses=clauses,
            conflict=smallest_conflict(self._passing, self._everyone),
            refusals=tuple(
                self._refusal(obstacle, place < _MOST_EXPLAINED) for place, obstacle in enumerate(found)
            ),
            suggestions=() if self._matching.any() else self._suggestions(found),
            notes=tuple(dict.fromkeys(self._notes())),
        )

    def _counts(self) -> Counts:
        scan = self._scan
        offline = scan.holds(OFFLINE, among=self._matching)
        rows = (self._matching & ~offline).nonzero()[0]
        submitter = text_of(self._job, "user", "owner")
        users = scan.values("remoteuser", rows)
        claimed = np.array([isinstance(user, str) for user in users], bool)
        own = np.array([user == submitter for user in users], bool)
        masks = (~self._accepted, self._accepted & ~self._matching, offline, own, claimed & ~own, ~claimed)
        return Counts(*[int(mask.sum()) for mask in masks])

    def _clause_reports(self) -> Iterator[Clause]:
        left = self._everyone
        for clause in self._clauses:
            outcomes = self._scan.outcomes(clause, in_job=True)
            passing = bits_of(outcomes == IS_TRUE)
            self._passing.append(passing)
            left &= passing
            yield Clause(
                text=text(clause),
                alone=passing.bit_count(),
                in_turn=left.bit_count(),
                undefined=int((outcomes == IS_UNDEFINED).sum()),
                error=int((outcomes == IS_ERROR).sum()),
                alternatives=self._alternatives(clause),
                job_values=values_read(clause, self._job, {}, self._job, self._scan.now),
                hints=self._clause_hints(clause, outcomes),
            )

    def _alternatives(self, clause: Node) -> tuple[tuple[str, int], ...]:
        parts = operands(clause, "||")
        if not 1 < len(parts) <= _MOST_ALTERNATIVES:
            return ()
        return tuple((text(part), int(self._scan.holds(part, in_job=True).sum())) for part in parts)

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
        if not errors.any() and (about_devices := tuple(devices.hints(self._scan, self._job, clause))):
            return about_devices
        example = (errors if errors.any() else outcomes == IS_UNDEFINED).argmax()
        hints = self._hints.about(clause, self._scan.ads[example].entries, in_job=True)
        return hints if IS_TRUE in outcomes else (*hints, *nearest.on_offer(self._scan, self._job, clause))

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
        values = [values_read(clause, slot, job, holder, now) for holder in (job, slot)]
        hints = self._hints.about(clause, slot, in_job=False) if explained else ()
        return Refusal(attribute, text(clause), len(rows), name, values[0], values[1], hints)

    def _suggestions(self, found: list[Obstacle]) -> tuple[Suggestion, ...]:
        scan, job = self._scan, self._job
        alone_in_the_way = [
            (place, bits & ~self._passing[place])
            for place, bits in enumerate(without_each(self._passing, self._everyone))
            if bits & ~self._passing[place]
        ]
        suggestions = [
            nearest.for_job_clause(scan, job, self._clauses, place, mask_of(bits, len(scan.ads)).nonzero()[0])
            for place, bits in alone_in_the_way[:_MOST_EXPLAINED]
        ]
        for _, clause, rows in found[:_MOST_EXPLAINED]:
            suggestions += [nearest.for_slot_clause(scan, job, clause, np.array(rows))] if clause else []
        places, left = in_the_way(self._passing, self._everyone)
        if places and left and not any(suggestions):
            suggestions.append(
                nearest.for_job_clauses(
                    scan, job, self._clauses, places, mask_of(left, len(scan.ads)).nonzero()[0]
                )
            )
        return tuple(dict.fromkeys(filter(None, suggestions)))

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
            yield from notes.about_draining(self._ad, slots, now)
            yield from notes.about_age(self._scan)
            unmet = (clause for clause, bits in zip(self._clauses, self._passing, strict=True) if not bits)
            yield from notes.about_assumed_domain(self._job, unmet)
