"""Submit commands to job attributes. Most commands can also be spelled as their attribute."""

from __future__ import annotations

import os
from pathlib import Path

from classad.config import functions, words
from classad.config.draft import KIB, MIB, Draft
from classad.config.lines import Line
from classad.config.macros import expression, items
from classad.config.requirements import Universe
from classad.syntax.nodes import CONDITIONAL, Node, Parens
from classad.syntax.parser import parse
from classad.syntax.unparse import precedence, unparse

_EXPRESSIONS = {
    "periodic_hold": "PeriodicHold",
    "periodic_hold_reason": "PeriodicHoldReason",
    "periodic_hold_subcode": "PeriodicHoldSubCode",
    "periodic_release": "PeriodicRelease",
    "periodic_remove": "PeriodicRemove",
    "periodic_vacate": "PeriodicVacate",
    "on_exit_hold": "OnExitHold",
    "on_exit_hold_reason": "OnExitHoldReason",
    "on_exit_hold_subcode": "OnExitHoldSubCode",
    "on_exit_remove": "OnExitRemove",
    "allowed_execute_duration": "AllowedExecuteDuration",
    "allowed_job_duration": "AllowedJobDuration",
    "leave_in_queue": "LeaveJobInQueue",
    "job_lease_duration": "JobLeaseDuration",
    "job_max_vacate_time": "JobMaxVacateTime",
    "max_job_retirement_time": "MaxJobRetirementTime",
    "next_job_start_delay": "NextJobStartDelay",
    "want_graceful_removal": "WantGracefulRemoval",
    "concurrency_limits_expr": "ConcurrencyLimits",
    "deferral_time": "DeferralTime",
    "deferral_window": "DeferralWindow",
    "deferral_prep_time": "DeferralPrepTime",
    "max_idle": "JobMaterializeMaxIdle",
    "max_materialize": "JobMaterializeLimit",
}
_TEXTS = {
    "description": "JobDescription",
    "notify_user": "NotifyUser",
    "kill_sig": "KillSig",
    "grid_resource": "GridResource",
    "output_destination": "OutputDestination",
    "cron_minute": "CronMinute",
    "cron_hour": "CronHour",
    "cron_day_of_month": "CronDayOfMonth",
    "cron_month": "CronMonth",
    "cron_day_of_week": "CronDayOfWeek",
}
_SWITCHES = {
    "want_io_proxy": "WantIOProxy",
    "transfer_executable": "TransferExecutable",
    "encrypt_execute_directory": "EncryptExecuteDirectory",
    "preserve_relative_paths": "PreserveRelativePaths",
    "stream_input": "StreamIn",
    "stream_output": "StreamOut",
    "stream_error": "StreamErr",
}
_COUNTERS = (
    *("NumJobStarts", "NumJobCompletions", "NumRestarts", "NumSystemHolds", "NumCkpts", "CurrentHosts"),
    *("ExitStatus", "TotalSuspensions", "LastSuspensionTime", "CumulativeSuspensionTime", "CommittedTime"),
    *("CommittedSuspensionTime", "CommittedSlotTime", "CumulativeSlotTime", "JobNotification"),
)
_TIMERS = ("RemoteWallClockTime", "RemoteUserCpu", "RemoteSysCpu", "Rank")
_NOTIFICATIONS = ("never", "always", "complete", "error")
_TRANSFER_MODES = {"YES": "YES", "TRUE": "YES", "NO": "NO", "FALSE": "NO", "IF_NEEDED": "IF_NEEDED"}
_SUBMITTED_ON_HOLD = 15


def apply_commands(job: Draft, folder: Path) -> None:
    """Everything but the `request_` commands and `Requirements`."""
    job.set(MyType="Job", TargetType="Machine", JobStatus=1, MinHosts=1, MaxHosts=1, ExitBySignal=False)
    job.set(LeaveJobInQueue=False, **dict.fromkeys(_COUNTERS, 0), **dict.fromkeys(_TIMERS, 0.0))
    _universe(job)
    for command, name in _EXPRESSIONS.items():
        job.set_expression(name, job.command(command, name))
    for command, name in _TEXTS.items():
        job.set(**{name: _text(job.command(command, name))})
    for command, name in _SWITCHES.items():
        job.set(**{name: job.switch(command, name)})
    _files(job, folder)
    for step in (_container, _transfer, _process, _accounting, _scheduling, _rank, _retries):
        step(job)


def _text(value: Line | None) -> str | None:
    return value.text if value else None


def _universe(job: Draft) -> None:
    value = job.command("universe", "JobUniverse") or job.setting("DEFAULT_UNIVERSE") or Line("vanilla")
    name = value.text.upper()
    universe = Universe.VANILLA if name in ("DOCKER", "CONTAINER") else Universe.__members__.get(name)
    if universe is None:
        known = ", ".join(Universe.__members__).lower()
        raise value.error(f'the universe must be one of {known}, docker, container; not "{value.text[:60]}"')
    job.set(JobUniverse=int(universe), WantDocker=name == "DOCKER" or None)
    if universe.runs_on_a_slot:
        job.set_expression("JobLeaseDuration", job.setting("JOB_DEFAULT_LEASE_DURATION"))
    count = job.integer("machine_count", "node_count")
    if universe is Universe.PARALLEL:
        if count is None:
            raise value.error("the parallel universe needs machine_count")
        job.set(MinHosts=count, MaxHosts=count, WantIOProxy=True)


def _files(job: Draft, folder: Path) -> None:
    """Sizes come from the files that are here. They feed the default `RequestDisk`."""
    executable = job.command("executable", "Cmd")
    if not (executable or job.command("docker_image", "container_image", "shell")):
        raise job.queue.error('the job has no "executable"')
    home = os.path.abspath(folder / (_text(job.command("initialdir", "initial_dir", "Iwd")) or ""))
    program = os.path.abspath(folder / executable.text) if executable else ""
    log = job.command("log", "UserLog")
    job.set(Iwd=home, Cmd=program, UserLog=log and os.path.join(home, log.text))
    for name, command in (("In", "input"), ("Out", "output"), ("Err", "error")):
        job.set(**{name: _text(job.command(command, "std" + name)) or "/dev/null"})
    inputs = _file_list(job, "transfer_input_files", "TransferInput")
    _file_list(job, "transfer_output_files", "TransferOutput")
    size = _kibibytes(program)
    total = size + sum(_kibibytes(os.path.join(home, name)) for name in inputs)
    job.set(ExecutableSize=size, ImageSize=size, DiskUsage=total, TransferInputSizeMB=-(-total * KIB // MIB))
    job.set_size("ImageSize", job.command("image_size", "ImageSize"), KIB)


def _file_list(job: Draft, command: str, attribute: str) -> list[str]:
    listed = _text(job.command(command, attribute)) or ""
    names = [name for name in map(str.strip, listed.strip('"').split(",")) if name]
    job.set(**{attribute: ",".join(names) or None})
    return names


def _kibibytes(path: str) -> int:
    return -(-os.path.getsize(path) // KIB) if os.path.isfile(path) else 0


def _container(job: Draft) -> None:
    docker, image = _text(job.command("docker_image")), _text(job.command("container_image"))
    job.set(DockerImage=docker, ContainerImage=image)
    if (docker or image) and "WantDocker" not in job:
        if not image or image.startswith("docker:"):
            kind = "WantDockerImage"
        else:
            kind = "WantSIF" if image.endswith(".sif") else "WantSandboxImage"
        job.set(WantContainer=True, **{kind: True})


def _transfer(job: Draft) -> None:
    asked = job.command("should_transfer_files", "ShouldTransferFiles")
    asked = asked or job.setting("SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES")
    when = _text(job.command("when_to_transfer_output", "WhenToTransferOutput")) or "ON_EXIT"
    mode = "YES" if when.upper() == "ON_EXIT_OR_EVICT" else "IF_NEEDED"
    if asked:
        if asked.text.upper() not in _TRANSFER_MODES:
            raise asked.error(f'should_transfer_files is YES, NO or IF_NEEDED, not "{asked.text[:60]}"')
        mode = _TRANSFER_MODES[asked.text.upper()]
        if mode == "NO" and ("TransferInput" in job or "TransferOutput" in job):
            raise asked.error("files are listed for transfer, but should_transfer_files is NO")
    job.set(ShouldTransferFiles=mode, WhenToTransferOutput=None if mode == "NO" else when.upper())
    job.set(FileSystemDomain=None if mode == "YES" else _text(job.setting("FILESYSTEM_DOMAIN")))
    remaps = job.command("transfer_output_remaps", "TransferOutputRemaps")
    job.set(TransferOutputRemaps=remaps and remaps.text.strip('"'))
    if (code := job.integer("checkpoint_exit_code")) is not None:
        job.set(SuccessCheckpointExitCode=code, WantFTOnCheckpoint=True)


def _process(job: Draft) -> None:
    arguments, environment = job.command("arguments", "Args"), job.command("environment", "Env")
    name, text = words.arguments(arguments) if arguments else ("Arguments", "")
    job.set(Environment=words.environment(environment) if environment else "", **{name: text})
    job.command("getenv")  # known, but this machine's environment is not copied into an ad
    if notification := job.command("notification"):
        if notification.text.lower() not in _NOTIFICATIONS:
            raise notification.error(f"notification must be one of {', '.join(_NOTIFICATIONS)}")
        job.set(JobNotification=_NOTIFICATIONS.index(notification.text.lower()))


def _accounting(job: Draft) -> None:
    group, user = _text(job.command("accounting_group")), _text(job.command("accounting_group_user"))
    if job.switch("nice_user", "NiceUser") and not group:
        group = "nice-user"
        job.set(MaxJobRetirementTime=0)
    if group or user:
        user = user or str(job.value("Owner"))
        job.set(AcctGroup=group, AcctGroupUser=user, AccountingGroup=f"{group}.{user}" if group else user)
    if batch := job.command("batch_name", "JobBatchName"):
        job.set(JobBatchName=batch.text.strip('"'))
    if limits := job.command("concurrency_limits"):
        job.set(ConcurrencyLimits=",".join(sorted(items(limits.text.lower()))))


def _scheduling(job: Draft) -> None:
    job.set(JobPrio=job.integer("priority", "prio", "JobPrio") or 0)
    if job.switch("hold"):
        job.set(JobStatus=5, HoldReasonCode=_SUBMITTED_ON_HOLD)
        job.set(HoldReason="submitted on hold at user's request")
    if "DeferralTime" in job or any(name in job for name in _TEXTS.values() if name.startswith("Cron")):
        job.set_expression("ScheddInterval", job.setting("SCHEDD_INTERVAL"))
        for name, default in (("DeferralWindow", 0), ("DeferralPrepTime", 300)):
            job.set(**{name: None if name in job else default})


def _rank(job: Draft) -> None:
    own = job.command("rank", "preferences") or job.setting("DEFAULT_RANK_VANILLA", "DEFAULT_RANK")
    appended = job.setting("APPEND_RANK_VANILLA", "APPEND_RANK")
    if own and appended:
        own = own._replace(text=f"({own.text}) + ({appended.text})")
    job.set_expression("Rank", own or appended)


def _retries(job: Draft) -> None:
    """`max_retries`, `success_exit_code` and `retry_until` are a way of writing `OnExitRemove`."""
    retries, success = job.integer("max_retries", "JobMaxRetries"), job.integer("success_exit_code")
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
            parse(f"ExitCode =?= {code}") if type(code) is int else expression("retry_until", until)
        )
    if own := job.node("OnExitRemove"):
        reasons.append(own)
    job.set_expression("OnExitRemove", job.queue._replace(text=_any_of(reasons)))


def _any_of(reasons: list[Node]) -> str:
    bound = (Parens(node) if precedence(node) == CONDITIONAL else node for node in reasons)
    return " || ".join(unparse(node, old=True) for node in bound)
