"""What each host advertises and demands. The configuration and the slot ads are both made from this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.pool.sizes import Size, sizes_of
from bridge.site.architectures import platform_of
from bridge.site.checks import check_against
from bridge.site.defaults import resource_of
from bridge.site.model import NO_SITE, Mappings
from bridge.trees import names
from bridge.trees.job import slot_attribute
from bridge.trees.literals import text
from bridge.trees.logic import TRUE, all_of, any_of, call, compare, target
from bridge.trees.offers import offers_of
from bridge.trees.start import Admission
from classad import ClassAd
from classad.syntax.nodes import Attribute, Entry, List, Literal, Node, Record
from sgeexpr import Cluster
from sgeexpr.model import Host


class Advertised(NamedTuple):
    entry: Entry
    comment: str  # with a line for each paragraph


class Setup(NamedTuple):
    host: Host
    size: Size
    attributes: list[Advertised]
    start: Node


class Setups:
    """Of one cluster's hosts."""

    def __init__(self, cluster: Cluster, site: Mappings) -> None:
        check_against(site, cluster)
        self._instances, self._sizes = cluster.instances, sizes_of(cluster, site)
        self._offers, self._admission = offers_of(cluster), Admission(cluster, site.unix_groups)
        self._stems = names.identifiers({instance.queue.name for instance in cluster.instances})
        self._positions: dict[Host, list[int]] = {}
        for position, instance in enumerate(cluster.instances):
            self._positions.setdefault(instance.host, []).append(position)
        self._of_hosts: list[tuple[list[Sequence[Entry]], str]] = []
        self._of_queues: list[list[Sequence[Entry]]] = []
        for complex in self._offers.requestable:
            resource = resource_of(complex, cluster, site)
            if resource.is_advertised and resource.in_queues:
                self._of_queues.append(self._offers.table(complex, resource.attribute))
            elif resource.is_advertised:
                comment = f"The complex {complex.name} ({complex.type}, {complex.relop})"
                comment += ", at one of the levels that a request must meet." if resource.levels > 1 else "."
                self._of_hosts.append((self._offers.table(complex, resource.attribute), comment))

    def __iter__(self) -> Iterator[Setup]:
        return map(self.of, self._sizes)

    def of(self, host: Host) -> Setup:
        positions = self._positions.get(host, [])
        attributes = [
            Advertised(self._offers.groups_of(host), "The host's groups, as the scheduler spells them.")
        ]
        for table, comment in self._of_hosts if positions else ():
            attributes += (Advertised(entry, comment) for entry in table[positions[0]])
        queues, ways_in = [], []
        for position in positions:
            offer, admits, is_wanted = self._queue(position)
            attributes += (offer, admits, is_wanted)
            queues.append(Attribute(offer.entry.name))
            ways_in.append(all_of((Attribute(admits.entry.name), Attribute(is_wanted.entry.name))))
        attributes.append(
            Advertised(Entry(names.QUEUES, List(tuple(queues))), "The queues that jobs choose from.")
        )
        return Setup(host, self._sizes[host], attributes, any_of(ways_in))

    def _queue(self, position: int) -> Iterator[Advertised]:
        queue, demands = self._instances[position].queue, self._admission.demands(position)
        stem = self._stems[queue.name]
        values = (*self._offers.of_queue(queue), *(e for table in self._of_queues for e in table[position]))
        offer = Entry(f"{names.QUEUE}_{stem}", Record({entry.key: entry for entry in values}))
        yield Advertised(
            offer, f"What {queue.name} offers here, in bytes and seconds. 1.79E+308 is INFINITY."
        )
        rules = [f"{queue.name} admits a job by these rules:", *(f"  - {each.meaning}" for each in demands)]
        yield Advertised(
            Entry(f"SgeAdmits_{stem}", all_of(each.condition for each in demands)), "\n".join(rules)
        )
        # In an attribute of its own: after this call, HTCondor no longer finds TARGET in the same expression.
        count = call("countMatches", target(names.WANTED), List((Attribute(offer.name),)))
        suits = any_of((compare(target(names.HAS_WANTED), "=!=", TRUE), compare(count, ">", Literal(0))))
        yield Advertised(
            Entry(f"SgeSuits_{stem}", suits), f"{queue.name} has all that the job asks of a queue."
        )


def slot_ads(cluster: Cluster, site: Mappings | None = None) -> list[ClassAd]:
    """The partitionable slot that each idle host would advertise under the generated configuration."""
    site = site or NO_SITE
    return [_slot_ad(setup, cluster, site) for setup in Setups(cluster, site)]


def _slot_ad(setup: Setup, cluster: Cluster, site: Mappings) -> ClassAd:
    host, size, naming = setup.host, setup.size, cluster.naming
    has_default_domain = naming.default_domain and not naming.ignore_fqdn and "." not in host.name
    machine = f"{host.name}.{naming.default_domain}" if has_default_domain else host.name
    own: dict[str, Node] = {
        "MyType": Literal("Machine"),
        "Name": text(f"slot1@{machine}"),
        "Machine": text(machine),
        "PartitionableSlot": TRUE,
        "State": Literal("Unclaimed"),
        "Activity": Literal("Idle"),
        "Start": setup.start,
        "Requirements": Attribute("START"),
    }
    if platform := platform_of(host.load.get("arch", ""), site.architectures):
        own["Arch"], own["OpSys"] = map(text, platform)
    for request in {**size.detected, **size.configured}:
        for prefix in ("", "Total", "TotalSlot"):
            own[prefix + slot_attribute(request)] = Literal(size.of(request))
    entries = (*map(Entry, own, own.values()), *(each.entry for each in setup.attributes))
    return ClassAd.from_entries({entry.key: entry for entry in entries})
