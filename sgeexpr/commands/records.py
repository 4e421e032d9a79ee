"""Results as flat dicts, which pandas, csv and json take as they are."""

import math
from collections.abc import Iterable, Iterator

from sgeexpr.accounting import Record
from sgeexpr.cluster import Cluster
from sgeexpr.commands.answer import Row
from sgeexpr.commands.instances import qtype, total_slots
from sgeexpr.commands.resources import Resource, Resources, ResourceView
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.model import Fact, Host, Instance, Job, Type
from sgeexpr.values import INFINITY

Item = Instance | Host | Job | Diagnostic | Record


def records(items: Iterable[Item], cluster: Cluster | None = None) -> list[Row]:
    """One dict for each queue instance, host, job, diagnostic or accounting record.

    With the cluster that they belong to, hosts and instances have a key for each resource on offer, holding
    what `-F` shows: bytes, seconds, and `inf` for no limit. Without it they have the standard load values.
    """
    maker = Rows(cluster) if cluster else _RowsWithoutCluster()
    return [maker.of(item) for item in items]


class Rows:
    """Makes the dict for each kind of item."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._as_qstat, self._as_qhost = (
            ResourceView(cluster, as_qstat=True),
            ResourceView(cluster, as_qstat=False),
        )

    def of(self, item: Item) -> Row:
        match item:
            case Instance():
                return with_resources(instance_row(item, self._cluster), self._resources(item))
            case Host():
                return with_resources({"hostname": item.name}, self._resources(item))
            case Job():
                return job_row(item)
            case Diagnostic():
                return _diagnostic_row(item)
            case Record():
                return item.to_dict()
        raise TypeError(f"cannot make a record of a {type(item).__name__}")

    def _resources(self, item: Instance | Host) -> Resources:
        return self._as_qhost.of_host(item) if isinstance(item, Host) else self._as_qstat.of_instance(item)


class _RowsWithoutCluster(Rows):
    def __init__(self) -> None:
        super().__init__(Cluster())

    def _resources(self, item: Instance | Host) -> Resources:
        host = item if isinstance(item, Host) else item.host
        return self._as_qstat.own(Host(host.name, load=host.load))


def instance_row(instance: Instance, cluster: Cluster) -> Row:
    """The columns of `qstat -f` for a queue instance, with None for what the dump does not show."""
    has_state, is_described = Fact.STATES not in cluster.missing, "slots" in instance.queue.values
    return {
        "name": str(instance),
        "qname": instance.queue.name,
        "hostname": instance.host.name,
        "qtype": qtype(instance) if is_described else None,
        "state": instance.state or ("" if has_state else None),
        "slots_reserved": instance.slots_reserved or (0 if has_state else None),
        "slots_used": instance.slots_used or (0 if has_state else None),
        "slots_total": total_slots(instance) if is_described else None,
    }


def with_resources(row: Row, resources: Resources) -> Row:
    """Add a key for each resource. One named like a column gets the prefix `resource_`."""

    def keyed() -> Iterator[tuple[str, object]]:
        for name, resource in resources.items():
            if name not in ("qname", "hostname") or name not in row:
                yield f"resource_{name}" if name in row else name, _plain(resource)

    return row | dict(keyed())


def _plain(resource: Resource) -> object:
    value, type = resource.value, resource.complex.type
    if isinstance(value, str):
        return value
    if abs(value) >= INFINITY:
        return math.copysign(math.inf, value)
    if type is Type.BOOL:
        return value > 0
    return int(value) if type is not Type.DOUBLE and value.is_integer() and abs(value) < 2**63 else value


def job_row(job: Job) -> Row:
    """The columns of plain qstat for a job."""
    return {
        "job_number": int(job.id) if job.id.isdecimal() and len(job.id) < 19 else job.id,
        "tasks": job.tasks or None,
        "priority": job.priority,
        "job_name": job.name,
        "owner": job.owner,
        "state": job.state or None,
        "time": job.time or None,
        "queue": next(iter(job.slots), None),
        "slots": job.slot_count,
    }


def _diagnostic_row(diagnostic: Diagnostic) -> Row:
    span, fix = diagnostic.span, diagnostic.fix
    return {
        "code": diagnostic.code,
        "severity": diagnostic.severity.value,
        "message": diagnostic.message,
        **(span.to_dict() if span else dict.fromkeys(("file", "line", "column", "text"))),
        "fix": fix and fix.description,
    }
