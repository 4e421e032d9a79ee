"""Mistakes in how a script runs qsub or writes a job: those that the shell has a part in."""

import re
from collections.abc import Iterator, Sequence

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.lint import shell
from sgeexpr.lint.excerpts import UNKNOWN, Excerpt

_SET_IN_A_JOB = re.compile(r"\$\{?(JOB_ID|TASK_ID|SGE_TASK_ID|NSLOTS)\}?")
_CAPTURED = re.compile(r"""(?:^|[\s;])(\w+)="?(?:\$\(|`)\s*\Z""")


def lost_prefixes(text: Excerpt) -> list[Diagnostic]:
    """Directives such as `#$-cwd` in text that the shell expands."""
    spans = (text.origin(*found.span(1)) for found in re.finditer(rf"(?m)^#({UNKNOWN})", text.text))
    message = 'the shell expands "$-" while it writes the job, so this line is no directive there'
    return [codes.EXPANDED_TOO_EARLY(message, span, 'write "#$ -"') for span in spans if span.text == "$-"]


def expanded_too_early(text: Excerpt | None) -> Iterator[Diagnostic]:
    """Variables that only a job has, in the options or the script that a shell prepares for it."""
    reported = set()
    for part in text.unknown_parts() if text else ():
        found = _SET_IN_A_JOB.fullmatch(part.text)
        if not found or found[1] in reported or shell.assigns(part.source, found[1]):
            continue
        if not re.match(r"\s*#(?!\\?\$)|.*-hold_jid\s+\S*\Z", part.line_text[: part.column - 1]):
            reported.add(found[1])
            message = f"the shell expands {part.text} before the job exists, so it is empty"
            yield codes.EXPANDED_TOO_EARLY(message, part, f"write \\${found[1]} to leave it to the job")


def unquoted_expression(words: Sequence[Span]) -> Iterator[Diagnostic]:
    """A qsub line that the shell ends in the middle of an expression, as in `-l h=node1|node2`."""
    last = words[-1]
    found = re.match(r"[|&](?![|&>]|(?:awk|cut|grep|sed|tee|tr|perl)\b)[\w!@*]\S*", _rest_of_line(last))
    if found and words[1:] and words[-2].text in ("-l", "-q", "-masterq"):
        span = Span(last.source, last.start, last.end + found.end())
        message = f'the shell ends the command at "{found[0][0]}", so qsub gets only {last.text}'
        yield codes.QUOTING_GOES_WRONG(message, span, f"write '{span.text}' in quotes")


def output_taken_for_job_number(words: Sequence[Span]) -> Iterator[Diagnostic]:
    """A qsub line whose whole output is kept in a variable, which then goes to -hold_jid as it is."""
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
