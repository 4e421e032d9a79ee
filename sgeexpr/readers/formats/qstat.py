"""qstat as text: the queues of `-f` and `-F`, and jobs, with their requests under `-r`."""

import re
from collections import Counter

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Fact, Job
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump, QueueRow
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.requests import ListedRequest

_NAME_WIDTH = 30
_LAST_RESOURCE = ":min_cpu_interval="

_QUEUES_HEADER = re.compile(r"queuename ++qtype .*\n")
_JOBS_HEADER = re.compile(r"job-ID ++prior .*\n")
_RULE = re.compile(r"-{20,}+ *+\n")
_PENDING = re.compile(r"\s*+#{20,}+ *+\n *+- ++[A-Z]+ JOBS.*\n#{20,}+ *+\n")
_QUEUE = re.compile(
    r"""(?:-{20,}+[ ]*+\n)?
    (?P<name>[^\s@]++@\S*+|\S{30,}+)[ ]++(?P<qtype>[BIPCTN]++)[ ]++
    (?:(?P<reserved>\d{1,9})/)?(?P<used>\d{1,9})/(?P<total>\d{1,9})[ ]++
    (?P<load>\S++)[ ]++(?P<arch>\S++)[ ]*+(?P<state>[A-Za-z]*+)[ ]*+\n
    (?:[ ]++(?![a-z][a-zA-Z]:)[A-Za-z].*+\n)*+    # the reasons of -explain
    (?P<resources>(?:[ ]++[A-Za-z].*+\n)*+)""",
    re.VERBOSE,
)
# -ext, -pri and -urg add columns, and -f prints no header for them, so a row is known by its shape.
_JOB = re.compile(
    r"""[ ]*+(?P<id>\d++)[ ]++(?P<priority>\d++\.\d++)(?:[ ]++\d[\d.e+-]*+)*+
    [ ]++(?P<name>\S++)[ ]++(?P<owner>\S++)(?:[ ]++(?P<project>\S++)[ ]++\S++)??
    [ ]++(?P<state>[dEhNqrRsStTPwz]{1,5}+)(?P<rest>[ ].{0,500}+)\n
    (?P<details>(?:[ ]++(?!\d++[ ]++\d++\.)\S.*\n)*+)""",
    re.VERBOSE,
)
_TIME = re.compile(r"(\d\d)/(\d\d)/(\d{4}) (\d\d:\d\d:\d\d)")
_JOB_QUEUE = re.compile(r"\s([^\s@]++@\S*+)")
_SLOTS_AND_TASKS = re.compile(
    r"""(?:\.\d++|:\d\d|@\S*+)\s++(?:[a-z]\S*+\s++)?     # the column before, and Univa's job class
    (?:(?P<slots>\d{1,9}+)(?!\S)|MASTER|SLAVE)?\s*+(?P<tasks>\d[\d,:-]*+)?\s*+$""",
    re.VERBOSE,
)
_DETAIL = re.compile(r" ++(?:([A-Z][A-Za-z ().]++):(?=\s|$))?(.*)")


def read(cursor: Cursor, dump: Dump) -> None:
    if header := cursor.take(_QUEUES_HEADER) or cursor.peek(_QUEUE):
        _read_queues(cursor, dump, "np_load_avg" if "np_load" in header[0].partition("\n")[0] else "load_avg")
    elif cursor.take(_JOBS_HEADER):
        cursor.take(_RULE)
        dump.jobs += _jobs(cursor)
    elif cursor.take(_PENDING):
        dump.jobs += _jobs(cursor)


def _read_queues(cursor: Cursor, dump: Dump, load_name: str) -> None:
    rows, starts = [], []
    while found := cursor.take(_QUEUE):
        name, qtype, reserved, used, total, load, arch, state, resources = found.groups()
        starts.append(found.start("name"))
        numbers = int(reserved or 0), int(used), int(total)
        loads = {load_name: load, "arch": arch}
        rows.append(QueueRow(name, qtype, *numbers, state, loads, resources, _jobs(cursor)))
    width = _cut_at([row.name for row in rows])
    for at, row in enumerate(rows):
        if len(row.name) == width:
            rows[at] = row._replace(span=cursor.line(starts[at]))
    lost_a_row = cursor.take(_RULE)
    if cursor.at_last_line and (lost_a_row or _lost_its_end(rows)):
        cursor.position = len(cursor.text)
        dump.report(CUT_SHORT("the list of queue instances is cut short", cursor.last_line()), Fact.STATES)
        if _lost_its_end(rows):
            rows.pop()
    dump.queue_listings.append(rows)


def _cut_at(names: list[str]) -> int:
    """SGE_LONG_QNAMES may have set another width. That it cut names shows once two of them are equal."""
    return max((len(name) for name, count in Counter(names).items() if count > 1), default=_NAME_WIDTH)


def _lost_its_end(rows: list[QueueRow]) -> bool:
    """The queue's own values come last, and this is the last of them."""
    return bool(rows) and _LAST_RESOURCE in rows[0].resources and _LAST_RESOURCE not in rows[-1].resources


def _jobs(cursor: Cursor) -> list[Job]:
    jobs = []
    while found := cursor.take(_JOB):
        job = _job(found)
        jobs.append(_with_request(job, found["details"]) if "Full jobname:" in found["details"] else job)
    return jobs


def _job(found: re.Match[str]) -> Job:
    time, queue, end = (pattern.search(found["rest"]) for pattern in (_TIME, _JOB_QUEUE, _SLOTS_AND_TASKS))
    slots, tasks = end.groups() if end else (None, None)
    count = int(slots or 1 + found["details"].count(" SLAVE"))  # under `-g t` each slot has a line
    return Job(
        found["id"],
        found["name"],
        found["owner"],
        found["state"],
        {queue[1]: count} if queue else {},
        project=None if found["project"] == "NA" else found["project"],
        tasks=tasks or "",
        slot_count=count,
        priority=float(found["priority"]),
        time=time.expand(r"\3-\1-\2T\4") if time else "",
    )


def _with_request(job: Job, text: str) -> Job:
    lines: dict[str, list[str]] = {}
    label = ""
    for new_label, value in _DETAIL.findall(text):
        label = new_label.lower() or label
        if not value.rstrip().endswith("(default)"):
            lines.setdefault(label, []).append(value)
    details = {label: " ".join(values).strip() for label, values in lines.items()}
    pe_name, _, pe_range = details.get("requested pe", "").partition(" ")
    asked = ListedRequest(
        fields.assignments(details.get("hard resources", "")),
        fields.assignments(details.get("soft resources", "")),
        list(fields.names(details.get("hard requested queues", ""))),
        list(fields.names(details.get("soft requested queues", ""))),
        list(fields.names(details.get("master task hard requested queues", ""))),
        (pe_name, pe_range) if pe_name else None,
        details.get("checkpoint env."),
        list(fields.names(details.get("predecessor jobs", ""))),
    )
    if master := details.get("master queue"):
        job = job._replace(slots=job.slots or {master: job.slot_count})
    granted = details.get("granted pe", "").partition(" ")[0]
    return asked.attach(job._replace(name=details.get("full jobname", job.name), pe=granted or None))
