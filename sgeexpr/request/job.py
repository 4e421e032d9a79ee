"""What a request asks for, read off the options that hold."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property

from sgeexpr.common.diagnostics import Source, Word
from sgeexpr.request.arguments import parse_date
from sgeexpr.request.lists import QueueRequest, ResourceRequest, split_paths, split_queues, split_resources
from sgeexpr.request.ranges import ParallelRequest, TaskRange, slot_ranges, task_range
from sgeexpr.request.scanner import Option

STANDARD_INPUT = "-"
SCOPED_OPTIONS = ("-l", "-q", "-par")
PATH_OPTIONS = ("-o", "-e", "-i", "-S")
_NAMES_WITHOUT_SCRIPT = {"qsh": "INTERACTIVE", "qlogin": "QLOGIN", "qrsh": "QRLOGIN"}


@dataclass(frozen=True)
class JobOptions:
    """The options of a job that hold, and their values."""

    command: str = "qsub"
    options: tuple[Option, ...] = ()  # those that hold, weakest first
    operands: tuple[Word, ...] = ()  # the script and its arguments; for qalter and qresub, the jobs
    source: Source | None = field(default=None, repr=False)  # the script's text, if it was read

    def all(self, *names: str) -> list[Option]:
        """Return every option with one of these names, weakest first."""
        return [option for option in self.options if option.name in names]

    def last(self, name: str) -> Option | None:
        """Return the option of that name that overrides the others, or None if it is not given."""
        return self._by_name.get(name)

    def argument(self, name: str) -> Word | None:
        """The last word of an option that is given."""
        option = self.last(name)
        return option.args[-1] if option and option.args else None

    def flag(self, name: str) -> bool | None:
        """What a y/n option says, or None if it is not given."""
        word = self.argument(name)
        return None if word is None else is_yes(word)

    @cached_property
    def _by_name(self) -> dict[str, Option]:
        return {option.name: option for option in self.options}

    @cached_property
    def resources(self) -> tuple[ResourceRequest, ...]:
        """The items of the `-l` lists, weakest first.

        Those that are overridden are kept, since only a complex list can tell a name from its shortcut.
        """
        return tuple(
            resource
            for option in self.all("-l")
            for resource in split_resources(option.args[0], option.hard, option.scope)
        )

    @cached_property
    def queues(self) -> tuple[QueueRequest, ...]:
        """The items of the `-q` lists, hard and soft, in every scope."""
        return tuple(
            QueueRequest(word, option.hard, option.scope)
            for option in self.all("-q")
            for word in split_queues(option.args[0])
        )

    @property
    def master_queues(self) -> tuple[Word, ...]:
        """The items of the `-masterq` lists."""
        return tuple(word for option in self.all("-masterq") for word in split_queues(option.args[0]))

    @cached_property
    def pe(self) -> ParallelRequest | None:
        """The parallel environment and the slots that `-pe` asks for, or None for a serial job."""
        option = self.last("-pe")
        if option is None:
            return None
        name, slots = option.args
        return ParallelRequest(name, slot_ranges(slots), option.span, slots)

    @property
    def tasks(self) -> TaskRange | None:
        """The range of `-t`, or None if the job is no array job."""
        word = self.argument("-t")
        return task_range(word) if word else None

    @property
    def project(self) -> Word | None:
        """The project that `-P` names, or None."""
        return self.argument("-P")

    @property
    def start_time(self) -> float | None:
        """The time of `-a`, in seconds since 1970, or None without that option."""
        word = self.argument("-a")
        return parse_date(word.text) if word else None

    @property
    def verify(self) -> str | None:
        """The letter of -w."""
        word = self.argument("-w")
        return word.text if word else None

    @property
    def interactive(self) -> bool:
        """Whether the job must start now or not at all, and so needs an interactive queue."""
        now = self.flag("-now")
        return self.command in _NAMES_WITHOUT_SCRIPT if now is None else now

    @property
    def script(self) -> str | None:
        """The script's path, or under -b y the command."""
        return self.operands[0].text if self.operands and self.command not in ("qalter", "qresub") else None

    @property
    def script_args(self) -> tuple[str, ...]:
        """The arguments that follow the script, and are passed to it."""
        return tuple(word.text for word in self.operands[1:]) if self.script is not None else ()

    @property
    def name(self) -> str | None:
        """The job's name: that of -N, or else the script's."""
        if option := self.last("-N"):
            return option.args[0].text
        if self.script is None:
            return _NAMES_WITHOUT_SCRIPT.get(self.command)
        if self.script == STANDARD_INPUT:
            return "STDIN"
        command = self.script.partition(";")[0].partition(" ")[0] if self.command == "qrsh" else self.script
        return command.replace(os.sep, "/").rpartition("/")[2]

    def path(self, name: str) -> Word | None:
        """The path that -o, -e, -i or -S gives for hosts that have none of their own."""
        paths = [path for option in self.all(name) for host, path in split_paths(option.args[0]) if not host]
        return paths[-1] if paths else None

    @property
    def path_hosts(self) -> tuple[Word, ...]:
        """The hosts of `-o host:path` and the like. Grid Engine refuses the job unless each resolves."""
        options = self.all(*PATH_OPTIONS)
        return tuple(host for option in options for host, _ in split_paths(option.args[0]) if host)

    def words(self) -> list[str]:
        """The options as arguments for qsub, without the script."""
        words: list[str] = []
        hard, scope = True, "global"
        for option in self.options:
            if option.name in SCOPED_OPTIONS:
                if option.scope != scope:
                    words += ["-scope", scope := option.scope]
                if option.hard != hard and option.name != "-par":
                    words.append("-hard" if (hard := option.hard) else "-soft")
            words += [option.name, *(arg.text for arg in option.args)]
        return words


def is_yes(word: Word) -> bool:
    return word.text.lower() in ("y", "yes")
