"""The ads of a pool repeat most of their attributes, so each distinct one is parsed once and shared."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_CAPACITY = 4_000_000  # characters, in each of two generations
_OVERHEAD = 100  # what an item counts as, beyond its own length


class Memo(dict[str, T]):
    """`memo[text]` is `compute(text)`. It is a dictionary so that a hit runs no Python code."""

    __slots__ = ("_compute", "_older", "_room")

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute
        self._older: dict[str, T] = {}
        self._room = _CAPACITY

    def __missing__(self, text: str) -> T:
        self._room -= len(text) + _OVERHEAD
        if self._room < 0:
            self._older = self.copy()
            self.clear()
            self._room = _CAPACITY
        result = self[text] = self._older.get(text) or self._compute(text)
        return result
