"""New syntax: `[ a = 1; b = 2 ]`, one ad after another or in a `{ ..., ... }` list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from classad.errors import ClassAdParseError
from classad.formats.brackets import BracketReader, Punctuation
from classad.formats.layout import alphabetical, listed
from classad.formats.long import constant
from classad.syntax.nodes import Entries, Entry, Literal, Record
from classad.syntax.parser import KEYWORDS, parse
from classad.syntax.unparse import unparse, unparse_name

# Without escapes, a constant reads as in the long form.
_PLAIN = re.compile(r"(?a)\[\s*+([A-Za-z_]\w*+) = ([^\\]*)\]")


def read(texts: Iterable[str], source: str | None) -> Iterator[Entries]:
    return BracketReader(texts, source, Punctuation("[]", "{}", ";", _parse_attribute)).ads()


def write(ads: Iterable[Entries]) -> Iterator[str]:
    return listed(map(_one_line, ads), "{", "}")


def _parse_attribute(text: str) -> Iterable[Entry]:
    if (plain := _PLAIN.fullmatch(text)) and plain[1].lower() not in KEYWORDS:
        value = constant(plain[2])
        if value is not None:
            return [Entry(plain[1], Literal(value))]
    record = parse(text)
    if not isinstance(record, Record):
        raise ClassAdParseError('expected "Name = expression"')
    return record.entries.values()


def _one_line(ad: Entries) -> str:
    attributes = (f"{unparse_name(entry.name)} = {unparse(entry.node)}" for entry in alphabetical(ad))
    return f"[ {'; '.join(attributes)} ]"
