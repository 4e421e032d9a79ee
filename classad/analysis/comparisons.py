"""A clause read as a comparison of what a slot offers with what the job asks for."""

from __future__ import annotations

import difflib
import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from classad.analysis.clauses import Reference, references, text, value_text
from classad.columns.scan import Scan
from classad.evaluation.evaluate import evaluate
from classad.runtime.scope import Result
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Attribute, Entries, Entry, Literal, Node, operands, without_parens

EQUALITIES = ("==", "=?=")
MOST_TRIED = 8

_MIRRORED = {">=": "<=", ">": "<", "<=": ">=", "<": ">", "==": "==", "=?=": "=?="}
_NOT_THE_USERS_CHOICE = {"owner", "user", "filesystemdomain", "uiddomain", "clusterid", "procid", "qdate"}
_MOST_NAMED = 4
_MOST_COMPARED = 2_000


class Comparison(NamedTuple):
    """`offer operator wish`, where the slot makes the offer and the job the wish, whose value is `wanted`."""

    offer: Node
    operator: str
    wish: Node
    wanted: Result

    def setting(self, value: Result, job: Entries, my: Entries, target: Entries) -> Entry | None:
        """The job's attribute with a value that lets this offer pass, if the wish is such an attribute."""
        wish = without_parens(self.wish)
        reference = Reference.of(wish.value if isinstance(wish, nodes.Elvis) else wish)
        if reference is None:
            return None
        holder = reference.holder(my, target)
        if holder is not job and (holder is not None or reference.searched(my, target)[-1] is not job):
            return None
        if self.operator == ">":
            value = math.ceil(value) - 1
        elif self.operator == "<":
            value = math.floor(value) + 1
        if reference.key.startswith("request") and (not self.wanted or (is_number(value) and value <= 0)):
            return None  # a job must neither lose a resource, nor take one only to get past a policy
        return Entry(job[reference.key].name if holder else reference.name, Literal(value))

    def rewritten(self, value: Result) -> Node:
        """The comparison that this offer just passes."""
        operator = {">": ">=", "<": "<="}.get(self.operator, self.operator)
        return nodes.Chain((operator,), (self.offer, Literal(value)))

    def nearest_first(self, offers: list[Result]) -> list[Result]:
        """The distinct offers, the one that is nearest to the wish first."""
        if self.operator in EQUALITIES:
            return _by_likeness(offers, self.wanted)
        return sorted(set(filter(is_number, offers)), reverse=self.operator.startswith(">"))


def either_way(clause: Node, my: Entries, target: Entries, now: int) -> Iterator[Comparison]:
    """The readings of a comparison, with each side in turn as the wish."""
    match without_parens(clause):
        case nodes.Chain((operator,), (left, right)) if operator in _MIRRORED:
            for offer, relation, wish in ((left, operator, right), (right, _MIRRORED[operator], left)):
                if (named := Reference.of(wish)) is None or named.key not in _NOT_THE_USERS_CHOICE:
                    yield Comparison(offer, relation, wish, evaluate(wish, my, target, now))


def comparisons_in(clause: Node, job: Entries, now: int) -> list[Comparison]:
    """The readings of a job's clause, or of its first alternatives, in which the wish needs no slot."""
    parts = operands(clause, "||")[:_MOST_NAMED]
    readings = (sides for part in parts for sides in either_way(part, job, {}, now))
    return [
        sides
        for sides in readings
        if type(sides.wanted) in (int, float, str)
        and any(reference.holder(job, {}) is None for reference in references(sides.offer))
    ]


def on_offer(scan: Scan, job: Entries, clause: Node) -> Iterator[str]:
    """For a clause that no slot passes: the nearest that the slots have to what it asks for."""
    comparisons = comparisons_in(clause, job, scan.now) or [
        Comparison(Attribute(reference.name), "==", clause, UNDEFINED)
        for reference in references(clause)
        if reference.key not in job
    ]
    distinct = {text(comparison.offer): comparison for comparison in comparisons}
    for name, comparison in islice(distinct.items(), _MOST_NAMED):
        nearest = comparison.nearest_first(
            scan.values(comparison.offer, np.arange(len(scan.ads)), in_job=True)
        )
        if nearest and comparison.operator in EQUALITIES:
            yield f"slots have {name} = {some_of(nearest)}"
        elif nearest:
            extreme = "highest" if comparison.operator.startswith(">") else "lowest"
            yield f"the {extreme} {name} is {value_text(nearest[0])}"


def some_of(values: list[Result]) -> str:
    texts = list(dict.fromkeys(map(value_text, values[:MOST_TRIED])))
    return ", ".join(texts[:_MOST_NAMED]) + ", ..." * (len(texts) > _MOST_NAMED)


def is_number(value: Result) -> bool:
    return type(value) in (int, float) and abs(value) < 2**63 - 1


def _by_likeness(offers: list[Result], wanted: Result) -> list[Result]:
    """The offers, nearest to what was wanted first, and otherwise the most common."""
    if is_number(wanted):
        return sorted(set(filter(is_number, offers)), key=lambda offer: (abs(offer - wanted), offer))
    counts = Counter(offer for offer in offers if type(offer) in (str, bool) or is_number(offer))
    common = [offer for offer, _ in counts.most_common()]
    if not isinstance(wanted, str):
        return common
    texts = {
        offer.lower()[:100]: offer for offer in reversed(common[:_MOST_COMPARED]) if isinstance(offer, str)
    }
    return [
        texts[close] for close in difflib.get_close_matches(wanted.lower()[:100], texts, MOST_TRIED)
    ] + common
