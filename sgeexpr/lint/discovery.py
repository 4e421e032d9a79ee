"""Telling job scripts, request files and dumps from other files."""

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
_ARCHIVE = re.compile(r"\.(gz|tgz|bz2|xz|zip|tar)\Z")
# The starts of what qconf prints for the complexes, a queue and a host, and of qstat -f as text and XML.
_CONFIGURATION = re.compile(
    rb"(?m)^(?:#name +shortcut|qname +\S+\s+hostlist|hostname +\S+\s+load_scaling|queuename +qtype|<job_info)"
)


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
    """Whether a file, archive or folder holds the configuration of a cluster, and no job."""
    try:
        if not os.path.isdir(path):
            return _is_configuration(path) and not has_jobs(path)
        files = (file for file in files_under(path, lambda _: None) if not is_request_file(file))
        listed = (os.path.join(path, name) for name in os.listdir(path))
        return any(map(_shows_configuration, listed)) and not any(map(has_jobs, files))
    except OSError:
        return False


def _is_configuration(path: str) -> bool:
    if not _ARCHIVE.search(path):
        return _shows_configuration(path)
    from sgeexpr import readers

    try:
        return bool(readers.load(os.path.abspath(path)).instances)
    except DumpError:
        return False


def _shows_configuration(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        start = file.read(SNIFFED_BYTES)
    return not start.startswith(b"#!") and bool(_CONFIGURATION.search(start))


def _start_of(path: str) -> bytes:
    """The first bytes of a file, or none if it is a document or no text."""
    if path.lower().endswith(_DOCUMENTS + _DATA) or not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        start = file.read(SNIFFED_BYTES)
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        start = start.replace(b"\0", b"")
    return b"" if b"\0" in start else start
