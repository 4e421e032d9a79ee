"""A whole configuration in JSON: as Open Cluster Scheduler's tools export it, or as `from_dict` takes it."""

import re
from collections.abc import Mapping

from sgeexpr.codes.dumps import BAD_FIELD, CUT_SHORT, SKIPPED
from sgeexpr.common.diagnostics import Span
from sgeexpr.model import Fact, Kind, QuotaSet
from sgeexpr.model.dialect import OCS
from sgeexpr.readers.dump import Dump, QconfObject
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.quotas import parse_rule

_START = re.compile(r' *+(?=\{\s*+")')
# Each section's kind, the field that names an object, and what the section tells in full.
_SECTIONS = {
    "complex_entries": (Kind.COMPLEX, "name", Fact.COMPLEXES),
    "exec_hosts": (Kind.HOST, "hostname", Fact.HOSTS),
    "host_groups": (Kind.HOST_GROUP, "group_name", Fact.HOST_GROUPS),
    "cluster_queues": (Kind.QUEUE, "qname", Fact.QUEUES),
    "user_set_lists": (Kind.ACCESS_LIST, "name", Fact.ACCESS_LISTS),
    "projects": (Kind.PROJECT, "name", Fact.PROJECTS),
    "parallel_environments": (Kind.PE, "pe_name", Fact.PES),
    "users": (Kind.USER, "name", None),
    "calendars": (Kind.CALENDAR, "calendar_name", None),
    "ckpt_interfaces": (Kind.CHECKPOINT, "ckpt_name", None),
}
_SETTINGS = {"global_config": "global", "scheduler_config": "scheduler"}
_COMMA_LISTS = ("complex_values", "load_thresholds", "suspend_thresholds", "load_scaling", "entries")


def read(cursor: Cursor, dump: Dump) -> None:
    """Read one JSON object."""
    found = cursor.peek(_START)
    if not found:
        return
    from json import JSONDecodeError, JSONDecoder

    span = cursor.line(found.end())
    cursor.position = len(cursor.text)
    try:
        data, end = JSONDecoder().raw_decode(cursor.text, found.end())
    except JSONDecodeError as error:
        dump.report(CUT_SHORT(f"the JSON is cut short or broken here ({error.msg})", cursor.line(error.pos)))
    except (RecursionError, ValueError):
        dump.report(SKIPPED("JSON skipped: it is nested too deeply, or a number is too long", span))
    else:
        cursor.position = end
        cursor.skip_line()
        _read_document(data, span, dump)


def _read_document(data: Mapping[str, object], span: Span, dump: Dump) -> None:
    if "hosts" in data and "queues" in data:
        from sgeexpr.readers.dicts import reading

        reading.read(data, dump)
    elif data.keys() & {*_SECTIONS, *_SETTINGS} - {"projects", "users"}:
        _read_export(data, span, dump)
    else:
        dump.report(SKIPPED("JSON skipped: it is not a cluster's configuration", span))


def _read_export(data: Mapping[str, object], span: Span, dump: Dump) -> None:
    dump.layouts.add(OCS)
    for section, (kind, name_field, fact) in _SECTIONS.items():
        for name, shown in _objects(data.get(section), name_field):
            dump.add(kind, name, QconfObject(_fields(shown), span))
        if fact and section in data:
            dump.complete.add(fact)
    for section, name in _SETTINGS.items():
        if isinstance(settings := data.get(section), dict):
            dump.add(Kind.SETTINGS, name, QconfObject(_fields(settings), span))
    for name, shown in _objects(data.get("resource_quota_sets"), "name"):
        _read_quota_set(name, shown, span, dump)
    if isinstance(submit_hosts := data.get("submit_hosts"), list):
        dump.add_submit_hosts(map(_text, submit_hosts))
    if "resource_quota_sets" in data:
        dump.complete.add(Fact.QUOTAS)


def _read_quota_set(name: str, shown: Mapping[str, object], span: Span, dump: Dump) -> None:
    limits = shown.get("limits") or []
    texts = (
        [_text(each).removeprefix("limit").strip() for each in limits] if isinstance(limits, list) else [""]
    )
    rules = [parse_rule(text, number) for number, text in enumerate(texts, 1)]
    if None in rules:
        dump.report(BAD_FIELD(f'cannot read a rule of quota set "{name}"', span), Fact.QUOTAS)
    dump.quota_sets[name] = QuotaSet(name, shown.get("enabled") is not False, tuple(filter(None, rules)))


def _objects(section: object, name_field: str) -> list[tuple[str, Mapping[str, object]]]:
    """A section's objects by name. Releases differ in whether a section is a list or a table."""
    if isinstance(section, list):
        section = dict(enumerate(section))
    entries = section.items() if isinstance(section, dict) else ()
    named = {_text(each.get(name_field) or key): each for key, each in entries if isinstance(each, dict)}
    return [(name, named[name]) for name in sorted(named)]


def _fields(shown: Mapping[str, object]) -> dict[str, str]:
    return {key: _field(key, value) for key, value in shown.items()}


def _field(key: str, value: object) -> str:
    """A value as qconf would print it. A queue's overrides are items of the same list as its default."""
    if isinstance(value, dict):
        return ",".join(f"{name}={_text(each)}" for name, each in value.items()) or "NONE"
    if not isinstance(value, list):
        return _text(value)
    items = [_text(each) for each in value]
    first = next((index for index, item in enumerate(items) if item.startswith("[")), len(items))
    default = ("," if key in _COMMA_LISTS else " ").join(items[:first]) or "NONE"
    return ",".join([default, *items[first:]])


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, str | int | float) and value != "" else "NONE"
