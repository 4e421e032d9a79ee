"""The smallest set of clauses that no slot passes together."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, combinations

_MAX_SETS_TRIED = 100_000


def smallest_conflict(passing: Sequence[int], everyone: int) -> tuple[int, ...]:
    """`passing` has, for each clause, a bit for each slot that passes it.

    Among very many clauses the set found may not be the smallest, but each clause in it is needed.
    """
    if not everyone or reduce(operator.and_, passing, everyone):
        return ()
    first_with = {bits: place for place, bits in reversed(list(enumerate(passing))) if bits != everyone}
    places = sorted(first_with.values())
    fallback = _minimal(passing, places, everyone)
    for size in range(1, len(fallback) + 1):
        if math.comb(len(places), size) > _MAX_SETS_TRIED:
            break
        for chosen in combinations(places, size):
            if not reduce(operator.and_, [passing[place] for place in chosen]):
                return chosen
    return fallback


def in_the_way(passing: Sequence[int], everyone: int) -> tuple[list[int], int]:
    """Clauses without which some slots pass the rest, and those slots. The most passed are kept first."""
    dropped, left = [], everyone
    for place in sorted(range(len(passing)), key=lambda place: -passing[place].bit_count()):
        if left & passing[place]:
            left &= passing[place]
        else:
            dropped.append(place)
    return sorted(dropped), left


def without_each(passing: Sequence[int], everyone: int) -> list[int]:
    """For each clause, the slots that pass all the others."""
    before = accumulate(passing[:-1], operator.and_, initial=everyone)
    return list(map(operator.and_, before, _after_each(passing, everyone)))


def _after_each(passing: Sequence[int], everyone: int) -> list[int]:
    return list(accumulate(reversed(passing), operator.and_, initial=everyone))[-2::-1]


def _minimal(passing: Sequence[int], places: list[int], everyone: int) -> tuple[int, ...]:
    kept, left = [], everyone
    for place, later in zip(places, _after_each([passing[place] for place in places], everyone), strict=True):
        if left & later:
            kept.append(place)
            left &= passing[place]
    return tuple(kept)
