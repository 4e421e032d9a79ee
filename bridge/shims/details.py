"""What qstat says of a job's request: under -j, under -r, and in XML."""

import os
import time
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape

from bridge.shims.lines import items
from bridge.shims.tasks import (
    AFTER_JOBS,
    AFTER_TASKS,
    DEPENDENT,
    NO_FOLDER,
    NO_SHELL,
    NO_STREAM,
    START_TIME,
    THROTTLED,
    Task,
    range_text,
)
from sgeexpr.errors import RequestError
from sgeexpr.model import Type
from sgeexpr.request import Request
from sgeexpr.values import parse_time

_RULE = "=" * 62
_BOUNDS = "RN_min RN_max RN_step"

# An element of XML: its tag with any attributes, and its text or its children.
Element = tuple[str, "object | list[Element]"]

_PATH_LISTS = {"-e": "stderr_path_list", "-i": "stdin_path_list", "-o": "stdout_path_list"}
# All the labels, in the order of the real qstat.
_LABELS = (
    *("job_number", "exec_file", "submission_time", "owner", "uid", "group", "gid", "sge_o_home"),
    *("sge_o_log_name", "sge_o_path", "sge_o_shell", "sge_o_workdir", "sge_o_host", "execution_time"),
    *("account", "cwd", "stderr_path_list", "reserve", "merge", "hard resource_list", "soft resource_list"),
    *("mail_options", "mail_list", "notify", "job_name", "stdout_path_list", "stdin_path_list", "priority"),
    *("jobshare", "hard_queue_list", "soft_queue_list", "restart", "shell_list", "verify", "env_list"),
    *("job_args", "master hard queue_list", "script_size", "script_file", "script_ptr"),
    *("parallel environment", "jid_predecessor_list (req)", "jid_predecessor_list", "jid_successor_list"),
    *("ja_ad_predecessor_list", "ja_ad_successor_list", "project", "context", "job-array tasks"),
    *("maximum concurrency", "binding", "job_type"),
)


def of_job(tasks: Sequence[Task], related: Mapping[int, Task]) -> Iterator[str]:
    """The lines of `qstat -j` for one job.

    `related` has a task of each queued job that this one waits for, or that waits for this one.
    """
    first = tasks[0]
    fields = {
        "job_number": first.job,
        "exec_file": f"job_scripts/{first.job}",
        "account": "sge",
        "binding": "NONE",
        "submission_time": time.ctime(first.number_of("QDate")),
        "owner": first.owner,
        **first.origin,
        **_fields(first.request, first.name, first.owner, first.origin),
    }
    for prefix, attribute in (("jid", AFTER_JOBS), ("ja_ad", AFTER_TASKS)):
        before = (job for job in first.awaited(attribute) if job in related)
        after = (job for job, task in related.items() if first.job in task.awaited(attribute))
        fields |= {f"{prefix}_predecessor_list": _joined(before), f"{prefix}_successor_list": _joined(after)}
    fields["job-array tasks"] = range_text(first.array) if first.array else ""
    yield _RULE
    yield from _lines(fields)
    running = [task for task in tasks if not task.is_pending]
    yield from (_line(f"usage {task.number:9}", _usage(task)) for task in running)
    yield from (_line(f"binding {task.number:7}", "NONE") for task in running)
    yield from (_line(f"error reason {task.number:4}", _error(task)) for task in tasks if task.is_in_error)
    if pending := [task for task in tasks if task.is_pending]:
        yield _line("scheduling info", _why_pending(pending[0], related))


def of_unsubmitted(request: Request, origin: Mapping[str, str]) -> Iterator[str]:
    """The lines of `qsub -verify`."""
    fields = _fields(request, request.name or "", origin["sge_o_log_name"], origin)
    if tasks := request.tasks:
        fields["job-array tasks"] = f"{tasks.first}-{tasks.last}:{tasks.step}"
    if request.source:
        text = request.source.text
        fields |= {"script_size": len(os.fsencode(text)), "script_ptr": text}
    return _lines({"job_number": "unassigned", **origin, **fields, "verify": "-verify"})


def _fields(request: Request, name: str, owner: str, origin: Mapping[str, str]) -> dict[str, object]:
    def listed(option: str) -> str:
        return _joined(each.args[0] for each in request.all(option))

    rerun, is_binary = request.flag("-r"), request.flag("-b")
    return {
        "execution_time": request.start_time and time.ctime(request.start_time),
        **({"account": account} if (account := request.argument("-A")) else {}),
        "cwd": _working_folder(request, origin),
        **{
            label: f"NONE:NONE:{path}"
            for option, label in _PATH_LISTS.items()
            if (path := request.path(option))
        },
        "reserve": "y" if request.flag("-R") else "",
        "context": listed("-ac"),
        "merge": "y" if request.flag("-j") else "",
        "hard resource_list": _joined(map("=".join, _resources(request, hard=True).items())),
        "soft resource_list": _joined(map("=".join, _resources(request, hard=False).items())),
        "mail_options": "".join(letter for letter in "abes" if letter in listed("-m")),
        "mail_list": listed("-M") or f"{owner}@{origin.get('sge_o_host', 'localhost')}",
        "notify": "TRUE" if request.last("-notify") else "FALSE",
        "job_name": name,
        "priority": listed("-p").lstrip("0"),
        "jobshare": listed("-js") or "0",
        "hard_queue_list": _joined(_queues(request, hard=True)),
        "soft_queue_list": _joined(_queues(request, hard=False)),
        "restart": "" if rerun is None else "y" if rerun else "n",
        "shell_list": (shell := request.path("-S")) and f"NONE:{shell}",
        "env_list": _joined(filter(None, ("TERM=NONE", listed("-v")))),
        "job_args": _joined(request.script_args),
        "master hard queue_list": listed("-masterq"),
        "script_file": "STDIN" if request.script == "-" else request.script,
        "parallel environment": request.pe and f"{request.pe.name} range: {request.pe.range_word}",
        "jid_predecessor_list (req)": listed("-hold_jid"),
        "project": request.project,
        "maximum concurrency": listed("-tc"),
        "job_type": "binary" + ",noshell" * (request.flag("-shell") is False) if is_binary else "NONE",
    }


def _lines(fields: Mapping[str, object]) -> Iterator[str]:
    return (_line(label, fields[label]) for label in _LABELS if fields.get(label))


def _line(label: str, value: object) -> str:
    """Format one field. A line feed is escaped, so that a user's text cannot pass for another field."""
    if label == "script_ptr":
        return f"{label + ':':23}\n{value}"
    width = 23 if label == "parallel environment" else 28
    return f"{label + ': ':{width}}{value}".replace("\n", "\\n")


def _joined(values: Iterable[object], separator: str = ",") -> str:
    return separator.join(map(str, values))


def _working_folder(request: Request, origin: Mapping[str, str]) -> object:
    return origin.get("sge_o_workdir") if request.last("-cwd") else request.argument("-wd")


def _resources(request: Request, hard: bool) -> dict[str, str]:
    """The hard or the soft requests as qstat shows them: by their full names, with times in seconds."""
    from sgeexpr.surface import STOCK

    values = {}
    for each in request.resources:
        if each.hard == hard:
            complex, value = STOCK.get(each.name.text), each.value.text if each.value else "TRUE"
            if complex and complex.type is Type.TIME and ":" in value:
                with suppress(RequestError):
                    value = str(parse_time(value))
            values[complex.name if complex else each.name.text] = value
    return values


def _queues(request: Request, hard: bool) -> list[str]:
    return [each.word.text for each in request.queues if each.hard == hard]


def _usage(task: Task) -> str:
    minutes, seconds = divmod(task.number_of("RemoteUserCpu") + task.number_of("RemoteSysCpu"), 60)
    memory = f"{kibibytes / 1024:.3f}M" if (kibibytes := task.number_of("ResidentSetSize")) else "N/A"
    cpu = f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return f"cpu={cpu}, mem=0.00000 GB s, io=0.00000 GB, vmem={memory}, maxvmem={memory}"


def _error(task: Task) -> str:
    failed, status = task.ending
    request = task.request
    if failed == NO_FOLDER:
        return (
            f"error: can't chdir to {_working_folder(request, task.origin) or task.origin.get('sge_o_home')}"
        )
    if failed == NO_SHELL:
        shell = request.path("-S")
        return f'unable to find shell "{shell}"' if shell else "unable to find the shell of the queue"
    if failed == NO_STREAM:
        paths = _joined(filter(None, map(request.path, _PATH_LISTS)), " or ") or "in the working directory"
        return f"error: can't open output or input file {paths}"
    return f"exit_status of job = {status}" if status else str(task.ad.get("HoldReason", "unknown"))


def _why_pending(task: Task, queued: Container[int]) -> str:
    if task.is_in_error:
        return f"Job is in error state; once the cause is mended, run `qrls {task.job}`"
    if task.has_user_hold:
        return "Job is in hold state"
    if task.flag(DEPENDENT) and not any(job in queued for job in task.predecessors):
        return f"the jobs that it waits for have ended; if it stays in hold state, run `qrls {task.job}`"
    if task.flag(DEPENDENT):
        return "job dropped because of job dependencies" if AFTER_JOBS in task.ad else "Job is in hold state"
    if task.flag(THROTTLED):
        return "not all array tasks may be started due to 'max_aj_instances'"
    if task.number_of(START_TIME) > time.time():
        return "execution time not reached"
    return f"HTCondor has not matched it yet; `condor_q -better-analyze {task.id}` says why"


def request_parts(task: Task, queued: Container[int]) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    """What `qstat -r` adds: a label, an XML tag, and values that may each have a name."""
    request = task.request

    def unnamed(values: Iterable[object]) -> list[tuple[str, str]]:
        return [("", str(value)) for value in values]

    yield "Full jobname", "full_job_name", unnamed([task.name])
    if not task.is_pending:
        yield "Master Queue", "", unnamed([task.instance])
    if request.pe:
        yield "Requested PE", "requested_pe", [(request.pe.name.text, request.pe.range_word.text)]
        if not task.is_pending:
            yield "Granted PE", "granted_pe", [(task.ad.get("SgePE", request.pe.name.text), str(task.slots))]
    yield "Hard Resources", "hard_request", list(_resources(request, hard=True).items())
    yield "Soft Resources", "soft_request", list(_resources(request, hard=False).items())
    yield "Hard requested queues", "hard_req_queue", unnamed(_queues(request, hard=True))
    yield "Soft requested queues", "soft_req_queue", unnamed(_queues(request, hard=False))
    yield "Master task hard requested queues", "master_hard_req_queue", unnamed(request.master_queues)
    for option, attribute, label, tag in (
        ("-hold_jid", AFTER_JOBS, "Predecessor Jobs", "predecessor_jobs"),
        ("-hold_jid_ad", AFTER_TASKS, "Predecessor Array Jobs", "ad_predecessor_jobs"),
    ):
        asked = (word for each in request.all(option) for word in items(each.args[0].text))
        yield f"{label} (request)", f"{tag}_req", unnamed(asked)
        yield label, tag, unnamed(job for job in task.awaited(attribute) if job in queued)
    yield "Binding", "binding", unnamed(["NONE"])


def request_lines(task: Task, queued: Container[int]) -> Iterator[str]:
    """The lines that `qstat -r` puts under a job."""
    for label, tag, values in request_parts(task, queued):
        lead = f"       {label + ': ':18}"
        if tag in ("hard_request", "soft_request"):
            urgency = " (0.000000)" * (tag == "hard_request")
            yield lead + _joined(
                (f"{name}={value}{urgency}" for name, value in values), "\n" + " " * len(lead)
            )
        elif values:
            yield lead + _joined((f"{name} {value}".lstrip() for name, value in values), ", ")


def request_elements(task: Task, queued: Container[int]) -> Iterator[Element]:
    """The elements that `qstat -r -xml` adds to a job."""
    for _, tag, values in request_parts(task, queued):
        urgency = ' resource_contribution="0.000000"' * (tag == "hard_request")
        for name, value in values if tag else ():
            yield (f'{tag} name="{escape(name)}"{urgency}' if name else tag), value


def job_element(tasks: Sequence[Task], queued: Container[int]) -> Element:
    """The part of `qstat -j -xml` that is about one job. It has the fields that describe the request."""
    first, request = tasks[0], tasks[0].request
    array, pe = first.array or range(1, 2), request.pe
    awaited = [job for job in first.awaited(AFTER_JOBS) if job in queued]
    running = [
        (128, task.number, task.number_of("JobCurrentStartDate")) for task in tasks if not task.is_pending
    ]

    def records(tag: str, names: str, rows: Iterable[Sequence[object]]) -> list[Element]:
        return [(tag, list(zip(names.split(), row, strict=True))) for row in rows]

    def resources(hard: bool) -> list[Element]:
        return records("qstat_l_requests", "CE_name CE_stringval", _resources(request, hard).items())

    def queues(hard: bool) -> list[Element]:
        return records("destin_ident_list", "QR_name", zip(_queues(request, hard)))

    def path(option: str) -> list[Element]:
        return records("path_list", "PN_path", zip(filter(None, [request.path(option)])))

    fields: list[Element] = [
        ("JB_job_number", first.job),
        ("JB_submission_time", first.number_of("QDate")),
        ("JB_owner", first.owner),
        *((f"JB_{name}", first.origin.get(name)) for name in ("uid", "group", "gid")),
        ("JB_account", request.argument("-A") or "sge"),
        ("JB_merge_stderr", "true" if request.flag("-j") else "false"),
        ("JB_project", request.project),
        ("JB_notify", "true" if request.last("-notify") else "false"),
        ("JB_job_name", first.name),
        ("JB_stdout_path_list", path("-o")),
        ("JB_hard_resource_list", resources(hard=True)),
        ("JB_soft_resource_list", resources(hard=False)),
        ("JB_hard_queue_list", queues(hard=True)),
        ("JB_soft_queue_list", queues(hard=False)),
        ("JB_job_args", records("element", "ST_name", zip(request.script_args))),
        ("JB_script_file", request.script),
        ("JB_ja_tasks", records("ulong_sublist", "JAT_status JAT_task_number JAT_start_time", running)),
        ("JB_cwd", _working_folder(request, first.origin)),
        ("JB_stderr_path_list", path("-e")),
        ("JB_jid_predecessor_list", records("job_predecessors", "JRE_job_number", zip(awaited))),
        ("JB_execution_time", first.number_of(START_TIME)),
        ("JB_pe", pe and pe.name),
        ("JB_pe_range", records("ranges", _BOUNDS, [(*each, 1) for each in pe.ranges] if pe else [])),
        ("JB_ja_structure", records("task_id_range", _BOUNDS, [(array.start, array.stop - 1, array.step)])),
    ]
    return "element", [field for field in fields if field[1]]
