"""Why no device suits a job: `countMatches(MY.RequireGPUs, TARGET.AvailableGPUs)` and its like."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from classad.analysis.clauses import own_definition, references, text
from classad.analysis.nearest import some_of
from classad.columns.column import Array
from classad.columns.scan import Scan
from classad.evaluation.evaluate import evaluate
from classad.runtime.values import to_node
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Attribute, Call, Entries, Literal, Node, Parens, operands

_MOST_SAMPLED = 200  # slots, from which the devices' values are quoted


def hints(scan: Scan, job: Entries, clause: Node) -> Iterator[str]:
    """For a clause that no slot passes. The names in such a wish are the devices', and not a slot's."""
    for node in nodes.walk(clause):
        match node:
            case Call(name, (wish, devices)) if fold_case(name) == "countmatches":
                entry = own_definition(wish, job)
                yield from _about(scan, job, entry.node if entry else wish, devices)
                return


def _about(scan: Scan, job: Entries, wish: Node, devices: Node) -> Iterator[str]:
    def counts(test: Node, rows: Array) -> Array:
        values = scan.values(Call("countMatches", (Parens(test), devices)), rows, in_job=True)
        return np.array([value if type(value) is int else 0 for value in values], int)

    rows = counts(Literal(True), np.arange(len(scan.ads))).nonzero()[0]
    if not len(rows):
        yield f"no slot has anything in {text(devices)}"
        return
    unmet = [part for part in operands(wish, "&&") if not counts(part, rows).any()]
    for part in unmet:
        keys = {reference.key: reference.name for reference in references(part)}
        found = [_values(scan, job, name, devices, rows) for key, name in keys.items() if key not in job]
        yield "; ".join([f"nothing in {text(devices)} passes {text(part)}", *found])
    if not unmet:
        yield f"at most {counts(wish, rows).max()} of one slot's {text(devices)} pass {text(wish)}"


def _values(scan: Scan, job: Entries, name: str, devices: Node, rows: Array) -> str:
    each = Call("evalInEachContext", (Parens(Attribute(name)), devices))
    lists = (to_node(evaluate(each, job, slot.entries, scan.now)) for slot in scan.ads[rows[:_MOST_SAMPLED]])
    values = (item.value for listed in lists for item in listed.children() if isinstance(item, Literal))
    known = [value for value in dict.fromkeys(values) if value is not UNDEFINED]
    return f"they have {name} = {some_of(known)}" if known else f"they have no {name}"
