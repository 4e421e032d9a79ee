"""One step of a traced evaluation, as a line of text."""

from __future__ import annotations

from classad.runtime.scope import Result
from classad.runtime.values import to_node
from classad.syntax.nodes import Node
from classad.syntax.unparse import unparse
from sgeexpr.common.diagnostics.text import one_line

_WIDTH = 200


def describe_step(node: Node, value: Result, depth: int) -> str:
    return f"{'  ' * depth}{_short(node)} -> {_short(to_node(value))}"


def _short(node: Node) -> str:
    text = unparse(node, old=True).strip()
    return one_line(text if len(text) <= _WIDTH else text[:_WIDTH] + "...")
