"""A job's life along a timeline, with the bookkeeping of the schedd and the shadow."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from classad import limits
from classad.api.ad import ClassAd
from classad.config.shares import integer
from classad.errors import ClassAdValueError
from classad.evaluation.evaluate import evaluate
from classad.policy.rules import HELD_BY_USER, ON_A_SLOT, Decision, Policy, Status, number
from classad.policy.timeline import Step, parse_timeline
from classad.runtime.values import to_node
from classad.syntax.nodes import Entry

AFTERMATH = 86400
"""How long a replay goes on after the timeline's last line, unless told otherwise."""

_HOLD_ATTRIBUTES = ("HoldReason", "HoldReasonCode", "HoldReasonSubCode")
_POSSIBLE_WHEN = {
    "start": (Status.IDLE,),
    "hold": (Status.IDLE, *ON_A_SLOT),
    "release": (Status.HELD,),
    "remove": (Status.IDLE, Status.HELD, *ON_A_SLOT),
}
_BY_USER = {
    "hold": Decision("hold", "timeline", "via condor_hold", HELD_BY_USER, 0),
    "release": Decision("release", "timeline", "via condor_release"),
    "remove": Decision("remove", "timeline", "via condor_rm"),
    "evict": Decision("vacate", "timeline", "The job was evicted"),
}
_NEXT_STATUS = {"hold": Status.HELD, "remove": Status.REMOVED, "complete": Status.COMPLETED}


class Event(NamedTuple):
    """A `Decision` at a time; or a "start", or "skip" for a line that cannot happen in the job's state."""

    time: int
    action: str
    cause: str
    reason: str
    code: int | None = None
    subcode: int | None = None


class History(NamedTuple):
    events: list[Event]
    job: ClassAd  # as it is at the end
    end: int


def replay(
    job: ClassAd,
    timeline: str | Sequence[Step] = "",
    policy: Policy | None = None,
    *,
    now: int | None = None,
    until: int | None = None,
    interval: int | None = None,
    start_after: int | None = None,
) -> History:
    """Follow a copy of the job from the timeline's first line (or `now`) to `until`.

    The periodic expressions are checked every `interval` seconds, by default as the configuration says.
    With `start_after`, an idle job starts by itself after that many seconds.
    """
    policy = policy or Policy()
    now = int(time.time()) if now is None else now
    steps = parse_timeline(timeline, now) if isinstance(timeline, str) else timeline
    begin = steps[0].time if steps else now
    end = (steps[-1].time if steps else now) + AFTERMATH if until is None else until
    interval = interval or integer(policy.settings, "PERIODIC_EXPR_INTERVAL") or 60
    if interval < 1 or (end - begin) // interval > limits.MAX_POLICY_CHECKS:
        raise ClassAdValueError(f"this needs over {limits.MAX_POLICY_CHECKS:,} checks: use a longer interval")
    life = _Life(job, policy, begin)
    events = list(life.follow(deque(steps), end, interval, start_after))
    return History(events, life.job, end)


class _Life:
    def __init__(self, job: ClassAd, policy: Policy, now: int) -> None:
        self.job = job.copy()
        self.policy = policy
        self.now = now
        for name in ("QDate", "EnteredCurrentStatus"):  # a submit file's job is submitted as this begins
            self.job[name] = min(self.count(name) or now, now)

    def follow(self, steps: deque[Step], end: int, interval: int, start_after: int | None) -> Iterator[Event]:
        next_check = self.now
        while self.now <= end:
            while steps and steps[0].time <= self.now:
                yield from self.take(steps.popleft())
            if self.start_time(start_after, end) <= self.now:
                yield self.start("start_after")
            if self.now == next_check:
                next_check += interval
                if decision := self.policy.check(self.job, self.now):
                    yield self.carry_out(decision)
            if self.status in (Status.REMOVED, Status.COMPLETED) and not steps:
                return
            coming = min(
                next_check, self.start_time(start_after, end), steps[0].time if steps else next_check
            )
            self.now = max(coming, self.now + 1)

    def start_time(self, start_after: int | None, end: int) -> int:
        if start_after is None or self.status != Status.IDLE:
            return end + 1
        return self.count("EnteredCurrentStatus") + start_after

    @property
    def status(self) -> int:
        return self.count("JobStatus") or Status.IDLE

    def count(self, name: str) -> int:
        return number(self.job.entries, name, self.now) or 0

    def add_one(self, *names: str) -> None:
        self.job.update({name: self.count(name) + 1 for name in names})

    def take(self, step: Step) -> Iterator[Event]:
        if isinstance(step.argument, Entry):
            self.job[step.argument.name] = to_node(
                evaluate(step.argument.node, self.job.entries, now=self.now)
            )
        elif self.status not in _POSSIBLE_WHEN.get(step.action, ON_A_SLOT):
            reason = f'"{step.action}" cannot happen: the job is {status_name(self.job)}'
            yield Event(self.now, "skip", "timeline", step.line.warning(reason))
        elif step.action == "start":
            yield self.start("timeline")
        elif step.argument is None:
            yield self.carry_out(_BY_USER[step.action])
        else:
            yield from self.exit(step.action == "signal", step.argument)

    def start(self, cause: str) -> Event:
        self.enter(Status.RUNNING)
        self.add_one("NumJobStarts", "NumShadowStarts", "JobRunCount")
        if "JobCurrentStartDate" in self.job:
            self.job["JobLastStartDate"] = self.count("JobCurrentStartDate")
        self.job.setdefault("JobStartDate", self.now)
        for name in ("JobCurrentStartDate", "JobCurrentStartExecutingDate", "ShadowBday", "LastMatchTime"):
            self.job[name] = self.now
        return Event(self.now, "start", cause, f"start number {self.count('NumJobStarts')}")

    def exit(self, by_signal: bool, value: int) -> Iterator[Event]:
        record_exit(self.job, by_signal, value)
        if decision := self.policy.check(self.job, self.now, exited=True):
            yield self.carry_out(decision)

    def carry_out(self, decision: Decision) -> Event:
        self.enter(_NEXT_STATUS.get(decision.action, Status.IDLE))
        if decision.action == "hold":
            self.job.update(
                zip(_HOLD_ATTRIBUTES, (decision.reason, decision.code, decision.subcode), strict=True)
            )
            self.add_one("NumHolds")
        elif decision.action == "release":
            self.job["ReleaseReason"] = decision.reason
            self.job.update(
                {"Last" + name: self.job.pop(name) for name in _HOLD_ATTRIBUTES if name in self.job}
            )
        elif decision.action == "remove":
            self.job["RemoveReason"] = decision.reason
        elif decision.action == "complete":
            self.job["CompletionDate"] = self.now
        return Event(self.now, *decision)

    def enter(self, status: Status) -> None:
        if self.status in ON_A_SLOT:
            run = self.now - (self.count("ShadowBday") or self.now)
            self.job["RemoteWallClockTime"] = float(self.count("RemoteWallClockTime") + run)
            self.job["LastRemoteWallClockTime"] = float(run)
            self.job.pop("ShadowBday", None)
        self.job.update(LastJobStatus=int(self.status), JobStatus=int(status), EnteredCurrentStatus=self.now)


def record_exit(job: ClassAd, by_signal: bool, value: int) -> None:
    """Set what the shadow sets before it tests `OnExitHold` and `OnExitRemove`."""
    job.pop("ExitCode" if by_signal else "ExitSignal", None)
    job.update({"ExitBySignal": by_signal, "ExitSignal" if by_signal else "ExitCode": value})
    job["NumJobCompletions"] = (number(job.entries, "NumJobCompletions") or 0) + 1


def status_name(job: ClassAd) -> str:
    status = number(job.entries, "JobStatus") or Status.IDLE
    names = {member.value: member.name.lower().replace("_", " ") for member in Status}
    return names.get(status, f"in status {status}")
