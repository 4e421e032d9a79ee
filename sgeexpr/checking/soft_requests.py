"""Soft requests, which order the instances and rule out none."""

from collections.abc import Iterator

from sgeexpr.codes.scheduling import WISH_UNMET
from sgeexpr.common.diagnostics import Diagnostic, Span
from sgeexpr.conditions import Demands
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask, members
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Instance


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
