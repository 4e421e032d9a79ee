"""What each host advertises and demands. The configuration and the slot ads are both made from this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.pool.sizes import Size, sizes_of
from bridge.site.architectures import platform_of
from bridge.site.checks import check_against
from bridge.site.defaults import resource_of
from bridge.site.model import NO_SITE, Mappings
from bridge.trees import names
from bridge.trees.admission import Admission
from bridge.trees.job import slot_attribute
from bridge.trees.literals import text
from bridge.trees.logic import TRUE, all_of, any_of, call, compare, target
from bridge.trees.offers import offers_of
from classad.api.ad import ClassAd
from classad.syntax.nodes import Attribute, List, Literal, Node, Record
from sgeexpr import Cluster
from sgeexpr.model import Host


class Advertised(NamedTuple):
    name: str
    node: Node
    comment: Sequence[str]


class Setup(NamedTuple):
    host: Host
    size: Size
    attributes: list[Advertised]
    start: Node


def slot_ads(cluster: Cluster, site: Mappings | None = None) -> list[ClassAd]:
    """The partitionable slot that each idle host would advertise under the generated configuration."""
    site = site or NO_SITE
    return [_slot_ad(setup, cluster, site) for setup in setups(cluster, site)]


def setups(cluster: Cluster, site: Mappings) -> Iterator[Setup]:
    check_against(site, cluster)
    positions: dict[Host, list[int]] = {}
    for position, instance in enumerate(cluster.instances):
        positions.setdefault(instance.host, []).append(position)
    advertiser = _Advertiser(cluster, site)
    for host, size in sizes_of(cluster, site).items():
        yield advertiser.setup(host, size, positions.get(host, []))


class _Advertiser:
    def __init__(self, cluster: Cluster, site: Mappings) -> None:
        self._instances, self._offers = cluster.instances, offers_of(cluster)
        self._admission = Admission(cluster, site.unix_groups)
        self._stems = names.identifiers({instance.queue.name for instance in cluster.instances})
        resources = ((complex, resource_of(complex, cluster, site)) for complex in self._offers.requestable)
        self._resources = [(complex, resource) for complex, resource in resources if resource.is_advertised]

    def setup(self, host: Host, size: Size, positions: Sequence[int]) -> Setup:
        attributes = [
            Advertised(name, node, ["The host's groups, in lower case and without the @."])
            for name, node in self._offers.of_host(host)
        ]
        if positions:
            attributes += self._complexes(positions[0], in_queues=False)
        queues, ways_in = [], []
        for position in positions:
            offer, demand = self._queue(position)
            attributes += (offer, demand)
            queues.append(Attribute(offer.name))
            ways_in.append(all_of((Attribute(demand.name), _is_wanted(queues[-1]))))
        attributes.append(
            Advertised(names.QUEUES, List(tuple(queues)), ["The queues that jobs choose from."])
        )
        return Setup(host, size, attributes, any_of(ways_in))

    def _complexes(self, position: int, *, in_queues: bool) -> Iterator[Advertised]:
        for complex, resource in self._resources:
            if resource.in_queues == in_queues:
                comment = [f"The complex {complex.name} ({complex.type}, {complex.relop})."]
                for name, node in self._offers.attributes(complex, resource.attribute, position):
                    yield Advertised(name, node, comment)
                    comment = ["Its value at another level, which a request must meet too."]

    def _queue(self, position: int) -> tuple[Advertised, Advertised]:
        instance, demands = self._instances[position], self._admission.demands(position)
        name = instance.queue.name
        values = [(each.name, each.node) for each in self._complexes(position, in_queues=True)]
        record = Record.of([*self._offers.of_queue(instance), *values])
        offer = [f"What {name} offers here, in bytes and seconds. 1.79E+308 is INFINITY."]
        rules = [f"{name} admits a job by these rules:", *(f"  - {demand.meaning}" for demand in demands)]
        admits = all_of(demand.condition for demand in demands)
        return (
            Advertised(f"{names.QUEUE}_{self._stems[name]}", record, offer),
            Advertised(f"SgeAdmits_{self._stems[name]}", admits, rules),
        )


def _is_wanted(queue: Node) -> Node:
    count = call("countMatches", target(names.WANTED), List((queue,)))
    return any_of((compare(target(names.HAS_WANTED), "=!=", TRUE), compare(count, ">", Literal(0))))


def _slot_ad(setup: Setup, cluster: Cluster, site: Mappings) -> ClassAd:
    host, size, naming = setup.host, setup.size, cluster.naming
    has_default_domain = naming.default_domain and not naming.ignore_fqdn and "." not in host.name
    machine = f"{host.name}.{naming.default_domain}" if has_default_domain else host.name
    attributes: dict[str, Node] = {
        "MyType": Literal("Machine"),
        "Name": text(f"slot1@{machine}"),
        "Machine": text(machine),
        "PartitionableSlot": TRUE,
        "State": Literal("Unclaimed"),
        "Activity": Literal("Idle"),
        "Start": setup.start,
        "Requirements": Attribute("START"),
        **{each.name: each.node for each in setup.attributes},
    }
    if platform := platform_of(host.load.get("arch", ""), site.architectures):
        attributes["Arch"], attributes["OpSys"] = map(text, platform)
    for request in {**size.detected, **size.configured}:
        for prefix in ("", "Total", "TotalSlot"):
            attributes[prefix + slot_attribute(request)] = Literal(size.of(request))
    return ClassAd(attributes)
