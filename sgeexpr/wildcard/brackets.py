"""Bracket expressions such as `[^a-f[:digit:]]`, as glibc reads them in the C locale.

glibc tries the members in turn, and once one fits it skips to the `]` by looser rules. So a malformed member
does not spoil the whole bracket: it only stops the bytes that get as far as it.
"""

import re
import string
from collections.abc import Iterator

ByteSet = frozenset[int]
ANY: ByteSet = frozenset(range(256))
NOTHING: ByteSet = frozenset()

_OPEN = ord("[")
_GRAPHIC = string.ascii_letters + string.digits + string.punctuation
CLASSES = {
    name: frozenset(members.encode())
    for name, members in {
        "alnum": string.ascii_letters + string.digits,
        "alpha": string.ascii_letters,
        "blank": " \t",
        "cntrl": "".join(map(chr, [*range(32), 127])),
        "digit": string.digits,
        "graph": _GRAPHIC,
        "lower": string.ascii_lowercase,
        "print": _GRAPHIC + " ",
        "punct": string.punctuation,
        "space": string.whitespace,
        "upper": string.ascii_uppercase,
        "xdigit": string.hexdigits,
    }.items()
}

_ONE = rb"\\.|\[\..\.\]|(?!\[\.)[^\\]"  # a byte: escaped, as a collating symbol, or as itself
_MEMBER = re.compile(
    rb"\[:(?P<name>[a-y]*):\] | \[=(?P<same>.)=\] | (?P<low>%b) (?:-(?!\])(?P<high>%b))?" % (_ONE, _ONE),
    re.DOTALL | re.VERBOSE,
)
_SKIPPED = re.compile(rb"(?:\\.|\[:[a-y]*:\]|\[=.=\]|\[\..*?\.\]|(?!\[[=.])[^\]\\])*+", re.DOTALL)


def read_bracket(pattern: bytes, start: int) -> tuple[ByteSet, int]:
    """The bytes that the bracket accepts, and the offset after it. `start` is the offset after the `[`."""
    negated = pattern[start : start + 1] in (b"!", b"^")
    untried, accepted, end = ANY, NOTHING, len(pattern)
    for members, listed, offset in _members(pattern, start + negated):
        if not (fitting := members & untried):
            continue
        untried -= fitting
        stop = offset + len(skipped[0] if (skipped := _SKIPPED.match(pattern, offset)) else b"")
        if stop == len(pattern) and _OPEN in fitting:
            return frozenset([_OPEN]), start  # never closed, so it is an ordinary character
        if pattern.startswith(b"]", stop) and listed != negated:
            accepted, end = accepted | fitting, stop + 1
    return accepted, end


def _members(pattern: bytes, first: int) -> Iterator[tuple[ByteSet, bool, int]]:
    """(bytes, True, end) for each member. Then, unless one was malformed, (all bytes, False, end)."""
    offset = first
    while offset < len(pattern) and (offset == first or not pattern.startswith(b"]", offset)):
        found = _MEMBER.match(pattern, offset)
        if not found or (members := _bytes_of(found)) is None:
            return
        offset = found.end()
        if found["low"] and not found["high"] and pattern.startswith(b"-", offset):
            if offset + 1 == len(pattern):
                yield members, True, offset
            if not pattern.startswith(b"-]", offset):
                return  # a range with no proper end
            if len(found["low"]) > 2:
                continue  # glibc drops the collating symbol of `[[.a.]-]`
        yield members, True, offset
    yield ANY, False, offset


def _bytes_of(member: re.Match[bytes]) -> ByteSet | None:
    if member["name"] is not None:
        return CLASSES.get(member["name"].decode())
    low = member["same"] or member["low"]
    high = member["high"] or low
    return frozenset(range(low[len(low) // 2], high[len(high) // 2] + 1))  # the middle of a, \\a or [.a.]
