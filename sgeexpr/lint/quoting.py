"""Checks of arguments that were written for a shell, or pasted from a document."""

import re
from collections.abc import Iterator

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Span, Word, note_if
from sgeexpr.conditions import Demands
from sgeexpr.model import Configuration
from sgeexpr.request import Option, Request
from sgeexpr.request.lists import split_variables
from sgeexpr.request.table import ENTRIES
from sgeexpr.request.words import COMMAND_LINE

_PATHS = ("-o", "-e", "-i", "-wd")
_PATH_VARIABLES = ("$HOME", "$USER", "$JOB_ID", "$JOB_NAME", "$HOSTNAME", "$TASK_ID")
_PATTERNS = ("-l", "-q", "-masterq", "-pe")
_VARIABLE = re.compile(r"\$(?:\w+|\{[^}]*\}?|\([^)]*\)?)|`[^`]*`?", re.ASCII)
_SAME_VARIABLE = {
    "$SGE_TASK_ID": "$TASK_ID",
    "$PBS_JOBID": "$JOB_ID",
    "$PBS_JOBNAME": "$JOB_NAME",
    "$PBS_ARRAYID": "$TASK_ID",
    "$SLURM_JOB_ID": "$JOB_ID",
}
_SLURM_PLACEHOLDERS = {
    "%j": "$JOB_ID",
    "%J": "$JOB_ID",
    "%A": "$JOB_ID",
    "%a": "$TASK_ID",
    "%x": "$JOB_NAME",
    "%u": "$USER",
    "%N": "$HOSTNAME",
}
_PLACEHOLDER = re.compile(f"({'|'.join(_SLURM_PLACEHOLDERS)})(?![A-Za-z0-9])")
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e\udc91\udc92\udc93\udc94"
_ODD = re.compile(f"[{_CURLY_QUOTES}\0-\b\n-\x1f\x7f-\xa0\u2000-\u2015\u202f\u2212\ufeff\udc80-\udcff]")
_QUOTED = re.compile(r"""(?:[^ \t'"]++|'[^']*+'|"[^"]*+")++""")


def _arguments(request: Request) -> Iterator[tuple[Option, Word]]:
    return ((option, word) for option in request.written if option.name != "-C" for word in option.args)


def variables(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for option, word in _arguments(demands.request):
        if option.name in ("-v", "-ac", "-sc") and word.span.file == COMMAND_LINE:
            continue  # a shell has read this already, so a remaining $ is meant
        known = _PATH_VARIABLES if option.name in _PATHS else ("$USER",) if option.name == "-M" else ()
        by_advice: dict[str, Diagnostic] = {}  # variables that one change would mend get one finding
        for found in _VARIABLE.finditer(word.text):
            if not found[0].startswith(known):
                span = word.slice(*found.span()).span
                advice = _advice(option.name, word, found[0]) or _expanded(found[0], span, known)
                finding = codes.SHELL_VARIABLE(f"{found[0]} is not expanded", span, advice)
                job_still_runs = option.name in ("-N", "-M")
                by_advice.setdefault(str(advice), note_if(job_still_runs, finding))
        yield from by_advice.values()


def _advice(option: str, word: Word, variable: str) -> str | None:
    """Advice for a variable where moving the option to qsub's command line would not help, or else None."""
    name = variable.strip("${}()`")
    if option in _PATHS and name in ("PWD", "pwd", "SGE_O_WORKDIR", "PBS_O_WORKDIR"):
        return "write -cwd instead" if word.text == variable else "write a relative path, and add -cwd"
    if name == "NSLOTS" or (option not in _PATHS and name in ("JOB_ID", "TASK_ID", "SGE_TASK_ID")):
        return "it has a value only once the job runs, so use it in the script's commands"
    if option == "-v" and f"{name}={variable}" in word.text.split(","):
        return f"write -v {name}, which passes on the value that it has where qsub runs"
    return None


def _expanded(variable: str, span: Span, known: tuple[str, ...]) -> Fix:
    bare = re.sub("[{}]", "", variable)
    if (meant := _SAME_VARIABLE.get(bare, bare)) in known:
        # Without its braces, `${JOB_NAME}_out` would be another variable to whatever else may fill it in.
        runs_on = re.match(r"\w", span.source.text[span.end : span.end + 1])
        return Fix(f"write {meant}", span, meant, safe=span.text == variable and not runs_on)
    return Fix("give the option on qsub's command line, where the shell expands it")


def placeholders(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for option in demands.request.all("-o", "-e", "-i"):
        for found in _PLACEHOLDER.finditer(option.args[0].text):
            span, meant = option.args[0].slice(*found.span()).span, _SLURM_PLACEHOLDERS[found[0]]
            message = f"{found[0]} is Slurm's, and stays in the file's name"
            yield codes.FOREIGN_PLACEHOLDER(message, span, Fix(f"write {meant}", span, meant))


def odd_characters(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for option, word in _arguments(demands.request):
        if not (found := _ODD.search(word.text)):
            continue
        if found[0] in _CURLY_QUOTES:
            # Straight quotes would take the rest of the line; none are needed where there is no blank.
            bare = re.sub(f"[{_CURLY_QUOTES}]", "", word.span.text)
            in_pairs = len(word.span.text) - len(bare) == 2 and word.text[-1] in _CURLY_QUOTES
            fix = Fix("take them out", word.span, bare, safe=in_pairs and word.offsets is None and bool(bare))
            yield codes.ODD_CHARACTER(
                f"curly quotes become part of the argument of {option.name}", word.span, fix
            )
        else:
            message = f"the argument of {option.name} holds {_described(found[0])}"
            yield codes.ODD_CHARACTER(message, word.slice(*found.span()).span, "type it anew")


def _described(character: str) -> str:
    from unicodedata import name

    if character >= "\udc80" and character <= "\udcff":
        return "a byte that is not UTF-8"
    return f"the character U+{ord(character):04X} ({name(character, 'a control character').lower()})"


def quotes_in_files(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    for option, word in _arguments(request):
        span = word.span
        if span.file == COMMAND_LINE or word.offsets is None or not re.search("['\"]", span.text):
            continue
        meant = _QUOTED.match(span.text)
        rest = span.text[meant.end() :] if meant else span.text
        if rest.startswith(("'", '"')):
            cut = span.source.text.startswith("#", span.end)
            why = '"#" ends the line even inside quotes' if cut else "the quote is not closed, and is dropped"
            yield codes.QUOTING_GOES_WRONG(f'{why}: the argument is "{word}"', span)
        elif rest:
            tail = Span(span.source, span.end - len(rest.lstrip(" \t")), span.end)
            gap = Span(span.source, span.end - len(rest), tail.start)
            message = f'after a quote the line is one word, so {option.name} gets "{word}"'
            yield codes.QUOTE_TAKES_THE_LINE(message, tail, _line_break(request, option, gap, tail))


def _line_break(request: Request, option: Option, gap: Span, tail: Span) -> Fix:
    text = gap.source.text
    if tail.text.split()[0] not in ENTRIES:
        return Fix("leave the quotes out, or put the quoted argument last on its line")
    line_end = "\r\n" if text[gap.end :].partition("\n")[0].endswith("\r") else "\n"
    start = f"{request.prefix} " if gap.source is request.source else ""
    context = "-soft " * (not option.hard) + f"-scope {option.scope} " * (option.scope != "global")
    return Fix("move the rest to a line of its own", gap, line_end + start + context, safe=True)


def shell_escapes(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for option, word in _arguments(demands.request):
        if option.name not in _PATTERNS:
            continue
        if word.span.file == COMMAND_LINE:
            if found := re.search("['\"]", word.text):
                message = f'the quotes reach qsub, and stay in "{word}"'
                yield codes.QUOTING_GOES_WRONG(
                    message, word.span, "quotes are for the shell: give one pair only"
                )
        elif found := shell_escape(word):
            fix = Fix("take it out", word.span, re.sub(r"\\(?=[][*?!|&()])", "", word.span.text))
            message = "no shell reads this line, so the backslash stays"
            yield codes.QUOTING_GOES_WRONG(message, word.slice(*found.span()).span, fix)


def shell_escape(word: Word) -> re.Match[str] | None:
    """A backslash that was meant for a shell, in a file that none reads. It spoils the whole expression."""
    return None if word.span.file == COMMAND_LINE else re.search(r"\\(?=[*?!|&()])", word.text)


def commas_in_variables(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for option in demands.request.all("-v"):
        assigned = None
        for item in split_variables(option.args[0]):
            if "=" in item.text:
                assigned = item
            elif assigned and not re.fullmatch(r"[A-Z_][A-Z0-9_]+|[a-z]+_proxy", item.text):
                message = f'the comma ends "{assigned}", and "{item}" is read as a variable'
                yield codes.COMMA_IN_VARIABLE(
                    message, item.span, "export the variable, and give -v its name only"
                )
                assigned = None


CHECKS = (variables, placeholders, odd_characters, quotes_in_files, shell_escapes, commas_in_variables)
