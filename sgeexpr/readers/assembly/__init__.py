"""Putting a dump's pieces together. Configuration always wins over a listing's rounded figures."""

from sgeexpr.codes.dumps import UNREADABLE
from sgeexpr.errors import DumpError
from sgeexpr.model import Configuration, Kind
from sgeexpr.readers import fields
from sgeexpr.readers.assembly import missing_facts, policy
from sgeexpr.readers.assembly.complexes import ValueChecker, build_complexes
from sgeexpr.readers.assembly.groups import Groups
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.assembly.hosts import build_hosts
from sgeexpr.readers.assembly.jobs import merge_jobs
from sgeexpr.readers.assembly.queues import build_instances
from sgeexpr.readers.assembly.status import Status
from sgeexpr.readers.dump import Dump


def assemble(dump: Dump) -> Configuration:
    _require_content(dump)
    names = HostNames(dump)
    groups = Groups(dump, names)
    status = Status(dump, names, groups.layout())
    complexes = build_complexes(dump, status)
    checker = ValueChecker(complexes, dump)
    global_host, hosts = build_hosts(dump, names, status, checker)
    instances = build_instances(dump, names, groups, status, hosts, checker)
    settings = policy.settings(dump)
    draft = Configuration(
        complexes=complexes,
        naming=names.naming,
        hosts_table=names.table,
        global_host=global_host,
        exec_hosts=hosts,
        host_groups=groups.hosts,
        instances=instances,
        access_lists=policy.access_lists(dump),
        projects=policy.projects(dump),
        pes=policy.pes(dump),
        quota_sets=tuple(dump.quota_sets.values()),
        quota_use=tuple(dump.quota_use),
        user_groups={job.owner: (job.group,) for job in dump.jobs if job.group} | dump.user_groups,
        access=fields.access(settings),
        settings=settings,
        default_projects=policy.default_projects(dump),
        jobs=merge_jobs(dump, status),
        objects={kind: {name: each.fields for name, each in dump.objects[kind].items()} for kind in Kind},
        accounting_files=tuple(dump.accounting_files),
    )
    return missing_facts.with_gaps(draft, dump, status)


def _require_content(dump: Dump) -> None:
    lists_instances = any("@" in names[0][1:] for names, _, _ in dump.name_lists)
    described = dump.queue_listings or dump.host_rows or dump.jobs or dump.quota_sets or lists_instances
    if not (described or dump.has_accounting or any(dump.objects.values())):
        message = (
            f"{dump.name}: found no output of qconf, qstat or qhost" if dump.name else "no dump is named"
        )
        advice = "`sgeexpr snapshot DIR` on a login node saves all that is needed"
        raise DumpError(UNREADABLE(message, fix=advice), *dump.diagnostics[:10])
