"""Macros. Expansion is textual and late, except that a macro naming itself takes its value so far."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from classad import limits
from classad.errors import ClassAdParseError
from classad.macros import functions
from classad.macros.lines import Line
from classad.syntax.nodes import Node
from classad.syntax.parser import parse

NAME = r"[A-Za-z0-9_./]+"

_WORK_PER_STEP = 50
_SUBSYSTEMS = frozenset({"startd", "starter", "schedd", "submit", "tool", "negotiator", "master"})
_OPENING = re.compile(r"\$\$|\$([A-Za-z_]*+)\(")  # `$$` waits for the match
_NAME_AND_DEFAULT = re.compile(r"[A-Za-z0-9_./]*+(?::(?:[A-Za-z0-9_./$ ,\\:]++|\([^)]*+\)?)*+)?")
_ARGUMENTS = re.compile(r"[^)]*+")
PLAIN_REFERENCE = re.compile(r"(?<!\$)\$\((?!(?i:DOLLAR)\))([A-Za-z0-9_./]++)\)")
"""`$(NAME)`, with no default to fall back on."""
_DOLLAR = re.compile(r"\$\(DOLLAR\)", re.IGNORECASE)


class Macro(NamedTuple):
    name: str  # as first spelled
    value: Line


class _Reference(NamedTuple):
    start: int
    end: int
    function: str  # empty in `$(NAME)`
    body: str


class Macros:
    """A table of macros. Names ignore case."""

    def __init__(self, defaults: Mapping[str, str], environment: Mapping[str, str]) -> None:
        self.defined: dict[str, Macro] = {}
        self.defaults = {name.lower(): Line(value) for name, value in defaults.items()}
        self.environment = environment
        self.subsystem = ""
        self.used: set[str] = set()
        self.asked: set[str] = set()  # the names looked up, defined or not, since a caller last replaced this
        self._stored = self._work = 0

    def seen_by(self, subsystem: str) -> Macros:
        """The same macros, where `SUBSYSTEM.NAME` overrides `NAME`. Each view has a work limit of its own."""
        view = copy.copy(self)
        view.subsystem, view._work = subsystem.lower(), 0
        return view

    def raw(self, name: str) -> Line | None:
        """A macro's value as it was written, and where."""
        key = name.lower()
        self.asked.add(key)
        macro = self.defined.get(f"{self.subsystem}.{key}") or self.defined.get(key)
        if macro is None:
            return self.defaults.get(key)
        self.used.add(key)
        return macro.value

    def get(self, name: str) -> Line | None:
        """A macro's expanded value, and where it was written. An empty macro is as good as none."""
        raw = self.raw(name)
        text = raw and self.expand(raw)
        return raw._replace(text=text) if raw and text else None

    def needed_by(self, first: str, seen: set[str]) -> Iterator[str]:
        """A macro and those that its value names, directly or through others, except those already `seen`."""
        pending = [first]
        for name in pending:
            if name.lower() not in seen:
                seen.add(name.lower())
                yield name
                pending += PLAIN_REFERENCE.findall((self.raw(name) or Line("")).text)

    def define(self, name: str, value: Line) -> None:
        key = name.lower()
        earlier = self.defined.get(key)
        value = value._replace(text=_Expansion(self, value).of_self(key))
        self._stored += len(value.text) - len(earlier.value.text if earlier else "")
        if self._stored > limits.MAX_CONFIG_LENGTH:
            raise value.error(f"the macros hold more than {limits.MAX_CONFIG_LENGTH:,} characters")
        self.defined[key] = Macro(earlier.name if earlier else name, value)

    def expand(self, line: Line) -> str:
        expansion = _Expansion(self, line)
        text = expansion.text(line.text) if "$" in line.text else line.text
        self._work += len(text) + _WORK_PER_STEP * (expansion.steps + 1)
        if self._work > limits.MAX_MACRO_WORK:
            raise line.error("the macros of this file take too much work to expand")
        return text


def integer(macros: Macros, name: str) -> int | None:
    value = macros.get(name)
    if value is None:
        return None
    number = functions.number(value.text)
    if number is None or number < 0:
        raise value.error(f'{name} must be a number, not "{value.text[:60]}"')
    return int(number)


def items(text: str) -> list[str]:
    """The members of a list, which commas or blanks separate."""
    return text.replace(",", " ").split()


@lru_cache(maxsize=64)
def expression(name: str, value: Line) -> Node:
    """The tree of an expanded value. An error shows the value as `name = ...`, after expansion."""
    try:
        return parse(value.text, old=True)
    except ClassAdParseError as error:
        hint = "" if value.number else f" in {name}"
        placed = error.within(value.source, 1, f"{name} = ")
        message = re.sub(r"\(macros are only.*", "(a macro is written $(NAME))", placed.message)
        raise ClassAdParseError(
            message + hint, value.source, value.number, placed.column, placed.excerpt
        ) from None


class _Expansion:
    """The expansion of one line, within the limits. It is the context of `functions`."""

    def __init__(self, macros: Macros, line: Line) -> None:
        self.macros = macros
        self.line = line
        self.environment = macros.environment
        self.steps = self.depth = 0

    def text(self, text: str) -> str:
        """Replace the leftmost reference until none is left. A value may complete an outer reference."""
        self.depth += 1
        if self.depth > limits.MAX_MACRO_NESTING:
            raise self.line.error("a macro function here depends on its own result")
        while reference := next(self.references(text), None):
            text = text[: reference.start] + self.value_of(reference) + text[reference.end :]
            self.spend(len(text), reference)
        self.depth -= 1
        return _DOLLAR.sub("$", text)

    def of_self(self, key: str) -> str:
        """The line, with only the references to the macro `key` replaced."""
        subsystem, _, plain = key.partition(".")
        names = [key, plain] if subsystem in _SUBSYSTEMS else [key]
        pieces: list[str] = []
        text, done, length = self.line.text, 0, len(self.line.text)
        for reference in self.references(text):
            name, _, default = reference.body.partition(":")
            if reference.start >= done and name.lower() in names:
                so_far = next((raw.text for raw in map(self.macros.raw, names) if raw), "")
                if not reference.function:
                    value = so_far or default
                elif functions.is_path_function(reference.function):
                    value = functions.path_part(reference.function[1:], so_far)
                else:
                    continue
                pieces += text[done : reference.start], value
                done, length = reference.end, length + len(value)
                self.spend(length, reference)
        if length > limits.MAX_MACRO_LENGTH:
            raise self.line.error(f"this value is longer than {limits.MAX_MACRO_LENGTH:,} characters")
        return "".join(pieces) + text[done:]

    def lookup(self, name: str) -> str | None:
        """The expanded value of a macro, if it is defined."""
        raw = self.macros.raw(name)
        return self.text(raw.text) if raw else None

    def references(self, text: str) -> Iterator[_Reference]:
        for opening in _OPENING.finditer(text):
            function = opening[1]
            self.steps += 1
            if function is None or (function and not functions.exists(function)):
                continue
            body = (_NAME_AND_DEFAULT if function in ("", "ENV") else _ARGUMENTS).match(text, opening.end())
            assert body
            reference = _Reference(opening.start(), body.end() + 1, function, body[0])
            self.spend(len(body[0]), reference)
            if text.startswith(")", body.end()) and (function or body[0].upper() != "DOLLAR"):
                yield reference

    def value_of(self, reference: _Reference) -> str:
        if not reference.function:
            name, _, default = reference.body.partition(":")
            raw = self.macros.raw(name)
            return (raw and raw.text) or default
        try:
            return functions.call(reference.function, reference.body, self)
        except functions.BadArguments as error:
            raise self.line.error(f"${reference.function}({reference.body[:60]}): {error}") from None

    def spend(self, length: int, reference: _Reference) -> None:
        self.steps += length // 1000
        if length > limits.MAX_MACRO_LENGTH:
            fault = f"grows past {limits.MAX_MACRO_LENGTH:,} characters"
        elif self.steps > limits.MAX_MACRO_STEPS:
            fault = f"has not ended after {limits.MAX_MACRO_STEPS:,} steps: do macros name each other?"
        else:
            return
        raise self.line.error(f"the expansion of ${reference.function}({reference.body[:60]}) {fault}")
