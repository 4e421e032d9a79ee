"""How a function is declared. One declaration gives its arity, its checks and its reference entry."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from classad.runtime import values
from classad.runtime.last_error import fail
from classad.runtime.scope import Code, ListValue, Plan, Result, Scope
from classad.syntax.literals import ERROR, UNDEFINED, Value

F = TypeVar("F", bound=Callable[..., Any])

_HAS_VARARGS = 0x04  # a flag of code objects; `inspect` is too slow to import for it


class Kind:
    """What a parameter takes. `convert` gives the value to pass on, or None to refuse it."""

    def __init__(self, name: str, convert: Callable[[Result], Any]) -> None:
        self.name = name
        self.convert = convert

    @classmethod
    def exactly(cls, name: str, kind: type) -> Kind:
        return cls(name, lambda value: value if type(value) is kind else None)


ANY = Kind("any value", lambda value: value)
STRING = Kind.exactly("a string", str)
INTEGER = Kind.exactly("an integer", int)
LIST = Kind.exactly("a list", ListValue)
TEXT = Kind("any value, as text", values.to_text)
NUMBER = Kind("a number", lambda value: value if type(value) is int else values.to_real(value))
EXPRESSION = Kind("an expression", lambda value: value)
"""Passed unevaluated, as a `Plan`. A function takes all of its arguments this way, or none."""


class Rule:
    """What a function gives for an argument that is `undefined` or `error`.

    `decide` gets those arguments, in order. Without one, they are passed on like any others.
    """

    def __init__(self, description: str, decide: Callable[[list[Value]], Value] | None = None) -> None:
        self.description = description
        self.decide = decide


FIRST_WINS = Rule("The first `undefined` or `error` argument is the result.", lambda odd: odd[0])
UNDEFINED_WINS = Rule(
    "An `undefined` argument gives `undefined`, even beside an `error`.",
    lambda odd: UNDEFINED if UNDEFINED in odd else ERROR,
)
ERROR_WINS = Rule(
    "An `undefined` argument gives `undefined`, unless another is `error`.",
    lambda odd: ERROR if ERROR in odd else UNDEFINED,
)
STRICT = Rule(
    "An `undefined` argument gives `error`.", lambda odd: fail("a function was given undefined or error")
)
OWN_RULE = Rule("")


class Function:
    """A callable and its declaration. If it has a keyword-only `scope`, it is given the caller's."""

    def __init__(
        self,
        name: str,
        implementation: Callable[..., Any],
        kinds: Sequence[Kind],
        rule: Rule,
        examples: dict[str, str],
        volatile: bool,
    ) -> None:
        self.name = name
        self.implementation = implementation
        self.kinds = kinds
        self.rule = rule
        self.examples = examples
        self.volatile = volatile
        code = implementation.__code__
        self.least = code.co_argcount - len(implementation.__defaults__ or ())
        self.most = sys.maxsize if code.co_flags & _HAS_VARARGS else code.co_argcount
        self.wants_scope = code.co_kwonlyargcount > 0

    def kind_at(self, position: int) -> Kind:
        """The last kind that is declared goes for any further parameters."""
        return self.kinds[min(position, len(self.kinds) - 1)]

    def bind(self, arguments: Sequence[Plan]) -> Code:
        """The closure for one call."""
        if not self.least <= len(arguments) <= self.most:
            return lambda scope: fail(f"{self.name}() does not take {len(arguments)} arguments")
        implementation = self.implementation
        if EXPRESSION in self.kinds:
            return lambda scope: implementation(*arguments, scope=scope)
        codes = [argument.code for argument in arguments]
        kinds = [self.kind_at(position) for position in range(len(arguments))]

        def call(scope: Scope) -> Result:
            given = []
            for code in codes:  # a comprehension would cost a frame for each level of nesting
                given.append(code(scope))
            return self._apply(given, kinds, scope)

        return call

    def _apply(self, given: list[Result], kinds: list[Kind], scope: Scope) -> Result:
        if self.rule.decide and Value in map(type, given):
            return self.rule.decide([value for value in given if type(value) is Value])
        for position, kind in enumerate(kinds):
            value = given[position]
            given[position] = kind.convert(value)
            if given[position] is None:
                found = values.describe(value)
                return fail(f"argument {position + 1} of {self.name}() is {found}, not {kind.name}")
            if kind is TEXT and type(value) is not str:
                scope.evaluation.pay_for(given[position])
        if self.wants_scope:
            return scope.evaluation.pay_for(self.implementation(*given, scope=scope))
        return scope.evaluation.pay_for(self.implementation(*given))


BUILTINS: dict[str, Function] = {}
"""By lower-case name."""

USER_FUNCTIONS: dict[str, Callable[[Sequence[Plan], Scope], Result]] = {}
"""What `classad.register` has added, by lower-case name. Looked up on every call."""


def builtin(
    name: str, *kinds: Kind, rule: Rule, examples: dict[str, str], volatile: bool = False
) -> Callable[[F], F]:
    """Declare a function. It is `volatile` if its arguments' values alone do not settle its result."""

    def declare(implementation: F) -> F:
        BUILTINS[name.lower()] = Function(name, implementation, kinds, rule, examples, volatile)
        return implementation

    return declare
