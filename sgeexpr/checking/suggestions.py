"""The nearest requests that fit. Each is found by changing what conflicts, and is checked in full."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sgeexpr.checking.admission import refusals
from sgeexpr.checking.allocation import fit_any, fits
from sgeexpr.checking.changes import Change, Ladder, ladders
from sgeexpr.checking.conflict import smallest_conflict
from sgeexpr.checking.constraints import Constraint
from sgeexpr.checking.report import Suggestion
from sgeexpr.checking.situation import Situation, situations
from sgeexpr.conditions import resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.views import VERIFY

MOST_SUGGESTIONS = 3
MOST_CHANGES = 6  # in one suggestion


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
            return [_suggestion(made, outcome) for outcome in fitting.values()][:MOST_SUGGESTIONS]
        for change, (changed, *_), _ in outcomes:
            next_conflict = smallest_conflict(changed)
            if _identity(next_conflict) != _identity(conflict):
                made[change.subject], situation, conflict = change, changed, next_conflict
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


def _suggestion(made: dict[str, Change], last: _Outcome) -> Suggestion:
    situation, changes = last.situations[0], made | {last.change.subject: last.change}
    hosts = len(situation.index.hosts.among(fit_any(last.situations).parts))
    fixes = (change.fix for change in sorted(changes.values(), key=lambda change: change.distance))
    return Suggestion(situation.demands.request, tuple(fixes), hosts)


def _identity(conflict: Sequence[Constraint]) -> set[object]:
    """What a conflict is about, whatever the values."""
    return {(c.cause, c.forced, c.rule, c.condition and c.condition.complex) for c in conflict}
