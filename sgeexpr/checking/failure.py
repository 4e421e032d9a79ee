"""The report on a job that does not fit: why, and what would."""

from collections.abc import Sequence
from dataclasses import replace

from sgeexpr.checking.allocation import fit
from sgeexpr.checking.conflict import narrowing, smallest_conflict
from sgeexpr.checking.explanation import describe
from sgeexpr.checking.report import Report, Suggestion
from sgeexpr.checking.situation import Situation
from sgeexpr.checking.suggestions import suggest
from sgeexpr.common.diagnostics import Fix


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
