"""Wildcard expressions as conditions: a plain value is a comparison, and a pattern an anchored regexp."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bridge.trees import regexes
from bridge.trees.literals import texts
from bridge.trees.logic import TRUE, all_of, any_of, call, compare, negation, shallow
from classad.syntax.nodes import Literal, Node
from sgeexpr.surface import Operand, glob, tree

FEW = 3  # alternatives that are written out one by one
LONGEST_REGEX = 1500  # characters of the operands in one regexp; PCRE2 limits a compiled pattern to 64 kB


class Subject(NamedTuple):
    """A text that is tested."""

    node: Node
    folded: bool = False  # case is ignored, and the operands are in lower case
    always_defined: bool = False
    is_short: Callable[[Operand], bool] | None = None  # which operands see it only up to its first dot


def matches(subject: Subject, expression: tree.Node) -> Node:
    """Not true where the subject is missing, however the expression negates."""

    def condition(item: Operand | Node) -> Node:
        return _one_of(subject, [item]) if isinstance(item, Operand) else item

    def either(items: list[Operand | Node]) -> Operand | Node:
        operands = [item for item in items if isinstance(item, Operand)]
        return any_of((_one_of(subject, operands), *(item for item in items if isinstance(item, Node))))

    def every(items: list[Operand | Node]) -> Operand | Node:
        return all_of(map(condition, items))

    test = condition(tree.fold(expression, lambda o: o, lambda i: negation(condition(i)), every, either))
    may_pass_missing = tree.fold(expression, _matches_all, operator.not_, all, any)
    guard = call("isString", subject.node) if may_pass_missing and not subject.always_defined else TRUE
    return all_of((guard, shallow(test)))


def is_among(node: Node, values: Iterable[str]) -> Node:
    """True or false, and never undefined. Case counts."""
    return fnmatches(node, (), values)


def fnmatches(node: Node, patterns: Iterable[str], values: Iterable[str] = ()) -> Node:
    """Whether a text matches one of C's patterns, or is one of the values. It is never undefined."""
    operands = [*(Operand(pattern, True) for pattern in patterns), *(Operand(v, False) for v in values)]
    test = _one_of(Subject(node), operands)
    return test if all(map(_is_comparable, operands)) else all_of((call("isString", node), test))


def _one_of(subject: Subject, operands: Sequence[Operand]) -> Node:
    if any(map(_matches_all, operands)):
        return TRUE
    plain: list[str] = []
    patterns: dict[bool, list[Operand]] = {False: [], True: []}
    for operand in dict.fromkeys(operands):
        short = bool(subject.is_short and subject.is_short(operand))
        if _is_comparable(operand) and not short:
            plain.append(operand.literal or "")
        else:
            patterns[short].append(operand)
    searches = (_regexp(subject, batch, short) for short in patterns for batch in _batches(patterns[short]))
    return any_of((*_comparisons(subject, plain), *searches))


def _matches_all(operand: Operand) -> bool:
    return operand.parts == (glob.STAR,)


def _is_comparable(operand: Operand) -> bool:
    """Whether it is a value that any file can hold in quotation marks."""
    value = operand.literal
    return value is not None and value.isprintable() and "$" not in value and not value.endswith("\\")


def _comparisons(subject: Subject, values: Sequence[str]) -> list[Node]:
    if len(values) > FEW:
        return [call("member" if subject.folded else "identicalMember", subject.node, texts(values))]
    return [compare(subject.node, "==" if subject.folded else "=?=", Literal(value)) for value in values]


def _batches(operands: Sequence[Operand]) -> Iterator[list[glob.Glob]]:
    batch: list[glob.Glob] = []
    length = 0
    for operand in operands:
        if batch and length + len(operand.text) > LONGEST_REGEX:
            yield batch
            batch, length = [], 0
        batch.append(operand.parts)
        length += len(operand.text)
    if batch:
        yield batch


def _regexp(subject: Subject, globs: Sequence[glob.Glob], short: bool) -> Node:
    pattern = Literal(regexes.anchored(globs, first_label=short))
    if not subject.folded:
        return call("regexp", pattern, subject.node)
    if regexes.ignores_case(globs):
        return call("regexp", pattern, subject.node, Literal("i"))
    return call("regexp", pattern, call("toLower", subject.node))
