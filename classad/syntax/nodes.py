"""The expression tree.

Nodes never change once built, so trees, ads and threads share them freely. Nothing here recurses:
a tree of any depth can be walked, compared, hashed and pickled.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, Self, TypeVar

from classad.syntax.literals import Scalar, fold_case

T = TypeVar("T")

# How tightly each operator binds. The parser and the printer both read this table.
CONDITIONAL = 1
_BINARY_LEVELS = ("||", "&&", "|", "^", "&", "== != =?= =!=", "< <= > >=", "<< >> >>>", "+ -", "* / %")
PRECEDENCE = {op: level for level, ops in enumerate(_BINARY_LEVELS, CONDITIONAL + 1) for op in ops.split()}
UNARY = PRECEDENCE["*"] + 1
ELVIS = UNARY + 1
POSTFIX = ELVIS + 1


class Node:
    """Any expression. A node is its class, its `label()` and its `children()`."""

    __slots__ = ()

    def children(self) -> Sequence[Node]:
        return ()

    def label(self) -> Any:
        """What the node holds apart from its children."""
        return None

    @classmethod
    def build(cls, label: Any, children: Sequence[Node]) -> Self:
        return cls(*children)

    def with_children(self, children: Sequence[Node]) -> Self:
        return self.build(self.label(), children)

    def _identity(self) -> object:
        return self.label()

    def _signature(self) -> tuple[object, ...]:
        return tuple([(type(node), node._identity(), len(node.children())) for node in walk(self)])

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._signature() == other._signature())

    def __hash__(self) -> int:
        return hash(self._signature())

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, ([(type(node), node.label(), len(node.children())) for node in walk(self)],)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        def describe(node: Node, parts: list[str]) -> str:
            label = [] if node.label() is None else [repr(node.label())]
            return f"{type(node).__name__}({', '.join(label + parts)})"

        return fold(self, describe)


class Literal(Node):
    """`1`, `2.5`, `"text"`, `true`, `undefined`, `error`, or a time."""

    __slots__ = __match_args__ = ("value",)

    def __init__(self, value: Scalar) -> None:
        self.value: Final = value

    def label(self) -> Scalar:
        return self.value

    @classmethod
    def build(cls, label: Scalar, children: Sequence[Node]) -> Self:
        return cls(label)

    def _identity(self) -> object:
        return repr(self.value)  # tells 1 from 1.0 and true, and makes NaN itself


class Attribute(Node):
    """A bare `name`, or `.name` (absolute), which is looked up in the outermost ad."""

    __slots__ = __match_args__ = ("name", "absolute")

    def __init__(self, name: str, absolute: bool = False) -> None:
        self.name: Final = name
        self.absolute: Final = absolute

    def label(self) -> tuple[str, bool]:
        return self.name, self.absolute

    @classmethod
    def build(cls, label: tuple[str, bool], children: Sequence[Node]) -> Self:
        return cls(*label)


class Select(Node):
    """`base.name`. `TARGET.Memory` is `Select(Attribute("TARGET"), "Memory")`."""

    __slots__ = __match_args__ = ("base", "name")

    def __init__(self, base: Node, name: str) -> None:
        self.base: Final = base
        self.name: Final = name

    def children(self) -> Sequence[Node]:
        return (self.base,)

    def label(self) -> str:
        return self.name

    @classmethod
    def build(cls, label: str, children: Sequence[Node]) -> Self:
        return cls(children[0], label)


class Subscript(Node):
    """`base[index]`."""

    __slots__ = __match_args__ = ("base", "index")

    def __init__(self, base: Node, index: Node) -> None:
        self.base: Final = base
        self.index: Final = index

    def children(self) -> Sequence[Node]:
        return self.base, self.index


class Unary(Node):
    """`-x`, `+x`, `!x` or `~x`."""

    __slots__ = __match_args__ = ("operator", "operand")

    def __init__(self, operator: str, operand: Node) -> None:
        self.operator: Final = operator
        self.operand: Final = operand

    def children(self) -> Sequence[Node]:
        return (self.operand,)

    def label(self) -> str:
        return self.operator

    @classmethod
    def build(cls, label: str, children: Sequence[Node]) -> Self:
        return cls(label, children[0])


class Chain(Node):
    """Binary operators of one precedence, applied from the left: `a < b`, `a + b - c`, `a || b || c`.

    There is one more operand than there are operators. `is` and `isnt` are held as `=?=` and `=!=`.
    """

    __slots__ = __match_args__ = ("operators", "operands")

    def __init__(self, operators: tuple[str, ...], operands: tuple[Node, ...]) -> None:
        self.operators: Final = operators
        self.operands: Final = operands

    def children(self) -> Sequence[Node]:
        return self.operands

    def label(self) -> tuple[str, ...]:
        return self.operators

    @classmethod
    def build(cls, label: tuple[str, ...], children: Sequence[Node]) -> Self:
        return cls(label, tuple(children))


class Conditional(Node):
    """`condition ? then : otherwise`."""

    __slots__ = __match_args__ = ("condition", "then", "otherwise")

    def __init__(self, condition: Node, then: Node, otherwise: Node) -> None:
        self.condition: Final = condition
        self.then: Final = then
        self.otherwise: Final = otherwise

    def children(self) -> Sequence[Node]:
        return self.condition, self.then, self.otherwise


class Elvis(Node):
    """`value ?: fallback`."""

    __slots__ = __match_args__ = ("value", "fallback")

    def __init__(self, value: Node, fallback: Node) -> None:
        self.value: Final = value
        self.fallback: Final = fallback

    def children(self) -> Sequence[Node]:
        return self.value, self.fallback


class Parens(Node):
    """Parentheses as written. The printer adds any others that precedence calls for."""

    __slots__ = __match_args__ = ("inner",)

    def __init__(self, inner: Node) -> None:
        self.inner: Final = inner

    def children(self) -> Sequence[Node]:
        return (self.inner,)


class Call(Node):
    """`name(arguments)`."""

    __slots__ = __match_args__ = ("name", "arguments")

    def __init__(self, name: str, arguments: tuple[Node, ...]) -> None:
        self.name: Final = name
        self.arguments: Final = arguments

    def children(self) -> Sequence[Node]:
        return self.arguments

    def label(self) -> str:
        return self.name

    @classmethod
    def build(cls, label: str, children: Sequence[Node]) -> Self:
        return cls(label, tuple(children))


class List(Node):
    """`{a, b}`."""

    __slots__ = __match_args__ = ("items",)

    def __init__(self, items: tuple[Node, ...]) -> None:
        self.items: Final = items

    def children(self) -> Sequence[Node]:
        return self.items

    @classmethod
    def build(cls, label: None, children: Sequence[Node]) -> Self:
        return cls(tuple(children))


def key_of(name: str) -> str:
    """What a name is filed under. It is interned, so that look-ups need not compare text."""
    return sys.intern(fold_case(name))


class Entry:
    """One `name = expression` of an ad. Ads that have the same line share one entry.

    `plan` belongs to the evaluator, which keeps the compiled expression there.
    """

    __slots__ = ("key", "name", "node", "plan")

    def __init__(self, name: str, node: Node) -> None:
        self.name: Final = name
        self.key: Final = key_of(name)
        self.node: Final = node
        self.plan: Any = None

    def __reduce__(self) -> tuple[type, tuple[str, Node]]:
        return Entry, (self.name, self.node)

    def __repr__(self) -> str:
        return f"Entry({self.name!r}, {self.node!r})"


Entries = dict[str, Entry]
"""The attributes of an ad, by `Entry.key`."""


class Record(Node):
    """`[a = 1; b = 2]`: an ad as an expression."""

    __slots__ = __match_args__ = ("entries",)

    def __init__(self, entries: Entries) -> None:
        self.entries: Final = entries

    @classmethod
    def of(cls, attributes: Iterable[tuple[str, Node]]) -> Self:
        entries: Entries = {}
        for name, node in attributes:
            put(entries, Entry(name, node))
        return cls(entries)

    def children(self) -> Sequence[Node]:
        return [entry.node for entry in in_order(self.entries)]

    def label(self) -> tuple[str, ...]:
        return tuple([entry.name for entry in in_order(self.entries)])

    @classmethod
    def build(cls, label: tuple[str, ...], children: Sequence[Node]) -> Self:
        return cls.of(zip(label, children, strict=True))

    def _identity(self) -> object:
        return frozenset(self.entries)


def put(entries: Entries, entry: Entry) -> None:
    """Add an entry. A repeated name keeps its first spelling and takes the last value."""
    earlier = entries.get(entry.key)
    if earlier is not None and earlier.name != entry.name:
        entry = Entry(earlier.name, entry.node)
    entries[entry.key] = entry


def in_order(entries: Entries) -> list[Entry]:
    """The entries as HTCondor lists them: shortest name first, then alphabetically."""
    return [entries[key] for key in sorted(sorted(entries), key=len)]


def binary(operator: str, left: Node, right: Node) -> Chain:
    """`left operator right`, as the parser would build it."""
    if type(left) is Chain and PRECEDENCE[left.operators[0]] == PRECEDENCE[operator]:
        return Chain((*left.operators, operator), (*left.operands, right))
    return Chain((operator,), (left, right))


def join(operator: str, operands: Iterable[Node]) -> Node:
    """One or more operands with `operator` between them."""
    first, *rest = operands
    if not rest:
        return first
    start = binary(operator, first, rest[0])
    return Chain(start.operators + (operator,) * (len(rest) - 1), (*start.operands, *rest[1:]))


def operands(tree: Node, operator: str) -> Sequence[Node]:
    """What `operator` joins, however it is bracketed; or else the tree itself."""
    found, pending = [], [tree]
    while pending:
        node = without_parens(pending.pop())
        if isinstance(node, Chain) and node.operators[0] == operator:
            pending += reversed(node.operands)
        else:
            found.append(node)
    return found


def without_parens(node: Node) -> Node:
    while type(node) is Parens:
        node = node.inner
    return node


def walk(root: Node) -> Iterator[Node]:
    """Every node of a tree in reading order, parents first."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children())


def fold(root: Node, combine: Callable[[Any, list[T]], T], skip: type[Node] | None = None) -> T:
    """Compute a result from the leaves up: `combine` gets each node and the results of its children.

    Nodes of the class `skip` count as leaves.
    """
    order = []
    pending = [root]
    while pending:
        node = pending.pop()
        children = () if type(node) is skip else node.children()
        order.append((node, len(children)))
        pending += children
    results: list[T] = []
    for node, count in reversed(order):
        if count:
            results[-count:] = [combine(node, results[-count:])]
        else:
            results.append(combine(node, []))
    return results[0]


def _rebuild(flat: list[tuple[type[Node], Any, int]]) -> Node:
    built: list[Node] = []
    for kind, label, count in reversed(flat):
        built.append(kind.build(label, [built.pop() for _ in range(count)]))
    return built[0]
