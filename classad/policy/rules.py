"""What HTCondor does with a job at one moment, testing its expressions in the order that the schedd does."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from classad.api.ad import ClassAd, ExprTree, as_ad
from classad.config.configuration import Config
from classad.evaluation.evaluate import evaluate
from classad.identity import Status
from classad.macros.table import Macros, expression, integer, items
from classad.policy.decisions import ON_A_SLOT, Decision, Finding, number, whole_number
from classad.policy.slot import SlotPolicy
from classad.runtime.values import to_node
from classad.syntax.literals import UNDEFINED
from classad.syntax.nodes import Entries, Entry, Literal, Node
from classad.syntax.unparse import unparse

HELD_BY_USER = 1

_HELD_BY_JOB_POLICY = 3
_HELD_AS_UNDEFINED = 5
_HELD_FOR_SPOOLING = 16
_HELD_BY_SYSTEM_POLICY = 26


class Rule(NamedTuple):
    """One policy expression, from the job or from the configuration."""

    action: str
    name: str
    condition: Node
    reason: Node | None
    subcode: Node | None
    macro: str | None = None  # for one from the configuration: its name without any tag


class Policy:
    """What HTCondor does with a job: hold it, release it, remove it or evict it.

    `config` brings in the schedd's `SYSTEM_PERIODIC_` expressions, and a slot's `PREEMPT` and `WANT_HOLD`.
    """

    def __init__(self, config: Config | None = None) -> None:
        config = Config(env={}) if config is None else config
        settings = config.macros.seen_by("schedd")
        self.interval = integer(settings, "PERIODIC_EXPR_INTERVAL") or 60
        self._system = {
            action: list(_system_rules(settings, action)) for action in ("hold", "release", "remove")
        }
        most = settings.get("SYSTEM_MAX_RELEASES")
        unlimited = most is None or most.text.strip() == "-1"
        self._most_holds = math.inf if unlimited else integer(settings, "SYSTEM_MAX_RELEASES") or 0
        self._slots = SlotPolicy.of(config)

    def check(self, job: ClassAd, now: int | None = None, *, exited: bool = False) -> Decision | None:
        """What happens to the job at that time, if anything.

        With `exited`, its program has just ended as `ExitCode`, `ExitBySignal` and `ExitSignal` say.
        """
        job, now = as_ad(job), int(time.time()) if now is None else now
        ad = _as_judged(job, now)
        if overrun := _overrun(ad, now):
            return overrun
        for rule in self._rules(job, exited=exited):
            value = evaluate(rule.condition, ad, now=now)
            verdict = _truth(value)
            if rule.name == "TimerRemove":
                if verdict is None:  # a running job is held; for a waiting one, no further test is made
                    return _decision(rule, ad, now, "hold", None) if _is_on_a_slot(ad) else None
                verdict = 0 <= (whole_number(value) or 0) < now
            if rule.action == "complete":  # only a plain "no" keeps the job
                return _decision(rule, ad, now, "requeue" if verdict is False else "complete", verdict)
            if verdict is True:
                return _decision(rule, ad, now, rule.action, verdict)
        if exited:
            return Decision("complete", "OnExitRemove", "The job exited")
        return self._slots.check(ad, now) if self._slots and _is_on_a_slot(ad) else None

    def explain(self, job: ClassAd, now: int | None = None, *, exited: bool = False) -> list[Finding]:
        """The value of each expression that applies to the job in its present state."""
        job, now = as_ad(job), int(time.time()) if now is None else now
        ad = ClassAd.from_entries(_as_judged(job, now))
        findings = []
        for rule in self._rules(job, exited=exited):
            value = evaluate(rule.condition, ad.entries, now=now)
            missing = ad.externalRefs(ExprTree(rule.condition)) if value is UNDEFINED else []
            missing = [name for name in missing if name.lower() != "currenttime"]
            findings.append(Finding(rule.name, unparse(to_node(value), old=True), missing))
        if self._slots and _is_on_a_slot(ad.entries) and not exited:
            findings += self._slots.explain(ad.entries, now)
        return findings

    def _rules(self, job: ClassAd, *, exited: bool = False) -> Iterator[Rule]:
        """The expressions that apply to the job, in the order in which they are tested."""
        ad = job.entries
        status = number(ad, "JobStatus") or Status.IDLE
        hold_code = number(ad, "HoldReasonCode") if status == Status.HELD else None
        if status == Status.REMOVED or hold_code == _HELD_FOR_SPOOLING:
            return
        if status in (Status.RUNNING, Status.SUSPENDED) and not exited:
            yield from _job_rule(ad, "vacate", "PeriodicVacate")
        yield from _job_rule(ad, "remove", "TimerRemove")
        may_be_released = hold_code != HELD_BY_USER and (number(ad, "NumHolds") or 0) < self._most_holds
        applies = {
            "hold": status not in (Status.HELD, Status.COMPLETED),
            "release": status == Status.HELD and may_be_released,
            "remove": True,
        }
        for action in filter(applies.__getitem__, applies):
            yield from _job_rule(ad, action, "Periodic" + action.title())
            yield from self._system[action]
        if exited:
            yield from _job_rule(ad, "hold", "OnExitHold")
            yield from _job_rule(ad, "complete", "OnExitRemove")


def _is_on_a_slot(ad: Entries) -> bool:
    return number(ad, "JobStatus") in ON_A_SLOT


def _truth(value: Any) -> bool | None:
    """Unlike matchmaking, policy cuts a real to an integer first: 0.5 is false."""
    whole = whole_number(value)
    return None if whole is None else whole != 0


def _as_judged(job: ClassAd, now: int) -> Entries:
    """The queue counts a run in `RemoteWallClockTime` only when it ends, but policy sees it so far."""
    ad = job.entries
    began = number(ad, "ShadowBday")
    if began is None or not _is_on_a_slot(ad):
        return ad
    total = Entry(
        "RemoteWallClockTime", Literal(float((number(ad, "RemoteWallClockTime") or 0) + now - began))
    )
    return ad | {total.key: total}


def _overrun(ad: Entries, now: int) -> Decision | None:
    """A job is held on reaching `AllowedJobDuration`, but only on passing `AllowedExecuteDuration`."""
    if number(ad, "JobStatus") not in (Status.RUNNING, Status.SUSPENDED):
        return None
    for kind, began, grace, code in (
        ("job", number(ad, "ShadowBday"), 0, 46),
        ("execute", _executing_since(ad), 1, 47),
    ):
        name = f"Allowed{kind.title()}Duration"
        allowed = number(ad, name, now)
        if allowed is not None and began is not None and now - began >= allowed + grace:
            reason = f"The job exceeded allowed {kind} duration of {_span(allowed)}"
            return Decision("hold", name, reason, code, 0)
    return None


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
            yield Rule(action, name, condition, tree(name + "_REASON"), tree(name + "_SUBCODE"), base)


def _job_rule(ad: Entries, action: str, name: str) -> Iterator[Rule]:
    condition, reason, subcode = (ad.get(name.lower() + suffix) for suffix in ("", "reason", "subcode"))
    if condition:
        yield Rule(
            action, name, condition.node, reason.node if reason else None, subcode.node if subcode else None
        )


def _decision(rule: Rule, ad: Entries, now: int, action: str, verdict: bool | None) -> Decision:
    reason = rule.reason and evaluate(rule.reason, ad, now=now)
    if not (reason and isinstance(reason, str)):
        origin = f"system macro {rule.macro}" if rule.macro else f"job attribute {rule.name}"
        outcome = "UNDEFINED" if verdict is None else str(verdict).upper()
        text = unparse(rule.condition, old=True)
        reason = f"The {origin} expression '{text}' evaluated to {outcome}"
    if action != "hold":
        return Decision(action, rule.name, reason)
    subcode = rule.subcode and whole_number(evaluate(rule.subcode, ad, now=now))
    code = _HELD_BY_SYSTEM_POLICY if rule.macro else _HELD_BY_JOB_POLICY if verdict else _HELD_AS_UNDEFINED
    return Decision(action, rule.name, reason, code, subcode or 0)
