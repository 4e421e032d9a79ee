"""The advance reservations and calendars that a job would run into if it started now."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sgeexpr.checking import timeline
from sgeexpr.checking.calendars import next_change
from sgeexpr.checking.constraints import Cause, Constraint
from sgeexpr.checking.timeline import clock, moment
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.usage import Booking, Place
from sgeexpr.model import Instance, Job, Reservation

if TYPE_CHECKING:
    from sgeexpr.checking.situation import Situation


def constraints(situation: Situation, wanted: Mask) -> Iterator[Constraint]:
    """`wanted` holds the instances that the request allows. A job inside a reservation has its room there."""
    cluster = situation.cluster
    if not (situation.view.usage and (cluster.reservations or cluster.calendars)):
        return
    if situation.demands.request.last("-ar"):
        return
    now = timeline.present(cluster)
    end = now + _run_time(situation)
    coming = [each for each in cluster.reservations if moment(each.start) < end and moment(each.end) > now]
    if in_the_way := [each for each in coming if _touches(situation, each, wanted)]:
        yield _reserved(situation, in_the_way, wanted, now)
    for name, closing in _closings(situation, now).items():
        closed = situation.index.queues.where(lambda queue: queue.calendar == name)  # noqa: B023
        if closing < end and closed & wanted:
            objection = f"is closed by the calendar {name} at {clock(closing)}, before the job would end"
            yield Constraint(
                Cause.RESERVATION, f"calendar {name}", situation.index.everything & ~closed, objection
            )


def shorter_run_times(situation: Situation) -> list[float]:
    """For each reservation or closing that is ahead, the longest h_rt that keeps clear of it."""
    cluster = situation.cluster
    now = timeline.present(cluster)
    starts = {*(moment(each.start) for each in cluster.reservations), *_closings(situation, now).values()}
    gaps = (start - now - timeline.duration_offset(cluster) for start in starts)
    # The advice has to hold while it is read and typed.
    usable = (gap - min(60, gap / 4) for gap in gaps if 0 < gap < _run_time(situation))
    return [seconds // 60 * 60 if seconds >= 600 else seconds // 1 for seconds in usable if seconds >= 1]


def describe(reservation: Reservation) -> str:
    """Such as "the advance reservation 3 (maint) from 2026-03-02 08:00 to 2026-03-02 18:00"."""
    start, end = (text.replace("T", " ")[:16] for text in (reservation.start, reservation.end))
    name = f" ({reservation.name})" if reservation.name else ""
    return f"the advance reservation {reservation.id}{name} from {start} to {end}"


def _run_time(situation: Situation) -> float:
    """`qsub -w p` does not add the scheduler's offset."""
    asked = {each.complex.name: str(each.value) for each in situation.demands.hard}
    offset = 0 if situation.view.is_verification else timeline.duration_offset(situation.cluster)
    return timeline.planned_run_time(situation.cluster, asked) + offset


def _closings(situation: Situation, now: float) -> dict[str, float]:
    """The scheduler looks ahead in calendars only while it plans reservations, and `qsub -w p` never does."""
    cluster = situation.cluster
    is_planning = cluster.reservations or timeline.plans_ahead(cluster)
    if situation.view.is_verification or not is_planning:
        return {}
    changes = {name: next_change(each, now, to_open=False) for name, each in cluster.calendars.items()}
    return {name: closing for name, closing in changes.items() if closing}


def _bookings(cluster: Cluster, reservation: Reservation) -> Sequence[Booking]:
    """A reservation books what a running job with the same request would."""
    job = Job(
        reservation.id, reservation.name, reservation.owner, "r", reservation.slots, reservation.resources
    )
    index = cluster.index
    return index.kept(("reservation", reservation.id), lambda: list(index.usage.book(job)))


def _touches(situation: Situation, reservation: Reservation, wanted: Mask) -> bool:
    cluster, hosts = situation.cluster, set(situation.index.hosts.among(wanted))
    names = {each.complex.name for each in timeline.charges(situation)} & cluster.global_host.values.keys()
    return any(
        each.instance.host in hosts or each.complex.name in names for each in _bookings(cluster, reservation)
    )


def _reserved(
    situation: Situation, reservations: Sequence[Reservation], wanted: Mask, now: float
) -> Constraint:
    cluster, index = situation.cluster, situation.index
    is_verification = situation.view.is_verification
    key = ("peak", is_verification, *(each.id for each in reservations))
    freed = index.kept(key, lambda: _change_at_peak(cluster, reservations, now, is_verification))
    places = {place for place, _ in freed}
    touched = wanted if cluster.global_host in places else index.hosts.where(places.__contains__)
    touched |= index.where(places.__contains__)
    label = "advance reservation " + listing(
        f"{each.id} at {clock(moment(each.start))}" for each in reservations
    )
    constraint = timeline.room(situation, freed, wanted & touched, Cause.RESERVATION, label)
    exclusive = {
        place
        for reservation in reservations
        for each in _bookings(cluster, reservation)
        for place in index.usage.places(each.instance)
        if each.complex.is_exclusive and each.amount and _has_capacity(place, each.complex.name)
    }
    shut = index.where(lambda each: not exclusive.isdisjoint(index.usage.places(each))) if exclusive else 0
    return constraint._replace(
        mask=constraint.mask & ~shut,
        slave_mask=(constraint.slave_mask or 0) & ~shut,
        objection=f"is needed by {listing(map(describe, reservations), 3)}, before the job would end",
    )


def _change_at_peak(
    cluster: Cluster, reservations: Sequence[Reservation], now: float, is_verification: bool
) -> timeline.Freed:
    """How much less of each capacity is free than now, at the worst moment. Use rises only at a start."""
    usage, offset = cluster.index.usage, timeline.duration_offset(cluster)
    spans: dict[tuple[Place, str], list[tuple[float, float, float]]] = defaultdict(list)  # start, end, amount
    for reservation in reservations:
        start, end = max(now, moment(reservation.start)), moment(reservation.end)
        for each in _bookings(cluster, reservation):
            for place in usage.places(each.instance):
                if _has_capacity(place, each.complex.name):
                    spans[place, each.complex.name].append((start, end, each.amount))
    starts = {key: {start for start, _, _ in found} for key, found in spans.items()}
    for job, instance, complex, amount in usage.bookings:
        for key in ((place, complex.name) for place in usage.places(instance)):
            if key in spans:
                planned = moment(job.time) + timeline.planned_run_time(cluster, job.resources or {}) + offset
                # What a job inside a reservation holds is part of what the reservation holds. And `qsub -w p`
                # compares a request with running jobs and with reservations, but never with their sum.
                is_inside = is_verification or any(
                    runs_inside(job, each, now) for each in cluster.reservations
                )
                spans[key].append((now if is_inside else max(planned, now + offset), math.inf, -amount))
    peaks = {}
    for key, found in spans.items():
        rises = (sum(amount for start, end, amount in found if start <= at < end) for at in starts[key])
        peaks[key] = -max(0.0, *rises)
    return peaks


def _has_capacity(place: Place, name: str) -> bool:
    level = place.queue if isinstance(place, Instance) else place
    return name in level.values or name in place.left


def runs_inside(job: Job, reservation: Reservation, now: float) -> bool:
    """Only `qstat -j` shows a job's reservation. Without it, a job that may be inside is taken to be."""
    if job.reservation or job.submitted:
        return job.reservation == reservation.id
    may_use = job.owner == reservation.owner or job.owner in reservation.acl
    started_in_it = moment(reservation.start) <= min(moment(job.time), now)
    return may_use and started_in_it and job.slots.keys() <= reservation.slots.keys()
