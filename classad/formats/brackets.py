"""Read a stream of bracketed ads, which is how both new syntax and JSON are laid out.

Each ad is cut into its attributes without parsing them, so that a repeated attribute is parsed once.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from classad import limits
from classad.errors import ClassAdParseError
from classad.formats.layout import BANNER, COMMENT, SPACE
from classad.formats.memo import Memo
from classad.formats.source import BLOCK
from classad.syntax.nodes import Entries, Entry, put

FILLER = rf"{SPACE}(?:(?:(?:{COMMENT}|{BANNER})[^\n]*+|/\*.*?\*/){SPACE})*+"
"""What may stand between ads."""

_FILLER = re.compile(FILLER, re.DOTALL)
_QUOTED = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'"""
_SLASH = r"//[^\n]*+\n|/\*.*?\*/|/(?=[^/*])"


class Punctuation(NamedTuple):
    ad: str  # the brackets around an ad
    list: str  # the brackets around a list of ads
    separator: str  # between attributes
    parse_attribute: Callable[[str], Iterable[Entry]]  # given one attribute, in the brackets of an ad


class BracketReader:
    """A window on the text, which moves forward as ads are read."""

    def __init__(self, texts: Iterable[str], source: str | None, punctuation: Punctuation) -> None:
        self.texts = iter(texts)
        self.source = source
        self.punctuation = punctuation
        self.text, self.position = "", 0
        self.line, self.column = 1, 0  # where the window starts in the file
        opening, closing = tuple(punctuation.ad)
        self.memo = Memo(lambda text: tuple(punctuation.parse_attribute(opening + text + closing)))
        plain = rf"""[^"'/()\[\]{{}}{punctuation.separator}]++"""
        self.next_mark = re.compile(
            rf"(?:{plain}|{_QUOTED}|{_SLASH})*+([()\[\]{{}}{punctuation.separator}])", re.DOTALL
        ).match

    def ads(self) -> Iterator[Entries]:
        """(ad | list-opening (ad | ",")* list-closing | ",")*"""
        opening, closing = tuple(self.punctuation.list)
        in_list = False
        while char := self.next_character():
            if char == self.punctuation.ad[0]:
                yield self.ad()
                continue
            if char == (closing if in_list else opening):
                in_list = not in_list
            elif char != ",":
                raise self.error(f'expected "{self.punctuation.ad[0]}" to start an ad', self.position)
            self.position += 1
        if in_list:
            raise self.error(f'the list of ads has no closing "{closing}": is it cut off?', self.position)

    def next_character(self) -> str:
        """Move to the next character that is not filler, and return it. At the end there is none."""
        while True:
            found = _FILLER.match(self.text, self.position)
            assert found
            ahead = self.text[found.end() : found.end() + 3]
            may_be_filler = ahead.startswith("/*") or ahead in ("", "/", "-", "*", "**")
            if not (may_be_filler and self.extend()):
                self.position = len(self.text) if not ahead else self.position + len(found[0])
                return ahead[:1]

    def ad(self) -> Entries:
        entries: Entries = {}
        length = 0
        self.position += 1
        while True:
            length += self.known_attributes(entries)
            end = self.end_of_attribute()
            for entry in self.attribute(end):
                put(entries, entry)
            mark = self.text[end]
            if mark not in (self.punctuation.separator, self.punctuation.ad[1]):
                raise self.error(f'this "{mark}" closes nothing', end)
            length += end + 1 - self.position
            if length > limits.MAX_AD_LENGTH:
                raise self.too_long()
            self.position = end + 1
            if mark != self.punctuation.separator:
                return entries

    def known_attributes(self, entries: Entries) -> int:
        """Take in the attributes from here on that were seen before, and say how many characters they have.

        Such a text is a whole attribute, so the separator after it cannot be inside a string or brackets.
        """
        text, separator, known = self.text, self.punctuation.separator, self.memo.get
        position = start = self.position
        while (end := text.find(separator, position)) > 0 and (found := known(text[position:end])):
            for entry in found:
                if entries.setdefault(entry.key, entry) is not entry:
                    put(entries, entry)
            position = end + 1
        self.position = position
        return position - start

    def end_of_attribute(self) -> int:
        """Where the separator or closing bracket is that ends the attribute at this position."""
        depth = scanned = 0
        while True:
            found = self.next_mark(self.text, self.position + scanned)
            if found is None:
                if not self.extend():
                    self.attribute(len(self.text))  # its own fault, if it has one, says more
                    raise self.error("the ad is never closed: is it cut off?", len(self.text))
                continue
            mark, scanned = found[1], found.end() - self.position
            if mark in "([{":
                depth += 1
                if depth > limits.MAX_NESTING:
                    raise self.error(f"this is nested more than {limits.MAX_NESTING} deep", found.end() - 1)
            elif depth == 0:
                return found.end() - 1
            elif mark != self.punctuation.separator:
                depth -= 1

    def attribute(self, end: int) -> tuple[Entry, ...]:
        text = self.text[self.position : end]
        try:
            return self.memo[text]
        except ClassAdParseError as error:
            lines_before = ("[" + text).split("\n")[: (error.line or 1) - 1]
            offset = sum(len(line) + 1 for line in lines_before) + (error.column or 2) - 2
            raise self.error(error.message, min(self.position + offset, end)) from None

    def extend(self) -> bool:
        """Read more text, if there is any. A long token doubles the window, so rescanning it stays cheap."""
        kept = len(self.text) - self.position
        if kept > limits.MAX_AD_LENGTH:
            raise self.too_long()
        more, length = [], 0
        for text in self.texts:
            more.append(text)
            length += len(text)
            if length > (kept if kept > BLOCK // 16 else 0):
                break
        if length:
            self.drop_what_was_read()
            self.text += "".join(more)
        return length > 0

    def drop_what_was_read(self) -> None:
        """The start of the current line stays, unless it is far back, so that an error can show it."""
        cut = self.text.rfind("\n", 0, self.position) + 1
        if cut:
            self.line += self.text.count("\n", 0, cut)
            self.column = 0
        if self.position - cut > BLOCK:
            self.column += self.position - cut
            cut = self.position
        self.text, self.position = self.text[cut:], self.position - cut

    def too_long(self) -> ClassAdParseError:
        return self.error(f"this ad is longer than {limits.MAX_AD_LENGTH:,} characters", self.position)

    def error(self, message: str, offset: int) -> ClassAdParseError:
        error = ClassAdParseError.at(message, self.text, offset)
        if self.column and error.line == 1:
            return ClassAdParseError(message, self.source, self.line, self.column + offset + 1)
        return error.within(self.source, self.line)
