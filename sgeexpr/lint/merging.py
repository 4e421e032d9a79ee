"""Merging findings, so that one mistake gives one finding whose advice is what the author meant."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from sgeexpr.codes import lint, names, options, section
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Span, in_order
from sgeexpr.lint import layout, shell
from sgeexpr.lint.rewrites import rewrite
from sgeexpr.request.table import ENTRIES

# For each error, the warnings that may explain it.
_CAUSES = {
    error.id: {cause.id for cause in causes}
    for error, *causes in (
        (names.UNKNOWN_RESOURCE, lint.BROKEN_LIST, lint.FOREIGN_RESOURCE, lint.SHELL_VARIABLE),
        (names.BAD_VALUE, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.QUOTING_GOES_WRONG),
        (names.UNKNOWN_HOST, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.QUOTING_GOES_WRONG),
        (
            names.UNKNOWN_QUEUE,
            lint.SHELL_VARIABLE,
            lint.ODD_CHARACTER,
            lint.NAMES_NO_QUEUE,
            lint.QUOTING_GOES_WRONG,
        ),
        (names.UNKNOWN_PE, lint.SHELL_VARIABLE, lint.ODD_CHARACTER, lint.PE_EXPRESSION),
        (names.UNKNOWN_PROJECT, lint.SHELL_VARIABLE, lint.ODD_CHARACTER),
        (names.SOFT_CONSUMABLE, lint.SOFT_STILL_IN_FORCE),
        (options.BAD_NAME, lint.ODD_CHARACTER),
        (options.MISSING_ARGUMENT, lint.OPTION_AS_ARGUMENT),
    )
}
_NEIGHBOURS = 3  # how many findings on either side may be about the same mistake
# For each finding, the options that would put it right. It is dropped if the job may have one of them.
_FOR_LACK_OF = {
    options.NEEDS_ANOTHER_OPTION.id: {"-t", "-ckpt"},
    names.MASTER_WITHOUT_PE.id: {"-pe"},
    lint.CORES_BY_PROPERTY.id: {"-pe"},
    lint.THREADS_ABOVE_SLOTS.id: {"-pe", "-l"},
    lint.HEAP_ABOVE_LIMIT.id: {"-pe", "-l"},
    lint.TASK_ID_WITHOUT_ARRAY.id: {"-t"},
    lint.SOFT_WITHOUT_EFFECT.id: {"-l", "-q"},
    lint.OVERRIDDEN.id: {"-l"},
    lint.PATTERNS_DO_NOT_ADD_UP.id: {"-l"},
    lint.INTERPRETER_LINE.id: {"-S"},
    lint.READ_BY_CSH.id: {"-S", "-q"},
    **{code.id: {"-l", "-q", "-pe", "-P"} for code in section("scheduling")},
}
_REWRITTEN = {
    code.id
    for code in (
        options.STRAY_WORD,
        options.BAD_ARGUMENT,
        options.MISSING_ARGUMENT,
        names.BAD_VALUE,
        lint.BROKEN_LIST,
    )
}


def merged(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The findings in order, without those that only follow from another.

    A warning that explains an error becomes that error's advice.
    """
    found = [_with_safety_checked(_with_rewrite(each)) for each in _with_causes(in_order(diagnostics))]
    in_blocks = {each.span.line for each in found if each.code == lint.CONDITIONAL_DIRECTIVE.id and each.span}
    refused = {name for each in found for name in _refused_options(each)}
    return tuple(
        each
        for at, each in enumerate(found)
        if not is_for_lack_of(each, refused)
        and not (each.code == lint.OVERRIDDEN.id and each.span and each.span.line in in_blocks)
        and not any(_follows_from(each, other) for other in found[at + 1 : at + 1 + _NEIGHBOURS])
    )


def _with_rewrite(finding: Diagnostic) -> Diagnostic:
    if finding.code not in _REWRITTEN or not finding.span:
        return finding
    if finding.fix and (finding.fix.safe or finding.code == names.BAD_VALUE.id):
        return finding
    return replace(finding, fix=rewrite(finding.span) or finding.fix)


def _follows_from(finding: Diagnostic, later: Diagnostic) -> bool:
    """Whether a finding is about the first piece of an argument that a blank has cut, as `-l h_vmem 4G`."""
    is_another_error = finding.severity is Severity.ERROR and finding.code != options.BAD_NAME.id
    if later.code != options.STRAY_WORD.id or not later.fix or is_another_error:
        return False
    return _overlap(finding.span, later.fix.span)


def is_for_lack_of(finding: Diagnostic, unseen: Collection[str]) -> bool:
    """Whether one of the `unseen` options, which the job may have after all, would put a finding right."""
    if finding.code == options.BAD_NAME.id:  # without -N, the job is named after its script
        return (
            "-N" in unseen and finding.span is not None and not re.search(r"-[NA]\s", finding.span.line_text)
        )
    return not _FOR_LACK_OF.get(finding.code, set()).isdisjoint(unseen)


def _refused_options(finding: Diagnostic) -> Iterator[str]:
    """The options that a mistake keeps out of the request."""
    span = finding.span
    if finding.code == lint.NO_DIRECTIVE_IS_READ.id:
        yield from ENTRIES
    elif span and finding.code in (
        options.BAD_ARGUMENT.id,
        options.MISSING_ARGUMENT.id,
        options.LOOK_ALIKE.id,
    ):
        before = span.line_text[: span.column - 1 + len(span.text)]
        yield from (f"-{name}" for name in re.findall(r"(?:^|[\s$])[-\u2010-\u2015](\w+)", before)[-1:])


def _with_causes(diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    found: list[Diagnostic | None] = list(diagnostics)
    for at, error in enumerate(found):
        if error is None or error.code not in _CAUSES:
            continue
        for near in range(max(0, at - _NEIGHBOURS), min(len(found), at + _NEIGHBOURS + 1)):
            cause = found[near]
            if cause and cause.code in _CAUSES[error.code] and _overlap(error.span, cause.span):
                if found[at] is error:
                    found[at] = replace(error, fix=_advice(cause))
                found[near] = None
    return filter(None, found)


def _overlap(one: Span | None, other: Span | None) -> bool:
    return bool(
        one and other and one.source is other.source and one.start <= other.end and other.start <= one.end
    )


def _advice(cause: Diagnostic) -> Fix:
    return (
        replace(cause.fix, description=f"{cause.message}; {cause.fix}") if cause.fix else Fix(cause.message)
    )


def _with_safety_checked(finding: Diagnostic) -> Diagnostic:
    """Mark an edit below a script's header as unsafe, unless its line is surely a comment to the shell."""
    fix = finding.fix
    if not (fix and fix.safe and fix.span and fix.span.line_text.startswith("#")):
        return finding
    source, offset = fix.span.source, fix.span.start
    if offset < layout.header_end(source):
        return finding
    if shell.is_shell(source) and shell.parsed(source).is_understood and not layout.quoted_at(source, offset):
        return finding
    return replace(finding, fix=replace(fix, safe=False))
