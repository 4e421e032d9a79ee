"""The jobs of a file: the file itself, those that it writes, and those that its qsub lines submit.

`generators`, `drivers` and `templates` each give the text of a job as an `Excerpt`, which marks what is
filled in later. `unknowns` takes out the options that hold such a part. The rest is read as qsub reads it.
"""

import re

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.lint import discovery, shell
from sgeexpr.lint.jobs.drivers import qsub_lines
from sgeexpr.lint.jobs.found import FoundJob, Kind, found_job
from sgeexpr.lint.jobs.generators import DIRECTIVE, MEANT_AS_DIRECTIVE, written_jobs
from sgeexpr.lint.jobs.templates import is_written_by_program, with_placeholders_unknown
from sgeexpr.lint.jobs.unknowns import EVERY_OPTION
from sgeexpr.lint.layout import header_end
from sgeexpr.request import Request
from sgeexpr.request.reading import STDIN

__all__ = ["FoundJob", "Kind", "jobs_in"]

_SIGN_OF_OTHER_JOBS = re.compile(r"(?i)qsub|#\\?\$")
# A line of a template that may add or drop directives.
_TEMPLATE_STATEMENT = re.compile(r"(?m)^[ \t]*(?:[@#%]?\{\S|<%|\[%|%\(|__\w+__)")


def jobs_in(source: Source) -> list[FoundJob]:
    """The jobs of a job script, a template, a script that writes jobs, or one that submits them.

    A file that neither writes nor submits jobs is taken for a job, whether or not it has directives.
    """
    start = Span(source, 0, 0)
    if discovery.is_request_file(source.name):
        return [FoundJob(Kind.SCRIPT, Request.from_defaults(source), start)]
    may_have_others = _SIGN_OF_OTHER_JOBS.search(source.text, header_end(source))
    if not may_have_others or "\0" in source.text or not shell.is_shell(source):
        return [_whole_file(source)]
    script = shell.parsed(source)
    quoted = [found.start() for found in DIRECTIVE.finditer(source.text) if script.quoted_at(found.start())]
    is_job = _has_own_directives(script, source, quoted[0] if quoted else None)
    others = [*written_jobs(script, source, is_job), *qsub_lines(script, is_job)]
    others.sort(key=lambda job: job.span.start)
    return others if (others or quoted) and not is_job else [_whole_file(source), *others]


def _has_own_directives(script: shell.Script, source: Source, first_written: int | None) -> bool:
    lines = (found.end() - 1 for found in MEANT_AS_DIRECTIVE.finditer(source.text))
    own = [offset for offset in lines if not script.quoted_at(offset)]
    if first_written is None or not own or own[0] < header_end(source):
        return bool(own)
    # A script that writes jobs may keep a spare directive for them among its commands.
    return sum(offset < first_written and not script.block_at(offset) for offset in own) > 1


def _whole_file(source: Source) -> FoundJob:
    start = Span(source, 0, 0)
    text = with_placeholders_unknown(source)
    if text is None:
        name = "-" if source.name == STDIN else source.name
        return FoundJob(Kind.SCRIPT, Request.from_text(source.text, name=name), start)
    if is_written_by_program(source):
        return found_job(Kind.WRITTEN, text.origin(0, 0), script=text, unknown=EVERY_OPTION)
    parts = list(text.unknown_parts())
    names = listing(dict.fromkeys(part.text for part in parts))
    message = f"this is a template, so what replaces {names} is not checked"
    note = codes.TEMPLATE(message, parts[0], "fill it in before you submit it")
    unknown = EVERY_OPTION if _TEMPLATE_STATEMENT.search(source.text) else frozenset()
    return found_job(Kind.TEMPLATE, start, script=text, unknown=unknown, findings=[note])
