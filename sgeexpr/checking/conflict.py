"""Where a job that does not fit comes to grief: the fewest constraints that conflict, and each one's toll."""

from collections.abc import Sequence
from itertools import combinations, islice

from sgeexpr.checking import supply
from sgeexpr.checking.allocation import fit, fits
from sgeexpr.checking.constraints import Cause, Constraint
from sgeexpr.checking.report import Step
from sgeexpr.checking.situation import Situation

MOST_COMBINATIONS = 300  # tried in search of a conflict smaller than one that has nothing to spare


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
    """For a parallel job, an instance counts if it can take part in a whole allocation."""
    constraints = situation.constraints
    environment = [constraint for constraint in constraints if constraint.cause is Cause.ENVIRONMENT]
    steps, before = [], situation.index.everything
    for count, constraint in enumerate(constraints, 1):
        left = fit(situation, constraints[:count]).parts if before else 0
        if constraint.cause.is_requested or left != before or constraint in conflict:
            alone = fit(situation, [*environment, constraint]).parts if constraint.budget else constraint.mask
            offered = supply.on_offer(situation, constraint, before)
            steps.append(Step(constraint.label, alone.bit_count(), left.bit_count(), offered))
        before = left
    return steps
