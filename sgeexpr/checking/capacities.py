"""The constraints that resources put on a job: what hosts and queues offer, and what quotas leave."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from sgeexpr.checking.constraints import HOST, QUEUE, Allowance, Budget, Cause, Constraint
from sgeexpr.conditions import ResourceCondition
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Levels, meets
from sgeexpr.matching.masks import Column, Mask
from sgeexpr.matching.quotas import Limit, Quota
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Complex, Consumable, Queue

if TYPE_CHECKING:
    from sgeexpr.checking.situation import Situation

_KEPT_COLUMNS = 256


class _SlotsIn(NamedTuple):
    """Says how many slots a capacity is good for."""

    amount: float  # that each slot takes
    taken: float  # by the master task
    own_slots: int  # of the master task, which take no more

    def of(self, capacity: float | str) -> float:
        return times(float(capacity) - self.taken, self.amount) + self.own_slots


# Gives the slots that some capacities or quotas leave.
Supply = Callable[[_SlotsIn], list[Allowance]]


def requested(situation: Situation) -> Iterator[Constraint]:
    """One constraint for each hard resource request."""
    index = situation.index
    for condition in situation.demands.hard_conditions:
        mask = _meeting(situation, condition) | index.undecided(condition, situation.view)
        supply = _capacities(situation, condition)
        constraint = Constraint(Cause.RESOURCE, condition.option, mask, "", condition.span, condition)
        constraint = _with_budgets(situation, constraint, condition, supply)
        if situation.pe and _is_per_job(condition):
            if situation.dialect.binds_slaves_by_job_limits:
                constraint = constraint._replace(slave_mask=_within_limits(situation, condition))
            elif condition.scope == "global" and situation.view.is_verification:
                left_out = queues_left_out(situation, condition)
                constraint = constraint._replace(slave_mask=index.everything & ~left_out)
        if condition.scope == "slave" and not situation.demands.binds_master_host(situation.pe):
            constraint = _apart_from_master_host(situation, constraint, condition)
        yield constraint


def defaults(situation: Situation) -> Iterator[Constraint]:
    """One constraint for each consumable that is charged unasked."""
    for default in situation.demands.defaults:
        mask = situation.index.affording(default, situation.view)
        if default.complex.name == "slots":
            free = "free " * situation.view.usage
            constraint = Constraint(Cause.SLOTS, f"{free}slots", mask, f"has no {free}slot")
        else:
            objection = f"has too little for {default.option}"
            constraint = Constraint(Cause.DEFAULT, default.option, mask, objection, None, default)
        yield _with_budgets(situation, constraint, default, _capacities(situation, default))


def quota(
    situation: Situation, rule: Quota, limit: Limit, bound: Mask, charge: ResourceCondition
) -> Constraint:
    """The constraint of one limit on one request or default, on the instances where that limit applies."""
    index, view, test = situation.index, situation.view, charge.test(situation.cluster.naming)
    left = situation.cluster.quotas.left(rule, limit, situation.who, situation.pe and situation.pe.name, view)
    by_host, by_queue = rule.definition.hosts.each, rule.definition.queues.each

    def supply(slots_in: _SlotsIn) -> list[Allowance]:
        if bound == index.everything:
            return [Allowance(_slots(left, slots_in), by_host, by_queue)]
        is_apart = not by_host or (not by_queue and index.splits_a_host(bound))
        slots = _slots(left, slots_in, index.flags(bound))
        return [Allowance(slots, by_host, by_queue, bound if is_apart else None)]

    objection = f"is under the {limit.label}" + ", which running jobs use too" * view.usage
    mask = left.where(test) | index.everything ^ bound
    constraint = Constraint(Cause.QUOTA, limit.label, mask, objection, charge.span, charge, limit=limit)
    if not situation.pe:
        return constraint
    # A site has many quotas, and most have room for all that one job could take.
    most = (charge.amount + _taken_by_master(situation, charge.complex)) * situation.plan.most
    if charge.amount and not bound & left.where(lambda amount: float(amount) <= most):
        return constraint
    return _with_budgets(situation, constraint, charge, supply)


@lru_cache(maxsize=_KEPT_COLUMNS)  # the jobs of a workload ask for few distinct amounts
def _slots(capacities: Column[Any], slots_in: _SlotsIn, flags: bytes | None = None) -> Sequence[float]:
    """The slots that each instance's capacity is good for. One that is not flagged has no limit."""
    slots = capacities.spread(slots_in.of)
    return slots if flags is None else only(flags, slots)


def only(flags: bytes, slots: Sequence[float]) -> list[float]:
    """Limits for the instances that are flagged, and none for the others."""
    return [count if flag else math.inf for flag, count in zip(flags, slots, strict=True)]


def _with_budgets(
    situation: Situation, constraint: Constraint, condition: ResourceCondition, supply: Supply
) -> Constraint:
    """Add to a constraint which tasks of a parallel job it binds, and how many slots it leaves."""
    if not situation.pe:
        return constraint
    # A default binds every task, even if it is booked once.
    if condition.scope == "master" or (condition.request and _is_per_job(condition)):
        return constraint._replace(slave_mask=situation.index.everything)
    if not (condition.amount and is_per_slot(condition.complex)):
        return constraint

    def budget(taken: float, own_slots: int) -> Budget:
        # An explanation asks again for each set of constraints.
        return cache(lambda: supply(_SlotsIn(condition.amount, taken, own_slots)))

    if condition.scope == "global":
        return constraint._replace(budget=budget(0, 0))
    taken = _taken_by_master(situation, condition.complex) if adds_up_master(situation) else 0
    return constraint._replace(
        budget=budget(0, 0), master_budget=budget(taken, situation.pe.job_is_first_task)
    )


def _taken_by_master(situation: Situation, complex: Complex) -> float:
    return sum(each.amount for each in situation.demands.master if each.complex == complex)


def adds_up_master(situation: Situation) -> bool:
    """Whether what the master task takes counts against other requests. To `-w v` nothing is in use."""
    return situation.view.usage or not situation.view.is_verification


def _capacities(situation: Situation, condition: ResourceCondition) -> Supply:
    def supply(slots_in: _SlotsIn) -> list[Allowance]:
        columns = enumerate(situation.index.capacities(condition.complex, situation.view))
        limited = (
            each for each in columns if slots_in.of(min(each[1].distinct, default=0)) <= situation.plan.most
        )
        return [Allowance.at_level(level, _slots(column, slots_in)) for level, column in limited]

    return supply


def _meeting(situation: Situation, condition: ResourceCondition) -> Mask:
    """Where a request is met. qsub's verification skips some levels for a parallel job's master task."""
    index, view, dialect = situation.index, situation.view, situation.dialect
    test, is_per_job = condition.test(situation.cluster.naming), _is_per_job(condition)

    def at_one_level(levels: Levels) -> bool:
        return any(meets((offers,), test) for offers in (levels[QUEUE:] if levels[QUEUE] else levels))

    def below_global(levels: Levels) -> bool:
        return meets(levels[HOST:] if any(levels[HOST:]) else levels, test)

    if situation.pe and view.is_verification and condition.complex.direction:
        if dialect.misses_job_capacities and is_per_job:
            return index.offers(condition.complex, view).where(at_one_level)
        if dialect.misses_global_capacities and (is_per_job or condition.scope == "master"):
            return index.offers(condition.complex, view).where(below_global)
    return index.meeting(condition, view)


def _within_limits(situation: Situation, condition: ResourceCondition) -> Mask:
    """What is booked once binds only the master, but a limit with no overrides binds every task."""
    complex, test = condition.complex, condition.test(situation.cluster.naming)

    def admits(queue: Queue) -> bool:
        limit = queue.limits.get(complex.name)
        return limit is None or complex.name in queue.overridden_limits or test(read_amount(limit, complex))

    return situation.index.queues.where(admits)


def queues_left_out(situation: Situation, condition: ResourceCondition) -> Mask:
    """The cluster queues that verification leaves out at once, since every instance contradicts a request."""
    index, test = situation.index, condition.test(situation.cluster.naming)
    column = index.offers(condition.complex, CAPACITY)
    possible = column.where(lambda levels: not any(levels[QUEUE:]) or meets(levels[QUEUE:], test))
    names = {queue.name for queue in index.queues.among(possible)}
    return index.queues.where(lambda queue: queue.name not in names)


def met_at(situation: Situation, conditions: Sequence[ResourceCondition], level: int) -> Mask:
    """The instances for which one level has an offer that meets any of these conditions."""
    mask = 0
    for each in conditions:
        column = situation.index.offers(each.complex, situation.view)
        mask |= column.where(partial(_meets_at, level, each.test(situation.cluster.naming)))
    return mask


def _meets_at(level: int, test: Callable[[Any], bool], levels: Levels) -> bool:
    return meets(levels[level : level + 1], test)


def passing(situation: Situation, condition: ResourceCondition, below: int) -> Mask:
    """The instances for which the levels above one do not contradict a condition."""
    test = condition.test(situation.cluster.naming)
    column = situation.index.offers(condition.complex, situation.view)
    return column.where(lambda levels: not any(levels[:below]) or meets(levels[:below], test))


def _apart_from_master_host(
    situation: Situation, constraint: Constraint, slave: ResourceCondition
) -> Constraint:
    """Apply `ign_sreq_on_mhost`: skip a slave request from the level at which a master request is met."""
    index = situation.index
    by_host, by_queue = (met_at(situation, situation.demands.master, level) for level in (HOST, QUEUE))
    mask = (
        constraint.mask
        | by_host & passing(situation, slave, HOST)
        | by_queue & passing(situation, slave, QUEUE)
    )

    @cache
    def budget() -> list[Allowance]:
        skipped = (0, by_host, by_host | by_queue)
        return [
            each._replace(
                slots=only(index.flags(index.everything & ~skipped[each.by_host + each.by_queue]), each.slots)
            )
            for each in (constraint.master_budget() if constraint.master_budget else ())
        ]

    return constraint._replace(mask=mask, slave_mask=constraint.mask, beside_mask=mask, master_budget=budget)


def _is_per_job(condition: ResourceCondition) -> bool:
    return condition.complex.consumable is Consumable.PER_JOB


def times(capacity: float, amount: float) -> float:
    """How many times an amount fits."""
    quotient = capacity / amount
    return max(0, math.floor(quotient)) if math.isfinite(quotient) else math.inf
