"""Records of finished jobs among other output. Their text is kept, for `sgeexpr.accounting` to read."""

import re

from sgeexpr.common.diagnostics import Source
from sgeexpr.readers.documents import ACCOUNTING_LINE
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.cursor import Cursor

# A record of `qacct -j` starts as a queue instance does, but goes on with the group.
_QACCT_START = r"qname .*\nhostname .*\ngroup "
_QACCT_RECORDS = re.compile(
    rf"(?:(?:={{20,}}+ *+\nqname |(?={_QACCT_START})qname ).*\n(?:(?!qname )(?:[a-z]\w*+ | ).*\n)*+)++"
)


def read(cursor: Cursor, dump: Dump) -> None:
    """Take the output of `qacct -j`, or lines of an accounting file."""
    start = cursor.position
    if not cursor.take(_QACCT_RECORDS):
        while cursor.peek(ACCOUNTING_LINE):
            cursor.skip_line()
    if cursor.position > start:
        dump.has_accounting = True
        dump.accounting_texts.append(Source(cursor.source.name, cursor.text[start : cursor.position]))
