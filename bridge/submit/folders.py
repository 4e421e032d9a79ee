"""Where a job starts, and the files of its three streams."""

import os
import re
from typing import NamedTuple

from bridge.account import outcomes
from bridge.submit.ledger import Ledger
from bridge.submit.quoting import (
    HOME,
    HOST,
    JOB_ID,
    SUBMIT_FOLDER,
    TASK_ID,
    USER,
    Macro,
    Text,
    joined,
    literal,
)
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.request import Request
from sgeexpr.surface import split_paths

_VARIABLE = re.compile(r"\$(HOME|USER|JOB_ID|JOB_NAME|HOSTNAME|TASK_ID)")
_TILDE = re.compile(r"~([\w.-]*)(?=/|\Z)")


class Folders(NamedTuple):
    """The folders and files of a job."""

    submitted: Text  # $SGE_O_WORKDIR
    working: Text | None  # None for the folder in which the job is submitted
    streams: dict[str, Text]  # by submit command: input, output and error

    def absolute(self, path: Text) -> Text:
        return path if _is_absolute(path) else joined(self.working or self.submitted, "/", path)


def job_name(request: Request) -> str:
    """The name that Grid Engine gives the job."""
    return request.name or "STDIN"


def folders_of(ledger: Ledger) -> Folders:
    """Carry out -cwd, -wd, -i, -o, -e and -j.

    Under -cwd the submit file works from any folder. Otherwise $SGE_O_WORKDIR is the current folder.
    """
    here = os.getcwd()
    working = _working(ledger, here)
    is_movable = working is None and not re.search(r"""['"$\n]""", here)
    folders = Folders((SUBMIT_FOLDER,) if is_movable else (here,), working, {})
    request = ledger.request
    if source := host_neutral_path(ledger, "-i"):
        folders.streams["input"] = expanded(source, request)
        ledger.note_all("-i", outcomes.COMMAND, "input")
    folders.streams["output"] = folders.streams["error"] = _stream(ledger, "-o", "output", folders)
    if request.flag("-j"):
        ledger.note_all("-e", outcomes.VOID, "-j y sends errors to the output file")
    else:
        folders.streams["error"] = _stream(ledger, "-e", "error", folders)
    ledger.note_all("-j", outcomes.COMMAND, "one file" if request.flag("-j") else "two files")
    return folders


def host_neutral_path(ledger: Ledger, name: str) -> str | None:
    """The path that an option gives for all hosts. A path for one host only is reported as a loss."""
    chosen = ledger.request.path(name)
    for option in ledger.request.all(name):
        paths = split_paths(option.args[0])
        if hosts := [host for host, _ in paths if host]:
            ledger.note(option, outcomes.HOST_PATH, f"the path for {listing(hosts)} alone is not used")
        elif not chosen or not chosen.text or all(path.span != chosen.span for _, path in paths):
            ledger.note(option, outcomes.VOID, "it is empty, or a later one overrides it")
    return chosen.text if chosen else None


def expanded(path: str, request: Request) -> Text:
    """Expand `~` and the six variables that Grid Engine knows in a path. It does not take them in braces."""
    values: dict[str, str | Macro] = {
        "HOME": HOME,
        "USER": USER,
        "JOB_ID": JOB_ID,
        "JOB_NAME": job_name(request),
        "HOSTNAME": HOST,
        "TASK_ID": TASK_ID if request.tasks else "0",
    }
    home: str | Macro = ""
    if tilde := _TILDE.match(path):
        home, path = os.path.expanduser(tilde[0]) if tilde[1] else HOME, path[tilde.end() :]
    parts = _VARIABLE.split(path)
    return joined(home, *(values[part] if position % 2 else part for position, part in enumerate(parts)))


def is_folder_here(path: Text) -> bool:
    """Whether the path names a folder that exists now on this host."""
    known = {HOME: os.path.expanduser("~"), USER: os.environ.get("USER", ""), SUBMIT_FOLDER: os.getcwd()}
    name = literal(tuple(known.get(piece, piece) if isinstance(piece, Macro) else piece for piece in path))
    return name is not None and os.path.isdir(name)


def _working(ledger: Ledger, here: str) -> Text | None:
    request = ledger.request
    if request.last("-cwd"):
        ledger.note_all("-cwd", outcomes.USUAL, "the job starts where it is submitted")
        return None
    if not (folder := request.argument("-wd")):
        return (HOME,)
    ledger.note_all("-wd", outcomes.COMMAND, "the job starts there")
    path = expanded(folder.text, request)
    return path if _is_absolute(path) else joined(here, "/", path)


def _is_absolute(path: Text) -> bool:
    return bool(path) and (path[0] == HOME or (isinstance(path[0], str) and path[0].startswith("/")))


def _stream(ledger: Ledger, name: str, command: str, folders: Folders) -> Text:
    request = ledger.request
    default = joined(f"{job_name(request)}.{name[1]}", JOB_ID, *((".", TASK_ID) if request.tasks else ()))
    if not (written := host_neutral_path(ledger, name)):
        return default
    path = expanded(written, request)
    last = written.rpartition("/")[2]
    if last in ("", ".", "..") or is_folder_here(folders.absolute(path)):
        ledger.note_all(name, outcomes.COMMAND, f"{command}, under the usual name in that folder")
        return joined(path, "/" * bool(last), default)
    options = ledger.unsettled(name)
    ledger.note_all(name, outcomes.COMMAND, command)
    if options and "." not in last and not _VARIABLE.search(last) and written != "/dev/null":
        ledger.note(
            options[-1], outcomes.FILE_NOT_FOLDER, 'taken for a file; end it with "/" if it is a folder'
        )
    return path
