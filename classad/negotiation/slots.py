"""One pool's slots during a cycle, as they are given away."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from classad.api.ad import ClassAd
from classad.columns.column import Array
from classad.columns.scan import Columns, Question, Scan, rank_of
from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import name_of, text_of
from classad.negotiation import partitionable
from classad.negotiation.claiming import USER_KEYS, Match, claim
from classad.negotiation.concurrency_limits import ConcurrencyLimits
from classad.negotiation.settings import Settings
from classad.syntax.parser import parse

OFFLINE = parse("MY.Offline")
_RETIRING = parse("MY.RetirementTimeRemaining > 0")
_PREFERS_THE_JOB = parse("MY.Rank > MY.CurrentRank")
_DOES_NOT_MIND = parse("MY.Rank >= MY.CurrentRank")
_PRIORITY_MARGIN = 0.5  # by which a user's priority must be better, to preempt


class Slots:
    """The ads given are not changed: a slot that is carved or claimed is worked on as a copy."""

    def __init__(self, slots: Iterable[ClassAd], settings: Settings, now: int) -> None:
        self._given = list(slots)
        self._settings, self._now = settings, now
        self._limits = ConcurrencyLimits(settings)
        users = [text_of(slot.entries, *USER_KEYS) for slot in self._given]
        self._claimed = np.array([user is not None for user in users], bool)
        self._priorities = np.array([settings.priority(user or "") for user in users], float)
        self._taken = np.zeros(len(users), bool)
        self._carvings = np.zeros(len(users), int)
        self._columns = Columns(list(map(self._working_copy, self._given, users)))
        self._at_start = Columns(self._given)
        self._users = users
        weights = list(map(self._weight, self._given))
        self.weight = sum(weights)
        self.usage: defaultdict[str, float] = defaultdict(float)  # the weight that each user holds
        for user, weight in zip(users, weights, strict=True):
            if user is not None:
                self.usage[user] += weight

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
        return _with(slot, RemoteUserPrio=self._settings.priority(user))

    def place(self, job: ClassAd, user: str, *, by_priority: bool) -> Match | str:
        """Give the job its best slot, or say why it gets none. It may be allowed to preempt `by_priority`."""
        priority = self._settings.priority(user)
        request = _with(job, SubmitterUserPrio=priority, SubmittorPrio=priority)
        self._columns = self._columns.current()
        scan = Scan(self._columns, request.entries, self._now)
        matching = scan.matching()
        offered = matching & ~self._taken & ~scan.holds(OFFLINE)
        by_rank, outranked = self._preemptible(scan, offered & self._claimed, user)
        rows = ((offered & ~self._claimed) | by_rank | (outranked & by_priority)).nonzero()[0]
        if not len(rows):
            return self._why_none(scan, matching)
        wanted = scan.values(
            "concurrencylimitsexpr" if _varies(job) else "concurrencylimits", rows, in_job=True
        )
        refusals = {limits: self._limits.refusal(limits) for limits in set(wanted)}
        if all(refusals.values()):
            return refusals[wanted[0]] or ""
        limits_at = {
            row: limits for row, limits in zip(rows.tolist(), wanted, strict=True) if not refusals[limits]
        }
        row = self._best(scan, np.array(list(limits_at)), by_rank)
        match = self._match(job, row)
        if self._claimed[row]:
            match = match._replace(preemption="rank" if by_rank[row] else "priority")
        # The negotiator offers the same best slot again in every cycle, so a refusal there is final.
        if refusal := claim(match, scan.ads[row], request, now=self._now):
            return f"its best slot is {name_of(match.slot.entries) or 'unnamed'}, but {refusal}"
        self._limits.hold(limits_at[row])
        self._give(row, match, user)
        return match

    def _preemptible(self, scan: Scan, claimed: Array, user: str) -> tuple[Array, Array]:
        """The claimed slots that prefer this job, and those that its user's priority wins."""
        settings = self._settings
        claimed = claimed & bool(settings.number("NEGOTIATOR_CONSIDER_PREEMPTION"))
        if not settings.number("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION"):
            claimed &= ~scan.holds(_RETIRING, among=claimed)
        by_rank = scan.holds(_PREFERS_THE_JOB, among=claimed)
        outranked = claimed & ~by_rank & (self._priorities >= settings.priority(user) + _PRIORITY_MARGIN)
        if requirements := settings.expression("PREEMPTION_REQUIREMENTS"):
            outranked = scan.holds(requirements, among=outranked)
        return by_rank, scan.holds(_DOES_NOT_MIND, among=outranked)

    def _best(self, scan: Scan, rows: Array, by_rank: Array) -> int:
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
        slot = self._columns.ads[row]
        if partitionable.is_partitionable(slot):
            return Match(job, self._given[row], partitionable.share(job, slot, self._settings, self._now))
        return Match(job, self._given[row], partitionable.resources_of(slot))

    def _give(self, row: int, match: Match, user: str) -> None:
        slot = self._columns.ads[row]
        weight = self._weight(slot)
        if partitionable.is_partitionable(slot):
            weight = self._weight(partitionable.dynamic_slot(slot, match.job, match.resources))
            partitionable.carve(slot, match.job, match.resources)
            self._carvings[row] += 1
        else:
            self._taken[row] = True
        self.usage[user] += weight
        if holder := self._users[row]:
            self.usage[holder] -= weight
            self._limits.release(evaluate_attribute("concurrencylimits", slot.entries))

    def _why_none(self, scan: Scan, matching: Array) -> str:
        at_start = Scan(self._at_start, scan.job, self._now)
        matched = at_start.matching()
        if not matched.any():
            accepted = at_start.holds("requirements", in_job=True).any()
            return "the slots that it accepts refuse it" if accepted else "no slot meets its Requirements"
        given = matched & (self._taken | ~matching)
        offline = at_start.holds(OFFLINE, among=matched & ~given)
        causes = {
            "given to jobs ahead of it": given,
            "offline": offline,
            "claimed": matched & ~given & ~offline,
        }
        counts = ", ".join(f"{mask.sum():,} {cause}" for cause, mask in causes.items() if mask.any())
        return f"no slot that matches is free: {counts}"


def _with(ad: ClassAd, **attributes: float) -> ClassAd:
    return ClassAd.from_entries(ad.entries | ClassAd(attributes).entries)


def _varies(job: ClassAd) -> bool:
    """Whether the job's concurrency limits depend on the slot."""
    return "concurrencylimitsexpr" in job.entries and "concurrencylimits" not in job.entries


def _highest(rows: Array, scores: Array) -> Array:
    best: Array = rows[scores == scores.max()]
    return best
