"""What running jobs hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from sgeexpr.conditions import ResourceCondition, default_charges
from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Complex, Configuration, Consumable, Fact, Host, Instance, Job

Place = Host | Instance


class Booking(NamedTuple):
    """One job's share of one consumable in one queue instance."""

    job: Job
    instance: Instance
    complex: Complex
    amount: float


def is_per_slot(complex: Complex) -> bool:
    return complex.consumable is Consumable.PER_SLOT and not complex.is_exclusive


def times_charged(complex: Complex, slots: int, *, first_on_host: bool = True, master: bool = True) -> int:
    """How often a request is booked for `slots` slots of one instance."""
    if is_per_slot(complex):
        return slots
    return int(master if complex.consumable is Consumable.PER_JOB else first_on_host)


class Usage:
    """Holdings are worked out from the jobs' requests, which are exact, or else read off `qstat -F`."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration

    def is_busy(self, place: Place) -> bool:
        return self._slots[place] > 0

    def is_itemised(self, place: Place) -> bool:
        """Whether the dump shows the request of every job that runs there."""
        return Fact.STATES not in self._configuration.missing and self._slots[place] <= self._shown[place]

    def is_known(self, place: Place, complex: Complex) -> bool:
        return complex.name == "slots" or complex.name in place.left or self.is_itemised(place)

    def held(self, place: Place, complex: Complex) -> float:
        """The least that running jobs hold of a consumable's capacity."""
        name = complex.name
        booked = self._slots[place] if name == "slots" else self._booked.get((place, name), 0.0)
        capacity = (place.queue if isinstance(place, Instance) else place).values.get(name)
        # A listing shows the lesser of a load value and what is left, and calls either a consumable.
        is_load = isinstance(place, Host) and name in place.load
        if capacity is None or name not in place.left or (is_load and self.is_itemised(place)):
            return booked
        left = read_amount(place.left[name], complex, rounded=True)
        return max(booked, read_amount(capacity, complex) - left)

    def places(self, instance: Instance) -> tuple[Place, Place, Place]:
        """The three levels of an instance, the widest first."""
        return self._configuration.global_host, instance.host, instance

    @cached_property
    def bookings(self) -> list[Booking]:
        running = [job for job in self._configuration.jobs if job.slots]
        by_name = {str(instance): instance for instance in self._configuration.instances} if running else {}
        return [booking for job in running for booking in self.book(job, by_name)]

    def book(self, job: Job, instances: Mapping[str, Instance]) -> Iterator[Booking]:
        charges = self._charges(job.resources)
        hosts: set[Host] = set()
        for name, slots in job.slots.items():
            if instance := instances.get(name):
                first_on_host = instance.host not in hosts
                for complex, amount in charges:
                    times = times_charged(complex, slots, first_on_host=first_on_host, master=not hosts)
                    yield Booking(job, instance, complex, amount * times)
                hosts.add(instance.host)

    def _charges(self, resources: Mapping[str, str] | None) -> list[tuple[Complex, float]]:
        charges = [
            (default.complex, default.amount)
            for default in self._defaults
            if default.complex.name == "slots" or not (resources is None or default.complex.name in resources)
        ]
        for name, text in (resources or {}).items():
            complex = self._configuration.complexes.get(name)
            if complex and complex.is_consumable:
                charges.append((complex, read_amount(text, complex)))
        return charges

    @cached_property
    def _defaults(self) -> tuple[ResourceCondition, ...]:
        return default_charges(self._configuration)

    @cached_property
    def _booked(self) -> dict[tuple[Place, str], float]:
        booked: dict[tuple[Place, str], float] = defaultdict(float)
        for _, instance, complex, amount in self.bookings:
            for place in self.places(instance):
                booked[place, complex.name] += amount
        return booked

    @cached_property
    def _slots(self) -> Counter[Place]:
        slots: Counter[Place] = Counter()
        for instance in self._configuration.instances:
            if used := max(instance.slots_used, int(self._booked.get((instance, "slots"), 0))):
                slots.update(dict.fromkeys(self.places(instance), used))
        return slots

    @cached_property
    def _shown(self) -> Counter[Place]:
        """The slots of the jobs whose requests the dump shows."""
        slots: Counter[Place] = Counter()
        for job, instance, complex, amount in self.bookings:
            if complex.name == "slots" and job.resources is not None:
                slots.update(dict.fromkeys(self.places(instance), int(amount)))
        return slots
