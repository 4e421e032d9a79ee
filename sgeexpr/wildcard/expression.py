"""A parsed wildcard expression, and how each type of complex compares it with a value."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from sgeexpr.common.diagnostics import Word
from sgeexpr.errors import ExpressionError
from sgeexpr.wildcard import matcher, parser
from sgeexpr.wildcard.hostnames import HostNaming, fold_case
from sgeexpr.wildcard.tree import Node, Operand, all_of, any_of, fold, negation

TYPES = ("STRING", "RESTRING", "CSTRING", "HOST")
AS_WRITTEN = HostNaming()


@dataclass(frozen=True, slots=True)
class Expression:
    """Patterns joined by `!`, `&`, `|` and parentheses, such as `lx*&!*arm*`."""

    text: str
    tree: Node = field(compare=False, repr=False)

    @classmethod
    def parse(cls, text: str | Word) -> Expression:
        """Raises `ExpressionError`, whose span points into `text`."""
        if isinstance(text, str):
            return _parsed(text)
        with suppress(ExpressionError):
            return _parsed(text.text)
        return cls(text.text, parser.parse(text))  # to fail again, at the place where the word stands

    @property
    def is_plain(self) -> bool:
        """Whether it has no reserved character, and so is compared whole."""
        return parser.is_plain(self.text)

    def matches(
        self, value: str, type: str = "STRING", ignore_fqdn: bool = False, default_domain: str | None = None
    ) -> bool:
        """Whether Grid Engine would match `value`. The last two arguments concern only the type HOST."""
        return self.matcher(type, HostNaming(ignore_fqdn, default_domain))(value)

    def matcher(self, type: str = "STRING", naming: HostNaming = AS_WRITTEN) -> Callable[[str], bool]:
        """A quick test, for many values."""
        return _matcher(self, type, naming)

    def normalised(self, type: str = "STRING", naming: HostNaming = AS_WRITTEN) -> Node:
        """The tree that is matched against normalised values. It has no double negation."""
        normalise = normaliser(type, naming) or str

        def operand(old: Operand) -> Node:
            return Operand(normalise(old.text), old.is_pattern, old.start, old.end)

        return fold(self.tree, operand, negation, all_of, any_of)

    def __str__(self) -> str:
        return self.text


def matches(
    expression: str,
    value: str,
    type: str = "STRING",
    ignore_fqdn: bool = False,
    default_domain: str | None = None,
) -> bool:
    """Whether Grid Engine would match `value`, for a complex of type STRING, RESTRING, CSTRING or HOST."""
    return Expression.parse(expression).matches(value, type, ignore_fqdn, default_domain)


def normaliser(type: str, naming: HostNaming) -> Callable[[str], str] | None:
    """What is done to each operand and each value before they are compared, if anything is."""
    if type.upper() not in TYPES:
        raise ValueError(f"expressions are for the types {', '.join(TYPES)}, not {type!r}")
    return {"CSTRING": fold_case, "HOST": naming.normalise}.get(type.upper())


@lru_cache(maxsize=8192)
def _parsed(text: str) -> Expression:
    return Expression(text, parser.parse(Word.of(text, "<expression>")))


@lru_cache(maxsize=4096)
def _matcher(expression: Expression, type: str, naming: HostNaming) -> Callable[[str], bool]:
    return matcher.build(expression.normalised(type, naming), normaliser(type, naming))
