"""A file of any size as blocks of whole lines, however it was packed and saved."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from typing import IO, Any

from sgeexpr.codes.dumps import CUT_SHORT, UNREADABLE
from sgeexpr.common import files
from sgeexpr.errors import DumpError
from sgeexpr.readers.documents import ACCOUNTING_LINE
from sgeexpr.readers.dump import Reporter

MAX_LINE_LENGTH = 2**20
_CHUNK_BYTES = 2**18
_FEW_LINES = 20_000

Progress = Callable[[int, int | None], None]  # the bytes read, and the file's size if it has one


def name_of(path: str) -> str:
    """What messages call a path."""
    return "<stdin>" if path == "-" else path


def blocks(path: str, report: Reporter, progress: Progress | None) -> Iterator[str]:
    """Yield a file's text in blocks of whole lines, each without its last newline. Raises DumpError."""
    rest = ""
    for text in _texts(path, report, progress):
        block, newline, rest = (rest + text).rpartition("\n")
        if len(rest) > MAX_LINE_LENGTH:
            raise DumpError(UNREADABLE(f"{name_of(path)}: a line is over {MAX_LINE_LENGTH} characters long"))
        if newline:
            yield block
    yield rest


def few_lines_with(text: str, path: str) -> list[str] | None:
    """The lines of a plain accounting file that hold a text, found without decoding or counting the others.

    None for any other file, or if the lines are many or not all records. `blocks` must then read it.
    """
    if text and os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            if ACCOUNTING_LINE.search(file.peek()[:1000].decode(errors="replace")):
                found = islice(_lines_with(text.encode(), file), _FEW_LINES)
                lines = [line.decode(errors="surrogateescape").rstrip() for line in found]
                if len(lines) < _FEW_LINES and all(ACCOUNTING_LINE.match(x) and "\r" not in x for x in lines):
                    return lines
    return None


def _lines_with(wanted: bytes, file: IO[bytes]) -> Iterator[bytes]:
    while chunk := file.read(_CHUNK_BYTES) + file.readline(MAX_LINE_LENGTH):
        end = 0
        while (at := chunk.find(wanted, end)) >= 0:
            end = chunk.find(b"\n", at) + 1 or len(chunk)
            yield chunk[chunk.rfind(b"\n", 0, at) + 1 : end]


def _texts(path: str, report: Reporter, progress: Progress | None) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        yield from map(newlines.decode, files.decoded(_chunks(path, report, progress)))
    except UnicodeDecodeError as error:
        report(CUT_SHORT(f"{name_of(path)}: the file is damaged or cut short: {error}"))
    yield newlines.decode("", final=True)


def _chunks(path: str, report: Reporter, progress: Progress | None) -> Iterator[bytes]:
    with ExitStack() as stack:
        try:
            file = files.standard_input() if path == "-" else stack.enter_context(open(path, "rb"))
            compression = files.compression_of(file.peek(16))
            size = os.path.getsize(path) if path != "-" and file.seekable() else None
        except OSError as error:
            raise DumpError(UNREADABLE(f"{name_of(path)}: {error.strerror or error}")) from None
        stream = stack.enter_context(files.decompressed(file, compression)) if compression else file
        done = 0
        while chunk := _read(stream, name_of(path), report):
            yield chunk
            done = file.tell() if size else done + len(chunk)
            if progress:
                progress(done, size)


def _read(stream: Any, name: str, report: Reporter) -> bytes:
    try:
        return bytes(stream.read1(_CHUNK_BYTES))
    except Exception as error:  # the decompressors raise unrelated types for bad bytes
        report(CUT_SHORT(f"{name}: the file is damaged or cut short: {error}"))
        return b""
