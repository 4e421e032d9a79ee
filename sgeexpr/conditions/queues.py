"""The items of a `-q` list as typed patterns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sgeexpr.common.diagnostics import Span, Word
from sgeexpr.conditions.hostnames import canonical_host
from sgeexpr.model import Configuration
from sgeexpr.wildcard import Expression
from sgeexpr.wildcard.hostnames import HostNaming


class QueuePattern(NamedTuple):
    """`queue`, `queue@host` or `queue@@group`.

    Grid Engine has two matchers for groups. Its clients test `listed_group`, all that follows the first @,
    against "@name". Its scheduler tests `group`, which lacks the second @ too, against "name".
    """

    word: Word
    queue: Expression
    host: Expression | None = None
    group: Expression | None = None
    listed_group: Expression | None = None
    naming: HostNaming = HostNaming()  # a group's name without its @ is cut or completed as a host's is

    @classmethod
    def parse(cls, word: Word, configuration: Configuration | None = None) -> QueuePattern:
        """Read one item of a queue list. Raises `ExpressionError` for a malformed expression."""
        name, at, place = word.text.partition("@")
        queue = Expression.parse(word.slice(0, len(name)))
        if not at:
            return cls(word, queue)
        expression = Expression.parse(word.slice(len(name) + 1))
        if place.startswith("@"):
            naming = configuration.naming if configuration else HostNaming()
            return cls(word, queue, None, _scheduled_group(word.slice(len(name) + 2)), expression, naming)
        canonical = configuration and expression.is_plain and canonical_host(place, configuration)
        return cls(word, queue, Expression.parse(canonical) if canonical else expression)

    def groups(self, names: Iterable[str], *, scheduled: bool) -> list[str]:
        """Those of the "@names" that the scheduler, or else a client such as qselect, takes it to mean."""
        expression = self.group if scheduled else self.listed_group
        if expression is None:
            return []
        matches = expression.matcher("HOST", self.naming)
        return [name for name in names if matches(name[1:] if scheduled else name)]


def _scheduled_group(word: Word) -> Expression | None:
    """None, which matches no group, if the text does not parse without its @, as in `@|a`."""
    try:
        return Expression.parse(word)
    except ValueError:
        return None


class QueueCondition(NamedTuple):
    """A whole list: an instance must match one of the patterns."""

    patterns: tuple[QueuePattern, ...]

    @property
    def span(self) -> Span:
        return self.patterns[0].word.span

    def __str__(self) -> str:
        return ",".join(pattern.word.text for pattern in self.patterns)
