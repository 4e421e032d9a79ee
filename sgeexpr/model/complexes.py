"""Complexes: the attributes that hosts and queues offer and jobs request."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple


class Relop(StrEnum):
    """How a request is compared with an offer. The test is `request relop offer`."""

    EQ = "=="
    NE = "!="
    LT = "<"
    LE = "<="
    GT = ">"
    GE = ">="
    EXCL = "EXCL"


RELOPS: dict[str, Callable[[float, float], bool]] = {
    Relop.EQ: operator.eq,
    Relop.NE: operator.ne,
    Relop.LT: operator.lt,
    Relop.LE: operator.le,
    Relop.GT: operator.gt,
    Relop.GE: operator.ge,
    Relop.EXCL: operator.le,
}


class Requestable(StrEnum):
    """Whether a job may, may not or must request a complex."""

    YES = "YES"
    NO = "NO"
    FORCED = "FORCED"


class Type(StrEnum):
    """The type of a complex's values."""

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
    """Whether a request is booked, and if so for each slot, each job or each host."""

    NO = "NO"
    PER_SLOT = "YES"
    PER_JOB = "JOB"
    PER_HOST = "HOST"


class Complex(NamedTuple):
    """A resource that jobs request with `-l`: one row of `qconf -sc`."""

    name: str
    shortcut: str
    type: Type
    relop: Relop = Relop.EQ
    requestable: Requestable = Requestable.YES
    consumable: Consumable = Consumable.NO
    default: str = "NONE"
    urgency: str = "0"

    @property
    def is_consumable(self) -> bool:
        """Whether the scheduler books what jobs request of it."""
        return self.consumable is not Consumable.NO

    @property
    def is_requestable(self) -> bool:
        """Whether a job may request it."""
        return self.requestable != Requestable.NO

    @property
    def is_forced(self) -> bool:
        """Whether a job must request it to run where it is defined."""
        return self.requestable == Requestable.FORCED

    @property
    def is_exclusive(self) -> bool:
        """Whether a request for it keeps all other jobs away."""
        return self.relop == Relop.EXCL

    @property
    def direction(self) -> int:
        """1 if a greater offer meets more requests, -1 if a smaller one does, and 0 if neither."""
        return 0 if self.type.is_text else {"<": 1, "E": 1, ">": -1}.get(self.relop[0], 0)

    def tightest(self, offers: Iterable[float]) -> float:
        """The offer that the fewest requests meet, for a complex that has a `direction`.

        The result is NaN, which meets no request, if there is no offer or one of them is NaN.
        """
        values = list(offers)
        if not values or any(map(math.isnan, values)):
            return math.nan
        return min(values) if self.direction > 0 else max(values)


class Complexes:
    """A complex list, in which a name and its shortcut find the same entry."""

    def __init__(self, entries: Iterable[Complex], inferred: Iterable[str] = ()) -> None:
        self.inferred = frozenset(inferred)  # the names whose definitions were guessed from their values
        self._by_name = {entry.name: entry for entry in entries}
        self._by_spelling = {entry.shortcut: entry for entry in self} | self._by_name

    def get(self, spelling: str) -> Complex | None:
        """Return the complex with this name or shortcut, or None."""
        return self._by_spelling.get(spelling)

    def spellings(self) -> Iterable[str]:
        """Return all the names and shortcuts."""
        return self._by_spelling.keys()

    def __iter__(self) -> Iterator[Complex]:
        return iter(self._by_name.values())
