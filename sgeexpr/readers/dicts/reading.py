"""A cluster described by plain dicts. Keys are qconf's field names; any other key is a resource."""

from collections.abc import Collection, Mapping

from sgeexpr.common.diagnostics import Source, Span, Word, did_you_mean
from sgeexpr.model import (
    Access,
    AllocationRule,
    Complex,
    ExitCodes,
    Fact,
    Job,
    Kind,
    QueueSummary,
    QuotaSet,
    QuotaUse,
    Relop,
    Reservation,
    Type,
)
from sgeexpr.model.dialect import NAMES, Dialect
from sgeexpr.model.stock import QUEUE_LIMITS, QUEUE_OFFERS, STOCK
from sgeexpr.readers.assembly.complexes import infer_complex
from sgeexpr.readers.dicts.node import Node
from sgeexpr.readers.dump import Dump, HostRow, NameList, QconfObject, QueueRow
from sgeexpr.readers.formats.quotas import parse_rule
from sgeexpr.wildcard.hostnames import fold_case

# Each section's kind of object, and the field that names one. An entry with that field is taken as qconf
# shows it, with no defaults and no short forms.
OBJECT_SECTIONS = {
    "complexes": (Kind.COMPLEX, "name"),
    "hosts": (Kind.HOST, "hostname"),
    "host_groups": (Kind.HOST_GROUP, "group_name"),
    "queues": (Kind.QUEUE, "qname"),
    "access_lists": (Kind.ACCESS_LIST, "name"),
    "projects": (Kind.PROJECT, "name"),
    "pes": (Kind.PE, "pe_name"),
    "users": (Kind.USER, None),
    "calendars": (Kind.CALENDAR, None),
    "checkpoints": (Kind.CHECKPOINT, None),
    "configurations": (Kind.SETTINGS, None),
    "queue_instances": (Kind.INSTANCE, None),
}
_SECTIONS = (
    *OBJECT_SECTIONS,
    *("global", "quotas", "dialect", "ignore_fqdn", "default_domain", "instance_order", "hosts_table"),
    *("submit_hosts", "user_groups", "status", "missing", "warnings"),
)
_STATUS = {
    "instances": list[QueueRow],
    "hosts": list[HostRow],
    "jobs": list[Job],
    "reservations": list[Reservation],
    "exit_codes": list[ExitCodes],
    "quota_use": list[QuotaUse],
    "queue_summaries": list[QueueSummary],
    "scheduler_messages": list[str],
    "accounting_files": list[str],
    "accounting_texts": list[str],
    "taken": float | None,
    "taken_at": str | None,
}
_ACCESS = dict.fromkeys(Access._fields, "NONE")
# Each kind's fields, with their defaults.
_HOST = {"complex_values": "NONE", "load_values": "NONE", **_ACCESS}
_QUEUE = {
    "hostlist": "NONE",
    "seq_no": "0",
    "load_thresholds": "NONE",
    "min_cpu_interval": "00:05:00",
    "qtype": "BATCH INTERACTIVE",
    "ckpt_list": "NONE",
    "pe_list": "NONE",
    "rerun": "FALSE",
    "slots": "1",
    "tmpdir": "/tmp",
    "complex_values": "NONE",
    **_ACCESS,
    "calendar": "NONE",
    **dict.fromkeys(QUEUE_LIMITS, "INFINITY"),
}
_PE = {
    "slots": "9999999",
    "user_lists": "NONE",
    "xuser_lists": "NONE",
    "allocation_rule": AllocationRule.PE_SLOTS.value,
    "job_is_first_task": "TRUE",
}
_PE_OF_OCS = ("ign_sreq_on_mhost",)
_PROJECT = {"acl": "NONE", "xacl": "NONE"}
_SYNONYMS = {"hosts": "hostlist", "pes": "pe_list", "values": "complex_values", "load": "load_values"}
ASSIGNMENTS = ("complex_values", "load_values", "load_thresholds")
# The kind of object that each list of names refers to.
_REFERS_TO = {
    **dict.fromkeys(("user_lists", "xuser_lists", "acl", "xacl"), Kind.ACCESS_LIST),
    "projects": Kind.PROJECT,
    "xprojects": Kind.PROJECT,
    "pe_list": Kind.PE,
    "hostlist": Kind.HOST,
}
LISTS = (*_REFERS_TO, "qtype", "ckpt_list", "entries")
_LOAD_VALUES = {entry.name for entry in STOCK} - {*QUEUE_OFFERS, "hostname"}


def read(data: object, dump: Dump) -> list[str]:
    """Store what the data says in the dump, and return the warnings that it is known to draw."""
    if not isinstance(data, Mapping):
        Node(data, "").refuse(f"expected a dict, not {type(data).__name__}")
    given = Node(data, "").table(_SECTIONS)
    sections = {name: given.get(name, Node(None, name)) for name in _SECTIONS}
    missing = {Fact[name] for name in sections["missing"].table(Fact.__members__)}
    dump.complete |= set(Fact) - missing
    dump.damaged |= missing
    _Description(sections, dump).add_objects()
    _add_quota_sets(sections["quotas"], dump)
    _add_status(sections["status"], dump)
    dump.bootstrap |= {
        key: given[key].word() for key in ("ignore_fqdn", "default_domain") if sections[key].value is not None
    }
    dump.user_groups |= sections["user_groups"].typed(dict[str, tuple[str, ...]])
    if sections["dialect"].value is not None:
        if (name := sections["dialect"].word()) not in NAMES:
            sections["dialect"].refuse(f"expected one of {', '.join(NAMES)}")
        dump.dialect = dump.dialect or Dialect.named(name)
    if sections["submit_hosts"].value is not None:
        dump.add_submit_hosts(sections["submit_hosts"].words())
    if order := sections["instance_order"].words():
        dump.name_lists.append(NameList(order, Span(Source(dump.name, ""), 0, 0), None))
    return [each.text() for each in sections["warnings"].items()]


def _add_status(section: Node, dump: Dump) -> None:
    table, listings = section.table(_STATUS), dump.listings
    shown = {key: table.get(key, Node(None, key)).typed(hint) for key, hint in _STATUS.items()}
    listings.queues += filter(None, [shown["instances"]])
    listings.hosts += shown["hosts"]
    listings.jobs += shown["jobs"]
    listings.exit_codes += shown["exit_codes"]
    listings.reservations += shown["reservations"]
    listings.quota_use += shown["quota_use"]
    listings.summaries += shown["queue_summaries"]
    listings.messages += shown["scheduler_messages"]
    dump.accounting_files += shown["accounting_files"]
    dump.accounting_texts += (Source(dump.name, text) for text in shown["accounting_texts"])
    if table:
        dump.taken, dump.taken_at, dump.may_be_empty = shown["taken"], shown["taken_at"], True


def _as_shown(node: Node) -> QconfObject:
    """Read an object whose fields are given as qconf shows them, with no defaults and no short forms."""
    table = node.entries()
    whole = table.pop("whole", Node(True, "")).typed(bool)
    overrides = table.pop("overrides", Node(None, "")).entries()
    shown = {key: _text(key, each) for key, each in table.items()}
    for target, changes in overrides.items():
        for key, each in changes.table(shown).items():
            shown[key] += f",[{target}={_text(key, each)}]"
    return QconfObject(shown, None, whole)


def _text(key: str, node: Node) -> str:
    """A field as qconf prints it."""
    if isinstance(node.value, Mapping):
        return ",".join(f"{name}={each.text()}" for name, each in node.entries().items()) or "NONE"
    if isinstance(node.value, list | tuple):
        return ("," if key == "entries" else " ").join(each.text() for each in node.items()) or "NONE"
    return node.text()


class _Description:
    """Turns the short forms into qconf's fields, and checks the names that they use."""

    def __init__(self, sections: Mapping[str, Node], dump: Dump) -> None:
        self._sections = sections
        self._dump = dump
        self._tables = {
            kind: sections[name].table() if name_field else sections[name].entries()
            for name, (kind, name_field) in OBJECT_SECTIONS.items()
        }
        groups = self._tables[Kind.HOST_GROUP]
        self._tables[Kind.HOST_GROUP] = {"@" + name.lstrip("@"): each for name, each in groups.items()}
        declared = self._tables[Kind.COMPLEX]
        is_as_shown = any(node.has("name") for node in declared.values()) or Fact.COMPLEXES in dump.damaged
        self._complexes = {} if is_as_shown else {entry.name: _columns(entry) for entry in STOCK}
        for name, node in declared.items():
            self._complexes[name] = (
                dict(_as_shown(node).fields) if node.has("name") else _declared_complex(name, node)
            )
        self._names = {columns.get("shortcut"): name for name, columns in self._complexes.items()}
        self._undeclared: dict[str, set[str]] = {}
        dump.hosts_table |= sections["hosts_table"].typed(dict[str, str])
        for name, node in self._tables[Kind.HOST].items():
            if not node.has("hostname"):
                dump.hosts_table[fold_case(name)] = name
                dump.hosts_table.setdefault(fold_case(name.partition(".")[0]), name)

    def add_objects(self) -> None:
        """Store the objects in the dump. The complexes go last, since the others may use undeclared ones."""
        has_global_host = self._sections["global"].value or Fact.GLOBAL_HOST not in self._dump.damaged
        for kind, name_field in OBJECT_SECTIONS.values():
            if kind is Kind.COMPLEX:
                continue
            table = self._tables[kind]
            if kind is Kind.HOST and has_global_host:
                table = {"global": self._sections["global"], **table}
            for name, node in table.items():
                if name_field is None or node.has(name_field):
                    self._dump.add(kind, name, _as_shown(node))
                else:
                    self._dump.add(kind, name, QconfObject({name_field: name, **self._expanded(kind, node)}))
        self._complexes |= {
            name: _columns(infer_complex(name, seen)) for name, seen in self._undeclared.items()
        }
        for name in sorted(self._complexes):
            self._dump.add(Kind.COMPLEX, name, QconfObject(self._complexes[name]))

    def _expanded(self, kind: Kind, node: Node) -> dict[str, str]:
        match kind:
            case Kind.HOST:
                return self._with_defaults(node.table(), _HOST)
            case Kind.HOST_GROUP:
                return {"hostlist": self._field("hostlist", node)}
            case Kind.QUEUE:
                return self._queue(node)
            case Kind.ACCESS_LIST:
                return {"type": "ACL", "entries": self._field("entries", node)}
            case Kind.PROJECT:
                return self._with_defaults(node.table(_PROJECT), _PROJECT)
        return self._with_defaults(node.table([*_PE, *_PE_OF_OCS]), _PE, *_PE_OF_OCS)

    def _queue(self, node: Node) -> dict[str, str]:
        table = node.table()
        overrides = table.pop("overrides").table() if "overrides" in table else {}
        everywhere = " ".join(self._tables[Kind.HOST]) or "NONE"
        shown = self._with_defaults(table, _QUEUE | {"hostlist": everywhere})
        for target, changes in overrides.items():
            self._require(Kind.HOST, target, changes)
            for key, text in self._fields(changes.table(), _QUEUE).items():
                if key == "hostlist":
                    changes.refuse("hostlist cannot be overridden")
                shown[key] += f",[{target}={text}]"
        return shown

    def _with_defaults(
        self, table: Mapping[str, Node], defaults: dict[str, str], *optional: str
    ) -> dict[str, str]:
        return defaults | self._fields(table, [*defaults, *optional])

    def _fields(self, table: Mapping[str, Node], known: Collection[str]) -> dict[str, str]:
        items: dict[str, list[str]] = {}
        for spelling, node in table.items():
            key = _SYNONYMS.get(spelling, spelling)
            if key in known:
                items.setdefault(key, []).append(self._field(key, node))
                continue
            name = self._resource(spelling, node, known)
            is_reported = name in _LOAD_VALUES and self._complexes[name]["consumable"] == "NO"
            key = "load_values" if is_reported and "load_values" in known else "complex_values"
            items.setdefault(key, []).append(f"{name}={node.offer(is_load=key == 'load_values')}")
        return {key: ",".join(texts) for key, texts in items.items()}

    def _field(self, key: str, node: Node) -> str:
        if key in ASSIGNMENTS:
            named = {self._resource(name, each): each for name, each in node.table().items()}
            pairs = (f"{name}={each.offer(is_load=key == 'load_values')}" for name, each in named.items())
            return ",".join(pairs) or "NONE"
        if key in self._complexes:
            self._resource(key, node)
        if key not in LISTS:
            return node.word()
        for name in node.words():
            if key in _REFERS_TO:
                self._require(_REFERS_TO[key], name, node)
            elif key == "qtype" and name.upper() not in ("BATCH", "INTERACTIVE"):
                node.refuse(f'"{name}" is neither BATCH nor INTERACTIVE')
        return " ".join(node.words()) or "NONE"

    def _resource(self, spelling: str, node: Node, other_keys: Collection[str] = ()) -> str:
        """A resource's full name. If no complex is declared, a name unlike any field's makes a new one."""
        name = spelling if spelling in self._complexes else self._names.get(spelling, spelling)
        if name in self._complexes:
            node.require_type(Type(self._complexes[name]["type"].upper()))
        elif self._sections["complexes"].value is None and not did_you_mean(Word.of(name), other_keys):
            self._undeclared.setdefault(name, set()).add(node.offer(is_load=True))
        else:
            node.refuse('neither a field nor declared in "complexes"', name, [*other_keys, *self._complexes])
        return name

    def _require(self, kind: Kind, name: str, node: Node) -> None:
        kind = Kind.HOST_GROUP if kind is Kind.HOST and name.startswith("@") else kind
        is_short_name = kind is Kind.HOST and fold_case(name) in self._dump.hosts_table
        if name not in self._tables[kind] and not is_short_name:
            node.refuse(f'{kind} "{name}" is not defined', name, self._tables[kind])


def _columns(entry: Complex) -> dict[str, str]:
    return {column: str(value) for column, value in entry._asdict().items()}


def _declared_complex(name: str, node: Node) -> dict[str, str]:
    """A type alone, or any columns of `qconf -sc`. A stock complex keeps the columns that are not given."""
    table = {"type": node} if isinstance(node.value, str) else node.table(Complex._fields[1:])
    given = {column: str(each.value) if column == "relop" else each.word() for column, each in table.items()}
    stock = next((entry for entry in STOCK if entry.name == name), None)
    if (type_name := given.get("type", stock.type if stock else "").upper()) not in tuple(Type):
        node.refuse(f"needs a type, one of {', '.join(Type)}")
    if stock:
        return _columns(stock) | given
    type = Type(type_name)
    relop = Relop.EQ if type.is_text or type is Type.BOOL else Relop.LE
    return _columns(Complex(name, name, type, relop, default="NONE" if type.is_text else "0")) | given


def _add_quota_sets(section: Node, dump: Dump) -> None:
    for name, node in section.table().items():
        rules = []
        table = node.table(("description", "enabled", "limits")) if node.has("limits") else {"limits": node}
        for number, item in enumerate(table["limits"].items(), 1):
            rule = parse_rule(item.value, number) if isinstance(item.value, str) else None
            rules.append(rule or item.refuse('expected a rule such as "users {*} to slots=64"'))
        enabled = table.get("enabled", Node(True, "")).typed(bool)
        description = table.get("description", Node("NONE", "")).text()
        dump.quota_sets[name] = QuotaSet(name, enabled, tuple(rules), description)
