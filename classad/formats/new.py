"""New syntax: `[ a = 1; b = 2 ]`, one ad after another or in a `{ ..., ... }` list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from classad.errors import ClassAdParseError
from classad.formats.brackets import BracketReader, Punctuation
from classad.formats.layout import alphabetical, listed
from classad.syntax.nodes import Entries, Entry, Record
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse, unparse_name


def read(texts: Iterable[str], source: str | None) -> Iterator[Entries]:
    return BracketReader(texts, source, Punctuation("[]", "{}", ";", _parse_attribute)).ads()


def write(ads: Iterable[Entries]) -> Iterator[str]:
    return listed(map(_one_line, ads), "{", "}")


def _parse_attribute(text: str) -> Iterable[Entry]:
    record = parse(text)
    if not isinstance(record, Record):
        raise ClassAdParseError('expected "Name = expression"')
    return record.entries.values()


def _one_line(ad: Entries) -> str:
    attributes = (f"{unparse_name(entry.name)} = {unparse(entry.node)}" for entry in alphabetical(ad))
    return f"[ {'; '.join(attributes)} ]"
