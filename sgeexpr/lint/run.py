"""Running the checks, folding the findings of one mistake into one, and applying safe fixes."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace

from sgeexpr.codes import lint, names, options
from sgeexpr.common.diagnostics import Diagnostic, Fix, Source, Span, in_order
from sgeexpr.common.diagnostics.suppression import unsuppressed
from sgeexpr.conditions import Demands, resolve
from sgeexpr.lint import amounts, layout, ordering, patterns, quoting, spelling
from sgeexpr.model import Configuration
from sgeexpr.request import Request

MAX_ROUNDS = 20  # one fix may uncover the next

# By error, the warnings that can tell what led to it.
_CAUSES = {
    error.id: {cause.id for cause in causes}
    for error, *causes in (
        (names.UNKNOWN_RESOURCE, lint.BROKEN_LIST, lint.FOREIGN_RESOURCE, lint.SHELL_VARIABLE),
        (names.BAD_VALUE, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.QUOTING_GOES_WRONG),
        (names.UNKNOWN_HOST, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.QUOTING_GOES_WRONG),
        (names.UNKNOWN_QUEUE, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.NAMES_NO_QUEUE),
        (names.UNKNOWN_PE, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.PE_EXPRESSION),
        (names.UNKNOWN_PROJECT, lint.SHELL_VARIABLE, lint.ODD_CHARACTER),
        (names.SOFT_CONSUMABLE, lint.SOFT_STILL_IN_FORCE),
        (options.BAD_NAME, lint.ODD_CHARACTER),
        (options.MISSING_ARGUMENT, lint.OPTION_AS_ARGUMENT),
    )
}
_NEIGHBOURS = 3  # findings on either side that are looked at
_CHECKS = [
    check for topic in (amounts, spelling, ordering, patterns, quoting, layout) for check in topic.CHECKS
]


def findings(demands: Demands, configuration: Configuration | None) -> list[Diagnostic]:
    """Warnings and notes, beyond `demands.diagnostics`."""
    return [finding for check in _CHECKS for finding in check(demands, configuration)]


def lint_request(request: Request) -> tuple[Diagnostic, ...]:
    """All that can be said against a request with no cluster, less what its comments switch off."""
    demands = resolve(request)
    return merged(unsuppressed([*demands.diagnostics, *findings(demands, None)], request.source))


def lint_script(path: str | os.PathLike[str]) -> tuple[Diagnostic, ...]:
    """The findings of `sgeexpr lint PATH`."""
    return lint_request(Request.from_script(path))


def merged(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """In order, with a warning that explains an error folded into that error's advice."""
    found: list[Diagnostic | None] = list(in_order(diagnostics))
    for at, error in enumerate(found):
        if error is None or error.code not in _CAUSES:
            continue
        for near in range(max(0, at - _NEIGHBOURS), min(len(found), at + _NEIGHBOURS + 1)):
            cause = found[near]
            if cause and cause.code in _CAUSES[error.code] and _overlap(error.span, cause.span):
                found[at], found[near] = replace(error, fix=_advice(cause)), None
                break
    return tuple(filter(None, found))


def _overlap(one: Span | None, other: Span | None) -> bool:
    return bool(
        one and other and one.source is other.source and one.start <= other.end and other.start <= one.end
    )


def _advice(cause: Diagnostic) -> Fix:
    return (
        replace(cause.fix, description=f"{cause.message}; {cause.fix}") if cause.fix else Fix(cause.message)
    )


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
