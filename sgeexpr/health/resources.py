"""Checks on resources: what is booked, and the values that hosts and queues offer."""

from collections import defaultdict
from collections.abc import Iterator

from sgeexpr.cluster import Cluster
from sgeexpr.codes import health as codes
from sgeexpr.common.diagnostics import Diagnostic, Span, note_if
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import default_charges
from sgeexpr.conditions.conventions import Kind as Meaning
from sgeexpr.health.evidence import place, place_of_host
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.site_resources import NO_MEMORY_BOOKED, named_for
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Complex, Fact, Host, Instance, Kind, Level, Queue, Relop
from sgeexpr.wildcard.expression import normaliser
from sgeexpr.wildcard.parser import is_plain


def memory_not_booked(cluster: Cluster) -> Iterator[Diagnostic]:
    if Fact.COMPLEXES in cluster.missing:
        return
    index = cluster.index
    consumables = [each for each in named_for(cluster, Meaning.MEMORY) if each.is_consumable]
    if not consumables:
        advice = (
            "make h_vmem consumable with `qconf -mc`, and give each host a capacity in its complex_values"
        )
        span = place(cluster, Kind.COMPLEX, "h_vmem")
        yield codes.MEMORY_NOT_BOOKED(f"{NO_MEMORY_BOOKED}: no resource for it is consumable", span, advice)
        return
    booked = 0
    for each in consumables:
        booked |= index.booking(each)
    if Fact.GLOBAL_HOST not in cluster.missing and (hosts := index.hosts.among(index.configured & ~booked)):
        name = max(consumables, key=lambda each: index.booking(each).bit_count()).name
        message = (
            f"{name} is consumable, but has no capacity on {listing(hosts)}, so no memory is booked there"
        )
        advice = f"run `qconf -mattr exechost complex_values {name}=SIZE {hosts[0]}`"
        span = place_of_host(cluster, hosts[0], "complex_values")
        yield note_if(booked, codes.MEMORY_NOT_BOOKED(message, span, advice))


def contradictory_values(cluster: Cluster) -> Iterator[Diagnostic]:
    """Find resources that a request must equal, and to which two levels give different values."""
    hosts_and_queues = (*cluster.index.hosts.distinct, *cluster.index.queues.distinct)
    valued = {name for level in hosts_and_queues for name in level.values}
    for complex in cluster.complexes if Fact.COMPLEXES not in cluster.missing else ():
        is_compared = complex.relop == Relop.EQ and complex.is_requestable and not complex.is_consumable
        if not (is_compared and complex.name in valued):
            continue
        clashes: dict[tuple[str, ...], list[Instance]] = defaultdict(list)
        for each in cluster.instances:
            levels = [level for level in _levels(cluster, each) if complex.name in level.values]
            if len(levels) > 1 and len({_value(cluster, complex, level) for level in levels}) > 1:
                clashes[*(f"{level.values[complex.name]} {_where(level)}" for level in levels)].append(each)
        for values, some in clashes.items():
            lowest = [level for level in _levels(cluster, some[0]) if complex.name in level.values][-1]
            yield codes.CONTRADICTORY_VALUES(
                f"{complex.name} is {listing(values)}, so a request for either rules out {listing(some, 3)}",
                _place(cluster, lowest, complex.name),
                f"give {complex.name} a value at only one level",
            )


def _levels(cluster: Cluster, instance: Instance) -> list[Level]:
    return [each for each in (cluster.global_host, instance.host, instance.queue) if each.configured]


def _value(cluster: Cluster, complex: Complex, level: Level) -> str | float:
    text = level.values[complex.name]
    return (
        (normaliser(complex.type, cluster.naming) or str)(text)
        if complex.type.is_text
        else read_amount(text, complex)
    )


def _where(level: Level) -> str:
    if isinstance(level, Queue):
        return "in the queue"
    return "on the global host" if str(level) == "global" else "on the host"


def _place(cluster: Cluster, level: Level, name: str) -> Span | None:
    assert isinstance(level, Host | Queue)
    kind = Kind.QUEUE if isinstance(level, Queue) else Kind.HOST
    return place(cluster, kind, level.name, "complex_values", f"{name}={level.values[name]}")


def reserved_characters(cluster: Cluster) -> Iterator[Diagnostic]:
    texts = {each.name for each in cluster.complexes if each.type.is_text and each.is_requestable}
    found: dict[tuple[str, str], list[Host | Queue]] = defaultdict(list)
    levels: list[Host | Queue] = [
        cluster.global_host,
        *cluster.exec_hosts.values(),
        *cluster.index.queues.distinct,
    ]
    for level in levels:
        for name, value in level.values.items():
            if level.configured and name in texts and not is_plain(value):
                found[name, value].append(level)
    for (name, value), some in found.items():
        where = listing(dict.fromkeys(level.name for level in some), 3)
        yield codes.RESERVED_CHARACTER(
            f"{name}={value} on {where} has a character that makes an expression of a request for it",
            _place(cluster, some[0], name),
            "write the value without any of * ? [ ] & | ! ( )",
        )


def defaults_that_keep_jobs_out(cluster: Cluster) -> Iterator[Diagnostic]:
    index = cluster.index
    for default in default_charges(cluster) if Fact.COMPLEXES not in cluster.missing else ():
        complex = default.complex
        if complex.name == "slots":
            continue
        # Every job asks for a consumable that is FORCED.
        if not complex.is_forced and (short := index.configured & ~index.affording(default, CAPACITY)):
            message = f"a job that does not ask for {complex.name} is charged {complex.default}"
            message += f", which is more than there is for {listing(index.members(short), 3)}"
            advice = "lower the default, or raise the capacity"
            finding = codes.DEFAULT_KEEPS_JOBS_OUT(message, _capacity(cluster, complex, short), advice)
            yield note_if(short != index.booking(complex) & index.configured, finding)
        with_pes = index.configured & index.queues.where(lambda queue: queue.pes)
        if not complex.is_requestable and (barred := index.booking(complex) & with_pes):
            message = f"no parallel job can run on {listing(index.members(barred), 3)}"
            message += f", as {complex.name} has a default and a capacity there, but is not requestable"
            advice = f"make {complex.name} requestable with `qconf -mc`"
            yield codes.DEFAULT_KEEPS_JOBS_OUT(message, _capacity(cluster, complex, barred), advice)


def _capacity(cluster: Cluster, complex: Complex, instances: Mask) -> Span | None:
    levels = [
        each for each in _levels(cluster, cluster.index.first(instances)) if complex.name in each.values
    ]
    least = min(levels, key=lambda level: read_amount(level.values[complex.name], complex), default=None)
    return _place(cluster, least, complex.name) if least else None


CHECKS = (memory_not_booked, contradictory_values, reserved_characters, defaults_that_keep_jobs_out)
