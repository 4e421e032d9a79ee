"""The two syntaxes of `arguments` and `environment`: plain, and the newer one inside double quotes."""

from __future__ import annotations

import re

from classad.macros.lines import Line

_WORD = re.compile(r"(?:'(?:[^']|'')*+'|[^\s'])++|(')")
_QUOTED = re.compile(r"'((?:[^']|'')*+)'")


def arguments(value: Line) -> tuple[str, str]:
    """The job attribute that holds these arguments, and its value."""
    if value.text.startswith('"'):
        return "Arguments", joined(_words(value))
    if re.search(r'(?<!\\)"', value.text):
        raise value.error("to quote an argument, put all in double quotes and that one in single quotes")
    return "Args", " ".join(value.text.replace('\\"', '"').split())


def environment(value: Line) -> str:
    quoted = value.text.startswith('"')
    settings = _words(value) if quoted else filter(None, map(str.lstrip, value.text.split(";")))
    variables = {}
    for setting in settings:
        name, equals, _ = setting.partition("=")
        if not (name and equals):
            raise value.error(f'expected NAME=value in the environment, found "{setting[:60]}"')
        variables[name] = setting
    return joined([variables[name] for name in sorted(variables)])


def _words(value: Line) -> list[str]:
    inside = re.fullmatch(r'"((?:[^"]|"")*+)"\s*', value.text)
    if not inside:
        raise value.error('the value must end at its closing double quote; write "" for one inside it')
    words = []
    for word in _WORD.finditer(inside[1].replace('""', '"')):
        if word[1]:
            raise value.error("a single quote is never closed; write '' for one inside quotes")
        words.append(_QUOTED.sub(lambda quoted: quoted[1].replace("''", "'"), word[0]))
    return words


def joined(words: list[str]) -> str:
    """HTCondor quotes only the blanks and quotes within a word."""

    def protect(run: re.Match[str]) -> str:
        return "'" + run[0].replace("'", "''") + "'"

    return " ".join(re.sub(r"[\s']+", protect, word) or "''" for word in words)
