"""Asking the real, read-only commands. The result is a transcript, which is also a snapshot's format."""

import os
import re
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sgeexpr.codes.dumps import COMMAND_FAILED
from sgeexpr.errors import DumpError
from sgeexpr.model import Job, Kind
from sgeexpr.readers import formats
from sgeexpr.readers.documents import SNAPSHOT_END, SNAPSHOT_START, SNAPSHOT_STATUS, Document, decode
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats import job_details
from sgeexpr.readers.formats.cell import SNAPSHOT_FORMAT
from sgeexpr.readers.live import Live, Part, caller, primary_group

OBJECTS_PER_CALL = 500
MAX_DETAILED_JOBS = 2000  # of which a snapshot holds a part of `qstat -j`

# qconf's option that lists each kind, and the one that shows an object of it.
_OBJECTS = {
    "-sel": "-se",
    "-shgrpl": "-shgrp",
    "-sql": "-sq",
    "-spl": "-sp",
    "-sul": "-su",
    "-sprjl": "-sprj",
    "-suserl": "-suser",
    "-scall": "-scal",
    "-sckptl": "-sckpt",
}
_ENVIRONMENT = {"LC_ALL": "C", "SGE_SINGLE_LINE": "1", "SGE_LONG_QNAMES": "-1"}
_DEBIAN_ROOT = "/var/lib/gridengine"  # its commands run without SGE_ROOT
_THERE_IS_NONE = re.compile(r"no [a-z ]+ (?:defined|found)\s*", re.IGNORECASE)
_OBJECT_IS_GONE = re.compile(r"can't resolve hostname|does not exist|is not (?:known|an? )|^No cluster queue")
# An option on the command line replaces the same option in a file of defaults. These values filter nothing.
_NEUTRAL = {
    "qstat": {"-q": ",", "-l": ",", "-pe": ",", "-U": ",", "-g": ","},
    "qquota": {"-q": ",", "-P": ",", "-pe": ",", "-h": "*"},
}
_CANNOT_BE_UNDONE = ("-qs", "-j", "-help")
# What a snapshot keeps of `qstat -j`. The rest, such as a job's environment, may hold secrets.
_SAVED_LABELS = re.compile(
    r"job_name|owner|group|project|submission_time|execution_time|\w+_(?:resource|queue|predecessor)_list"
    r"|\w*allocation_rule|parallel_environment|checkpoint_object|job-array_tasks|task_concurrency|ar_id"
    r"|reserve|priority|error_reason"
)

Progress = Callable[[str], None]


def snapshot_text(live: Live, progress: Progress | None = None) -> str:
    """All that `live` asks for, as a snapshot. Raises DumpError if a command fails."""
    session = Session(live, progress)
    return "\n".join(
        [f"{SNAPSHOT_START} {SNAPSHOT_FORMAT}", session.settings(), session.status(), SNAPSHOT_END, ""]
    )


class Session:
    """Runs the commands. Each method returns a transcript: every command behind a prompt, then its output."""

    def __init__(self, live: Live, progress: Progress | None = None) -> None:
        self._live = live
        self._progress = progress or (lambda _: None)
        self._parts: list[str] = []
        self._consumables = "slots"
        self._has_queues = self._has_quotas = True
        self._defaults = {command: _default_options(command) for command in _NEUTRAL}

    def settings(self) -> str:
        """The configuration, with the hosts' load values."""
        self._parts = [time.strftime("snapshot_taken %Y-%m-%dT%H:%M:%S%z\n")]
        if Part.SETTINGS in self._live.parts:
            self._ask_qconf()
        return "\n".join(self._parts)

    def status(self) -> str:
        """The listings of queues, jobs and reservations."""
        live, self._parts = self._live, [SNAPSHOT_STATUS]
        users = ("-u", ",".join(live.users))
        if Part.QUEUES in live.parts:
            self._ask_queues(users)
        has_reservations = Part.RESERVATIONS in live.parts and self._ask_reservations()
        if Part.JOBS in live.parts:
            self._ask_jobs(users, has_reservations)
        for batch in _batches(live.details):
            self._save("qstat", "-j", ",".join(batch), may_lack="do not exist")
        for job in live.finished:
            self._save("qacct", "-j", job, may_lack="not found|No such file|no jobs running")
        return "\n".join([*self._parts, ""])

    def _ask_qconf(self) -> None:
        complexes = _read(self._save("qconf", "-sc")).objects[Kind.COMPLEX]
        consumables = [name for name, each in complexes.items() if each.fields.get("consumable") != "NO"]
        self._consumables = ",".join(consumables) or "slots"
        version = self._run(("qconf", "-help"))[1].partition("\n")[0]
        self._parts.append(f"$ qconf -help | head -1\n{version}\n")
        self._save("qconf", "-sconf", "global")
        self._save("qconf", "-ssconf")
        self._save("qconf", "-se", "global")
        self._save("qconf", "-ss")
        names = {show: self._save("qconf", listing).split() for listing, show in _OBJECTS.items()}
        for show, all_names in names.items():
            done = 0
            for batch in _batches(all_names):
                done += len(batch)
                self._progress(f"qconf {show}: {done} of {len(all_names)}")
                self._save_objects(show, batch)
        self._has_quotas = bool(self._save("qconf", "-srqs"))
        self._has_queues = bool(names["-sq"])
        if self._has_queues:
            self._save("qselect", may_lack="^$")  # it exits with 1 if it lists nothing
        self._parts += [*_cell_files(), _identities(names["-suser"])]

    def _ask_queues(self, users: Sequence[str]) -> None:
        if self._has_queues:
            self._save("qstat", "-f", "-F", self._consumables, "-explain", "aAcE", *users, "-s", "a")
        hides_idle_queues = "-ne" in self._defaults["qstat"]
        self._save("qhost", "-F", self._consumables, *["-q"] * hides_idle_queues)
        if self._has_quotas:
            limits = ("-l", self._consumables) if "-l" in self._defaults["qquota"] else ()
            self._save("qquota", "-xml", "-u", "*", *limits)

    def _ask_reservations(self) -> bool:
        try:
            listed = _read(self._save("qrstat", "-u", "*")).listings.reservations
        except DumpError as error:
            if isinstance(error.__cause__, FileNotFoundError):  # Grid Engine had none before 6.2
                return False
            raise
        for batch in _batches([each.id for each in listed]):
            self._save("qrstat", "-ar", ",".join(batch), may_lack="do not exist")
        return bool(listed)

    def _ask_jobs(self, users: Sequence[str], has_reservations: bool) -> None:
        listing = self._save("qstat", "-r", "-ext", "-xml", *users, "-s", "a")
        if re.search("<state>[A-Z]*h", listing):
            for holder in "uos":
                self._save("qstat", "-xml", *users, "-s", f"h{holder}")
        if Part.DETAILS in self._live.parts:
            jobs = [job for job in _read(listing).listings.jobs if has_reservations or not job.slots]
            ids = list(dict.fromkeys(job.id for job in sorted(jobs, key=_need_of_details)))
            for batch in _batches(ids[:MAX_DETAILED_JOBS]):
                self._save("qstat", "-j", ",".join(batch), may_lack="do not exist", edit=_without_secrets)

    def _save(self, *argv: str, may_lack: str = "", edit: Callable[[str], str] = str) -> str:
        """Run a command and return its output, or nothing if it says that there is no such thing."""
        argv = (*argv, *self._undoing_defaults(argv))
        command = _shortened(argv) if argv[1:2] in (("-j",), ("-ar",)) else shlex.join(argv)
        self._progress(_shortened(argv))
        status, output, complaint = self._run(argv)
        if _THERE_IS_NONE.fullmatch(answer := output + complaint):
            self._parts.append(f"$ {command}\n{answer}")
            return ""
        if status and not (may_lack and re.search(may_lack, answer)):
            raise _failure(argv, f"failed: {(complaint or output).strip()[:300] or f'exit status {status}'}")
        if status and argv[0] == "qacct":
            output = ""
        self._parts.append(f"$ {command}\n{edit(output)}")
        return output

    def _undoing_defaults(self, argv: Sequence[str]) -> Iterator[str]:
        defaults = self._defaults.get(argv[0], {})
        for option, path in defaults.items():
            if option in _CANNOT_BE_UNDONE and option not in argv:
                advice = f"take {option} out of that file"
                raise _failure(argv[:1], f"would leave out jobs and queues, as {path} holds {option}", advice)
            if option in _NEUTRAL[argv[0]]:
                yield from (option, _NEUTRAL[argv[0]][option])

    def _save_objects(self, option: str, names: Sequence[str]) -> None:
        """qconf takes many options in one call, but stops at the first object that it cannot show."""
        argv = ["qconf", *(word for name in names for word in (option, name))]
        status, output, complaint = self._run(argv)
        if not status:
            self._parts.append(f"$ {_shortened(argv)}\n{output}")
        elif not _OBJECT_IS_GONE.search(complaint):
            raise _failure(argv, f"failed: {complaint.strip()[:300] or f'exit status {status}'}")
        elif len(names) == 1:
            self._parts.append(f"$ {_shortened(argv)}\nsnapshot_failure {' '.join(complaint.split())}\n")
        else:
            self._save_objects(option, names[: len(names) // 2])
            self._save_objects(option, names[len(names) // 2 :])

    def _run(self, argv: Sequence[str]) -> tuple[int, str, str]:
        timeout = self._live.timeout
        try:
            status, output, errors = self._live.runner(argv, environment=_ENVIRONMENT, timeout=timeout)
        except TimeoutError:
            raise _failure(argv, f"timed out after {timeout:g} s", "allow longer with --timeout") from None
        except OSError as error:
            advice = "run this on a login node, after sourcing the cell's settings.sh"
            raise _failure(argv[:1], f"cannot be run: {error.strerror}", advice) from error
        output, errors = (decode(text.encode(errors="surrogateescape")) for text in (output, errors))
        return status, output, errors


def _read(output: str) -> Dump:
    dump = Dump("")
    formats.read([Document("", output)], dump)
    return dump


def _batches(names: Sequence[str]) -> Iterator[Sequence[str]]:
    return (names[start : start + OBJECTS_PER_CALL] for start in range(0, len(names), OBJECTS_PER_CALL))


def _need_of_details(job: Job) -> tuple[bool, bool, bool]:
    """Jobs in error come first, and then those that the scheduler has not ranked, as before a start time."""
    return "E" not in job.state, bool(job.slots), job.priority > 0


def _without_secrets(output: str) -> str:
    return "".join(
        f"{' '.join([label, task]).strip()}: {' '.join(text.split())}\n"
        for job in re.split(r"(?m)^={20,}\n(?=job_number:)", output)
        for label, task, text in [("job_number", "", id) for id in re.findall(r"\Ajob_number: *(\d+)", job)]
        + [entry for entry in job_details.entries(job) if _SAVED_LABELS.fullmatch(entry[0])]
    )


def _shortened(argv: Sequence[str]) -> str:
    command = shlex.join(argv[:8])
    return command if len(command) < 60 and len(argv) <= 8 else f"{shlex.join(argv[:3])[:60]} ..."


def _failure(argv: Sequence[str], what: str, advice: str | None = None) -> DumpError:
    return DumpError(COMMAND_FAILED(f"`{_shortened(argv)}` {what}", fix=advice))


def _common_folder() -> Path:
    return Path(os.environ.get("SGE_ROOT", _DEBIAN_ROOT), os.environ.get("SGE_CELL", "default"), "common")


def _lines_of(path: Path) -> list[str]:
    """A file that is absent or closed to us has none."""
    with suppress(OSError):
        return decode(path.read_bytes()).splitlines(keepends=True)
    return []


def _default_options(command: str) -> dict[str, Path]:
    """Each option in the cell's and the caller's files of defaults for a command, with its file."""
    home = Path(os.path.expanduser(f"~{caller()}"))  # the commands do not go by $HOME
    return {
        word: path
        for path in (_common_folder() / f"sge_{command}", home / f".sge_{command}")
        for line in _lines_of(path)
        for word in line.partition("#")[0].split()
        if word.startswith("-")
    }


def _cell_files() -> Iterator[str]:
    """What no command prints. A file that cannot be read is left out, and so counts as missing."""
    wanted = {
        "bootstrap": (_common_folder() / "bootstrap", r"(?:ignore_fqdn|default_domain)\s"),
        "host_aliases": (_common_folder() / "host_aliases", r"\w"),
        "/etc/hosts": (Path("/etc/hosts"), r"\s*[\w:]"),
    }
    for name, (path, start) in wanted.items():
        if lines := _lines_of(path):
            yield f"$ cat {name}\n" + "".join(line for line in lines if re.match(start, line))


def _identities(users: Sequence[str]) -> str:
    """Each user's primary group, since access lists name Unix groups."""
    groups = {user: primary_group(user) for user in (*users, caller())}
    return "".join(f"snapshot_user {user} {name}\n" for user, name in groups.items() if name)
