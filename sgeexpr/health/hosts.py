"""Checks on execution hosts and host groups."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from graphlib import CycleError, TopologicalSorter

from sgeexpr.cluster import Cluster
from sgeexpr.codes import health as codes
from sgeexpr.common.diagnostics import Diagnostic, note_if
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import ResourceCondition, default_charges
from sgeexpr.health.evidence import has_all_instances, hosts_of, nested_groups, place, place_of_host
from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Complex, Fact, Host, Instance, Kind, Level, Scope, Type
from sgeexpr.wildcard.hostnames import fold_case

_FAR_ABOVE = 2  # slots for each core; hardware threads already count as cores in num_proc
_COUNT = Complex("slots", "s", Type.INT)


def slots_of(level: Level) -> float:
    """The slots of a queue or host. A host that sets none has no limit."""
    return read_amount(level.values["slots"], _COUNT) if "slots" in level.values else math.inf


def too_many_slots(cluster: Cluster) -> Iterator[Diagnostic]:
    """Find hosts with far more slots than cores. Those that are alike share one finding."""
    alike: dict[tuple[float, float, tuple[str, ...]], list[Host]] = defaultdict(list)
    quotas = cache(partial(_slot_quotas, cluster))  # slow on a large site, and seldom needed
    counts = [each for each in default_charges(cluster) if each.complex.type is Type.INT]
    for host, instances in _competing(cluster).items():
        cores = read_amount(host.load.get("num_proc", "0"), _COUNT)
        largest = max(instances, key=lambda each: slots_of(each.queue))
        if slots_of(largest.queue) >= _FAR_ABOVE * cores:
            instances = [largest]
        slots = sum(slots_of(each.queue) for each in instances)
        slots = min(slots, _room(cluster, host, counts))
        if not (host.configured and 0 < _FAR_ABOVE * cores <= slots):
            continue
        slots = min(slots, *(quotas().get(each, math.inf) for each in instances))
        if _FAR_ABOVE * cores <= slots:
            alike[cores, slots, tuple(each.queue.name for each in instances)].append(host)
    for (cores, slots, queues), hosts in alike.items():
        subject = f"{listing(queues)} {'gives' if len(queues) == 1 else 'together give'}"
        advice = f"run `qconf -mattr exechost complex_values slots={cores:g} {hosts[0]}`"
        advice += ", and likewise for the others" * (len(hosts) > 1)
        advice += ", unless a quota that the dump lacks caps them" * (Fact.QUOTAS in cluster.missing)
        span = place(cluster, Kind.QUEUE, queues[0], "slots")
        message = f"{subject} {slots:g} slots to a host with {cores:g} cores ({listing(hosts, 3)})"
        yield note_if(len(queues) > 1, codes.TOO_MANY_SLOTS(message, span, advice))


def _competing(cluster: Cluster) -> dict[Host, list[Instance]]:
    """The instances on each host whose jobs would all use its cores at once."""
    by_host: dict[Host, list[Instance]] = defaultdict(list)
    for each in cluster.instances:
        if each.queue.configured and ("BATCH" in each.queue.qtype or each.queue.pes) and slots_of(each.queue):
            by_host[each.host].append(each)
    for instances in by_host.values():
        lists = " ".join(each.queue.fields.get("subordinate_list", "") for each in instances)
        subordinate = set(re.split(r"[\s,=:()]+", lists))
        instances[:] = [each for each in instances if each.queue.name not in subordinate] or instances[:1]
    return by_host


def _room(cluster: Cluster, host: Host, counts: Sequence[ResourceCondition]) -> float:
    """The slots that a host's capacities allow. Some sites count cores with a consumable of their own."""
    return min(
        (
            read_amount(level.values[each.complex.name], each.complex) // each.amount
            for each in counts
            for level in (host, cluster.global_host)
            if each.complex.name in level.values
        ),
        default=math.inf,
    )


def _slot_quotas(cluster: Cluster) -> dict[Instance, float]:
    """The least of the quotas on each instance that count the slots of all users together."""
    found: dict[Instance, float] = {}
    for quota in (quota for each in cluster.quotas.sets for quota in each):
        is_shared = quota.definition.users in (Scope(), Scope(("*",)))
        for limit in (each for each in quota.limits if is_shared and each.complex.name == "slots"):
            for each in cluster.index.members(quota.instances):
                found[each] = min(found.get(each, math.inf), float(cluster.quotas.ceiling(limit, each.host)))
    return found


def without_queues(cluster: Cluster) -> Iterator[Diagnostic]:
    used = set(cluster.index.hosts.distinct)
    if has_all_instances(cluster) and (
        idle := [each for each in cluster.exec_hosts.values() if each not in used]
    ):
        advice = "add it to a queue's hostlist, or to a host group in one"
        yield codes.HOST_WITHOUT_QUEUE(
            f"no queue is on {listing(idle)}", place_of_host(cluster, idle[0]), advice
        )


def reports_load(host: Host) -> bool:
    return "load_avg" in host.load or "np_load_avg" in host.load


def without_load(cluster: Cluster) -> Iterator[Diagnostic]:
    """Find hosts that report no load. Others must show theirs, since some kinds of dump show none."""
    hosts, normalise = cluster.exec_hosts.values(), cluster.naming.normalise
    shown = {normalise(name) for name, each in cluster.objects[Kind.HOST].items() if "load_values" in each}
    shown.update(normalise(row.name) for row in (cluster.dump.listings.hosts if cluster.dump else ()))
    silent = [host for host in hosts if normalise(host.name) in shown and not reports_load(host)]
    if silent and any(map(reports_load, hosts)):
        message = f"no load values come from the host{'s' * (len(silent) > 1)} {listing(silent)}"
        span = place_of_host(cluster, silent[0], "load_values")
        yield codes.HOST_WITHOUT_LOAD(message, span, "check that sge_execd runs there")


def cannot_submit(cluster: Cluster) -> Iterator[Diagnostic]:
    if cluster.submit_hosts is None:
        return
    normalise = cluster.naming.normalise
    allowed = set(map(normalise, cluster.submit_hosts))
    if hosts := [host for host in cluster.index.hosts.distinct if normalise(host.name) not in allowed]:
        message = f"jobs cannot submit jobs on {listing(hosts)}, which `qconf -ss` does not list"
        yield codes.CANNOT_SUBMIT(message, None, f"if workflows are to run there, run `qconf -as {hosts[0]}`")


def empty_groups(cluster: Cluster) -> Iterator[Diagnostic]:
    texts = [text for shown in cluster.objects[Kind.QUEUE].values() for text in shown.values()]
    texts += [rule.text for each in cluster.quota_sets if each.enabled for rule in each.rules]
    used = set(re.findall(r"@[^\s,=\[\]{}]+", fold_case(" ".join(texts))))
    for name, hosts in cluster.host_groups.items():
        if not hosts and hosts_of(cluster, name) is not None:
            span = place(cluster, Kind.HOST_GROUP, name, "hostlist")
            finding = codes.EMPTY_GROUP(f"the host group {name} has no hosts", span)
            yield note_if(fold_case(name) not in used, finding)


def cyclic_groups(cluster: Cluster) -> Iterator[Diagnostic]:
    try:
        TopologicalSorter(nested_groups(cluster)).prepare()
    except CycleError as error:
        first, *others = reversed(error.args[1])
        message = f"the host group {first} contains {', which contains '.join(others[:10])}"
        span = place(cluster, Kind.HOST_GROUP, first, "hostlist", others[0])
        yield codes.CYCLIC_GROUPS(message, span, "take one of these groups out of the other")


CHECKS = (too_many_slots, without_queues, without_load, cannot_submit, empty_groups, cyclic_groups)
