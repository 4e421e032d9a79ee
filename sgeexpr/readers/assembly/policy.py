"""Access lists, projects, parallel environments and the global settings."""

from sgeexpr.codes.dumps import BAD_FIELD
from sgeexpr.model import (
    Access,
    AccessList,
    AllocationRule,
    Calendar,
    Fact,
    Kind,
    ParallelEnvironment,
    Project,
)
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump

_RULES = tuple(AllocationRule)


def access_lists(dump: Dump) -> dict[str, AccessList]:
    """The access lists and departments that are given whole."""
    return {
        name: AccessList(name, fields.names(shown["entries"]))
        for name, (shown, _, whole) in dump.objects[Kind.ACCESS_LIST].items()
        if whole
    }


def projects(dump: Dump) -> dict[str, Project]:
    """The projects, with who may use each."""
    return {
        name: Project(name, Access(fields.names(shown.get("acl", "")), fields.names(shown.get("xacl", ""))))
        for name, (shown, _, _) in dump.objects[Kind.PROJECT].items()
    }


def pes(dump: Dump) -> dict[str, ParallelEnvironment]:
    """The parallel environments. One with invalid slots or allocation_rule is reported and left out."""
    found = {}
    for name, (shown, span, whole) in dump.objects[Kind.PE].items():
        slots, rule = shown.get("slots", ""), shown.get("allocation_rule", "").lower()
        if fields.is_count(slots) and (rule in _RULES or (fields.is_count(rule) and int(rule) > 0)):
            found[name] = ParallelEnvironment(
                name,
                int(slots),
                rule,
                fields.access(shown),
                job_is_first_task=fields.is_true(shown.get("job_is_first_task", "TRUE")),
                ignores_slave_requests_on_master_host=fields.is_true(shown.get("ign_sreq_on_mhost", "")),
            )
        elif whole:
            message = f'parallel environment "{name}" is left out: its slots or allocation_rule is not valid'
            dump.report(BAD_FIELD(message, span), Fact.PES)
    return found


def calendars(dump: Dump) -> dict[str, Calendar]:
    """The calendars, with their fields as written."""
    return {
        name: Calendar(name, shown.get("year", "NONE"), shown.get("week", "NONE"))
        for name, (shown, _, _) in dump.objects[Kind.CALENDAR].items()
    }


def settings(dump: Dump) -> dict[str, str]:
    """The fields of the global configuration and of the scheduler's."""
    records = dump.objects[Kind.SETTINGS]
    return {
        key: value
        for name in ("global", "scheduler")
        if name in records
        for key, value in records[name].fields.items()
    }


def default_projects(dump: Dump) -> dict[str, str]:
    """The default project of each user who has one."""
    projects = {
        name: user.fields.get("default_project", "") for name, user in dump.objects[Kind.USER].items()
    }
    return {name: project for name, project in projects.items() if not fields.is_none(project)}
