"""Patterns.

They are PCRE2, matched against bytes, and unanchored.
The option letters are `i` (ignore case), `m` (`^` and `$` match at line ends), `s` (`.` matches a newline)
and `x` (ignore blanks). A bad pattern gives `error`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from classad.functions.registry import ERROR_WINS, LIST, STRING, builtin
from classad.runtime import regex
from classad.runtime.last_error import fail
from classad.runtime.scope import Evaluation, ListValue, Result, Scope
from classad.runtime.values import check_length, describe
from classad.syntax.literals import UNDEFINED, from_bytes, to_bytes


def any_matches(pattern: str, options: str, subjects: Iterable[str], scope: Scope) -> Result:
    """Whether the pattern is found in any of the subjects."""
    try:
        compiled = regex.pattern(pattern, options)
        for subject in subjects:
            if compiled.matches(to_bytes(subject), scope.evaluation):
                return True
    except regex.PatternFailure as problem:
        return fail(str(problem))
    return False


@builtin("regexp", STRING, STRING, STRING, rule=ERROR_WINS, examples={'regexp("^gpu", "GPU07", "i")': "true"})
def regexp(pattern: str, text: str, options: str = "", *, scope: Scope) -> Result:
    """Whether the pattern is found in the text."""
    return any_matches(pattern, options, [text], scope)


@builtin(
    "regexpMember",
    STRING,
    LIST,
    STRING,
    rule=ERROR_WINS,
    examples={'regexpMember("^b", {"ab", "bc"})': "true"},
)
def regexp_member(pattern: str, items: ListValue, options: str = "", *, scope: Scope) -> Result:
    """Whether the pattern is found in any string of a list. Here a bad pattern just matches nothing."""
    outcome: Result = False
    for item in items:
        if item is UNDEFINED:
            outcome = UNDEFINED
        elif not isinstance(item, str):
            return fail(f"a pattern cannot match {describe(item)}")
        elif any_matches(pattern, options, [item], scope) is True:
            return True
    return outcome


@builtin("regexps", STRING, rule=ERROR_WINS, examples={r'regexps("([0-9]+)$", "node07", "#\\1")': '"#07"'})
def regexps(pattern: str, text: str, replacement: str, options: str = "", *, scope: Scope) -> Result:
    r"""The replacement, with `\0` to `\9` standing for the match and its groups, or `""` if no match.

    Option `f` keeps the text around the match, and `g` goes on to every match.
    """
    try:
        compiled = regex.pattern(pattern, options)
        return from_bytes(
            _substitute(compiled, to_bytes(text), to_bytes(replacement), options, scope.evaluation)
        )
    except regex.PatternFailure as problem:
        return fail(str(problem))


@builtin("replace", STRING, rule=ERROR_WINS, examples={'replace("a", "banana", "o")': '"bonana"'})
def replace(pattern: str, text: str, replacement: str, options: str = "", *, scope: Scope) -> Result:
    """The text with the first match replaced."""
    return regexps(pattern, text, replacement, options + "f", scope=scope)


@builtin("replaceAll", STRING, rule=ERROR_WINS, examples={'replaceAll("a", "banana", "o")': '"bonono"'})
def replace_all(pattern: str, text: str, replacement: str, options: str = "", *, scope: Scope) -> Result:
    """The text with every match replaced. A match of no characters at its end gives `error`."""
    return regexps(pattern, text, replacement, options + "fg", scope=scope)


def _substitute(
    pattern: regex.Pattern, text: bytes, template: bytes, options: str, evaluation: Evaluation
) -> bytes:
    keep, every = "f" in options, "g" in options
    parts = re.split(rb"\\(\d)", template)
    result = bytearray()
    position, advance = 0, False
    while spans := pattern.search(text, position, evaluation, advance=advance):
        start, end = spans[0]
        advance = start >= end or (advance and start == position)  # after an empty match, until a gap
        if every and advance and end == len(text):
            raise regex.PatternFailure("the pattern matches no characters at the end of the text")
        evaluation.spend(len(parts))
        result += text[position:start] if keep else b""
        for index, part in enumerate(parts):
            result += _group(int(part), spans, text) if index % 2 else part
            check_length(len(result))
        position = end
        if not every:
            break
    return bytes(result) + (text[position:] if keep else b"")


def _group(number: int, spans: regex.Spans, text: bytes) -> bytes:
    if all(start < 0 for start, _ in spans[number:]):
        raise regex.PatternFailure(f"the match has no group {number}")
    return text[slice(*spans[number])]
