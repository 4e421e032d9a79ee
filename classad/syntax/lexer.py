"""Cut text into tokens, and read the quoted ones.

A token is just its text. Positions are only wanted for an error, so `offset_of` finds them again.
Old syntax differs from new only inside quotes, where a backslash is an ordinary character.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from classad import limits
from classad.errors import ClassAdParseError
from classad.syntax.literals import from_bytes, to_bytes

END = ""

_SPACE = r"\s*+(?:(?://[^\n]*+|/\*.*?\*/)\s*+)*+"
_NAME = r"[A-Za-z_]\w*+"
_NUMBER = r"-?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][+-]?\d*+)?"
_OPERATOR = r"&&|\|\||=[?!]=|[=!<>]=|<<|>>>?|\?\s*:|/\*.*"
_NEW_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_OLD_QUOTED = r'"(?:[^"\\]++|\\"(?![\r\n]|\Z)|\\)*+"'  # `\"` at the end of a line closes the string
_CONTROL_ESCAPES = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


@cache
def _pattern(old: bool) -> re.Pattern[str]:
    string = _OLD_QUOTED if old else rf"{_NEW_QUOTED}(?:\s*+{_NEW_QUOTED})*+"
    quoted_name = string.replace('"', "'")
    token = rf"{_NAME}|{_NUMBER}|{_OPERATOR}|{string}|{quoted_name}|[^\"']"
    # An unclosed quote or comment swallows the rest, so that no text is scanned twice.
    return re.compile(rf"{_SPACE}(?:({token})|.+|\Z)", re.ASCII | re.DOTALL)


def tokenize(text: str, old: bool) -> list[str]:
    """The tokens of `text`. They finish with `END`, which also stands for an unclosed quote."""
    if len(text) < limits.MAX_TOKENS:
        return _pattern(old).findall(text)
    if len(text) > limits.MAX_EXPRESSION_LENGTH:
        raise ClassAdParseError(f"the text is longer than {limits.MAX_EXPRESSION_LENGTH:,} characters")
    tokens = [found[1] or END for found in islice(_pattern(old).finditer(text), limits.MAX_TOKENS + 1)]
    if len(tokens) > limits.MAX_TOKENS:
        raise ClassAdParseError(f"the expression has more than {limits.MAX_TOKENS:,} tokens")
    return tokens


def offset_of(index: int, text: str, old: bool) -> int:
    """Where the token with this index starts."""
    found = next(islice(_pattern(old).finditer(text), index, None))
    if found[1]:
        return found.start(1)
    return found.start() + len(re.split(f"(?as)(^{_SPACE})", found[0], maxsplit=1)[1])


def token_spans(text: str, start: int, old: bool) -> Iterator[tuple[int, int]]:
    """Where each token starts and ends, from the offset `start` on."""
    return (found.span(1) for found in _pattern(old).finditer(text, start) if found[1])


def unquote(token: str, old: bool) -> str:
    """The text of a string or quoted name. In new syntax, neighbouring strings are one token."""
    quote, body = token[0], token[1:-1]
    if old:
        return body.replace("\\" + quote, quote)
    if "\\" not in body and quote not in body:
        return body
    escape_or_joint = rb"(?s)\\([0-3][0-7]{0,2}|[4-7][0-7]?)|\\(.)|%c\s*%c" % (ord(quote), ord(quote))
    return from_bytes(re.sub(escape_or_joint, _unescape, to_bytes(body)))


def _unescape(found: re.Match[bytes]) -> bytes:
    octal, character = found.groups()
    if octal:
        return bytes([int(octal, 8)])
    return bytes([_CONTROL_ESCAPES.get(character[0], character[0])]) if character else b""
