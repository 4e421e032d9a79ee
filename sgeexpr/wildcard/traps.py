"""Operands that are valid, but say something other than they seem to."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sgeexpr.codes.expressions import DOMAIN_CUT, MISREAD_BRACKET, NUMERIC_RANGE
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Word
from sgeexpr.wildcard import glob
from sgeexpr.wildcard.brackets import CLASSES, read_bracket
from sgeexpr.wildcard.descriptions import describe_set
from sgeexpr.wildcard.hostnames import HostNaming
from sgeexpr.wildcard.tree import Operand

_NUMBERS = re.compile(r"(?<!\\)\[([0-9]{1,9})-([0-9]{2,9})\]")
_BARE_CLASS = re.compile(rf"^[^[\\]*(\[:(?:{'|'.join(CLASSES)}):\])")
_SPLIT_BRACKET = re.compile(r"([^!&|() [\]\\]*)\[([^!&() [\]\\]*\|[^!&() [\]\\]*)\]([^!&|() ]*)")


def numeric_range(word: Word, operand: Operand) -> Iterator[Diagnostic]:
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
    yield replace(finding, severity=Severity.NOTE) if _is_tidy_class(found[1], found[2]) else finding


def misread_brackets(word: Word, operand: Operand) -> Iterator[Diagnostic]:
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


def cut_domain(word: Word, operand: Operand, naming: HostNaming) -> Iterator[Diagnostic]:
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
    yield replace(finding, severity=Severity.NOTE) if selective else finding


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
