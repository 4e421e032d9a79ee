"""Partial evaluation: work out all that one ad settles, and leave the rest standing.

There is no second set of rules here. Each branch is handed to the evaluator in a scope where a missing
name, the clock and the random source raise `_Unsettled`. A branch that finishes is replaced by its value.
"""

from __future__ import annotations

from typing import Any, NoReturn

from classad.evaluation.closures import compile_tree
from classad.functions.registry import BUILTINS, EXPRESSION
from classad.runtime.operators import truth
from classad.runtime.scope import Evaluation, LimitExceeded, ListValue, Scope
from classad.runtime.values import to_node
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import PRECEDENCE, Chain, Entries, Entry, Literal, Node

# Past either of these an attribute is not written out: its name stays, which means the same.
_DEEPEST_INLINING = 40
_MOST_GROWTH = 2000  # steps, over the expression as written

_BOOLEAN_LEVELS = {PRECEDENCE[operator] for operator in ("||", "&&", "==", "<")}


def flatten(tree: Node, my: Entries) -> Node:
    """A tree that, evaluated in `my` against any target, has the same value as `tree`."""
    try:
        return _Flattener(my).flatten(tree)
    except (LimitExceeded, RecursionError):
        return tree


class _Unsettled(Exception):
    pass


class _Outside(dict[str, Entry]):
    """Everything beyond the ad: as entries, and as a random source."""

    def get(self, *arguments: Any) -> NoReturn:
        raise _Unsettled

    random = randrange = get


class _Timeless(Evaluation):
    rng: Any = _Outside()

    def clock(self) -> NoReturn:
        raise _Unsettled


class _Flattener:
    def __init__(self, my: Entries) -> None:
        self._my = my
        self._evaluation = _Timeless(compile_tree)
        self._inlined: dict[str, Node | None] = {}
        self._open: list[str] = []

    def flatten(self, tree: Node) -> Node:
        return nodes.fold(tree, self._reduce, skip=nodes.Record)

    def _reduce(self, node: Node, children: list[Node]) -> Node:
        if isinstance(node, Literal | nodes.Record):
            return node
        if children and not _takes_expressions(node):
            node = node.with_children(children)
        return self._value(node) or self._inline(node) or self._prune(node)

    def _value(self, node: Node) -> Node | None:
        scope = Scope(self._my, self._evaluation, parent=Scope(_Outside(), self._evaluation))
        plan = compile_tree(node)
        try:
            value = plan.run(scope)
        except _Unsettled:
            return None
        return to_node(value) if _is_self_contained(value) else None

    def _inline(self, node: Node) -> Node | None:
        """The flattened expression of the attribute that `node` names."""
        key = self._own_key(node)
        if key is None or key not in self._my or len(self._open) >= _DEEPEST_INLINING:
            return None
        if key in self._open:  # the names on a cycle must stay, for it to close at the same point
            self._inlined.update(dict.fromkeys(self._open))
            return None
        if key not in self._inlined:
            self._open.append(key)
            tree = self.flatten(self._my[key].node)
            self._open.pop()
            growth = compile_tree(tree).steps - self._evaluation.plan(self._my[key]).steps
            fits = growth <= _MOST_GROWTH and not isinstance(tree, nodes.Record)
            self._inlined.setdefault(key, tree if fits else None)
        return self._inlined[key]

    def _own_key(self, node: Node) -> str | None:
        match node:
            case nodes.Attribute(name, False):
                return fold_case(name)
            case nodes.Select(nodes.Attribute(side, False), name):
                side = fold_case(side)
                return fold_case(name) if side in ("my", "self") and side not in self._my else None
        return None

    def _prune(self, node: Node) -> Node:
        """Drop the branches that constants rule out."""
        match node:
            case nodes.Conditional(Literal(value), then, otherwise):
                return then if truth(value) else otherwise
            case nodes.Call(name, (Literal(value), then, otherwise)) if fold_case(name) == "ifthenelse":
                return then if truth(value) else otherwise
            case nodes.Elvis(Literal(value), fallback) if value is UNDEFINED:
                return fallback
            case Chain(operators) if operators[0] in ("&&", "||"):
                return _without_neutral_operands(node)
            case Chain(operators, operands):
                count = next((n for n, operand in enumerate(operands) if type(operand) is not Literal), 0)
                start = self._value(Chain(operators[: count - 1], operands[:count])) if count > 1 else None
                return Chain(operators[count - 1 :], (start, *operands[count:])) if start else node
        return node


def _takes_expressions(node: Node) -> bool:
    """Whether this calls a function that looks at its arguments' text, or runs them somewhere else."""
    if not isinstance(node, nodes.Call) or fold_case(node.name) == "ifthenelse":
        return False
    function = BUILTINS.get(fold_case(node.name))
    return function is not None and EXPRESSION in function.kinds


def _is_self_contained(value: object) -> bool:
    if isinstance(value, ListValue):
        return value.scope is None and all(map(_is_self_contained, value))
    return not isinstance(value, Scope)


def _without_neutral_operands(chain: Chain) -> Node:
    operator = chain.operators[0]
    neutral = operator == "&&"
    kept = [node for node in chain.operands if not (type(node) is Literal and truth(node.value) is neutral)]
    if len(kept) == 1 and not _is_boolean(kept[0]):
        kept.insert(0, Literal(neutral))  # `true && 5` is true, not 5
    return nodes.join(operator, kept)


def _is_boolean(node: Node) -> bool:
    node = nodes.without_parens(node)
    if isinstance(node, Chain):
        return PRECEDENCE[node.operators[0]] in _BOOLEAN_LEVELS
    return isinstance(node, nodes.Unary) and node.operator == "!"
