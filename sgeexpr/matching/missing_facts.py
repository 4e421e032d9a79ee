"""Saying what a dump lacks, and where the list of qselect or qhost rests on such a thing."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from sgeexpr.codes.scheduling import ASSUMED, UNDECIDED
from sgeexpr.common.diagnostics import Diagnostic, Severity
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import QueueCondition, ResourceCondition
from sgeexpr.errors import DumpError
from sgeexpr.matching.access import lists_of, projects_of
from sgeexpr.matching.amounts import may_be_rounded_from
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.views import POKE
from sgeexpr.model import Complex, Configuration, Fact, Host, Type
from sgeexpr.wildcard import Expression
from sgeexpr.wildcard.hostnames import HostNaming

_OFFERS = frozenset((Fact.COMPLEXES, Fact.GLOBAL_HOST, Fact.HOSTS, Fact.LOAD, Fact.QUEUES))
_LEFT = frozenset((Fact.COMPLEXES, Fact.USAGE))
_NAMES = ("qname", "hostname")  # offers that any listing shows in full


def offer_facts(configuration: Configuration) -> frozenset[Fact]:
    """The missing facts that bear on what hosts and queues offer."""
    # Groups count for the overrides in a queue's configuration, so only once that is given.
    groups = () if Fact.QUEUES in configuration.missing else (Fact.HOST_GROUPS,)
    return _OFFERS.union(groups) & configuration.missing


def lacking(subject: str, facts: Collection[Fact], severity: Severity = Severity.NOTE) -> Diagnostic:
    ordered = [fact for fact in Fact if fact in facts]
    absent = listing((fact.description for fact in ordered), len(Fact))
    commands = listing((f"`{fact.command}`" for fact in ordered), len(Fact))
    diagnostic = UNDECIDED(
        f"cannot decide {subject}: the dump lacks {absent}", None, f"add the output of {commands}"
    )
    return replace(diagnostic, severity=severity)


def require(index: Index, filter: Filter) -> None:
    """Refuse a question about instances of which the dump can answer no part."""
    missing, patterns = index.configuration.missing, QueueCondition(tuple(filter.queues or ()))
    has_lists = bool(index.configuration.access_lists) or not index.access.where(lists_of)
    for asked, subject, facts in (
        (not index.instances, "which queues there are", {Fact.QUEUES, Fact.HOST_GROUPS}),
        (not index.configuration.host_groups and index.unplaced(patterns), "-q", {Fact.HOST_GROUPS}),
        (filter.pes, "-pe", {Fact.QUEUES}),
        (
            filter.users and (index.is_partial or not has_lists),
            "-U",
            {Fact.QUEUES, Fact.HOSTS, Fact.ACCESS_LISTS, Fact.HOST_GROUPS},
        ),
        (filter.states, "-qs", {Fact.STATES}),
    ):
        if asked and facts & missing:
            raise DumpError(lacking(subject, facts & missing, Severity.ERROR))


def about_instances(index: Index, filter: Filter, listed: Mask, maybe: Mask) -> Iterator[Diagnostic]:
    configuration = index.configuration
    if not configuration.missing:
        return
    if undecided := maybe & ~listed:
        subject = f"whether to list {_some(index.members(undecided), 'more queue instance')}"
        yield lacking(subject, offer_facts(configuration))
    elif listed & ~index.configured and any(c.complex.name not in _NAMES for c in filter.resources):
        yield lacking(
            "whether a value that is rounded or not shown rules some out", offer_facts(configuration)
        )
    if configuration.lacks_instances:
        yield lacking("which other instances the queues have", {Fact.HOST_GROUPS})
    elif configuration.host_groups and index.unplaced(QueueCondition(tuple(filter.queues or ()))) & ~listed:
        yield lacking("whether -q names more instances", {Fact.HOST_GROUPS})
    elif filter.pes and index.may_be_overridden("pe_list"):
        yield lacking("where an override changes pe_list", {Fact.HOST_GROUPS})
    if filter.users and (facts := configuration.missing & {Fact.ACCESS_LISTS, Fact.PROJECTS}):
        known = configuration.projects.keys(), configuration.access_lists.keys()
        if listed & index.access.where(
            lambda levels: projects_of(levels) - known[0] or lists_of(levels) - known[1]
        ):
            yield lacking("whether -U rules more out", facts)
    is_exclusive = any(condition.complex.is_exclusive for condition in filter.resources)
    if is_exclusive and not all(map(index.usage.is_itemised, index.hosts.among(listed))):
        yield lacking("where running jobs rule exclusive use out", {Fact.USAGE})
    yield from _assumed_comparisons(index, filter.resources)
    yield from _assumed_naming(index, filter)


def about_hosts(
    index: Index, conditions: list[ResourceCondition], answers: Mapping[Host, list[bool | None]]
) -> Iterator[Diagnostic]:
    """`answers` has those of each host that decides: whether it meets each condition, if it defines that."""
    configuration = index.configuration
    if not configuration.missing:
        return
    facts = offer_facts(configuration) - {Fact.QUEUES, Fact.HOST_GROUPS}
    if undecided := [
        host
        for host, met in answers.items()
        if None in met and False not in met and host is not configuration.global_host
        if all(each or _may_define(index, host, c) for c, each in zip(conditions, met, strict=True))
    ]:
        yield lacking(f"whether to list {_some(undecided, 'more host')}", facts)
    listed = [host for host, met in answers.items() if all(met)]
    if close := [host for host in listed if any(_is_close(host, each) for each in conditions)]:
        yield lacking(f"whether rounding alone lets {_some(close, 'host')} pass", {Fact.HOSTS})
    if any(_may_be_taken(index, host, each.complex) for each in conditions for host in listed):
        yield lacking("what is left of the hosts' capacities", _LEFT & configuration.missing or {Fact.USAGE})
    yield from _assumed_comparisons(index, conditions)


def _may_define(index: Index, host: Host, condition: ResourceCondition) -> bool:
    return condition.guessed or not host.complete or index.may_be_reported(condition.complex, POKE)


def _is_close(host: Host, condition: ResourceCondition) -> bool:
    if host.configured or condition.complex.type is not Type.MEMORY or not isinstance(condition.value, float):
        return False
    shown = (each.get(condition.complex.name) for each in (host.values, host.left, host.load))
    return any(may_be_rounded_from(text, condition.value) for text in shown if text)


def _may_be_taken(index: Index, host: Host, complex: Complex) -> bool:
    if complex.is_exclusive:  # which any job takes, though no listing shows that
        return not index.usage.is_itemised(host)
    if complex.name not in host.values or complex.name in host.left:
        return False
    if complex.is_consumable:
        return not index.usage.is_known(host, complex)
    return Fact.COMPLEXES in index.configuration.missing and host.configured and complex.direction > 0


def _assumed_comparisons(index: Index, conditions: list[ResourceCondition]) -> Iterator[Diagnostic]:
    for condition in conditions:
        if not (condition.guessed or index.is_ordered(condition.complex)):
            name, relop = condition.complex.name, condition.complex.relop
            message = (
                f'the dump has no complex list, so {name} is taken to be tested as "request {relop} offer"'
            )
            yield ASSUMED(message, condition.span, Fact.COMPLEXES.advice)


def _assumed_naming(index: Index, filter: Filter) -> Iterator[Diagnostic]:
    naming = index.configuration.naming
    if Fact.BOOTSTRAP not in index.configuration.missing or not naming.ignore_fqdn:
        return
    patterns = [(each.host, each.word.span) for each in filter.queues or () if each.host]
    patterns += [
        (Expression.parse(str(each.value)), each.span)
        for each in filter.resources
        if each.complex.name == "hostname" and each.span
    ]
    for pattern, span in patterns:
        cut, whole = (
            index.host_names.where(pattern.matcher("HOST", each)) for each in (naming, HostNaming())
        )
        if cut != whole:
            message = "the dump has no bootstrap settings, so host names are compared without their domains"
            yield ASSUMED(message, span, Fact.BOOTSTRAP.advice)
            return


def _some(items: Iterable[object], noun: str) -> str:
    names = list(items)
    return f"{counted(len(names), noun)} ({listing(names, 3)})"
