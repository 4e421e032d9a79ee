"""Expressions that differ only in their literals, such as `Memory < 900` and `Memory < 4000`.

Sites write one policy and fill in each machine's own numbers. With those as a column, it is one expression.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from classad.columns.column import identity
from classad.functions.registry import BUILTINS, EXPRESSION, Function
from classad.syntax import nodes
from classad.syntax.literals import Scalar, fold_case
from classad.syntax.nodes import Call, Literal, Node

_OPERATORS = frozenset({nodes.Chain, nodes.Parens, nodes.Unary, nodes.Conditional, nodes.Elvis})


class Whole:
    """A tree as a dictionary key that is hashed once, not at each use."""

    __slots__ = ("_hash", "_tree")

    def __init__(self, tree: Node) -> None:
        self._tree = tree
        self._hash = hash(tree)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return type(other) is Whole and self._tree == other._tree


def plain_function(call: Call) -> Function | None:
    """The built-in function called, if the values of its arguments settle its result."""
    function = BUILTINS.get(fold_case(call.name))
    return None if function is None or function.volatile or EXPRESSION in function.kinds else function


def is_conditional(call: Call) -> bool:
    return len(call.arguments) == 3 and fold_case(call.name) == "ifthenelse"


def shape(tree: Node) -> object:
    """Equal for trees that differ at most in literals of which only the value matters."""
    return tuple(map(_outline, _parts(tree)))


def template(trees: Sequence[Node], key: str) -> tuple[Node, dict[str, list[Scalar]]]:
    """One tree for several of the same shape, which are the definitions of attribute `key`.

    Where their literals differ it names a made-up attribute, for which each tree's value is given.
    """
    if len(trees) == 1:
        return trees[0], {}
    blanks: dict[str, list[Scalar]] = {}
    built: list[Node] = []
    for alike in reversed(list(zip(*map(_parts, trees), strict=True))):
        node = alike[0]
        if _opens(node):
            node = node.with_children([built.pop() for _ in node.children()])
        elif type(node) is Literal and len({identity(other.label()) for other in alike}) > 1:
            name = f"\0{key}\0{len(blanks)}"  # no ad can spell this
            blanks[name] = [literal.label() for literal in alike]
            node = nodes.Attribute(name)
        built.append(node)
    return built[0], blanks


def has_blanks(tree: Node) -> bool:
    """Whether this part of a template names one of the made-up attributes."""
    return any(type(node) is nodes.Attribute and node.name.startswith("\0") for node in _parts(tree))


def _opens(node: Node) -> bool:
    """Whether the node uses nothing of its children but their values."""
    if type(node) is Call:
        return is_conditional(node) or plain_function(node) is not None
    return type(node) in _OPERATORS


def _parts(tree: Node) -> Iterator[Node]:
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        if _opens(node):
            pending += reversed(node.children())


def _outline(node: Node) -> object:
    if type(node) is Literal:
        return None
    return (type(node), node.label(), len(node.children())) if _opens(node) else Whole(node)


def own_names(tree: Node) -> set[str]:
    """The lower-case names that an expression looks up in its own ad, as `name` or `MY.name`."""
    names, pending = set(), [tree]
    while pending:
        match pending.pop():
            case nodes.Select(nodes.Attribute(side), name):
                names |= {fold_case(side), fold_case(name)} if fold_case(side) == "my" else {fold_case(side)}
            case nodes.Attribute(name) as node if not has_blanks(node):
                names.add(fold_case(name))
            case node:
                pending += node.children()
    return names
