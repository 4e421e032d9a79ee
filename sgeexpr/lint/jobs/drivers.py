"""The jobs that a shell script submits with qsub, and mistakes in how the shell passes their options."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sgeexpr.codes import lint as codes
from sgeexpr.codes.options import UNKNOWN_OPTION
from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.lint import shell
from sgeexpr.lint.jobs.excerpts import UNKNOWN, Excerpt, expanded_document, expanded_word
from sgeexpr.lint.jobs.found import FoundJob, Kind, expanded_too_early, found_job
from sgeexpr.lint.jobs.unknowns import EVERY_OPTION
from sgeexpr.request import Request

_QSUB = re.compile(r"qsub|\$\{?(?i:qsub)\}?")
_RUNS_ITS_ARGUMENTS = ("command", "env", "exec", "nice", "nohup", "sudo", "time", "timeout")
_ONLY_PBS = re.compile(r"\s-(?:[WFJIkd]\s|j\s+(?:oe|eo)\b)|\b(?:walltime|select|ppn|ncpus)=|\.pbs\b")
_ONLY_GRID_ENGINE = re.compile(
    r"(?m)^(?:#\$ -|[^#\n]*(?:\s-(?:cwd|pe|hold_jid|terse|sync|wd)\s|\bh_(?:rt|vmem)=))"
)
_STARTS_WITH_QSUB = re.compile(r"""["'] *qsub[ \t]+-""")
_TAKE_A_COMMAND = ("eval", "--cluster", "--cluster-sync")  # the last two are options of Snakemake
_CAPTURED = re.compile(r"""(?:^|[\s;])(\w+)="?(?:\$\(|`)\s*\Z""")


def qsub_words(command: shell.Command) -> tuple[Span, ...]:
    """The words of a command from `qsub` on, or none if it runs another program."""
    for start in range(len(command.words) if command.name in _RUNS_ITS_ARGUMENTS else 1):
        if _QSUB.fullmatch(shell.program_name(command.words[start])):
            return command.words[start:]
    return ()


def qsub_lines(script: shell.Script, in_a_job: bool) -> list[FoundJob]:
    """A job for each qsub line of a script. The lines that are for another scheduler get one note instead."""
    jobs = [
        _qsub_line(words, command, following, in_a_job)
        for command, following in pairwise([*script.commands, None])
        if command and (words := qsub_words(command))
    ]
    pairs = (pair for command in script.commands for pair in pairwise(command.words))
    strings = [*script.values, *(word for before, word in pairs if before.text in _TAKE_A_COMMAND)]
    jobs += (_qsub_line_in_string(string) for string in strings if _STARTS_WITH_QSUB.match(string.text))
    others, why = _for_pbs(jobs), "this is the qsub of PBS"
    if not others and len(options := list(filter(None, map(_long_option, jobs)))) > 1:  # one may be a slip
        others, why = jobs, f"Grid Engine has no {options[0]}, so this qsub is taken for a site's wrapper"
    if not others:
        return jobs
    first, starts = others[0].span, {job.span.start for job in others}
    note = codes.OTHER_QSUB(f"{why}; {counted(len(others), 'qsub line')} left unchecked", first)
    ours = [job for job in jobs if job.span.start not in starts]
    return [FoundJob(Kind.QSUB_LINE, Request(), first, EVERY_OPTION, (note,)), *ours]


def _for_pbs(jobs: list[FoundJob]) -> list[FoundJob]:
    """All the jobs of a script that is for PBS, or those for PBS in a script that serves both schedulers."""
    text = jobs[0].span.source.text if jobs else ""
    plainly = [job for job in jobs if _ONLY_PBS.search(job.span.text)]
    if _ONLY_GRID_ENGINE.search(text):
        return plainly if re.search(r"PBS|(?i:\bpbs\b|torque)", text) else []
    return jobs if plainly or "\n#PBS" in text else []


def _long_option(job: FoundJob) -> str | None:
    spans = (each.span for each in job.request.diagnostics if each.code == UNKNOWN_OPTION.id)
    return next((span.text.partition("=")[0] for span in spans if span and span.text.startswith("--")), None)


def _qsub_line(
    words: Sequence[Span], command: shell.Command, following: shell.Command | None, in_a_job: bool
) -> FoundJob:
    escaped = [
        expanded_word(word).sub(r"""[ \t\r\n'"\\]""", _escaped).sub(r"\A\Z", "''") for word in words[1:]
    ]
    arguments = Excerpt.joined(escaped, " ") if escaped else None
    text = expanded_document(command.here_document) if command.here_document else None
    early = [] if in_a_job else [*expanded_too_early(arguments), *expanded_too_early(text)]
    findings = [*early, *_unquoted_expression(words), *_output_taken_for_job_number(words)]
    if following and following.words[0].text in EVERY_OPTION:
        message = "the qsub command has ended before this line, so the shell runs the line as a command"
        advice = "end each line of the command with a backslash, with no blank or comment after it"
        findings.append(codes.QUOTING_GOES_WRONG(message, following.words[0], advice))
    return found_job(
        Kind.QSUB_LINE, words[0].to(words[-1]), script=text, arguments=arguments, findings=findings
    )


def _escaped(character: str) -> str:
    return "\\" + character.replace("\n", " ")


def _qsub_line_in_string(value: Span) -> FoundJob:
    """The job of a string such as `cmd="qsub -N fit"`, which may be run with more words after it."""
    known = expanded_word(value).sub(r"\A *qsub", "").sub(r"\{[^{}]*\}|(?s:[|;<>&$`{].*)", UNKNOWN)
    arguments = known.sub(r"\Z", f" {UNKNOWN}")
    return found_job(Kind.QSUB_LINE, value, arguments=arguments, unknown=EVERY_OPTION)


def _unquoted_expression(words: Sequence[Span]) -> Iterator[Diagnostic]:
    """Report a qsub line that the shell ends in the middle of an expression, as in `-l h=node1|node2`."""
    last = words[-1]
    found = re.match(r"[|&](?![|&>]|(?:awk|cut|grep|sed|tee|tr|perl)\b)[\w!@*]\S*", _rest_of_line(last))
    if found and words[1:] and words[-2].text in ("-l", "-q", "-masterq"):
        span = Span(last.source, last.start, last.end + found.end())
        message = f'the shell ends the command at "{found[0][0]}", so qsub gets only {last.text}'
        yield codes.QUOTING_GOES_WRONG(message, span, f"write '{span.text}' in quotes")


def _output_taken_for_job_number(words: Sequence[Span]) -> Iterator[Diagnostic]:
    """Report a qsub line whose whole output is kept in a variable, and then given to -hold_jid."""
    qsub, texts = words[0], [word.text for word in words]
    captured = _CAPTURED.search(qsub.line_text[: qsub.column - 1])
    if not captured or not re.match(r"\s*[)`]", _rest_of_line(words[-1])):
        return
    name, later = captured[1], qsub.source.text[words[-1].end :]
    use = re.search(rf"-hold_jid(?:_ad)?\s+[^\s`(]*\$(?:{name}\b|\{{{name}\}})", later)
    if not use or re.search(rf"\b{name}=", later[: use.start()]):
        return
    if "-terse" in texts and "-t" in texts:
        message = f"for an array, -terse prints the tasks too, as in 42.1-9:1, and -hold_jid refuses ${name}"
        yield codes.NOT_A_JOB_NUMBER(message, qsub, f"give -hold_jid ${{{name}%%.*}}")
    elif "terse" not in qsub.source.text:
        message = f'${name} will hold the sentence "Your job ... has been submitted", and goes to -hold_jid'
        yield codes.NOT_A_JOB_NUMBER(message, qsub, "add -terse, so that qsub prints only the job's number")


def _rest_of_line(span: Span) -> str:
    end = Span(span.source, span.end, span.end)
    return end.line_text[end.column - 1 :]
