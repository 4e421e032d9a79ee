"""Faults of the schedulers that keep a job off some instances. `Dialect` says who has which."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from sgeexpr.checking.capacities import adds_up_master, met_at, passing, queues_left_out
from sgeexpr.checking.constraints import GLOBAL, HOST, QUEUE, Cause, Constraint, allowed_for_slaves
from sgeexpr.conditions import ResourceCondition
from sgeexpr.matching.index import Levels
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.quotas import Limit, Tally
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.model.stock import QUEUE_LIMITS

if TYPE_CHECKING:
    from sgeexpr.checking.situation import Situation

_OF_QUEUE_ITSELF = ("hostname", "qname", *QUEUE_LIMITS)


def forgotten_limits(situation: Situation) -> Iterator[Constraint]:
    """Where a serial job cannot request a consumable such as h_vmem, since no level has a capacity of it."""
    index, dialect = situation.index, situation.dialect
    if situation.pe or situation.view.is_verification or not dialect.forgets_consumable_limits:
        return
    for condition in situation.demands.hard:
        complex = condition.complex
        if (
            complex.is_consumable
            and complex.name in QUEUE_LIMITS
            and index.configuration.global_host.configured
        ):
            mask = index.booking(complex) | index.everything & ~index.configured
            objection = (
                f"lacks a capacity of {complex.name}, which {dialect.title} needs to start a serial job"
            )
            yield Constraint(Cause.SITE, f"a capacity of {complex.name}", mask, objection, condition.span)


def double_counts(situation: Situation) -> Iterator[Constraint]:
    """Where a consumable of the master task must fit twice, since another request is tested before it."""
    if not (situation.dialect.counts_master_requests_twice and adds_up_master(situation)):
        return
    index, in_order = situation.index, situation.demands.master
    if not situation.view.is_verification:
        in_order = tuple(sorted(in_order, key=lambda condition: condition.complex.name))
    for rank, condition in enumerate(in_order):
        if rank and condition.amount and not condition.complex.is_exclusive:
            mask = index.everything
            for level in (HOST, QUEUE) if is_per_slot(condition.complex) else (GLOBAL, HOST, QUEUE):
                mask &= ~(met_at(situation, in_order[:rank], level) & _short(situation, condition, level))
            objection = (
                f"has no room for {condition} twice over, which {situation.dialect.title} wants "
                "if it is not the first of the master's requests in the order of their names"
            )
            label = f"counting {condition} twice"
            yield Constraint(Cause.SITE, label, mask, objection, condition.span, slave_mask=index.everything)


def _short(situation: Situation, condition: ResourceCondition, level: int) -> Mask:
    def is_short(levels: Levels) -> bool:
        offers = (offer for offer in levels[level] if offer.bookable and not offer.at_least)
        return any(float(offer.value) < 2 * condition.amount for offer in offers)

    return situation.index.offers(condition.complex, situation.view).where(is_short)


def remembered_mismatches(situation: Situation, others: Sequence[Constraint]) -> Iterator[Constraint]:
    """Where a quota turns a parallel job away for what another queue under it lacks.

    The scheduler tests a job's requests against the limits and host name of the first queue instance that it
    comes to under a quota rule, and keeps that answer for every other instance that shares the rule's count.
    """
    index, view, who = situation.index, situation.view, situation.who
    asked = [each for each in situation.demands.hard_conditions if each.complex.name in _OF_QUEUE_ITSELF]
    if not (situation.dialect.remembers_quota_mismatches and situation.pe and asked and not view.best_load):
        return
    reached = index.everything & ~(_unsuitable_queues(situation, asked) if view.is_verification else 0)
    for each in others:
        if each.cause is Cause.RESOURCE and each.condition and each.slave_mask != index.everything:
            reached &= passing(situation, each.condition, QUEUE) | (each.beside_mask or 0)
        elif each.cause not in (Cause.RESOURCE, Cause.QUOTA):
            reached &= allowed_for_slaves([each], index.everything, beside_master=True)
    order = [at for queues in index.in_scheduling_order(reached, view) for at in queues]
    counted = {rule: (limit, bound) for rule, limit, bound in situation.limits if limit.complex.is_consumable}
    for rule, (limit, bound) in counted.items():
        tally = situation.cluster.quotas.tallies(rule, limit.complex, who, situation.pe.name)
        is_tested = index.flags(bound & reached)
        firsts = {tally(at): at for at in reversed(order) if is_tested[at]}
        found = [_mismatch(situation, each, rule.label, firsts, tally, bound) for each in asked]
        yield from filter(None, found)
        # An instance that one quota set turns away does not come to the next.
        own = (each for each in others if each.limit in rule.limits)
        reached = allowed_for_slaves([*filter(None, found), *own], reached)


def _mismatch(
    situation: Situation,
    condition: ResourceCondition,
    rule: str,
    firsts: Mapping[Tally, int],
    tally: Callable[[int], Tally],
    bound: Mask,
) -> Constraint | None:
    """The constraint that shuts out each count of a rule whose first instance does not meet a condition."""
    index = situation.index
    is_met = index.flags(met_at(situation, [condition], QUEUE))
    failed = {count for count, at in firsts.items() if not is_met[at]}
    if not failed:
        return None
    first = index.instances[min(firsts[count] for count in failed)]
    return Constraint(
        Cause.SITE,
        f"quota {rule} with {condition.option}",
        index.everything & ~index.among(bound, lambda position: tally(position) in failed),
        f"shares the quota {rule} with {first}, which does not meet {condition.option}; "
        f"{situation.dialect.title} takes that for the answer of all, unless -q leaves it out",
        condition.span,
        slave_mask=index.everything if condition.scope == "master" else None,
    )


def _unsuitable_queues(situation: Situation, asked: Sequence[ResourceCondition]) -> Mask:
    """The cluster queues that verification leaves out, since their limits suit no task."""
    by_scope = dict.fromkeys(("global", "master", "slave"), 0)
    for condition in asked:
        if condition.complex.name in QUEUE_LIMITS:
            by_scope[condition.scope] |= queues_left_out(situation, condition)
    return by_scope["global"] | by_scope["master"] & by_scope["slave"]


def overflows(situation: Situation) -> Iterator[Constraint]:
    """Where there is room for so many slots of a parallel job that the scheduler finds none."""
    demands, is_faulty = situation.demands, situation.pe and situation.dialect.overflows_slot_counts
    for condition in (*demands.hard, *demands.slave, *demands.defaults) if is_faulty else ():
        if condition.amount and is_per_slot(condition.complex):
            mask = situation.index.everything & ~_overflowing(situation, condition)
            objection = f"has room for {condition} over 2 billion times, which the scheduler takes for none"
            yield Constraint(Cause.SITE, f"counting {condition}", mask, objection, condition.span, condition)


def _overflowing(situation: Situation, condition: ResourceCondition) -> Mask:
    index, quotas, amount = situation.index, situation.cluster.quotas, condition.amount

    def is_too_much(capacity: float | str) -> bool:
        return float(capacity) / amount >= 2**31 and math.isfinite(float(capacity))

    def under(limit: Limit) -> Mask:
        return quotas.ceilings(limit, situation.view).where(is_too_much)

    mask = 0
    for column in index.capacities(condition.complex, situation.view):
        mask |= column.where(is_too_much)
    for _, limit, bound in situation.limits:
        if limit.complex == condition.complex:
            mask |= bound & under(limit)
    return mask
