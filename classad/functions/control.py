"""Control: choosing what to evaluate, and looking at expressions themselves."""

from __future__ import annotations

import re

from classad.errors import ClassAdParseError
from classad.functions.patterns import any_matches
from classad.functions.registry import EXPRESSION, OWN_RULE, STRICT, TEXT, builtin
from classad.runtime.last_error import fail
from classad.runtime.operators import truth
from classad.runtime.references import References, locate
from classad.runtime.scope import Plan, Result, Scope
from classad.runtime.trace import describe_step
from classad.runtime.values import check_length, of_printable_size
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.parser import parse
from classad.syntax.unparse import pretty

_STEPS_TO_PARSE_A_CHARACTER = 4


@builtin("ifThenElse", EXPRESSION, rule=OWN_RULE, examples={'ifThenElse(2 > 1, "yes", 1 / 0)': '"yes"'})
def if_then_else(condition: Plan, then: Plan, otherwise: Plan, *, scope: Scope) -> Result:
    """The same as `condition ? then : otherwise`: an `undefined` condition gives `undefined`."""
    chosen = truth(condition.code(scope))
    if chosen is True:
        return then.code(scope)
    return otherwise.code(scope) if chosen is False else chosen


@builtin("eval", TEXT, rule=STRICT, examples={'eval(strcat("2", "*", "3"))': "6"}, volatile=True)
def evaluate(text: str, *, scope: Scope) -> Result:
    """The value of the expression that the text spells."""
    scope.evaluation.spend(len(text) * _STEPS_TO_PARSE_A_CHARACTER)
    if text.rstrip().endswith(";"):
        return fail("eval() takes no final semicolon")
    try:
        tree = parse(text)
    except ClassAdParseError as problem:
        return fail(f"eval() cannot read its argument: {problem.message}")
    return scope.evaluation.compile(tree).run(scope)


@builtin(
    "unparse", EXPRESSION, rule=OWN_RULE, examples={"[a = b + 1; c = unparse(a)].c": '"b + 1"'}, volatile=True
)
def unparse(attribute: Plan, *, scope: Scope) -> Result:
    """The text of an attribute of this ad, given by its bare name, or `""` if there is none."""
    if not isinstance(attribute.node, nodes.Attribute | nodes.Select):
        return fail("unparse() needs the name of an attribute")
    entry = None
    if isinstance(attribute.node, nodes.Attribute) and not attribute.node.absolute:
        entry = scope.entries.get(fold_case(attribute.node.name))
    text = "" if entry is None else pretty(of_printable_size(entry.node))
    check_length(len(text))
    return scope.evaluation.pay_for(text)


@builtin(
    "unresolved",
    EXPRESSION,
    rule=OWN_RULE,
    examples={"[a = b + TARGET.c; d = unresolved(a)].d": '"b,c"'},
    volatile=True,
)
def unresolved(attribute: Plan, pattern: Plan | None = None, *, scope: Scope) -> Result:
    """The names that an attribute needs and this ad lacks or, with a pattern, whether one of them matches.

    A missing attribute gives `undefined`.
    """
    if not isinstance(attribute.node, nodes.Attribute | nodes.Select):
        return fail("unresolved() needs the name of an attribute")
    owner, entry = locate(attribute.node, scope) or (scope, None)
    if entry is None:
        return UNDEFINED
    names = [re.sub(r"(?i)^target\.", "", name) for name in References(entry.node, owner).external]
    if pattern is None:
        return scope.evaluation.pay_for(",".join(names))
    text = pattern.code(scope)
    if not isinstance(text, str):
        return fail("the pattern is not a string")
    return any_matches(f"(*NOTEMPTY){text}", "i", names, scope)


@builtin("debug", EXPRESSION, rule=OWN_RULE, examples={"debug(1 + 1)": "2"}, volatile=True)
def debug(expression: Plan, *, scope: Scope) -> Result:
    """The value of the expression. Each step goes to Python's `classad` logger, at level `DEBUG`."""
    import logging

    logger, evaluation = logging.getLogger("classad"), scope.evaluation
    if evaluation.trace is not None or not logger.isEnabledFor(logging.DEBUG):
        return expression.code(scope)
    evaluation.trace = lambda node, value, depth: logger.debug("%s", describe_step(node, value, depth))
    try:
        return evaluation.compile(expression.node).run(scope)
    finally:
        evaluation.trace = None
