"""One pool's slots during a cycle, as they are given away."""

from __future__ import annotations

import math
from collections import ChainMap, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

import numpy as np

from classad.api.ad import ClassAd
from classad.columns.column import Array
from classad.columns.scan import Columns, Question, Scan, rank_of
from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import name_of, text_of
from classad.negotiation import partitionable
from classad.negotiation.claiming import USER_KEYS, Match, refusal_of_claim
from classad.negotiation.concurrency_limits import ConcurrencyLimits
from classad.negotiation.settings import Settings
from classad.runtime.scope import Result
from classad.syntax.nodes import Entries, Entry, Literal
from classad.syntax.parser import parse

OFFLINE = parse("MY.Offline")
_RETIRING = parse("MY.RetirementTimeRemaining > 0")
_PREFERS_THE_JOB = parse("MY.Rank > MY.CurrentRank")
_DOES_NOT_MIND = parse("MY.Rank >= MY.CurrentRank")
_PRIORITY_MARGIN = 0.5  # by which a user's priority must be better, to preempt


class Slots:
    """The ads given are not changed: a slot that is carved or claimed is worked on as a copy.

    The free slots come first. Most slots of a busy pool are claimed, and most jobs can preempt none of them,
    so each kind has a table of its own.
    """

    def __init__(self, slots: Iterable[ClassAd], settings: Settings, now: int) -> None:
        self._settings, self._now = settings, now
        self._limits = ConcurrencyLimits(settings)
        self._everyone = Columns(list(slots))
        self._considered = self._meeting_constraint()
        held = [(text_of(slot.entries, *USER_KEYS), slot) for slot in self._everyone.ads[self._considered]]
        order = sorted(range(len(held)), key=lambda row: held[row][0] is not None)
        self._users = [held[row][0] for row in order]
        self._given = [held[row][1] for row in order]
        self._places = self._considered.nonzero()[0].take(order)  # among everyone
        self._claimed = np.array([user is not None for user in self._users], bool)
        self._priorities = np.array([settings.priority(user or "") for user in self._users], float)
        self._taken = np.zeros(len(held), bool)
        self._carvings = np.zeros(len(held), int)
        self._working = list(map(self._working_copy, self._given, self._users))
        free = self._users.count(None)
        self._tables = Columns(self._working[:free]), Columns(self._working[free:])
        weights = list(map(self._weight, self._given))
        self.weight = sum(weights)
        self.usage: defaultdict[str, float] = defaultdict(float)  # the weight that each user holds
        for user, weight in zip(self._users, weights, strict=True):
            if user is not None:
                self.usage[user] += weight

    def _meeting_constraint(self) -> Array:
        constraint = self._settings.expression("NEGOTIATOR_SLOT_CONSTRAINT")
        return Scan(self._everyone, None, self._now).holds(constraint or Literal(True))

    def _weight(self, slot: ClassAd) -> float:
        key = "slotweight" if "slotweight" in slot.entries else "cpus"
        weight = (
            rank_of(evaluate_attribute(key, slot.entries, None, self._now)) if key in slot.entries else 1.0
        )
        return weight if 0 <= weight < math.inf else 1.0

    def _working_copy(self, slot: ClassAd, user: str | None) -> ClassAd:
        if user is None:
            return slot.copy() if partitionable.is_partitionable(slot) else slot
        self._limits.hold(evaluate_attribute("concurrencylimits", slot.entries))
        priority = _numbers(RemoteUserPrio=self._settings.priority(user))
        return ClassAd.from_entries(cast(Entries, _Overlay(priority, slot.entries)))

    def place(self, job: ClassAd, user: str, *, by_priority: bool) -> Match | str:
        """Give the job its best slot, or say why it gets none. It may be allowed to preempt `by_priority`."""
        priority = self._settings.priority(user)
        request = job.entries | _numbers(SubmitterUserPrio=priority, SubmittorPrio=priority)
        scan = _Scans(*(Scan(table, request, self._now) for table in self._tables))
        by_rank, outranked = self._preemptible(scan, self._claimed & ~self._taken, user, by_priority)
        offered = scan.holds(
            "requirements", (~self._claimed & ~self._taken) | by_rank | outranked, in_job=True
        )
        offered = scan.holds("requirements", offered)
        rows = (offered & ~scan.holds(OFFLINE, offered)).nonzero()[0]
        if not len(rows):
            return self._why_none(scan, request)
        key = "concurrencylimitsexpr" if _varies(job) else "concurrencylimits"
        if key in request:
            wanted = scan.values(key, rows)
            refusals = {limits: self._limits.refusal(limits) for limits in set(wanted)}
            if all(refusals.values()):
                return refusals[wanted[self._places[rows].argmin()]] or ""
            rows = rows[[not refusals[limits] for limits in wanted]]
        row = self._best(scan, rows, by_rank)
        match, slot = self._match(job, row), self._working[row]
        if self._claimed[row]:
            match = match._replace(preemption="rank" if by_rank[row] else "priority")
        # The negotiator offers the same best slot again in every cycle, so a refusal there is final.
        if refusal := refusal_of_claim(match, slot, ClassAd.from_entries(request), self._now):
            return f"its best slot is {name_of(match.slot.entries) or 'unnamed'}, but {refusal}"
        self._limits.hold(evaluate_attribute(key, request, slot.entries, self._now))
        self._give(row, match, user)
        return match

    def _preemptible(self, scan: _Scans, claimed: Array, user: str, by_priority: bool) -> tuple[Array, Array]:
        """The claimed slots that prefer this job, and those that its user's priority wins."""
        settings = self._settings
        claimed = claimed & bool(settings.number("NEGOTIATOR_CONSIDER_PREEMPTION"))
        if not settings.number("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION"):
            claimed &= ~scan.holds(_RETIRING, among=claimed)
        by_rank = scan.holds(_PREFERS_THE_JOB, among=claimed)
        if not by_priority:
            return by_rank, np.zeros_like(by_rank)
        outranked = claimed & ~by_rank & (self._priorities >= settings.priority(user) + _PRIORITY_MARGIN)
        if requirements := settings.expression("PREEMPTION_REQUIREMENTS"):
            outranked = scan.holds(requirements, among=outranked)
        return by_rank, scan.holds(_DOES_NOT_MIND, among=outranked)

    def _best(self, scan: _Scans, rows: Array, by_rank: Array) -> int:
        """Each rank breaks the ties that those before it leave. Then a free slot beats a claimed one."""
        if not self._settings.number("NEGOTIATOR_DEPTH_FIRST"):
            # A partitionable slot is offered once a cycle. Its leftovers go to the jobs that found no other.
            rows = _highest(rows, -self._carvings[rows])
        rank = self._settings.rank
        ranks: list[tuple[Question, bool]] = [
            (rank("NEGOTIATOR_PRE_JOB_RANK"), False),
            ("rank", True),
            (rank("NEGOTIATOR_POST_JOB_RANK"), False),
        ]
        for question, in_job in ranks:
            if len(rows) > 1:
                rows = _highest(rows, scan.ranks(question, rows, in_job=in_job))
        rows = _highest(rows, 2 * ~self._claimed[rows] + by_rank[rows])
        if len(rows) > 1 and self._claimed[rows[0]]:
            rows = _highest(rows, scan.ranks(rank("PREEMPTION_RANK"), rows))
        return int(rows[0])

    def _match(self, job: ClassAd, row: int) -> Match:
        slot = self._working[row]
        if partitionable.is_partitionable(slot):
            return Match(job, self._given[row], partitionable.share(job, slot, self._settings, self._now))
        return Match(job, self._given[row], partitionable.resources_of(slot))

    def _give(self, row: int, match: Match, user: str) -> None:
        slot = self._working[row]
        weight = self._weight(slot)
        if partitionable.is_partitionable(slot):
            weight = self._weight(partitionable.dynamic_slot(slot, match.job, match.resources))
            changed = partitionable.carve(slot, match.job, match.resources)
            free, claimed = self._tables
            if self._claimed[row]:
                claimed.changed(row - len(free.ads), changed)
            else:
                free.changed(row, changed)
            self._carvings[row] += 1
        else:
            self._taken[row] = True
        self.usage[user] += weight
        if holder := self._users[row]:
            self.usage[holder] -= weight
            self._limits.release(evaluate_attribute("concurrencylimits", slot.entries))

    def _why_none(self, scan: _Scans, request: Entries) -> str:
        at_start = Scan(self._everyone, request, self._now)
        accepted = at_start.holds("requirements", in_job=True)
        matched = at_start.holds("requirements", among=accepted)
        if not matched.any():
            return (
                "the slots that it accepts refuse it" if accepted.any() else "no slot meets its Requirements"
            )
        carved = matched[self._places] & (self._carvings > 0)
        too_small = carved & ~scan.holds("requirements", scan.holds("requirements", carved, in_job=True))
        given = np.zeros_like(matched)
        given[self._places] = matched[self._places] & (self._taken | too_small)
        offline = at_start.holds(OFFLINE, among=matched & self._considered & ~given)
        causes = {
            "given to jobs ahead of it": given,
            "offline": offline,
            "claimed": matched & self._considered & ~given & ~offline,
            "left out by NEGOTIATOR_SLOT_CONSTRAINT": matched & ~self._considered,
        }
        counts = ", ".join(f"{mask.sum():,} {cause}" for cause, mask in causes.items() if mask.any())
        return f"no slot that matches is free: {counts}"


class _Scans(NamedTuple):
    """Two scans as one, whose rows are those of the first and then those of the second."""

    free: Scan
    claimed: Scan

    def holds(self, question: Question, among: Array, *, in_job: bool = False) -> Array:
        size = len(self.free.ads)
        parts = zip(self, (among[:size], among[size:]), strict=True)
        return np.concatenate([scan.holds(question, in_job=in_job, among=mask) for scan, mask in parts])

    def values(self, question: Question, rows: Array) -> list[Result]:
        return [
            value for scan, part in self._split(rows) for value in scan.values(question, part, in_job=True)
        ]

    def ranks(self, question: Question, rows: Array, *, in_job: bool = False) -> Array:
        return np.concatenate([scan.ranks(question, part, in_job=in_job) for scan, part in self._split(rows)])

    def _split(self, rows: Array) -> list[tuple[Scan, Array]]:
        size = len(self.free.ads)
        cut = rows.searchsorted(size)
        parts = zip(self, (rows[:cut], rows[cut:] - size), strict=True)
        return [(scan, part) for scan, part in parts if len(part)]


class _Overlay(ChainMap[str, Entry]):
    """A few entries over those of an ad. Copying every claimed slot would double a pool's memory."""

    def get(self, key: str, default: Any = None) -> Any:
        return self.maps[0].get(key) or self.maps[1].get(key, default)


def _numbers(**attributes: float) -> Entries:
    return {name.lower(): Entry(name, Literal(number)) for name, number in attributes.items()}


def _varies(job: ClassAd) -> bool:
    """Whether the job's concurrency limits depend on the slot."""
    return "concurrencylimitsexpr" in job.entries and "concurrencylimits" not in job.entries


def _highest(rows: Array, scores: Array) -> Array:
    best: Array = rows[scores == scores.max()]
    return best
