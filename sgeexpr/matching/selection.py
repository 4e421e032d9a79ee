"""What qselect and qhost list for a filter."""

from typing import Generic, NamedTuple, TypeVar

from sgeexpr.common.diagnostics import Diagnostic, Severity
from sgeexpr.conditions import QueueCondition, ResourceCondition
from sgeexpr.errors import DumpError, RequestError
from sgeexpr.matching import missing_facts
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.offers import offers_at
from sgeexpr.matching.views import POKE, VERIFY
from sgeexpr.model import Access, Configuration, Fact, Host, Instance

T = TypeVar("T")


class Selection(NamedTuple, Generic[T]):
    items: list[T]
    diagnostics: list[Diagnostic]  # the filter's, and a note on what the dump leaves undecided

    def or_raise(self) -> list[T]:
        if errors := [found for found in self.diagnostics if found.severity is Severity.ERROR]:
            raise RequestError(*errors)
        return self.items


def select_instances(index: Index, filter: Filter) -> Selection[Instance]:
    """Select instances as qselect does: on an empty cluster, whatever the states, projects and quotas."""
    missing_facts.require(index, filter)
    if filter.failed:
        return Selection([], filter.diagnostics)
    sure = maybe = _by_name_and_access(index, filter)
    for condition in filter.resources:
        meeting = index.meeting(condition, VERIFY)
        if condition.complex.is_exclusive:
            meeting &= index.open_to(condition.complex, condition.amount > 0)
        sure, maybe = sure & meeting, maybe & (meeting | index.undecided(condition, VERIFY))
    return Selection(
        index.members(sure), [*filter.diagnostics, *missing_facts.about_instances(index, filter, sure, maybe)]
    )


def _by_name_and_access(index: Index, filter: Filter) -> Mask:
    mask = index.everything
    if filter.queues is not None:
        mask &= index.named_by_any(QueueCondition(tuple(filter.queues)), scheduled=False)
    if (pes := filter.pes) is not None:
        mask &= index.queues.where(lambda queue: any(name in queue.pes for name in pes))
    if filter.states is not None:
        mask &= index.in_states(filter.states, scaled=False)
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
    """Select hosts as qhost does: by load values and what jobs leave. The global host comes first."""
    configuration, shared = index.configuration, index.configuration.global_host
    if not configuration.exec_hosts and Fact.HOSTS in configuration.missing:
        raise DumpError(missing_facts.lacking("which hosts there are", {Fact.HOSTS}, Severity.ERROR))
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
    is_settled = False in of_global or (all(of_global) and conditions == filter.resources)
    answers = {
        host: [_host_meets(index, host, condition) for condition in conditions]
        for host in ([shared] if is_settled else hosts)
    }
    diagnostics = [*filter.diagnostics, *missing_facts.about_hosts(index, conditions, answers)]
    if False in of_global:
        return Selection([], diagnostics)
    if Fact.HOST_NAMES in configuration.missing and filter.hosts is None:
        diagnostics.append(missing_facts.lacking("whether there are more hosts", {Fact.HOST_NAMES}))
    return Selection(
        hosts if is_settled else [host for host, met in answers.items() if all(met)], diagnostics
    )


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
        and condition.complex.is_exclusive
        and not index.is_open(host, condition.complex, condition.amount > 0)
    ):
        return False
    return all(test(offer.value) for offer in offers) if offers else None
