"""What keeps a job from the scheduler, however much room there is."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from sgeexpr.checking import reservations, timeline
from sgeexpr.checking.report import Verdict
from sgeexpr.cluster import Cluster
from sgeexpr.codes.scheduling import HOPELESS_DEPENDENCY, NOT_NOW
from sgeexpr.common.diagnostics import Diagnostic, Word
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import resolve
from sgeexpr.errors import ExpressionError
from sgeexpr.matching.access import Submitter
from sgeexpr.model import Job
from sgeexpr.request import Request
from sgeexpr.request.lists import split_queues
from sgeexpr.wildcard import matches

_MOST_AWAITED = 3
# The scheduler counts each running task, and qmaster counts an array as one job.
_JOB_LIMITS: tuple[tuple[str, str, Callable[[Iterable[Job], str | None], int]], ...] = (
    (
        "maxujobs",
        "the job must wait: {user} runs {jobs}",
        lambda jobs, user: sum(1 for job in jobs if job.slots and job.owner == user),
    ),
    (
        "max_u_jobs",
        "qsub refuses new jobs for now: {user} has {jobs}",
        lambda jobs, user: len({job.id for job in jobs if job.owner == user}),
    ),
    (
        "max_jobs",
        "qsub refuses new jobs for now: the cluster has {jobs}",
        lambda jobs, user: len({job.id for job in jobs}),
    ),
)


def holds(cluster: Cluster, request: Request, user: str | None) -> Iterator[Diagnostic]:
    """Each hold, start time, dependency or limit on the number of jobs that keeps a request waiting."""
    if hold := request.last("-h"):
        yield NOT_NOW("the job must wait: it is held until qrls releases it", hold.span)
    if (start := request.argument("-a")) and (request.start_time or 0) > time.time():
        yield NOT_NOW("the job must wait: its start time has not come", start.span)
    if inside := request.argument("-ar"):
        for each in cluster.reservations:
            if each.id == inside.text and timeline.moment(each.start) > timeline.present(cluster):
                yield NOT_NOW(f"the job must wait: {reservations.describe(each)} has not begun", inside.span)
    for item, job in _awaited(cluster, request, user):
        yield NOT_NOW(f"the job must wait: job {job.id} ({job.name}) has to end first", item.span)
    for setting, effect, count in _JOB_LIMITS:
        most = cluster.settings.get(setting, "")
        if most.isdecimal() and 0 < float(most) <= (found := count(cluster.jobs, user)):
            yield NOT_NOW(f"{effect.format(user=user, jobs=counted(found, 'job'))}, and {setting} is {most}")


def hopeless_dependencies(cluster: Cluster, request: Request, user: str | None) -> Iterator[Diagnostic]:
    """A warning for each job of -hold_jid that will not end unless somebody steps in."""
    from sgeexpr.checking.verdict import check_fit  # which imports this module

    for item, job in _awaited(cluster, request, user):
        fault = "is in error" if "E" in job.state else ""
        if not (fault or job.slots or job.words is None):
            demands = resolve(Request.parse(job.words), cluster)
            who = Submitter.of(
                cluster, job.owner if job.group else None, job.group or (), demands.request.project
            )
            fault = "can never run" * (check_fit(demands, cluster, who).verdict is Verdict.NEVER)
        if fault:
            message = f"job {job.id} ({job.name}) {fault}, so this job would wait until that is mended"
            yield HOPELESS_DEPENDENCY(message, item.span, f"see `sgeexpr why {job.id}`")


def _awaited(cluster: Cluster, request: Request, user: str | None) -> Iterator[tuple[Word, Job]]:
    """The first few jobs that each item of -hold_jid names."""
    for option in request.all("-hold_jid", "-hold_jid_ad"):
        for item in split_queues(option.args[0]):
            named = {
                job.id: job
                for job in cluster.jobs
                if is_awaited(item.text, job.id, job.name, is_own=job.owner == user)
            }
            yield from ((item, job) for job in islice(named.values(), _MOST_AWAITED))


def is_awaited(item: str, id: str, name: str, *, is_own: bool) -> bool:
    """Whether an item of -hold_jid means a job.

    One that starts with a digit is a number, whatever follows. Any other is a wildcard expression for the
    names of the user's own jobs, and means none if it does not parse.
    """
    if number := re.match("0*([0-9]+)", item):
        return number[1] == id
    try:
        return is_own and matches(item, name)
    except ExpressionError:
        return False
