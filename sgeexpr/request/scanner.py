"""Grouping words into options, by a table. Any Grid Engine command can bring its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sgeexpr.codes.options import MISSING_ARGUMENT
from sgeexpr.common.diagnostics import Diagnostic, Span, Word
from sgeexpr.errors import RequestError
from sgeexpr.request import typos


class Syntax(NamedTuple):
    """What follows an option."""

    arguments: tuple[str, ...] = ()  # each as a message names it: "a queue list"
    check: Callable[[Option], object] | None = None  # raises RequestError
    optional: Callable[[str], bool] | None = None  # whether the next word is one more argument


class Option(NamedTuple):
    """One option of a request, such as `-pe smp 4`, with its arguments and its place."""

    name: str
    args: tuple[Word, ...]
    span: Span
    hard: bool = True  # False after -soft
    scope: str = "global"  # "master" or "slave" after -scope


class Scan(NamedTuple):
    options: list[Option]
    operands: list[Word]
    diagnostics: list[Diagnostic]


def scan(words: Sequence[Word], table: Mapping[str, Syntax], *, stop_at_operand: bool = False) -> Scan:
    """The sound options, the words that belong to none, and an error for each other option.

    With `stop_at_operand`, every word from the first operand on is an operand, as a script's arguments are.
    """
    found = Scan([], [], [])
    index = 0
    while index < len(words):
        word = words[index]
        if word.text in table:
            index = _take_option(words, index, table, found)
        elif typos.looks_like_option(word.text):
            diagnostic, takes_argument = typos.unknown_option(word, table)
            found.diagnostics.append(diagnostic)
            index += 1
            # What seems to be its arguments is no news. The last word may be the script.
            while takes_argument and index < len(words) - stop_at_operand and not _is_dashed(words[index]):
                index += 1
        elif stop_at_operand:
            found.operands.extend(words[index:])
            break
        else:
            found.operands.append(word)
            index += 1
    return found


def _is_dashed(word: Word) -> bool:
    return typos.looks_like_option(word.text)


def _take_option(words: Sequence[Word], index: int, table: Mapping[str, Syntax], found: Scan) -> int:
    """Record the option at `index`, or what is wrong with it. Returns where the next one starts."""
    name, first = words[index], index + 1
    syntax = table[name.text]
    count = len(syntax.arguments)
    if syntax.optional and first < len(words) and syntax.optional(words[first].text):
        count += 1
    args = tuple(words[first : first + count])
    option = Option(name.text, args, name.span.to(args[-1].span) if args else name.span)
    if len(args) < count:
        found.diagnostics.append(_missing(option, syntax))
        return len(words)
    try:
        if syntax.check:
            syntax.check(option)
    except RequestError as error:
        for position, arg in enumerate(args):
            if arg.text in table:
                found.diagnostics.append(_missing(option, syntax))
                return first + position
        found.diagnostics.extend(error.diagnostics)
    else:
        found.options.append(option)
    return first + count


def _missing(option: Option, syntax: Syntax) -> Diagnostic:
    message = f"{option.name} must be followed by {' and '.join(syntax.arguments)}"
    is_slots = option.name == "-pe" and len(syntax.arguments) == 2
    return MISSING_ARGUMENT(message, option.span, "write two words, such as -pe smp 4" if is_slots else None)
