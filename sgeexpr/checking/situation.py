"""The constraints on one job, as the scheduler sees them through one view."""

import math
from collections.abc import Hashable, Iterator
from functools import cache, cached_property, partial
from itertools import chain

from sgeexpr.checking.constraints import Budget, Cause, Constraint
from sgeexpr.cluster import Cluster
from sgeexpr.conditions import Demands, QueueCondition, ResourceCondition
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Levels, meets
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.quotas import Rule, Tally
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import View
from sgeexpr.model import Consumable, Fact, Instance, Kind, ParallelEnvironment, Queue
from sgeexpr.wildcard.glob import fnmatch

MOST_SLOTS = 9999999  # where Grid Engine ends an open range


class Situation:
    """A job on a cluster, in one of the parallel environments that it names, or in none."""

    def __init__(
        self, cluster: Cluster, demands: Demands, who: Submitter, view: View, pe: ParallelEnvironment | None
    ) -> None:
        self.cluster, self.index = cluster, cluster.index
        self.demands, self.who, self.view, self.pe = demands, who, view, pe

    @cached_property
    def constraints(self) -> list[Constraint]:
        """What the user asked for comes first. Rules of the site that cannot matter are left out."""
        asked = [*self._environment(), *self._queues(), *self._resources()]
        imposed = [
            *self._environment_limits(),
            *self._kind_of_job(),
            *self._access(),
            *self._forced(),
            *self._defaults(),
            *self._quotas(),
            *self._overflows(),
            *self._state(),
        ]
        return asked + [c for c in imposed if c.mask != self.index.everything or (self.pe and c.budget)]

    @property
    def allocation_rule(self) -> str:
        if override := self.demands.request.argument("-par"):
            return override.text
        return self.pe.allocation_rule if self.pe else "$pe_slots"

    @property
    def on_one_host(self) -> bool:
        return self.allocation_rule == "$pe_slots"

    @property
    def slots_per_host(self) -> int | None:
        """If the allocation rule is a number."""
        rule = self.allocation_rule
        return int(min(float(rule), MOST_SLOTS + 1)) or None if rule.isdecimal() else None

    @property
    def ranges(self) -> tuple[tuple[int, int], ...]:
        wanted = self.demands.request.pe
        return wanted.ranges if wanted else ((1, 1),)

    @property
    def least_slots(self) -> int:
        """The fewest that the job would take, or 0 if the allocation rule gives no count in its ranges."""
        step = self.slots_per_host or 1
        counts = ((math.ceil(first / step) * step, last) for first, last in self.ranges)
        return min((count for count, last in counts if count <= last), default=0)

    def _environment(self) -> Iterator[Constraint]:
        if (pe := self.pe) and (wanted := self.demands.request.pe):
            mask = self.index.queues.where(lambda queue: pe.name in queue.pes or not queue.configured)
            yield Constraint(Cause.ENVIRONMENT, f"-pe {pe.name} {wanted.range_word}", mask, span=wanted.span)

    def _environment_limits(self) -> Iterator[Constraint]:
        pe, wanted = self.pe, self.demands.request.pe
        if pe is None or wanted is None:
            return
        if not self.who.passes_user_lists(pe.access, self.cluster):
            objection = f"the access lists of the parallel environment {pe.name} shut out {self.who}"
            yield Constraint(Cause.ENVIRONMENT_ACCESS, f"access to {pe.name}", 0, objection, wanted.name.span)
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
            if outside and self.allocation_rule != "$round_robin":
                budget = partial(_one_slot, outside.to_bytes(len(self.index.instances), "little"))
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
            limit = self.cluster.objects[Kind.QUEUE].get(queue.name, queue.limits).get(complex.name)
            return limit is None or "[" in limit or test(read_amount(limit, complex))

        return self.index.queues.where(admits)

    def _defaults(self) -> Iterator[Constraint]:
        for default in self.demands.defaults:
            mask, budget = self.index.affording(default, self.view), self._capacities(default)
            if default.complex.name == "slots":
                free = "free " * self.view.usage
                yield Constraint(Cause.SLOTS, f"{free}slots", mask, f"has no {free}slot", budget=budget)
            elif self.pe and default.complex.requestable == "NO":
                # 8.1.9 takes the default of a parallel job for a request, and refuses it.
                capacities = self.index.offers(default.complex, self.view).where(
                    lambda levels: any(offer.bookable for offer in chain(*levels))
                )
                mask = self.index.everything & ~capacities
                objection = f"bars parallel jobs, as its consumable {default.complex.name} is not requestable"
                yield Constraint(Cause.SITE, f"the default {default}", mask, objection)
            else:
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

    def _kind_of_job(self) -> Iterator[Constraint]:
        request, queues = self.demands.request, self.index.queues
        checkpoint = str(request.argument("-ckpt") or "")
        if checkpoint:
            mask = queues.where(lambda queue: checkpoint in queue.checkpoints or not queue.configured)
            yield Constraint(Cause.SITE, f"-ckpt {checkpoint}", mask, f"lacks {checkpoint} in its ckpt_list")
        if request.interactive or not self.pe:
            qtype = "INTERACTIVE" if request.interactive else "BATCH"
            # A queue that is for checkpointing alone, and not for parallel jobs, needs no type.
            is_exempt = checkpoint and not request.interactive
            mask = queues.where(lambda queue: qtype in queue.qtype or (is_exempt and not queue.pes))
            yield Constraint(Cause.SITE, f"queue type {qtype}", mask, f"lacks {qtype} in its qtype")

    def _access(self) -> Iterator[Constraint]:
        who, column = self.who, self.index.access
        mask = column.where(lambda levels: all(who.passes_user_lists(each, self.cluster) for each in levels))
        yield Constraint(Cause.SITE, f"access for {who}", mask, f"shuts out {who} by its access lists")
        mask = column.where(lambda levels: all(map(who.passes_projects, levels)))
        if word := self.demands.request.project:
            yield Constraint(Cause.PROJECT, f"-P {word}", mask, f"shuts out the project {word}", word.span)
        elif who.project:
            yield Constraint(Cause.PROJECT, f"project {who.project}", mask, "shuts out the default project")
        else:
            yield Constraint(Cause.PROJECT, "no -P", mask, "takes only jobs of certain projects")

    def _forced(self) -> Iterator[Constraint]:
        for complex in self.cluster.complexes:
            if complex.requestable == "FORCED" and complex.name not in self._requested:
                mask = self.index.everything & ~self.index.forcing(complex)
                objection = f"takes only jobs that request the FORCED resource {complex.name}"
                yield Constraint(
                    Cause.FORCED, f"no -l {complex.name} (FORCED)", mask, objection, forced=complex
                )

    def _quotas(self) -> Iterator[Constraint]:
        charges = {default.complex.name: default for default in self.demands.defaults} | self._requested
        for rule, bound in self.cluster.quotas.binding(self.who, self.pe and self.pe.name):
            for complex, limit in rule.limits:
                label = f"quota {rule.label} ({complex.name}={limit})"
                unbound = self.index.everything & ~bound
                if complex.requestable == "NO" and complex.name in charges:
                    objection = (
                        f"is under the {label}, which bars every job as {complex.name} is not requestable"
                    )
                    yield Constraint(Cause.SITE, label, unbound, objection)
                elif condition := charges.get(complex.name):
                    mask, budget = self._quota(rule, bound, condition, limit)
                    yield Constraint(
                        Cause.QUOTA,
                        label,
                        mask | unbound,
                        f"is under the {label}" + ", which running jobs use too" * self.view.usage,
                        condition.span,
                        condition,
                        budget if condition.amount and is_per_slot(complex) else None,
                        # A default binds every task, even if it is booked once.
                        self.index.everything if condition.request and _is_per_job(condition) else None,
                        rule=rule,
                    )
                elif complex.requestable == "FORCED" and not complex.is_consumable:
                    objection = f"is under the {label}, whose resource is FORCED"
                    yield Constraint(Cause.FORCED, label, unbound, objection, forced=complex)

    def _quota(
        self, rule: Rule, bound: Mask, condition: ResourceCondition, limit: str
    ) -> tuple[Mask, Budget]:
        complex, quotas, index = condition.complex, self.cluster.quotas, self.index
        test = condition.test(self.cluster.naming)
        used = quotas.used(self.who) if self.view.usage and complex.is_consumable else {}
        is_bound = bound.to_bytes(len(index.instances), "little")

        def tally(instance: Instance) -> Tally:
            return quotas.tally(rule, complex, self.who, self.pe and self.pe.name, instance)

        def left(instance: Instance) -> float | str:
            ceiling = quotas.ceiling(complex, limit, instance.host)
            return ceiling if isinstance(ceiling, str) or not used else ceiling - used.get(tally(instance), 0)

        def budget(position: int) -> list[tuple[Hashable, float]]:
            instance = index.instances[position]
            return [(tally(instance), _times(left(instance), condition.amount))] if is_bound[position] else []

        by_place = rule.definition.hosts.each or rule.definition.queues.each
        if "$" in limit or (by_place and any(label == rule.label for label, _, _ in used)):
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
            return float(capacity) / condition.amount >= 2**31

        def under(limit: str) -> Mask:
            return index.hosts.where(lambda host: overflows(quotas.ceiling(complex, limit, host)))

        mask = index.offers(complex, self.view).where(
            lambda levels: any(offer.bookable and overflows(offer.value) for offer in chain(*levels))
        )
        for rule, bound in quotas.binding(self.who, self.pe and self.pe.name):
            if limit := dict(rule.limits).get(complex):
                mask |= bound & under(limit)
        return mask

    def _state(self) -> Iterator[Constraint]:
        index, view = self.index, self.view
        if view.closed_states:
            mask = index.everything & ~index.in_states(view.closed_states)
            yield Constraint(Cause.STATE, "queue state", mask, "is out of service")
        for complex in self.cluster.complexes if view.exclusive_use else ():
            if complex.relop == "EXCL":
                exclusive = complex.name in self._requested and self._requested[complex.name].amount > 0
                rival = "another job" if exclusive else f"a job with {complex.name}"
                mask = index.open_to(complex, exclusive)
                yield Constraint(Cause.SITE, f"exclusive use ({complex.name})", mask, f"is in use by {rival}")

    @cached_property
    def _requested(self) -> dict[str, ResourceCondition]:
        return {condition.complex.name: condition for condition in (*self.demands.master, *self.demands.hard)}


def situations(cluster: Cluster, demands: Demands, who: Submitter, view: View) -> list[Situation]:
    """One for each parallel environment that the job names, or a single one for a serial job."""
    wanted = demands.request.pe
    pes: list[ParallelEnvironment | None] = [*demands.pes] if wanted else [None]
    if wanted and Fact.PES in cluster.missing:
        listed = {name for queue in cluster.index.queues.distinct for name in queue.pes}
        unseen = sorted(name for name in listed - cluster.pes.keys() if fnmatch(wanted.name.text, name))
        names = unseen if unseen or pes else [wanted.name.text]
        pes += [ParallelEnvironment(name, MOST_SLOTS, "$fill_up") for name in names]  # the most hopeful guess
    return [Situation(cluster, demands, who, view, pe) for pe in pes]


def _one_slot(shares_it: bytes, position: int) -> list[tuple[Hashable, float]]:
    return [("the master's slot", 1)] if shares_it[position] else []


def _is_per_job(condition: ResourceCondition) -> bool:
    return condition.complex.consumable is Consumable.PER_JOB


def _times(capacity: float | str, amount: float) -> float:
    """How many times an amount fits."""
    quotient = float(capacity) / amount
    return math.floor(quotient) if math.isfinite(quotient) else math.inf
