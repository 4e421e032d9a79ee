"""From bytes as people save them to clean text: compression, UTF-16, a byte-order mark, CRLF."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from classad import limits
from classad.errors import ClassAdParseError
from sgeexpr.common.files import compression_of, decoded, decompressed, peek, standard_input

Path = str | os.PathLike[str]

STANDARD_INPUT = "-"
BLOCK = 1 << 16

_UNREAD_PACKINGS = {b"\x28\xb5\x2f\xfd": "zstd", b"PK\x03\x04": "zip"}


def read_text(path: Path) -> Iterator[str]:
    """The clean text of a file or of standard input, piece by piece."""
    if path == STANDARD_INPUT:
        yield from clean_text(blocks_of(standard_input()), source_name(path))
    else:
        with open(path, "rb") as file:
            yield from clean_text(blocks_of(file), source_name(path))


def source_name(path: Path) -> str:
    return "<stdin>" if path == STANDARD_INPUT else os.fspath(path)


def blocks_of(stream: IO[Any]) -> Iterator[Any]:
    """The contents of a text or binary stream. A pipe's data is passed on as soon as it arrives."""
    method = "read1" if hasattr(stream, "read1") else "read"  # a bound one would keep the stream alive
    while block := getattr(stream, method)(BLOCK):
        yield block


def slices_of(data: str | bytes) -> Iterator[str | bytes]:
    return (data[start : start + BLOCK] for start in range(0, len(data), BLOCK))


def clean_text(blocks: Iterable[Any], name: str | None) -> Iterator[str]:
    """Blocks of `str` or of `bytes`, as pieces of text whose lines end in a plain newline."""
    blocks = iter(blocks)
    first = next(blocks, "")
    blocks = chain([first], blocks)
    if not isinstance(first, str):
        blocks = decoded(_unpacked(blocks, name))
    line = 1
    try:
        for text in _with_plain_newlines(blocks):
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise ClassAdParseError("this is not text: it holds a NUL character", name, line)
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        message = f"this is not valid {error.encoding}: {error.reason}"
        raise ClassAdParseError(message, name, line) from None


def _unpacked(blocks: Iterator[bytes], name: str | None) -> Iterator[bytes]:
    head, blocks = peek(blocks)
    for signature, packing in _UNREAD_PACKINGS.items():
        if head.startswith(signature):
            raise ClassAdParseError(f"this is a {packing} file: unpack it first", name)
    compression = compression_of(head)
    return _decompressed(_BlockStream(blocks), compression, name) if compression else blocks


def _decompressed(packed: _BlockStream, compression: str, name: str | None) -> Iterator[bytes]:
    stream, size = decompressed(io.BufferedReader(packed), compression), 0
    while True:
        try:
            block = stream.read(BLOCK)
        except EOFError:
            raise ClassAdParseError(f"the {compression} data is cut off", name) from None
        except Exception as error:  # the decompressors raise unrelated types for bad bytes
            raise ClassAdParseError(f"the {compression} data is damaged ({error})", name) from None
        if not block:
            return
        if (size := size + len(block)) > limits.MAX_GZIP_RATIO * packed.size + 2**20:
            message = f"the {compression} data expands more than {limits.MAX_GZIP_RATIO} times"
            raise ClassAdParseError(f"{message}: unpack it first", name)
        yield block


class _BlockStream(io.RawIOBase):
    """Blocks of bytes as a file, which counts what has been read from it."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._rest, self.size = filter(None, blocks), b"", 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._rest or next(self._blocks, b"")
        count = min(len(block), len(buffer))
        buffer[:count], self._rest = block[:count], block[count:]
        self.size += count
        return count


def _with_plain_newlines(texts: Iterable[str]) -> Iterator[str]:
    """A lone CR ends a line only until the first LF is seen: in long form a string may hold one."""
    held, seen_newline, started = "", False, False
    for text in filter(None, texts):
        if not started:
            text, started = text.removeprefix("\ufeff"), True
        text, held = held + text, ""
        seen_newline = seen_newline or "\n" in text
        if "\r" in text:
            if text.endswith("\r"):
                text, held = text[:-1], "\r"
            text = text.replace("\r\n" if seen_newline else "\r", "\n")
        yield text
    if held:
        yield "\n"
