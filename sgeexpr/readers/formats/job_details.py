"""`qstat -j` as text."""

import re

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Job
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.requests import ListedRequest

_JOB = re.compile(
    r"(?:={20,}+ *+\n)?job_number: *+(\d++) *+\n"
    r"((?:(?!job_number:)[a-z][\w .()-]*+:(?=\s).*\n| ++\S.*\n)*+)"
)
_FIELD = re.compile(r"^([a-z][^:\n]*+):(.*)", re.MULTILINE)


def read(cursor: Cursor, dump: Dump) -> None:
    found = cursor.take(_JOB)
    if not found:
        return
    # Forks differ in whether a key's words are joined by blanks or underscores.
    shown = {"_".join(key.split()): value.strip() for key, value in _FIELD.findall(found[2])}
    if "job_name" not in shown:
        dump.report(CUT_SHORT(f"job {found[1]} is cut short", cursor.last_line()))
        return
    pe_name, _, pe_range = shown.get("parallel_environment", "").partition("range:")
    asked = ListedRequest(
        fields.assignments(shown.get("hard_resource_list", "")),
        fields.assignments(shown.get("soft_resource_list", "")),
        _queues(shown.get("hard_queue_list")),
        _queues(shown.get("soft_queue_list")),
        _queues(shown.get("master_hard_queue_list")),
        (pe_name.strip(), pe_range.strip()) if pe_range else None,
        shown.get("checkpoint_object"),
        list(fields.names(shown.get("jid_predecessor_list", ""))),
        shown.get("execution_time"),
    )
    job = Job(found[1], shown["job_name"], shown.get("owner", ""), "", {}, group=shown.get("group"))
    dump.jobs.append(asked.attach(job._replace(project=shown.get("project"))))


def _queues(text: str | None) -> list[str]:
    return text.split(",") if text else []
