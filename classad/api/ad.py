"""The classes `ClassAd` and `ExprTree`. They share a module because each returns the other."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, Self, cast

from classad.api import bindings
from classad.api.building import Attributes, PythonOperators, checked_name, node_from
from classad.errors import ClassAdEvaluationError, ClassAdParseError, ClassAdTypeError, ClassAdValueError
from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import accepts, evaluate, evaluate_attribute, scope_of
from classad.evaluation.flatten import flatten
from classad.runtime import values
from classad.runtime.references import References
from classad.runtime.scope import ListValue, Plan, Result, Scope, guarded
from classad.syntax import nodes
from classad.syntax.literals import ERROR, UNDEFINED, Value, fold_case, from_bytes
from classad.syntax.nodes import Entries, Entry, Node
from classad.syntax.parser import parse
from classad.syntax.times import AbsTime, RelTime
from classad.syntax.unparse import pretty, unparse

if TYPE_CHECKING:
    from datetime import datetime
    from random import Random

    Moment = float | datetime | None
    AnyAd = MutableMapping[str, Any]  # ours or `classad2`'s, which need not be installed

_PLAIN = frozenset({bool, int, float, str, Value})
_revisions = itertools.count(1)
_latest_revision = 0


def latest_revision() -> int:
    """A number that moves whenever any ad in this process is changed."""
    return _latest_revision


class ExprTree(PythonOperators):
    """A ClassAd expression. It cannot be changed, and one that came from an ad is evaluated in that ad.

    >>> ExprTree("Memory / Cpus").eval(ClassAd({"Memory": 8192, "Cpus": 4}))
    2048
    """

    _home: Entries | None = None
    _plan: Plan | None = None
    _built = False  # by version 1's functions and operators, so its `==` and `bool` are version 1's

    def __init__(self, expr: object = None) -> None:
        """Parse a string of new syntax. Any other value stands for itself, and None for `undefined`."""
        if isinstance(expr, bytes):
            expr = from_bytes(expr)
        self.node: Node = parse(expr) if isinstance(expr, str) else node_from(expr)
        if isinstance(expr, ExprTree):
            self._home = expr._home

    def eval(
        self,
        scope: AnyAd | None = None,
        target: AnyAd | None = None,
        *,
        now: Moment = None,
        rng: Random | None = None,
    ) -> Any:
        """Evaluate the expression, with the ad `scope` as MY and the ad `target` as TARGET.

        `now`, in seconds since 1970 or as a `datetime`, sets the clock. `rng` is the source of `random()`.
        """
        return to_python(self._evaluate(scope, target, now, rng))

    def simplify(
        self,
        scope: AnyAd | None = None,
        target: AnyAd | None = None,
        *,
        now: Moment = None,
        rng: Random | None = None,
    ) -> ExprTree:
        """Evaluate the expression as `eval` does, but return the value as an `ExprTree`."""
        value = self._evaluate(scope, target, now, rng)
        return _expression(values.to_node(value), _home_of(value))

    def sameAs(self, other: ExprTree) -> bool:
        """Whether the two expressions are written alike."""
        return is_expression(other) and self.node == node_from(other)

    def _evaluate(self, scope: AnyAd | None, target: AnyAd | None, now: Moment, rng: Random | None) -> Result:
        if self._plan is None:
            self._plan = compile_tree(self.node)
        my = (self._home or {}) if scope is None else _entries(scope, "scope")
        other = None if target is None else _entries(target, "target")
        return evaluate(self._plan, my, other, None if now is None else seconds_since_1970(now), rng)

    def _derive(self, node: Node, other: object = None) -> Self:
        derived = type(self)(node)
        derived._home = other._home if self._home is None and isinstance(other, ExprTree) else self._home
        derived._built = True
        return derived

    def _checked_value(self) -> Any:
        value = self.eval()
        if value is ERROR:
            raise ClassAdEvaluationError(f"the expression evaluates to error: {self!r:.100}")
        return value

    def _number(self, kind: type[Any]) -> Any:
        value = self._checked_value()
        try:
            return kind(None if value is UNDEFINED else value)
        except (TypeError, ValueError, OverflowError):
            raise ClassAdValueError(f"the expression is not a number: {self!r:.100}") from None

    def __bool__(self) -> bool:
        """Always true, as in `classad2`; but `Attribute("a") > 1` is evaluated, as in version 1."""
        return not self._built or bool(self._checked_value())

    def __int__(self) -> int:
        return int(self._number(int))

    def __float__(self) -> float:
        return float(self._number(float))

    def __getitem__(self, index: object) -> Any:
        """An item of the list, string or ad that this evaluates to, or else the expression for one."""
        value = None if isinstance(index, ExprTree) else self.eval()
        if isinstance(value, list | str | ClassAd):
            return value[index]  # type: ignore[index, call-overload]
        return self._derive(nodes.Subscript(self.node, node_from(index)), index)

    def __iter__(self) -> Iterator[Any]:
        value = self.eval()
        if not isinstance(value, list | str | ClassAd):
            raise ClassAdTypeError(f"the expression is not a list: {self!r:.100}")
        return iter(value)

    def __eq__(self, other: object) -> Any:
        return self._equality("==", other)

    def __ne__(self, other: object) -> Any:
        return self._equality("!=", other)

    def _equality(self, operator: str, other: object) -> Any:
        """Two trees are compared, as in `classad2`. `Attribute("Owner") == "ada"` is a larger tree."""
        if is_expression(other):
            return (self.node == node_from(other)) == (operator == "==")
        if self._built and isinstance(other, str | int | float):
            return self._derive(nodes.binary(operator, self.node, node_from(other)))
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.node)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_plan": None}  # closures do not pickle

    def __repr__(self) -> str:
        return unparse(self.node)

    def __str__(self) -> str:
        return pretty(self.node)


class ClassAd(Attributes, MutableMapping[str, Any]):
    """An ad, such as a job's or a slot's: a mapping from attribute names to values and expressions.

    The case of a name does not matter. Reading a constant gives a Python value, and reading anything else
    gives an `ExprTree`. A list or a nested ad is returned as a copy.

    >>> ad = ClassAd("[Cpus = 4; Threads = 2 * Cpus]")
    >>> ad["cpus"], ad["Threads"], ad.eval("Threads")
    (4, 2 * Cpus, 8)
    """

    _nested = False  # version 1 compares such an ad with a dict, and neither module does so with any other

    def __init__(self, input: str | Mapping[str, Any] | None = None) -> None:
        """An empty ad, one parsed from new syntax (`[a = 1; b = a + 1]`), or one made from a mapping."""
        if not isinstance(input, str | Mapping | None):
            raise ClassAdTypeError("input must be None, str, or a mapping")
        record = parse(input) if isinstance(input, str) else node_from({} if input is None else input)
        if not isinstance(record, nodes.Record):
            raise ClassAdParseError.at("an ad is written as [name = value; ...]", str(input), 0)
        self.entries: Entries = record.entries
        self.revision = 0

    @classmethod
    def from_entries(cls, entries: Entries) -> Self:
        """Make an ad that uses `entries` without copying them. This is for the package's own file readers."""
        ad = cls.__new__(cls)
        ad.entries = entries
        ad.revision = 0
        return ad

    def lookup(self, attr: str) -> ExprTree:
        """Return an attribute as an `ExprTree`, even if it is a constant."""
        return _expression(self._entry(attr).node, self.entries)

    def eval(
        self, attr: str, target: AnyAd | None = None, *, now: Moment = None, rng: Random | None = None
    ) -> Any:
        """Evaluate an attribute. `target`, `now` and `rng` are as in `ExprTree.eval`."""
        other = None if target is None else _entries(target, "target")
        key = self._entry(attr).key
        return to_python(evaluate_attribute(key, self.entries, other, seconds_since_1970(now), rng))

    def matches(self, ad: AnyAd, *, now: Moment = None, rng: Random | None = None) -> bool:
        """Whether this ad meets the Requirements of the other."""
        return accepts(_entries(ad, "ad"), self.entries, seconds_since_1970(now), rng)

    def symmetricMatch(self, ad: AnyAd, *, now: Moment = None, rng: Random | None = None) -> bool:
        """Whether each ad meets the Requirements of the other."""
        mine, theirs, moment = self.entries, _entries(ad, "ad"), seconds_since_1970(now)
        return accepts(theirs, mine, moment, rng) and accepts(mine, theirs, moment, rng)

    def flatten(self, expr: ExprTree) -> Any:
        """Evaluate the parts of an expression that need only this ad. If all do, return the value."""
        tree = flatten(_tree(expr), self.entries)
        return to_python(tree.value) if isinstance(tree, nodes.Literal) else _expression(tree, self.entries)

    def internalRefs(self, expr: ExprTree) -> list[str]:
        """The attributes of this ad that the expression needs, directly or through others."""
        return self._references(expr).internal

    def externalRefs(self, expr: ExprTree) -> list[str]:
        """The attributes that the expression needs and this ad lacks."""
        return self._references(expr).external

    def printOld(self) -> str:
        """The ad in old syntax, one attribute to a line."""
        from classad.formats import long

        return long.write_ad(self.entries)

    def printJson(self) -> str:
        """The ad as JSON."""
        from classad.formats import json

        return json.write_ad(self.entries)

    formatOld = printOld
    formatJson = printJson

    def copy(self) -> Self:
        """A new ad with the same attributes. A change to one does not affect the other."""
        return self.from_entries(dict(self.entries))

    __copy__ = copy

    def _entry(self, name: object) -> Entry:
        if not isinstance(name, str):
            raise ClassAdTypeError("ClassAd keys are strings")
        entry = self.entries.get(fold_case(name))
        if entry is None:
            raise KeyError(name)
        return entry

    def _references(self, expr: ExprTree) -> References:
        tree = _tree(expr)
        found = guarded(lambda scope: References(tree, scope), scope_of(self.entries))
        if not isinstance(found, References):
            raise ClassAdEvaluationError("the expression is too large to follow")
        return found

    def _touch(self) -> None:
        global _latest_revision
        self.revision = _latest_revision = next(_revisions)

    def __getitem__(self, key: str) -> Any:
        return _as_written(self._entry(key).node, self.entries)

    def __setitem__(self, key: str, value: object) -> None:
        nodes.put(self.entries, Entry(checked_name(key), node_from(value)))
        self._touch()

    def __delitem__(self, key: str) -> None:
        del self.entries[self._entry(key).key]
        self._touch()

    def clear(self) -> None:
        """Remove every attribute."""
        self.entries.clear()
        self._touch()

    def update(self, other: Any = (), /, **more: object) -> None:
        """Set attributes from another ad, a mapping, pairs of name and value, or keyword arguments."""
        if is_ad(other):  # by way of Python values, times would lose their kind and offset
            other = [(entry.name, entry.node) for entry in as_ad(other).entries.values()]
        super().update(other, **more)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and fold_case(key) in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter([entry.name for entry in nodes.in_order(self.entries)])

    def __len__(self) -> int:
        return len(self.entries)

    def __eq__(self, other: Any) -> bool:
        """An ad equals another with the same attributes written alike. A nested ad equals such a dict too."""
        if not (is_ad(other) or (self._nested and isinstance(other, dict))):
            return NotImplemented
        if len(other) != len(self):
            return False
        try:
            mine, theirs = self.entries, (other if isinstance(other, ClassAd) else ClassAd(other)).entries
        except (ClassAdTypeError, ClassAdValueError):
            return False
        return mine.keys() == theirs.keys() and all(mine[key].node == theirs[key].node for key in mine)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_entries, (self.entries,)

    def __repr__(self) -> str:
        return unparse(nodes.Record(self.entries))

    def __str__(self) -> str:
        return pretty(nodes.Record(self.entries))


def is_ad(value: object) -> bool:
    """Whether this is one of our ads or one of `classad2`'s."""
    return type(value) is ClassAd or isinstance(value, ClassAd) or bindings.is_classad2(value, "ClassAd")


def is_expression(value: object) -> bool:
    """Whether this is one of our expressions or one of `classad2`'s."""
    return isinstance(value, ExprTree) or bindings.is_classad2(value, "ExprTree")


def as_ad(ad: object) -> ClassAd:
    """The ad itself, or a copy of it if it is one of `classad2`'s."""
    return ad if type(ad) is ClassAd else as_ads([ad])[0]


def as_ads(ads: Iterable[object]) -> list[ClassAd]:
    """Do what `as_ad` does for each of many ads. Converting them together is quicker."""
    if is_ad(ads):
        raise ClassAdTypeError("expected several ClassAds, such as a list, and not one")
    found: list[Any] = list(ads)
    if set(map(type, found)) <= {ClassAd}:
        return found
    places = [place for place, ad in enumerate(found) if not isinstance(ad, ClassAd)]
    others = [found[place] for place in places]
    for other in itertools.filterfalse(is_ad, others):
        raise ClassAdTypeError(f"expected a ClassAd, not {type(other).__name__}")
    for place, entries in zip(places, bindings.entries_of(others), strict=True):
        found[place] = ClassAd.from_entries(entries)
    return found


def to_python(value: Result) -> Any:
    """The evaluator's value as `classad2` would return it."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, AbsTime):
        return _datetime(value)
    if isinstance(value, RelTime):
        return value.seconds
    return _as_written(values.to_node(value), _home_of(value))


def seconds_since_1970(now: Moment) -> int | None:
    if now is None:
        return None
    return values.truncate(now.timestamp() if hasattr(now, "timestamp") else now)


def _datetime(moment: AbsTime) -> datetime:
    from datetime import UTC, datetime, timedelta

    try:
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=moment.seconds)
    except OverflowError:
        raise ClassAdValueError(f"{moment} is beyond Python's calendar") from None


def _as_written(node: Node, home: Entries | None) -> Any:
    """Constants, lists and ads as Python values, and anything else as an expression."""
    if isinstance(node, nodes.Literal):
        return to_python(node.value)
    if isinstance(node, nodes.Record):
        nested = ClassAd.from_entries(dict(node.entries))
        nested._nested = True
        return nested
    if not isinstance(node, nodes.List):
        return _expression(node, home)
    outermost: list[Any] = []
    pending = [(node, outermost)]
    while pending:
        source, items = pending.pop()
        for item in source.items:
            items.append([] if isinstance(item, nodes.List) else _as_written(item, home))
            if isinstance(item, nodes.List):
                pending.append((item, items[-1]))
    return outermost


def _home_of(value: Result) -> Entries | None:
    """The attributes that the unevaluated items of a list can see."""
    scope: Scope | None = value.scope if isinstance(value, ListValue) else None
    if scope is None:
        return None
    home = scope.entries
    while scope := scope.parent:
        home = {**scope.entries, **home}
    return home


def built(node: Node) -> ExprTree:
    """The expression for a tree that a program is putting together."""
    expression = _expression(node, None)
    expression._built = True
    return expression


def _expression(node: Node, home: Entries | None) -> ExprTree:
    expression = ExprTree.__new__(ExprTree)
    expression.node, expression._home = node, home
    return expression


def _entries(ad: object, role: str) -> Entries:
    if type(ad) is ClassAd or isinstance(ad, ClassAd):
        return ad.entries
    if is_ad(ad):
        return cast(Entries, bindings.Borrowed(ad))
    raise ClassAdTypeError(f"{role} must be a ClassAd")


def _tree(expr: object) -> Node:
    if not is_expression(expr):
        raise ClassAdTypeError("expr must be an ExprTree")
    return node_from(expr)
