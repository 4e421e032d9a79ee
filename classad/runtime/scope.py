"""One evaluation's state, and the two values that carry a scope with them: ads and lists."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from classad import limits
from classad.runtime import last_error
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries, Entry, Literal, Node

if TYPE_CHECKING:
    from random import Random

Result = Any
"""A value inside the evaluator: a `Scalar`, a `ListValue`, or a `Scope` for an ad."""

Code = Callable[["Scope"], Result]
Trace = Callable[[Node, Result, int], None]
"""Told each node, its value and how deep it lies, as soon as the value is known."""

SPECIAL_NAMES = frozenset({"my", "self", "target", "other", "parent", "root", "toplevel", "currenttime"})
_SHORT_TEXT = 256


class LimitExceeded(Exception):
    """Ends a whole evaluation with `error`. It is not a value, so `isError()` cannot swallow it."""


class Plan:
    """A tree, the closure that evaluates it, and how many steps one run of that costs."""

    __slots__ = ("code", "node", "steps")

    def __init__(self, node: Node, code: Code, steps: int) -> None:
        self.node = node
        self.code = code
        self.steps = steps

    def run(self, scope: Scope) -> Result:
        scope.evaluation.spend(self.steps)
        return self.code(scope)


class Evaluation:
    """What the scopes of one evaluation share: the clock, the random source and the budget."""

    # Most evaluations change none of these, so they start as class attributes.
    steps_left = limits.MAX_STEPS
    regex_seconds = 0.0
    now: int | None = None
    rng: Random | None = None
    trace: Trace | None = None
    trace_depth = 0
    unrepeatable = 0  # counts cycles, random numbers and users' functions; a value that saw one is not kept

    def __init__(self, compiler: Callable[[Node, bool], Plan]) -> None:
        self._compiler = compiler

    def compile(self, node: Node) -> Plan:
        return self._compiler(node, self.trace is not None)

    def plan(self, entry: Entry) -> Plan:
        if self.trace is not None:
            return self.compile(entry.node)
        plan: Plan | None = entry.plan
        if plan is None:
            plan = entry.plan = self.compile(entry.node)
        return plan

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitExceeded(f"the evaluation took more than {limits.MAX_STEPS:,} steps")

    def pay_for(self, value: Result) -> Result:
        """Charge for a value as it appears, so that whoever scans it once need not."""
        if type(value) is str or type(value) is ListValue:
            self.spend(weight(value))
        return value

    def clock(self) -> int:
        """The time, which stands still during an evaluation."""
        if self.now is None:
            self.now = int(time.time())
        return self.now


class Scope:
    """An ad during one evaluation.

    `parent` is the ad that encloses it and `target` the other side of a match. `fallback` is where a
    bare name is tried last: the target for an outermost ad, and nowhere for a nested one.
    """

    __slots__ = ("entries", "evaluation", "fallback", "known", "parent", "target")

    def __init__(self, entries: Entries, evaluation: Evaluation, parent: Scope | None = None) -> None:
        self.entries = entries
        self.evaluation = evaluation
        self.parent = parent
        self.target: Scope | None = None if parent is None else parent.target
        self.fallback: Scope | None = None
        self.known: dict[object, Result] = {}  # values so far; None while one is being worked out

    def read(self, entry: Entry) -> Result:
        """The value of one of this ad's own attributes."""
        node = entry.node
        if type(node) is Literal:
            value: Result = node.value
            if type(value) is not str or len(value) < _SHORT_TEXT:
                return value
        evaluation, known, key = self.evaluation, self.known, entry.key
        if key not in known:
            known[key] = None
            before = evaluation.unrepeatable
            plan = evaluation.plan(entry)
            evaluation.spend(plan.steps)
            value = known[key] = plan.code(self)
            if evaluation.unrepeatable != before:
                del known[key]
            return value
        if known[key] is None:  # a cycle is undefined where it closes
            evaluation.unrepeatable += 1
            return UNDEFINED
        return evaluation.pay_for(known[key])

    def find(self, key: str) -> tuple[Scope, Entry] | None:
        """The nearest definition of a name, from this ad outwards."""
        scope: Scope | None = self
        while scope is not None:
            entry = scope.entries.get(key)
            if entry is not None:
                return scope, entry
            if key in SPECIAL_NAMES and key not in ("target", "other"):
                break
            scope = scope.parent
        return None

    def find_bare(self, key: str) -> tuple[Scope, Entry] | None:
        """The definition that a bare name means: as `find`, and then in the fallback."""
        found = self.find(key)
        if found is None and self.fallback is not None and key not in SPECIAL_NAMES:
            return self.fallback.find(key)
        return found

    def select(self, key: str) -> Result:
        """The value of `ad.key`."""
        found = self.find(key)
        return self.special(key) if found is None else found[0].read(found[1])

    def special(self, key: str) -> Result:
        """What a name means when no ad defines it."""
        if key in ("my", "self"):
            return self
        if key in ("target", "other"):
            return self.target or UNDEFINED
        if key == "currenttime":
            return self.evaluation.clock()
        if key == "parent":
            return self.parent or (self.root() if self.target else UNDEFINED)
        return self.root() if key in ("root", "toplevel") else UNDEFINED

    def root(self) -> Scope:
        """The outermost ad. In a match that is an ad around both sides, which defines nothing."""
        if self.target is not None:
            return Scope({}, self.evaluation)
        scope = self
        while scope.parent is not None:
            scope = scope.parent
        return scope

    def nested(self, entries: Entries) -> Scope:
        """The scope of an ad written inside this one: the same each time, so that cycles are seen."""
        child: Scope | None = self.known.get(id(entries))
        if child is None:
            child = self.known[id(entries)] = Scope(entries, self.evaluation, self)
        return child


class ListValue:
    """A list. With a `scope` its items are plans, evaluated there on demand; without, they are values."""

    __slots__ = ("items", "scope", "weight")

    def __init__(self, items: Sequence[Any], scope: Scope | None = None) -> None:
        self.items = items
        self.scope = scope
        self.weight: int = len(items) if scope else sum(map(weight, items))

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> Result:
        item = self.items[index]
        return item if self.scope is None else item.run(self.scope)

    def __iter__(self) -> Iterator[Result]:
        scope = self.scope
        return iter(self.items) if scope is None else (plan.run(scope) for plan in self.items)


def weight(value: Result) -> int:
    """The steps that it takes to look through a value."""
    if type(value) is str:
        return 1 + len(value) // limits.CHARACTERS_PER_STEP
    if type(value) is ListValue:
        return 1 + value.weight
    return 1 + len(value.entries) if type(value) is Scope else 1


def guarded(code: Code, scope: Scope) -> Result:
    """Run `code` as a whole evaluation: past any limit, the answer is `error`."""
    try:
        return code(scope)
    except LimitExceeded as limit:
        return last_error.fail(str(limit))
    except RecursionError:
        return last_error.fail("the evaluation is nested too deeply")
