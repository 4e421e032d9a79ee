"""Running the checks on a request or on every job of a file, and applying the safe fixes."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Source, in_order
from sgeexpr.common.diagnostics.suppression import unsuppressed
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import Demands, resolve
from sgeexpr.errors import RequestError
from sgeexpr.lint import amounts, body, layout, ordering, paths, patterns, quoting, spelling
from sgeexpr.lint.merging import is_for_lack_of, merged
from sgeexpr.model import Configuration
from sgeexpr.request import Request
from sgeexpr.request.reading import read_file

MAX_ROUNDS = 20  # one fix may uncover the next

_OFTEN_LEFT_TO_QSUB = frozenset({"-N", "-t", "-pe", "-S"})
_TOPICS = (amounts, spelling, ordering, patterns, quoting, paths, layout, body)


def findings(demands: Demands, configuration: Configuration | None) -> list[Diagnostic]:
    """The warnings and notes about a resolved request, beyond `demands.diagnostics`."""
    return [
        finding for topic in _TOPICS for check in topic.CHECKS for finding in check(demands, configuration)
    ]


def lint_request(request: Request, *, dialect: str | None = None) -> tuple[Diagnostic, ...]:
    """Find the mistakes in one request, with no cluster.

    A script is read as qsub reads it, even if it only writes jobs. Findings that its comments switch off
    are left out. `dialect` is "sge", "ocs" or "uge". Without it, what any of them takes is taken, and a note
    says where they differ.
    """
    demands = resolve(request, None, dialect)
    return merged(unsuppressed([*demands.diagnostics, *findings(demands, None)], request.source))


def lint_script(path: str | os.PathLike[str], *, dialect: str | None = None) -> tuple[Diagnostic, ...]:
    """Find the mistakes in a job script, a template, or a script that writes or submits jobs.

    These are the findings of `sgeexpr lint PATH`. A file that cannot be read gives one error. `dialect` is
    as for `lint_request`.
    """
    try:
        return lint_source(read_file(os.fspath(path)), partial(lint_request, dialect=dialect))
    except RequestError as error:
        return tuple(error.diagnostics)


def lint_source(
    source: Source,
    judge: Callable[[Request], Iterable[Diagnostic]] = lint_request,
    given: Collection[str] = (),
) -> tuple[Diagnostic, ...]:
    """Return what `judge` finds in each job of a file.

    A finding is left out if a part that a shell or a template fills in later could put it right. `given`
    names the options with which another script submits this one.
    """
    from sgeexpr.lint.jobs import Kind, jobs_in

    own: list[Diagnostic] = []
    others: list[Diagnostic] = []
    for job in jobs_in(source):
        unseen = job.unknown_options.union(given)
        known = [each for each in judge(job.request) if not is_for_lack_of(each, unseen)]
        if job.kind is Kind.SCRIPT:
            known = list(_one_for_each_here_document(known))
        placed = [*job.findings, *map(job.placed, known)]
        if job.kind is Kind.QSUB_LINE:  # no comment fits between the continued lines of a command
            placed = [each for each in placed if unsuppressed([replace(each, span=job.span)], source)]
        (own if job.kind is Kind.SCRIPT else others).extend(unsuppressed(placed, source))
    return in_order([*own, *_without_repeats(others)])


def options_given(sources: Iterable[Source]) -> dict[str, set[str]]:
    """For each script that these files submit, by its file name, the options that their qsub lines add."""
    from sgeexpr.lint.jobs import Kind, jobs_in

    given: dict[str, set[str]] = {}
    for job in (job for source in sources if "qsub" in source.text for job in jobs_in(source)):
        if job.kind is Kind.QSUB_LINE and job.request.script:
            options = given.setdefault(os.path.basename(job.request.script), set())
            options.update(_OFTEN_LEFT_TO_QSUB.intersection(job.span.text.split()))
    return given


def _without_repeats(found: list[Diagnostic]) -> Iterator[Diagnostic]:
    """One finding for a mistake that was copied from job to job. It names the other lines."""
    repeats: dict[tuple[str, str], list[Diagnostic]] = {}
    for finding in in_order(found):
        repeats.setdefault((finding.code, finding.message), []).append(finding)
    for first, *rest in repeats.values():
        lines = [str(line) for line in sorted({each.span.line for each in rest if each.span})]
        also = f" (also on line{'s' * (len(lines) > 1)} {listing(lines)})" if lines else ""
        yield replace(first, message=first.message + also)


def _one_for_each_here_document(found: list[Diagnostic]) -> Iterator[Diagnostic]:
    """Leave one finding for each text with directives that a job writes, since qsub reads those too.

    The job that the text makes is linted by itself.
    """
    stray = [each for each in found if each.code == codes.DIRECTIVE_IN_HERE_DOCUMENT.id]
    texts = {layout.quoted_at(each.span.source, each.span.start): each for each in stray if each.span}
    for finding in found:
        span = finding.span
        text = layout.quoted_at(span.source, span.start) if span and span.line_text.startswith("#") else None
        if text is None:
            if not (stray and finding.code == codes.OVERRIDDEN.id):
                yield finding
        elif finding.severity is Severity.ERROR and not (
            text in texts and texts[text].severity is Severity.ERROR
        ):
            advice = 'qsub reads this line for the job that writes it too: start it with "#\\$"'
            texts[text] = replace(finding, fix=Fix(advice))
    yield from texts.values()


def fixed(source: Source, findings: Callable[[Source], Iterable[Diagnostic]]) -> Source:
    """Return a file's text with every safe fix made, and every other character as it was."""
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
