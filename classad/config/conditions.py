"""`if`, `elif`, `else` and `endif`. A condition is a truth value, `defined NAME` or a version test."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from classad.config import defaults
from classad.config.lines import Line
from classad.config.macros import NAME, Macros
from classad.runtime.operators import COMPARISONS

_KEYWORD = re.compile(r"(?is)(if|elif|else|endif)(?:\s+(.*))?")
_VERSION_TEST = re.compile(r"(?ia)version\s+([<>]=?|[=!]=)\s*(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?")
_DAEMON = re.compile(r"(?i)\$\((Is(?:Startd|Starter|Schedd|Shadow|Negotiator|Submit|Tool))\)")
_NUMBER = re.compile(r"(?a)[+-]?(\d++(\.\d*+)?|\.\d++)([eE][+-]?\d++)?")
_TRUTHS = dict.fromkeys(["true", "t", "yes"], True) | dict.fromkeys(["false", "f", "no"], False)


def truth(text: str) -> bool | None:
    """What a word or a number means as a switch, if it is one."""
    return float(text) != 0 if _NUMBER.fullmatch(text) else _TRUTHS.get(text.lower())


@dataclass
class _Block:
    opening: Line
    settled: bool  # no later branch can be taken
    active: bool = False
    has_else: bool = False


class Branches:
    """The `if` blocks that are open in one file."""

    def __init__(self, macros: Macros, warn: Callable[[Line, str], None]) -> None:
        self._warn = warn
        self._macros = macros
        self._open: list[_Block] = []

    @property
    def active(self) -> bool:
        return not self._open or self._open[-1].active

    def take(self, line: Line) -> bool:
        """Act on the line if it is one of the four, and say whether it was."""
        found = _KEYWORD.fullmatch(line.text)
        if not found:
            return False
        keyword = found[1].lower()
        if keyword == "if":
            self._open.append(_Block(line, settled=not self.active))
        elif not self._open:
            raise line.error(f'this "{keyword}" has no "if"')
        block = self._open[-1]
        if keyword == "endif":
            self._open.pop()
        elif block.has_else:
            raise line.error(f'"{keyword}" cannot follow "else"')
        else:
            block.has_else = keyword == "else"
            if block.has_else and found[2] and not found[2].startswith("#"):
                self._warn(line, 'HTCondor ignores what follows "else"; for a condition, write "elif"')
            condition = line._replace(text=found[2] or "")
            block.active = not block.settled and (block.has_else or self._holds(condition))
            block.settled |= block.active
        return True

    def finish(self) -> None:
        if self._open:
            raise self._open[-1].opening.error('this "if" has no "endif"')

    def _holds(self, condition: Line) -> bool:
        if (daemon := _DAEMON.search(condition.text)) and not self._macros.raw(daemon[1]):
            self._warn(condition, f"{daemon[0]} is taken as false: the file is read once, for all daemons")
        text = self._macros.expand(condition).strip()
        answer = self._test(text.removeprefix("!").strip()) if condition.text else None
        if answer is None:
            raise condition.error(
                f'"{text[:60]}" is not a condition: HTCondor takes true, false, a number, "defined NAME"'
                ' or "version >= 24.0", and $INT() or $EVAL() of anything else'
            )
        return answer != text.startswith("!")

    def _test(self, text: str) -> bool | None:
        if version := _VERSION_TEST.fullmatch(text):
            wanted = tuple(int(part) for part in version.groups()[1:] if part)
            return bool(COMPARISONS[version[1]](defaults.VERSION[: len(wanted)], wanted))
        match text.split():
            case []:
                return False
            case [word] if word.lower() == "defined":
                return False
            case [word, name] if word.lower() == "defined" and re.fullmatch(NAME, name):
                raw = self._macros.raw(name)
                return truth(name) is not None or bool(raw and raw.text)
            case [word, use, template] if (word.lower(), use.lower()) == ("defined", "use"):
                category, _, name = template.partition(":")
                return defaults.template(category, name, []) is not None
        return truth(text)
