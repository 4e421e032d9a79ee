"""A cluster's queue instances as columns, and the set of instances that meets each kind of condition."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from sgeexpr.conditions import QueueCondition, QueuePattern, ResourceCondition
from sgeexpr.matching.columns import Column, Mask, mask_of, members
from sgeexpr.matching.offers import Offers, offers_at
from sgeexpr.matching.usage import Place, Usage
from sgeexpr.matching.views import CAPACITY, View
from sgeexpr.model import Access, Complex, Configuration, Fact, Host, Instance, Queue, Type
from sgeexpr.model.stock import STOCK

Levels = tuple[Offers, ...]  # global, host and queue


class Index:
    """Columns are built on first use; there is at most one for each complex and view."""

    def __init__(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.instances = configuration.instances
        self.everything = mask_of([True] * len(self.instances))
        self.usage = Usage(configuration)
        self._offers: dict[tuple[str, bool, bool], Column[Levels]] = {}
        self._exclusive: dict[tuple[str, bool], Mask] = {}

    def members(self, mask: Mask) -> list[Instance]:
        return members(mask, self.instances)

    def first(self, mask: Mask) -> Instance:
        return self.instances[((mask & -mask).bit_length() - 1) // 8]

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
    def states(self) -> Column[str]:
        return Column(instance.state for instance in self.instances)

    @cached_property
    def access(self) -> Column[tuple[Access, ...]]:
        """Of the global host, the host and the queue."""
        shared = self.configuration.global_host.access
        return Column((shared, instance.host.access, instance.queue.access) for instance in self.instances)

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

    def in_states(self, letters: str) -> Mask:
        return self.states.where(lambda state: any(letter in state for letter in letters))

    # -l

    def levels(self, instance: Instance, complex: Complex, view: View) -> Levels:
        return tuple(offers_at(place, complex, view, self.usage) for place in self.usage.places(instance))

    def offers(self, complex: Complex, view: View) -> Column[Levels]:
        if self.configuration.complexes.get(complex.name) is None:
            return Column([()] * len(self.instances))
        key = (complex.name, view.changing_load, view.usage and complex.is_consumable)
        if key not in self._offers:
            self._offers[key] = self._build_offers(complex, view)
        return self._offers[key]

    def _build_offers(self, complex: Complex, view: View) -> Column[Levels]:
        def at(place: Place) -> Offers:
            return offers_at(place, complex, view, self.usage)

        shared = at(self.configuration.global_host)
        hosts = {host: at(host) for host in self.hosts.distinct}
        if complex.name == "hostname" or (complex.is_consumable and (view.usage or self.is_partial)):
            return Column((shared, hosts[instance.host], at(instance)) for instance in self.instances)
        samples = {instance.queue: instance for instance in self.instances}
        queues = {queue: at(instance) for queue, instance in samples.items()}
        return Column((shared, hosts[instance.host], queues[instance.queue]) for instance in self.instances)

    def meeting(self, condition: ResourceCondition, view: View) -> Mask:
        """Where one slot's worth of a request is on offer."""
        test = condition.test(self.configuration.naming)
        if condition.complex.name == "hostname" and condition.complex.type is Type.HOST:
            return self.host_names.where(test)
        return self.offers(condition.complex, view).where(lambda levels: meets(levels, test))

    def undecided(self, condition: ResourceCondition, view: View) -> Mask:
        """Where the dump lacks what would tell whether a request is met."""
        complex, missing = condition.complex, self.configuration.missing
        if not (self.is_partial or Fact.COMPLEXES in missing or Fact.GLOBAL_HOST in missing):
            return 0
        column, test = self.offers(complex, view), condition.test(self.configuration.naming)
        defined = column.where(any)
        if not defined and not self.configuration.global_host.complete:
            return self.everything
        mask = self._incomplete & ~defined
        if not self.is_ordered(complex):
            return mask | defined
        hopeful = column.where(lambda levels: all(o.at_least or test(o.value) for v in levels for o in v))
        return mask | (defined & hopeful & ~self.meeting(condition, view))

    def is_ordered(self, complex: Complex) -> bool:
        """False for a plain number of which only the missing complex list can say if more is better."""
        is_plain = not (complex.type.is_text or complex.type is Type.BOOL or complex.is_consumable)
        return not (is_plain and Fact.COMPLEXES in self.configuration.missing and not STOCK.get(complex.name))

    def affording(self, default: ResourceCondition, view: View) -> Mask:
        """Where a default can be paid. Only the levels that have a capacity look at it."""
        test = default.test(self.configuration.naming)

        def affords(offers: Offers) -> bool:
            return not (offers and offers[0].bookable) or all(o.at_least or test(o.value) for o in offers)

        return self.offers(default.complex, view).where(lambda levels: all(map(affords, levels)))

    def forcing(self, complex: Complex) -> Mask:
        """Where a FORCED complex must be requested: wherever a level defines it, by a load value too."""
        return self.offers(complex, CAPACITY).where(any)

    def open_to(self, complex: Complex, exclusive: bool) -> Mask:
        """Where running jobs leave room for a job that does, or does not, ask for exclusive access."""
        key = (complex.name, exclusive)
        if key not in self._exclusive:
            self._exclusive[key] = self.where(
                lambda instance: all(
                    self.is_open(place, complex, exclusive) for place in self.usage.places(instance)
                )
            )
        return self._exclusive[key]

    def is_open(self, place: Place, complex: Complex, exclusive: bool) -> bool:
        level = place if isinstance(place, Host) else place.queue
        if complex.name not in level.values:
            return True
        return not (self.usage.is_busy(place) if exclusive else self.usage.held(place, complex) > 0)

    # -q

    def named(self, pattern: QueuePattern, *, scheduled: bool) -> Mask:
        """The instances that the scheduler, or else a client such as qselect, takes a pattern to name."""
        matches = pattern.queue.matcher()
        mask = self.queues.where(lambda queue: matches(queue.name))
        if pattern.host is not None:
            return mask & self.host_names.where(pattern.host.matcher("HOST", self.configuration.naming))
        if pattern.listed_group is not None:
            return mask & self.in_groups(pattern.groups(self.configuration.host_groups, scheduled=scheduled))
        return mask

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
        groups = self.configuration.host_groups
        hosts = {host for name in names for host in groups[name]}
        return self.host_names.where(hosts.__contains__)


def meets(levels: Levels, test: Callable[[Any], bool]) -> bool:
    """Every level that defines the complex must pass, and at least one must define it."""
    defined = False
    for offers in levels:
        for offer in offers:
            if not test(offer.value):
                return False
            defined = True
    return defined
