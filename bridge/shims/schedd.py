"""HTCondor's commands, as far as the shims need them."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from bridge.shims.lines import Refusal
from bridge.shims.tasks import BRIEF, DEPENDENT, FULL, IDLE, WATCHER, ZOMBIE, Task, by_job
from sgeexpr.common.runner import Result, Runner, run

if TYPE_CHECKING:
    from classad.syntax.nodes import Node

_TASKS_AT_ONCE = 1000  # so that no command line grows too long
_MOST_ZOMBIES, _MOST_SCANNED = 1000, 10_000  # records of the history
_MOST_JOB_NUMBER = 2**31 - 1


class Unreachable(Refusal):
    """HTCondor gave no answer, so nothing is known of any job."""

    def __init__(self, reason: str) -> None:
        # Programs look for the word "qmaster" to tell this from a job that is gone.
        super().__init__(f"error: unable to contact qmaster, which is HTCondor here: {reason.strip()}")


class Schedd:
    """The job queue that HTCondor's commands use on this host, for the user who runs them."""

    def __init__(self, runner: Runner = run, user: str | None = None) -> None:
        self._runner = runner
        self.user = user or _login_name()

    def ads(self, *selection: str, attributes: Sequence[str] = BRIEF) -> list[Task]:
        """All that condor_q lists for these arguments. With none, that includes the user's own jobs."""
        return sorted(self._read("condor_q", selection, attributes), key=_position)

    def tasks(
        self, jobs: Iterable[int] | None = None, *, everyone: bool = False, attributes: Sequence[str] = BRIEF
    ) -> list[Task]:
        """What Grid Engine would list of these jobs. Without `jobs`, of the user's own, or of everyone's."""
        numbers = [str(job) for job in jobs or () if 0 < job <= _MOST_JOB_NUMBER]
        if jobs is not None and not numbers:
            return []
        is_own = jobs is None and not everyone
        selection = ["-allusers"] if everyone and not numbers else numbers
        found = self.ads(*selection, attributes=attributes)
        shown = (task for task in found if not task.is_over and WATCHER not in task.ad)
        return [task for task in shown if task.owner == self.user or not is_own]

    def dependents(self) -> list[Task]:
        """The user's tasks that wait for other jobs."""
        return [task for task in self.ads(self.user, "-constraint", DEPENDENT) if not task.is_over]

    def history(self, job: int | None = None) -> list[Task]:
        """The tasks that have left the queue, of one job or of all, the earliest first."""
        if job is not None and not 0 < job <= _MOST_JOB_NUMBER:
            return []

        def latest(*selection: str) -> list[Task]:
            return self._read("condor_history", selection, FULL, timeout=None)

        # Without a limit, condor_history reads to the end of its files, which at a large site takes minutes.
        found = latest() if job is None else latest(str(job), "-limit", "1")
        if job and found and (array := found[0].array):
            found = latest(str(job), "-limit", str(len(array)))
        return [task for task in reversed(found) if WATCHER not in task.ad]

    def zombies(self, *, everyone: bool, attributes: Sequence[str]) -> list[Task]:
        """The user's own tasks, or everyone's, that have left the queue lately."""
        limits = ["-limit", str(_MOST_ZOMBIES), "-scanlimit", str(_MOST_SCANNED)]
        found = self._read("condor_history", limits if everyone else [self.user, *limits], attributes)
        zombies = (Task({**task.ad, "JobStatus": ZOMBIE}) for task in found if WATCHER not in task.ad)
        return sorted(zombies, key=_position)

    def submit(self, description: str) -> int:
        """Submit a job, and return its number."""
        result = self._run(["condor_submit", "-terse", "-"], description, timeout=None)
        number = re.search(r"^(\d+)\.\d+ - ", result.output, re.MULTILINE)
        if result.status or not number:
            raise Refusal(f"Unable to run job: condor_submit failed: {_complaint(result)}\nExiting.")
        return int(number[1])

    def has_slot(self, constraint: Node) -> bool:
        """Whether any slot of the pool meets a constraint."""
        return bool(self._output(["condor_status", "-constraint", _text(constraint), "-af", "Name"]).strip())

    def remove(self, tasks: Sequence[Task]) -> str:
        """Remove tasks. Like the other changes, this returns HTCondor's complaint, or "" if there is none."""
        return self._change(["condor_rm", *(task.id for task in part)] for part in _parts(tasks))

    def release(self, tasks: Sequence[Task]) -> str:
        """Release tasks that are held."""
        return self._change(["condor_release", *(task.id for task in part)] for part in _parts(tasks))

    def hold(self, tasks: Sequence[Task]) -> str:
        """Hold tasks, but none that has just started, since condor_hold would kill it."""
        return self._change(["condor_hold", "-constraint", _among(part, IDLE)] for part in _parts(tasks))

    def set(self, tasks: Sequence[Task], attribute: str, value: bool) -> str:
        """Set an attribute of some tasks."""
        words = (attribute, str(value).lower())
        return self._change(["condor_qedit", "-constraint", _among(part), *words] for part in _parts(tasks))

    def reschedule(self) -> str:
        """Ask for a negotiation cycle, which a changed attribute does not bring about by itself."""
        return self._change([["condor_reschedule"]])

    def _change(self, commands: Iterable[list[str]]) -> str:
        return "; ".join(_complaint(result) for result in map(self._run, commands) if result.status)

    def _read(
        self, command: str, selection: Sequence[str], attributes: Sequence[str], timeout: float | None = 600
    ) -> list[Task]:
        output = self._output([command, *selection, "-json", "-attributes", ",".join(attributes)], timeout)
        try:
            ads = json.loads(output.strip() or "[]", strict=False)
        except ValueError:
            raise Unreachable(f"{command} printed no JSON: {output[:200]}") from None
        return [Task(ad) for ad in ads if ad.keys() >= {"ClusterId", "ProcId", "Owner", "JobStatus"}]

    def _output(self, argv: list[str], timeout: float | None = 600) -> str:
        result = self._run(argv, timeout=timeout)
        if result.status:
            raise Unreachable(f"{argv[0]} failed: {_complaint(result)}")
        return result.output

    def _run(self, argv: list[str], text: str = "", timeout: float | None = 600) -> Result:
        try:
            return self._runner(argv, input=text, timeout=timeout)
        except OSError as error:
            raise Unreachable(f"{argv[0]}: {error.strerror or error}") from None


def _complaint(result: Result) -> str:
    """What a command that failed has said, on one line and without HTCondor's paragraphs of advice."""
    said = (result.errors or result.output).partition("Extra Info:")[0]
    return " ".join(said.split()) or f"exit status {result.status}"


def _login_name() -> str:
    """The name of this process's user. HTCondor goes by the uid, whatever $USER says."""
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        return str(os.getuid())


def _position(task: Task) -> tuple[int, int]:
    return task.job, task.ad["ProcId"]


def _parts(tasks: Sequence[Task]) -> Iterator[Sequence[Task]]:
    return (tasks[start : start + _TASKS_AT_ONCE] for start in range(0, len(tasks), _TASKS_AT_ONCE))


def _among(tasks: Sequence[Task], status: int | None = None) -> str:
    """The constraint that picks these tasks, if they have this status."""
    from bridge.trees.logic import TRUE, all_of, any_of, call, compare
    from classad.syntax.nodes import Attribute, List, Literal

    def of_job(job: int, members: list[Task]) -> Node:
        processes = List(tuple(Literal(task.ad["ProcId"]) for task in members))
        is_job = compare(Attribute("ClusterId"), "==", Literal(job))
        return all_of((is_job, call("member", Attribute("ProcId"), processes)))

    has_status = TRUE if status is None else compare(Attribute("JobStatus"), "==", Literal(status))
    return _text(all_of((has_status, any_of(of_job(*each) for each in by_job(tasks).items()))))


def _text(constraint: Node) -> str:
    from classad.surface import unparse

    return unparse(constraint, old=True)
