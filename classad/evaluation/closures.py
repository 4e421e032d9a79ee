"""Compile a tree into nested closures, each of which takes a scope and gives a value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from classad.runtime import operators
from classad.runtime.last_error import fail
from classad.runtime.operators import BINARY, UNARY, truth
from classad.runtime.scope import SPECIAL_NAMES, Code, ListValue, Plan, Result, Scope, weight
from classad.syntax import nodes
from classad.syntax.literals import ERROR, UNDEFINED, fold_case
from classad.syntax.nodes import Literal, Node


def compile_tree(tree: Node, traced: bool = False) -> Plan:
    """The plan of a tree. A `traced` one reports each step to the evaluation's `trace`."""
    return nodes.fold(tree, _traced_plan if traced else _plan, skip=nodes.Record)


def _plan(node: Node, children: list[Plan]) -> Plan:
    steps = weight(node.value) if type(node) is Literal else 1 + sum([child.steps for child in children])
    return Plan(node, _COMPILERS[type(node)](node, children), steps)


def _traced_plan(node: Node, children: list[Plan]) -> Plan:
    plan = _plan(node, children)
    if isinstance(node, Literal | nodes.Parens | nodes.List | nodes.Record):
        return plan
    if isinstance(node, nodes.Attribute) and fold_case(node.name) in ("my", "target"):
        return plan

    def traced(scope: Scope) -> Result:
        evaluation = scope.evaluation
        evaluation.trace_depth += 1
        value = plan.code(scope)
        evaluation.trace_depth -= 1
        if evaluation.trace is not None:
            evaluation.spend(plan.steps // 16)  # for printing it
            evaluation.trace(node, value, evaluation.trace_depth)
        return value

    return Plan(node, traced, plan.steps)


def _constant(value: Result) -> Code:
    return lambda scope: value


def _attribute(node: nodes.Attribute, children: list[Plan]) -> Code:
    key = nodes.key_of(node.name)
    if node.absolute:
        return lambda scope: scope.root().select(key)
    if key in SPECIAL_NAMES:
        return lambda scope: scope.select(key)

    def attribute(scope: Scope) -> Result:
        entry = scope.entries.get(key)
        if entry is not None:
            return scope.read(entry)
        found = scope.find_bare(key)
        return UNDEFINED if found is None else found[0].read(found[1])

    return attribute


def _select(node: nodes.Select, children: list[Plan]) -> Code:
    key, base = nodes.key_of(node.name), children[0].code
    # `TARGET.x` is in nearly every Requirements, so the usual case skips the search for `TARGET`.
    to_target = isinstance(node.base, nodes.Attribute) and node.base.label() == ("TARGET", False)

    def select(scope: Scope) -> Result:
        if to_target and scope.parent is None and "target" not in scope.entries:
            holder: Result = scope.target or UNDEFINED
        else:
            holder = base(scope)
        if type(holder) is not Scope:
            return scope.evaluation.pay_for(operators.select(holder, key))
        entry = holder.entries.get(key)
        return holder.select(key) if entry is None else holder.read(entry)

    return select


def _subscript(node: nodes.Subscript, children: list[Plan]) -> Code:
    base, index = children[0].code, children[1].code
    return lambda scope: operators.subscript(base(scope), index(scope))


def _unary(node: nodes.Unary, children: list[Plan]) -> Code:
    apply, operand = UNARY[node.operator], children[0].code
    return lambda scope: apply(operand(scope))


def _chain(node: nodes.Chain, children: list[Plan]) -> Code:
    first, *rest = [child.code for child in children]
    if node.operators[0] in ("&&", "||"):
        return _short_circuit([first, *rest], decisive=node.operators[0] == "||")
    if len(rest) == 1:
        apply, second, right = BINARY[node.operators[0]], rest[0], node.operands[1]
        if type(right) is Literal:
            value = right.value
            return lambda scope: apply(first(scope), value)
        return lambda scope: apply(first(scope), second(scope))
    links = [(BINARY[operator], operand) for operator, operand in zip(node.operators, rest, strict=True)]

    def chain(scope: Scope) -> Result:
        value = first(scope)
        for apply, operand in links:
            value = apply(value, operand(scope))
        return value

    return chain


def _short_circuit(operands: list[Code], decisive: bool) -> Code:
    neutral = not decisive
    combine = BINARY["||" if decisive else "&&"]

    def logic(scope: Scope) -> Result:
        outcome: Result = neutral
        for operand in operands:
            value = operand(scope)
            if value is decisive:
                return value
            if value is not neutral:
                outcome = combine(outcome, value)
                if outcome is decisive or outcome is ERROR:
                    break
        return outcome

    return logic


def _conditional(node: Node, children: list[Plan]) -> Code:
    condition, then, otherwise = [child.code for child in children]

    def conditional(scope: Scope) -> Result:
        chosen = truth(condition(scope))
        if chosen is True:
            return then(scope)
        return otherwise(scope) if chosen is False else chosen

    return conditional


def _elvis(node: nodes.Elvis, children: list[Plan]) -> Code:
    first, fallback = children[0].code, children[1].code
    return lambda scope: fallback(scope) if (value := first(scope)) is UNDEFINED else value


def _call(node: nodes.Call, children: list[Plan]) -> Code:
    from classad.functions.registry import BUILTINS, USER_FUNCTIONS  # a command may never need them

    key = fold_case(node.name)
    if key == "ifthenelse" and len(children) == 3:  # one frame a level, for the long chains that tools write
        return _conditional(node, children)
    if key in BUILTINS:
        return BUILTINS[key].bind(children)

    def user_call(scope: Scope) -> Result:
        scope.evaluation.unrepeatable += 1
        function = USER_FUNCTIONS.get(key)
        return fail(f"there is no function {node.name}()") if function is None else function(children, scope)

    return user_call


def _list(node: nodes.List, children: list[Plan]) -> Code:
    values = [item.value for item in node.items if type(item) is Literal]
    if len(values) == len(children):
        return _constant(ListValue(values))
    return lambda scope: ListValue(children, scope)


_COMPILERS: dict[type, Callable[[Any, list[Plan]], Code]] = {
    Literal: lambda node, children: _constant(node.value),
    nodes.Attribute: _attribute,
    nodes.Select: _select,
    nodes.Subscript: _subscript,
    nodes.Unary: _unary,
    nodes.Chain: _chain,
    nodes.Conditional: _conditional,
    nodes.Elvis: _elvis,
    nodes.Parens: lambda node, children: children[0].code,
    nodes.Call: _call,
    nodes.List: _list,
    nodes.Record: lambda node, children: lambda scope: scope.nested(node.entries),
}
