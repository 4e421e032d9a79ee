"""`-af` and `-format`: the values of chosen expressions, one record for each ad, and their order."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from classad.errors import ClassAdValueError
from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import evaluate
from classad.identity import job_id
from classad.runtime.operators import NUMBERS
from classad.runtime.scope import Result
from classad.runtime.values import to_node, truncate
from classad.syntax.literals import UNDEFINED, fold_case, from_bytes, to_bytes
from classad.syntax.nodes import Attribute, Entries, Literal, Node
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse, unparse_scalar

MODIFIERS = "jlhVro,tng"
MAX_FIELD_WIDTH = 9999
"""Characters that a `-format` conversion may pad a value to."""

_CONVERSION = re.compile(r"%([-+ #0]*)([0-9]*)(\.[0-9]*)?[hlL]*([a-zA-Z%]?)")
_NUMBER = re.compile(rb"(0*)([0-9]+)")
_ESCAPES = dict(zip("abfnrtv\\\"'", "\a\b\f\n\r\t\v\\\"'", strict=True))


class Cell(NamedTuple):
    text: str
    width: int = 0  # what it asks of its column under headings


class Separators(NamedTuple):
    before_record: str = ""
    before_value: str = ""
    after_value: str = ""
    after_record: str = ""

    @classmethod
    def of(cls, modifiers: str) -> Separators:
        """Those of `-af` with these modifiers, of which the later win."""
        separators = cls(before_value=" ", after_record="\n")
        for letter in modifiers:
            if letter in ",n":
                separators = separators._replace(after_value="," if letter == "," else "\n")
            elif letter == "t":
                separators = separators._replace(before_value="\t")
            elif letter == "g":
                separators = separators._replace(before_record="\n", before_value="")
        return separators

    def record(self, texts: Iterable[str]) -> str:
        return self.before_record + (self.after_value + self.before_value).join(texts) + self.after_record


class Field:
    """One expression of `-af`, in old syntax."""

    def __init__(self, text: str, modifiers: str = "") -> None:
        self.name = text
        self.heading = text if "h" in modifiers else None
        self._raw = "r" in modifiers or "o" in modifiers
        self._quoted = "V" in modifiers
        self._label = f"{text} = " if "l" in modifiers and "h" not in modifiers else ""
        self._plan = compile_tree(parse(text, old=True))

    def trees(self) -> list[Node]:
        """All that the field evaluates."""
        return [self._plan.node]

    def value(self, ad: Entries, now: int) -> Result:
        return evaluate(self._plan, ad, None, now)

    def written(self, ad: Entries) -> Node:
        """The expression that the ad has under this name, or this expression if it is not a name."""
        tree = self._plan.node
        if not isinstance(tree, Attribute):
            return tree
        entry = ad.get(fold_case(tree.name))
        return Literal(UNDEFINED) if entry is None else entry.node

    def shown(self, ad: Entries, now: int) -> Result:
        return unparse(self.written(ad), old=True) if self._raw else self.value(ad, now)

    def cell(self, ad: Entries, now: int) -> Cell | None:
        value = self.shown(ad, now)
        text = unparse(to_node(value), old=True) if self._quoted and not self._raw else display(value)
        return Cell(self._label + text, 0 if self.heading is None else _width_asked(value))


class JobField(Field):
    """The first field under `-af:j`. Like `condor_status`, it leaves ads that are not jobs alone."""

    def __init__(self, modifiers: str) -> None:
        super().__init__("ID", modifiers)
        self.heading = self.heading and " ID     "
        self._raw = False

    def trees(self) -> list[Node]:
        return [Attribute("ClusterId"), Attribute("ProcId")]

    def value(self, ad: Entries, now: int) -> Result:
        return job_id(ad) or UNDEFINED

    def cell(self, ad: Entries, now: int) -> Cell | None:
        cluster, dot, process = (job_id(ad) or "").partition(".")
        if not dot:
            return None
        return Cell(f"{cluster:>4}.{process:<3}" if self.heading else f"{self._label}{cluster}.{process}")


class PrintfField(Field):
    """`-format FORMAT EXPRESSION`. For a value that does not suit the conversion it prints only padding."""

    def __init__(self, format: str, text: str) -> None:
        super().__init__(text)
        format = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), format)
        found = [conversion for conversion in _CONVERSION.finditer(format) if conversion[0] != "%%"]
        if len(found) > 1 or (found and found[0][4] not in set("svVrRdiuxXoeEfFgG")):
            raise ClassAdValueError(f"-format {format!r}: give one of %s %v %V %r %d %x %o %f %e %g")
        start, end = found[0].span() if found else (len(format), len(format))
        self._before, self._after = format[:start].replace("%%", "%"), format[end:].replace("%%", "%")
        self._flags, self._width, self._precision, self._letter = found[0].groups("") if found else [""] * 4
        if any(float(size or 0) > MAX_FIELD_WIDTH for size in (self._width, self._precision[1:])):
            raise ClassAdValueError(f"-format {format!r}: a field is at most {MAX_FIELD_WIDTH:,} wide")

    def cell(self, ad: Entries, now: int) -> Cell:
        if not self._letter:
            return Cell(self._before)
        argument = self._argument(ad, now)
        if argument is None:
            return Cell(" " * int(self._width or 0))
        letter = "s" if isinstance(argument, bytes) else self._letter
        conversion = f"%{self._flags}{self._width}{self._precision}{letter}".encode()
        return Cell(self._before + from_bytes(conversion % argument) + self._after)

    def _argument(self, ad: Entries, now: int) -> bytes | float | None:
        value, letter = self.value(ad, now), self._letter
        if letter == "s" and not isinstance(value, str):
            defined = isinstance(self._plan.node, Attribute) and fold_case(self._plan.node.name) in ad
            return to_bytes(unparse(self.written(ad), old=True)) if defined else None
        if letter in "sv":
            return to_bytes(display(value))
        if letter in "VrR":
            return to_bytes(unparse(to_node(value) if letter == "V" else self.written(ad), old=True))
        if type(value) not in NUMBERS:
            return None
        if letter in "eEfFgG":
            return float(value)
        return truncate(value) if letter in "di" else truncate(value) % 2**64


def display(value: Result) -> str:
    """A value as `-af` prints it."""
    return value if type(value) is str else unparse(to_node(value), old=True)


def to_json(value: Result) -> object:
    """A value for `json.dumps`. What JSON has no type for is given as its text."""
    if value is UNDEFINED:
        return None
    return value if type(value) in NUMBERS and math.isfinite(value) else display(value)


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


def lines(
    fields: Sequence[Field], separators: Separators, rows: Iterable[Sequence[Cell | None]]
) -> Iterator[str]:
    """The text of each row, after a line of headings if any field has one."""
    if all(field.heading is None for field in fields):
        return (separators.record([cell.text for cell in row if cell is not None]) for row in rows)
    return _under_headings(fields, separators, list(rows))


def _under_headings(
    fields: Sequence[Field], separators: Separators, rows: list[Sequence[Cell | None]]
) -> Iterator[str]:
    shown = [place for place in range(len(fields)) if not rows or any(row[place] for row in rows)]
    headings = [Cell(field.heading or "", _width(field.heading or "")) for field in fields]
    widths = {place: max((row[place] or Cell("")).width for row in [headings, *rows]) for place in shown}
    for row in [headings, *rows]:
        texts = []
        for place in shown:
            text = (row[place] or Cell("")).text
            if fields[place].heading is not None:  # a longer text widens its column from there on
                widths[place] = max(widths[place], _width(text))
            texts.append(text + " " * (widths[place] - _width(text)))
        yield separators.record(texts)


def _width_asked(value: Result) -> int:
    """HTCondor measures only strings and numbers, and a real by its form in new syntax."""
    if type(value) is str:
        return _width(value)
    return len(unparse_scalar(value)) if type(value) in (int, float) else 0


def _width(text: str) -> int:
    return len(to_bytes(text))
