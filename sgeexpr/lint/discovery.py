"""Finding the job scripts and request files in a folder."""

import os
import re
from collections.abc import Callable, Iterator

REQUEST_FILES = ("sge_request", ".sge_request")
SNIFFED_BYTES = 2**16

_DOCUMENTS = (
    ".md",
    ".markdown",
    ".rst",
    ".txt",
    ".html",
    ".tex",
    ".ipynb",
    ".json",
    ".jsonl",
    ".patch",
    ".diff",
)
# An option after "#$", however the line was spoilt: indented, behind a byte order mark, with a long dash.
_DIRECTIVE = re.compile(
    rb"(?:^|\r)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff|[ \t]*)#\$[ \t]*[-\x80-\xff]", re.MULTILINE
)


def is_request_file(path: str) -> bool:
    return os.path.basename(path) in REQUEST_FILES


def is_for_grid_engine(path: str) -> bool:
    """Whether it is a request file, or a text with a directive near its start. Raises OSError."""
    if is_request_file(path):
        return True
    if path.lower().endswith(_DOCUMENTS) or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        start = file.read(SNIFFED_BYTES)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        start = start.replace(b"\0", b"")
    return b"\0" not in start and bool(_DIRECTIVE.search(start))


def files_under(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """In name order. Hidden folders and links to folders are passed over."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.normpath(os.path.join(parent, name)) for name in sorted(names))
