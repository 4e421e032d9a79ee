"""A file of any size as blocks of whole lines, however it was packed and saved."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

from sgeexpr.codes.dumps import CUT_SHORT, UNREADABLE
from sgeexpr.common import files
from sgeexpr.errors import DumpError
from sgeexpr.readers.dump import Reporter

MAX_LINE_LENGTH = 2**20
_CHUNK_BYTES = 2**18

Progress = Callable[[int, int | None], None]  # the bytes read, and the file's size if it has one


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


def blocks(path: str, report: Reporter, progress: Progress | None) -> Iterator[str]:
    """Each block comes without its last newline. Raises DumpError."""
    rest = ""
    for text in _texts(path, report, progress):
        block, newline, rest = (rest + text).rpartition("\n")
        if len(rest) > MAX_LINE_LENGTH:
            raise DumpError(UNREADABLE(f"{name_of(path)}: a line is over {MAX_LINE_LENGTH} characters long"))
        if newline:
            yield block
    yield rest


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
