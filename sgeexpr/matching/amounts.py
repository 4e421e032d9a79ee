"""The numbers of a dump."""

import math
from functools import lru_cache

from sgeexpr.model import Complex, Type
from sgeexpr.values import BadValue, parse_number


def read_amount(text: str, complex: Complex, *, rounded: bool = False) -> float:
    """A size that a listing has rounded is given the benefit of the doubt."""
    number = _number(text)
    if rounded and complex.type is Type.MEMORY:
        return number + _rounding(text) * complex.direction
    return number


def may_be_rounded_from(text: str, size: float) -> bool:
    return abs(_number(text) - size) < _rounding(text)


@lru_cache(maxsize=16384)
def _number(text: str) -> float:
    try:
        return parse_number(text, Type.DOUBLE)
    except BadValue:
        return math.nan  # a load sensor may report anything


def _rounding(text: str) -> float:
    """Half of the last digit of a size such as 1.465G."""
    decimals = text.partition(".")[2]
    digits = decimals.rstrip("kKmMgGtT")
    return _number(f"0.{'0' * len(digits)}5{decimals[len(digits) :]}") if digits else 0.0
