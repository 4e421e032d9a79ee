"""Read a submit file or a configuration past its mistakes, and make the checks that the two share.

A macro that nothing here defines gets the value `UNKNOWN`, and values that hold it are not checked.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from classad.errors import ClassAdParseError
from classad.linter import attributes, codes
from classad.linter.expressions import problems_in
from classad.linter.places import Places
from classad.linter.subject import UNKNOWN, Subject
from classad.macros import templates
from classad.macros.lines import Concern, Line
from classad.macros.statements import Reader
from classad.macros.table import PLAIN_REFERENCE, Macro, expression
from classad.submit.vocabulary import COMMANDS
from classad.syntax.nodes import PRECEDENCE, Node
from classad.syntax.positions import positions
from classad.syntax.unparse import precedence
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Source, Span

_ASSIGNED_OR_TESTED = re.compile(r"(?im)^[ \t]*([\w.]+)[ \t]*@?=|\bdefined[ \t]+([\w.]+)")
_FUNCTION_ARGUMENT = re.compile(r"\$(?:INT|REAL|CHOICE|SUBSTR)\(([A-Za-z_]\w*)[,)]")
_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|(?:^|(?<=[\s")]))(#(?![0-9a-fA-F]{6}\b|\d).*)')
PLACEHOLDER = re.compile(
    r"\{[{%]|\$?\{\w*\}|<[\w .-]+>|\?\?|<%|%(\(\w+\))?[sdi]\b|[@%]\w+[@%]|__\w+__|\$[A-Za-z_]\w*+(?!\()"
)
_BESIDE_AND = re.compile(r"(?:&&|!)\s*(\$\(([\w.]+)\))|(\$\(([\w.]+)\))\s*&&")
_CAUSES = (codes.MISSPELT_COMMAND.id, codes.UNDEFINED_MACRO.id, codes.SHELL_SYNTAX.id)
_EFFECTS = (
    codes.REFUSED.id,
    codes.MISREAD.id,
    codes.NOT_CHECKED.id,
    codes.NO_SLOT_OFFERS.id,
    codes.SHARED_OUTPUT.id,
)


class LintReader(Reader):
    """A reader that notes each error and goes on. A subclass calls `begin`, reads, and takes `findings`."""

    def begin(self, source: Source) -> None:
        self.places = Places(source)
        self.found: list[Diagnostic] = []
        self.unknown: set[str] = set()  # the macros that were given the value `UNKNOWN`
        self.latest: dict[str, Line] = {}  # the assignments that no job has used yet
        self.earlier_values: list[Line | None] = []  # what each assignment replaced

    @property
    def is_complete(self) -> bool:
        """Whether everything was read that could define or use a macro."""
        return all(remark.concern is not Concern.SKIPPED for remark in self.remarks)

    def read(self, text: str, source: str | None, folder: Path) -> None:
        if source:
            self.places.sources.setdefault(source, Source(source, text))
        provided = {(first or second).lower() for first, second in _ASSIGNED_OR_TESTED.findall(text)}
        for key in map(str.lower, _macros_in(text)):
            if key not in provided and self.macros.raw(key) is None:
                self.unknown.add(key)
                self.macros.defaults[key] = Line(UNKNOWN)
        variables = dict.fromkeys(re.findall(r"\$ENV\((\w+)\)", text), UNKNOWN)
        self.macros.environment = {**self.macros.environment, **variables}
        super().read(text, source, folder)

    def statement(self, line: Line, following: Iterator[Line], folder: Path) -> None:
        try:
            super().statement(line, following, folder)
        except ClassAdParseError as error:
            if self._lacks_backslash(line):
                message = "this does not continue the line before, so HTCondor refuses it"
                self.found.append(
                    codes.REFUSED(message, self.places.statement(line), 'end that line with "\\"')
                )
                name, value = self.assignments[-1]
                joined = Macro(name, value._replace(text=f"{value.text} {line.text}"))
                self.assignments[-1] = self.macros.defined[name.lower()] = joined
            elif not (self.conditional and line.text.lower().startswith("error")):  # the author's own check
                self.refuse(error, line)

    def _lacks_backslash(self, line: Line) -> bool:
        """Whether a line that is no statement is the rest of the expression or list before it."""
        if not self.assignments:
            return False
        return bool(
            re.search(r"(&&|\|\||[<>+?,])\s*$", self.assignments[-1].value.text)
            or re.match(r"&&|\|\|", line.text)
        )

    def include(self, path: Path, cause: Line) -> None:
        if path.is_file():
            super().include(path, cause)
        else:
            self.warn(cause, "this file is not here, so what it would add is missing", Concern.SKIPPED)

    def use(self, named: Line, arguments: list[str], folder: Path) -> None:
        category, _, name = named.text.partition(":")
        if templates.BY_KEY.get(named.text.lower()) or category.lower() == "template":
            super().use(named, arguments, folder)
            return
        if named.text.lower() in templates.BY_KEY:  # it is right, though we do not apply it
            return
        known = {each.partition(":")[2]: each.replace(":", " : ") for each in templates.TEMPLATES}
        close = attributes.nearest(name, known)
        message, advice = (
            f"HTCondor 25 has no template {named.text}",
            close and f'did you mean "{known[close]}"?',
        )
        self.found.append(
            codes.REFUSED(message, self.places.find(name, named) or self.places.value(named), advice)
        )

    def assign(self, name: str, value: Line) -> None:
        key = name.lower()
        earlier = self.latest.get(key)
        differs = earlier and earlier.source == value.source and earlier.text not in ("", value.text)
        builds_on = re.search(
            rf"(?i)\(\+?({re.escape(key)}|{re.escape(key.rpartition('.')[2])})[:)]", value.text
        )
        if earlier and differs and not (builds_on or self.conditional) and self.is_setting(name):
            written = self.places.name(value)
            message = f"{written.text} is set again, so its value on line {earlier.number} is not used"
            finding = codes.SET_TWICE(message, written, _to_combine(name))
            is_meant = self.may_be_an_override(name, (value.number or 0) - (earlier.number or 0))
            self.found.append(replace(finding, severity=Severity.NOTE) if is_meant else finding)
        self.latest[key] = value
        self.earlier_values.append(self.macros.raw(name))
        if "\n" not in value.text and key != "shell" and (comment := self.comment_in(value)):
            message = f"this is part of the value of {self.places.name(value).text}, and not a comment"
            self.found.append(codes.COMMENT_IN_VALUE(message, comment, "put it on a line of its own"))
        super().assign(name, value)

    def is_setting(self, name: str) -> bool:
        """Whether it is a mistake to replace the value of a macro of this name."""
        raise NotImplementedError

    def may_be_an_override(self, name: str, lines_apart: int) -> bool:
        """Whether a value that replaces an earlier one is often meant to."""
        return False

    def comment_in(self, line: Line) -> Span | None:
        comment = next((found[1] for found in _COMMENT.finditer(line.text) if found[1]), None)
        return self.places.find(comment, line) if comment else None

    def refuse(self, error: ClassAdParseError, otherwise: Line) -> None:
        """Report a line that HTCondor refuses, unless the cause may be a value that we cannot know."""
        line = Line("", error.source, error.line) if error.line else otherwise
        statement = self.places.statement(line)
        line = line._replace(text=statement.text)
        if comment := self.comment_in(line):
            self.found = [finding for finding in self.found if finding.span != comment]
            message = "a comment cannot follow a value, so HTCondor refuses the line"
            self.found.append(codes.REFUSED(message, comment, "put it on a line of its own"))
        elif placeholder := PLACEHOLDER.search(line.text):
            message = f"{placeholder[0]} looks like a placeholder; HTCondor refuses the line as it stands"
            self.found.append(codes.NOT_CHECKED(message, statement))
        elif not self.is_unknown(line):
            self.found.append(
                codes.REFUSED(error.message, self.places.of_error(error, line), _to_mend(line.text))
            )

    def is_unknown(self, line: Line) -> bool:
        """Whether the line needs a macro whose value we cannot know."""
        seen: set[str] = set()
        written = _macros_in(line.text)
        needed = (self.macros.raw(name) for first in written for name in self.macros.needed_by(first, seen))
        texts = [line.text, *(raw.text for raw in needed if raw)]
        return any(UNKNOWN in text or "$ENV(" in text for text in texts)

    def expanded(self, name: str) -> Line | None:
        try:
            return self.macros.get(name)
        except ClassAdParseError as error:
            self.refuse(error, self.macros.raw(name) or Line(""))
            return None

    def check_expression(self, subject: Subject, value: Line) -> None:
        """Check an expression that was parsed from the expanded `value`."""
        problems = list(problems_in(subject))
        table = positions(subject.tree, value.text, old=True) if problems else {}
        for problem in problems:
            start, end = table.get(id(problem.node), (0, 0))
            others = (macro.value for macro in reversed(self.assignments))
            span = self.places.find(value.text[start:end], value, value.text[:start], others)
            self.found.append(problem.placed(span, self.places.value(value)))

    def undefined_macros(self, lines: Iterable[Line]) -> Iterator[tuple[str, Span]]:
        """The first use of each macro that nothing defines."""
        waiting = self.unknown - self.macros.defined.keys()
        for line in lines:
            for name in _macros_in(line.text):
                if name.lower() in waiting:
                    waiting.remove(name.lower())
                    yield name, self.places.find(f"$({name})", line) or self.places.value(line)

    def findings(self) -> list[Diagnostic]:
        """Return the findings, without those that only follow from another on the same line."""
        for line, message, concern in self.remarks:
            if concern is not Concern.ASSUMED and UNKNOWN not in message:
                code = codes.MISREAD if concern is Concern.MISREAD else codes.NOT_CHECKED
                self.found.append(code(message, self.places.statement(line)))
        for assignment, earlier in zip(self.assignments, self.earlier_values, strict=True):
            self.found += self._unbracketed(assignment, earlier)
        causes = {_line_of(finding) for finding in self.found if finding.code in _CAUSES}
        return [each for each in self.found if each.code not in _EFFECTS or _line_of(each) not in causes]

    def _unbracketed(self, assignment: Macro, earlier: Line | None) -> Iterator[Diagnostic]:
        for found in _BESIDE_AND.finditer(assignment.value.text):
            written, name = found[1] or found[3], found[2] or found[4]
            tree = self._tree(earlier if name.lower() == assignment.name.lower() else self.macros.raw(name))
            if tree and precedence(tree) < PRECEDENCE["&&"]:
                span = self.places.find(written, assignment.value, assignment.value.text[: found.start()])
                message = (
                    f'{written} holds "||" or "?", so the operator beside it applies to only a part of it'
                )
                yield codes.MACRO_NEEDS_PARENTHESES(
                    message, span, Fix(f"write ({written})", span, f"({written})")
                )

    def _tree(self, raw: Line | None) -> Node | None:
        try:
            return raw and expression("", raw._replace(text=self.macros.expand(raw)))
        except ClassAdParseError:
            return None


def _macros_in(text: str) -> list[str]:
    return PLAIN_REFERENCE.findall(text) + _FUNCTION_ARGUMENT.findall(text)


def _line_of(finding: Diagnostic) -> tuple[str, int] | None:
    return (finding.span.file, finding.span.line) if finding.span else None


def _to_mend(statement: str) -> str | None:
    """Advice for the commonest statements that HTCondor refuses."""
    name, equals, value = map(str.strip, statement.partition("="))
    if not equals:
        command = re.fullmatch(r"(\w+)[\s:]+(.+)", name)
        return f"write {command[1]} = {command[2]}" if command and command[1].lower() in COMMANDS else None
    if size := re.fullmatch(r"(?i)([\d.]+\s*[KMGT])(?:iB?|igs?|egs?|\w*bytes?)", value):
        return f"write {size[1].upper()}B, which is a power of 1024 here"
    if re.search("[\u2018\u2019\u201c\u201d]", value):
        return 'replace the curly quotes with "'
    if re.match(r"(?i)\+|my\.", name) and re.fullmatch(r"[\w/:@.~+-]+|[A-Za-z][\w ,]*", value):
        return f'write "{value}"'
    return None


def _to_combine(name: str) -> str:
    if name.lower() in ("requirements", "start"):
        return f"to keep both, write {name} = ($({name})) && ..."
    if re.search(r"(?i)(_files|_attrs|_list|_names)$", name):
        return f"to keep both, write {name} = $({name}), ..."
    return "remove one of the two"
