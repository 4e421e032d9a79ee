"""What keeps a job from the scheduler, however much room there is."""

import time
from collections.abc import Callable, Iterable, Iterator

from sgeexpr.codes.scheduling import NOT_NOW
from sgeexpr.common.diagnostics import Diagnostic, Word
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.model import Configuration, Job
from sgeexpr.request import Request
from sgeexpr.request.lists import split_queues
from sgeexpr.wildcard.glob import fnmatch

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


def holds(configuration: Configuration, request: Request, user: str | None) -> Iterator[Diagnostic]:
    if hold := request.last("-h"):
        yield NOT_NOW("the job is held until qrls releases it", hold.span)
    if (start := request.argument("-a")) and _is_ahead(start.text):
        yield NOT_NOW("the job must wait for its start time", start.span)
    for option in request.all("-hold_jid", "-hold_jid_ad"):
        for item in split_queues(option.args[0]):
            if awaited := next((job for job in configuration.jobs if _names(item, job, user)), None):
                yield NOT_NOW(f"the job must wait for job {awaited.id} ({awaited.name}) to end", item.span)
    for setting, effect, count in _JOB_LIMITS:
        most = configuration.settings.get(setting, "")
        if most.isdecimal() and 0 < float(most) <= (found := count(configuration.jobs, user)):
            yield NOT_NOW(f"{effect.format(user=user, jobs=counted(found, 'job'))}, and {setting} is {most}")


def _is_ahead(stamp: str) -> bool:
    """Of [[CC]YY]MMDDhhmm[.SS], by this machine's clock."""
    now, minute = time.strftime("%Y%m%d%H%M"), stamp.partition(".")[0]
    return minute > now[-len(minute) :]


def _names(item: Word, job: Job, user: str | None) -> bool:
    """A name finds only the user's own jobs."""
    return item.text == job.id or (job.owner == user and fnmatch(item.text, job.name))
