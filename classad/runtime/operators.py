"""Every operator, as a plain function of values."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

from classad.runtime.last_error import fail
from classad.runtime.scope import ListValue, Result, Scope
from classad.runtime.values import describe, truncate, wrap
from classad.syntax.literals import ERROR, MAX_INTEGER, MIN_INTEGER, UNDEFINED, Value, fold_case, to_bytes
from classad.syntax.times import AbsTime, RelTime

Binary = Callable[[Result, Result], Result]

NUMBERS = frozenset({bool, int, float})
_INTEGERS = frozenset({bool, int})
_FACTORS = frozenset({int, float})


def truth(value: object) -> bool | Value:
    """A value as a condition. Numbers have a truth value; strings, lists, ads and times do not."""
    if type(value) is bool or type(value) is Value:
        return value
    return bool(value) if type(value) in NUMBERS else fail(f"{describe(value)} is neither true nor false")


def _refuse(symbol: str, left: object, right: object) -> Value:
    """The result for operands that do not go together: error beats undefined, which beats a wrong type."""
    if left is ERROR or right is ERROR:
        return ERROR
    if left is UNDEFINED or right is UNDEFINED:
        return UNDEFINED
    if symbol in COMPARISONS and str in (type(left), type(right)):
        return fail("strings can only be compared to strings")
    return fail(f"{symbol} does not apply to {describe(left)} and {describe(right)}")


def _logical(decisive: bool) -> Binary:
    def apply(left: Result, right: Result) -> Result:
        left = truth(left)
        if left is decisive or left is ERROR:
            return left
        right = truth(right)
        return right if right is decisive or right is ERROR or left is not UNDEFINED else UNDEFINED

    return apply


def _comparison(symbol: str, holds: Callable[[Any, Any], bool]) -> Binary:
    def apply(left: Result, right: Result) -> Result:
        kind = type(left)
        if kind is type(right):
            if kind is str:
                if left.isascii() and right.isascii():
                    return holds(left.lower(), right.lower())
                return holds(to_bytes(fold_case(left)), to_bytes(fold_case(right)))
            if kind in NUMBERS:
                return holds(left, right)
            if kind is AbsTime or kind is RelTime:
                return holds(left.seconds, right.seconds)
        elif kind in NUMBERS and type(right) in NUMBERS:
            return holds(float(left), float(right))
        return _refuse(symbol, left, right)

    return apply


def identical(left: Result, right: Result) -> Result:
    if type(left) is not type(right):
        return False
    if type(left) is ListValue or type(left) is Scope:
        return fail("lists and ads cannot be compared")
    return left == right


def _not_identical(left: Result, right: Result) -> Result:
    same = identical(left, right)
    return same if same is ERROR else not same


def _arithmetic(symbol: str, on_integers: Binary, on_reals: Binary | None) -> Binary:
    def apply(left: Result, right: Result) -> Result:
        if type(left) in _INTEGERS and type(right) in _INTEGERS:
            result = on_integers(left, right)
            return result if result is ERROR or MIN_INTEGER <= result <= MAX_INTEGER else wrap(result)
        if type(left) in NUMBERS and type(right) in NUMBERS and on_reals:
            result = on_reals(float(left), float(right))
            # HTCondor tests for overflow on the positive side only.
            return fail("the result is too large for a real") if result == math.inf else result
        return _time_arithmetic(symbol, left, right)

    return apply


def _divide_integers(left: int, right: int) -> int | Value:
    if not right:
        return fail("division by zero")
    quotient = abs(left) // abs(right)
    return min(quotient, MAX_INTEGER) if (left < 0) == (right < 0) else -quotient


def _remainder(left: int, right: int) -> int | Value:
    if not right:
        return fail("division by zero")
    return abs(left) % abs(right) * (-1 if left < 0 else 1)


def _divide_reals(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _time_arithmetic(symbol: str, left: Result, right: Result) -> Result:
    kinds = (type(left), type(right))
    if symbol in "+-":
        sign = 1 if symbol == "+" else -1
        if kinds == (RelTime, RelTime) or (kinds == (AbsTime, AbsTime) and symbol == "-"):
            return duration(left.seconds + sign * right.seconds)
        if kinds == (AbsTime, RelTime):
            return AbsTime(wrap(left.seconds + sign * truncate(right.seconds)), left.offset)
        if kinds == (RelTime, AbsTime) and symbol == "+":
            return _time_arithmetic(symbol, right, left)
    elif kinds[0] is RelTime and kinds[1] in _FACTORS and symbol in "*/":
        return duration(left.seconds * right if symbol == "*" else _divide_reals(left.seconds, right))
    elif kinds[0] in _FACTORS and kinds[1] is RelTime and symbol == "*":
        return duration(left * right.seconds)
    return _refuse(symbol, left, right)


def duration(seconds: float) -> RelTime | Value:
    return RelTime(seconds) if abs(seconds) <= MAX_INTEGER else fail("the relative time is out of range")


def _bitwise(symbol: str, combine: Callable[[int, int], int]) -> Binary:
    def apply(left: Result, right: Result) -> Result:
        if type(left) is int and type(right) is int:
            return wrap(combine(left, right))
        return _refuse(symbol, left, right)

    return apply


def _shift_right(number: int, places: int) -> int:
    # A count outside 0 to 63 is taken as HTCondor takes it on x86-64.
    return number >> (places % 64 if number >= 0 else min(max(places, 0), 63))


def _not(value: Result) -> Result:
    value = truth(value)
    return not value if type(value) is bool else value


def _prefix(symbol: str, rules: dict[type, Callable[[Any], Result]]) -> Callable[[Result], Result]:
    def apply(value: Result) -> Result:
        rule = rules.get(type(value))
        if rule is not None:
            return rule(value)
        return value if type(value) is Value else fail(f"{symbol} does not apply to {describe(value)}")

    return apply


def select(base: Result, key: str) -> Result:
    """`base.key`. On a list it selects from every item."""
    if type(base) is Scope:
        return base.select(key)
    if type(base) is ListValue:
        return ListValue([select(item, key) for item in base])
    return base if type(base) is Value else fail(f"{describe(base)} has no attributes")


def subscript(base: Result, index: Result) -> Result:
    """`base[index]`. Unlike selection, it never looks in the enclosing ads."""
    if type(base) is ListValue and type(index) is int:
        return base[index] if 0 <= index < len(base) else fail(f"the list has no item {index}")
    if type(base) is Scope and type(index) is str:
        entry = base.entries.get(fold_case(index))
        return UNDEFINED if entry is None else base.read(entry)
    return _refuse("[]", base, index)


COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_BITWISE: dict[str, Callable[[int, int], int]] = {
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda number, places: number << places % 64,
    ">>": _shift_right,
    ">>>": lambda number, places: number % 2**64 >> places % 64,
}
BINARY: dict[str, Binary] = {
    "&&": _logical(decisive=False),
    "||": _logical(decisive=True),
    "=?=": identical,
    "=!=": _not_identical,
    "+": _arithmetic("+", operator.add, operator.add),
    "-": _arithmetic("-", operator.sub, operator.sub),
    "*": _arithmetic("*", operator.mul, operator.mul),
    "/": _arithmetic("/", _divide_integers, _divide_reals),
    "%": _arithmetic("%", _remainder, None),
    **{symbol: _comparison(symbol, holds) for symbol, holds in COMPARISONS.items()},
    **{symbol: _bitwise(symbol, combine) for symbol, combine in _BITWISE.items()},
}
UNARY: dict[str, Callable[[Result], Result]] = {
    "!": _not,
    "~": _prefix("~", {int: operator.invert}),
    "+": _prefix("+", dict.fromkeys((int, float, RelTime), lambda value: value)),
    "-": _prefix("-", {int: lambda n: wrap(-n), float: operator.neg, RelTime: lambda t: RelTime(-t.seconds)}),
}
