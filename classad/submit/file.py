"""A submit file."""

from __future__ import annotations

import getpass
import os
import re
import time
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from classad import limits
from classad.api.ad import ClassAd
from classad.config.configuration import Config
from classad.errors import ClassAdParseError
from classad.formats.source import clean_text, read_text, source_name
from classad.macros.lines import Line
from classad.macros.statements import Reader, whole
from classad.macros.table import NAME, Macro, Macros, items
from classad.submit import queue
from classad.submit.commands import apply_commands
from classad.submit.draft import Draft
from classad.submit.files import kibibytes
from classad.submit.requirements import apply_requests, apply_requirements

_FROM_CONFIG = ("ARCH", "OPSYS", "OPSYSANDVER", "OPSYSVER", "OPSYSMAJORVER", "SPOOL")
_CONFIG_ONLY = re.compile(r"(?i)\$\((MINUTE|HOUR)\)")


class Submit:
    """The jobs of a submit file, with the attributes and the `Requirements` that `condor_submit` gives.

    `config` is the submitting machine's configuration, `owner` the user, and `env` the environment.
    `metronome` turns on Metronome's `append_requirements` and `++name`.
    `jobs` lists the ads, and `warnings` what was skipped.
    """

    def __init__(
        self,
        text: str,
        config: Config | None = None,
        *,
        owner: str | None = None,
        env: Mapping[str, str] | None = None,
        metronome: bool = False,
        path: str | None = None,
    ) -> None:
        """`path` names the file that the text is from, for messages and for relative names."""
        env = os.environ if env is None else env
        config = Config(env=env) if config is None else config
        reader = _SubmitReader(config.macros.seen_by("submit"), env, path, owner or _user(), metronome)
        try:
            reader.read(whole(clean_text([text], path), path), path, reader.folder)
            reader.finish()
        except ClassAdParseError as error:
            cause = next((f" ({remark})" for _, remark in reader.slips()), "")
            where = error.source, error.line, error.column, error.excerpt
            raise ClassAdParseError(error.message + cause, *where) from None
        self.jobs = reader.jobs
        self.warnings = list(dict.fromkeys(reader.warnings))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        config: Config | None = None,
        *,
        owner: str | None = None,
        env: Mapping[str, str] | None = None,
        metronome: bool = False,
    ) -> Submit:
        text = whole(read_text(path), source_name(path))
        return cls(text, config, owner=owner, env=env, metronome=metronome, path=source_name(path))


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # no name goes with this user id
        return "nobody"


class _SubmitReader(Reader):
    def __init__(
        self, config: Macros, env: Mapping[str, str], path: str | None, owner: str, metronome: bool
    ) -> None:
        self.now = int(time.time())
        built_in = {name: value.text for name in _FROM_CONFIG if (value := config.get(name))}
        built_in |= {
            "IsLinux": "1",
            "IsWindows": "0",
            "SUBMIT_FILE": path or "",
            "SUBMIT_TIME": str(self.now),
        }
        built_in |= zip(("YEAR", "MONTH", "DAY"), time.strftime("%Y %m %d").split(), strict=True)
        super().__init__(Macros(built_in, env))
        self.config, self.path, self.owner, self.metronome = config, path, owner, metronome
        self.folder = Path(path or "").parent
        self.jobs: list[ClassAd] = []
        self.size_of = cache(kibibytes)  # most jobs of a file have the same inputs
        self.queued = False
        self.cluster = self.process = 0
        self.executable: Line | None = None

    def statement(self, line: Line, following: Iterator[Line], folder: Path) -> None:
        if statement := queue.QUEUE.fullmatch(line.text):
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

    def enqueue(self, statement: Line, following: Iterator[Line]) -> None:
        self.queued = True
        executable = self.macros.raw("executable")
        if not self.cluster or (executable and executable.text) != (self.executable and self.executable.text):
            self.cluster, self.process, self.executable = self.cluster + 1, 0, executable
        defined, before = dict(self.macros.defined), len(self.jobs)
        for row in queue.rows(statement, following, self, self.folder):
            if len(self.jobs) == limits.MAX_QUEUED_JOBS:
                self.warn(statement, f"only the first {limits.MAX_QUEUED_JOBS:,} jobs are read")
                break
            for name, text in row.items():
                self.macros.defined[name.lower()] = Macro(name, statement._replace(text=text))
            self.jobs.append(self.job(statement))
            self.process += 1
        self.macros.defined = defined
        if len(self.jobs) == before:
            self.warn(statement, "this queues no job")

    def job(self, statement: Line) -> ClassAd:
        cluster, process = Line(str(self.cluster)), Line(str(self.process))
        self.macros.defaults.update(cluster=cluster, clusterid=cluster, process=process, procid=process)
        self.macros.defaults["jobid"] = Line(f"{self.cluster}.{self.process}")
        job = Draft(self.macros, self.config, statement, self.metronome)
        domain = job.setting("UID_DOMAIN")
        job.set(ClusterId=self.cluster, ProcId=self.process, QDate=self.now, EnteredCurrentStatus=self.now)
        job.set(Owner=self.owner, User=domain and f"{self.owner}@{domain.text}")
        apply_commands(job, self.folder, self.size_of)
        apply_requests(job, self.jobs[-self.process].entries if self.process else {})
        self.add_own_attributes(job)
        if "Requirements" not in job:
            apply_requirements(job)
        return ClassAd.from_entries(job.entries)

    def add_own_attributes(self, job: Draft) -> None:
        """Those that the site gives every job, then the file's `+Name` and `MY.Name`."""
        for listed in filter(None, map(job.setting, ("SUBMIT_ATTRS", "SUBMIT_EXPRS"))):
            for name in items(listed.text):
                job.set_expression(name.lstrip("+"), job.setting(name.lstrip("+")))
        for key, macro in self.macros.defined.items():
            if key.startswith("my.") and len(key) > 3:
                job.set_expression(macro.name[3:], job.command(key) or Line("undefined"))

    def slips(self) -> Iterator[tuple[Line, str]]:
        """The values that use a macro of the configuration, which a submit file does not see."""
        for macro in self.macros.defined.values():
            for name in _CONFIG_ONLY.findall(macro.value.text):
                if name.lower() not in self.macros.defined:
                    yield macro.value, f"$({name}) is empty here: only the configuration defines it"

    def finish(self) -> None:
        for slip in self.slips():
            self.warn(*slip)
        if not self.queued:
            self.enqueue(Line("", self.path), iter([]))
            self.warn(Line(""), 'there is no "queue" statement; the file is read as if it ended in one')
        for key, macro in self.macros.defined.items():
            if self.jobs and key not in self.macros.used:
                self.warn(macro.value, f"{macro.name} has no effect{_why_unused(key)}")


def _why_unused(key: str) -> str:
    if key == "requirements":
        return ": the attribute Requirements is set directly"
    if key.startswith(("gpus_minimum_", "gpus_maximum_", "require_gpus")):
        return " without request_gpus"
    return " here: it is not a command that we know, and no job uses it as a macro"
