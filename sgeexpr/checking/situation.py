"""The constraints on one job, as the scheduler sees them through one view."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial, reduce
from operator import or_
from string import Template

from sgeexpr.checking import capacities, faults, reservations
from sgeexpr.checking.constraints import Allowance, Cause, Constraint, allowed_by
from sgeexpr.checking.rules import Rule, limit_rule, site_rules
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import MOST_SLOTS, Demands, QueueCondition
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.predicates import JobFacts
from sgeexpr.matching.quotas import Limit, Quota
from sgeexpr.matching.views import View
from sgeexpr.model import AllocationRule, Fact, ParallelEnvironment
from sgeexpr.wildcard.glob import fnmatch


class Situation:
    """A job on a cluster, in one of the parallel environments that it names, or in none."""

    def __init__(
        self, cluster: Cluster, demands: Demands, who: Submitter, view: View, pe: ParallelEnvironment | None
    ) -> None:
        self.cluster, self.index, self.dialect = cluster, cluster.index, demands.dialect
        self.demands, self.who, self.view, self.pe = demands, who, view, pe
        self.plan = demands.plan(pe)
        self._requested = demands.requested
        self._facts = JobFacts(
            *who, pe and pe.name, demands.checkpoint, demands.request.interactive, frozenset(self._requested)
        )

    @cached_property
    def constraints(self) -> list[Constraint]:
        """What the user asked for comes first. Rules of the site that cannot matter are left out."""
        asked = [*self._environment(), *self._queues(), *capacities.requested(self)]
        imposed = [
            *self._environment_slots(),
            *self._checkpointing(),
            *self._rules(site_rules(self.index)),
            *capacities.defaults(self),
            *self._quotas(),
            *self.untranslated,
            *reservations.constraints(self, allowed_by(asked, self.index.everything)),
        ]
        imposed += faults.remembered_mismatches(self, [*asked, *imposed])
        return asked + [c for c in imposed if c.mask != self.index.everything or (self.pe and c.budget)]

    @cached_property
    def untranslated(self) -> list[Constraint]:
        """The constraints that have no ClassAd form. The bridge reports each that binds a job as a loss."""
        faulty = (*faults.overflows(self), *faults.double_counts(self), *faults.forgotten_limits(self))
        return [*faulty, *self._binding(), *self._state()]

    @cached_property
    def limits(self) -> list[tuple[Quota, Limit, Mask]]:
        """Each quota limit that applies to the job, and on which instances. None does in a reservation."""
        binding = () if self.demands.reservation else self.cluster.quotas.binding(self.who, self._facts.pe)
        return [(quota, limit, bound) for quota, bound in binding for limit in quota.limits]

    def _environment(self) -> Iterator[Constraint]:
        if (pe := self.pe) and (wanted := self.demands.request.pe):
            mask = self.index.offering(pe.name)
            yield Constraint(Cause.ENVIRONMENT, f"-pe {pe.name} {wanted.range_word}", mask, span=wanted.span)

    def _environment_slots(self) -> Iterator[Constraint]:
        if (pe := self.pe) is None:
            return
        free = pe.slots - (self.index.usage.of_environments[pe.name] if self.view.usage else 0)
        if free < self.plan.most:
            label = f"the {counted(free, 'free slot' if self.view.usage else 'slot')} of {pe.name} itself"
            slots = [free] * len(self.index.instances)
            yield Constraint(Cause.SITE, label, self.index.everything, budget=lambda: [Allowance(slots)])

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
                budget = partial(self._one_slot, outside)
            yield Constraint(Cause.QUEUES, f"-q {queues}", mask | outside, span=queues.span, budget=budget)
        anywhere = self.index.everything
        if master_queues:
            label, span = self.demands.master_queues_option, master_queues.span
            yield Constraint(Cause.MASTER_QUEUES, label, of_master, span=span, slave_mask=anywhere)
        if slave_queues := self.demands.slave_queues:
            # It does not bind the master's host, except that a master queue outside it gives only one slot.
            mask = named(slave_queues)
            yield Constraint(
                Cause.QUEUES,
                self.demands.slave_queues_option,
                anywhere,
                span=slave_queues.span,
                budget=lambda: (),
                slave_mask=mask,
                master_budget=partial(self._one_slot, of_master & ~mask),
                beside_mask=mask | of_master if master_queues else anywhere,
            )

    def _one_slot(self, among: Mask) -> list[Allowance]:
        """The master's slot, which is all that some instances give between them."""
        flags = self.index.flags(among)
        return [Allowance(capacities.only(flags, [1] * len(flags)), among=among)]

    def _checkpointing(self) -> Iterator[Constraint]:
        if name := self.demands.checkpoint:
            mask = self.index.queues.where(lambda queue: name in queue.checkpoints or not queue.configured)
            yield Constraint(Cause.SITE, f"-ckpt {name}", mask, f"lacks {name} in its ckpt_list")

    def _binding(self) -> Iterator[Constraint]:
        """A host must report its cores to bind a job to them. Whether enough are free is not worked out."""
        option = self.demands.request.last("-bamount")
        settings = self.cluster.settings.get("binding_params", "")
        is_needed = "enabled=true" in settings and "on_any_host=false" in settings
        if option and option.args[0].text.strip("0") and is_needed and not self.view.best_load:
            mask = self.index.hosts.where(lambda host: "m_topology" in host.load or not host.configured)
            yield Constraint(
                Cause.SITE, f"-bamount {option.args[0]}", mask, "reports no topology", option.span
            )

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
        charges = [*self.demands.hard_conditions, *self.demands.defaults]
        for quota, limit, bound in self.limits:
            limited = [charge for charge in charges if charge.complex.name == limit.complex.name]
            is_scoped = limited and all(charge.scope != "global" for charge in limited)
            if is_scoped and self.dialect.has_scopes and not limit.complex.is_consumable:
                continue  # such a limit heeds the global scope only
            rule = limit_rule(limit, bound, self.dialect)
            if rule and not rule.demand.holds(self._facts):
                yield from self._rules([rule])
            else:
                yield from (capacities.quota(self, quota, limit, bound, charge) for charge in limited)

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


def situations(cluster: Cluster, demands: Demands, who: Submitter, view: View) -> list[Situation]:
    """One for each parallel environment that the job names, or a single one for a serial job."""
    wanted = demands.request.pe
    pes: list[ParallelEnvironment | None] = [*demands.pes] if wanted else [None]
    if wanted and Fact.PES in cluster.missing:
        listed = {name for queue in cluster.index.queues.distinct for name in queue.pes}
        unseen = sorted(name for name in listed - cluster.pes.keys() if fnmatch(wanted.name.text, name))
        names = unseen if unseen or pes else [wanted.name.text]
        # The most hopeful guess.
        pes += [ParallelEnvironment(name, MOST_SLOTS, AllocationRule.FILL_UP) for name in names]
    return [Situation(cluster, demands, who, view, pe) for pe in pes]
