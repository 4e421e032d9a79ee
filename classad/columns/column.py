"""The value of an expression for every ad of a table, with a value that many share held once."""

from __future__ import annotations

import enum
import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from classad.runtime.operators import NUMBERS, truth
from classad.runtime.scope import ListValue, Result, Scope
from classad.syntax.literals import ERROR, UNDEFINED, Value, fold_case, to_bytes

Array = NDArray[Any]

Operand = Any
"""A `Column`, or the one value that every row has."""

EXACT = 2**53
"""A real holds every integer below this."""


class _Unknown(enum.Enum):
    UNKNOWN = enum.auto()

    __hash__ = object.__hash__


UNKNOWN: Final = _Unknown.UNKNOWN
"""Stands for a value that only the plain evaluator can give, one ad at a time."""

# In this order, `&&` of the first three is their minimum and `||` their maximum.
OUTCOMES = (False, UNDEFINED, True, ERROR, UNKNOWN)
IS_FALSE, IS_UNDEFINED, IS_TRUE, IS_ERROR, IS_UNKNOWN = range(len(OUTCOMES))
_CODE_OF_OUTCOME = {outcome: code for code, outcome in enumerate(OUTCOMES)}
_OUTCOME_TYPES = frozenset(map(type, OUTCOMES))


class Values:
    """The values that the rows of a column choose among.

    `numbers` holds those that a real holds exactly, booleans too, and NaN for the rest. `whole` marks
    which are integers. Where there are `only_numbers`, there are no `objects` until something asks for them.
    """

    def __init__(self, numbers: Array, whole: Array, objects: Array | None = None) -> None:
        self.numbers = numbers
        self.whole = whole
        self.only_numbers = objects is None
        if objects is not None:
            self.objects = objects

    @classmethod
    def of(cls, items: Sequence[Result]) -> Values:
        if NUMBERS.isdisjoint(map(type, items)):
            return cls(np.full(len(items), np.nan), np.zeros(len(items), bool), object_array(items))
        numbers = np.array([exact_number(item) for item in items], float)
        whole = np.array([type(item) is not float for item in items], bool)
        return cls(numbers, whole, object_array(items))

    @classmethod
    def joined(cls, parts: Sequence[Values]) -> Values:
        numbers = np.concatenate([part.numbers for part in parts])
        whole = np.concatenate([part.whole for part in parts])
        if all(part.only_numbers for part in parts):
            return cls(numbers, whole)
        return cls(numbers, whole, np.concatenate([part.objects for part in parts]))

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, places: Array) -> Values:
        objects = None if self.only_numbers else self.objects.take(places)
        return Values(self.numbers.take(places), self.whole.take(places), objects)

    @cached_property
    def objects(self) -> Array:
        objects = self.numbers.astype(object)
        integers = self.whole & ~np.isnan(self.numbers)
        objects[integers] = self.numbers[integers].astype(np.int64)
        return objects

    @cached_property
    def others(self) -> Array:
        """The places of the values that are not in `numbers`."""
        return np.isnan(self.numbers).nonzero()[0]

    @cached_property
    def truths(self) -> Array:
        """For each value, its place in `OUTCOMES` when taken as a condition."""
        codes: Array = (self.numbers != 0).astype(np.uint8) * IS_TRUE
        if len(self.others):
            codes[self.others] = [truth_code(item) for item in self.objects[self.others]]
        return codes

    @cached_property
    def unknown(self) -> Array:
        """The places of `UNKNOWN`."""
        return np.array([place for place in self.others.tolist() if self.objects[place] is UNKNOWN], np.intp)

    @cached_property
    def strings(self) -> dict[bytes | None, list[int]]:
        """The places of the strings by `folded` text, and under None those of everything else."""
        places: dict[bytes | None, list[int]] = {None: []}
        for place, item in enumerate(self.objects.tolist()):
            places.setdefault(folded(item) if type(item) is str else None, []).append(place)
        return places


class Column:
    """Row `n` has the value `values[codes[n]]`."""

    def __init__(self, codes: Array, values: Values) -> None:
        self.codes = codes
        self.values = values

    @cached_property
    def truths(self) -> Array:
        """For each row, its place in `OUTCOMES` when taken as a condition."""
        return self.codes if self.values is TRUTHS else by_row(self.values.truths, self.codes)

    @cached_property
    def numbers(self) -> Array | None:
        """Each row's number, if `Values.numbers` has one for every row."""
        return None if len(self.values.others) else by_row(self.values.numbers, self.codes)

    @cached_property
    def true_rows(self) -> int:
        """The rows whose value is true as a condition, as `bits_of` gives them."""
        return bits_of(self.truths == IS_TRUE)

    @cached_property
    def worst(self) -> int:
        """None of `truths` is above this."""
        return int(self.truths.max())

    @cached_property
    def has_unknown(self) -> bool:
        return len(self.values.unknown) > 0 and self.worst == IS_UNKNOWN


@lru_cache(maxsize=64)
def own_codes(size: int) -> Array:
    """The codes of a column in which each row has a value of its own."""
    return np.arange(size)


def by_row(items: Array, codes: Array) -> Array:
    return items if codes is own_codes(len(codes)) else items.take(codes)


def settled(codes: Array) -> Column:
    """A column of outcomes of which none is `error` or unknown, as most are. Saying so spares a search."""
    column = Column(codes, TRUTHS)
    column.truths, column.worst, column.has_unknown = codes, IS_TRUE, False
    return column


def column_of(codes: Array, items: Sequence[Result]) -> Column:
    """The column whose row `n` has `items[codes[n]]`."""
    if _OUTCOME_TYPES.issuperset(map(type, items)):
        return Column(np.array([_CODE_OF_OUTCOME[item] for item in items], np.uint8).take(codes), TRUTHS)
    return Column(codes, Values.of(items))


def blend(size: int, parts: Sequence[tuple[Array, Operand]]) -> Column:
    """One column from several, each of which covers the rows given with it."""
    if all(is_outcome(part) for _, part in parts):
        codes = np.empty(size, np.uint8)
        for rows, part in parts:
            codes[rows] = truths(part)
        return Column(codes, TRUTHS)
    codes = np.empty(size, np.intp)
    pieces: list[Values] = []
    offset = 0
    for rows, part in parts:
        codes[rows] = part.codes.astype(np.intp) + offset if type(part) is Column else offset
        pieces.append(part.values if type(part) is Column else Values.of([part]))
        offset += len(pieces[-1])
    return Column(codes, Values.joined(pieces))


def distinct(codes: Array, count: int) -> tuple[Array, Array]:
    """The codes, all below `count`, that occur; and for each row its place among those."""
    if count > 8 * len(codes):
        return np.unique(codes, return_inverse=True)
    occurs = np.zeros(count, bool)
    occurs[codes] = True
    return occurs.nonzero()[0], (occurs.cumsum() - 1).take(codes)


def combinations(size: int, choices: Iterable[tuple[Array, int]]) -> tuple[Array, Array]:
    """Group the rows that agree in several arrays of codes, each given with its number of choices.

    Gives each row's group, and one row of each group.
    """
    groups, total = np.zeros(size, np.intp), 1
    for codes, count in choices:
        present, groups = distinct(groups * count + codes, total * count)
        total = len(present)
    examples = np.empty(total, np.intp)
    examples[groups] = np.arange(size)
    return groups, examples


def exact_number(value: Result) -> float:
    """A number or boolean as a real, or NaN if it is anything else or would not survive that."""
    kind = type(value)
    if kind is int or kind is bool:
        return float(value) if -EXACT < value < EXACT else math.nan
    return value if kind is float and math.isfinite(value) else math.nan


def truths(operand: Operand) -> Any:
    """The place in `OUTCOMES` of a value, or of each row of a column."""
    return operand.truths if type(operand) is Column else truth_code(operand)


def truth_code(value: Result) -> int:
    return IS_UNKNOWN if value is UNKNOWN else _CODE_OF_OUTCOME[truth(value)]


def is_outcome(operand: Operand) -> bool:
    """Whether a value, or each value of a column, is one of `OUTCOMES` itself."""
    return operand.values is TRUTHS if type(operand) is Column else type(operand) in _OUTCOME_TYPES


def has_unknown(operand: Operand) -> bool:
    return operand.has_unknown if type(operand) is Column else operand is UNKNOWN


def shareable(value: Result) -> Result:
    """The value, or `UNKNOWN` if it belongs to the ad it came from: an ad, or a list not yet evaluated."""
    if type(value) is ListValue:
        return UNKNOWN if value.scope or UNKNOWN in map(shareable, value.items) else value
    return UNKNOWN if type(value) is Scope else value


def identity(operand: Operand) -> object:
    """Equal only for the very same column or value: Python takes 1, 1.0 and True, or 0.0 and -0.0, as one."""
    return operand if type(operand) in _OWN_IDENTITY else (type(operand), repr(operand))


_OWN_IDENTITY = frozenset({Column, int, str, Value, _Unknown, ListValue})


def folded(text: str) -> bytes:
    """Strings that differ in this are not equal, by `==` or by `=?=`."""
    return to_bytes(fold_case(text))


def bits_of(mask: Array) -> int:
    """A mask as an integer, whose lowest bit is the first row."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def mask_of(bits: int, size: int) -> Array:
    """The reverse of `bits_of`, for a table of this size."""
    packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


def object_array(items: Sequence[Any]) -> Array:
    return np.fromiter(items, object, len(items))


def size_of(operand: Operand) -> int:
    """About how many bytes a cached operand holds on to."""
    if type(operand) is Column:
        return operand.codes.nbytes + (16 if operand.values.only_numbers else 64) * len(operand.values)
    return 0


TRUTHS = Values.of(OUTCOMES)
