"""One submit file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bridge.account import Entry, in_order, outcomes
from bridge.parallel import has_several_tasks
from bridge.placement import Placement
from bridge.submit import quoting, timing, unmapped_options
from bridge.submit.command import Shells, command_of
from bridge.submit.environment import environment_of
from bridge.submit.folders import folders_of, job_name
from bridge.submit.launch import launch
from bridge.submit.ledger import Commands, Ledger, spelling
from bridge.trees import literals
from classad.syntax.nodes import Node
from classad.syntax.unparse import unparse
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.model import Configuration, Instance
from sgeexpr.request import Request

WAITING_OPTIONS = ("-hold_jid", "-hold_jid_ad")

_SHARED_FILES = (
    "nothing is transferred, so the job runs only on hosts with the submitter's FILESYSTEM_DOMAIN, "
    "and reads the script when it starts"
)
_DEFAULT_MEMORY = "none is requested, so the job must fit the pool's default, which is 128 MiB unless changed"
_FOR_SUBMIT_FOLDER = {
    "# The folder of this made-up file is the one in which condor_submit runs\nany_file": "x"
}


class Submission(NamedTuple):
    text: str
    account: tuple[Entry, ...]  # of the options that the placement does not speak for


def build(
    request: Request,
    placement: Placement,
    cluster: Configuration | None = None,
    eligible: Iterable[Instance] = (),
    dependencies: Iterable[Entry] | None = None,
) -> Submission:
    """`dependencies` is what a DAG has made of -hold_jid and -t. Raises `bridge.Error`."""
    ledger = Ledger(request.without(*WAITING_OPTIONS))
    ledger.entries += _without_dag(request) if dependencies is None else dependencies
    placement = _for_array(ledger, placement)
    sections = {
        "What runs, and where": _start(ledger, placement, Shells.of(cluster, eligible)),
        "What it needs": _needs(placement),
        "When it runs": timing.schedule(ledger, placement.run_time),
        "What it is called, and who is told": _labels(ledger, placement) | timing.notification(ledger),
    }
    queue = _queue(ledger)
    unmapped_options.settle(ledger, request)
    account = in_order(ledger.entries)
    heading = f"Converted by sge2condor from {request.script or 'a request'}."
    comments = (heading, *map(str, in_order((*placement.account, *account))))
    blocks = ["\n".join(map(quoting.comment, comments))]
    for title, commands in sections.items():
        if commands:
            blocks.append(
                "\n".join((f"# {title}", *(f"{name} = {value}" for name, value in commands.items())))
            )
    return Submission("\n\n".join((*blocks, queue)) + "\n", account)


def _without_dag(request: Request) -> Iterator[Entry]:
    for option in request.all(*WAITING_OPTIONS):
        if option.args[0].text.upper() == "NONE":
            yield outcomes.VOID(spelling(option), "it names no job", option.span)
        else:
            reason = "the job starts without waiting; convert all the scripts together with --dag"
            yield outcomes.NO_DEPENDENCY(spelling(option), reason, option.span)


def _for_array(ledger: Ledger, placement: Placement) -> Placement:
    """The parallel universe would start all the tasks as one job."""
    option = ledger.request.last("-pe")
    if not (option and has_several_tasks(ledger.request) and placement.machine_count > 1):
        return placement
    slots = placement.slots // placement.machine_count
    reason = (
        f"an array cannot be in the parallel universe: each task gets {counted(slots, 'slot')} on one host"
    )
    ledger.note(option, outcomes.ONE_MACHINE, reason)
    return replace(placement, slots=slots, machine_count=1)


def _start(ledger: Ledger, placement: Placement, shells: Shells) -> Commands:
    request, is_parallel = ledger.request, placement.machine_count > 1
    folders = folders_of(ledger)
    command = command_of(ledger, folders, shells)
    environment = environment_of(ledger, placement, folders, command.shell)
    ledger.entries.append(outcomes.SHARED_FILES("the files", _SHARED_FILES))
    if "memory" not in placement.requests:
        ledger.entries.append(outcomes.DEFAULT_MEMORY("the memory", _DEFAULT_MEMORY))
    if request.command != "qsub":
        reason = "output goes to files; for a terminal, use condor_submit -interactive"
        ledger.entries.append(outcomes.INTERACTIVE(request.command, reason))
    commands = {
        "universe": "parallel" if is_parallel else "vanilla",
        **launch(folders, command, environment, is_parallel),
        "MY.SgeSubmitHost": r'regexps("([^#@]*)#", GlobalJobId, "\1")',
        "should_transfer_files": "NO",
        "transfer_executable": "false",
    }
    return commands | (_FOR_SUBMIT_FOLDER if quoting.SUBMIT_FOLDER in folders.submitted else {})


def _needs(placement: Placement) -> Commands:
    commands = {"machine_count": str(placement.machine_count)} if placement.machine_count > 1 else {}
    commands |= {f"request_{name}": _expression(amount) for name, amount in placement.requests.items()}
    if placement.concurrency_limits:
        commands["concurrency_limits"] = ", ".join(placement.concurrency_limits)
    commands["requirements"] = _expression(placement.requirements)
    if placement.rank is not None:
        commands["rank"] = _expression(placement.rank)
    return commands | {f"MY.{name}": _expression(node) for name, node in placement.attributes.items()}


def _labels(ledger: Ledger, placement: Placement) -> Commands:
    commands = _label("batch_name", "JobBatchName", job_name(ledger.request))
    ledger.note_all("-N", outcomes.COMMAND, "batch_name, $JOB_NAME and the names of the output files")
    if placement.accounting_group:
        commands["accounting_group"] = placement.accounting_group
    if account := ledger.request.argument("-A"):
        commands["MY.SgeAccount"] = _expression(literals.text(account.text))
        ledger.note_all("-A", outcomes.COMMAND, "the job's SgeAccount, which its history keeps")
    if recipients := timing.recipients(ledger):
        commands |= _label("notify_user", "NotifyUser", recipients)
    return commands


def _label(command: str, attribute: str, value: str) -> Commands:
    """condor_submit strips quotes from some commands' values, but takes an attribute as it is."""
    if quoting.is_plain_value((value,)) and "'" not in value:
        return {command: quoting.spelt((value,))}
    return {f"MY.{attribute}": _expression(literals.text(value))}


def _queue(ledger: Ledger) -> str:
    tasks = ledger.request.tasks
    if tasks is None:
        return "queue"
    ledger.note_all("-t", outcomes.COMMAND, f"{counted(tasks.size, 'job')}, each with its $SGE_TASK_ID")
    return f"task_id = {tasks.first} + $(Process) * {tasks.step}\nqueue {tasks.size}"


def _expression(node: Node) -> str:
    return unparse(node, old=True)
