"""The formats by name, and how to tell them apart."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from classad import limits
from classad.errors import ClassAdValueError
from classad.formats import json, long, new, xml
from classad.formats.brackets import FILLER
from classad.syntax.nodes import Entries


class Format(NamedTuple):
    read: Callable[[Iterable[str], str | None], Iterator[Entries]]
    write: Callable[[Iterable[Entries]], Iterator[str]]


FORMATS = {
    "long": Format(long.read, long.write),
    "new": Format(new.read, new.write),
    "json": Format(json.read, json.write),
    "jsonl": Format(json.read, json.write_lines),
    "xml": Format(xml.read, xml.write),
}

# The first two characters that count. JSON and new syntax use the same brackets in opposite roles.
_OPENING = re.compile(rf"{FILLER}(?:([\[{{])(\s*+){FILLER})?(.{{0,3}})", re.DOTALL)


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise ClassAdValueError(f"unknown format {name!r}: choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def detect(texts: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The name of the format that the text is in, and the whole text again."""
    texts = iter(texts)
    seen: list[str] = []
    length = examined = 0
    for text in texts:
        seen.append(text)
        length += len(text)
        if length > examined * 1.25:  # a long run of comments is not scanned again for each line
            examined = length
            name, certain = _guess("".join(seen))
            if certain or length > limits.MAX_AD_LENGTH:
                return name, chain(seen, texts)
    return _guess("".join(seen))[0], iter(seen)


def _guess(head: str) -> tuple[str, bool]:
    """The format that starts like this, and whether no text that follows could change the answer."""
    found = _OPENING.match(head)
    assert found
    bracket, gap, ahead = found.groups()
    certain = not (ahead.startswith("/*") or ahead in ("", "/", "-", "*", "**"))
    if bracket == "{":
        return "new" if ahead.startswith("[") else "json", certain
    if bracket == "[":
        is_empty_list = gap[:1] != " " and head[found.start(3) :].strip() == "]"
        return "json" if is_empty_list or ahead.startswith("{") else "new", certain and not is_empty_list
    return "xml" if ahead.startswith("<") else "long", certain
