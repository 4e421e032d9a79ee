"""The long, or old, form: a `Name = expression` line for each attribute, and a blank line after each ad."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from classad import limits
from classad.errors import ClassAdParseError, ClassAdValueError
from classad.formats.layout import BANNER, COMMENT, SPACE, alphabetical
from classad.formats.memo import Memo
from classad.syntax.literals import Scalar
from classad.syntax.nodes import Entries, Entry, Literal, in_order, key_of, put
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse, unparse_name
from sgeexpr.common.diagnostics.text import one_line

_LINES_KEPT = 4096  # while writing
_CHARACTERS_SHARED = 3_000_000  # of distinct lines, while reading
_BETWEEN_ADS = re.compile(rf"{SPACE}(?:{BANNER}|$)")
_COMMENT = re.compile(rf"{SPACE}(?:{COMMENT}|(?:/\*.*?\*/{SPACE})++$)")
_is_real = re.compile(r"(?a)\d++\.\d++(?:E[+-]\d\d)?").fullmatch
_BOOLEANS = {"true": True, "false": False}
_ODD_NAME = re.compile(rf"""{SPACE}(?:'((?:\\'|[^'])+)'\s*|(\w[^="]*))=""")


def read(texts: Iterable[str], source: str | None) -> Iterator[Entries]:
    """Reading a pool spends its time in this loop, so it is written for speed.

    Equal lines are parsed once and share their entry. A constant as the tools print it skips `parse_line`,
    and a test holds the two ways together.
    """
    known: dict[str, Entry] = {}
    names: dict[str, tuple[str, str] | None] = {}
    parsed, new = line_memo(), object.__new__
    ad: Entries = {}
    first_line, length, kept = 1, 0, 0
    for lines in _batches_of_lines(texts, source):
        for line in lines:
            entry: Any = known.get(line)
            if entry is None:
                name, _, text = line.partition(" = ")
                value = constant(text)
                if value is not None and (keys := names.get(name) or names.setdefault(name, _keys(name))):
                    entry, literal = new(Entry), new(Literal)  # twice as quick as calling the classes
                    entry.name, entry.key = keys
                    entry.node, entry.plan, literal.value = literal, None, value  # type: ignore[misc]
                elif (entry := parsed[line]) is None:
                    if _ends_ad(line, lines, source, first_line):
                        yield from [ad] if ad else ()
                        ad, length = {}, -1
                    continue
                known[line] = entry
                kept += len(line)
            if ad.setdefault(entry.key, entry) is not entry:
                put(ad, entry)
        first_line += len(lines)
        length = 0 if length < 0 else length + sum(map(len, lines))
        if length > limits.MAX_AD_LENGTH:
            raise _too_long("ad", source, first_line - 1)
        if kept > _CHARACTERS_SHARED:
            known, names, kept = {}, {}, 0
    if ad:
        yield ad


def write(ads: Iterable[Entries]) -> Iterator[str]:
    line_of = lru_cache(_LINES_KEPT)(_checked_line)  # ads that were read together share most entries
    for ad in ads:
        yield "".join(map(line_of, alphabetical(ad))) + "\n"


def write_ad(ad: Entries) -> str:
    """The text of `ClassAd.printOld()`. As in HTCondor, a line break in a string is printed as it is."""
    return "\n".join(map(_line, in_order(ad))) + "\n"


def line_memo() -> Memo[Entry | None]:
    """Gives each line's attribute, or None for any other line."""
    return Memo(_entry_or_none)


def parse_line(line: str) -> Entry:
    """The attribute that a line `Name = expression` sets."""
    name, _, text = line.partition("=")
    name = name.strip()
    if not (text and name.isidentifier()):
        name, text = _split_odd(line)
    try:
        return Entry(sys.intern(name), parse(text.strip(), old=True, remark=True))
    except ClassAdParseError as error:
        raise error.within(None, 1, line[: len(line) - len(text.lstrip())]) from None


def _split_odd(line: str) -> tuple[str, str]:
    """HTCondor takes whatever stands before the `=` as the name, blanks and dots included."""
    found = _ODD_NAME.match(line)
    if found is None or not (found[1] or found[2].strip().isprintable()):
        message = 'expected "Name = expression", as in the output of condor_status -long'
        raise ClassAdParseError.at(message, line, len(line) - len(line.lstrip()))
    return found[1].replace("\\'", "'") if found[1] else found[2].strip(), line[found.end() :]


def _entry_or_none(line: str) -> Entry | None:
    with suppress(ClassAdParseError):
        return parse_line(line)
    return None


def constant(text: str) -> Scalar | None:
    """The value of a plain number, string or boolean. Anything else is left to the parser."""
    if text.isdigit():
        return int(text) if (text[0] != "0" or text == "0") and len(text) < 19 and text.isascii() else None
    if len(text) < 2 or text[0] != '"' or text[-1] != '"':
        return float(text) if _is_real(text) else _BOOLEANS.get(text)
    body = text[1:-1]
    if '"' not in body:
        return body
    return body.replace('\\"', '"') if body.count('"') == body.count('\\"') and "\r" not in body else None


def _keys(name: str) -> tuple[str, str] | None:
    """The spelling that entries share, and their key, if the name is an ordinary one."""
    return (sys.intern(name), key_of(name)) if name.isidentifier() else None


def _ends_ad(line: str, lines: list[str], source: str | None, first_line: int) -> bool:
    """Judge one of `lines` that is not an attribute: it ends the ad, is a comment, or is an error."""
    if _BETWEEN_ADS.match(line):
        return True
    if not _COMMENT.match(line):
        try:
            parse_line(line)
        except ClassAdParseError as error:
            raise error.within(source, first_line + lines.index(line)) from None
    return False


def _batches_of_lines(texts: Iterable[str], source: str | None) -> Iterator[list[str]]:
    unfinished: list[str] = []
    length, number = 0, 1
    for text in texts:
        *lines, rest = text.split("\n")
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished, length = [], 0
            number += len(lines)
            yield lines
        unfinished.append(rest)
        length += len(rest)
        if length > limits.MAX_AD_LENGTH:
            raise _too_long("line", source, number)
    yield ["".join(unfinished)]


def _too_long(what: str, source: str | None, line: int) -> ClassAdParseError:
    return ClassAdParseError(f"this {what} is longer than {limits.MAX_AD_LENGTH:,} characters", source, line)


def _line(entry: Entry) -> str:
    return f"{unparse_name(entry.name, old=True)} = {unparse(entry.node, old=True)}"


def _checked_line(entry: Entry) -> str:
    """Old syntax has no escapes, so it cannot hold every string. Refuse what would read back changed."""
    line = _line(entry)
    if "\n" in line or ("\\" in line and not _reads_back(line, entry)):
        raise ClassAdValueError(
            f"the long form cannot hold {one_line(entry.name)}, which has a line break or a final"
            " backslash in a string: use another format"
        )
    return line + "\n"


def _reads_back(line: str, entry: Entry) -> bool:
    with suppress(ClassAdParseError):
        again = parse_line(line)
        return again.name == entry.name and unparse(again.node) == unparse(entry.node)
    return False
