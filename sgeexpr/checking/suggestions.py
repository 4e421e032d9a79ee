"""The nearest requests that fit. Each is found by changing what conflicts, and is checked in full."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from sgeexpr.checking import reservations, timeline
from sgeexpr.checking.admission import refusals, usable_projects
from sgeexpr.checking.allocation import fit, fit_any, fits
from sgeexpr.checking.conflict import offered_bounds, offered_texts, quota_ceilings, smallest_conflict
from sgeexpr.checking.constraints import Cause, Constraint, allowed_by
from sgeexpr.checking.report import Suggestion
from sgeexpr.checking.situation import Situation, situations
from sgeexpr.common.diagnostics import Fix, Span
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import ResourceCondition, resolve
from sgeexpr.conditions.conventions import suggests_gpus
from sgeexpr.conditions.slots import share_of_memory
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.site_resources import is_memory
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import POKE, VERIFY
from sgeexpr.model import Complex, Type
from sgeexpr.request import Request
from sgeexpr.values import format_number

MOST_SUGGESTIONS = 3
MOST_CHANGES = 6  # in one suggestion
_ALTERNATIVES = 4  # other names tried for a queue, a parallel environment or a value
_COMPARED = 100  # characters of a name or expression that count for likeness
_MOST_SHARERS = 64  # slots on one host for which a spread job's amount is worked out
# How far a change takes the job from what was asked. A number costs the share by which it changes.
_SHARING, _ADDING, _RENAMING, _DROPPING, _UNRELATED = 0.0, 0.1, 0.95, 1.5, 2.0
_MUCH_FOR_A_SLOT = 16 * 2**30
_ALIKE = 0.5  # a value that is less like the one asked for is worse than none
_TIE = 0.01  # half the memory is nearer than half the slots


class Change(NamedTuple):
    subject: str  # a later change of the same subject replaces this one
    distance: float
    fix: Fix
    before: str  # as the request has it; empty for an addition
    after: str  # empty for something that is left out
    apply: Callable[[], Request]

    @property
    def instruction(self) -> str:
        if self.before and self.after:
            return f"change {self.before} to {self.after}"
        return f"add {self.after}" if self.after else f"leave out {self.before}"


# Changes in which each goes further than the one before: if one of them fits, so do all that follow.
Ladder = Sequence[Change]


class _Outcome(NamedTuple):
    change: Change
    situations: list[Situation]  # none if qsub would refuse the changed request
    fits: bool


def suggest(situation: Situation, conflict: Sequence[Constraint]) -> list[Suggestion]:
    """One change if that will do. If not, the nearest change that ends this conflict, and so on."""
    made: dict[str, Change] = {}
    for _ in range(MOST_CHANGES):
        outcomes = sorted(_outcomes(situation, conflict), key=lambda outcome: outcome.change.distance)
        fitting: dict[str, _Outcome] = {}
        for outcome in outcomes:
            if outcome.fits:
                fitting.setdefault(outcome.change.subject, outcome)
        if fitting:
            # Further ways to finish a chain of changes differ too little to be worth reading.
            return [_suggestion(made, outcome) for outcome in fitting.values()][
                : 1 if made else MOST_SUGGESTIONS
            ]
        for change, (changed, *_), _ in outcomes:
            next_conflict = smallest_conflict(changed)
            if _identity(next_conflict) != _identity(conflict):
                made, situation, conflict = _with(made, change), changed, next_conflict
                break
        else:
            break
    return []


def _outcomes(situation: Situation, conflict: Sequence[Constraint]) -> Iterator[_Outcome]:
    """For each constraint, the changes up to the first that fits."""
    for constraint in conflict:
        for ladder in filter(None, ladders(situation, constraint, conflict)):
            outcome = _climb(situation, ladder)
            if outcome.situations:
                yield outcome
            if outcome.fits:
                break


def _climb(situation: Situation, ladder: Ladder) -> _Outcome:
    """The first change of a ladder that fits, or else the nearest."""
    nearest = _try(situation, ladder[0])
    if nearest.fits or len(ladder) == 1 or not _try(situation, ladder[-1]).fits:
        return nearest
    rung = bisect_left(ladder, True, 1, len(ladder) - 1, key=lambda change: _try(situation, change).fits)
    return _try(situation, ladder[rung])


def _try(like: Situation, change: Change) -> _Outcome:
    cluster, request = like.cluster, change.apply()
    demands = resolve(request, cluster)
    who = Submitter.of(cluster, like.who.user, like.who.groups, request.project)
    refused = demands.refused or any(refusals(cluster, demands, who))
    changed = [] if refused else situations(cluster, demands, who, like.view)
    if not _any_fits(changed):
        return _Outcome(change, changed, False)
    if request.verify == "e" and not _any_fits(verified := situations(cluster, demands, who, VERIFY)):
        return _Outcome(change, verified, False)
    return _Outcome(change, changed, True)


def _any_fits(candidates: Sequence[Situation]) -> bool:
    return any(fits(situation, situation.constraints) for situation in candidates)


def _with(made: dict[str, Change], change: Change) -> dict[str, Change]:
    return made | {change.subject: change._replace(before=made.get(change.subject, change).before)}


def _suggestion(made: dict[str, Change], last: _Outcome) -> Suggestion:
    situation, changes = last.situations[0], _with(made, last.change)
    hosts = len(situation.index.hosts.among(fit_any(last.situations).parts))
    ordered = sorted(changes.values(), key=lambda change: change.distance)
    instruction = listing((change.instruction for change in ordered), len(ordered))
    return Suggestion(situation.demands.request, tuple(change.fix for change in ordered), hosts, instruction)


def _identity(conflict: Sequence[Constraint]) -> set[object]:
    """What a conflict is about, whatever the values."""
    return {(c.cause, c.forced, c.limit, c.condition and c.condition.complex) for c in conflict}


def ladders(situation: Situation, constraint: Constraint, conflict: Sequence[Constraint]) -> Iterator[Ladder]:
    """The ways to change a request so that one constraint may be met, with the nearest first."""
    request, among = situation.demands.request, _promising(situation, constraint, conflict)
    if constraint.cause in (Cause.ENVIRONMENT, Cause.ENVIRONMENT_ACCESS):
        yield from ([change] for change in _other_slots(situation, conflict))
    elif constraint.cause is Cause.MASTER_QUEUES:
        yield [
            _dropping(request, "-masterq") if request.master_queues else _dropping_queues(request, "master")
        ]
    elif constraint.cause is Cause.QUEUES and any(each.scope == "slave" for each in request.queues):
        yield [_dropping_queues(request, "slave")]
    elif constraint.cause is Cause.QUEUES:
        yield from ([change] for change in _other_queues(situation, among))
    elif constraint.cause is Cause.PROJECT:
        yield from ([change] for change in _other_projects(situation, among))
    elif constraint.cause is Cause.RESERVATION:
        yield _shorter_run_times(situation, among)
    elif complex := constraint.forced:
        values = (
            ["1"] if complex.is_consumable else _requestable_texts(situation, complex, among)[:_ALTERNATIVES]
        )
        yield from ([_requesting(request, complex, value, _ADDING)] for value in values)
    elif constraint.condition and constraint.condition.complex.name != "slots":
        yield from _other_values(situation, constraint.condition, among)


def _promising(situation: Situation, constraint: Constraint, conflict: Sequence[Constraint]) -> Mask:
    """Where to look for another value: on the instances that meet as much as possible of the rest."""
    index = situation.index
    others = [other for other in situation.constraints if other is not constraint]
    lasting = [c for c in others if c.cause not in (Cause.FORCED, Cause.PROJECT, Cause.QUOTA)]
    asked = [c for c in others if c.cause.is_requested]
    rivals = [c for c in conflict if c is not constraint and c.cause.is_requested]
    in_service = index.everything & ~index.in_states(POKE.closed_states)
    masks = (allowed_by(each, index.everything) for each in (others, lasting, asked, rivals))
    return next((mask & in_service or mask for mask in masks if mask), index.everything)


def _other_queues(situation: Situation, among: Mask) -> Iterator[Change]:
    """Changes to other queues that are in service. At some sites, only a queue's name asks for a GPU."""
    index, demands = situation.index, situation.demands
    asked = str(demands.queues or demands.slave_queues)
    names = {queue.name for queue in index.queues.among(among & ~index.in_states(POKE.closed_states))}
    by_name = not any(suggests_gpus(each.complex.name) for each in demands.hard)
    alike = [name for name in names if not by_name or suggests_gpus(name) == suggests_gpus(asked)]
    for name in _by_likeness(sorted(alike), asked):
        yield _setting(demands.request, _RENAMING, "-q", name)
    if not (by_name and suggests_gpus(asked)):
        yield _dropping(demands.request, "-q")


def _other_slots(situation: Situation, conflict: Sequence[Constraint]) -> Iterator[Change]:
    request, pe = situation.demands.request, situation.pe
    if request.pe is None or pe is None:
        return
    name, counts = request.pe.name, request.pe.range_word
    wanted, step = min(first for first, _ in request.pe.ranges), situation.plan.per_host or 1
    rooms = [fit(situation, constraints).room for constraints in (situation.constraints, conflict)]
    nearest = {min(room, math.ceil(wanted / step) * step) for room in rooms} | {wanted // step * step}
    for count in sorted(nearest - {0, wanted}, key=lambda count: (abs(count - wanted), count)):
        distance = _share(count, wanted) + _TIE
        yield _setting(request, distance, "-pe", name.text, str(count), span=request.pe.span)
    # A job written for one host cannot be spread, so only an environment of the same kind will do.
    alike = [
        other.name
        for other in situation.cluster.pes.values()
        if other not in situation.demands.pes
        and any(other.name in queue.pes for queue in situation.index.queues.distinct)
        and situation.who.passes_user_lists(other.access, situation.cluster)
        and (other.allocation_rule == "$pe_slots") == situation.plan.on_one_host
    ]
    for other in _by_likeness(alike, pe.name):
        yield _setting(request, _RENAMING, "-pe", other, counts.text, span=request.pe.span)


def _shorter_run_times(situation: Situation, among: Mask) -> Ladder:
    """Each h_rt that ends before some reservation. A queue's own limit may call for a shorter one still."""
    h_rt, times = timeline.H_RT, set(reservations.shorter_run_times(situation))
    limits = (bound.value for bound in offered_bounds(situation, h_rt, among))
    times |= {limit for limit in limits if limit < max(times, default=0)}
    condition = situation.demands.requested.get("h_rt") or ResourceCondition(h_rt, 0.0)
    request = situation.demands.request
    return [
        _valued(request, condition, format_number(each, Type.TIME), _ADDING) for each in sorted(times)[::-1]
    ]


def _other_projects(situation: Situation, among: Mask) -> Iterator[Change]:
    request, who = situation.demands.request, situation.who
    access = (each for levels in situation.index.access.among(among) for each in levels)
    listed = {name for each in access for name in each.projects}
    for name in usable_projects(situation.cluster, who):
        if name in listed and name != who.project:
            yield _setting(request, _RENAMING if request.project else _ADDING, "-P", name)
    if request.project:
        yield _dropping(request, "-P")


def _other_values(situation: Situation, condition: ResourceCondition, among: Mask) -> Iterator[Ladder]:
    request, complex, asked = situation.demands.request, condition.complex, condition.request
    unrelated, spell = [], situation.dialect.spell
    if isinstance(wanted := condition.value, float) and complex.type is not Type.BOOL:
        numbers = _other_numbers(situation, complex, wanted, among)
        if share := _share_of_total(situation, condition):
            change = _valued(request, condition, spell(share, complex.type), _SHARING)
            total = f"{format_number(wanted, complex.type)} shared among {situation.plan.least} slots"
            yield [change._replace(after=f"{change.after} ({total})")]
            numbers = []  # any other amount is too much for one reading, and too little for the other
        changes = [
            _valued(request, condition, spell(number, complex.type), _share(number, wanted))
            for number in numbers
        ]
        yield from [changes] if complex.direction else ([each] for each in changes[:_ALTERNATIVES])
    elif complex.type.is_text and complex.relop != "!=":
        for text in _by_likeness(_requestable_texts(situation, complex, among), str(wanted)):
            if _likeness(text, str(wanted)) >= _ALIKE:
                yield [_valued(request, condition, text, _RENAMING)]
            else:
                unrelated.append([_valued(request, condition, text, _UNRELATED)])
    if asked and not _is_needed(situation, complex):
        spellings = (complex.name, complex.shortcut)
        hard = (each for each in request.resources if each.hard and each.scope == asked.scope)
        same = [each for each in hard if each.name.text in spellings]
        fix, without = Fix(f"leaving out {asked.name}"), partial(request.without_resources, same)
        yield [Change(_subject(condition), _DROPPING, fix, asked.word.text, "", without)]
    yield from unrelated


def _requestable_texts(situation: Situation, complex: Complex, among: Mask) -> list[str]:
    """The values on offer. A `?` stands for each character that a request cannot hold as it is."""
    texts = offered_texts(situation, complex, among)
    return [re.sub(r"[\s,!&|()[\]\\]", "?", text) for text in texts if text]


def _share_of_total(situation: Situation, condition: ResourceCondition) -> float | None:
    """Each slot's part of a size so large that it was likely meant for the whole job."""
    complex, slots = condition.complex, situation.plan.least
    written = (option.span.source for option in situation.demands.request.written)
    is_as_written = condition.request and any(each is condition.request.span.source for each in written)
    is_multiplied = slots > 1 and condition.scope == "global" and is_per_slot(complex) and is_memory(complex)
    if not (is_as_written and is_multiplied and _MUCH_FOR_A_SLOT <= condition.amount < 2**70):
        return None
    return float(share_of_memory(condition.amount, slots))


def _is_needed(situation: Situation, complex: Complex) -> bool:
    """Whether a job that left this resource out would start, only to fail: with no GPU, or at a limit."""
    if complex.type.is_text:
        return False
    if suggests_gpus(complex.name):
        return True
    is_amount = complex.direction > 0 and complex.type is not Type.BOOL
    return is_amount and bool(offered_bounds(situation, complex, situation.index.everything))


def _other_numbers(situation: Situation, complex: Complex, wanted: float, among: Mask) -> list[float]:
    """Each amount at which the job just fits some capacity, limit or quota, the nearest first."""
    sign, slots = complex.direction, situation.plan.least or 1
    on_host = slots if situation.plan.on_one_host else situation.plan.per_host
    is_even = on_host and not situation.demands.is_scoped
    sharers = {on_host or 1, slots} if is_even else {*range(1, min(slots, _MOST_SHARERS) + 1), slots}
    limits = {
        (bound.value, bound.bookable) for bound in offered_bounds(situation, complex, among, on_host or 1)
    }
    limits |= {(ceiling, complex.is_consumable) for ceiling in quota_ceilings(situation, complex, among)}
    strict = sign if complex.relop in ("<", ">") else 0
    numbers = {
        _rounded(limit / count - strict, complex, sign)
        for limit, is_shared in limits
        for count in (sharers if is_shared and is_per_slot(complex) else [1])
    }
    useful = [n for n in numbers if math.isfinite(n) and n != wanted and (n > 0 or sign < 1)]
    if not sign:
        return sorted(useful, key=lambda number: abs(number - wanted))
    return sorted((n for n in useful if not sign * (n - wanted) > 0), reverse=sign > 0)


def _rounded(number: float, complex: Complex, sign: int) -> float:
    """To a figure that a person would write, on the side that still fits."""
    if not sign or not 0 < number < 2**70:
        return number
    if complex.type is Type.MEMORY:
        unit = next((unit for unit in (2**30, 2**20, 2**10) if number >= 4 * unit), 1)
        return float(sign * math.floor(sign * number / unit) * unit)
    scale = 1000 if complex.type is Type.DOUBLE else 1
    return sign * math.floor(sign * round(number * scale, 6)) / scale


def _valued(request: Request, condition: ResourceCondition, value: str, distance: float) -> Change:
    complex, asked = condition.complex, condition.request
    if asked is None:
        return _requesting(request, complex, value, distance)
    item = f"{asked.name}={value}"
    fix, changed = Fix(item, asked.span, item), partial(request.with_value, asked, value)
    return Change(_subject(condition), distance, fix, asked.word.text, item, changed)


def _subject(condition: ResourceCondition) -> str:
    return condition.complex.name + f" {condition.scope}" * (condition.scope != "global")


def _setting(request: Request, distance: float, *words: str, span: Span | None = None) -> Change:
    text, old = " ".join(words), _written(request, words[0])
    fix = Fix(text, span, text if span else None)
    return Change(words[0], distance, fix, old, text, partial(request.with_options, words))


def _requesting(request: Request, complex: Complex, value: str, distance: float) -> Change:
    words = ("-l", f"{complex.name}={value}")
    text = " ".join(words)
    return Change(
        complex.name, distance, Fix(f"adding {text}"), "", text, partial(request.with_options, words)
    )


def _dropping(request: Request, option: str) -> Change:
    fix, old = Fix(f"leaving out {option}"), _written(request, option)
    return Change(option, _DROPPING, fix, old, "", partial(request.without, option))


def _dropping_queues(request: Request, scope: str) -> Change:
    lists = [each for each in request.all("-q") if each.scope == scope]
    option, kept = f"-scope {scope} -q", tuple(each for each in request.options if each not in lists)
    old = f"{option} {','.join(each.args[0].text for each in lists)}"
    return Change(
        option, _DROPPING, Fix(f"leaving out {option}"), old, "", partial(replace, request, options=kept)
    )


def _written(request: Request, name: str) -> str:
    """An option as the request has it, such as `-q a.q,b.q`. Empty if it has none."""
    given = [" ".join(map(str, option.args)) for option in request.all(name) if option.hard or name != "-q"]
    return f"{name} {','.join(given)}" if given else ""


def _share(new: float, old: float) -> float:
    """Below the cost of renaming."""
    return 0.9 * min(1.0, abs(new - old) / max(abs(new), abs(old), 1e-9)) if math.isfinite(old) else 0.9


def _by_likeness(names: Sequence[str], text: str) -> list[str]:
    """The most alike first. Of many names, only those with the most letters in common are looked at."""
    letters = SequenceMatcher(b=text[:_COMPARED].lower())

    def overlap(name: str) -> float:
        letters.set_seq1(name.lower())
        return letters.quick_ratio()

    likely = nlargest(_ALTERNATIVES * 8, names, key=overlap)
    return nlargest(_ALTERNATIVES, likely, key=partial(_likeness, text=text))


def _likeness(name: str, text: str) -> float:
    """To the nearest operand of an expression."""
    operands = re.findall(r"[^!&|()]+", text[:_COMPARED].lower())
    return max((SequenceMatcher(None, name.lower(), operand).ratio() for operand in operands), default=0.0)
