"""What a request asks for in all, whatever the site calls it and however it is multiplied."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from sgeexpr.common.diagnostics import Severity
from sgeexpr.conditions import Demands, ResourceCondition, resolve
from sgeexpr.conditions.conventions import MEMORY_LIMITS, Kind, meaning_in, meaning_of
from sgeexpr.errors import RequestError
from sgeexpr.matching.site_resources import charged_per
from sgeexpr.request import Request
from sgeexpr.values import INFINITY

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster


class Needs(NamedTuple):
    """What one job, or one task of an array, asks for in all. An amount that it does not ask for is None."""

    cores: int
    """The slots: 1 for a serial job, and the fewest that the job accepts for a range."""
    memory: int | None
    """The bytes of memory for the whole job."""
    gpus: int | float | None
    """The GPUs for the whole job. This is a fraction only if the job asks for a share of one."""
    seconds: int | None
    """The limit on the run time."""
    disk: int | None
    """The bytes of scratch space for the whole job."""


def needs(request: Request | str | Iterable[str], cluster: Cluster | None = None) -> Needs:
    """Return the cores, memory, GPUs, time and disk space that a request asks for.

    The cluster says which amounts are multiplied by the slots. Without one, each name has its usual
    meaning. Raises `RequestError` if qsub would refuse one of the request's options, names or values.

    >>> needs("-pe smp 4 -l h_vmem=2G,h_rt=1:00:00")
    Needs(cores=4, memory=8589934592, gpus=None, seconds=3600, disk=None)
    """
    demands = resolve(request if isinstance(request, Request) else Request.parse(request), cluster)
    if demands.refused:
        raise RequestError(*(each for each in demands.diagnostics if each.severity is Severity.ERROR))
    job = _Job(demands, cluster)
    memory = job.totals(Kind.MEMORY)
    # A limit beside the amount that is booked is only the most that the job may reach.
    booked = [total for name, total in memory.items() if job.is_booked(name)]
    gpus = max(job.totals(Kind.GPUS).values(), default=None)
    times = job.totals(Kind.RUN_TIME)
    return Needs(
        cores=max([job.slots, *map(math.ceil, job.totals(Kind.CORES).values())]),
        memory=_whole(max(booked or memory.values(), default=None)),
        gpus=None if gpus is None else round(gpus) if abs(gpus - round(gpus)) < 1e-3 else gpus,
        seconds=_whole(times.get("h_rt", min(times.values(), default=None))),
        disk=_whole(max(job.totals(Kind.DISK).values(), default=None)),
    )


def _whole(amount: float | None) -> int | None:
    return None if amount is None else round(amount)


class _Job:
    """A job at the fewest slots that it accepts."""

    def __init__(self, demands: Demands, cluster: Cluster | None) -> None:
        self._demands, self._cluster = demands, cluster
        self._pe = next(iter(demands.pes), None)
        self._plan = demands.plan(self._pe)
        asked = demands.request.pe
        self.slots = (self._pe and self._plan.least) or (asked.ranges[0][0] if asked and asked.ranges else 1)

    def totals(self, kind: Kind) -> dict[str, float]:
        """The amount for the whole job of each resource of a kind, by name."""
        demands = self._demands
        slaves = self.slots - (self._pe is None or self._pe.job_is_first_task)
        totals: dict[str, float] = {}
        for conditions, slots in ((demands.hard, self.slots), (demands.master, 1), (demands.slave, slaves)):
            for condition in conditions:
                name = condition.complex.name
                meaning = meaning_of(condition.complex) if self._cluster else meaning_in(demands, condition)
                if meaning and meaning.kind is kind and isinstance(condition.value, float):
                    times = 1 if kind is Kind.RUN_TIME else self._times_charged(condition, slots)
                    totals[name] = totals.get(name, 0) + condition.value * meaning.unit * times
        return {name: total for name, total in totals.items() if total < INFINITY}

    def _times_charged(self, condition: ResourceCondition, slots: int) -> int:
        per = charged_per(condition.complex, self._cluster)
        if per == "host":
            return math.ceil(slots / (self._plan.per_host or max(slots, 1)))
        return slots if per == "slot" else 1

    def is_booked(self, name: str) -> bool:
        complex = self._cluster.complexes.get(name) if self._cluster else None
        return complex.is_consumable if complex else name not in MEMORY_LIMITS
