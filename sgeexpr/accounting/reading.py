"""Telling the dialects apart, line by line, and going on past a bad line."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from sgeexpr.accounting import formats
from sgeexpr.accounting.lines import Progress, blocks, few_lines_with, name_of
from sgeexpr.accounting.record import RawRequest, Record, Submission, WantedJob, optional_name, request_words
from sgeexpr.codes.dumps import SKIPPED, UNREADABLE
from sgeexpr.common.diagnostics import Diagnostic, Source
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.errors import DumpError
from sgeexpr.readers.dump import Reporter

MAX_REPORTED_LINES = 20  # of one file; the others are counted

# The totals with which `qacct -j` may end.
_SUMMARY = re.compile(r"Total System Usage$|[A-Z\s]*WALLCLOCK\s|=+$")
_FIELD = re.compile(r"([a-z_]+)(?:\s+(.*))?")


def records(
    path: str | os.PathLike[str] | Source,
    report: Reporter | None = None,
    progress: Progress | None = None,
    *,
    job: int | str | None = None,
) -> Iterator[Record]:
    """Yield the records of an accounting file, or of saved `qacct -j` output. `-` is standard input.

    `report` is given a diagnostic for each line that is skipped; by default that is a Python warning.
    `progress` is given the bytes read so far, and the file's size if it has one. With `job`, a number or a
    pattern for names, only that job's records are yielded, and the other jobs' lines are not even parsed.
    Raises `DumpError` if the file cannot be read, or holds text but no record.
    """
    reader = _Reader(path.name if isinstance(path, Source) else os.fspath(path), report or _warn)
    wanted = None if job is None else WantedJob(str(job))
    may_search = not (progress or isinstance(path, Source))
    if wanted and may_search and (few := _searched(wanted, reader.path)) is not None:
        yield from few
        return
    texts = [path.text] if isinstance(path, Source) else blocks(reader.path, reader.report, progress)
    found = chain(chain.from_iterable(reader.read(text, wanted) for text in texts), reader.finish())
    yield from filter(wanted, found)


def count_requests(
    path: str | os.PathLike[str], report: Reporter | None = None, progress: Progress | None = None
) -> Counter[Submission]:
    """How many jobs, or tasks of array jobs, made each request. The arguments are those of `records`.

    It is several times as fast as `records`, since it converts no numbers, and so finds no fault in them.
    """
    reader = _Reader(os.fspath(path), report or _warn)
    counts: Counter[RawRequest] = Counter()
    for text in blocks(reader.path, reader.report, progress):
        counts.update(_requests(text.split("\n"), reader))
    counts.update(map(_request_of, reader.finish()))
    submissions: Counter[Submission] = Counter()
    unknown = 0
    for (category, owner, group, name), count in counts.items():
        project = optional_name(name)
        if category is None:
            unknown += count
        else:
            words = request_words(formats.category(category), project)
            submissions[Submission(words, owner, group, project)] += count
    if unknown:
        message = f"{name_of(reader.path)}: skipped {counted(unknown, 'record')} with no category"
        reader.report(SKIPPED(message, None, "give the accounting file itself, which holds the requests"))
    return submissions


def _searched(wanted: WantedJob, path: str) -> list[Record] | None:
    """Find a job's records by a quick search of the file. None means that it must be read line by line."""
    with suppress(ValueError):  # a faulty line is reported by the full reading, which knows its number
        if (lines := few_lines_with(wanted.literal, path)) is not None:
            parsed = (formats.parse_line(line) for line in lines if wanted.may_be_in(line))
            return list(filter(wanted, parsed))
    return None


def _requests(lines: list[str], reader: "_Reader") -> list[RawRequest]:
    found, before = [], reader.line
    for number, line in enumerate(lines, before + 1):
        if request := formats.request_in(line):
            found.append(request)
            continue
        reader.line = number
        if (record := reader.take(line)) and not record.pe_taskid:
            found.append(_request_of(record))
    reader.line = before + len(lines)
    reader.has_records |= bool(found)
    return found


def _request_of(record: Record) -> RawRequest:
    return record.category, record.owner, record.group, record.project or ""


def _warn(diagnostic: Diagnostic) -> None:
    warnings.warn(str(diagnostic), stacklevel=2)


class _Reader:
    def __init__(self, path: str, report: Reporter) -> None:
        self.path, self.report = path, report
        self.line = 0
        self.has_records = False
        self._skipped = 0
        self._block: dict[str, str] = {}  # the record of `qacct -j` that is being read
        self._block_line = 0
        self._in_totals = False
        self._has_blocks = False

    def read(self, text: str, wanted: WantedJob | None) -> Iterator[Record]:
        """The records in a block of lines, less those that a glance shows to be of other jobs."""
        # The first records are all read, which shows what kind of file this is.
        glance = wanted if self.has_records and not self._has_blocks else None
        if glance and glance.literal not in text and "\nqname " not in text:
            self.line += text.count("\n") + 1
            return
        for line in text.split("\n"):
            self.line += 1
            if glance and not self._has_blocks and line[:5] != "qname" and not glance.may_be_in(line):
                continue
            if record := self.take(line):
                yield record

    def take(self, line: str) -> Record | None:
        """The record that this line is, or ends."""
        line = line.strip()
        if not line or line.startswith("#"):
            return None
        if field := _FIELD.fullmatch(line):
            if field[1] == "qname":
                return self._start_block({"qname": field[2] or ""})
            if self._block:
                if formats.is_field(field[1]):
                    self._block[field[1]] = field[2] or ""
                return None
        if _SUMMARY.match(line):
            self._in_totals |= not line.startswith("=")
            return self._start_block({})
        try:
            record = formats.parse_line(line)
        except ValueError as error:
            if not self._in_totals:
                self._skip(self.line, "line", error)
            self._in_totals &= ":" not in line
            return None
        self.has_records = True
        return record

    def _start_block(self, block: dict[str, str]) -> Record | None:
        ended, line = self._block, self._block_line
        self._block, self._block_line = block, self.line
        self._in_totals &= not block
        self._has_blocks |= bool(block)
        if not ended:
            return None
        try:
            record = formats.parse_block(ended)
        except ValueError as error:
            self._skip(line, "record", error)
            return None
        self.has_records = True
        return record

    def _skip(self, line: int, what: str, reason: ValueError) -> None:
        self._skipped += 1
        if self._skipped <= MAX_REPORTED_LINES:
            self.report(SKIPPED(f"{name_of(self.path)}:{line}: skipped this {what}: {reason}"))

    def finish(self) -> Iterator[Record]:
        if record := self._start_block({}):
            yield record
        name = name_of(self.path)
        if self._skipped and not self.has_records:
            advice = "give a file with a record on each line, or the output of `qacct -j`"
            raise DumpError(UNREADABLE(f"{name}: holds no accounting record", None, advice))
        if self._skipped > MAX_REPORTED_LINES:
            self.report(
                SKIPPED(f"{name}: skipped {counted(self._skipped - MAX_REPORTED_LINES, 'more line')}")
            )
