"""qstat as text: the queues of `-f` and `-F`, the totals of `-g c`, and jobs with the requests of `-r`."""

import re
from collections import Counter
from collections.abc import Sequence

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Fact, Job, QueueSummary
from sgeexpr.model.dialect import OCS, UGE
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump, QueueRow
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.requests import read_request

_NAME_WIDTH = 30
_LAST_RESOURCE = ":min_cpu_interval="

# SGE_LONG_QNAMES=-1 cuts a heading to the longest name under it.
_QUEUES_HEADER = re.compile(r"qu[a-z]*+ ++qtype .*\n")
_SUMMARY_HEADER = re.compile(r"C[A-Z ]*?CQLOAD ++USED ++(RES )?.*\n(?:-++ *+\n)?")
_SUMMARY = re.compile(r"\S++ ++(?:[\d.]++|-NA-)(?: ++\d++){5,}+ *+\n")
_HOLDER = re.compile(r"-s[ _-]?h([uos])\b")
_JOBS_HEADER = re.compile(r"job-ID ++prior .*\n")
_RULE = re.compile(r"-{20,}+ *+\n")
_PENDING = re.compile(r"\s*+#{20,}+ *+\n *+- ++[A-Z]+ JOBS.*\n#{20,}+ *+\n")
_QUEUE = re.compile(
    r"""(?:-{20,}+[ ]*+\n)?
    (?P<name>[^\s@]++@\S*+|\S{30,}+)[ ]++(?P<qtype>[BIPCTN]++)[ ]++
    (?:(?P<reserved>\d{1,9})/)?(?P<used>\d{1,9})/(?P<total>\d{1,9})[ ]++
    (?P<load>\S++)[ ]++(?P<arch>\S++)[ ]*+(?P<state>[A-Za-z]*+)[ ]*+\n
    (?P<reasons>(?:[ ]++(?![a-z][a-zA-Z]:)[A-Za-z].*+\n|(?:alarm|error:|queue)[ ].*\n)*+)
    (?P<resources>(?:[ ]++[A-Za-z].*+\n|[ghq][lLcf]:.*\n)*+)""",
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
_TIME = re.compile(r"(?:(\d\d)/(\d\d)/(\d{4})|(\d{4}-\d\d-\d\d)) (\d\d:\d\d:\d\d)")
_JOB_QUEUE = re.compile(r"\s([^\s@]++@\S*+)")
_SLOTS_AND_TASKS = re.compile(
    r"""(?:\.\d++|:\d\d|@\S*+)\s++(?:[a-z]\S*+\s++)?     # the column before, and Univa's job class
    (?:(?P<slots>\d{1,9}+)(?!\S)|MASTER|SLAVE)?\s*+(?P<tasks>\d[\d,:-]*+)?\s*+$""",
    re.VERBOSE,
)
_DETAIL = re.compile(r" ++(?:([A-Z][A-Za-z ().]++):(?=\s|$))?(.*)")
_CONTRIBUTION = re.compile(r" \([\d.]++\)")  # to the job's urgency
# The labels of -r, each with that of `qstat -j` for the same thing.
_LABELS = {
    "hard resources": "hard_resource_list",
    "soft resources": "soft_resource_list",
    "master hard resources": "master_hard_resource_list",
    "slave hard resources": "slave_hard_resource_list",
    "hard requested queues": "hard_queue_list",
    "soft requested queues": "soft_queue_list",
    "master task hard requested queues": "master_hard_queue_list",
    "slave task hard requested queues": "slave_hard_queue_list",
    "checkpoint env.": "checkpoint_object",
    "predecessor jobs": "jid_predecessor_list",
    "predecessor array jobs": "ja_ad_predecessor_list",
}


def read(cursor: Cursor, dump: Dump) -> None:
    """Read a listing of queue instances, of cluster queues or of jobs."""
    if header := cursor.take(_QUEUES_HEADER) or cursor.peek(_QUEUE):
        _read_queues(cursor, dump, "np_load_avg" if "np_load" in header[0].partition("\n")[0] else "load_avg")
    elif header := cursor.take(_SUMMARY_HEADER):
        while row := cursor.take(_SUMMARY):
            cells = row[0].split()
            dump.listings.summaries.append(
                queue_summary(cells if header[1] else [*cells[:3], "0", *cells[3:]])
            )
    elif header := cursor.take(_JOBS_HEADER) or cursor.take(_PENDING) or _row_with_a_time(cursor):
        cursor.take(_RULE)
        start, jobs = cursor.position, _jobs(cursor)
        dump.listings.jobs += jobs
        note_holds(jobs, cursor, dump)
        if "jclass" in header[0]:
            dump.layouts.add(UGE)
        elif (time := _TIME.search(cursor.text, start, cursor.position)) and time[4]:
            dump.layouts.add(OCS)


def _row_with_a_time(cursor: Cursor) -> re.Match[str] | None:
    """Match a job's row that was pasted without the heading."""
    found = cursor.peek(_JOB)
    return found if found and _TIME.search(found["rest"]) else None


def note_holds(jobs: Sequence[Job], cursor: Cursor, dump: Dump) -> None:
    """Note who holds these jobs, which only the command's `-s hu`, `-s ho` or `-s hs` tells."""
    if holder := _HOLDER.search(cursor.label):
        dump.listings.holds.setdefault(holder[1], set()).update((job.id, job.tasks) for job in jobs)


def queue_summary(cells: Sequence[str]) -> QueueSummary:
    """Read the cells of a row of `qstat -g c`."""
    load = float(cells[1]) if re.fullmatch(r"\d+\.?\d*", cells[1]) else None
    return QueueSummary(cells[0], load, *map(fields.count, cells[2:8]))


def explanations(text: str) -> tuple[str, ...]:
    """The lines that `-explain` adds to a queue instance."""
    return tuple(filter(None, map(str.strip, text.splitlines())))


def _read_queues(cursor: Cursor, dump: Dump, load_name: str) -> None:
    rows, starts = [], []
    while found := cursor.take(_QUEUE):
        name, qtype, reserved, used, total, load, arch, state, reasons, resources = found.groups()
        starts.append(found.start("name"))
        numbers = int(reserved or 0), int(used), int(total)
        loads = {load_name: load, "arch": arch}
        rows.append(
            QueueRow(
                name,
                qtype,
                *numbers,
                state,
                loads,
                indented(resources),
                _jobs(cursor),
                explanations(reasons),
            )
        )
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
    dump.listings.queues.append(rows)


def _cut_at(names: list[str]) -> int:
    """The width at which names were cut. If SGE_LONG_QNAMES changed it, two equal names give it away."""
    usual = _NAME_WIDTH if all(len(name) <= _NAME_WIDTH for name in names) else 0
    return max((len(name) for name, count in Counter(names).items() if count > 1), default=usual)


def indented(resources: str) -> str:
    """The lines of -F, with the indentation that a web form may have taken from them."""
    return resources if resources[:1] in ("", " ") else re.sub(r"(?m)^(?=.)", " ", resources)


def _lost_its_end(rows: list[QueueRow]) -> bool:
    """Whether the last row lacks the value with which the other rows' resources end."""
    return bool(rows) and _LAST_RESOURCE in rows[0].resources and _LAST_RESOURCE not in rows[-1].resources


def _jobs(cursor: Cursor) -> list[Job]:
    """Read rows of jobs. Under `-g t` a job has a row for each queue instance; the master's goes first."""
    jobs: list[Job] = []
    slaves: list[Job] = []
    while found := cursor.take(_JOB):
        job = _job(found)
        job = _with_request(job, found["details"]) if "Full jobname:" in found["details"] else job
        (slaves if " SLAVE" in found["rest"] else jobs).append(job)
    return jobs + slaves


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
        time=f"{time[4] or f'{time[3]}-{time[1]}-{time[2]}'}T{time[5]}" if time else "",
    )


def _with_request(job: Job, text: str) -> Job:
    lines: dict[str, list[str]] = {}
    label = ""
    for new_label, value in _DETAIL.findall(text):
        label = new_label.lower() or label
        if not value.rstrip().endswith("(default)"):
            lines.setdefault(label, []).append(value)
    details = {label: " ".join(values).strip() for label, values in lines.items()}
    shown = {
        _LABELS[label]: ",".join(fields.names(_CONTRIBUTION.sub("", value)))
        for label, value in details.items()
        if label in _LABELS and value
    }
    shown["parallel_environment"] = details.get("requested pe", "").replace(" ", " range:", 1)
    request = read_request(shown | {"project": job.project or ""})
    if master := details.get("master queue"):
        job = job._replace(slots=job.slots or {master: job.slot_count})
    granted = details.get("granted pe", "").partition(" ")[0]
    return job._replace(name=details.get("full jobname", job.name), pe=granted or None, **request._asdict())
