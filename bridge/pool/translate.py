"""A request as the Requirements, Rank and requests of a job in a pool."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from bridge.account import Entry, Outcome, in_order, outcomes
from bridge.placement import shared
from bridge.placement.result import Placement
from bridge.placement.shape import has_several_tasks, shape_of
from bridge.pool import gpus
from bridge.pool.booking import JobAmounts
from bridge.pool.criteria import (
    NOT_WINDOWS,
    Criteria,
    Criterion,
    any_platform,
    has_gpus,
    in_some_queue,
    is_configured,
    reads,
)
from bridge.pool.resources import ONLY_IF_ADVERTISED, SHORT_NAMES, ResourceTranslation
from bridge.pool.sizes import sizes_of
from bridge.site.architectures import platform_of
from bridge.site.checks import check_against
from bridge.site.defaults import accounting_group, assumed_configuration, resource_of
from bridge.site.model import Mappings, Resource, Use
from bridge.trees import job, names
from bridge.trees.logic import FALSE, TRUE, all_of, any_of, call
from bridge.trees.offers import stems_of
from classad.syntax.nodes import Attribute, Literal, Node, Select, walk
from sgeexpr import Cluster, Report
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import MOST_SLOTS, Demands, QueueCondition, ResourceCondition, meaning_in
from sgeexpr.model import Host
from sgeexpr.surface import Submitter
from sgeexpr.values import INFINITY

_UNCONFIGURED = call("isUndefined", Attribute(names.QUEUES))


def place_in_pool(
    demands: Demands, cluster: Cluster | None, site: Mappings, who: Submitter, report: Report
) -> Placement:
    """Place a job in a pool. `report`, Grid Engine's answer, serves only to say where the two differ."""
    return _Placer(demands, cluster, site, who).placement(report)


def _all(criteria: Iterable[Criterion]) -> Node:
    return all_of(each.condition for each in criteria)


@lru_cache(maxsize=4)
def _windows_hosts(cluster: Cluster, site: Mappings) -> set[Host]:
    hosts = {instance.host for instance in cluster.instances}
    return {h for h in hosts if "WINDOWS" in (platform_of(h.load.get("arch", ""), site.architectures) or ())}


class _Placer:
    def __init__(self, demands: Demands, cluster: Cluster | None, site: Mappings, who: Submitter) -> None:
        self._cluster, self._site, self._who = cluster, site, who
        self._configuration = cluster or assumed_configuration(site)
        check_against(site, self._configuration)
        self._demands = demands
        self._resources = {
            id(each): resource_of(each.complex, cluster, site, meaning_in(demands, each))
            for each in demands.resource_conditions
        }
        self._shape = shape_of(demands, cluster, who, site.pes, self._greatest(Use.MEMORY, "slot"))
        nodes = 1 if has_several_tasks(demands.request) else math.ceil(self._greatest(Use.BUNDLE, "host"))
        self._machines = max(self._shape.hosts, min(nodes, MOST_SLOTS))
        self._booking = JobAmounts(self._shape, self._machines)
        self._account = [*self._shape.account, *shared.remarks(self._demands, self._shape, cluster)]

    def placement(self, report: Report) -> Placement:
        criteria, rank = list(self._criteria()), job.preference(list(self._wishes()))
        self._book_defaults()
        of_gpus = _all(each for each in criteria if each.on_gpus)
        self._imply_gpus(of_gpus is not TRUE)
        self._account[:0] = self._booking.account()
        self._account += self._booking.memory_cap(is_configured(self._cluster, self._site))
        self._account += (*self._lost_hosts(report), *self._several_nodes())
        of_host = _all(each for each in criteria if not each.in_queues and not each.on_gpus)
        wanted = _all(each for each in criteria if each.in_queues)
        is_lenient = all(each.is_lenient for each in criteria if each.in_queues)

        def of_queues(condition: Node) -> Node:
            if wanted is TRUE:
                return TRUE
            return any_of((_UNCONFIGURED if is_lenient else FALSE, in_some_queue(condition)))

        # condor_submit leaves out its own test of an amount whose attribute a site's expression mentions.
        amounts = {
            name: test for name, test in self._booking.conditions().items() if test not in walk(of_host)
        }
        kept = (test for name, test in amounts.items() if reads(of_host, name) or reads(wanted, name))
        in_queues = of_queues(Select(Attribute("MY"), names.WANTED))
        requirements = all_of(
            (of_host, *kept, in_queues, self._booking.whole_slot_test(), any_platform(of_host))
        )
        if of_gpus is not TRUE:
            amounts["GPUs"] = has_gpus(of_gpus, Literal(self._booking.of("gpus")))
        self._account += self._lost_to_windows(report, requirements)
        group, shape = self._project(), self._shape
        return Placement(
            constraint=all_of((of_host, *amounts.values(), of_queues(wanted))),
            requirements=job.on_target(requirements),
            rank=rank and job.on_target(rank),
            requests=self._booking.requests(),
            gpu_requirements=None if of_gpus is TRUE else of_gpus,
            concurrency_limits=tuple(self._booking.concurrency_limits),
            run_time=self._booking.run_time,
            attributes=self._attributes(wanted),
            accounting_group=group,
            slots=max(shape.slots, self._booking.of("cpus") * self._machines),
            machine_count=self._machines,
            pe=next(iter(shape.pes), None),
            account=in_order(self._account),
        )

    def _greatest(self, use: Use, per: str) -> float:
        """The greatest amount that the job asks of the resources that have this use and are booked so."""
        asked = (
            (each.value, self._resources[id(each)]) for each in (*self._demands.hard, *self._demands.slave)
        )
        return max(
            (
                amount * resource.unit
                for amount, resource in asked
                if isinstance(amount, float)
                and amount < INFINITY
                and (resource.to, resource.per) == (use, per)
            ),
            default=0,
        )

    def _imply_gpus(self, are_described: bool) -> None:
        hard, by_names = self._demands.hard_conditions, self._cluster is None and not self._site.queues
        counts = [each for each in hard if self._resources[id(each)].to is Use.GPUS]
        if self._booking.of("gpus") or counts:
            implied = gpus.for_each_slot(self._demands, self._shape, counts) if by_names else None
        else:
            implied = gpus.implied(self._demands, self._shape, are_described, by_names)
        if implied:
            self._account.append(implied.entry)
            self._booking.add_gpus(implied.gpus)

    def _several_nodes(self) -> Iterator[Entry]:
        if self._machines > self._shape.hosts:
            reason = (
                f"a parallel-universe job on {self._machines} machines, which needs a dedicated scheduler"
            )
            yield outcomes.SEVERAL_HOSTS("the nodes", reason)

    def _criteria(self) -> Iterator[Criterion]:
        demands, on_one_host = self._demands, self._shape.hosts == 1
        for option, condition in shared.queue_lists(demands, self._shape, with_master=on_one_host):
            yield from self._queues(option, condition, outcomes.TESTED, "tested in Requirements")
        for resource in shared.conditions_on(demands, self._shape, with_master=on_one_host):
            yield from self._resource(resource)
        self._account += () if on_one_host else self._of_scopes()
        test = shared.environment_test(demands, self._shape)
        yield Criterion(test, test is not FALSE, is_lenient=True)

    def _wishes(self) -> Iterator[Node]:
        wishes = [list(self._resource(condition)) for condition in self._demands.soft]
        if soft := self._demands.soft_queues:
            wishes.append(self._queues(f"-soft -q {soft}", soft, outcomes.RANKED, "counts one in Rank"))
        for criteria in filter(None, wishes):
            yield all_of(each.on_slot for each in criteria)

    def _resource(self, condition: ResourceCondition) -> Iterator[Criterion]:
        asked = ResourceTranslation(condition, self._resources[id(condition)], self._cluster, self._site)
        booked = self._book(condition, asked.resource) if asked.is_booked else []
        self._account += (*booked, *asked.account(self._shape.slots))
        if asked.criterion:
            yield asked.criterion

    def _book(self, condition: ResourceCondition, resource: Resource) -> list[Entry]:
        """Book a request. On one host, the master's and the slaves' amounts for each slot are added up."""
        demands = self._demands
        if condition.scope != "global" and resource.per == "slot" and self._shape.hosts == 1:
            if condition.scope == "slave" and any(
                each.complex == condition.complex for each in demands.master
            ):
                return [outcomes.BOOKED(condition.option, "added to the master's request", condition.span)]
            condition = condition._replace(
                value=shared.share_of_slot(demands, self._shape, condition.complex)
            )
        return list(self._booking.add(condition, resource))

    def _queues(self, option: str, condition: QueueCondition, exact: Outcome, reason: str) -> list[Criterion]:
        tests = Criteria(self._cluster, self._site)
        criteria = [each for each in tests.queues(condition) if each.condition is not TRUE]
        if any(each.is_lenient for each in criteria):
            self._account.append(outcomes.NO_QUEUES(option, ONLY_IF_ADVERTISED, condition.span))
        else:
            self._account.append(exact(option, reason, condition.span))
        if tests.guesses_names and any(pattern.host for pattern in condition.patterns):
            self._account.append(outcomes.HOST_NAMES(option, SHORT_NAMES, condition.span))
        return criteria

    def _of_scopes(self) -> Iterator[Entry]:
        """The losses of a job that spans hosts: its machines all get what the slave tasks ask for."""
        demands, dropped = self._demands, "all the machines of a parallel-universe job have the same requests"
        for condition in demands.master:
            yield outcomes.MASTER(condition.option, dropped, condition.span)
        if queues := demands.master_queues:
            yield outcomes.MASTER(demands.master_queues_option, dropped, queues.span)
        for condition in demands.slave:
            yield outcomes.SCOPE(condition.option, "holds for the master task too", condition.span)
        if queues := demands.slave_queues:
            yield outcomes.SCOPE(demands.slave_queues_option, "holds for the master task too", queues.span)

    def _lost_hosts(self, report: Report) -> Iterator[Entry]:
        hosts = dict.fromkeys(map(attrgetter("host"), report.eligible))
        if self._cluster:
            yield from self._booking.shortfalls(hosts, sizes_of(self._cluster, self._site))
        demands, pe = self._demands, self._demands.request.pe
        if pe and self._shape.hosts == 1 and all(demands.plan(each).on_one_host for each in demands.pes):
            joined = dict.fromkeys(each.host for each in report.masters if each.host not in hosts)
            if joined:
                reason = f"one queue must hold the job; Grid Engine could join several on {listing(joined)}"
                yield outcomes.ONE_QUEUE(f"-pe {pe.name} {pe.range_word}", reason, pe.span)

    def _lost_to_windows(self, report: Report, requirements: Node) -> Iterator[Entry]:
        windows = _windows_hosts(self._cluster, self._site) if self._cluster else set()
        lost = windows and dict.fromkeys(each.host for each in report.eligible if each.host in windows)
        if lost and NOT_WINDOWS in walk(requirements):
            yield outcomes.WINDOWS("the platform", f"Windows hosts are left out: {listing(lost)}")

    def _book_defaults(self) -> None:
        """Book the defaults, but not those of machine resources, which no slot of a stock pool has."""
        for default in self._demands.defaults:
            if default.complex.name != "slots":
                resource = resource_of(default.complex, self._cluster, self._site)
                if resource.to.is_booked and resource.to is not Use.MACHINE_RESOURCE:
                    self._account += self._booking.add(default, resource)

    def _project(self) -> str | None:
        group = accounting_group(self._who.project, self._site) if self._who.project else ""
        if word := self._demands.request.project:
            reason = f"accounting_group = {group}" if group else f"the job's {names.PROJECT}"
            self._account.append(outcomes.PROJECT(f"-P {word}", reason, word.span))
        return group or None

    def _attributes(self, wanted: Node) -> dict[str, Node]:
        stems = stems_of(self._configuration)
        asked = shared.amounts(self._demands, self._shape, with_master=self._shape.hosts == 1)
        attributes = dict(job.facts(self._demands, asked, self._cluster, self._who, stems))
        attributes |= shared.parallel_facts(self._shape, self._shape.per_host) | self._booking.attributes()
        return attributes if wanted is TRUE else {**attributes, names.HAS_WANTED: TRUE, names.WANTED: wanted}
