"""The requests to audit: those of job scripts, of scripts that submit jobs, and of accounting files."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.site.model import Mappings
from bridge.submit import with_usable_name
from sgeexpr import Cluster, Error, Request
from sgeexpr.accounting import count_requests
from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.common.linting import files_under
from sgeexpr.surface import (
    FoundJob,
    JobKind,
    Submitter,
    fnmatch,
    has_jobs,
    is_for_grid_engine,
    is_request_file,
    jobs_in,
    parsed_script,
    read_file,
)

Progress = Callable[[str, int, int | None], None]  # what is being done, how much is, and of how much

# The other commands that `sge2condor shims` provides come with qsub, and need no line of their own.
_COMMANDS = ("qsub", "qalter", "qconf", "qhost", "qmod", "qresub", "qrsh")


class Case(NamedTuple):
    """Jobs that need only one comparison."""

    request: Request | tuple[str, ...]  # words are parsed when their turn comes
    submitter: Submitter
    jobs: int
    origins: list[str]
    # The rest is for a job that a script writes or submits.
    losses: tuple[Entry, ...] = ()  # of that script
    unknown_options: frozenset[str] = frozenset()  # those that the script may fill in when it runs
    place: Span | None = None  # where the job stands in the script

    @property
    def lacks_script(self) -> bool:
        """Whether it is a qsub line whose job script, and so its directives, could not be found."""
        request = self.request
        return (
            bool(self.place) and isinstance(request, Request) and not (request.source or request.flag("-b"))
        )


class Sources:
    """Reads the files to audit. One that cannot be read is passed over, and `skipped` says why."""

    def __init__(self, kind_of: Callable[[Submitter], Hashable], progress: Progress) -> None:
        self.skipped: list[str] = []
        self.files: list[str] = []  # all that were read
        self.records = 0  # the jobs that accounting files gave
        self._kind_of, self._progress = kind_of, progress

    def cases(self, paths: Iterable[str], author: Submitter, defaults: Sequence[str] = ()) -> list[Case]:
        """Return the jobs of these paths. `author` submits the scripts, under the sge_request `defaults`."""
        cases: list[Case] = []
        files = {os.path.realpath(path): (path, is_script) for path, is_script in self._files(paths)}
        for done, (path, is_script) in enumerate(files.values()):
            self._progress("Reading files", done, len(files))
            self.files.append(path)
            try:
                cases += _jobs_of(path, author, defaults) if is_script else self._records(path)
            except Error as error:
                self.skipped += (found.message for found in error.diagnostics)
        return cases

    def _files(self, paths: Iterable[str]) -> Iterator[tuple[str, bool]]:
        """Yield each file, and whether it is a script. Of a folder, take scripts and accounting files."""
        for path in paths:
            is_folder, found = os.path.isdir(path), 0
            for file in files_under(path, self._skip) if is_folder else [os.path.normpath(path)]:
                try:
                    is_script = file != "-" and _is_script(file, is_named=not is_folder)
                except OSError as error:
                    self._skip(error)
                    continue
                if is_script or not is_folder or os.path.basename(file).startswith("accounting"):
                    found += 1
                    yield file, is_script
            if is_folder and not found:
                self.skipped.append(f"{path}: holds no script with a #$ or qsub line, and no accounting file")

    def _skip(self, error: OSError) -> None:
        self.skipped.append(f"{error.filename}: {error.strerror}")

    def _records(self, path: str) -> list[Case]:
        counts = count_requests(
            path,
            lambda found: self.skipped.append(found.message),
            lambda done, size: self._progress("Reading records", done, size),
        )
        self.records += sum(counts.values())
        if not counts:
            self.skipped.append(f"{path}: holds no job")
        groups: dict[tuple[tuple[str, ...], Hashable], tuple[Submitter, dict[str, int]]] = {}
        kinds: dict[Submitter, Hashable] = {}
        for submission, count in counts.items():
            who = Submitter(submission.owner, (submission.group,))
            if who not in kinds:
                kinds[who] = self._kind_of(who)
            owners = groups.setdefault((submission.words, kinds[who]), (who, {}))[1]
            owners[submission.owner] = owners.get(submission.owner, 0) + count
        return [
            Case(words, who, sum(jobs.values()), list(jobs)) for (words, _), (who, jobs) in groups.items()
        ]


def _is_script(path: str, *, is_named: bool) -> bool:
    if is_request_file(path):
        return False
    if not os.path.exists(path):
        os.stat(path)  # for the reason
    if is_for_grid_engine(path) or (has_jobs(path) and _makes_jobs(path)):
        return True
    if not is_named or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(2) in (b"#!", b"#$")


def _makes_jobs(path: str) -> bool:
    """Whether a script writes or submits jobs, and does not only mention qsub."""
    try:
        return any(job.kind is not JobKind.SCRIPT for job in jobs_in(read_file(path)))
    except Error:
        return True  # so that the fault is reported when it is read


def _jobs_of(path: str, author: Submitter, defaults: Sequence[str]) -> list[Case]:
    """The job that a script is, and those that it writes or submits."""
    source = read_file(path)
    found = jobs_in(source)
    if any(job.kind is JobKind.WRITTEN for job in found):  # a bare qsub line then submits what was written
        found = [job for job in found if job.kind is not JobKind.QSUB_LINE or job.request.options]
    cases = []
    for job in found:
        if job.kind is JobKind.SCRIPT:
            request = Request.from_script(path, defaults=defaults)
            cases.append(Case(with_usable_name(request), author, 1, [path]))
        else:
            request = with_usable_name(_submitted(job, os.path.dirname(path), defaults))
            cases.append(Case(request, author, 1, [path], _calls(source), job.unknown_options, job.span))
    return cases


def _submitted(job: FoundJob, folder: str, defaults: Sequence[str]) -> Request:
    """The request of a job that a script submits, with the directives of a job script in the same folder."""
    request = job.request
    script = os.path.join(folder, request.script or "")
    if not (request.source or request.flag("-b")) and os.path.isfile(script):
        words = [text for each in request.options for text in (each.name, *map(str, each.args))]
        request = Request.from_script(script, words, defaults=defaults)
    return request


def _calls(source: Source) -> tuple[Entry, ...]:
    """A loss for each of Grid Engine's commands that a script calls."""
    first = {command.name: command.words[0] for command in reversed(parsed_script(source).commands)}
    reason = "the script that submits the job calls this command of Grid Engine"
    return tuple(outcomes.CALLS_GRID_ENGINE(name, reason, first[name]) for name in _COMMANDS if name in first)


def standing(who: Submitter, cluster: Cluster, site: Mappings) -> Hashable:
    """Return what access lists, quotas and the site file see of a user. Equal users fare alike."""
    user = who.user or ""
    rules = (rule for quota_set in cluster.quota_sets for rule in quota_set.rules)
    return (
        cluster.default_projects.get(user),
        tuple(who.is_listed(name, cluster) for name in cluster.access_lists),
        tuple(fnmatch(pattern.lstrip("!"), user) for rule in rules for pattern in rule.users.patterns),
        tuple(user in members for members in site.unix_groups.values()),
    )
