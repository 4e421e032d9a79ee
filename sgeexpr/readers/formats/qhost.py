"""qhost as text, with the resources of `-F` and the queues of `-q`."""

import re

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Fact
from sgeexpr.readers.dump import Dump, HostRow, QueueRow
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.formats.qstat import indented

_COLUMNS = {
    "ARCH": "arch",
    "NCPU": "num_proc",
    "NSOC": "m_socket",
    "NCOR": "m_core",
    "NTHR": "m_thread",
    "LOAD": "load_avg",
    "NLOAD": "np_load_avg",
    "MEMTOT": "mem_total",
    "MEMUSE": "mem_used",
    "SWAPTO": "swap_total",
    "SWAPUS": "swap_used",
}
_ARCH_WIDTH = 13
_HEADER = re.compile(r"HOSTNAME ++(ARCH .*)\n(?:-++ *+\n)?")
_HOST = re.compile(
    r"(\w[\w.-]*+) ++(\S++(?: ++[-\d][\w.]*+)*+) *+\n((?:(?: |Host Resource|[ghq][lLcf]:).*+\n)*+)"
)
# A row that was pasted alone: a load between counts and sizes. The number of its cells tells which they are.
_ROW_ALONE = re.compile(
    r"\w[\w.-]*+ ++[a-z]\S*+((?: ++[\d-]++){4}| ++\d++) ++[\d.K-]++ ++[\d.]++[MGT](?: ++\S++){3} *+\n"
)
_USUAL_HEADINGS = "ARCH NCPU {}LOAD MEMTOT MEMUSE SWAPTO SWAPUS"
_CUT_RESOURCE = re.compile(r" [ghq][lLcf]:[^\s=]*+=? *+\n\Z")
_QUEUE = re.compile(
    r"^ ++(\S++) ++([BIPCTN]++) ++(?:(\d{1,9})/)?(\d{1,9})/(\d{1,9}) *+([A-Za-z]*+)",
    re.MULTILINE,
)


def read(cursor: Cursor, dump: Dump) -> None:
    """Read a listing of hosts, or rows of one."""
    if header := cursor.take(_HEADER):
        headings = header[1]
    elif row := cursor.peek(_ROW_ALONE):
        dump.damaged.add(Fact.HOST_NAMES)  # grep may have left other hosts out
        headings = _USUAL_HEADINGS.format("NSOC NCOR NTHR " * (len(row[1].split()) > 1))
    else:
        return
    columns = [_COLUMNS.get(title, title.lower()) for title in headings.split()]
    queues: list[QueueRow] = []
    while found := cursor.peek(_HOST):
        name, cells, below = found[1], found[2].split(), indented(found[3])
        if len(cells) == len(columns) - 1 and cells[0][_ARCH_WIDTH:].isdecimal():  # no blank is left
            cells[:1] = cells[0][:_ARCH_WIDTH], cells[0][_ARCH_WIDTH:]
        if len(cells) < len(columns):
            if found.end() == len(cursor.text):
                dump.report(CUT_SHORT("this host lacks columns", cursor.line(found.start())), Fact.HOSTS)
                cursor.position = found.end()
            break
        cursor.position = found.end()
        if cursor.at_end and _CUT_RESOURCE.search(below):
            dump.report(CUT_SHORT("this host's resources are cut short", cursor.last_line()), Fact.LOAD)
        dump.listings.hosts.append(
            HostRow(name, dict(zip(columns, cells, strict=False)), below, exact_name=False)
        )
        if "/" in below:
            queues += [
                QueueRow(f"{queue}@{name}", qtype, int(reserved or 0), int(used), int(total), state, {})
                for queue, qtype, reserved, used, total, state in _QUEUE.findall(below)
            ]
    if queues:
        dump.listings.queues.append(queues)
