"""Why a job does not fit: the fewest constraints that conflict, and what the cluster offers instead."""

import math
from collections.abc import Sequence
from itertools import combinations, islice
from typing import NamedTuple

from sgeexpr.checking.allocation import fit, fits
from sgeexpr.checking.constraints import Cause, Constraint
from sgeexpr.checking.report import Step
from sgeexpr.checking.situation import Situation
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.matching.index import Levels
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.model import Complex, Type
from sgeexpr.values import INFINITY, format_number

MOST_COMBINATIONS = 300  # tried in search of a conflict smaller than one that has nothing to spare
NOTHING = "none"


def smallest_conflict(situation: Situation) -> list[Constraint]:
    conflict = list(situation.constraints)
    for constraint in reversed(situation.constraints):
        rest = [other for other in conflict if other is not constraint]
        if not fits(situation, rest):
            conflict = rest
    smaller = (each for size in range(1, len(conflict)) for each in combinations(situation.constraints, size))
    return next(
        (list(each) for each in islice(smaller, MOST_COMBINATIONS) if not fits(situation, each)), conflict
    )


def narrowing(situation: Situation, conflict: Sequence[Constraint]) -> list[Step]:
    """Count the instances that each constraint leaves. For a parallel job, these can run a part of it."""
    constraints = situation.constraints
    environment = [constraint for constraint in constraints if constraint.cause is Cause.ENVIRONMENT]
    steps, before = [], situation.index.everything
    for count, constraint in enumerate(constraints, 1):
        left = fit(situation, constraints[:count]).parts if before else 0
        if constraint.cause.is_requested or left != before or constraint in conflict:
            alone = fit(situation, [*environment, constraint]).parts if constraint.budget else constraint.mask
            offered = on_offer(situation, constraint, before)
            meaning = _meaning(situation, constraint)
            steps.append(Step(constraint.label, alone.bit_count(), left.bit_count(), offered, meaning))
        before = left
    return steps


def _meaning(situation: Situation, constraint: Constraint) -> str:
    """What a rule of the site asks of a queue instance. The request's own conditions need no gloss."""
    project = situation.who.project
    if constraint.forced:
        return f"takes jobs that do not ask for -l {constraint.forced.name}"
    return {
        Cause.PROJECT: f"takes jobs of the project {project}"
        if project
        else "takes jobs that have no project",
        Cause.SLOTS: "has enough free slots" if situation.view.usage else "has enough slots",
        Cause.DEFAULT: f"has room for {constraint.label}",
        Cause.QUOTA: f"is within the {constraint.label}",
        Cause.STATE: "is in service",
    }.get(constraint.cause, "")


class Bound(NamedTuple):
    """The tightest offer of an instance, and the level that makes it."""

    value: float
    depth: int  # 0 global, 1 host, 2 queue
    bookable: bool


def offered_bounds(situation: Situation, complex: Complex, among: Mask, slots: int = 1) -> list[Bound]:
    """The distinct bounds on a request for `slots` slots of one host, the most generous first."""
    sign, shares = complex.direction or 1, slots if is_per_slot(complex) else 1

    def generosity(bound: Bound) -> float:
        return sign * bound.value / (shares if bound.bookable else 1)

    def offered(levels: Levels) -> list[Bound]:
        return [
            Bound(offer.value, depth, offer.bookable)
            for depth, offers in enumerate(levels)
            for offer in offers
            if isinstance(offer.value, float) and not math.isnan(offer.value)
        ]

    each = map(offered, situation.index.offers(complex, situation.view).among(among))
    return sorted({min(found, key=generosity) for found in each if found}, key=lambda b: (-generosity(b), b))


def offered_texts(situation: Situation, complex: Complex, among: Mask) -> list[str]:
    """The distinct values on offer, spelt as in a request."""
    column = situation.index.offers(complex, situation.view)
    values = {offer.value for levels in column.among(among) for offers in levels for offer in offers}
    return [
        value if isinstance(value, str) else format_number(value, complex.type) for value in sorted(values)
    ]


def readable_amount(number: float, complex: Complex) -> str:
    """Write an amount for a reader. A size that is no round number is cut to one decimal."""
    exact = format_number(number, complex.type)
    if complex.type is Type.MEMORY and len(exact) > 6:
        for unit, factor in (("T", 2**40), ("G", 2**30), ("M", 2**20)):
            if factor <= number < 2**70:
                return f"{int(number / factor * 10) / 10:g}{unit}"
    return exact


def quota_ceilings(situation: Situation, complex: Complex, among: Mask) -> set[float]:
    """The limits that quotas put on a numeric complex."""
    quotas, hosts = situation.cluster.quotas, situation.index.hosts
    return {
        float(quotas.ceiling(limit, host))
        for limit in filter(None, (constraint.limit for constraint in situation.constraints))
        if limit.complex is complex
        for host in hosts.among(among)
    }


def on_offer(situation: Situation, constraint: Constraint, among: Mask) -> str:
    """Such as "at most 512G" or "rh_7.9 and rh_8.6"; empty for a constraint that is not on a resource."""
    if constraint.condition is None or constraint.limit or not among:
        return ""
    complex = constraint.condition.complex
    if not complex.direction:
        return listing(offered_texts(situation, complex, among), 6) or NOTHING
    best = offered_bounds(situation, complex, among)
    if not best:
        return NOTHING
    if best[0].value >= INFINITY:
        return "unlimited"
    return f"{'at most' if complex.direction > 0 else 'at least'} {readable_amount(best[0].value, complex)}"
