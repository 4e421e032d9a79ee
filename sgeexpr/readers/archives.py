"""Compressed files, tar and zip. Members are only ever read as streams, never written to disk."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from typing import IO

from sgeexpr.codes.dumps import CUT_SHORT, SKIPPED, UNREADABLE
from sgeexpr.common.files import compression_of, decompressed
from sgeexpr.errors import DumpError
from sgeexpr.readers.dump import Reporter

MAX_TAR_BYTES = 2**32  # of members that are passed over too, such as accounting files
MAX_TAR_MEMBERS = 200_000
MAX_TAR_HEADER_BYTES = 2**24

Members = Iterator[tuple[str, IO[bytes]]]


def opener(head: bytes) -> Callable[[str, IO[bytes], Reporter], Members] | None:
    """The function that unpacks a file which starts with these bytes, or None if it is not packed."""
    if compression := compression_of(head):
        return partial(_decompressed, compression)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_members
    return _tar_members if head[257:262] == b"ustar" else None


def is_hidden(name: str) -> bool:
    """Whether a file is one that tools leave behind, such as .git, .DS_Store or an editor's swap file."""
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


@contextmanager
def reporting_damage(name: str, report: Reporter) -> Iterator[None]:
    """Report a damaged archive as a warning, so that its earlier members are still used."""
    try:
        yield
    except DumpError:
        raise
    except Exception as error:  # the decoders raise a dozen unrelated types for bad bytes
        report(CUT_SHORT(f"{name}: the archive is damaged or cut short: {error}"))


def _decompressed(compression: str, name: str, stream: IO[bytes], report: Reporter) -> Members:
    with decompressed(stream, compression) as inner:
        yield name, inner


def _zip_members(name: str, stream: IO[bytes], report: Reporter) -> Members:
    from zipfile import ZipFile

    with ZipFile(stream) as archive:
        for member in archive.infolist():
            if not member.is_dir() and _is_wanted(name, member.filename, report):
                with archive.open(member) as inner:
                    yield f"{name}/{member.filename}", inner
        yield from _empty_folders(name, {each.filename: each.is_dir() for each in archive.infolist()})


def _tar_members(name: str, stream: IO[bytes], report: Reporter) -> Members:
    import tarfile

    class BoundedInfo(tarfile.TarInfo):
        @classmethod
        def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> "BoundedInfo":
            # tarfile reads the extended headers whole, before we see the member.
            member = super().frombuf(buf, encoding, errors)
            if not member.isfile() and member.size > MAX_TAR_HEADER_BYTES:
                raise DumpError(UNREADABLE(f"{name}: a header is larger than {MAX_TAR_HEADER_BYTES} bytes"))
            return member

    with tarfile.open(fileobj=stream, mode="r:", tarinfo=BoundedInfo) as archive:
        is_folder = {}
        for count, member in enumerate(archive, 1):
            path = f"{name}/{posixpath.normpath(member.name)}"
            if member.offset_data + member.size > MAX_TAR_BYTES:
                raise DumpError(UNREADABLE(f"{name}: expands to more than {MAX_TAR_BYTES // 2**30} GiB"))
            if count > MAX_TAR_MEMBERS:
                raise DumpError(UNREADABLE(f"{name}: holds more than {MAX_TAR_MEMBERS} members"))
            is_folder[member.name] = member.isdir()
            if not _is_wanted(name, member.name, report) or member.isdir():
                continue
            if member.isfile() and (inner := archive.extractfile(member)):
                yield path, inner
            else:
                report(SKIPPED(f"{path}: skipped: not a regular file"))
        yield from _empty_folders(name, is_folder)
        stream.seek(archive.offset)
        if stream.read(512) != bytes(512):
            raise EOFError("its end marker is missing")


def _empty_folders(archive: str, is_folder: Mapping[str, bool]) -> Members:
    """Yield each empty folder as a member with no content. An empty `pe/` shows that there are no PEs."""
    parents = {posixpath.dirname(path.rstrip("/")) for path in is_folder}
    for path in is_folder:
        if is_folder[path] and path.rstrip("/") not in parents:
            yield f"{archive}/{path.rstrip('/')}/", BytesIO()


def _is_wanted(archive: str, member: str, report: Reporter) -> bool:
    parts = member.replace("\\", "/").split("/")
    if ".." in parts or member.startswith("/"):
        report(SKIPPED(f'{archive}: skipped "{member}": it points outside the archive'))
        return False
    return not any(map(is_hidden, parts))
