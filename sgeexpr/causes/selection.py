"""Which jobs a question is about."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from shlex import join
from typing import TYPE_CHECKING, NamedTuple

from sgeexpr.causes.answer import UNNUMBERED, Answer, Cause, Reason
from sgeexpr.causes.queues import for_every_job, totals
from sgeexpr.causes.scheduling_info import from_scheduling_info
from sgeexpr.causes.waiting import QueuedJobs, is_waiting
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.model import ExitCodes, Job
from sgeexpr.wildcard.glob import fnmatch

if TYPE_CHECKING:
    from sgeexpr.accounting import Record

_TASKS = r"(\d{1,10})(?:-(\d{1,10})(?::([1-9]\d{0,9}))?)?"
_NUMBERED = re.compile(rf"(\d{{1,20}})(?:\.({_TASKS}))?", re.ASCII)

Report = Callable[[Diagnostic], None]


class Wanted(NamedTuple):
    """One item of a list of jobs: a number with or without tasks, or else a name or pattern."""

    text: str
    job: str  # less the tasks
    tasks: range | None = None

    @classmethod
    def parse(cls, jobs: Iterable[int | str] | int | str) -> list["Wanted"]:
        words = [jobs] if isinstance(jobs, int | str) else jobs
        items = dict.fromkeys(item for word in words for item in re.split(r"[,\s]+", str(word)) if item)
        return [
            cls(item, str(int(found[1])), next(_ranges(found[2] or ""), None))
            if (found := _NUMBERED.fullmatch(item))
            else cls(item, item)
            for item in items
        ]

    @property
    def is_number(self) -> bool:
        return bool(_NUMBERED.fullmatch(self.text))

    def has_any(self, tasks: str) -> bool:
        """Whether it names one of these tasks. A row that shows no tasks may be about any."""
        if self.tasks is None or not tasks:
            return True
        pairs = (sorted((self.tasks, each), key=len) for each in _ranges(tasks))
        return any(task in longer for shorter, longer in pairs for task in shorter)


def why(
    cluster: Cluster,
    jobs: Iterable[int | str] | int | str = (),
    *,
    user: str | None = None,
    report: Report | None = None,
) -> list[Answer]:
    """Say why jobs wait, or how they ended, and what to do about it.

    `jobs` holds numbers, tasks (`11.5`), names and patterns. A job that is no longer in the queue is looked
    up in the dump's accounting records. A name finds the jobs of `user`, or anybody's if that user has none.

    With no `jobs`, the answers are about the waiting jobs of `user`, or of everybody if `user` is None.
    A dump that lists no job at all is asked about its finished jobs, or else about its queues.

    `report` is given a diagnostic for each accounting line that is skipped; by default that is a warning.

    >>> import sgeexpr
    >>> [answer] = sgeexpr.why(sgeexpr.Cluster.example(), [5])
    >>> answer.cause.value, answer.advice
    ('never', ('qalter -l h_rt=3600 5',))
    """
    queued, wanted = QueuedJobs(cluster, user), Wanted.parse(jobs)
    if not wanted:
        return _unasked(cluster, queued, user, report)
    answers: list[Answer] = []
    for each in wanted:
        if rows := _rows(queued, each, user):
            answers += _of_queued(queued, rows, each.text if each.tasks else "")
        else:
            records = [record for record in cluster.finished(each.job, report) if each.has_any(_task(record))]
            own = [record for record in records if record.owner == user and not each.is_number]
            answers += _of_finished(cluster, own or records, each) or [_not_found(cluster, each)]
    return list(dict.fromkeys(answers))


def _unasked(cluster: Cluster, queued: QueuedJobs, user: str | None, report: Report | None) -> list[Answer]:
    if cluster.jobs:
        rows = [job for job in cluster.jobs if user in (None, job.owner)]
        # `qstat -j` alone is pasted for the sake of that job, even if it runs.
        return list(_of_queued(queued, [job for job in rows if is_waiting(job) or not job.state]))
    if records := [record for record in cluster.finished(None, report) if user in (None, record.owner)]:
        return _of_finished(cluster, records, None)
    if cluster.exit_codes:
        return [_of_exit_codes(each, each.id) for each in cluster.exit_codes]
    if reason := for_every_job(cluster):
        return [reason.about("")]
    if reason := from_scheduling_info(cluster.scheduler_messages, None):
        return [reason.about(UNNUMBERED)]
    if cluster.queue_summaries:
        lines = ["slots are available, and no job is shown", *totals(cluster)]
        return [Reason(Cause.UNKNOWN, lines, ["qstat -r"]).about("")]
    return []


def _rows(queued: QueuedJobs, wanted: Wanted, user: str | None) -> list[Job]:
    if wanted.is_number:
        return [job for job in queued.rows.get(wanted.job, ()) if wanted.has_any(job.tasks)]
    named = [job for rows in queued.rows.values() for job in rows if fnmatch(wanted.job, job.name)]
    return [job for job in named if job.owner == user] or named


def _of_queued(queued: QueuedJobs, rows: Iterable[Job], label: str = "") -> Iterator[Answer]:
    """One answer for each job, unless its waiting tasks wait for different reasons."""
    by_number: dict[str, list[Job]] = defaultdict(list)
    for job in rows:
        by_number[job.id].append(job)
    for id, tasks in by_number.items():
        waiting = [job for job in tasks if is_waiting(job)] or tasks[:1]
        answers = {queued.reason(job).about(id, job.name): job for job in waiting}
        for answer, job in answers.items():
            yield replace(answer, job=f"{id}.{job.tasks}" if len(answers) > 1 else label or id)


def _of_finished(cluster: Cluster, records: Sequence["Record"], wanted: Wanted | None) -> list[Answer]:
    """Answers from each task's last record. Jobs of one name, owner and slot count share an answer."""
    if not records:
        return []
    from sgeexpr.causes.finished import FinishedJobs

    last = {(each.job_number, each.task_number): each for each in records if not each.pe_taskid}
    groups: dict[object, list[Record]] = defaultdict(list)
    for each in last.values():
        by_name = wanted and not wanted.is_number
        groups[(each.job_name, each.owner, each.slots) if by_name else each.job_number].append(each)
    finished = FinishedJobs(cluster)

    def label(group: Sequence["Record"]) -> str:
        if wanted and wanted.tasks:
            return wanted.text
        is_one_job = len({each.job_number for each in group}) == 1
        return str(group[0].job_number or UNNUMBERED) if is_one_job else group[0].job_name

    return [finished.answer(label(group), group) for group in groups.values()]


def _of_exit_codes(codes: ExitCodes, job: str) -> Answer:
    """The answer for a paste that shows `failed` or `exit_status`, but no run time or memory."""
    from sgeexpr.causes.endings import by_codes

    ending = by_codes(codes.failed, codes.exit_status)
    reason = Reason(ending.cause, [ending.reason, ending.hint])
    if codes.exit_status > 128 or "limit" in ending.reason:
        line = "The whole record would show what it used, and so which limit it may have reached."
        reason = reason.adding(line)._replace(on_job=[("qacct", "-j")])
    return reason.about(job)


def _not_found(cluster: Cluster, wanted: Wanted) -> Answer:
    for codes in cluster.exit_codes:
        if codes.id in (wanted.job, UNNUMBERED):
            return _of_exit_codes(codes, wanted.text)
    if not cluster.jobs and (reason := for_every_job(cluster)):
        return reason.about(wanted.text)
    if cluster.accounting_files or cluster.accounting_texts:
        line, command = "it is in neither the list of jobs nor the accounting records", "qstat"
    else:
        line, command = "it is not among the jobs that are shown", "qacct" if cluster.jobs else "qstat"
    return Reason(Cause.UNKNOWN, [line], [join([command, "-j", wanted.job])]).about(wanted.text)


def _task(record: "Record") -> str:
    return str(record.task_number or "")


def _ranges(tasks: str) -> Iterator[range]:
    """The tasks of a listing, such as `1,2` or `3-9:2`."""
    for first, last, step in re.findall(_TASKS, tasks):
        yield range(int(first), int(last or first) + 1, int(step or 1))
