"""Checks of the script as a file: where its directives stand, and how it was saved."""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import islice

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Source, Span, note_if
from sgeexpr.conditions import Demands
from sgeexpr.lint import shell
from sgeexpr.model import Configuration
from sgeexpr.request import Request
from sgeexpr.request.table import ENTRIES

MAX_IGNORED_LINES = 100  # reported for one script
_LINES_OF_A_HEADER = 4

_DIRECTIVE = re.compile(r"^\ufeff?#\$", re.MULTILINE)
_NEAR_DIRECTIVE = re.compile(r"^([ \t]+#\$|#[ \t]+\$|\$#|#[S&]|#!\$|#)[ \t]*(-\w+)(?!\S)", re.MULTILINE)
_SCHEDULERS = {"SBATCH": "Slurm", "PBS": "PBS", "BSUB": "LSF"}
_FOREIGN_DIRECTIVE = re.compile(rf"^#({'|'.join(_SCHEDULERS)})[ \t]+-", re.MULTILINE)
_COMMAND = re.compile(r"^[ \t]*+[^#\s\ufeff]", re.MULTILINE)
_NEAR_INTERPRETER = re.compile(r"(?m)^[ \t]*(#!|#[ \t]*!?)[ \t]*(/(?:usr/)?bin/(?:env )?\w*sh)\b")
_BEYOND_SH = re.compile(
    r"(?m)^[^#\n]*(?:\w=\(|\[\[ |<\(|<<<|\{\w+\.\.\w+\}|\bfor ?\(\(|\bsetenv |\bforeach )"
)

Check = Callable[[Demands, Configuration | None], Iterator[Diagnostic]]


def of_script(check: Callable[[Request, Source], Iterator[Diagnostic]]) -> Check:
    """Make a check of a script's text run only on requests whose script was read."""

    @wraps(check)
    def if_read(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
        source = demands.request.source
        return check(demands.request, source) if source and "\0" not in source.text else iter(())

    return if_read


def header_end(source: Source) -> int:
    """The offset of a script's first command, or its length if it has only comments."""
    command = _COMMAND.search(source.text)
    return command.end() - 1 if command else len(source.text)


def quoted_at(source: Source, offset: int) -> Span | None:
    """The string or here-document of a shell script in which an offset lies."""
    is_late = offset > header_end(source) and shell.is_shell(source)
    return shell.parsed(source).quoted_at(offset) if is_late else None


@of_script
def ignored_lines(request: Request, source: Source) -> Iterator[Diagnostic]:
    if request.prefix != "#$":
        return
    near = (
        found for found in _NEAR_DIRECTIVE.finditer(source.text) if found[2] in ENTRIES and _is_meant(found)
    )
    ignored = [found for found in islice(near, MAX_IGNORED_LINES) if not quoted_at(source, found.end(1))]
    some_are_read = _DIRECTIVE.search(source.text)
    code = codes.IGNORED_LINE if some_are_read else codes.NO_DIRECTIVE_IS_READ
    others = f" and {len(ignored) - 1} more like it" if ignored[1:] and not some_are_read else ""
    for found in ignored if some_are_read else ignored[:1]:
        why = "it is indented" if found[1][0] in " \t" else 'it does not start with "#$"'
        fix = Fix(
            'start it with "#$", or with "##$" if it is switched off', Span(source, *found.span(1)), "#$"
        )
        yield code(f"qsub ignores this line{others}: {why}", Span(source, *found.span()), fix)


def _is_meant(found: re.Match[str]) -> bool:
    """Whether a line was meant as a directive. `#-l h_rt=60` was, but `# -o  the log` is a comment."""
    return found[1] != "#" or found.end(1) == found.start(2)


@of_script
def foreign_directives(request: Request, source: Source) -> Iterator[Diagnostic]:
    if request.prefix != "#$":
        return
    firsts = {found[1]: found for found in reversed([*_FOREIGN_DIRECTIVE.finditer(source.text)])}
    for name, found in reversed(firsts.items()):
        span = Span(source, found.start(), found.end(1))
        if quoted_at(source, span.start) or _serves_both(request, source, name):
            continue
        if not _DIRECTIVE.search(source.text):
            message = f"the script has directives for {_SCHEDULERS[name]}, and none for Grid Engine"
            yield codes.NO_DIRECTIVE_IS_READ(message, span, 'add lines that start with "#$"')
            return
        message = f"#{name} lines are for {_SCHEDULERS[name]}, and do nothing under Grid Engine"
        yield codes.FOREIGN_DIRECTIVE(message, span, 'give what the job needs on a "#$" line too')


def _serves_both(request: Request, source: Source, prefix: str) -> bool:
    """Whether a script has a whole header for Grid Engine and another one, rather than a stray line."""
    return min(len(request.written), source.text.count(f"\n#{prefix}")) >= _LINES_OF_A_HEADER


@of_script
def late_directives(request: Request, source: Source) -> Iterator[Diagnostic]:
    if not request.prefix.startswith("#") or not shell.is_shell(source):
        return
    end_of_header, reported = header_end(source), set[object]()
    for span in (option.span for option in request.written if option.span.source is source):
        if span.start < end_of_header:
            continue
        script = shell.parsed(source)
        quoted = script.quoted_at(span.start)
        place = quoted or script.block_at(span.start)
        if not place or place in reported:
            continue
        reported.add(place)
        if quoted:
            message = "qsub reads the directives in this text too, and applies them to the job that writes it"
            advice = 'start these lines with "#\\$", or write them from another file'
            yield codes.DIRECTIVE_IN_HERE_DOCUMENT(message, span, advice)
        else:
            message = f"this directive stands in {place}, but qsub reads it before the script runs"
            advice = "to choose when you submit, give the option on qsub's command line; else move it up"
            yield codes.CONDITIONAL_DIRECTIVE(message, span, advice)


@of_script
def interpreter_line(request: Request, source: Source) -> Iterator[Diagnostic]:
    if shell.interpreter(source) or request.path("-S"):
        return
    found = _NEAR_INTERPRETER.search(source.text, 0, header_end(source))
    if found:
        why = "is not the very start of the file" if found[1] == "#!" else 'does not start with "#!"'
        advice = f"make #!{found[2]} the first line, or add -S {found[2]}"
        finding = codes.INTERPRETER_LINE(
            f"this line {why}, so it does not choose the shell", Span(source, *found.span()), advice
        )
        yield note_if(not _BEYOND_SH.search(source.text), finding)


@of_script
def byte_order_mark(_: Request, source: Source) -> Iterator[Diagnostic]:
    if source.text.startswith("\ufeff"):
        mark = Span(source, 0, 1)
        fix = Fix("take it out", mark, "", safe=True)
        yield codes.BYTE_ORDER_MARK("a byte order mark hides the first line", mark, fix)


@of_script
def carriage_returns(request: Request, source: Source) -> Iterator[Diagnostic]:
    text = source.text
    if "\r" not in text:
        return
    if found := re.search(r"\r(?=#\$)" if "\n" in text else "\r", text):
        message = "lines end in CR alone, so qsub takes them all for one"
    elif found := re.search(r"\r$", text, re.MULTILINE):
        if (interpreter := request.path("-S")) and not interpreter.text.endswith("sh"):
            return  # Python, Perl and R read such lines, and -S passes over the first one
        message = "lines end in CR LF: qsub reads the directives, but the shell takes the CR for text"
    else:
        return
    advice = "save the file with Unix line ends, or run dos2unix on it"
    yield codes.CARRIAGE_RETURN(message, Span(source, *found.span()), advice)


CHECKS = (
    ignored_lines,
    foreign_directives,
    late_directives,
    interpreter_line,
    byte_order_mark,
    carriage_returns,
)
