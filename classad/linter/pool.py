"""What a pool's slots have and offer."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from classad.api.ad import ClassAd
from classad.evaluation.evaluate import evaluate_attribute
from classad.linter.attributes import Kind
from classad.runtime.scope import Result
from classad.syntax.literals import UNDEFINED


class Slots:
    def __init__(self, ads: Iterable[ClassAd]) -> None:
        self._ads = [ad.entries for ad in ads]
        self._values: dict[str, list[Result]] = {}

    def __len__(self) -> int:
        return len(self._ads)

    @cached_property
    def names(self) -> dict[str, str]:
        """Every attribute that some slot has, by its lower-case name."""
        entries = {}
        for ad in self._ads:
            entries.update(ad)
        return {key: entry.name for key, entry in entries.items()}

    def lacking(self, key: str) -> int:
        return sum(key not in ad for ad in self._ads)

    def values(self, key: str) -> list[Result]:
        """The different values of an attribute. A slot's whole size stands for what is left of a resource."""
        if key not in self._values:
            whole = "totalslot" + key
            found = (evaluate_attribute(whole if whole in ad else key, ad) for ad in self._ads if key in ad)
            plain = (value if isinstance(value, str | int | float) else UNDEFINED for value in found)
            self._values[key] = list(dict.fromkeys(plain))
        return self._values[key]

    def kind_of(self, key: str) -> Kind | None:
        values = self.values(key)
        if all(isinstance(value, str) for value in values):
            return "string"
        return "number" if all(isinstance(value, int | float) for value in values) else None
