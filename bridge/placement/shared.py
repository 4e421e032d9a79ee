"""The parts of a request that both targets treat alike."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.placement.shape import Shape
from bridge.trees import names
from bridge.trees.conditions import lists_any
from bridge.trees.literals import text
from bridge.trees.logic import FALSE, TRUE, all_of
from classad.syntax.nodes import Literal, Node
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import Demands, QueueCondition, ResourceCondition
from sgeexpr.surface import CAPACITY


class QueueList(NamedTuple):
    option: str  # as the account names it
    condition: QueueCondition


def option_of(condition: ResourceCondition) -> str:
    if condition.request is None:
        return f"the default {condition}"
    return f"{'' if condition.request.hard else '-soft '}-l {condition}"


def queue_lists(demands: Demands, shape: Shape, *, with_master: bool = True) -> list[QueueList]:
    """The hard ones that bind the job."""
    lists = (
        ("-q", None if _is_master_alone(demands, shape) else demands.queues),
        ("-masterq", demands.master_queues if with_master else None),
    )
    return [QueueList(f"{name} {condition}", condition) for name, condition in lists if condition]


def _is_master_alone(demands: Demands, shape: Shape) -> bool:
    """The master task may run outside the -q list, and here there is no other task."""
    return shape.slots == 1 and demands.master_queues is not None


def environment_test(demands: Demands, shape: Shape) -> Node:
    """Whether a queue has the job's parallel and checkpointing environments."""
    return all_of(
        (
            lists_any(names.PES, shape.pes) if shape.is_known else TRUE if shape.slots else FALSE,
            lists_any(names.CHECKPOINTS, [demands.checkpoint]) if demands.checkpoint else TRUE,
        )
    )


def parallel_facts(shape: Shape, slots: int) -> dict[str, Node]:
    return {names.PE: text(shape.pes[0]), names.SLOTS: Literal(slots)} if shape.pes else {}


def remarks(demands: Demands, shape: Shape, cluster: Cluster | None) -> Iterator[Entry]:
    """On requests that are overridden or hold for some tasks only, and on gaps in the dump."""
    request = demands.request
    standing = {condition.span for condition in demands.resource_conditions}
    for resource in request.resources:
        option = f"-l {resource.name}" + (f"={resource.value}" if resource.value else "")
        if resource.span not in standing:
            yield outcomes.OVERRIDDEN(option, "a later request overrides it", resource.span)
        elif resource.scope == "slave":
            yield outcomes.SCOPE(option, "holds for the master task too", resource.span)
    if demands.queues and _is_master_alone(demands, shape):
        reason = "-masterq overrides it for a job of one slot"
        yield outcomes.OVERRIDDEN(f"-q {demands.queues}", reason, demands.queues.span)
    for queue in request.queues:
        if queue.scope == "slave":
            yield outcomes.SCOPE(f"-q {queue.word}", "holds for the master task too", queue.word.span)
    if cluster is None:
        return
    gaps = [(option_of(c), c.span, cluster.index.undecided(c, CAPACITY)) for c in demands.hard]
    for option, queues in queue_lists(demands, shape):
        gaps.append((option, queues.span, cluster.index.unplaced(queues)))
    for option, span, mask in gaps:
        if mask:
            reason = f"the dump does not show whether {counted(mask.bit_count(), 'queue instance')} meet it"
            yield outcomes.NOT_IN_DUMP(option, reason, span)
