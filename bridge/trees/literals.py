"""Numbers and texts that survive being printed in either syntax and read from any HTCondor file."""

import math
import re
from collections.abc import Iterable

from classad.syntax.nodes import Call, List, Literal, Node
from sgeexpr.model import Type

# HTCondor prints 16 digits, to which the greatest double would round up, and overflow.
_GREATEST = 1.797693134862315e308
# Between a `$` and the `(` that would make it a macro, and around a line feed.
_BREAKS = re.compile(r"(?<=\$)(?=\w*\()|(\n)")
_LINE_FEED = Call("formatTime", (Literal(0), Literal("%n")))


def number(value: float, type: Type = Type.DOUBLE) -> Node:
    if type is Type.BOOL and value in (0, 1):
        return Literal(bool(value))
    if not math.isfinite(value):
        return Literal(value)
    if value == int(value) and abs(value) <= 2**53:
        return Literal(int(value))
    value = max(-_GREATEST, min(value, _GREATEST))
    return Literal(value) if float(f"{value:.16G}") == value else Call("real", (Literal(repr(value)),))


def text(value: str) -> Node:
    """A literal, or else a call that builds what old syntax cannot hold or a macro would swallow."""
    pieces = [_piece(piece) for piece in _BREAKS.split(value) if piece] or [Literal("")]
    return pieces[0] if len(pieces) == 1 else Call("strcat", tuple(pieces))


def texts(values: Iterable[str]) -> List:
    return List(tuple(map(text, values)))


def _piece(piece: str) -> Node:
    if piece == "\n":
        return _LINE_FEED
    if piece.endswith("\\"):  # it would escape the closing quotation mark
        return Call("substr", (Literal(piece + "_"), Literal(0), Literal(-1)))
    return Literal(piece)
