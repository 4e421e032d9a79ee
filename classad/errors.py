"""The package's exceptions, under the names that HTCondor's own modules use."""

from __future__ import annotations

_EXCERPT_MARGIN = 40


class ClassAdException(Exception):
    """The root of every exception that this package raises."""


class ClassAdParseError(ClassAdException, SyntaxError, ValueError, RuntimeError):
    """Text that is not an expression or an ad.

    `line` and `column` count from 1, and `excerpt` is the whole line at fault.
    """

    def __init__(
        self,
        message: str,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        excerpt: str | None = None,
    ) -> None:
        self.message = message
        self.source = source
        self.line = line
        self.column = column
        self.excerpt = excerpt
        super().__init__(self._describe())

    @classmethod
    def at(cls, message: str, text: str, offset: int) -> ClassAdParseError:
        """The error for the character of `text` at `offset`."""
        start = text.rfind("\n", 0, offset) + 1
        excerpt = text[start:].partition("\n")[0].rstrip("\r")
        return cls(message, None, text.count("\n", 0, offset) + 1, offset - start + 1, excerpt)

    def within(self, source: str | None, line: int = 1, prefix: str = "") -> ClassAdParseError:
        """This error, for text that began on `line` of the file `source`, after `prefix`."""
        own_line = self.line or 1
        if own_line > 1:
            prefix = ""
        column = self.column and self.column + len(prefix)
        excerpt = self.excerpt and prefix + self.excerpt
        return type(self)(self.message, source, line + own_line - 1, column, excerpt)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.message, self.source, self.line, self.column, self.excerpt)

    def _describe(self) -> str:
        from sgeexpr.common.diagnostics.text import one_line

        if self.source is not None:
            place = ":".join(str(part) for part in (self.source, self.line, self.column) if part)
        else:
            parts = (("line", self.line), ("column", self.column))
            place = ", ".join(f"{name} {number}" for name, number in parts if number)
        heading = one_line(f"{place}: {self.message}" if place else self.message)
        if not self.excerpt or not self.column:
            return heading
        at = self.column - 1
        start, end = max(at - _EXCERPT_MARGIN, 0), at + _EXCERPT_MARGIN
        line = self.excerpt.replace("\t", " ")
        before = ("..." if start else "") + one_line(line[start:at])
        after = one_line(line[at:end]) + ("..." if end < len(line) else "")
        return f"{heading}\n  {before}{after}\n  {' ' * len(before)}^"


class ClassAdEvaluationError(ClassAdException, TypeError, RuntimeError):
    """An expression has no value of the kind that Python asked for."""


class ClassAdValueError(ClassAdException, TypeError, ValueError, RuntimeError):
    """A Python value has no ClassAd equivalent, or the reverse."""


class ClassAdTypeError(ClassAdException, TypeError, ValueError):
    """An argument has the wrong type."""


class ClassAdEnumError(ClassAdException, TypeError):
    """An argument is not a member of the enumeration expected."""


class ClassAdOSError(ClassAdException, OSError, RuntimeError):
    """The operating system could not do what was asked."""


class ClassAdInternalError(ClassAdException, ValueError, RuntimeError):
    """Kept so that code written for HTCondor's first Python module can name it."""
