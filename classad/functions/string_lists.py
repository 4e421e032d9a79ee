"""String lists.

A string list is one string, such as `"a, b, c"`, that holds several items.
Items are parted by any of the delimiters, by default commas and blanks. The four functions that test
members and subsets also part them at tabs and line ends. Empty items do not count.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import reduce

from classad.functions.patterns import any_matches
from classad.functions.registry import ERROR_WINS, OWN_RULE, STRICT, STRING, Kind, builtin
from classad.runtime.last_error import fail
from classad.runtime.scope import Result, Scope
from classad.runtime.values import leading_real, truncate
from classad.syntax.literals import UNDEFINED, from_bytes, to_bytes

_DELIMITERS = ", "
_DELIMITERS_AND_SPACE = ", \t\r\n"
_HALF_A_NUMBER = rb"(?i)[+-]?(?:0x(?![\da-f.])|infi(?!nity))"  # C's `scanf` cannot step back from these
# HTCondor starts its searches from C's FLT_MAX and FLT_MIN, and the latter is just above zero.
_START_OF_MIN, _START_OF_MAX = 3.4028234663852886e38, 2.0**-126
_OPTIONAL = Kind("a string", lambda value: value if type(value) is str or value is UNDEFINED else None)


def _pieces(text: str, delimiters: Result) -> list[bytes]:
    marks = to_bytes(_DELIMITERS_AND_SPACE if delimiters is UNDEFINED else delimiters)
    return to_bytes(text).translate(bytes.maketrans(marks, bytes(len(marks)))).split(b"\0")


def _items(text: str, delimiters: Result) -> list[bytes]:
    return [item for item in map(bytes.strip, _pieces(text, delimiters)) if item]


@builtin("stringListSize", STRING, rule=STRICT, examples={'stringListSize("a, b,,c")': "3"})
def size(items: str, delimiters: str = _DELIMITERS) -> int:
    """How many items there are."""
    return len(_items(items, delimiters))


def _summarize(items: list[bytes], summary: Callable[[list[float]], float], if_empty: Result) -> Result:
    numbers = [number for item in items if (number := leading_real(from_bytes(item))) is not None]
    if len(numbers) < len(items) or any(re.match(_HALF_A_NUMBER, item) for item in items):
        return fail("the string list holds something that is not a number")
    if not numbers:
        return if_empty
    result = summary(numbers)
    return result if b"".join(items).strip(b"+-0123456789") else truncate(result)


def _sum(numbers: list[float]) -> float:
    return reduce(operator.add, numbers, 0.0)  # `sum` rounds differently from Python 3.12 on


@builtin("stringListSum", STRING, rule=STRICT, examples={'stringListSum("1, 2.5")': "3.5"})
def total(items: str, delimiters: str = _DELIMITERS) -> Result:
    """The sum of the items: an integer if all are."""
    return _summarize(_items(items, delimiters), _sum, 0.0)


@builtin(
    "stringListAvg",
    STRING,
    rule=STRICT,
    examples={'stringListAvg("1, 2")': "1", 'stringListAvg("1.0, 2")': "1.5"},
)
def average(items: str, delimiters: str = _DELIMITERS) -> Result:
    """The mean of the items. If all are integers, its fraction is dropped."""
    return _summarize(_items(items, delimiters), lambda numbers: _sum(numbers) / len(numbers), 0.0)


@builtin("stringListMin", STRING, rule=STRICT, examples={'stringListMin("3, 1, 2")': "1"})
def minimum(items: str, delimiters: str = _DELIMITERS) -> Result:
    """The smallest item, or `undefined` if there is none."""
    return _summarize(_items(items, delimiters), lambda numbers: min(_START_OF_MIN, *numbers), UNDEFINED)


@builtin("stringListMax", STRING, rule=STRICT, examples={'stringListMax("3, 1, 2")': "3"})
def maximum(items: str, delimiters: str = _DELIMITERS) -> Result:
    """The largest item, or `undefined` if there is none. As in HTCondor, it is never below 0."""
    return _summarize(_items(items, delimiters), lambda numbers: max(_START_OF_MAX, *numbers), UNDEFINED)


@builtin(
    "stringListMember",
    _OPTIONAL,
    rule=OWN_RULE,
    examples={'stringListMember("b", "a, b")': "true", 'stringListMember("b", undefined)': "false"},
)
def member(item: Result, items: Result, delimiters: Result = UNDEFINED) -> Result:
    """Whether the item is in the list. `undefined` counts as `""`, unless both are `undefined`."""
    if item is UNDEFINED and items is UNDEFINED:
        return UNDEFINED
    return to_bytes(item or "") in _items(items or "", delimiters)


@builtin("stringListIMember", _OPTIONAL, rule=OWN_RULE, examples={'stringListIMember("B", "a, b")': "true"})
def member_ignoring_case(item: Result, items: Result, delimiters: Result = UNDEFINED) -> Result:
    """As `stringListMember`, ignoring case."""
    if item is UNDEFINED and items is UNDEFINED:
        return UNDEFINED
    return to_bytes(item or "").lower() in map(bytes.lower, _items(items or "", delimiters))


def _is_subset(part: Result, whole: Result, delimiters: Result, spell: Callable[[bytes], bytes]) -> Result:
    if part is UNDEFINED and whole is UNDEFINED:
        return UNDEFINED
    wanted, offered = (set(map(spell, _items(text or "", delimiters))) for text in (part, whole))
    return wanted <= offered if wanted else not part


@builtin(
    "stringListSubsetMatch",
    _OPTIONAL,
    rule=OWN_RULE,
    examples={'stringListSubsetMatch("c, a", "a, b, c")': "true"},
)
def subset(part: Result, whole: Result, delimiters: Result = UNDEFINED) -> Result:
    """Whether every item of `part` is in `whole`. `undefined` counts as `""`, unless both are `undefined`."""
    return _is_subset(part, whole, delimiters, bytes)


@builtin(
    "stringListISubsetMatch",
    _OPTIONAL,
    rule=OWN_RULE,
    examples={'stringListISubsetMatch("A", "a, b")': "true"},
)
def subset_ignoring_case(part: Result, whole: Result, delimiters: Result = UNDEFINED) -> Result:
    """As `stringListSubsetMatch`, ignoring case."""
    return _is_subset(part, whole, delimiters, bytes.lower)


@builtin(
    "stringListsIntersect", STRING, rule=ERROR_WINS, examples={'stringListsIntersect("a, b", "b, c")': "true"}
)
def intersect(left: str, right: str, delimiters: str = _DELIMITERS) -> bool:
    """Whether the two lists share an item. Blanks around an item count, unless they are delimiters."""
    delimiters = delimiters or _DELIMITERS
    return any(set(_pieces(left, delimiters)).intersection(_pieces(right, delimiters)))


@builtin(
    "stringList_regexpMember",
    STRING,
    rule=STRICT,
    examples={'stringList_regexpMember("^b", "ab, bc")': "true"},
)
def regexp_member(
    pattern: str, items: str, delimiters: str = _DELIMITERS, options: str = "", *, scope: Scope
) -> Result:
    """Whether the pattern is found in any item. An empty list gives `undefined`."""
    subjects = [from_bytes(item) for item in _items(items, delimiters)]
    found = any_matches(pattern, options.lower(), subjects, scope)
    return UNDEFINED if found is False and not subjects else found
