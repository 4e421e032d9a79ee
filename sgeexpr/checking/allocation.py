"""Whether a set of constraints leaves room for a job's slots, under its allocation rule."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from sgeexpr.checking.constraints import Cause, Constraint, allowed_by
from sgeexpr.checking.situation import MOST_SLOTS, Situation
from sgeexpr.matching.columns import Mask, mask_at, members
from sgeexpr.model import Host

Ranges = Sequence[tuple[int, int]]
Counts = dict[Hashable, float]  # slots, by the capacity or quota that they come out of


class Fit(NamedTuple):
    slots: int = 0  # the most that the job would be granted; none if it does not fit
    whole: Mask = 0  # the instances that could each run the whole job
    masters: Mask = 0  # those that could run its master task
    parts: Mask = 0  # those that could run some of it
    room: int = 0  # the most slots to be had, whatever the job's range

    def __bool__(self) -> bool:
        return self.slots > 0


def fit_any(situations: Sequence[Situation], within: Mask | None = None) -> Fit:
    """Over all the parallel environments that a job names."""
    slots = whole = masters = parts = room = 0
    for situation in situations:
        one = fit(situation, situation.constraints, within)
        slots, room = max(slots, one.slots), max(room, one.room)
        whole, masters, parts = whole | one.whole, masters | one.masters, parts | one.parts
    return Fit(slots, whole, masters, parts, room)


def fit(situation: Situation, constraints: Sequence[Constraint], within: Mask | None = None) -> Fit:
    """Without the constraint of its parallel environment, a job counts as serial."""
    within = situation.index.everything if within is None else within
    masters = allowed_by(constraints, within)
    wanted = situation.demands.request.pe
    if not masters:
        return Fit()
    if wanted is None or not any(constraint.cause is Cause.ENVIRONMENT for constraint in constraints):
        return Fit(1, masters, masters, masters, 1)
    parts = allowed_by((constraint for constraint in constraints if not constraint.master_only), within)
    return _Allocation(situation, constraints, parts, masters).fit(wanted.ranges)


def largest(ranges: Ranges, most: float, step: int = 1) -> int:
    """The greatest multiple of `step` that is in one of the ranges and not above `most`, or 0."""
    tops = ((first, int(min(last, most)) // step * step) for first, last in ranges)
    return max((top for first, top in tops if top >= first), default=0)


class _Allocation:
    """Instances go by their position in the index."""

    def __init__(
        self, situation: Situation, constraints: Sequence[Constraint], parts: Mask, masters: Mask
    ) -> None:
        instances = situation.index.instances
        self._situation, self._per_host, self._size = situation, situation.slots_per_host, len(instances)
        self._masters = set(members(masters, range(self._size)))
        self._limits: dict[int, Counts] = {}
        self._hosts: dict[Host, list[int]] = defaultdict(list)  # in the order in which they are filled
        budgets = [constraint.budget for constraint in constraints if constraint.budget]
        for position in sorted(members(parts, range(self._size)), key=lambda at: instances[at].queue.seq_no):
            limits: Counts = {}
            for budget in budgets:
                for count, slots in budget(position):
                    limits[count] = min(slots, limits.get(count, slots))
            if min(limits.values(), default=1) >= 1:
                self._limits[position] = limits
                self._hosts[instances[position].host].append(position)

    def fit(self, ranges: Ranges) -> Fit:
        per_host = self._per_host
        rooms = {host: self._fill(host, per_host or MOST_SLOTS, {})[0] for host in self._hosts}
        if self._situation.on_one_host:
            rooms = {host: room for host, room in rooms.items() if self._has_master(host)}
            room = max(rooms.values(), default=0)
            usable = [host for host in rooms if largest(ranges, rooms[host])]
        else:
            usable = [host for host in rooms if rooms[host] >= (per_host or 1)]
            room = self._spread(sorted(usable, key=self._has_master, reverse=True))
        parts = [position for host in usable for position in self._hosts[host]]
        masters = self._masters.intersection(parts)
        whole = [position for position in masters if self._holds_all(position, ranges)]
        if self._situation.view.is_verification and per_host:
            masters.difference_update(self._crowded_out(usable, per_host))
        slots, room = largest(ranges, room, per_host or 1), int(min(room, MOST_SLOTS))
        if not (slots and masters):
            return Fit(room=room)
        size = self._size
        return Fit(slots, mask_at(whole, size), mask_at(masters, size), mask_at(parts, size), room)

    def _has_master(self, host: Host) -> bool:
        return not self._masters.isdisjoint(self._hosts[host])

    def _holds_all(self, position: int, ranges: Ranges) -> bool:
        room = min(self._limits[position].values(), default=math.inf)
        return largest(ranges, min(room, self._per_host or room), self._per_host or 1) > 0

    def _spread(self, hosts: list[Host]) -> float:
        """The slots to be had on all hosts together, which share global capacities and quotas."""
        taken: Counts = {}
        total = 0.0
        for host in hosts if hosts and self._has_master(hosts[0]) else ():
            slots, more = self._fill(host, self._per_host or MOST_SLOTS, taken)
            if slots >= (self._per_host or 1):
                taken |= more
                total += slots
        return total

    def _fill(
        self, host: Host, most: float, taken: Counts, queues: int | None = None
    ) -> tuple[float, Counts]:
        """Take up to `most` slots from a host's first queues. Also gives the counts that change."""
        total = 0.0
        changed: Counts = {}
        for position in self._hosts[host][:queues]:
            limits = self._limits[position]
            used = {count: changed.get(count) or taken.get(count, 0) for count in limits}
            slots = min([most - total, *(limits[count] - used[count] for count in limits)])
            if slots > 0:
                total += slots
                changed |= {count: before + slots for count, before in used.items()}
        return total, changed

    def _crowded_out(self, hosts: list[Host], per_host: int) -> Iterator[int]:
        """The instances that qsub's verification does not find for the master task.

        It fills each host's queues in order, and keeps a slot for the master only on the job's last host.
        Under $fill_up and $round_robin the same fault strikes at random, so it is not copied there.
        """
        for host in hosts[: max(0, self._situation.least_slots // per_host - 1)]:
            for rank, position in enumerate(self._hosts[host]):
                if self._fill(host, per_host, {}, rank)[0] == per_host:
                    yield position
