"""C's fnmatch with no flags, on bytes. A pattern is read once, into parts."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache
from itertools import groupby

from sgeexpr.wildcard.brackets import ANY, NOTHING, ByteSet, read_bracket


class Star(Enum):
    STAR = "*"


STAR = Star.STAR
Part = bytes | ByteSet | Star  # these very bytes, one byte of a set, or any bytes
Glob = tuple[Part, ...]
NEVER: Glob = (NOTHING,)

_PIECE = re.compile(rb"(?P<star>\*+)|(?P<any>\?)|(?P<bracket>\[)|\\(?P<escaped>.?)|[^*?[\\]+", re.DOTALL)


def fnmatch(pattern: str, value: str) -> bool:
    """Whether C's `fnmatch(pattern, value, 0)` reports a match."""
    return bool(tester((parse(pattern),))(bytewise(value)))


def encode(text: str) -> bytes:
    """The bytes that Grid Engine sees."""
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return text.encode("utf-8", "surrogatepass")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def bytewise(text: str) -> str:
    """With one character for each byte."""
    return text if text.isascii() else encode(text).decode("latin-1")


def exactly(text: str) -> Glob:
    return (encode(text),) if text else ()


@lru_cache(maxsize=4096)
def parse(pattern: str) -> Glob:
    data, offset = encode(pattern), 0
    parts: list[Part] = []
    while piece := _PIECE.match(data, offset):
        offset = piece.end()
        part: Part
        if piece["bracket"]:
            members, offset = read_bracket(data, offset)
            part = bytes(members) if len(members) == 1 else members
        else:
            part = STAR if piece["star"] else ANY if piece["any"] else piece[piece.lastgroup or 0]
        if not part:  # an empty set, or a backslash at the end
            return NEVER
        if isinstance(part, bytes) and parts and isinstance(last := parts[-1], bytes):
            parts[-1] = last + part
        else:
            parts.append(part)
    return tuple(parts)


def literal(glob: Glob) -> bytes | None:
    """The one value that the glob matches, if it has no wildcard."""
    only = glob[0] if glob else b""
    return only if len(glob) < 2 and isinstance(only, bytes) else None


@lru_cache(maxsize=1024)
def tester(globs: tuple[Glob, ...]) -> Callable[[str], object]:
    """A test whose result is true for a `bytewise` value that matches any of the globs."""
    values = [value for glob in globs if (value := literal(glob)) is not None]
    if len(values) == len(globs):
        return frozenset(value.decode("latin-1") for value in values).__contains__
    return re.compile("|".join(map(regex, globs)), re.DOTALL).fullmatch


def regex(glob: Glob) -> str:
    """Without anchors, in ASCII, for Python and PCRE alike. `.` must match any byte.

    A stretch between two stars is taken where it first fits and never tried again, so the work is linear.
    """
    stretches = [""]
    for part in glob:
        if part is STAR:
            stretches.append("")
        else:
            stretches[-1] += "".join(map(_escaped, part)) if isinstance(part, bytes) else _set_regex(part)
    if len(stretches) < 3 or stretches[2:] == [""]:  # nothing here can be retried at length
        return ".*".join(stretches)
    first, *middle, last = stretches
    return first + "".join(f"(?>.*?{stretch})" for stretch in middle) + ".*" + last


def ranges(members: ByteSet) -> Sequence[tuple[int, int]]:
    """The lowest and the highest byte of each run."""
    runs = (list(run) for _, run in groupby(enumerate(sorted(members)), lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in runs]


def _set_regex(members: ByteSet) -> str:
    if members in (ANY, NOTHING):
        return "." if members else "(?!)"
    negated = len(members) > len(ANY) / 2
    listed = ""
    for low, high in ranges(ANY - members if negated else members):
        ends = [_escaped(byte, special=b"\\[]^-&~|:.=") for byte in sorted({low, high})]
        listed += ("-" if high - low > 1 else "").join(ends)
    return f"[^{listed}]" if negated else f"[{listed}]"


def _escaped(byte: int, special: bytes = b"\\.^$*+?()[]{}|") -> str:
    if not 32 <= byte < 127:
        return f"\\x{byte:02x}"
    return f"\\{byte:c}" if byte in special else chr(byte)
