"""Lists."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from classad.functions.registry import ANY, EXPRESSION, FIRST_WINS, LIST, OWN_RULE, UNDEFINED_WINS, builtin
from classad.runtime.last_error import fail
from classad.runtime.operators import BINARY, NUMBERS, identical, truth
from classad.runtime.references import locate
from classad.runtime.scope import ListValue, Plan, Result, Scope, weight
from classad.runtime.values import describe
from classad.syntax.literals import ERROR, UNDEFINED, Value, to_bytes
from classad.syntax.nodes import Record, walk

_COMPARISONS = {
    **{symbol: BINARY[symbol] for symbol in ("<", "<=", "==", "!=", ">=", ">")},
    "is": BINARY["=?="],
    "isnt": BINARY["=!="],
}


@builtin("size", ANY, rule=FIRST_WINS, examples={"size({1, 2})": "2", 'size("é")': "2"})
def size(value: Result) -> Result:
    """How many items a list has, attributes an ad, or bytes a string."""
    if isinstance(value, str):
        return len(to_bytes(value))
    if isinstance(value, Scope):
        return len(value.entries)
    return len(value) if isinstance(value, ListValue) else fail(f"{describe(value)} has no size")


def _numbers(items: ListValue) -> list[Result] | None:
    """The items that are not `undefined`, or None if one of them is no number."""
    numbers = [item for item in items if item is not UNDEFINED]
    if NUMBERS.issuperset(map(type, numbers)):
        return numbers
    fail("the list holds something that is not a number")
    return None


@builtin("sum", LIST, rule=FIRST_WINS, examples={"sum({1, undefined, 2})": "3", "sum({})": "0"})
def total(items: ListValue) -> Result:
    """The sum of the items, skipping `undefined` ones."""
    numbers = _numbers(items)
    return ERROR if numbers is None else reduce(BINARY["+"], numbers or [0])


@builtin("avg", LIST, rule=FIRST_WINS, examples={"avg({1, 2})": "1.5", "avg({})": "0"})
def average(items: ListValue) -> Result:
    """The mean of the items, skipping `undefined` ones."""
    numbers = _numbers(items)
    if not numbers:
        return ERROR if numbers is None else 0
    return BINARY["/"](reduce(BINARY["+"], numbers), float(len(numbers)))


def _extreme(items: ListValue, better: str) -> Result:
    numbers = _numbers(items)
    if not numbers:
        return ERROR if numbers is None else UNDEFINED
    best = reduce(lambda best, number: number if BINARY[better](number, best) else best, numbers)
    if len(numbers) == 1:
        return best
    return float(best) if float in map(type, numbers) else int(best)


@builtin("min", LIST, rule=FIRST_WINS, examples={"min({3, 1, 2})": "1", "min({})": "undefined"})
def minimum(items: ListValue) -> Result:
    """The smallest item, skipping `undefined` ones. A real if any item is."""
    return _extreme(items, "<")


@builtin("max", LIST, rule=FIRST_WINS, examples={"max({2, 1.5})": "2.0"})
def maximum(items: ListValue) -> Result:
    """The largest item, skipping `undefined` ones. A real if any item is."""
    return _extreme(items, ">")


def _compared(symbol: str, items: ListValue, value: Result, scope: Scope) -> Iterator[Result]:
    scope.evaluation.spend(len(items) * (weight(value) // 64))  # a long string is scanned for each item
    compare = _COMPARISONS[symbol]
    return (compare(item, value) for item in items)


@builtin("member", ANY, LIST, rule=UNDEFINED_WINS, examples={'member("A", {"a", "b"})': "true"})
def member(value: Result, items: ListValue, *, scope: Scope) -> Result:
    """Whether an item is `==` to the value, so strings ignore case."""
    if isinstance(value, ListValue | Scope):
        return fail(f"member() cannot look for {describe(value)}")
    return True in _compared("==", items, value, scope)


@builtin("identicalMember", ANY, ANY, rule=OWN_RULE, examples={'identicalMember("A", {"a"})': "false"})
def identical_member(value: Result, items: Result) -> Result:
    """Whether an item is `=?=` to the value, which may be `undefined`. No list gives `undefined`."""
    if items is UNDEFINED:
        return UNDEFINED
    if not isinstance(items, ListValue) or isinstance(value, ListValue | Scope):
        return fail("identicalMember() looks for a single value in a list")
    return any(identical(item, value) for item in items)


def _quantified(decisive: bool, symbol: Result, items: Result, value: Result, scope: Scope) -> Result:
    if symbol is UNDEFINED or (symbol in _COMPARISONS and items is UNDEFINED):
        return UNDEFINED
    if symbol not in _COMPARISONS or not isinstance(items, ListValue):
        return fail(f"a list is compared with one of {' '.join(_COMPARISONS)}")
    on_error: Result = ERROR
    for outcome in _compared(symbol, items, value, scope):
        if outcome is ERROR:
            return on_error
        if (outcome is True) is decisive:
            return decisive
        if outcome is UNDEFINED:
            on_error = False  # HTCondor has stopped by now, so it never meets the error
    return not decisive


@builtin("anyCompare", ANY, ANY, ANY, rule=OWN_RULE, examples={'anyCompare("<", {1, 5}, 3)': "true"})
def any_compare(operator: Result, items: Result, value: Result, *, scope: Scope) -> Result:
    """Whether `item operator value` is true of any item. An `undefined` operator or list gives `undefined`.

    The operator is one of `<`, `<=`, `==`, `!=`, `>=`, `>`, `is` and `isnt`.
    """
    return _quantified(True, operator, items, value, scope)


@builtin("allCompare", ANY, ANY, ANY, rule=OWN_RULE, examples={'allCompare("<", {1, 5}, 3)': "false"})
def all_compare(operator: Result, items: Result, value: Result, *, scope: Scope) -> Result:
    """As `anyCompare`, but true only if it holds for every item."""
    return _quantified(False, operator, items, value, scope)


@builtin(
    "evalInEachContext",
    EXPRESSION,
    EXPRESSION,
    rule=OWN_RULE,
    examples={"evalInEachContext(Cpus * 2, {[Cpus = 1], [Cpus = 4]})": "{2, 8}"},
)
def eval_in_each_context(expression: Plan, ads: Plan, *, scope: Scope) -> Result:
    """The values of the expression inside each ad of a list. No list gives `undefined`.

    If the expression only names an attribute, that attribute's expression is used, and the list is looked
    up from the ad that defines it. So write `HasX =?= true` to test each ad's own `HasX`.
    """
    scope.evaluation.spend(ads.steps)
    owner, entry = locate(expression.node, scope) or (scope, None)
    if entry is not None:
        expression = scope.evaluation.plan(entry)
    contexts = ads.code(scope if Record in map(type, walk(ads.node)) else owner)
    if not isinstance(contexts, ListValue):
        return contexts if isinstance(contexts, Value) else fail(f"{describe(contexts)} is not a list of ads")
    return scope.evaluation.pay_for(ListValue([_inside(context, expression) for context in contexts]))


@builtin(
    "countMatches",
    EXPRESSION,
    EXPRESSION,
    rule=OWN_RULE,
    examples={"countMatches(Cpus > 2, {[Cpus = 1], [Cpus = 4]})": "1"},
)
def count_matches(expression: Plan, ads: Plan, *, scope: Scope) -> Result:
    """How many of the values of `evalInEachContext` are true. No list gives 0."""
    outcomes = eval_in_each_context(expression, ads, scope=scope)
    if not isinstance(outcomes, ListValue):
        return 0 if outcomes is UNDEFINED else outcomes
    return sum(truth(outcome) is True for outcome in outcomes)


def _inside(ad: Result, expression: Plan) -> Result:
    if not isinstance(ad, Scope):
        return UNDEFINED if ad is UNDEFINED else ERROR
    return expression.run(context_of(ad))


def context_of(ad: Scope) -> Scope:
    """The scope in which `evalInEachContext` evaluates its expression for one ad of the list."""
    context = Scope(ad.entries, ad.evaluation, ad.parent)
    context.target = context.fallback = ad.target  # here even a nested ad reaches the other side
    return context
