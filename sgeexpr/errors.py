"""The exceptions of this package. Each keeps its diagnostics, and pickles."""

from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.common.diagnostics.text import render


class Error(Exception):
    """Input that cannot be used."""

    def __init__(self, diagnostic: Diagnostic, *more: Diagnostic) -> None:
        super().__init__(diagnostic, *more)
        self.diagnostics = (diagnostic, *more)

    @property
    def span(self) -> Span | None:
        """Where the first diagnostic stands in the input, or None if it has no place."""
        return self.diagnostics[0].span

    def __str__(self) -> str:
        return "\n".join(map(render, self.diagnostics))


class ExpressionError(Error, ValueError):
    """A wildcard expression that Grid Engine refuses."""


class RequestError(Error, ValueError):
    """An option, name or value that Grid Engine refuses."""


class DumpError(Error):
    """A dump that cannot be read, or that lacks what a question needs."""
