"""The jobs of a file: the file itself, those that it writes, and those that its qsub lines submit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sgeexpr.codes import lint as codes
from sgeexpr.codes.options import UNKNOWN_OPTION
from sgeexpr.codes.scheduling import ASSUMED
from sgeexpr.common.diagnostics import Diagnostic, Fix, Source, Span
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.lint import discovery, shell
from sgeexpr.lint.excerpts import UNKNOWN, Excerpt, expanded_document, expanded_word
from sgeexpr.lint.layout import header_end
from sgeexpr.lint.submitting import (
    expanded_too_early,
    lost_prefixes,
    output_taken_for_job_number,
    unquoted_expression,
)
from sgeexpr.lint.templates import is_written_by_program, with_placeholders_unknown
from sgeexpr.lint.unknowns import EVERY_OPTION, Sieve
from sgeexpr.request import Request
from sgeexpr.request.reading import STDIN

_DIRECTIVE = re.compile(r"(?m)^#\$[ \t]*-")
_MEANT_AS_DIRECTIVE = re.compile(r"(?m)^\ufeff?[ \t]*#\$[ \t]*[^\w\s{($@*?!#]")
_SIGN_OF_OTHER_JOBS = re.compile(r"(?i)qsub|#\\?\$")
_QSUB = re.compile(r"qsub|\$\{?(?i:qsub)\}?")
_RUNS_ITS_ARGUMENTS = ("command", "exec", "nohup", "time")
_ONLY_PBS = re.compile(r"\s-(?:[WFJIkd]\s|j\s+(?:oe|eo)\b)|\b(?:walltime|select|ppn|ncpus)=|\.pbs\b")
_ONLY_GRID_ENGINE = re.compile(
    r"(?m)^(?:#\$ -|[^#\n]*(?:\s-(?:cwd|pe|hold_jid|terse|sync|wd)\s|\bh_(?:rt|vmem)=))"
)
_TEMPLATE_STATEMENT = re.compile(
    r"(?m)^[ \t]*(?:[@#%]?\{\S|<%|\[%|%\(|__\w+__)"
)  # it may add or drop directives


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
        if finding.code == ASSUMED.id:
            return finding  # it is about the dump
        if self.kind is Kind.SCRIPT:
            return finding if span else replace(finding, span=self.span)
        origins = (
            e.origin(span.start, span.end) for e in self.excerpts if span and e.text == span.source.text
        )
        return replace(finding, span=next(origins, self.span), fix=finding.fix and Fix(str(finding.fix)))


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
    quoted = [found.start() for found in _DIRECTIVE.finditer(source.text) if script.quoted_at(found.start())]
    is_job = _has_own_directives(script, source, quoted[0] if quoted else None)
    others = [*_written_jobs(script, source, is_job), *_qsub_lines(script, is_job)]
    others.sort(key=lambda job: job.span.start)
    return others if (others or quoted) and not is_job else [_whole_file(source), *others]


def _has_own_directives(script: shell.Script, source: Source, first_written: int | None) -> bool:
    lines = (found.end() - 1 for found in _MEANT_AS_DIRECTIVE.finditer(source.text))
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
        return _job(Kind.WRITTEN, text.origin(0, 0), script=text, unknown=EVERY_OPTION)
    parts = list(text.unknown_parts())
    names = listing(dict.fromkeys(part.text for part in parts))
    message = f"this is a template, so what replaces {names} is not checked"
    note = codes.TEMPLATE(message, parts[0], "fill it in before you submit it")
    unknown = EVERY_OPTION if _TEMPLATE_STATEMENT.search(source.text) else frozenset()
    return _job(Kind.TEMPLATE, start, script=text, unknown=unknown, findings=[note])


def _job(
    kind: Kind,
    span: Span,
    *,
    script: Excerpt | None = None,
    arguments: Excerpt | None = None,
    unknown: frozenset[str] = frozenset(),
    findings: Sequence[Diagnostic] = (),
) -> FoundJob:
    sieve = Sieve()
    script = script and sieve.directives(script)
    arguments = arguments and sieve.command_line(arguments)
    words = arguments.text if arguments else ""
    request = Request.parse(words)
    if script and script.text and request.script is None:
        request = Request.from_text(script.text, words)
    elif not request.flag("-b"):
        unknown = EVERY_OPTION  # the script's directives may give any
    excerpts = tuple(filter(None, (script, arguments)))
    return FoundJob(
        kind, request, span, unknown | sieve.unknown_options, (*findings, *sieve.findings), excerpts
    )


def _qsub_words(command: shell.Command) -> tuple[Span, ...]:
    """The words of a command from `qsub` on, or none if it runs another program."""
    while command.name in _RUNS_ITS_ARGUMENTS and command.words[1:]:
        command = command._replace(words=command.words[1:])
    return command.words if _QSUB.fullmatch(command.name) else ()


def _qsub_lines(script: shell.Script, in_a_job: bool) -> list[FoundJob]:
    commands = [(words, each.here_document) for each in script.commands if (words := _qsub_words(each))]
    jobs = [_qsub_line(words, document, in_a_job) for words, document in commands]
    kept = [value for value in script.values if re.match(r"""["']qsub[ \t]+-""", value.text)]
    jobs += map(_qsub_line_in_variable, kept)
    lines = [*(words[0].to(words[-1]) for words, _ in commands), *kept]
    note = _qsub_of_pbs(lines) or _qsub_of_a_site(jobs)
    return [FoundJob(Kind.QSUB_LINE, Request(), jobs[0].span, EVERY_OPTION, (note,))] if note else jobs


def _qsub_line(words: Sequence[Span], document: shell.HereDocument | None, in_a_job: bool) -> FoundJob:
    escaped = [
        expanded_word(word).sub(r"""[ \t\r\n'"\\]""", _escaped).sub(r"\A\Z", "''") for word in words[1:]
    ]
    arguments = Excerpt.joined(escaped, " ") if escaped else None
    text = expanded_document(document) if document else None
    early = [] if in_a_job else [*expanded_too_early(arguments), *expanded_too_early(text)]
    findings = [*early, *unquoted_expression(words), *output_taken_for_job_number(words)]
    return _job(Kind.QSUB_LINE, words[0], script=text, arguments=arguments, findings=findings)


def _qsub_line_in_variable(value: Span) -> FoundJob:
    """A command such as `cmd="qsub -N fit"`, which a shell may read again, and with more words after it."""
    known = expanded_word(value).sub(r"\Aqsub", "").sub(r"(?s)[|;<>&$`{].*", UNKNOWN)
    arguments = known.sub(r"\Z", f" {UNKNOWN}")
    return _job(Kind.QSUB_LINE, value, arguments=arguments, unknown=EVERY_OPTION)


def _qsub_of_pbs(lines: Sequence[Span]) -> Diagnostic | None:
    """The note for a qsub line that only PBS would take, if nothing in the script is for Grid Engine."""
    if not lines or _ONLY_GRID_ENGINE.search(text := lines[0].source.text):
        return None
    sign = next((line for line in lines if "\n#PBS" in text or _ONLY_PBS.search(line.text)), None)
    message = "this is the qsub of PBS, so the script's qsub lines are not checked"
    return codes.OTHER_QSUB(message, sign) if sign else None


def _qsub_of_a_site(jobs: Sequence[FoundJob]) -> Diagnostic | None:
    """The note for a wrapper that takes options such as `--time`. Only one such line is taken for a slip."""
    spans = [span for job in jobs if (span := _long_option(job))]
    if len(spans) < 2:
        return None
    message = f"Grid Engine has no {spans[0].text}, so this qsub is taken for a wrapper and is not checked"
    return codes.OTHER_QSUB(message, spans[0])


def _long_option(job: FoundJob) -> Span | None:
    unknown = (job.placed(each).span for each in job.request.diagnostics if each.code == UNKNOWN_OPTION.id)
    return next((span for span in unknown if span and span.text.startswith("--")), None)


def _escaped(character: str) -> str:
    return "\\" + character.replace("\n", " ")


def _written_jobs(script: shell.Script, source: Source, in_a_job: bool) -> Iterator[FoundJob]:
    if not any(script.quoted_at(found.start()) for found in re.finditer(r"#\\?\$[ \t]*-", source.text)):
        return
    given_to_qsub = EVERY_OPTION & {word.text for each in script.commands for word in _qsub_words(each)}
    # The pieces of a text may be written only sometimes, and a variable's value may be only one of them.
    texts = [(pieces, EVERY_OPTION if pieces[1:] else given_to_qsub) for pieces in _written_texts(script)]
    texts += [([expanded_word(value)], EVERY_OPTION) for value in script.values if "#" in value.text]
    for pieces, unknown in texts:
        text = Excerpt.joined(pieces, "\n")
        is_indented_job = re.match(r"\s*#!", text.text) and _MEANT_AS_DIRECTIVE.search(text.text)
        if _DIRECTIVE.search(text.text) or is_indented_job or lost_prefixes(text):
            early = [] if in_a_job else list(expanded_too_early(text))
            findings = [*lost_prefixes(text)[:1], *early]
            yield _job(Kind.WRITTEN, text.origin(0, 0), script=text, unknown=unknown, findings=findings)


def _written_texts(script: shell.Script) -> list[list[Excerpt]]:
    """The pieces of each text that the script writes: what goes to one file, or what one block prints."""
    texts: list[list[Excerpt]] = []
    unfinished: dict[str | int, list[Excerpt]] = {}
    for command in script.commands:
        if _qsub_words(command) or not (piece := _printed(command)):
            continue
        target = command.output.strip("\"'") or command.block
        is_start = piece.text.lstrip().startswith("#!") or (command.output and not command.appends)
        if is_start or target not in unfinished:
            texts.append([])
            unfinished[target] = texts[-1]
        unfinished[target].append(piece)
    return texts


def _printed(command: shell.Command) -> Excerpt | None:
    if command.here_document:
        return expanded_document(command.here_document)
    words = [word for word in command.words[1:] if not re.fullmatch("-[neE]+|--", word.text)]
    if command.name not in ("echo", "printf") or not words:
        return None
    if command.name == "printf":
        return expanded_word(words[0]).sub(r"%[-0-9.]*[sdifb]", UNKNOWN).sub(r"\\n", "\n").sub(r"\\t", "\t")
    text = Excerpt.joined([expanded_word(word) for word in words], " ").sub(r"\\n", "\n").sub(r"\\t", "\t")
    return text.sub(r" \Z", UNKNOWN if command.words[1].text == "-n" else "")
