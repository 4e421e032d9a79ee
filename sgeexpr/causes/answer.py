"""What `why` says of one job."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from shlex import join
from typing import NamedTuple


class Cause(StrEnum):
    """Why a job waits, or how it ended. Each member compares equal to its name in lower case."""

    #: The job could not be started, and waits for `qmod -cj`.
    ERROR = "error"
    #: Its owner, an operator or a manager has put a hold on it.
    HELD = "held"
    #: It waits for other jobs to end (`-hold_jid`, `-hold_jid_ad`).
    DEPENDENCY = "dependency"
    #: Its start time (`-a`) has not come.
    START_TIME = "start_time"
    #: As many tasks of the array run as `-tc` or `max_aj_instances` allows.
    TASK_LIMIT = "task_limit"
    #: No change in load, jobs or queue states could let it run.
    NEVER = "never"
    #: A resource quota or `maxujobs` is used up.
    QUOTA = "quota"
    #: Its run time would overlap an advance reservation, or a time at which a calendar closes the queue.
    RESERVATION = "reservation"
    #: The queue instances that suit it are disabled, suspended, in alarm, in error or unreachable.
    OUT_OF_SERVICE = "out_of_service"
    #: Running jobs hold what it needs.
    FULL = "full"
    #: There is room for it, but other waiting jobs come first, or the scheduler has not run yet.
    PRIORITY = "priority"
    #: It has started, and has not ended.
    RUNNING = "running"
    #: It was killed at a limit on its run time or CPU time.
    TIME_LIMIT = "time_limit"
    #: It was killed, or failed, at a limit on its memory.
    MEMORY_LIMIT = "memory_limit"
    #: It could not be started, was killed by a signal, or exited with a status other than 0.
    FAILED = "failed"
    #: It exited with status 0.
    DONE = "done"
    #: What was given does not tell. The advice is the command whose output would.
    UNKNOWN = "unknown"

    def phrase(self, *, plural: bool = False) -> str:
        """The words that follow a job's number in a sentence, such as "is held"."""
        return re.sub(r"(\w+)/(\w+)", r"\2" if plural else r"\1", _PHRASES[self])


_PHRASES = {
    Cause.ERROR: "is/are in error",
    Cause.HELD: "is/are held",
    Cause.DEPENDENCY: "waits/wait for other jobs",
    Cause.START_TIME: "waits/wait for a start time",
    Cause.TASK_LIMIT: "is/are at a limit on running tasks",
    Cause.NEVER: "can never run",
    Cause.QUOTA: "waits/wait for a quota",
    Cause.RESERVATION: "waits/wait because of a reservation",
    Cause.OUT_OF_SERVICE: "has/have no queue in service",
    Cause.FULL: "waits/wait for room",
    Cause.PRIORITY: "waits/wait in line",
    Cause.RUNNING: "is/are running",
    Cause.TIME_LIMIT: "ran out of time",
    Cause.MEMORY_LIMIT: "ran out of memory",
    Cause.FAILED: "failed",
    Cause.DONE: "ended well",
    Cause.UNKNOWN: "cannot be explained yet",
}


@dataclass(frozen=True, slots=True)
class Answer:
    """Why one job waits or how it ended, and what to do about it."""

    #: The job's number, with tasks if only some are meant (`11.5`), or a name that finished jobs share.
    #: It is "?" if a paste does not show it, and empty for an answer about the queues alone.
    job: str
    #: The one cause that binds.
    cause: Cause
    #: The reason, on the first line. Any further lines give details.
    message: str
    #: Shell commands to run, in order. Empty where there is nothing to do but wait.
    advice: tuple[str, ...] = ()
    #: The job's name, if it is known.
    name: str = ""

    def to_dict(self) -> dict[str, object]:
        """The answer as plain data, as `sgeexpr why --format json` prints it."""
        return {"job": self.job, "cause": self.cause.value, "message": self.message, "advice": [*self.advice]}


class Reason(NamedTuple):
    """An answer that is not yet about one job, so that jobs which are alike can share it."""

    cause: Cause
    lines: Sequence[str]  # of the message; empty ones are left out
    advice: Sequence[str] = ()  # whole commands
    on_job: Sequence[Sequence[str]] = ()  # the words of commands that follow, and end with the job's number

    def adding(self, *lines: str) -> "Reason":
        return self._replace(lines=(*self.lines, *lines))

    def about(self, job: str, name: str = "") -> Answer:
        number = job if job.isdecimal() else "JOB"  # a piece of `qstat -j` may not show it
        advice = (*self.advice, *(join([*words, number]) for words in self.on_job))
        return Answer(job, self.cause, "\n".join(filter(None, self.lines)), advice, name)


UNNUMBERED = "?"  # a job of a paste that does not show its number
SHOW_JOB = ("qstat", "-j")
