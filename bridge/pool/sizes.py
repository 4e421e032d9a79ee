"""What a host has for jobs to book, in HTCondor's units."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bridge.site.defaults import MEBIBYTE, resource_of
from bridge.site.model import Mappings, Resource, Use
from bridge.trees.offers import offers_of
from sgeexpr import Cluster
from sgeexpr.conditions import MEMORY_LIMITS
from sgeexpr.model import Complex, Host, Instance, Queue, each_id
from sgeexpr.surface import CAPACITY, STOCK, offers_at, read_amount

AMPLE = 2**31 - 1  # of a machine resource on a host that sets no capacity; the most that a slot can count
MOST = 2**53  # a greater amount is cut to this, which no host has
HARD_MEMORY_LIMITS = tuple(name for name in MEMORY_LIMITS if name.startswith("h_"))

_UNITS = {Use.MEMORY: MEBIBYTE, Use.DISK: 1024, Use.GPUS: 1, Use.CORES: 1}
_MOST_DEVICES = 64  # a greater number of GPUs counts shares of them, which have no ids
_DEVICE = re.compile(r"((?:GPU|MIG)-[0-9a-f-]{8,})|[A-Za-z_]*(\d{1,2})")


class Size(NamedTuple):
    """What a host has for jobs to book, by what follows `request_` in a submit file."""

    configured: Mapping[str, int]
    detected: Mapping[str, int]  # what HTCondor will find by itself; ample where the dump does not say
    devices: Sequence[str]  # the id of each of its GPUs, as CUDA_VISIBLE_DEVICES takes it

    def of(self, request: str) -> int:
        """How much the host has of what `request_NAME` books."""
        return self.configured.get(request, self.detected.get(request, 0))


class Sizes(dict[Host, Size]):
    """The size of each of a cluster's hosts."""

    def __init__(self) -> None:
        self.below = lru_cache(maxsize=1024)(self._below)

    def _below(self, request: str, amount: int) -> set[Host]:
        return {host for host, size in self.items() if size.of(request) < amount}


def request_name(resource: Resource) -> str | None:
    """What follows `request_`, if the resource is booked on the host."""
    if resource.to is Use.MACHINE_RESOURCE:
        return resource.name
    if resource.to is Use.CORES:
        return "cpus"
    return resource.to.value if resource.to in _UNITS else None


def in_pool_units(amount: float, resource: Resource) -> float:
    """Convert an amount to the pool's unit. It is rounded, so that 0.3 is exactly 300 thousandths."""
    exact = amount * resource.unit / _UNITS.get(resource.to, resource.pool_unit)
    return min(round(exact, 9) or exact, MOST)


def capacity_at(cluster: Cluster, place: Host | Instance, complex: Complex) -> float | None:
    offers = offers_at(place, complex, CAPACITY, cluster.index.usage)
    amounts = (float(offer.value) for offer in offers if offer.bookable)
    return next((max(0.0, amount) for amount in amounts if not math.isnan(amount)), None)


@lru_cache(maxsize=4)
def sizes_of(cluster: Cluster, site: Mappings) -> Sizes:
    instances: dict[Host, list[Instance]] = {host: [] for host in cluster.exec_hosts.values()}
    for instance in cluster.instances:
        instances.setdefault(instance.host, []).append(instance)
    consumables = (complex for complex in offers_of(cluster).requestable if complex.is_consumable)
    booked = [(complex, resource_of(complex, cluster, site)) for complex in consumables]
    of_gpus = [complex.name for complex, resource in booked if resource.to is Use.GPUS]
    sizes = Sizes()
    for host, queues in instances.items():
        configured = {"cpus": _cpus(cluster, host, queues)}
        for request, amount in _capacities(cluster, host, queues, booked):
            configured[request] = max(amount, configured.get(request, 0))
        memory = _reported(host, "mem_total") / MEBIBYTE
        devices = _devices(host, of_gpus, configured.get("gpus", 0))
        if devices:  # HTCondor counts a device once, however often it is listed
            configured["gpus"] = len(set(devices))
        sizes[host] = Size(configured, {"memory": int(memory) or AMPLE, "disk": MOST // 1024}, devices)
    return sizes


def _devices(host: Host, complexes: Sequence[str], count: int) -> list[str]:
    """The devices that the ids of an RSMAP name, as 1 for gpu1. Without such ids they are numbered from 0."""
    if not 0 < count <= _MOST_DEVICES:
        return []
    ids = next((host.resource_ids[name] for name in complexes if name in host.resource_ids), "")
    devices = [found[1] or found[2] for found in map(_DEVICE.fullmatch, each_id(ids)) if found]
    return devices if len(devices) == count else list(map(str, range(count)))


def _cpus(cluster: Cluster, host: Host, queues: Sequence[Instance]) -> int:
    """The host's `slots`. Without that, its processors, kept between its largest queue and their sum."""
    slots = cluster.complexes.get("slots")
    count = capacity_at(cluster, host, slots) if slots else None
    if count is None:
        each = [queue_slots(cluster, instance) or 0 for instance in queues]
        count = max([*each, min(sum(each), _reported(host, "num_proc"))])
    return max(1, int(min(count, AMPLE)))


def queue_slots(cluster: Cluster, instance: Instance) -> int | None:
    """The slots of a queue on one host, if the dump shows them."""
    slots = cluster.complexes.get("slots")
    count = capacity_at(cluster, instance, slots) if slots else None
    return None if count is None else int(min(count, AMPLE))


def queue_limit(queue: Queue, name: str) -> float:
    """A limit such as h_rt in seconds or bytes, or infinity if the queue sets none."""
    complex = STOCK.get(name)
    limit = read_amount(queue.limits.get(name, "INFINITY"), complex) if complex else math.inf
    return limit if limit < MOST else math.inf


def _capacities(
    cluster: Cluster, host: Host, queues: Sequence[Instance], booked: Sequence[tuple[Complex, Resource]]
) -> Iterator[tuple[str, int]]:
    for complex, resource in booked:
        if (request := request_name(resource)) is None:
            continue
        capacity = capacity_at(cluster, host, complex)
        if capacity is None and resource.to is Use.GPUS:
            capacity = max((capacity_at(cluster, instance, complex) or 0 for instance in queues), default=0)
        if capacity is not None and (capacity or resource.to is Use.MACHINE_RESOURCE):
            most = MOST // 1024 if resource.to is Use.DISK else AMPLE
            yield request, min(math.ceil(in_pool_units(capacity, resource)), most)
        elif resource.to is Use.MACHINE_RESOURCE:
            yield request, AMPLE


def _reported(host: Host, name: str) -> float:
    complex = STOCK.get(name)
    amount = read_amount(host.load.get(name, "0"), complex) if complex else 0
    return amount if 0 < amount < MOST else 0
