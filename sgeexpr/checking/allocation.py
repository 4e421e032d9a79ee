"""Whether a set of constraints leaves room for a job's slots, under its allocation rule."""

import math
from collections import ChainMap, defaultdict
from collections.abc import Hashable, MutableMapping, Sequence
from typing import NamedTuple

from sgeexpr.checking.constraints import Cause, Constraint
from sgeexpr.checking.situation import MOST_SLOTS, Situation
from sgeexpr.matching.columns import Mask, mask_at, members
from sgeexpr.model import Host

Ranges = Sequence[tuple[int, int]]
Limits = dict[Hashable, float]  # of one instance: the counts that its slots come out of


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
    parts = masters = situation.index.everything if within is None else within
    for constraint in constraints:
        masters &= constraint.mask
        if not constraint.master_only:
            parts &= constraint.mask
    wanted = situation.demands.request.pe
    if not masters:
        return Fit()
    if wanted is None or not any(constraint.cause is Cause.ENVIRONMENT for constraint in constraints):
        return Fit(1, masters, masters, masters, 1)
    return _Allocation(situation, constraints, parts, masters).fit(wanted.ranges)


def largest(ranges: Ranges, most: float, step: int = 1) -> int:
    """The greatest multiple of `step` that is in one of the ranges and not above `most`, or 0."""
    tops = ((first, int(min(last, most)) // step * step) for first, last in ranges)
    return max((top for first, top in tops if top >= first), default=0)


class _Allocation:
    def __init__(
        self, situation: Situation, constraints: Sequence[Constraint], parts: Mask, masters: Mask
    ) -> None:
        instances = situation.index.instances
        self._situation = situation
        self._size = len(instances)
        self._masters = masters
        leading = members(masters, range(self._size))
        self._master_positions = set(leading)
        budgets = [constraint.budget for constraint in constraints if constraint.budget]
        self._limits: dict[int, Limits] = {}
        self._hosts: dict[Host, list[int]] = defaultdict(list)
        # The master is placed first, so its hosts and instances lead.
        for position in leading + members(parts & ~masters, range(self._size)):
            limits: Limits = {}
            for budget in budgets:
                for count, slots in budget(position):
                    limits[count] = min(slots, limits.get(count, slots))
            if min(limits.values(), default=1) >= 1:
                self._limits[position] = limits
                self._hosts[instances[position].host].append(position)

    def fit(self, ranges: Ranges) -> Fit:
        per_host, on_one_host = self._situation.slots_per_host, self._situation.on_one_host
        room_on = {host: self._fill(positions, MOST_SLOTS, {}) for host, positions in self._hosts.items()}
        if on_one_host:
            usable = [host for host, room in room_on.items() if largest(ranges, room)]
            room = max((room for host, room in room_on.items() if self._has_master(host)), default=0)
        else:
            usable = [host for host, room in room_on.items() if room >= (per_host or 1)]
            room = self._spread(usable, per_host) if any(map(self._has_master, usable)) else 0
        slots, room = largest(ranges, room, per_host or 1), int(min(room, MOST_SLOTS))
        if not slots:
            return Fit(room=room)
        if on_one_host:
            usable = [host for host in usable if self._has_master(host)]
        positions = [position for host in usable for position in self._hosts[host]]
        parts = mask_at(positions, self._size)
        whole = mask_at((p for p in positions if self._holds_all(p, ranges, per_host)), self._size)
        return Fit(slots, whole & self._masters, parts & self._masters, parts, room)

    def _has_master(self, host: Host) -> bool:
        return self._hosts[host][0] in self._master_positions

    def _holds_all(self, position: int, ranges: Ranges, per_host: int | None) -> bool:
        room = min(self._limits[position].values(), default=math.inf)
        return largest(ranges, min(room, per_host or room), per_host or 1) > 0

    def _spread(self, hosts: list[Host], per_host: int | None) -> float:
        """The slots to be had on all hosts together, which share global capacities and quotas."""
        taken: Limits = {}
        total = 0.0
        for host in hosts:
            trial = ChainMap({}, taken)
            slots = self._fill(self._hosts[host], per_host or MOST_SLOTS, trial)
            if slots >= (per_host or 1):
                taken.update(trial.maps[0])
                total += slots
        return total

    def _fill(self, positions: list[int], most: float, taken: MutableMapping[Hashable, float]) -> float:
        """Take up to `most` slots from the instances of one host."""
        total = 0.0
        for position in positions:
            limits = self._limits[position]
            slots = min([most - total, *(slots - taken.get(count, 0) for count, slots in limits.items())])
            if slots > 0:
                total += slots
                for count in limits:
                    taken[count] = taken.get(count, 0) + slots
        return total
