"""A request: its sources read, ranked and checked."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sgeexpr.codes.options import BAD_ARGUMENT, WRONG_COMMAND
from sgeexpr.common.diagnostics import Diagnostic, Source, Span, Word, in_order
from sgeexpr.common.files import standard_input
from sgeexpr.errors import RequestError
from sgeexpr.request import precedence, validation
from sgeexpr.request.job import STANDARD_INPUT, JobOptions, is_yes
from sgeexpr.request.lists import ResourceRequest
from sgeexpr.request.reading import (
    STDIN,
    OptionReader,
    misread_script,
    read_file,
    read_stream,
    unwanted_command,
)
from sgeexpr.request.scanner import Option
from sgeexpr.request.table import COMMANDS
from sgeexpr.request.words import COMMAND_LINE, command_line

Arguments = str | Iterable[str]
FileName = str | os.PathLike[str]
PREFIX = "#$"


@dataclass(frozen=True)
class Request(JobOptions):
    """What a submit command is asked for. Making one never raises for bad input: see `diagnostics`."""

    written: tuple[Option, ...] = field(default=(), repr=False, compare=False)  # the overridden too
    prefix: str = field(default=PREFIX, repr=False)  # of the script's directives
    read_problems: tuple[Diagnostic, ...] = field(default=(), repr=False)

    @classmethod
    def parse(cls, args: Arguments = (), *, command: str = "qsub") -> Request:
        """From what follows `command` on a command line: a text, or a list of words. Reads no file."""
        return _read(command_line(args), command, reads_files=False)

    @classmethod
    def from_script(
        cls,
        path: FileName,
        args: Arguments = (),
        *,
        defaults: Iterable[FileName] = (),
        command: str = "qsub",
    ) -> Request:
        """As `qsub ARGS PATH`. `defaults` are sge_request files, weakest first; none is read unasked."""
        script = os.fspath(path)
        name = os.path.join(os.curdir, script) if script.startswith("-") else script
        return _read(command_line(args), command, defaults=defaults, script=Word.of(name, COMMAND_LINE))

    @classmethod
    def from_text(cls, text: str, args: Arguments = (), *, name: str = STANDARD_INPUT) -> Request:
        """As `from_script`, for a script that is not saved. `name` stands for its path."""
        source = Source(STDIN if name == STANDARD_INPUT else name, text)
        return _read(command_line(args), "qsub", script=Word.of(name, COMMAND_LINE), source=source)

    @classmethod
    def from_defaults(cls, source: Source) -> Request:
        """What one sge_request file asks for by itself."""
        return _read([], "qsub", defaults=[source])

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What is wrong with the request on any cluster, apart from its resources and queues."""
        return in_order([*self.read_problems, *validation.problems(self)])

    def altered(self, args: Arguments) -> Request:
        """After `qalter ARGS`, which replaces each list that it names as a whole."""
        reader = OptionReader("qalter", reads_files=False)
        changes, _jobs = reader.command_line(command_line(args))
        for option in changes:
            if option.name == "-t":
                reader.diagnostics.append(WRONG_COMMAND("qalter cannot change a job's tasks", option.span))
        changes = [
            option for option in changes if option.name not in ("-t", "-u", "-h")
        ]  # not of the request
        return self._changed(precedence.alter(self.options, changes), changes, reader)

    def with_options(self, args: Arguments) -> Request:
        """As if these followed on a later command line: -q replaces the queues, -l adds or overrides."""
        reader = OptionReader(self.command, reads_files=False)
        changes, _ = reader.command_line(command_line(args), *self.operands[:1])
        return self._changed(precedence.merge([self.options, changes]), changes, reader)

    def without(self, *names: str) -> Request:
        """With no such options: `request.without("-q", "-masterq")`."""
        return replace(self, options=tuple(option for option in self.options if option.name not in names))

    def without_resources(self, unwanted: Iterable[ResourceRequest]) -> Request:
        """Without these of `resources`. Any weaker request for the same complex then holds."""
        spans = {resource.span for resource in unwanted}
        options = precedence.without_items(
            self.options, lambda item: item.name == "-l" and item.span in spans
        )
        return replace(self, options=tuple(options))

    def with_value(self, resource: ResourceRequest, value: str) -> Request:
        """With another value for one of `resources`, in the same place."""
        word = Word.of(f"{resource.name}={value}", COMMAND_LINE)
        options: list[Option] = []
        for option in self.options:
            items = precedence.one_by_one(option) if option.name == "-l" else []
            changed = [item._replace(args=(word,)) if item.span == resource.span else item for item in items]
            options += [option] if changed == items else changed
        return replace(self, options=tuple(options))

    def _changed(
        self, options: tuple[Option, ...], changes: Sequence[Option], reader: OptionReader
    ) -> Request:
        problems = (*self.read_problems, *reader.diagnostics)
        return replace(self, options=options, written=(*self.written, *changes), read_problems=problems)

    def __str__(self) -> str:
        return shlex.join(self.words())


def from_command_line(
    args: Arguments, *, command: str = "qsub", defaults: Iterable[FileName] = ()
) -> Request:
    """As the command itself would read it: with the script that it names (`-` is standard input)."""
    return _read(command_line(args), command, defaults=defaults)


def default_files() -> list[str]:
    """The sge_request files that qsub would read here, weakest first."""
    paths = [os.path.join(os.path.expanduser("~"), ".sge_request"), ".sge_request"]
    if root := os.environ.get("SGE_ROOT"):
        paths.insert(0, os.path.join(root, os.environ.get("SGE_CELL") or "default", "common", "sge_request"))
    return list({os.path.realpath(path): path for path in paths if os.path.isfile(path)}.values())


def _read(
    words: list[Word],
    command: str,
    *,
    reads_files: bool = True,
    defaults: Iterable[FileName | Source] = (),
    script: Word | None = None,
    source: Source | None = None,
) -> Request:
    if command not in COMMANDS:
        raise ValueError(f"command must be one of {', '.join(COMMANDS)}, not {command!r}")
    reader = OptionReader(command, reads_files=reads_files)
    given: list[Option] = []
    standing: list[Option] = []
    directives: list[Option] = []
    rest: list[Word] = []
    prefix = PREFIX
    try:
        given, rest = reader.command_line(words, script)
        for file in defaults:
            standing += reader.defaults(file if isinstance(file, Source) else read_file(os.fspath(file)))
        misread = [*misread_script(given, rest), *unwanted_command(command, rest)]
        reader.diagnostics += misread
        prefix = _prefix(given)
        if reads_files and rest and not misread and _has_directives(command, given, standing):
            source = source if source and rest[0] is script else _script(rest[0])
            directives = reader.script(source, prefix)
        else:
            source = None
    except RequestError as error:
        reader.diagnostics += error.diagnostics
    options = precedence.merge([standing, directives, given])
    if command == "qsub" and rest and not _has_directives(command, given, standing):
        reader.diagnostics += _binary_taken_back(options, rest[0].span)
    written = (*standing, *directives, *given)
    return Request(command, options, tuple(rest), source, written, prefix, tuple(reader.diagnostics))


def _prefix(given: Sequence[Option]) -> str:
    """Only the first -C counts, and only on the command line itself."""
    prefixes = (
        option.args[0].text for option in given if option.name == "-C" and option.span.file == COMMAND_LINE
    )
    return next(prefixes, PREFIX)


def _has_directives(command: str, given: Sequence[Option], standing: Sequence[Option]) -> bool:
    """The first -b decides, before any precedence."""
    binary = next((is_yes(option.args[0]) for option in (*given, *standing) if option.name == "-b"), None)
    return command in ("qsub", "qrsh") and not (command == "qrsh" if binary is None else binary)


def _binary_taken_back(options: Sequence[Option], span: Span) -> list[Diagnostic]:
    if any(option.name == "-b" and is_yes(option.args[0]) for option in options):
        return []
    return [
        BAD_ARGUMENT(
            "-b y keeps qsub from reading the script, and is then taken back", span, "leave -b y out"
        )
    ]


def _script(name: Word) -> Source:
    if name.text == STANDARD_INPUT:
        return read_stream(standard_input(), STDIN)
    return read_file(name.text, name.span)
