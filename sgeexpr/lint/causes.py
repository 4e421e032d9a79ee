"""One mistake makes one finding, though it may draw both Grid Engine's error and our warning."""

from collections.abc import Iterable
from dataclasses import replace

from sgeexpr.codes import lint, names, options
from sgeexpr.common.diagnostics import Diagnostic, Fix, Span, in_order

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
