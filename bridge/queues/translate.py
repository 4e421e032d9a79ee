"""A request as conditions on the ads of queue instances."""

from collections.abc import Iterator, Sequence

from bridge.account import Entry, in_order, outcomes
from bridge.placement import shared
from bridge.placement.result import Placement
from bridge.placement.shape import Shape, shape_of
from bridge.trees import job, names
from bridge.trees.conditions import choices, queue_test, resource_test
from bridge.trees.logic import all_of, any_of
from bridge.trees.offers import offers_of
from bridge.trees.patterns import Subject, matches
from classad.syntax.nodes import Attribute, Node
from sgeexpr import Cluster
from sgeexpr.conditions import Demands, QueueCondition, ResourceCondition
from sgeexpr.model import Type
from sgeexpr.surface import Submitter, names_host, tree
from sgeexpr.wildcard import Expression

_NO_CLUSTER = Cluster()


def place_in_queues(demands: Demands, cluster: Cluster | None, who: Submitter) -> Placement:
    """Translate a request for queue ads. A parallel job matches the instances that could each hold it."""
    tests = _Tests(cluster or _NO_CLUSTER)
    shape = shape_of(demands, cluster, who, {})
    if shape.slaves_with_master is not None:  # the slaves that would be on other hosts are here too
        shape = shape._replace(slaves_with_master=shape.slaves_with_master + shape.slots - shape.per_host)
    constraint = all_of(
        (
            *(tests.queues(each.condition) for each in shared.queue_lists(demands, shape)),
            *map(tests.resource, shared.conditions_on(demands, shape)),
            shared.environment_test(demands, shape),
        )
    )
    wishes = [*map(tests.resource, demands.soft), *map(tests.queues, filter(None, [demands.soft_queues]))]
    rank = job.preference(wishes)
    facts = dict(job.facts(demands, shared.amounts(demands, shape), cluster, who, tests.offers.stems))
    return Placement(
        constraint=constraint,
        requirements=job.on_target(constraint),
        rank=rank and job.on_target(rank),
        attributes=facts | shared.parallel_facts(shape, shape.slots),
        account=in_order((*_account(demands, shape), *shared.remarks(demands, shape, cluster))),
    )


class _Tests:
    def __init__(self, cluster: Cluster) -> None:
        self.offers, self._naming = offers_of(cluster), cluster.naming

    def resource(self, condition: ResourceCondition) -> Node:
        complex = condition.complex
        if names_host(complex):
            return resource_test(condition, names.HOST, 1, self._naming)
        stem = self.offers.stems.get(complex.name) or names.identifier(complex.name)
        attribute = names.unprefixed(stem)
        test = resource_test(condition, attribute, self.offers.levels(complex), self._naming)
        return any_of((test, Attribute(names.of_varying(attribute)))) if self.offers.varies(complex) else test

    def queues(self, condition: QueueCondition) -> Node:
        return any_of(all_of((queue_test(c.queue), c.place)) for c in choices(condition, self._hosts))

    def _hosts(self, expressions: Sequence[Expression]) -> Node:
        either = tree.any_of([expression.normalised(Type.HOST, self._naming) for expression in expressions])
        return matches(Subject(Attribute(names.HOST), folded=True, always_defined=True), either)


def _account(demands: Demands, shape: Shape) -> Iterator[Entry]:
    for condition in (*shared.conditions_on(demands, shape), *demands.soft):
        option, span = condition.option, condition.span
        if condition.guessed:
            reason = f"its type is read off the value, as {condition.complex.type}"
            yield outcomes.MEANING(option, reason, span)
        if condition.request and condition.request.hard:
            yield outcomes.TESTED(option, "tested in Requirements", span)
        else:
            yield outcomes.RANKED(option, "counts one in Rank", span)
    for option, queues in shared.queue_lists(demands, shape):
        yield outcomes.TESTED(option, "tested in Requirements", queues.span)
    if soft := demands.soft_queues:
        yield outcomes.RANKED(f"-soft -q {soft}", "counts one in Rank", soft.span)
    if project := demands.request.project:
        yield outcomes.PROJECT(f"-P {project}", f"the job's {names.PROJECT}", project.span)
    for entry in shape.account:
        if entry.code == outcomes.SEVERAL_HOSTS.id:
            reason = "only the instances that have room for the whole job match"
            yield outcomes.SEVERAL_HOSTS(entry.option, reason, entry.span)
        else:
            yield entry
