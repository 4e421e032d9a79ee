"""What HTCondor does with a job at one moment, testing its expressions in the order that the schedd does."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from classad.api.ad import ClassAd, ExprTree
from classad.config.configuration import Config
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.identity import Status
from classad.macros.table import Macros, expression, integer, items
from classad.runtime.values import to_node
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries, Entry, Literal, Node
from classad.syntax.unparse import unparse

ON_A_SLOT = (Status.RUNNING, Status.TRANSFERRING, Status.SUSPENDED)
HELD_BY_USER = 1

_HELD_BY_JOB_POLICY = 3
_HELD_BY_SYSTEM_POLICY = 26


class Decision(NamedTuple):
    """`action` is "hold", "release", "remove" or "vacate" or, after an exit, "complete" or "requeue"."""

    action: str
    cause: str  # the attribute or macro that decided
    reason: str
    code: int | None = None  # `HoldReasonCode`, for a hold
    subcode: int | None = None


class Finding(NamedTuple):
    name: str
    value: str
    missing: list[str]  # the attributes that may be why it is undefined


class Rule(NamedTuple):
    """One policy expression, from the job or from the configuration."""

    action: str
    name: str
    condition: Node
    reason: Node | None
    subcode: Node | None
    system: bool = False


class Policy:
    """The schedd's judgement of jobs. `config` brings in the `SYSTEM_PERIODIC_` expressions."""

    def __init__(self, config: Config | None = None) -> None:
        settings = (Config(env={}) if config is None else config).macros.seen_by("schedd")
        self.interval = integer(settings, "PERIODIC_EXPR_INTERVAL") or 60
        actions = ("hold", "release", "remove", "vacate")
        self._system = {action: list(_system_rules(settings, action)) for action in actions}

    def check(self, job: ClassAd, now: int | None = None, *, exited: bool = False) -> Decision | None:
        """What happens to the job at that time, if anything.

        With `exited`, its program has just ended as `ExitCode`, `ExitBySignal` and `ExitSignal` say.
        """
        now = int(time.time()) if now is None else now
        ad = _as_judged(job, now)
        if overrun := _overrun(ad, now):
            return overrun
        for rule in self._rules(job, exited=exited):
            verdict = _truth(evaluate(rule.condition, ad, now=now))
            if rule.action == "complete":  # only a plain "no" keeps the job
                return _decision(rule, ad, now, "requeue" if verdict is False else "complete", verdict)
            if verdict is True:
                return _decision(rule, ad, now, rule.action, verdict)
        return Decision("complete", "OnExitRemove", "The job exited") if exited else None

    def explain(self, job: ClassAd, now: int | None = None, *, exited: bool = False) -> list[Finding]:
        """The value of each expression that applies to the job in its present state."""
        now = int(time.time()) if now is None else now
        ad = ClassAd.from_entries(_as_judged(job, now))
        findings = []
        for rule in self._rules(job, exited=exited):
            value = evaluate(rule.condition, ad.entries, now=now)
            missing = ad.externalRefs(ExprTree(rule.condition)) if value is UNDEFINED else []
            missing = [name for name in missing if name.lower() != "currenttime"]
            findings.append(Finding(rule.name, unparse(to_node(value), old=True), missing))
        return findings

    def _rules(self, job: ClassAd, *, exited: bool = False) -> Iterator[Rule]:
        status = number(job.entries, "JobStatus") or Status.IDLE
        applies = {
            "vacate": status == Status.RUNNING and not exited,
            "hold": status not in (Status.HELD, Status.COMPLETED, Status.REMOVED),
            "release": status == Status.HELD and number(job.entries, "HoldReasonCode") != HELD_BY_USER,
            "remove": status != Status.REMOVED,
        }
        for action in filter(applies.__getitem__, applies):
            yield from _job_rule(job.entries, action, "Periodic" + action.title())
            yield from self._system[action]
        if exited:
            yield from _job_rule(job.entries, "hold", "OnExitHold")
            yield from _job_rule(job.entries, "complete", "OnExitRemove")


def number(ad: Entries, name: str, now: int | None = None) -> int | None:
    return _integer(evaluate_attribute(name.lower(), ad, None, now=now))


def _integer(value: Any) -> int | None:
    return int(value) if isinstance(value, int | float) and abs(value) < 2**62 else None


def _truth(value: Any) -> bool | None:
    """Unlike matchmaking, policy cuts a real to an integer first: 0.5 is false."""
    whole = _integer(value)
    return None if whole is None else whole != 0


def _as_judged(job: ClassAd, now: int) -> Entries:
    """The queue counts a run in `RemoteWallClockTime` only when it ends, but policy sees it so far."""
    ad = job.entries
    began = number(ad, "ShadowBday")
    if began is None or number(ad, "JobStatus") not in ON_A_SLOT:
        return ad
    total = Entry(
        "RemoteWallClockTime", Literal(float((number(ad, "RemoteWallClockTime") or 0) + now - began))
    )
    return ad | {total.key: total}


def _overrun(ad: Entries, now: int) -> Decision | None:
    status = number(ad, "JobStatus")
    for name, began, code, kind in _durations(ad) if status in (Status.RUNNING, Status.SUSPENDED) else ():
        allowed = number(ad, name, now)
        if allowed is not None and began is not None and now - began > allowed:
            return Decision(
                "hold", name, f"The job exceeded allowed {kind} duration of {_span(allowed)}", code, 0
            )
    deadline = number(ad, "TimerRemove", now)
    if deadline is not None and 0 <= deadline < now and status != Status.REMOVED:
        rule = next(_job_rule(ad, "remove", "TimerRemove"))
        return _decision(rule, ad, now, "remove", True)
    return None


def _durations(ad: Entries) -> Iterator[tuple[str, int | None, int, str]]:
    """Each limit, with its start, its hold code and its name in the reason."""
    yield "AllowedJobDuration", number(ad, "ShadowBday"), 46, "job"
    yield "AllowedExecuteDuration", _executing_since(ad), 47, "execute"


def _executing_since(ad: Entries) -> int | None:
    """When the program started in this run, or else last saved a checkpoint."""
    began = number(ad, "JobCurrentStartExecutingDate")
    if began is None or began < (number(ad, "ShadowBday") or 0):  # the date is that of an earlier run
        return None
    return max(began, number(ad, "TransferOutFinished") or 0)


def _span(seconds: int) -> str:
    days, rest = divmod(seconds, 86400)
    clock = f"{rest // 3600:02}:{rest // 60 % 60:02}:{rest % 60:02}"
    return f"{days}+{clock}" if days else clock.removeprefix("00:")


def _system_rules(settings: Macros, action: str) -> Iterator[Rule]:
    def tree(name: str) -> Node | None:
        value = settings.get(name)
        return expression(name, value) if value else None

    base = "SYSTEM_PERIODIC_" + action.upper()
    listed = settings.get(base + "_NAMES")
    for name in [*(f"{base}_{tag}" for tag in items(listed.text if listed else "")), base]:
        if condition := tree(name):
            yield Rule(action, name, condition, tree(name + "_REASON"), tree(name + "_SUBCODE"), True)


def _job_rule(ad: Entries, action: str, name: str) -> Iterator[Rule]:
    condition, reason, subcode = (ad.get(name.lower() + suffix) for suffix in ("", "reason", "subcode"))
    if condition:
        yield Rule(
            action, name, condition.node, reason.node if reason else None, subcode.node if subcode else None
        )


def _decision(rule: Rule, ad: Entries, now: int, action: str, verdict: bool | None) -> Decision:
    reason = rule.reason and evaluate(rule.reason, ad, now=now)
    if not (reason and isinstance(reason, str)):
        origin = "system macro" if rule.system else "job attribute"
        outcome = "UNDEFINED" if verdict is None else str(verdict).upper()
        text = unparse(rule.condition, old=True)
        reason = f"The {origin} {rule.name} expression '{text}' evaluated to {outcome}"
    if action != "hold":
        return Decision(action, rule.name, reason)
    subcode = rule.subcode and _integer(evaluate(rule.subcode, ad, now=now))
    code = _HELD_BY_SYSTEM_POLICY if rule.system else _HELD_BY_JOB_POLICY
    return Decision(action, rule.name, reason, code, subcode or 0)
