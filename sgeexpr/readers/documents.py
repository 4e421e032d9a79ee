"""Finding a dump's files, and turning their bytes into clean text."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from sgeexpr.codes.dumps import SKIPPED, UNREADABLE
from sgeexpr.common import files
from sgeexpr.errors import DumpError
from sgeexpr.readers import archives
from sgeexpr.readers.dump import Reporter

MAX_FILE_BYTES = 256 * 2**20
MAX_EXPANDED_BYTES = 512 * 2**20  # of all that is unpacked from one archive
MAX_ARCHIVE_DEPTH = 4
MAX_FILES = 200_000
MAX_LINES = 8_000_000  # of one file or archive

# The lines of a snapshot that start it, part its settings from its status, and end it.
SNAPSHOT_START, SNAPSHOT_STATUS, SNAPSHOT_END = "sgeexpr_snapshot", "snapshot_status", "snapshot_end"

_HEAD_BYTES = 16384
ACCOUNTING_LINE = re.compile(
    r"""^[ ]*+
        (?: [^:\s]+:[^:\s]+(?::[^:\n]*){3}:\d+:[^:\n]*:-?\d+:\d+:\d+:\d+:   # the colon dialects
           | \{.*"job_number"\s*:                                            # JSON lines
           | \d+:(?:acct|new_job|job_log|host|queue):                        # the reporting file
        )""",
    re.VERBOSE | re.MULTILINE,
)


class Document(NamedTuple):
    """A file's text with plain line ends. An empty folder has no text, and a slash after its name."""

    name: str
    text: str
    is_accounting: bool = False  # then `text` is empty, since such a file can be huge
    on_disk: bool = False
    modified: float | None = None  # seconds since 1970
    status: "Status | None" = None  # gets the listings that follow a snapshot's settings

    @classmethod
    def of(cls, name: str, text: str) -> "Document":
        return cls(name, _tidy(text))


Status = Callable[[], Document]


def find_documents(path: str, report: Reporter) -> Iterator[Document]:
    """Yield the documents in a file, folder or archive. Raises DumpError if the path cannot be read.

    A file inside a folder or an archive that cannot be read is only reported.
    """
    try:
        if path == "-":
            data = files.standard_input().read(MAX_FILE_BYTES + 1)
            yield from _Unpacker(report).read("<stdin>", io.BytesIO(data))
        elif os.path.isdir(path):
            yield from _folder(path, report)
        else:
            yield from _file(path, report)
    except OSError as error:
        raise DumpError(UNREADABLE(f"{path}: {error.strerror or error}")) from None


def decode(data: bytes | bytearray) -> str:
    """Decode a file's bytes. The text ends in a newline, and has no carriage returns or tabs."""
    return _tidy(files.decode(bytes(data), "replace"))


def _tidy(text: str) -> str:
    if "\r" in text:
        text = io.StringIO(text, newline=None).read()
    if not text.isascii():  # web pages and mail programs put no-break spaces into a paste
        text = text.replace("\xa0", " ")
    if "\x1b" in text:  # the colours and window titles of a recorded terminal
        text = re.sub(r"\x1b\[[0-9;?]*+[A-Za-z]|\x1b\][^\a\n\x1b]*+\a", "", text)
    if "\t" in text:
        text = text.replace("\t", " ")
    return text if text.endswith("\n") or not text else text + "\n"


def is_binary(text: str) -> bool:
    """Whether decoded text came from a file that is not text."""
    return text.count("\0", 0, 1000) > 2


def _folder(top: str, report: Reporter) -> Iterator[Document]:
    pending, seen, count = [top], set(), 0
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            if folder == top:
                raise
            report(SKIPPED(f"{folder}: skipped: {error.strerror}"))
            continue
        if (count := count + len(entries)) > MAX_FILES:
            raise DumpError(UNREADABLE(f"{top}: holds more than {MAX_FILES} files"))
        if not entries:
            yield Document(os.path.join(folder, ""), "")
        for entry in entries:
            try:
                if archives.is_hidden(entry.name):
                    continue
                if entry.is_dir():
                    pending.append(entry.path)
                elif entry.is_file():
                    yield from _file(entry.path, report)
                else:
                    report(SKIPPED(f"{entry.path}: skipped: not a regular file"))
            except OSError as error:
                report(SKIPPED(f"{entry.path}: skipped: {error.strerror or error}"))


def _file(path: str, report: Reporter) -> list[Document]:
    with open(path, "rb", buffering=_HEAD_BYTES) as file:
        stream = file if file.seekable() else io.BytesIO(file.read(MAX_FILE_BYTES + 1))
        modified = os.fstat(file.fileno()).st_mtime if stream is file else None
        is_snapshot = stream is file and file.read(len(SNAPSHOT_START)) == SNAPSHOT_START.encode()
        stream.seek(0)
        if is_snapshot:
            with suppress(OSError):  # not every file system can map a file
                if settings := _settings_of_snapshot(path, file.fileno()):
                    return [settings._replace(modified=modified)]
        return list(_Unpacker(report, modified).read(path, stream, on_disk=stream is file))


def _settings_of_snapshot(path: str, descriptor: int) -> Document | None:
    """Leave the status, which is nine tenths of a busy cluster's snapshot, on the disk until it is needed.

    None if the settings may lack something that the status shows, or if the snapshot is damaged.
    """
    from mmap import ACCESS_READ, mmap

    data = mmap(descriptor, 0, access=ACCESS_READ)
    cut = data.find(f"\n{SNAPSHOT_STATUS}\n".encode()) + 1
    is_whole = data[-100:].rstrip().endswith(SNAPSHOT_END.encode()) and len(data) <= MAX_FILE_BYTES
    if not (cut and is_whole) or data.find(b"\nsnapshot_failure", 0, cut) > 0:
        return None
    settings = decode(data[:cut])

    def status() -> Document:
        blank_lines = "\n" * settings.count("\n")  # so that a finding has the line number of the file
        return Document(path, f"{SNAPSHOT_STATUS}{blank_lines}{decode(data[cut:])}")

    return Document(path, f"{settings}{SNAPSHOT_END}\n", status=status)


class _Unpacker:
    """Reads one file and whatever is packed in it, in memory and within the limits."""

    def __init__(self, report: Reporter, modified: float | None = None) -> None:
        self.report = report
        self.modified = modified
        self.bytes_left = MAX_EXPANDED_BYTES
        self.lines_left = MAX_LINES
        self.files_left = MAX_FILES

    def read(self, name: str, stream: IO[bytes], depth: int = 0, on_disk: bool = False) -> Iterator[Document]:
        head = stream.read(_HEAD_BYTES)
        self._spend(name, head, new_files=1)
        if unpack := archives.opener(head):
            if depth == MAX_ARCHIVE_DEPTH:
                raise DumpError(UNREADABLE(f"{name}: archives are nested more than {MAX_ARCHIVE_DEPTH} deep"))
            stream.seek(0)
            with archives.reporting_damage(name, self.report):
                for inner_name, inner in unpack(name, stream, self.report):
                    yield from self.read(inner_name, inner, depth + 1, on_disk and inner_name == name)
            return
        text = decode(head)
        # Records on standard input cannot be read again later, so their text is kept.
        if (on_disk or depth) and _is_accounting(text, is_whole=len(head) < _HEAD_BYTES):
            yield Document(name, "", is_accounting=True, on_disk=on_disk)
        elif len(head) < _HEAD_BYTES or is_binary(text):
            yield Document(name, text, modified=self.modified)
        else:
            yield Document(name, decode(self._rest(name, head, stream)), modified=self.modified)

    def _rest(self, name: str, head: bytes, stream: IO[bytes]) -> bytearray:
        data = bytearray(head)
        while chunk := stream.read(2**18):
            data += chunk
            self._spend(name, chunk)
            if len(data) > MAX_FILE_BYTES:
                raise DumpError(UNREADABLE(f"{name}: larger than {MAX_FILE_BYTES // 2**20} MiB"))
        return data

    def _spend(self, name: str, data: bytes, new_files: int = 0) -> None:
        self.bytes_left -= len(data)
        self.lines_left -= data.count(b"\n")
        self.files_left -= new_files
        if min(self.bytes_left, self.lines_left, self.files_left) < 0:
            limits = f"{MAX_EXPANDED_BYTES // 2**20} MiB, {MAX_LINES} lines or {MAX_FILES} files"
            raise DumpError(UNREADABLE(f"{name}: too large: it expands to more than {limits}"))


def _is_accounting(head: str, is_whole: bool) -> bool:
    """Whether a file that starts so is an accounting file.

    A short file with other lines before its first record is a paste, of which all must be read.
    """
    found = ACCOUNTING_LINE.search(head, 0, 1000) if ":" in head[:400] else None
    return bool(found and not (is_whole and re.search(r"(?m)^ *[^#\s]", head[: found.start()])))
