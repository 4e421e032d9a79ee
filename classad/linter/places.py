"""Where the statements of a configuration or submit file, and the pieces of their values, are written."""

from __future__ import annotations

import re
from collections.abc import Iterable

from classad.errors import ClassAdParseError
from classad.macros.lines import Line
from sgeexpr.common.diagnostics import Fix, Source, Span

_STATEMENT = re.compile(
    r"[ \t]*+([^=\n]*@=[ \t]*+(\w+)\s.*?\n[ \t]*@\2|(?:[^\n]*\\[ \t]*\n)*+[^\n]*)", re.DOTALL
)
_LONGEST_SOUGHT = 2000


class Places:
    """The files that were read. A line that is in none of them is placed at the start of `main`."""

    def __init__(self, main: Source) -> None:
        self.main = main
        self.sources = {main.name: main}

    @property
    def text(self) -> str:
        """The text of all the files."""
        return "\n".join(source.text for source in self.sources.values())

    def statement(self, line: Line) -> Span:
        """The whole statement that starts on the line, with the lines that continue it."""
        source = self.sources.get(line.source or "")
        if source is None or not line.number:
            return Span(self.main, 0, 0)
        found = _STATEMENT.match(source.text, source.line_starts[line.number - 1])
        assert found
        return Span(source, found.start(1), found.start(1) + len(found[1].rstrip()))

    def name(self, line: Line) -> Span:
        return _part(self.statement(line), r"^([^\s=]+)")

    def value(self, line: Line) -> Span:
        return _part(self.statement(line), r"(?s)^(?:[^=\n]*=|\S+)[\s\\]*(.+)")

    def of_error(self, error: ClassAdParseError, line: Line) -> Span:
        """The token that an error in an expression points at, or else the whole statement."""
        if not (error.excerpt and error.column):
            return self.statement(line)
        before, rest = error.excerpt[: error.column - 1], error.excerpt[error.column - 1 :]
        value = self.value(line)
        if rest and value.text.endswith(rest):
            return Span(value.source, value.end - len(rest), value.end - len(rest) + len(rest.split(" ")[0]))
        return self.find(rest.split(" ")[0], line, before.partition("=")[2]) or value

    def find(self, piece: str, line: Line, before: str = "", elsewhere: Iterable[Line] = ()) -> Span | None:
        """Where a piece of the line's expanded value is written: in that value, or else in another.

        `before` is the expanded text up to the piece, which tells one occurrence from the next.
        """
        if not piece.strip() or len(piece) > _LONGEST_SOUGHT:
            return None
        words = r"[\s\\]*".join(map(re.escape, piece.split()))
        pattern = re.compile(r"(?<!\w)" * piece[0].isalnum() + words + r"(?!\w)" * piece[-1].isalnum())
        skipped = len(pattern.findall(before))
        for candidate in (line, *elsewhere):
            value = self.value(candidate)
            if matches := list(pattern.finditer(value.source.text, value.start, value.end)):
                return Span(value.source, *matches[min(skipped, len(matches) - 1)].span())
        return None


def did_you_mean(span: Span | None, meant: str) -> Fix:
    """Advice to replace a misspelt name, or a misspelt `$(macro)`."""
    return Fix(f"did you mean {meant}?" if meant.startswith("$") else f'did you mean "{meant}"?', span, meant)


def statement_start(span: Span) -> Span:
    """The start of the line on which the span's statement begins."""
    starts, text, index = span.source.line_starts, span.source.text, span.line - 1
    while index and text[starts[index - 1] : starts[index]].rstrip().endswith("\\"):
        index -= 1
    return Span(span.source, starts[index], starts[index])


def _part(whole: Span, pattern: str) -> Span:
    found = re.search(pattern, whole.text)
    return Span(whole.source, whole.start + found.start(1), whole.start + found.end(1)) if found else whole
