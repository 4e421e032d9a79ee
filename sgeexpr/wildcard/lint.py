"""Likely mistakes in an expression that parses: in how its operands combine, and in single operands."""

import re
from collections.abc import Iterator

from sgeexpr.codes.expressions import (
    ALWAYS_MATCHES,
    DOMAIN_CUT,
    MISREAD_BRACKET,
    NEVER_MATCHES,
    NUMERIC_RANGE,
    USELESS_OPERAND,
)
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Word, in_order, note_if
from sgeexpr.errors import ExpressionError
from sgeexpr.wildcard import glob
from sgeexpr.wildcard.analysis import analyse
from sgeexpr.wildcard.brackets import CLASSES, read_bracket
from sgeexpr.wildcard.descriptions import describe_set
from sgeexpr.wildcard.expression import AS_WRITTEN, Expression
from sgeexpr.wildcard.hostnames import HostNaming
from sgeexpr.wildcard.tree import Node, Operand, operands, without

_LONGEST_QUOTED = 60
_NUMBERS = re.compile(r"(?<!\\)\[([0-9]{1,9})-([0-9]{2,9})\]")
_BARE_CLASS = re.compile(rf"^[^[\\]*(\[:(?:{'|'.join(CLASSES)}):\])")
_SPLIT_BRACKET = re.compile(r"([^!&|() [\]\\]*)\[([^!&() [\]\\]*\|[^!&() [\]\\]*)\]([^!&|() ]*)")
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
        found += _numeric_range(word, operand)
        found += _misread_brackets(word, operand)
        if type.upper() == "HOST":
            found += _cut_domain(word, operand, naming)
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


def _numeric_range(word: Word, operand: Operand) -> Iterator[Diagnostic]:
    """`node[01-16]`."""
    found = _NUMBERS.search(operand.text)
    if not found or int(found[1]) >= int(found[2]):
        return
    members = read_bracket(found[0].encode(), 1)[0]
    before, after = operand.text[: found.start()], operand.text[found.end() :]
    choices = [before + digits + after for digits in _counting(int(found[1]), int(found[2]), len(found[1]))]
    finding = NUMERIC_RANGE(
        f'"{found[0]}" is one character, {describe_set(members)}, not the numbers {found[1]} to {found[2]}',
        word.slice(operand.start + found.start(), operand.start + found.end()).span,
        _spelt_out(word, operand.start, operand.end, choices),
    )
    yield note_if(_is_tidy_class(found[1], found[2]), finding)


def _misread_brackets(word: Word, operand: Operand) -> Iterator[Diagnostic]:
    """`node[1|2]` and `node[:digit:]`."""
    if found := _SPLIT_BRACKET.match(word.text, operand.start):
        before, inside, after = found.groups()
        yield MISREAD_BRACKET(
            f'"|" is an operator even inside brackets, so this asks for the very text "{operand}"',
            word.slice(found.start(2) - 1, found.end(2) + 1).span,
            _spelt_out(word, *found.span(), [before + choice + after for choice in inside.split("|")]),
        )
    elif found := _BARE_CLASS.match(operand.text):
        span = word.slice(operand.start + found.start(1), operand.start + found.end(1)).span
        message = f'"{found[1]}" is one of the characters between the brackets, not a class'
        yield MISREAD_BRACKET(message, span, Fix(f'write "[{found[1]}]"', span, f"[{found[1]}]"))


def _cut_domain(word: Word, operand: Operand, naming: HostNaming) -> Iterator[Diagnostic]:
    """`*.chem.example.edu` where domains are ignored. It is only a note if the rest still picks out hosts."""
    kept = naming.normalise(operand.text)
    if not (naming.ignore_fqdn and operand.is_pattern and operand.text.startswith(".", len(kept))):
        return
    parts = glob.parse(kept)
    finding = DOMAIN_CUT(
        f'with ignore_fqdn, "{operand}" is cut at its first dot and means "{kept}"'
        + (", which is every host" if parts == (glob.STAR,) else ""),
        word.slice(operand.start + len(kept), operand.end).span,
        "select hosts by their short names, or by a host group",
    )
    selective = glob.literal(parts) is None and any(isinstance(part, bytes) for part in parts)
    yield note_if(selective, finding)


def _spelt_out(word: Word, start: int, end: int, choices: list[str]) -> Fix:
    text = "|".join(choices)
    if len(choices) > 1 and (start, end) != (0, len(word.text)):
        text = f"({text})"
    return Fix(f'write "{text}"', word.slice(start, end).span, text)


def _is_tidy_class(low: str, high: str) -> bool:
    """Whether it is also how one would list single digits: `[1-35]` for 1, 2, 3 and 5."""
    rising = list(low + high) == sorted(set(low + high))
    return rising and int(high[0]) - int(low[-1]) > 1 and int(high[1]) - int(high[0]) > 1


def _counting(low: int, high: int, width: int) -> Iterator[str]:
    """Patterns that together match the numbers from `low` to `high`, padded with zeros to `width`."""
    while low <= high:
        digits = f"{low:0{width}}"
        free = 0  # trailing digits that can run through 0-9
        while free + 1 < len(digits) and low % 10 ** (free + 1) == 0 and low + 10 ** (free + 1) - 1 <= high:
            free += 1
        first = int(digits[-free - 1])
        count = min(10 - first, (high - low + 1) // 10**free)
        varying = f"[{first}-{first + count - 1}]" if count > 1 else str(first)
        yield digits[: -free - 1] + varying + "[0-9]" * free
        low += count * 10**free
