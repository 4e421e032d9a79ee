"""What qselect and qhost list for a filter."""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from sgeexpr.conditions import QueueCondition, ResourceCondition
from sgeexpr.diagnostics import Diagnostic, Severity
from sgeexpr.diagnostics.codes.scheduling import ASSUMED
from sgeexpr.diagnostics.wording import counted, listing
from sgeexpr.errors import DumpError, RequestError
from sgeexpr.matching.access import Submitter, lists_of, projects_of
from sgeexpr.matching.columns import Mask
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.gaps import lacking, offer_facts
from sgeexpr.matching.index import Index
from sgeexpr.matching.offers import offers_at
from sgeexpr.matching.views import POKE, VERIFY
from sgeexpr.model import Access, Configuration, Fact, Host, Instance

T = TypeVar("T")
_NAMES = ("qname", "hostname")  # offers that any listing shows in full


class Selection(NamedTuple, Generic[T]):
    items: list[T]
    diagnostics: list[Diagnostic]  # the filter's, and a note on what the dump leaves undecided

    def or_raise(self) -> list[T]:
        if errors := [found for found in self.diagnostics if found.severity is Severity.ERROR]:
            raise RequestError(*errors)
        return self.items


def select_instances(index: Index, filter: Filter) -> Selection[Instance]:
    """As qselect: on an empty cluster, whatever the states, projects and quotas."""
    _require(index, filter)
    if filter.failed:
        return Selection([], filter.diagnostics)
    sure = maybe = _by_name_and_access(index, filter)
    for condition in filter.resources:
        meeting = index.meeting(condition, VERIFY)
        if condition.complex.relop == "EXCL":
            meeting &= index.open_to(condition.complex, condition.amount > 0)
        sure, maybe = sure & meeting, maybe & (meeting | index.undecided(condition, VERIFY))
    notes = [*_doubts_about_instances(index, filter, sure, maybe), *_assumed_comparisons(index, filter)]
    return Selection(index.members(sure), filter.diagnostics + notes)


def _doubts_about_instances(index: Index, filter: Filter, listed: Mask, maybe: Mask) -> Iterator[Diagnostic]:
    configuration = index.configuration
    if undecided := maybe & ~listed:
        subject = f"whether to list {_some(index.members(undecided), 'more queue instance')}"
        yield lacking(subject, offer_facts(configuration))
    elif listed & ~index.configured and any(c.complex.name not in _NAMES for c in filter.resources):
        yield lacking(
            "whether a value that is rounded or not shown rules some out", offer_facts(configuration)
        )
    if index.lacks_instances:
        yield lacking("which other instances the queues have", {Fact.HOST_GROUPS})
    if filter.users and (facts := configuration.missing & {Fact.ACCESS_LISTS, Fact.PROJECTS}):
        known = configuration.projects.keys(), configuration.access_lists.keys()
        if listed & index.access.where(
            lambda levels: projects_of(levels) - known[0] or lists_of(levels) - known[1]
        ):
            yield lacking("whether -U rules more out", facts)


def _assumed_comparisons(index: Index, filter: Filter) -> Iterator[Diagnostic]:
    for condition in filter.resources:
        if not (condition.guessed or index.is_ordered(condition.complex)):
            name, relop = condition.complex.name, condition.complex.relop
            message = (
                f'the dump has no complex list, so {name} is taken to be tested as "request {relop} offer"'
            )
            yield ASSUMED(message, condition.span, f"add the output of `{Fact.COMPLEXES.command}`")


def _require(index: Index, filter: Filter) -> None:
    """Refuse a question of which the dump can answer no part."""
    missing, patterns = index.configuration.missing, QueueCondition(tuple(filter.queues or ()))
    has_lists = bool(index.configuration.access_lists) or not index.access.where(lists_of)
    for asked, subject, facts in (
        (not index.instances, "which queues there are", {Fact.QUEUES, Fact.HOST_GROUPS}),
        (not index.configuration.host_groups and index.unplaced(patterns), "-q", {Fact.HOST_GROUPS}),
        (filter.pes, "-pe", {Fact.QUEUES}),
        (
            filter.users and (index.is_partial or not has_lists),
            "-U",
            {Fact.QUEUES, Fact.HOSTS, Fact.ACCESS_LISTS},
        ),
        (filter.states, "-qs", {Fact.STATES}),
    ):
        if asked and facts & missing:
            raise DumpError(lacking(subject, facts & missing, Severity.ERROR))


def _by_name_and_access(index: Index, filter: Filter) -> Mask:
    mask = index.everything
    if filter.queues is not None:
        mask &= index.named_by_any(QueueCondition(tuple(filter.queues)), scheduled=False)
    if (pes := filter.pes) is not None:
        mask &= index.queues.where(lambda queue: any(name in queue.pes for name in pes))
    if filter.states is not None:
        mask &= index.in_states(filter.states)
    for name in filter.users:
        mask &= _open_to_user(
            index, Submitter(None, (name[1:],)) if name.startswith("@") else Submitter(name)
        )
    return mask


def _open_to_user(index: Index, who: Submitter) -> Mask:
    """qselect knows no job, so it asks whether the user could use all the projects that a level lists."""
    configuration = index.configuration

    def admits(levels: tuple[Access, ...]) -> bool:
        return all(
            who.passes_user_lists(access, configuration)
            and all(who.may_use_project(p, configuration) for p in access.projects)
            and not any(who.may_use_project(p, configuration) for p in access.xprojects)
            for access in levels
        )

    return index.access.where(admits) if who.passes_user_lists(configuration.access, configuration) else 0


def select_hosts(index: Index, filter: Filter) -> Selection[Host]:
    """As qhost: by load values and what running jobs leave. The global host is first, if it is listed."""
    configuration, shared = index.configuration, index.configuration.global_host
    if not configuration.exec_hosts and Fact.HOSTS in configuration.missing:
        raise DumpError(lacking("which hosts there are", {Fact.HOSTS}, Severity.ERROR))
    if filter.failed:
        return Selection([], filter.diagnostics)
    hosts = [shared, *configuration.exec_hosts.values()]
    if filter.hosts is not None:
        wanted = set(map(configuration.naming.normalise, filter.hosts))
        hosts = [
            host for host in hosts if host is shared or configuration.naming.normalise(host.name) in wanted
        ]
    conditions = [condition for condition in filter.resources if condition.complex.name != "hostname"]
    for condition in filter.resources:
        if condition.complex.name == "hostname":
            hosts = _called(hosts, condition, configuration)
    of_global = [_host_meets(index, shared, condition) for condition in conditions]
    diagnostics = [*filter.diagnostics, *_assumed_comparisons(index, filter)]
    if False in of_global:
        return Selection([], diagnostics)
    if all(of_global) and conditions == filter.resources:
        return Selection(hosts, diagnostics)
    answers = {host: [_host_meets(index, host, condition) for condition in conditions] for host in hosts}
    diagnostics += _doubts_about_hosts(index, conditions, answers)
    return Selection([host for host, met in answers.items() if all(met)], diagnostics)


def _doubts_about_hosts(
    index: Index, conditions: list[ResourceCondition], answers: dict[Host, list[bool | None]]
) -> Iterator[Diagnostic]:
    configuration = index.configuration
    has_shortcut = any(condition.guessed for condition in conditions)
    undecided = [
        host
        for host, met in answers.items()
        if None in met and False not in met and host is not configuration.global_host
        if has_shortcut or not host.complete
    ]
    if undecided:
        subject = f"whether to list {_some(undecided, 'more host')}"
        yield lacking(subject, offer_facts(configuration) - {Fact.QUEUES})
    if any(
        complex.is_consumable and complex.name in host.values and not index.usage.is_known(host, complex)
        for complex in (condition.complex for condition in conditions)
        for host, met in answers.items()
        if all(met)
    ):
        yield lacking("what is left of the hosts' capacities", {Fact.USAGE})


def _called(hosts: list[Host], condition: ResourceCondition, configuration: Configuration) -> list[Host]:
    """qhost compares a host's name whole: it takes no patterns here."""
    name = configuration.naming.normalise(str(condition.value))
    return [host for host in hosts if configuration.naming.normalise(host.name) == name]


def _host_meets(index: Index, host: Host, condition: ResourceCondition) -> bool | None:
    """None if the host does not define the complex."""
    offers, test = (
        offers_at(host, condition.complex, POKE, index.usage),
        condition.test(index.configuration.naming),
    )
    if (
        offers
        and condition.complex.relop == "EXCL"
        and not index.is_open(host, condition.complex, condition.amount > 0)
    ):
        return False
    return all(test(offer.value) for offer in offers) if offers else None


def _some(items: Iterable[object], noun: str) -> str:
    names = list(items)
    return f"{counted(len(names), noun)} ({listing(names, 3)})"
