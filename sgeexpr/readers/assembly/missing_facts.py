"""What a dump leaves out: a kind that is wholly absent, or an object that is named but not given."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from sgeexpr.codes.dumps import SKIPPED
from sgeexpr.model import FACT_OF_KIND, Configuration, Fact, Kind
from sgeexpr.model.stock import STATIC_LOAD
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.status import Status
from sgeexpr.readers.dump import Dump, NameList

# The load values that a spooled host, or a listing without -F, has too.
_COLUMNS = STATIC_LOAD | {"load_avg", "np_load_avg", "mem_used", "swap_used"}


def with_gaps(draft: Configuration, dump: Dump, status: Status) -> Configuration:
    """Add to a configuration the facts that its dump lacks, and the findings of reading it."""
    given = _given(draft, dump)
    named = _named(draft)
    # qconf lets a quota rule name what does not exist, so a list of all that does exist overrules it.
    listed = dump.complete | {each.hint for each in dump.name_lists}
    for fact, names in _named_by_quotas(draft).items():
        if fact not in listed:
            named[fact].update(map(str.lower, names))
    for name_list in dump.name_lists:
        for fact, name in _listed(name_list, given, dump):
            named[fact].add(name)
    missing = {fact for fact in given if not given[fact] and fact not in dump.complete}
    missing |= {fact for fact in given if not named[fact] <= given[fact]}
    missing |= {
        fact for fact, known in _others(draft, dump, status) if not known and fact not in dump.complete
    }
    if Fact.HOSTS in missing and not dump.listings.hosts:  # qstat shows no host that has no queue
        missing.add(Fact.HOST_NAMES)
    diagnostics = tuple(dict.fromkeys(dump.diagnostics))
    missing |= dump.damaged
    lacks_instances = missing >= {Fact.HOST_GROUPS, Fact.STATES} and any(
        name.startswith("@") and name not in draft.host_groups
        for kind in (Kind.QUEUE, Kind.HOST_GROUP)
        for shown in draft.objects[kind].values()
        for name in fields.names(shown.get("hostlist", ""))
    )
    return replace(
        draft, missing=frozenset(missing), lacks_instances=lacks_instances, diagnostics=diagnostics
    )


def _given(draft: Configuration, dump: Dump) -> dict[Fact, set[str]]:
    given = {
        fact: {name.lower() for name, record in dump.objects[kind].items() if record.whole}
        for kind, fact in FACT_OF_KIND.items()
    }
    given[Fact.HOSTS] = {name.lower() for name, host in draft.exec_hosts.items() if host.configured}
    given[Fact.QUEUES] |= {each.queue.name.lower() for each in draft.instances if each.queue.configured}
    given[Fact.QUOTAS] = {each.name.lower() for each in draft.quota_sets}
    return given


def _named(draft: Configuration) -> dict[Fact, set[str]]:
    queues = {instance.queue for instance in draft.instances}
    accesses = {draft.access, *(pe.access for pe in draft.pes.values())}
    accesses |= {project.access for project in draft.projects.values()}
    accesses |= {level.access for level in (draft.global_host, *draft.exec_hosts.values(), *queues)}
    named: dict[Fact, Collection[str]] = {
        Fact.HOSTS: draft.exec_hosts,
        Fact.QUEUES: [queue.name for queue in queues],
        Fact.HOST_GROUPS: list(_groups_named(draft)),
        Fact.ACCESS_LISTS: [name for each in accesses for name in each.user_lists + each.xuser_lists],
        Fact.PROJECTS: [name for each in accesses for name in each.projects + each.xprojects],
        Fact.PES: [name for queue in queues for name in queue.pes],
        Fact.QUOTAS: (),
    }
    return {fact: {name.lower() for name in names} for fact, names in named.items()}


def _named_by_quotas(draft: Configuration) -> dict[Fact, list[str]]:
    rules = [rule for each in draft.quota_sets if each.enabled for rule in each.rules]
    return {
        Fact.HOST_GROUPS: [f"@{name}" for rule in rules for name in _groups(rule.hosts.patterns)],
        Fact.ACCESS_LISTS: [name for rule in rules for name in _groups(rule.users.patterns)],
    }


def _groups(patterns: tuple[str, ...]) -> list[str]:
    plain = (pattern.lstrip("!") for pattern in patterns if not any(mark in pattern for mark in "*?["))
    return [name[1:] for name in plain if name.startswith("@")]


def _groups_named(draft: Configuration) -> Iterator[str]:
    for shown in (*draft.objects[Kind.QUEUE].values(), *draft.objects[Kind.HOST_GROUP].values()):
        targets = [target for text in shown.values() for target in fields.overrides(text)[1]]
        yield from (
            name for name in (*fields.names(shown.get("hostlist", "")), *targets) if name.startswith("@")
        )


def _listed(name_list: NameList, given: Mapping[Fact, set[str]], dump: Dump) -> Iterator[tuple[Fact, str]]:
    """Yield each name of a list with its kind, which is the kind whose objects the list resembles most."""
    names = {name.lower() for name in name_list.names}
    yield from ((Fact.HOST_GROUPS, name) for name in names if name.startswith("@"))
    names = {name for name in names if "@" not in name}  # qselect's lines have made instances already
    if not names:
        return
    shared = {fact: len(names & known) for fact, known in given.items()}
    best = max(given, key=lambda fact: shared[fact] / (len(names) + len(given[fact]) - shared[fact]))
    if name_list.hint and names != given[best]:
        yield from ((name_list.hint, name) for name in names)
    elif shared[best]:  # several lists may have run together
        yield from ((best, name) for name in names if not any(name in known for known in given.values()))
    else:
        dump.report(SKIPPED("skipped these names: the dump has no object of any of them", name_list.span))


def _others(draft: Configuration, dump: Dump, status: Status) -> Iterator[tuple[Fact, bool]]:
    has_states = bool(dump.listings.queues) and status.rows.keys() >= status.places.keys()
    has_resources = any(":" in row.resources for row in status.rows.values())
    explained = sum(sum(job.slots.values()) for job in draft.jobs if job.slots and job.resources is not None)
    used = sum(instance.slots_used for instance in draft.instances)
    yield Fact.COMPLEXES, dump.has_all_complexes
    yield Fact.GLOBAL_HOST, draft.global_host.configured
    yield Fact.LOAD, any(not _COLUMNS.issuperset(host.load) for host in draft.exec_hosts.values())
    yield Fact.STATES, has_states
    yield Fact.USAGE, has_states and (has_resources or explained >= used)
    yield Fact.BOOTSTRAP, "ignore_fqdn" in dump.bootstrap
    hosts = (name.lower() for name in draft.exec_hosts)  # a site's DNS may know those that /etc/hosts lacks
    yield Fact.HOSTS_TABLE, bool(dump.hosts_table) and all(name in draft.hosts_table for name in hosts)
