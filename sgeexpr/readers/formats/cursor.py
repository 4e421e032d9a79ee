"""A place in a document, always at the start of a line."""

import re
from collections.abc import Callable

from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.readers.dump import Dump

_MARGIN = re.compile(r"(?:[ >|]*[>|] ?| ++)(?=[^\n])")
_MOST_COPIED = 2**26  # characters, in removing the margins of one file


class Cursor:
    """The place up to which a document has been read.

    The text ends in a newline, and every pattern given to `take` must too.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.position = 0
        self.label = source.name  # or the command of the last prompt; a hint where content cannot decide
        self._copied = 0

    @property
    def at_end(self) -> bool:
        return self.position >= len(self.text)

    @property
    def at_last_line(self) -> bool:
        """Whether the cursor is on the last line, or past it."""
        return self.text.find("\n", self.position) in (-1, len(self.text) - 1)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern here, without moving."""
        return pattern.match(self.text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern here, and move past what it matched."""
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def skip_line(self) -> None:
        self.position = self.text.find("\n", self.position) + 1 or len(self.text)

    def remove_margin(self) -> bool:
        """Remove this line's indentation or quoting marks, and the same from the lines that follow."""
        found = self.peek(_MARGIN)
        if not found or self._copied > _MOST_COPIED:
            return False
        margin, blank = re.escape(found[0]), re.escape(found[0].rstrip())
        block = self.peek(re.compile(rf"(?:{margin}.*\n|{blank} *+\n)++"))
        assert block
        plain = re.sub(rf"(?m)^(?:{margin}|{blank} *+$)", "", block[0])
        self.text = self.text[: self.position] + plain + self.text[block.end() :]
        self.source = Source(self.source.name, self.text)
        self._copied += len(self.text)
        return True

    def line(self, start: int) -> Span:
        """The span from `start` to the end of its line."""
        start = min(start, len(self.text) - 1)
        return Span(self.source, start, self.text.find("\n", start))

    def last_line(self) -> Span:
        """The span of the line before the cursor."""
        return self.line(self.text.rfind("\n", 0, self.position - 1) + 1)


Reader = Callable[[Cursor, Dump], None]
