"""The lists that options take: resources, queues, paths and variables."""

import re
from typing import NamedTuple

from sgeexpr.common.diagnostics import Span, Word

_BETWEEN_COMMAS = re.compile(r"[^,]+")
_BETWEEN_COMMAS_AND_BLANKS = re.compile(r"[^, ]+")
_PATH = re.compile(r"""[^,'"]*+['"].*|[^,]+""", re.DOTALL)  # a quote that reaches qsub is never closed
_VARIABLE = re.compile(r"""(?:[^,'"]++|'[^']*+'?|"[^"]*+"?)++""")


class ResourceRequest(NamedTuple):
    """One item of a -l list."""

    name: Word
    value: Word | None  # None for a bare name
    word: Word  # the whole item
    hard: bool = True
    scope: str = "global"

    @property
    def span(self) -> Span:
        """Where the item was written."""
        return self.word.span


class QueueRequest(NamedTuple):
    """One item of a -q list."""

    word: Word
    hard: bool = True
    scope: str = "global"


def split_resources(word: Word, hard: bool = True, scope: str = "global") -> list[ResourceRequest]:
    """Commas and blanks both part the items, and nothing quotes them."""
    requests = []
    for item in _split(word, _BETWEEN_COMMAS_AND_BLANKS):
        equals = item.text.find("=")
        name, value = (item, None) if equals < 0 else (item.slice(0, equals), item.slice(equals + 1))
        requests.append(ResourceRequest(name, value, item, hard, scope))
    return requests


def split_queues(word: Word) -> list[Word]:
    """Split a queue list at its commas, and keep any blanks. Most other lists are split alike."""
    return _split(word, _BETWEEN_COMMAS)


def split_variables(word: Word) -> list[Word]:
    """Quotes that reach qsub, which only those of a command line can, keep a comma in a value."""
    return _split(word, _VARIABLE)


def split_paths(word: Word) -> list[tuple[Word | None, Word]]:
    """The host, if any, and the path of each item of `[host:]path,...`."""
    paths: list[tuple[Word | None, Word]] = []
    for item in _split(word, _PATH):
        colon = item.text.find(":")
        paths.append((item.slice(0, colon) if colon > 0 else None, item.slice(colon + 1)))
    return paths


def _split(word: Word, item: re.Pattern[str]) -> list[Word]:
    return [word.slice(*found.span()) for found in item.finditer(word.text)]
