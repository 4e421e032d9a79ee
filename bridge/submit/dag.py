"""Several scripts that wait for each other, as a DAGMan file and a submit file for each."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePath
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.errors import CIRCULAR, Error
from bridge.placement.shape import has_several_tasks
from bridge.submit.environment import inherited
from bridge.submit.file import WAITING_OPTIONS, file_stems
from bridge.submit.folders import job_name
from bridge.submit.ledger import spelling
from bridge.submit.quoting import comment
from sgeexpr.common.diagnostics import Word
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.request import Request
from sgeexpr.surface import fnmatch, split_queues

_TOLERANCE = "DAGMAN_NODE_JOB_FAILURE_TOLERANCE"


class DagNode(NamedTuple):
    """One script of a DAG."""

    name: str
    parents: tuple[str, ...]
    account: tuple[Entry, ...]  # of the options that mean something else in a DAG
    inherited: list[str] | None
    is_array: bool

    @property
    def file(self) -> str:
        return f"{self.name}.sub"


def nodes_of(requests: Sequence[Request]) -> list[DagNode]:
    """Make a node for each request, in the same order. Raises `bridge.Error` if they wait in a cycle."""
    names = list(file_stems(requests))
    nodes = []
    for position, request in enumerate(requests):
        parents: set[int] = set()
        account = list(_of_array(request))
        for option in request.all(*WAITING_OPTIONS):
            for item in split_queues(option.args[0]):
                awaited = _awaited(item.text, position, requests)
                parents.update(awaited)
                account.append(_entry(option.name, item, [requests[each] for each in awaited]))
        before = tuple(names[each] for each in sorted(parents))
        nodes.append(
            DagNode(names[position], before, tuple(account), inherited(request), has_several_tasks(request))
        )
    try:
        TopologicalSorter({node.name: node.parents for node in nodes}).prepare()
    except CycleError as error:
        raise Error(CIRCULAR(f"the jobs wait for each other: {' -> '.join(error.args[1])}")) from error
    return nodes


def dag_file(nodes: Sequence[DagNode], folder: PurePath) -> str:
    """The text of the DAGMan file. `folder` holds the submit files, and its path must need no quoting."""
    lines = [comment("Converted by sge2condor. Submit it with condor_submit_dag, where you would run qsub.")]
    variables = dict.fromkeys(name for node in nodes for name in node.inherited or "*")
    lines.append(f"ENV GET {'*' if '*' in variables else ' '.join(variables)}")  # DAGMan is their submitter
    if any(node.is_array for node in nodes):
        lines.append(comment("The other tasks of an array go on when one fails."))
        lines.append(f"ENV SET _CONDOR_{_TOLERANCE}={2**31 - 1}")
    lines += (f"JOB {node.name} {(folder / node.file).as_posix()}" for node in nodes)
    lines += (f"PARENT {' '.join(node.parents)} CHILD {node.name}" for node in nodes if node.parents)
    if awaited := dict.fromkeys(parent for node in nodes for parent in node.parents):
        lines.append(comment("Grid Engine ends a wait however the job ended."))
        lines += (f"SCRIPT POST {name} /usr/bin/test true" for name in awaited)
    return "\n".join(lines) + "\n"


def _of_array(request: Request) -> Iterator[Entry]:
    if has_several_tasks(request) and (option := request.last("-t")):
        reason = f"if a task fails, a DAGMan that lacks {_TOLERANCE}, as 23 does, removes the others"
        yield outcomes.WHOLE_ARRAY(spelling(option), reason, option.span)


def _awaited(pattern: str, position: int, requests: Sequence[Request]) -> list[int]:
    """The positions of the earlier scripts that a name means, or of the later ones if there is none."""
    if pattern.upper() == "NONE":
        return []
    named = [each for each, request in enumerate(requests) if fnmatch(pattern, job_name(request))]
    return [each for each in named if each < position] or [each for each in named if each > position]


def _entry(option: str, item: Word, awaited: Sequence[Request]) -> Entry:
    subject, scripts = f"{option} {item}", listing(request.script for request in awaited)
    if item.text.upper() == "NONE":
        return outcomes.VOID(subject, "it names no job", item.span)
    if not awaited:
        reason = (
            "a job's number means nothing here" if item.text.isdecimal() else "no other script has this name"
        )
        return outcomes.NO_DEPENDENCY(subject, reason, item.span)
    if option == "-hold_jid_ad":
        return outcomes.WHOLE_ARRAY(subject, f"every task waits for all the tasks of {scripts}", item.span)
    return outcomes.DEPENDENCY(subject, f"waits for {scripts}", item.span)
