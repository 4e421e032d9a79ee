"""The report on a job that does not fit: its conflict in words, and the requests that would fit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sgeexpr.checking.allocation import fit
from sgeexpr.checking.conflict import (
    NOTHING,
    narrowing,
    offered_bounds,
    on_offer,
    readable_amount,
    smallest_conflict,
)
from sgeexpr.checking.constraints import Cause, Constraint, allowed_by
from sgeexpr.checking.report import Report, Suggestion
from sgeexpr.checking.situation import Situation
from sgeexpr.checking.suggestions import suggest
from sgeexpr.common.diagnostics import Fix
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import ResourceCondition
from sgeexpr.matching.masks import Mask

_STATES = {
    "dD": "disabled",
    "sSC": "suspended",
    "aA": "in alarm",
    "u": "unreachable",
    "E": "in error",
    "c": "ambiguously configured",
    "o": "orphaned",
}
_STRICT = {"<": ", and a request must be below that", ">": ", and a request must be above that"}


def explained(report: Report, situations: Sequence[Situation]) -> Report:
    """A report whose one diagnostic is a bare headline, filled in."""
    situation = max(situations, key=_closeness) if len(situations) > 1 else situations[0]
    conflict = smallest_conflict(situation)
    suggestions = suggest(situation, conflict)
    (headline,) = report.diagnostics
    reason = replace(
        headline,
        message=f"{headline.message}: {describe(situation, conflict)}",
        span=next((constraint.span for constraint in reversed(conflict) if constraint.span), None),
        fix=_advice(suggestions[0], situation) if suggestions else None,
    )
    return replace(
        report,
        diagnostics=(reason,),
        steps=tuple(narrowing(situation, conflict)),
        conflict=tuple(constraint.label for constraint in conflict),
        suggestions=tuple(suggestions),
    )


def _closeness(situation: Situation) -> tuple[int, int]:
    """Of several parallel environments, the one that comes closest is explained."""
    constraints = situation.constraints
    return fit(situation, constraints).room, -sum(not constraint.mask for constraint in constraints)


def _advice(nearest: Suggestion, situation: Situation) -> Fix:
    text = nearest.summary + " now" * situation.view.usage
    return replace(nearest.changes[0], description=text) if len(nearest.changes) == 1 else Fix(text)


def describe(situation: Situation, conflict: Sequence[Constraint]) -> str:
    everything = situation.index.everything
    if not conflict:
        return "the cluster has no queue instances"
    if conflict[0].cause is Cause.ENVIRONMENT_ACCESS:
        return conflict[0].objection
    if allowed_by(conflict, everything):
        return _lack_of_room(situation, conflict)
    asked = [constraint for constraint in conflict if constraint.cause.is_requested]
    if imposed := [constraint for constraint in conflict if not constraint.cause.is_requested]:
        quota, *more = imposed
        if quota.limit and quota.condition and quota.condition.request and not (more or situation.view.usage):
            others = [each for each in asked if each.condition != quota.condition]
            where = f" on the queue instances that meet {_labels(others)}" if others else ""
            return f"the {quota.label} does not allow {quota.condition.option}{where}"
        subject = f"every queue instance that meets {_labels(asked)}" if asked else "every queue instance"
        return f"{subject} {_objections(situation, imposed, allowed_by(asked, everything))}"
    *others, last = asked
    if last.cause is Cause.ENVIRONMENT and situation.pe:
        return f"no queue has {situation.pe.name} in its pe_list"
    if situation.pe and others and others[0].cause is Cause.ENVIRONMENT and last.condition is None:
        return f"no queue instance that meets {_labels(asked[1:])} has {situation.pe.name} in its pe_list"
    offered = _offered(situation, last, allowed_by(others, everything))
    if not others:
        return f"no queue instance meets {last.label}" + (offered and f"; {offered}")
    aside = offered and f"; with {others[0].label if len(others) == 1 else 'the others'}, {offered}"
    if situation.view.usage and last.condition and last.condition.complex.is_consumable and offered:
        return f"{last.label} asks for more than is free{aside}"
    return f"{_labels(asked)} can each be met, but not together{aside}"


def state_words(letters: Iterable[str]) -> str:
    """The states of `qstat -f` in words, such as "disabled or in alarm"."""
    shown = set(letters)
    return " or ".join(word for group, word in _STATES.items() if shown & set(group))


def _labels(constraints: Sequence[Constraint]) -> str:
    return listing((constraint.label for constraint in constraints), len(constraints))


def _objections(situation: Situation, imposed: Sequence[Constraint], among: Mask) -> str:
    def objection(constraint: Constraint) -> str:
        if constraint.cause is not Cause.STATE:
            return constraint.objection
        shown = set("".join(situation.index.states.among(among))) & set(situation.view.closed_states)
        return f"is {state_words(shown)}"

    return ", or ".join(map(objection, imposed))


def _offered(situation: Situation, constraint: Constraint, among: Mask) -> str:
    if constraint.condition is None:
        return ""
    name, offered = constraint.condition.complex.name, on_offer(situation, constraint, among)
    if offered == NOTHING:
        return f"none offers {name}"
    if name == "hostname":
        return ""  # the names of a few hosts out of many tell nothing
    if " and " in offered:
        return f"the values of {name} are {offered}"
    strict = _STRICT.get(constraint.condition.complex.relop, "")
    return f"{name} on offer{' now' * situation.view.usage} is {offered}{strict}"


def _lack_of_room(situation: Situation, conflict: Sequence[Constraint]) -> str:
    """Some instance meets every constraint, but together they cannot hold the slots."""
    environment, *others = conflict
    slots, per_host = situation.plan.least, situation.plan.per_host
    if not slots:
        apart = f"the master's host counts for {counted(situation.plan.set_aside, 'slot')} and "
        hosts = f"{apart}each other host" if situation.plan.set_aside else "each host"
        share = f"exactly {counted(per_host, 'slot')}" if per_host else "at least one"
        return f"{environment.label} cannot be met, as {hosts} gets {share}"
    where = f"where each host gets exactly {per_host}" if per_host else "in all"
    where = "on one host" if situation.plan.on_one_host else where
    claim = f"{environment.label} needs {counted(slots, 'slot')}"
    room = f"there is room for {counted(fit(situation, conflict).room, 'slot')} {where}"
    booked = next((c for c in others if c.budget and c.cause in (Cause.RESOURCE, Cause.DEFAULT)), None)
    if booked and (condition := booked.condition):
        total = readable_amount(condition.amount * slots, condition.complex)
        claim = f"{booked.label.removeprefix('-l ')} on {counted(slots, 'slot')} books {total}"
        claim += f" ({readable_amount(condition.amount, condition.complex)} for each slot)" * (slots > 1)
        if condition.scope == "slave":
            claim = _claim_of_slaves(situation, condition)
        if situation.plan.on_one_host and sum(c.budget is not None for c in others) == 1:
            room = _largest(situation, condition, allowed_by(conflict, situation.index.everything)) or room
    rest = [c for c in others if c is not booked and c.cause is not Cause.SLOTS]
    named = [c for c in rest if c.budget or c.cause.is_requested]
    imposed = [c for c in rest if not (c.budget or c.cause.is_requested)]
    context = f"with {_labels(named)}, " if named else ""
    aside = _objections(situation, imposed, environment.mask)
    return f"{claim}; {context}{room}" + (aside and f", not counting any instance that {aside}")


def _claim_of_slaves(situation: Situation, condition: ResourceCondition) -> str:
    slaves = situation.plan.least - bool(situation.pe and situation.pe.job_is_first_task)
    total = readable_amount(condition.amount * slaves, condition.complex)
    master = (each for each in situation.demands.master if each.complex == condition.complex)
    beside = "".join(f", beside the master's {readable_amount(each.amount, each.complex)}" for each in master)
    return f"{condition.option} for {counted(slaves, 'slave task')} books {total}{beside}"


def _largest(situation: Situation, condition: ResourceCondition, among: Mask) -> str:
    bounds = offered_bounds(situation, condition.complex, among, situation.plan.least)
    best = next((bound for bound in bounds if bound.bookable), None)
    if best is None:
        return ""
    holder = ("the whole cluster", "the largest host", "the largest queue instance")[best.depth]
    return f"{holder} has {readable_amount(best.value, condition.complex)}{' left' * situation.view.usage}"
