"""The least change to a job that makes it match. Each suggestion is tried on the pool before it is made."""

from __future__ import annotations

import difflib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from classad.analysis.clauses import Reference, text, value_text
from classad.analysis.report import Suggestion
from classad.columns.column import Array
from classad.columns.scan import Scan
from classad.evaluation.evaluate import evaluate
from classad.runtime.scope import Result
from classad.syntax import nodes
from classad.syntax.nodes import Entries, Entry, Literal, Node, without_parens

_MIRRORED = {">=": "<=", ">": "<", "<=": ">=", "<": ">", "==": "==", "=?=": "=?="}
_EQUALITIES = ("==", "=?=")
_MOST_TRIED = 8
_MOST_NAMED = 4
_MOST_COMPARED = 2_000


class _Comparison(NamedTuple):
    """`offer operator wish`, where the slot makes the offer and the job the wish."""

    offer: Node
    operator: str
    wish: Node
    wanted: Result


class _Change(NamedTuple):
    description: str
    job: Entries


def for_job_clause(
    scan: Scan, job: Entries, clauses: list[Node], place: int, rows: Array
) -> Suggestion | None:
    """For a clause of the job that the slots in `rows` fail, though they pass all the others."""

    def change(comparison: _Comparison, value: Result) -> _Change:
        if setting := _setting(comparison, value, job, job, {}):
            return setting
        operator = {">": ">=", "<": "<="}.get(comparison.operator, comparison.operator)
        clause = nodes.Chain((operator,), (comparison.offer, Literal(value)))
        changed = [*clauses[:place], clause, *clauses[place + 1 :]]
        return _Change(f"change [{place}] to {text(clause)}", _requiring(job, changed))

    for comparison in _comparisons(clauses[place], job, {}, scan.now):
        if found := _nearest(scan, comparison, rows, True, change):
            return found
    return leaving_out(scan, job, clauses, [place])


def leaving_out(scan: Scan, job: Entries, clauses: list[Node], places: list[int]) -> Suggestion | None:
    dropped = set(places)
    kept = [clause for place, clause in enumerate(clauses) if place not in dropped]
    names = ", ".join(f"[{place}]" for place in places)
    return _tried(scan, _Change(f"leave out {names}", _requiring(job, kept)))


def on_offer(scan: Scan, job: Entries, clause: Node) -> Iterator[str]:
    """For a comparison that no slot passes: the nearest that the slots have."""
    for comparison in _comparisons(clause, job, {}, scan.now)[:1]:
        offers = scan.values(comparison.offer, np.arange(len(scan.ads)), in_job=True)
        if comparison.operator in _EQUALITIES:
            if nearest := list(
                dict.fromkeys(map(value_text, _by_likeness(offers, comparison.wanted)[:_MOST_TRIED]))
            ):
                more = ", ..." * (len(nearest) > _MOST_NAMED)
                yield f"slots have {text(comparison.offer)} = {', '.join(nearest[:_MOST_NAMED])}{more}"
        elif sizes := _by_size(offers, comparison.operator):
            extreme = "highest" if comparison.operator.startswith(">") else "lowest"
            yield f"the {extreme} {text(comparison.offer)} is {value_text(sizes[0])}"


def _requiring(job: Entries, clauses: list[Node]) -> Entries:
    requirements = nodes.join("&&", map(nodes.Parens, clauses or [Literal(True)]))
    return job | {"requirements": Entry("Requirements", requirements)}


def for_slot_clause(scan: Scan, job: Entries, clause: Node, rows: Array) -> Suggestion | None:
    """For a clause of the slots in `rows` that compares one of the job's attributes with something."""
    slot = scan.ads[rows[0]].entries
    for comparison in _either_way(clause, slot, job, scan.now):
        found = _nearest(
            scan, comparison, rows, False, lambda sides, value: _setting(sides, value, job, slot, job)
        )
        if found:
            return found
    return None


def _either_way(clause: Node, my: Entries, target: Entries, now: int) -> Iterator[_Comparison]:
    match without_parens(clause):
        case nodes.Chain((operator,), (left, right)) if operator in _MIRRORED:
            yield _Comparison(left, operator, right, evaluate(right, my, target, now))
            yield _Comparison(right, _MIRRORED[operator], left, evaluate(left, my, target, now))


def _comparisons(clause: Node, my: Entries, target: Entries, now: int) -> list[_Comparison]:
    """The readings of the clause in which the wish has a value without any slot."""
    return [
        sides for sides in _either_way(clause, my, target, now) if type(sides.wanted) in (int, float, str)
    ]


def _setting(
    comparison: _Comparison, value: Result, job: Entries, my: Entries, target: Entries
) -> _Change | None:
    """The change to a job's attribute that lets `value` pass, if the wish is just such an attribute."""
    reference = Reference.of(comparison.wish)
    if reference is None:
        return None
    holder = reference.holder(my, target)
    if holder is not job and (holder is not None or reference.searched(my, target)[-1] is not job):
        return None
    if comparison.operator == ">":
        value = math.ceil(value) - 1
    elif comparison.operator == "<":
        value = math.floor(value) + 1
    entry = Entry(job[reference.key].name if holder else reference.name, Literal(value))
    return _Change(f"set {entry.name} = {value_text(value)}", job | {entry.key: entry})


def _nearest(
    scan: Scan,
    comparison: _Comparison,
    rows: Array,
    in_job: bool,
    change: Callable[[_Comparison, Result], _Change | None],
) -> Suggestion | None:
    offers = scan.values(comparison.offer, rows, in_job=in_job)
    if comparison.operator in _EQUALITIES:
        candidates = _by_likeness(offers, comparison.wanted)
    else:
        candidates = _by_size(offers, comparison.operator)
        loosest = change(comparison, candidates[-1]) if len(candidates) > _MOST_TRIED else None
        if loosest:  # leave out the slots that would refuse the job whatever the value
            willing = scan.of(loosest.job).matching()[rows]
            candidates = _by_size(
                [offer for offer, ok in zip(offers, willing, strict=True) if ok], comparison.operator
            )
    changes = filter(None, (change(comparison, value) for value in candidates[:_MOST_TRIED]))
    return next(filter(None, (_tried(scan, candidate) for candidate in changes)), None)


def _by_size(offers: list[Result], operator: str) -> list[Result]:
    return sorted(set(filter(_is_number, offers)), reverse=operator.startswith(">"))


def _by_likeness(offers: list[Result], wanted: Result) -> list[Result]:
    """The offers, nearest to what was wanted first, and otherwise the most common."""
    if _is_number(wanted):
        return sorted(set(filter(_is_number, offers)), key=lambda offer: (abs(offer - wanted), offer))
    common = [
        offer for offer, _ in Counter(offer for offer in offers if type(offer) in (str, bool)).most_common()
    ]
    if not isinstance(wanted, str):
        return common
    texts = {
        offer.lower()[:100]: offer for offer in reversed(common[:_MOST_COMPARED]) if isinstance(offer, str)
    }
    return [
        texts[close] for close in difflib.get_close_matches(wanted.lower()[:100], texts, _MOST_TRIED)
    ] + common


def _is_number(value: Result) -> bool:
    return type(value) in (int, float) and abs(value) < 2**63 - 1


def _tried(scan: Scan, change: _Change) -> Suggestion | None:
    count = int(scan.of(change.job).matching().sum())
    return Suggestion(change.description, count) if count else None
