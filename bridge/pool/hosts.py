"""What each host advertises and demands. The configuration and the slot ads are both made from this."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import starmap
from typing import NamedTuple

from bridge.pool.sizes import HARD_MEMORY_LIMITS, Size, queue_limit, queue_slots, sizes_of
from bridge.site.architectures import platform_of
from bridge.site.checks import check_against
from bridge.site.defaults import MEBIBYTE, resource_of
from bridge.site.model import NO_SITE, Mappings
from bridge.trees import names
from bridge.trees.job import slot_attribute
from bridge.trees.literals import number, text
from bridge.trees.logic import TRUE, all_of, any_of, call, compare, target
from bridge.trees.offers import offers_of
from bridge.trees.start import JOB_SLOTS, Admission, Clause
from classad import ClassAd
from classad.syntax.nodes import Attribute, Entry, List, Literal, Node, Record
from sgeexpr import Cluster
from sgeexpr.model import Complex, Host, Queue, Relop
from sgeexpr.surface import QUEUE_LIMITS
from sgeexpr.values import INFINITY

UNLIMITED = call("real", Literal("INF"))

_INFINITY = number(INFINITY)
_STATE = (
    Entry("MyType", Literal("Machine")),
    Entry("PartitionableSlot", TRUE),
    Entry("State", Literal("Unclaimed")),
    Entry("Activity", Literal("Idle")),
    Entry("Requirements", Attribute("START")),
    Entry("FileSystemDomain", target("FileSystemDomain")),  # the hosts share the submitter's files
)


class QueueNames(NamedTuple):
    """The attributes of a slot that describe one of its queues."""

    offers: str  # an ad with the queue's name and the values that it sets
    admits: str  # whether the queue's rules let the job in
    suits: str  # whether the queue has all that the job asks of a queue
    takes: str  # both of these, and the queue has enough free slots
    free_slots: str  # a machine resource, on hosts that have more cores than the queue has slots

    @classmethod
    def of(cls, stem: str) -> "QueueNames":
        return cls(*(f"Sge{word}_{stem}" for word in ("Queue", "Admits", "Suits", "Takes", "FreeSlots")))


class QueueSetup(NamedTuple):
    """One queue on one host."""

    queue: Queue
    names: QueueNames
    offers: Entry
    clauses: Sequence[Clause]
    slots: int | None  # None if the host's cores run out first


class Setup(NamedTuple):
    """One host."""

    host: Host
    size: Size
    groups: Entry
    values: dict[str, Node]  # of complexes. A name that a queue's ad lacks is looked up here
    queues: list[QueueSetup]  # in the order in which they are tried


class Setups:
    """The setup of each of a cluster's hosts."""

    def __init__(self, cluster: Cluster, site: Mappings) -> None:
        check_against(site, cluster)
        self._cluster, self._sizes = cluster, sizes_of(cluster, site)
        self._offers, self._admission = offers_of(cluster), Admission(cluster, site.unix_groups)
        stems = names.identifiers({instance.queue.name for instance in cluster.instances})
        self._names = {name: QueueNames.of(stem) for name, stem in stems.items()}
        self._positions: dict[Host, list[int]] = {}
        for position, instance in sorted(enumerate(cluster.instances), key=lambda each: each[1].queue.seq_no):
            self._positions.setdefault(instance.host, []).append(position)
        self._attributes = {
            complex: resource.attribute
            for complex in self._offers.requestable
            if (resource := resource_of(complex, cluster, site)).is_advertised
        }
        self._tables = [
            (complex, self._offers.column(complex), self._offers.table(complex, attribute))
            for complex, attribute in self._attributes.items()
        ]
        self._limits = cache(_limits)
        self._shared: dict[Complex, Clause] = {}
        self._records: dict[tuple[Entry, ...], Entry] = {}

    def __iter__(self) -> Iterator[Setup]:
        return map(self.of, self._sizes)

    def of(self, host: Host) -> Setup:
        positions, size = self._positions.get(host, []), self._sizes[host]
        values: dict[str, Node] = {}
        of_queues: dict[int, list[Entry]] = {position: [] for position in positions}
        for complex, column, table in self._tables if positions else ():
            is_limit = complex.name in QUEUE_LIMITS and complex.relop == Relop.LE
            # What a queue that sets nothing would offer is the host's own value.
            plain = (
                table[position]
                for position in positions
                if all(is_limit and offer.value == INFINITY for offer in column[position][-1])
            )
            own = next(plain, ()) if all(table[position] for position in positions) else ()
            for position in positions:
                of_queues[position] += (entry for entry in table[position] if entry not in own)
            values |= {e.name: UNLIMITED if is_limit and e.node == _INFINITY else e.node for e in own}
            if is_limit and not own and all(table[position] for position in positions):
                values[self._attributes[complex]] = UNLIMITED
        queues = [self._queue(position, of_queues[position], values, size) for position in positions]
        return Setup(host, size, self._offers.groups_of(host), values, queues)

    def _queue(self, position: int, entries: list[Entry], values: dict[str, Node], size: Size) -> QueueSetup:
        instance = self._cluster.instances[position]
        queue, cpus, slots = instance.queue, size.of("cpus"), queue_slots(self._cluster, instance)
        key = (*self._offers.of_queue(queue), *entries, *self._limits(queue))
        clauses = [self._shareable(clause, values, cpus) for clause in self._admission.demands(position)]
        if key not in self._records:
            record = Record({entry.key: entry for entry in key})
            self._records[key] = Entry(self._names[queue.name].offers, record)
        counted = slots if slots is not None and slots < cpus else None
        return QueueSetup(queue, self._names[queue.name], self._records[key], clauses, counted)

    def _shareable(self, clause: Clause, values: dict[str, Node], cpus: int) -> Clause:
        """Name a capacity that the slot advertises anyway, so that hosts of any size have the same clause."""
        if clause.capacity is None:
            return clause
        booked, capacity = clause.condition.children()
        if clause.capacity.name == "slots":
            attribute, is_advertised = "TotalCpus", capacity == Literal(cpus)
        else:
            attribute = self._attributes.get(clause.capacity, "")
            is_advertised = values.get(attribute) == capacity
        if is_advertised and clause.capacity not in self._shared:
            meaning = f"the job books no more {clause.capacity.name} than the host has"
            self._shared[clause.capacity] = Clause(compare(booked, "<=", Attribute(attribute)), meaning)
        return self._shared[clause.capacity] if is_advertised else clause


def _limits(queue: Queue) -> list[Entry]:
    """A queue's sequence number and its limits on time and memory, as attributes of its ad."""
    memory = min(queue_limit(queue, name) for name in HARD_MEMORY_LIMITS)
    limits = {names.MAX_SECONDS: queue_limit(queue, "h_rt"), names.MAX_MEMORY: memory / MEBIBYTE}
    finite = (Entry(name, Literal(math.ceil(limit))) for name, limit in limits.items() if limit < math.inf)
    return [Entry(names.SEQ_NO, Literal(queue.seq_no)), *finite]


@cache
def queue_tests(queue: QueueNames) -> tuple[Entry, Entry]:
    """The attributes `suits` and `takes`, which are the same on every host."""
    # In an attribute of its own: after this call, HTCondor no longer finds TARGET in the same expression.
    count = call("countMatches", target(names.WANTED), List((Attribute(queue.offers),)))
    has_wanted = compare(target(names.HAS_WANTED), "=?=", TRUE)
    suits = call("ifThenElse", has_wanted, compare(count, ">", Literal(0)), TRUE)
    has_room = compare(compare(JOB_SLOTS, ">", Attribute(queue.free_slots)), "=!=", TRUE)
    takes = all_of((Attribute(queue.admits), Attribute(queue.suits), has_room))
    return Entry(queue.suits, suits), Entry(queue.takes, takes)


def slot_ads(cluster: Cluster, site: Mappings | None = None) -> list[ClassAd]:
    """Return the partitionable slot that each idle host would advertise under the generated configuration.

    The ads hold what matchmaking reads. Where the dump does not give a host's memory or disk, it has ample.

    >>> import sgeexpr
    >>> slot = slot_ads(sgeexpr.Cluster.example())[0]
    >>> slot["Machine"], slot["Cpus"]
    ('WS2.Phys.example.edu', 2)
    """
    site = site or NO_SITE
    shared: dict[Hashable, Entry] = {}
    return [_slot_ad(setup, cluster, site, shared) for setup in Setups(cluster, site)]


def _slot_ad(setup: Setup, cluster: Cluster, site: Mappings, shared: dict[Hashable, Entry]) -> ClassAd:
    """One host's ad. Equal expressions come from `shared`, so that a pool evaluates each once."""

    def entry(name: str, key: Hashable, build: Callable[[], Node]) -> Entry:
        return shared.get((name, key)) or shared.setdefault((name, key), Entry(name, build()))

    queues = tuple(each.names for each in setup.queues)
    entries = [
        *_STATE,
        *starmap(Entry, (*_hardware(setup, cluster, site), *setup.values.items())),
        setup.groups,
        entry("Start", queues, lambda: any_of(Attribute(queue.takes) for queue in queues)),
        entry(names.QUEUES, queues, lambda: List(tuple(Attribute(queue.offers) for queue in queues))),
    ]
    for each in setup.queues:
        conditions = [clause.condition for clause in each.clauses]
        entries += (
            each.offers,
            entry(each.names.admits, tuple(map(id, conditions)), partial(all_of, conditions)),
            *queue_tests(each.names),
        )
    return ClassAd.from_entries({each.key: each for each in entries})


def _hardware(setup: Setup, cluster: Cluster, site: Mappings) -> Iterator[tuple[str, Node]]:
    host, size, naming = setup.host, setup.size, cluster.naming
    has_default_domain = naming.default_domain and not naming.ignore_fqdn and "." not in host.name
    machine = f"{host.name}.{naming.default_domain}" if has_default_domain else host.name
    yield from (("Name", text(f"slot1@{machine}")), ("Machine", text(machine)))
    if platform := platform_of(host.load.get("arch", ""), site.architectures):
        yield from zip(("Arch", "OpSys"), map(text, platform), strict=True)
    amounts = {slot_attribute(request): size.of(request) for request in {**size.detected, **size.configured}}
    amounts |= {each.names.free_slots: each.slots for each in setup.queues if each.slots is not None}
    for name, amount in amounts.items():
        yield from ((prefix + name, Literal(amount)) for prefix in ("", "Total", "TotalSlot"))
