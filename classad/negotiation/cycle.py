"""The cycle itself: each pool in turn, each user in turn, and each of the user's idle jobs."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from classad.api.ad import ClassAd, as_ads, seconds_since_1970
from classad.columns.scan import rank_of
from classad.errors import ClassAdTypeError
from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import is_daemon, status_of, text_of
from classad.negotiation.claiming import Match
from classad.negotiation.settings import Settings
from classad.negotiation.slots import Slots

if TYPE_CHECKING:
    from classad.api.ad import AnyAd, Moment

_HIGHEST_FIRST = ("prejobprio1", "prejobprio2", "jobprio", "postjobprio1", "postjobprio2")
_LOWEST_FIRST = ("clusterid", "procid")
_NEVER_MATCHED = {7: "scheduler", 9: "grid", 12: "local"}  # by JobUniverse
_ROUNDING = 1e-9


class _Request(NamedTuple):
    job: ClassAd
    reasons: list[str]  # one for each pool that has turned it away


class Unmatched(NamedTuple):
    """A job that got no slot in a negotiation cycle, and why."""

    job: ClassAd
    reason: str


class Cycle(NamedTuple):
    """The result of `negotiate`: the matches in the order in which they were made, and all the other jobs."""

    matches: list[Match]
    unmatched: list[Unmatched]


def negotiate(
    jobs: Iterable[AnyAd],
    *pools: Iterable[AnyAd],
    config: Mapping[str, object] | None = None,
    priorities: Mapping[str, float] | None = None,
    now: Moment = None,
) -> Cycle:
    """Give slots to idle jobs as HTCondor's negotiator would. No ad is changed.

    A job that the first pool cannot take flocks to the next. `config` holds settings such as
    `PREEMPTION_REQUIREMENTS` and `MATLAB_LIMIT`, and `priorities` each user's priority: lower is better.
    """
    if not pools:
        raise ClassAdTypeError("negotiate() needs at least one pool of slots")
    settings = Settings(config, priorities)
    moment = seconds_since_1970(time.time() if now is None else now) or 0
    ordered = sorted(as_ads(jobs), key=lambda job: _turn(job, settings))
    waiting = [_Request(job, []) for job in ordered if is_waiting(job)]
    matches = []
    for place, pool in enumerate(pools):
        slots = Slots([ad for ad in as_ads(pool) if not is_daemon(ad.entries)], settings, moment)
        requests, waiting = waiting, []
        for request, outcome in _share_out(requests, slots, settings):
            if isinstance(outcome, Match):
                matches.append(outcome._replace(pool=place))
            else:
                request.reasons.append(f"pool {place + 1}: {outcome}" if len(pools) > 1 else outcome)
                waiting.append(request)
        waiting.sort(key=lambda request: _turn(request.job, settings))
    unmatched = [Unmatched(job, "; ".join(reasons)) for job, reasons in waiting]
    return Cycle(matches, unmatched + [Unmatched(job, why) for job in ordered if (why := _not_waiting(job))])


def _share_out(
    requests: list[_Request], slots: Slots, settings: Settings
) -> Iterator[tuple[_Request, Match | str]]:
    """Serve each user up to a fair share. Those who still have jobs then share the pool anew."""
    queues: dict[str, deque[_Request]] = {}
    for request in requests:
        queues.setdefault(_submitter(request.job), deque()).append(request)
    spare = _spare_shares(queues.keys() | slots.usage.keys(), slots, settings)
    may_preempt, exhausted = sum(max(share, 0) for share in spare.values()) >= 1 - _ROUNDING, False
    while queues:
        for user, queue in queues.items():
            before = slots.usage[user]
            while queue:
                used = slots.usage[user] - before
                fits = used + 1 <= spare[user] + _ROUNDING
                may_overrun = exhausted or (not used and spare[user] > _ROUNDING)  # as a first slot may
                if not (fits or may_overrun):
                    break
                request = queue.popleft()
                yield request, slots.place(request.job, user, by_priority=may_preempt)
        queues = {user: queue for user, queue in queues.items() if queue}
        spare = _spare_shares(queues, slots, settings)
        may_preempt, exhausted = False, max(spare.values(), default=0) <= _ROUNDING


def _spare_shares(users: Iterable[str], slots: Slots, settings: Settings) -> dict[str, float]:
    """How much more weight each may hold, if these users divide the pool by their priorities."""
    parts = {user: 1 / settings.priority(user) for user in users}
    whole = math.fsum(parts.values())
    return {user: slots.weight * part / whole - slots.usage[user] for user, part in parts.items()}


def _submitter(job: ClassAd) -> str:
    """Whom the job's use is charged to."""
    name = text_of(job.entries, "accountinggroup", "user", "owner") or ""
    _, at, domain = (text_of(job.entries, "user") or "").partition("@")
    return name if "@" in name else name + at + domain


def _turn(job: ClassAd, settings: Settings) -> tuple[float | str, ...]:
    def number(key: str) -> float:
        return rank_of(evaluate_attribute(key, job.entries))

    user = _submitter(job)
    return (
        settings.priority(user),
        user,
        *[-number(key) for key in _HIGHEST_FIRST],
        *map(number, _LOWEST_FIRST),
    )


def is_waiting(job: ClassAd) -> bool:
    return _not_waiting(job) is None


def _not_waiting(job: ClassAd) -> str | None:
    status = status_of(job.entries)
    if status not in (None, "idle"):
        return f"it is {status}, not idle"
    universe = _NEVER_MATCHED.get(evaluate_attribute("jobuniverse", job.entries))
    return universe and f"a {universe} universe job needs no slot"
