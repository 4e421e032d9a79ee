"""A cluster's queue instances as columns, and the set of instances that meets each kind of condition."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, TypeVar, cast

from sgeexpr.conditions import QueueCondition, QueuePattern, ResourceCondition
from sgeexpr.matching.alarms import state_of
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.masks import Column, Mask, mask_at, mask_of, members
from sgeexpr.matching.offers import Offer, Offers, offers_at
from sgeexpr.matching.usage import Place, Usage
from sgeexpr.matching.views import CAPACITY, View
from sgeexpr.model import Access, Complex, Configuration, Fact, Host, Instance, Queue, Relop, Type
from sgeexpr.model.stock import CHANGING_LOAD, STATIC_LOAD
from sgeexpr.wildcard import Expression

Levels = tuple[Offers, ...]  # global, host and queue
T = TypeVar("T")
_KEPT_PATTERNS, _KEPT_ANSWERS = 1024, 64
_LOAD = Complex("np_load_avg", "nla", Type.DOUBLE)


class Index:
    """Columns are built on first use."""

    def __init__(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.instances = configuration.instances
        self.everything = mask_of([True] * len(self.instances))
        self.usage = Usage(configuration)
        self._store: dict[Hashable, Any] = {}
        # One check asks the same things through several views.
        self._on_hosts = lru_cache(maxsize=_KEPT_PATTERNS)(self._match_hosts)
        self._passing = lru_cache(maxsize=_KEPT_ANSWERS)(self._test_offers)
        self.splits_a_host = lru_cache(maxsize=_KEPT_PATTERNS)(self._splits_a_host)
        self.named = lru_cache(maxsize=_KEPT_ANSWERS)(self._named)

    def kept(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build a value once. This is for what depends on the cluster alone, so the store stays small."""
        if key not in self._store:
            self._store[key] = build()
        return cast(T, self._store[key])

    def members(self, mask: Mask) -> list[Instance]:
        return members(mask, self.instances)

    def flags(self, mask: Mask) -> bytes:
        """A set of instances as one byte for each position, 1 or 0."""
        return mask.to_bytes(len(self.instances), "little")

    def first(self, mask: Mask) -> Instance:
        return self.instances[((mask & -mask).bit_length() - 1) // 8]

    def among(self, mask: Mask, test: Callable[[int], object]) -> Mask:
        """Those of some instances whose position passes a test."""
        size = len(self.instances)
        return mask_at(filter(test, members(mask, range(size))), size)

    def where(self, test: Callable[[Instance], bool]) -> Mask:
        return mask_of(map(test, self.instances))

    @cached_property
    def queues(self) -> Column[Queue]:
        return Column(instance.queue for instance in self.instances)

    @cached_property
    def hosts(self) -> Column[Host]:
        return Column(instance.host for instance in self.instances)

    @cached_property
    def host_names(self) -> Column[str]:
        return Column(instance.host.name for instance in self.instances)

    @cached_property
    def memory(self) -> Column[float]:
        """The bytes of memory of each instance's host. It is infinite where the host does not report it."""
        total = Complex("mem_total", "mt", Type.MEMORY, Relop.LE)
        sizes = self.hosts.map(lambda host: host.load.get(total.name, "inf"))
        return sizes.map(lambda size: read_amount(size, total, rounded=True))

    @cached_property
    def by_host(self) -> dict[Host, list[int]]:
        """The positions of each host's instances. Both come in the order of their sequence numbers."""
        positions = defaultdict(list)
        for position, instance in sorted(enumerate(self.instances), key=lambda pair: pair[1].queue.seq_no):
            positions[instance.host].append(position)
        return dict(positions)

    def _splits_a_host(self, mask: Mask) -> bool:
        """Whether a set has some instances of a host and not all of them."""
        return not set(self.hosts.among(mask)).isdisjoint(self.hosts.among(self.everything & ~mask))

    def in_scheduling_order(self, mask: Mask, view: View) -> list[list[int]]:
        """The positions of some instances, by host, in the order in which a parallel job is given them.

        The scheduler goes by sequence numbers and load, of which we know the usual formula. Verification
        keeps the order of qmaster's own list.
        """
        by_load = self.configuration.settings.get("queue_sort_method") == "load"

        def rank(position: int) -> tuple[float, ...]:
            instance = self.instances[position]
            if view.is_verification:
                return (instance.made_at,)
            load = read_amount(instance.host.load.get(_LOAD.name, "0"), _LOAD) if not view.best_load else 0
            return (load, instance.queue.seq_no) if by_load else (instance.queue.seq_no, load)

        by_host = defaultdict(list)
        for position in sorted(members(mask, range(len(self.instances))), key=rank):
            by_host[self.instances[position].host].append(position)
        return list(by_host.values())

    @property
    def states(self) -> Column[str]:
        """As the scheduler sees them."""
        return self._states(scaled=True)

    def _states(self, *, scaled: bool) -> Column[str]:
        states = (state_of(each, self.configuration.complexes, scaled=scaled) for each in self.instances)
        return self.kept(("states", scaled), lambda: Column(states))

    @cached_property
    def access(self) -> Column[tuple[Access, ...]]:
        """Of the global host, the host and the queue."""
        shared = self.configuration.global_host.access
        return Column((shared, instance.host.access, instance.queue.access) for instance in self.instances)

    @cached_property
    def access_masks(self) -> dict[Access, Mask]:
        """The instances that each distinct set of access lists guards, at any level or for the cluster."""
        masks = defaultdict(int, {self.configuration.access: self.everything})
        for levels, mask in self.access.masks().items():
            for access in levels:
                masks[access] |= mask
        return dict(masks)

    def offering(self, pe: str) -> Mask:
        """The instances that have a parallel environment in their pe_list, or may have."""
        return self.queues.where(lambda queue: pe in queue.pes or not queue.configured)

    @cached_property
    def configured(self) -> Mask:
        """The instances whose queue and host are both known from their configuration."""
        return self.where(lambda instance: instance.queue.configured and instance.host.configured)

    @property
    def is_partial(self) -> bool:
        return self.configured != self.everything

    @property
    def lists_all_queues(self) -> bool:
        """Whether a queue that is not here does not exist. A status listing may have been filtered."""
        return not {Fact.QUEUES, Fact.HOST_GROUPS} & self.configuration.missing

    @cached_property
    def _incomplete(self) -> Mask:
        return self.where(lambda instance: not (instance.queue.complete and instance.host.complete))

    def in_states(self, letters: str, *, scaled: bool = True) -> Mask:
        return self._states(scaled=scaled).where(lambda state: any(letter in state for letter in letters))

    # -l

    def offers(self, complex: Complex, view: View) -> Column[Levels]:
        if self.configuration.complexes.get(complex.name) is None:
            return self.kept("no offers", lambda: Column([()] * len(self.instances)))
        return self.kept(("offers", *self._sight(complex, view)), lambda: self._build_offers(complex, view))

    def capacities(self, complex: Complex, view: View) -> list[Column[float]]:
        """The capacity of the global, the host and the queue level. It is infinite where none is set."""

        def least(offers: Offers) -> float:
            return min((float(o.value) for o in offers if o.bookable and not o.at_least), default=math.inf)

        def at(level: int) -> Column[float]:
            return column.map(lambda levels: levels[level] if levels else ()).map(least)

        column = self.offers(complex, view)
        return self.kept(("capacities", column), lambda: [at(level) for level in range(3)])

    def _sight(self, complex: Complex, view: View) -> tuple[Hashable, ...]:
        """Equal for the views that see a complex alike."""
        is_load = complex.name in self._changing_load or complex.name in CHANGING_LOAD
        is_scaled = complex.name in self._scaled_load and view.scaled_load
        is_used = view.usage and complex.is_consumable
        load = (view.changing_load, view.books_load, view.best_load) if is_load else None
        return complex.name, load, is_scaled, is_used

    @cached_property
    def _scaled_load(self) -> set[str]:
        return set().union(*(host.load_scaling for host in self.hosts.distinct))

    @cached_property
    def _changing_load(self) -> set[str]:
        hosts = (self.configuration.global_host, *self.hosts.distinct)
        return set().union(*(host.load for host in hosts)) - self.configuration.dialect.verified_load

    def _build_offers(self, complex: Complex, view: View) -> Column[Levels]:
        name = complex.name

        def at(place: Place) -> Offers:
            return offers_at(place, complex, view, self.usage)

        def is_special(instance: Instance) -> bool:
            """Whether it may offer something else than the other instances of its queue."""
            if not complex.is_consumable:
                return name == "hostname"
            is_booked = view.usage and name in instance.queue.values and self.usage.is_busy(instance)
            return is_booked or not instance.queue.configured

        shared = at(self.configuration.global_host)
        hosts = {host: at(host) for host in self.hosts.distinct}
        special = {instance: at(instance) for instance in filter(is_special, self.instances)}
        samples = {instance.queue: instance for instance in self.instances if instance not in special}
        queues = {queue: at(instance) for queue, instance in samples.items()}
        return Column(
            (
                shared,
                hosts[instance.host],
                special[instance] if instance in special else queues[instance.queue],
            )
            for instance in self.instances
        )

    def meeting(self, condition: ResourceCondition, view: View) -> Mask:
        """Where one slot's worth of a request is on offer."""
        complex = condition.complex
        if names_host(complex):
            mask = self._on_hosts(str(condition.value))
            return self.everything & ~mask if complex.relop == Relop.NE else mask
        return self._passing(self.offers(complex, view), condition._replace(request=None))

    def _test_offers(self, column: Column[Levels], condition: ResourceCondition) -> Mask:
        complex, test = condition.complex, condition.test(self.configuration.naming)
        if not complex.direction or condition.guessed:
            return column.where(lambda levels: meets(levels, test))
        # Of offers that can be ordered, the tightest decides.
        return self.kept(column, lambda: column.map(lambda levels: complex.tightest(amounts(levels)))).where(
            test
        )

    def undecided(self, condition: ResourceCondition, view: View) -> Mask:
        """Where the dump lacks what would tell whether a request is met."""
        complex, missing = condition.complex, self.configuration.missing
        is_reported = self.may_be_reported(complex, view)
        if not (self.is_partial or is_reported or Fact.COMPLEXES in missing or Fact.GLOBAL_HOST in missing):
            return 0
        if condition.guessed:
            return self.everything  # it may be the shortcut of any name
        column, test = self.offers(complex, view), condition.test(self.configuration.naming)
        defined = column.where(any)
        if not defined and not self.configuration.global_host.complete:
            return self.everything
        mask = (self.everything if is_reported else self._incomplete) & ~defined
        mask |= self.may_be_overridden(complex.name)
        if not self.is_ordered(complex):
            return mask | defined
        if complex.type is Type.STRING and complex.name in self.configuration.complexes.inferred:
            caseless = condition._replace(complex=complex._replace(type=Type.CSTRING))
            test = caseless.test(self.configuration.naming)
        hopeful = column.where(lambda levels: all(o.at_least or test(o.value) for v in levels for o in v))
        return mask | (defined & hopeful & ~self.meeting(condition, view))

    def may_be_overridden(self, name: str) -> Mask:
        """Where a host group that the dump lacks may give a queue's field or complex value another value."""
        return self.queues.where(lambda queue: name in queue.uncertain)

    def may_be_reported(self, complex: Complex, view: View) -> bool:
        """Whether this may be one of the load values that the dump lacks. What is configured is not."""
        name = complex.name
        if Fact.LOAD not in self.configuration.missing or not (view.changing_load or name in STATIC_LOAD):
            return False
        if name in CHANGING_LOAD:
            return name not in self._changing_load
        is_on_host = any(
            name in each.values or name in each.load for each in self.configuration.exec_hosts.values()
        )
        return not (is_on_host or self.offers(complex, view).where(any))

    def is_ordered(self, complex: Complex) -> bool:
        """False for a plain number of which only the missing complex list can say if more is better."""
        is_plain = not (complex.type.is_text or complex.type is Type.BOOL or complex.is_consumable)
        return not (is_plain and complex.name in self.configuration.complexes.inferred)

    def affording(self, default: ResourceCondition, view: View) -> Mask:
        """Where a default can be paid. Only the levels that have a capacity look at it."""
        test = default.test(self.configuration.naming)

        def affords(offers: Offers) -> bool:
            return not (offers and offers[0].bookable) or all(o.at_least or test(o.value) for o in offers)

        column, key = self.offers(default.complex, view), ("default", *self._sight(default.complex, view))
        return self.kept(key, lambda: column.where(lambda levels: all(map(affords, levels))))

    def defining(self, complex: Complex) -> Mask:
        """The instances for which some level defines a complex, be it by a load value."""
        return self.offers(complex, CAPACITY).where(any)

    def booking(self, complex: Complex) -> Mask:
        """The instances for which some level has a capacity of a consumable."""
        return self.offers(complex, CAPACITY).where(lambda levels: any(o.bookable for o in chain(*levels)))

    def open_to(self, complex: Complex, exclusive: bool) -> Mask:
        """Where running jobs leave room for a job that does, or does not, ask for exclusive access."""

        is_open = cache(lambda place: self.is_open(place, complex, exclusive))

        def is_shut(position: int) -> bool:
            return not all(map(is_open, self.usage.places(self.instances[position])))

        key = ("exclusive", complex.name, exclusive)
        return self.kept(key, lambda: self.everything & ~self.among(self.booking(complex), is_shut))

    def is_open(self, place: Place, complex: Complex, exclusive: bool) -> bool:
        level = place if isinstance(place, Host) else place.queue
        if complex.name not in level.values and complex.name not in place.left:
            return True
        return not (self.usage.is_busy(place) if exclusive else self.usage.held(place, complex) > 0)

    # -q

    def _named(self, pattern: QueuePattern, *, scheduled: bool) -> Mask:
        """The instances that the scheduler, or else a client such as qselect, takes a pattern to name."""
        matches = pattern.queue.matcher()
        mask = self.queues.where(lambda queue: matches(queue.name))
        if pattern.host is not None:
            return mask & self._on_hosts(pattern.host.text)
        if pattern.listed_group is not None:
            return mask & self.in_groups(pattern.groups(self.configuration.host_groups, scheduled=scheduled))
        return mask

    def _match_hosts(self, text: str) -> Mask:
        expression, naming = Expression.parse(text), self.configuration.naming
        if expression.is_plain:
            return mask_at(self._positions.get(naming.normalise(text), ()), len(self.instances))
        return self.host_names.where(expression.matcher("HOST", naming))

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        """By the normalised name of each host."""
        positions, normalise = defaultdict(list), cache(self.configuration.naming.normalise)
        for position, instance in enumerate(self.instances):
            positions[normalise(instance.host.name)].append(position)
        return dict(positions)

    def named_by_any(self, condition: QueueCondition, *, scheduled: bool) -> Mask:
        mask = 0
        for pattern in condition.patterns:
            mask |= self.named(pattern, scheduled=scheduled)
        return mask

    def unplaced(self, condition: QueueCondition) -> Mask:
        """The instances that a list may name through host groups that the dump lacks."""
        mask = 0
        for pattern in condition.patterns if Fact.HOST_GROUPS in self.configuration.missing else ():
            group = pattern.listed_group
            if group and not (
                group.is_plain and pattern.groups(self.configuration.host_groups, scheduled=False)
            ):
                mask |= self.named(QueuePattern(pattern.word, pattern.queue), scheduled=False)
        return mask

    def in_groups(self, names: list[str]) -> Mask:
        return self.everything & ~self._groups.where(set(names).isdisjoint)

    @cached_property
    def _groups(self) -> Column[tuple[str, ...]]:
        groups: dict[str, list[str]] = defaultdict(list)
        for name, hosts in self.configuration.host_groups.items():
            for host in hosts:
                groups[host].append(name)
        return self.host_names.map(lambda host: tuple(groups[host]))


def meets(levels: Levels, test: Callable[[Any], bool]) -> bool:
    """Every level that defines the complex must pass, and at least one must define it."""
    defined = False
    for offers in levels:
        for offer in offers:
            if not (offer.varies or test(offer.value)):
                return False
            defined = True
    return defined


def amounts(levels: Iterable[Iterable[Offer]]) -> list[float]:
    """The values that all levels offer of a numeric complex."""
    return [float(offer.value) for offers in levels for offer in offers]


def names_host(complex: Complex) -> bool:
    """Whether a complex is `hostname`, whose value is the name of each instance's host."""
    return complex.name == "hostname" and complex.type is Type.HOST
