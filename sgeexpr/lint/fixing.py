"""Applying the safe fixes to a script's text."""

from collections.abc import Callable, Iterable

from sgeexpr.common.diagnostics import Diagnostic, Source

MAX_ROUNDS = 20  # one fix may uncover the next


def fixed(source: Source, findings: Callable[[Source], Iterable[Diagnostic]]) -> Source:
    """With every safe fix made, and every other character as it was."""
    for _ in range(MAX_ROUNDS):
        text = _edited(source, findings(source))
        if text == source.text:
            break
        source = Source(source.name, text)
    return source


def _edited(source: Source, diagnostics: Iterable[Diagnostic]) -> str:
    edits = {
        (fix.span.start, fix.span.end, fix.replacement)
        for diagnostic in diagnostics
        if (fix := diagnostic.fix) and fix.safe and fix.replacement is not None
        if fix.span and fix.span.source == source
    }
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        if start >= done:  # one that overlaps waits for the next round
            pieces += [source.text[done:start], replacement]
            done = end
    return "".join(pieces) + source.text[done:]
