"""Writing the request that books some cores, memory, GPUs and time on a given cluster."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import product
from typing import TYPE_CHECKING

from sgeexpr.checking import can_run, check
from sgeexpr.codes.scheduling import NO_WAY_TO_ASK
from sgeexpr.common.diagnostics import Severity
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import default_charges
from sgeexpr.conditions.conventions import Kind, meaning_of
from sgeexpr.errors import RequestError
from sgeexpr.matching import site_resources
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Levels, amounts
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Complex, Type
from sgeexpr.request import Request
from sgeexpr.values import format_number, parse_size, parse_time

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster

_MIB = 2**20
_ENFORCED_MEMORY = ("h_vmem", "h_rss", "h_data")

Resources = dict[str, str]


def request_for(
    cluster: Cluster,
    cores: int,
    memory: str | float | None,
    time: str | float | timedelta | None,
    gpus: int,
    user: str | None,
    groups: Iterable[str],
) -> Request:
    """Try the site's ways to ask, the most widely offered first, and return the first that can run."""
    if cores < 1 or gpus < 0 or cores != int(cores):
        raise ValueError("cores is a whole number from 1, and gpus is not negative")
    groups = tuple(groups)
    size, seconds = None if memory is None else parse_size(memory), None if time is None else parse_time(time)
    ways = _Ways(cluster, int(cores))
    bare = list(product(ways.environments(), ways.memory(size), ways.gpus(gpus), ways.time(seconds)))
    requests = (
        Request.build(resources=forced | sizes | devices | limit, pe=pe, project=project, options=scoped)
        for forced, project in product(ways.forced(), [None, *cluster.projects])
        for pe, sizes, (devices, scoped), limit in bare
    )
    tried = []
    for request in requests:
        if can_run(request, cluster, user=user, groups=groups):
            return request
        tried.append(request)
    found = check(tried[0], cluster, user=user, groups=groups).diagnostics
    raise RequestError(*(each for each in found if each.severity is Severity.ERROR))


class _Ways:
    """The ways in which one cluster lets a job of so many cores ask for each thing."""

    def __init__(self, cluster: Cluster, cores: int) -> None:
        self._cluster, self._index, self._cores = cluster, cluster.index, cores

    def environments(self) -> list[tuple[str, int] | None]:
        """The parallel environments that keep the cores on one host. None stands for a serial job."""
        exact = (pe.name for pe in self._cluster.pes.values() if pe.slots_per_host == self._cores)
        parallel = [(name, self._cores) for name in (*self._cluster.single_host_pes(), *exact)]
        if self._cores == 1:
            return [None, *parallel]
        if not parallel:
            message = f"no parallel environment in the dump keeps {self._cores} slots on one host"
            raise RequestError(NO_WAY_TO_ASK(message, None, "an admin can add one with the rule $pe_slots"))
        return [*parallel]

    def memory(self, size: int | None) -> list[Resources]:
        if not size:
            return [{}]
        usable = site_resources.of_kind(self._index, Kind.MEMORY)
        if not usable:
            raise RequestError(NO_WAY_TO_ASK("the dump shows no resource for memory that a job may request"))
        booked = [each for each in usable if self._index.booking(each)]
        # Where nothing is booked, mem_free at least finds a host that has the memory.
        choices = booked or sorted(usable, key=lambda each: (each.name != "mem_free", each.name != "h_vmem"))
        limits = [each for each in usable if each.name in _ENFORCED_MEMORY and self._would_kill(each, size)]
        return [{each.name: self._share(each, size) for each in (choice, *limits)} for choice in choices]

    def _would_kill(self, limit: Complex, size: int) -> bool:
        """Whether a job that leaves this limit to the default, or to its queue, may get too low a one."""
        defaults = [each.amount for each in default_charges(self._cluster) if each.complex == limit]
        in_queues = {queue.limits.get(limit.name, "INFINITY") for queue in self._index.queues.distinct}
        lowest = min([*defaults, *(read_amount(text, limit) for text in in_queues)])
        return lowest * self._parts(limit) < size

    def _parts(self, complex: Complex) -> int:
        """The number by which Grid Engine multiplies a request for this resource."""
        return self._cores if site_resources.charged_per(complex, self._cluster) == "slot" else 1

    def _share(self, complex: Complex, size: int) -> str:
        """The value that comes to `size` in all, rounded up to a mebibyte if it does not divide."""
        parts = self._parts(complex)
        share = size // parts if size % parts == 0 else math.ceil(size / parts / _MIB) * _MIB
        meaning = meaning_of(complex)
        if meaning and meaning.unit > 1:
            return format_number(share / meaning.unit, Type.DOUBLE)
        return self._cluster.dialect.spell(share, Type.MEMORY)

    def gpus(self, count: int) -> list[tuple[Resources, list[str]]]:
        """Each way is a resource list, and the words of a request for the master task."""
        if not count:
            return [({}, [])]
        ways: list[tuple[Resources, list[str]]] = []
        for complex in site_resources.of_kind(self._index, Kind.GPUS):
            parts = self._parts(complex)
            if count % parts == 0:
                ways.append(({complex.name: str(count // parts)}, []))
            elif self._cluster.dialect.has_scopes:
                ways.append(({}, ["-scope", "master", "-l", f"{complex.name}={count}"]))
            elif complex.type is not Type.RSMAP:  # a fraction of an RSMAP is granted no device
                share = math.floor(count / parts * 10**6) / 10**6
                ways.append(({complex.name: format_number(share, Type.DOUBLE)}, []))
        if not ways:
            wanted = f"{counted(count, 'GPU')} to a job of {counted(self._cores, 'slot')}"
            raise RequestError(NO_WAY_TO_ASK(f"the dump shows no resource that can give {wanted}"))
        return ways

    def time(self, seconds: int | None) -> list[Resources]:
        if not seconds:
            return [{}]
        usable = site_resources.of_kind(self._index, Kind.RUN_TIME)
        if not usable:
            raise RequestError(NO_WAY_TO_ASK("the dump shows no limit on run time that a job may request"))
        best = min(usable, key=lambda each: (each.name != "h_rt", each.name != "s_rt"))
        return [{best.name: format_number(seconds, Type.TIME)}]

    def forced(self) -> Iterator[Resources]:
        """Nothing, and then the FORCED resources of each kind of queue instance, the fewest first."""
        yield {}
        forced = [each for each in self._cluster.complexes if each.is_forced]
        columns = [(each, self._index.offers(each, CAPACITY)) for each in forced]
        kinds = dict.fromkeys(
            tuple((each, column[position]) for each, column in columns if any(column[position]))
            for position in range(len(self._index.instances) if forced else 0)
        )
        values = (tuple((each.name, self._forced_value(each, at)) for each, at in kind) for kind in kinds)
        yield from (dict(each) for each in sorted(dict.fromkeys(values), key=len) if each)

    def _forced_value(self, complex: Complex, levels: Levels) -> str:
        """A value that admits the job, books no more than it must, and sets no limit that would kill it."""
        spell = self._cluster.dialect.spell
        offered = next(offer.value for offers in levels for offer in offers)
        if isinstance(offered, str):
            return offered if re.fullmatch(r"[\w.-]+", offered) else "*"
        if complex.type in (Type.MEMORY, Type.TIME):
            default = read_amount(complex.default, complex)
            return spell(default if default > 0 else complex.tightest(amounts(levels)), complex.type)
        if complex.is_consumable and complex.type is not Type.BOOL:
            meaning = meaning_of(complex)
            return "0" if meaning and meaning.kind is Kind.GPUS else "1"
        return spell(offered, complex.type)
