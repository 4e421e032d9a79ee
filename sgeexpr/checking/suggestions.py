"""The nearest requests that fit. Each is found by changing what conflicts, and is checked in full."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from sgeexpr.checking import supply
from sgeexpr.checking.admission import refusals, usable_projects
from sgeexpr.checking.allocation import allocation_rule, fit, fit_any, least_slots
from sgeexpr.checking.constraints import Cause, Constraint, Situation, situations
from sgeexpr.checking.explanation import allowed_by, smallest_conflict
from sgeexpr.checking.report import Suggestion
from sgeexpr.conditions import ResourceCondition, resolve
from sgeexpr.diagnostics import Fix
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.columns import Mask
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.model import Complex, Type
from sgeexpr.request import Request
from sgeexpr.values import format_number

MOST_SUGGESTIONS = 3
MOST_TRIALS = 40
_CANDIDATES = 5  # values tried for one resource
# How far a change takes the job from what was asked. A number costs the share by which it changes.
_ADDING, _ANOTHER_PLACE, _DROPPING = 0.1, 0.9, 1.5


class Change(NamedTuple):
    distance: float
    request: Request
    fix: Fix


class _Trial(NamedTuple):
    situation: Situation  # of a request that does not fit
    conflict: Sequence[Constraint]
    fixes: tuple[Fix, ...] = ()


def suggest(situation: Situation, conflict: Sequence[Constraint]) -> list[Suggestion]:
    """One change if that will do. If not, the best change for this conflict, and then for the next."""
    trial: _Trial | None = _Trial(situation, conflict)
    allowance = iter(range(MOST_TRIALS))
    while trial:
        found: list[tuple[float, Suggestion]] = []
        advances: list[tuple[Change, Situation]] = []
        for constraint in trial.conflict:
            for change, _ in zip(
                _changes(trial.situation, constraint, trial.conflict), allowance, strict=False
            ):
                changed = _situations(trial.situation, change.request)
                if result := fit_any(changed):
                    hosts = len(situation.index.hosts.among(result.parts))
                    found.append(
                        (change.distance, Suggestion(change.request, (*trial.fixes, change.fix), hosts))
                    )
                    break
                advances += [(change, each) for each in changed[:1]]
        if found:
            nearest = {
                str(suggestion): suggestion for _, suggestion in sorted(found, key=lambda pair: pair[0])
            }
            return list(nearest.values())[:MOST_SUGGESTIONS]
        trial = _advance(trial, advances)
    return []


def _advance(trial: _Trial, advances: list[tuple[Change, Situation]]) -> _Trial | None:
    """The nearest change after which something else is in the way."""
    causes = {_identity(constraint) for constraint in trial.conflict}
    for change, situation in sorted(advances, key=lambda pair: pair[0].distance):
        conflict = smallest_conflict(situation)
        if {_identity(constraint) for constraint in conflict} != causes:
            kept = (fix for fix in trial.fixes if not _same_subject(fix, change.fix))
            return _Trial(situation, conflict, (*kept, change.fix))
    return None


def _same_subject(earlier: Fix, later: Fix) -> bool:
    return earlier.description.partition("=")[0] == later.description.partition("=")[0]


def _identity(constraint: Constraint) -> object:
    return (constraint.condition.complex.name, constraint.rule) if constraint.condition else constraint.cause


def _situations(like: Situation, request: Request) -> list[Situation]:
    """None if qsub would refuse the request."""
    cluster, (user, groups, _) = like.cluster, like.submitter
    demands = resolve(request, cluster)
    submitter = Submitter.of(cluster, user, groups, request.project)
    if demands.refused or any(refusals(cluster, demands, submitter)):
        return []
    return situations(cluster, demands, submitter, like.view)


def _changes(
    situation: Situation, constraint: Constraint, conflict: Sequence[Constraint]
) -> Iterator[Change]:
    """What might get round one constraint, the nearest first."""
    request = situation.demands.request
    # Look where everything else is met, or failing that, the rest of the conflict.
    among = 0
    for constraints in (situation.constraints, conflict):
        among = among or allowed_by(situation, [other for other in constraints if other is not constraint])
    if constraint.cause is Cause.ENVIRONMENT:
        yield from _other_slots(situation, conflict)
    elif constraint.cause is Cause.QUEUES:
        names = sorted({queue.name for queue in situation.index.queues.among(among)})
        for name in _by_likeness(names, str(situation.demands.queues))[:2]:
            yield Change(_ANOTHER_PLACE, request.with_options(["-q", name]), Fix(f"-q {name}"))
        yield Change(_DROPPING, request.without("-q"), Fix("no -q"))
    elif constraint.cause is Cause.MASTER_QUEUES:
        yield Change(_DROPPING, request.without("-masterq"), Fix("no -masterq"))
    elif constraint.cause is Cause.PROJECT:
        yield from _other_projects(situation, among)
    elif complex := constraint.forced:
        for value in supply.texts(situation, complex, among)[:_CANDIDATES]:
            yield _added(request, complex, "1" if complex.is_consumable else value, _ADDING)
    elif constraint.condition and constraint.condition.complex.name != "slots":
        yield from _other_values(situation, constraint, constraint.condition, among)


def _other_slots(situation: Situation, conflict: Sequence[Constraint]) -> Iterator[Change]:
    request, pe = situation.demands.request, situation.pe
    if request.pe is None or pe is None:
        return
    wanted, rule = min(first for first, _ in request.pe.ranges), allocation_rule(situation)
    step = max(1, int(rule)) if rule.isdecimal() else 1
    rooms = (fit(situation, situation.constraints).room, fit(situation, conflict).room)
    counts = {min(room, -(-wanted // step) * step) for room in rooms} | {wanted // step * step}
    for count in sorted(counts - {0, wanted}, key=lambda count: abs(count - wanted)):
        fix = Fix(f"-pe {request.pe.name} {count}", request.pe.range_word.span, str(count))
        yield Change(
            _share(count, wanted), request.with_options(["-pe", request.pe.name.text, str(count)]), fix
        )
    # A job written for one host cannot be spread, so only an environment of the same kind will do.
    alike = [
        other.name
        for other in situation.cluster.pes.values()
        if other not in situation.demands.pes
        and (other.allocation_rule == "$pe_slots") == (rule == "$pe_slots")
    ]
    for name in _by_likeness(alike, pe.name)[:_CANDIDATES]:
        words = ["-pe", name, request.pe.range_word.text]
        yield Change(
            _ANOTHER_PLACE, request.with_options(words), Fix(" ".join(words), request.pe.name.span, name)
        )
    if not rooms[0]:
        yield Change(_DROPPING, request.without("-pe", "-masterq"), Fix("no -pe"))


def _other_projects(situation: Situation, among: Mask) -> Iterator[Change]:
    request, who = situation.demands.request, situation.submitter
    listed = {
        name
        for levels in situation.index.access.among(among)
        for access in levels
        for name in access.projects
    }
    for name in usable_projects(situation.cluster, who):
        if name in listed and name != who.project:
            distance = _ANOTHER_PLACE if request.project else _ADDING
            yield Change(distance, request.with_options(["-P", name]), Fix(f"-P {name}"))
    if request.project:
        yield Change(_DROPPING, request.without("-P"), Fix("no -P"))


def _other_values(
    situation: Situation, constraint: Constraint, condition: ResourceCondition, among: Mask
) -> Iterator[Change]:
    request, complex, asked = situation.demands.request, condition.complex, condition.request
    if isinstance(condition.value, float) and complex.type is not Type.BOOL:
        numbers = _other_numbers(situation, constraint, condition, among)
        values = [
            (_share(number, condition.value), format_number(number, complex.type)) for number in numbers
        ]
    elif complex.type.is_text and complex.relop != "!=":
        texts = _by_likeness(supply.texts(situation, complex, among), str(condition.value))
        values = [(_ANOTHER_PLACE, text) for text in texts]
    else:
        values = []
    for distance, value in values[:_CANDIDATES]:
        if asked is None:
            yield _added(request, complex, value, distance)
        else:
            item = f"{asked.name}={value}"
            yield Change(distance, request.with_value(asked, value), Fix(item, asked.span, item))
    if asked:
        same = [
            r
            for r in request.resources
            if r.hard and r.name.text in (complex.name, complex.shortcut, asked.name.text)
        ]
        yield Change(_DROPPING, request.without_resources(same), Fix(f"no {asked.name}"))


def _other_numbers(
    situation: Situation, constraint: Constraint, condition: ResourceCondition, among: Mask
) -> list[float]:
    complex, wanted = condition.complex, float(condition.value)  # type: ignore[arg-type]
    sign, slots = supply.direction(complex), least_slots(situation) or 1
    rule = allocation_rule(situation)
    on_host = slots if rule == "$pe_slots" else int(rule) if rule.isdecimal() and int(rule) else 1
    numbers = set()
    for bound in supply.bounds(situation, complex, among, on_host):
        sharers = {on_host, slots} if bound.bookable and is_per_slot(complex) else {1}
        strict = sign if complex.relop in ("<", ">") else 0
        numbers |= {_rounded(bound.value / count - strict, complex, sign) for count in sharers}
    if constraint.rule:
        limit = next(text for limited, text in constraint.rule.limits if limited is complex)
        for host in situation.index.hosts.among(among & constraint.rule.instances):
            ceiling = float(situation.cluster.quotas.ceiling(complex, limit, host))
            numbers |= {_rounded(ceiling / count, complex, sign) for count in {1, on_host, slots}}
    elif on_host < slots and is_per_slot(complex):  # a spread job fits more slots on each host
        numbers |= {_rounded(wanted / 2**halvings, complex, sign) for halvings in (1, 2, 3)}
    useful = (
        n
        for n in numbers
        if math.isfinite(n) and (n > 0 or sign < 1) and (sign * (wanted - n) > 0 or not sign)
    )
    return sorted(
        useful, key=lambda number: abs(number - wanted) if math.isfinite(wanted) else -sign * number
    )


def _rounded(number: float, complex: Complex, sign: int) -> float:
    """To a figure that a person would write, on the side that still fits."""
    if not sign or not 0 < number < 2**70:
        return number
    if complex.type is Type.MEMORY:
        unit = next((unit for unit in (2**30, 2**20, 2**10) if number >= 4 * unit), 1)
        return float(sign * math.floor(sign * number / unit) * unit)
    scale = 1000 if complex.type is Type.DOUBLE else 1
    return sign * math.floor(sign * round(number * scale, 6)) / scale


def _added(request: Request, complex: Complex, value: str, distance: float) -> Change:
    item = f"{complex.name}={value}"
    return Change(distance, request.with_options(["-l", item]), Fix(f"-l {item}"))


def _share(new: float, old: float) -> float:
    return min(1.0, abs(new - old) / max(abs(new), abs(old), 1e-9)) if math.isfinite(old) else 1.0


def _by_likeness(names: Sequence[str], text: str) -> list[str]:
    likeness = SequenceMatcher(b=text.lower())

    def distance(name: str) -> float:
        likeness.set_seq1(name.lower())
        return -likeness.quick_ratio()

    return sorted(names, key=distance)
