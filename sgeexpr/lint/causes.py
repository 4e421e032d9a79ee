"""One mistake makes one finding, though it may draw both Grid Engine's error and our warning."""

from collections.abc import Iterable
from dataclasses import replace

from sgeexpr.diagnostics import Diagnostic, Fix, Span, in_order
from sgeexpr.diagnostics.codes import habits, names, options

# By error, the warnings that can tell what led to it.
_CAUSES = {
    error.id: {cause.id for cause in causes}
    for error, *causes in (
        (names.UNKNOWN_RESOURCE, habits.BROKEN_LIST, habits.FOREIGN_RESOURCE, habits.SHELL_VARIABLE),
        (names.BAD_VALUE, habits.SHELL_VARIABLE, habits.ODD_CHARACTER, habits.QUOTING_GOES_WRONG),
        (names.UNKNOWN_HOST, habits.SHELL_VARIABLE, habits.ODD_CHARACTER, habits.QUOTING_GOES_WRONG),
        (names.UNKNOWN_QUEUE, habits.SHELL_VARIABLE, habits.ODD_CHARACTER, habits.NAMES_NO_QUEUE),
        (names.UNKNOWN_PE, habits.SHELL_VARIABLE, habits.ODD_CHARACTER, habits.PE_EXPRESSION),
        (names.UNKNOWN_PROJECT, habits.SHELL_VARIABLE, habits.ODD_CHARACTER),
        (names.SOFT_CONSUMABLE, habits.SOFT_STILL_IN_FORCE),
        (options.BAD_NAME, habits.ODD_CHARACTER),
        (options.MISSING_ARGUMENT, habits.OPTION_AS_ARGUMENT),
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
