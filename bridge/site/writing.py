"""Writing a site file."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import asdict

import tomlkit

from bridge.site.model import VERSION, Mappings, Resource, Use
from classad.surface import unparse
from sgeexpr.model import Complex, Type
from sgeexpr.surface import STOCK
from sgeexpr.values import format_number

_Value = str | int | bool | tuple[str, ...] | Mapping[str, str | int]

_INTRODUCTIONS = {
    "host_names": "As in the cell's bootstrap file. Where a dump says otherwise, the dump is used.",
    "resources": """\
What a request for each complex becomes. `to` is memory, disk, cores, gpus, gpu_model, gpu_memory,
gpu_capability, bundle, machine_resource, concurrency_limit, run_time, whole_host, platform,
attribute or ignore. The generated configuration advertises each attribute that starts with Sge_;
any other is the pool's own. The keys from `type` on are used when no dump is given.""",
    "queues": """\
The hosts advertise their queues. To have an expression stand for one instead, give it
requirements = 'TotalGPUs > 0'""",
    "pes": 'How many of a job\'s slots share a host: "all", "any" or a number.',
    "projects": 'The accounting group of each project; "" for none.',
    "architectures": "Arch and OpSys for each value of `arch`.",
    "unix_groups": """\
HTCondor does not know a user's Unix group, so START takes a job's word for it, unless all the
members are listed here, as in: chem = ["carol", "dave"]""",
}


def write(site: Mappings) -> str:
    """Return the text of a site file, with a comment before each table."""
    sections: dict[str, dict[str, dict[str, _Value]]] = {
        "resources": {name: dict(_resource(resource)) for name, resource in site.resources.items()},
        "queues": {
            name: {} if node is None else {"requirements": unparse(node, old=True)}
            for name, node in site.queues.items()
        },
        "pes": {name: {"slots_per_host": _slots_per_host(rule)} for name, rule in site.pes.items()},
        "projects": {name: {"accounting_group": group} for name, group in site.projects.items()},
        "architectures": {name: {"arch": a, "opsys": o} for name, (a, o) in site.architectures.items()},
    }
    naming = {key: value for key, value in asdict(site.naming).items() if value is not None}
    blocks = [f"# How sge2condor maps this site from Grid Engine to HTCondor.\nversion = {VERSION}\n"]
    for section, content in {"host_names": naming, **sections, "unix_groups": site.unix_groups}.items():
        introduction = textwrap.indent(_INTRODUCTIONS[section], "# ")
        blocks.append(f"{introduction}\n{tomlkit.dumps({section: content})}")
    # Bytes of a dump that are not UTF-8 have no spelling in TOML.
    return "\n".join(blocks).encode("utf-8", "replace").decode("utf-8")


def _resource(resource: Resource) -> Iterator[tuple[str, _Value]]:
    yield "to", resource.to.value
    if resource.name:
        yield "name", resource.name
    if resource.per and resource.to.is_booked:
        yield "per", resource.per
    for key, amount in (("unit", resource.unit), ("pool_unit", resource.pool_unit)):
        if amount not in (0, 1):
            yield key, format_number(amount, Type.MEMORY if amount % 1024 == 0 else Type.DOUBLE)
    for part, amount in resource.bundle.items():
        yield part.value, int(amount) if part in (Use.CORES, Use.GPUS) else format_number(amount, Type.MEMORY)
    if resource.attribute:
        yield "attribute", resource.attribute
    if resource.values:
        yield "values", resource.values
    if resource.complex:
        yield from _declaration(resource.complex)
    if resource.levels > 1:
        yield "levels", resource.levels
    if resource.in_queues:
        yield "in_queues", True


def _declaration(complex: Complex) -> Iterator[tuple[str, _Value]]:
    if complex == STOCK.get(complex.name):
        return
    yield "type", complex.type.value
    yield "relop", complex.relop
    if complex.shortcut != complex.name:
        yield "shortcut", complex.shortcut
    if complex.is_consumable:
        yield "default", "0" if complex.default.upper() == "NONE" else complex.default


def _slots_per_host(rule: str) -> _Value:
    return int(rule) if rule.isdecimal() and int(rule) else "all" if rule == "$pe_slots" else "any"
