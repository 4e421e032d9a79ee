"""Complexes: the attributes that hosts and queues offer and jobs request."""

import operator
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

RELOPS: dict[str, Callable[[float, float], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "EXCL": operator.le,
}


class Type(StrEnum):
    INT = "INT"
    DOUBLE = "DOUBLE"
    MEMORY = "MEMORY"
    TIME = "TIME"
    BOOL = "BOOL"
    RSMAP = "RSMAP"
    STRING = "STRING"
    RESTRING = "RESTRING"
    CSTRING = "CSTRING"
    HOST = "HOST"

    @property
    def is_text(self) -> bool:
        return self in ("STRING", "RESTRING", "CSTRING", "HOST")


class Consumable(StrEnum):
    NO = "NO"
    PER_SLOT = "YES"
    PER_JOB = "JOB"
    PER_HOST = "HOST"


class Complex(NamedTuple):
    name: str
    shortcut: str
    type: Type
    relop: str = "=="  # one of RELOPS; the test is `request relop offer`
    requestable: str = "YES"  # YES NO FORCED
    consumable: Consumable = Consumable.NO
    default: str = "NONE"
    urgency: str = "0"

    @property
    def is_consumable(self) -> bool:
        return self.consumable is not Consumable.NO

    @property
    def direction(self) -> int:
        """1 if a greater offer meets more requests, -1 if a smaller one does, and 0 if neither."""
        return 0 if self.type.is_text else {"<": 1, "E": 1, ">": -1}.get(self.relop[0], 0)


class Complexes:
    """A complex list, in which a name and its shortcut find the same entry."""

    def __init__(self, entries: Iterable[Complex]) -> None:
        self._by_name = {entry.name: entry for entry in entries}
        self._by_spelling = {entry.shortcut: entry for entry in self} | self._by_name

    def get(self, spelling: str) -> Complex | None:
        return self._by_spelling.get(spelling)

    def spellings(self) -> Iterable[str]:
        return self._by_spelling.keys()

    def __iter__(self) -> Iterator[Complex]:
        return iter(self._by_name.values())
