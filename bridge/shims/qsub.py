"""qsub: translate a request, and hand it to the schedd with a copy of its script."""

import os
import shlex
import shutil
import signal
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bridge.account import Entry
from bridge.errors import Error, SiteError
from bridge.shims import details, refusals, tasks, waiting
from bridge.shims.lines import Line, Refusal, items
from bridge.shims.schedd import Schedd, Unreachable
from bridge.shims.tasks import Task, by_job, job_number, packed, range_text
from bridge.site import Site
from bridge.submit import Caller, SubmitDescription, build
from bridge.submit.description import Commands
from bridge.submit.launch import LAUNCHER
from bridge.submit.quoting import QUEUE, spelt
from bridge.translation import Translation, translate
from bridge.trees.logic import FALSE, TRUE, all_of, any_of, call, compare, target
from classad.syntax.nodes import Attribute, List, Literal, Node, Select, fold
from sgeexpr import Cluster, Request, Verdict
from sgeexpr.request import default_files, from_command_line
from sgeexpr.surface import is_awaited

# The options that are carried out here, and not by the submit description.
_OWN_OPTIONS = ("-a", "-hold_jid", "-hold_jid_ad", "-sync", "-tc", "-terse", "-verify", "-w")
_PASSED_ON = ("CONDOR_CONFIG", "SGE_ROOT", "SGE_CELL", "SGE2CONDOR_QUIET")
_PATHS_PASSED_ON = ("SGEEXPR_CLUSTER", "SGE2CONDOR_SITE")
_WHOLE_SLOT = {name.lower(): f"TotalSlot{name}" for name in ("Cpus", "Memory", "Disk", "GPUs")}


class Setting(NamedTuple):
    """Where qsub is run."""

    cluster: Cluster | None = None
    site: Site | None = None
    groups: Sequence[str] = ()  # the caller's Unix groups, the primary one first
    folder: str | None = None  # that holds the shims, so that a job can call them too


def qsub(words: Sequence[str], schedd: Schedd, setting: Setting) -> Iterator[Line]:
    """Submit the job that these arguments of qsub describe."""
    request = _read(words)
    if not setting.cluster and not request.last("-N") and " " in (name := request.name or ""):
        # Open Cluster Scheduler takes `-b y "echo hi"`, but a blank would shift the columns of qstat.
        request = request.with_options(["-N", name.replace(" ", "_")])
    caller = _caller(schedd.user, setting.folder)
    origin = _origin(caller, setting.groups)
    if request.last("-verify"):
        yield from map(Line, details.of_unsubmitted(request, origin))
        return
    try:
        translation = translate(request, setting.cluster, "pool", setting.site, schedd.user, setting.groups)
        description = _described(translation, caller)
    except SiteError:
        raise
    except Error as error:
        raise refusals.explained(error.diagnostics, request, setting.cluster, schedd.user) from None
    # Some tools read both streams as one, and take the last line for the job's number.
    yield from _losses((*translation.placement.account, *description.account))
    yield from _verified(translation, schedd)
    if request.verify in ("v", "p"):
        return
    array = request.tasks and range(request.tasks.first, request.tasks.last + 1, request.tasks.step)
    waits = _waits(request, array, schedd)
    job = _submit(description, _for_qstat(translation, array, origin) | waits, schedd)
    if waits:
        _attend(job, schedd)
    label = f"{job}.{range_text(array)}" if array else str(job)
    kind = "job-array" if array else "job"
    yield Line(
        label if request.last("-terse") else f'Your {kind} {label} ("{request.name}") has been submitted'
    )
    if request.flag("-sync"):
        yield from _until_ended(job, array, schedd, is_terse=bool(request.last("-terse")))


def _read(words: Sequence[str]) -> Request:
    request = from_command_line(words, defaults=default_files())
    refusals.check_read(request)
    if request.script is not None:
        return request
    if request.flag("-b"):
        raise Refusal("qsub: command required for a binary job", 2)
    return _read([*words, "-"])


def _caller(user: str, folder: str | None) -> Caller:
    usual = {"HOME": os.path.expanduser("~"), "USER": user, "LOGNAME": user, "SHELL": "/bin/sh"}
    settings = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    for name in filter(os.environ.get, _PATHS_PASSED_ON):
        settings[name] = absolute_paths(os.environ[name].split(os.pathsep))
    condor = os.path.dirname(os.path.abspath(shutil.which("condor_submit") or "/usr/bin/condor_submit"))
    first = f"{shlex.quote(folder)}:" if folder else ""
    path_command = f'export PATH={first}"$PATH":{shlex.quote(condor)}'
    return Caller({**usual, **os.environ}, settings, path_command, bool(folder))


def absolute_paths(paths: Sequence[str]) -> str:
    """A value of $SGEEXPR_CLUSTER or $SGE2CONDOR_SITE that means the same in any working folder."""
    return os.pathsep.join(os.path.abspath(path) if os.path.exists(path) else path for path in paths)


def _origin(caller: Caller, groups: Sequence[str]) -> dict[str, str]:
    variables = caller.variables
    return {
        "uid": str(os.getuid()),
        "group": groups[0] if groups else str(os.getgid()),
        "gid": str(os.getgid()),
        "sge_o_home": variables["HOME"],
        "sge_o_log_name": variables["LOGNAME"],
        "sge_o_path": variables.get("PATH", ""),
        "sge_o_shell": os.environ.get("SHELL", ""),
        "sge_o_workdir": os.getcwd(),
        "sge_o_host": os.uname().nodename.partition(".")[0],
    }


def _described(translation: Translation, caller: Caller) -> SubmitDescription:
    """The description of a job that matches no slot while it has to wait."""
    request, placement = translation.request, translation.placement

    def own(name: str) -> Node:
        return Select(Attribute("MY"), name)

    waits = (tasks.DEPENDENT, tasks.THROTTLED, tasks.HELD_WHILE_RUNNING)
    conditions = [compare(own(name), "=!=", TRUE) for name in waits]
    if request.start_time:
        conditions.append(compare(call("time"), ">=", own(tasks.START_TIME)))
    # Unless these two are mentioned, condor_submit lets either of them do in place of the other.
    conditions.append(compare(target("FileSystemDomain"), "==", own("FileSystemDomain")))
    conditions.append(compare(target("HasFileTransfer"), "=!=", FALSE))
    placement = replace(placement, requirements=all_of((placement.requirements, *conditions)))
    eligible = translation.fit.eligible
    return build(request.without(*_OWN_OPTIONS), placement, translation.cluster, eligible, (), caller)


def _removal(description: SubmitDescription) -> Commands:
    """Remove a job that HTCondor holds for passing a limit, since Grid Engine would kill it."""
    code, subcodes = Attribute("HoldReasonCode"), List(tuple(map(Literal, tasks.QUEUE_LIMITS)))
    is_queues = call("member", Attribute("HoldReasonSubCode"), subcodes)
    reasons = [
        compare(code, "=?=", Literal(tasks.OUT_OF_MEMORY)),
        all_of((compare(code, "=?=", Literal(tasks.BY_THE_HOST)), is_queues)),
    ]
    others = (section.get("periodic_remove") for section in description.sections.values())
    return {"periodic_remove": any_of((*reasons, *(each for each in others if isinstance(each, Node))))}


def _losses(account: Sequence[Entry]) -> Iterator[Line]:
    if not os.environ.get("SGE2CONDOR_QUIET"):
        texts = (f"{each.fate} {each.code}: {each.option}: {each.reason}" for each in account if each.is_loss)
        yield from (
            Line(f"qsub: {text}".replace("\n", "\\n"), is_error=True) for text in dict.fromkeys(texts)
        )


def _verified(translation: Translation, schedd: Schedd) -> Iterator[Line]:
    """Carry out -w. The dump says whether the job could ever run; for the rest, the pool is asked."""
    mode, constraint = translation.request.verify, translation.placement.constraint
    if mode in (None, "n"):
        return
    is_suitable = translation.fit.verdict is not Verdict.NEVER
    if is_suitable and (mode == "p" or translation.cluster is None):
        is_suitable = schedd.has_slot(constraint if mode == "p" else fold(constraint, _of_whole_slot))
    if is_suitable:
        if mode in ("v", "p"):
            yield Line("verification: found suitable queue(s)")
    elif mode == "w":
        yield Line("warning: no suitable queues")
    elif mode == "e":
        raise refusals.rejection("error: no suitable queues")
    else:
        reason = translation.fit.reason or "no slot of the pool meets the request"
        raise refusals.rejection(f"{reason}\nverification: no suitable queues")


def _of_whole_slot(node: Node, children: list[Node]) -> Node:
    """Make one node of a constraint test what a partitionable slot has in all, not what it has left."""
    if isinstance(node, Attribute):
        return Attribute(_WHOLE_SLOT.get(node.name.lower(), node.name))
    return node.with_children(children) if children else node


def _waits(request: Request, array: range | None, schedd: Schedd) -> Commands:
    """The attributes by which the job waits. As in Grid Engine, a job that is not queued now is ignored."""
    commands: Commands = {}
    user = schedd.user
    for name, attribute in (("-hold_jid", tasks.AFTER_JOBS), ("-hold_jid_ad", tasks.AFTER_TASKS)):
        words = [word for option in request.all(name) for word in items(option.args[0].text)]
        numbers = [number for number in map(job_number, words) if number is not None]
        queued = schedd.tasks(numbers) + (schedd.tasks() if len(numbers) < len(words) else [])
        jobs = [each[0] for each in by_job(queued).values()]
        awaited = [
            job
            for job in jobs
            if any(is_awaited(word, str(job.job), job.name, is_own=job.owner == user) for word in words)
        ]
        if name == "-hold_jid_ad":
            for job in awaited:
                refusals.check_array_dependency(array, job.array)
        if awaited:
            commands[f"MY.{attribute}"] = Literal(
                " ".join(sorted((str(job.job) for job in awaited), key=int))
            )
            commands[f"MY.{tasks.DEPENDENT}"] = TRUE
    if array and (limit := request.argument("-tc")) and 0 < int(limit.text) < len(array):
        commands |= {f"MY.{tasks.TASK_LIMIT}": Literal(int(limit.text)), f"MY.{tasks.THROTTLED}": TRUE}
    return commands


def _for_qstat(translation: Translation, array: range | None, origin: Mapping[str, str]) -> Commands:
    request = translation.request
    values = {
        tasks.NAME: packed([request.name or ""]),
        tasks.WORDS: packed([*request.words(), *(word.text for word in request.operands)]),
        tasks.ORIGIN: packed(f"{label}={value}" for label, value in origin.items()),
        tasks.TASKS: array and range_text(array),
        tasks.SLOTS: translation.placement.slots,
        tasks.QUEUE: QUEUE.spelling,
        tasks.START_TIME: request.start_time and int(request.start_time),
    }
    return {f"MY.{name}": Literal(value) for name, value in values.items() if isinstance(value, str | int)}


def _submit(description: SubmitDescription, more: Commands, schedd: Schedd) -> int:
    with tempfile.TemporaryDirectory(prefix="qsub.") as folder:
        launcher = Path(folder, LAUNCHER)
        launcher.write_bytes((description.launcher or "").encode("utf-8", "surrogateescape"))
        launcher.chmod(0o700)
        commands: Commands = {
            "executable": spelt((str(launcher),)),
            # On another host, the job's own calls of qsub must reach the same schedd.
            "MY.SgeSchedd": call("regexps", Literal("[^#]*"), Attribute("GlobalJobId"), Literal(r"\0")),
            "environment": '"_CONDOR_SCHEDD_HOST=$$([SgeSchedd])"',
        }
        sections = {**description.sections, "What qsub adds": commands | _removal(description) | more}
        return schedd.submit(description._replace(comments=(), sections=sections).text)


def _attend(job: int, schedd: Schedd) -> None:
    """See that a watcher runs. If none can be started, remove the job, which would wait for ever."""
    try:
        waiting.attend(schedd)
    except Refusal:
        schedd.remove(schedd.tasks([job]))
        raise


def _until_ended(job: int, array: range | None, schedd: Schedd, is_terse: bool) -> Iterator[Line]:
    """Carry out -sync y. A task in the error state counts as ended, since it would wait for ever."""
    pauses = waiting.Pauses()
    try:
        while True:
            left = None
            with suppress(Unreachable):
                left = schedd.ads(str(job), attributes=tasks.FULL)
                if all(task.is_in_error for task in left):
                    ended = {task.number: task for task in (*schedd.history(job), *left)}
                    break
            pauses.wait(left and len(left))
    except KeyboardInterrupt:
        yield Line("\nInterrupted!\nPlease wait while qsub shuts down.", 1, is_error=True)
        schedd.remove(schedd.tasks([job]))
        return
    for number in array or [1]:
        line = _ending(f"{job}.{number}" if array else str(job), ended.get(number))
        if line.is_error or not is_terse:
            yield line


def _ending(label: str, task: Task | None) -> Line:
    if task is None:
        return Line(f"No information available on job {label}'s exit status.", 1, is_error=True)
    failed, status = task.ending
    if not task.number_of("NumJobStarts") or (failed and not status):
        return Line(f"Unable to run job {label}", int(task.is_in_error), is_error=True)
    if status > 128 and failed:
        name = next((each.name for each in signal.Signals if each == status - 128), f"SIG{status - 128}")
        return Line(f"Job {label} exited because of signal {name}", 1, is_error=True)
    return Line(f"Job {label} exited with exit code {status}.", status, is_error=bool(status))
