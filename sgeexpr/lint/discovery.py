"""Finding the job scripts and request files in a folder."""

import os
import re

from sgeexpr.common.linting import files_under
from sgeexpr.errors import DumpError

REQUEST_FILES = ("sge_request", ".sge_request")
SNIFFED_BYTES = 2**16

_DOCUMENTS = (".md", ".markdown", ".rst", ".rmd", ".qmd", ".txt", ".html", ".tex", ".ipynb")
_DATA = (".json", ".jsonl", ".patch", ".diff")
# An option after "#$", however the line was spoilt: indented, behind a byte order mark, with a long dash.
_DIRECTIVE = re.compile(
    rb"(?:^|\r)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff|[ \t]*)#\$[ \t]*[-\x80-\xff]", re.MULTILINE
)
_WRITES_OR_SUBMITS = re.compile(rb"""(?m)^[^#\n]*\b(?i:qsub)\}?[ \t]|(?:^|['"])#\\?\$ -""")


def is_request_file(path: str) -> bool:
    """Whether a file's name is one from which qsub takes default options."""
    return os.path.basename(path) in REQUEST_FILES


def is_for_grid_engine(path: str) -> bool:
    """Whether a file is a request file, or a text with a directive near its start. Raises OSError."""
    return is_request_file(path) or bool(_DIRECTIVE.search(_start_of(path)))


def has_jobs(path: str) -> bool:
    """Whether a file is for Grid Engine, or is a shell script that seems to write or submit jobs.

    Raises OSError.
    """
    if is_request_file(path) or _DIRECTIVE.search(start := _start_of(path)):
        return True
    is_shell = path.endswith(("sh", ".job", ".qsub", ".sge")) or re.match(rb"#!.*sh\b", start)
    return bool(is_shell and _WRITES_OR_SUBMITS.search(start)) and b"#PBS" not in start


def is_dump(path: str) -> bool:
    """Whether a file, archive or folder can be read as the description of a cluster, and has no job."""
    if is_request_file(path) or not (os.path.isfile(path) or os.path.isdir(path)):
        return False
    files = files_under(path, lambda _: None) if os.path.isdir(path) else [path]
    try:
        if _start_of(path).startswith(b"#!") or any(has_jobs(f) for f in files if not is_request_file(f)):
            return False
        from sgeexpr import readers

        readers.load(os.path.abspath(path))
    except (DumpError, OSError):
        return False
    return True


def _start_of(path: str) -> bytes:
    """The first bytes of a file, or none if it is a document or no text."""
    if path.lower().endswith(_DOCUMENTS + _DATA) or not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        start = file.read(SNIFFED_BYTES)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        start = start.replace(b"\0", b"")
    return b"" if b"\0" in start else start
