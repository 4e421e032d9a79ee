"""Recognising output by its content. One file may hold that of many commands, amid prompts and prose."""

import re
from collections.abc import Iterable

from sgeexpr.codes.dumps import SKIPPED, UNREADABLE
from sgeexpr.common.diagnostics import Source
from sgeexpr.errors import DumpError
from sgeexpr.readers import pastes
from sgeexpr.readers.documents import Document, is_binary
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats import (
    cell,
    finished_jobs,
    ignored,
    job_details,
    json,
    qconf,
    qhost,
    qrstat,
    qstat,
    quotas,
    xml,
)
from sgeexpr.readers.formats.cursor import Cursor, Reader

# Each reader takes what is its own at the cursor, or leaves it where it is. The first to move it wins.
_READERS: tuple[Reader, ...] = (
    finished_jobs.read,
    qconf.read_complexes,
    quotas.read_sets,
    qconf.read_object,
    cell.read_bootstrap,
    cell.read_hosts_table,
    cell.read_host_aliases,
    cell.read_snapshot_lines,
    cell.read_identity,
    cell.read_version,
    quotas.read_use,
    qstat.read,
    qhost.read,
    qrstat.read,
    job_details.read,
    xml.read,
    json.read,
    ignored.read,
    qconf.read_names,
)
_COMMAND = r"(?:q(?:conf|r?stat|host|select|quota|acct|alter|sub|del|mod)|cat|id|for .{0,200}qconf)\b"
_LIST_MARK = r"(?:\d{1,2}[.)]|[-*]) "
_PROMPT = re.compile(rf"(?:.{{0,200}}?[$#>%+\u276f] *|{_LIST_MARK})?({_COMMAND}.*)\n")
_FILLER = re.compile(r"\s*\n| *+(?:#.*|[-=~*.\u2026]++ *+|.{0,200}[$#>%] *+|\{code.*|\[/?code\] *+)\n")
# A sentence has no columns and no assignments. One that goes on in lower case must follow another.
_WORDS = r"(?!(?i:error|denied|unable|warning)\b)(?:[^\s=]++ ?|(?<=[.?!] ) )++\n"
_SENTENCE = re.compile(
    rf"(?=[*(]*+(?:[A-Z][a-z']|[IA] |My|\*\*)|{_LIST_MARK}|.*[.?!:,] ?\n|.*[^\0-\x7f\ufffd]){_WORDS}"
)
_MORE_OF_A_SENTENCE = re.compile(_WORDS)
_TITLE_LINES = 3  # so many unknown lines at the top of a file pass without remark
MAX_SKIPPED_LINES = 200  # in a row, after which the rest of the file is given up
MAX_PARTS = 200_000  # objects, listings, prompts and comments in one file
MAX_REMARKS = 5  # on one file's unknown lines


def read(documents: Iterable[Document], dump: Dump) -> None:
    """Store what the documents say in the dump."""
    bulky: list[Cursor] = []
    for document in documents:
        if document.modified and not dump.taken_at:
            dump.taken = max(dump.taken or 0, document.modified)
        if document.is_accounting:
            dump.has_accounting = True
            dump.accounting_files += [document.name] * document.on_disk
            continue
        if is_binary(document.text):
            if not ignored.is_irrelevant(document.name):
                dump.report(SKIPPED(f"{document.name}: skipped: not a text file"))
            continue
        text = document.text.replace("\0", "") if "\0" in document.text else document.text
        text = text if text.startswith(cell.OUR_OWN) else pastes.restored(text)
        cursor = Cursor(Source(document.name, text))
        if not text or text.isspace():
            qconf.read_empty(cursor, dump)
        elif xml.is_bulky(text):
            bulky.append(cursor)
        else:
            _File(cursor, dump).read()
    for cursor in bulky:
        if not xml.is_redundant(cursor.text, dump):
            _File(cursor, dump).read()


class _File:
    """Offers each place in a file to the readers, and reports the lines that none of them takes."""

    def __init__(self, cursor: Cursor, dump: Dump) -> None:
        self._cursor = cursor
        self._dump = dump
        self._unknown: list[list[int]] = []  # the starts of the lines that no reader took, in runs
        self._run: list[int] = []
        self._is_recognised = self._has_title = self._in_prose = False

    def read(self) -> None:
        cursor = self._cursor
        for _ in range(MAX_PARTS):
            if cursor.at_end or len(self._run) == MAX_SKIPPED_LINES:
                break
            if self._read_output():
                self._has_title |= not self._is_recognised and 0 < len(self._run) <= _TITLE_LINES
                self._is_recognised, self._in_prose, self._run = True, False, []
            elif cursor.remove_margin():
                continue
            elif prompt := cursor.take(_PROMPT):
                cursor.label = prompt[1]
                qstat.note_holds((), cursor, self._dump)  # an empty listing tells something too
            else:
                self._pass_over()
        else:
            raise DumpError(UNREADABLE(f"the file has more than {MAX_PARTS} parts", cursor.last_line()))
        if self._is_recognised:
            self._report_unknown(self._unknown[self._has_title :])
        elif not ignored.is_irrelevant(cursor.source.name):
            first = cursor.line(self._unknown[0][0] if self._unknown else 0)
            self._dump.report(SKIPPED("file skipped: it is not the output of qconf, qstat or qhost", first))

    def _read_output(self) -> bool:
        cursor, start = self._cursor, self._cursor.position
        for reader in _READERS:
            reader(cursor, self._dump)
            if cursor.position != start:
                return True
        return False

    def _pass_over(self) -> None:
        cursor = self._cursor
        if cursor.take(_FILLER):
            return
        self._in_prose = bool(cursor.take(_MORE_OF_A_SENTENCE if self._in_prose else _SENTENCE))
        if not self._in_prose:
            if not self._run:
                self._unknown.append(self._run)
            self._run.append(cursor.position)
            cursor.skip_line()

    def _report_unknown(self, runs: list[list[int]]) -> None:
        report, line = self._dump.report, self._cursor.line
        for run in runs[:MAX_REMARKS]:
            what = "this line" if len(run) == 1 else f"{len(run)} lines from here"
            if len(run) == MAX_SKIPPED_LINES:
                what = "the rest of the file"
            report(SKIPPED(f"skipped {what}: not the output of qconf, qstat or qhost", line(run[0])))
        if later := runs[MAX_REMARKS:]:
            report(SKIPPED(f"skipped lines here and in {len(later) - 1} more places", line(later[0][0])))
