"""From text to tree."""

import re

from sgeexpr.common.diagnostics import Word
from sgeexpr.errors import ExpressionError
from sgeexpr.wildcard import glob, syntax_errors
from sgeexpr.wildcard.tree import Node, Not, Operand, all_of, any_of

MAX_EXPRESSION_BYTES = 2047  # Grid Engine's own limit

_WILDCARD = re.compile(r"[*?\[\]]")
_OPERATOR = re.compile(r"[!&|()]")


def is_plain(text: str) -> bool:
    """Whether Grid Engine compares the text whole, blanks included, and does not parse it."""
    return not (_WILDCARD.search(text) or _OPERATOR.search(text))


def parse(word: Word) -> Node:
    text = word.text
    if (size := len(glob.encode(text))) > MAX_EXPRESSION_BYTES:
        raise ExpressionError(syntax_errors.too_long(word, size, MAX_EXPRESSION_BYTES))
    if is_plain(text) or not (" " in text or _OPERATOR.search(text)):
        return _operand(text, 0)
    return parse_by_grammar(word)


def parse_by_grammar(word: Word) -> Node:
    from sgeexpr.wildcard import grammar

    try:
        tokens = grammar.tokens(word.text)
    except grammar.Mismatch as mismatch:
        raise ExpressionError(syntax_errors.unexpected(word, mismatch.offset)) from None

    groups = [_Group(0)]
    for token, offset in tokens:
        if token == "!":
            groups[-1].negations += 1
        elif token == "|":
            groups[-1].alternatives.append([])
        elif token == "(":
            groups.append(_Group(offset))
        elif token == ")":
            if len(groups) == 1:
                raise ExpressionError(syntax_errors.unopened(word, offset))
            closed = groups.pop()
            groups[-1].add(closed.tree())
        elif token != "&":
            groups[-1].add(_operand(token, offset))
    if len(groups) > 1:
        raise ExpressionError(syntax_errors.unclosed(word, groups[-1].start))
    return groups[0].tree()


def _operand(text: str, start: int) -> Operand:
    return Operand(text, bool(_WILDCARD.search(text)), start, start + len(text))


class _Group:
    """What has been read since an open parenthesis: alternatives, each a list of nodes joined by `&`."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.alternatives: list[list[Node]] = [[]]
        self.negations = 0  # that wait for the next node

    def add(self, node: Node) -> None:
        for _ in range(self.negations):
            node = Not((node,))
        self.negations = 0
        self.alternatives[-1].append(node)

    def tree(self) -> Node:
        return any_of([all_of(nodes) for nodes in self.alternatives])
