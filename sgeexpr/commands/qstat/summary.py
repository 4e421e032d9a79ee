"""`qstat -g c`: the slots of each cluster queue, by what can be done with them."""

from collections import defaultdict
from collections.abc import Iterator

from sgeexpr.cluster import Cluster
from sgeexpr.commands import answer
from sgeexpr.commands.instances import total_slots
from sgeexpr.commands.resources import ResourceView
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.matching.alarms import state_of
from sgeexpr.model import Fact, Instance, Kind, QueueSummary

_BY_ITSELF, _BY_HAND = set("aoACDS"), set("cdsuE")  # the states that pass, and those that someone must clear


def totals(cluster: Cluster, selected: list[Instance]) -> list[QueueSummary]:
    """The totals of each cluster queue that has a selected instance, or has no instance at all."""
    members = defaultdict(list)
    for instance in cluster.instances:
        members[instance.queue.name].append(instance)
    names = {each.queue.name for each in selected} | (cluster.objects[Kind.QUEUE].keys() - members.keys())
    reader = ResourceView(cluster, as_qstat=True, only=("np_load_avg",))
    return [_totals(name, members[name], cluster, reader) for name in sorted(names)]


def _totals(name: str, instances: list[Instance], cluster: Cluster, reader: ResourceView) -> QueueSummary:
    by_hand, by_itself, free = [], [], 0
    for each in instances:
        state = set(state_of(each, cluster.complexes, scaled=False))
        if state & _BY_HAND:
            by_hand.append(each)
        elif state & _BY_ITSELF:
            by_itself.append(each)
        else:
            free += total_slots(each) - each.slots_used
    return QueueSummary(
        name,
        _load(instances, reader),
        sum(each.slots_used for each in instances),
        sum(each.slots_reserved for each in instances),
        max(0, free),
        *(sum(map(total_slots, group)) for group in (instances, by_itself, by_hand)),
    )


def _load(instances: list[Instance], reader: ResourceView) -> float | None:
    weighted, slots = 0.0, 0
    for instance in instances:
        for resource in reader.of_instance(instance).values():
            if isinstance(resource.value, float):
                weighted += resource.value * total_slots(instance)
                slots += total_slots(instance)
    return weighted / slots if slots else None


def gaps(cluster: Cluster) -> list[Diagnostic]:
    """Warn of the columns that the dump cannot fill."""
    found = answer.gaps(cluster, "which slots are used or closed", Fact.STATES)
    if not any("np_load_avg" in host.load for host in cluster.exec_hosts.values()):
        found += answer.gaps(cluster, "the load", Fact.LOAD)
    return found


def lines(queues: list[QueueSummary], width: int) -> Iterator[str]:
    """The table as qstat prints it."""
    yield f"{'CLUSTER QUEUE':{width}.{width}}  CQLOAD   USED    RES  AVAIL  TOTAL aoACDS  cdsuE  "
    yield "-" * max(80, 44 + width)
    for name, load, *counts in queues:
        cells = "".join(f"{count:6} " for count in counts)
        yield f"{name:{width}.{width}} {'-NA-' if load is None else format(load, '.2f'):>7} {cells}"


def row(queue: QueueSummary) -> answer.Row:
    """One cluster queue's totals, for JSON."""
    return queue._asdict()
