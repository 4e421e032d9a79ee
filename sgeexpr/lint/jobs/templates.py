"""Recognising the placeholders of a template, and the directives in the strings of a program."""

import os
import re

from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.lint import shell
from sgeexpr.lint.jobs.excerpts import UNKNOWN, Excerpt

_GRID_ENGINE_VARIABLE = r"(?:HOME|USER|JOB_ID|JOB_NAME|HOSTNAME|TASK_ID|SGE_TASK_ID)\b"
_PLACEHOLDERS = (
    r"\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|\[%.*?%\]",  # Jinja and Mustache, brew and ERB, Template Toolkit
    rf"(?<!\$)[@#%~]?\{{(?!{_GRID_ENGINE_VARIABLE})(?:\w+(?:[.:\[][\w'\".:\[\]]*)?)?(?<!\.\.\d)\}}",
    r"%\(\w+\)[sd]|(?<=[ =-])%[sd]",  # Python's and C's formats
    r"<[A-Za-z_][\w .-]*>|@[A-Z_]{3,}@|@@\w+@@|%%\w+%%|%[A-Z][A-Z_]*[A-Z]%",  # marks for sed, as are the next
    r"(?<![^\W_])__[A-Za-z]\w*?__|(?i:xxx\w+?xxx)|\b[A-Z_]+_(?:TAG|PLACEHOLDER)\b",
)
_BEFORE_A_NUMBER = (
    r"(?:-pe[ \t]+\S+[ \t]+|-tc?[ \t]+(?:\d+-)?|\b(?:[hs]_\w+|mem_free)=)(?!(?i:inf|true|false))"
)
_VARIABLES = rf"\$(?!{_GRID_ENGINE_VARIABLE})(?:\w+|\{{[^}}]*\}}|\([^)]*\))"
_CAPITALS, _ANY_NAME = (
    rf"{_BEFORE_A_NUMBER}(?P<name>{name})\b" for name in ("[A-Z][A-Z_]{2,}", r"[A-Za-z_]\w*")
)
_IN_ANY_FILE = re.compile("|".join((*_PLACEHOLDERS, _CAPITALS)))
# Once a file has one placeholder, any name that stands for a number is another.
_BESIDE_A_PLACEHOLDER = re.compile("|".join((*_PLACEHOLDERS, _ANY_NAME)))
# Where the file's name says that it is a template, variables and more names may be placeholders.
_IN_A_NAMED_TEMPLATE = re.compile("|".join((*_PLACEHOLDERS, _ANY_NAME, _VARIABLES)))
# In a program, a quote or an escape may end the string, and the rest of the line is then code.
_IN_A_STRING = re.compile("|".join((*_PLACEHOLDERS, _ANY_NAME, _VARIABLES, r"""%[-0-9.]*[sdif]|['"\\].*""")))
_TEMPLATE_NAME = re.compile(
    r"(?i)templ|tmpl|blueprint|skeleton|\.(tpl|j2|jinja2?|in|brew|erb|mako|mustache)\b"
)
_LONGEST_LINE = 2000  # searched for placeholders
_OPTIONS = re.compile(r"(?m)^#\$(?= |\t|-)((?:#\{|[^#\n])*)")
_ANY_DIRECTIVE = re.compile(r"""(?m)(?:^[ \t]*|(?<=['"]))(#\$[ \t]*-.*)""")


def with_placeholders_unknown(source: Source) -> Excerpt | None:
    """The script that a template or a program gives, or None if the file is a script as it stands."""
    if is_written_by_program(source):
        lines = [Span(source, *found.span(1)) for found in _ANY_DIRECTIVE.finditer(source.text)]
        text = Excerpt.joined([Excerpt.of(line) for line in lines], "\n")
        return text.edited(_placeholders(text.text, _IN_A_STRING))
    is_named = _TEMPLATE_NAME.search(os.path.basename(source.name))
    edits = _placeholders(source.text, _IN_A_NAMED_TEMPLATE) if is_named else placeholders_in(source.text)
    if not edits:
        return None
    return Excerpt.of(Span(source, 0, min(len(source.text), shell.MAX_PARSED_CHARACTERS))).edited(edits)


def placeholders_in(text: str) -> list[tuple[int, int, str]]:
    """The edits that mark as unknown the placeholders in the directives of any script."""
    return _placeholders(text, _IN_ANY_FILE) and _placeholders(text, _BESIDE_A_PLACEHOLDER)


def _placeholders(text: str, pattern: re.Pattern[str]) -> list[tuple[int, int, str]]:
    return [
        (*found.span("name" if found["name"] else 0), UNKNOWN)
        for line in _OPTIONS.finditer(text, 0, shell.MAX_PARSED_CHARACTERS)
        for found in pattern.finditer(text, line.start(1), min(line.end(1), line.start(1) + _LONGEST_LINE))
    ]


def is_written_by_program(source: Source) -> bool:
    """Whether a file in another language than the shell's has its first directive in a string or a value."""
    first = None if shell.is_shell(source) else _ANY_DIRECTIVE.search(source.text)
    if first is None:
        return False
    code = re.sub(r"(?m)^[ \t]*#.*", "", source.text[: first.start(1)])
    is_indented = Span(source, *first.span(1)).column > 1
    return bool(code.strip()) and (is_indented or "<<" in code or any(code.count(q) % 2 for q in "'\""))
