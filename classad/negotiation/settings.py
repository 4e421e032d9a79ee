"""The negotiator's configuration, under HTCondor's names and with its defaults."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from classad.config.configuration import Config
from classad.config.defaults import NEGOTIATOR
from classad.errors import ClassAdParseError, ClassAdValueError
from classad.evaluation.closures import compile_tree
from classad.evaluation.evaluate import evaluate
from classad.runtime.operators import NUMBERS
from classad.runtime.scope import Plan
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Literal, Node
from classad.syntax.parser import parse

DEFAULT_PRIORITY = 500.0
"""That of a user who has run nothing. A lower number is better."""
_BEST_PRIORITY = 0.5
_NICE_PRIORITY = 0.5e10  # of one who submits with `nice_user`


def _texts(config: Mapping[str, object] | None) -> Iterable[tuple[str, object]]:
    if isinstance(config, Config):  # it leaves out a name set to nothing, which here switches a default off
        return [(name, config.get(name, "")) for name in config.macros.defined]
    return (config or {}).items()


class Settings:
    """`config` holds macros, as a `Config` does. `priorities` holds what `condor_userprio` prints."""

    def __init__(self, config: Mapping[str, object] | None, priorities: Mapping[str, float] | None) -> None:
        self._macros = NEGOTIATOR | {name.upper(): str(text) for name, text in _texts(config)}
        self._priorities = priorities or {}
        for user, priority in self._priorities.items():
            if not _BEST_PRIORITY <= priority < math.inf:
                raise ClassAdValueError(
                    f"the priority of {user} is {priority}: it must be {_BEST_PRIORITY} or more"
                )
        self._trees: dict[str, Node | None] = {}
        self._plans: dict[str, Plan | None] = {}

    def expression(self, name: str) -> Node | None:
        """A setting's expression, or None if it is unset or empty."""
        name = name.upper()
        if name not in self._trees:
            text = self._macros.get(f"NEGOTIATOR.{name}", self._macros.get(name, "")).strip()
            try:
                self._trees[name] = parse(text, old=True) if text else None
            except ClassAdParseError as error:
                raise error.within(name) from None
        return self._trees[name]

    def plan(self, name: str) -> Plan | None:
        """The same, ready to be evaluated often."""
        if name not in self._plans:
            self._plans[name] = compile_tree(tree) if (tree := self.expression(name)) else None
        return self._plans[name]

    def rank(self, name: str) -> Node:
        return self.expression(name) or Literal(UNDEFINED)

    def number(self, *names: str) -> float:
        """The value of the first of these settings that has one. A boolean counts as 0 or 1."""
        for name in names:
            if plan := self.plan(name):
                value = evaluate(plan, {})
                if type(value) not in NUMBERS:
                    raise ClassAdValueError(f"{name.upper()} is neither a number nor true or false")
                return float(value)
        return float(evaluate(parse(NEGOTIATOR[names[-1]]), {}))

    def priority(self, user: str) -> float:
        """A user's priority, which may be given with or without the domain."""
        default = _NICE_PRIORITY if user.startswith("nice-user.") else DEFAULT_PRIORITY
        return self._priorities.get(user, self._priorities.get(user.partition("@")[0], default))
