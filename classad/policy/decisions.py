"""What a policy decides, and the attributes that the schedd and the shadow keep up as a job changes state."""

from __future__ import annotations

from typing import Any, NamedTuple

from classad.api.ad import ClassAd
from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import Status
from classad.syntax.nodes import Entries

ON_A_SLOT = (Status.RUNNING, Status.TRANSFERRING, Status.SUSPENDED)

_NEXT_STATUS = {"hold": Status.HELD, "remove": Status.REMOVED, "complete": Status.COMPLETED}
_HOLD_ATTRIBUTES = ("HoldReason", "HoldReasonCode", "HoldReasonSubCode")
_HOLD_CODE_NAMES = {
    1: "UserRequest",
    3: "JobPolicy",
    5: "JobPolicyUndefined",
    15: "SubmittedOnHold",
    21: "StartdHeldJob",
    26: "SystemPolicy",
    46: "JobDurationExceeded",
    47: "JobExecuteExceeded",
}


class Decision(NamedTuple):
    """What HTCondor does with a job, and why.

    `action` is "hold", "release", "remove" or "vacate" or, after an exit, "complete" or "requeue". `cause`
    names the attribute or the setting that decided, and `reason` is the text that HTCondor records. A hold
    also has its `HoldReasonCode` in `code`, and its `HoldReasonSubCode` in `subcode`.
    """

    action: str
    cause: str
    reason: str
    code: int | None = None
    subcode: int | None = None


class Finding(NamedTuple):
    """The value of one policy expression. If it is undefined, `missing` names the absent attributes."""

    name: str
    value: str
    missing: list[str]


def number(ad: Entries, name: str, now: int | None = None) -> int | None:
    """The whole part of an attribute's value, or None if that is not a number."""
    return whole_number(evaluate_attribute(name.lower(), ad, None, now=now))


def whole_number(value: Any) -> int | None:
    return int(value) if isinstance(value, int | float) and abs(value) < 2**62 else None


def count(job: ClassAd, name: str) -> int:
    return number(job.entries, name) or 0


def status_code(job: ClassAd) -> int:
    return count(job, "JobStatus") or Status.IDLE


def status_name(job: ClassAd) -> str:
    code = status_code(job)
    return Status(code).name.lower() if code in list(Status) else f"in status {code}"


def record_start(job: ClassAd, now: int) -> None:
    _enter(job, Status.RUNNING, now)
    _add_one(job, "NumJobStarts", "NumShadowStarts", "JobRunCount")
    if "JobCurrentStartDate" in job:
        job["JobLastStartDate"] = count(job, "JobCurrentStartDate")
    job.setdefault("JobStartDate", now)
    for name in ("JobCurrentStartDate", "JobCurrentStartExecutingDate", "ShadowBday", "LastMatchTime"):
        job[name] = now


def record_exit(job: ClassAd, by_signal: bool, value: int) -> None:
    """Set what the shadow sets before it tests `OnExitHold` and `OnExitRemove`."""
    job.pop("ExitCode" if by_signal else "ExitSignal", None)
    job.update({"ExitBySignal": by_signal, "ExitSignal" if by_signal else "ExitCode": value})
    _add_one(job, "NumJobCompletions")


def record_decision(job: ClassAd, decision: Decision, now: int) -> None:
    _enter(job, _NEXT_STATUS.get(decision.action, Status.IDLE), now)
    if decision.action == "hold":
        job.update(zip(_HOLD_ATTRIBUTES, (decision.reason, decision.code, decision.subcode), strict=True))
        count_hold(job)
    elif decision.action in ("release", "remove"):
        job[decision.action.title() + "Reason"] = decision.reason
        job.update({"Last" + name: job.pop(name) for name in _HOLD_ATTRIBUTES if name in job})
    elif decision.action == "complete":
        job["CompletionDate"] = now


def count_hold(job: ClassAd) -> None:
    _add_one(job, "NumHolds")
    counts = job.get("NumHoldsByReason")
    counts = counts if isinstance(counts, ClassAd) else ClassAd()
    _add_one(counts, _HOLD_CODE_NAMES.get(count(job, "HoldReasonCode"), "Unspecified"))
    job["NumHoldsByReason"] = counts


def _enter(job: ClassAd, status: Status, now: int) -> None:
    if status_code(job) in ON_A_SLOT:
        run = now - (count(job, "ShadowBday") or now)
        job["RemoteWallClockTime"] = float(count(job, "RemoteWallClockTime") + run)
        job["LastRemoteWallClockTime"] = float(run)
        job.pop("ShadowBday", None)
    job.update(LastJobStatus=int(status_code(job)), JobStatus=int(status), EnteredCurrentStatus=now)


def _add_one(ad: ClassAd, *names: str) -> None:
    ad.update({name: count(ad, name) + 1 for name in names})
