"""Finding the job scripts and request files in a folder."""

import os
import re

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
