"""Everything that narrows where one job can run, as the scheduler sees it through one view."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from sgeexpr.cluster import Cluster
from sgeexpr.conditions import Demands, ResourceCondition
from sgeexpr.diagnostics import Span
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.columns import Mask
from sgeexpr.matching.index import Levels
from sgeexpr.matching.quotas import Rule, Tally
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import View
from sgeexpr.model import Complex, Consumable, Fact, Instance, ParallelEnvironment

MOST_SLOTS = 9999999  # where Grid Engine ends an open range


class Cause(Enum):
    ENVIRONMENT = auto()
    QUEUES = auto()
    MASTER_QUEUES = auto()
    RESOURCE = auto()
    DEFAULT = auto()
    FORCED = auto()
    PROJECT = auto()
    QUOTA = auto()
    SITE = auto()  # what no change to the request gets round

    @property
    def is_requested(self) -> bool:
        return self in (Cause.ENVIRONMENT, Cause.QUEUES, Cause.MASTER_QUEUES, Cause.RESOURCE)


# For the instance at a position: each count that its slots come out of, and how many slots that count allows.
Budget = Callable[[int], Iterable[tuple[Hashable, float]]]


class Constraint(NamedTuple):
    cause: Cause
    label: str
    mask: Mask  # the instances that can take a slot
    span: Span | None = None
    condition: ResourceCondition | None = None  # the request or default that it is about
    budget: Budget | None = None
    master_only: bool = False
    forced: Complex | None = None
    rule: Rule | None = None


class Situation:
    """One job on one cluster, in one of the parallel environments that it names."""

    def __init__(
        self,
        cluster: Cluster,
        demands: Demands,
        submitter: Submitter,
        view: View,
        pe: ParallelEnvironment | None,
    ) -> None:
        self.cluster, self.index = cluster, cluster.index
        self.demands, self.submitter, self.view, self.pe = demands, submitter, view, pe

    @cached_property
    def constraints(self) -> list[Constraint]:
        """What the user asked for comes first. Rules of the site that cannot matter are left out."""
        asked = [*self._environment(), *self._queues(), *self._resources()]
        imposed = [
            *self._kind_of_job(),
            *self._access(),
            *self._forced(),
            *self._defaults(),
            *self._quotas(),
            *self._state(),
        ]
        return asked + [c for c in imposed if c.mask != self.index.everything or (self.pe and c.budget)]

    def _environment(self) -> Iterator[Constraint]:
        pe, wanted = self.pe, self.demands.request.pe
        if pe is None or wanted is None:
            return
        mask = self.index.queues.where(lambda queue: pe.name in queue.pes or not queue.configured)
        label = f"-pe {pe.name} {wanted.range_word}"
        yield Constraint(Cause.ENVIRONMENT, label, mask, wanted.span)
        admitted = self.submitter.passes_user_lists(pe.access, self.cluster)
        if not admitted:
            yield Constraint(Cause.SITE, f"access to the parallel environment {pe.name}", 0, wanted.name.span)
        running = (job for job in self.cluster.jobs if job.pe == pe.name and self.view.usage)
        free = pe.slots - sum(sum(job.slots.values()) for job in running)
        if free < max(last for _, last in wanted.ranges):
            label = f"the {free} {'free ' * self.view.usage}slots of the parallel environment {pe.name}"
            yield Constraint(Cause.SITE, label, self.index.everything, budget=lambda _: [(pe, free)])

    def _queues(self) -> Iterator[Constraint]:
        for cause, option, condition in (
            (Cause.QUEUES, "-q", self.demands.queues),
            (Cause.MASTER_QUEUES, "-masterq", self.demands.master_queues),
        ):
            if condition:
                mask = self.index.named_by_any(condition, scheduled=True) | self.index.unplaced(condition)
                master_only = cause is Cause.MASTER_QUEUES
                yield Constraint(
                    cause, f"{option} {condition}", mask, condition.span, master_only=master_only
                )

    def _resources(self) -> Iterator[Constraint]:
        for conditions, of_master in ((self.demands.hard, False), (self.demands.master, True)):
            for condition in conditions:
                mask = self.index.meeting(condition, self.view) | self.index.undecided(condition, self.view)
                yield self._booking(Cause.RESOURCE, f"-l {condition}", mask, condition, of_master)

    def _defaults(self) -> Iterator[Constraint]:
        for default in self.demands.defaults:
            mask = self.index.affording(default, self.view)
            if self.pe and default.complex.requestable == "NO":
                # 8.1.9 takes the default of a parallel job for a request, and refuses it.
                mask &= ~self.index.offers(default.complex, self.view).where(any)
            slots = "free slots" if self.view.usage else "slots"
            label = slots if default.complex.name == "slots" else f"the default {default}"
            yield self._booking(Cause.DEFAULT, label, mask, default)

    def _booking(
        self, cause: Cause, label: str, mask: Mask, condition: ResourceCondition, of_master: bool = False
    ) -> Constraint:
        complex, amount = condition.complex, condition.amount
        master_only = of_master or complex.consumable is Consumable.PER_JOB
        if master_only or not (self.pe and amount and is_per_slot(complex)):
            return Constraint(cause, label, mask, condition.span, condition, None, master_only)
        column, instances, places = (
            self.index.offers(complex, self.view),
            self.index.instances,
            self.index.usage.places,
        )

        @cache
        def slots(levels: Levels) -> list[tuple[int, float]]:
            return [
                (depth, _whole(float(offer.value), amount))
                for depth, offers in enumerate(levels)
                for offer in offers
                if offer.bookable and not offer.at_least
            ]

        def budget(position: int) -> list[tuple[Hashable, float]]:
            at = places(instances[position])
            return [(at[depth], count) for depth, count in slots(column[position])]

        return Constraint(cause, label, mask, condition.span, condition, budget)

    def _kind_of_job(self) -> Iterator[Constraint]:
        request, queues = self.demands.request, self.index.queues
        checkpoint = request.argument("-ckpt")
        name = checkpoint.text if checkpoint else ""
        if checkpoint and name:
            mask = queues.where(lambda queue: name in queue.checkpoints or not queue.configured)
            yield Constraint(Cause.SITE, f"-ckpt {name}", mask, checkpoint.span)
        if request.interactive or not (self.pe or name):
            qtype = "INTERACTIVE" if request.interactive else "BATCH"
            yield Constraint(
                Cause.SITE, f"queue type {qtype}", queues.where(lambda queue: qtype in queue.qtype)
            )

    def _access(self) -> Iterator[Constraint]:
        who, column = self.submitter, self.index.access
        mask = column.where(
            lambda levels: all(who.passes_user_lists(access, self.cluster) for access in levels)
        )
        yield Constraint(Cause.SITE, f"access lists, for {who.user or 'this group'}", mask)
        mask = column.where(lambda levels: all(map(who.passes_projects, levels)))
        project = self.demands.request.project
        label = f"project lists, for {who.project or 'a job with no -P'}"
        yield Constraint(Cause.PROJECT, label, mask, project.span if project else None)

    def _forced(self) -> Iterator[Constraint]:
        for complex in self.cluster.complexes:
            if complex.requestable == "FORCED" and complex.name not in self._requested:
                mask = self.index.everything & ~self.index.forcing(complex)
                yield Constraint(
                    Cause.FORCED, f"no request for the FORCED {complex.name}", mask, forced=complex
                )

    def _quotas(self) -> Iterator[Constraint]:
        charges = {default.complex.name: default for default in self.demands.defaults} | self._requested
        for rule, bound in self.cluster.quotas.binding(self.submitter, self.pe and self.pe.name):
            for complex, limit in rule.limits:
                label = f"quota {rule.label} ({complex.name}={limit})"
                if condition := charges.get(complex.name):
                    yield self._quota(label, rule, bound, condition, limit)
                elif complex.requestable == "FORCED" and not complex.is_consumable:
                    yield Constraint(Cause.FORCED, label, self.index.everything & ~bound, forced=complex)

    def _quota(
        self, label: str, rule: Rule, bound: Mask, condition: ResourceCondition, limit: str
    ) -> Constraint:
        complex, quotas, index = condition.complex, self.cluster.quotas, self.index
        test = condition.test(self.cluster.naming)
        used = self._quota_use if self.view.usage and complex.is_consumable else {}

        def tally(instance: Instance) -> Tally:
            return quotas.tally(rule, complex, self.submitter, self.pe and self.pe.name, instance)

        def left(instance: Instance) -> float | str:
            ceiling = quotas.ceiling(complex, limit, instance.host)
            return ceiling if isinstance(ceiling, str) or not used else ceiling - used.get(tally(instance), 0)

        scopes = rule.definition
        if "$" in limit or (
            (scopes.hosts.each or scopes.queues.each) and any(key[0] == rule.label for key in used)
        ):
            allowed = index.where(lambda instance: test(left(instance)))
        else:
            allowed = index.everything if test(left(index.first(bound))) else 0
        is_bound = bound.to_bytes(len(index.instances), "little")

        def budget(position: int) -> list[tuple[Hashable, float]]:
            instance = index.instances[position]
            return [(tally(instance), _whole(float(left(instance)), condition.amount))] * is_bound[position]

        return Constraint(
            Cause.QUOTA,
            label,
            allowed | (index.everything & ~bound),
            condition.span,
            condition,
            budget if condition.amount and is_per_slot(complex) else None,
            master_only=complex.consumable is Consumable.PER_JOB,
            rule=rule,
        )

    def _state(self) -> Iterator[Constraint]:
        index, view = self.index, self.view
        if view.closed_states:
            yield Constraint(
                Cause.SITE, "queue states", index.everything & ~index.in_states(view.closed_states)
            )
        for complex in self.cluster.complexes if view.exclusive_use else ():
            if complex.relop == "EXCL":
                wanted = self._requested.get(complex.name)
                exclusive = wanted is not None and wanted.amount > 0
                label = f"no other job, for {wanted}" if exclusive else f"no running job with {complex.name}"
                yield Constraint(Cause.SITE, label, index.open_to(complex, exclusive))

    @cached_property
    def _requested(self) -> dict[str, ResourceCondition]:
        return {condition.complex.name: condition for condition in (*self.demands.master, *self.demands.hard)}

    @cached_property
    def _quota_use(self) -> dict[Tally, float]:
        return self.cluster.quotas.used(self.submitter)


def situations(cluster: Cluster, demands: Demands, submitter: Submitter, view: View) -> list[Situation]:
    """One for each parallel environment that the job names, or a single one for a serial job."""
    wanted = demands.request.pe
    pes: list[ParallelEnvironment | None] = [*demands.pes] if wanted else [None]
    if wanted and not pes and Fact.PES in cluster.missing:
        pes = [ParallelEnvironment(wanted.name.text, MOST_SLOTS, "$fill_up")]  # the most hopeful guess
    return [Situation(cluster, demands, submitter, view, pe) for pe in pes]


def _whole(capacity: float, amount: float) -> float:
    """How many times an amount fits."""
    quotient = capacity / amount
    return math.floor(quotient) if math.isfinite(quotient) else math.inf
