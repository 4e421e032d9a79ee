"""Lay a long expression out over several lines. Only blanks are added, so it reads back as the same tree."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from classad.syntax import nodes
from classad.syntax.nodes import PRECEDENCE, Node
from classad.syntax.unparse import parts_of, unparse_name

_INDENT = 2
_COMPARISONS = (PRECEDENCE["=="], PRECEDENCE["<"])


class _Gap(NamedTuple):
    """A place where a line may end. `text` stands there if it does not."""

    text: str
    deeper: int = 0  # the next line's indentation, over that of the node


_Piece = str | _Gap | Node
_SPACE, _INSIDE, _NEXT, _CLOSING = _Gap(" "), _Gap("", _INDENT), _Gap(" ", _INDENT), _Gap("")


def lay_out(root: Node, width: int, *, old: bool = False) -> str:
    """A node that fits the rest of its line stays on it. Any other ends a line at each of its gaps."""
    text: list[str] = []
    column = 0
    pending: list[tuple[_Piece, int]] = [(root, 0)]
    while pending:
        piece, indent = pending.pop()
        if isinstance(piece, _Gap):
            column = min(indent, width // 2)  # or a deep tree would print mostly blanks
            text.append("\n" + " " * column)
        elif isinstance(piece, str):
            text.append(piece)
            column += len(piece)
        else:
            pieces = _pieces(piece, old)
            if _fits(piece, (later for later, _ in reversed(pending)), width - column, old):
                pieces = [each.text if isinstance(each, _Gap) else each for each in pieces]
            placed, deeper = [], 0
            for each in pieces:
                deeper = each.deeper if isinstance(each, _Gap) else deeper
                placed.append((each, indent + deeper))
            pending += reversed(placed)
    return "".join(text)


def _fits(node: Node, following: Iterable[_Piece], room: int, old: bool) -> bool:
    """Whether the node, and what follows it up to the next gap, is no longer than `room`."""
    for outer in chain([node], following):
        pending = [outer]
        while pending:
            piece = pending.pop()
            if isinstance(piece, Node):
                pending += reversed(_pieces(piece, old))
            elif isinstance(piece, _Gap) and outer is not node:
                return True
            elif (room := room - len(piece.text if isinstance(piece, _Gap) else piece)) < 0:
                return False
    return True


def _pieces(node: Node, old: bool) -> list[_Piece]:
    """The printer's parts, with gaps among them, and spelt as people write them."""
    parts = parts_of(node, old)
    children = [part for part in parts if isinstance(part, Node)]
    match node:
        case nodes.Literal(float(value)) if math.isfinite(value):
            return [repr(value)]
        case nodes.Unary(operator):
            return [operator if operator in "!~" else operator + " " * _starts_with_a_number(node), *children]
        case nodes.Chain(operators):
            gap = " " if PRECEDENCE[operators[0]] in _COMPARISONS else _SPACE
            pieces: list[_Piece] = [children[0]]
            for operator, operand in zip(operators, children[1:], strict=True):
                pieces += gap, f"{operator} ", operand
            return pieces
        case nodes.Conditional():
            return [children[0], _NEXT, "? ", children[1], _NEXT, ": ", children[2]]
        case nodes.Parens() | nodes.Call() | nodes.List() if children:
            opening, closing = (str(part).strip() for part in (parts[0], parts[-1]))
            return _bracketed(opening, [[child] for child in children], ",", closing)
        case nodes.Record(entries) if entries:
            members: list[list[_Piece]] = [
                [f"{unparse_name(each.name, old=old)} = ", each.node] for each in entries.values()
            ]
            return _bracketed("[", members, ";", "]")
    return [*parts]


def _bracketed(opening: str, members: list[list[_Piece]], separator: str, closing: str) -> list[_Piece]:
    pieces: list[_Piece] = []
    for member in members:
        pieces += separator, _NEXT, *member
    return [opening, _INSIDE, *pieces[2:], _CLOSING, closing]


def _starts_with_a_number(node: Node) -> bool:
    """`- 1` is not `-1`, which is one literal."""
    while isinstance(node, nodes.Unary | nodes.Select | nodes.Subscript):
        node = node.children()[0]
    return isinstance(node, nodes.Literal)
