"""The order of a listing."""

from __future__ import annotations

import re

from classad.listing.fields import display
from classad.runtime.operators import NUMBERS
from classad.runtime.scope import Result
from classad.syntax.literals import to_bytes

_NUMBER = re.compile(rb"(0*)([0-9]+)")


def sort_key(value: Result) -> tuple[float, bytes]:
    """Numbers by size, and then everything else in natural order."""
    if type(value) in NUMBERS and value == value:
        return value, b""
    return float("inf"), natural_key(display(value))


def natural_key(text: str) -> bytes:
    """Bytes that sort as `text` does when its runs of digits count as numbers: slot2 before slot10."""
    return _NUMBER.sub(_number_key, to_bytes(text))


def _number_key(number: re.Match[bytes]) -> bytes:
    # It starts with a digit, to keep its place among other characters. Leading zeros sort first.
    zeros, digits = number.groups()
    return b"0%c%c%b" % (max(255 - len(zeros), 0), 0 if zeros else min(len(digits), 255), digits)
