"""Where the nodes of a tree stand in its text.

Nodes hold no positions, so that ads can share them and load quickly. The table is made afterwards, only for a
tree that something is to be said about, by counting off the tokens that each node prints as.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from classad.syntax.lexer import token_spans
from classad.syntax.nodes import Node, Record
from classad.syntax.unparse import Part, parts_of, unparse

Positions = dict[int, tuple[int, int]]
"""The start and the end of each node, by its `id`. A constant such as `true` has only its last place."""


def positions(tree: Node, text: str, start: int = 0, *, old: bool = False) -> Positions:
    """The table for a tree that was parsed from `text[start:]`. It leaves out the inside of a nested ad."""
    tokens = _tokens(text, start, old)
    taken: list[tuple[int, int]] = []
    table: Positions = {}
    pending: list[Part | tuple[Node, int]] = [tree]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            taken += islice(tokens, sum(1 for _ in _tokens(part, 0, old=False)))
        elif isinstance(part, Node):
            pending.append((part, len(taken)))
            pending += [unparse(part)] if isinstance(part, Record) else reversed(parts_of(part, old=False))
        elif part[1] < len(taken):
            table[id(part[0])] = taken[part[1]][0], taken[-1][1]
    return table


def _tokens(text: str, start: int, old: bool) -> Iterator[tuple[int, int]]:
    """The tokens that printing keeps: separators vary, and `a -1` prints as `a - 1`."""
    for first, last in token_spans(text, start, old):
        if text[first] == "-" and last - first > 1:
            yield from ((first, first + 1), (first + 1, last))
        elif text[first] not in ",;":
            yield first, last
