"""Sets of queue instances as integers, and tests that run once for each distinct value.

A mask has one byte for each instance, 1 or 0. So `&`, `|` and `bit_count` work on whole sets, and turning
answers into a mask, or a mask into instances, needs no loop in Python.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter
from typing import Any, Generic, TypeVar

Mask = int
K = TypeVar("K", bound=Hashable)
L = TypeVar("L", bound=Hashable)
T = TypeVar("T")


def mask_of(answers: Iterable[int]) -> Mask:
    return int.from_bytes(bytes(answers), "little")


def mask_at(positions: Iterable[int], size: int) -> Mask:
    answers = bytearray(size)
    for position in positions:
        answers[position] = 1
    return int.from_bytes(answers, "little")


def members(mask: Mask, items: Sequence[T]) -> list[T]:
    return list(compress(items, mask.to_bytes(len(items), "little")))


@cache
def _everything(size: int) -> Mask:
    return mask_of([1] * size)


class Column(Generic[K]):
    """One value for each instance."""

    def __init__(self, values: Iterable[K]) -> None:
        numbers: dict[K, int] = {}
        codes = [numbers.setdefault(value, len(numbers)) for value in values]
        self.distinct = list(numbers)
        self._codes: Sequence[int] = bytes(codes) if len(numbers) <= 256 else codes
        self._pick = itemgetter(*codes) if len(numbers) > 256 else None

    @staticmethod
    def constant(value: L, size: int) -> "Column[L]":
        """The column in which every instance has the same value. Like ones are shared, to serve as keys."""
        return _constant(value, size)

    def __getitem__(self, position: int) -> K:
        return self.distinct[self._codes[position]]

    def map(self, function: Callable[[K], L]) -> "Column[L]":
        if len(self.distinct) == 1:
            return Column.constant(function(self.distinct[0]), len(self._codes))
        return Column(self.spread(function))

    def spread(self, function: Callable[[K], T]) -> list[T]:
        """A function's result for each instance. It is called once for each distinct value."""
        if len(self.distinct) == 1:
            return [function(self.distinct[0])] * len(self._codes)
        return list(map([function(value) for value in self.distinct].__getitem__, self._codes))

    def where(self, test: Callable[[K], object]) -> Mask:
        if len(self.distinct) == 1:  # most tests of a large site's quotas end here
            return _everything(len(self._codes)) if test(self.distinct[0]) else 0
        answers = bytes(map(bool, map(test, self.distinct)))
        if 1 not in answers or 0 not in answers:
            return _everything(len(self._codes)) if 1 in answers else 0
        if self._pick:
            return mask_of(self._pick(answers))
        return int.from_bytes(bytes(self._codes).translate(answers.ljust(256, b"\0")), "little")

    def masks(self) -> dict[K, Mask]:
        """The instances that have each distinct value."""
        positions: list[list[int]] = [[] for _ in self.distinct]
        for position, code in enumerate(self._codes):
            positions[code].append(position)
        return {key: mask_at(at, len(self._codes)) for key, at in zip(self.distinct, positions, strict=True)}

    def among(self, mask: Mask) -> list[K]:
        """The distinct values that the instances of `mask` have."""
        return [self.distinct[code] for code in dict.fromkeys(members(mask, self._codes))]


@lru_cache(maxsize=1024, typed=True)
def _constant(value: Hashable, size: int) -> Column[Any]:
    column = Column([value])
    column._codes = bytes(size)
    return column
