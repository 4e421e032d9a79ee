"""A TOML file whose values know where they stand, for the sake of messages."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple, NoReturn, TypeVar

from bridge.errors import BAD_SITE_FILE, SiteError
from sgeexpr.common.diagnostics import Fix, Source, Span, Word, did_you_mean
from sgeexpr.common.diagnostics.wording import listing

T = TypeVar("T")
Path = tuple[str, ...]

_KINDS = {str: "a text in quotation marks", int: "a whole number", bool: "true or false", dict: "a table"}


def root_of(source: Source) -> Value:
    """Parse a file. tomllib is much quicker than tomlkit, which is used only to find a fault's place."""
    try:
        return Value(source, (), tomllib.loads(source.text))
    except tomllib.TOMLDecodeError as error:
        message = f"this is not TOML: {error}"
    except (RecursionError, ValueError):
        message = "this is not a site file: it nests too deeply, or holds an enormous number"
    span = span_of(source, ())
    name = "" if span.text.isascii() else unicodedata.name(span.text, "")
    raise SiteError(
        BAD_SITE_FILE(message, span, f"this is a {name.lower()}: type it again" if name else None)
    )


def span_of(source: Source, path: Path) -> Span:
    """Find the file's syntax error, or else a key: it is on the first line that deleting it changes."""
    import tomlkit
    from tomlkit.exceptions import ParseError, TOMLKitError

    starts, lines = source.line_starts, source.text.split("\n")
    try:
        document: Any = tomlkit.parse(source.text)
        if path:
            del reduce(getitem, path[:-1], document)[path[-1]]
            pairs = zip(starts, lines, [*document.as_string().split("\n"), None], strict=False)
            for start, line, without_key in pairs:
                if line != without_key and path[-1] in line:
                    start += line.index(path[-1])
                    return Span(source, start, start + len(path[-1]))
    except ParseError as error:
        start = starts[min(error.line, len(starts)) - 1] + error.col
        return Span(source, start, start + 1)
    except (TOMLKitError, RecursionError):
        pass  # the message still names the file and the key
    return Span(source, 0, 0)


class Value(NamedTuple):
    """A value of the file, with the keys that lead to it."""

    source: Source
    path: Path
    raw: Any

    def refuse(self, message: str, advice: Fix | str | None = None) -> NoReturn:
        subject = f"{'.'.join(self.path)}: " if self.path else ""
        raise SiteError(BAD_SITE_FILE(subject + message, span_of(self.source, self.path), advice))

    def of_type(self, kind: type[T]) -> T:
        if type(self.raw) is not kind:
            self.refuse(f"expected {_KINDS[kind]}")
        return self.raw

    def one_of(self, choices: Collection[str]) -> str:
        if self.of_type(str) not in choices:
            self.refuse(f'"{self.raw}" is not a choice here', _advice(self.raw, choices))
        return self.of_type(str)

    def matching(self, pattern: str, expected: str) -> str:
        if not re.fullmatch(pattern, self.of_type(str)):
            self.refuse(f"expected {expected}")
        return self.of_type(str)

    def items(self) -> Iterator[tuple[str, Value]]:
        return ((key, Value(self.source, (*self.path, key), raw)) for key, raw in self.of_type(dict).items())

    def table(self, keys: Collection[str], *required: str) -> dict[str, Value]:
        table = dict(self.items())
        for key, value in table.items():
            if key not in keys:
                is_cut = isinstance(value.raw, dict) and len(self.path) == 2
                quoted = f'a name with a dot needs quotation marks: "{".".join(value.path[1:])}"'
                value.refuse("unknown key", quoted if is_cut else _advice(key, keys))
        for key in required:
            if key not in table:
                self.refuse(f'"{key}" is missing')
        return table


def _advice(text: str, choices: Collection[str]) -> str:
    return str(did_you_mean(Word.of(text), choices) or f"there are {listing(choices, 16)}")
