"""`qconf -sc`, with any fork's extra columns, and with or without its header."""

import re

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.model import Fact, Kind
from sgeexpr.readers.dump import Dump, QconfObject
from sgeexpr.readers.formats.cursor import Cursor

_COLUMNS = (
    *("name", "shortcut", "type", "relop", "requestable", "consumable", "default", "urgency"),
    *("aapre", "affinity", "do_report", "is_static"),
)
_HEADER = re.compile(r"#? *+(name ++shortcut ++type .*)\n")
_ROW = re.compile(r" *+[^\s#]\S*+ ++\S++ ++[A-Za-z]++ ++(?:[<>=!]=|[<>]|(?i:EXCL)) .*\n")
_FOOTER = re.compile(r"# >#< starts a comment.*\n")
_FILLER = re.compile(r" *+(?:#(?! >#<| *+q[a-z]+ -).*)?\n")


def read(cursor: Cursor, dump: Dump) -> None:
    header = cursor.take(_HEADER)
    if not header and not cursor.peek(_ROW):
        return
    columns = header[1].split() if header else _COLUMNS
    while (row := cursor.take(_ROW)) or cursor.take(_FILLER):
        if row:
            fields = dict(zip(columns, row[0].split(), strict=False))
            if "default" in fields:
                dump.add(Kind.COMPLEX, fields["name"], QconfObject(fields, cursor.line(row.start())))
            else:
                dump.report(CUT_SHORT("this complex lacks columns", cursor.last_line()), Fact.COMPLEXES)
    if cursor.take(_FOOTER):
        dump.complete.add(Fact.COMPLEXES)
    elif header and cursor.at_end and not dump.has_all_complexes:
        message = "the complex list is cut short or filtered: built-in complexes are missing"
        dump.report(CUT_SHORT(message, cursor.last_line()))
