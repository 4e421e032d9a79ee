"""From a tree to a function that tests values.

The tree becomes a list of steps: a test, and the step to go to if it passes or fails. A loop runs them, so
evaluation short-circuits and no depth of nesting uses the stack.
"""

from collections.abc import Callable

from sgeexpr.wildcard import glob
from sgeexpr.wildcard.tree import And, Node, Not, Operand, Or, negation

_MATCH, _NO_MATCH, _FOLLOWING = -1, -2, -3
_Step = tuple[Callable[[str], object], int, int]


def build(tree: Node, normalise: Callable[[str], str] | None) -> Callable[[str], bool]:
    """`normalise` is what has been done to the operands, and must be done to each value."""
    steps = _steps(tree)
    first = len(steps) - 1

    def matches(value: str) -> bool:
        if normalise:
            value = normalise(value)
        if not value.isascii():
            value = glob.bytewise(value)
        at = first
        while at >= 0:
            test, passed, failed = steps[at]
            at = passed if test(value) else failed
        return at == _MATCH

    return matches


def _steps(tree: Node) -> list[_Step]:
    """Made from right to left, so that the step that follows a node is the one made just before it."""
    steps: list[_Step] = []
    pending = [(tree, _MATCH, _NO_MATCH)]
    while pending:
        node, *exits = pending.pop()
        passed, failed = (len(steps) - 1 if exit == _FOLLOWING else exit for exit in exits)
        if globs := _alternatives(node):
            steps.append((glob.tester(globs), passed, failed))
        elif isinstance(node, And) and (globs := _alternatives(Or(tuple(map(negation, node.children))))):
            steps.append((glob.tester(globs), failed, passed))  # `!a&!b` is `!(a|b)`
        elif isinstance(node, Not):
            pending.append((node.children[0], failed, passed))
        elif isinstance(node, And | Or):
            undecided = (_FOLLOWING, failed) if isinstance(node, And) else (passed, _FOLLOWING)
            pending += [(child, *undecided) for child in node.children[:-1]]
            pending.append((node.children[-1], passed, failed))
    return steps


def _alternatives(node: Node) -> tuple[glob.Glob, ...]:
    """The globs of `a` or of `a|b|c`, which one test can try together."""
    nodes = node.children if isinstance(node, Or) else (node,)
    globs = tuple(node.parts for node in nodes if isinstance(node, Operand))
    return globs if len(globs) == len(nodes) else ()
