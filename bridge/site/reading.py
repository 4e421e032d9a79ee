"""Reading a site file, and refusing what it cannot mean."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

from bridge.errors import BAD_SITE_FILE, SiteError
from bridge.placement.shape import ANY_HOSTS, ONE_HOST
from bridge.site.checks import unsuitable
from bridge.site.defaults import MEBIBYTE, SLOT_WORDS
from bridge.site.document import Value, root_of
from bridge.site.model import BUNDLE_PARTS, VERSION, Mappings, Platform, Resource, Use
from bridge.trees.literals import text
from bridge.trees.logic import MAX_DEPTH, depth, or_else, shallow
from classad.surface import BUILTINS, KEYWORDS, ClassAdParseError, parse
from classad.syntax.nodes import Attribute, Call, Elvis, Literal, Node, Parens, Select, fold, without_parens
from sgeexpr.common.diagnostics import Diagnostic, Source, Word, did_you_mean, in_order
from sgeexpr.common.files import decode
from sgeexpr.model import Complex, Consumable, Type
from sgeexpr.surface import RELOPS, HostNaming, Relop
from sgeexpr.values import BadValue, parse_number

T = TypeVar("T")

MAX_BYTES = 4_000_000
MAX_FAULTS = 20  # that are reported at once
MAX_LEVELS = 6  # two offers each of the global host, the host and the queue

_SECTIONS = ("resources", "queues", "pes", "projects", "architectures", "unix_groups")
_COMPLEX_KEYS = ("type", "relop", "shortcut", "default")
_PER = {"slot": Consumable.PER_SLOT, "host": Consumable.PER_HOST, "job": Consumable.PER_JOB}


def read(content: str | bytes, name: str) -> Mappings:
    """Read a site file's content, or raise `SiteError` with each of its faults."""
    root = root_of(Source(name, _text(content, name)))
    _check_version(root)
    tables = root.table(("version", "host_names", *_SECTIONS))
    faults: list[Diagnostic] = []

    def section(key: str, entry: Callable[[Value], T]) -> dict[str, T]:
        entries = {}
        for entry_name, value in tables[key].items() if key in tables else ():
            try:
                entries[entry_name] = entry(value)
            except SiteError as error:
                faults.extend(error.diagnostics)
            if len(faults) >= MAX_FAULTS:
                break
        return entries

    taken: dict[tuple[str, str], str] = {}
    site = Mappings(
        naming=_naming(tables["host_names"]) if "host_names" in tables else HostNaming(),
        resources=section("resources", lambda value: _unique(_resource(value), value, taken)),
        queues=section("queues", _queue),
        pes=section("pes", _allocation_rule),
        projects=section("projects", _accounting_group),
        architectures=section("architectures", _platform),
        unix_groups=section("unix_groups", _members),
    )
    if faults:
        raise SiteError(*in_order(faults))
    return site


def _text(content: str | bytes, name: str) -> str:
    if len(content) > MAX_BYTES:
        raise SiteError(BAD_SITE_FILE(f"{name} is longer than a site file may be ({MAX_BYTES:,} bytes)"))
    if isinstance(content, bytes):
        try:
            content = decode(content, "strict")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise SiteError(
                BAD_SITE_FILE(f"{name}:{line}: this is not UTF-8 text", None, "save it so")
            ) from None
    return content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _check_version(root: Value) -> None:
    version = dict(root.items()).get("version")
    if version is None:
        root.refuse("a site file starts with its version", f"write version = {VERSION}")
    if version.of_type(int) != VERSION:
        version.refuse(f"this release of sge2condor reads version {VERSION}, not {version.raw}")


def _naming(value: Value) -> HostNaming:
    table = value.table(("ignore_fqdn", "default_domain"))
    return HostNaming(
        "ignore_fqdn" in table and table["ignore_fqdn"].of_type(bool),
        table["default_domain"].matching(r"[\w.-]+", "a domain") if "default_domain" in table else None,
    )


def _resource(value: Value) -> Resource:
    table = value.table(("to", *_RESOURCE_FIELDS, *BUNDLE_PARTS, *_COMPLEX_KEYS), "to")
    name, use = value.path[-1], Use(table["to"].one_of(tuple(Use)))
    if name in ("hostname", "slots"):
        value.refuse("this complex has a fixed meaning, and cannot be mapped")
    _check_keys(use, table)
    fields = {key: read(table[key]) for key, read in _RESOURCE_FIELDS.items() if key in table}
    complex = _complex(name, table, _PER[fields.get("per", "slot")])
    bundle = _bundle(value, table) if use is Use.BUNDLE else {}
    resource = Resource(use, bundle=bundle, complex=complex, source=value.source, **fields)
    _check_resource(resource, table)
    return resource


def _check_keys(use: Use, table: dict[str, Value]) -> None:
    """Refuse a key that means nothing for what the resource becomes."""
    applying = {"name": use.is_named, "per": use.is_booked, "values": use is Use.ATTRIBUTE}
    for key, applies in (applying | dict.fromkeys(BUNDLE_PARTS, use is Use.BUNDLE)).items():
        if key in table and not applies:
            table[key].refuse(f'this means nothing with to = "{use}"')


def _bundle(value: Value, table: dict[str, Value]) -> dict[Use, float]:
    bundle = {part: _bundle_part(part, table[part]) for part in BUNDLE_PARTS if part in table}
    if not bundle:
        value.refuse("a bundle needs a size", 'give it cores, memory, gpus or disk, as in memory = "240G"')
    return bundle


def _check_resource(resource: Resource, table: dict[str, Value]) -> None:
    """Refuse keys that are each valid but do not go together."""
    if resource.complex and (fault := unsuitable(resource, resource.complex)):
        table["type"].refuse(fault)
    if resource.to is Use.MACHINE_RESOURCE and SLOT_WORDS.fullmatch(resource.name.lower()):
        table["name"].refuse("HTCondor has its own use for this name")
    if resource.values and (resource.is_advertised or not resource.attribute):
        message = "these are the values of one of the pool's own attributes"
        table["values"].refuse(message, "name the attribute")


def _unique(resource: Resource, value: Value, taken: dict[tuple[str, str], str]) -> Resource:
    """Refuse an attribute or a name that an earlier resource has, since a host can define it only once."""
    attribute = resource.attribute if resource.is_advertised else ""
    for kind, name in (("attribute", attribute), ("name", resource.name)):
        if name and (first := taken.setdefault((kind, name.lower()), value.path[-1])) != value.path[-1]:
            dict(value.items())[kind].refuse(f"{first} has this {kind} too")
    return resource


def _complex(name: str, table: dict[str, Value], per: Consumable) -> Complex | None:
    """The complex that an entry declares, if it has a type. With a default it is a consumable."""
    if "type" not in table:
        for key in filter(table.__contains__, ("relop", "shortcut", "default")):
            table[key].refuse('this needs a "type"')
        return None
    type = Type(table["type"].one_of(tuple(Type)))
    relop = "==" if type.is_text or type is Type.BOOL else "<="
    if "relop" in table:
        relop = table["relop"].one_of(("==", "!=") if type.is_text else RELOPS)
    shortcut = table["shortcut"].of_type(str) if "shortcut" in table else name
    if "default" not in table:
        return Complex(name, shortcut, type, Relop(relop))
    if type.is_text or not 0 <= _number(table["default"], type) < math.inf:
        table["default"].refuse("a default is an amount of a consumable")
    return Complex(name, shortcut, type, Relop(relop), consumable=per, default=str(table["default"].raw))


def _number(value: Value, type: Type) -> float:
    try:
        return parse_number(str(value.raw), type)
    except BadValue as bad:
        value.refuse(
            f'"{value.raw}" is no amount: {bad.reason}', bad.suggestion and f"write {bad.suggestion}"
        )


def _unit(value: Value) -> float:
    unit = _number(value, Type.DOUBLE)
    if not 1e-18 <= unit <= 1e18 or isinstance(value.raw, bool):
        value.refuse('expected an amount above zero, such as "1G"')
    return unit


def _bundle_part(part: Use, value: Value) -> float:
    if part in (Use.CORES, Use.GPUS):
        return _count(value, 9999999)
    if _unit(value) < MEBIBYTE:
        value.refuse("this is a number of bytes", 'give it a unit, as in "240G"')
    return _unit(value)


def _count(value: Value, most: int) -> int:
    if not 1 <= value.of_type(int) <= most:
        value.refuse(f"expected a number from 1 to {most}")
    return value.of_type(int)


def _offer(value: Value) -> str | int:
    """One value of a pool's attribute. It may be a number, as OpSysMajorVer is."""
    return value.raw if isinstance(value.raw, int) else value.of_type(str)


def _identifier(value: Value) -> str:
    name = value.matching(r"[A-Za-z][A-Za-z0-9_]*", "a name of letters, digits and underscores")
    if name.lower() in KEYWORDS | {"my", "target", "parent"}:
        value.refuse(f'"{name}" is a keyword of the ClassAd language')
    return name


_RESOURCE_FIELDS: dict[str, Callable[[Value], Any]] = {
    "attribute": _identifier,
    "name": _identifier,
    "per": lambda value: value.one_of(_PER),
    "unit": _unit,
    "pool_unit": _unit,
    "values": lambda value: {key: _offer(each) for key, each in value.items()},
    "levels": lambda value: _count(value, MAX_LEVELS),
    "in_queues": lambda value: value.of_type(bool),
}


def _queue(value: Value) -> Node | None:
    requirements = value.table(["requirements"]).get("requirements")
    if requirements is None:
        return None

    def portable(node: Node, children: list[Node]) -> Node:
        """Drop `TARGET.`, which a constraint lacks, and make `?:` mean the same in every version."""
        match node:
            case Select(Attribute(scope), name) if scope.lower() in ("target", "other"):
                return Attribute(name)
            case Select(Attribute(scope)) if scope.lower() == "my":
                requirements.refuse("the expression is about the slot alone", "leave out MY.")
            case Literal(str(content)):
                return text(content)
            case Elvis():
                return or_else(*children)
            case Parens() if isinstance(children[0], Parens):
                return children[0]
            case Call(name) if name.lower() not in BUILTINS:
                advice = did_you_mean(Word.of(name), (each.name for each in BUILTINS.values()))
                requirements.refuse(f'HTCondor has no function "{name}"', advice and str(advice))
        return node.with_children(children) if children else node

    try:
        node = shallow(fold(parse(requirements.of_type(str), old=True), portable))
    except ClassAdParseError as error:
        requirements.refuse(f"this is no ClassAd expression: {error.message}")
    match without_parens(node):
        case Literal(str()):
            requirements.refuse("this is a text, which no slot meets", "leave out the inner quotation marks")
    if depth(node) > 2 * MAX_DEPTH:
        requirements.refuse("the expression nests more deeply than HTCondor allows")
    return node


def _allocation_rule(value: Value) -> str:
    share = value.table(["slots_per_host"], "slots_per_host")["slots_per_host"]
    if isinstance(share.raw, str):
        return ONE_HOST if share.one_of(("all", "any")) == "all" else ANY_HOSTS
    return str(_count(share, 9999999))


def _accounting_group(value: Value) -> str:
    group = value.table(["accounting_group"], "accounting_group")["accounting_group"]
    return group.matching(r"[A-Za-z0-9_.-]*", "letters, digits, dots, hyphens and underscores")


def _platform(value: Value) -> Platform:
    table = value.table(("arch", "opsys"), "arch", "opsys")
    return table["arch"].of_type(str), table["opsys"].of_type(str)


def _members(value: Value) -> tuple[str, ...]:
    if not (isinstance(value.raw, list) and all(isinstance(user, str) for user in value.raw)):
        value.refuse('expected a list of users, such as ["carol", "dave"]')
    return tuple(value.raw)
