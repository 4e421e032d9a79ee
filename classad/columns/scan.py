"""Answers for every ad at once, equal to the plain evaluator's for each."""

from __future__ import annotations

import copy
import math
import operator
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from classad.api.ad import ClassAd, latest_revision
from classad.columns.cache import Caches, Context
from classad.columns.column import (
    IS_TRUE,
    IS_UNKNOWN,
    UNKNOWN,
    Array,
    Column,
    Operand,
    has_unknown,
    mask_of,
    object_array,
    size_of,
    truth_code,
    truths,
)
from classad.columns.conditions import Conditions
from classad.columns.table import Table
from classad.columns.walk import Walk
from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.runtime.operators import NUMBERS
from classad.runtime.scope import Result
from classad.syntax.nodes import Entries, Node, operands

Question = Node | str
"""An expression, or the lower-case name of the asking ad's own attribute."""

_MAX_NAMES_INDEXED = 1_000
_FEW = 1_000  # one row in this many is quicker evaluated alone
_NO_ROWS = np.empty(0, np.intp)


class Columns:
    """Ads, and their table as it was when made. The `stale` rows have changed since."""

    def __init__(self, ads: Sequence[ClassAd]) -> None:
        self._checked_at = latest_revision()
        self._members = ads
        self.ads = object_array(ads)
        self.table = Table([ad.entries for ad in ads])
        self.caches = Caches.for_ads(len(ads))
        self.stale = _NO_ROWS
        self._last_part: tuple[bytes, Columns] | None = None
        self._conditions: dict[str, Conditions] = {}
        self._mapped: dict[object, Columns] = {}

    def conditions(self, key: str) -> Conditions:
        """What it takes for this attribute to be true in each ad."""
        if key not in self._conditions:
            self._conditions[key] = Conditions(self.table, key)
        return self._conditions[key]

    def changed(self, row: int, keys: Iterable[str]) -> None:
        """Take note that some amounts or lists of one ad were changed. This is not safe for threads."""
        for key in keys:
            if key not in self.table.versions:  # results so far have taken it for fixed
                self.caches = Caches.for_ads(len(self.ads))
                self._conditions.clear()
            self.table.changed(row, key)

    def part(self, mask: Array) -> Columns:
        """The columns of some of the ads."""
        if mask.all():
            return self
        key, last = mask.tobytes(), self._last_part
        part = last[1].current() if last and last[0] == key else Columns(self.ads[mask].tolist())
        self._last_part = key, part
        return part

    def mapped(self, change: Callable[[ClassAd], ClassAd]) -> Columns:
        """The columns of what a function makes of each ad."""
        if change not in self._mapped:
            self._mapped[change] = Columns(list(map(change, self._members)))
        return self._mapped[change]

    def current(self) -> Columns:
        """These columns, or ones that allow for the ads that were changed in place."""
        if self.table.names_indexed > _MAX_NAMES_INDEXED:
            return Columns(self._members)
        revision, checked_at = latest_revision(), self._checked_at
        if revision == checked_at:
            return self
        patched = self._with_stale([row for row, ad in enumerate(self._members) if ad.revision > checked_at])
        patched._checked_at = revision
        return patched

    def holding(self, ads: Sequence[ClassAd]) -> Columns:
        """Columns of `ads`, which make use of these if only a few ads were replaced."""
        if len(ads) != len(self._members):
            return Columns(ads)
        replaced = list(compress(range(len(ads)), map(operator.is_not, ads, self._members)))
        patched = copy.copy(self)
        patched._members, patched.ads, patched._last_part = ads, object_array(ads), None
        return patched._with_stale(replaced)

    def _with_stale(self, rows: list[int]) -> Columns:
        stale = {*self.stale.tolist(), *rows}
        # Every answer pays for each stale row, and a new table for every row once: this balances the two.
        if len(stale) ** 2 > len(self._members) // 4:
            return Columns(self._members)
        patched = copy.copy(self)
        patched._mapped = {} if rows else self._mapped
        patched.stale = np.array(sorted(stale), np.intp)
        return patched


class Scan:
    """One job against all the ads, called slots here, at one moment. With no job there is no `TARGET`.

    `in_job` makes the job `MY` and each slot `TARGET`; without it, it is the other way round.
    """

    def __init__(self, columns: Columns, job: Entries | None = None, now: int | None = None) -> None:
        self.ads = columns.ads
        self.job = job
        self.now = int(time.time()) if now is None else now
        self.columns = columns
        self._context = Context(columns.caches, job, self.now, columns.table.versions)

    def of(self, job: Entries) -> Scan:
        """The same slots and moment, for another job."""
        return Scan(self.columns, job, self.now)

    def at(self, now: int) -> Scan:
        """The same job and slots, at another moment."""
        return Scan(self.columns, self.job, now)

    def only(self, mask: Array) -> Scan:
        """The same job and moment, for some of the slots."""
        return Scan(self.columns.part(mask), self.job, self.now)

    def mapped(self, change: Callable[[ClassAd], ClassAd]) -> Scan:
        """The same job and moment, for what a function makes of each slot."""
        return Scan(self.columns.mapped(change), self.job, self.now)

    def matching(self) -> Array:
        """A mask of the slots that the job accepts, and that accept it."""
        accepted = self.holds("requirements", in_job=True)
        return self.holds("requirements", among=accepted)

    def holds(self, question: Question, *, in_job: bool = False, among: Array | None = None) -> Array:
        """A mask of the rows, out of the mask `among`, for which the answer is true."""
        if among is not None and not among.any():
            return among
        if isinstance(question, str) and not in_job and len(self.ads):
            return self._own_attribute_holds(question, among)
        mask: Array = self.outcomes(question, in_job=in_job, among=among) == IS_TRUE
        return mask if among is None else mask & among

    def _own_attribute_holds(self, key: str, among: Array | None) -> Array:
        stopped, unknown = self.columns.conditions(key).test(self._context)
        mask = ~mask_of(stopped, len(self.ads))
        rows = self.columns.stale
        if unknown:
            rows = np.union1d(mask_of(unknown, len(self.ads)).nonzero()[0], rows)
        if len(rows):
            rows = rows if among is None else rows[among[rows]]
            mask[rows] = [truth_code(value) == IS_TRUE for value in self._plainly(key, False, rows)]
        return mask if among is None else mask & among

    def select(self, constraint: Node) -> Array:
        """The rows in which a constraint is true.

        An index pays only from its second use, so a first query reads each `&&` term only in the ads left.
        """
        table = self.columns.table
        if table.names_indexed or not table.size or len(self.columns.stale):
            return self.holds(constraint).nonzero()[0]
        rows, walk = np.arange(table.size), Walk(self._context)
        for term in operands(constraint, "&&"):
            if len(rows) < table.size:
                table = Table([self.columns.table.ads[row] for row in rows.tolist()])
            answer = walk.answer(term, table, False)
            if has_unknown(answer):
                return self.holds(constraint).nonzero()[0]
            rows = rows[np.broadcast_to(truths(answer) == IS_TRUE, len(rows))]
            if not len(rows):
                break
        return rows

    def outcomes(self, question: Question, *, in_job: bool = False, among: Array | None = None) -> Array:
        """For each row, the answer's place in `OUTCOMES`. Outside the mask `among` it may be wrong."""
        answer = self._answer(question, in_job)
        codes: Array = (
            truths(answer) if type(answer) is Column else np.full(len(self.ads), truths(answer), np.uint8)
        )
        rows = self._unsettled(answer)
        if among is not None:
            rows = rows[among[rows]]
        if len(rows):
            codes = codes.copy()
            codes[rows] = list(map(truth_code, self._plainly(question, in_job, rows)))
        return codes

    def values(self, question: Question, rows: Array, *, in_job: bool = False) -> list[Result]:
        """The answer for each of `rows`."""
        if len(rows) * _FEW < len(self.ads):
            return list(self._plainly(question, in_job, rows))
        answer = self._answer(question, in_job)
        if type(answer) is Column:
            values: list[Result] = answer.values.objects.take(answer.codes.take(rows)).tolist()
        else:
            values = [answer] * len(rows)
        places = self._places_unsettled(answer, rows)
        for place, value in zip(places.tolist(), self._plainly(question, in_job, rows[places]), strict=True):
            values[place] = value
        return values

    def ranks(self, question: Question, rows: Array, *, in_job: bool = False) -> Array:
        """The answer for each of `rows`, taken as a rank."""
        answer = self._answer(question, in_job)
        if type(answer) is Column:
            numbers, others = answer.values.numbers, answer.values.others
            if len(others):
                numbers = numbers.copy()
                numbers[others] = list(map(rank_of, answer.values.objects[others]))
            ranks: Array = numbers.take(answer.codes.take(rows))
        else:
            ranks = np.full(len(rows), rank_of(answer))
        places = self._places_unsettled(answer, rows)
        if len(places):
            ranks[places] = list(map(rank_of, self._plainly(question, in_job, rows[places])))
        return ranks

    def by_rank(self, mask: Array) -> Array:
        """The rows of a mask, best job `Rank` first. Ties keep their order."""
        answer = self._answer("rank", True)
        if not len(self._unsettled(answer)):
            if type(answer) is not Column:
                return mask.nonzero()[0]
            # Most jobs rank by the same few expressions, so the second use of one sorts all the slots.
            cache, key = self._context.lasting, (best_first, answer)
            order: Array | None = cache.get(key)
            if order is _NO_ROWS:
                order = best_first(self.ranks("rank", np.arange(len(mask)), in_job=True))
                cache.put(key, order, order.nbytes + size_of(answer))
            if order is not None:
                return order.compress(mask.take(order))
            cache.put(key, _NO_ROWS, size_of(answer))
        rows = mask.nonzero()[0]
        return rows.take(best_first(self.ranks("rank", rows, in_job=True)))

    def _answer(self, question: Question, in_job: bool) -> Operand:
        if not len(self.ads):
            return False
        return Walk(self._context).answer(question, self.columns.table, in_job)

    def _unsettled(self, answer: Operand) -> Array:
        """The rows for which the answer is unknown or out of date."""
        if answer is UNKNOWN:
            return np.arange(len(self.ads))
        if has_unknown(answer):
            return np.union1d((answer.truths == IS_UNKNOWN).nonzero()[0], self.columns.stale)
        return self.columns.stale

    def _places_unsettled(self, answer: Operand, rows: Array) -> Array:
        unsettled = self._unsettled(answer)
        return np.isin(rows, unsettled, kind="table").nonzero()[0] if len(unsettled) else _NO_ROWS

    def _plainly(self, question: Question, in_job: bool, rows: Array) -> Iterator[Result]:
        plan = question if isinstance(question, str) or not len(rows) else compile_tree(question)
        for ad in self.ads[rows]:
            my, target = (self.job or {}, ad.entries) if in_job else (ad.entries, self.job)
            if isinstance(plan, str):
                yield evaluate_attribute(plan, my, target, self.now)
            else:
                yield evaluate(plan, my, target, self.now)


def rank_of(value: Result) -> float:
    """A value as the negotiator ranks by it: a number, or 0 for anything else."""
    return float(value) if type(value) in NUMBERS and not math.isnan(value) else 0.0


def best_first(ranks: Array) -> Array:
    """The order of falling rank. Ties keep their order."""
    return np.argsort(-ranks, kind="stable")
