"""Places in a user's text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate


@dataclass(frozen=True)
class Source:
    """A file or a command line."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.text.split("\n")[:-1]), initial=0))


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `source.text[start:end]`. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        """The name of the file, or a name in angle brackets for text that is in no file."""
        return self.source.name

    @property
    def line(self) -> int:
        """The number of the line on which the span starts."""
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        """The column, counted in characters, at which the span starts."""
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        """The characters that the span covers."""
        return self.source.text[self.start : self.end]

    @property
    def line_text(self) -> str:
        """The whole line on which the span starts."""
        text, first = self.source.text, self.source.line_starts[self.line - 1]
        last = text.find("\n", first)
        return text[first : last if last >= 0 else None].removesuffix("\r")

    def to(self, other: Span) -> Span:
        """The span from the start of this one to the end of a later one in the same source."""
        return Span(self.source, self.start, other.end)

    def to_dict(self) -> dict[str, object]:
        """The span as `--format json` prints it."""
        return {"file": self.file, "line": self.line, "column": self.column, "text": self.text}

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Word:
    """A text as the scheduler sees it, and where the user wrote it."""

    text: str
    span: Span = field(compare=False)
    # The source offset of each character; given only where quotes were removed in between.
    offsets: Sequence[int] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, text: str, name: str = "<text>") -> Word:
        """A word that is a source of its own."""
        return cls(text, Span(Source(name, text), 0, len(text)))

    def slice(self, start: int, end: int | None = None) -> Word:
        """The word `text[start:end]`, for offsets that are not negative."""
        end = len(self.text) if end is None else min(end, len(self.text))
        start = min(start, end)
        source, text = self.span.source, self.text[start:end]
        if self.offsets is None:
            return Word(text, Span(source, self.span.start + start, self.span.start + end))
        offsets = self.offsets[start:end]
        first = self.offsets[start] if start < len(self.text) else self.span.end
        return Word(text, Span(source, first, offsets[-1] + 1 if offsets else first), offsets)

    def __str__(self) -> str:
        return self.text
