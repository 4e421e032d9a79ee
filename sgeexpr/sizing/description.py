"""How a cluster asks for cores, memory, GPUs and time, told to a user who is new to it."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sgeexpr.checking import check
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import default_charges
from sgeexpr.conditions.conventions import Kind
from sgeexpr.errors import RequestError
from sgeexpr.matching import site_resources
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import amounts
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Complex, Fact
from sgeexpr.request import Request
from sgeexpr.values import INFINITY, format_number

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster

_SAMPLES = ((4, "8G", "1:00:00"), (2, "2G", "1:00:00"), (1, "1G", "1:00:00"), (1, "256M", "0:10:00"))
_TOPICS = ("Cores", "Memory", "GPUs", "Time", "Also")
_SHOWN, _WIDTH = 8, 100
_LACKING = {
    Fact.COMPLEXES: "the complex list (`qconf -sc`)",
    Fact.HOSTS: "the hosts (`qconf -se HOST`)",
    Fact.PES: "the parallel environments (`qconf -sp NAME`)",
    Fact.QUEUES: "the queues (`qconf -sq NAME`)",
}


@dataclass(frozen=True)
class Description:
    """How a cluster asks for things. Each topic is some sentences, and `str()` gives the command's text."""

    cores: tuple[str, ...]
    memory: tuple[str, ...]
    gpus: tuple[str, ...]
    time: tuple[str, ...]
    other: tuple[str, ...]
    """The FORCED resources and projects that some queues demand."""
    example: Request | None
    """A small request that can run here, or None if the dump shows none."""
    example_size: str
    """What the example asks for, such as "4 cores, 8G in all and 1:00:00"."""

    def to_dict(self) -> dict[str, object]:
        """Return what `--format json` prints."""
        topics = {name: list(getattr(self, name)) for name in ("cores", "memory", "gpus", "time", "other")}
        example = self.example
        return {**topics, "args": example and example.words(), "header": example and example.header()}

    def __str__(self) -> str:
        lines = []
        topics = (self.cores, self.memory, self.gpus, self.time, self.other)
        for title, sentences in zip(_TOPICS, topics, strict=True):
            for number, sentence in enumerate(sentences):
                first = f"{'' if number else title:8}"
                lines += textwrap.wrap(
                    sentence, _WIDTH, initial_indent=first, subsequent_indent=" " * 8, break_on_hyphens=False
                )
        if self.example:
            lines += [
                "",
                f"For {self.example_size}, start your script with:",
                "",
                self.example.header().strip(),
            ]
        return "\n".join(lines)


def describe(cluster: Cluster, *, user: str | None = None, groups: Iterable[str] = ()) -> Description:
    """Return how a cluster asks for cores, memory, GPUs and time, with a request that can run on it.

    With `user` and `groups`, the most slots and the example heed that user's access and quotas.
    """
    groups = tuple(groups)
    example, size = None, ""
    for cores, memory, time in reversed(_SAMPLES):
        with suppress(RequestError):
            example = cluster.request_for(cores=cores, memory=memory, time=time, user=user, groups=groups)
            size = f"{counted(cores, 'core')}, {memory} of memory in all and a run time of {time}"
    return Description(
        tuple(_cores(cluster, user, groups)),
        tuple(_memory(cluster)),
        tuple(_gpus(cluster)),
        tuple(_time(cluster)),
        tuple(_other(cluster)),
        example,
        size,
    )


def _lacks(cluster: Cluster, *facts: Fact) -> str | None:
    lacking = [_LACKING[fact] for fact in facts if fact in cluster.missing]
    return f"This cannot be told, since the dump lacks {listing(lacking)}." if lacking else None


def _cores(cluster: Cluster, user: str | None, groups: tuple[str, ...]) -> Iterator[str]:
    if not cluster.pes and (lack := _lacks(cluster, Fact.PES)):
        yield lack
        return
    on_one_host = cluster.single_host_pes()
    for name in on_one_host[:_SHOWN]:
        most = check(["-pe", name, "1-"], cluster, user=user, groups=groups, explain=False).slots
        bound = f"N can be up to {most}" if most else f"it takes no plain job{f' of {user}' if user else ''}"
        yield f"-pe {name} N keeps a job on one host; {bound}."
    if not on_one_host:
        yield _lacks(cluster, Fact.QUEUES) or "No parallel environment keeps a job on one host."
    if others := [name for name in cluster.pes if name not in on_one_host and cluster.index.offering(name)]:
        yield f"{listing(others, _SHOWN)} may spread a job over hosts, which suits MPI but not threads."


def _memory(cluster: Cluster) -> Iterator[str]:
    if lack := _lacks(cluster, Fact.COMPLEXES):
        yield lack
        return
    booked = cluster.booked_memory()
    for each in booked:
        complex = cluster.complexes.get(each.name)
        assert complex
        yield f"-l {each.name}=SIZE {site_resources.HOW_BOOKED[each.per]}. {_limits(cluster, complex)}"
    may_be_booked = any(each.is_consumable for each in site_resources.named_for(cluster, Kind.MEMORY))
    if not booked and may_be_booked and (lack := _lacks(cluster, Fact.HOSTS, Fact.QUEUES)):
        yield lack
    elif not booked:
        yield f"{site_resources.NO_MEMORY_BOOKED.capitalize()}, so jobs on one host can run it out of memory."
        yield "-l mem_free=SIZE waits for a host that has so much free. -l h_vmem=SIZE limits each slot."
    for complex in site_resources.of_kind(cluster.index, Kind.MEMORY):
        if limits := _by_queue(cluster, complex, with_unlimited=False):
            yield f"The limit on {complex.name} for each slot is {limits}."


def _gpus(cluster: Cluster) -> Iterator[str]:
    if lack := _lacks(cluster, Fact.COMPLEXES):
        yield lack
        return
    counts = site_resources.of_kind(cluster.index, Kind.GPUS)
    for complex in counts:
        per = site_resources.charged_per(complex, cluster)
        if complex.is_consumable:
            yield f"-l {complex.name}=N {site_resources.HOW_BOOKED[per]}. {_limits(cluster, complex)}"
        else:
            yield f"-l {complex.name} picks a host with GPUs, but books none."
    if not site_resources.named_for(cluster, Kind.GPUS):
        yield "No resource has a name that suggests GPUs."
    elif not counts:
        yield (
            _lacks(cluster, Fact.HOSTS, Fact.QUEUES)
            or "No queue instance offers GPUs that a job may ask for."
        )
    for complex in site_resources.of_kind(cluster.index, Kind.GPU_MODEL):
        offered = cluster.index.offers(complex, CAPACITY).distinct
        models = sorted({str(offer.value) for levels in offered for offers in levels for offer in offers})
        yield f"-l {complex.name}=NAME picks the model: {listing(models, _SHOWN)}."


def _time(cluster: Cluster) -> Iterator[str]:
    complex = cluster.complexes.get("h_rt")
    if lack := _lacks(cluster, Fact.QUEUES):
        yield lack
    elif complex:
        if complex.is_requestable:
            yield "-l h_rt=HOURS:MINUTES:SECONDS is how long the job may run before it is killed."
        limits = _by_queue(cluster, complex, with_unlimited=True)
        yield f"The limit is {limits}." if limits else "No queue limits the run time."


def _other(cluster: Cluster) -> Iterator[str]:
    index = cluster.index
    for complex in cluster.complexes:
        if complex.is_forced and (mask := index.defining(complex)):
            queues = listing(dict.fromkeys(queue.name for queue in index.queues.among(mask)))
            where = f"{counted(mask.bit_count(), 'instance')} of {queues}"
            yield (
                f"Every job must ask for -l {complex.name}."
                if mask == index.everything
                else (f"To run on {where}, a job must ask for -l {complex.name}.")
            )
    if cluster.enforces_project:
        yield f"Every job needs a project: -P with one of {listing(cluster.projects, _SHOWN)}."
    for access, mask in index.access_masks.items():
        if access.projects:
            queues = listing(dict.fromkeys(queue.name for queue in index.queues.among(mask)))
            where = f"{counted(mask.bit_count(), 'instance')} of {queues}"
            yield f"To run on {where}, a job must have -P {' or '.join(access.projects)}."


def _limits(cluster: Cluster, complex: Complex) -> str:
    """The most that is on offer of a consumable, and its default."""
    mask = cluster.index.booking(complex)
    offered = [
        complex.tightest(amounts(levels)) for levels in cluster.index.offers(complex, CAPACITY).among(mask)
    ]
    hosts = len(cluster.index.hosts.among(mask))
    text = f"It is on offer on {counted(hosts, 'host')}"
    if finite := [amount for amount in offered if amount < INFINITY]:
        text += f", with up to {format_number(max(finite), complex.type)}"
    if any(default.complex == complex for default in default_charges(cluster)):
        text += f", and a job that does not ask gets {complex.default}"
    return text + "."


def _by_queue(cluster: Cluster, complex: Complex, *, with_unlimited: bool) -> str:
    """Such as "1:00:00 in short.q and 24:00:00 in all.q", or "" if no queue has a limit."""
    highest: dict[str, float] = defaultdict(float)
    for queue in cluster.index.queues.distinct:
        limit = read_amount(queue.limits.get(complex.name, "INFINITY"), complex)
        highest[queue.name] = max(highest[queue.name], limit)
    queues = defaultdict(list)
    for name, limit in highest.items():
        queues[min(limit, INFINITY)].append(name)
    if not queues.keys() - {INFINITY}:
        return ""
    texts = {limit: format_number(limit, complex.type) for limit in queues} | {INFINITY: "none"}
    shown = [limit for limit in sorted(queues) if with_unlimited or limit < INFINITY]
    return "; ".join(f"{texts[limit]} in {listing(queues[limit], _SHOWN)}" for limit in shown)
