"""A job's life along a timeline."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from classad import limits
from classad.api.ad import ClassAd, as_ad
from classad.errors import ClassAdValueError
from classad.evaluation.evaluate import evaluate
from classad.identity import Status
from classad.policy.decisions import (
    ON_A_SLOT,
    Decision,
    count,
    count_hold,
    record_decision,
    record_exit,
    record_start,
    status_code,
    status_name,
)
from classad.policy.rules import HELD_BY_USER, Policy
from classad.policy.timeline import Step, parse_timeline
from classad.runtime.values import to_node
from classad.syntax.nodes import Entry

AFTERMATH = 86400
"""How long a replay goes on after the timeline's last line, unless told otherwise."""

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


class Event(NamedTuple):
    """One thing that happened to a job, at `time` in seconds since 1970.

    The other fields are those of a `Decision`. `action` may also be "start", or "skip" for a line of the
    timeline that cannot happen in the job's state.
    """

    time: int
    action: str
    cause: str
    reason: str
    code: int | None = None
    subcode: int | None = None


class History(NamedTuple):
    """The result of `replay`: what happened to the job, its ad at the end, and the time of that end."""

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
    job, policy = as_ad(job), policy or Policy()
    now = int(time.time()) if now is None else now
    steps = parse_timeline(timeline, now) if isinstance(timeline, str) else timeline
    begin = steps[0].time if steps else now
    end = (steps[-1].time if steps else now) + AFTERMATH if until is None else until
    interval = interval or policy.interval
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
        for name in ("QDate", "EnteredCurrentStatus"):  # the job is in the queue by the time this begins
            self.job[name] = min(count(self.job, name) or now, now)
        if self.status == Status.HELD and "NumHolds" not in self.job:
            count_hold(self.job)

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
        return count(self.job, "EnteredCurrentStatus") + start_after

    @property
    def status(self) -> int:
        return status_code(self.job)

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
        record_start(self.job, self.now)
        return Event(self.now, "start", cause, f"start number {count(self.job, 'NumJobStarts')}")

    def exit(self, by_signal: bool, value: int) -> Iterator[Event]:
        record_exit(self.job, by_signal, value)
        if decision := self.policy.check(self.job, self.now, exited=True):
            yield self.carry_out(decision)

    def carry_out(self, decision: Decision) -> Event:
        record_decision(self.job, decision, self.now)
        return Event(self.now, *decision)
