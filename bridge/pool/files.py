"""HTCondor's configuration for a cluster, as text."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bridge.pool.hosts import Setup, Setups
from bridge.pool.sizes import AMPLE, capacity_at, in_pool_units
from bridge.pool.unmapped_policy import gaps
from bridge.site import Site
from bridge.site.model import Use
from bridge.trees.job import slot_attribute
from classad.surface import unparse
from classad.syntax.nodes import Chain, Node, Record
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.text import printable

SITE_FILE, CENTRAL_MANAGER = "site.toml", "central-manager.conf"

_WIDTH = 100
_CONTINUED = " \\\n    "
_KNOBS = {
    "cpus": ("NUM_CPUS", "A core for each of Grid Engine's slots."),
    "memory": ("MEMORY", "The memory that jobs can book, in MiB."),
    "disk": ("DISK", "The disk space that jobs can book, in KiB."),
    "gpus": (
        "MACHINE_RESOURCE_GPUs",
        "The GPUs that jobs can book. To give each job its own devices, write `use feature : GPUs` instead.",
    ),
}
_ONE_SLOT = "SLOT_TYPE_1 = 100%\nSLOT_TYPE_1_PARTITIONABLE = true\nNUM_SLOTS_TYPE_1 = 1\nNUM_SLOTS_TYPE_2 = 0"


def config_files(cluster: Cluster, site: Site | None = None) -> dict[str, str]:
    """By relative path: the site file, the central manager's configuration, and that of each host."""
    site = Site.draft(cluster, site)
    files = {SITE_FILE: site.to_toml(), CENTRAL_MANAGER: central_manager_file(cluster, site)}
    return files | {host_path(setup.host.name): host_file(setup) for setup in Setups(cluster, site)}


def central_manager_file(cluster: Cluster, site: Site) -> str:
    return _joined(_central_manager(cluster, site))


def host_path(name: str) -> str:
    """A dump may hold any name, and none may lead out of the folder."""
    return "hosts/" + re.sub(r"[^\w.-]", lambda found: f"%{ord(found[0]):02X}", name) + ".conf"


def host_file(setup: Setup) -> str:
    advertised = textwrap.wrap(
        " ".join(each.entry.name for each in setup.attributes), _WIDTH, break_long_words=False
    )
    start = "A job starts if one of the queues both admits it and suits it."
    return _joined(
        (
            _comment(f"For the host {setup.host.name}. Written by sge2condor config."),
            _block("One slot, from which each job carves what it asks for.", _ONE_SLOT),
            *(_size(request, amount) for request, amount in setup.size.configured.items()),
            *(_block(comment, f"{e.name} = {_laid_out(e.node)}") for e, comment in setup.attributes),
            _block(
                "Put all of those into the slot's ad.",
                _CONTINUED.join(["STARTD_ATTRS = $(STARTD_ATTRS)", *advertised]),
            ),
            _block(start, f"START = ($(START)) && ({_laid_out(setup.start)})"),
        )
    )


def _size(request: str, amount: int) -> str:
    meaning = "Grid Engine sets no capacity here." if amount == AMPLE else "The host's capacity."
    usual = f"MACHINE_RESOURCE_{slot_attribute(request)}", f"What request_{request} books. {meaning}"
    knob, comment = _KNOBS.get(request, usual)
    return _block(comment, f"{knob} = {amount}")


def _central_manager(cluster: Cluster, site: Site) -> Iterator[str]:
    yield _comment("For the central manager. Written by sge2condor config.")
    yield _block(
        "Let a job's Rank, which counts its soft requests, choose among the free slots.",
        "NEGOTIATOR_PRE_JOB_RANK = (10000000 * My.Rank) + (1000000 * (RemoteOwner =?= UNDEFINED))",
    )
    for name, resource in site.resources.items():
        complex = cluster.complexes.get(name)
        if resource.to is Use.CONCURRENCY_LIMIT and complex:
            capacity = capacity_at(cluster, cluster.global_host, complex)
            if capacity is not None:
                limit = f"{resource.name.upper()}_LIMIT = {in_pool_units(capacity, resource):.15g}"
                yield _block(f"The global capacity of {name}, which all jobs share.", limit)
    lines = (f"  - {entry}" for entry in gaps(cluster, site))
    yield _comment("\n".join(["What is assumed, and what does not carry over:", *lines]))


def _laid_out(node: Node) -> str:
    """With each term or attribute on a line of its own."""
    if isinstance(node, Record):
        entries = (f"{entry.name} = {unparse(entry.node, old=True)};" for entry in node.entries.values())
        return _CONTINUED.join(["[", *entries]).removesuffix(";") + " ]"
    if isinstance(node, Chain) and node.operators[0] in ("&&", "||"):
        terms = (unparse(term, old=True) for term in node.operands)
        return _CONTINUED.lstrip() + f" {node.operators[0]}{_CONTINUED}".join(terms)
    return unparse(node, old=True)


def _block(comment: str, settings: str) -> str:
    return f"{_comment(comment)}\n{settings}"


@lru_cache(maxsize=1024)
def _comment(text: str) -> str:
    lines = []
    for paragraph in printable(text).split("\n"):
        lines += textwrap.wrap(paragraph, _WIDTH, subsequent_indent="    " * paragraph.startswith(" "))
    # A final backslash would draw the next line into the comment.
    return "\n".join(f"# {line}" + " ." * line.endswith("\\") for line in lines)


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks) + "\n"
