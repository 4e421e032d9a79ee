"""What the generated configuration does not carry over. It concerns the site, not any one request."""

from collections.abc import Iterator

from bridge.account import Entry, outcomes
from bridge.site.defaults import changes, resource_of
from bridge.site.model import Mappings, Use
from bridge.trees.offers import offers_of
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import default_charges
from sgeexpr.model import Fact

_QUEUE_POLICIES = (
    *("load_thresholds", "suspend_thresholds", "subordinate_list", "calendar"),
    *("prolog", "epilog", "starter_method", "suspend_method", "resume_method", "terminate_method"),
)
_NEEDED = (Fact.COMPLEXES, Fact.GLOBAL_HOST, Fact.HOSTS, Fact.HOST_GROUPS, Fact.QUEUES, Fact.ACCESS_LISTS)
_EACH_ALONE = "START holds each job to it, but does not add up what several jobs take"


def gaps(cluster: Cluster, site: Mappings) -> list[Entry]:
    return [
        *_of_dump(cluster),
        *_of_complexes(cluster, site),
        *_of_queues(cluster),
        *_of_users(cluster, site),
    ]


def _of_dump(cluster: Cluster) -> Iterator[Entry]:
    reason = "set FILESYSTEM_DOMAIN and UID_DOMAIN alike on every host, the submit hosts too"
    yield outcomes.SHARED_USERS("shared files and users", reason)
    for fact in filter(cluster.missing.__contains__, _NEEDED):
        yield outcomes.NOT_IN_DUMP(fact.description, f"{fact.advice} to the dump")


def _of_complexes(cluster: Cluster, site: Mappings) -> Iterator[Entry]:
    resources = {complex: resource_of(complex, cluster, site) for complex in offers_of(cluster).requestable}
    if frozen := [
        c.name for c, resource in resources.items() if resource.is_advertised and changes(c, cluster)
    ]:
        reason = f"{listing(frozen, 20)} keep the dump's values, unless a STARTD_CRON job updates them"
        yield outcomes.LOAD_VALUE("load values", reason)
    for default in default_charges(cluster):
        use = resource_of(default.complex, cluster, site).to
        if default.complex.name != "slots" and use in (Use.MACHINE_RESOURCE, Use.ATTRIBUTE):
            yield outcomes.UNCOUNTED(f"the default {default}", _EACH_ALONE)
    for complex, resource in resources.items():
        is_shared = complex.is_consumable and complex.name in cluster.global_host.values
        if is_shared and resource.to is not Use.CONCURRENCY_LIMIT:
            yield outcomes.UNCOUNTED(f"the global capacity of {complex.name}", _EACH_ALONE)
        elif not is_shared and resource.to is Use.CONCURRENCY_LIMIT:
            reason = f"it has no global capacity; set {resource.name.upper()}_LIMIT on the central manager"
            yield outcomes.UNCOUNTED(f"the concurrency limit for {complex.name}", reason)


def _of_queues(cluster: Cluster) -> Iterator[Entry]:
    queues = cluster.index.queues.distinct
    if queues:
        yield outcomes.UNCOUNTED("each queue's slots and other capacities", _EACH_ALONE)
    elif cluster.exec_hosts:
        yield outcomes.NOT_IN_DUMP("the queues", "with none in the dump, START is false on every host")
    if limited := sorted({q.name for q in queues if q.limits.get("h_rt", "INFINITY").upper() != "INFINITY"}):
        yield outcomes.POLICY(f"h_rt of {listing(limited)}", "a job that asks for no h_rt is not stopped")
    for field in _QUEUE_POLICIES:
        if having := sorted({q.name for q in queues if q.fields.get(field, "NONE").upper() != "NONE"}):
            yield outcomes.POLICY(f"{field} of {listing(having)}", "write the pool's own policy for it")
    if closed := cluster.index.in_states("dD").bit_count():
        yield outcomes.POLICY("queue states", f"{counted(closed, 'disabled instance')} will take jobs")


def _of_users(cluster: Cluster, site: Mappings) -> Iterator[Entry]:
    for quota_set in cluster.quota_sets:
        if quota_set.enabled:
            yield outcomes.UNCOUNTED(f"the quota set {quota_set.name}", _EACH_ALONE)
    entries = {entry for each in cluster.access_lists.values() for entry in each.entries}
    if groups := sorted(e for e in entries if e.startswith("@") and e[1:] not in site.unix_groups):
        reason = (
            "START believes the job's SgeUnixGroups; list the members under [unix_groups] in the site file"
        )
        yield outcomes.CLAIMED(f"the Unix groups {listing(groups)}", reason)
