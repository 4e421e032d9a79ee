"""The running jobs that are in a waiting job's way, and when their time limits free enough."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from sgeexpr.checking import constraints, reservations, timeline
from sgeexpr.checking.allocation import Fit, fit
from sgeexpr.checking.constraints import Constraint
from sgeexpr.checking.situation import Situation
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.usage import Booking, Place
from sgeexpr.model import Host, Job, Queue

_NO_END = "No h_rt sets a time by which enough is free."


class _Holder(NamedTuple):
    """A running job or task."""

    ends_by: float  # infinite inside an advance reservation, which keeps the room when the job ends
    job: Job
    bookings: Sequence[Booking]
    is_reserved: bool


def label(job: Job) -> str:
    """A job's number, with its task if it is one."""
    return f"{job.id}.{job.tasks}" if job.tasks else job.id


def ends_by(job: Job, queue: Queue | None) -> float:
    """The moment at which h_rt ends a running job. Infinite if neither it nor its queue has a limit."""
    limit = (job.resources or {}).get("h_rt") or (queue.limits.get("h_rt") if queue else None)
    return timeline.moment(job.time) + timeline.seconds_of(limit)


def named(jobs: Sequence[Job]) -> str:
    """Such as "jobs 3 (bob) and 4.1 (ann)"."""
    return f"job{'s' * (len(jobs) > 1)} {listing(f'{label(job)} ({job.owner})' for job in jobs)}"


class RunningJobs:
    """The running jobs of a cluster, with what each holds and when it must end."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._in_the_way = cache(self._find_in_the_way)

    def of_user(self, user: str | None, among: Mask) -> list[Job]:
        """A user's jobs on these instances, those that must end first at the front."""
        instances = set(self._cluster.index.members(among))
        own = (each for each in self._holders if each.job.owner == user)
        return [each.job for each in own if any(booking.instance in instances for booking in each.bookings)]

    def outlook(
        self, now: Situation, idle: Sequence[Constraint], short: Sequence[Constraint], suitable: Mask
    ) -> str:
        """Say which jobs hold what is `short`, and until when. No job's end changes the `idle` rules."""
        index, holders = now.index, self._holders_for(now, suitable)
        if not holders:
            return ""
        limited = bisect_left(holders, math.inf, key=lambda holder: holder.ends_by)
        # Nothing says how a load value, such as mem_free, moves when a job ends.
        lasting = [
            *idle,
            *(each for each in short if each.condition and not each.condition.complex.is_consumable),
        ]

        @cache
        def fit_after(count: int) -> Fit:
            return self._fit_without(now, lasting, suitable, holders[:count], holders[count:])

        if not limited or fit_after(0) or not fit_after(limited):
            until = f" {_NO_END}" * (limited < len(holders))
            return f"In the way: {named([each.job for each in holders])}.{until}"
        count = bisect_left(range(limited), True, 1, key=lambda count: bool(fit_after(count)))
        hosts = set(index.hosts.among(fit_after(count).parts))
        jobs = [each.job for each in holders[:count] if any(self._counts_on(b, hosts) for b in each.bookings)]
        when = timeline.clock(holders[count - 1].ends_by)
        where = listing(sorted(host.name for host in hosts), 3)
        return f"By {when} at the latest, h_rt ends {named(jobs)}, which frees enough on {where}."

    def outlook_in(self, pe: str, lacking: int) -> str:
        """Say which jobs hold the slots of a parallel environment, and until when so many more are free."""
        holders = [each for each in self._holders if each.job.pe == pe]
        jobs = [each.job for each in holders]
        count = bisect_left([*accumulate(sum(job.slots.values()) for job in jobs)], lacking) + 1
        if count > len(holders) or holders[count - 1].ends_by == math.inf:
            return f"In the way: {named(jobs)}. {_NO_END}" if jobs else ""
        when = timeline.clock(holders[count - 1].ends_by)
        return f"By {when} at the latest, h_rt ends {named(jobs[:count])}, which frees enough of them."

    def only_reserved(self, now: Situation, idle: Sequence[Constraint], suitable: Mask) -> bool:
        """Whether a job would fit but for the jobs that run inside advance reservations."""
        holders = self._holders_for(now, suitable)
        inside, others = ([each for each in holders if each.is_reserved is side] for side in (True, False))
        return bool(inside and self._fit_without(now, idle, suitable, inside, others))

    def _holders_for(self, now: Situation, suitable: Mask) -> list[_Holder]:
        booked = {each.complex.name for each in timeline.charges(now)}
        return self._in_the_way(suitable, frozenset(booked | exclusive_requests(now)))

    def _fit_without(
        self,
        now: Situation,
        lasting: Sequence[Constraint],
        suitable: Mask,
        ended: Sequence[_Holder],
        staying: Sequence[_Holder],
    ) -> Fit:
        """Where a job would fit once some of the jobs in its way had ended."""
        freed: dict[tuple[Place, str], float] = defaultdict(float)
        for each in (booking for holder in ended for booking in holder.bookings):
            for place in now.index.usage.places(each.instance):
                freed[place, each.complex.name] += each.amount
        within = suitable & ~self._shut(staying, bool(exclusive_requests(now)))
        return fit(now, [*lasting, timeline.room(now, freed, within, constraints.Cause.SLOTS, "")], within)

    def _shut(self, holders: Sequence[_Holder], is_exclusive: bool) -> Mask:
        """Where these jobs keep another out, because it or they have a host to themselves."""
        bookings = (each for holder in holders for each in holder.bookings)
        hosts = {
            each.instance.host
            for each in bookings
            if is_exclusive or (each.complex.is_exclusive and each.amount)
        }
        return self._cluster.index.hosts.where(hosts.__contains__) if hosts else 0

    def _counts_on(self, booking: Booking, hosts: Collection[Host]) -> bool:
        return booking.instance.host in hosts or booking.complex.name in self._cluster.global_host.values

    def _find_in_the_way(self, suitable: Mask, names: frozenset[str]) -> list[_Holder]:
        """The jobs that hold some of these resources where the waiting job would take them."""
        index = self._cluster.index
        instances, hosts = set(index.members(suitable)), set(index.hosts.among(suitable))
        is_exclusive = any(each.is_exclusive and each.name in names for each in self._cluster.complexes)

        def is_in_the_way(booking: Booking) -> bool:
            name, host = booking.complex.name, booking.instance.host
            if host in hosts and (is_exclusive or booking.complex.is_exclusive):
                return True
            is_shared = name in self._cluster.global_host.values or (host in hosts and name in host.values)
            return name in names and (booking.instance in instances or is_shared)

        return [holder for holder in self._holders if any(map(is_in_the_way, holder.bookings))]

    @cached_property
    def _holders(self) -> list[_Holder]:
        """Every running job or task. Those that must end first come first."""
        by_task: dict[tuple[str, str], list[Booking]] = defaultdict(list)
        for booking in self._cluster.index.usage.bookings:
            by_task[booking.job.id, booking.job.tasks].append(booking)
        now, holders = timeline.present(self._cluster), []
        for bookings in by_task.values():
            job, queue = bookings[0].job, bookings[0].instance.queue
            is_reserved = any(reservations.runs_inside(job, each, now) for each in self._cluster.reservations)
            holders.append(
                _Holder(math.inf if is_reserved else ends_by(job, queue), job, bookings, is_reserved)
            )
        return sorted(holders, key=lambda holder: holder.ends_by)


def exclusive_requests(now: Situation) -> set[str]:
    """The resources by which a job asks for a host to itself."""
    return {each.complex.name for each in now.demands.hard if each.complex.is_exclusive and each.amount}
