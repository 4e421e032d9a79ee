"""Putting a dump's pieces together. Configuration always wins over a listing's rounded figures."""

from sgeexpr.model import Configuration, Kind
from sgeexpr.readers import fields
from sgeexpr.readers.assembly import missing_facts, policy
from sgeexpr.readers.assembly.complexes import ValueChecker, build_complexes
from sgeexpr.readers.assembly.dialect import dialect_of
from sgeexpr.readers.assembly.groups import Groups
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.assembly.hosts import build_hosts
from sgeexpr.readers.assembly.jobs import merge_jobs, merge_reservations
from sgeexpr.readers.assembly.queues import build_instances
from sgeexpr.readers.assembly.status import Status
from sgeexpr.readers.dump import Dump


def assemble(dump: Dump) -> Configuration:
    """Make the model. Raises DumpError if the dump describes nothing."""
    dump.require_content()
    as_read, dump = dump, dump.for_assembly()
    listings = dump.listings
    names = HostNames(dump)
    groups = Groups(dump, names)
    status = Status(dump, names, groups)
    complexes = build_complexes(dump, status)
    checker = ValueChecker(complexes, dump)
    global_host, hosts = build_hosts(dump, names, status, checker)
    instances = build_instances(dump, names, groups, status, hosts, checker)
    settings = policy.settings(dump)
    draft = Configuration(
        dialect=dialect_of(dump, complexes),
        complexes=complexes,
        naming=names.naming,
        hosts_table=names.table,
        global_host=global_host,
        exec_hosts=hosts,
        host_groups=groups.hosts,
        submit_hosts=None if dump.submit_hosts is None else tuple(map(names.resolve, dump.submit_hosts)),
        instances=instances,
        access_lists=policy.access_lists(dump),
        projects=policy.projects(dump),
        pes=policy.pes(dump),
        quota_sets=tuple(dump.quota_sets.values()),
        quota_use=tuple(listings.quota_use),
        user_groups={job.owner: (job.group,) for job in listings.details if job.group} | dump.user_groups,
        access=fields.access(settings),
        settings=settings,
        default_projects=policy.default_projects(dump),
        calendars=policy.calendars(dump),
        jobs=merge_jobs(listings, status),
        reservations=merge_reservations(listings, status),
        exit_codes=tuple(listings.exit_codes),
        queue_summaries=tuple({each.name: each for each in listings.summaries}.values()),
        scheduler_messages=tuple(dict.fromkeys(listings.messages)),
        taken=dump.taken,
        taken_at=dump.taken_at,
        objects={kind: {name: each.fields for name, each in dump.objects[kind].items()} for kind in Kind},
        accounting_files=tuple(dump.accounting_files),
        accounting_texts=tuple(dump.accounting_texts),
        dump=as_read,
    )
    return missing_facts.with_gaps(draft, dump, status)
