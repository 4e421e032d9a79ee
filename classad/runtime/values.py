"""Conversions between the kinds of value."""

from __future__ import annotations

import math
import re

from classad import limits
from classad.runtime.scope import LimitExceeded, ListValue, Result, Scope
from classad.syntax import nodes
from classad.syntax.literals import MAX_INTEGER, MIN_INTEGER, from_bytes, to_bytes
from classad.syntax.times import AbsTime, RelTime
from classad.syntax.unparse import unparse, unparse_scalar

_C_NUMBER = (
    r"(?ai)\s*([+-]?(?:(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?\d+)?)"
    r"|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|nan))"
)
_KINDS: dict[type, tuple[str, str]] = {
    bool: ("boolean", "a boolean"),
    int: ("integer", "an integer"),
    float: ("real", "a real"),
    str: ("string", "a string"),
    AbsTime: ("abstime", "an absolute time"),
    RelTime: ("reltime", "a relative time"),
    ListValue: ("list", "a list"),
    Scope: ("classad", "an ad"),
}


def wrap(number: int) -> int:
    """`number` as a 64-bit integer holds it."""
    return number if MIN_INTEGER <= number <= MAX_INTEGER else (number - MIN_INTEGER) % 2**64 + MIN_INTEGER


def truncate(number: float) -> int:
    """A real without its fraction. One that does not fit gives the lowest integer, as on x86-64."""
    return int(number) if MIN_INTEGER <= number <= MAX_INTEGER else MIN_INTEGER


def leading_real(text: str) -> float | None:
    """The number that `text` starts with, as C's `strtod` reads it."""
    found = re.match(_C_NUMBER, text)
    if not found:
        return None
    try:
        return float.fromhex(found[1]) if found[2] else float(found[1])
    except OverflowError:
        return -math.inf if found[1][0] == "-" else math.inf


def to_real(value: Result) -> float | None:
    """What `real()` makes of a value, or None if nothing."""
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, AbsTime | RelTime):
        return float(value.seconds)
    return leading_real(value) if isinstance(value, str) else None


def to_integer(value: Result) -> int | None:
    """What `int()` makes of a value, or None if nothing."""
    if isinstance(value, int):
        return int(value)
    real = to_real(value)
    return None if real is None else truncate(real)


def to_text(value: Result) -> str:
    """What `string()` makes of a value."""
    if isinstance(value, str):
        return value
    if isinstance(value, AbsTime | RelTime):
        return str(value)
    if isinstance(value, ListValue | Scope):
        return unparse(of_printable_size(to_node(value)))
    return unparse_scalar(value)


def to_node(value: Result) -> nodes.Node:
    """A value as a tree. The items of a list, like the attributes of an ad, stay as they were written."""
    if isinstance(value, Scope):
        return nodes.Record(dict(value.entries))
    if not isinstance(value, ListValue):
        return nodes.Literal(value)
    if value.scope is None:
        return nodes.List(tuple([to_node(item) for item in value.items]))
    return nodes.List(tuple([plan.node for plan in value.items]))


def of_printable_size(tree: nodes.Node) -> nodes.Node:
    """`tree`, once it is known to fit in a string. Shared branches can make a small tree print huge."""
    length = 0
    for node in nodes.walk(tree):
        length += 1 + len(str(node.label()))
        check_length(length)
    return tree


def check_length(length: int) -> None:
    """Call this before building a string of that length."""
    if length > limits.MAX_STRING_LENGTH:
        raise LimitExceeded(f"a string would be longer than {limits.MAX_STRING_LENGTH:,} characters")


def concatenate(parts: list[str], separator: str = "") -> str:
    check_length(sum(map(len, parts)) + len(separator) * (len(parts) - 1))
    text = separator.join(parts)
    return text if text.isascii() else from_bytes(to_bytes(text))  # stray bytes may now form a character


def describe(value: Result) -> str:
    """The kind of a value, for a message."""
    return _KINDS[type(value)][1] if type(value) in _KINDS else unparse_scalar(value)


def type_name(value: Result) -> str:
    """The kind of a value, for a program."""
    return _KINDS[type(value)][0] if type(value) in _KINDS else unparse_scalar(value)
