"""The parts of a request that both targets treat alike."""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast

from bridge.account import Entry, outcomes
from bridge.placement.shape import Shape
from bridge.trees import names
from bridge.trees.conditions import lists_any
from bridge.trees.literals import text
from bridge.trees.logic import FALSE, TRUE, all_of
from classad.syntax.nodes import Literal, Node
from sgeexpr import Cluster, Report
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import Demands, QueueCondition, ResourceCondition
from sgeexpr.model import Complex
from sgeexpr.surface import CAPACITY, Submitter, fit, fit_any, is_per_slot, situations


class QueueList(NamedTuple):
    option: str  # as the account names it
    condition: QueueCondition


def queue_lists(demands: Demands, shape: Shape, *, with_master: bool = True) -> list[QueueList]:
    """The hard queue lists that bind a job: on its master's host, or else on the hosts of its slaves."""
    # On the master's host the slaves' list only keeps other tasks out of a queue that is for the master.
    has_slaves = not with_master or (demands.master_queues and shape.slots > 1)
    lists = (
        (f"-q {demands.queues}", None if _is_master_alone(demands, shape) else demands.queues),
        (demands.master_queues_option, demands.master_queues if with_master else None),
        (demands.slave_queues_option, demands.slave_queues if has_slaves else None),
    )
    return [QueueList(option, condition) for option, condition in lists if condition]


def conditions_on(demands: Demands, shape: Shape, *, with_master: bool = True) -> list[ResourceCondition]:
    """The hard requests that bind a job: on its master's host, or else on the hosts of its slaves."""
    if not with_master:
        return [*demands.hard, *demands.slave]
    return [*demands.hard, *demands.master, *(() if shape.slaves_with_master is None else demands.slave)]


def share_of_slot(demands: Demands, shape: Shape, complex: Complex) -> float:
    """What the master and the slaves of a job on one host book of a complex, spread evenly over its slots."""
    tasks = {"global": shape.slots, "master": 1, "slave": shape.slaves_with_master or 0}
    alike = [
        each for each in demands.hard_conditions if each.complex == complex and isinstance(each.value, float)
    ]
    total, slots = sum(cast(float, each.value) * tasks[each.scope] for each in alike), shape.slots or 1
    return share if (share := total / slots) * slots <= total else math.nextafter(share, 0)


def amounts(demands: Demands, shape: Shape, *, with_master: bool = True) -> dict[str, ResourceCondition]:
    """For each complex that a job requests, the one request that START expressions are to see."""
    found, defaults = {}, {default.complex: default.amount for default in demands.defaults}
    binding = conditions_on(demands, shape, with_master=with_master)
    for name, condition in demands.requested.items():
        complex = condition.complex
        if condition.scope != "global" and isinstance(condition.value, float):
            values = [cast(float, each.value) for each in binding if each.complex == complex] or [0.0]
            if is_per_slot(complex) and with_master:
                values = [share_of_slot(demands, shape, complex)]
            values += [defaults[complex]] if complex in defaults else []
            condition = condition._replace(value=min(values) if complex.direction < 0 else max(values))
        found[name] = condition
    return found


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
    """The entries on requests that are overridden or partly read, and on gaps in the dump."""
    request = demands.request
    standing = {condition.span for condition in demands.resource_conditions}
    for resource in request.resources:
        if resource.span not in standing:
            yield outcomes.OVERRIDDEN(f"-l {resource.word}", "a later request overrides it", resource.span)
    for condition in demands.resource_conditions:
        if condition.ids:
            reason = f'the count is booked, but "{condition.ids}" does not choose among the devices'
            yield outcomes.RESOURCE_IDS(condition.option, reason, condition.span)
    if demands.queues and _is_master_alone(demands, shape):
        reason = "-masterq overrides it for a job of one slot"
        yield outcomes.OVERRIDDEN(f"-q {demands.queues}", reason, demands.queues.span)
    if shape.hosts == 1:
        yield from _not_on_master_host(demands, shape)
    if cluster is None:
        return
    gaps = [(c.option, c.span, cluster.index.undecided(c, CAPACITY)) for c in demands.hard_conditions]
    for option, queues in queue_lists(demands, shape):
        gaps.append((option, queues.span, cluster.index.unplaced(queues)))
    for option, span, mask in gaps:
        if mask:
            reason = f"the dump does not show whether {counted(mask.bit_count(), 'queue instance')} meet it"
            yield outcomes.NOT_IN_DUMP(option, reason, span)


def _not_on_master_host(demands: Demands, shape: Shape) -> Iterator[Entry]:
    if (queues := demands.slave_queues) and all(
        each.condition != queues for each in queue_lists(demands, shape)
    ):
        reason = "it does not bind the master's queue, which takes all the slots"
        yield outcomes.OVERRIDDEN(demands.slave_queues_option, reason, queues.span)
    if shape.slots and shape.slaves_with_master is None:
        reason = (
            "it is left out, as ign_sreq_on_mhost sets it aside on the master's host, though not globally"
        )
        for condition in demands.slave:
            yield outcomes.SLAVES(condition.option, reason, condition.span)


def untranslated(demands: Demands, cluster: Cluster, who: Submitter, report: Report) -> Iterator[Entry]:
    """A loss for each thing that makes `check`'s eligible instances differ and that no expression says."""
    seen = situations(cluster, demands, who, CAPACITY)
    for situation in seen:
        if binding := [each for each in situation.untranslated if each.mask != cluster.index.everything]:
            others = [each for each in situation.constraints if each not in binding]
            matched = fit(situation, others).whole
            for each in binding:
                if lost := (matched & ~each.mask).bit_count():
                    some = counted(lost, "queue instance")
                    reason = f"Grid Engine keeps the job off {some}: each {each.objection}"
                    yield outcomes.SCHEDULER_RULE(each.label, reason, each.span)
    limited = {
        limit.complex for each in seen for _, limit, _ in each.limits if not limit.complex.is_consumable
    }
    for condition in (*demands.master, *demands.slave) if demands.dialect.has_scopes else ():
        if condition.complex in limited:
            reason = "a quota's limit on it holds for the translated job, but not in that scope"
            yield outcomes.SCHEDULER_RULE(condition.option, reason, condition.span)
    option = demands.request.last("-w") if demands.request.verify in ("v", "p") else None
    if option and set(cluster.index.members(fit_any(seen).whole)) != set(report.eligible):
        reason = "the job matches where the scheduler would run it, and not where qsub's verification would"
        yield outcomes.SCHEDULER_RULE(f"-w {demands.request.verify}", reason, option.span)
    if demands.reservation and cluster.quotas.sets and (option := demands.request.last("-ar")):
        reason = "quotas do not apply in a reservation, but they do to the translated job"
        yield outcomes.SCHEDULER_RULE(f"-ar {demands.reservation}", reason, option.span)
