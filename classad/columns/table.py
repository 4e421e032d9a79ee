"""Ads stored by attribute. An attribute is indexed when an expression first reads it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from classad.columns import shapes
from classad.columns.column import EXACT, UNKNOWN, Array, Column, Operand, column_of, is_outcome, own_codes
from classad.columns.index import attribute_indexes, encode, index_of, restricted, with_number
from classad.runtime.scope import weight
from classad.syntax.literals import fold_case
from classad.syntax.nodes import Attribute, Entries, Entry, List, Literal, Node, Record

# Following an expression over columns costs about as much as evaluating it for a few ads.
_SMALL_GROUP = 4
_SMALL_GROUPS_KEPT = 8
_MOST_PREPARED = 100


class Group(NamedTuple):
    """Rows that define an attribute alike: by an `expression`, by a `value`, or (with neither) not at all."""

    rows: Array
    table: Table
    expression: Node | None = None
    value: Operand = None
    steps: int = 0  # to read the longest value


class Table:
    """Some ads, as rows. A table that is part of another takes its indexes from that one.

    The rows of a table of nested ads have an `outer` table, and each its row there in `outer_rows`.
    """

    def __init__(self, ads: Sequence[Entries]) -> None:
        self.size = len(ads)
        self.ads = ads
        self.outer: Table | None = None
        self.outer_rows = own_codes(0)
        self.versions: dict[str, int] = {}  # for each attribute that was changed; shared with the parts
        self._source: Callable[[list[str]], list[Column]] = partial(attribute_indexes, ads)
        self._indexes: dict[str, Column] = {}
        self._groups: dict[str, list[Group]] = {}
        self._versions_indexed: dict[str, int] = {}

    @cached_property
    def most_in_a_row(self) -> int:
        """The most nested ads that one row of the outer table has."""
        return int(np.bincount(self.outer_rows).max())

    @property
    def names_indexed(self) -> int:
        return len(self._indexes)

    def index(self, key: str) -> Column:
        """How each ad defines the attribute of this lower-case name."""
        if key in self.versions:
            self._forget_if_changed(key)
        index = self._indexes.get(key)
        if index is None:
            index = self._indexes[key] = self._source([key])[0]
        return index

    def prepare(self, keys: Iterable[str]) -> None:
        """Index these attributes now. Doing several together takes half the time."""
        wanted = [key for key in set(keys) if key not in self._indexes and key not in self.versions]
        if 1 < len(wanted) <= _MOST_PREPARED and self.size:
            self._indexes.update(zip(wanted, self._source(wanted), strict=True))

    def defines(self, key: str) -> bool:
        values = self.index(key).values
        return len(values.numbers) > 1 or values.objects[0] is not None

    def groups(self, key: str) -> list[Group]:
        if key in self.versions:
            self._forget_if_changed(key)
        groups = self._groups.get(key)
        if groups is None:
            groups = self._groups[key] = self._divide(key)
        return groups

    def part(self, rows: Array) -> Table:
        """The table of some of the rows."""
        if len(rows) == self.size:
            return self
        part = Table([self.ads[row] for row in rows.tolist()])
        part.versions = self.versions
        part._source = lambda keys: [restricted(self.index(key), rows) for key in keys]
        if self.outer is not None:
            part.outer, part.outer_rows = self.outer, self.outer_rows.take(rows)
        return part

    def changed(self, row: int, key: str) -> None:
        """Take note that the ad in this row now has another value. This is for a whole table, not a part."""
        index, node = self._indexes.get(key), self.ads[row][key].node
        self.versions[key] = self.versions.get(key, 0) + 1
        self._forget_if_changed(key)
        if index is not None and index.values.only_numbers and type(node) is Literal:
            number: Any = node.value
            if type(number) in (int, float) and abs(number) < EXACT:
                self._indexes[key] = with_number(index, row, number)

    def _forget_if_changed(self, key: str) -> None:
        if self._versions_indexed.get(key) != self.versions[key]:
            self._versions_indexed[key] = self.versions[key]
            self._indexes.pop(key, None)
            self._groups.pop(key, None)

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
            groups.append(Group(rows, self.part(rows), value=UNKNOWN))
        return groups

    def _group(self, key: str, rows: Array, index: Column) -> Group:
        table = self.part(rows)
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


def nested_ads(table: Table, listed: str | Sequence[str]) -> Table | None:
    """The table of the ads nested in the rows: those in the list of this name, or those of these names.

    None if that takes evaluation, as it does unless each ad is written out in the list or under its own name.
    """
    ads, rows = [], []
    for row, outer in enumerate(table.ads):
        if isinstance(listed, str):
            node = outer[listed].node if listed in outer else List(())
            if type(node) is not List:
                return None
            items = [_named(item, outer) for item in node.items]
        else:
            items = [outer[key].node for key in listed if key in outer]
        for item in items:
            if type(item) is not Record:
                return None
            ads.append(item.entries)
            rows.append(row)
    nested = Table(ads)
    nested.outer, nested.outer_rows = table, np.array(rows, np.intp)
    return nested


def _named(item: Node, ad: Entries) -> Node:
    entry = ad.get(fold_case(item.name)) if type(item) is Attribute and not item.absolute else None
    return item if entry is None else entry.node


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
