"""qacct: HTCondor's history as accounting records."""

import time
from collections.abc import Iterable, Iterator, Sequence

from bridge.shims.lines import Line, Refusal, unsupported_option
from bridge.shims.schedd import Schedd
from bridge.shims.tasks import FULL, Task, job_number, range_text, task_numbers
from sgeexpr import Cluster, Error, Severity, accounting
from sgeexpr.accounting import Record
from sgeexpr.commands import qacct as offline

_PLACING_OPTIONS = ("-l", "-q", "-pe", "-P")


def qacct(words: Sequence[str], schedd: Schedd) -> Iterator[Line]:
    """Describe jobs that have ended, or sum their usage. With -f, those of a Grid Engine accounting file."""
    try:
        options = offline.GRAMMAR.read(words)
        given = {option.name: option.args[0].text for option in options if option.args}
        if "-l" in given:
            raise unsupported_option("-l")
        job = given.get("-j", "")
        records = accounting.records(given["-f"]) if "-f" in given else _records(job_number(job), schedd)
        answer = offline.answer(options, Cluster(), records, time.time())
        is_found = False
        for text in answer.lines:
            is_found = True
            yield Line(text)
    except Error as error:
        raise Refusal(f"error: {error.diagnostics[0].message}") from None
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}") from None
    if job and not is_found:
        if numbers := task_numbers(given.get("-t", "")):
            raise Refusal(f"error: Job-array tasks {job}.{range_text(numbers)} not found")
        number = job_number(job)
        raise Refusal(f"error: job {f'name {job}' if number is None else f'id {number}'} not found")
    for found in answer.diagnostics:
        yield Line(f"error: {found.message}", int(found.severity is Severity.ERROR), is_error=True)


def _records(job: int | None, schedd: Schedd) -> Iterable[Record]:
    """A record for each finished task that had started, and for those of `job` that are in error."""
    failed = [task for task in schedd.tasks([job], attributes=FULL) if task.is_in_error] if job else []
    return (_record(task) for task in (*schedd.history(job), *failed) if task.number_of("NumJobStarts"))


def _record(task: Task) -> Record:
    ad, request = task.ad, task.request
    start, end = task.number_of("JobCurrentStartDate"), task.number_of("EnteredCurrentStatus")
    user_time, system_time = task.number_of("RemoteUserCpu"), task.number_of("RemoteSysCpu")
    failed, status = task.ending
    placing = request.without(*{option.name for option in request.options} - set(_PLACING_OPTIONS))
    known = {
        "qname": task.queue,
        "hostname": task.host,
        "group": task.origin.get("group", "NONE"),
        "owner": task.owner,
        "job_name": task.name,
        "job_number": task.job,
        "task_number": task.number if task.array else 0,
        "account": str(request.argument("-A") or "sge"),
        "priority": task.number_of("JobPrio"),
        "submission_time": task.number_of("QDate"),
        "start_time": start,
        "end_time": end,
        "failed": failed,
        "exit_status": status,
        "ru_wallclock": max(0, end - start),
        "ru_utime": user_time,
        "ru_stime": system_time,
        "cpu": user_time + system_time,
        "ru_maxrss": task.number_of("ResidentSetSize"),
        "maxvmem": task.number_of("ResidentSetSize") * 1024,
        "project": ad.get("SgeProject"),
        "department": "defaultdepartment",
        "granted_pe": request.pe and ad.get("SgePE", request.pe.name.text),
        "slots": task.slots,
        "category": " ".join(placing.words()),
        "pe_taskid": None,
    }
    return Record._make(known.get(name, 0) for name in Record._fields)
