"""What a job asks for, as conditions on the attributes that `offers` writes."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bridge.errors import UNTRANSLATABLE, Error
from bridge.trees import names, regexes
from bridge.trees.literals import number, text
from bridge.trees.logic import FALSE, TRUE, all_of, any_of, call, compare
from bridge.trees.patterns import Subject, matches
from classad.syntax.nodes import Attribute, Literal, Node
from sgeexpr.conditions import QueueCondition, QueuePattern, ResourceCondition
from sgeexpr.model import Relop, Type
from sgeexpr.surface import HostNaming, tree
from sgeexpr.wildcard import Expression

MAX_GROUP_NESTING = 200  # levels in an expression on host groups; PCRE2 takes 250

# Grid Engine tests `request relop offer`; people write the offer first.
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=", "EXCL": ">="}

HostTest = Callable[[Sequence[Expression]], Node]  # whether the host is named by one of the expressions


class Choice(NamedTuple):
    """All the patterns of a `-q` list that share their queue part."""

    queue: Expression
    place: Node  # the condition on the host
    by_name: Node  # what is left of that on a host that advertises no groups


def resource_test(
    condition: ResourceCondition, attribute: str, levels: int, naming: HostNaming, unit: float = 1
) -> Node:
    """Every level must pass, and a missing attribute passes nothing."""
    complex, value = condition.complex, condition.value
    offers = [Attribute(names.of_level(attribute, level)) for level in range(levels)]
    if not isinstance(value, Expression):
        amount = number(value / unit, complex.type)
        return all_of(compare(offer, _MIRRORED[complex.relop], amount) for offer in offers)
    expression = value.normalised(complex.type, naming)
    if complex.relop == Relop.NE:
        expression = tree.negation(expression)
    folded = complex.type in (Type.CSTRING, Type.HOST)
    return all_of(matches(Subject(offer, folded), expression) for offer in offers)


def amount_test(amount: Node, relop: str, offer: Node) -> Node:
    return compare(amount, "<=" if relop == Relop.EXCL else relop, offer)


def choices(condition: QueueCondition, host_test: HostTest) -> list[Choice]:
    by_queue: dict[Expression, list[QueuePattern]] = {}
    for pattern in condition.patterns:
        by_queue.setdefault(pattern.queue, []).append(pattern)
    return [_choice(queue, patterns, host_test) for queue, patterns in by_queue.items()]


def queue_test(queue: Expression) -> Node:
    return matches(Subject(Attribute(names.QUEUE), always_defined=True), queue.normalised())


def lists_any(attribute: str, values: Iterable[str]) -> Node:
    return any_of(call("identicalMember", text(value), Attribute(attribute)) for value in values)


def _choice(queue: Expression, patterns: Sequence[QueuePattern], host_test: HostTest) -> Choice:
    if any(pattern.host is None and pattern.listed_group is None for pattern in patterns):
        return Choice(queue, TRUE, TRUE)
    hosts = [pattern.host for pattern in patterns if pattern.host]
    named = host_test(hosts) if hosts else FALSE
    groups = any_of(_in_group(pattern) for pattern in patterns if pattern.listed_group)
    return Choice(queue, any_of((named, groups)), named if groups is FALSE else TRUE)


def _in_group(pattern: QueuePattern) -> Node:
    """One of the host's groups must match the whole expression: there is no algebra of sets."""
    if pattern.group is None:
        return FALSE
    expression = pattern.group.normalised(Type.HOST, pattern.naming)
    alternatives = expression.children if isinstance(expression, tree.Or) else (expression,)
    if _nesting(expression) > MAX_GROUP_NESTING:
        message = f"this expression on host groups nests more than {MAX_GROUP_NESTING} deep"
        raise Error(UNTRANSLATABLE(message, pattern.word.span, "list the groups, with commas between them"))
    return any_of(map(_has_group, alternatives))


def _has_group(expression: tree.Node) -> Node:
    if not isinstance(expression, tree.Operand):
        regex = regexes.of_expression(expression)
    elif expression.literal is None:
        regex = regexes.anchored([expression.parts])
    else:
        return lists_any(names.HOST_GROUPS, [expression.literal])
    return call("regexpMember", Literal(regex), Attribute(names.HOST_GROUPS))


def _nesting(expression: tree.Node) -> int:
    """How deep the parentheses nest in the regular expression that stands for a wildcard expression."""

    def deepest(each: list[int]) -> int:
        return max(each)

    return tree.fold(expression, lambda _: 1, lambda inner: inner + 1, deepest, lambda each: max(each) + 1)
