"""Exact answers about all the values that an expression could meet.

The automaton finds one value for each combination of operands that can match together. These few values stand
for all others, so the truth of any node is a bit mask over them.
"""

from __future__ import annotations

from functools import lru_cache, reduce
from itertools import accumulate
from operator import and_, or_
from typing import NamedTuple

from sgeexpr.wildcard import glob
from sgeexpr.wildcard.automaton import Automaton, TooComplex
from sgeexpr.wildcard.brackets import CLASSES, NOTHING
from sgeexpr.wildcard.expression import AS_WRITTEN, Expression, normaliser
from sgeexpr.wildcard.hostnames import MAX_HOST_BYTES, HostNaming
from sgeexpr.wildcard.tree import And, Node, Not, Operand, operands, walk, without

MAX_USELESS_PARTS = 10

# All that decides whether a lower-case text is a normalised host name. The automaton must tell these apart.
_HOST_SHAPES = tuple(map(glob.parse, ("*.*", ".*", "*.", "@*")))


class Analysis(NamedTuple):
    """If it is not `complete`, the expression was too complex, and a value that is None may yet exist."""

    matching: str | None  # a shortest value that matches
    failing: str | None  # a shortest value that does not
    useless: tuple[Node, ...]  # parts of the normalised tree that can be left out, all together
    complete: bool

    @property
    def never(self) -> bool:
        return self.complete and self.matching is None

    @property
    def always(self) -> bool:
        return self.complete and self.failing is None


@lru_cache(maxsize=4096)
def analyse(expression: Expression, type: str = "STRING", naming: HostNaming = AS_WRITTEN) -> Analysis:
    """Over all values that are not empty; for HOST, over those that neither start nor end with a dot."""
    tree, is_host = expression.normalised(type, naming), type.upper() == "HOST"
    globs = [operand.parts for operand in operands(tree)]
    excluded = CLASSES["upper"] if normaliser(type, naming) else NOTHING
    if is_host:
        globs += _HOST_SHAPES
        if "@" not in expression.text:  # so it is not about host groups
            excluded |= {ord("@")}
    automaton = Automaton(globs, excluded)
    table = _TruthTable(automaton.final)
    try:
        for outcomes in automaton.outcomes():
            for finals, data in outcomes.items():
                value = glob.decode(data)
                if not is_host or _is_host_name(value, naming):
                    table.add(value, finals)
            if None not in table.witnesses(tree) and table.useless_part(tree) is None:
                break  # more values could only confirm it
    except TooComplex:
        return Analysis(*table.witnesses(tree), useless=(), complete=False)
    witnesses = table.witnesses(tree)
    return Analysis(
        *witnesses, useless=() if None in witnesses else _useless_parts(tree, table), complete=True
    )


def _is_host_name(value: str, naming: HostNaming) -> bool:
    """Whether it is a normalised name. One that was cut short may end with a dot."""
    was_cut = len(glob.encode(value)) == MAX_HOST_BYTES
    return value == naming.normalise(value) and (was_cut or value == value.strip("."))


def _useless_parts(tree: Node, table: _TruthTable) -> tuple[Node, ...]:
    """One at a time, since either half of `a|a` can go, but not both."""
    parts: list[Node] = []
    while len(parts) < MAX_USELESS_PARTS and (part := table.useless_part(tree)):
        parts.append(part)
        tree = without(tree, [part])
    return tuple(parts)


class _TruthTable:
    """Values, and for each glob a mask of those that it matches."""

    def __init__(self, final: dict[glob.Glob, int]) -> None:
        self._final = final
        self._values: list[str] = []
        self._masks = dict.fromkeys(final.values(), 0)

    def add(self, value: str, finals: int) -> None:
        while finals:
            self._masks[finals & -finals] |= 1 << len(self._values)
            finals &= finals - 1
        self._values.append(value)

    def witnesses(self, tree: Node) -> tuple[str | None, str | None]:
        """The first value that matches, and the first that does not."""
        mask = self._truth(tree)[id(tree)]
        return self._first(mask), self._first(~mask)

    def useless_part(self, tree: Node) -> Node | None:
        """An outermost child of `&` or `|` that decides the result for no value."""
        truth = self._truth(tree)
        pending = [(tree, (1 << len(self._values)) - 1)]  # a node, and the values for which it decides
        for node, deciding in pending:
            if isinstance(node, Not):
                pending.append((node.children[0], deciding))
            elif not isinstance(node, Operand):
                # A child settles `|` where it is true, and `&` where it is false.
                settles = [~truth[id(c)] if isinstance(node, And) else truth[id(c)] for c in node.children]
                on_the_left, on_the_right = list(accumulate(settles, or_, initial=0)), 0
                for index, child in reversed(list(enumerate(node.children))):
                    left_to_child = deciding & ~(on_the_left[index] | on_the_right)
                    if not settles[index] & left_to_child:
                        return child
                    pending.append((child, left_to_child))
                    on_the_right |= settles[index]
        return None

    def _truth(self, tree: Node) -> dict[int, int]:
        """Each node's mask, by the node's id."""
        truth: dict[int, int] = {}
        for node in walk(tree):
            if isinstance(node, Operand):
                truth[id(node)] = self._masks[self._final[node.parts]]
            else:
                mask = reduce(and_ if isinstance(node, And) else or_, (truth[id(c)] for c in node.children))
                truth[id(node)] = ~mask if isinstance(node, Not) else mask
        return truth

    def _first(self, mask: int) -> str | None:
        index = (mask & -mask).bit_length() - 1
        return self._values[index] if 0 <= index < len(self._values) else None
