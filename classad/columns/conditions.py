"""The slots' own Requirements as one list of conditions, each of which binds some of the slots.

A real START is dozens of conditions joined by `&&`. Most are the same at many sites, and most read one or
two attributes of the job. So each is tested once for all slots, and for all the jobs that agree in those.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from classad.columns import shapes
from classad.columns.cache import Context
from classad.columns.column import (
    IS_TRUE,
    IS_UNKNOWN,
    Array,
    Column,
    Operand,
    bits_of,
    has_unknown,
    truth_code,
)
from classad.columns.table import Table
from classad.columns.walk import MOST_STEPS, Walk
from classad.runtime.scope import SPECIAL_NAMES
from classad.syntax.literals import fold_case
from classad.syntax.nodes import Attribute, Node, operands

_MOST_CONDITIONS = 300
_DEEPEST = 8  # attributes that are opened inside one another


class _Condition:
    """An expression, or the name of an attribute, that the slots in the mask `bound` must find true.

    It is evaluated on `table`, which has those slots among its `rows`.
    """

    def __init__(self, question: Node | str, bound: Array, table: Table, rows: Array) -> None:
        self._question, self._table, self._rows = question, table, rows
        self._size, self._bound = len(bound), bits_of(bound)

    def test(self, context: Context) -> tuple[int, int, int]:
        """The slots that it stops and those for which that is unknown, as bits, and its steps."""
        found: tuple[int, int, int] | None = context.recall(self)
        if found is None:
            walk = Walk(context)
            answer = walk.answer(self._question, self._table, False)
            stopped = self._bound ^ (self._bound & self._with_outcome(answer, IS_TRUE))
            unknown = stopped & self._with_outcome(answer, IS_UNKNOWN) if has_unknown(answer) else 0
            found = stopped ^ unknown, unknown, walk.steps
            context.keep(self, walk.names_read, found, self._size // 8)
        return found

    def _with_outcome(self, answer: Operand, code: int) -> int:
        if type(answer) is not Column:
            return self._bound if truth_code(answer) == code else 0
        if len(self._rows) == self._size:
            return answer.true_rows if code == IS_TRUE else bits_of(answer.truths == code)
        whole = np.zeros(self._size, bool)
        whole[self._rows] = answer.truths == code
        return bits_of(whole)


class Conditions:
    """What it takes for one attribute, such as Requirements, to be true in each slot of a table."""

    def __init__(self, table: Table, key: str) -> None:
        self._table = table
        self._everyone = np.arange(table.size)
        self._parts: dict[bytes, Table] = {}
        bound_by: dict[object, tuple[Node | str, Array, tuple[Table, Array] | None]] = {}
        everyone = np.ones(table.size, bool)
        for count, (question, bound, home) in enumerate(self._opened(key, key, everyone, (key,))):
            if count > 10 * _MOST_CONDITIONS or len(bound_by) > _MOST_CONDITIONS:
                bound_by = {key: (key, everyone, None)}
                break
            identity = question if isinstance(question, str) else (shapes.Whole(question), home and home[0])
            earlier = bound_by.get(identity)
            bound_by[identity] = question, bound if earlier is None else bound | earlier[1], home
        trees = [question for question, _, _ in bound_by.values() if not isinstance(question, str)]
        table.prepare(name for tree in trees for name in shapes.own_names(tree))
        self._conditions = [
            _Condition(question, bound, *(home or self._table_for(bound)))
            for question, bound, home in bound_by.values()
        ]

    def test(self, context: Context) -> tuple[int, int]:
        """The slots in which the attribute is not true, and those in which only the evaluator can tell."""
        stopped = unknown = steps = 0
        for condition in self._conditions:
            found = condition.test(context)
            stopped, unknown, steps = stopped | found[0], unknown | found[1], steps + found[2]
        return stopped, (unknown if steps < MOST_STEPS else (1 << self._table.size) - 1) & ~stopped

    def _opened(
        self, reference: Node | str, key: str, bound: Array, path: tuple[str, ...]
    ) -> Iterator[tuple[Node | str, Array, tuple[Table, Array] | None]]:
        """The conditions in an attribute, whom each binds, and the table that has its literals, if any."""
        unopened = bound.copy()
        for group in self._table.groups(key) if key not in self._table.versions else ():
            inside = np.zeros(len(bound), bool)
            inside[group.rows] = bound[group.rows]
            if group.expression is None or not inside.any():
                continue
            unopened &= ~inside
            for part in operands(group.expression, "&&"):
                inner = fold_case(part.name) if type(part) is Attribute and not part.absolute else None
                if shapes.has_blanks(part):
                    yield part, inside, (group.table, group.rows)
                elif inner and inner not in SPECIAL_NAMES and inner not in path and len(path) < _DEEPEST:
                    yield from self._opened(part, inner, inside, (*path, inner))
                else:
                    yield part, inside, None
        if unopened.any():
            yield reference, unopened, None

    def _table_for(self, bound: Array) -> tuple[Table, Array]:
        """Testing a few more slots is quicker than picking out those that are bound."""
        rows = bound.nonzero()[0]
        if 8 * len(rows) > len(bound):
            return self._table, self._everyone
        key = bound.tobytes()
        if key not in self._parts:
            self._parts[key] = self._table.part(rows)
        return self._parts[key], rows
