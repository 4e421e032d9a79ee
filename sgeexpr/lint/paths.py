"""Checks of the working directory and the log files of a job."""

import os
import re
from collections.abc import Iterator

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Word
from sgeexpr.conditions import Demands
from sgeexpr.model import Configuration
from sgeexpr.request import Request

# Only the file system can say whether a path is a folder, in which each task gets a file of its own.
_A_FILE = re.compile(r"(?i)[^/]\.(log|out|err|error|txt|std(out|err)|[oe](\$JOB_ID)?)\Z")

_MEANT_FOR_EACH_TASK = re.compile(r"TASK_ID|ARRAY|%[aI]|\$(?!\{?(?:HOME|USER|JOB_ID|JOB_NAME))")


def cancelled_directory(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    cwd = request.last("-cwd")
    named = [option for option in request.written if option.name == "-wd" and option.args[0].text != "."]
    if cwd and named and named[-1].span.source is cwd.span.source:
        message = f"-cwd cancels {named[-1].span.text}, so the job starts where qsub was run"
        yield codes.DIRECTORY_CANCELLED(message, cwd.span, "leave one of the two out")


def unused_error_file(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    errors = request.path("-e")
    if errors and request.flag("-j") and errors != request.path("-o") and not errors.text.startswith("/dev/"):
        message = f'nothing is written to "{errors}", since -j y sends errors to the output file'
        yield codes.ERROR_FILE_UNUSED(message, errors.span, "leave out -e or -j y")


def shared_logs(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    if not request.tasks or request.tasks.size < 2 or str(request.argument("-tc")) == "1":
        return
    for path in filter(None, _logs(request)):
        if _A_FILE.search(path.text) and not _MEANT_FOR_EACH_TASK.search(path.text):
            stem, suffix = (path.text, "") if path.text.endswith("$JOB_ID") else os.path.splitext(path.text)
            message = f'all {request.tasks.size:,} tasks write to the one file "{path}"'
            yield codes.SHARED_LOG(message, path.span, f"write {stem}.$TASK_ID{suffix}, or name a folder")
            return


def _logs(request: Request) -> list[Word | None]:
    return [request.path("-o"), None if request.flag("-j") else request.path("-e")]


def missing_folders(request: Request) -> Iterator[Diagnostic]:
    """Findings for the folders of -wd, -o and -e that this host does not have.

    They mean something only on a submit host, which as a rule shares its file systems with the cluster.
    """
    script_folder = os.path.dirname(request.source.name) if request.source else ""
    # qsub is mostly run here, or beside the script.
    bases = [os.curdir, script_folder] if request.last("-cwd") else [os.path.expanduser("~")]
    if directory := request.argument("-wd"):
        folder = _expanded(directory.text)
        if folder is None:
            return
        bases = [os.path.join(base, folder) for base in (os.curdir, script_folder)]
        if not any(map(_may_exist, bases)):
            yield _missing(folder, directory)
            return
    logs = {_expanded(os.path.dirname(path.text)): path for path in reversed(_logs(request)) if path}
    for folder, path in logs.items():
        if folder and not any(_may_exist(os.path.join(base, folder)) for base in bases):
            yield _missing(os.path.normpath(os.path.join(bases[0], folder)), path)


def _expanded(path: str) -> str | None:
    """A path as it is for the caller, or None if it depends on the job."""
    path = os.path.expanduser(re.sub(r"^\$HOME\b", "~", path)).replace(
        "$USER", os.environ.get("USER", "$USER")
    )
    return None if "$" in path else path


def _may_exist(folder: str) -> bool:
    try:
        os.stat(folder)
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return True


def _missing(folder: str, word: Word) -> Diagnostic:
    message = f'there is no folder "{folder}", so the job will go into the error state Eqw'
    return codes.MISSING_FOLDER(message, word.span, "make it before you submit: Grid Engine makes no folders")


CHECKS = (cancelled_directory, unused_error_file, shared_logs)
