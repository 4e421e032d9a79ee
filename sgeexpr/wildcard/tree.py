"""The tree of an expression. It may be 2,000 levels deep, so nothing here recurses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from sgeexpr.wildcard import glob

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False)
class Operand:
    """A pattern, or a text that is compared whole. `start` and `end` are offsets in the expression."""

    text: str
    is_pattern: bool
    start: int = 0
    end: int = 0

    @property
    def parts(self) -> glob.Glob:
        return glob.parse(self.text) if self.is_pattern else glob.exactly(self.text)

    @property
    def literal(self) -> str | None:
        """The one value that matches, if there is no wildcard."""
        value = glob.literal(self.parts)
        return None if value is None else glob.decode(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Operand) and (self.text, self.is_pattern) == (other.text, other.is_pattern)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Operation:
    children: tuple[Node, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Operation) and _postfix(self) == _postfix(other)

    def __hash__(self) -> int:
        return hash(_postfix(self))

    def __reduce__(self) -> tuple[object, ...]:
        return _from_postfix, (_postfix(self),)

    def __str__(self) -> str:
        return _unparse(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Not(Operation):
    """Has one child."""

    __slots__ = ()


class And(Operation):
    __slots__ = ()


class Or(Operation):
    __slots__ = ()


Node = Operand | Operation
_Postfix = tuple[Operand | tuple[type[Operation], int], ...]


def fold(
    tree: Node,
    operand: Callable[[Operand], T],
    not_: Callable[[T], T],
    and_: Callable[[list[T]], T],
    or_: Callable[[list[T]], T],
) -> T:
    """Build a result from the leaves up, left to right."""
    results: list[T] = []
    for node in walk(tree):
        if isinstance(node, Operand):
            results.append(operand(node))
        elif isinstance(node, Not):
            results.append(not_(results.pop()))
        else:
            count = len(node.children)
            results[-count:] = [(and_ if isinstance(node, And) else or_)(results[-count:])]
    return results[0]


def walk(tree: Node) -> Iterator[Node]:
    """Every node, each after its children."""
    pending, nodes = [tree], []
    while pending:
        nodes.append(node := pending.pop())
        if isinstance(node, Operation):
            pending += node.children
    return reversed(nodes)


def operands(tree: Node) -> list[Operand]:
    return [node for node in walk(tree) if isinstance(node, Operand)]


def without(tree: Node, parts: Iterable[Node]) -> Node:
    """Less the operands that stand where those of `parts` stand. At least one must remain."""
    dropped = {operand.start for part in parts for operand in operands(part)}

    def joined(kind: type[And | Or], children: list[list[Node]]) -> list[Node]:
        left = list(chain.from_iterable(children))
        return left and [_joined(kind, left)]

    rest: list[Node] = fold(  # each result is a node, or nothing
        tree,
        lambda operand: [] if operand.start in dropped else [operand],
        lambda nodes: [negation(node) for node in nodes],
        lambda children: joined(And, children),
        lambda children: joined(Or, children),
    )
    return rest[0]


def negation(node: Node) -> Node:
    return node.children[0] if isinstance(node, Not) else Not((node,))


def all_of(nodes: list[Node]) -> Node:
    return _joined(And, nodes)


def any_of(nodes: list[Node]) -> Node:
    return _joined(Or, nodes)


def _joined(kind: type[And | Or], nodes: list[Node]) -> Node:
    if len(nodes) == 1:
        return nodes[0]
    nested = (node.children if isinstance(node, kind) else (node,) for node in nodes)
    return kind(tuple(child for children in nested for child in children))


def _unparse(tree: Node) -> str:
    """With only the parentheses that it needs. Each piece is paired with how tightly it binds."""

    def within(binding: int, piece: tuple[str, int]) -> str:
        return piece[0] if piece[1] >= binding else f"({piece[0]})"

    return fold(
        tree,
        lambda operand: (operand.text, 2),
        lambda piece: ("!" + within(2, piece), 2),
        lambda pieces: ("&".join(within(1, piece) for piece in pieces), 1),
        lambda pieces: ("|".join(text for text, _ in pieces), 0),
    )[0]


def _postfix(tree: Node) -> _Postfix:
    return tuple(
        node if isinstance(node, Operand) else (type(node), len(node.children)) for node in walk(tree)
    )


def _from_postfix(postfix: _Postfix) -> Node:
    nodes: list[Node] = []
    for item in postfix:
        if isinstance(item, Operand):
            nodes.append(item)
        else:
            kind, count = item
            nodes[-count:] = [kind(tuple(nodes[-count:]))]
    return nodes[0]
