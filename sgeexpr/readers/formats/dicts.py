"""A cluster described by plain dicts. Keys are qconf's field names; any other key is a resource."""

import re
from collections.abc import Collection, Iterator, Mapping
from numbers import Real
from typing import NoReturn

from sgeexpr.codes.dumps import BAD_DESCRIPTION
from sgeexpr.common.diagnostics import Word, did_you_mean
from sgeexpr.errors import DumpError
from sgeexpr.model import Access, Complex, Fact, Kind, QuotaSet, Relop, Type
from sgeexpr.model.stock import QUEUE_LIMITS, QUEUE_OFFERS, STOCK
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.complexes import infer_complex
from sgeexpr.readers.dump import Dump, QconfObject
from sgeexpr.readers.formats.quotas import parse_rule
from sgeexpr.values import BadValue, parse_number
from sgeexpr.wildcard.hostnames import fold_case

_SECTIONS = (
    *("complexes", "global", "hosts", "host_groups", "queues", "access_lists", "projects", "pes", "quotas"),
    *("ignore_fqdn", "default_domain"),
)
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
_PE = {"slots": "9999999", "user_lists": "NONE", "xuser_lists": "NONE", "allocation_rule": "$pe_slots"}
_PROJECT = {"acl": "NONE", "xacl": "NONE"}
_SYNONYMS = {"hosts": "hostlist", "pes": "pe_list", "values": "complex_values", "load": "load_values"}
_ASSIGNMENTS = ("complex_values", "load_values", "load_thresholds")
# The kind of object that each list of names refers to.
_REFERS_TO = {
    **dict.fromkeys(("user_lists", "xuser_lists", "acl", "xacl"), Kind.ACCESS_LIST),
    "projects": Kind.PROJECT,
    "xprojects": Kind.PROJECT,
    "pe_list": Kind.PE,
    "hostlist": Kind.HOST,
}
_LISTS = (*_REFERS_TO, "qtype", "ckpt_list", "entries")
_LOAD_VALUES = {entry.name for entry in STOCK} - {*QUEUE_OFFERS, "hostname"}
_WORD = re.compile(r"[^\s,=\[\]]+")
_NAME = re.compile(r"@?[^\s,=\[\]@]+")


class _Node:
    """A value of the description, which knows its path for the sake of messages."""

    def __init__(self, value: object, path: str) -> None:
        self.value = value
        self.path = path

    def refuse(self, problem: str, word: str = "", known: Collection[str] = ()) -> NoReturn:
        fix = did_you_mean(Word.of(word), known)
        message = f"{self.path}: {problem}" if self.path else problem
        raise DumpError(BAD_DESCRIPTION(message, fix=fix and fix.description))

    def table(self, known: Collection[str] | None = None) -> dict[str, "_Node"]:
        """A list of names is a table whose entries are all empty."""
        if isinstance(self.value, list | tuple):
            return {name: _Node(None, f"{self.path}[{name!r}]") for name in self.words()}
        if not isinstance(self.value, Mapping | None):
            self.refuse(f"expected a dict, not {type(self.value).__name__}")
        table = {}
        for key, value in (self.value or {}).items():
            if not (isinstance(key, str) and _NAME.fullmatch(key)):
                self.refuse(f"{key!r} cannot be a name")
            if known is not None and key not in known:
                self.refuse(f'unknown key "{key}"; expected one of {", ".join(known)}', key, known)
            table[key] = _Node(value, f"{self.path}[{key!r}]" if self.path else key)
        return table

    def word(self) -> str:
        if not isinstance(self.value, str | Real):  # which takes in numpy's numbers
            self.refuse(f"expected a text, a number or a bool, not {type(self.value).__name__}")
        if self.value != self.value:
            self.refuse("NaN is no value; leave the key out")
        text = str(self.value).upper() if isinstance(self.value, bool) else str(self.value)
        if not _WORD.fullmatch(text):
            self.refuse(f"{text!r} is empty, or holds a blank, a comma, = or a bracket")
        return text

    def require_type(self, type: Type) -> None:
        try:
            if not type.is_text:
                parse_number(self.word(), type)
        except BadValue as error:
            self.refuse(f"{self.value!r} is not a valid {type}: {error.reason}")

    def items(self) -> list["_Node"]:
        if isinstance(self.value, list | tuple | set | frozenset):
            values = self.value if isinstance(self.value, list | tuple) else sorted(self.value, key=str)
            return [_Node(each, f"{self.path}[{index}]") for index, each in enumerate(values)]
        return [] if self.value is None else [self]

    def words(self) -> list[str]:
        if isinstance(self.value, str):
            return [_Node(name, self.path).word() for name in fields.names(self.value)]
        return [item.word() for item in self.items()]


def read(data: object, dump: Dump) -> None:
    if not isinstance(data, Mapping):
        _Node(data, "").refuse(f"expected a dict, not {type(data).__name__}")
    given = _Node(data, "").table(_SECTIONS)
    sections = {name: given.get(name, _Node(None, name)) for name in _SECTIONS}
    _Description(sections, dump).add_objects()
    _add_quota_sets(sections["quotas"], dump)
    dump.bootstrap |= {
        key: given[key].word() for key in ("ignore_fqdn", "default_domain") if sections[key].value is not None
    }
    dump.complete.update(Fact)


class _Description:
    def __init__(self, sections: Mapping[str, _Node], dump: Dump) -> None:
        self._sections = sections
        self._dump = dump
        self._tables = {
            Kind.HOST: sections["hosts"].table(),
            Kind.HOST_GROUP: {
                "@" + name.lstrip("@"): each for name, each in sections["host_groups"].table().items()
            },
            Kind.QUEUE: sections["queues"].table(),
            Kind.ACCESS_LIST: sections["access_lists"].table(),
            Kind.PROJECT: sections["projects"].table(),
            Kind.PE: sections["pes"].table(),
        }
        self._complexes = {entry.name: _columns(entry) for entry in STOCK}
        for name, node in sections["complexes"].table().items():
            self._complexes[name] = _declared_complex(name, node)
        self._names = {columns["shortcut"]: name for name, columns in self._complexes.items()}
        self._undeclared: dict[str, set[str]] = {}
        for name in self._tables[Kind.HOST]:
            dump.hosts_table[fold_case(name)] = name
            dump.hosts_table.setdefault(fold_case(name.partition(".")[0]), name)

    def add_objects(self) -> None:
        for kind, name, shown in self._objects():
            self._dump.add(kind, name, QconfObject(shown))
        self._complexes |= {
            name: _columns(infer_complex(name, seen)) for name, seen in self._undeclared.items()
        }
        for name in sorted(self._complexes):
            self._dump.add(Kind.COMPLEX, name, QconfObject(self._complexes[name]))

    def _objects(self) -> Iterator[tuple[Kind, str, dict[str, str]]]:
        for name, node in {"global": self._sections["global"], **self._tables[Kind.HOST]}.items():
            yield Kind.HOST, name, {"hostname": name, **self._with_defaults(node.table(), _HOST)}
        for name, node in self._tables[Kind.HOST_GROUP].items():
            yield Kind.HOST_GROUP, name, {"group_name": name, "hostlist": self._field("hostlist", node)}
        for name, node in self._tables[Kind.QUEUE].items():
            yield Kind.QUEUE, name, {"qname": name, **self._queue(node)}
        for name, node in self._tables[Kind.ACCESS_LIST].items():
            entries = self._field("entries", node)
            yield Kind.ACCESS_LIST, name, {"name": name, "type": "ACL", "entries": entries}
        for name, node in self._tables[Kind.PROJECT].items():
            yield Kind.PROJECT, name, {"name": name, **self._with_defaults(node.table(_PROJECT), _PROJECT)}
        for name, node in self._tables[Kind.PE].items():
            yield Kind.PE, name, {"pe_name": name, **self._with_defaults(node.table(_PE), _PE)}

    def _queue(self, node: _Node) -> dict[str, str]:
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

    def _with_defaults(self, table: Mapping[str, _Node], defaults: dict[str, str]) -> dict[str, str]:
        return defaults | self._fields(table, defaults)

    def _fields(self, table: Mapping[str, _Node], known: Collection[str]) -> dict[str, str]:
        items: dict[str, list[str]] = {}
        for spelling, node in table.items():
            key = _SYNONYMS.get(spelling, spelling)
            if key in known:
                items.setdefault(key, []).append(self._field(key, node))
                continue
            name = self._resource(spelling, node, known)
            is_reported = name in _LOAD_VALUES and self._complexes[name]["consumable"] == "NO"
            key = "load_values" if is_reported and "load_values" in known else "complex_values"
            items.setdefault(key, []).append(f"{name}={node.word()}")
        return {key: ",".join(texts) for key, texts in items.items()}

    def _field(self, key: str, node: _Node) -> str:
        if key in _ASSIGNMENTS:
            pairs = [f"{self._resource(name, each)}={each.word()}" for name, each in node.table().items()]
            return ",".join(pairs) or "NONE"
        if key in self._complexes:
            self._resource(key, node)
        if key not in _LISTS:
            return node.word()
        for name in node.words():
            if key in _REFERS_TO:
                self._require(_REFERS_TO[key], name, node)
            elif key == "qtype" and name.upper() not in ("BATCH", "INTERACTIVE"):
                node.refuse(f'"{name}" is neither BATCH nor INTERACTIVE')
        return " ".join(node.words()) or "NONE"

    def _resource(self, spelling: str, node: _Node, other_keys: Collection[str] = ()) -> str:
        """Its full name. If no complex is declared, a name unlike any field's makes a new one."""
        name = spelling if spelling in self._complexes else self._names.get(spelling, spelling)
        if name in self._complexes:
            node.require_type(Type(self._complexes[name]["type"].upper()))
        elif self._sections["complexes"].value is None and not did_you_mean(Word.of(name), other_keys):
            self._undeclared.setdefault(name, set()).add(node.word())
        else:
            node.refuse('neither a field nor declared in "complexes"', name, [*other_keys, *self._complexes])
        return name

    def _require(self, kind: Kind, name: str, node: _Node) -> None:
        kind = Kind.HOST_GROUP if kind is Kind.HOST and name.startswith("@") else kind
        is_short_name = kind is Kind.HOST and fold_case(name) in self._dump.hosts_table
        if name not in self._tables[kind] and not is_short_name:
            node.refuse(f'{kind} "{name}" is not defined', name, self._tables[kind])


def _columns(entry: Complex) -> dict[str, str]:
    return {column: str(value) for column, value in entry._asdict().items()}


def _declared_complex(name: str, node: _Node) -> dict[str, str]:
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


def _add_quota_sets(section: _Node, dump: Dump) -> None:
    for name, node in section.table().items():
        rules = []
        for number, item in enumerate(node.items(), 1):
            rule = parse_rule(item.value, number) if isinstance(item.value, str) else None
            rules.append(rule or item.refuse('expected a rule such as "users {*} to slots=64"'))
        dump.quota_sets[name] = QuotaSet(name, True, tuple(rules))
