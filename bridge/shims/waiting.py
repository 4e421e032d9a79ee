"""Jobs that wait for other jobs (-hold_jid, -hold_jid_ad), and tasks that wait for their turn (-tc).

HTCondor cannot make one queued job wait for another. So such a job has an attribute that keeps it from
matching, and this module clears it when the time has come. It runs as one job of the scheduler universe
for each user, called the watcher, which ends when nothing waits. It keeps nothing: all is in the job ads.
"""

import os
import sys
import time
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bridge.shims.schedd import Schedd, Unreachable
from bridge.shims.tasks import (
    AFTER_JOBS,
    AFTER_TASKS,
    DEPENDENT,
    HELD,
    IDLE,
    RUNNING,
    TASK_LIMIT,
    THROTTLED,
    WATCHER,
    Task,
    by_job,
)

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.5, 10.0  # seconds
# The schedd changes a job's argv[0], by which Python finds its virtual environment. So a shell starts it.
_WATCHER = f"""\
universe = scheduler
batch_name = sge2condor-watcher
executable = /bin/sh
arguments = "-c 'exec ""$0"" ""$@""' {{python}} -P -m {__spec__.name} $(Cluster)"
environment = "PYTHONPATH={{modules}}"
transfer_executable = false
initialdir = /
getenv = HOME, PATH, LD_LIBRARY_PATH, CONDOR_CONFIG
on_exit_remove = ExitCode =?= 0 || NumJobStarts > 10
MY.{WATCHER} = true
queue
"""


class Pauses:
    """Waits between looks at the queue: briefly after a change, and longer if all is quiet or slow."""

    def __init__(self) -> None:
        self._changed = self._woken = time.monotonic()
        self._seen: object = None

    def wait(self, seen: object) -> None:
        """Sleep, given what the latest look has shown."""
        now = time.monotonic()
        if seen != self._seen:
            self._changed, self._seen = now, seen
        quiet = min((now - self._changed) / 20, _LONGEST_PAUSE)
        time.sleep(max(_SHORTEST_PAUSE, quiet, min(5 * (now - self._woken), 6 * _LONGEST_PAUSE)))
        self._woken = time.monotonic()


def attend(schedd: Schedd) -> None:
    """See to it that a watcher runs, if any of the user's jobs waits."""
    queue = _own(schedd)
    if any(map(_waits, queue)) and not _watchers(queue):
        from bridge.submit.quoting import quoted

        modules = os.pathsep.join(map(os.path.abspath, sys.path))
        schedd.submit(_WATCHER.format(python=quoted((sys.executable,)), modules=quoted((modules,))))


def watch(schedd: Schedd, number: int) -> None:
    """Let waiting tasks start until none is left. `number` is that of the watcher's own job."""
    pauses = Pauses()
    while True:
        queue: list[Task] = []
        with suppress(Unreachable):
            queue = _own(schedd)
            itself = [task for task in queue if task.job == number]
            is_active = any(task.flag(WATCHER) for task in itself)
            is_needed = any(map(_waits, queue)) and min(_watchers(queue), default=number) >= number
            # It withdraws, and looks once more before it ends. So it misses no job whose qsub saw it active.
            if not is_needed and not is_active:
                return
            if is_needed != is_active:
                schedd.set(itself, WATCHER, is_needed)
            if is_needed:
                let_start(schedd, queue)
        pauses.wait([(task.id, task.status) for task in queue])


def let_start(schedd: Schedd, queue: Sequence[Task]) -> None:
    """Clear the attributes of those tasks that need wait no longer."""
    jobs = by_job(task for task in queue if not task.is_over)
    dependent = [task for tasks in jobs.values() for task in tasks if task.flag(DEPENDENT)]
    awaited = {job for task in dependent for job in task.predecessors}
    present = jobs | by_job(schedd.tasks(awaited - jobs.keys()))  # those of other users too
    numbers = {job: _covered(present.get(job, ())) for job in awaited}
    free = [task for task in dependent if not _is_held_back(task, numbers)]
    freed = {task.id for task in free}
    due = [task for tasks in jobs.values() for task in _next_in_turn(tasks, freed)]
    schedd.set(free, DEPENDENT, False)
    schedd.set(due, THROTTLED, False)
    if free or due:
        schedd.reschedule()


def _own(schedd: Schedd) -> list[Task]:
    return [task for task in schedd.ads() if task.owner == schedd.user]


def _waits(task: Task) -> bool:
    return task.is_pending and (task.flag(DEPENDENT) or task.flag(THROTTLED))


def _watchers(queue: Sequence[Task]) -> list[int]:
    return [task.job for task in queue if task.flag(WATCHER) and task.status in (IDLE, RUNNING)]


def _covered(tasks: Sequence[Task]) -> list[range]:
    """The numbers that each task stands for under -hold_jid_ad: from its own up to the next task's."""
    return [range(task.number, task.number + (task.array or range(1)).step) for task in tasks]


def _is_held_back(task: Task, present: Mapping[int, list[range]]) -> bool:
    """Whether a job or a task that this one waits for is still in the queue."""
    if any(present[job] for job in task.awaited(AFTER_JOBS)):
        return True
    (own,) = _covered([task])
    for job in task.awaited(AFTER_TASKS):
        position = bisect_right(present[job], own.start, key=lambda numbers: numbers.stop)
        if position < len(present[job]) and present[job][position].start < own.stop:
            return True
    return False


def _next_in_turn(tasks: Sequence[Task], freed: set[str]) -> list[Task]:
    """The throttled tasks of one array for which -tc now has room."""
    able = [task for task in tasks if task.status != HELD and (task.id in freed or not task.flag(DEPENDENT))]
    throttled = [task for task in able if task.flag(THROTTLED)]
    return throttled[: max(0, tasks[0].number_of(TASK_LIMIT) - (len(able) - len(throttled)))]


if __name__ == "__main__":
    watch(Schedd(), int(sys.argv[1]))
