"""qdel, qhold and qrls. Like the real ones, they print their complaints on standard output."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bridge.shims.lines import Line, Refusal, items, matches, read_words
from bridge.shims.schedd import Schedd
from bridge.shims.tasks import (
    HELD,
    HELD_WHILE_RUNNING,
    IDLE,
    REMOVED,
    Task,
    by_job,
    job_number,
    range_text,
    task_list,
    task_numbers,
)
from bridge.shims.waiting import attend

_MISUSE, _NO_SUCH_JOB, _NOT_OPERATOR, _NOT_OWNER = 2, 3, 10, 18  # exit statuses of qhold and qrls


class _Wanted(NamedTuple):
    """An item of the list of jobs."""

    job: str  # a number, a name or a pattern
    numbers: range | None = None  # of tasks; None for all


def qdel(words: Sequence[str], schedd: Schedd) -> Iterator[Line]:
    """Delete jobs or tasks."""
    wanted, users = _read(list(read_words(words, {"-u": True, "-t": True, "-f": False})))
    if not wanted and not users:
        yield Line("ERROR! no option argument", 1)
        return
    if "*" in users and os.getuid():
        yield Line(f'denied: "{schedd.user}" must be manager to modify all jobs', 1)
        return
    found = _find(wanted or [_Wanted("*")], users, schedd)
    chosen = [task for each, jobs in found for tasks in jobs for task in _within(each, tasks)]
    doomed = [task for task in chosen if task.status != REMOVED]
    failures = _failures(schedd.remove(doomed), doomed, schedd, lambda task: task.status != REMOVED)
    for each, jobs in found:
        if not jobs and not wanted:
            yield Line(f"There is no job registered for the following users: {','.join(users)}", 1)
        elif not jobs:
            yield Line(_missing(each, users or ([] if each.job.isdigit() else [schedd.user])), 1)
        for tasks in jobs:
            job, user = tasks[0].job, schedd.user
            if job not in failures:
                yield from _deleted(each, tasks, user)
            elif tasks[0].owner != user:
                yield Line(f'{user} - you do not have the necessary privileges to delete the job "{job}"', 1)
            else:
                yield Line(failures[job], 1)


def _deleted(wanted: _Wanted, all_tasks: Sequence[Task], user: str) -> Iterator[Line]:
    job, tasks, numbers = all_tasks[0].job, _within(wanted, all_tasks), wanted.numbers
    if numbers and not tasks:
        one = f'task "{numbers.start}" does not exist'
        several = f'task id range "{range_text(numbers)}" comprises no tasks'
        yield Line(f'job "{job}" {one if len(numbers) == 1 else several}', 1)
    for task in tasks:
        if not task.is_pending:
            yield Line(f"{user} has registered the {_called(task)} for deletion")
    pending = [task for task in tasks if task.is_pending]
    if pending and not numbers:
        yield Line(f"{user} has deleted job {job}")
    elif pending:
        several = f"job-array tasks {task_list(pending)} of job {job}"
        yield Line(f"{user} has deleted {_called(pending[0]) if len(pending) == 1 else several}")


def qhold(words: Sequence[str], schedd: Schedd) -> Iterator[Line]:
    """Hold jobs or tasks. One that is running goes on, but would not start again."""

    def hold(tasks: Sequence[Task]) -> str:
        complaint = schedd.hold([task for task in tasks if task.status == IDLE])
        return (
            schedd.set([task for task in tasks if task.status != IDLE], HELD_WHILE_RUNNING, True) or complaint
        )

    return _modify(words, schedd, lambda task: not task.has_user_hold, hold)


def qrls(words: Sequence[str], schedd: Schedd) -> Iterator[Line]:
    """Release jobs or tasks from a user's hold, and from the error state."""

    def release(tasks: Sequence[Task]) -> str:
        flagged = [task for task in tasks if task.flag(HELD_WHILE_RUNNING)]
        complaint = schedd.set(flagged, HELD_WHILE_RUNNING, False)
        return schedd.release([task for task in tasks if task.status == HELD]) or complaint

    yield from _modify(words, schedd, lambda task: task.has_user_hold or task.is_in_error, release)
    attend(schedd)  # in case the watcher was removed


def _modify(
    words: Sequence[str],
    schedd: Schedd,
    applies: Callable[[Task], bool],
    act: Callable[[Sequence[Task]], str],
) -> Iterator[Line]:
    options = list(read_words(words, {"-u": True, "-t": True, "-h": True}))
    for name, text in options:
        if not name and text.startswith("-"):
            raise Refusal(f'qalter: invalid option argument "{text}"', _MISUSE)
        if name == "-h" and text != "u":
            raise Refusal(
                f'error: "-h {text}" is not supported on HTCondor, which has only user holds', _NOT_OPERATOR
            )
    try:
        wanted, users = _read(options)
    except Refusal as refusal:  # in the words of qdel, less their first
        raise Refusal(refusal.line.text.removeprefix("error: "), _MISUSE) from None
    if not wanted and not users:
        raise Refusal("ERROR! no option argument")
    found = _find(wanted or [_Wanted("*")], users, schedd)
    chosen = [
        task for each, jobs in found for tasks in jobs for task in _within(each, tasks) if applies(task)
    ]
    failures = _failures(act(chosen), chosen, schedd, applies)
    for each, jobs in found:
        if not jobs:
            yield Line(_missing(each, users), _NO_SUCH_JOB)
        for tasks in jobs:
            job, user = tasks[0].job, schedd.user
            if job not in failures:
                changed = filter(applies, _within(each, tasks))
                yield from (Line(f"modified hold of {_called(task)}") for task in changed)
            elif tasks[0].owner != user:
                denial = f'denied: "{user}" must be at least owner of job {job} to change job attributes'
                yield Line(denial, _NOT_OWNER)
            else:
                yield Line(failures[job], 1)


def _read(options: Sequence[tuple[str, str]]) -> tuple[list[_Wanted], list[str]]:
    """The jobs and the users that a command line names. A -t is for the job before it."""
    wanted: list[_Wanted] = []
    for name, text in options:
        if name == "-t" and wanted:
            wanted[-1] = wanted[-1]._replace(numbers=_numbers(text, text))
        elif name == "-t":
            raise Refusal(f"error: found lone '-t {text}' option (maybe job specification is missing)")
        elif not name:
            wanted += map(_wanted, items(text))
    return wanted, [user for name, text in options if name == "-u" for user in items(text)]


def _wanted(word: str) -> _Wanted:
    """Read a name, a pattern, or a job's number with any tasks after a dot."""
    if job_number(word) is None or word.isdigit():
        return _Wanted(word)
    job, _, numbers = word.partition(".")
    return _Wanted(job, _numbers(numbers, word))


def _numbers(text: str, word: str) -> range:
    numbers = task_numbers(text)
    if numbers is None:
        raise Refusal(f'error: ERROR! "{word}" is an invalid job-task identifier')
    return numbers


def _find(
    wanted: Sequence[_Wanted], users: Sequence[str], schedd: Schedd
) -> list[tuple[_Wanted, list[list[Task]]]]:
    """The jobs that each item means. Without -u, a name means only the caller's own."""
    numbers = [number for each in wanted if (number := job_number(each.job)) is not None]
    numbered = by_job(schedd.tasks(numbers))
    named = by_job(schedd.tasks(everyone=bool(users))) if len(numbers) < len(wanted) else {}

    def jobs_of(word: str) -> list[list[Task]]:
        number = job_number(word)
        jobs = named.values() if number is None else [numbered[number]] if number in numbered else []
        owned = (tasks for tasks in jobs if any(matches(user, tasks[0].owner) for user in users or "*"))
        return [tasks for tasks in owned if tasks[0].is_named(word)]

    return [(each, jobs_of(each.job)) for each in dict.fromkeys(wanted)]


def _within(wanted: _Wanted, tasks: Sequence[Task]) -> list[Task]:
    return [task for task in tasks if wanted.numbers is None or task.number in wanted.numbers]


def _failures(
    complaint: str, tasks: Sequence[Task], schedd: Schedd, is_unchanged: Callable[[Task], bool]
) -> dict[int, str]:
    """The jobs that a change has missed. HTCondor also complains of a job that has just ended by itself."""
    if not complaint:
        return {}
    tried = {task.id for task in tasks}
    now = schedd.tasks(by_job(tasks))
    return {task.job: f"error: {complaint}" for task in now if task.id in tried and is_unchanged(task)}


def _missing(wanted: _Wanted, users: Sequence[str]) -> str:
    if users:
        return f"The job {wanted.job} of user(s) {','.join(users)} does not exist"
    return f'denied: job "{wanted.job}" does not exist'


def _called(task: Task) -> str:
    return f"job-array task {task.label}" if task.array else f"job {task.job}"
