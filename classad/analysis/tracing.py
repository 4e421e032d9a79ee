"""Follow a condition that is not true through the attributes that it names, down to the tests that fail."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from classad.analysis.clauses import Reference, references, text, value_text
from classad.evaluation.evaluate import scope_of
from classad.functions.lists import context_of
from classad.runtime.operators import truth
from classad.runtime.references import locate
from classad.runtime.scope import LimitExceeded, ListValue, Result, Scope
from classad.syntax.literals import UNDEFINED, Value, fold_case
from classad.syntax.nodes import (
    Call,
    Chain,
    Conditional,
    Elvis,
    Entries,
    Literal,
    Node,
    Unary,
    without_parens,
)

_MOST_FOLLOWED, _MOST_TOLD = 24, 4
_OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "=?=": "=!="}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_ORDER_IN_WORDS = {"<=": "is above", "<": "is not below", ">=": "is below", ">": "is not above"}


class Failure(NamedTuple):
    """A test that would have to be true, and is not."""

    inside: str  # the attribute whose expression holds the test; empty for the condition itself
    test: Node
    ad: Entries  # which is MY to the test
    found: str  # what the test found, in words

    def __str__(self) -> str:
        if isinstance(self.test, Literal):
            return f"{self.inside or 'the clause'} has the constant {text(self.test)}"
        return f"{self.inside or 'the clause'} needs {text(self.test)}, but {self.found}"


def failures(condition: Node, my: Entries, target: Entries, now: int) -> list[Failure]:
    """Of each alternative, the first test that fails. Limits that are passed come before other tests."""
    found: list[Failure] = []
    with suppress(LimitExceeded, RecursionError):
        found += islice(_Tracer().follow(condition, scope_of(my, target, now), True, ""), _MOST_FOLLOWED)
    distinct = {str(failure): failure for failure in found}.values()
    return sorted(distinct, key=lambda failure: not _is_limit(failure.test))[:_MOST_TOLD]


def explanations(condition: Node, my: Entries, target: Entries, now: int) -> tuple[str, ...]:
    """The failures in words, unless the values of the attributes that the condition names tell it all."""
    found = failures(condition, my, target, now)
    if len(found) == 1 and not found[0].inside:
        test = found[0].test
        if _tests_presence(test) or (test is without_parens(condition) and not _computes(test)):
            return ()
    return tuple(f"or {failure}" if place else str(failure) for place, failure in enumerate(found))


class _Tracer:
    def __init__(self) -> None:
        self._opened: set[tuple[int, str]] = set()

    def follow(self, node: Node, scope: Scope, wanted: bool, inside: str) -> Iterator[Failure]:
        """The reasons why `node` is not `wanted`."""
        node = without_parens(node)
        steps = list(self._steps(node, scope, wanted, inside))
        for step in steps:
            yield from self.follow(*step)
        if not steps:
            test = node if wanted else _negated(node)
            yield Failure(inside, test, scope.entries, _found(test, scope))

    def _steps(
        self, node: Node, scope: Scope, wanted: bool, inside: str
    ) -> Iterator[tuple[Node, Scope, bool, str]]:
        """The parts of `node` that are to blame, each with the arguments of `follow`."""
        match node:
            case Unary("!", operand):
                yield operand, scope, not wanted, inside
            case Chain(("&&" | "||" as operator, *_), parts):
                wrong = [part for part in parts if truth(_value(part, scope)) is not wanted]
                if (operator == "&&") == wanted:
                    wrong = wrong[:1]
                for part in [part for part in wrong if not _tests_presence(part)] or wrong:
                    yield part, scope, wanted, inside
            case Conditional(test, then, otherwise) | Call(_, (test, then, otherwise)) if _chooses(node):
                choice = truth(_value(test, scope))
                branch = without_parens(then if choice else otherwise)
                if isinstance(choice, Value) or isinstance(branch, Literal):
                    yield test, scope, not choice, inside
                else:
                    yield branch, scope, wanted, inside
            case Elvis(first, fallback):
                missing = _value(first, scope) is UNDEFINED and not isinstance(fallback, Literal)
                yield fallback if missing else first, scope, wanted, inside
            case Chain(("==" | "=?=" | "!=" | "=!=",), (operand, Literal(bool()))):
                if isinstance(value := _value(operand, scope), bool) and not _is_constant(operand, scope):
                    yield operand, scope, not value, inside
            case Chain((">" | ">=",), (Call(name, (wish, ads)) as count, _)) if wanted:
                if fold_case(name) == "countmatches" and _value(count, scope) == 0:
                    owner, entry = locate(wish, scope) or (scope, None)
                    nested = _value(ads, owner)
                    for ad in nested if isinstance(nested, ListValue) else ():
                        if isinstance(ad, Scope):
                            test, name = (entry.node, entry.name) if entry else (wish, inside)
                            yield test, context_of(ad), True, name
            case _:
                owner, entry = locate(node, scope) or (scope, None)
                if (
                    entry
                    and not isinstance(entry.node, Literal)
                    and (id(owner), entry.key) not in self._opened
                ):
                    self._opened.add((id(owner), entry.key))
                    yield entry.node, owner, wanted, entry.name


def _value(node: Node, scope: Scope) -> Result:
    return scope.evaluation.compile(node).run(scope)


def _found(test: Node, scope: Scope) -> str:
    match test:
        case Chain((operator,), sides) if operator in _OPPOSITES:
            values = [_value(side, scope) for side in sides]
            if operator in _ORDER_IN_WORDS and {type(value) for value in values} <= {int, float}:
                return f" {_ORDER_IN_WORDS[operator]} ".join(map(value_text, values))
            facts = [(text(side), value) for side, value in zip(sides, values, strict=True)]
        case _:
            named = [reference.node() for reference in dict.fromkeys(references(test))]
            facts = [(text(node), _value(node, scope)) for node in named[:_MOST_TOLD]]
    told = [f"{name} is {value_text(value)}" for name, value in facts if name != value_text(value)]
    return " and ".join(told) or f"that is {value_text(_value(test, scope))}"


def _negated(test: Node) -> Node:
    match test:
        case Chain((operator,), sides) if operator in _OPPOSITES:
            return Chain((_OPPOSITES[operator],), sides)
    return Unary("!", test)


def _chooses(node: Node) -> bool:
    return not isinstance(node, Call) or fold_case(node.name) == "ifthenelse"


def _is_constant(node: Node, scope: Scope) -> bool:
    entry = (locate(without_parens(node), scope) or (scope, None))[1]
    return entry is not None and isinstance(entry.node, Literal)


def _is_limit(test: Node) -> bool:
    return isinstance(test, Chain) and test.operators[0] in _ORDER_IN_WORDS


def _computes(test: Node) -> bool:
    """Whether a side of a comparison is more than an attribute or a constant."""
    sides = map(without_parens, test.operands) if isinstance(test, Chain) else ()
    return any(not (isinstance(side, Literal) or Reference.of(side)) for side in sides)


def _tests_presence(node: Node) -> bool:
    """Whether this only asks if an attribute is set, as the first half of `x =?= undefined || x < 5` does."""
    match without_parens(node):
        case Unary("!", operand):
            return _tests_presence(operand)
        case Call(name, (_,)):
            return fold_case(name) == "isundefined"
        case Chain(("=?=" | "=!=",), (_, Literal(value))):
            return value is UNDEFINED
    return False
