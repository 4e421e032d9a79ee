"""What a queue instance offers, as attributes."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

from bridge.trees import names
from bridge.trees.literals import number, text, texts
from classad.syntax.nodes import Node
from sgeexpr import Cluster
from sgeexpr.matching.columns import Column
from sgeexpr.matching.index import Levels
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Complex, Configuration, Host, Instance, Type
from sgeexpr.wildcard.expression import AS_WRITTEN

Attributes = list[tuple[str, Node]]


class Offers:
    """One cluster's. A request must meet every level, so each value that can fail it is kept."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self.stems = stems_of(cluster)
        self._values: dict[str, dict[Levels, tuple[Node, ...]]] = {}
        self._levels: dict[str, int] = {}

    @cached_property
    def requestable(self) -> list[Complex]:
        """The complexes that a condition can be on. The host's name and the slots have their own ways."""
        complexes = self._cluster.complexes
        return [c for c in complexes if c.requestable != "NO" and c.name != "slots" and not names_host(c)]

    def column(self, complex: Complex) -> Column[Levels]:
        return self._cluster.index.offers(complex, CAPACITY)

    def levels(self, complex: Complex) -> int:
        """How many attributes it takes to hold the values."""
        if complex.name not in self._levels:
            self._levels[complex.name] = max([1, *map(len, self._distinct(complex).values())])
        return self._levels[complex.name]

    def is_in_queues(self, complex: Complex) -> bool:
        return any(levels and levels[-1] for levels in self.column(complex).distinct)

    def attributes(self, complex: Complex, attribute: str, position: int) -> Attributes:
        """Of the instance at a position. If it offers the complex at all, it has every level's attribute."""
        values = self._distinct(complex)[self.column(complex)[position]]
        count = self.levels(complex) if values else 0
        return [(names.of_level(attribute, n), values[min(n, len(values) - 1)]) for n in range(count)]

    def of_host(self, host: Host) -> Attributes:
        return [(names.HOST_GROUPS, texts(self._groups.get(host.name, ())))]

    def of_queue(self, instance: Instance) -> Attributes:
        queue = instance.queue
        pes = queue.pes if queue.configured else self._cluster.pes
        lists = ((names.PES, texts(pes)), (names.CHECKPOINTS, texts(queue.checkpoints)))
        return [(names.QUEUE, text(queue.name)), *lists]

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        """By host, spelt as the scheduler compares them."""
        groups: dict[str, list[str]] = {}
        for name, hosts in self._cluster.host_groups.items():
            for host in hosts:
                groups.setdefault(host, []).append(AS_WRITTEN.normalise(name[1:]))
        return groups

    def _distinct(self, complex: Complex) -> dict[Levels, tuple[Node, ...]]:
        if complex.name not in self._values:
            distinct = self.column(complex).distinct
            self._values[complex.name] = {each: tuple(self._deciding(complex, each)) for each in distinct}
        return self._values[complex.name]

    def _deciding(self, complex: Complex, levels: Levels) -> Iterator[Node]:
        values = [offer.value for offers in levels for offer in offers]
        if complex.type.is_text:
            spell = self._cluster.naming.normalise if complex.type is Type.HOST else str
            yield from map(text, dict.fromkeys(spell(str(value)) for value in values))
            return
        amounts = [float(value) for value in values]
        if complex.relop not in ("==", "!=") and amounts:
            tightest = max if complex.relop[0] == ">" else min
            amounts = [math.nan if any(map(math.isnan, amounts)) else tightest(amounts)]
        yield from (number(amount, complex.type) for amount in dict.fromkeys(amounts))


@lru_cache(maxsize=4)
def offers_of(cluster: Cluster) -> Offers:
    return Offers(cluster)


@lru_cache(maxsize=8)
def stems_of(configuration: Configuration) -> dict[str, str]:
    """The identifier of each complex, from which the names of its attributes are made."""
    return names.identifiers(complex.name for complex in configuration.complexes)


def names_host(complex: Complex) -> bool:
    return complex.name == "hostname" and complex.type is Type.HOST
