"""One mistake makes one finding, and its advice is what the author meant."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from sgeexpr.codes import lint, names, options, section
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Span, in_order
from sgeexpr.lint import layout, shell
from sgeexpr.request.table import ENTRIES

# By error, the warnings that can tell what led to it.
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
_LONGEST_LINE = 500  # on which stray words are joined
_NEIGHBOURS = 3  # findings on either side that are looked at
# Findings that an option would put right, and so are not made where the job may have that option after all.
_FOR_LACK_OF = {
    options.NEEDS_ANOTHER_OPTION.id: {"-t", "-ckpt"},
    names.MASTER_WITHOUT_PE.id: {"-pe"},
    lint.CORES_BY_PROPERTY.id: {"-pe"},
    lint.THREADS_ABOVE_SLOTS.id: {"-pe", "-l"},
    lint.TASK_ID_WITHOUT_ARRAY.id: {"-t"},
    lint.SOFT_WITHOUT_EFFECT.id: {"-l", "-q"},
    lint.OVERRIDDEN.id: {"-l"},
    lint.PATTERNS_DO_NOT_ADD_UP.id: {"-l"},
    lint.INTERPRETER_LINE.id: {"-S"},
    lint.READ_BY_CSH.id: {"-S", "-q"},
    **{code.id: {"-l", "-q", "-pe", "-P"} for code in section("scheduling")},
}
# By option: what a stray word looks like when it goes on with the argument, and what should join the two.
_CONTINUATIONS = (
    ("-N", r"\S+", r"\w[\w.+-]*", "_"),
    ("-l", r"(?:\S*,)?[\w.-]+", r"[0-9][\w.:]*", "="),
    ("-l", r"\S*[^,=]", r"[A-Za-z_][\w.-]*=\S+", ","),
    ("-v", r"\S*[^,=]", r"\w+=\S+", ","),
    ("-q", r"\S*[^,]", r"\S+(?:\.q|@\S+)", ","),
    ("-M", r"\S*[^,]", r"\S+@\S+", ","),
    ("-hold_jid", r"\S*[^,]", r"[\w.*-]+", ","),
    ("-m", r"[beasn]+", r"[beasn]{1,3}", ""),
)


def merged(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The findings in order, without those that only follow from another.

    A warning that explains an error becomes that error's advice.
    """
    found = [_with_safety_checked(each) for each in _with_causes(in_order(diagnostics))]
    joins = {
        each: fix for each in found if each.code == options.STRAY_WORD.id and (fix := _joining(each.span))
    }
    spoilt = {name for each in found for name in _refused_options(each)}
    return tuple(
        replace(each, fix=joins[each]) if each in joins else each
        for each in found
        if not is_for_lack_of(each, spoilt)
        and (
            each.severity is Severity.ERROR
            or not any(_overlap(each.span, fix.span) for fix in joins.values())
        )
    )


def is_for_lack_of(finding: Diagnostic, unseen: Collection[str]) -> bool:
    """Whether a finding might not be made if the request had some of these options."""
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


def _joining(stray: Span | None) -> Fix | None:
    """Advice for a stray word that is the rest of the argument before it, as in `-N nightly fit`."""
    if stray is None or stray.column > _LONGEST_LINE:
        return None
    line, line_start = stray.line_text.partition(" #")[0], stray.start - stray.column + 1
    for option, argument, rest, joiner in _CONTINUATIONS:
        pattern = rf"(?<![^\s$]){option}\s+({argument}\s+({rest}(?:\s+{rest})*))(?=\s+-|\s*$)"
        found = re.search(pattern, line[:_LONGEST_LINE])
        if found and line_start + found.start(2) == stray.start:
            meant = joiner.join(found[1].split())
            return Fix(
                f"write {meant}",
                Span(stray.source, line_start + found.start(1), line_start + found.end(1)),
                meant,
            )
    return None


def _with_safety_checked(finding: Diagnostic) -> Diagnostic:
    """An edit below a script's header is safe only in what is surely a comment to the shell."""
    fix = finding.fix
    if not (fix and fix.safe and fix.span and fix.span.line_text.startswith("#")):
        return finding
    source, offset = fix.span.source, fix.span.start
    if offset < layout.header_end(source):
        return finding
    if shell.is_shell(source) and shell.parsed(source).is_understood and not layout.quoted_at(source, offset):
        return finding
    return replace(finding, fix=replace(fix, safe=False))
