"""The scalar values: `bool`, `int`, `float`, `str`, the two times, `undefined` and `error`.

A ClassAd string is a run of bytes. It is held as a `str` decoded from UTF-8, with stray bytes as
lone surrogates (Python's "surrogateescape").
"""

from __future__ import annotations

import enum
import sys
from typing import Final

from classad.syntax.times import AbsTime, RelTime

MIN_INTEGER = -(2**63)
MAX_INTEGER = 2**63 - 1


class Value(enum.Enum):
    """ClassAd's `undefined` and `error`, the two values that stand for no answer.

    Both are false in an `if`. Each equals itself and the member of `classad2.Value` with its name, but no
    number.
    """

    Error = 1
    Undefined = 2

    def __eq__(self, other: object) -> bool:
        theirs = getattr(sys.modules.get("classad2"), "Value", None)
        return other is getattr(theirs, self._name_) if type(other) is theirs else NotImplemented

    def __hash__(self) -> int:
        return self._value_

    def __str__(self) -> str:
        return self._name_

    def __bool__(self) -> bool:
        return False

    def __int__(self) -> int:
        return self.value


UNDEFINED: Final = Value.Undefined
ERROR: Final = Value.Error

Scalar = bool | int | float | str | AbsTime | RelTime | Value

_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def to_bytes(text: str) -> bytes:
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:  # half of a UTF-16 pair
        return text.encode("utf-8", "surrogatepass")


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def fold_case(text: str) -> str:
    """`text` with only its ASCII letters lowered, which is how names and strings ignore case."""
    return text.lower() if text.isascii() else text.translate(_ASCII_LOWER)
