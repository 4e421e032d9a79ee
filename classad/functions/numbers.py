"""Numbers."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable

from classad.functions.registry import ANY, NUMBER, STRICT, builtin
from classad.runtime.last_error import fail
from classad.runtime.scope import ListValue, Result, Scope
from classad.runtime.values import describe, to_real, truncate, wrap


def _whole(number: float, rounding: Callable[[float], int]) -> int:
    return truncate(rounding(number) if math.isfinite(number) else number)


@builtin("floor", NUMBER, rule=STRICT, examples={"floor(-0.5)": "-1"})
def floor(number: float) -> int:
    """The largest integer that is not above the number."""
    return _whole(number, math.floor)


@builtin("ceiling", NUMBER, rule=STRICT, examples={"ceiling(2.01)": "3"})
@builtin("ceil", NUMBER, rule=STRICT, examples={"ceil(2.01)": "3"})
def ceiling(number: float) -> int:
    """The smallest integer that is not below the number."""
    return _whole(number, math.ceil)


@builtin("round", NUMBER, rule=STRICT, examples={"round(2.6)": "3", "round(2.5)": "2"})
def nearest(number: float) -> int:
    """The nearest integer. A half goes to the even one."""
    return _whole(number, round)


@builtin("pow", NUMBER, NUMBER, rule=STRICT, examples={"pow(2, 10)": "1024", "pow(2, -1)": "0.5"})
def power(base: float, exponent: float) -> float:
    """`base` to the power `exponent`: an integer if both are and the exponent is not negative."""
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0:
        return wrap(pow(base, exponent, 2**64))
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError) as problem:
        if base and isinstance(problem, ValueError):  # a root of a negative number
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


@builtin(
    "quantize",
    ANY,
    ANY,
    rule=STRICT,
    examples={"quantize(300, 128)": "384", "quantize(5, {2, 4, 16})": "16", "quantize(40, {2, 4, 16})": "48"},
)
def quantize(value: Result, step: Result) -> Result:
    """The number rounded up to a multiple of `step`.

    With a list, the first item that is large enough, or else a multiple of the last.
    """
    number = to_real(value)
    if number is None:
        return fail(f"quantize() cannot round {describe(value)}")
    if not isinstance(step, ListValue):
        return _next_multiple(value, number, step)
    item: Result = 0
    for item in step:
        size = to_real(item)
        if size is None:
            break
        if size >= number:
            return item
    return _next_multiple(value, number, item)


def _next_multiple(value: Result, number: float, step: Result) -> Result:
    size = to_real(step)
    if size is None:
        return fail(f"quantize() cannot step by {describe(step)}")
    if abs(size) <= sys.float_info.epsilon:
        return value
    if type(value) is int and type(step) is int:
        return wrap(-(-value // step) * step)
    count = number / size
    return math.copysign(math.ceil(count), count) * size if math.isfinite(count) else count * size


@builtin("random", ANY, rule=STRICT, examples={"random(1)": "0", "random() < 1": "true"}, volatile=True)
def random(limit: Result = 1.0, *, scope: Scope) -> Result:
    """A random number from 0 up to but not including `limit`, and of the same type."""
    import random as shared_source

    if type(limit) not in (int, float) or not limit > 0:
        return fail("random() needs a positive number")
    scope.evaluation.unrepeatable += 1
    source = shared_source if scope.evaluation.rng is None else scope.evaluation.rng
    return source.randrange(limit) if isinstance(limit, int) else source.random() * limit
