"""The cycle itself: each idle job in turn, in each pool in turn."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from classad.api.ad import ClassAd, seconds_since_1970
from classad.columns.scan import rank_of
from classad.errors import ClassAdTypeError
from classad.evaluation.evaluate import evaluate_attribute
from classad.naming import status_of, text_of
from classad.negotiation.claiming import Match
from classad.negotiation.market import Market
from classad.negotiation.settings import Settings

if TYPE_CHECKING:
    from classad.api.ad import Moment

_HIGHEST_FIRST = ("prejobprio1", "prejobprio2", "jobprio", "postjobprio1", "postjobprio2")
_LOWEST_FIRST = ("clusterid", "procid")
_NEVER_MATCHED = {7: "scheduler", 9: "grid", 12: "local"}  # by JobUniverse


class Unmatched(NamedTuple):
    job: ClassAd
    reason: str


class Cycle(NamedTuple):
    """Every job is in one of the two lists, each of which is in the order that jobs were considered."""

    matches: list[Match]
    unmatched: list[Unmatched]


def negotiate(
    jobs: Iterable[ClassAd],
    *pools: Iterable[ClassAd],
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
    markets = [Market(_ads(slots), settings, moment) for slots in pools]
    cycle = Cycle([], [])
    for job in sorted(_ads(jobs), key=lambda job: _turn(job, settings)):
        outcome = _not_waiting(job) or _place(job, markets)
        if isinstance(outcome, Match):
            cycle.matches.append(outcome)
        else:
            cycle.unmatched.append(Unmatched(job, outcome))
    return cycle


def _ads(given: Iterable[ClassAd]) -> list[ClassAd]:
    ads = list(given)
    if isinstance(given, ClassAd) or not all(isinstance(ad, ClassAd) for ad in ads):
        raise ClassAdTypeError("jobs and slots are each given as a list or a Pool of ClassAds")
    return ads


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


def _place(job: ClassAd, markets: list[Market]) -> Match | str:
    reasons = []
    for place, market in enumerate(markets):
        outcome = market.place(job, _submitter(job))
        if isinstance(outcome, Match):
            return outcome._replace(pool=place)
        reasons.append(f"pool {place + 1}: {outcome}" if len(markets) > 1 else outcome)
    return "; ".join(reasons)
