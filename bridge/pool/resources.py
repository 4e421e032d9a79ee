"""What one `-l` request asks of a slot, and what the account says of that."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bridge.account import Entry, Outcome, outcomes
from bridge.pool import gpus
from bridge.pool.criteria import Criteria, Criterion, any_platform
from bridge.pool.sizes import in_pool_units, request_name
from bridge.site.defaults import changes
from bridge.site.model import Mappings, Resource, Use
from bridge.trees import names
from bridge.trees.job import slot_attribute
from bridge.trees.logic import FALSE, all_of, compare
from classad.syntax.nodes import Attribute, Literal
from sgeexpr import Cluster
from sgeexpr.conditions import ResourceCondition, meaning_of
from sgeexpr.model import Type
from sgeexpr.surface import QUEUE_LIMITS, STOCK, names_host

SHORT_NAMES = "the pool's hosts are taken to have these names; one with no dot is a host's short name"
ONLY_IF_ADVERTISED = "a stock pool has no queues or groups; only hosts that advertise theirs are tested"
_WAIVED = "is waived, except on hosts that `sge2condor config` set up; a site file can map it"
_PLAIN_NAMES = ("gpu", "gpus", "ngpus", "mem", "memory", "scratch", "exclusive")


class ResourceTranslation:
    """One condition, with the site's entry for its complex."""

    def __init__(
        self, condition: ResourceCondition, resource: Resource, cluster: Cluster | None, site: Mappings
    ) -> None:
        self.condition, self.resource = condition, resource
        self._cluster, self._criteria = cluster, Criteria(cluster, site)
        name = condition.complex.name
        self._is_known = name in site.resources or bool(cluster and cluster.complexes.get(name))
        self._is_hard = condition.request is None or condition.request.hard
        self.is_booked = resource.to.is_amount and self._is_hard and not condition.complex.type.is_text
        self._notes: list[Entry] = []
        self.criterion = self._criterion()

    def account(self, slots: int) -> Iterator[Entry]:
        """The entries for this request, apart from those on the amount that it books."""
        yield from self._notes
        if not any(entry.is_loss for entry in self._notes) and not self.is_booked:
            if self.criterion is None:
                yield self._entry(outcomes.UNMAPPED, "nothing in a stock pool stands for it")
            elif self._is_hard:
                yield self._entry(outcomes.TESTED, "tested in Requirements")
            else:
                yield self._entry(outcomes.RANKED, "counts one in Rank")
        if not self._is_known and (self.is_booked or (self.criterion and self.criterion.on_gpus)):
            yield from self._assumptions(slots)

    def _assumptions(self, slots: int) -> Iterator[Entry]:
        resource, complex = self.resource, self.condition.complex
        meaning = meaning_of(complex)
        if meaning and STOCK.get(complex.name) != complex:
            reason = f'by its name, "{complex.name}" is taken to be {meaning.kind}'
            yield replace(self._entry(outcomes.MEANING, reason), is_routine=complex.name in _PLAIN_NAMES)
        elif not meaning:
            yield self._entry(outcomes.MEANING, f"in a job like this, it is taken to count {resource.to}")
        if resource.to is Use.MEMORY or (resource.to.is_booked and slots > 1):
            entry = self._entry(outcomes.PER_SLOT, f"the amount is taken to be per {resource.per}")
            yield replace(entry, is_routine=slots == 1)  # with one slot it makes no difference

    def _entry(self, outcome: Outcome, reason: str) -> Entry:
        return outcome(self.condition.option, reason, self.condition.span)

    def _note(self, outcome: Outcome, reason: str) -> None:
        self._notes.append(self._entry(outcome, reason))

    def _criterion(self) -> Criterion | None:
        condition, resource = self.condition, self.resource
        if names_host(condition.complex):
            if self._criteria.guesses_names:
                self._note(outcomes.HOST_NAMES, SHORT_NAMES)
            return Criterion(self._criteria.host_name(condition))
        if resource.to is Use.IGNORE:
            self._note(outcomes.IGNORED, "the site file ignores it")
            return None
        if queues := self._criteria.mapped_queues(condition):
            if queues.is_lenient:
                self._note(outcomes.NO_QUEUES, ONLY_IF_ADVERTISED)
            return queues
        if resource.to.is_amount and condition.complex.type.is_text:
            self._note(outcomes.UNMAPPED, f'this is no amount, so it cannot become "{resource.to}"')
            return None
        if resource.to is Use.PLATFORM and condition.complex.type.is_text:
            return self._platform()
        if resource.to is Use.BUNDLE and not resource.bundle and resource.per != "host":
            reason = (
                'it has no size, so the job gets one core and the default memory; map it with to = "bundle"'
            )
            self._note(outcomes.NO_SIZE, reason + " in a site file")
            self.is_booked = False
            return None
        if resource.to.describes_gpus or (resource.to is Use.GPUS and not resource.attribute):
            if test := gpus.property_test(condition, resource):
                return Criterion(test, on_gpus=True)
            if resource.to.describes_gpus and str(condition).partition("=")[2][:1].isdigit():
                self._note(outcomes.UNMAPPED, "the pool chooses which GPUs the job gets")
                return None
            if resource.to.describes_gpus:
                return self._where_advertised("it names no GPU that is known")
        self._note_load()
        self._note_ids()
        if not resource.attribute:
            return None if self._is_hard else self._wished_amount()
        if not resource.to.is_amount:
            self._note_attribute()
        is_lenient = resource.is_advertised and (resource.to.is_amount or not self._is_known)
        test = self._criteria.attribute(condition, resource)
        if resource.values and test is FALSE:
            self._note(outcomes.NO_VALUE, "matches none of the values that the site file lists")
        return Criterion(test, resource.in_queues or is_lenient, is_lenient)

    def _platform(self) -> Criterion:
        test = self._criteria.platform(self.condition, self.resource)
        if test is None:
            test = self._criteria.attribute(self.condition, self.resource)
            return Criterion(all_of((test, any_platform())), self.resource.in_queues)
        if test is FALSE and not self._is_known:
            return self._where_advertised("it matches no known architecture")
        if test is FALSE:
            self._note(outcomes.NO_VALUE, "matches no known architecture; a site file can add one")
        elif not self._is_known:
            reason = "tested against the usual names of Grid Engine's architectures"
            self._note(outcomes.ARCHITECTURES, reason)
        return Criterion(test)

    def _where_advertised(self, why: str) -> Criterion:
        """Test the request as any unknown resource, for want of something in a stock pool."""
        attribute = names.PREFIX + names.identifier(self.condition.complex.name)
        self._note(outcomes.UNADVERTISED, f"{why}, so it {_WAIVED}")
        test = self._criteria.attribute(self.condition, replace(self.resource, attribute=attribute))
        return Criterion(test, in_queues=True, is_lenient=True)

    def _wished_amount(self) -> Criterion | None:
        request, amount = request_name(self.resource), self.condition.value
        if request is None or not isinstance(amount, float) or not amount >= 0:
            return None
        least = Literal(math.ceil(in_pool_units(amount, self.resource)))
        return Criterion(compare(Attribute(slot_attribute(request)), ">=", least))

    def _note_ids(self) -> None:
        if self.condition.complex.type is Type.RSMAP and self.is_booked and self.resource.to is not Use.GPUS:
            self._note(outcomes.RESOURCE_IDS, "the count is booked, but the job is not told which ids it has")

    def _note_load(self) -> None:
        resource = self.resource
        if self._cluster and changes(self.condition.complex, self._cluster):
            if not resource.attribute:
                self._note(
                    outcomes.LOAD_VALUE, "HTCondor goes by the memory that is unbooked, not by what is free"
                )
            elif resource.is_advertised:
                reason = f"{resource.attribute} does not follow the load, unless a STARTD_CRON job sets it"
                self._note(outcomes.LOAD_VALUE, reason)

    def _note_attribute(self) -> None:
        complex, resource = self.condition.complex, self.resource
        if complex.name in QUEUE_LIMITS and self._is_hard:
            self._note(
                outcomes.NOT_ENFORCED, "it picks among queues, but the job's processes get no such limit"
            )
        elif self._is_known and self.condition.amount:
            self._note(
                outcomes.UNCOUNTED, "each job must fit the capacity, but their shares are not added up"
            )
        elif not self._is_known and resource.in_queues:
            self._note(outcomes.NO_QUEUES, ONLY_IF_ADVERTISED)
        elif not self._is_known and resource.is_advertised:
            self._note(outcomes.UNADVERTISED, f"a stock pool does not know it, so it {_WAIVED}")
