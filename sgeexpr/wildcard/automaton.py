"""Several globs run side by side as one automaton, to learn which of them can match the same value.

A glob of n single-byte steps has n + 1 positions, and a star lets a position stay active. Each position is
one bit of an integer, so a state of the whole automaton is an integer, and a byte moves it with a shift.
"""

import string
from collections.abc import Iterable, Iterator

from sgeexpr.wildcard.brackets import ByteSet
from sgeexpr.wildcard.glob import STAR, Glob

MAX_STATES = 10_000

_READABLE = (
    string.ascii_lowercase + string.digits + string.ascii_uppercase + "_-." + string.punctuation
).encode()
_BY_PREFERENCE = tuple(dict.fromkeys([*_READABLE, *range(32, 256), *range(1, 32)]))


class TooComplex(Exception):
    """The automaton has more than MAX_STATES states."""


class Automaton:
    def __init__(self, globs: Iterable[Glob], excluded: ByteSet) -> None:
        """Values never hold an `excluded` byte."""
        self.final: dict[Glob, int] = {}  # the bit that is set once a glob has matched
        self._start = self._stars = 0
        self._earlier: dict[int, int] = {}  # for a star's bit, the glob's positions before it
        steps: dict[ByteSet, int] = {}  # the positions that each set of bytes moves on from
        bit = 1
        for glob in dict.fromkeys(globs):
            first = bit
            self._start |= first
            for part in glob:
                if part is STAR:
                    self._stars |= bit
                    self._earlier[bit] = bit - first
                    continue
                for members in [frozenset([byte]) for byte in part] if isinstance(part, bytes) else [part]:
                    steps[members] = steps.get(members, 0) | bit
                    bit <<= 1
            self.final[glob] = bit
            bit <<= 1
        self._moves = _distinct_bytes(steps, excluded)

    def outcomes(self) -> Iterator[dict[int, bytes]]:
        """For values of 1, 2, 3... bytes: each new set of final bits, with a value that brings it about."""
        finals = sum(self.final.values())
        states: set[int] = set()
        known: set[int] = set()
        frontier = {self._start: b""}
        while frontier:
            frontier = self._advance(frontier, states)
            fresh: dict[int, bytes] = {}
            for state, value in frontier.items():
                if state & finals not in known:
                    known.add(state & finals)
                    fresh[state & finals] = value
            if fresh:
                yield fresh

    def _advance(self, frontier: dict[int, bytes], states: set[int]) -> dict[int, bytes]:
        """The states, not met before, that one more byte leads to."""
        reached = {}
        for state, value in frontier.items():
            staying = state & self._stars
            for movable, byte in self._moves.items():
                following = (state & movable) << 1 | staying
                stars = following & self._stars & ~staying
                while stars:  # what a glob did before its latest star no longer matters
                    following &= ~self._earlier[stars & -stars]
                    stars &= stars - 1
                if following not in states:
                    states.add(following)
                    reached[following] = value + byte
            if len(states) > MAX_STATES:
                raise TooComplex
        return reached


def _distinct_bytes(steps: dict[ByteSet, int], excluded: ByteSet) -> dict[int, bytes]:
    """Of the bytes that move the same positions, the most readable stands for all."""
    movable = [0] * 256
    for members, positions in steps.items():
        for byte in members:
            movable[byte] |= positions
    moves: dict[int, bytes] = {}
    for byte in _BY_PREFERENCE:
        if movable[byte] not in moves and byte not in excluded:
            moves[movable[byte]] = bytes([byte])
    return moves
