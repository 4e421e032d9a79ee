"""Evaluate an expression between two ads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classad.evaluation.closures import compile_tree
from classad.runtime.operators import truth
from classad.runtime.scope import Evaluation, Plan, Result, Scope, Trace, guarded
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries, Literal, Node

if TYPE_CHECKING:
    from random import Random


def scope_of(
    my: Entries,
    target: Entries | None = None,
    now: int | None = None,
    rng: Random | None = None,
    trace: Trace | None = None,
) -> Scope:
    """The scope in which a new evaluation starts."""
    evaluation = Evaluation(compile_tree)
    if now is not None or rng is not None or trace is not None:
        evaluation.now, evaluation.rng, evaluation.trace = now, rng, trace
    scope = Scope(my, evaluation)
    if target is not None:
        other = scope.target = scope.fallback = Scope(target, evaluation)
        other.target = other.fallback = scope
    return scope


def evaluate(
    expression: Node | Plan,
    my: Entries,
    target: Entries | None = None,
    now: int | None = None,
    rng: Random | None = None,
    trace: Trace | None = None,
) -> Result:
    """The value of an expression. To evaluate one often, pass its plan."""
    scope = scope_of(my, target, now, rng, trace)
    if not isinstance(expression, Plan):
        expression = scope.evaluation.compile(expression)
    elif trace is not None:
        expression = scope.evaluation.compile(expression.node)
    return guarded(expression.code, scope)


def evaluate_attribute(
    key: str,
    my: Entries,
    target: Entries | None = None,
    now: int | None = None,
    rng: Random | None = None,
    trace: Trace | None = None,
) -> Result:
    """The value of one of `my`'s own attributes, by its lower-case name."""
    entry = my.get(key)
    if entry is None:
        return UNDEFINED
    if type(entry.node) is Literal:
        return entry.node.value
    scope = scope_of(my, target, now, rng, trace)
    return guarded(scope.evaluation.plan(entry).code, scope)


def accepts(my: Entries, target: Entries, now: int | None = None, rng: Random | None = None) -> bool:
    """Whether `my` has Requirements, and `target` meets them."""
    return truth(evaluate_attribute("requirements", my, target, now, rng)) is True
