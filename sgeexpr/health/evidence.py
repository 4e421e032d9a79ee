"""What a dump is enough to tell, and where in it a field stands."""

import re
from collections.abc import Collection, Mapping, Sequence

from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.conditions.hostnames import canonical_host
from sgeexpr.model import Fact, Host, Kind
from sgeexpr.readers import fields
from sgeexpr.wildcard.hostnames import fold_case

# A dump that has all of these is taken to be of the whole cluster, and not a paste of a few objects.
_OF_A_WHOLE_DUMP = {Fact.COMPLEXES, Fact.GLOBAL_HOST, Fact.HOSTS, Fact.QUEUES}


def names(cluster: Cluster, fact: Fact) -> Collection[str]:
    """The names of the objects of one kind that the dump shows."""
    if fact is Fact.QUEUES:
        return {*cluster.objects[Kind.QUEUE], *(queue.name for queue in cluster.index.queues.distinct)}
    return {
        Fact.HOSTS: cluster.exec_hosts.keys(),
        Fact.HOST_GROUPS: cluster.host_groups.keys(),
        Fact.ACCESS_LISTS: cluster.access_lists.keys(),
        Fact.PROJECTS: cluster.projects.keys(),
        Fact.PES: cluster.pes.keys(),
    }[fact]


def names_all(cluster: Cluster, fact: Fact) -> bool:
    """Whether an object of this kind that the dump does not show does not exist."""
    dump, shown = cluster.dump, set(names(cluster, fact))
    if dump and fact not in dump.damaged:
        lists = (set(each.names) for each in dump.name_lists)
        if fact in dump.complete or shown in lists:
            return True
    return not cluster.missing & {fact, *_OF_A_WHOLE_DUMP}


def has_all_instances(cluster: Cluster) -> bool:
    """Whether the dump shows every queue, with its configuration and all its hosts."""
    queues = cluster.index.queues.distinct
    is_shown = names_all(cluster, Fact.QUEUES) and Fact.QUEUES not in cluster.missing
    return is_shown and not cluster.lacks_instances and all(queue.configured for queue in queues)


def nested_groups(cluster: Cluster) -> Mapping[str, Sequence[str]]:
    """The groups in each host group's hostlist, all by their names in lower case."""

    def build() -> dict[str, list[str]]:
        return {
            fold_case(name): [fold_case(each) for each in fields.names(shown["hostlist"]) if each[0] == "@"]
            for name, shown in cluster.objects[Kind.HOST_GROUP].items()
            if "hostlist" in shown
        }

    return cluster.index.kept("nested groups", build)


def host_key(cluster: Cluster, name: str) -> str:
    """What all the spellings of a host's name, or of a host group's, have in common."""
    if name.startswith("@"):
        return fold_case(name)
    return cluster.naming.normalise(canonical_host(name, cluster) or name)


def hosts_of(cluster: Cluster, item: str) -> set[str] | None:
    """The normalised names of the hosts that an item of a hostlist stands for. None if not all are shown."""
    if not item.startswith("@"):
        return {host_key(cluster, item)}
    nested, reached = nested_groups(cluster), [fold_case(item)]
    for group in reached:
        if group not in nested:
            return None
        reached += set(nested[group]).difference(reached)
    hosts = next(hosts for name, hosts in cluster.host_groups.items() if fold_case(name) == reached[0])
    return set(map(cluster.naming.normalise, hosts))


def place(cluster: Cluster, kind: Kind, name: str, field: str = "", text: str = "") -> Span | None:
    """Where an object's field stands, or some text in its value. Failing that, where the object starts."""
    shown = cluster.dump.objects[kind].get(name) if cluster.dump else None
    start = shown and shown.span
    if not (shown and start and name in start.line_text):
        return None  # in JSON, all objects share the place of the first brace
    if field not in shown.fields:
        return start
    line = re.compile(rf"(?m)^ *({re.escape(field)}) +((?:.*\\ *\n)*.*)").search(
        start.source.text, start.start
    )
    return within(start.source, line, text) if line else start


def within(source: Source, line: re.Match[str], text: str) -> Span:
    """Where some text stands in a field's value, which is the second group. Failing that, its name."""
    if text and (offset := line[2].find(text)) >= 0:
        return Span(source, line.start(2) + offset, line.start(2) + offset + len(text))
    return Span(source, *line.span(1))


def place_of_host(cluster: Cluster, host: Host, field: str = "", text: str = "") -> Span | None:
    return place(cluster, Kind.HOST, host.name, field, text)
