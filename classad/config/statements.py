"""The statements that configuration and submit files share: assignment, `if`, `include`, `use`, `error`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from classad import limits
from classad.config import defaults
from classad.config.conditions import Branches
from classad.config.lines import BLANKS, Line, logical_lines
from classad.config.macros import NAME, Macros
from classad.errors import ClassAdParseError
from classad.formats.source import read_text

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
        self.warnings: list[str] = []
        self._depth = self._files = self._length = 0

    def warn(self, line: Line, message: str) -> None:
        self.warnings.append(line.warning(message))

    def read(self, text: str, source: str | None, folder: Path) -> None:
        """`folder` is where relative file names start."""
        lines = logical_lines(text, source)
        branches = Branches(self.macros, self.warn)
        for line in lines:
            if not branches.take(line) and branches.active:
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
            self.macros.define(name, line._replace(text=value))
        else:
            self.other(line)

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
        if self._depth >= limits.MAX_MACRO_NESTING:
            raise cause.error(f"files include one another more than {limits.MAX_MACRO_NESTING} deep")
        self._depth += 1
        self.read(self.text_of(path, cause), str(path), path.parent)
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
        self.warn(command, f'the command "{command.text[:60]}" is not run, so what it would add is missing')

    def _directive(self, keyword: str, qualifier: str, argument: Line, folder: Path) -> None:
        words = qualifier.lower().split()
        if keyword == "error":
            raise argument.error(f"the file stops itself: {argument.text}")
        if keyword == "warning":
            self.warn(argument, argument.text)
        elif keyword == "use":
            self._use(qualifier, argument)
        elif "command" in words or argument.text.endswith("|"):
            self.skip_command(argument)
        elif words not in ([], ["ifexist"], ["ifexists"]):
            raise argument.error(f'"include" takes "ifexist" or "command", not "{qualifier[:60]}"')
        elif not words or os.path.exists(folder / argument.text):
            self.include(folder / argument.text, argument)

    def _use(self, category: str, names: Line) -> None:
        if category.lower() not in ("policy", "feature", "role", "security", "template"):
            raise names.error(f'there are no templates of the kind "{category[:60]}"')
        for name, listed in _TEMPLATE.findall(names.text):
            arguments = [argument.strip() for argument in listed.split(",")] if listed else []
            settings = defaults.template(category, name, arguments)
            if settings is None:
                self.warn(names, f"the template {category}:{name} is not known here, and is not applied")
            for macro, value in (settings or {}).items():
                self.macros.define(macro, names._replace(text=value))


def _text_block(opening: Line, tag: str, following: Iterator[Line]) -> str:
    """The lines of `NAME @=tag`, up to `@tag`."""
    lines: list[str] = []
    for line in following:
        if line.text.split()[:1] == ["@" + tag]:
            return "\n".join(lines)
        lines.append(line.text)
    raise opening.error(f'this value has no closing "@{tag[:60]}"')
