"""A whole cluster as plain dicts and lists, in the shape that `reading` takes."""

from collections.abc import Mapping
from typing import Any

from sgeexpr.model import Configuration, Fact, Kind
from sgeexpr.model.dialect import PRESUMED_SGE
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.groups import Groups
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.assembly.status import Status
from sgeexpr.readers.dicts.reading import ASSIGNMENTS, LISTS, OBJECT_SECTIONS
from sgeexpr.readers.dump import Dump, QconfObject


def write(configuration: Configuration) -> dict[str, Any]:
    """All that a configuration holds, as values that `json` can write."""
    dump = configuration.dump or Dump("")
    sections: dict[str, Any] = {
        section: {name: _object(kind, name, each) for name, each in dump.objects[kind].items()}
        for section, (kind, _) in OBJECT_SECTIONS.items()
    }
    if not {Fact.QUEUES, Fact.HOST_GROUPS} & configuration.missing:
        sections["queue_instances"] = {}  # the queues say the same
    return {
        "dialect": None if configuration.dialect is PRESUMED_SGE else str(configuration.dialect),
        "ignore_fqdn": configuration.naming.ignore_fqdn,
        "default_domain": configuration.naming.default_domain,
        "global": sections["hosts"].pop("global", None),
        **sections,
        "quotas": {
            each.name: {
                "description": each.description,
                "enabled": each.enabled,
                "limits": [rule.text for rule in each.rules],
            }
            for each in configuration.quota_sets
        },
        "instance_order": [str(instance) for instance in configuration.instances],
        "submit_hosts": _plain(configuration.submit_hosts),
        "hosts_table": dict(configuration.hosts_table),
        "user_groups": _plain(configuration.user_groups),
        "status": _status(configuration, dump),
        "missing": sorted(fact.name for fact in configuration.missing),
        "warnings": [each.message for each in configuration.diagnostics],
    }


def _object(kind: Kind, name: str, given: QconfObject) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    overrides: dict[str, dict[str, Any]] = {}
    for key, text in given.fields.items():
        default, others = fields.overrides(text) if kind is Kind.QUEUE else (text, {})
        shown[key] = text if kind is Kind.SETTINGS else _value(key, default)
        for target, value in others.items():
            overrides.setdefault(target, {})[key] = _value(key, value)
    if kind is Kind.COMPLEX:
        shown["name"] = name
    return shown | ({"overrides": overrides} if overrides else {}) | ({} if given.whole else {"whole": False})


def _value(key: str, text: str) -> object:
    """A list or a dict, unless that would lose something, such as the ids of an RSMAP."""
    if key in LISTS:
        return list(fields.names(text))
    if key == "load_values":
        return fields.comma_assignments(text)
    return fields.assignments(text) if key in ASSIGNMENTS and "(" not in text else text


def _status(configuration: Configuration, dump: Dump) -> dict[str, Any]:
    dump = dump.for_assembly()
    names = HostNames(dump)
    status = Status(dump, names, Groups(dump, names))
    rows = [
        row._replace(name="@".join(place)) for place, row in status.rows.items() if place in status.places
    ]
    return {
        "instances": [_plain(row, but=("jobs", "span")) for row in rows],
        "hosts": _plain(dump.listings.hosts),
        "jobs": _plain(configuration.jobs),
        "reservations": _plain(configuration.reservations),
        "exit_codes": _plain(configuration.exit_codes),
        "quota_use": _plain(configuration.quota_use),
        "queue_summaries": _plain(configuration.queue_summaries),
        "scheduler_messages": list(configuration.scheduler_messages),
        "accounting_files": list(configuration.accounting_files),
        "accounting_texts": [each.text for each in configuration.accounting_texts],
        "taken": configuration.taken,
        "taken_at": configuration.taken_at,
    }


def _plain(value: Any, but: tuple[str, ...] = ()) -> Any:
    """A named tuple becomes a dict of the fields that differ from their defaults."""
    if hasattr(value, "_fields"):
        given = {key: each for key, each in value._asdict().items() if key not in but}
        defaults = value._field_defaults
        value = {key: each for key, each in given.items() if key not in defaults or each != defaults[key]}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value
