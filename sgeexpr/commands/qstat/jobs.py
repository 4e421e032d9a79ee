"""The jobs that qstat prints."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from sgeexpr.cluster import Cluster
from sgeexpr.codes.scheduling import UNDECIDED
from sgeexpr.commands import job_list
from sgeexpr.commands.answer import gaps
from sgeexpr.commands.instances import in_order, one_slot
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.conditions import resolve
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.selection import select_instances
from sgeexpr.model import Fact, Instance, Job
from sgeexpr.request import Request
from sgeexpr.wildcard.glob import fnmatch

_BANNER = ("", "#" * 76, " - PENDING JOBS" * 5, "#" * 76)


class Jobs:
    """The jobs of some users that run in the selected queue instances, or wait and could run there."""

    def __init__(
        self, cluster: Cluster, users: Sequence[str], filter: Filter, selected: list[Instance]
    ) -> None:
        self._cluster = cluster
        self._filter = filter
        self._selected = selected
        self._jobs = [
            job for job in cluster.jobs if job.state and any(fnmatch(user, job.owner) for user in users)
        ]
        self._running: dict[str, list[Job]] = defaultdict(list)
        for job in self._jobs:
            for name in job.slots:
                self._running[name].append(job)

    def running_in(self, instance: Instance) -> list[Job]:
        return self._running.get(str(instance), [])

    def all(self) -> list[Job]:
        """The running jobs and then the waiting ones. With a filter, qstat orders the running by queue."""
        if self._filter == Filter():
            return [job for job in self._jobs if job.slots] + self._pending
        by_queue = ((str(each), job) for each in in_order(self._selected) for job in self.running_in(each))
        return [job for name, job in by_queue if name == next(iter(job.slots))] + self._pending

    @cached_property
    def _pending(self) -> list[Job]:
        # An array job ranks by a task that runs, if the filter hides that task.
        shown = set(map(str, self._selected))
        ranks = {job.id: job.priority for job in self._jobs if job.slots and shown.isdisjoint(job.slots)}
        waiting = [job for job in self._jobs if not job.slots]
        waiting.sort(key=lambda job: -ranks.get(job.id, job.priority))
        filter = self._filter
        if not (filter.resources or filter.queues or filter.pes or filter.users):
            return waiting
        selected = set(self._selected)
        alike = {_request_of(job): job for job in waiting}
        fitting = {request for request, job in alike.items() if not selected.isdisjoint(self._suiting(job))}
        return [job for job in waiting if _request_of(job) in fitting]

    def _suiting(self, job: Job) -> list[Instance]:
        """The queue instances that qstat takes to suit a waiting job.

        It ignores access lists, takes the job's -q literally, and wants the job's project in the queue's
        list.
        """
        cluster = self._cluster
        demands = resolve(Request.parse(job.words or ()), cluster)
        names = {each.word.text for each in demands.queues.patterns} if demands.queues else None
        return [
            instance
            for instance in select_instances(cluster.index, Filter([*demands.hard, *one_slot(cluster)])).items
            if names is None or instance.queue.name in names or str(instance) in names
            if not job.project or job.project in instance.queue.access.projects
        ]

    def gaps(self) -> list[Diagnostic]:
        unseen = [] if self._cluster.jobs else gaps(self._cluster, "which jobs there are", Fact.USAGE)
        return unseen + self.time_gaps()

    def time_gaps(self) -> list[Diagnostic]:
        if all(job.time for job in self._jobs):
            return []
        return [
            UNDECIDED("the dump lacks the time of some jobs", None, "add the output of `qstat -xml -u '*'`")
        ]

    def lines(self, width: int) -> Iterator[str]:
        if jobs := self.all():
            yield from job_list.heading(width, is_wide=self._cluster.dialect.has_wide_listings)
        yield from (self._line(job, job.slot_count, width) for job in jobs)

    def lines_under(self, instance: Instance) -> Iterator[str]:
        return (self._line(job, job.slots[str(instance)]) for job in self.running_in(instance))

    def pending_lines(self) -> Iterator[str]:
        if pending := self._pending:
            yield from _BANNER
        yield from (self._line(job, job.slot_count) for job in pending)

    def _line(self, job: Job, slots: int, width: int | None = None) -> str:
        queue = next(iter(job.slots), "")
        row = job_list.Row(
            job.id, job.priority, job.name, job.owner, job.state, job.time, queue, slots, job.tasks
        )
        return job_list.line(row, width, is_wide=self._cluster.dialect.has_wide_listings)


def _request_of(job: Job) -> tuple[object, ...]:
    return job.words, job.project
