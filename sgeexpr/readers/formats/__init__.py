"""Recognising output by its content. One file may hold that of many commands, with prompts between."""

import re
from collections.abc import Iterable
from textwrap import dedent

from sgeexpr.codes.dumps import SKIPPED, UNREADABLE
from sgeexpr.common.diagnostics import Source
from sgeexpr.errors import DumpError
from sgeexpr.readers.documents import Document, is_binary
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats import (
    cell,
    complex_list,
    ignored,
    job_details,
    json,
    name_lists,
    objects,
    qhost,
    qstat,
    quotas,
    xml,
)
from sgeexpr.readers.formats.cursor import Cursor, Reader

# Each reader takes what is its own at the cursor, or leaves it where it is. The first to move it wins.
_READERS: tuple[Reader, ...] = (
    complex_list.read,
    quotas.read_sets,
    objects.read,
    cell.read_bootstrap,
    cell.read_hosts_table,
    cell.read_host_aliases,
    cell.read_snapshot_lines,
    cell.read_identity,
    quotas.read_use,
    qstat.read,
    qhost.read,
    job_details.read,
    xml.read,
    json.read,
    ignored.read,
    name_lists.read,
)
_PROMPT = re.compile(
    r"(?:.{0,200}?[$#>%+\u276f] *)?((?:q(?:conf|stat|host|select|quota|acct)|cat|id|for .{0,200}qconf)\b.*)\n"
)
_FILLER = re.compile(r"\s*\n| *+(?:#.*|[-=`~*]++ *+|.{0,200}[$#>%] *+)\n")
_TITLE_LINES = 3  # so many unknown lines at the top of a file pass without remark
MAX_SKIPPED_LINES = 200  # in a row, after which the rest of the file is given up
MAX_PARTS = 200_000  # objects, listings, prompts and comments in one file
MAX_REMARKS = 5  # on one file's unknown lines


def read(documents: Iterable[Document], dump: Dump) -> None:
    postponed: list[Cursor] = []
    for document in documents:
        if document.is_accounting:
            dump.has_accounting = True
            dump.accounting_files += [document.name] * document.on_disk
            continue
        if is_binary(document.text):
            if not ignored.is_irrelevant(document.name):
                dump.report(SKIPPED(f"{document.name}: skipped: not a text file"))
            continue
        text = document.text.replace("\0", "") if "\0" in document.text else document.text
        text = dedent(text) if text.startswith(" ") else text
        cursor = Cursor(Source(document.name, text))
        if xml.is_bulky(text):
            postponed.append(cursor)
        else:
            _read_file(cursor, dump)
    for cursor in postponed:
        if not xml.is_redundant(cursor.text, dump):
            _read_file(cursor, dump)


def _read_file(cursor: Cursor, dump: Dump) -> None:
    if not cursor.text or cursor.text.isspace():
        name_lists.read_empty(cursor, dump)
        return
    unknown: list[list[int]] = []  # the starts of the lines that no reader took, in runs
    run: list[int] = []
    recognised = has_title = False
    for _ in range(MAX_PARTS):
        if cursor.at_end or len(run) == MAX_SKIPPED_LINES:
            break
        if _read_part(cursor, dump):
            has_title |= not recognised and 0 < len(run) <= _TITLE_LINES
            recognised, run = True, []
        elif prompt := cursor.take(_PROMPT):
            cursor.label = prompt[1]
        elif not cursor.take(_FILLER):
            if not run:
                unknown.append(run)
            run.append(cursor.position)
            cursor.skip_line()
    else:
        raise DumpError(UNREADABLE(f"the file has more than {MAX_PARTS} parts", cursor.last_line()))
    if recognised:
        _report_unknown(unknown[has_title:], cursor, dump)
    elif not ignored.is_irrelevant(cursor.source.name):
        first = cursor.line(unknown[0][0] if unknown else 0)
        dump.report(SKIPPED("file skipped: it is not the output of qconf, qstat or qhost", first))


def _read_part(cursor: Cursor, dump: Dump) -> bool:
    start = cursor.position
    for reader in _READERS:
        reader(cursor, dump)
        if cursor.position != start:
            return True
    return False


def _report_unknown(runs: list[list[int]], cursor: Cursor, dump: Dump) -> None:
    for run in runs[:MAX_REMARKS]:
        what = "this line" if len(run) == 1 else f"{len(run)} lines from here"
        if len(run) == MAX_SKIPPED_LINES:
            what = "the rest of the file"
        dump.report(SKIPPED(f"skipped {what}: not the output of qconf, qstat or qhost", cursor.line(run[0])))
    if later := runs[MAX_REMARKS:]:
        dump.report(
            SKIPPED(f"skipped lines here and in {len(later) - 1} more places", cursor.line(later[0][0]))
        )
