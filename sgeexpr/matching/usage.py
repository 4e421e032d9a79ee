"""What running jobs hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from sgeexpr.conditions import default_charges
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
        self._configuration, self.dialect = configuration, configuration.dialect
        self._booked = cache(self._work_out_booked)

    def is_busy(self, place: Place) -> bool:
        return place in self._slots

    def is_itemised(self, place: Place) -> bool:
        """Whether the dump shows the request of every job that runs there."""
        if Fact.STATES in self._configuration.missing:
            return False
        return self._slots.get(place, 0) <= self._shown.get(place, 0)

    def is_known(self, place: Place, complex: Complex) -> bool:
        return complex.name == "slots" or complex.name in place.left or self.is_itemised(place)

    def held(self, place: Place, complex: Complex) -> float:
        """The least that running jobs hold of a consumable's capacity."""
        name = complex.name
        booked = (self._slots if name == "slots" else self._booked(complex)).get(place, 0.0)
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
    def by_owner(self) -> dict[str | None, dict[tuple[str | None, ...], list[Job]]]:
        """The running jobs by their owner, and then by their group, project and parallel environment."""
        found: dict[str | None, dict[tuple[str | None, ...], list[Job]]] = {}
        for job in self._running:
            found.setdefault(job.owner, {}).setdefault((job.group, job.project, job.pe), []).append(job)
        return found

    @cached_property
    def of_environments(self) -> Counter[str]:
        """The slots that are in use in each parallel environment."""
        slots: Counter[str] = Counter()
        for job in self._running:
            if job.pe:
                slots[job.pe] += sum(job.slots.values())
        return slots

    @cached_property
    def bookings(self) -> list[Booking]:
        """Every running job's share of every consumable in every queue instance."""
        return [booking for job in self._running for booking in self.book(job)]

    def book(self, job: Job) -> Iterator[Booking]:
        """What one job holds, by its requests and the defaults."""
        configuration = self._configuration
        charged = {**self._defaults, **(job.resources or {}), **job.master_resources, **job.slave_resources}
        for name in charged:
            if (complex := configuration.complexes.get(name)) and complex.is_consumable:
                for position, amount in self.amounts([job], complex):
                    yield Booking(job, configuration.instances[position], complex, amount)

    def amounts(self, jobs: Iterable[Job], complex: Complex) -> Iterator[tuple[int, float]]:
        """What some jobs hold of one consumable: the position of each of their instances, and the amount."""
        name, positions, instances = complex.name, self._positions, self._configuration.instances
        default, per_slot = self._defaults.get(name, 0.0), is_per_slot(complex)
        heeds_scopes = not (default and self.dialect.books_defaults_for_scopes)
        for job in jobs:
            is_scoped = heeds_scopes and (name in job.master_resources or name in job.slave_resources)
            if job.resources and name in job.resources:
                amount, is_scoped = read_amount(job.resources[name], complex), False
            else:
                amount = default if job.resources is not None or name == "slots" else 0.0
            if not (amount or is_scoped):
                continue
            hosts: set[Host] = set()
            for instance, slots in job.slots.items():
                if (position := positions.get(instance)) is None:
                    continue
                if per_slot and not is_scoped:
                    yield position, amount * slots
                    continue
                host = instances[position].host
                first_on_host, master = host not in hosts, not hosts
                if is_scoped:
                    yield position, self._scoped(job, complex, slots, first_on_host, master)
                else:
                    times = times_charged(complex, slots, first_on_host=first_on_host, master=master)
                    yield position, amount * times
                hosts.add(host)

    def _scoped(self, job: Job, complex: Complex, slots: int, first_on_host: bool, master: bool) -> float:
        """What a job's master and slave requests take in one instance."""
        of_master, of_slave = (
            read_amount(each.get(complex.name, "0"), complex)
            for each in (job.master_resources, job.slave_resources)
        )
        if master and (pe := self._configuration.pes.get(job.pe or "")):
            slots = 0 if pe.ignores_slave_requests_on_master_host else slots - pe.job_is_first_task
        times = times_charged(complex, slots, first_on_host=first_on_host, master=False) if slots else 0
        return of_master * master + of_slave * times

    @cached_property
    def _running(self) -> list[Job]:
        return [job for job in self._configuration.jobs if job.slots]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {str(instance): at for at, instance in enumerate(self._configuration.instances)}

    @cached_property
    def _defaults(self) -> dict[str, float]:
        return {default.complex.name: default.amount for default in default_charges(self._configuration)}

    def _add_up(self, amounts: Iterable[tuple[int, float]]) -> dict[Place, float]:
        """Amounts by position, as totals for each instance, each host and the global host."""
        by_position: dict[int, float] = defaultdict(float)
        for position, amount in amounts:
            by_position[position] += amount
        totals: dict[Place, float] = defaultdict(float)
        for position, amount in by_position.items():
            for place in self.places(self._configuration.instances[position]):
                totals[place] += amount
        return dict(totals)

    def _work_out_booked(self, complex: Complex) -> dict[Place, float]:
        booked = self._add_up(self.amounts(self._running, complex))
        if complex.consumable is Consumable.PER_HOST:  # the global host charges it once for each job
            each = (
                max((held for _, held in self.amounts([job], complex)), default=0) for job in self._running
            )
            booked[self._configuration.global_host] = sum(each)
        return booked

    def _slots_of(self, jobs: Iterable[Job]) -> Iterator[tuple[int, float]]:
        positions = self._positions
        return ((positions[name], n) for job in jobs for name, n in job.slots.items() if name in positions)

    @cached_property
    def _slots(self) -> dict[Place, float]:
        """The slots in use, by the jobs that the dump shows or else by the listing's counts."""
        used = [float(instance.slots_used) for instance in self._configuration.instances]
        shown = [0.0] * len(used)
        for position, slots in self._slots_of(self._running):
            shown[position] += slots
        return self._add_up(pair for pair in enumerate(map(max, used, shown)) if pair[1])

    @cached_property
    def _shown(self) -> dict[Place, float]:
        """The slots of the jobs whose requests the dump shows."""
        return self._add_up(self._slots_of(job for job in self._running if job.resources is not None))
