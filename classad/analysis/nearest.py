"""The least change to a job that makes it match. Each suggestion is tried on the pool before it is made."""

from __future__ import annotations

import difflib
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from classad.analysis.clauses import Reference, references, text, value_text
from classad.analysis.report import Suggestion
from classad.columns.column import Array
from classad.columns.scan import Scan
from classad.evaluation.evaluate import evaluate
from classad.runtime.scope import Result
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Attribute, Entries, Entry, Literal, Node, operands, without_parens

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
    clause: Node | None = None  # what the clause in question has become, if it is rewritten


def for_job_clause(
    scan: Scan, job: Entries, clauses: list[Node], place: int, rows: Array
) -> Suggestion | None:
    """For a clause of the job that the slots in `rows` fail, though they pass all the others."""
    change = partial(_relaxed, job, clauses, place)
    for comparison in _comparisons(clauses[place], job, scan.now):
        if found := _nearest(scan, comparison, rows, True, change):
            return found
    return _leaving_out(scan, job, clauses, [place])


def for_job_clauses(
    scan: Scan, job: Entries, clauses: list[Node], places: list[int], rows: Array
) -> Suggestion | None:
    """For several clauses that are all in the way of the slots in `rows`, which pass the others."""
    for _ in range(_MOST_TRIED if len(places) <= _MOST_TRIED else 0):
        change, fitted = _fitted(scan, job, clauses, places, rows)
        if found := _tried(scan, change):
            return found
        rows = np.setdiff1d(rows, fitted)  # they refuse the job
        if not len(rows):
            break
    return _leaving_out(scan, job, clauses, places)


def _fitted(
    scan: Scan, job: Entries, clauses: list[Node], places: list[int], rows: Array
) -> tuple[_Change, Array]:
    """Give each clause in turn the nearest value among the slots still left, and say which those are."""
    clauses, steps, dropped = list(clauses), [], []
    for place in places:
        comparison = next(iter(_comparisons(clauses[place], job, scan.now)), None)
        offers = scan.values(comparison.offer, rows, in_job=True) if comparison else []
        if comparison and (nearest := _nearest_first(offers, comparison)):
            change = _relaxed(job, clauses, place, comparison, nearest[0])
            job, clauses[place] = change.job, change.clause or clauses[place]
            rows = rows[[offer == nearest[0] for offer in offers]]
            steps.append(change.description)
        else:
            clauses[place] = Literal(True)
            dropped.append(f"[{place}]")
    steps += [f"leave out {', '.join(dropped)}"] if dropped else []
    return _Change(" and ".join(steps), _requiring(job, clauses)), rows


def _relaxed(
    job: Entries, clauses: list[Node], place: int, comparison: _Comparison, value: Result
) -> _Change:
    """The change, to an attribute or else to the clause itself, that lets a slot with this value pass."""
    if setting := _setting(comparison, value, job, job, {}):
        return setting
    operator = {">": ">=", "<": "<="}.get(comparison.operator, comparison.operator)
    clause = nodes.Chain((operator,), (comparison.offer, Literal(value)))
    changed = [*clauses[:place], clause, *clauses[place + 1 :]]
    return _Change(f"change [{place}] to {text(clause)}", _requiring(job, changed), clause)


def _leaving_out(scan: Scan, job: Entries, clauses: list[Node], places: list[int]) -> Suggestion | None:
    dropped = set(places)
    kept = [clause for place, clause in enumerate(clauses) if place not in dropped]
    names = ", ".join(f"[{place}]" for place in places)
    return _tried(scan, _Change(f"leave out {names}", _requiring(job, kept)))


def on_offer(scan: Scan, job: Entries, clause: Node) -> Iterator[str]:
    """For a clause that no slot passes: the nearest that the slots have to what it asks for."""
    comparisons = _comparisons(clause, job, scan.now) or [
        _Comparison(Attribute(reference.name), "==", clause, UNDEFINED)
        for reference in references(clause)
        if reference.key not in job
    ]
    distinct = {text(comparison.offer): comparison for comparison in comparisons}
    for name, comparison in islice(distinct.items(), _MOST_NAMED):
        offers = scan.values(comparison.offer, np.arange(len(scan.ads)), in_job=True)
        nearest = _nearest_first(offers, comparison)
        if nearest and comparison.operator in _EQUALITIES:
            yield f"slots have {name} = {some_of(nearest)}"
        elif nearest:
            extreme = "highest" if comparison.operator.startswith(">") else "lowest"
            yield f"the {extreme} {name} is {value_text(nearest[0])}"


def some_of(values: list[Result]) -> str:
    texts = list(dict.fromkeys(map(value_text, values[:_MOST_TRIED])))
    return ", ".join(texts[:_MOST_NAMED]) + ", ..." * (len(texts) > _MOST_NAMED)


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


def _comparisons(clause: Node, job: Entries, now: int) -> list[_Comparison]:
    """The readings of the clause, or of its first alternatives, in which the wish needs no slot."""
    parts = operands(clause, "||")[:_MOST_NAMED]
    readings = (sides for part in parts for sides in _either_way(part, job, {}, now))
    return [sides for sides in readings if type(sides.wanted) in (int, float, str)]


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
    candidates = _nearest_first(offers, comparison)
    if comparison.operator not in _EQUALITIES:
        loosest = change(comparison, candidates[-1]) if len(candidates) > _MOST_TRIED else None
        if loosest:  # leave out the slots that would refuse the job whatever the value
            willing = scan.of(loosest.job).matching()[rows]
            candidates = _by_size(
                [offer for offer, ok in zip(offers, willing, strict=True) if ok], comparison.operator
            )
    changes = filter(None, (change(comparison, value) for value in candidates[:_MOST_TRIED]))
    return next(filter(None, (_tried(scan, candidate) for candidate in changes)), None)


def _nearest_first(offers: list[Result], comparison: _Comparison) -> list[Result]:
    if comparison.operator in _EQUALITIES:
        return _by_likeness(offers, comparison.wanted)
    return _by_size(offers, comparison.operator)


def _by_size(offers: list[Result], operator: str) -> list[Result]:
    return sorted(set(filter(_is_number, offers)), reverse=operator.startswith(">"))


def _by_likeness(offers: list[Result], wanted: Result) -> list[Result]:
    """The offers, nearest to what was wanted first, and otherwise the most common."""
    if _is_number(wanted):
        return sorted(set(filter(_is_number, offers)), key=lambda offer: (abs(offer - wanted), offer))
    counts = Counter(offer for offer in offers if type(offer) in (str, bool) or _is_number(offer))
    common = [offer for offer, _ in counts.most_common()]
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
