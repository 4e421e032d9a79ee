"""Configured values, under their complexes' full names and checked against their types."""

from collections.abc import Mapping

from sgeexpr.codes.dumps import BAD_FIELD
from sgeexpr.model import Complexes
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump, Record
from sgeexpr.values import BadValue, parse_number


class Offers:
    def __init__(self, complexes: Complexes, dump: Dump) -> None:
        self.complexes = complexes
        self._dump = dump
        self._sound: set[tuple[str, str]] = set()  # most hosts repeat the values of the others

    def checked(self, values: Mapping[str, str], owner: Record) -> dict[str, str]:
        if self._sound.issuperset(values.items()):
            return dict(values)
        offers = {}
        for spelling, text in values.items():
            entry = self.complexes.get(spelling)
            name = entry.name if entry else spelling
            try:
                if entry and not entry.type.is_text and (name, text) not in self._sound:
                    parse_number(text, entry.type)
            except BadValue as error:
                self._dump.report(BAD_FIELD(f"{spelling}={text} is left out: {error.reason}", owner.span))
            else:
                self._sound.add((name, text))
                offers[name] = text
        return offers

    def integer(self, owner: Record, key: str, text: str) -> int:
        if fields.is_count(text.removeprefix("-")):
            return int(text)
        self._dump.report(BAD_FIELD(f'{key} is "{text}", not a whole number; 0 is assumed', owner.span))
        return 0
