"""Results that are kept for later jobs, and what decides whether a later job may use one."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from classad.columns.column import identity
from classad.columns.shapes import Whole
from classad.syntax.nodes import Entries, Literal

_BYTES, _BYTES_AN_AD = 1_000_000, 500
_OVERHEAD = 400  # bytes that an item counts as, beyond its own

CLOCK = "\0"
"""Stands for the clock among the names that a result has read. No ad can spell it."""


class Cache:
    """Two generations of `capacity` bytes each. Threads may share it: a race only repeats some work."""

    def __init__(self, capacity: int) -> None:
        self._capacity = self._room = capacity
        self._young: dict[Hashable, tuple[Any, int]] = {}
        self._old: dict[Hashable, tuple[Any, int]] = {}

    def get(self, key: Hashable) -> Any:
        """What was put under `key`, or None."""
        item = self._young.get(key)
        if item is None:
            item = self._old.get(key)
            if item is None:
                return None
            self.put(key, *item)
        return item[0]

    def put(self, key: Hashable, value: Any, size: int) -> None:
        self._room -= size + _OVERHEAD
        if self._room < 0:
            self._old, self._young, self._room = self._young, {}, self._capacity - size
        self._young[key] = value, size


class Caches(NamedTuple):
    """Every job adds large results that are quick to compute again. They must not push out the others."""

    quick: Cache
    lasting: Cache

    @classmethod
    def for_ads(cls, count: int) -> Caches:
        capacity = _BYTES + _BYTES_AN_AD * count
        return cls(Cache(capacity // 2), Cache(capacity))


def changing(key: str) -> str:
    """Stands for an attribute that the slots change, among the names that a result has read."""
    return CLOCK + key


class Context(dict[str, object]):
    """What a result can depend on besides a table's fixed attributes: the job, the clock, and changes.

    `context[name]` is equal in two contexts only if that name reads alike in both. So jobs that differ
    only in attributes that an expression never reads share its result, as in HTCondor's autoclusters.
    """

    def __init__(self, caches: Caches, job: Entries | None, now: int, versions: dict[str, int]) -> None:
        self.quick, self.lasting = caches
        self.job, self.now = job, now
        self[CLOCK] = now
        for key, version in versions.items():
            self[changing(key)] = version

    def __missing__(self, key: str) -> object:
        entry = self.job.get(key) if self.job else None
        node = entry and entry.node
        found = self[key] = identity(node.value) if type(node) is Literal else node and Whole(node)
        return found

    def recall(self, question: Hashable) -> Any:
        """What was kept for this question in a context that reads alike, or None."""
        question = question, self.job is None
        names = self.lasting.get(question)
        return None if names is None else self.lasting.get((question, names, *map(self.__getitem__, names)))

    def keep(self, question: Hashable, names_read: set[str], result: Any, size: int) -> None:
        """Keep a result. Once a question has read a name, that name tells all its later results apart."""
        question = question, self.job is None
        names = self.lasting.get(question)
        if names is None or not names_read.issubset(names):
            names = tuple(names_read.union(names or ()))
            self.lasting.put(question, names, 8 * len(names))
        self.lasting.put((question, names, *map(self.__getitem__, names)), result, size)
