"""From bytes as people save them to clean text: gzip, UTF-16, a byte-order mark, CRLF."""

from __future__ import annotations

import codecs
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from classad import limits
from classad.errors import ClassAdParseError

BLOCK = 1 << 16

_GZIP = b"\x1f\x8b"
_OTHER_PACKINGS = {b"BZh91AY": "bzip2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd", b"PK\x03\x04": "zip"}
_SIGNATURE_LENGTH = 7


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
        blocks = _decoded(_unpacked(blocks, name))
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


def _peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    for block in blocks:
        head += block
        if len(head) >= _SIGNATURE_LENGTH:
            break
    return head, chain([head], blocks)


def _unpacked(blocks: Iterator[bytes], name: str | None) -> Iterator[bytes]:
    head, blocks = _peek(blocks)
    for signature, packing in _OTHER_PACKINGS.items():
        if head.startswith(signature):
            raise ClassAdParseError(f"this is a {packing} file: unpack it first (only gzip is read)", name)
    return _gunzipped(blocks, name) if head.startswith(_GZIP) else blocks


def _gunzipped(blocks: Iterator[bytes], name: str | None) -> Iterator[bytes]:
    new_member = partial(zlib.decompressobj, zlib.MAX_WBITS | 16)
    member = new_member()
    allowance = 1 << 20
    for packed in blocks:
        while packed:
            if member.eof:
                member = new_member()
            try:
                block = member.decompress(packed, BLOCK)
            except zlib.error as error:
                raise ClassAdParseError(f"the gzip data is damaged ({error})", name) from None
            rest = member.unused_data if member.eof else member.unconsumed_tail
            allowance += limits.MAX_GZIP_RATIO * (len(packed) - len(rest)) - len(block)
            if allowance < 0:
                message = f"the gzip data expands more than {limits.MAX_GZIP_RATIO} times: unpack it first"
                raise ClassAdParseError(message, name)
            packed = rest
            yield block
    if not member.eof:
        raise ClassAdParseError("the gzip data is cut off", name)


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    head, blocks = _peek(blocks)
    encoding = _encoding_of(head)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "strict")
    yield from map(decoder.decode, blocks)
    yield decoder.decode(b"", final=True)


def _encoding_of(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = [byte == 0 for byte in head[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else "utf-8"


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
