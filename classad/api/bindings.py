"""The ads, expressions and values of HTCondor's own `classad2` module, as our trees.

That module is never imported here: a program that holds one of its objects has imported it already.
It shows an expression only as text, so that is how expressions cross.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from classad.syntax.literals import Value
from classad.syntax.nodes import Entries, Entry, Literal, Node, Record
from classad.syntax.parser import parse

_has_escapes = re.compile(r'\\[^"]').search


def is_classad2(value: object, class_name: str) -> bool:
    """Whether the value is an instance of the class of that name in `classad2`."""
    return isinstance(value, getattr(sys.modules.get("classad2"), class_name, ()))


def node_of(value: Any) -> Node | None:
    """The tree of one of `classad2`'s objects, or None for any other value."""
    if is_classad2(value, "Value"):
        return Literal(Value[value.name])
    if is_classad2(value, "ExprTree"):
        return parse(repr(value))
    return Record(next(entries_of([value]))) if is_classad2(value, "ClassAd") else None


def entries_of(ads: Sequence[Any]) -> Iterator[Entries]:
    """The attributes of each of `classad2`'s ads. Ads that are converted together share equal attributes."""
    from classad.formats import long

    # The long form is read more than twice as fast as new syntax, but it cannot hold every string.
    fit_long_form = [len(ad) > 0 and not _has_escapes(repr(ad)) for ad in ads]
    texts = (ad.formatOld() + "\n" for ad, fits in zip(ads, fit_long_form, strict=True) if fits)
    read = long.read(texts, None)
    for ad, fits in zip(ads, fit_long_form, strict=True):
        record = Record(next(read)) if fits else parse(repr(ad))
        assert isinstance(record, Record)
        for entry in list(record.entries.values()):
            if is_real(entry.node) and (exact := ad[entry.name]) != entry.node.label():
                record.entries[entry.key] = Entry(entry.name, Literal(exact))
        yield record.entries


class Borrowed(Mapping[str, Entry]):
    """The attributes of one of `classad2`'s ads, each converted when it is first read.

    One evaluation reads a few of a slot's hundreds of attributes, so this is far quicker than a copy.
    """

    def __init__(self, ad: Any) -> None:
        self._ad = ad
        self._read: Entries = {}

    def __getitem__(self, key: str) -> Entry:
        if key not in self._read:
            node = parse(repr(self._ad.lookup(key)))
            self._read[key] = Entry(key, Literal(self._ad[key]) if is_real(node) else node)
        return self._read[key]

    def __iter__(self) -> Iterator[str]:
        self._read = next(entries_of([self._ad]))  # with each name as the ad spells it
        return iter(self._read)

    def __len__(self) -> int:
        return len(self._ad)


def is_real(node: Node) -> bool:
    """Whether this is a finite real. Its text has 16 digits, which can lose the last binary digit."""
    return type(node) is Literal and type(node.value) is float and abs(node.value) < float("inf")
