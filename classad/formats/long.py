"""The long, or old, form: a `Name = expression` line for each attribute, and a blank line after each ad."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from classad import limits
from classad.errors import ClassAdParseError, ClassAdValueError
from classad.formats.layout import BANNER, COMMENT, SPACE, alphabetical
from classad.formats.memo import Memo
from classad.syntax.nodes import Entries, Entry, Literal, Node, in_order, put
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse, unparse_name
from sgeexpr.common.diagnostics.text import one_line

_LINES_KEPT = 4096
_BETWEEN_ADS = re.compile(rf"{SPACE}(?:{BANNER}|$)")
_COMMENT = re.compile(SPACE + COMMENT)
_USUAL_LINE = re.compile(
    r'(?a)([A-Za-z_]\w*+) = (?:"([^"\\]*+)"|([1-9]\d{0,17}+|0)|(\d++\.\d++)|([!-~].*(?<=[!-~])))'
)
_ODD_NAME = re.compile(rf"""{SPACE}(?:'((?:\\'|[^'])+)'\s*|(\w[^="]*))=""")


def read(texts: Iterable[str], source: str | None) -> Iterator[Entries]:
    entry_of = line_memo().__getitem__
    ad: list[Entry] = []
    first_line, length = 1, 0
    for lines in _batches_of_lines(texts, source):
        entries = list(map(entry_of, lines))
        start = 0
        # Only the few lines that are not attributes are visited one by one.
        for stop in [index for index, entry in enumerate(entries) if entry is None]:
            ad += entries[start:stop]  # type: ignore[arg-type]
            start = stop + 1
            if _ends_ad(lines[stop], source, first_line + stop):
                length = -1
                if ad:
                    yield _by_key(ad)
                    ad = []
        ad += entries[start:]  # type: ignore[arg-type]
        first_line += len(lines)
        length = 0 if length < 0 else length + sum(map(len, lines))
        if length > limits.MAX_AD_LENGTH:
            raise _too_long("ad", source, first_line - 1)
    if ad:
        yield _by_key(ad)


def write(ads: Iterable[Entries]) -> Iterator[str]:
    line_of = lru_cache(_LINES_KEPT)(_checked_line)  # ads that were read together share most entries
    for ad in ads:
        yield "".join(map(line_of, alphabetical(ad))) + "\n"


def write_ad(ad: Entries) -> str:
    """The text of `ClassAd.printOld()`. As in HTCondor, a line break in a string is printed as it is."""
    return "\n".join(map(_line, in_order(ad))) + "\n"


def line_memo() -> Memo[Entry | None]:
    """Gives each line's attribute, or None for any other line."""
    return Memo(partial(_entry_or_none, Memo(_parse_value)))


def parse_line(line: str) -> Entry:
    """The attribute that a line `Name = expression` sets."""
    name, _, text = line.partition("=")
    name = name.strip()
    if not (text and name.isidentifier()):
        name, text = _split_odd(line)
    try:
        return Entry(sys.intern(name), _parse_value(text.strip()))
    except ClassAdParseError as error:
        raise error.within(None, 1, line[: len(line) - len(text.lstrip())]) from None


def _split_odd(line: str) -> tuple[str, str]:
    """HTCondor takes whatever stands before the `=` as the name, blanks and dots included."""
    found = _ODD_NAME.match(line)
    if found is None or not (found[1] or found[2].strip().isprintable()):
        message = 'expected "Name = expression", as in the output of condor_status -long'
        raise ClassAdParseError.at(message, line, len(line) - len(line.lstrip()))
    return found[1].replace("\\'", "'") if found[1] else found[2].strip(), line[found.end() :]


def _parse_value(text: str) -> Node:
    return parse(text, old=True, remark=True)


def _entry_or_none(values: Memo[Node], line: str) -> Entry | None:
    """`parse_line`, with short cuts for a line as the tools print it. A test holds the two together."""
    try:
        usual = _USUAL_LINE.fullmatch(line)
        if usual is None:
            return parse_line(line)
        name, string, integer, real, other = usual.groups()
        if other:
            return Entry(sys.intern(name), values[other])
        return Entry(sys.intern(name), Literal(int(integer) if integer else float(real) if real else string))
    except ClassAdParseError:
        return None


def _ends_ad(line: str, source: str | None, number: int) -> bool:
    """Judge a line that is not an attribute: it ends the ad, is a comment, or is an error."""
    if _BETWEEN_ADS.match(line):
        return True
    if not _COMMENT.match(line):
        try:
            parse_line(line)
        except ClassAdParseError as error:
            raise error.within(source, number) from None
    return False


def _by_key(entries: list[Entry]) -> Entries:
    ad = {entry.key: entry for entry in entries}
    if len(ad) < len(entries):
        ad.clear()
        for entry in entries:
            put(ad, entry)
    return ad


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
