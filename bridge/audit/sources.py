"""The requests to audit: those of scripts, and those of accounting files."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bridge.account import Entry
from bridge.site.model import Mappings
from bridge.submit import with_usable_name
from sgeexpr import Cluster, Error, Request
from sgeexpr.accounting import count_requests
from sgeexpr.codes.options import UNREADABLE
from sgeexpr.common.linting import files_under
from sgeexpr.surface import Submitter, fnmatch, is_for_grid_engine, is_request_file

Progress = Callable[[str, int, int | None], None]  # what is being done, how much is, and of how much


class Case(NamedTuple):
    """Jobs that need only one comparison."""

    request: Request | tuple[str, ...]  # words are parsed when their turn comes
    submitter: Submitter
    jobs: int
    origins: list[str]
    losses: tuple[Entry, ...] = ()  # of the driver that submits the jobs
    is_partial: bool = False  # a driver fills in more options when it runs


class Sources:
    """Reads on past whatever cannot be read, and says so in `skipped`."""

    def __init__(self, kind_of: Callable[[Submitter], Hashable], progress: Progress) -> None:
        self.skipped: list[str] = []
        self.files: list[str] = []  # all that were read
        self._kind_of, self._progress = kind_of, progress

    def cases(self, paths: Iterable[str], author: Submitter, defaults: Sequence[str] = ()) -> list[Case]:
        """`author` is taken to submit the scripts, under the sge_request files `defaults`."""
        cases: list[Case] = []
        files = {os.path.realpath(path): (path, is_script) for path, is_script in self._files(paths)}
        for done, (path, is_script) in enumerate(files.values()):
            self._progress("Reading files", done, len(files))
            self.files.append(path)
            try:
                cases += [_script(path, author, defaults)] if is_script else self._records(path)
            except Error as error:
                self.skipped += (found.message for found in error.diagnostics)
        return cases

    def _files(self, paths: Iterable[str]) -> Iterator[tuple[str, bool]]:
        """Each with whether it is a script. In a folder, other files are passed over."""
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
                self.skipped.append(f"{path}: holds no script with a #$ line, and no accounting file")

    def _skip(self, error: OSError) -> None:
        self.skipped.append(f"{error.filename}: {error.strerror}")

    def _records(self, path: str) -> list[Case]:
        counts = count_requests(
            path,
            lambda found: self.skipped.append(found.message),
            lambda done, size: self._progress("Reading records", done, size),
        )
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
    if is_for_grid_engine(path):
        return True
    if not is_named or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(2) in (b"#!", b"#$")


def _script(path: str, author: Submitter, defaults: Sequence[str]) -> Case:
    request = Request.from_script(path, defaults=defaults)
    if unreadable := [found for found in request.diagnostics if found.code == UNREADABLE.id]:
        raise Error(*unreadable)
    return Case(with_usable_name(request), author, 1, [path])


def standing(who: Submitter, cluster: Cluster, site: Mappings) -> Hashable:
    """All that the cluster and its site file can tell about a user. Users of one standing fare alike."""
    user = who.user or ""
    rules = (rule for quota_set in cluster.quota_sets for rule in quota_set.rules)
    return (
        cluster.default_projects.get(user),
        tuple(who.is_listed(name, cluster) for name in cluster.access_lists),
        tuple(fnmatch(pattern.lstrip("!"), user) for rule in rules for pattern in rule.users.patterns),
        tuple(user in members for members in site.unix_groups.values()),
    )
