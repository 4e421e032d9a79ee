"""A match, and the check that a slot makes when the job claims it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from classad.api.ad import ClassAd, as_ad, seconds_since_1970
from classad.columns.scan import rank_of
from classad.evaluation.evaluate import accepts, evaluate_attribute
from classad.identity import text_of
from classad.negotiation import partitionable

if TYPE_CHECKING:
    from classad.api.ad import AnyAd, Moment

USER_KEYS = ("preemptingaccountinggroup", "preemptinguser", "accountinggroup", "remoteuser")
"""The first of these that a slot has names the user who holds it."""


class Match(NamedTuple):
    """A job and the slot that it gets in a negotiation cycle. Both are the ads that `negotiate` was given."""

    job: ClassAd
    slot: ClassAd
    resources: dict[str, float]
    """What the job gets: its share of a partitionable slot, or all of any other."""
    preemption: Literal["rank", "priority"] | None = None
    """Why the job that runs there must make way, if one does."""
    pool: int = 0
    """The place of the slot's pool among those given."""


def claim(
    match: Match, slot: AnyAd | None = None, job: AnyAd | None = None, *, now: Moment = None
) -> str | None:
    """Check a match again, against a fresher `slot` or `job` ad. Gives the reason for a refusal, or None."""
    slot, job = match.slot if slot is None else as_ad(slot), match.job if job is None else as_ad(job)
    moment = seconds_since_1970(now)
    if not accepts(slot.entries, job.entries, moment):
        return "the slot's Requirements refuse the job"
    if not accepts(job.entries, slot.entries, moment):
        return "the job's Requirements refuse the slot"
    return refusal_of_claim(match, slot, job, moment)


def refusal_of_claim(match: Match, slot: ClassAd, job: ClassAd, moment: int | None) -> str | None:
    """Why a slot would refuse the claim of a job that it is known to match."""
    if partitionable.is_partitionable(slot):
        return _refusal_of_share(job, slot, match.resources, moment)
    user = text_of(slot.entries, *USER_KEYS)
    if user is None:
        return None
    rank, current = (
        rank_of(evaluate_attribute(key, slot.entries, job.entries, moment)) for key in ("rank", "currentrank")
    )
    if rank > current or (rank == current and match.preemption == "priority"):
        return None
    return f"the slot is claimed by {user}"


def _refusal_of_share(
    job: ClassAd, slot: ClassAd, share: partitionable.Resources, now: int | None
) -> str | None:
    free = partitionable.resources_of(slot)
    for name, amount in share.items():
        if amount > free.get(name, 0):
            return f"the slot has {free.get(name, 0)} {name} left, and the job needs {amount}"
        if name in partitionable.STANDARD and not amount and f"Request{name}" not in job:
            return f"the job has no Request{name}"
    dynamic = partitionable.dynamic_slot(slot, job, share)
    size = ", ".join(f"{name} {amount}" for name, amount in share.items() if amount)
    if not accepts(dynamic.entries, job.entries, now):
        return f"the dynamic slot made for it ({size}) refuses the job"
    if not accepts(job.entries, dynamic.entries, now):
        return (
            f"the job's Requirements refuse the dynamic slot made for it ({size}): request what they ask for"
        )
    return None
