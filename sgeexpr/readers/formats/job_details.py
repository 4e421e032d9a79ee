"""`qstat -j` as text, whole or in the pieces that people paste, and the reasons that `qalter -w p` gives."""

import re
from collections.abc import Iterator, Mapping, Sequence

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Job
from sgeexpr.model.dialect import OCS
from sgeexpr.model.jobs import ON_AN_EMPTY_CLUSTER
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.fields import iso_time
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.requests import read_request
from sgeexpr.readers.pastes import DOTS

UNKNOWN_ID = "?"  # of a piece that shows no job number

_LABEL = r"(?!job_number:|error:|verification:)[a-z][\w .()-]*+:(?=\s)"
# A web form may have taken the indentation from the scheduler's reasons.
_REASON = (
    r'(?:queue instance "|cannot run |\((?:-l |no project)|has no permission|does not request'
    r"|[Jj]ob (?:is|dropped)|All queues dropped)"
)
_FREE_TEXT = (
    r"(?:env_list|job_args):.*\n(?:(?!job_number:|script_file:).*\n)*+(?=script_file:)"  # with newlines
)
_SURE_LABEL = r"[a-z][\w-]*+(?: \w++)?(?: ++\d++)?:  "
_OMISSION = rf"(?: *+(?:{DOTS})? *+\n){{1,20}}+(?={_SURE_LABEL}| *+{_REASON})"
# The rest of a long line that a terminal or a mail program has broken, if more of the job follows.
_BROKEN_OFF = (
    rf"(?:(?<=.{{55}}\n)|(?<=: \n))(?:(?!{_LABEL}|job_number:|=|{DOTS}|.*qstat )\S.*\n)++(?={_SURE_LABEL})"
)
_BODY = rf"(?:{_FREE_TEXT}|{_LABEL}.*\n| ++\S.*\n|{_REASON}.*\n|{_OMISSION}|{_BROKEN_OFF})*+"
_PIECE_START = (
    r"(?:exec_file|submission_time|job_name|script_file|(?:hard|soft)[ _](?:resource|queue)_list"
    r"|parallel[ _]environment|scheduling info|(?:error reason|usage) ++\d++):\s"
)
_JOB = re.compile(rf"(?:={{20,}}+ *+\n)?(?:job_number: *+(\d++) *+\n|(?={_PIECE_START}))({_BODY})")
_ENTRY = re.compile(
    rf"{_FREE_TEXT}|({_LABEL})(.*\n(?:{_OMISSION}|(?: ++\S|{_REASON}).*\n|{_BROKEN_OFF})*+)|.*\n"
)
_NO_NEW_LINE = re.compile(rf"\n(?: *+(?:{DOTS}) *+(?=\n)|(?!{_REASON})(?=\S))")
_ASKED_FOR = re.compile(r"qstat.* -j +(\d+)\b(?!,)")
_NOT_COLLECTED = re.compile(
    r"\(Collecting of scheduler job information is turned off\)|There are no messages"
)
# Without a job, `qstat -j` goes on with each reason and the jobs that it applies to.
_JOBS_BY_REASON = re.compile(r"\n((?:Jobs? |Not all ).*)\n((?: ++\d[\d, ]*+\n)++)")
_VERIFIED = re.compile(
    rf"(?:Unable to run job: )?Job (\d++) (?={_REASON})(.*)\n|verification: .*\n(?:Exiting\. *+\n)?"
)
_REASONS_ALONE = re.compile(rf'(?=.*(?:" dropped| because) )(?: *+{_REASON}.*\n)++')
_NO_SUCH_JOB = re.compile(r"Following jobs do not exist.*\n.*\n")
_SYNONYMS = {"maximum_concurrency": "task_concurrency"}


def read(cursor: Cursor, dump: Dump) -> None:
    """Read one job, or the scheduler's messages about all jobs."""
    if found := cursor.take(_JOB):
        _read_job(found[1], found[2], cursor, dump)
    elif cursor.peek(_VERIFIED):
        reasons: dict[str, list[str]] = {}
        while line := cursor.take(_VERIFIED):
            reasons.setdefault(line[1], []).append(line[2])
        if re.search(r" -w +[ve]\b", cursor.label):
            reasons = {id: [*texts, ON_AN_EMPTY_CLUSTER] for id, texts in reasons.items()}
        dump.listings.details += (_with_reasons(id, texts) for id, texts in reasons.items() if id)
    elif found := cursor.take(_REASONS_ALONE):
        _read_job(None, f"scheduling info: {found[0]}", cursor, dump)
    else:
        cursor.take(_NO_SUCH_JOB)


def _read_job(number: str | None, body: str, cursor: Cursor, dump: Dump) -> None:
    shown: dict[str, str] = {}
    by_task: dict[str, dict[str, str]] = {}
    errors: list[str] = []
    for label, task, text in entries(body):
        if label == "error_reason":
            errors.append(" ".join(text.split()))
        else:
            (by_task.setdefault(task, {}) if task else shown).setdefault(label, text)
    reasons = [line.strip() for line in shown.get("scheduling_info", "").splitlines()]
    reasons = [line for line in reasons if line and not _NOT_COLLECTED.match(line)]
    asked_for = _ASKED_FOR.match(cursor.label)
    if not (number or asked_for or errors or by_task) and shown.keys() == {"scheduling_info"}:
        _read_messages(reasons, cursor, dump)
        return
    if "category_id" in shown or "effective_submit_cmd_line" in shown:
        dump.layouts.add(OCS)
    id = number or (asked_for[1] if asked_for else UNKNOWN_ID)
    job = detailed_job(id, shown, errors, reasons)
    if not (number and "job_name" in shown):
        message = (
            f"only a part of `qstat -j {id.replace(UNKNOWN_ID, 'JOB')}` is given, so the request is not known"
        )
        dump.report(CUT_SHORT(message, cursor.last_line(), "give all that the command prints"))
        job = job._replace(resources=None, words=None)
    add_job(job, by_task, "job-array_tasks" in shown, dump)


def entries(body: str) -> Iterator[tuple[str, str, str]]:
    """Each label, the number of the task that it is about or else nothing, and its text.

    A job's environment and arguments are left out.
    """
    for label, text in _ENTRY.findall(body):
        words = label[:-1].split()  # forks differ in whether blanks or underscores join them
        if words:
            task = words.pop() if words[-1].isdecimal() else ""
            name = "_".join(words)
            yield _SYNONYMS.get(name, name), task, _NO_NEW_LINE.sub("", text).strip()


def detailed_job(id: str, shown: Mapping[str, str], errors: Sequence[str], reasons: Sequence[str]) -> Job:
    """The job that `qstat -j` describes, from the text behind each of its labels."""
    return Job(
        id,
        shown.get("job_name", ""),
        shown.get("owner", ""),
        "",
        {},
        group=shown.get("group"),
        project=shown.get("project"),
        submitted=iso_time(shown.get("submission_time", "")),
        start_after=iso_time(shown.get("execution_time", "")),
        task_limit=fields.count(shown.get("task_concurrency")) or None,
        reservation=shown["ar_id"] if fields.count(shown.get("ar_id")) else None,
        script=shown.get("script_file"),
        errors=tuple(dict.fromkeys(errors)),
        scheduling_info=tuple(reasons),
        **read_request(shown)._asdict(),
    )


def add_job(job: Job, by_task: Mapping[str, Mapping[str, str]], is_array: bool, dump: Dump) -> None:
    """Store a job's details, and what they say of each task that has started."""
    dump.listings.details.append(job)
    for number, shown in by_task.items():
        granted = fields.assignments(shown.get("exec_queue_list", ""))
        slots = {name: fields.count(count) for name, count in granted.items()}
        task = Job(
            job.id,
            job.name,
            job.owner,
            shown.get("job_state", ""),
            slots,
            slot_count=sum(slots.values()),
            tasks=number if is_array else "",
            time=iso_time(shown.get("start_time", "")),
            usage=fields.comma_assignments(shown.get("usage", "")),
        )
        is_placed = task.state and task.slots and not is_array
        (dump.listings.jobs if is_placed else dump.listings.details).append(task)


def _read_messages(general: list[str], cursor: Cursor, dump: Dump) -> None:
    dump.listings.messages += general
    while found := cursor.take(_JOBS_BY_REASON):
        dump.listings.details += (_with_reasons(id, [found[1].strip()]) for id in fields.names(found[2]))


def _with_reasons(id: str, reasons: Sequence[str]) -> Job:
    return Job(id, "", "", "", {}, scheduling_info=tuple(reasons))
