"""Building conditions: constants fold away, and no tree gets deeper than HTCondor allows.

HTCondor parses 165 levels of parentheses and evaluates 400 of operators, each term of a chain being one.
"""

from collections.abc import Iterable, Sequence

from classad.surface import UNDEFINED
from classad.syntax.nodes import (
    Attribute,
    Call,
    Chain,
    Elvis,
    Literal,
    Node,
    Parens,
    Select,
    Unary,
    fold,
    join,
    without_parens,
)

MAX_DEPTH = 80  # a deeper condition is rebalanced
LONGEST_CHAIN = 24  # a longer one is cut into groups

TRUE, FALSE = Literal(True), Literal(False)
_OPPOSITES = {"==": "!=", "!=": "==", "=?=": "=!=", "=!=": "=?="}
_Step = tuple[bool, Node]  # whether `&&` rather than `||` joins the condition to all that follows


def call(name: str, *arguments: Node) -> Node:
    return Call(name, arguments)


def compare(left: Node, operator: str, right: Node) -> Node:
    return Chain((operator,), (left, right))


def target(name: str) -> Node:
    return Select(Attribute("TARGET"), name)


def is_defined(node: Node) -> Node:
    return compare(node, "=!=", Literal(UNDEFINED))


def or_else(node: Node, fallback: Node) -> Node:
    """Build `a ?: b`, with the parentheses that make it mean the same in every version of HTCondor."""
    return Parens(Elvis(node, fallback if isinstance(fallback, Parens) else Parens(fallback)))


def all_of(conditions: Iterable[Node]) -> Node:
    return _joined("&&", conditions, neutral=TRUE, decisive=FALSE)


def any_of(conditions: Iterable[Node]) -> Node:
    return _joined("||", conditions, neutral=FALSE, decisive=TRUE)


def negation(node: Node) -> Node:
    if node is TRUE or node is FALSE:
        return FALSE if node is TRUE else TRUE
    match node:
        case Unary("!", operand):
            return operand
        case Chain((operator,), operands) if operator in _OPPOSITES:
            return Chain((_OPPOSITES[operator],), operands)
    return Unary("!", node)


def _joined(operator: str, conditions: Iterable[Node], neutral: Node, decisive: Node) -> Node:
    terms: list[Node] = []
    for node in conditions:
        if node is decisive:
            return decisive
        if _operator(node) == operator:
            terms += node.children()
        elif node is not neutral:
            terms.append(node)
    if len(terms) < 2:
        return terms[0] if terms else neutral
    terms = [Parens(term) if _operator(term) else term for term in terms]
    while len(terms) > LONGEST_CHAIN:
        starts = range(0, len(terms), LONGEST_CHAIN)
        terms = [Parens(join(operator, terms[start : start + LONGEST_CHAIN])) for start in starts]
    return join(operator, terms)


def _operator(node: Node) -> str | None:
    return node.operators[0] if isinstance(node, Chain) and node.operators[0] in ("&&", "||") else None


def depth(root: Node) -> int:
    """The depth of a tree as HTCondor counts it, or a little more."""

    def of(node: Node, below: list[int]) -> int:
        return max(below, default=0) + (len(node.operators) if isinstance(node, Chain) else 1)

    return fold(root, of)


def shallow(root: Node) -> Node:
    """The same condition. A deep one is walked along its largest operands, and that path is rebalanced."""
    if depth(root) <= MAX_DEPTH:
        return root
    sizes: dict[int, int] = {}
    fold(root, lambda node, below: sizes.setdefault(id(node), 1 + sum(below)))
    steps: list[_Step] = []
    node, negated = without_parens(root), False
    while _operator(node) or (isinstance(node, Unary) and node.operator == "!"):
        *others, largest = sorted(node.children(), key=lambda child: sizes[id(child)])
        if others:
            is_and = (_operator(node) == "&&") != negated
            sides = (shallow(without_parens(other)) for other in others)
            steps.append((is_and, (all_of if is_and else any_of)(map(negation, sides) if negated else sides)))
        else:
            negated = not negated
        node = without_parens(largest)
    return _balanced(steps, negation(node) if negated else node)


def _balanced(steps: Sequence[_Step], last: Node) -> Node:
    """It is true if its first half is true alone, or lets a true second half through."""
    if len(steps) <= 3:
        for is_and, condition in reversed(steps):
            last = (all_of if is_and else any_of)((condition, last))
        return last
    first, second = steps[: len(steps) // 2], steps[len(steps) // 2 :]
    gates = all_of(condition for is_and, condition in first if is_and)
    return any_of((_balanced(first, FALSE), all_of((gates, _balanced(second, last)))))
