"""What to tell the author of an expression that does not parse."""

import re

from sgeexpr.codes.expressions import SYNTAX_ERROR, TOO_LONG
from sgeexpr.common.diagnostics import Diagnostic, Fix, Word

_TOKEN = re.compile(r"[^!&|() ]+|.?", re.DOTALL)
_REGEX_GROUP = re.compile(r"([^!&|() ]*)\(([^!&() ]+)\)([^!&|() ]*)")


def too_long(word: Word, size: int, limit: int) -> Diagnostic:
    message = f"the expression has {size} bytes, and Grid Engine takes at most {limit}"
    return TOO_LONG(message, word.span, "use a pattern or a host group in place of a list")


def unopened(word: Word, offset: int) -> Diagnostic:
    message = 'found ")" with no "(" before it'
    return SYNTAX_ERROR(message, word.slice(offset, offset + 1).span, _unquotable(word.text, offset))


def unclosed(word: Word, offset: int) -> Diagnostic:
    message = 'expected ")" to close this "("'
    return SYNTAX_ERROR(message, word.slice(offset, offset + 1).span, _unquotable(word.text, offset))


def unexpected(word: Word, offset: int) -> Diagnostic:
    """For the token at `offset`, which the grammar has no place for."""
    text = word.text
    offset = len(text) - len(text[offset:].lstrip(" "))
    token = word.slice(offset, offset + len(_TOKEN.findall(text, offset)[0]))
    found = f'"{token}"' if token.text else "the end"
    previous = text[:offset].rstrip(" ")[-1:]
    if previous in ("", "!", "&", "|", "("):
        place = f'after "{previous}"' if previous else "at the start"
        message = f"expected a name or pattern {place}, found {found}"
        fix = _for_missing_operand(word, offset)
    else:
        closable = text.count("(", 0, offset) > text.count(")", 0, offset)
        ending = '")"' if closable else "the end"
        message = f'expected "&", "|" or {ending}, found {found}'
        fix = _for_missing_operator(word, offset)
    return SYNTAX_ERROR(message, token.span, fix)


def _for_missing_operand(word: Word, offset: int) -> Fix | None:
    pair = word.slice(max(0, offset - 1), offset + 1)
    if pair.text in ("&&", "||"):
        return Fix(f'write a single "{pair.text[0]}"', word.slice(offset, offset + 1).span, "", safe=True)
    return _unquotable(word.text, offset)


def _for_missing_operator(word: Word, offset: int) -> Fix | None:
    text, here = word.text, word.slice(offset, offset + 1)
    if here.text == "!" and (bracket := re.match(r"\[!(.[^\]]*\])", text[offset - 1 :])):
        advice = f'write "[^{bracket[1]}": "!" is an operator even inside brackets'
        return Fix(advice, here.span, "^", safe=True)
    if fix := _unquotable(text, offset):
        return fix
    if here.text == "!":
        return Fix('write "&!" for "but not"', here.span, "&!")
    if group := _REGEX_GROUP.fullmatch(text):
        spelt_out = "|".join(group[1] + choice + group[3] for choice in group[2].split("|"))
        return Fix(f'parentheses hold whole patterns: write "{spelt_out}"', word.span, spelt_out)
    if text[offset - 1] == " ":
        return Fix('a blank ends a pattern; "?" matches one')
    return Fix("parentheses hold whole patterns, not parts of one")


def _unquotable(text: str, offset: int) -> Fix | None:
    """Advice for an operator that was meant as an ordinary character."""
    if offset < len(text) and text[offset] in "!&|()" and re.search(r"(\\|\[[^\]|&]*)\Z", text[:offset]):
        return Fix(f'no backslash or bracket makes "{text[offset]}" an ordinary character; "?" matches it')
    return None
