"""qstat as text: the queues of `-f` and `-F`, and jobs, with their requests under `-r`."""

import re

from sgeexpr.diagnostics.codes.dumps import CUT_SHORT
from sgeexpr.model import Fact, Job
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump, QueueRow
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.requests import Asked

_NAME_WIDTH = 30

_QUEUES_HEADER = re.compile(r"queuename[ \t]++qtype[ \t].*\n")
_JOBS_HEADER = re.compile(r"job-ID[ \t]++prior[ \t].*\n")
_RULE = re.compile(r"-{20,}+[ \t]*+\n")
_PENDING = re.compile(r"\s*+#{20,}+[ \t]*+\n[ \t]*+-[ \t]++[A-Z]+[ \t]JOBS.*\n#{20,}+[ \t]*+\n")
_QUEUE = re.compile(
    r"""(?:-{20,}+[ \t]*+\n)?
    (?P<name>[^\s@]++@\S*+|\S{30})[ \t]++(?P<qtype>[BIPCTN]++)[ \t]++
    (?:(?P<reserved>\d{1,9})/)?(?P<used>\d{1,9})/(?P<total>\d{1,9})[ \t]++
    (?P<load>\S++)[ \t]++(?P<arch>\S++)[ \t]*+(?P<state>[A-Za-z]*+)[ \t]*+\n
    (?P<resources>(?:[ \t]++[A-Za-z].*+\n)*+)""",
    re.VERBOSE,
)
_JOB = re.compile(
    r"""[ \t]*+(?P<id>\d++)[ \t]++(?P<priority>\d++\.\d++)[ \t]++(?P<name>\S++)[ \t]++(?P<owner>\S++)[ \t]++
    (?P<state>[A-Za-z]++)[ \t]++(?:(?P<date>\d\d/\d\d/\d{4})[ \t](?P<time>\d\d:\d\d:\d\d)\S*+[ \t]++)?
    (?:(?P<queue>\S+@\S*+)[ \t]++)?(?:[A-Za-z]\S*+[ \t]++)??
    (?:(?P<slots>\d{1,9})|MASTER|SLAVE)(?:[ \t]++(?P<tasks>\d\S*+))?[ \t]*+\n
    (?P<details>(?:[ \t]++(?!\d++[ \t]++\d++\.)\S.*\n)*+)""",
    re.VERBOSE,
)
_DETAIL = re.compile(r"[ \t]++(?:([A-Z][A-Za-z ()]++):(?=\s|$))?(.*)")


def read(cursor: Cursor, dump: Dump) -> None:
    if header := cursor.take(_QUEUES_HEADER) or cursor.peek(_QUEUE):
        _read_queues(cursor, dump, "np_load_avg" if "np_load" in header[0].partition("\n")[0] else "load_avg")
    elif cursor.take(_JOBS_HEADER):
        cursor.take(_RULE)
        dump.jobs += _jobs(cursor)
    elif cursor.take(_PENDING):
        dump.jobs += _jobs(cursor)


def _read_queues(cursor: Cursor, dump: Dump, load_name: str) -> None:
    rows = []
    while found := cursor.take(_QUEUE):
        name, qtype, reserved, used, total, load, arch, state, resources = found.groups()
        span = cursor.line(found.start("name")) if len(name) == _NAME_WIDTH else None
        numbers = int(reserved or 0), int(used), int(total)
        loads = {load_name: load, "arch": arch}
        rows.append(QueueRow(name, qtype, *numbers, state, loads, resources, _jobs(cursor), span))
    dump.queue_listings.append(rows)
    if cursor.take(_RULE) and cursor.text.count("\n", cursor.position) <= 1:
        cursor.position = len(cursor.text)
        dump.report(CUT_SHORT("the list of queue instances is cut short", cursor.last_line()), Fact.STATES)


def _jobs(cursor: Cursor) -> list[Job]:
    jobs = []
    while found := cursor.take(_JOB):
        # Under `-g t`, each slot beyond the first is a line of its own.
        count = int(found["slots"] or max(1, found[0].count(" SLAVE")))
        job = Job(
            found["id"],
            found["name"],
            found["owner"],
            found["state"],
            {found["queue"]: count} if found["queue"] else {},
            tasks=found["tasks"] or "",
            slot_count=count,
            priority=float(found["priority"]),
            time="{2}-{0}-{1}T".format(*found["date"].split("/")) + found["time"] if found["date"] else "",
        )
        jobs.append(_with_request(job, found["details"]) if "Full jobname:" in found["details"] else job)
    return jobs


def _with_request(job: Job, text: str) -> Job:
    details: dict[str, str] = {}
    label = ""
    for new_label, value in _DETAIL.findall(text):
        label = new_label.lower() or label
        details[label] = f"{details.get(label, '')} {value}".strip()
    pe_name, _, pe_range = details.get("requested pe", "").partition(" ")
    asked = Asked(
        fields.assignments(details.get("hard resources", "")),
        fields.assignments(details.get("soft resources", "")),
        list(fields.names(details.get("hard requested queues", ""))),
        list(fields.names(details.get("soft requested queues", ""))),
        list(fields.names(details.get("master task hard requested queues", ""))),
        (pe_name, pe_range) if pe_name else None,
        details.get("checkpoint env"),
    )
    granted = details.get("granted pe", "").partition(" ")[0]
    return asked.attach(job._replace(name=details.get("full jobname", job.name), pe=granted or None))
