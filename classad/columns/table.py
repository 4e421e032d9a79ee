"""Ads stored by attribute. An attribute is indexed when an expression first reads it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from classad.columns import shapes
from classad.columns.column import UNKNOWN, Array, Column, Operand, column_of, is_outcome
from classad.columns.index import attribute_index, encode, index_of, restricted
from classad.runtime.scope import weight
from classad.syntax.nodes import Entries, Entry, Node

# Following an expression over columns costs about as much as evaluating it for a few ads.
_SMALL_GROUP = 4
_SMALL_GROUPS_KEPT = 8


class Group(NamedTuple):
    """Rows that define an attribute alike: by an `expression`, by a `value`, or (with neither) not at all."""

    rows: Array
    table: Table
    expression: Node | None = None
    value: Operand = None
    steps: int = 0  # to read the longest value


class Table:
    """Some ads, as rows. `source` gives the index of an attribute, by its lower-case name."""

    def __init__(self, size: int, source: Callable[[str], Column]) -> None:
        self.size = size
        self._source = source
        self._indexes: dict[str, Column] = {}
        self._groups: dict[str, list[Group]] = {}

    @classmethod
    def of(cls, ads: Sequence[Entries]) -> Table:
        return cls(len(ads), partial(attribute_index, ads))

    @property
    def names_indexed(self) -> int:
        return len(self._indexes)

    def index(self, key: str) -> Column:
        index = self._indexes.get(key)
        if index is None:
            index = self._indexes[key] = self._source(key)
        return index

    def defines(self, key: str) -> bool:
        values = self.index(key).values
        return len(values) > 1 or values.objects[0] is not None

    def groups(self, key: str) -> list[Group]:
        groups = self._groups.get(key)
        if groups is None:
            groups = self._groups[key] = self._divide(key)
        return groups

    def _part(self, rows: Array) -> Table:
        if len(rows) == self.size:
            return self
        return Table(len(rows), lambda key: restricted(self.index(key), rows))

    def _divide(self, key: str) -> list[Group]:
        index = self.index(key)
        groups, rare = [], []
        for place, rows in enumerate(_rows_by_shape(index)):
            if place < _SMALL_GROUPS_KEPT or len(rows) >= _SMALL_GROUP:
                groups.append(self._group(key, rows, restricted(index, rows)))
            else:
                rare.append(rows)
        if rare:
            rows = np.concatenate(rare)
            groups.append(Group(rows, self._part(rows), value=UNKNOWN))
        return groups

    def _group(self, key: str, rows: Array, index: Column) -> Group:
        table = self._part(rows)
        if index.values.only_numbers and len(index.values) > 1:
            return Group(rows, table, value=index)
        items = index.values.objects.tolist()
        if items[0] is None:
            return Group(rows, table)
        if type(items[0]) is Entry:
            template, blanks = shapes.template([entry.node for entry in items], key)
            for name, values in blanks.items():
                blank = index_of(values)
                table._indexes[name] = Column(blank.codes.take(index.codes), blank.values)
            return Group(rows, table, template)
        steps = weight(max([item for item in items if type(item) is str], key=len, default=""))
        if len(items) == 1:
            return Group(rows, table, None, items[0], steps)
        return Group(
            rows, table, None, column_of(index.codes, items) if all(map(is_outcome, items)) else index, steps
        )


def _rows_by_shape(index: Column) -> list[Array]:
    """The rows with literals, those with nothing, and those with each shape of expression. Most first."""
    values = index.values
    if values.only_numbers or {Entry, type(None)}.isdisjoint(map(type, values.objects)):
        return [np.arange(len(index.codes))]
    kinds = [shapes.shape(item.node) if type(item) is Entry else item is None for item in values.objects]
    codes = encode(kinds)[1].take(index.codes)
    return sorted(
        np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1]), key=len, reverse=True
    )
