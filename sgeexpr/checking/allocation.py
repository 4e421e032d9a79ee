"""Whether a set of constraints leaves room for a job's slots, under its allocation rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from heapq import nlargest
from itertools import compress, islice
from typing import NamedTuple

from sgeexpr.checking.constraints import Cause, Constraint, allowed_by, allowed_for_slaves
from sgeexpr.checking.dispatch import Budgets, Counts, Dispatch, allowed_in_later_rounds
from sgeexpr.checking.situation import Situation
from sgeexpr.conditions import MOST_SLOTS
from sgeexpr.matching.masks import Mask, mask_at
from sgeexpr.model import AllocationRule, Host

_MOST_HOSTS = 64  # on which it is tried whether the scheduler's order misses a queue for the master task


class Fit(NamedTuple):
    """Where a job fits, and with how many slots. It is false if the job does not fit."""

    slots: int = 0  # the most that the job would be granted; none if it does not fit
    whole: Mask = 0  # the instances that could each run the whole job
    masters: Mask = 0  # those that could run its master task
    parts: Mask = 0  # those that could run some of it
    room: int = 0  # the most slots to be had, if these are fewer than the job's range goes up to

    def __bool__(self) -> bool:
        return self.slots > 0


def fit_any(situations: Sequence[Situation], within: Mask | None = None) -> Fit:
    """Where a job fits in any of the parallel environments that it names."""
    slots = whole = masters = parts = room = 0
    for situation in situations:
        one = fit(situation, situation.constraints, within)
        slots, room = max(slots, one.slots), max(room, one.room)
        whole, masters, parts = whole | one.whole, masters | one.masters, parts | one.parts
    return Fit(slots, whole, masters, parts, room)


def fit(situation: Situation, constraints: Sequence[Constraint], within: Mask | None = None) -> Fit:
    """Where a job fits under these constraints. Without that of its parallel environment it is serial."""
    within = situation.index.everything if within is None else within
    masters = allowed_by(constraints, within)
    if not masters:
        return Fit()
    if not _is_parallel(constraints):
        return Fit(1, masters, masters, masters, 1)
    return _Allocation(situation, constraints, within).fit()


def fits(situation: Situation, constraints: Sequence[Constraint], within: Mask | None = None) -> bool:
    """The same as `bool(fit(...))`, but it stops at the first hosts that will do."""
    within = situation.index.everything if within is None else within
    masters = allowed_by(constraints, within)
    if not (masters and _is_parallel(constraints)):
        return bool(masters)
    return _Allocation(situation, constraints, within).fits()


def _is_parallel(constraints: Sequence[Constraint]) -> bool:
    return any(constraint.cause is Cause.ENVIRONMENT for constraint in constraints)


class _Start(NamedTuple):
    """The slots that a job gets on its master's host."""

    master: int
    slots: float


class _Allocation:
    """The best placement: the master's host is filled first. Instances go by their position in the index."""

    def __init__(self, situation: Situation, constraints: Sequence[Constraint], within: Mask) -> None:
        index, plan = situation.index, situation.plan
        self._index, self._plan, self._situation = index, plan, situation
        self._constraints, self._within, self._budgets = constraints, within, Budgets(index, constraints)
        self._granted, self._room = cache(plan.granted), cache(self._work_out_room)
        self._is_master = index.flags(allowed_by(constraints, within))
        self._is_slave = index.flags(allowed_for_slaves(constraints, within))
        beside = allowed_for_slaves(constraints, within, beside_master=True)
        if (plan.master_rule or plan.rule) == AllocationRule.ROUND_ROBIN:
            beside = allowed_in_later_rounds(constraints, within)
        self._is_beside = index.flags(beside)
        self._on_master_host, self._per_host = plan.on_master_host, plan.per_host

    def fit(self) -> Fit:
        """Verification follows the scheduler's order. So does the verdict, where that finds a placement."""
        best, situation = self._best(), self._situation
        is_repeatable = self._plan.per_host or not situation.dialect.verifies_at_random
        is_in_order = situation.view.follows_order or (situation.view.is_verification and is_repeatable)
        if not (is_in_order or (not best and situation.demands.is_scoped)):
            return best
        dispatch = Dispatch(situation, self._constraints, self._budgets, self._within)
        size = len(self._index.instances)
        if not (slots := dispatch.most_slots()):
            return Fit(room=best.room)
        masters = best.masters or allowed_by(self._constraints, self._within)
        least = self._plan.least
        # A queue that is not the first of its host may find that host full.
        doubtful = (at for queues in dispatch.hosts[: min(least, _MOST_HOSTS)] for at in queues[1:])
        missed = (at for at in doubtful if self._is_master[at] and not dispatch.places(least, at))
        return Fit(
            slots, best.whole, masters & ~mask_at(missed, size), best.parts | masters, max(slots, best.room)
        )

    def fits(self) -> bool:
        if self._situation.view.is_verification or self._situation.view.follows_order:
            return bool(self.fit())
        if self._plan.on_one_host:
            totals = (start.slots for start in self._starts())
        else:
            totals = (total for start in islice(self._starts(), 1) for total in self._totals(start))
        if any(map(self._granted, totals)):
            return True
        return self._situation.demands.is_scoped and bool(self.fit())

    def _best(self) -> Fit:
        plan, size = self._plan, len(self._index.instances)
        rooms = self._rooms(list(self._starts()))
        room = int(min(max(rooms.values(), default=0), MOST_SLOTS))
        masters = [at for at, each in rooms.items() if self._granted(each)]
        if not masters:
            return Fit(room=room)
        alone, most = self._budgets.of_master.alone, self._on_master_host or MOST_SLOTS
        shares = (min(alone[at], 1 if self._is_only_master(at) else most) for at in masters)
        whole = compress(masters, map(self._granted, shares))
        by_host, parts = self._index.by_host, list(masters)
        hosts = {self._index.instances[at].host for at in masters}
        parts += self._usable(hosts, self._is_beside)
        parts += self._usable(() if plan.on_one_host else filter(self._room, by_host), self._is_slave)
        return Fit(
            self._granted(room), mask_at(whole, size), mask_at(masters, size), mask_at(parts, size), room
        )

    def _starts(self) -> Iterator[_Start]:
        """Each instance that can take the master task and has room for its host's share."""
        limits, least = self._budgets.of_master, self._on_master_host or 1
        alone, on_host, differ = limits.alone, limits.on_host, self._budgets.differ_for_master
        most = self._on_master_host or self._plan.most
        for positions in self._index.by_host.values():
            slots = None
            for master in positions:
                if not self._is_master[master] or alone[master] < 1:
                    continue
                if differ or (slots is None and alone[master] < min(most, on_host[master])):
                    slots = self._fill(master)[0]
                elif slots is None:
                    slots = min(most, alone[master])  # the host's other queues could add nothing
                if slots >= least:
                    yield _Start(master, slots)

    def _rooms(self, starts: list[_Start]) -> dict[int, float]:
        """The most slots to be had, for each place of the master task."""
        if self._plan.on_one_host or not starts:
            return {start.master: start.slots for start in starts}
        if self._plan.has_one_slave_host:
            return {start.master: max(self._totals(start)) for start in starts}
        spare = sum(map(self._room, self._index.by_host))

        def unshared(start: _Start) -> float:
            return start.slots + spare - self._room(self._index.instances[start.master].host)

        # Hosts share global capacities and quotas, which are added up for the most promising start only.
        most = max(self._totals(max(starts, key=unshared)))
        return {start.master: min(most, unshared(start)) for start in starts}

    def _totals(self, start: _Start) -> Iterator[float]:
        """The slots to be had as one host after another joins the master's."""
        plan, first = self._plan, self._index.instances[start.master].host
        total, taken = self._fill(start.master)
        yield total
        hosts: Iterable[Host] = () if plan.on_one_host else self._index.by_host
        for host in self._roomiest if plan.has_one_slave_host else hosts:
            slots, more = self._fill_slave_host(host, taken, start.master) if host is not first else (0, {})
            if slots and plan.has_one_slave_host:
                yield plan.set_aside + slots  # that host must have room for all the slaves
            elif slots:
                taken |= more
                total += slots
                yield total
                if total >= plan.most:
                    return

    @cached_property
    def _roomiest(self) -> list[Host]:
        return nlargest(2, self._index.by_host, key=self._room)

    def _work_out_room(self, host: Host) -> float:
        limits, most = self._budgets.of_slave, self._per_host or self._plan.most
        for at in self._index.by_host[host]:
            if self._is_slave[at] and limits.alone[at] >= min(most, limits.on_host[at]):
                slots = min(most, limits.alone[at])  # the host's other queues could add nothing
                return slots if slots >= (self._per_host or 1) else 0
        return self._fill_slave_host(host, {})[0]

    def _queues_of(self, host: Host) -> list[int]:
        return self._budgets.of_slave.in_thrifty_order(self._index.by_host[host])

    def _is_only_master(self, master: int) -> bool:
        return not self._is_beside[master] and self._plan.rule == AllocationRule.ROUND_ROBIN

    def _fill(self, master: int) -> tuple[float, Counts]:
        """Take the share of the master's host from its instances."""
        slots, taken, share = 0.0, Counts(), self._on_master_host or MOST_SLOTS
        for at in self._queues_of(self._index.instances[master].host):
            if self._is_beside[at] or at == master:
                most = 1 if at == master and self._is_only_master(at) else share - slots
                slots += self._budgets.take(at, most, {}, taken, master)
        return slots, taken

    def _fill_slave_host(self, host: Host, taken: Counts, master: int | None = None) -> tuple[float, Counts]:
        """Take slots for slave tasks from one host: all that the allocation rule wants, or none."""
        per_host, slots, changed = self._per_host, 0.0, Counts()
        for at in self._queues_of(host):
            if self._is_slave[at]:
                slots += self._budgets.take(at, (per_host or MOST_SLOTS) - slots, taken, changed, master)
        return (slots, changed) if slots >= (per_host or 1) else (0, {})

    def _usable(self, hosts: Iterable[Host], allowed: bytes) -> list[int]:
        by_host, alone = self._index.by_host, self._budgets.of_slave.alone
        return [at for host in hosts for at in by_host[host] if allowed[at] and alone[at] >= 1]
