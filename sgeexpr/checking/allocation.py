"""Whether a set of constraints leaves room for a job's slots, under its allocation rule."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from sgeexpr.checking.constraints import Cause, Constraint, allowed_by, allowed_for_slaves
from sgeexpr.checking.situation import Situation
from sgeexpr.conditions import MOST_SLOTS
from sgeexpr.matching.masks import Mask, mask_at, members
from sgeexpr.model import Host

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
    if not masters:
        return Fit()
    if not _is_parallel(constraints):
        return Fit(1, masters, masters, masters, 1)
    return _Allocation(situation, constraints, allowed_for_slaves(constraints, within), masters).fit()


def fits(situation: Situation, constraints: Sequence[Constraint]) -> bool:
    """`bool(fit(...))`, which stops at the first hosts that will do."""
    everything = situation.index.everything
    masters = allowed_by(constraints, everything)
    if not (masters and _is_parallel(constraints)):
        return bool(masters)
    return _Allocation(situation, constraints, allowed_for_slaves(constraints, everything), masters).fits()


def _is_parallel(constraints: Sequence[Constraint]) -> bool:
    return any(constraint.cause is Cause.ENVIRONMENT for constraint in constraints)


class _Allocation:
    """Instances go by their position in the index."""

    def __init__(
        self, situation: Situation, constraints: Sequence[Constraint], parts: Mask, masters: Mask
    ) -> None:
        index, self._situation = situation.index, situation
        self._per_host, self._size = situation.plan.per_host, len(index.instances)
        self._masters = set(members(masters, range(self._size)))
        self._budgets = [constraint.budget for constraint in constraints if constraint.budget]
        self._limits = cache(self._work_out_limits)
        self._granted = cache(situation.plan.granted)
        self._hosts: dict[Host, list[int]] = defaultdict(list)  # in the order in which they are filled
        is_part = index.flags(parts)
        for position, host in index.by_seq_no:
            if is_part[position]:
                self._hosts[host].append(position)

    def fit(self) -> Fit:
        per_host, size = self._per_host, self._size
        if self._situation.plan.on_one_host:
            rooms = {host: self._room(host) for host in self._hosts if self._has_master(host)}
            room = max(rooms.values(), default=0)
            usable = [host for host in rooms if self._granted(rooms[host])]
        else:
            usable = [host for host in self._hosts if self._room(host) >= (per_host or 1)]
            room = max(self._totals(usable), default=0)
        slots, room = self._granted(room), int(min(room, MOST_SLOTS))
        parts = [at for host in usable if slots for at in self._hosts[host] if self._own_room(at) >= 1]
        masters = self._masters.intersection(parts)
        whole = [at for at in masters if self._granted(min(self._own_room(at), per_host or math.inf))]
        if self._situation.view.is_verification and per_host:
            masters.difference_update(self._crowded_out(usable, per_host))
        if not masters:
            return Fit(room=room)
        return Fit(slots, mask_at(whole, size), mask_at(masters, size), mask_at(parts, size), room)

    def fits(self) -> bool:
        if self._situation.view.is_verification and self._per_host:
            return bool(self.fit())
        if self._situation.plan.on_one_host:
            return any(self._granted(self._room(host)) for host in self._hosts if self._has_master(host))
        return any(map(self._granted, self._totals(self._hosts)))

    def _work_out_limits(self, position: int) -> Counts:
        limits: Counts = {}
        for budget in self._budgets:
            for count, slots in budget(position):
                if count not in limits or slots < limits[count]:
                    limits[count] = slots
        return limits

    def _own_room(self, position: int) -> float:
        return min(self._limits(position).values(), default=math.inf)

    def _room(self, host: Host) -> float:
        return self._fill(host, self._per_host or MOST_SLOTS, {})[0]

    def _has_master(self, host: Host) -> bool:
        return any(at in self._masters and self._own_room(at) >= 1 for at in self._hosts[host])

    def _totals(self, hosts: Collection[Host]) -> Iterator[float]:
        """The slots to be had as one host after another joins. They share global capacities and quotas."""
        least = self._per_host or 1
        first = next((host for host in hosts if self._has_master(host) and self._room(host) >= least), None)
        taken: Counts = {}
        total = 0.0
        for host in chain([first], (host for host in hosts if host is not first)) if first else ():
            slots, more = self._fill(host, self._per_host or MOST_SLOTS, taken)
            if slots >= least:
                taken |= more
                total += slots
                yield total

    def _fill(
        self, host: Host, most: float, taken: Counts, queues: int | None = None
    ) -> tuple[float, Counts]:
        """Take up to `most` slots from a host's first queues. Also gives the counts that change."""
        total = 0.0
        changed: Counts = {}
        for position in self._hosts[host][:queues]:
            limits, slots = self._limits(position), most - total
            for count, limit in limits.items():
                left = limit - (changed.get(count) or taken.get(count, 0))
                if left < slots:
                    slots = left
            if slots > 0:
                total += slots
                for count in limits:
                    changed[count] = (changed.get(count) or taken.get(count, 0)) + slots
            if total >= min(most, limits.get(host, most)):
                break  # the host is full, whatever its other queues have
        return total, changed

    def _crowded_out(self, hosts: list[Host], per_host: int) -> Iterator[int]:
        """The instances that qsub's verification does not find for the master task.

        It fills each host's queues in order, and keeps a slot for the master only on the job's last host.
        Under $fill_up and $round_robin the same fault strikes at random, so it is not copied there.
        """
        for host in hosts[: max(0, self._situation.plan.least // per_host - 1)]:
            for rank, position in enumerate(self._hosts[host]):
                if self._fill(host, per_host, {}, rank)[0] == per_host:
                    yield position
