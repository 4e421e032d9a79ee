"""What rules out no instance of a job that fits: its soft requests, and how its memory is booked."""

import operator
from collections.abc import Iterator, Sequence
from functools import partial

from sgeexpr.checking.allocation import fit
from sgeexpr.checking.conflict import readable_amount
from sgeexpr.checking.situation import Situation
from sgeexpr.codes.scheduling import HOW_MEMORY_IS_BOOKED, TOO_LITTLE_MEMORY, WISH_UNMET
from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import Demands, ResourceCondition
from sgeexpr.conditions.slots import share_of_memory
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask, members
from sgeexpr.matching.site_resources import (
    HOW_BOOKED,
    NO_MEMORY_BOOKED,
    booked_memory,
    charged_per,
    is_memory,
)
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Fact, Instance, Type
from sgeexpr.values import INFINITY

_FEW_HOSTS_RATIO = 3  # a request rules out most hosts if it leaves at most one in so many


def by_preference(index: Index, demands: Demands, mask: Mask) -> tuple[Instance, ...]:
    """With the fewest unmet soft requests first, and then by sequence number."""
    size = len(index.instances)
    unmet = [index.flags(index.everything & ~met) for _, _, met in _wishes(index, demands)]
    if not unmet:
        return tuple(members(mask, index.instances))

    def rank(position: int) -> tuple[int, int]:
        return sum(wish[position] for wish in unmet), index.instances[position].queue.seq_no

    return tuple(index.instances[position] for position in sorted(members(mask, range(size)), key=rank))


def unmet_wishes(index: Index, demands: Demands, usable: Mask) -> Iterator[Diagnostic]:
    for label, span, met in _wishes(index, demands):
        if not met & usable and not index.is_partial:
            yield WISH_UNMET(f"no instance that can run the job meets the soft {label}", span)


def _wishes(index: Index, demands: Demands) -> Iterator[tuple[str, Span | None, Mask]]:
    for condition in demands.soft:
        yield f"-l {condition}", condition.span, index.meeting(condition, CAPACITY)
    if queues := demands.soft_queues:
        yield f"-q {queues}", queues.span, index.named_by_any(queues, scheduled=True)


def too_little_memory(situation: Situation, usable: Mask) -> Iterator[Diagnostic]:
    """Warn where the scheduler would start a job on a host that has less memory than the job asks for."""
    index, plan = situation.index, situation.plan
    for condition in situation.demands.hard:
        complex, asked = condition.complex, condition.value
        if not (
            is_memory(complex) and complex.direction > 0 and isinstance(asked, float) and asked < INFINITY
        ):
            continue
        if charged_per(complex, situation.cluster) == "slot":
            asked *= plan.least_on_host
        enough = index.memory.where(partial(operator.le, asked))
        if small := index.hosts.among(usable & ~enough):
            most = max(index.memory.among(usable & ~enough))
            hosts = f"{counted(len(small), 'host')} with at most {readable_amount(most, complex)} of memory"
            size = situation.cluster.dialect.spell(asked, Type.MEMORY)
            message = f"the job asks for {size} on a host, but may start on {hosts}: {listing(small, 3)}"
            advice = f"add -l mem_total={size}" if usable & enough else "no host that takes it has so much"
            yield TOO_LITTLE_MEMORY(message, condition.span, advice)


def how_memory_is_booked(situation: Situation, usable: Mask) -> Iterator[Diagnostic]:
    """Say so where a request for memory may not reserve what its author thinks."""
    index, cluster = situation.index, situation.cluster
    asked = [each for each in situation.demands.hard if is_memory(each.complex)]
    if not asked or Fact.COMPLEXES in cluster.missing:
        return
    booked = [each for each in asked if usable & index.booking(each.complex)]
    for each in booked if situation.plan.most > 1 else ():
        if (per := charged_per(each.complex, cluster)) != "slot":
            yield HOW_MEMORY_IS_BOOKED(f"{each.complex.name} {HOW_BOOKED[per]}", each.span)
        else:
            yield from _narrowing(situation, each, usable)
    is_whole = Fact.GLOBAL_HOST not in cluster.missing and not index.is_partial
    may_book = any(each.is_consumable and is_memory(each) for each in cluster.complexes)
    if not booked and (is_whole or not may_book):
        yield from _not_booked(asked[0], [each.name for each in booked_memory(index)])


def _narrowing(situation: Situation, memory: ResourceCondition, usable: Mask) -> Iterator[Diagnostic]:
    """An amount for each slot that was meant for the whole job shows by ruling out most hosts."""
    slots, hosts = situation.plan.least_on_host, situation.index.hosts
    if slots < 2 or not memory.request:
        return
    others = [each for each in situation.constraints if each.condition != memory]
    had, left = len(hosts.among(fit(situation, others).parts)), len(hosts.among(usable))
    if left * _FEW_HOSTS_RATIO <= had:
        total = readable_amount(memory.amount * slots, memory.complex)
        share = situation.cluster.dialect.spell(share_of_memory(memory.amount, slots), Type.MEMORY)
        message = f"{memory} is for each of {slots} slots, and {total} fits only {left} of {had} hosts"
        advice = f"for {memory.request.value} in all, write {memory.request.name}={share}"
        yield HOW_MEMORY_IS_BOOKED(message, memory.span, advice)


def _not_booked(memory: ResourceCondition, booked: Sequence[str]) -> Iterator[Diagnostic]:
    if not booked:
        advice = "other jobs on its host can use up the memory that it counts on"
        yield HOW_MEMORY_IS_BOOKED(NO_MEMORY_BOOKED, memory.span, advice)
    elif memory.complex.name not in booked:
        message = f"{memory.complex.name} reserves no memory on this cluster, which books {listing(booked)}"
        yield HOW_MEMORY_IS_BOOKED(message, memory.span, f"ask for {booked[0]} too")
