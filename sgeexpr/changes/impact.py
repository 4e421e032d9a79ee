"""What a change does to each request: the instances that it loses or gains, and whether it still runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from shlex import join

from sgeexpr.changes.workload import Case, Workload
from sgeexpr.checking import Report, Verdict, missing_facts
from sgeexpr.checking.admission import refusals
from sgeexpr.checking.allocation import fit_any, fits
from sgeexpr.checking.holds import holds
from sgeexpr.checking.situation import situations
from sgeexpr.checking.verdict import judge
from sgeexpr.cluster import Cluster
from sgeexpr.conditions import Demands, resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.masks import Mask, members
from sgeexpr.matching.views import CAPACITY, SCHEDULER, VERIFY
from sgeexpr.request import Request

_HOPELESS = (Verdict.REJECTED, Verdict.NEVER)
_KEPT_SETS = 1024


@dataclass(frozen=True, slots=True)
class Impact:
    """What a change does to one user's request."""

    #: The qsub options that bear on where the job may run.
    request: str
    #: Who submits it. None for a script with no known user, to which access lists are not applied.
    user: str | None
    #: The verdict of `check` before the change.
    before: Verdict
    #: The verdict of `check` after the change.
    after: Verdict
    #: The queue instances that could run the job, or some of its tasks, and no longer can.
    lost: tuple[str, ...]
    #: The queue instances that can do so only after the change.
    gained: tuple[str, ...]
    #: How many queue instances can do so after the change.
    left: int
    #: How many jobs of the workload make this request.
    jobs: int = 1
    #: The scripts and waiting jobs that make it.
    sources: tuple[str, ...] = ()
    _explained: Callable[[], Report] | None = field(default=None, compare=False, repr=False)

    @property
    def reason(self) -> str:
        """Why the job cannot run, or must wait, after the change. It is worked out when it is asked for."""
        return self._explained().reason if self._explained else ""

    @property
    def is_broken(self) -> bool:
        """Whether the job could run before the change, and cannot after it."""
        return self.after in _HOPELESS and self.before not in _HOPELESS

    def to_dict(self) -> dict[str, object]:
        """The impact as plain data."""
        return {
            "request": self.request,
            "user": self.user,
            "before": self.before.value,
            "after": self.after.value,
            "lost": [*self.lost],
            "gained": [*self.gained],
            "left": self.left,
            "jobs": self.jobs,
            "sources": [*self.sources],
        }


class _Side:
    """The cluster before or after the change."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster, normalise = cluster, cache(cluster.naming.normalise)
        self._keys = [(each.queue.name, normalise(each.host.name)) for each in cluster.instances]
        self._names = [str(each) for each in cluster.instances]
        self._demands = lru_cache(maxsize=_KEPT_SETS)(lambda words: resolve(Request.parse(words), cluster))

    def places(self, case: Case) -> Mask:
        """The instances that could take part in the job on an empty cluster."""
        demands, who = self._resolved(case)
        if demands.refused or any(refusals(self._cluster, demands, who)):
            return 0
        view = VERIFY._replace(exclusive_use=False) if demands.request.verify == "e" else CAPACITY
        return fit_any(situations(self._cluster, demands, who, view)).parts

    def verdict(self, case: Case, places: Mask) -> Verdict:
        """That of `report`. For a job that is known to fit, the search stops at the first free hosts."""
        demands, who = self._resolved(case)
        now = situations(self._cluster, demands, who, SCHEDULER) if places else []
        if now and not missing_facts.about_fit(now):
            if not any(fits(each, each.constraints) for each in now):
                return Verdict.LATER
            if not (missing_facts.about_now(now) or any(holds(self._cluster, demands.request, who.user))):
                return Verdict.NOW
        return self.report(case).verdict

    def report(self, case: Case, *, explain: bool = False) -> Report:
        demands, who = self._resolved(case)
        return judge(demands, self._cluster, who, explain=explain)

    def named(self, mask: Mask) -> Mapping[tuple[str, str], str]:
        """The names of some instances, by keys that are the same in the other cluster."""
        return dict(zip(members(mask, self._keys), members(mask, self._names), strict=True))

    def _resolved(self, case: Case) -> tuple[Demands, Submitter]:
        demands = self._demands(case.words)
        return demands, Submitter.of(self._cluster, case.user, case.groups, demands.request.project)


def impacts(before: Cluster, after: Cluster, workload: Workload) -> tuple[tuple[Impact, ...], int]:
    """The requests that lose or gain, the worst first; and how many others fit neither cluster."""
    first, second = _Side(before), _Side(after)

    @lru_cache(maxsize=_KEPT_SETS)  # most requests run on one of a few sets of instances
    def moves(was: Mask, now: Mask) -> tuple[tuple[str, ...], tuple[str, ...]]:
        old, new = first.named(was), second.named(now)
        return _only_in(old, new), _only_in(new, old)

    found, unplaced = [], 0
    for case in sorted(workload.jobs, key=lambda case: case.words):
        lost, gained = moves(had := first.places(case), left := second.places(case))
        unplaced += not (lost or left)
        if lost or gained:
            impact = Impact(
                join(case.words),
                case.user,
                first.verdict(case, had),
                second.verdict(case, left),
                lost,
                gained,
                left.bit_count(),
                workload.jobs[case],
                tuple(workload.sources[case]),
                partial(second.report, case, explain=True),
            )
            found.append(impact)
    return tuple(sorted(found, key=_rank)), unplaced


def _only_in(some: Mapping[tuple[str, str], str], others: Mapping[tuple[str, str], str]) -> tuple[str, ...]:
    return tuple(name for key, name in some.items() if key not in others)


def _rank(impact: Impact) -> tuple[bool, float, int]:
    """The requests that can no longer run come first, and then those that lose the greatest share."""
    share = len(impact.lost) / ((len(impact.lost) + impact.left) or 1)
    return not impact.is_broken, -share, -impact.jobs
