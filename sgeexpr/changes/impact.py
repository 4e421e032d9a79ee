"""What a change does to each request: the instances that it loses or gains, and whether it still runs."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, reduce
from operator import or_
from shlex import join

from sgeexpr.changes.workload import Case, Workload
from sgeexpr.checking import Report, Verdict, missing_facts
from sgeexpr.checking.admission import refusals
from sgeexpr.checking.allocation import fit, fits
from sgeexpr.checking.constraints import allowed_by, allowed_for_slaves
from sgeexpr.checking.holds import holds
from sgeexpr.checking.situation import Situation, situations
from sgeexpr.checking.verdict import judge
from sgeexpr.cluster import Cluster
from sgeexpr.conditions import Demands, resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.masks import Mask, mask_of, members
from sgeexpr.matching.views import CAPACITY, SCHEDULER, VERIFY
from sgeexpr.request import Request

_HOPELESS = (Verdict.REJECTED, Verdict.NEVER)
_KEPT_SETS = 1024


@dataclass(frozen=True)
class Impact:
    """What a change does to one user's request. The verdicts are worked out when they are first asked for."""

    #: The qsub options that bear on where the job may run.
    request: str
    #: Who submits it. None for a script with no known user, to which access lists are not applied.
    user: str | None
    #: The queue instances that could run the job, or some of its tasks, and no longer can.
    lost: tuple[str, ...]
    #: The queue instances that can do so only after the change.
    gained: tuple[str, ...]
    #: How many queue instances can do so after the change.
    left: int
    #: How many jobs of the workload make this request.
    jobs: int
    #: The scripts and waiting jobs that make it.
    sources: tuple[str, ...]
    _case: Case = field(repr=False)
    _sides: "tuple[_Side, _Side]" = field(compare=False, repr=False)

    @cached_property
    def before(self) -> Verdict:
        """The verdict of `check` before the change."""
        return self._sides[0].verdict(self._case, has_places=bool(self.lost) or self.left > len(self.gained))

    @cached_property
    def after(self) -> Verdict:
        """The verdict of `check` after the change."""
        return self._sides[1].verdict(self._case, has_places=bool(self.left))

    @cached_property
    def reason(self) -> str:
        """Why the job cannot run, or must wait, after the change."""
        return self._sides[1].report(self._case, explain=True).reason

    @property
    def is_broken(self) -> bool:
        """Whether the job could run before the change, and cannot after it."""
        return not self.left and self.after in _HOPELESS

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
        self._placed: dict[Hashable, Mask] = {}

    def places(self, case: Case) -> Mask:
        """The instances that could take part in the job on an empty cluster."""
        demands, who = self._resolved(case)
        if demands.refused or any(refusals(self._cluster, demands, who)):
            return 0
        view = VERIFY._replace(exclusive_use=False) if demands.request.verify == "e" else CAPACITY
        parts = reduce(or_, map(self._parts, situations(self._cluster, demands, who, view)), 0)
        return parts & self._reserved_for(demands.request)

    def _reserved_for(self, request: Request) -> Mask:
        """The instances of the job's advance reservation, if the dump shows them, or else all."""
        index, word = self._cluster.index, request.argument("-ar")
        for each in self._cluster.reservations if word else ():
            if each.id == str(word) and each.slots:
                return mask_of(name in each.slots for name in self._names)
        return index.everything

    def _parts(self, situation: Situation) -> Mask:
        """The instances that could run some of a job. Like parallel jobs share this, as it is slow."""
        if not situation.pe or situation.demands.is_scoped:
            return fit(situation, situation.constraints).parts
        if (key := _placement_key(situation)) not in self._placed:
            self._placed[key] = fit(situation, situation.constraints).parts
        return self._placed[key]

    def verdict(self, case: Case, *, has_places: bool) -> Verdict:
        """The verdict of `check`, found sooner: for a job known to fit, the first free hosts will do."""
        demands, who = self._resolved(case)
        now = situations(self._cluster, demands, who, SCHEDULER) if has_places else []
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


def _placement_key(situation: Situation) -> Hashable:
    """All that the placement of a parallel job with no scopes depends on."""
    constraints, everything = situation.constraints, situation.index.everything
    bounds = {limit: bound for _, limit, bound in situation.limits}
    budgets = (
        (each.label, each.condition and each.condition.amount, each.limit and bounds[each.limit])
        for each in constraints
        if each.budget
    )
    masks = allowed_by(constraints, everything), allowed_for_slaves(constraints, everything)
    return situation.pe, situation.plan, situation.view, *masks, *budgets


def impacts(before: Cluster, after: Cluster, workload: Workload) -> tuple[tuple[Impact, ...], int]:
    """The requests that lose or gain, the worst first; and how many others fit neither cluster."""
    first, second = _Side(before), _Side(after)

    @lru_cache(maxsize=_KEPT_SETS)  # most requests run on one of a few sets of instances
    def moves(was: Mask, now: Mask) -> tuple[tuple[str, ...], tuple[str, ...]]:
        old, new = first.named(was), second.named(now)
        return _only_in(old, new), _only_in(new, old)

    found, unplaced = [], 0
    for case in sorted(workload.jobs, key=lambda case: case.words):
        lost, gained = moves(first.places(case), left := second.places(case))
        unplaced += not (lost or left)
        if lost or gained:
            counts = left.bit_count(), workload.jobs[case]
            sources = tuple(workload.sources[case])
            found.append(
                Impact(join(case.words), case.user, lost, gained, *counts, sources, case, (first, second))
            )
    return tuple(sorted(found, key=_rank)), unplaced


def _only_in(some: Mapping[tuple[str, str], str], others: Mapping[tuple[str, str], str]) -> tuple[str, ...]:
    return tuple(name for key, name in some.items() if key not in others)


def _rank(impact: Impact) -> tuple[bool, float, int]:
    """The requests that can no longer run come first, and then those that lose the greatest share."""
    share = len(impact.lost) / ((len(impact.lost) + impact.left) or 1)
    return not impact.is_broken, -share, -impact.jobs
