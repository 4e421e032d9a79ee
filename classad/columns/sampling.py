"""The plain evaluator, run on one ad out of each set that agrees on every attribute it reads.

This serves whatever has no column operation: subscripts, `eval()`, `evalInEachContext()`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from classad.columns.cache import CLOCK, Context, changing
from classad.columns.column import UNKNOWN, Column, Operand, column_of, combinations, shareable
from classad.columns.index import entry_at
from classad.columns.table import Table
from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import scope_of
from classad.limits import MAX_STEPS
from classad.runtime.scope import LimitExceeded, Plan, Result
from classad.syntax.nodes import Entries, Entry, Node


class Sample:
    """The `result` of an expression over a table, and the names in the context that it read."""

    def __init__(self, tree: Node, in_job: bool, table: Table, context: Context) -> None:
        self.steps = 0
        self.names_read: set[str] = set()
        self._in_job, self._table, self._job, self._now = in_job, table, context.job, context.now
        self._indexes: dict[str, Column] = {}
        self.result = self._settle(compile_tree(tree))
        self.names_read.update(map(changing, self._indexes.keys() & table.versions.keys()))

    def _settle(self, plan: Plan) -> Operand:
        """Divide the rows by the attributes read so far, until no example reads another."""
        codes, examples = combinations(self._table.size, [])
        results: dict[int, Result] = {}
        while True:
            known = len(self._indexes)
            for row in examples.tolist():
                if row not in results:
                    results[row] = self._evaluate(plan, row)
            if len(self._indexes) == known:
                break
            choices = [(index.codes, len(index.values)) for index in self._indexes.values()]
            codes, examples = combinations(self._table.size, choices)
        values = [results[row] for row in examples.tolist()]
        return values[0] if len(values) == 1 else column_of(codes, values)

    def _evaluate(self, plan: Plan, row: int) -> Result:
        slot = _watched(lambda key: self._slot_entry(key, row))
        job = None if self._job is None else _watched(self._job_entry)
        scope = scope_of(job, slot) if self._in_job and job is not None else scope_of(slot, job)
        evaluation = scope.evaluation
        evaluation.clock = self._clock  # type: ignore[method-assign]
        try:
            result = plan.run(scope)
        except (LimitExceeded, RecursionError, _WholeAdNeeded):
            return UNKNOWN
        self.steps = max(self.steps, MAX_STEPS - evaluation.steps_left)
        # Where a cycle closes depends on what encloses this expression, and no two random draws agree.
        return UNKNOWN if evaluation.unrepeatable else shareable(result)

    def _slot_entry(self, key: str, row: int) -> Entry | None:
        if key not in self._indexes:
            self._indexes[key] = self._table.index(key)
        return entry_at(self._indexes[key], row, key)

    def _job_entry(self, key: str) -> Entry | None:
        self.names_read.add(key)
        return (self._job or {}).get(key)

    def _clock(self) -> int:
        self.names_read.add(CLOCK)
        return self._now


def _watched(find: Callable[[str], Entry | None]) -> Entries:
    return cast(Entries, _Watched(find))


class _WholeAdNeeded(Exception):
    """An expression counts or prints all of an ad's attributes."""


class _Watched(Mapping[str, Entry]):
    """An ad whose entries come from a function, which so learns what the evaluator reads."""

    def __init__(self, find: Callable[[str], Entry | None]) -> None:
        self.get = find  # type: ignore[assignment, method-assign]

    def __getitem__(self, key: str) -> Entry:
        entry = self.get(key)
        if entry is None:
            raise KeyError(key)
        return entry

    def __iter__(self) -> Iterator[str]:
        raise _WholeAdNeeded

    def __len__(self) -> int:
        raise _WholeAdNeeded
