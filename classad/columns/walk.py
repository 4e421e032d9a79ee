"""Follow an expression between one job and a table of slots.

Whatever reads only the job comes out as a single value, and whatever reads the slots as a column.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from classad.columns import operations, shapes
from classad.columns.cache import Cache
from classad.columns.column import (
    IS_FALSE,
    IS_TRUE,
    OUTCOMES,
    UNKNOWN,
    Column,
    Operand,
    blend,
    has_unknown,
    identity,
    size_of,
    truth_code,
)
from classad.columns.operations import remembered
from classad.columns.sampling import Sample
from classad.columns.table import Group, Table
from classad.limits import MAX_STEPS
from classad.runtime.operators import BINARY, UNARY
from classad.runtime.scope import SPECIAL_NAMES, ListValue, weight
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Entries, Literal, Node

# Anywhere near its own limits, it is for the evaluator to say whether they are passed.
_MAX_STEPS = MAX_STEPS // 8
_MAX_DEPTH = 80

_MEANS_OWN_AD = {"my": True, "self": True, "target": False, "other": False}


class _TooCostly(Exception):
    pass


class Walk:
    """One evaluation. Its methods take the rows in question, and whether `MY` is the job or the slot."""

    def __init__(self, cache: Cache, job: Entries | None, now: int) -> None:
        self._cache = cache
        self._job = job
        self._job_entries = job or {}
        self._now = now
        self._attributes: dict[tuple[Table, bool, str], tuple[Operand, int, bool]] = {}
        self._steps = self._depth = 0
        self._outside_reads = 0  # of the job or the clock

    def answer(self, question: Node | str, table: Table, in_job: bool) -> Operand:
        """The value of an expression, or of the ad's own attribute of that lower-case name."""
        try:
            if isinstance(question, str):
                result = self._attribute(question, table, in_job)
            else:
                result = self._value(question, table, in_job)
        except (_TooCostly, RecursionError):
            return UNKNOWN
        return result if self._steps < _MAX_STEPS else UNKNOWN

    def _value(self, node: Node, table: Table, in_job: bool) -> Operand:
        while type(node) is nodes.Parens:
            node = node.inner
        if type(node) is Literal:
            self._steps += weight(node.value)
            return node.value
        self._steps += 2
        if self._steps > _MAX_STEPS:
            raise _TooCostly
        if self._depth > _MAX_DEPTH:
            return UNKNOWN
        self._depth += 1
        result = _RULES[type(node)](self, node, table, True) if in_job else self._slot_value(node, table)
        self._depth -= 1
        return result

    def _slot_value(self, node: Node, table: Table) -> Operand:
        """The parts of a slot's policy that ask nothing of the job are worked out once for all jobs."""
        key = table, id(node), self._job is None
        fixed = self._cache.get(key)
        if fixed is not None:
            self._steps += fixed[1]
            return fixed[0]
        steps, reads = self._steps, self._outside_reads
        result = _RULES[type(node)](self, node, table, False)
        if self._outside_reads == reads:
            self._cache.put(key, (result, self._steps - steps, node), size_of(result))
        return result

    def _attribute(self, key: str, table: Table, in_job: bool, bare: bool = False) -> Operand:
        """An attribute of one side. A `bare` name that it lacks is tried on the other."""
        if in_job:
            self._outside_reads += 1
            entry = self._job_entries.get(key)
            if entry is None:
                return self._attribute(key, table, False) if bare else UNDEFINED
            return self._definition(key, entry.node, table, True)
        groups = table.groups(key)
        if len(groups) == 1:
            return self._group_value(key, groups[0], bare)
        parts = [self._group_value(key, group, bare) for group in groups]
        cache_key = (table, key, *map(identity, parts))
        result = self._cache.get(cache_key)
        if result is None:
            result = blend(
                table.size, [(group.rows, part) for group, part in zip(groups, parts, strict=True)]
            )
            self._cache.put(cache_key, result, size_of(result) + sum(map(size_of, parts)))
        return result

    def _group_value(self, key: str, group: Group, bare: bool) -> Operand:
        if group.expression is not None:
            return self._definition(key, group.expression, group.table, False)
        if group.value is None:
            return self._attribute(key, group.table, True) if bare else UNDEFINED
        self._steps += group.steps
        return group.value

    def _definition(self, key: str, tree: Node, table: Table, in_job: bool) -> Operand:
        if type(tree) is Literal:
            self._steps += weight(tree.value)
            return tree.value
        place = table, in_job, key
        if place in self._attributes:
            result, steps, reads_outside = self._attributes[place]
            self._steps += steps
            self._outside_reads += reads_outside
            return result
        self._attributes[place] = UNKNOWN, 0, True  # what a cycle finds
        steps, reads = self._steps, self._outside_reads
        result = self._value(tree, table, in_job)
        self._attributes[place] = result, self._steps - steps, self._outside_reads > reads
        return result

    def _name(self, node: nodes.Attribute, table: Table, in_job: bool) -> Operand:
        key = fold_case(node.name)
        if node.absolute or key in SPECIAL_NAMES:
            return self._sampled(node, table, in_job)
        return self._attribute(key, table, in_job, bare=True)

    def _select(self, node: nodes.Select, table: Table, in_job: bool) -> Operand:
        base, key = node.base, fold_case(node.name)
        if type(base) is nodes.Attribute and not base.absolute and key not in SPECIAL_NAMES:
            side = fold_case(base.name)
            if side in _MEANS_OWN_AD and not (side in self._job_entries if in_job else table.defines(side)):
                return self._attribute(key, table, in_job == _MEANS_OWN_AD[side])
        return self._sampled(node, table, in_job)

    def _unary(self, node: nodes.Unary, table: Table, in_job: bool) -> Operand:
        operand = self._value(node.operand, table, in_job)
        if type(operand) is Column:
            return remembered(self._cache, operations.unary, node.operator, operand)
        return UNKNOWN if operand is UNKNOWN else UNARY[node.operator](operand)

    def _chain(self, node: nodes.Chain, table: Table, in_job: bool) -> Operand:
        if node.operators[0] in ("&&", "||"):
            return self._logic(node, table, in_job)
        left = self._value(node.operands[0], table, in_job)
        for place, symbol in enumerate(node.operators, 1):
            right = self._value(node.operands[place], table, in_job)
            if left is UNKNOWN or right is UNKNOWN:
                left = UNKNOWN
            elif type(left) is Column or type(right) is Column:
                left = remembered(self._cache, operations.binary, symbol, left, right)
            else:
                left = BINARY[symbol](left, right)
        return left

    def _logic(self, node: nodes.Chain, table: Table, in_job: bool) -> Operand:
        symbol = node.operators[0]
        decisive = symbol == "||"
        operands = []
        for child in node.operands:
            operand = self._value(child, table, in_job)
            if operand is not (not decisive):
                operands.append(operand)
                if operand is decisive:
                    break
        return remembered(self._cache, operations.logic, symbol, *operands) if operands else not decisive

    def _conditional(self, node: Node, table: Table, in_job: bool) -> Operand:
        test, *branches = node.children()
        condition = self._value(test, table, in_job)
        if type(condition) is Column:
            values = [self._value(branch, table, in_job) for branch in branches]
            return remembered(self._cache, operations.conditional, None, condition, *values)
        code = truth_code(condition)
        if code in (IS_TRUE, IS_FALSE):
            return self._value(branches[code == IS_FALSE], table, in_job)
        return OUTCOMES[code]

    def _elvis(self, node: nodes.Elvis, table: Table, in_job: bool) -> Operand:
        value = self._value(node.value, table, in_job)
        if type(value) is Column:
            fallback = self._value(node.fallback, table, in_job)
            return remembered(self._cache, operations.elvis, None, value, fallback)
        return self._value(node.fallback, table, in_job) if value is UNDEFINED else value

    def _call(self, node: nodes.Call, table: Table, in_job: bool) -> Operand:
        if shapes.is_conditional(node):
            return self._conditional(node, table, in_job)
        function = shapes.plain_function(node)
        if function is not None:
            arguments = [self._value(argument, table, in_job) for argument in node.arguments]
            if not any(map(has_unknown, arguments)):
                result, steps = remembered(self._cache, operations.call, function, *arguments)
                self._steps += steps
                return result
        return self._sampled(node, table, in_job)

    def _list(self, node: nodes.List, table: Table, in_job: bool) -> Operand:
        values = [item.value for item in node.items if type(item) is Literal]
        if len(values) < len(node.items):
            return UNKNOWN
        key = (nodes.List, *map(identity, values))
        result = self._cache.get(key)
        if result is None:
            result = ListValue(values)
            self._cache.put(key, result, 64 * result.weight)
        self._steps += weight(result)
        return result

    def _sampled(self, node: Node, table: Table, in_job: bool) -> Operand:
        key = table, shapes.Whole(node), in_job, self._job is None
        sample = self._cache.get(key)
        if sample is None or not sample.stands_for(self._job, self._now):
            sample = Sample(node, in_job, table, self._job, self._now)
            self._cache.put(key, sample, size_of(sample.result))
        self._steps += sample.steps
        self._outside_reads += bool(sample.job_entries) or sample.time_read is not None
        return sample.result


_RULES: dict[type, Callable[[Walk, Any, Table, bool], Operand]] = {
    nodes.Attribute: Walk._name,
    nodes.Select: Walk._select,
    nodes.Subscript: Walk._sampled,
    nodes.Unary: Walk._unary,
    nodes.Chain: Walk._chain,
    nodes.Conditional: Walk._conditional,
    nodes.Elvis: Walk._elvis,
    nodes.Call: Walk._call,
    nodes.List: Walk._list,
    nodes.Record: lambda walk, node, table, in_job: UNKNOWN,
}
