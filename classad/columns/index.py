"""How each ad defines one attribute, as a column.

Its values are those of the literals, the `Entry` of any other expression, and None where an ad has none.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any, TypeVar

import numpy as np

from classad.columns.column import (
    EXACT,
    Array,
    Column,
    Values,
    blend,
    by_row,
    distinct,
    identity,
    object_array,
    own_codes,
)
from classad.columns.shapes import Whole
from classad.syntax.literals import Value
from classad.syntax.nodes import Entries, Entry, Literal, key_of

T = TypeVar("T")

_BLOCK = 128
_SAMPLE, _MOSTLY = 500, 0.95


def attribute_indexes(ads: Sequence[Entries], keys: Sequence[str]) -> list[Column]:
    """An index for each key. The ads must be mappings of one type.

    Most of the time goes on waiting for memory. So each small block of ads is asked for all the keys while it
    is in the processor's cache, and by loops that are tight enough to wait for several ads at once.
    """
    get, columns = type(ads[0]).get, {key_of(key): list[Any]() for key in keys}
    for start in range(0, len(ads), _BLOCK):
        block = ads[start : start + _BLOCK]
        for key, items in columns.items():
            entries = list(map(get, block, repeat(key)))
            items += [one and (node.value if type(node := one.node) is Literal else one) for one in entries]
    return list(map(index_of, columns.values()))


def with_number(index: Column, row: int, number: float) -> Column:
    """An index of nothing but numbers, with another in one row."""
    values = Values(
        *(by_row(items, index.codes).copy() for items in (index.values.numbers, index.values.whole))
    )
    values.numbers[row], values.whole[row] = number, type(number) is int
    return Column(own_codes(len(index.codes)), values)


def index_of(items: list[Any]) -> Column:
    if len(set(map(type, items))) == 1:
        return _of_one_type(items)
    kinds, codes = encode(list(map(type, items)))
    objects = object_array(items)
    parts = [(codes == code).nonzero()[0] for code in range(len(kinds))]
    return blend(len(items), [(rows, _of_one_type(objects[rows].tolist())) for rows in parts])


def restricted(index: Column, rows: Array) -> Column:
    """The column for some of its rows, without the values that only the others have."""
    if len(rows) == len(index.codes):
        return index
    if index.codes is own_codes(len(index.codes)):
        return Column(own_codes(len(rows)), index.values.take(rows))
    present, codes = distinct(index.codes.take(rows), len(index.values))
    return Column(codes, index.values.take(present))


def entry_at(index: Column, row: int, key: str) -> Entry | None:
    item = index.values.objects[index.codes[row]]
    return item if item is None or type(item) is Entry else Entry(key, Literal(item))


def encode(items: list[T]) -> tuple[list[T], Array]:
    """The distinct items in order of appearance, and each item's place among them."""
    different = list(dict.fromkeys(items))
    places = dict(zip(different, range(len(different)), strict=True))
    return different, np.fromiter(map(places.__getitem__, items), np.intp, len(items))


def _of_one_type(items: list[Any]) -> Column:
    kind = type(items[0])
    if kind is int or kind is float:
        return _of_numbers(items, kind is int)
    if kind is Entry:
        shared, codes = encode(items)
        merged = _by_key(shared, lambda entry: Whole(entry.node))
        return Column(merged.codes.take(codes), merged.values)
    if items[0] is None:
        return Column(np.zeros(len(items), np.intp), Values.of([None]))
    if kind in (str, bool, Value):
        different, codes = encode(items)
        return Column(codes, Values.of(different))
    return _by_key(items, identity)


def _of_numbers(items: list[float], whole: bool) -> Column:
    numbers = np.fromiter(items, np.int64 if whole else np.float64, len(items))
    sample = items[:: len(items) // _SAMPLE + 1]
    if len(set(sample)) > _MOSTLY * len(sample):  # there is little to share
        codes = own_codes(len(items))
    else:  # by their bits, 0.0 and -0.0 differ and NaN is itself
        bits, codes = np.unique(numbers.view(np.int64), return_inverse=True)
        numbers = bits.view(numbers.dtype)
    if numbers.min() > -EXACT and numbers.max() < EXACT:
        return Column(codes, Values(numbers.astype(float), np.full(len(numbers), whole)))
    return Column(codes, Values.of(numbers.tolist()))


def _by_key(items: list[T], key: Callable[[T], object]) -> Column:
    codes = encode(list(map(key, items)))[1]
    return Column(codes, Values.of(list(dict(zip(codes.tolist(), items, strict=True)).values())))
