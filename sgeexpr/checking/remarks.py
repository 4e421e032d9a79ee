"""What rules out no instance of a job that fits: its soft requests, and memory that is not booked."""

import operator
from collections.abc import Iterator
from functools import partial

from sgeexpr.checking.conflict import readable_amount
from sgeexpr.checking.situation import Situation
from sgeexpr.codes.scheduling import HOW_MEMORY_IS_BOOKED, TOO_LITTLE_MEMORY, WISH_UNMET
from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import Demands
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
    """Say so if a job's request for memory reserves nothing, or reserves less than its slots suggest."""
    index, cluster = situation.index, situation.cluster
    asked = [each for each in situation.demands.hard if is_memory(each.complex)]
    if not asked or Fact.COMPLEXES in cluster.missing:
        return
    booked = [each for each in asked if usable & index.booking(each.complex)]
    for each in booked if situation.plan.most > 1 else ():
        if (per := charged_per(each.complex, cluster)) != "slot":
            yield HOW_MEMORY_IS_BOOKED(f"{each.complex.name} {HOW_BOOKED[per]}", each.span)
    is_known = Fact.GLOBAL_HOST not in cluster.missing and not index.is_partial
    if booked or not (
        is_known or not any(each.is_consumable and is_memory(each) for each in cluster.complexes)
    ):
        return
    name, others = asked[0].complex.name, booked_memory(index)
    if not others:
        advice = "other jobs on its host can use up the memory that it counts on"
        yield HOW_MEMORY_IS_BOOKED(NO_MEMORY_BOOKED, asked[0].span, advice)
    elif all(each.name != name for each in others):
        message = (
            f"{name} reserves no memory on this cluster, which books {listing(each.name for each in others)}"
        )
        yield HOW_MEMORY_IS_BOOKED(message, asked[0].span, f"ask for {others[0].name} too")
