"""The mappings that hold where a site file says nothing. They follow from the dump, or else from names."""

import re
from dataclasses import replace
from functools import lru_cache

from bridge.site.architectures import platform_of
from bridge.site.checks import check_against
from bridge.site.model import Mappings, Resource, Use
from bridge.trees import names
from bridge.trees.offers import offers_of
from sgeexpr import Cluster
from sgeexpr.conditions import Kind, Meaning, meaning_of
from sgeexpr.model import Complex, Complexes, Configuration, Consumable, Fact, Relop, Type
from sgeexpr.surface import QUEUE_OFFERS, STATIC_LOAD, STOCK, is_per_slot

MEBIBYTE = 2**20

_USES = {kind: Use.CONCURRENCY_LIMIT if kind is Kind.LICENCE else Use[kind.name] for kind in Kind}
_STOCK_SIZE = re.compile(r"(?:total|totalslot|detected)?(memory|disk)", re.IGNORECASE)
_OF_A_STOCK_POOL = {
    "num_proc": Resource(Use.ATTRIBUTE, "TotalCpus"),
    "mem_total": Resource(Use.ATTRIBUTE, "TotalMemory", pool_unit=MEBIBYTE),
}
# A machine resource names attributes of the slot, a knob and a submit command. HTCondor has taken these.
SLOT_WORDS = re.compile(
    r"cpus?|gpus?|mem|ram|(virtual)?memory|disk|swap|names?|inventory_.*|arch|microarch|start|state|activity"
    r"|rank|mips|kflops|(condor)?loadavg|(filesystem|uid)domain|(machine|opsys|slot|total|child|detected)[a-z]*"
    r"|."  # condor_submit passes over a request of one letter
)
_SCRATCH_SPACE = Complex("tmp", "tmp", Type.MEMORY, Relop.LE)  # what people mean by tmpdir's shortcut


def resource_of(
    complex: Complex, cluster: Cluster | None, site: Mappings, meaning: Meaning | None = None
) -> Resource:
    """The site's entry for a complex, or else the usual one, with every default filled in.

    `meaning` is what the complex is taken to be if neither the cluster nor the site file has it.
    """
    if cluster is not None and cluster.complexes.get(complex.name):
        return _on_cluster(complex, cluster, site)
    resource = site.resources.get(complex.name) or _by_name(complex, meaning or meaning_of(complex))
    per = "slot" if resource.to is Use.MEMORY else "job"
    return _completed(resource, complex, names.identifier(complex.name), per)


@lru_cache(maxsize=8)
def assumed_configuration(site: Mappings) -> Configuration:
    """The complexes and host naming by which a request is read if there is no dump."""
    declared = (resource.complex for resource in site.resources.values() if resource.complex)
    # These are texts even where a request looks like a number, as `os=9` does.
    listed = (name for name, resource in site.resources.items() if resource.values and not STOCK.get(name))
    texts = (Complex(name, name, Type.STRING) for name in listed)
    complexes = Complexes([*STOCK, _SCRATCH_SPACE, *texts, *declared])
    return Configuration(complexes=complexes, naming=site.naming, missing=frozenset(Fact))


@lru_cache(maxsize=1024)
def changes(complex: Complex, cluster: Cluster) -> bool:
    """Whether hosts report a complex as a load value that changes."""
    hosts = (cluster.global_host, *cluster.exec_hosts.values())
    return complex.name not in STATIC_LOAD and any(complex.name in host.load for host in hosts)


def accounting_group(project: str, site: Mappings) -> str:
    """A project's accounting group. By default it is the name without dots, which mark a subgroup."""
    return site.projects.get(project, re.sub(r"[^A-Za-z0-9_-]", "_", project))


def draft(cluster: Cluster, site: Mappings) -> Mappings:
    """Spell out the mapping of everything that a cluster has."""
    check_against(site, cluster)
    resources = {c.name: resource_of(c, cluster, site) for c in offers_of(cluster).requestable}
    reported = sorted({host.load.get("arch", "") for host in cluster.exec_hosts.values()})
    return Mappings(
        naming=cluster.naming,
        resources={**site.resources, **resources},
        queues={**dict.fromkeys(sorted({each.queue.name for each in cluster.instances})), **site.queues},
        pes={**{name: pe.allocation_rule for name, pe in cluster.pes.items()}, **site.pes},
        projects={name: accounting_group(name, site) for name in (*cluster.projects, *site.projects)},
        architectures={
            name: platform
            for name in (*reported, *site.architectures)
            if (platform := platform_of(name, site.architectures))
        },
        unix_groups=site.unix_groups,
    )


def _completed(resource: Resource, complex: Complex, stem: str, per: str) -> Resource:
    pool_unit = 1.0
    if resource.to.is_named and complex.type is Type.MEMORY:
        pool_unit = MEBIBYTE
    elif resource.to is Use.MACHINE_RESOURCE and complex.type is Type.DOUBLE:
        pool_unit = 0.001
    elif (size := _STOCK_SIZE.fullmatch(resource.attribute)) and (
        complex.type is Type.MEMORY or resource.to.is_amount or resource.unit != 1
    ):
        pool_unit = MEBIBYTE if size[1].lower() == "memory" else 1024
    is_taken = SLOT_WORDS.fullmatch(stem.lower()) or names.unprefixed(stem) != stem
    return replace(
        resource,
        attribute=resource.attribute or (names.PREFIX + stem if resource.to is Use.ATTRIBUTE else ""),
        name=resource.name or (f"count_{stem}" if is_taken else stem).lower() * resource.to.is_named,
        per=resource.per or per,
        pool_unit=resource.pool_unit or pool_unit,
    )


def _by_name(complex: Complex, meaning: Meaning | None) -> Resource:
    in_queues = complex.name in QUEUE_OFFERS
    if meaning:
        return Resource(_USES[meaning.kind], per=meaning.per, unit=meaning.unit, in_queues=in_queues)
    usual = Resource(Use.PLATFORM if _is_architecture(complex) else Use.ATTRIBUTE, in_queues=in_queues)
    return _OF_A_STOCK_POOL.get(complex.name, usual)


def _is_architecture(complex: Complex) -> bool:
    return complex.name == "arch" and complex.type in (Type.STRING, Type.RESTRING) and complex.relop == "=="


@lru_cache(maxsize=1024)
def _on_cluster(complex: Complex, cluster: Cluster, site: Mappings) -> Resource:
    offers = offers_of(cluster)
    stem = offers.stems[complex.name]
    resource = site.resources.get(complex.name) or _usual_on(cluster, complex)
    # A slot's Memory is the live figure of which a changing load value is a snapshot.
    is_untested = resource.to is Use.IGNORE or (resource.to is Use.MEMORY and changes(complex, cluster))
    resource = replace(resource, attribute=resource.attribute or ("" if is_untested else names.PREFIX + stem))
    if resource.is_advertised:
        resource = replace(resource, levels=offers.levels(complex), in_queues=offers.is_in_queues(complex))
    if complex.is_consumable:
        per = (
            "slot" if is_per_slot(complex) else "job" if complex.consumable is Consumable.PER_JOB else "host"
        )
    else:  # Grid Engine multiplies a queue's limit on memory by the job's slots
        per = "slot" if resource.to is Use.MEMORY and complex.name in QUEUE_OFFERS else "job"
    return _completed(replace(resource, complex=complex), complex, stem, per)


def _usual_on(cluster: Cluster, complex: Complex) -> Resource:
    """The usual entry for a complex of the cluster. Its name matters only for a consumable of hosts."""
    if complex.is_exclusive:
        return Resource(Use.WHOLE_HOST)
    if complex.relop != "<=" or complex.type.is_text:
        return Resource(Use.PLATFORM if _is_architecture(complex) else Use.ATTRIBUTE)
    name, meaning, shared = complex.name, meaning_of(complex), cluster.global_host
    if meaning and STOCK.get(name):
        return Resource(_USES[meaning.kind])
    if not complex.is_consumable:
        return Resource(Use.ATTRIBUTE)
    on_hosts = any(name in host.values or name in host.left for host in cluster.exec_hosts.values())
    if not on_hosts and (name in shared.values or name in shared.left):
        return Resource(Use.CONCURRENCY_LIMIT)
    if meaning and meaning.kind in (Kind.MEMORY, Kind.DISK, Kind.GPUS):
        return Resource(_USES[meaning.kind], unit=meaning.unit)
    return Resource(Use.MACHINE_RESOURCE if on_hosts else Use.ATTRIBUTE)
