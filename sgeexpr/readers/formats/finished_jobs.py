"""Records of finished jobs among other output. Their text is kept, for `sgeexpr.accounting` to read."""

import re

from sgeexpr.codes.dumps import CUT_SHORT
from sgeexpr.common.diagnostics import Source
from sgeexpr.model import ExitCodes
from sgeexpr.readers.documents import ACCOUNTING_LINE
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor
from sgeexpr.readers.pastes import DOTS

# A record of `qacct -j` starts as a queue instance does, but goes on with the group.
_QACCT_START = r"(?=qname .*\nhostname .*\n(?:group|owner|jobname|jobnumber) )"
_OMISSION = rf"(?: *+(?:{DOTS}) *+\n)++(?=[a-z]\w*+  )"
_FIELDS = rf"(?:(?!qname )(?:[a-z]\w*+ | ).*\n|{_OMISSION})*+"
_QACCT_RECORDS = re.compile(rf"(?:(?:={{20,}}+ *+\n|{_QACCT_START})qname .*\n{_FIELDS})++")
# Some lines of a record, as grep picks them. The start of each of these is found in no other output.
_PIECE = re.compile(
    r"(?:={20,}+ *+\n)?(?=(?:(?:qname|hostname|owner) .*\n){0,3}"
    r"(?:jobname ++\S++ *+\n|(?:qsub|end)_time  "
    r"|(?:jobnumber|failed|exit_status|ru_wallclock|maxvmem) ++\d\S*+ *+[:(\n]))"
    rf"(?:qname .*\n)?({_FIELDS})"
)
_NEEDED = {"failed", "exit_status", "ru_wallclock", "maxvmem"}  # of a record, to tell why a job ended
_ASKED_FOR = re.compile(r"qacct.* -j +(\d+)\b")


def read(cursor: Cursor, dump: Dump) -> None:
    """Take the output of `qacct -j`, or lines of an accounting file."""
    start = cursor.position
    if not cursor.take(_QACCT_RECORDS):
        while cursor.peek(ACCOUNTING_LINE):
            cursor.skip_line()
    if cursor.position > start:
        _keep(cursor.text[start : cursor.position], cursor, dump)
    elif piece := cursor.take(_PIECE):
        _read_piece(piece[1], cursor, dump)


def _read_piece(text: str, cursor: Cursor, dump: Dump) -> None:
    figures = re.findall(r"(?m)^(\w++) ++(\d{1,9})", text)
    shown = dict(figures)
    number = shown.get("jobnumber") or (found[1] if (found := _ASKED_FOR.match(cursor.label)) else "")
    if len(shown) < len(figures) or "exit_status" not in shown:
        problem = "is of several records" if "exit_status" in shown else "lacks exit_status"
        message = f"skipped a part of `qacct -j {number or 'JOB'}` that {problem}"
        dump.report(CUT_SHORT(message, cursor.last_line(), "give all that the command prints"))
    elif shown.keys() >= _NEEDED:  # a later line replaces an earlier one with the same label
        _keep(f"qname ?\nhostname ?\nowner ?\njobnumber {number or 0}\n{text}", cursor, dump)
    else:
        codes = ExitCodes(number or "?", int(shown.get("failed", 0)), int(shown["exit_status"]))
        dump.listings.exit_codes.append(codes)


def _keep(text: str, cursor: Cursor, dump: Dump) -> None:
    dump.has_accounting = True
    dump.accounting_texts.append(Source(cursor.source.name, re.sub(_OMISSION, "", text)))
