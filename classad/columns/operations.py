"""Operators and functions on columns.

Each distinct value goes to the evaluator's own operator or function. numpy takes over only where the
answer is certain to be the same: on numbers that a real holds exactly, and on strings that differ.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from functools import reduce
from itertools import repeat
from typing import Any

import numpy as np

from classad.columns.cache import Cache
from classad.columns.column import (
    EXACT,
    IS_ERROR,
    IS_FALSE,
    IS_TRUE,
    IS_UNDEFINED,
    IS_UNKNOWN,
    OUTCOMES,
    TRUTHS,
    UNKNOWN,
    Array,
    Column,
    Operand,
    Values,
    blend,
    by_row,
    column_of,
    combinations,
    exact_number,
    folded,
    identity,
    is_outcome,
    own_codes,
    settled,
    shareable,
    size_of,
    truth_code,
    truths,
)
from classad.columns.table import Table
from classad.evaluation.evaluate import scope_of
from classad.functions.registry import Function
from classad.limits import MAX_STEPS
from classad.runtime.operators import BINARY, UNARY
from classad.runtime.scope import LimitExceeded, Plan, Result
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Node

_ORDERINGS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_IF_DIFFERENT = {"==": IS_FALSE, "=?=": IS_FALSE, "!=": IS_TRUE, "=!=": IS_TRUE}
_ON_REALS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}


def remembered(
    cache: Cache, operation: Callable[..., Operand], detail: Hashable, *operands: Operand
) -> Operand:
    """The result of one of this module's operations. The same operands give the very same column again."""
    key = (operation, detail, *map(identity, operands))
    result = cache.get(key)
    if result is None:
        result = operation(cache, detail, *operands)
        cache.put(key, result, size_of(result[0] if type(result) is tuple else result))
    return result


class _Cases:
    """The distinct combinations of values that some operands, of which one or more is a column, take."""

    def __init__(self, cache: Cache, operands: Sequence[Operand]) -> None:
        self.operands = operands
        columns = [operand for operand in operands if type(operand) is Column]
        self.codes, self.count = columns[0].codes, len(columns[0].values)
        self._examples = None
        if len(columns) > 1 and any(
            column.codes is not self.codes or len(column.values) != self.count for column in columns[1:]
        ):
            self.codes, self._examples = _aligned(cache, columns)
            self.count = len(self._examples)

    def _each(self, column: Column, items: Array) -> Array:
        if self._examples is None:
            return items
        every_row = self._examples is own_codes(len(column.codes))
        return by_row(items, column.codes) if every_row else items.take(column.codes.take(self._examples))

    def numbers(self, operand: Operand) -> Any:
        return (
            self._each(operand, operand.values.numbers) if type(operand) is Column else exact_number(operand)
        )

    def whole(self, operand: Operand) -> Any:
        return (
            self._each(operand, operand.values.whole)
            if type(operand) is Column
            else type(operand) is not float
        )

    def apply(self, function: Callable[..., Result], places: Any = slice(None)) -> list[Result]:
        """What `function` gives in the cases at `places`."""
        arguments = [
            self._each(operand, operand.values.objects)[places]
            if type(operand) is Column
            else repeat(operand)
            for operand in self.operands
        ]
        return [UNKNOWN if UNKNOWN in case else function(*case) for case in zip(*arguments, strict=False)]


def _aligned(cache: Cache, columns: list[Column]) -> tuple[Array, Array]:
    every_row = own_codes(len(columns[0].codes))
    if any(column.codes is every_row for column in columns):  # no two rows can be the same case
        return every_row, every_row
    # Arithmetic with a job's numbers makes new columns over the same codes, so it is those that count.
    key = (_aligned, *[id(column.codes) for column in columns])
    found = cache.get(key)
    if found is None:
        choices = [(column.codes, len(column.values)) for column in columns]
        found = combinations(len(columns[0].codes), choices), choices  # held, so that no id is used again
        cache.put(key, found, 32 * len(columns[0].codes))
    groups, examples = found[0]
    return groups, examples


def unary(cache: Cache, symbol: str, operand: Column) -> Column:
    if symbol == "-" and operand.values.only_numbers:
        return binary(cache, "*", operand, -1)
    return column_of(operand.codes, _Cases(cache, [operand]).apply(UNARY[symbol]))


def binary(cache: Cache, symbol: str, left: Operand, right: Operand) -> Column:
    """Any binary operator but `&&` and `||`. One operand at least is a column."""
    if symbol in _ORDERINGS:  # such as `Memory >= RequestMemory`, which is new for every job
        first, second = _numbers(left), _numbers(right)
        if first is not None and second is not None:
            return settled(_ORDERINGS[symbol](first, second).view(np.uint8) * IS_TRUE)
    cases = _Cases(cache, [left, right])
    if symbol in _ORDERINGS or symbol in _IF_DIFFERENT:
        outcomes, unsettled = _compare(symbol, cases)
        if not len(unsettled):
            return settled(by_row(outcomes, cases.codes))
        outcomes[unsettled] = list(map(truth_code, cases.apply(BINARY[symbol], unsettled)))
        return Column(by_row(outcomes, cases.codes), TRUTHS)
    if symbol in _ON_REALS or symbol == "%":
        return Column(cases.codes, _calculate(symbol, cases))
    return column_of(cases.codes, cases.apply(BINARY[symbol]))


def _numbers(operand: Operand) -> Any:
    if type(operand) is Column:
        return operand.numbers
    return None if math.isnan(number := exact_number(operand)) else number


def _compare(symbol: str, cases: _Cases) -> tuple[Array, Any]:
    """The outcome of each case, and the cases where it is still to be found."""
    left, right = cases.operands
    if symbol in _IF_DIFFERENT and str in (type(left), type(right)):
        text, column = (left, right) if type(left) is str else (right, left)
        strings = column.values.strings
        return np.full(cases.count, _IF_DIFFERENT[symbol], np.uint8), strings[None] + strings.get(
            folded(text), []
        )
    first, second = cases.numbers(left), cases.numbers(right)
    if symbol in ("=?=", "=!="):  # equal numbers may still differ in type
        differ = (first < second) | (first > second)
        return np.full(cases.count, _IF_DIFFERENT[symbol], np.uint8), (~differ).nonzero()[0]
    holds = _ORDERINGS.get(symbol, np.equal if symbol == "==" else np.not_equal)(first, second)
    return holds.view(np.uint8) * IS_TRUE, _not_numbers(cases, first, second)


def _not_numbers(cases: _Cases, first: Any, second: Any) -> Any:
    left, right = cases.operands
    if type(right) is not Column and not math.isnan(second):
        return left.values.others
    if type(left) is not Column and not math.isnan(first):
        return right.values.others
    return (np.isnan(first) | np.isnan(second)).nonzero()[0]


def _calculate(symbol: str, cases: _Cases) -> Values:
    first, second = map(cases.numbers, cases.operands)
    whole = np.logical_and(*map(cases.whole, cases.operands))
    with np.errstate(all="ignore"):
        if symbol == "%":
            numbers = np.where(whole, np.fmod(first, second), np.nan)
        elif symbol == "/" and whole.any():
            numbers = (first - np.where(whole, np.fmod(first, second), 0.0)) / second
        else:
            numbers = _ON_REALS[symbol](first, second)
        np.add(numbers, 0.0, out=numbers, where=whole)  # no integer is -0
        unsettled = (~(np.abs(numbers) < EXACT)).nonzero()[0]
    if not len(unsettled):
        return Values(numbers, whole)
    numbers[unsettled] = np.nan
    objects = Values(numbers, whole).objects
    rest = Values.of(cases.apply(BINARY[symbol], unsettled))
    numbers[unsettled], whole[unsettled], objects[unsettled] = rest.numbers, rest.whole, rest.objects
    return Values(numbers, whole, objects)


def _truth_table(symbol: str) -> Array:
    """The outcome for each pair of outcomes. An unknown operand matters unless no value of it would."""

    def outcome(left: Result, right: Result) -> int:
        lefts, rights = (OUTCOMES[:IS_UNKNOWN] if side is UNKNOWN else [side] for side in (left, right))
        possible = {truth_code(BINARY[symbol](first, second)) for first in lefts for second in rights}
        return possible.pop() if len(possible) == 1 and left is not UNKNOWN else IS_UNKNOWN

    return np.array([outcome(left, right) for left in OUTCOMES for right in OUTCOMES], np.uint8)


_TRUTH_TABLES = {symbol: _truth_table(symbol) for symbol in ("&&", "||")}


def logic(cache: Cache, symbol: str, *operands: Operand) -> Operand:
    """A run of `&&` or of `||`."""
    if len(operands) == 1 and is_outcome(operands[0]):
        return operands[0]
    codes = list(map(truths, operands))
    if Column not in map(type, operands):
        return OUTCOMES[_by_table(symbol, codes)]
    worst = max(
        [part.worst if type(part) is Column else code for part, code in zip(operands, codes, strict=True)]
    )
    if worst < IS_ERROR:
        return settled(reduce(np.minimum if symbol == "&&" else np.maximum, codes))
    return Column(_by_table(symbol, codes), TRUTHS)


def _by_table(symbol: str, codes: list[Any]) -> Any:
    table = _TRUTH_TABLES[symbol]
    return reduce(lambda left, right: table.take(left * len(OUTCOMES) + right), codes)


def conditional(cache: Cache, detail: None, condition: Column, then: Operand, otherwise: Operand) -> Column:
    branches = dict(enumerate(OUTCOMES[: condition.worst + 1])) | {IS_TRUE: then, IS_FALSE: otherwise}
    return _chosen([(condition.truths == code, branch) for code, branch in branches.items()])


def elvis(cache: Cache, detail: None, value: Column, fallback: Operand) -> Column:
    missing = value.truths == IS_UNDEFINED
    if not missing.any():
        return value
    return _chosen([(missing, fallback), (~missing, value)])


def _chosen(choices: list[tuple[Array, Operand]]) -> Column:
    if all(is_outcome(operand) for _, operand in choices):
        codes = [mask.view(np.uint8) * truths(operand) for mask, operand in choices]
        return Column(reduce(np.add, codes), TRUTHS)
    parts = []
    for mask, operand in choices:
        rows = mask.nonzero()[0]
        if len(rows):
            parts.append(
                (rows, Column(operand.codes[rows], operand.values) if type(operand) is Column else operand)
            )
    return blend(len(choices[0][0]), parts)


def in_nested_rows(cache: Cache, nested: Table, outer: Column) -> Column:
    """A column of the outer table, with a row for each nested ad."""
    return Column(outer.codes.take(nested.outer_rows), outer.values)


def count_true(cache: Cache, nested: Table, outcomes: Operand) -> Column:
    """For each row of the outer table, how many of its nested ads have a true outcome."""
    assert nested.outer is not None
    holds = np.broadcast_to(truths(outcomes) == IS_TRUE, nested.size)
    counts = np.bincount(nested.outer_rows[holds], minlength=nested.outer.size)
    numbers = np.arange(counts.max() + 1.0)
    return Column(counts, Values(numbers, np.ones(len(numbers), bool)))


def call(cache: Cache, function: Function, *arguments: Operand) -> tuple[Operand, int]:
    """The result of a function that its arguments' values settle, and the most steps that one call took."""
    caller = _Caller(function, len(arguments))
    if Column not in map(type, arguments):
        return caller(*arguments), caller.most_steps
    cases = _Cases(cache, arguments)
    results = cases.apply(caller)
    return column_of(cases.codes, results), caller.most_steps


class _Caller:
    """Calls a built-in function as the evaluator does, on values instead of expressions."""

    def __init__(self, function: Function, count: int) -> None:
        self.most_steps = 0
        self._given: Sequence[Result] = [UNDEFINED] * count
        self._code = function.bind([self._argument(place) for place in range(count)])
        self._scope = scope_of({})

    def _argument(self, place: int) -> Plan:
        return Plan(Node(), lambda scope: self._given[place], 0)

    def __call__(self, *given: Result) -> Result:
        self._given = given
        evaluation = self._scope.evaluation
        evaluation.steps_left, evaluation.regex_seconds = MAX_STEPS, 0.0
        try:
            result = self._code(self._scope)
        except LimitExceeded:
            return UNKNOWN
        self.most_steps = max(self.most_steps, MAX_STEPS - evaluation.steps_left)
        return shareable(result)
