"""Lint a submit file, by making a sample of its jobs as `condor_submit` would."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from classad.config.configuration import Config
from classad.errors import ClassAdParseError
from classad.linter import codes, commands, macros
from classad.linter.expressions import role_of
from classad.linter.places import Places
from classad.linter.statements import PLACEHOLDER, LintReader
from classad.linter.subject import UNKNOWN, Role, Slots, Subject
from classad.macros.lines import Concern, Line
from classad.macros.table import Macro, expression
from classad.submit import vocabulary
from classad.submit.files import NO_EXECUTABLE
from classad.submit.queue import Queue
from classad.submit.reader import SubmitReader
from classad.syntax.nodes import Entries, Literal
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Source, Span

_ITEMS_TRIED, _STEPS_TRIED, _MOST_REFUSALS = 200, 2, 50
_MOST_MEMORY = 2 * 1024**2


class _Size(NamedTuple):
    """The unit of a bare number, and how small an amount has to be for a warning and for a note."""

    unit: str
    too_small: int
    small: int


_MEMORY, _DISK = _Size("MiB", 32, 100), _Size("KiB", 8 * 1024, 100 * 1024)
_SIZES = {  # by the command's name without underscores
    **dict.fromkeys(["requestmemory", "gpusminimummemory", "retryrequestmemory"], _MEMORY),
    "requestdisk": _DISK,
}


def lint_submit(source: Source, slots: Slots | None, config: Config | None) -> list[Diagnostic]:
    settings = (Config(env={}) if config is None else config).macros.seen_by("submit")
    return SubmitLinter(settings, {}, source.name, "user", metronome=False).lint(source, slots)


def _command_without_bar(queue: Queue, places: Places) -> Iterator[Diagnostic]:
    if queue.listed is None and re.fullmatch(r"(seq|ls|cat|find|echo)\s.*[^|]", queue.argument):
        span = places.find(queue.argument, queue.statement) or places.statement(queue.statement)
        yield codes.REFUSED(
            "this is taken as the name of a file", span, 'to run it as a command, end it with "|"'
        )


class SubmitLinter(LintReader, SubmitReader):
    """Reads one submit file, and checks each job as it is made."""

    def lint(self, source: Source, slots: Slots | None) -> list[Diagnostic]:
        self.begin(source)
        self.slots = slots
        self.size_of = lambda path: 0
        self.queues: list[Queue] = []
        self.checked: set[Line] = set()
        self.written: set[str] = set()  # the files that the jobs so far write to
        try:
            self.read(source.text, source.name, self.folder)
        except ClassAdParseError as error:  # of `if` and `endif`, after which nothing is sure
            self.refuse(error, Line(""))
            return self.found
        if self.queued:
            self.found += self._after_the_last_queue()
        else:
            end = len(source.text.rstrip())
            place = Span(source, source.text.rfind("\n", 0, end) + 1, end)
            self.found.append(codes.INCOMPLETE("no job is submitted", place, 'end the file with "queue"'))
            self.enqueue(Line(""), iter([]))
        self.found += [*macros.unused(self), *macros.undefined(self)]
        queued = {name.lower() for queue in self.queues for name in queue.names}
        for assignment in self.assignments:
            self.found += commands.shell_variables(assignment, self.places, queued)
            self.found += commands.common_mistakes(assignment, self.places)
            self.found += commands.gpu_properties(assignment, self.places)
        return self.findings()

    def is_setting(self, name: str) -> bool:
        return vocabulary.is_command(name, self.extended_commands)

    def enqueue(self, statement: Line, following: Iterator[Line]) -> None:
        self.latest.clear()
        try:
            super().enqueue(statement, following)
        except ClassAdParseError as error:
            self.refuse(error, statement)
            self.unknown.clear()  # the statement may have been meant to set them
            super().enqueue(statement._replace(text=""), iter([]))

    def rows(self, queue: Queue) -> Iterable[dict[str, str]]:
        """A sample of the jobs. Two made-up items stand for those of a file or a command that is not here."""
        self.queues.append(queue)
        chosen = []
        with suppress(ClassAdParseError):
            chosen = queue.items(self, self.folder)[:_ITEMS_TRIED]
        self.items_are_made_up = not chosen
        if not chosen:
            self.found += _command_without_bar(queue, self.places)
            chosen = [dict.fromkeys([*queue.names, "ItemIndex", "Row"], f"{UNKNOWN}{row}") for row in (0, 1)]
            if queue.table is not None:
                self.warn(
                    queue.statement, "the table is not here, so its columns are unknown", Concern.SKIPPED
                )
        self.unknown -= {name.lower() for name in chosen[0]}
        steps = range(min(queue.steps, _STEPS_TRIED) if UNKNOWN not in str(queue.steps) else 1)
        return [item | {"Step": str(step)} for item in chosen for step in steps or [0]]

    def add_job(self, statement: Line) -> None:
        """Make the job without the lines that HTCondor refuses, and check it."""
        defined, dropped = dict(self.macros.defined), list[str]()
        job: Entries = {}
        while not job and len(dropped) < _MOST_REFUSALS:
            try:
                super().add_job(statement)
                job = self.jobs[-1].entries
            except ClassAdParseError as error:
                if statement.number and not any(name in error.message for name in dropped):
                    self._refuse_job(error, statement)
                at_fault = [
                    key
                    for key, (_, value) in self.macros.defined.items()
                    if (value.source, value.number) == (error.source, error.line)
                ]
                if error.message == NO_EXECUTABLE and "executable" not in dropped:
                    self.macros.defined["executable"] = Macro("executable", Line(UNKNOWN))
                    dropped.append("executable")
                elif at_fault and error.line != statement.number:
                    dropped.append(self.macros.defined.pop(at_fault[0]).name.lower())
                else:
                    break
        used = set(self.macros.used)
        self._check_values(job)
        self.macros.defined, self.macros.used = defined, used  # what only a check expands is still unused
        self.found += self._shared_files(job)

    def _refuse_job(self, error: ClassAdParseError, statement: Line) -> None:
        """Report why a job is refused, unless what it lacks is misspelt or may be in an unread part."""
        if re.search(r"has no|needs", error.message):
            meant = filter(None, (macros.meant_command(macro.name, self) for macro in self.assignments))
            if not self.is_complete or any(name in error.message for name in meant):
                return
        if error.message != NO_EXECUTABLE:
            self.refuse(error, statement)
        elif "interactive" not in (self.places.main.name + self.places.main.text).lower():
            # A file for `condor_submit -interactive` needs no executable.
            self.found.append(codes.INCOMPLETE(error.message, self.places.statement(statement)))

    def _check_values(self, job: Entries) -> None:
        may_gain_attributes = {"wantioproxy", "hookkeyword"} & job.keys()  # from condor_chirp or a hook
        is_whole = self.is_complete and bool(job) and not may_gain_attributes
        own_macros = [key for key in self.macros.defined if not self.is_setting(key)]
        for key, macro in list(self.macros.defined.items()):
            role, is_attribute = role_of(key), key.startswith("my.")
            size = _SIZES.get(key.replace("_", ""))
            if vocabulary.CUSTOM_REQUEST.fullmatch(key):
                role = Role.VALUE if macro.value.text.startswith('"') else Role.AMOUNT
            is_expression = (
                is_attribute
                or key in vocabulary.EXPRESSIONS
                or (role is not Role.VALUE and self.is_setting(key))
            )
            value = self.expanded(key) if is_expression or size else None
            if value is None or value in self.checked:
                continue
            self.checked.add(value)
            if (
                size
                and re.fullmatch(r"[0-9]{1,30}(\.[0-9]+)?", value.text.strip())
                and UNKNOWN not in value.text
            ):
                self.found += self._bare_size(macro, value.text.strip(), size)
            try:
                tree = expression(macro.name, value)
            except ClassAdParseError:  # it is a size with a unit, or was refused already
                tree = Literal(0)
            name = "+" + macro.name[3:] if is_attribute else macro.name
            if is_expression and not PLACEHOLDER.fullmatch(value.text):  # `{cores}` also reads as a list
                subject = Subject(name, tree, role, job, True, value.text, self.slots, is_whole, own_macros)
                self.check_expression(subject, value)

    def _bare_size(self, macro: Macro, number: str, size: _Size) -> Iterator[Diagnostic]:
        amount = float(number) if "." in number else int(number)
        if 0 < amount < size.small or (size is _MEMORY and amount > _MOST_MEMORY):
            likely = number + ("GB" if amount < 100 else "MB" if amount < size.small else "KB")
            if amount > _MOST_MEMORY * 1024 // 4:  # it would be too much even in KiB, so bytes were meant
                likely = f"{amount / 1024**3:.3g}GB"
            span = self.places.value(macro.value)
            advice = f"give a unit, as in {likely}"
            fix = Fix(advice, span, likely) if span.text == number else Fix(advice)
            finding = codes.NO_UNIT(f"with no unit, {macro.name} asks for {amount:,} {size.unit}", span, fix)
            may_be_meant = size.too_small < amount < size.small
            yield replace(finding, severity=Severity.NOTE) if may_be_meant else finding

    def _shared_files(self, job: Entries) -> Iterator[Diagnostic]:
        def text_of(key: str) -> str:
            node = job[key].node if key in job else None
            return str(node.value) if isinstance(node, Literal) else ""

        written = set()
        for command, key in (("output", "out"), ("error", "err")):
            value, name = self.macros.raw(command) or self.macros.raw("std" + command[:3]), text_of(key)
            is_remapped = os.path.basename(name) in text_of("transferoutputremaps")
            if value is None or name == "/dev/null" or is_remapped or "outputdestination" in job:
                continue
            unknowable = r"\$[\w$]" if self.items_are_made_up else r"\$\$|\$RANDOM"
            if re.search(unknowable, value.text) or PLACEHOLDER.search(name):
                continue
            path, span = os.path.normpath(os.path.join(text_of("iwd"), name)), self.places.value(value)
            if path == os.path.normpath(text_of("userlog")):
                yield codes.LOG_IS_OUTPUT(
                    f"the log and the job's {command} are one file", span, "give the log a name of its own"
                )
            if path in self.written:
                advice = "put $(Process) in the name"
                yield codes.SHARED_OUTPUT(
                    f"several jobs write their {command} to this one file", span, advice
                )
            written.add(path)
        self.written |= written

    def _after_the_last_queue(self) -> Iterator[Diagnostic]:
        late = [value for key, value in self.latest.items() if self.is_setting(key)]
        if late:
            message = 'this comes after the last "queue", so it applies to no job'
            yield codes.MISREAD(message, self.places.statement(late[0]), 'move it above "queue"')
