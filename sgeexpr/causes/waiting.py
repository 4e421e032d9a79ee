"""Why a job that is in the queue has not started. The first cause that applies is the one that binds."""

import math
import posixpath
import re
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from shlex import join

from sgeexpr.causes.answer import SHOW_JOB, Answer, Cause, Reason
from sgeexpr.causes.placement import Placement
from sgeexpr.causes.queues import for_every_job
from sgeexpr.causes.running import ends_by
from sgeexpr.causes.scheduling_info import from_scheduling_info
from sgeexpr.checking import reservations, timeline
from sgeexpr.checking.timeline import clock, moment
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.matching.masks import Mask
from sgeexpr.model import Job
from sgeexpr.request import Request

_MOST_RIVALS_CHECKED = 50  # for whether they can ever run; each takes milliseconds on a large cluster
_HOLDERS = {"u": "its owner", "o": "an operator", "s": "a manager"}
_TIME_AND_PROCESS = re.compile(r"^([\d/:. -]+\[[\d:]+\]: )?(error: )?")
_ERROR_HINTS = {
    r"password entry": "An execution host did not know the user, which may pass. Tell the admins",
    r"Permission denied": "The job's owner may not use that path on that host. Mend that",
    r"can't (?:chdir|stat|open)": "Check that the path exists on the execution hosts and not only here",
    r"unable to find shell|execv": "Check the shell of -S or of the #! line, and that no line ends with CR",
    r"exit_status of job.* = 100|application error": "The script exited with status 100. Mend the cause",
    r"(?:prolog|epilog|pe_start)": "A script of the site failed. Tell the admins",
}
_MISSING_FOLDER = re.compile(
    r"""can't (?:open output file "(/.*)"|chdir to (/.*)): No such file or directory"""
)
# Of the jobs that another waits for, the one to tell of is the first by this order: it needs somebody to act.
_STUCK = (Cause.ERROR, Cause.NEVER, Cause.HELD, Cause.OUT_OF_SERVICE, Cause.RESERVATION)


def is_waiting(job: Job) -> bool:
    """Whether a job has yet to start. `qstat -j` shows no state, but it shows usage for a job that runs."""
    return not job.slots and (bool(set(job.state) & set("qwE")) or not (job.state or job.usage))


class QueuedJobs:
    """Answers about the jobs that a dump lists. `caller` is the user to address as "you"."""

    def __init__(self, cluster: Cluster, caller: str | None) -> None:
        self._cluster, self._caller = cluster, caller
        self._placement = Placement(cluster, caller)
        self._now = timeline.present(cluster)
        self._roots: dict[str, Answer] = {}
        self._followed: set[str] = set()
        self._rivals = cache(self._find_rivals)
        self.rows: dict[str, list[Job]] = defaultdict(list)  # by number
        for job in cluster.jobs:
            self.rows[job.id].append(job)

    def reason(self, job: Job) -> Reason:
        if not is_waiting(job):
            return self._running(job)
        if early := _error(job) or _held(job) or self._dependency(job) or self._start_time(job):
            if (later := self._by_request(job)).cause is not Cause.NEVER:
                return early
            lines = [f"{early.lines[0]}; even then it could never run"]
            lines += [f"The reason is that {later.lines[0]}.", *later.lines[1:], *early.lines[1:]]
            return Reason(early.cause, lines, early.advice, [*later.on_job, *early.on_job])
        if limit := self._task_limit(job) or self._job_limit(job):
            later = self._by_request(job)
            if later.cause is Cause.NEVER:
                return later
            if limit.on_job and later.cause not in (Cause.PRIORITY, Cause.UNKNOWN):
                return Reason(
                    limit.cause, [limit.lines[0], f"Raising it would not help now: {later.lines[0]}."]
                )
            return limit
        return self._in_reservation(job) or self._place(job)

    def _by_request(self, job: Job) -> Reason:
        """What the job would wait for if only its request counted."""
        if self._cluster.instances and job.words is not None:
            return self._placement.reason(job.words, job.owner, job.group)
        return Reason(Cause.UNKNOWN, ())

    def _running(self, job: Job) -> Reason:
        tasks = self._tasks_running[job.id]
        where = (
            f" on {listing(job.slots, 3)} at {clock(moment(job.time))}"
            if job.slots
            else ", as its usage is shown"
        )
        lines = [f"{f'task {job.tasks}' if job.slots and job.tasks else 'it'} started{where}"]
        lines.append(f"{tasks} of the job's tasks have started." * (tasks > 1))
        if (end := ends_by(job, None)) < math.inf:
            lines.append(f"Its h_rt ends it by {clock(end)}.")
        if "d" in job.state:
            lines.append("It has been deleted, but its host has not yet confirmed that.")
        elif "s" in job.state:
            return Reason(Cause.RUNNING, [*lines, "It has been suspended."], on_job=[("qmod", "-usj")])
        elif set(job.state) & set("ST"):
            lines.append("It is suspended with its queue, or by the queue's suspend thresholds.")
        return Reason(Cause.RUNNING, lines)

    def _dependency(self, job: Job) -> Reason | None:
        awaited = _awaited(job)
        if not awaited:
            is_said = _says(job, "job dependencies")
            return Reason(Cause.DEPENDENCY, ["the scheduler says so, but not for which"]) if is_said else None
        root = self._root(awaited)
        line = f"job{'s' * (len(awaited) > 1)} {listing(awaited)} must end first"
        if not job.predecessors:
            line = f"each task waits for the same task of job {listing(awaited)}"
        subject = f"{'Job' if root.job in awaited else 'At the root, job'} {root.job}"
        subject += f" ({root.name})" * bool(root.name)
        first, *rest = root.message.splitlines()
        return Reason(
            Cause.DEPENDENCY, [line, f"{subject} {root.cause.phrase()}: {first}.", *rest], root.advice
        )

    def _root(self, awaited: Sequence[str]) -> Answer:
        """The most urgent answer at the far end of some dependencies. Chains can be too long to recurse."""
        stack = list(awaited)
        while stack:
            id = stack.pop()
            rows = self.rows.get(id, [])
            own = [row for row in rows if _error(row) or _held(row) or not _awaited(row)]
            further = [each for row in rows if row not in own for each in _awaited(row)]
            if id not in self._roots:
                self._roots[id] = _unlisted(id)  # for now, so that even a cycle comes to an end
                stack += [id, *further]
            elif rows and id not in self._followed:
                self._followed.add(id)
                answers = [self.reason(row).about(id, row.name) for row in own[:1] + own[-1:]]
                self._roots[id] = min([*answers, *(self._roots[each] for each in further)], key=_urgency)
        return min((self._roots[each] for each in awaited), key=_urgency)

    def _start_time(self, job: Job) -> Reason | None:
        is_ahead = job.start_after and (moment(job.start_after) > self._now or _says(job, "execution time"))
        if not is_ahead or job.reservation:
            return None
        stamp = time.strftime("%Y%m%d%H%M", time.localtime(min(self._now, time.time())))
        lines = [
            f"-a holds it back until {clock(moment(job.start_after))}",
            "To let it start now, move that time.",
        ]
        return Reason(Cause.START_TIME, lines, on_job=[("qalter", "-a", stamp)])

    def _task_limit(self, job: Job) -> Reason | None:
        # The scheduler names the limit whenever an array has more tasks than that, even if none of them runs.
        running = self._tasks_running[job.id]
        is_said = not self._tasks_running and _says(job, "max_aj_instances") and not _says(job, "cannot run")
        if job.task_limit and (running >= job.task_limit or is_said):
            lines = [
                f"{'likely, as ' * is_said}-tc lets only {counted(job.task_limit, 'task')} run at once",
                "To run more, raise that limit.",
            ]
            return Reason(Cause.TASK_LIMIT, lines, on_job=[("qalter", "-tc", str(2 * job.task_limit))])
        if 0 < (most := self._setting("max_aj_instances")) <= running:
            line = f"the site's max_aj_instances lets only {counted(most, 'task')} run at once"
        elif is_said:
            line = "likely, as the scheduler says that -tc or max_aj_instances holds some tasks back"
        else:
            return None
        return Reason(Cause.TASK_LIMIT, [line])

    def _job_limit(self, job: Job) -> Reason | None:
        if 0 < (most := self._setting("maxujobs")) <= (running := self._users_running[job.owner]):
            subject = "you are" if job.owner == self._caller else f"{job.owner} is"
            line = f"{subject} running {counted(running, 'job')}, and maxujobs is {most}"
        elif _says(job, "user limitations"):
            line = "the scheduler says that its owner runs as many jobs as maxujobs allows"
        else:
            return None
        return Reason(Cause.QUOTA, [line])

    def _in_reservation(self, job: Job) -> Reason | None:
        if not job.reservation:
            return None
        own = next((each for each in self._cluster.reservations if each.id == job.reservation), None)
        if own is None:
            line = f"it can run only in the advance reservation {job.reservation}, which is not shown"
            return Reason(Cause.RESERVATION, [line], [join(["qrstat", "-ar", job.reservation])])
        run_time = timeline.seconds_of((job.resources or {}).get("h_rt", "0"))
        if moment(own.start) > self._now:
            fault = "has not begun"
        elif self._now + run_time + timeline.duration_offset(self._cluster) > moment(own.end):
            fault = "ends before the job's h_rt would"
        else:
            fault = "likely has no room left for it"
        return Reason(Cause.RESERVATION, [f"it can run only in {reservations.describe(own)}, which {fault}"])

    def _place(self, job: Job) -> Reason:
        if job.words is None:
            unknown = Reason(Cause.UNKNOWN, ["the request is not shown"], on_job=[SHOW_JOB])
            return self._from_what_is_said(job, unknown, None)
        reason = self._placement.reason(job.words, job.owner, job.group)
        if reason.cause is Cause.UNKNOWN:
            return self._from_what_is_said(job, reason, self._placement.demands(job.words).request)
        if reason.cause not in (Cause.PRIORITY, Cause.FULL):
            return reason
        ahead, is_exact = self._ahead_of(job)
        rivals = f"{'' if is_exact else 'up to '}{counted(ahead, 'waiting job')} for the same queues"
        rivals += f" {'is' if ahead == 1 else 'are'} ahead of it"
        if reason.cause is Cause.FULL:
            return reason._replace(
                lines=[*reason.lines[:2], f"{rivals.capitalize()}." * bool(ahead), *reason.lines[2:]]
            )
        if _says(job, "due to a reservation"):
            line = "the room for it is being kept for another job (-R y)"
            return reason.adding(f"{line}, and {rivals}" if ahead else line)
        if refusal := self._refusal(job):
            return refusal
        if ahead:
            return reason.adding(f"there is room for it, but {rivals}")
        reason = reason.adding("there is room for it and no job is ahead of it, so it should start shortly")
        return reason if job.submitted else reason._replace(on_job=[SHOW_JOB])

    def _refusal(self, job: Job) -> Reason | None:
        """Where there seems to be room, the scheduler has the last word if it finds no queue suitable."""
        said = from_scheduling_info(job.scheduling_info, self._placement.demands(job.words or ()).request)
        if said is None or said.cause is not Cause.NEVER:
            return None
        return said.adding(
            "The configuration seems to allow it, so that may have changed since the scheduler ran."
        )

    def _from_what_is_said(self, job: Job, unknown: Reason, request: Request | None) -> Reason:
        """The scheduler's own reason, for a dump that shows too little. `unknown` asks for the rest."""
        said = from_scheduling_info(job.scheduling_info, request)
        if said and said.on_job:
            return self._for_every_job or said
        if said is None or said.cause is Cause.UNKNOWN:
            return self._for_every_job or unknown.adding(*(said.lines if said else ()))
        if said.cause is Cause.QUOTA:
            return said._replace(advice=["qquota"])
        return said._replace(
            advice=unknown.advice, on_job=() if said.cause is Cause.NEVER else unknown.on_job
        )

    def _ahead_of(self, job: Job) -> tuple[int, bool]:
        """How many jobs come before this one, and whether those that can never run have been left out."""
        rivals = self._rivals(_wanted(job.words or ()))
        count = bisect_left(rivals, _rank(job), key=_rank)
        if count > _MOST_RIVALS_CHECKED:
            return count, False
        can_run = self._placement.can_run
        return sum(
            each.words is None or can_run(each.words, each.owner, each.group) for each in rivals[:count]
        ), True

    def _find_rivals(self, wanted: tuple[str, ...]) -> list[Job]:
        """The jobs that the scheduler may put into any of these queues, in the order that it tries them."""
        mask = self._named(wanted)
        groups = (jobs.values() for other, jobs in self._in_line.items() if mask & self._named(other))
        return sorted(chain.from_iterable(groups), key=_rank)

    def _named(self, wanted: tuple[str, ...]) -> Mask:
        index, queues = self._cluster.index, self._placement.demands(wanted).queues
        return index.named_by_any(queues, scheduled=True) if queues else index.everything

    def _setting(self, name: str) -> int:
        text = self._cluster.settings.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 20 else 0

    @cached_property
    def _in_line(self) -> dict[tuple[str, ...], dict[str, Job]]:
        """The jobs that wait for nothing but room, by their -q option and then by their number."""
        jobs: dict[tuple[str, ...], dict[str, Job]] = defaultdict(dict)
        for job in self._cluster.jobs:
            is_free = job.state.endswith("w") and not (
                job.slots or job.reservation or set(job.state) & set("hE")
            )
            if is_free and not (self._start_time(job) or self._task_limit(job) or self._job_limit(job)):
                jobs[_wanted(job.words or ())][job.id] = job
        return jobs

    @cached_property
    def _for_every_job(self) -> Reason | None:
        return for_every_job(self._cluster)

    @cached_property
    def _tasks_running(self) -> Counter[str]:
        return Counter(job.id for job in self._cluster.jobs if job.slots)

    @cached_property
    def _users_running(self) -> Counter[str]:
        return Counter(job.owner for job in self._cluster.jobs if job.slots)


def _error(job: Job) -> Reason | None:
    """The reason if a job is in error. An `error reason` line can outlast the error, so the state decides."""
    is_said = (
        _says(job, "error state") if job.scheduling_info and not _says(job, "turned off") else job.errors
    )
    if not ("E" in job.state if job.state else is_said):
        return None
    if not job.errors:
        return Reason(Cause.ERROR, ["the reason is not shown"], on_job=[SHOW_JOB])
    errors = list(dict.fromkeys(_TIME_AND_PROCESS.sub("", each) for each in job.errors))
    lines = [*errors[:3], f"There are {len(errors) - 3} more reasons." * (len(errors) > 3)]
    missing = filter(None, map(_MISSING_FOLDER.search, errors))
    folders = dict.fromkeys(posixpath.dirname(found[1]) if found[1] else found[2] for found in missing)
    hints = (hint for pattern, hint in _ERROR_HINTS.items() if re.search(pattern, errors[0]))
    lines.append(f"{'Make the folder' if folders else next(hints, 'Mend that')}, and then clear the error.")
    return Reason(Cause.ERROR, lines, [join(["mkdir", "-p", *folders])] if folders else [], [("qmod", "-cj")])


def _held(job: Job) -> Reason | None:
    """The reason if a job is on hold. A listing shows the state `h` for a dependency too."""
    if job.holds:
        lines = [f"{listing(_HOLDERS[each] for each in job.holds)} put a hold on it"]
        if job.holds == "u":
            return Reason(Cause.HELD, lines, on_job=[("qrls",)])
        lines.append(f"Only {_HOLDERS['s' if 's' in job.holds else 'o']} can release it.")
        return Reason(Cause.HELD, lines, on_job=[("qrls", "-h", job.holds)])
    is_held = "h" in job.state if job.state else _says(job, "hold state")
    if not is_held or job.predecessors or job.array_predecessors:
        return None
    if job.state and job.words is None:
        line = "the listing does not tell a hold from a dependency on another job"
        return Reason(Cause.HELD, [line], on_job=[SHOW_JOB])
    line = "the owner can release the hold, unless an operator or a manager set it"
    return Reason(Cause.HELD, [line], on_job=[("qrls",)])


def _says(job: Job, text: str) -> bool:
    return any(text in line for line in job.scheduling_info)


def _awaited(job: Job) -> Sequence[str]:
    """The numbers of the jobs that this one waits for. Tasks that are no longer held wait for none."""
    return (*job.predecessors, *job.array_predecessors) if "h" in job.state or not job.state else ()


def _wanted(words: tuple[str, ...]) -> tuple[str, ...]:
    """The hard -q option of a listed job, found without the cost of reading the whole request."""
    hard = words[: words.index("-soft")] if "-soft" in words else words
    return hard[hard.index("-q") :][:2] if "-q" in hard else ()


def _rank(job: Job) -> tuple[float, int]:
    return -job.priority, int(job.id) if job.id.isdecimal() else 0


def _unlisted(id: str) -> Answer:
    return Reason(Cause.UNKNOWN, ["it is not shown"], on_job=[SHOW_JOB]).about(id)


def _urgency(answer: Answer) -> tuple[int, bool]:
    return (*_STUCK, answer.cause).index(answer.cause), answer.cause is Cause.RUNNING
