"""Tokens to a tree, by a Pratt loop over the precedence table."""

from __future__ import annotations

import re
from typing import NoReturn

from classad import limits
from classad.errors import ClassAdParseError
from classad.syntax import lexer, nodes
from classad.syntax.lexer import END
from classad.syntax.literals import ERROR, MAX_INTEGER, MIN_INTEGER, UNDEFINED
from classad.syntax.nodes import CONDITIONAL, ELVIS, POSTFIX, PRECEDENCE, UNARY, Literal, Node
from classad.syntax.times import AbsTime, RelTime

_CONSTANTS = {
    "true": Literal(True),
    "false": Literal(False),
    "undefined": Literal(UNDEFINED),
    "error": Literal(ERROR),
}
_WORD_OPERATORS = {"is": "=?=", "isnt": "=!="}
KEYWORDS = frozenset({*_CONSTANTS, *_WORD_OPERATORS})

_LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_")
_DIGITS = frozenset("0123456789")
_PREFIXES = frozenset("-+!~")
_TIME_TYPES: dict[str, type[AbsTime | RelTime]] = {"abstime": AbsTime, "reltime": RelTime}
_CLOSERS = dict.fromkeys([END, ")", "]", "}", ",", ";", ":"], 0)
_BINDING = {**PRECEDENCE, **_CLOSERS, "?": CONDITIONAL, "?:": ELVIS, ".": POSTFIX, "[": POSTFIX}
_HINTS = {
    "=": 'use "==" to compare',
    "and": 'write "&&"',
    "or": 'write "||"',
    "$": "macros are only expanded in configuration and submit files",
    **dict.fromkeys(["k", "kb", "m", "mb", "g", "gb", "t", "tb"], "numbers take no size suffix"),
    **dict.fromkeys("\u201c\u201d\u2018\u2019", "this is a typographic quote"),
}


def parse(text: str, *, old: bool = False, remark: bool = False) -> Node:
    """The tree of one expression, which one `;` may follow.

    `old` selects the string rules of submit files, configuration and `-long` output.
    `remark` lets a `#` comment follow, as it may on a line of a long-form ad.
    """
    parser = _Parser(text, old)
    try:
        node = parser.expression(CONDITIONAL, 0)
    except RecursionError:  # the caller had already used most of the stack
        raise parser.too_deep() from None
    parser.finish(remark)
    return node


def parse_assignments(text: str) -> nodes.Record:
    """The ad that `a = 1; b = 2` stands for: new syntax without the brackets."""
    parser = _Parser(text, old=False)
    try:
        record = parser.record(END, 0)
    except RecursionError:
        raise parser.too_deep() from None
    parser.finish(remark=False)
    return record


class _Parser:
    """Each level of nesting costs at most two Python frames, so `MAX_NESTING` fits in the stack."""

    __slots__ = ("index", "old", "text", "tokens")

    def __init__(self, text: str, old: bool) -> None:
        self.text = text
        self.old = old
        self.tokens = lexer.tokenize(text, old)
        self.index = 0

    def expression(self, weakest: int, depth: int) -> Node:
        """operand, then every operator that binds at least as tightly as `weakest`"""
        if depth > limits.MAX_NESTING:
            raise self.too_deep()
        tokens = self.tokens
        token = tokens[self.index]
        first = token[:1]
        node: Node
        if first in _LETTERS or first == "'":
            node = self.named(token, depth)
        elif token == "(":
            self.index += 1
            node = nodes.Parens(self.expression(CONDITIONAL, depth + 1))
            self.expect(")")
        elif token == "{":
            node = self.braces(depth)
        elif token == "[":
            self.index += 1
            node = self.record("]", depth)
            self.index += 1
        elif token in _PREFIXES and weakest <= UNARY:
            self.index += 1
            node = nodes.Unary(token, self.expression(UNARY, depth + 1))
        else:
            node = self.atom(token)
        while True:
            level = _BINDING.get(tokens[self.index])
            if level is None:
                level = self.respell()
            if level < weakest:
                return node
            if level == CONDITIONAL:
                node = self.conditional(node, depth)
            elif level < UNARY:
                node = self.chain(node, level, depth)
            else:
                node = self.postfix(node, depth)
                depth += 1
                if depth > limits.MAX_NESTING:
                    raise self.too_deep()

    def respell(self) -> int:
        """Give an operator its usual spelling, and return its precedence. Anything else binds nothing."""
        token = self.tokens[self.index]
        if token[0] == "-":  # a number's sign turns out to be a minus: see `chain`
            return PRECEDENCE["-"]
        usual = "?:" if token[0] == "?" else _WORD_OPERATORS.get(token.lower())
        if usual is None:
            return 0
        self.tokens[self.index] = usual
        return _BINDING[usual]

    def chain(self, first: Node, level: int, depth: int) -> Node:
        """operand (operator operand)+"""
        tokens = self.tokens
        operators, operands = [], [first]
        while True:
            operator = tokens[self.index]
            if operator in PRECEDENCE:
                self.index += 1
            else:
                operator, tokens[self.index] = "-", operator[1:]
            operators.append(operator)
            operands.append(self.expression(level + 1, depth + 1))
            following = _BINDING.get(tokens[self.index])
            if (self.respell() if following is None else following) != level:
                return nodes.Chain(tuple(operators), tuple(operands))

    def conditional(self, condition: Node, depth: int) -> Node:
        """condition "?" expression ":" expression"""
        self.index += 1
        then = self.expression(CONDITIONAL, depth + 1)
        self.expect(":")
        return nodes.Conditional(condition, then, self.expression(CONDITIONAL, depth + 1))

    def postfix(self, base: Node, depth: int) -> Node:
        """base ("." name | "[" expression "]" | "?:" operand)"""
        token = self.tokens[self.index]
        self.index += 1
        if token == ".":
            return nodes.Select(base, self.name())
        if token == "?:":
            if self.tokens[self.index] in _PREFIXES:
                raise self.error('HTCondor needs parentheses around an operator that follows "?:"')
            return nodes.Elvis(base, self.expression(ELVIS, depth + 1))
        index = self.expression(CONDITIONAL, depth + 1)
        self.expect("]")
        return nodes.Subscript(base, index)

    def named(self, token: str, depth: int) -> Node:
        """constant | name ["(" [expression (("," | ";") expression)*] ")"]"""
        constant = _CONSTANTS.get(token.lower())
        if constant is not None:
            self.index += 1
            return constant
        name = self.name("an expression")
        tokens = self.tokens
        if tokens[self.index] != "(":
            return nodes.Attribute(name)
        start = self.index = self.index + 1
        arguments = []
        if tokens[start] != ")":
            arguments.append(self.expression(CONDITIONAL, depth + 1))
            while tokens[self.index] in (",", ";"):
                self.index += 1
                arguments.append(self.expression(CONDITIONAL, depth + 1))
        self.expect(")", '"," or ")"')
        return self.time(name, arguments, start) or nodes.Call(name, tuple(arguments))

    def time(self, name: str, arguments: list[Node], index: int) -> Literal | None:
        """A time literal looks like a call: `absTime("2021-03-04")`, `relTime("1:30")`."""
        kind = _TIME_TYPES.get(name.lower())
        match arguments:
            case [Literal(str(text))] if kind:
                value = kind.parse(text)
                if value is None:
                    self.index = index
                    raise self.error(f"{name}() cannot read this time")
                return Literal(value)
        return None

    def braces(self, depth: int) -> Node:
        """[expression ("," expression)*], in braces"""
        self.index += 1
        items = []
        if self.tokens[self.index] != "}":
            items.append(self.expression(CONDITIONAL, depth + 1))
            while self.tokens[self.index] == ",":
                self.index += 1
                items.append(self.expression(CONDITIONAL, depth + 1))
        self.expect("}", '"," or "}"')
        return nodes.List(tuple(items))

    def record(self, closer: str, depth: int) -> nodes.Record:
        """(";"* name "=" expression [";"])*, up to `closer`"""
        tokens = self.tokens
        entries: nodes.Entries = {}
        while tokens[self.index] != closer:
            while tokens[self.index] == ";":
                self.index += 1
            if entries and tokens[self.index] == closer:
                break
            if tokens[self.index] == "''":
                self.fail("an attribute name")
            name = self.name()
            self.expect("=")
            nodes.put(entries, nodes.Entry(name, self.expression(CONDITIONAL, depth + 1)))
            if tokens[self.index] not in (";", closer):
                self.fail('";" or "]"' if closer else '";" or the end')
        return nodes.Record(entries)

    def atom(self, token: str) -> Node:
        """string | number | "." name"""
        if token[:1] == '"':
            return Literal(self.quoted(token))
        if token == ".":
            self.index += 1
            return nodes.Attribute(self.name(), absolute=True)
        if token.lstrip("-.")[:1] not in _DIGITS:
            self.fail("an expression")
        value = self.integer(token) if token.lstrip("-").isdigit() else self.real(token)
        self.index += 1
        return Literal(value)

    def integer(self, token: str) -> int:
        if token[0] == "0" and len(token) > 1:
            raise self.error("an integer cannot start with 0")
        if len(token) > 40 or not MIN_INTEGER <= (value := int(token)) <= MAX_INTEGER:
            raise self.error("this integer does not fit in 64 bits")
        return value

    def real(self, token: str) -> float:
        if re.search(r"\.(?!\d)|\D$", token):
            raise self.error("this number is missing a digit after its point or exponent")
        return float(token)

    def name(self, wanted: str = "an attribute name") -> str:
        token = self.tokens[self.index]
        if token[:1] in _LETTERS and token.lower() not in KEYWORDS:
            self.index += 1
            return token
        if token[:1] != "'":
            self.fail(wanted)
        return self.quoted(token)

    def quoted(self, token: str) -> str:
        text = lexer.unquote(token, self.old)
        if "\0" in text:
            raise self.error("a string cannot hold a NUL character")
        self.index += 1
        return text

    def expect(self, token: str, wanted: str | None = None) -> None:
        if self.tokens[self.index] != token:
            self.fail(wanted or f'"{token}"')
        self.index += 1

    def finish(self, remark: bool) -> None:
        if self.tokens[self.index] == ";":
            self.index += 1
        token = self.tokens[self.index]
        # More than one END follows trailing space or an unclosed quote.
        if token == END and (self.index == len(self.tokens) - 1 or self.offset() == len(self.text)):
            return
        if not (remark and token == "#"):
            self.fail("an operator or the end of the expression")

    def fail(self, wanted: str) -> NoReturn:
        token = self.tokens[self.index]
        if token.startswith("/*"):
            raise self.error("this comment is never closed")
        if token == END and self.offset() < len(self.text):
            raise self.error("this quote is never closed")
        found = "the end" if token == END else token[:30] if token[0] in "\"'" else f'"{token[:30]}"'
        hint = _HINTS.get(token.lower())
        raise self.error(f"expected {wanted}, found {found}" + (f" ({hint})" if hint else ""))

    def too_deep(self) -> ClassAdParseError:
        return self.error(f"the expression is nested too deeply (the limit is {limits.MAX_NESTING} levels)")

    def offset(self) -> int:
        return lexer.offset_of(self.index, self.text, self.old)

    def error(self, message: str) -> ClassAdParseError:
        return ClassAdParseError.at(message, self.text, self.offset())
