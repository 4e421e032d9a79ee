"""Handing out a parallel job's slots: the counts that they come out of, and the scheduler's own order.

The scheduler walks the hosts once, in order, and never takes a slot back. So it can miss a placement that
exists, and with `-scope` it can make one that the request does not allow. `Dispatch` copies that walk.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property

from sgeexpr.checking.constraints import Budget, Cause, Constraint, allowed_by, allowed_for_slaves
from sgeexpr.checking.situation import Situation
from sgeexpr.conditions import MOST_SLOTS
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask
from sgeexpr.model import AllocationRule, Consumable

Counts = dict[Hashable, float]  # slots, by the capacity or quota that they come out of


class Limits:
    """The slots that some budgets leave, with like counts merged. Instances go by their position."""

    def __init__(self, index: Index, budgets: Iterable[Budget | None]) -> None:
        alike = defaultdict(list)
        for slots, *kind in (allowance for budget in budgets if budget for allowance in budget()):
            alike[tuple(kind)].append(slots)
        self._index, self._size = index, len(index.instances)
        self._columns = {kind: self._least(columns) for kind, columns in alike.items()}
        self.alone = self._least(list(self._columns.values()))  # what each instance gives by itself
        self.at = cache(self._at)

    @cached_property
    def on_host(self) -> Sequence[float]:
        """For each instance, a number of slots that its whole host cannot exceed."""
        shared = (slots for (_, by_queue, among), slots in self._columns.items() if not (by_queue or among))
        return self._least(list(shared))

    def in_thrifty_order(self, positions: list[int]) -> list[int]:
        """A host's instances, those first that draw on the fewest counts which other hosts need too."""
        shared = [slots for (by_host, _, _), slots in self._columns.items() if not by_host]
        return (
            sorted(positions, key=lambda at: sum(slots[at] < math.inf for slots in shared))
            if shared
            else positions
        )

    def _least(self, columns: list[Sequence[float]]) -> Sequence[float]:
        least = columns[0] if columns else [math.inf] * self._size
        for column in columns[1:]:  # several times as fast as calling min for each instance
            least = [one if one < other else other for one, other in zip(least, column, strict=True)]
        return least

    def _at(self, position: int) -> Counts:
        """Each count that an instance draws on, with the slots that it has."""
        instance = self._index.instances[position]
        return {
            (among, by_host and instance.host, by_queue and instance.queue.name): slots[position]
            for ((by_host, by_queue, among), slots) in self._columns.items()
            if slots[position] < math.inf
        }


class Budgets:
    """The slots that a set of constraints leaves, where the master task runs and elsewhere."""

    def __init__(self, index: Index, constraints: Sequence[Constraint]) -> None:
        self.differ_for_master = any(each.master_budget for each in constraints)
        self.of_slave = self.of_master = Limits(index, (each.budget for each in constraints))
        if self.differ_for_master:
            self.of_master = Limits(index, (each.master_budget or each.budget for each in constraints))

    def take(
        self, position: int, most: float, taken: Counts, changed: Counts, master: int | None = None
    ) -> float:
        """Take up to `most` slots of one instance. `changed` has the counts that differ from `taken`."""
        limits = self.of_slave.at(position)
        if master is not None and self.differ_for_master:
            # A count that the master task draws on has another number of slots in it.
            shared = self.of_master.at(master)
            limits = shared if position == master else {key: shared.get(key, n) for key, n in limits.items()}
        for count, limit in limits.items():
            left = limit - (changed.get(count) or taken.get(count, 0))
            if left < most:
                most = left
        if most <= 0:
            return 0
        for count in limits:
            changed[count] = (changed.get(count) or taken.get(count, 0)) + most
        return most


class Dispatch:
    """The scheduler's walk over the hosts, for one job under one set of constraints."""

    _master: int | None  # the instance that has the master task, once the walk has found one

    def __init__(
        self, situation: Situation, constraints: Sequence[Constraint], budgets: Budgets, within: Mask
    ):
        index = situation.index
        early = allowed_for_slaves(constraints, within, beside_master=True)
        late = allowed_for_slaves(constraints, within)
        self._plan, self._budgets = situation.plan, budgets
        self._is_master, self._is_late = index.flags(allowed_by(constraints, within)), index.flags(late)
        self._is_early = index.flags(early & ~_lacking_master_resource(situation, constraints))
        self._is_beside = index.flags(allowed_in_later_rounds(constraints, within))
        self.hosts = index.in_scheduling_order(early | late, situation.view)

    def most_slots(self) -> int:
        """The most slots that it grants. It searches the job's range by halves."""
        limits = (self._budgets.of_master, self._budgets.of_slave)
        room = sum(min(MOST_SLOTS, of.alone[at]) for each in self.hosts for at in each for of in limits)
        plan, low, high, best = self._plan, self._plan.least, self._plan.granted(room), 0
        while low and low <= high:
            count = plan.granted((low + high) // 2) or plan.least
            if count >= low and not self.places(count):
                high = count - 1
            else:
                best, low = max(best, count), max(count, (low + high) // 2) + 1
        return best

    def places(self, wanted: int, only_master: int | None = None) -> bool:
        """Whether it finds so many slots. `only_master` is the one instance that may have the master task."""
        self._wanted, self._total, self._master, self._only_master = wanted, 0.0, None, only_master
        self._taken: Counts = {}
        while True:
            before = self._total
            for queues in self.hosts:
                self._total += self._visit(queues)
                if self._total >= wanted and self._master is not None:
                    return True
            if self._plan.rule != AllocationRule.ROUND_ROBIN or self._total == before:
                return False

    def _visit(self, queues: list[int]) -> float:
        """Take one host's share under the allocation rules, and return the number of slots."""
        plan, left = self._plan, self._wanted - self._total
        share = self._wanted - plan.set_aside if plan.rule == AllocationRule.PE_SLOTS else plan.per_host
        least, most = share or 1, share or (1 if plan.rule == AllocationRule.ROUND_ROBIN else left)
        if not plan.master_rule:
            return self._fill(queues, least, most, seeks_master=self._master is None)
        of_master = self._wanted if plan.on_one_host else plan.on_master_host
        if self._master is not None:
            return 0 if of_master and self._master in queues else self._fill(queues, least, most)
        is_single = plan.master_rule == AllocationRule.ROUND_ROBIN
        # Slave hosts with a fixed share may overshoot the job's size. The master then comes on top.
        rest = 1 if is_single and (share or left > 0) else math.inf if share and left < 0 else left
        if slots := self._fill(
            queues, of_master or 1, of_master or rest, seeks_master=True, needs_master=True
        ):
            return slots
        if left == (of_master or is_single):
            return 0
        if of_master and plan.rule == AllocationRule.FILL_UP and left > 0:
            # Until the master has a place, its share is asked of every host.
            return self._fill(queues, min(of_master, left), min(of_master, left))
        slots = self._fill(queues, least, most)
        if slots and share:
            # A host that is short of the master's share keeps the master task, if it has the slaves' share.
            self._master = next(filter(self._may_be_master, queues), None)
        return slots

    def _may_be_master(self, position: int) -> bool:
        return bool(self._is_master[position]) and self._only_master in (None, position)

    def _fill(
        self,
        queues: list[int],
        least: float,
        most: float,
        seeks_master: bool = False,
        needs_master: bool = False,
    ) -> float:
        """Take between `least` and `most` slots from the instances of one host, or none."""
        slots, master, changed = 0.0, self._master, Counts()
        allowed = self._is_early if master is None else self._is_beside if master in queues else self._is_late
        for at in filter(allowed.__getitem__, queues):
            limit, is_candidate = most - slots, False
            if seeks_master and master is None:
                is_candidate = self._may_be_master(at)
                if not is_candidate:
                    free = self._budgets.take(at, limit, self._taken, dict(changed))
                    limit = free - (self._total + slots + free == self._wanted)  # one is kept for the master
            got = self._budgets.take(at, limit, self._taken, changed, at if is_candidate else master)
            slots, master = slots + got, at if is_candidate and got else master
        if slots < least or (needs_master and master is None):
            return 0
        self._taken |= changed
        self._master = master
        return slots


def allowed_in_later_rounds(constraints: Sequence[Constraint], within: Mask) -> Mask:
    """Where $round_robin can add slaves on the master's host: the slaves' -q holds there again."""
    within = allowed_for_slaves((each for each in constraints if each.cause is not Cause.RESOURCE), within)
    return allowed_for_slaves(constraints, within, beside_master=True)


def _lacking_master_resource(situation: Situation, constraints: Sequence[Constraint]) -> Mask:
    """The instances that take no task at all until the master has a place, as they lack a resource for it."""
    index, lacking = situation.index, 0
    tried = index.everything
    for constraint in constraints:
        condition = constraint.condition
        if constraint.cause is Cause.MASTER_QUEUES:
            tried &= constraint.mask
        elif constraint.cause is Cause.RESOURCE and condition and condition.scope == "master":
            undefined = index.everything & ~index.offers(condition.complex, situation.view).where(any)
            tried &= constraint.mask | undefined
            lacking |= undefined if condition.complex.consumable is not Consumable.PER_JOB else 0
    return lacking & tried
