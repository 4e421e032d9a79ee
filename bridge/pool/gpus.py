"""GPUs in a stock pool: conditions on their discovered properties, and GPUs that no `-l` counts."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.placement.shape import Shape
from bridge.pool.sizes import MOST
from bridge.site.defaults import MEBIBYTE
from bridge.site.model import Resource, Use
from bridge.trees.literals import number
from bridge.trees.logic import all_of, any_of, call, compare, negation
from classad.syntax.nodes import Attribute, Literal, Node
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import Demands, ResourceCondition, gpu_model_in, suggests_gpus
from sgeexpr.model import Type
from sgeexpr.surface import tree
from sgeexpr.wildcard import Expression

_ADVICE = "add -l gpu=N to say how many"
_LEAST_SCALED_CAPABILITY = 20  # some sites write 6.1 as 61
_MOST_GIB, _MOST_MIB = 1000, 10**6  # the unit of a GPU's memory that is a bare number follows from its size


def property_test(condition: ResourceCondition, resource: Resource) -> Node | None:
    """What a request asks of each GPU, or None if it asks nothing that HTCondor can test."""
    value = condition.value
    if isinstance(value, Expression):
        return _model_test(value) if resource.to is Use.GPU_MODEL else None
    if not 0 < value < MOST:
        return None
    if resource.to is Use.GPU_CAPABILITY:
        least = value / 10 if value >= _LEAST_SCALED_CAPABILITY else value
        return compare(Attribute("Capability"), ">=", number(least))
    if resource.to is Use.GPU_MEMORY:
        size = value * resource.unit
        mebibytes = size * 1024 if size < _MOST_GIB else size if size < _MOST_MIB else size / MEBIBYTE
        return compare(Attribute("GlobalMemoryMb"), ">=", Literal(math.ceil(mebibytes)))
    model = gpu_model_in(condition.complex.name)
    return _is_model(model) if model else None


def _model_test(expression: Expression) -> Node | None:
    models = {operand: gpu_model_in(operand.text) or "" for operand in tree.operands(expression.tree)}
    if not all(models.values()):
        return None
    return tree.fold(expression.tree, lambda operand: _is_model(models[operand]), negation, all_of, any_of)


def _is_model(model: str) -> Node:
    """Devices have names such as "NVIDIA GeForce RTX 2080 Ti", and an A40 is no A4000."""
    spaced = re.sub(r"^(rtx|gtx|titan)[_-]?|(?=ti$)", r"\1 ?", model)
    return call("regexp", Literal(f"(?<![a-z]){spaced}(?![0-9])"), Attribute("DeviceName"), Literal("i"))


class Implied(NamedTuple):
    """GPUs that a job does not count, and what the account says of them."""

    gpus: int
    entry: Entry


def implied(demands: Demands, shape: Shape, are_described: bool, by_names: bool) -> Implied | None:
    """The GPUs of a job that counts none with `-l`.

    `are_described` says that the job asks for a property of GPUs. With `by_names`, the names of its
    resources, its parallel environment and its queues are taken as a sign.
    """
    found = (
        _in_text(demands) or for_each_slot(demands, shape, ()) or _of_queues(demands) if by_names else None
    )
    if are_described and not (found and found.gpus):
        return Implied(
            1, outcomes.GUESSED_GPUS("the GPUs", f"the job describes one, so it gets 1; {_ADVICE}")
        )
    return found


def for_each_slot(demands: Demands, shape: Shape, counts: Sequence[ResourceCondition]) -> Implied | None:
    """Under `-pe gpu 4` a slot is a GPU, unless one of the `counts` says more than `gpu=true`."""
    pe = demands.request.pe
    is_counted = any(each.complex.type is not Type.BOOL or not each.value for each in counts)
    if pe is None or is_counted or not suggests_gpus(pe.name.text):
        return None
    reason = f"by its name, each slot is taken to be a GPU; {_ADVICE}"
    return Implied(shape.per_host, outcomes.GUESSED_GPUS(f"-pe {pe.name} {pe.range_word}", reason, pe.span))


def _in_text(demands: Demands) -> Implied | None:
    """A request such as gpu=a100, gpu=a100:2 or gpu=2(dev0 dev1)."""
    condition = demands.requested.get("gpu") or demands.requested.get("gpus")
    if condition is None or not isinstance(condition.value, Expression):
        return None
    written = re.search(r"^\d{1,2}\b|(?<=:)\d{1,2}$", condition.value.text)
    count = int(written[0]) if written else 1
    reason = f"the job gets {counted(count, 'GPU')}"
    return Implied(count, outcomes.GUESSED_GPUS(f"-l {condition}", reason, condition.span))


def _of_queues(demands: Demands) -> Implied | None:
    if (queues := demands.queues) is None:
        return None
    words = [pattern.word.text for pattern in queues.patterns if "!" not in pattern.word.text]
    if sum(suggests_gpus(word.partition("@")[0]) for word in words) == len(queues.patterns):
        reason = f"by its name, it is a queue for GPUs, so the job gets 1 GPU; {_ADVICE}"
        return Implied(1, outcomes.GUESSED_GPUS(f"-q {queues}", reason, queues.span))
    if any(map(suggests_gpus, words)):
        reason = "it names hosts with GPUs, but the job gets no GPU; add -l gpu=1 if it needs one"
        return Implied(0, outcomes.NO_GPU(f"-q {queues}", reason, queues.span))
    return None
