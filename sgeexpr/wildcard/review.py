"""Findings about an expression that parses."""

import re
from collections.abc import Iterator

from sgeexpr.codes.expressions import ALWAYS_MATCHES, NEVER_MATCHES, USELESS_OPERAND
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Word, in_order
from sgeexpr.errors import ExpressionError
from sgeexpr.wildcard import glob, traps
from sgeexpr.wildcard.analysis import analyse
from sgeexpr.wildcard.expression import AS_WRITTEN, Expression
from sgeexpr.wildcard.hostnames import HostNaming
from sgeexpr.wildcard.tree import Node, Operand, operands, without

_LONGEST_QUOTED = 60
_HALF_NEGATED = re.compile(r"!([^!&()]+\|[^!&()]+)")


def findings(word: Word, type: str = "STRING", naming: HostNaming = AS_WRITTEN) -> list[Diagnostic]:
    """Likely mistakes. A text that does not parse has none: `Expression.parse` reports it."""
    try:
        expression = Expression.parse(word.text)
    except ExpressionError:
        return []
    if expression.is_plain:
        return []
    found: list[Diagnostic] = []
    for operand in operands(expression.tree):
        found += traps.numeric_range(word, operand)
        found += traps.misread_brackets(word, operand)
        if type.upper() == "HOST":
            found += traps.cut_domain(word, operand, naming)
    if all(
        finding.severity is Severity.NOTE for finding in found
    ):  # or the logic would only show their effects
        found += _Logic(word, expression, type, naming).findings()
    return list(in_order(found))


class _Logic:
    """Findings about how the operands combine."""

    def __init__(self, word: Word, expression: Expression, type: str, naming: HostNaming) -> None:
        self._word, self._expression, self._type, self._naming = word, expression, type, naming

    def findings(self) -> Iterator[Diagnostic]:
        word, tree = self._word, self._expression.tree
        analysis = analyse(self._expression, self._type, self._naming)
        if analysis.never:
            yield NEVER_MATCHES(
                f"the expression can never match{self._why_never()}", word.span, self._meant(tree)
            )
        elif analysis.always and not isinstance(tree, Operand):  # a lone `*` is meant
            yield ALWAYS_MATCHES("the expression matches every value", word.span, self._meant(tree))
        elif useless := [part for part in analysis.useless if not self._is_deliberate(part)]:
            rest = str(without(tree, analysis.useless))
            meaning = f': the expression means "{rest}"' if len(rest) <= _LONGEST_QUOTED else ""
            for part in useless:
                written = word.slice(*_extent(word.text, part))
                yield USELESS_OPERAND(
                    f'"{written}" has no effect{meaning}',
                    written.span,
                    self._meant(part) or Fix("leave it out", word.span, rest),
                )

    def _why_never(self) -> str:
        normalised = self._expression.normalised(self._type, self._naming)
        for operand in operands(normalised):
            written = self._word.text[operand.start : operand.end]
            if operand.parts == glob.NEVER and not operand.text.endswith("\\"):
                return f': no character fits the brackets of "{written}"'
            if "[:upper:]" in written and self._type.upper() in ("CSTRING", "HOST"):
                return f": {self._type} values are compared in lower case"
        return ""

    def _is_deliberate(self, part: Node) -> bool:
        """The `*` of `*&!a`, or a second spelling to be safe, as in `n1|n1.example.edu`."""
        if part == Operand("*", is_pattern=True):
            return True
        first, *others = operands(part)
        normalised = operands(self._expression.normalised(self._type, self._naming))
        spellings = {self._word.text[same.start : same.end] for same in normalised if same == first}
        return not others and len(spellings) > 1

    def _meant(self, part: Node) -> Fix | None:
        """A small change that leaves nothing to find."""
        text = self._word.text
        start, end = _extent(text, part)
        guesses = [text[:start] + text[start:end].replace(*swap) + text[end:] for swap in ("|&", "&|")]
        if found := _HALF_NEGATED.fullmatch(text):
            guesses.insert(0, f"!({found[1]})")
        for guess in guesses:
            if guess != text and self._is_sound(guess):
                return Fix(f'did you mean "{guess}"?', self._word.span, guess)
        return None

    def _is_sound(self, text: str) -> bool:
        try:
            analysis = analyse(Expression.parse(text), self._type, self._naming)
        except ExpressionError:  # it has grown too long
            return False
        return analysis.complete and not (analysis.never or analysis.always or analysis.useless)


def _extent(text: str, part: Node) -> tuple[int, int]:
    """Where a part stands, with its own `!` and parentheses."""
    within = operands(part)
    start = len(text[: within[0].start].rstrip("!( "))
    end = len(text) - len(text[within[-1].end :].lstrip(") "))
    surplus = text.count("(", start, end) - text.count(")", start, end)
    for _ in range(surplus):
        start = text.index("(", start) + 1
    for _ in range(-surplus):
        end = text.rindex(")", start, end)
    inside = text[start:end]
    return end - len(inside.lstrip(" ")), start + len(inside.rstrip(" "))
