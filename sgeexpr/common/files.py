"""Reading bytes as text, unpacking compressed files, and writing a file whole or not at all."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import IO, cast

_COMPRESSED = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d(?:1AY|\x17rE))|(?P<lzma>\xfd7zXZ)")
_SIGNATURE_BYTES = 8


def standard_input() -> io.BufferedReader:
    """The bytes of standard input. Raises `OSError` if the caller closed it."""
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return cast(io.BufferedReader, sys.stdin.buffer)


def peek(blocks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the first bytes to tell the kind of file, and all of the blocks again."""
    head, rest = b"", iter(blocks)
    while len(head) < _SIGNATURE_BYTES and (block := next(rest, None)) is not None:
        head += block
    return head, chain([head], rest)


def decoded(blocks: Iterable[bytes], errors: str = "surrogateescape") -> Iterator[str]:
    """The text of UTF-8, UTF-16 or UTF-32 blocks, without a byte order mark."""
    head, blocks = peek(blocks)
    return codecs.iterdecode(blocks, _encoding_of(head), errors)


def decode(data: bytes, errors: str = "surrogateescape") -> str:
    """The text of a whole file, as `decoded` reads it."""
    return data.decode(_encoding_of(data), errors)


def input_lines(longest: int = -1) -> Iterator[str]:
    """The lines of standard input as they arrive. A line over `longest` characters comes in pieces."""
    stream = standard_input()
    text = io.TextIOWrapper(stream, _encoding_of(stream.peek(_SIGNATURE_BYTES)), "surrogateescape")
    try:
        yield from iter(lambda: text.readline(longest), "")
    except UnicodeDecodeError as error:
        raise OSError(f"standard input is not valid {error.encoding}: {error.reason}") from None
    finally:
        text.detach()  # or standard input would be closed with it


def _encoding_of(head: bytes) -> str:
    from json import detect_encoding

    return detect_encoding(head)


def compression_of(head: bytes) -> str | None:
    """The standard module that unpacks a file which starts with these bytes, if it is compressed."""
    found = _COMPRESSED.match(head)
    return found.lastgroup if found else None


def decompressed(stream: IO[bytes], compression: str) -> IO[bytes]:
    """The unpacked content of a stream, given what `compression_of` said of it."""
    unpacked: IO[bytes] = import_module(compression).open(stream)
    return unpacked


def write_atomically(path: str | os.PathLike[str], content: bytes | Iterable[bytes]) -> None:
    """Replace a file so that a failure leaves the old one, keeping its mode and any symbolic link to it."""
    blocks = [content] if isinstance(content, bytes) else content
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        with open(path, "wb") as stream:
            stream.writelines(blocks)
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.part"
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(target).st_mode)
            file.writelines(blocks)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.filename not in (draft, None):  # reading the content failed
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        with suppress(OSError):
            os.remove(draft)
