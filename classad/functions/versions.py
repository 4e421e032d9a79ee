"""Versions.

A version is text in which runs of digits compare as numbers.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from itertools import takewhile

from classad.functions.registry import ANY, OWN_RULE, TEXT, UNDEFINED_WINS, builtin
from classad.runtime.scope import Result
from classad.runtime.values import to_text
from classad.syntax.literals import ERROR, UNDEFINED, to_bytes

_SIGNED_ORDER = bytes(byte ^ 0x80 for byte in range(256))  # on x86-64, bytes above 127 sort first


@builtin("versioncmp", TEXT, TEXT, rule=UNDEFINED_WINS, examples={'versioncmp("1.9", "1.10")': "-1"})
def versioncmp(left: str, right: str) -> int:
    """-1, 0 or 1 as version `left` is before, equal to or after `right`."""
    first, second = to_bytes(left), to_bytes(right)
    shared = sum(takewhile(bool, map(operator.eq, first, second)))
    start = len(first[:shared].rstrip(b"0123456789"))
    keys = [_number_key(text[start:]) for text in (first, second)]
    if keys[0] and keys[1] and keys[0] != keys[1]:
        return 1 if keys[0] > keys[1] else -1
    first, second = ((text + b"\0").translate(_SIGNED_ORDER) for text in (first, second))
    return (first > second) - (first < second)


def _number_key(text: bytes) -> tuple[int, int] | None:
    """More leading zeros sort first, like a fraction. With none, the longer number is the larger."""
    number = re.match(rb"(0*)(\d+)", text)
    if not number:
        return None
    return -len(number[1]), 0 if number[1] else len(number[2])


def _declare_test(name: str, holds: Callable[[int, int], bool], relation: str) -> None:
    def test(left: str, right: str) -> bool:
        return holds(versioncmp(left, right), 0)

    test.__doc__ = f"Whether version `left` is {relation} `right`."
    examples = {f'{name}("8.9", "8.10")': str(holds(9, 10)).lower()}
    builtin(name, TEXT, TEXT, rule=UNDEFINED_WINS, examples=examples)(test)


_declare_test("versionLT", operator.lt, "before")
_declare_test("versionLE", operator.le, "not after")
_declare_test("versionEQ", operator.eq, "the same as")
_declare_test("versionGE", operator.ge, "not before")
_declare_test("versionGT", operator.gt, "after")


@builtin(
    "version_in_range",
    ANY,
    ANY,
    ANY,
    rule=OWN_RULE,
    examples={'version_in_range("8.10", "8.9", "9.0")': "true"},
)
def version_in_range(version: Result, lowest: Result, highest: Result) -> Result:
    """Whether the version lies between the two, inclusive.

    An `undefined` bound gives `undefined`, and an `undefined` version `error`.
    """
    if UNDEFINED in (lowest, highest):
        return UNDEFINED
    if version is UNDEFINED or ERROR in (version, lowest, highest):
        return ERROR
    version, lowest, highest = map(to_text, (version, lowest, highest))
    return versioncmp(lowest, version) <= 0 and versioncmp(version, highest) <= 0
