"""The logical lines of a configuration or submit file."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from typing import NamedTuple

from classad.errors import ClassAdParseError
from sgeexpr.common.diagnostics.text import one_line

BLANKS = " \t\r\n\f\v"


class Line(NamedTuple):
    """Some text, and the line of the file where it starts."""

    text: str
    source: str | None = None
    number: int | None = None

    def error(self, message: str) -> ClassAdParseError:
        if "\xa0" in self.text:
            message += " (the line holds a no-break space, which is no blank to HTCondor)"
        return ClassAdParseError(message, self.source, self.number)

    def warning(self, message: str) -> str:
        place = f"{self.source}:{self.number}" if self.source else f"line {self.number}"
        return one_line(f"{place}: {message}" if self.number else message)


class Concern(enum.Enum):
    """What a remark is about."""

    MISREAD = "HTCondor accepts the line, but it does not do what it seems to"
    SKIPPED = "a file, a command or a template was not read, so macros may be missing"
    ASSUMED = "the result may differ from HTCondor's, though the file is right"


class Remark(NamedTuple):
    """A warning about a line, before it is made into text."""

    line: Line
    message: str
    concern: Concern = Concern.MISREAD

    def __str__(self) -> str:
        return self.line.warning(self.message)


def logical_lines(text: str, source: str | None) -> Iterator[Line]:
    """Lines without their indentation, joined where they end in a backslash, less blanks and comments.

    A comment inside a continued line is dropped, and it ends that line unless it too has a backslash.
    """
    pieces: list[str] = []
    start = 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = line.strip(BLANKS)
        continued = line.endswith("\\")
        if not pieces:
            if line.startswith("#"):
                continue
            start = number
        pieces.append("" if line.startswith("#") else line.removesuffix("\\"))
        if not continued:
            if joined := "".join(pieces):
                yield Line(joined, source, start)
            pieces = []
