"""The constraints on one job, as the scheduler sees them through one view."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, cached_property, partial, reduce
from itertools import chain
from operator import or_
from string import Template

from sgeexpr.checking import reservations
from sgeexpr.checking.constraints import Budget, Cause, Constraint, allowed_by
from sgeexpr.checking.rules import Rule, limit_rule, site_rules
from sgeexpr.cluster import Cluster
from sgeexpr.conditions import MOST_SLOTS, Demands, QueueCondition, ResourceCondition
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Levels, meets
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.predicates import JobFacts
from sgeexpr.matching.quotas import Limit, Quota, Tally
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import View
from sgeexpr.model import AllocationRule, Consumable, Fact, Instance, ParallelEnvironment, Queue
from sgeexpr.wildcard.glob import fnmatch


class Situation:
    """A job on a cluster, in one of the parallel environments that it names, or in none."""

    def __init__(
        self, cluster: Cluster, demands: Demands, who: Submitter, view: View, pe: ParallelEnvironment | None
    ) -> None:
        self.cluster, self.index = cluster, cluster.index
        self.demands, self.who, self.view, self.pe = demands, who, view, pe
        self.plan = demands.plan(pe)
        self._requested = demands.requested
        self._facts = JobFacts(
            *who, pe and pe.name, demands.checkpoint, demands.request.interactive, frozenset(self._requested)
        )

    @cached_property
    def constraints(self) -> list[Constraint]:
        """What the user asked for comes first. Rules of the site that cannot matter are left out."""
        asked = [*self._environment(), *self._queues(), *self._resources()]
        imposed = [
            *self._environment_slots(),
            *self._checkpointing(),
            *self._rules(site_rules(self.index)),
            *self._defaults(),
            *self._quotas(),
            *self._overflows(),
            *self._state(),
            *reservations.constraints(self, allowed_by(asked, self.index.everything)),
        ]
        return asked + [c for c in imposed if c.mask != self.index.everything or (self.pe and c.budget)]

    def _environment(self) -> Iterator[Constraint]:
        if (pe := self.pe) and (wanted := self.demands.request.pe):
            mask = self.index.offering(pe.name)
            yield Constraint(Cause.ENVIRONMENT, f"-pe {pe.name} {wanted.range_word}", mask, span=wanted.span)

    def _environment_slots(self) -> Iterator[Constraint]:
        pe, wanted = self.pe, self.demands.request.pe
        if pe is None or wanted is None:
            return
        running = (job for job in self.cluster.jobs if job.pe == pe.name and self.view.usage)
        free = pe.slots - sum(sum(job.slots.values()) for job in running)
        if free < max(last for _, last in wanted.ranges):
            label = f"the {free} {'free ' * self.view.usage}slots of {pe.name} itself"
            yield Constraint(Cause.SITE, label, self.index.everything, budget=lambda _: [(pe, free)])

    def _queues(self) -> Iterator[Constraint]:
        def named(queues: QueueCondition) -> Mask:
            return self.index.named_by_any(queues, scheduled=True) | self.index.unplaced(queues)

        queues, master_queues = self.demands.queues, self.demands.master_queues
        of_master = named(master_queues) if master_queues else 0
        if queues:
            mask = named(queues)
            # The scheduler lets the master task run outside the -q list, and under $round_robin any task.
            outside = 0 if self.view.is_verification else of_master & ~mask
            budget = None
            if outside and self.plan.rule != AllocationRule.ROUND_ROBIN:
                budget = partial(_one_slot, self.index.flags(outside))
            yield Constraint(Cause.QUEUES, f"-q {queues}", mask | outside, span=queues.span, budget=budget)
        if master_queues:
            label, span = f"-masterq {master_queues}", master_queues.span
            anywhere = self.index.everything
            yield Constraint(Cause.MASTER_QUEUES, label, of_master, span=span, slave_mask=anywhere)

    def _resources(self) -> Iterator[Constraint]:
        for conditions, of_master in ((self.demands.hard, False), (self.demands.master, True)):
            for condition in conditions:
                yield Constraint(
                    Cause.RESOURCE,
                    f"-l {condition}",
                    self._meeting(condition) | self.index.undecided(condition, self.view),
                    span=condition.span,
                    condition=condition,
                    budget=None if of_master else self._capacities(condition),
                    slave_mask=self.index.everything if of_master else self._within_limits(condition),
                )

    def _meeting(self, condition: ResourceCondition) -> Mask:
        if not (
            self.pe and self.view.is_verification and _is_per_job(condition) and condition.complex.direction
        ):
            return self.index.meeting(condition, self.view)
        # qsub's verification asks the queue alone, or else is content with the global host or the host.
        test = condition.test(self.cluster.naming)
        return self.index.offers(condition.complex, self.view).where(
            lambda levels: any(meets((offers,), test) for offers in (levels[2:] if levels[2] else levels))
        )

    def _within_limits(self, condition: ResourceCondition) -> Mask | None:
        """What is booked once binds only the master, but a limit with no overrides binds every task."""
        if not (self.pe and _is_per_job(condition)):
            return None
        complex, test = condition.complex, condition.test(self.cluster.naming)

        def admits(queue: Queue) -> bool:
            limit = queue.limits.get(complex.name)
            return (
                limit is None or complex.name in queue.overridden_limits or test(read_amount(limit, complex))
            )

        return self.index.queues.where(admits)

    def _defaults(self) -> Iterator[Constraint]:
        for default in self.demands.defaults:
            mask, budget = self.index.affording(default, self.view), self._capacities(default)
            if default.complex.name == "slots":
                free = "free " * self.view.usage
                yield Constraint(Cause.SLOTS, f"{free}slots", mask, f"has no {free}slot", budget=budget)
            elif default.complex.is_requestable or not self.pe:
                label = f"the default {default}"
                objection = f"has too little for {label}"
                yield Constraint(Cause.DEFAULT, label, mask, objection, None, default, budget)

    def _capacities(self, condition: ResourceCondition) -> Budget | None:
        if not (self.pe and condition.amount and is_per_slot(condition.complex)):
            return None
        index, column = self.index, self.index.offers(condition.complex, self.view)

        @cache
        def slots(levels: Levels) -> list[tuple[int, float]]:
            return [
                (depth, _times(offer.value, condition.amount))
                for depth, offers in enumerate(levels)
                for offer in offers
                if offer.bookable and not offer.at_least
            ]

        @cache  # an explanation asks again for each set of constraints
        def budget(position: int) -> list[tuple[Hashable, float]]:
            places = index.usage.places(index.instances[position])
            return [(places[depth], count) for depth, count in slots(column[position])]

        return budget

    def _checkpointing(self) -> Iterator[Constraint]:
        if name := self.demands.checkpoint:
            mask = self.index.queues.where(lambda queue: name in queue.checkpoints or not queue.configured)
            yield Constraint(Cause.SITE, f"-ckpt {name}", mask, f"lacks {name} in its ckpt_list")

    def _rules(self, rules: Iterable[Rule]) -> Iterator[Constraint]:
        """One constraint for each label of the rules that turn this job away."""
        request, everything = self.demands.request, self.index.everything
        options = {Cause.PROJECT: request.project, Cause.ENVIRONMENT_ACCESS: request.pe and request.pe.name}
        broken: dict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            if not rule.demand.holds(self._facts):
                broken[rule.label].append(rule)
        for alike in broken.values():
            rule, word = alike[0], options.get(alike[0].cause)
            label, objection = (
                Template(text).safe_substitute(who=self.who, project=self.who.project)
                for text in (rule.label, rule.objection)
            )
            # A parallel environment that shuts the user out is the whole reason, whichever queues have it.
            is_total = rule.cause is Cause.ENVIRONMENT_ACCESS
            mask = 0 if is_total else everything & ~reduce(or_, (each.instances for each in alike))
            span = word.span if word else None
            yield Constraint(rule.cause, label, mask, objection, span, forced=rule.forced)

    def _quotas(self) -> Iterator[Constraint]:
        for quota, limit, bound in self._limits:
            rule = limit_rule(limit, bound)
            if rule and not rule.demand.holds(self._facts):
                yield from self._rules([rule])
            elif condition := self._charges.get(limit.complex.name):
                mask, budget = self._quota(quota, limit, bound, condition)
                yield Constraint(
                    Cause.QUOTA,
                    limit.label,
                    mask | self.index.everything & ~bound,
                    f"is under the {limit.label}" + ", which running jobs use too" * self.view.usage,
                    condition.span,
                    condition,
                    budget if condition.amount and is_per_slot(limit.complex) else None,
                    # A default binds every task, even if it is booked once.
                    self.index.everything if condition.request and _is_per_job(condition) else None,
                    limit=limit,
                )

    def _quota(
        self, quota: Quota, limit: Limit, bound: Mask, condition: ResourceCondition
    ) -> tuple[Mask, Budget]:
        complex, quotas, index = condition.complex, self.cluster.quotas, self.index
        test, is_bound = condition.test(self.cluster.naming), index.flags(bound)
        used = quotas.used(self.who) if self.view.usage and complex.is_consumable else {}

        def tally(instance: Instance) -> Tally:
            return quotas.tally(quota, complex, self.who, self._facts.pe, instance)

        def left(instance: Instance) -> float | str:
            ceiling = quotas.ceiling(limit, instance.host, self.view)
            return ceiling if isinstance(ceiling, str) or not used else ceiling - used.get(tally(instance), 0)

        def budget(position: int) -> list[tuple[Hashable, float]]:
            instance = index.instances[position]
            return [(tally(instance), _times(left(instance), condition.amount))] if is_bound[position] else []

        by_place = quota.definition.hosts.each or quota.definition.queues.each
        if limit.is_formula or (by_place and any(label == quota.label for label, _, _ in used)):
            return index.where(lambda instance: test(left(instance))), budget
        return bound if test(left(index.first(bound))) else 0, budget

    def _overflows(self) -> Iterator[Constraint]:
        """Where there is room for so many slots of a parallel job that 8.1.9 finds none."""
        for condition in (*self.demands.hard, *self.demands.defaults) if self.pe else ():
            if condition.amount and is_per_slot(condition.complex):
                mask = self.index.everything & ~self._overflowing(condition)
                objection = (
                    f"has room for {condition} over 2 billion times, which Grid Engine 8.1.9 takes for none"
                )
                yield Constraint(
                    Cause.SITE, f"counting {condition}", mask, objection, condition.span, condition
                )

    def _overflowing(self, condition: ResourceCondition) -> Mask:
        complex, index, quotas = condition.complex, self.index, self.cluster.quotas

        def overflows(capacity: float | str) -> bool:
            return math.isfinite(float(capacity)) and float(capacity) / condition.amount >= 2**31

        def under(limit: Limit) -> Mask:
            return index.hosts.where(lambda host: overflows(quotas.ceiling(limit, host, self.view)))

        mask = index.offers(complex, self.view).where(
            lambda levels: any(offer.bookable and overflows(offer.value) for offer in chain(*levels))
        )
        for _, limit, bound in self._limits:
            if limit.complex == complex:
                mask |= bound & under(limit)
        return mask

    def _state(self) -> Iterator[Constraint]:
        index, view = self.index, self.view
        if view.closed_states:
            mask = index.everything & ~index.in_states(view.closed_states)
            yield Constraint(Cause.STATE, "queue state", mask, "is out of service")
        for complex in self.cluster.complexes if view.exclusive_use else ():
            if complex.is_exclusive:
                exclusive = complex.name in self._requested and self._requested[complex.name].amount > 0
                rival = "another job" if exclusive else f"a job with {complex.name}"
                mask = index.open_to(complex, exclusive)
                yield Constraint(Cause.SITE, f"exclusive use ({complex.name})", mask, f"is in use by {rival}")

    @cached_property
    def _charges(self) -> dict[str, ResourceCondition]:
        """The job's requests and defaults, by the name of their complex."""
        return {default.complex.name: default for default in self.demands.defaults} | self._requested

    @cached_property
    def _limits(self) -> list[tuple[Quota, Limit, Mask]]:
        """Each limit that applies to the job, and on which instances. None does in a reservation."""
        if self.demands.reservation:
            return []
        binding = self.cluster.quotas.binding(self.who, self._facts.pe)
        return [(quota, limit, bound) for quota, bound in binding for limit in quota.limits]


def situations(cluster: Cluster, demands: Demands, who: Submitter, view: View) -> list[Situation]:
    """One for each parallel environment that the job names, or a single one for a serial job."""
    wanted = demands.request.pe
    pes: list[ParallelEnvironment | None] = [*demands.pes] if wanted else [None]
    if wanted and Fact.PES in cluster.missing:
        listed = {name for queue in cluster.index.queues.distinct for name in queue.pes}
        unseen = sorted(name for name in listed - cluster.pes.keys() if fnmatch(wanted.name.text, name))
        names = unseen if unseen or pes else [wanted.name.text]
        pes += [
            ParallelEnvironment(name, MOST_SLOTS, AllocationRule.FILL_UP) for name in names
        ]  # the most hopeful guess
    return [Situation(cluster, demands, who, view, pe) for pe in pes]


def _one_slot(shares_it: bytes, position: int) -> list[tuple[Hashable, float]]:
    return [("the master's slot", 1)] if shares_it[position] else []


def _is_per_job(condition: ResourceCondition) -> bool:
    return condition.complex.consumable is Consumable.PER_JOB


def _times(capacity: float | str, amount: float) -> float:
    """How many times an amount fits."""
    quotient = float(capacity) / amount
    return math.floor(quotient) if math.isfinite(quotient) else math.inf
