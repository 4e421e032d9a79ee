"""Follow an expression between one job and a table of slots.

Whatever reads only the job comes out as a single value, and whatever reads the slots as a column.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from classad.columns import operations, shapes
from classad.columns.cache import CLOCK, Context, changing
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
from classad.columns.table import Group, Table, nested_ads
from classad.evaluation.dependencies import names_read
from classad.limits import MAX_STEPS
from classad.runtime.operators import BINARY, UNARY
from classad.runtime.scope import SPECIAL_NAMES, ListValue, weight
from classad.syntax import nodes
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Literal, Node

# Anywhere near its own limits, it is for the evaluator to say whether they are passed.
MOST_STEPS = MAX_STEPS // 8
_MAX_DEPTH = 80

_MEANS_OWN_AD = {"my": True, "self": True, "target": False, "other": False}
_MIRRORED = {">": "<", ">=": "<="}


class _TooCostly(Exception):
    pass


class Walk:
    """One evaluation. Its methods take the rows in question, and whether `MY` is the job or the slot."""

    def __init__(self, context: Context) -> None:
        self.steps = 0
        self.names_read: set[str] = set()  # in the context
        self._context, self._cache, self._lasting = context, context.quick, context.lasting
        self._job = context.job or {}
        self._attributes: dict[tuple[Table, bool, str], tuple[Operand, int, bool]] = {}
        self._depth = self._reads = 0

    def answer(self, question: Node | str, table: Table, in_job: bool) -> Operand:
        """The value of an expression, or of the ad's own attribute of that lower-case name."""
        if in_job and not table.names_indexed and isinstance(question, str) and question in self._job:
            table.prepare(names_read(self._job[question].node) - self._job.keys())
        try:
            if isinstance(question, str):
                result = self._attribute(question, table, in_job)
            else:
                result = self._value(question, table, in_job)
        except (_TooCostly, RecursionError):
            return UNKNOWN
        return result if self.steps < MOST_STEPS else UNKNOWN

    def _value(self, node: Node, table: Table, in_job: bool) -> Operand:
        while type(node) is nodes.Parens:
            node = node.inner
        if type(node) is Literal:
            self.steps += weight(node.value)
            return node.value
        self.steps += 2
        if self.steps > MOST_STEPS:
            raise _TooCostly
        if self._depth > _MAX_DEPTH:
            return UNKNOWN
        self._depth += 1
        result = _RULES[type(node)](self, node, table, True) if in_job else self._slot_value(node, table)
        self._depth -= 1
        return result

    def _slot_value(self, node: Node, table: Table) -> Operand:
        """The parts of a slot's policy that ask nothing of the job are worked out once for all jobs."""
        key = table, id(node), self._context.job is None
        fixed = self._lasting.get(key)
        if fixed is not None:
            self.steps += fixed[1]
            return fixed[0]
        steps, reads = self.steps, self._reads
        result = _RULES[type(node)](self, node, table, False)
        if self._reads == reads:
            self._lasting.put(key, (result, self.steps - steps, node), size_of(result))
        return result

    def _attribute(self, key: str, table: Table, in_job: bool, bare: bool = False) -> Operand:
        """An attribute of one side. A `bare` name that it lacks is tried on the other."""
        if in_job:
            if table.outer is not None:
                return self._from_outer(key, table, True, bare)
            self._read(key)
            entry = self._job.get(key)
            if entry is None:
                return self._attribute(key, table, False) if bare else UNDEFINED
            return self._definition(key, entry.node, table, True)
        if key in table.versions:
            self._read(changing(key))
        groups = table.groups(key)
        if len(groups) == 1:
            return self._group_value(key, groups[0], bare)
        reads = self._reads
        parts = [self._group_value(key, group, bare) for group in groups]
        cache = self._lasting if self._reads == reads else self._cache
        cache_key = (table, key, *map(identity, parts))
        result = cache.get(cache_key)
        if result is None:
            result = blend(
                table.size, [(group.rows, part) for group, part in zip(groups, parts, strict=True)]
            )
            cache.put(cache_key, result, size_of(result) + sum(map(size_of, parts)))
        return result

    def _group_value(self, key: str, group: Group, bare: bool) -> Operand:
        if group.expression is not None:
            return self._definition(key, group.expression, group.table, False)
        if group.value is None and group.table.outer is not None:
            return self._from_outer(key, group.table, False, bare)
        if group.value is None:
            return self._attribute(key, group.table, True) if bare else UNDEFINED
        self.steps += group.steps
        return group.value

    def _from_outer(self, key: str, table: Table, in_job: bool, bare: bool) -> Operand:
        """An attribute that nested ads leave to the slot around them, or to the job, which sees that slot."""
        assert table.outer is not None
        value = self._attribute(key, table.outer, in_job, bare)
        if type(value) is Column:
            return remembered(self._cache, operations.in_nested_rows, table, value)
        return value

    def _read(self, name: str) -> None:
        self._reads += 1
        self.names_read.add(name)

    def _definition(self, key: str, tree: Node, table: Table, in_job: bool) -> Operand:
        if type(tree) is Literal:
            self.steps += weight(tree.value)
            return tree.value
        place = table, in_job, key
        if place in self._attributes:
            result, steps, reads_context = self._attributes[place]
            self.steps += steps
            self._reads += reads_context
            return result
        self._attributes[place] = UNKNOWN, 0, True  # what a cycle finds
        steps, reads = self.steps, self._reads
        result = self._value(tree, table, in_job)
        self._attributes[place] = result, self.steps - steps, self._reads > reads
        return result

    def _reference(self, node: Node, table: Table, in_job: bool) -> Operand:
        if found := self._resolved(node, table, in_job):
            return self._attribute(found[0], table, found[1], found[2])
        return self._sampled(node, table, in_job)

    def _resolved(self, node: Node, table: Table, in_job: bool) -> tuple[str, bool, bool] | None:
        """For `name`, `MY.name` or `TARGET.name`: the key, whether the job is asked, and if it is bare."""
        if type(node) is nodes.Attribute:
            key = _ordinary_key(node.name)
            return None if node.absolute or key is None else (key, in_job, True)
        if type(node) is not nodes.Select or type(base := node.base) is not nodes.Attribute:
            return None
        key, side = _ordinary_key(node.name), base.name.lower()
        if base.absolute or key is None or side not in _MEANS_OWN_AD:
            return None
        if in_job:
            self._read(side)
            redefined = side in self._job
        else:
            redefined = table.defines(side) or (table.outer is not None and table.outer.defines(side))
        return None if redefined else (key, in_job == _MEANS_OWN_AD[side], False)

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
                if symbol in _MIRRORED:  # the job's `Disk >= RequestDisk` is the slot's `RequestDisk <= Disk`
                    symbol, left, right = _MIRRORED[symbol], right, left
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
        name = fold_case(node.name)
        if name == "time" and not node.arguments:
            self._read(CLOCK)
            return self._context.now
        if name == "countmatches" and (count := self._count_matches(node, table, in_job)) is not None:
            return count
        function = shapes.plain_function(node)
        if function is not None:
            arguments = [self._value(argument, table, in_job) for argument in node.arguments]
            if not any(map(has_unknown, arguments)):
                result, steps = remembered(self._lasting, operations.call, function, *arguments)
                self.steps += steps
                return result
        return self._sampled(node, table, in_job)

    def _count_matches(self, node: nodes.Call, table: Table, in_job: bool) -> Operand | None:
        """Test the ads nested in the slots as a table of their own. None where that would not be exact."""
        if len(node.arguments) != 2 or table.outer is not None:
            return None
        test, listed = node.arguments
        if isinstance(test, nodes.Attribute | nodes.Select):  # it stands for a definition in the job
            key, asks_job, bare = self._resolved(test, table, in_job) or ("", False, False)
            self._read(key)
            if key not in self._job or not (asks_job or (bare and not self._slots_define(key, table))):
                return None
            test, in_job = self._job[key].node, True
        nested = self._nested(listed, table, in_job)
        if nested is None or not nested.size:
            return None
        steps = self.steps
        outcomes = self._value(test, nested, False)
        self.steps += (self.steps - steps + 4) * nested.most_in_a_row
        if has_unknown(outcomes):
            return None
        return remembered(self._cache, operations.count_true, nested, outcomes)

    def _slots_define(self, key: str, table: Table) -> bool:
        return key in table.versions or table.defines(key)

    def _nested(self, listed: Node, table: Table, in_job: bool) -> Table | None:
        """The ads in a list of the slots', or in a list of names of the slots' attributes."""
        keys = []
        for item in listed.items if type(listed) is nodes.List else [listed]:
            key, asks_job, bare = self._resolved(item, table, in_job) or ("", True, False)
            self._read(key)
            if key in self._job if bare else asks_job:
                return None
            keys.append(key)
        self.names_read.update(changing(key) for key in keys if key in table.versions)
        names = tuple(keys) if type(listed) is nodes.List else keys[0]
        cache_key = nested_ads, table, names, *map(table.versions.get, keys)
        found = self._lasting.get(cache_key)
        if found is None:
            found = [nested_ads(table, names)]
            self._lasting.put(cache_key, found, 64 * table.size)
        nested: Table | None = found[0]
        return nested

    def _list(self, node: nodes.List, table: Table, in_job: bool) -> Operand:
        values = [item.value for item in node.items if type(item) is Literal]
        if len(values) < len(node.items):
            return UNKNOWN
        key = (nodes.List, *map(identity, values))
        result = self._lasting.get(key)
        if result is None:
            result = ListValue(values)
            self._lasting.put(key, result, 64 * result.weight)
        self.steps += weight(result)
        return result

    def _sampled(self, node: Node, table: Table, in_job: bool) -> Operand:
        if table.outer is not None:
            return UNKNOWN
        question = table, shapes.Whole(node), in_job
        found = self._context.recall(question)
        if found is None:
            sample = Sample(node, in_job, table, self._context)
            found = sample.result, sample.steps, sample.names_read
            self._context.keep(question, sample.names_read, found, size_of(sample.result))
        result, steps, names = found
        self.steps += steps
        self._reads += len(names)
        self.names_read |= names
        return result


@lru_cache(maxsize=1024)
def _ordinary_key(name: str) -> str | None:
    key = nodes.key_of(name)
    return None if key in SPECIAL_NAMES else key


_RULES: dict[type, Callable[[Walk, Any, Table, bool], Operand]] = {
    nodes.Attribute: Walk._reference,
    nodes.Select: Walk._reference,
    nodes.Subscript: Walk._sampled,
    nodes.Unary: Walk._unary,
    nodes.Chain: Walk._chain,
    nodes.Conditional: Walk._conditional,
    nodes.Elvis: Walk._elvis,
    nodes.Call: Walk._call,
    nodes.List: Walk._list,
    nodes.Record: lambda walk, node, table, in_job: UNKNOWN,
}
