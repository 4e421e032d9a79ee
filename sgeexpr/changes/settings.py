"""What differs between the settings of two clusters. Spelling, order, load and jobs do not count."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.health.evidence import host_key, names_all
from sgeexpr.model import FACT_OF_KIND, Fact, Kind, Type, each_id
from sgeexpr.model.stock import QUEUE_LIMITS
from sgeexpr.readers import fields
from sgeexpr.readers.formats.quotas import parse_rule
from sgeexpr.values import BadValue, parse_number

_QUOTA_SET = "quota set"
_FACTS = dict([*FACT_OF_KIND.items(), (Kind.COMPLEX, Fact.COMPLEXES), (_QUOTA_SET, Fact.QUOTAS)])
# What a host reports, what a spool counts, and the fields that name an object.
_NOT_SETTINGS = {"load_values", "processors", "delete_time", "usage", "long_term_usage", "usage_time_stamp"}
_NOT_SETTINGS |= {"debited_job_usage", "hostname", "group_name"}
_LISTS = {"hostlist", "qtype", "entries", "acl", "xacl", "projects", "xprojects", "report_variables"}
_ASSIGNMENTS = {"complex_values", "load_thresholds", "suspend_thresholds", "load_scaling", "usage_scaling"}
_NUMBERS = {*QUEUE_LIMITS, "default", "urgency", "notify", "suspend_interval", "min_cpu_interval"}
_IN_ANY_CASE = {"type", "relop", "requestable", "consumable", "qtype", "rerun"}
_SHOWN = 6  # items of a list

Fields = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Change:
    """One setting that differs, or one object that was added or removed. `str()` puts it in words."""

    #: The kind of object, such as "queue", "host", "host group", "complex" or "quota set".
    kind: str
    #: The object's name.
    name: str
    #: The field, as qconf names it. Empty if the whole object was added or removed.
    field: str
    #: The field's old value as it was written, or the name of a removed object. None for an added one.
    before: str | None
    #: The field's new value as it was written, or the name of an added object. None for a removed one.
    after: str | None
    #: The items of the old value that are gone, such as hosts of a list, or `[@rack1=8]`.
    removed: tuple[str, ...] = ()
    #: The items of the new value that are new.
    added: tuple[str, ...] = ()

    @property
    def effect(self) -> str:
        """What happened to the object, such as "slots changes from 8 to 4"."""
        old, new = (listing(items, _SHOWN) for items in (self.removed, self.added))
        if not self.field:
            return "removed" if self.after is None else "added"
        if old and new and not _is_list(self.field):
            return f"{self.field} changes from {old} to {new}"
        parts = [f"loses {old}"] * bool(old) + [f"gains {new}"] * bool(new)
        return f"{self.field} {', and '.join(parts) or 'changes its order'}"

    def to_dict(self) -> dict[str, object]:
        """The change as plain data."""
        names = ("kind", "name", "field", "before", "after")
        items = {"removed": [*self.removed], "added": [*self.added]}
        return {name: getattr(self, name) for name in names} | items

    def __str__(self) -> str:
        return f"{self.kind} {self.name}: {self.effect}"


def changes(before: Cluster, after: Cluster) -> Iterator[Change]:
    """Each object that was added or removed, and each field that differs."""
    for kind in (*(each.value for each in Kind if each is not Kind.INSTANCE), _QUOTA_SET):
        old, new = _objects(before, kind), _objects(after, kind)
        for key in old | new:
            if key in old and key in new:
                yield from _of_fields(before, after, kind, new[key][0], old[key][1], new[key][1])
            elif key in old and _would_show(after, kind):
                yield Change(kind, old[key][0], "", old[key][0], None)
            elif key in new and (_would_show(before, kind) or (after.dump and after.dump.is_updated)):
                yield Change(kind, new[key][0], "", None, new[key][0])
    yield from _submit_hosts(before, after)


def _submit_hosts(before: Cluster, after: Cluster) -> Iterator[Change]:
    if before.submit_hosts is not None and after.submit_hosts is not None:
        old, new = ({"hostlist": " ".join(each)} for each in (before.submit_hosts, after.submit_hosts))
        yield from _of_fields(before, after, Kind.SETTINGS.value, "submit hosts", old, new)


def _objects(cluster: Cluster, kind: str) -> dict[str, tuple[str, Fields]]:
    """Each object's name and fields, by a key that does not depend on how the name is spelt."""
    if kind == _QUOTA_SET:
        return {
            each.name: (
                each.name,
                {"enabled": str(each.enabled).upper(), "limit": "\n".join(rule.text for rule in each.rules)},
            )
            for each in cluster.quota_sets
        }
    return {
        host_key(cluster, name) if kind in (Kind.HOST, Kind.HOST_GROUP) else name: (name, shown)
        for name, shown in cluster.objects[Kind(kind)].items()
        # Under `enforce_user auto`, users come and go with their jobs.
        if name != "template" and shown.get("delete_time", "0") == "0"
    }


def _would_show(cluster: Cluster, kind: str) -> bool:
    """Whether an object of this kind that the dump lacks does not exist."""
    fact = _FACTS.get(kind)
    if fact is None:
        return kind != Kind.SETTINGS and bool(cluster.taken_at)  # only a snapshot has all of these
    is_one_listing = fact in (Fact.COMPLEXES, Fact.QUOTAS)
    return fact not in cluster.missing if is_one_listing else names_all(cluster, fact)


def _of_fields(
    before: Cluster, after: Cluster, kind: str, name: str, old: Fields, new: Fields
) -> Iterator[Change]:
    """The changes to one object. A field that only one side has was cut off, or is of another release."""
    for key in old:
        if key in new and key not in _NOT_SETTINGS and old[key] != new[key]:
            was, now = _items(before, key, old[key]), _items(after, key, new[key])
            removed = tuple(text for item, text in was.items() if item not in now)
            added = tuple(text for item, text in now.items() if item not in was)
            if removed or added or (kind == _QUOTA_SET and [*was] != [*now]):
                yield Change(kind, name, key, old[key], new[key], removed, added)


def _items(cluster: Cluster, key: str, text: str) -> dict[Hashable, str]:
    """The parts of a field's value, by what each means."""
    if key == "limit":
        return {_rule(rule): f'"{" ".join(rule.split())}"' for rule in text.splitlines()}
    default, overrides = fields.overrides(text)
    items = _parts(cluster, key, default)
    for target, value in overrides.items():
        items[host_key(cluster, target), frozenset(_parts(cluster, key, value))] = f"[{target}={value}]"
    return items


def _parts(cluster: Cluster, key: str, text: str) -> dict[Hashable, str]:
    if key in _ASSIGNMENTS:
        ids = {name: f"({each})" for name, each in fields.resource_ids(text).items()}
        items = ((name, value, ids.get(name, "")) for name, value in fields.assignments(text).items())
        return {_assigned(cluster, *item): "{}={}{}".format(*item) for item in items}
    fold = (
        str.upper if key in _IN_ANY_CASE or fields.is_none(text) or text.lower() in ("true", "false") else str
    )
    if _is_list(key):
        return {
            host_key(cluster, each) if key == "hostlist" else fold(each): each for each in fields.names(text)
        }
    return {_number(text) if key in _NUMBERS else fold(" ".join(text.replace(",", " ").split())): text}


def _assigned(cluster: Cluster, name: str, value: str, ids: str) -> Hashable:
    """What `name=value` means. `ids` are an RSMAP's, in which qconf spells out a range such as 0-7."""
    known = cluster.complexes.get(name)
    meant = value if known and known.type.is_text else _number(value)
    return known.name if known else name, meant, frozenset(each_id(ids.strip("()")))


def _rule(text: str) -> Hashable:
    """What a quota rule means. qconf prints its filters in its own order, and its times as seconds."""
    rule = parse_rule(text, 0)
    if rule is None:
        return text
    limits = frozenset((name, _number(value)) for name, value in rule.limits.items())
    return rule.name, limits, rule.users, rule.projects, rule.pes, rule.queues, rule.hosts


def _is_list(key: str) -> bool:
    return key in _LISTS or key.endswith(("_list", "_lists"))


def _number(text: str) -> float | str:
    with suppress(BadValue):
        return parse_number(text, Type.DOUBLE)
    return text.upper()
