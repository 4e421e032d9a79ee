"""The statements that configuration and submit files share: assignment, `if`, `include`, `use`, `error`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from classad import limits
from classad.errors import ClassAdParseError
from classad.formats.source import read_text
from classad.macros import templates
from classad.macros.functions import truth
from classad.macros.lines import BLANKS, Concern, Line, Remark, logical_lines
from classad.macros.table import NAME, Macro, Macros
from classad.runtime.operators import COMPARISONS

VERSION = (25, 7, 2)
"""The release of HTCondor whose rules these are."""

_KEYWORD = re.compile(r"(?is)(if|elif|else|endif)(?:\s+(.*))?")
_VERSION_TEST = re.compile(r"(?ia)version\s+([<>]=?|[=!]=)\s*(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?")
_DAEMON = re.compile(r"(?i)\$\((Is(?:Startd|Starter|Schedd|Shadow|Negotiator|Submit|Tool))\)")
_DIRECTIVE = re.compile(r"(?is)@?(include|use|error|warning)(?:\s([^:=]*+))?:\s*(.*)")
_ASSIGNMENT = re.compile(r"(?s)((?:\$\([^()]*+\)|[^=:])*+)([=:])(.*)")
_TEMPLATE = re.compile(r"(\w++)\s*+(?:\(((?:[^()]++|\([^()]*+\))*+)\))?")


def whole(texts: Iterable[str], source: str | None) -> str:
    """All of a file's text, within the limit."""
    pieces, length = [], 0
    for text in texts:
        pieces.append(text)
        length += len(text)
        if length > limits.MAX_CONFIG_LENGTH:
            raise ClassAdParseError(f"this is longer than {limits.MAX_CONFIG_LENGTH:,} characters", source)
    return "".join(pieces)


class Reader:
    """Carries out the statements of a configuration file, defining macros as it goes."""

    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self.remarks: list[Remark] = []
        self.assignments: list[Macro] = []  # in order, and as they are written
        self.conditional = False  # whether the statement at hand stands inside an `if`
        self._depth = self._files = self._length = 0

    def warn(self, line: Line, message: str, concern: Concern = Concern.MISREAD) -> None:
        self.remarks.append(Remark(line, message, concern))

    def read(self, text: str, source: str | None, folder: Path) -> None:
        """`folder` is where relative file names start."""
        lines = logical_lines(text, source)
        branches = _Branches(self.macros, self.warn)
        included_conditionally = self.conditional
        for line in lines:
            if not branches.take(line) and branches.active:
                self.conditional = included_conditionally or branches.are_open
                self.statement(line, lines, folder)
        branches.finish()

    def statement(self, line: Line, following: Iterator[Line], folder: Path) -> None:
        if directive := _DIRECTIVE.fullmatch(line.text):
            argument = line._replace(text=self.macros.expand(line._replace(text=directive[3])).strip())
            self._directive(directive[1].lower(), (directive[2] or "").strip(), argument, folder)
        elif assignment := _ASSIGNMENT.fullmatch(line.text):
            target, operator, value = assignment[1], assignment[2], assignment[3].lstrip(BLANKS)
            if operator == "=" and target.endswith("@"):
                target, operator, value = target[:-1], "@=", _text_block(line, value.strip(), following)
            name = self.name(line._replace(text=target.strip(BLANKS)), operator)
            self.assign(name, line._replace(text=value))
        else:
            self.other(line)

    def assign(self, name: str, value: Line) -> None:
        self.assignments.append(Macro(name, value))
        self.macros.define(name, value)

    def name(self, target: Line, operator: str) -> str:
        """The macro that the text before an operator names. HTCondor ignores any word after the first."""
        name, *junk = self.macros.expand(target).split() or [""]
        if not re.fullmatch(NAME, name):
            hint = ' ("+" belongs in submit files)' if name.startswith("+") else ""
            raise target.error(f'"{name[:60]}" cannot be the name of a macro{hint}')
        if junk:
            self.warn(target, f'this replaces {name}: HTCondor ignores "{" ".join(junk)[:60]}"')
        return name

    def other(self, line: Line) -> None:
        if not line.text.startswith("["):  # a section heading means nothing
            raise line.error(f'expected "NAME = value", found "{line.text[:60]}"')

    def include(self, path: Path, cause: Line) -> None:
        self.read_nested(self.text_of(path, cause), str(path), path.parent, cause)

    def read_nested(self, text: str, source: str, folder: Path, cause: Line) -> None:
        if self._depth >= limits.MAX_MACRO_NESTING:
            raise cause.error(f"files include one another more than {limits.MAX_MACRO_NESTING} deep")
        self._depth += 1
        try:
            self.read(text, source, folder)
        finally:
            self._depth -= 1

    def text_of(self, path: Path, cause: Line) -> str:
        """The text of a file that `cause` names. Only a regular file is read, never a pipe or a device."""
        self._files += 1
        if self._files > limits.MAX_INCLUDES:
            raise cause.error(f"this reads more than {limits.MAX_INCLUDES:,} other files")
        try:
            if not path.is_file():
                raise cause.error(f"{path} is not a file")
            text = whole(read_text(path), str(path))
        except OSError as error:
            raise cause.error(f"cannot read {path}: {error.strerror}") from None
        self._length += len(text)
        if self._length > limits.MAX_CONFIG_LENGTH:
            raise cause.error(f"the files read hold more than {limits.MAX_CONFIG_LENGTH:,} characters")
        return text

    def skip_command(self, command: Line) -> None:
        message = f'the command "{command.text[:60]}" is not run, so what it would add is missing'
        self.warn(command, message, Concern.SKIPPED)

    def _directive(self, keyword: str, qualifier: str, argument: Line, folder: Path) -> None:
        words = qualifier.lower().split()
        if keyword == "error":
            raise argument.error(f"the file stops itself: {argument.text}")
        if keyword == "warning":
            self.warn(argument, argument.text, Concern.ASSUMED)
        elif keyword == "use":
            self._use(qualifier, argument, folder)
        elif "command" in words or argument.text.endswith("|"):
            self.skip_command(argument)
        elif words not in ([], ["ifexist"], ["ifexists"]):
            raise argument.error(f'"include" takes "ifexist" or "command", not "{qualifier[:60]}"')
        elif not words or os.path.exists(folder / argument.text):
            self.include(folder / argument.text, argument)

    def _use(self, category: str, names: Line, folder: Path) -> None:
        if category.lower() not in templates.CATEGORIES:
            raise names.error(f'there are no templates of the kind "{category[:60]}"')
        for name, listed in _TEMPLATE.findall(names.text):
            arguments = [argument.strip() for argument in listed.split(",")] if listed else []
            self.use(names._replace(text=f"{category}:{name}"), arguments, folder)

    def use(self, named: Line, arguments: list[str], folder: Path) -> None:
        """Apply the template that `named` gives as `CATEGORY:name`."""
        template = templates.BY_KEY.get(named.text.lower())
        if template is None:
            fate = "is not" if named.text.lower() in templates.BY_KEY else "is not known here, and is not"
            self.warn(named, f"the template {named.text} {fate} applied", Concern.SKIPPED)
            return
        try:
            settings = list(template(*arguments))
        except TypeError:
            raise named.error(f"the template {named.text} needs more arguments") from None
        for macro, value in settings:
            if not (self.macros.raw(macro) or Line("")).text:  # there is no earlier test to join this one to
                value = value.removesuffix(f" || $({macro})").removesuffix(f" && $({macro})")
            self.macros.define(macro, named._replace(text=value))


def _text_block(opening: Line, tag: str, following: Iterator[Line]) -> str:
    """The lines of `NAME @=tag`, up to `@tag`."""
    lines: list[str] = []
    for line in following:
        if line.text.split()[:1] == ["@" + tag]:
            return "\n".join(lines)
        lines.append(line.text)
    raise opening.error(f'this value has no closing "@{tag[:60]}"')


@dataclass
class _Block:
    opening: Line
    settled: bool  # no later branch can be taken
    active: bool = False
    has_else: bool = False


class _Branches:
    """The `if` blocks that are open in one file."""

    def __init__(self, macros: Macros, warn: Callable[[Line, str, Concern], None]) -> None:
        self._warn = warn
        self._macros = macros
        self._open: list[_Block] = []

    @property
    def are_open(self) -> bool:
        return bool(self._open)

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
                self._warn(
                    line,
                    'HTCondor ignores what follows "else"; for a condition, write "elif"',
                    Concern.MISREAD,
                )
            condition = line._replace(text=found[2] or "")
            block.active = not block.settled and (block.has_else or self._holds(condition))
            block.settled |= block.active
        return True

    def finish(self) -> None:
        if self._open:
            raise self._open[-1].opening.error('this "if" has no "endif"')

    def _holds(self, condition: Line) -> bool:
        if (daemon := _DAEMON.search(condition.text)) and not self._macros.raw(daemon[1]):
            message = f"{daemon[0]} is taken as false: the file is read once, for all daemons"
            self._warn(condition, message, Concern.ASSUMED)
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
            return bool(COMPARISONS[version[1]](VERSION[: len(wanted)], wanted))
        match text.split():
            case []:
                return False
            case [word] if word.lower() == "defined":
                return False
            case [word, name] if word.lower() == "defined" and re.fullmatch(NAME, name):
                raw = self._macros.raw(name)
                return truth(name) is not None or bool(raw and raw.text)
            case [word, use, named] if (word.lower(), use.lower()) == ("defined", "use"):
                return named.lower() in templates.BY_KEY
        return truth(text)
