"""Saving a dump of the cluster that this host belongs to."""

from pathlib import Path

from sgeexpr import readers
from sgeexpr.codes.dumps import NOT_A_SNAPSHOT
from sgeexpr.common.files import write_atomically
from sgeexpr.common.runner import DEFAULT_TIMEOUT
from sgeexpr.errors import DumpError
from sgeexpr.model import Configuration
from sgeexpr.readers.archives import is_hidden
from sgeexpr.readers.documents import SNAPSHOT_START
from sgeexpr.readers.querying import Progress, snapshot_text

# One file, so that a single rename replaces the whole snapshot.
FILE_NAME = "snapshot.txt"


def take(timeout: float = DEFAULT_TIMEOUT, progress: Progress | None = None) -> str:
    """Run the read-only commands, and return the text of a snapshot."""
    return snapshot_text(readers.Live(readers.Part.ALL | readers.Part.DETAILS, timeout=timeout), progress)


def save(folder: Path, timeout: float = DEFAULT_TIMEOUT, progress: Progress | None = None) -> Configuration:
    """Take a snapshot into a new folder, an empty one, or that of an earlier snapshot."""
    path = folder / FILE_NAME
    _require_own(folder)
    text = take(timeout, progress)
    configuration = readers.from_text(text, str(path))
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text.encode("utf-8"), strict=False)
    return configuration


def _require_own(folder: Path) -> None:
    """Other files would be overwritten, or read as a part of the snapshot."""
    if not folder.exists():
        return
    advice = "name a new or empty folder"
    if not folder.is_dir():
        raise DumpError(NOT_A_SNAPSHOT(f"{folder} is not a folder", fix=advice))
    entries = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
    if entries and not _is_snapshot(folder / FILE_NAME):
        raise DumpError(
            NOT_A_SNAPSHOT(f'{folder} is not a snapshot: it holds "{entries[0].name}"', fix=advice)
        )


def _is_snapshot(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SNAPSHOT_START)) == SNAPSHOT_START.encode()
