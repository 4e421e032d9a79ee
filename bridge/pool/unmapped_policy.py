"""What the generated configuration does not carry over. It concerns the site, not any one request."""

import math
from collections.abc import Iterator, Sequence

from bridge.account import Entry, outcomes
from bridge.pool.sizes import HARD_MEMORY_LIMITS, queue_limit, sizes_of
from bridge.site.defaults import changes, resource_of
from bridge.site.model import Mappings, Use
from bridge.trees.offers import offers_of
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import default_charges
from sgeexpr.model import Fact, Kind, Type
from sgeexpr.surface import QUEUE_LIMITS

# Each setting of a queue that is not carried over, with what HTCondor has in its place.
_QUEUE_POLICIES = {
    "load_thresholds": "a host takes jobs whatever its load, unless you add a test of TotalLoadAvg to START",
    "suspend_thresholds": "no job is suspended for load, unless you set SUSPEND and CONTINUE",
    "subordinate_list": "no queue suspends another; a host's RANK can preempt jobs instead",
    "calendar": "the queue is always open, unless you add a test of ClockDay and ClockMin to START",
    "prolog": "it is not run; see USER_JOB_WRAPPER and the starter's hook PREPARE_JOB",
    "epilog": "it is not run; see USER_JOB_WRAPPER and the starter's hook JOB_EXIT",
    "starter_method": "it is not run; see USER_JOB_WRAPPER",
    **dict.fromkeys(
        ("suspend_method", "resume_method", "terminate_method"), "HTCondor sends its own signals"
    ),
}
_NEEDED = (Fact.COMPLEXES, Fact.GLOBAL_HOST, Fact.HOSTS, Fact.HOST_GROUPS, Fact.QUEUES, Fact.ACCESS_LISTS)
# Each setting that shares the cluster among users, with what HTCondor has in its place.
_SHARING = {
    "maxujobs": "condor_userprio -setceiling limits the cores that a user's jobs take",
    "max_u_jobs": "MAX_JOBS_PER_OWNER is the nearest setting, but counts each task of an array",
    "max_jobs": "MAX_JOBS_SUBMITTED is the nearest setting, but counts each task of an array",
    "max_aj_instances": "SUBMIT_FACTORY_JOBS_BY_DEFAULT and max_materialize can limit an array's tasks",
    "max_reservation": "no host is kept free for a large job; run condor_defrag to make room for such jobs",
    "weight_tickets_share": "the share tree is lost, and all users get equal shares; see GROUP_QUOTA_DYNAMIC",
    "weight_tickets_functional": "all users get equal shares; see condor_userprio -setfactor",
}
_STOCK_AJ_INSTANCES = 2000
_EACH_ALONE = "each job must fit, but what several jobs take is not added up"


def gaps(cluster: Cluster, site: Mappings) -> list[Entry]:
    """What the configuration assumes, and the settings of the cluster that it does not carry over."""
    return [
        *_of_dump(cluster),
        *_of_complexes(cluster, site),
        *_of_queues(cluster),
        *_of_users(cluster, site),
        *_of_sharing(cluster),
        *_of_hosts(cluster, site),
    ]


def site_losses(cluster: Cluster, site: Mappings, unconfigured: int = 0) -> list[Entry]:
    """The losses among `gaps`. `unconfigured` is how many slots lack the generated configuration."""
    losses = [entry for entry in gaps(cluster, site) if entry.is_loss]
    if unconfigured:
        reason = "there a job is held above the memory that it books, which is 128 MiB if it asks for none"
        losses.insert(0, outcomes.HARD_CAP(f"{counted(unconfigured, 'slot')} with no configuration", reason))
    return losses


def has_spanning_jobs(cluster: Cluster) -> bool:
    return not all(pe.on_one_host for pe in cluster.pes.values())


def _uncounted(subject: str, items: Sequence[object]) -> Iterator[Entry]:
    if items:
        yield outcomes.UNCOUNTED(subject, f"for {listing(items, 20)}, {_EACH_ALONE}")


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
        reason = f"the hosts keep the dump's {listing(frozen, 20)}, unless a STARTD_CRON job sends new values"
        yield outcomes.LOAD_VALUE("load values", reason)
    if maps := [c.name for c, each in resources.items() if c.type is Type.RSMAP and each.to is not Use.GPUS]:
        yield outcomes.RESOURCE_IDS(f"the RSMAPs {listing(maps)}", "jobs book a count, and are given no ids")
    defaults = (each for each in default_charges(cluster) if each.complex.name != "slots")
    unbooked = (Use.MACHINE_RESOURCE, Use.ATTRIBUTE)
    yield from _uncounted(
        "the defaults of consumables",
        [d for d in defaults if resource_of(d.complex, cluster, site).to in unbooked],
    )
    for complex, resource in resources.items():
        is_shared = complex.is_consumable and complex.name in cluster.global_host.values
        if is_shared and resource.to is not Use.CONCURRENCY_LIMIT:
            yield outcomes.UNCOUNTED(f"the global capacity of {complex.name}", _EACH_ALONE)
        elif not is_shared and resource.to is Use.CONCURRENCY_LIMIT:
            reason = f"it has no global capacity; set {resource.name.upper()}_LIMIT on the central manager"
            yield outcomes.UNCOUNTED(f"the concurrency limit for {complex.name}", reason)


def _of_queues(cluster: Cluster) -> Iterator[Entry]:
    queues = cluster.index.queues.distinct
    if not queues and cluster.exec_hosts:
        yield outcomes.NOT_IN_DUMP("the queues", "with none in the dump, START is false on every host")
    consumables = {each.name for each in cluster.complexes if each.is_consumable} - {"slots"}
    capacities = {f"{name} in {queue.name}" for queue in queues for name in consumables & queue.values.keys()}
    yield from _uncounted("the capacities of queues", sorted(capacities))
    for limit in (name for name in QUEUE_LIMITS if name not in ("h_rt", *HARD_MEMORY_LIMITS)):
        if having := sorted({queue.name for queue in queues if queue_limit(queue, limit) < math.inf}):
            reason = "a job that asks for more is still turned away, but a running job is not held to it"
            yield outcomes.POLICY(f"{limit} of {listing(having)}", reason)
    for field, advice in _QUEUE_POLICIES.items():
        if having := sorted({q.name for q in queues if q.fields.get(field, "NONE").upper() != "NONE"}):
            yield outcomes.POLICY(f"{field} of {listing(having)}", advice)
    if closed := cluster.index.in_states("dD").bit_count():
        yield outcomes.POLICY(
            "the queues' states", f"{counted(closed, 'disabled queue instance')} will take jobs"
        )


def _of_users(cluster: Cluster, site: Mappings) -> Iterator[Entry]:
    yield from _uncounted("quota sets", [each.name for each in cluster.quota_sets if each.enabled])
    entries = {entry for each in cluster.access_lists.values() for entry in each.entries}
    if groups := sorted(e for e in entries if e.startswith("@") and e[1:] not in site.unix_groups):
        reason = "a job could claim any group, unless the site file lists its members under [unix_groups]"
        yield outcomes.CLAIMED(f"the Unix groups {listing(groups)}", reason)


def _of_sharing(cluster: Cluster) -> Iterator[Entry]:
    if not {"maxujobs", "max_u_jobs"} <= cluster.settings.keys():
        reason = "none is taken to be set; add the output of `qconf -sconf` and `qconf -ssconf` to the dump"
        yield outcomes.CONFIGURED("fair share and limits on jobs", reason)
    for setting, advice in _SHARING.items():
        if (value := cluster.limit(setting)) and (setting, value) != (
            "max_aj_instances",
            _STOCK_AJ_INSTANCES,
        ):
            yield outcomes.SHARING(f"{setting} {value}", advice)
    objects = (
        each for kind in (Kind.USER, Kind.PROJECT, Kind.ACCESS_LIST) for each in cluster.objects[kind].items()
    )
    if favoured := [name for name, fields in objects if fields.get("oticket", "0") != "0"]:
        yield outcomes.SHARING(
            f"the override tickets of {listing(favoured)}", "see condor_userprio -setfactor"
        )


def _of_hosts(cluster: Cluster, site: Mappings) -> Iterator[Entry]:
    if cluster.instances:
        reason = "they hold for a job's resident memory, not its virtual memory, and are checked every 30 s"
        yield outcomes.LATE_LIMIT(f"the limits {listing(HARD_MEMORY_LIMITS)}", reason)
    sizes = sizes_of(cluster, site)
    if any(size.of("gpus") for size in sizes.values()):
        reason = "their ids are those of an RSMAP, or else count from 0; a job that books none sees none"
        yield outcomes.CONFIGURED("the GPUs", reason)
    if sharing := [host for host, size in sizes.items() if len(set(size.devices)) < len(size.devices)]:
        reason = "a device that the RSMAP lists several times takes one job; see condor_gpu_discovery -repeat"
        yield outcomes.RESOURCE_IDS(f"the shared GPUs of {listing(sharing)}", reason)
    if has_spanning_jobs(cluster):
        reason = "they are submitted on the central manager, unless S2C_SUBMIT_HOST names another host"
        yield outcomes.CONFIGURED("jobs that span hosts", reason)
