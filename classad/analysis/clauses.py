"""Take a Requirements expression apart, and see what its parts refer to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from classad.evaluation.evaluate import evaluate_attribute
from classad.runtime.scope import SPECIAL_NAMES, Result
from classad.runtime.values import to_node
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Attribute, Entries, Entry, Node, Select, operands, without_parens
from classad.syntax.unparse import unparse

_OWN, _OTHER = ("my", "self"), ("target", "other")


class Reference(NamedTuple):
    """`name`, `MY.name` or `TARGET.name`."""

    name: str
    prefix: str  # as written, without its dot

    @classmethod
    def of(cls, node: Node) -> Reference | None:
        match without_parens(node):
            case Attribute(name, False) if fold_case(name) not in SPECIAL_NAMES:
                return cls(name, "")
            case Select(Attribute(prefix, False), name) if fold_case(prefix) in _OWN + _OTHER:
                return cls(name, prefix)
        return None

    @property
    def key(self) -> str:
        return fold_case(self.name)

    def node(self) -> Node:
        return Select(Attribute(self.prefix), self.name) if self.prefix else Attribute(self.name)

    def searched(self, my: Entries, target: Entries) -> list[Entries]:
        prefix = fold_case(self.prefix)
        return [my] if prefix in _OWN else [target] if prefix in _OTHER else [my, target]

    def holder(self, my: Entries, target: Entries) -> Entries | None:
        """The ad that supplies the attribute, if one does."""
        return next((ad for ad in self.searched(my, target) if self.key in ad), None)


def own_definition(clause: Node, ad: Entries) -> Entry | None:
    """The ad's attribute, if the clause is nothing but its name."""
    reference = Reference.of(clause)
    return ad[reference.key] if reference and reference.holder(ad, {}) is ad else None


def clauses_of(ad: Entries, *, every_name: bool = False) -> list[Node]:
    """The conditions of the ad's Requirements. One that names a further run of `&&` is opened too.

    With `every_name`, so is one that names any other expression, as a slot's `START` does.
    """
    found: list[Node] = []
    opened = {"requirements"}
    pending = list(reversed(operands(ad["requirements"].node, "&&"))) if "requirements" in ad else []
    while pending:
        clause = pending.pop()
        entry = own_definition(clause, ad)
        parts = operands(entry.node, "&&") if entry and entry.key not in opened else ()
        if entry and (len(parts) > 1 or (every_name and parts and not isinstance(parts[0], nodes.Literal))):
            opened.add(entry.key)
            pending += reversed(parts)
        else:
            found.append(clause)
    return found


def references(tree: Node) -> Iterator[Reference]:
    """Those in the tree, in reading order, except inside the ads that it spells out."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if reference := Reference.of(node):
            yield reference
        elif not isinstance(node, nodes.Record):
            pending += reversed(node.children())


def values_read(tree: Node, my: Entries, target: Entries, holder: Entries, now: int) -> dict[str, str]:
    """The attributes that the tree takes from `holder`, which is one of the two ads, with their values.

    One that has no value by itself, or is a test for `countMatches` as `RequireGPUs` is, is given as it is
    written.
    """
    other = target if holder is my else my
    keys = dict.fromkeys(
        reference.key for reference in references(tree) if reference.holder(my, target) is holder
    )
    calls = (node for node in nodes.walk(tree) if isinstance(node, nodes.Call) and node.arguments)
    tests = [
        own_definition(call.arguments[0], holder) for call in calls if fold_case(call.name) == "countmatches"
    ]
    values = ((holder[key], evaluate_attribute(key, holder, other, now)) for key in keys)
    return {
        entry.name: text(entry.node) if value is UNDEFINED or entry in tests else value_text(value)
        for entry, value in values
    }


def text(tree: Node) -> str:
    """An expression as it would be written in a submit file."""
    return unparse(without_parens(tree), old=True).strip()


def value_text(value: Result) -> str:
    return text(to_node(value))
