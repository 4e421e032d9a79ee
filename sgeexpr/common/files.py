"""Reading bytes as text, unpacking compressed files, and writing a file whole or not at all."""

import codecs
import errno
import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import chain
from typing import IO, cast

FileName = str | os.PathLike[str]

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


def refuse_to_replace(outputs: Iterable[FileName], inputs: Iterable[FileName]) -> None:
    """Raise `OSError` if one of the outputs is one of the inputs, under whatever name."""
    by_identity = {_identity(path): path for path in outputs if os.path.isfile(path)}
    for path in inputs if by_identity else ():
        if os.path.isfile(path) and (output := by_identity.get(_identity(path))):
            reason = "this file is also an input, so it was not replaced; name another output"
            raise OSError(errno.EEXIST, reason, os.fspath(output))


def _identity(path: FileName) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_dev, status.st_ino


def write_atomically(path: FileName, content: bytes | Iterable[bytes], *, strict: bool = True) -> None:
    """Write a file so that a failure leaves the old one, or none.

    A file that exists keeps its owner, group, mode, extended attributes and the links to it. If it cannot,
    or is read-only, it is left alone and `OSError` says why. Without `strict` it is replaced all the same.
    """
    blocks = [content] if isinstance(content, bytes) else content
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        with open(path, "wb") as stream:
            stream.writelines(blocks)
        return
    target = os.path.realpath(path)
    exists = os.path.exists(target)
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.part")
    try:
        if exists and strict:
            _require_replaceable(target)
        # The draft of an existing file stays private until it has that file's mode.
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if exists else 0o666)) as file:
            file.writelines(blocks)
            file.flush()
            if exists:
                _copy_attributes(target, file.fileno(), strict)
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.filename not in (draft, None):  # it was the content that could not be read
            raise
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        with suppress(OSError):
            os.remove(draft)


def _require_replaceable(path: str) -> None:
    status = os.stat(path)
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):  # root may write to anything
        raise OSError(errno.EACCES, "the file is read-only, so it was left as it is")
    if status.st_nlink > 1:
        raise OSError(errno.EMLINK, "the file has other hard links, so it was left as it is")


def _copy_attributes(source: str, draft: int, strict: bool) -> None:
    """Give an open draft the attributes of `source`. The mode is last, as a new owner clears setuid."""
    old, new = os.stat(source), os.stat(draft)
    mode = stat.S_IMODE(old.st_mode)
    try:
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
        wanted, present = _extended_attributes(source), _extended_attributes(draft)
        for name in present.keys() - wanted.keys():  # inherited from the folder
            os.removexattr(draft, name)
        for name, value in wanted.items() - present.items():
            os.setxattr(draft, name, value)
    except OSError as error:
        if strict:
            reason = "its owner, group or extended attributes cannot be kept, so it was left as it is"
            raise OSError(error.errno, reason) from error
        mode &= ~(stat.S_ISUID | stat.S_ISGID)
    if os.chmod in os.supports_fd:
        os.chmod(draft, mode)


def _extended_attributes(file: str | int) -> dict[str, bytes]:
    try:
        names = os.listxattr(file)
    except (AttributeError, OSError):  # this system, or this file system, has none
        return {}
    return {name: os.getxattr(file, name) for name in names}
