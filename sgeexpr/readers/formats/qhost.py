"""qhost as text, with the resources of `-F` and the queues of `-q`."""

import re

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Fact
from sgeexpr.readers.dump import Dump, HostRow, QueueRow
from sgeexpr.readers.formats.cursor import Cursor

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
_HOST = re.compile(r"(\w[\w.-]*+) ++(\S++(?: ++[-\d][\w.]*+)*+) *+\n((?: .*+\n)*+)")
_CUT_RESOURCE = re.compile(r" [ghq][lLcf]:[^\s=]*+=? *+\n\Z")
_QUEUE = re.compile(
    r"^ ++(\S++) ++([BIPCTN]++) ++(?:(\d{1,9})/)?(\d{1,9})/(\d{1,9}) *+([A-Za-z]*+)",
    re.MULTILINE,
)


def read(cursor: Cursor, dump: Dump) -> None:
    header = cursor.take(_HEADER)
    if not header:
        return
    columns = [_COLUMNS.get(title, title.lower()) for title in header[1].split()]
    queues: list[QueueRow] = []
    while found := cursor.peek(_HOST):
        name, cells, below = found[1], found[2].split(), found[3]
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
