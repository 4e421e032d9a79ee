"""Submit commands to job attributes. Most commands can also be spelled as their attribute."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from classad.macros import functions
from classad.macros.lines import Line
from classad.macros.table import expression, items
from classad.submit import arguments, vocabulary
from classad.submit.draft import MIB, Draft, Universe
from classad.submit.files import apply_files, apply_folder, apply_streams
from classad.submit.requirements import is_deferred
from classad.submit.steps import Step
from classad.syntax.nodes import CONDITIONAL, Node, Parens
from classad.syntax.parser import parse
from classad.syntax.unparse import precedence, unparse

_COUNTERS = (
    *("NumJobStarts", "NumJobCompletions", "NumRestarts", "NumSystemHolds", "NumCkpts", "CurrentHosts"),
    *("ExitStatus", "TotalSuspensions", "LastSuspensionTime", "CumulativeSuspensionTime", "CommittedTime"),
    *("CommittedSuspensionTime", "CommittedSlotTime", "CumulativeSlotTime", "JobNotification"),
)
_TIMERS = (
    *("RemoteWallClockTime", "RemoteUserCpu", "RemoteSysCpu"),
    *("CumulativeRemoteUserCpu", "CumulativeRemoteSysCpu"),
)
_NOTIFICATIONS = ("never", "always", "complete", "error", "start")
_UNIVERSES = {
    **{universe.name.lower(): universe for universe in Universe},
    **{str(universe.value): universe for universe in Universe},
    **dict.fromkeys(["docker", "container"], Universe.VANILLA),
}
_NEEDED_BY = {
    "parallel": ("machine_count", "MachineCount", "node_count", "NodeCount"),
    "grid": ("grid_resource", "GridResource"),
    "docker": ("docker_image", "DockerImage"),
    "container": ("container_image", "ContainerImage", "docker_image", "DockerImage"),
    "vm": ("vm_memory", "JobVMMemory"),
}
_GRID_TYPES = ("condor", "batch", "arc", "ec2", "gce", "azure", "blah", "pbs", "sge", "lsf", "nqs", "naregi")
_SUBMITTED_ON_HOLD = 15
_SHORTEST_LEASE = 20


def command_steps(folder: Path, size_of: Callable[[str], int]) -> list[Step]:
    """The steps for everything but the `request_` commands and `Requirements`, in order."""
    return [
        *(_defaults, _universe, _plain_commands),
        partial(apply_folder, folder=folder),
        apply_streams,
        partial(apply_files, folder=folder, size_of=size_of),
        *(_process, _accounting, _concurrency_limits, _scheduling, _rank, _retries),
    ]


def _defaults(job: Draft) -> None:
    job.set(MyType="Job", TargetType="Machine", JobStatus=1, MinHosts=1, MaxHosts=1, ExitBySignal=False)
    job.set(LeaveJobInQueue=False, Rank=0.0, **dict.fromkeys(_COUNTERS, 0), **dict.fromkeys(_TIMERS, 0.0))


def _plain_commands(job: Draft) -> None:
    for command, name in job.given(vocabulary.EXPRESSIONS):
        job.set_expression(name, job.command(command, name))
    for command, name in job.given(vocabulary.TEXTS):
        job.set(**{name: job.text(command, name)})
    for command, name in job.given(vocabulary.UNQUOTED_TEXTS):
        job.set(**{name: (text := job.text(command, name)) and text.strip('"')})
    for command, name in job.given(vocabulary.INTEGERS):
        job.set(**{name: job.integer(command, name)})
    for command, name in job.given(vocabulary.SWITCHES):
        job.set(**{name: job.switch(command, name)})


def _universe(job: Draft) -> None:
    value = job.command("universe", "JobUniverse") or job.setting("DEFAULT_UNIVERSE") or Line("vanilla")
    name = value.text.lower()
    if name == "standard":
        raise value.error('HTCondor 9 removed the standard universe: use "vanilla"')
    if name not in _UNIVERSES:
        known = ", ".join(filter(str.isalpha, _UNIVERSES))
        raise value.error(f'the universe must be one of {known}; not "{value.text[:60]}"')
    if name in _NEEDED_BY and not job.command(*_NEEDED_BY[name]):
        raise value.error(f"the {name} universe needs {_NEEDED_BY[name][0]}")
    job.universe = _UNIVERSES[name]
    job.set(JobUniverse=int(job.universe))
    if name == "docker":
        job.runtime = name
        job.set(WantDocker=True)
    if job.universe.runs_on_a_slot:
        job.set_expression("JobLeaseDuration", job.setting("JOB_DEFAULT_LEASE_DURATION"))
    if job.universe is Universe.GRID and (resource := job.command(*_NEEDED_BY["grid"])):
        if resource.text.split()[0].lower() not in _GRID_TYPES:
            raise resource.error(f"grid_resource must start with one of {', '.join(_GRID_TYPES[:6])}")
        job.set(GridResource=resource.text)
    if job.universe is Universe.VM:
        job.set(JobVMType=(job.text("vm_type", "JobVMType") or "").lower())
        job.set(
            JobVMNetworking=bool(job.switch("vm_networking")),
            JobVMNetworkingType=job.text("vm_networking_type"),
        )
        job.set_size("JobVMMemory", job.command(*_NEEDED_BY["vm"]), MIB)
        job.set_expression("RequestMemory", Line("MY.JobVMMemory"))
    if job.universe is Universe.PARALLEL:
        count = job.integer(*_NEEDED_BY["parallel"])
        job.commands.defaults["node"] = Line("#pArAlLeLnOdE#")  # the shadow puts each node's number there
        job.set(MinHosts=count, MaxHosts=count, WantIOProxy=True, JobRequiresSandbox=True)


def _process(job: Draft) -> None:
    given, environment = job.command("arguments", "Args"), job.command("environment", "Env")
    is_blank = any(job.commands.get(command) for command in ("arguments", "Args"))  # as `$(a) $(b)` may be
    name, text = arguments.arguments(given) if given else ("Args" if is_blank else "Arguments", "")
    if shell := job.text("shell"):
        name, text = "Arguments", arguments.joined(["-c", shell])
        job.set(TransferExecutable=False)
    if job.universe is Universe.JAVA and not text:
        raise job.queue.error("the java universe needs arguments, of which the first is the class to run")
    job.set(Environment=arguments.environment(environment) if environment else "", **{name: text})
    job.set(EmailAttributes=",".join(items(job.text("email_attributes", "EmailAttributes") or "")) or None)
    if notification := job.command("notification", "JobNotification") or job.setting(
        "JOB_DEFAULT_NOTIFICATION"
    ):
        if notification.text.lower() not in _NOTIFICATIONS:
            raise notification.error(f"notification must be one of {', '.join(_NOTIFICATIONS)}")
        job.set(JobNotification=_NOTIFICATIONS.index(notification.text.lower()))


def _accounting(job: Draft) -> None:
    group, user = (
        job.text("accounting_group", "AccountingGroup"),
        job.text("accounting_group_user", "AcctGroupUser"),
    )
    for name in filter(None, (group, user)):
        if len(name.split()) > 1:
            raise job.queue.error(f'an accounting group or user cannot hold a blank, as "{name[:60]}" does')
    if job.switch("nice_user", "NiceUser"):
        group = group or "nice-user"
        job.set(MaxJobRetirementTime=0)
    if group or user:
        user = user or str(job.value("Owner"))
        job.set(AcctGroup=group, AcctGroupUser=user, AccountingGroup=f"{group}.{user}" if group else user)


def _concurrency_limits(job: Draft) -> None:
    if value := job.command("concurrency_limits"):
        if "ConcurrencyLimits" in job:
            raise value.error("give concurrency_limits or concurrency_limits_expr, not both")
        limits = sorted(items(value.text.lower()))
        for limit in limits:
            if not re.fullmatch(r"(?a)[a-z_]\w*+(\.[a-z_]\w*+)?(:.*)?", limit):
                raise value.error(f'"{limit[:60]}" cannot be the name of a concurrency limit')
        job.set(ConcurrencyLimits=",".join(limits))


def _scheduling(job: Draft) -> None:
    job.set(JobPrio=job.integer("priority", "prio", "JobPrio") or 0)
    if job.switch("hold"):
        job.set(JobStatus=5, HoldReasonCode=_SUBMITTED_ON_HOLD)
        job.set(HoldReason="submitted on hold at user's request")
    if 0 < (job.integer_value("JobLeaseDuration") or 0) < _SHORTEST_LEASE:
        job.set(JobLeaseDuration=_SHORTEST_LEASE)
    if is_deferred(job):
        if job.universe is Universe.SCHEDULER or (job.integer_value("DeferralTime") or 0) < 0:
            raise job.queue.error("deferral_time cannot be negative, nor used in the scheduler universe")
        job.set_expression(
            "DeferralWindow",
            job.command("cron_window", "CronWindow", "deferral_window", "DeferralWindow") or Line("0"),
        )
        job.set_expression(
            "DeferralPrepTime",
            job.command("cron_prep_time", "CronPrepTime", "deferral_prep_time", "DeferralPrepTime")
            or Line("300"),
        )


def _rank(job: Draft) -> None:
    own = job.command("rank", "preferences") or job.setting("DEFAULT_RANK_VANILLA", "DEFAULT_RANK")
    appended = job.setting("APPEND_RANK_VANILLA", "APPEND_RANK")
    if own and appended:
        own = own._replace(text=f"({own.text}) + ({appended.text})")
    job.set_expression("Rank", own or appended)


def _retries(job: Draft) -> None:
    """`max_retries`, `success_exit_code` and `retry_until` are a way of writing `OnExitRemove`."""
    retries, success = (
        job.integer("max_retries", "JobMaxRetries"),
        job.integer("success_exit_code", "JobSuccessExitCode"),
    )
    until = job.command("retry_until")
    if retries is None and success is None and until is None:
        return
    job.set_expression("JobMaxRetries", job.setting("DEFAULT_JOB_MAX_RETRIES"))
    job.set(JobMaxRetries=retries, JobSuccessExitCode=success)
    job.set(OnExitHold=None if "OnExitHold" in job else False)
    good_code = "0" if success is None else "JobSuccessExitCode"
    reasons = [parse(f"NumJobCompletions > JobMaxRetries || ExitCode =?= {good_code}")]
    if until:
        code = functions.number(until.text)
        reasons.append(
            parse(f"ExitCode =?= {code:d}") if isinstance(code, int) else expression("retry_until", until)
        )
    if own := job.node("OnExitRemove"):
        reasons.append(own)
    job.set_expression("OnExitRemove", job.queue._replace(text=_any_of(reasons)))


def _any_of(reasons: list[Node]) -> str:
    bound = (Parens(node) if precedence(node) == CONDITIONAL else node for node in reasons)
    return " || ".join(unparse(node, old=True) for node in bound)
