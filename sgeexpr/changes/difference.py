"""The answer to "what would this change do?", as a value and as the text that `sgeexpr diff` prints."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sgeexpr.changes.impact import Impact, impacts
from sgeexpr.changes.settings import Change, changes
from sgeexpr.changes.workload import Work, Workload
from sgeexpr.cluster import Cluster, SubmittedJob
from sgeexpr.codes.dumps import UNREADABLE
from sgeexpr.codes.health import HOST_WITHOUT_LOAD, OUT_OF_SERVICE
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.errors import DumpError
from sgeexpr.health import doctor
from sgeexpr.readers.dump import Reporter
from sgeexpr.request import Request

T = TypeVar("T")
MOST_LINES = 20  # that are printed under each heading, unless all are asked for
_OF_THE_MOMENT = (OUT_OF_SERVICE.id, HOST_WITHOUT_LOAD.id)


@dataclass(frozen=True, slots=True)
class Difference:
    """What `diff` found. `str()` gives what `sgeexpr diff` prints."""

    #: The settings that differ.
    changes: tuple[Change, ...]
    #: The requests that lose or gain queue instances, the worst first.
    impact: tuple[Impact, ...]
    #: What `doctor` finds after the change, and did not find before.
    findings: tuple[Diagnostic, ...]
    #: How many requests were tried. A request that two users make counts twice.
    requests: int
    #: How many of those fit no queue instance, either before or after the change.
    unplaced: int

    @property
    def ok(self) -> bool:
        """Whether every request that could run before the change still can."""
        return not any(each.is_broken for each in self.impact)

    def to_dict(self) -> dict[str, object]:
        """Return what `--format json` prints."""
        return {
            "changes": [each.to_dict() for each in self.changes],
            "impact": [each.to_dict() for each in self.impact],
            "findings": [each.to_dict() for each in self.findings],
            "requests": self.requests,
            "unplaced": self.unplaced,
        }

    def __str__(self) -> str:
        return "\n".join(text_lines(self))


def diff(
    before: Cluster,
    after: Cluster,
    workload: Iterable[Work] | Work = (),
    *,
    user: str | None = None,
    groups: Iterable[str] = (),
    report: Reporter | None = None,
) -> Difference:
    """Say which settings differ between two clusters, and which requests lose or gain by that.

    Each item of `workload` is a `Request`, qsub's options as a text, what `Cluster.job` returns, or the path
    of a job script, an accounting file or a folder of those. By default it is the waiting jobs of `before`,
    or else of `after`. `user` and `groups` say who submits the scripts and bare requests. `report` is given a
    diagnostic for each accounting line that is skipped. A file that cannot be read raises `sgeexpr.Error`.

    >>> import sgeexpr
    >>> before = sgeexpr.Cluster.from_dict({"hosts": ["elm"], "queues": {"all.q": {"h_rt": "48:00:00"}}})
    >>> after = sgeexpr.Cluster.from_dict({"hosts": ["elm"], "queues": {"all.q": {"h_rt": "24:00:00"}}})
    >>> result = sgeexpr.diff(before, after, ["-l h_rt=1:00:00", "-l h_rt=36:00:00"])
    >>> print(*result.changes)
    queue all.q: h_rt changes from 48:00:00 to 24:00:00
    >>> [(each.request, each.after.value, each.lost) for each in result.impact]
    [('-l h_rt=36:00:00', 'never', ('all.q@elm',))]
    """
    items = [workload] if isinstance(workload, str | os.PathLike | Request | SubmittedJob) else list(workload)
    cases = Workload(user, groups, report)
    for item in items:
        cases.add(item)
    if items and not cases.jobs:
        raise DumpError(
            UNREADABLE(f"{listing(cases.without_jobs)}: found no script, and no record of a request")
        )
    for cluster in (before, after):
        if not cases.jobs:
            cases.add_waiting(cluster)
    changed = tuple(changes(before, after))
    known = {each.message for each in doctor(before)} if changed else set()
    found = (each for each in doctor(after) if each.code not in _OF_THE_MOMENT) if changed else ()
    new = tuple(each for each in found if each.message not in known)
    impact, unplaced = impacts(before, after, cases)
    return Difference(changed, impact, new, len(cases.jobs), unplaced)


def text_lines(difference: Difference, everything: bool = False) -> Iterator[str]:
    """The answer, and then each section that has something to say."""
    broken = [each for each in difference.impact if each.is_broken]
    losing = [each for each in difference.impact if each.lost and not each.is_broken]
    gaining = [each for each in difference.impact if not each.lost]
    aside = f"; {difference.unplaced:,} cannot run either before or after" * bool(difference.unplaced)
    yield _headline(difference, broken, losing) + aside
    most = None if everything else MOST_LINES
    yield from _section("Changes:", _alike_changes(difference.changes), _change_line, most)
    yield from _section("New findings of `sgeexpr doctor`:", difference.findings, _finding_line, most)
    yield from _section("Could no longer run:", _alike_impacts(broken), _impact_line, most)
    yield from _section("Would lose queue instances:", _alike_impacts(losing), _impact_line, most)
    yield from _section("Would gain queue instances:", _alike_impacts(gaining), _impact_line, most)


def _section(heading: str, items: Sequence[T], line: Callable[[T], str], most: int | None) -> Iterator[str]:
    yield from ("", heading) * bool(items)
    yield from (f"  {each}" for item in items[:most] for each in line(item).split("\n"))
    if most and len(items) > most:
        yield f"  --all shows {len(items) - most:,} more"


def _headline(difference: Difference, broken: Sequence[Impact], losing: Sequence[Impact]) -> str:
    start = counted(len(difference.changes), "change") if difference.changes else "no change to the settings"
    total = counted(difference.requests, "request")
    if broken:
        users = list(dict.fromkeys(each.user for each in broken if each.user))
        whose = f" ({listing(users)})" if users else ""
        return f"{start}; {len(broken):,} of {total} could no longer run{whose}"
    if losing:
        return f"{start}; {len(losing):,} of {total} would lose queue instances, but could still run"
    if difference.requests:
        return f"{start}; of {total}, none loses a queue instance"
    if difference.changes:
        return f"{start}; no job waits, so name scripts or an accounting file to see whom it hurts"
    return start


def _alike_changes(changes: Iterable[Change]) -> list[list[Change]]:
    groups: dict[object, list[Change]] = defaultdict(list)
    for each in changes:
        groups[each.kind, each.effect].append(each)
    return list(groups.values())


def _change_line(group: Sequence[Change]) -> str:
    return f"{group[0].kind} {listing((each.name for each in group), 3)}: {group[0].effect}"


def _finding_line(finding: Diagnostic) -> str:
    return f"{finding.severity} {finding.code}: {finding.message}"


def _alike_impacts(impacts: Iterable[Impact]) -> list[list[Impact]]:
    groups: dict[object, list[Impact]] = defaultdict(list)
    for each in impacts:
        groups[each.request, each.lost, each.gained, each.left].append(each)
    return list(groups.values())


def _impact_line(group: Sequence[Impact]) -> str:
    """A line with the request and who makes it, and a line with what the change does to it."""
    first, jobs = group[0], sum(each.jobs for each in group)
    sources = listing(dict.fromkeys(source for each in group for source in each.sources), 3)
    users = listing(dict.fromkeys(each.user for each in group if each.user), 3)
    origin = (sources or counted(jobs, "job")) + f" of {users}" * bool(users)
    had = len(first.lost) + first.left - len(first.gained)
    effects = []
    if first.lost:
        effects.append(f"loses {len(first.lost):,} of {had:,}: {listing(first.lost, 3)}")
    if first.gained:
        effects.append(f"gains {listing(first.gained, 3)}" + ("" if had else ", and could not run before"))
    outcome = f"{first.after}: {first.reason}" if first.is_broken else "; ".join(effects)
    return f"{first.request or 'no options'} ({origin})\n  {outcome}"
