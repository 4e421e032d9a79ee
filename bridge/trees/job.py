"""A job's own ad."""

from collections.abc import Iterator, Mapping

from bridge.trees import names
from bridge.trees.literals import number, text, texts
from bridge.trees.logic import TRUE, compare, target
from classad.syntax.nodes import Attribute, Call, List, Node, Record, Select, fold
from sgeexpr import Cluster
from sgeexpr.conditions import Demands, ResourceCondition
from sgeexpr.surface import Submitter

_SLOT_ATTRIBUTES = {"cpus": "Cpus", "memory": "Memory", "disk": "Disk", "gpus": "GPUs"}


def slot_attribute(request: str) -> str:
    """What a slot calls that which `request_NAME` books."""
    return _SLOT_ATTRIBUTES.get(request, request)


def facts(
    demands: Demands,
    asked: Mapping[str, ResourceCondition],
    cluster: Cluster | None,
    who: Submitter,
    stems: Mapping[str, str],
) -> Iterator[tuple[str, Node]]:
    """The attributes of a job that START expressions read, apart from its owner and its slots."""
    request = demands.request
    for name, condition in asked.items():
        amount = number(condition.value) if isinstance(condition.value, float) else TRUE
        yield names.of_request(stems.get(name) or names.identifier(name)), amount
    if who.groups:
        yield names.UNIX_GROUPS, texts(who.groups)
    if who.project:
        yield names.PROJECT, text(who.project)
    if request.interactive:
        yield names.INTERACTIVE, TRUE
    if demands.checkpoint:
        yield names.CHECKPOINT, text(demands.checkpoint)
    if cluster and (
        met := dict.fromkeys(
            f"{limit.complex.name}={limit.text}"
            for quotas in cluster.quotas.sets
            for quota in quotas
            for limit in quota.limits
            if limit.complex.type.is_text and limit.complex.name in asked
            if asked[limit.complex.name].test(cluster.naming)(limit.text)
        )
    ):
        yield names.QUOTAS_MET, texts(met)


def on_target(condition: Node) -> Node:
    """Put `TARGET.` before each bare name, so that no attribute of the job can stand in for it."""

    def qualified(node: Node, children: list[Node]) -> Node:
        match node:
            case Attribute(name):
                return target(name)
            case Select() | Record():
                return node
            case Call("countMatches", (inner, _)):  # its names belong to the ads of the list
                return node.with_children((inner, children[1]))
        return node.with_children(children) if children else node

    return fold(condition, qualified)


def preference(wishes: list[Node]) -> Node | None:
    """The number of soft requests that are met."""
    points = [Call("int", (compare(wish, "=?=", TRUE),)) for wish in wishes]
    if len(points) < 2:
        return points[0] if points else None
    return Call("sum", (List(tuple(points)),))
