"""One step of a traced evaluation, as a line of text."""

from __future__ import annotations

from classad.runtime.scope import Result
from classad.runtime.values import to_node
from classad.syntax.nodes import Node
from classad.syntax.unparse import unparse

_WIDTH = 200


def describe_step(node: Node, value: Result, depth: int) -> str:
    return f"{'  ' * depth}{_short(node)} -> {_short(to_node(value))}"


def _short(node: Node) -> str:
    from sgeexpr.common.diagnostics.text import one_line  # evaluating must not wait for this to load

    text = unparse(node, old=True).strip()
    return one_line(text if len(text) <= _WIDTH else text[:_WIDTH] + "...")
