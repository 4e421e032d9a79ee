"""Conditions on a slot: by a stock pool's attributes where there are any, and else by the advertised ones."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.site.architectures import known_platforms, platform_of, platforms
from bridge.site.model import Mappings, Platform, Resource
from bridge.trees import names
from bridge.trees.conditions import choices, queue_test, resource_test
from bridge.trees.literals import text
from bridge.trees.logic import FALSE, TRUE, all_of, any_of, call, compare, negation
from bridge.trees.patterns import Subject, is_among, matches
from classad.syntax.nodes import Attribute, Literal, Node, walk
from sgeexpr import Cluster
from sgeexpr.conditions import QueueCondition, ResourceCondition
from sgeexpr.model import Type
from sgeexpr.surface import CAPACITY, MAX_HOST_BYTES, QUEUE_LIMITS, HostNaming, tree
from sgeexpr.wildcard import Expression

_MACHINE, _ARCH, _OPSYS = map(Attribute, ("Machine", "Arch", "OpSys"))
# condor_submit pins a job to the submitter's platform unless its Requirements mention both attributes.
NOT_WINDOWS = compare(_OPSYS, "=!=", Literal("WINDOWS"))
_ANY_PLATFORM = {"Arch": compare(_ARCH, "=!=", Literal("")), "OpSys": NOT_WINDOWS}


class Criterion(NamedTuple):
    """One condition of a job, and what it is tested against."""

    condition: Node
    in_queues: bool = False  # one and the same queue of the host must meet all of these
    is_lenient: bool = False  # a host without the generated configuration passes
    on_gpus: bool = False  # it is a condition on each of the job's GPUs

    @property
    def on_slot(self) -> Node:
        """The criterion alone, as a condition on the slot."""
        if self.on_gpus:
            return has_gpus(self.condition, Literal(1))
        return in_some_queue(self.condition) if self.in_queues else self.condition


def is_configured(cluster: Cluster | None, site: Mappings) -> bool:
    """Whether the pool is taken to have the generated configuration.

    A site that has an expression for each queue that it lists may be a stock pool.
    """
    return cluster is not None or None in site.queues.values()


def in_some_queue(condition: Node) -> Node:
    return compare(call("countMatches", condition, Attribute(names.QUEUES)), ">", Literal(0))


def has_gpus(condition: Node, count: Node) -> Node:
    return compare(call("countMatches", condition, Attribute("AvailableGPUs")), ">=", count)


def any_platform(condition: Node = TRUE) -> Node:
    """The clauses that keep condor_submit from pinning a job with this condition to its own platform."""
    return all_of(clause for name, clause in _ANY_PLATFORM.items() if not reads(condition, name))


def reads(condition: Node, *attributes: str) -> bool:
    keys = {name.lower() for name in attributes}
    return any(isinstance(node, Attribute) and node.name.lower() in keys for node in walk(condition))


class Criteria:
    """Makes the conditions for one cluster and site."""

    def __init__(self, cluster: Cluster | None, site: Mappings) -> None:
        self._cluster, self._site = cluster, site
        self._naming = cluster.naming if cluster else site.naming
        self.guesses_names = cluster is None and site.naming == HostNaming()

    def attribute(self, condition: ResourceCondition, resource: Resource) -> Node:
        if resource.values and isinstance(condition.value, Expression):
            accepts = condition.test(self._naming)
            accepted = dict.fromkeys(ours for theirs, ours in resource.values.items() if accepts(theirs))
            offers = (text(value) if isinstance(value, str) else Literal(value) for value in accepted)
            return any_of(compare(Attribute(resource.attribute), "==", offer) for offer in offers)
        if condition.value == math.inf and condition.complex.name in QUEUE_LIMITS:
            return FALSE  # `inf` is more than Grid Engine's INFINITY, but no more than the hosts' real("INF")
        unit = 1 if resource.is_advertised else resource.pool_unit / resource.unit
        return resource_test(condition, resource.attribute, resource.levels, self._naming, unit)

    def platform(self, condition: ResourceCondition, resource: Resource) -> Node | None:
        """The condition on `Arch` and `OpSys`, or None if they cannot tell hosts apart as `arch` does."""
        assert isinstance(condition.value, Expression)
        table, cluster = self._site.architectures, self._cluster
        if cluster is None and resource.is_advertised:
            return None
        if cluster is None or not cluster.instances:
            return _shortest(platforms(condition.value, table), known_platforms(table))
        index, accepts = cluster.index, condition.test(self._naming)
        reported = dict.fromkeys(host.load.get("arch", "") for host in index.hosts.distinct)
        wanted = [platform for name in reported if accepts(name) and (platform := platform_of(name, table))]
        picked = index.hosts.where(lambda host: platform_of(host.load.get("arch", ""), table) in wanted)
        return _on_platforms(wanted) if wanted and picked == index.meeting(condition, CAPACITY) else None

    def host_name(self, condition: ResourceCondition) -> Node:
        assert isinstance(condition.value, Expression)
        test = self._hosts([condition.value])
        return negation(test) if condition.complex.relop == "!=" else test

    def queues(self, condition: QueueCondition) -> Iterator[Criterion]:
        """The conditions of a `-q` list. On a stock host, only host names and the site's expressions hold."""
        each = choices(condition, self._hosts)
        queues = [self._queue(choice.queue) for choice in each]
        if len(each) == 1:
            parts = [each[0].place, queues[0]]
        else:
            parts = [any_of(all_of((q, choice.place)) for q, choice in zip(queues, each, strict=True))]
            if self._needs_configuration(parts[0]):
                stock = (TRUE if reads(queue, names.QUEUE) else queue for queue in queues)
                parts.insert(0, any_of(all_of((q, c.by_name)) for q, c in zip(stock, each, strict=True)))
        yield from map(self._of_queues, parts)

    def mapped_queues(self, condition: ResourceCondition) -> Criterion | None:
        """The condition for `-l qname`, if that names a queue for which the site has an expression."""
        value = condition.value
        is_queue = (condition.complex.name, condition.complex.relop) == ("qname", "==")
        if is_queue and isinstance(value, Expression) and self._mapped(value):
            return self._of_queues(self._queue(value))
        return None

    def _of_queues(self, condition: Node) -> Criterion:
        is_lenient = self._needs_configuration(condition)
        return Criterion(condition, is_lenient or reads(condition, names.QUEUE), is_lenient)

    def _needs_configuration(self, condition: Node) -> bool:
        return not is_configured(self._cluster, self._site) and reads(
            condition, names.QUEUE, names.HOST_GROUPS
        )

    def _mapped(self, expression: Expression) -> dict[str, Node]:
        accepts = expression.matcher()
        return {name: node for name, node in self._site.queues.items() if node and accepts(name)}

    def _queue(self, expression: Expression) -> Node:
        test, accepts, mapped = queue_test(expression), expression.matcher(), self._mapped(expression)
        if not mapped or test is TRUE:
            return test
        queues = self._cluster.index.queues.distinct if self._cluster else ()
        spelt_out = filter(None, (operand.literal for operand in tree.operands(expression.tree)))
        known = dict.fromkeys((*self._site.queues, *([queue.name for queue in queues] or spelt_out)))
        advertised = [name for name in known if accepts(name) and name not in mapped]
        return any_of((*mapped.values(), is_among(Attribute(names.QUEUE), advertised)))

    def _hosts(self, expressions: Sequence[Expression]) -> Node:
        """A test of `Machine`, which is a full name however the cluster spells its hosts."""
        cluster = self._cluster
        machine: Node = _MACHINE
        has_domains = bool(cluster and any("." in name for name in cluster.exec_hosts))
        is_whole = has_domains and not self._naming.ignore_fqdn
        if cluster and is_whole and any(len(name) > MAX_HOST_BYTES for name in cluster.exec_hosts):
            machine = call("substr", _MACHINE, Literal(0), Literal(MAX_HOST_BYTES))
        subject = Subject(machine, True, True, None if is_whole else lambda operand: "." not in operand.text)
        return matches(
            subject, tree.any_of([_exclusions_joined(self._host_tree(each)) for each in expressions])
        )

    def _host_tree(self, expression: Expression) -> tree.Node:
        cluster = self._cluster
        is_full_name = cluster and self._naming.ignore_fqdn and expression.text in cluster.exec_hosts
        if is_full_name or self.guesses_names:
            return expression.normalised(Type.CSTRING)
        return expression.normalised(Type.HOST, self._naming)


def _exclusions_joined(expression: tree.Node) -> tree.Node:
    """Write `!a&!b` as `!(a|b)`, which is one regular expression."""
    terms = expression.children if isinstance(expression, tree.And) else ()
    excluded = [term.children[0] for term in terms if isinstance(term, tree.Not)]
    if len(excluded) < 2:
        return expression
    others = (term for term in terms if not isinstance(term, tree.Not))
    return tree.all_of([*others, tree.negation(tree.any_of(excluded))])


def _shortest(accepted: Sequence[Platform], known: Sequence[Platform]) -> Node:
    """The condition with the fewest clauses that picks the accepted platforms out of the known ones."""
    refused = [platform for platform in known if platform not in accepted]
    if not accepted or not refused:
        return TRUE if accepted else FALSE
    return min(_on_platforms(accepted, refused), negation(_on_platforms(refused, accepted)), key=_size)


def _size(condition: Node) -> int:
    return sum(isinstance(node, Attribute) for node in walk(condition))


def _on_platforms(accepted: Sequence[Platform], refused: Sequence[Platform] | None = None) -> Node:
    """A test for some platforms. Where a system has fewer `refused` ones, it names those instead."""

    def on_system(system: str) -> Node:
        archs = dict.fromkeys(arch for arch, each in accepted if each == system)
        others = [arch for arch, each in refused or () if each == system]
        if refused is not None and len(others) < len(archs):
            test = all_of(compare(_ARCH, "!=", text(arch)) for arch in others)
        else:
            test = any_of(compare(_ARCH, "==", text(arch)) for arch in archs)
        return all_of((test, compare(_OPSYS, "==", text(system))))

    return any_of(map(on_system, dict.fromkeys(system for _, system in accepted)))
