"""What a queue instance offers, as attributes."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from bridge.trees import names
from bridge.trees.literals import number, text, texts
from bridge.trees.logic import TRUE
from classad.syntax.nodes import Entry, Node
from sgeexpr import Cluster
from sgeexpr.model import Complex, Configuration, Fact, Host, Queue, Type
from sgeexpr.surface import CAPACITY, Column, Levels, amounts, names_host


class Offers:
    """One cluster's. A request must meet every level, so each value that can fail it is kept."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self.stems = stems_of(cluster)
        self._levels: dict[str, int] = {}

    @cached_property
    def requestable(self) -> list[Complex]:
        """The complexes that a condition can be on. The host's name and the slots have their own ways."""
        is_guessed = Fact.COMPLEXES in self._cluster.missing
        complexes = (c for c in self._cluster.complexes if c.is_requestable or is_guessed)
        return [complex for complex in complexes if complex.name != "slots" and not names_host(complex)]

    def column(self, complex: Complex) -> Column[Levels]:
        return self._cluster.index.offers(complex, CAPACITY)

    def levels(self, complex: Complex) -> int:
        """How many attributes it takes to hold the values."""
        if complex.name not in self._levels:
            counts = (len(self._deciding(complex, levels)) for levels in self.column(complex).distinct)
            self._levels[complex.name] = max([1, *counts])
        return self._levels[complex.name]

    def varies(self, complex: Complex) -> bool:
        """Whether some instance offers a value that has no order and moves with the load."""
        return any(map(_all_vary, self.column(complex).distinct))

    def is_in_queues(self, complex: Complex) -> bool:
        return any(levels and levels[-1] for levels in self.column(complex).distinct)

    def table(self, complex: Complex, attribute: str) -> list[Sequence[Entry]]:
        """For each instance. One that offers the complex at all has every level's attribute."""

        def entries(levels: Levels) -> Iterator[Entry]:
            values = self._deciding(complex, levels)
            for level in range(self.levels(complex) if values else 0):
                yield Entry(names.of_level(attribute, level), values[min(level, len(values) - 1)])
            if _all_vary(levels):
                yield Entry(names.of_varying(attribute), TRUE)

        column = self.column(complex)
        shared = {id(levels): tuple(entries(levels)) for levels in column.distinct}
        return [shared[id(column[position])] for position in range(len(self._cluster.instances))]

    def groups_of(self, host: Host) -> Entry:
        return Entry(names.HOST_GROUPS, texts(self._groups.get(host.name, ())))

    def of_queue(self, queue: Queue) -> Sequence[Entry]:
        return self._queues[queue]

    @cached_property
    def _queues(self) -> dict[Queue, Sequence[Entry]]:
        return {
            queue: (
                Entry(names.QUEUE, text(queue.name)),
                Entry(names.PES, texts(queue.pes if queue.configured else self._cluster.pes)),
                Entry(names.CHECKPOINTS, texts(queue.checkpoints)),
            )
            for queue in self._cluster.index.queues.distinct
        }

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        """By host, spelt as the scheduler compares them."""
        groups: dict[str, list[str]] = {}
        for name, hosts in self._cluster.host_groups.items():
            for host in hosts:
                groups.setdefault(host, []).append(self._cluster.naming.normalise(name[1:]))
        return groups

    def _deciding(self, complex: Complex, levels: Levels) -> list[Node]:
        if complex.type.is_text:
            spell = self._cluster.naming.normalise if complex.type is Type.HOST else str
            values = (spell(str(offer.value)) for offers in levels for offer in offers)
            return [text(value) for value in dict.fromkeys(values)]
        numbers = amounts(
            levels if _all_vary(levels) else [[o for o in each if not o.varies] for each in levels]
        )
        deciding = [complex.tightest(numbers)] if complex.direction and numbers else dict.fromkeys(numbers)
        return [number(each, complex.type) for each in deciding]


def _all_vary(levels: Levels) -> bool:
    return any(levels) and all(offer.varies for offers in levels for offer in offers)


@lru_cache(maxsize=4)
def offers_of(cluster: Cluster) -> Offers:
    return Offers(cluster)


@lru_cache(maxsize=8)
def stems_of(configuration: Configuration) -> dict[str, str]:
    """The identifier of each complex, from which the names of its attributes are made."""
    return names.identifiers(complex.name for complex in configuration.complexes)
