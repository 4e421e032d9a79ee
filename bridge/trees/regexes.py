"""Globs as regular expressions with as few backslashes as can be, since the two syntaxes read those apart."""

import re
from collections.abc import Sequence

from sgeexpr.surface import Glob, glob, tree

_TOKEN = re.compile(r"(?P<set>\[(?:\\.|[^\]\\])*\])|\\(?P<escaped>[.$*+?(){}|\[\]])|\\.|(?P<any>\.)")
_ESCAPE_IN_SET = re.compile(r"(?:(?<=^\[)|(?<=^\[\^))\\(-)|\\(-)(?=\]$)|\\([&~|:.=])|\\.")
_DOT = ord(".")


def anchored(globs: Sequence[Glob], *, first_label: bool = False) -> str:
    """A regex for the values that match one of the globs, or with `first_label` up to their first dot."""
    bodies = "|".join(_body(each, first_label) for each in globs)
    return "^" + (bodies if len(globs) == 1 else f"({bodies})") + ("([.]|$)" if first_label else "$")


def of_expression(expression: tree.Node) -> str:
    """A whole expression, as assertions at the start of the value."""
    return "^" + tree.fold(
        expression,
        operand=lambda operand: f"(?={_body(operand.parts, False)}$)",
        not_=lambda inner: f"(?!{inner})",
        and_="".join,
        or_=lambda choices: f"(?:{'|'.join(choices)})",
    )


def ignores_case(globs: Sequence[Glob]) -> bool:
    """Whether the option `i` does the same as lowering the value. It does not for `[[:upper:]]`."""
    return all(
        part == part.lower() if isinstance(part, bytes) else part == frozenset(bytes(part).swapcase())
        for each in globs
        for part in each
        if part is not glob.STAR
    )


def _body(parts: Glob, first_label: bool) -> str:
    def plainly(token: re.Match[str]) -> str:
        if token["set"]:
            return _ESCAPE_IN_SET.sub(lambda found: found[found.lastindex or 0], token[0])
        if token["escaped"]:
            return "]" if token["escaped"] == "]" else f"[{token['escaped']}]"
        return "[^.]" if token["any"] and first_label else token[0]

    if first_label:
        if any(isinstance(part, bytes) and _DOT in part for part in parts):
            parts = glob.NEVER
        parts = tuple(part - {_DOT} if isinstance(part, frozenset) else part for part in parts)
    return _TOKEN.sub(plainly, glob.regex(parts))
