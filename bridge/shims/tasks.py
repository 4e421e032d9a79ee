"""An HTCondor job as Grid Engine would see it: a whole job, or one task of an array."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote

from bridge.shims.lines import matches

if TYPE_CHECKING:
    from sgeexpr.request import Request

IDLE, RUNNING, REMOVED, COMPLETED, HELD, SUSPENDED = 1, 2, 3, 4, 5, 7  # values of JobStatus
ZOMBIE = 0  # in place of one, for a finished job that `qstat -s z` lists

# The attributes that qsub gives a job. Those that hold users' text are `packed`.
NAME, WORDS, ORIGIN = "SgeName", "SgeWords", "SgeOrigin"
TASKS, SLOTS, QUEUE, START_TIME = "SgeTasks", "SgeSlotCount", "SgeGrantedQueue", "SgeStartTime"
AFTER_JOBS, AFTER_TASKS, TASK_LIMIT = "SgeAfterJobs", "SgeAfterTasks", "SgeTaskLimit"
# While one of these is true, the job's Requirements match no slot.
DEPENDENT, THROTTLED, HELD_WHILE_RUNNING = "SgeDependent", "SgeThrottled", "SgeHeld"
WATCHER = "SgeWatcher"  # of the job that `waiting` runs

BRIEF = (
    *("ClusterId", "ProcId", "Owner", "JobStatus", "LastJobStatus", "HoldReasonCode", "HoldReasonSubCode"),
    *("LastHoldReasonCode", "LastHoldReasonSubCode", "JobBatchName", "Cmd"),
    *("QDate", "JobCurrentStartDate", "RemoteHost", "RemoteHosts", "LastRemoteHost", "RequestCpus"),
    *("TotalSubmitProcs", NAME, TASKS, SLOTS, f"MATCH_EXP_{QUEUE}", START_TIME, AFTER_JOBS, AFTER_TASKS),
    *(TASK_LIMIT, DEPENDENT, THROTTLED, HELD_WHILE_RUNNING, WATCHER),
)
FULL = (
    *BRIEF,
    *("HoldReason", "RemoveReason", "ExitCode", "ExitSignal", "ExitBySignal", "Iwd"),
    *("NumJobStarts", "EnteredCurrentStatus", "RemoteUserCpu", "RemoteSysCpu", "ResidentSetSize", "JobPrio"),
    *("LastRemoteHosts", "SgeProject", "SgePE", WORDS, ORIGIN),
)

# Values of HoldReasonCode. A job that qsub submitted is removed if it is held for one of the last two.
_BY_THE_USER = (1, 15)  # condor_hold, and `hold = true`
OUT_OF_MEMORY = 34
BY_THE_HOST, QUEUE_LIMITS = 21, (1401, 1402)  # with the subcodes that the generated configuration gives

NO_STREAM, NO_SHELL, NO_FOLDER = 26, 27, 28  # values of `failed`, like the next four
_BEFORE_JOB, _ASKED_FOR_ERROR, _OVER_LIMIT, _AFTER_JOB = 1, 30, 37, 100
_KILLED = 137
_PLAIN = "=,:/*@+[]!|&?"
_RANGE = re.compile(r"([0-9]{1,18})(?:-([0-9]{1,18})(?::0*([1-9][0-9]{0,17}))?)?")


class Task(NamedTuple):
    """A job's ad, read in Grid Engine's terms. Jobs that qsub did not submit can be read too."""

    ad: Mapping[str, Any]

    @property
    def job(self) -> int:
        """The job's number, which is HTCondor's ClusterId."""
        return int(self.ad["ClusterId"])

    @property
    def id(self) -> str:
        """What HTCondor's commands call it."""
        return f"{self.job}.{self.ad['ProcId']}"

    @property
    def array(self) -> range | None:
        """The numbers of all the job's tasks, or None if it is no array."""
        if NAME in self.ad:
            return task_numbers(self.ad.get(TASKS, ""))
        size = max(self.number_of("TotalSubmitProcs"), self.ad["ProcId"] + 1)
        return range(1, size + 1) if size > 1 else None

    @property
    def number(self) -> int:
        """The task's number, which is 1 outside an array."""
        return int((self.array or range(1, 2))[self.ad["ProcId"]])

    @property
    def label(self) -> str:
        """What Grid Engine's messages call it."""
        return f"{self.job}.{self.number}" if self.array else str(self.job)

    @property
    def name(self) -> str:
        """The job's name. It has no blank, since programs split qstat's lines at blanks."""
        if NAME in self.ad:
            return unpacked(self.ad[NAME])[0]
        name = self.ad.get("JobBatchName") or os.path.basename(self.ad.get("Cmd", "")) or "job"
        return re.sub(r"[^!-~]", "_", str(name))

    @property
    def owner(self) -> str:
        """The name of the user who submitted it."""
        return str(self.ad["Owner"])

    @property
    def status(self) -> int:
        """HTCondor's JobStatus. A job that is held for passing a limit is as good as removed."""
        status = int(self.ad["JobStatus"])
        return REMOVED if status == HELD and self._is_held_for_limit else status

    @property
    def _hold(self) -> tuple[int, int]:
        """The code and subcode of its hold, or of the one that it had when removed. They are 0 for none."""
        was_held = self.ad["JobStatus"] == REMOVED and self.ad.get("LastJobStatus") == HELD
        name = "LastHoldReason" if was_held else "HoldReason"
        return self.number_of(f"{name}Code"), self.number_of(f"{name}SubCode")

    @property
    def _is_held_for_limit(self) -> bool:
        code, subcode = self._hold
        return NAME in self.ad and (
            code == OUT_OF_MEMORY or (code == BY_THE_HOST and subcode in QUEUE_LIMITS)
        )

    @property
    def is_over(self) -> bool:
        """Whether Grid Engine would have dropped it already. A job of ours stays until qacct can find it."""
        if self.status == REMOVED:
            return self.ad.get("LastJobStatus") not in (RUNNING, SUSPENDED) and not self._is_held_for_limit
        return self.status == COMPLETED and NAME not in self.ad

    @property
    def is_pending(self) -> bool:
        """Whether qstat lists it among the jobs that have no slot."""
        return self.status in (IDLE, HELD, ZOMBIE)

    @property
    def is_in_error(self) -> bool:
        """Whether HTCondor holds it for a failure."""
        return self.status == HELD and self.ad.get("HoldReasonCode") not in _BY_THE_USER

    @property
    def _was_deleted_in_error(self) -> bool:
        return (
            self.status == REMOVED and self._hold[0] not in (0, *_BY_THE_USER) and not self._is_held_for_limit
        )

    @property
    def ending(self) -> tuple[int, int]:
        """The `failed` and the `exit_status` that qacct shows, once it has ended or is in error."""
        from bridge.submit.launch import NO_FOLDER_SIGNAL, NO_SHELL_SIGNAL, NO_STREAM_SIGNAL

        signal = self.number_of("ExitSignal") if self.flag("ExitBySignal") else 0
        status = 128 + signal if signal else self.number_of("ExitCode")
        if self.is_in_error or self._was_deleted_in_error:
            failures = {NO_STREAM_SIGNAL: NO_STREAM, NO_SHELL_SIGNAL: NO_SHELL, NO_FOLDER_SIGNAL: NO_FOLDER}
            if signal in failures:
                return failures[signal], 0
            return _ASKED_FOR_ERROR if status else _BEFORE_JOB, status
        if self.status == REMOVED:
            is_over_limit = self._is_held_for_limit or "PeriodicRemove" in self.ad.get("RemoveReason", "")
            return _OVER_LIMIT if is_over_limit else _AFTER_JOB, status if status > 128 else _KILLED
        return _AFTER_JOB if signal else 0, status

    @property
    def has_user_hold(self) -> bool:
        """Whether `qsub -h`, qhold or condor_hold holds it."""
        return self.flag(HELD_WHILE_RUNNING) or (self.status == HELD and not self.is_in_error)

    @property
    def state(self) -> str:
        """The letters that qstat shows."""
        if self.status == ZOMBIE:
            return "z"
        hold = "h" * (self.has_user_hold or self.flag(DEPENDENT))
        if self.is_pending:
            return f"{'E' * self.is_in_error}{hold}qw"
        return "d" * (self.status == REMOVED) + hold + ("s" if self.status == SUSPENDED else "r")

    @property
    def queue(self) -> str:
        """The cluster queue in which it runs or ran."""
        return str(self.ad.get(f"MATCH_EXP_{QUEUE}", "all.q"))

    @property
    def host(self) -> str:
        """The host on which its script runs or ran."""
        names = ("RemoteHost", "RemoteHosts", "LastRemoteHost", "LastRemoteHosts")
        slots = next((self.ad[name] for name in names if self.ad.get(name)), "UNKNOWN")
        return str(slots).partition(",")[0].rpartition("@")[2]

    @property
    def instance(self) -> str:
        """The queue instance in which its script runs or ran."""
        return f"{self.queue}@{self.host}"

    @property
    def slots(self) -> int:
        """How many slots it takes in all."""
        return self.number_of(SLOTS) or self.number_of("RequestCpus") or 1

    @property
    def request(self) -> Request:
        """The options and the script that qsub was given."""
        return _request(self.ad.get(WORDS) or packed([str(self.ad.get("Cmd", "job"))]))

    @property
    def origin(self) -> dict[str, str]:
        """Who submitted it and from where, under the labels of `qstat -j`."""
        return dict(item.split("=", 1) for item in unpacked(self.ad[ORIGIN])) if ORIGIN in self.ad else {}

    @property
    def predecessors(self) -> list[int]:
        """The jobs that either -hold_jid or -hold_jid_ad named when it was submitted."""
        return self.awaited(AFTER_JOBS) + self.awaited(AFTER_TASKS)

    def awaited(self, attribute: str) -> list[int]:
        """The jobs that -hold_jid (AFTER_JOBS) or -hold_jid_ad (AFTER_TASKS) named when it was submitted."""
        return list(map(int, self.ad.get(attribute, "").split()))

    def flag(self, attribute: str) -> bool:
        """Whether an attribute is true."""
        return self.ad.get(attribute) is True

    def number_of(self, attribute: str) -> int:
        """The value of an attribute, or 0 if it is missing or an expression."""
        value = self.ad.get(attribute)
        return int(value) if isinstance(value, int | float) else 0

    def is_named(self, word: str) -> bool:
        """Whether a word of a command line means this job. One that starts with a digit is a number."""
        number = job_number(word)
        return matches(word, self.name) if number is None else number == self.job


def job_number(word: str) -> int | None:
    """The number with which a word starts, or None if it is a name."""
    digits = re.match("[0-9]{1,18}", word)
    return int(digits[0]) if digits else None


def by_job(tasks: Iterable[Task]) -> dict[int, list[Task]]:
    """The tasks of each job, in the order in which they come."""
    jobs: dict[int, list[Task]] = {}
    for task in tasks:
        jobs.setdefault(task.job, []).append(task)
    return jobs


@lru_cache(maxsize=1024)
def task_numbers(text: str) -> range | None:
    """Read FIRST[-LAST[:STEP]], or return None if the text is something else."""
    found = _RANGE.fullmatch(text)
    if not found:
        return None
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    return range(first, last + 1, int(found[3] or 1))


def range_text(numbers: range) -> str:
    """Write a range as FIRST-LAST:STEP."""
    return f"{numbers.start}-{numbers.stop - 1}:{numbers.step}"


def task_list(tasks: Sequence[Task]) -> str:
    """Write the numbers of some tasks of one array as qstat does, with a range for three or more in a row."""
    step = (tasks[0].array or range(1)).step
    runs: list[list[int]] = []
    for number in (task.number for task in tasks):
        if not runs or runs[-1][-1] + step != number:
            runs.append([])
        runs[-1].append(number)
    return ",".join(f"{run[0]}-{run[-1]}:{step}" if len(run) > 2 else ",".join(map(str, run)) for run in runs)


def packed(words: Iterable[str]) -> str:
    """Any words as one text, in which neither a submit file nor a ClassAd finds a special character."""
    return " ".join(quote(word, _PLAIN, errors="surrogateescape") for word in words)


def unpacked(text: str) -> list[str]:
    """The words that were `packed`."""
    return [unquote(word, errors="surrogateescape") for word in text.split(" ")]


@lru_cache(maxsize=64)
def _request(text: str) -> Request:
    from sgeexpr.request import Request

    return Request.parse(unpacked(text))
