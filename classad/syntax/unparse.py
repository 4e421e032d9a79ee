"""A tree to text, character for character as HTCondor prints it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from classad.syntax import nodes
from classad.syntax.literals import Scalar, Value, to_bytes
from classad.syntax.nodes import CONDITIONAL, ELVIS, POSTFIX, PRECEDENCE, UNARY, Node
from classad.syntax.parser import KEYWORDS
from classad.syntax.times import AbsTime

_NEW_SPELLING = {"=?=": "is", "=!=": "isnt"}
_RESERVED = KEYWORDS | {"parent"}
_ESCAPES = {
    **{code: f"\\{code:03o}" for code in (*range(32), *range(127, 256))},
    **{ord(char): "\\" + letter for char, letter in zip("\a\b\f\n\r\t\v\\", "abfnrtv\\", strict=True)},
}
_AD_INDENT = 4
_LIST_INDENT = 3
_DEEPEST_INDENT = 240  # or a deep tree would print mostly blanks, gigabytes of them

Part = str | Node


def unparse(root: Node, *, old: bool = False) -> str:
    """One line of new syntax or, with `old`, of the syntax of submit files and `-long` output."""
    if type(root) is nodes.Literal:
        return unparse_scalar(root.value, old=old)
    text = []
    pending: list[Part] = [root]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            text.append(part)
        else:
            pending += reversed(parts_of(part, old))
    return "".join(text)


def pretty(root: Node) -> str:
    """New syntax with each attribute and list item on a line of its own."""
    text = []
    pending: list[tuple[Part, int]] = [(root, 0)]
    while pending:
        part, indent = pending.pop()
        if isinstance(part, str):
            text.append(part)
        elif isinstance(part, nodes.Record | nodes.List):
            pending += reversed(_block(part, min(indent, _DEEPEST_INDENT)))
        else:
            pending += [(inner, indent) for inner in reversed(parts_of(part, old=False))]
    return "".join(text)


def unparse_scalar(value: Scalar, *, old: bool = False) -> str:
    if isinstance(value, str):
        return quote(value, old=old)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return _real(value, old)
    if isinstance(value, Value):
        return value.name.lower()
    return f'absTime("{value}")' if isinstance(value, AbsTime) else f'relTime("{value}")'


def unparse_name(name: str, *, old: bool = False) -> str:
    """An attribute's name, in single quotes if it would otherwise not read as one."""
    if name.isascii() and name.isidentifier() and name.lower() not in _RESERVED:
        return name
    return quote(name, old=old, mark="'")


def quote(text: str, *, old: bool = False, mark: str = '"') -> str:
    """A string literal. Old syntax has no escape but the one for the quotation mark."""
    if not old and ("\\" in text or not (text.isascii() and text.isprintable())):
        text = to_bytes(text).decode("latin-1").translate(_ESCAPES)
    return mark + text.replace(mark, "\\" + mark) + mark


def precedence(node: Node) -> int:
    """How tightly the outermost operator of `node` binds."""
    if type(node) is nodes.Chain:
        return PRECEDENCE[node.operators[0]]
    return _PRECEDENCE_OF_KIND.get(type(node), POSTFIX)


_PRECEDENCE_OF_KIND = {nodes.Conditional: CONDITIONAL, nodes.Unary: UNARY, nodes.Elvis: ELVIS}


def _real(value: float, old: bool) -> str:
    if math.isnan(value):
        return 'real("NaN")'
    if math.isinf(value):
        return 'real("INF")' if value > 0 else 'real("-INF")'
    if value == 0:
        return str(value)
    if not old:
        return f"{value:.15E}"
    text = f"{value:.16G}"
    return text if "." in text or "E" in text else text + ".0"


def parts_of(node: Node, old: bool) -> list[Part]:
    """The text and the children that make up one node, in the order in which they are printed."""
    match node:
        case nodes.Literal(value):
            return [unparse_scalar(value, old=old)]
        case nodes.Attribute(name, absolute):
            return [("." if absolute else "") + unparse_name(name, old=old)]
        case nodes.Chain(operators, operands):
            level = PRECEDENCE[operators[0]]
            parts: list[Part] = [_bound(operands[0], level)]
            for operator, operand in zip(operators, operands[1:], strict=True):
                spelling = operator if old else _NEW_SPELLING.get(operator, operator)
                parts += f" {spelling} ", _bound(operand, level + 1)
            return parts
        case nodes.Parens(inner):
            return ["(", inner, ")"]
        case nodes.Select(nodes.Literal(value) as base, name) if type(value) is int:
            return [base, " ." + _member(name, old)]  # `1.x` would read as a broken real
        case nodes.Select(base, name):
            return [_bound(base, POSTFIX), "." + _member(name, old)]
        case nodes.Call(name, arguments):
            return [_member(name, old) + "(", *_separated(arguments), ")"]
        case nodes.Unary(operator, operand):
            return [" " + operator, _bound(operand, UNARY)]
        case nodes.Conditional(condition, then, otherwise):
            return [_bound(condition, CONDITIONAL + 1), " ? ", then, " : ", otherwise]
        case nodes.Elvis(first, fallback):
            return [_bound(first, POSTFIX), " ?: ", _bound(fallback, ELVIS)]
        case nodes.Subscript(base, index):
            return [_bound(base, POSTFIX), "[", index, "]"]
        case nodes.List(items):
            return ["{ ", *_separated(items), " }"]
        case nodes.Record(entries):
            parts = []
            for entry in nodes.in_order(entries):
                parts += "; ", f"{unparse_name(entry.name, old=old)} = ", entry.node
            return ["[ ", *parts[1:], " ]"]
    raise TypeError(f"not an expression: {type(node).__name__}")


def _block(node: nodes.Record | nodes.List, indent: int) -> list[tuple[Part, int]]:
    if isinstance(node, nodes.Record):
        step, brackets, separator = _AD_INDENT, "[]", "; "
        headings = [f"{unparse_name(name)} = " for name in node.label()]
    else:
        step, brackets, separator = _LIST_INDENT, "{}", ","
        headings = [""] * len(node.items)
    outer, inner = "\n" + " " * (indent + step), "\n" + " " * (indent + 2 * step)
    parts: list[Part] = []
    for heading, child in zip(headings, node.children(), strict=True):
        parts += separator, inner + heading, child
    return [(part, indent + 2 * step) for part in (outer + brackets[0], *parts[1:], outer + brackets[1])]


def _member(name: str, old: bool) -> str:
    """The name of a function or of a selected attribute, where `parent` is nothing special."""
    return name if name.lower() == "parent" else unparse_name(name, old=old)


def _bound(node: Node, level: int) -> Node:
    return node if precedence(node) >= level else nodes.Parens(node)


def _separated(items: Iterable[Node]) -> Iterator[Part]:
    for position, item in enumerate(items):
        if position:
            yield ","
        yield item
