"""A request: its sources read, ranked and checked."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sgeexpr.codes.options import BAD_ARGUMENT, WRONG_COMMAND
from sgeexpr.common.diagnostics import Diagnostic, Severity, Source, Span, Word, in_order
from sgeexpr.common.files import standard_input
from sgeexpr.errors import RequestError
from sgeexpr.request import precedence, validation, writing
from sgeexpr.request.job import STANDARD_INPUT, JobOptions, is_yes
from sgeexpr.request.lists import QueueRequest, ResourceRequest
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
    """The options of one job, as qsub reads them from its command line, its script and sge_request files.

    A request never changes. Reading one does not raise for bad input: the problems are in `diagnostics`.

    >>> request = Request.parse("-N fit -l h_vmem=4G -pe smp 4")
    >>> request.name, request.pe.ranges
    ('fit', ((4, 4),))
    """

    written: tuple[Option, ...] = field(default=(), repr=False, compare=False)  # the overridden too
    prefix: str = field(default=PREFIX, repr=False)  # of the script's directives
    read_problems: tuple[Diagnostic, ...] = field(default=(), repr=False)

    @classmethod
    def parse(cls, args: Arguments = (), *, command: str = "qsub") -> Request:
        """Read the arguments of qsub, or of another `command`, from one text or a list of words.

        No file is read: neither the script nor the file of `-@`.
        """
        return _read(command_line(args), command, reads_files=False)

    @classmethod
    def build(
        cls,
        *,
        name: str | None = None,
        resources: Mapping[str, writing.Value] | None = None,
        soft_resources: Mapping[str, writing.Value] | None = None,
        pe: tuple[str, writing.Slots] | None = None,
        queues: str | Iterable[str] = (),
        tasks: writing.Tasks | None = None,
        project: str | None = None,
        options: Arguments = (),
    ) -> Request:
        """Make a request from Python values. Raises `RequestError` for one that qsub would not read as given.

        A resource's value is a text, a number, a `bool` or a `timedelta`. `pe` is a parallel environment
        with its slots, which may be a range such as `(4, 8)`. `tasks` is the first and last task of an
        array, and perhaps the step. `options` holds any other options of qsub.

        >>> print(Request.build(name="fit", resources={"h_vmem": "4G", "h_rt": 3600}, pe=("smp", 4)))
        -N fit -l h_vmem=4G,h_rt=3600 -pe smp 4
        """
        words = [] if name is None else ["-N", name]
        words += ["-l", writing.resource_list(resources)] if resources else []
        words += ["-soft", "-l", writing.resource_list(soft_resources), "-hard"] if soft_resources else []
        words += ["-pe", pe[0], writing.range_text(pe[1])] if pe else []
        words += ["-q", listed] if (listed := writing.queue_list(queues)) else []
        words += [] if tasks is None else ["-t", writing.range_text(tasks)]
        words += [] if project is None else ["-P", project]
        request = cls.parse([*words, *(word.text for word in command_line(options))])
        request._raise_for_errors()
        return request

    @classmethod
    def from_script(
        cls,
        path: FileName,
        args: Arguments = (),
        *,
        defaults: Iterable[FileName] = (),
        command: str = "qsub",
    ) -> Request:
        """Read a job script, as `qsub ARGS PATH` does.

        `defaults` names sge_request files, weakest first. No other such file is read.
        """
        script = os.fspath(path)
        name = os.path.join(os.curdir, script) if script.startswith("-") else script
        return _read(command_line(args), command, defaults=defaults, script=Word.of(name, COMMAND_LINE))

    @classmethod
    def from_text(cls, text: str, args: Arguments = (), *, name: str = STANDARD_INPUT) -> Request:
        """Read the text of a job script that is not saved. `name` stands for its path."""
        source = Source(STDIN if name == STANDARD_INPUT else name, text)
        return _read(command_line(args), "qsub", script=Word.of(name, COMMAND_LINE), source=source)

    @classmethod
    def from_defaults(cls, source: Source) -> Request:
        """Read what one sge_request file asks for by itself."""
        return _read([], "qsub", defaults=[source])

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What is wrong with the request on any cluster, apart from its resources and queues."""
        return in_order([*self.read_problems, *validation.problems(self)])

    @property
    def unread_script(self) -> Word | None:
        """The script's name, if qsub would read its directives and they are not in this request."""
        has_directives = self.script is not None and _has_directives(self.command, self.options, ())
        return self.operands[0] if has_directives and self.source is None else None

    def altered(self, args: Arguments) -> Request:
        """Return the request after `qalter ARGS`, which replaces each list that it names as a whole."""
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
        """Return the request with more options: `-q` replaces the queues, and `-l` adds or overrides."""
        reader = OptionReader(self.command, reads_files=False)
        changes, _ = reader.command_line(command_line(args), *self.operands[:1])
        return self._changed(precedence.merge([self.options, changes]), changes, reader)

    def without(self, *names: str) -> Request:
        """Return the request without the named options, as in `request.without("-q", "-masterq")`."""
        return replace(self, options=tuple(option for option in self.options if option.name not in names))

    def without_resources(self, unwanted: Iterable[ResourceRequest]) -> Request:
        """Return the request without some of its `resources`. A weaker request for each then holds."""
        spans = {resource.span for resource in unwanted}
        options = precedence.without_items(
            self.options, lambda item: item.name == "-l" and item.span in spans
        )
        return replace(self, options=tuple(options))

    def with_value(self, resource: str | ResourceRequest, value: writing.Value) -> Request:
        """Return the request with another value for a resource, given by name or as one of `resources`.

        A name that the request lacks is added as a hard request.

        >>> print(Request.parse("-l h_vmem=4G -cwd").with_value("h_vmem", "8G"))
        -l h_vmem=8G -cwd
        """
        name = resource if isinstance(resource, str) else resource.name.text
        word = Word.of(writing.resource_list({name: value}), COMMAND_LINE)
        named = (each for each in self.resources if each.name.text == name)
        spans = {each.span for each in named} if isinstance(resource, str) else {resource.span}
        if not spans:
            return self.with_options(["-l", word.text])
        options: list[Option] = []
        for option in self.options:
            items = precedence.one_by_one(option) if option.name == "-l" else []
            changed = [item._replace(args=(word,)) if item.span in spans else item for item in items]
            options += [option] if changed == items else changed
        return replace(self, options=tuple(options))

    def header(self) -> str:
        """Return the `#$` lines of a script that makes this request.

        Raises `RequestError` if the request has an error, or if qsub would read other options from the lines.

        >>> print(Request.parse("-l h_rt=1:00:00 -o 'my log' -soft -q fast.q").header(), end="")
        #$ -l h_rt=1:00:00
        #$ -o "my log"
        #$ -soft -q fast.q
        """
        self._raise_for_errors()
        text = "".join(f"{line}\n" for line in writing.directives(self.options))
        if Request.from_text(text).words() != self.words():
            writing.unwritable(f"a script's #$ lines cannot make the request {self}")
        return text

    def to_dict(self) -> dict[str, object]:
        """Return the request as plain data for JSON. `Request.parse` reads its `args` back."""
        pe, tasks = self.pe, self.tasks
        return {
            "args": self.words(),
            "name": self.name if self.last("-N") or self.script != STANDARD_INPUT else None,
            "resources": [
                {"name": each.name.text, "value": each.value and each.value.text, **_standing(each)}
                for each in self.resources
            ],
            "queues": [{"name": each.word.text, **_standing(each)} for each in self.queues],
            "master_queues": [word.text for word in self.master_queues],
            "pe": pe and {"name": pe.name.text, "ranges": [list(each) for each in pe.ranges]},
            "tasks": tasks and {"first": tasks.first, "last": tasks.last, "step": tasks.step},
            "project": self.project and self.project.text,
            "script": None if self.script == STANDARD_INPUT else self.script,
            "script_args": list(self.script_args),
        }

    def _raise_for_errors(self) -> None:
        if errors := [each for each in self.diagnostics if each.severity is Severity.ERROR]:
            raise RequestError(*errors)

    def _changed(
        self, options: tuple[Option, ...], changes: Sequence[Option], reader: OptionReader
    ) -> Request:
        problems = (*self.read_problems, *reader.diagnostics)
        return replace(self, options=options, written=(*self.written, *changes), read_problems=problems)

    def __str__(self) -> str:
        return shlex.join(self.words())


def _standing(item: ResourceRequest | QueueRequest) -> dict[str, object]:
    return {"hard": item.hard, "scope": item.scope}


def from_command_line(
    args: Arguments, *, command: str = "qsub", defaults: Iterable[FileName] = ()
) -> Request:
    """Read a command's arguments and the script that they name, which is standard input for `-`."""
    return _read(command_line(args), command, defaults=defaults)


def as_request(request: Request | Arguments | os.PathLike[str]) -> Request:
    """The request that a caller of `check` or `translate` means.

    A path object is a job script. A whole command line, such as `qsub -l gpu=1 job.sh`, is read with its
    script if that file exists. Any other text or list is qsub's arguments, and no file is read.
    """
    if isinstance(request, Request):
        return request
    if isinstance(request, os.PathLike):
        return Request.from_script(request)
    words = command_line(request)
    parsed = _read(words, "qsub", reads_files=False)
    if words and _command_of(words[0]) and (script := parsed.unread_script) and os.path.isfile(script.text):
        return _read(words, "qsub")
    return parsed


def _command_of(word: Word) -> str | None:
    name = word.text.rpartition("/")[2]
    return name if name in COMMANDS else None


def default_files() -> list[str]:
    """Return the sge_request files that qsub would read here, weakest first."""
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
    if words and (named := _command_of(words[0])) and command in ("qsub", named):
        words, command = words[1:], named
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
    """The prefix of directives. Only the first -C counts, and only on the command line itself."""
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
