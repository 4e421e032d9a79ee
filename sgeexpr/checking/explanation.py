"""Why a job does not fit: the fewest constraints that conflict, and how the instances narrow."""

from collections.abc import Sequence
from itertools import combinations

from sgeexpr.checking import supply
from sgeexpr.checking.allocation import allocation_rule, fit, fits, least_slots
from sgeexpr.checking.constraints import Cause, Constraint, Situation
from sgeexpr.checking.report import Step
from sgeexpr.diagnostics.wording import counted, listing
from sgeexpr.matching.columns import Mask
from sgeexpr.model import Complex

MOST_COMBINATIONS = 300  # past these, a conflict is shrunk one constraint at a time


def smallest_conflict(situation: Situation) -> list[Constraint]:
    """Of the constraints of a job that does not fit, the fewest that cannot be met together."""
    conflict = list(situation.constraints)
    for constraint in reversed(situation.constraints):
        rest = [other for other in conflict if other is not constraint]
        if not fits(situation, rest):
            conflict = rest
    # That set has nothing to spare, but another may be smaller still.
    smaller = (c for size in range(1, len(conflict)) for c in combinations(situation.constraints, size))
    for _, candidate in zip(range(MOST_COMBINATIONS), smaller, strict=False):
        if not fits(situation, candidate):
            return list(candidate)
    return conflict


def allowed_by(situation: Situation, constraints: Sequence[Constraint]) -> Mask:
    mask = situation.index.everything
    for constraint in constraints:
        mask &= constraint.mask
    return mask


def narrowing(situation: Situation) -> list[Step]:
    """For a parallel job, an instance counts if it can take part in a whole allocation."""
    constraints, index = situation.constraints, situation.index
    environment = [constraint for constraint in constraints if constraint.cause is Cause.ENVIRONMENT]
    steps, before = [], index.everything
    for count, constraint in enumerate(constraints, 1):
        left = fit(situation, constraints[:count]).parts if before else 0
        if constraint.cause.is_requested or left != before:
            alone = fit(situation, [*environment, constraint]).parts if constraint.budget else constraint.mask
            offered = supply.on_offer(situation, constraint, before)
            steps.append(Step(constraint.label, alone.bit_count(), left.bit_count(), offered))
        before = left
    return steps


def describe(situation: Situation, conflict: Sequence[Constraint]) -> str:
    if not conflict:
        return "the cluster has no queue instances"
    if allowed_by(situation, conflict):
        return _lack_of_room(situation, conflict)
    culprit = next((c for c in reversed(conflict) if c.condition and not c.rule), conflict[-1])
    others = [constraint for constraint in conflict if constraint is not culprit]
    offered = _offered(situation, culprit, allowed_by(situation, others))
    if not others:
        return _alone(situation, culprit) + (offered and f"; {offered}")
    labels = listing((constraint.label for constraint in conflict), len(conflict))
    aside = offered and f"; with {others[0].label if len(others) == 1 else 'the others'}, {offered}"
    return f"{labels} can each be met, but not together{aside}"


def _alone(situation: Situation, constraint: Constraint) -> str:
    if constraint.cause is Cause.ENVIRONMENT and situation.pe:
        return f"no queue has {situation.pe.name} in its pe_list"
    if constraint.cause.is_requested:
        return f"no queue instance meets {constraint.label}"
    return f"no queue instance is left by {constraint.label}"


def _offered(situation: Situation, constraint: Constraint, among: Mask) -> str:
    if constraint.condition is None or constraint.rule:
        return ""
    name, offered = constraint.condition.complex.name, supply.on_offer(situation, constraint, among)
    return f"none offers {name}" if offered == "none" else f"{name} on offer is {offered}"


def _lack_of_room(situation: Situation, conflict: Sequence[Constraint]) -> str:
    """Some instance meets every constraint, but together they cannot hold the slots."""
    slots, rule = least_slots(situation), allocation_rule(situation)
    environment, *others = conflict
    booked = [
        c for c in others if c.budget and c.condition and not c.rule and c.condition.complex.name != "slots"
    ]
    if rule.isdecimal() and not slots:
        return f"{environment.label} cannot be met: it hands out exactly {rule} slots on each host"
    room = fit(situation, conflict).room
    where = (
        "on one host" if rule == "$pe_slots" else f"at {rule} on each host" if rule.isdecimal() else "in all"
    )
    rest = [
        c.label
        for c in others
        if c not in booked[:1] and not (c.cause is Cause.DEFAULT and c.label.endswith("slots"))
    ]
    context = f"with {listing(rest, len(rest))}, " if rest else ""
    there_is = f"there is room for {counted(room, 'slot')} {where}"
    if not booked or booked[0].condition is None:
        return f"{environment.label} needs {counted(slots, 'slot')}; {context}{there_is}"
    condition = booked[0].condition
    complex, subject = condition.complex, booked[0].label.removeprefix("-l ")
    total = supply.amount(condition.amount * slots, complex)
    largest = rule == "$pe_slots" and _largest(situation, complex, allowed_by(situation, conflict), slots)
    return f"{subject} on {counted(slots, 'slot')} books {total}; {context}{largest or there_is}"


def _largest(situation: Situation, complex: Complex, among: Mask, slots: int) -> str:
    best = next((bound for bound in supply.bounds(situation, complex, among, slots) if bound.bookable), None)
    if best is None:
        return ""
    holder = ("the whole cluster", "the largest host", "the largest queue instance")[best.depth]
    return f"{holder} has {supply.amount(best.value, complex)}{' left' * situation.view.usage}"
