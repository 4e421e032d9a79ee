"""Trees from Python: from its values, and from its operators."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

from classad.api import bindings
from classad.errors import ClassAdTypeError, ClassAdValueError
from classad.syntax import nodes
from classad.syntax.literals import MAX_INTEGER, MIN_INTEGER, UNDEFINED, Scalar, Value, from_bytes
from classad.syntax.nodes import Entries, Literal, Node
from classad.syntax.times import AbsTime, RelTime

T = TypeVar("T", bound="PythonOperators")

_SCALARS = (str, int, float, bool, Value, bytes, type(None))


class Attributes:
    """What building needs to know of a `ClassAd`."""

    __slots__ = ("entries",)  # a pool reads this from every ad, and so it lies in the ad itself

    entries: Entries


def _binary(operator: str) -> Callable[[T, object], T]:
    return lambda self, other: self._derive(nodes.binary(operator, self.node, node_from(other)), other)


def _reflected(operator: str) -> Callable[[T, object], T]:
    return lambda self, other: self._derive(nodes.binary(operator, node_from(other), self.node))


def _unary(operator: str) -> Callable[[T], T]:
    return lambda self: self._derive(nodes.Unary(operator, self.node))


class PythonOperators:
    """A tree with Python's operators, each of which builds a larger one."""

    node: Node

    def _derive(self, node: Node, other: object = None) -> Self:
        raise NotImplementedError

    __add__, __radd__ = _binary("+"), _reflected("+")
    __sub__, __rsub__ = _binary("-"), _reflected("-")
    __mul__, __rmul__ = _binary("*"), _reflected("*")
    __truediv__, __rtruediv__ = _binary("/"), _reflected("/")
    __mod__, __rmod__ = _binary("%"), _reflected("%")
    __and__, __rand__ = _binary("&"), _reflected("&")
    __or__, __ror__ = _binary("|"), _reflected("|")
    __xor__, __rxor__ = _binary("^"), _reflected("^")
    __lshift__, __rlshift__ = _binary("<<"), _reflected("<<")
    __rshift__, __rrshift__ = _binary(">>"), _reflected(">>")
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    __neg__, __pos__, __invert__ = _unary("-"), _unary("+"), _unary("~")

    def and_(self, other: object) -> Self:
        """The expression `self && other`."""
        return _binary("&&")(self, other)

    def or_(self, other: object) -> Self:
        """The expression `self || other`."""
        return _binary("||")(self, other)

    def is_(self, other: object) -> Self:
        """The expression `self =?= other`."""
        return _binary("=?=")(self, other)

    def isnt_(self, other: object) -> Self:
        """The expression `self =!= other`."""
        return _binary("=!=")(self, other)


def node_from(value: object) -> Node:
    """The tree that stands for a Python value. A `str` is a string, never parsed."""
    try:
        return _node(value)
    except RecursionError:
        raise ClassAdValueError("the value is nested too deeply, or contains itself") from None


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise ClassAdTypeError("ClassAd keys are strings")
    if not name:
        raise ClassAdValueError("an attribute's name cannot be empty")
    return name


def _node(value: Any) -> Node:
    if type(value) in _SCALARS:
        return Literal(_scalar(value))
    if isinstance(value, PythonOperators | Node):
        return value if isinstance(value, Node) else value.node
    if isinstance(value, Attributes):
        return nodes.Record(dict(value.entries))
    if node := bindings.node_of(value):  # before other integers, since `classad2.Value` is one
        return node
    if isinstance(value, _SCALARS):
        return Literal(_scalar(value))
    if isinstance(value, Mapping):
        return nodes.Record.of(zip(map(checked_name, value), map(_node, value.values()), strict=True))
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return _node(value.tolist())
    if isinstance(value, Iterable):
        return nodes.List(tuple(map(_node, value)))
    return Literal(_time(value))


def _scalar(value: str | float | Value | bytes | None) -> Scalar:
    """The evaluator goes by exact type, so subclasses such as enumerations become their base."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bool | Value):
        return value
    if isinstance(value, int):
        if not MIN_INTEGER <= value <= MAX_INTEGER:
            raise ClassAdValueError("the integer does not fit in 64 bits")
        return int(value)
    if isinstance(value, bytes):
        return from_bytes(value)
    return UNDEFINED if value is None else float(value)


def _time(value: object) -> AbsTime | RelTime:
    from datetime import datetime, timedelta

    if isinstance(value, datetime):
        return AbsTime(int(value.timestamp() // 1), int((value.utcoffset() or timedelta()).total_seconds()))
    if isinstance(value, timedelta):
        return RelTime(value.total_seconds())
    if isinstance(value, AbsTime | RelTime):
        return value
    raise ClassAdValueError(f"a ClassAd cannot hold a Python {type(value).__name__}")
