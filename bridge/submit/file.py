"""The submit description of one request, and the names of its job and its file."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from bridge.account import Entry, in_order, outcomes
from bridge.placement.result import Placement
from bridge.submit import quoting, timing
from bridge.submit.command import Shells, command_of
from bridge.submit.description import Commands, SubmitDescription
from bridge.submit.environment import attributes_of, environment_of
from bridge.submit.folders import folders_of, job_name
from bridge.submit.launch import launch, launch_from_spool
from bridge.submit.ledger import Caller, Ledger, settle, spelling
from bridge.trees import literals
from sgeexpr.codes.options import BAD_NAME
from sgeexpr.common.diagnostics import Span
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.model import Configuration, Instance
from sgeexpr.request import Request

WAITING_OPTIONS = ("-hold_jid", "-hold_jid_ad")

_SHARED_FILES = (
    "nothing is transferred, so the job runs only on hosts with the submitter's FILESYSTEM_DOMAIN, "
    "and reads the script when it starts"
)
_DEFAULT_MEMORY = "none is requested, so the job must fit the pool's default, which is 128 MiB unless changed"
_RESERVED = ("parent", "child", "all_nodes")  # by DAGMan
_FOR_SUBMIT_FOLDER: Commands = {
    "# The folder of this made-up file is the one in which condor_submit runs\nany_file": "x"
}


def build(
    request: Request,
    placement: Placement,
    cluster: Configuration | None = None,
    eligible: Sequence[Instance] = (),
    dependencies: Iterable[Entry] | None = None,
    caller: Caller | None = None,
) -> SubmitDescription:
    """Describe the job for condor_submit, or raise `bridge.Error` if a value cannot be passed to a job.

    `dependencies` is the account of -hold_jid and -t, if a DAG carries them out. With a `caller`, the
    description is for submitting at once, and has a launcher that holds a copy of the script.
    """
    ledger = Ledger(request.without(*WAITING_OPTIONS), caller)
    ledger.entries += _hidden_directives(request)
    ledger.entries += _without_dag(request) if dependencies is None else dependencies
    started, launcher = _start(ledger, placement, Shells.of(cluster, eligible))
    sections = {
        "What runs, and where": started | attributes_of(request, eligible),
        "What it needs": _needs(placement),
        "When it runs": timing.schedule(ledger, placement.run_time),
        "What its exit status means": timing.exit_policy(cluster, bool(launcher)),
        "What it is called, and who is told": _labels(ledger, placement) | timing.notification(ledger),
    }
    if tasks := request.tasks:
        ledger.note_all("-t", outcomes.COMMAND, f"{counted(tasks.size, 'job')}, each with its $SGE_TASK_ID")
    settle(ledger, request)
    account = in_order(ledger.entries)
    heading = f"Converted by sge2condor from {request.script or 'a request'}."
    comments = (heading, *map(str, in_order((*placement.account, *account))))
    return SubmitDescription(comments, sections, tasks, account, launcher)


def _without_dag(request: Request) -> Iterator[Entry]:
    for option in request.all(*WAITING_OPTIONS):
        if option.args[0].text.upper() == "NONE":
            yield outcomes.VOID(spelling(option), "it names no job", option.span)
        else:
            reason = "the job starts without waiting; convert all the scripts together with --dag"
            yield outcomes.NO_DEPENDENCY(spelling(option), reason, option.span)


def _start(ledger: Ledger, placement: Placement, shells: Shells) -> tuple[Commands, str | None]:
    request, caller, is_parallel = ledger.request, ledger.caller, placement.machine_count > 1
    folders = folders_of(ledger)
    command = command_of(ledger, folders, shells)
    environment = environment_of(ledger, placement, folders, command.shell)
    ledger.entries.append(outcomes.SHARED_FILES("the files", _SHARED_FILES))
    if "memory" not in placement.requests:
        ledger.entries.append(outcomes.DEFAULT_MEMORY("the memory", _DEFAULT_MEMORY))
    if request.command != "qsub":
        reason = "output goes to files; for a terminal, use condor_submit -interactive"
        ledger.entries.append(outcomes.INTERACTIVE(request.command, reason))
    commands: Commands = {"universe": "parallel" if is_parallel else "vanilla"}
    if caller:
        known = {macro: caller.variables.get(name, "") for name, macro in quoting.OF_SUBMITTER.items()}
        code = quoting.ShellCode(known | {quoting.SUBMIT_FOLDER: os.getcwd()})
        started, launcher = launch_from_spool(folders, command, environment, is_parallel, code)
        return commands | started, launcher
    commands |= launch(folders, command, environment, is_parallel)
    return commands | (_FOR_SUBMIT_FOLDER if quoting.SUBMIT_FOLDER in folders.submitted else {}), None


def _hidden_directives(request: Request) -> Iterator[Entry]:
    source = request.source
    if source and request.prefix and (start := source.text.find(f"\r{request.prefix}") + 1):
        reason = (
            "the script's lines end in a carriage return alone, which ends no line for qsub or a shell, "
            "so its directives are not read; convert it with `tr '\\r' '\\n'`"
        )
        yield outcomes.HIDDEN_DIRECTIVES(
            request.prefix, reason, Span(source, start, start + len(request.prefix))
        )


def _needs(placement: Placement) -> Commands:
    commands: Commands = (
        {"machine_count": str(placement.machine_count)} if placement.machine_count > 1 else {}
    )
    commands |= {f"request_{name}": amount for name, amount in placement.requests.items()}
    if placement.gpu_requirements:
        commands["require_gpus"] = placement.gpu_requirements
    if placement.concurrency_limits:
        commands["concurrency_limits"] = ", ".join(placement.concurrency_limits)
    commands["requirements"] = placement.requirements
    if placement.rank is not None:
        commands["rank"] = placement.rank
    return commands | {f"MY.{name}": node for name, node in placement.attributes.items()}


def _labels(ledger: Ledger, placement: Placement) -> Commands:
    commands = _label("batch_name", "JobBatchName", job_name(ledger.request))
    ledger.note_all("-N", outcomes.COMMAND, "batch_name, $JOB_NAME and the names of the output files")
    if placement.accounting_group:
        commands["accounting_group"] = placement.accounting_group
    if account := ledger.request.argument("-A"):
        commands["MY.SgeAccount"] = literals.text(account.text)
        ledger.note_all("-A", outcomes.COMMAND, "the job's SgeAccount, which its history keeps")
    if recipients := timing.recipients(ledger):
        commands |= _label("notify_user", "NotifyUser", recipients)
    return commands


def _label(command: str, attribute: str, value: str) -> Commands:
    """condor_submit strips quotes from some commands' values, but takes an attribute as it is."""
    if quoting.is_plain_value((value,)) and "'" not in value:
        return {command: quoting.spelt((value,))}
    return {f"MY.{attribute}": literals.text(value)}


def file_stems(requests: Sequence[Request]) -> Iterator[str]:
    """A name for each request's submit file and DAG node. No two differ in case alone."""
    taken = set(_RESERVED)
    for request in requests:
        stem = os.path.splitext(os.path.basename(request.script or ""))[0]
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", stem).strip("_")[:100] or "job"
        name, count = stem, 1
        while name.lower() in taken:
            count += 1
            name = f"{stem}_{count}"
        taken.add(name.lower())
        yield name


def with_usable_name(request: Request) -> Request:
    """Add a -N if the script's file name, such as 01_fetch.sh, is not a valid job name."""
    if not request.source or request.last("-N") or not _has_bad_name(request):
        return request
    named = request.with_options(["-N", f"job_{next(file_stems([request]))}"])
    return request if _has_bad_name(named) else named


def _has_bad_name(request: Request) -> bool:
    return any(found.code == BAD_NAME.id for found in request.diagnostics)
