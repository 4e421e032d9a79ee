"""Strings.

They are bytes, and only ASCII letters have case.
"""

from __future__ import annotations

import operator
import re
from itertools import dropwhile

from classad.functions.registry import (
    ANY,
    FIRST_WINS,
    INTEGER,
    OWN_RULE,
    STRICT,
    STRING,
    TEXT,
    UNDEFINED_WINS,
    builtin,
)
from classad.runtime.scope import ListValue, Result, Scope
from classad.runtime.values import concatenate, to_text
from classad.syntax.literals import ERROR, UNDEFINED, fold_case, from_bytes, to_bytes


@builtin("strcat", TEXT, rule=FIRST_WINS, examples={'strcat("slot", 1)': '"slot1"'})
def strcat(*values: str) -> str:
    """The values as text, end to end."""
    return concatenate(list(values))


@builtin(
    "join",
    ANY,
    rule=OWN_RULE,
    examples={
        'join(",", "a", 1)': '"a,1"',
        'join(",", {"a", undefined, "b"})': '"a,b"',
        "join({1, 2})": '"12"',
    },
)
def join(*values: Result, scope: Scope) -> Result:
    """The first value between the others, or between the items of a list. A list alone is run together.

    `undefined` items are skipped, as are leading empty ones. If all are `undefined`, so is the result.
    """
    separator, *items = values or [""]
    if not items and isinstance(separator, ListValue):
        separator, items = "", list(separator)
    elif len(items) == 1 and isinstance(items[0], ListValue):
        items = list(items[0])
    if separator is ERROR or ERROR in items:
        return ERROR
    parts = [scope.evaluation.pay_for(to_text(item)) for item in items if item is not UNDEFINED]
    if not parts and (items or separator is UNDEFINED):
        return UNDEFINED
    parts = list(dropwhile(operator.not_, parts))  # no separator is written until something else is
    return concatenate(parts, "" if separator is UNDEFINED else to_text(separator))


@builtin(
    "substr",
    STRING,
    INTEGER,
    INTEGER,
    rule=UNDEFINED_WINS,
    examples={'substr("node07", 4)': '"07"', 'substr("node07", -4, 2)': '"de"'},
)
def substr(text: str, offset: int, length: int | None = None) -> str:
    """`length` bytes from `offset`. A negative offset counts from the end; a negative length leaves off."""
    rest = to_bytes(text)[offset:]
    return from_bytes(rest[:length])


@builtin("toUpper", TEXT, rule=FIRST_WINS, examples={'toUpper("gpu")': '"GPU"'})
def to_upper(text: str) -> str:
    """The text in upper case."""
    return from_bytes(to_bytes(text).upper())


@builtin("toLower", TEXT, rule=FIRST_WINS, examples={'toLower("GPU")': '"gpu"'})
def to_lower(text: str) -> str:
    """The text in lower case."""
    return fold_case(text)


@builtin("strcmp", TEXT, TEXT, rule=UNDEFINED_WINS, examples={'strcmp("a", "A")': "1"})
def strcmp(left: str, right: str) -> int:
    """-1, 0 or 1 as `left` sorts before, with or after `right`."""
    first, second = to_bytes(left), to_bytes(right)
    return (first > second) - (first < second)


@builtin("stricmp", TEXT, TEXT, rule=UNDEFINED_WINS, examples={'stricmp("a", "A")': "0"})
def stricmp(left: str, right: str) -> int:
    """As `strcmp`, ignoring case."""
    return strcmp(fold_case(left), fold_case(right))


@builtin(
    "split",
    STRING,
    STRING,
    rule=STRICT,
    examples={'split("a b, c")': '{"a", "b", "c"}', 'split("a::b", ":")': '{"a", "", "b"}'},
)
def split(text: str, delimiters: str = ", \t") -> ListValue:
    """The pieces between any of the delimiters: by default commas, blanks and tabs.

    An empty piece counts only before a repeat of the last delimiter that was not white space.
    """
    if not delimiters:
        return ListValue([text] if text else [])
    marks = re.escape(bytes(set(to_bytes(delimiters))))
    pieces, previous = [], b""
    for piece, mark in re.findall(b"([^%b]*)([%b]?)" % (marks, marks), to_bytes(text)):
        if piece or (mark and mark == previous):
            pieces.append(from_bytes(piece))
        previous = mark.strip() or previous
    return ListValue(pieces)


@builtin("splitUserName", STRING, rule=STRICT, examples={'splitUserName("ada@lab")': '{"ada", "lab"}'})
def split_user_name(name: str) -> ListValue:
    """What stands before and after the first `@`. With no `@`, it is all user."""
    return ListValue(name.partition("@")[::2])


@builtin("splitSlotName", STRING, rule=STRICT, examples={'splitSlotName("node1")': '{"", "node1"}'})
def split_slot_name(name: str) -> ListValue:
    """What stands before and after the first `@`. With no `@`, it is all machine."""
    return split_user_name(name if "@" in name else "@" + name)
