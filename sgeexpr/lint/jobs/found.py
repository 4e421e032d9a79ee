"""A job that was found in a file, and the places in that file of the findings about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sgeexpr.codes import lint as codes
from sgeexpr.codes.scheduling import ACCESS_NOT_APPLIED, ASSUMED
from sgeexpr.common.diagnostics import Diagnostic, Fix, Span
from sgeexpr.lint import shell
from sgeexpr.lint.jobs.excerpts import Excerpt
from sgeexpr.lint.jobs.unknowns import EVERY_OPTION, UnknownParts
from sgeexpr.request import Request

_SET_IN_A_JOB = re.compile(r"\$\{?(JOB_ID|TASK_ID|SGE_TASK_ID|NSLOTS)\}?")


class Kind(StrEnum):
    """How a job stands in a file."""

    SCRIPT = "script"  # the file is the job's script, or a request file
    TEMPLATE = "template"  # it becomes the script once its placeholders are filled in
    WRITTEN = "written"  # the file writes the script, from a here-document or from strings
    QSUB_LINE = "qsub line"  # the file runs qsub


@dataclass(frozen=True)
class FoundJob:
    """A job that a file is, writes or submits.

    `request` leaves out each option, or item of `-l`, that holds an expansion or a placeholder, and
    `unknown_options` names the options that the job may therefore have beyond it. The script that a qsub
    line names is `request.script`; it is not read.
    """

    kind: Kind
    request: Request
    span: Span  # where the job starts in the file
    unknown_options: frozenset[str] = frozenset()
    findings: tuple[Diagnostic, ...] = ()  # about the parts that `request` leaves out
    excerpts: tuple[Excerpt, ...] = field(default=(), repr=False)  # the texts that `request` was read from

    def placed(self, finding: Diagnostic) -> Diagnostic:
        """A finding about `request`, with its place in the file. Only a script's own text gets an edit."""
        span = finding.span
        if finding.code in (ASSUMED.id, ACCESS_NOT_APPLIED.id):
            return finding  # it is about the dump or the user, and holds for every job
        if self.kind is Kind.SCRIPT:
            return finding if span else replace(finding, span=self.span)
        origins = (
            e.origin(span.start, span.end) for e in self.excerpts if span and e.text == span.source.text
        )
        return replace(finding, span=next(origins, self.span), fix=finding.fix and Fix(str(finding.fix)))


def found_job(
    kind: Kind,
    span: Span,
    *,
    script: Excerpt | None = None,
    arguments: Excerpt | None = None,
    unknown: frozenset[str] = frozenset(),
    findings: Sequence[Diagnostic] = (),
) -> FoundJob:
    """The job that a script, the arguments of qsub, or both will make. It may get `unknown` options too."""
    parts = UnknownParts()
    script = script and parts.out_of_directives(script)
    arguments = arguments and parts.out_of_command_line(arguments)
    words = arguments.text if arguments else ""
    request = Request.parse(words)
    if script and script.text and request.script is None:
        request = Request.from_text(script.text, words)
    elif not request.flag("-b"):
        unknown = EVERY_OPTION  # the script's directives may give any
    excerpts = tuple(filter(None, (script, arguments)))
    return FoundJob(kind, request, span, unknown | parts.options, (*findings, *parts.findings), excerpts)


def expanded_too_early(text: Excerpt | None) -> Iterator[Diagnostic]:
    """Report variables that are set only in a job, but that the submitting shell expands."""
    reported = set()
    for part in text.unknown_parts() if text else ():
        found = _SET_IN_A_JOB.fullmatch(part.text)
        if not found or found[1] in reported or shell.assigns(part.source, found[1]):
            continue
        if not re.match(r"\s*#(?!\\?\$)|.*-hold_jid\s+\S*\Z", part.line_text[: part.column - 1]):
            reported.add(found[1])
            message = f"the shell expands {part.text} before the job exists, so it is empty"
            yield codes.EXPANDED_TOO_EARLY(message, part, f"write \\${found[1]} to leave it to the job")
