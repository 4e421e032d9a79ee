"""Concurrency limits: pool-wide counts, such as of licences, that running jobs hold."""

from __future__ import annotations

from collections import defaultdict

from classad.negotiation.settings import Settings
from classad.runtime.scope import Result
from classad.runtime.values import leading_real
from classad.syntax.literals import fold_case


class ConcurrencyLimits:
    """Each method takes the value of a `ConcurrencyLimits` attribute, such as `"matlab, db:2"`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._used: defaultdict[str, float] = defaultdict(float)

    def hold(self, wanted: Result) -> None:
        for name, amount in _amounts(wanted):
            self._used[name] += amount

    def release(self, wanted: Result) -> None:
        for name, amount in _amounts(wanted):
            self._used[name] -= amount

    def refusal(self, wanted: Result) -> str | None:
        """Why these cannot be held now, if they cannot."""
        for name, amount in _amounts(wanted):
            used, most = self._used[name], self._most(name)
            if used + amount > most:
                return f"it needs {amount:g} of concurrency limit {name}, and {used:g} of {most:g} are in use"
        return None

    def _most(self, name: str) -> float:
        group, dot, _ = name.rpartition(".")
        of_group = [f"CONCURRENCY_LIMIT_DEFAULT_{group}"] if dot else []
        return self._settings.number(f"{name}_LIMIT", *of_group, "CONCURRENCY_LIMIT_DEFAULT")


def _amounts(wanted: Result) -> list[tuple[str, float]]:
    words = fold_case(wanted).replace(",", " ").split() if isinstance(wanted, str) else []
    parts = [word.partition(":") for word in words]
    return [(name, amount if (amount := leading_real(text) or 0) > 0 else 1.0) for name, _, text in parts]
