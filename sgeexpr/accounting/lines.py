"""A file of any size as batches of lines, however it was packed and saved."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from sgeexpr.diagnostics import Diagnostic
from sgeexpr.diagnostics.codes.dumps import CUT_SHORT, UNREADABLE
from sgeexpr.errors import DumpError
from sgeexpr.readers.archives import COMPRESSORS
from sgeexpr.readers.documents import encoding_of

MAX_LINE_LENGTH = 2**20
_CHUNK_BYTES = 2**18

Report = Callable[[Diagnostic], None]
Progress = Callable[[int, int | None], None]  # the bytes read, and the file's size if it has one


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


def batches(path: str, report: Report, progress: Progress | None) -> Iterator[list[str]]:
    """Lines come without their ends. Raises DumpError."""
    rest = ""
    for text in _decoded(_chunks(path, report, progress)):
        *lines, rest = (rest + text).split("\n")
        if len(rest) > MAX_LINE_LENGTH:
            raise DumpError(UNREADABLE(f"{name_of(path)}: a line is over {MAX_LINE_LENGTH} characters long"))
        yield lines
    yield [rest]


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    head = b""
    while len(head) < 8 and (chunk := next(chunks, b"")):
        head += chunk
    encoding = encoding_of(head)
    inner = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    decoder = io.IncrementalNewlineDecoder(inner, translate=True)
    yield decoder.decode(head)
    yield from map(decoder.decode, chunks)
    yield decoder.decode(b"", final=True)


def _chunks(path: str, report: Report, progress: Progress | None) -> Iterator[bytes]:
    with ExitStack() as stack:
        try:
            file = _standard_input() if path == "-" else stack.enter_context(open(path, "rb"))
            packing = COMPRESSORS.get(file.peek(3)[:3])
            size = os.path.getsize(path) if path != "-" and file.seekable() else None
        except OSError as error:
            raise DumpError(UNREADABLE(f"{name_of(path)}: {error.strerror or error}")) from None
        stream = stack.enter_context(import_module(packing).open(file)) if packing else file
        done = 0
        while chunk := _read(stream, name_of(path), report):
            yield chunk
            done = file.tell() if size else done + len(chunk)
            if progress:
                progress(done, size)


def _read(stream: Any, name: str, report: Report) -> bytes:
    try:
        return bytes(stream.read1(_CHUNK_BYTES))
    except Exception as error:  # the decompressors raise unrelated types for bad bytes
        report(CUT_SHORT(f"{name}: the file is damaged or cut short: {error}"))
        return b""


def _standard_input() -> Any:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    stream: Any = getattr(sys.stdin, "buffer", None) or io.BytesIO(
        sys.stdin.read().encode("utf-8", "replace")
    )
    return stream if hasattr(stream, "peek") else io.BufferedReader(stream)
