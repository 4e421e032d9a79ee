"""A TOML file whose values know where they stand, for the sake of messages."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, NoReturn, TypeVar

from bridge.errors import BAD_SITE_FILE, SiteError
from sgeexpr.common.diagnostics import Fix, Source, Span, Word, did_you_mean
from sgeexpr.common.diagnostics.wording import listing

T = TypeVar("T")
Path = tuple[str, ...]

_KEY = r"""(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')"""
_DOTTED = rf"{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY}){{0,8}}"
_LINE = re.compile(rf"^[ \t]*+(?:\[\[?[ \t]*+(?P<table>{_DOTTED})|(?P<key>{_DOTTED})[ \t]*+=)", re.MULTILINE)
_PLACE = re.compile(r"(?P<message>.*) \(at (?:line (?P<line>\d+), column (?P<column>\d+)|end of document)\)")
_KINDS = {str: "a text in quotation marks", int: "a whole number", bool: "true or false", dict: "a table"}


class Document:
    def __init__(self, source: Source) -> None:
        self._source = source

    def root(self) -> Value:
        try:
            return Value(self, (), tomllib.loads(self._source.text))
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_error(str(error)) from None
        except (RecursionError, ValueError):
            message = "this is not a site file: it nests too deeply, or holds an enormous number"
            raise SiteError(BAD_SITE_FILE(message, self.span(()))) from None

    def span(self, path: Path) -> Span:
        """Of the key, or else of the nearest table around it."""
        known = (path[:length] for length in range(len(path), 0, -1) if path[:length] in self._spans)
        return self._spans.get(next(known, ()), Span(self._source, 0, 0))

    @cached_property
    def _spans(self) -> dict[Path, Span]:
        spans: dict[Path, Span] = {}
        table: Path = ()
        for line in _LINE.finditer(self._source.text):
            kind = "table" if line["table"] else "key"
            with suppress(tomllib.TOMLDecodeError):  # a line inside a text of several lines
                path = _path(line[kind])
                table, path = (path, path) if kind == "table" else (table, table + path)
                for length in range(1, len(path) + 1):
                    spans.setdefault(path[:length], Span(self._source, *line.span(kind)))
        return spans

    def _syntax_error(self, text: str) -> SiteError:
        found, start = _PLACE.fullmatch(text), len(self._source.text.rstrip())
        if found and found["line"]:
            start = self._source.line_starts[int(found["line"]) - 1] + int(found["column"]) - 1
        message = found["message"] if found else text
        span = Span(self._source, start, start + 1)
        return SiteError(BAD_SITE_FILE(f"this is not TOML: {message[:1].lower()}{message[1:]}", span))


class Value(NamedTuple):
    document: Document
    path: Path
    raw: Any

    def refuse(self, message: str, advice: Fix | str | None = None) -> NoReturn:
        subject = f"{'.'.join(self.path)}: " if self.path else ""
        raise SiteError(BAD_SITE_FILE(subject + message, self.document.span(self.path), advice))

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
        return (
            (key, Value(self.document, (*self.path, key), raw)) for key, raw in self.of_type(dict).items()
        )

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


def _path(dotted: str) -> Path:
    nested, path = tomllib.loads(f"{dotted} = 0"), []
    while nested:
        ((key, nested),) = nested.items()
        path.append(key)
    return tuple(path)
