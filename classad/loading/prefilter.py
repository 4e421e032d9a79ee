"""Thin out the long form before it is parsed. Most lines are constants that a query never reads."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from classad.evaluation.dependencies import is_volatile, names_read
from classad.formats import long
from classad.formats.layout import BANNER, COMMENT, SPACE
from classad.formats.source import BLOCK
from classad.syntax.nodes import Node

# A line that is certain to be valid, and that refers to nothing.
_CONSTANT = r'[A-Za-z_]\w*+ = (?:"[^"\\\n]*+"|-?+(?:[1-9]\d{0,17}+|0)(?:\.\d++)?+|true|false)\n'
_OTHER_LINE = re.compile(rf"(?a)\n(?!{_CONSTANT})(.+)")
_FILLER = re.compile(rf"{SPACE}(?:{BANNER}|{COMMENT}|$)")
_LONGEST_WAIT = 4 * BLOCK  # for a blank line
_MOST_NAMES = 100


def prefilter(texts: Iterable[str], trees: Iterable[Node]) -> Iterator[str]:
    """Text with the same ads, each of which has at least what it takes to evaluate `trees` in it.

    Whole ads are thinned at a time, since a later line may show that an earlier one is needed.
    """
    needs, texts = _Needs(trees), iter(texts)
    held, dropped = "", 0
    for text in texts:
        held += text
        ads, gap, rest = held.rpartition("\n\n")
        thin = needs.thinned(ads + gap)
        if thin is None or len(rest) > _LONGEST_WAIT:
            break
        yield thin
        held, dropped = rest, dropped + (ads + gap).count("\n") - thin.count("\n")
    else:
        if (thin := needs.thinned(held)) is not None:
            yield thin
            return
    # The rest goes as it is, after blank lines that give each of its lines the right number.
    for start in range(0, dropped, BLOCK):
        yield "\n" * min(BLOCK, dropped - start)
    yield held
    yield from texts


class _Needs:
    """The names that some expressions read, directly or through the attributes seen so far."""

    def __init__(self, trees: Iterable[Node]) -> None:
        self._names: set[str] = set()
        self._everything = False
        self._entry_of = long.line_memo()
        for tree in trees:
            self._add(tree)

    def _add(self, tree: Node) -> None:
        self._names |= names_read(tree)
        self._everything |= is_volatile(tree) or len(self._names) > _MOST_NAMES

    def thinned(self, ads: str) -> str | None:
        """None if any line may be needed, or if one is faulty and so must be reported where it stands."""
        while not self._everything:
            count, names = len(self._names), "|".join(map(re.escape, sorted(self._names)))
            # The line before each run stays, so that no ad is left empty.
            thin = "".join(re.split(rf"(?am)^(\w++ = .*+\n)(?:(?!(?i:{names}) ){_CONSTANT})++", ads))
            for line in set(_OTHER_LINE.findall("\n" + thin)):
                entry = self._entry_of[line]
                if entry is None and not _FILLER.match(line):
                    return None
                if entry is not None and entry.key in self._names:
                    self._add(entry.node)
            # A name found late may be that of a line looked at earlier.
            if len(self._names) == count and not self._everything:
                return thin
        return None
