"""Checks on queues and parallel environments."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from sgeexpr.checking.explanation import state_words
from sgeexpr.cluster import Cluster
from sgeexpr.codes import health as codes
from sgeexpr.common.diagnostics import Diagnostic, Severity
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.health.evidence import has_all_instances, hosts_of, place
from sgeexpr.health.hosts import reports_load, slots_of
from sgeexpr.matching.access import members_of
from sgeexpr.model import Access, Fact, Host, Instance, Kind, ParallelEnvironment
from sgeexpr.readers import fields

_STATES = {
    "E": "`qstat -f -explain E` gives the reason; mend that, and then run `qmod -cq QUEUE`",
    "d": "`qmod -e QUEUE` enables it again",
    "s": "`qmod -usq QUEUE` resumes it",
    "u": "check that sge_execd runs there",
    "o": "it was deleted, and goes when its last job ends",
    "a": "`qstat -f -explain a` names the load threshold",
    "A": "`qstat -f -explain A` names the suspend threshold",
}


class _Override(NamedTuple):
    """A value in brackets, such as `[@rack1=8]`."""

    field: str
    target: str
    hosts: Collection[str] | None  # normalised; None for a group whose members are not all shown


def _by_queue(cluster: Cluster) -> dict[str, list[Instance]]:
    queues: dict[str, list[Instance]] = {name: [] for name in cluster.objects[Kind.QUEUE]}
    for instance in cluster.instances:
        queues.setdefault(instance.queue.name, []).append(instance)
    return queues


def _spans_known_hosts(cluster: Cluster, queue: str) -> bool:
    hostlist = cluster.objects[Kind.QUEUE].get(queue, {}).get("hostlist")
    return hostlist is not None and all(
        hosts_of(cluster, item) is not None for item in fields.names(hostlist)
    )


def _overrides(cluster: Cluster, queue: str) -> Iterator[_Override]:
    for field, text in cluster.objects[Kind.QUEUE].get(queue, {}).items():
        for target in fields.overrides(text)[1]:
            yield _Override(field, target, hosts_of(cluster, target))


def useless_queues(cluster: Cluster) -> Iterator[Diagnostic]:
    barrier = cache(lambda *levels: _barrier(cluster, levels))
    quotas = _closed_by_quotas(cluster)
    for name, instances in _by_queue(cluster).items():
        closed: dict[tuple[str, str], list[Instance]] = defaultdict(list)
        for each in instances:
            levels = (cluster.access, cluster.global_host.access, each.host.access, each.queue.access)
            if each.queue.configured and (fault := _lack(each) or barrier(*levels) or quotas.get(each)):
                closed[fault].append(each)
        is_whole = _spans_known_hosts(cluster, name) and sum(map(len, closed.values())) == len(instances)
        if is_whole:
            faults = list(closed) or [("hostlist", "it is on no host")]
            message = f"{name} can take no job: {listing(reason for _, reason in faults)}"
            advice = "mend that, or delete the queue so that qsub refuses its jobs"
            yield codes.USELESS_QUEUE(message, place(cluster, Kind.QUEUE, name, faults[0][0]), advice)
            continue
        for (field, reason), some in closed.items():
            message = f"{listing(some, 3)} can take no job: {reason}"
            yield codes.USELESS_INSTANCE(message, place(cluster, Kind.QUEUE, name, field))


def _lack(instance: Instance) -> tuple[str, str] | None:
    """The field, and the reason, if an instance lacks what every job needs."""
    queue = instance.queue
    if slots_of(queue) < 1:
        return "slots", "slots is 0"
    if slots_of(instance.host) < 1:
        return "hostlist", "the host's complex_values have slots=0"
    if not (queue.qtype or queue.pes or queue.checkpoints):
        return "qtype", "qtype, pe_list and ckpt_list are all NONE"
    return None


def _barrier(cluster: Cluster, levels: Sequence[Access]) -> tuple[str, str] | None:
    """The field, and the reason, if the lists of an instance's levels let nobody in."""
    barred = members_of((name for each in levels for name in each.xuser_lists), cluster)
    for access in levels:
        if access.user_lists and cluster.access_lists.keys() >= set(access.user_lists):
            admitted = members_of(access.user_lists, cluster)
            users, groups = admitted.users, admitted.groups
            if set(users) <= set(barred.users) and set(groups) <= set(barred.groups):
                who = "everybody in {} is also in xuser_lists" if users or groups else "nobody is in {}"
                return "user_lists", who.format(f"user_lists ({listing(access.user_lists)})")
        if access.projects and set(access.projects) <= {name for each in levels for name in each.xprojects}:
            return "projects", f"each of its projects ({listing(access.projects)}) is also in xprojects"
    return None


def _closed_by_quotas(cluster: Cluster) -> dict[Instance, tuple[str, str]]:
    """The instances on which the first rule of a quota set applies to every job, and allows no slot."""
    found: dict[Instance, tuple[str, str]] = {}
    for quotas in cluster.quotas.sets if Fact.HOST_GROUPS not in cluster.missing else ():
        left = cluster.index.everything
        for quota in quotas:
            rule = quota.definition
            is_for_all = rule.users.patterns in ((), ("*",)) and not (
                rule.projects.patterns or rule.pes.patterns
            )
            if is_for_all and any(each.complex.name == "slots" and each.text == "0" for each in quota.limits):
                reason = "qname", f"the quota rule {quota.label} allows no slot"
                found |= dict.fromkeys(cluster.index.members(left & quota.instances), reason)
            left &= ~quota.instances
    return found


def ambiguous_instances(cluster: Cluster) -> Iterator[Diagnostic]:
    for name, instances in _by_queue(cluster).items():
        targets: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))  # by host and field
        for field, target, hosts in _overrides(cluster, name):
            for host in hosts or ():
                targets[host][field].append(target)
        clashes: dict[tuple[str, ...], list[Instance]] = defaultdict(list)
        for each in instances:
            for field, found in targets[cluster.naming.normalise(each.host.name)].items():
                if len(found) > 1 and all(target.startswith("@") for target in found):
                    clashes[field, *found].append(each)
        for (field, *groups), some in clashes.items():
            yield _clash(cluster, name, field, groups, some)
        explained = {each for some in clashes.values() for each in some}
        if others := [each for each in instances if "c" in each.state and each not in explained]:
            message = f"the configuration of {listing(others, 3)} is ambiguous, so no job runs there"
            yield codes.AMBIGUOUS_INSTANCE(message, None, "`qstat -f -explain c` names the field")


def _clash(cluster: Cluster, queue: str, field: str, groups: list[str], some: list[Instance]) -> Diagnostic:
    effect = "only the default holds there" if field == "complex_values" else "no job runs there"
    finding = codes.AMBIGUOUS_INSTANCE(
        f"{field} is ambiguous for {listing(some, 3)}, as {listing(groups)} each set it, so {effect}",
        place(cluster, Kind.QUEUE, queue, field, f"[{groups[-1]}="),
        f"add [{some[0].host}=VALUE], or keep each host in one of these groups",
    )
    return replace(finding, severity=Severity.WARNING) if field == "complex_values" else finding


def unused_overrides(cluster: Cluster) -> Iterator[Diagnostic]:
    for name, instances in _by_queue(cluster).items():
        own = {cluster.naming.normalise(each.host.name) for each in instances}
        for field, target, hosts in _overrides(cluster, name) if _spans_known_hosts(cluster, name) else ():
            if own and hosts and own.isdisjoint(hosts):
                yield codes.UNUSED_OVERRIDE(
                    f"{name} sets {field} for {target}, but is not on it",
                    place(cluster, Kind.QUEUE, name, field, f"[{target}="),
                    f"add {target} to the hostlist, or take this value out",
                )


def csh(cluster: Cluster) -> Iterator[Diagnostic]:
    for name, instances in _by_queue(cluster).items():
        with_scripts = (each for each in instances if "BATCH" in each.queue.qtype or each.queue.pes)
        if some := [each for each in with_scripts if each.queue.starts_csh(has_interpreter_line=True)]:
            where = name if len(some) == len(instances) else listing(some, 3)
            yield codes.CSH(
                f"in {where}, csh reads every script that has no -S, whatever its #! line says",
                place(cluster, Kind.QUEUE, name, "shell", some[0].queue.fields["shell"]),
                f"run `qconf -mattr queue shell_start_mode unix_behavior {name}`",
            )


def out_of_service(cluster: Cluster) -> Iterator[Diagnostic]:
    """Find instances that are out of service, other than by a calendar or an alarm for lack of load."""
    by_queue = _by_queue(cluster)
    for letter, advice in _STATES.items():
        some = [each for each in cluster.instances if letter in each.state]
        some = [
            each for each in some if letter not in "aA" or ("u" not in each.state and reports_load(each.host))
        ]
        counts = Counter(each.queue.name for each in some)
        whole = [name for name, count in counts.items() if count == len(by_queue[name]) > 1]
        if names := [*whole, *(str(each) for each in some if each.queue.name not in whole)]:
            message = f"{listing(names)} {'is' if len(names) == 1 else 'are'} {state_words(letter)}"
            finding = codes.OUT_OF_SERVICE(message, None, advice)
            yield replace(finding, severity=Severity.WARNING) if letter == "E" else finding


def useless_pes(cluster: Cluster) -> Iterator[Diagnostic]:
    for pe in cluster.pes.values():
        if fault := _fault_of(cluster, pe):
            field, message, advice = fault
            yield codes.USELESS_PE(message, place(cluster, Kind.PE, pe.name, field), advice)


def _fault_of(cluster: Cluster, pe: ParallelEnvironment) -> tuple[str, str, str] | None:
    subject, least = f"the parallel environment {pe.name}", pe.slots_per_host or 1
    if pe.slots < least:
        message = f"{subject} has {counted(pe.slots, 'slot')} in all, and a job needs at least {least}"
        return "slots", message, f"run `qconf -mattr pe slots 9999 {pe.name}`"
    if not has_all_instances(cluster):
        return None
    slots: dict[Host, float] = defaultdict(float)
    for each in cluster.index.members(cluster.index.offering(pe.name)):
        slots[each.host] += slots_of(each.queue)
    if not slots:
        advice = f"run `qconf -aattr queue pe_list {pe.name} QUEUE`, or delete it"
        return "pe_name", f"no queue has {subject} in its pe_list", advice
    most = max(min(count, slots_of(host)) for host, count in slots.items())
    if 0 < most < least and Fact.HOSTS not in cluster.missing:
        message = f"{subject} puts {least} slots on each host, but its hosts have at most {most:g}"
        return "allocation_rule", message, "lower the allocation_rule, or offer it in a larger queue"
    return None


CHECKS = (useless_queues, ambiguous_instances, unused_overrides, csh, out_of_service, useless_pes)
