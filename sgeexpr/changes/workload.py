"""The requests on which a change is tried: those of scripts, accounting files or waiting jobs."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from sgeexpr.accounting import count_requests
from sgeexpr.cluster import Cluster, SubmittedJob
from sgeexpr.codes.dumps import UNREADABLE
from sgeexpr.common.linting import files_under
from sgeexpr.errors import DumpError
from sgeexpr.lint.discovery import is_for_grid_engine, is_request_file
from sgeexpr.readers.dump import Reporter
from sgeexpr.request import Request, as_request

Work = Request | SubmittedJob | str | os.PathLike[str]

# The options that bear on where a job may run.
_OF_PLACEMENT = {"-l", "-q", "-masterq", "-masterl", "-pe", "-par", "-P", "-ckpt", "-ar"}


class Case(NamedTuple):
    """One user's jobs that make the same request."""

    words: tuple[str, ...]
    user: str | None
    groups: tuple[str, ...]


class Workload:
    """Counts the jobs of each case, and keeps the scripts or job numbers that they come from."""

    def __init__(self, user: str | None, groups: Iterable[str], report: Reporter | None) -> None:
        self.jobs: Counter[Case] = Counter()
        self.sources: dict[Case, dict[str, None]] = {}
        self.without_jobs: list[str] = []
        self._user, self._groups, self._report = user, tuple(groups), report
        self._of_words = cache(lambda words: _placement(Request.parse(words)))

    def add_waiting(self, cluster: Cluster) -> None:
        for job in cluster.jobs:
            if not job.slots and job.words is not None:
                groups = (job.group,) if job.group else ()
                self._count(Case(self._of_words(job.words), job.owner, groups), f"job {job.id}")

    def add(self, work: Work) -> None:
        """Count a request, or those in a file or folder. One that cannot be read raises `sgeexpr.Error`."""
        if isinstance(work, SubmittedJob):
            self._count(Case(_placement(work.request), work.user, tuple(work.groups)))
        elif isinstance(work, Request) or (isinstance(work, str) and _is_options(work)):
            self._count(Case(_placement(as_request(work)), self._user, self._groups))
        else:
            for path in _files(os.fspath(work)):
                self._add_file(path)

    def _add_file(self, path: str) -> None:
        if _is_script(path):
            self._count(Case(_placement(Request.from_script(path)), self._user, self._groups), path)
            return
        counts = count_requests(path, self._report)
        if not counts:  # a file that has just been rotated is empty, so this alone is no error
            self.without_jobs.append(path)
        for each, count in counts.items():
            self._count(Case(self._of_words(each.words), each.owner, (each.group,)), jobs=count)

    def _count(self, case: Case, source: str = "", jobs: int = 1) -> None:
        self.jobs[case] += jobs
        self.sources.setdefault(case, {}).update(dict.fromkeys([source] * bool(source)))


def _placement(request: Request) -> tuple[str, ...]:
    """The options that bear on where a job runs. Without its name and the like, more jobs are alike."""
    kept = _OF_PLACEMENT | ({"-w"} if request.verify == "e" else set())
    words = request.without(*{option.name for option in request.options} - kept).words()
    return (*words, "-now", "y") if request.interactive else tuple(words)


def _is_options(text: str) -> bool:
    return text != "-" and (not text.strip() or text.lstrip().startswith(("-", "qsub ", "qrsh ")))


def _files(path: str) -> Iterator[str]:
    """The file itself, or the job scripts and accounting files in a folder."""
    if not os.path.isdir(path):
        yield path
        return
    found = [
        file
        for file in files_under(path, _raise)
        if os.path.basename(file).startswith("accounting")
        or (is_for_grid_engine(file) and not is_request_file(file))
    ]
    if not found:
        raise DumpError(UNREADABLE(f"{path}: holds no script with a #$ line, and no accounting file"))
    yield from found


def _is_script(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(2) == b"#!" or is_for_grid_engine(path)


def _raise(error: OSError) -> None:
    raise error
