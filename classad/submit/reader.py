"""Carry out the statements of a submit file, making a job ad for each job that it queues."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path

from classad import limits
from classad.api.ad import ClassAd
from classad.macros.lines import Concern, Line, Remark
from classad.macros.statements import Reader
from classad.macros.table import NAME, Macro, Macros, expression, items
from classad.submit.commands import command_steps
from classad.submit.draft import Draft
from classad.submit.files import kibibytes
from classad.submit.queue import QUEUE, Queue, parse_queue
from classad.submit.requirements import apply_requests, apply_requirements
from classad.submit.steps import Steps
from classad.submit.vocabulary import is_command
from classad.syntax.nodes import Literal, Node

_FROM_CONFIG = ("ARCH", "OPSYS", "OPSYSANDVER", "OPSYSVER", "OPSYSMAJORVER", "SPOOL")
_CONFIG_ONLY = re.compile(r"(?i)\$\((MINUTE|HOUR)\)")
_TEMPLATE_ARGUMENT = re.compile(r"\$\((\d{1,3})([?+#]?)(?::([^()]*+))?\)")
_BUILT_IN = {
    "IsLinux": "1",
    "IsWindows": "0",
    "JobId": "$(ClusterId).$(ProcId)",
    "Request_Cpus": "$(RequestCpus:)",
    "Request_Memory": "$(RequestMemory:)",
    **dict.fromkeys(["Cluster", "ClusterId"], "1"),
    **dict.fromkeys(["Process", "ProcId", "Step", "Row", "ItemIndex"], "0"),
    **dict.fromkeys(["Node", "Item"], ""),
}


class SubmitReader(Reader):
    """Reads one submit file under the configuration `config`. The ads collect in `jobs`."""

    def __init__(
        self, config: Macros, env: Mapping[str, str], path: str | None, owner: str, metronome: bool
    ) -> None:
        self.now = int(time.time())
        built_in = {name: value.text if (value := config.get(name)) else "" for name in _FROM_CONFIG}
        built_in |= _BUILT_IN | {"SUBMIT_FILE": path or "", "SUBMIT_TIME": str(self.now)}
        built_in |= zip(("YEAR", "MONTH", "DAY"), time.strftime("%Y %m %d").split(), strict=True)
        super().__init__(Macros(built_in, env))
        self.config, self.path, self.owner, self.metronome = config, path, owner, metronome
        self.folder = Path(path or "").parent
        self.jobs: list[ClassAd] = []
        self.size_of: Callable[[str], int] = cache(kibibytes)  # most jobs have the same inputs
        self.queued = False
        self.cluster = self.process = 0
        self.executable: Line | None = None
        self._steps = Steps([])

    def statement(self, line: Line, following: Iterator[Line], folder: Path) -> None:
        if statement := QUEUE.fullmatch(line.text):
            self.enqueue(line._replace(text=statement[1] or ""), following)
        else:
            super().statement(line, following, folder)

    def name(self, target: Line, operator: str) -> str:
        name = self.macros.expand(target)
        plain = name.lstrip("+")
        pluses = len(name) - len(plain)
        if operator == ":" or pluses > 2 or (pluses and operator == "@=") or not re.fullmatch(NAME, plain):
            raise target.error(f'expected "command = value" or "queue", found "{name[:60]} {operator}"')
        if not self.metronome and (pluses == 2 or name.lower() == "append_requirements"):
            self.warn(target, f"{name} is Metronome's syntax, which condor_submit ignores")
            self.macros.used.add(name.lower())
            return name
        return "MY." + plain if pluses else name

    def other(self, line: Line) -> None:
        raise line.error(f'expected "command = value" or "queue", found "{line.text[:60]}"')

    def use(self, named: Line, arguments: list[str], folder: Path) -> None:
        """`use TEMPLATE : name` reads the lines that the configuration gives as `SUBMIT_TEMPLATE_name`."""
        category, _, name = named.text.partition(":")
        template = self.config.raw(f"SUBMIT_TEMPLATE_{name}") if category.lower() == "template" else None
        if template:
            text = _TEMPLATE_ARGUMENT.sub(lambda found: _argument(found, arguments), template.text)
            self.read_nested(text, f"<{named.text}>", folder, named)
        else:
            super().use(named, arguments, folder)

    def enqueue(self, statement: Line, following: Iterator[Line]) -> None:
        self.queued = True
        executable = self.macros.raw("executable")
        if not self.cluster or (executable and executable.text) != (self.executable and self.executable.text):
            self.cluster, self.process, self.executable = self.cluster + 1, 0, executable
        queue = parse_queue(statement._replace(text=self.macros.expand(statement)), following)
        defined = dict(self.macros.defined)
        try:
            for row in self.rows(queue):
                for name, text in row.items():
                    self.macros.defined[name.lower()] = Macro(name, statement._replace(text=text))
                self.add_job(statement)
        finally:
            self.macros.defined = defined

    def rows(self, queue: Queue) -> Iterable[dict[str, str]]:
        """The macros that the statement sets for each of its jobs. Too many are refused at once."""
        chosen = queue.items(self, self.folder)
        total = len(self.jobs) + queue.steps * len(chosen)
        if total > limits.MAX_QUEUED_JOBS:
            raise queue.statement.error(
                f"the file queues {total:,} jobs, and the limit is {limits.MAX_QUEUED_JOBS:,}:"
                " try it with a smaller number"
            )
        if total == len(self.jobs):
            self.warn(queue.statement, "this queues no job")
        return (item | {"Step": str(step)} for item in chosen for step in range(queue.steps))

    def add_job(self, statement: Line) -> None:
        cluster, process = Line(str(self.cluster)), Line(str(self.process))
        self.macros.defaults.update(cluster=cluster, clusterid=cluster, process=process, procid=process)
        job = Draft(self.macros, self.config, statement, self.metronome)
        if self.process < 2:  # the first job of a cluster has none to take its requests from
            first = self.jobs[-1].entries if self.process else {}
            commands = command_steps(self.folder, self.size_of)
            requests = partial(apply_requests, cluster=first)
            self._steps = Steps(
                [self._add_owner, *commands, requests, self._add_own_attributes, apply_requirements]
            )
        job.set(ClusterId=self.cluster, ProcId=self.process)
        self._steps.apply(job)
        self.jobs.append(ClassAd.from_entries(job.entries))
        self.process += 1

    def _add_owner(self, job: Draft) -> None:
        domain = job.setting("UID_DOMAIN")
        job.set(QDate=self.now, EnteredCurrentStatus=self.now)
        job.set(Owner=self.owner, User=domain and f"{self.owner}@{domain.text}")

    def _add_own_attributes(self, job: Draft) -> None:
        """Those of the site's own commands, those that it gives every job, then `+Name` and `MY.Name`."""
        for name, example in self.extended_commands.values():
            match example:
                case Literal(str()):
                    job.set(**{name: (text := job.text(name)) and text.strip('"')})
                case _:
                    job.set_expression(name, job.command(name))
        for listed in filter(None, map(job.setting, ("SUBMIT_ATTRS", "SUBMIT_EXPRS"))):
            for name in items(listed.text):
                job.set_expression(name.lstrip("+"), job.setting(name.lstrip("+")))
        for key, macro in self.macros.defined.items():
            if key.startswith("my.") and len(key) > 3:
                job.set_expression(macro.name[3:], job.command(key) or Line("undefined"))

    @cached_property
    def extended_commands(self) -> dict[str, tuple[str, Node]]:
        """The site's `EXTENDED_SUBMIT_COMMANDS`, each with a value that shows its type."""
        value = self.config.get("EXTENDED_SUBMIT_COMMANDS") or Line("")
        return {
            name.lower(): (name, expression(name, value._replace(text=text)))
            for name, text in re.findall(r"(?m)^\s*(\w+)\s*=(.+)", value.text)
        }

    def macros_of_the_configuration(self) -> Iterator[Remark]:
        """A remark for each value that uses such a macro, which a submit file does not see."""
        for macro in self.macros.defined.values():
            for name in _CONFIG_ONLY.findall(macro.value.text):
                if name.lower() not in self.macros.defined:
                    yield Remark(macro.value, f"$({name}) is empty here: only the configuration defines it")

    def finish(self) -> None:
        self.remarks += self.macros_of_the_configuration()
        if not self.queued:
            self.enqueue(Line("", self.path), iter([]))
            message = 'there is no "queue" statement; the file is read as if it ended in one'
            self.warn(Line(""), message, Concern.ASSUMED)
        for key, macro in self.macros.defined.items():
            if self.jobs and key not in self.macros.used and (why := self.why_unused(key)):
                self.warn(macro.value, f"{macro.name} has no effect{why}")

    def why_unused(self, key: str) -> str | None:
        """Why no job has read this macro; or None for a command that sets no attribute here."""
        if key == "requirements" and "my.requirements" in self.macros.defined:
            return ": the attribute Requirements is set directly"
        if key.startswith(("gpus_minimum_", "gpus_maximum_", "require_gpus")) and is_command(key):
            return None if any("RequestGPUs" in job for job in self.jobs) else " without request_gpus"
        if is_command(key, self.extended_commands):
            return None
        return " here: it is not a command that we know, and no job uses it as a macro"


def _argument(found: re.Match[str], arguments: list[str]) -> str:
    """`$(2)` is a template's second argument, `$(2+)` those from it on, and `$(2?)` whether it is given."""
    position, mark, default = int(found[1]), found[2], found[3] or ""
    chosen = arguments[max(position - 1, 0) : None if mark == "+" or not position else position]
    if mark == "#":
        return str(len(arguments))
    return str(int(any(chosen))) if mark == "?" else ",".join(chosen) or default
