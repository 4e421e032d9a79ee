"""Resource quotas: which rule of each set applies to a job in a queue instance, and what it leaves."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import repeat
from operator import or_, sub
from typing import NamedTuple

from sgeexpr.conditions import default_charges
from sgeexpr.matching.access import Submitter, members_of
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Column, Mask
from sgeexpr.matching.offers import reported
from sgeexpr.matching.predicates import EVERY_JOB, AllOf, AnyOf, JobFacts, Named, Not, Predicate, Trait
from sgeexpr.matching.views import CAPACITY, View
from sgeexpr.model import Complex, Host, QuotaRule, QuotaSet, Scope
from sgeexpr.model.stock import CHANGING_LOAD, STATIC_LOAD
from sgeexpr.wildcard.glob import fnmatch
from sgeexpr.wildcard.hostnames import fold_case

_FILTERS = ("users", "projects", "pes", "queues", "hosts")
_KEPT_SUBMITTERS, _KEPT_COLUMNS, _KEPT_COUNTS = 1024, 4096, 16384
_VARIABLE = re.compile(r"\$([^*+-]+)")
UNKNOWN_LOAD = 9999.0  # what Grid Engine makes of a whole formula if the host lacks one of its values


class Limit(NamedTuple):
    """One limit of a quota rule, such as `slots=24`."""

    label: str  # as a report names it
    complex: Complex
    text: str
    has_default: bool  # a job that does not request the complex is charged for it all the same

    @property
    def is_formula(self) -> bool:
        """Whether it depends on the host, as `$num_proc*2` does."""
        return "$" in self.text and not self.complex.type.is_text


@dataclass(frozen=True, eq=False)
class Quota:
    """A rule of an enabled quota set."""

    label: str  # set/rule, as qquota prints it
    definition: QuotaRule
    limits: tuple[Limit, ...]
    instances: Mask  # those that pass its filters on queues and hosts
    jobs: Predicate  # its filters on users, projects and parallel environments


Members = tuple[str | None, ...]
# One count that a rule keeps: its label, the complex, and the member of each filter in braces.
Tally = tuple[str, str, Members]


class Quotas:
    """The enabled quota sets of one cluster."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._configuration = index.configuration
        self._defaults = {default.complex for default in default_charges(index.configuration)}
        self.binding = lru_cache(maxsize=_KEPT_SUBMITTERS)(self._binding)
        self._used = lru_cache(maxsize=_KEPT_COUNTS)(self._count)
        self._left = lru_cache(maxsize=_KEPT_COLUMNS)(self._work_out_left)
        self._uncovered = lru_cache(maxsize=_KEPT_COUNTS)(_uncovered)
        self._holdings = cache(self._work_out_holdings)
        self._places = cache(self._work_out_places)

    @cached_property
    def sets(self) -> list[list[Quota]]:
        enabled = (quota_set for quota_set in self._configuration.quota_sets if quota_set.enabled)
        return [[self._quota(quota_set, rule) for rule in quota_set.rules] for quota_set in enabled]

    def _binding(self, submitter: Submitter, pe: str | None) -> Sequence[tuple[Quota, Mask]]:
        """Each rule with the instances for which it is the first of its set to match."""
        job = JobFacts(*submitter, pe)
        found = (
            (quota, self._bound(quota, quotas[:rank], job))
            for quotas in self.sets
            for rank, quota in enumerate(quotas)
            if quota.jobs.holds(job)
        )
        return [(quota, bound) for quota, bound in found if bound]

    def _bound(self, quota: Quota, earlier: Sequence[Quota], job: JobFacts) -> Mask:
        """The instances of a rule on which no earlier rule of its set covers a job."""
        return self._uncovered(quota, tuple(each for each in earlier if each.jobs.holds(job)))

    def ceilings(self, limit: Limit, view: View) -> Column[float | str]:
        """A limit's value for each instance."""
        index, shared = self._index, self._configuration.global_host

        def build() -> Column[float | str]:
            if limit.is_formula:
                return index.hosts.map(lambda host: self.ceiling(limit, host, view))
            return Column.constant(self.ceiling(limit, shared), len(index.instances))

        return index.kept(
            ("ceilings", limit.complex.name, limit.text, view.changing_load, view.best_load), build
        )

    def ceiling(self, limit: Limit, host: Host, view: View = CAPACITY) -> float | str:
        """A limit's value on one host. A formula such as `$num_proc*2` is worked out."""
        complex, shared = limit.complex, self._configuration.global_host
        if not limit.is_formula:
            return limit.text if complex.type.is_text else read_amount(limit.text, complex)
        values: dict[str, float] = {}
        for spelling in _VARIABLE.findall(limit.text):
            known = self._configuration.complexes.get(spelling)
            name = known.name if known else spelling
            texts = (
                each.values.get(name) or reported(each, name, view, self._configuration.dialect)
                for each in (host, shared)
            )
            text = next(filter(None, texts), None)
            if (
                view.best_load
                and name not in STATIC_LOAD
                and (name in CHANGING_LOAD or name in host.load or name in shared.load)
            ):
                return math.inf * (complex.direction or 1)
            if text is None:
                return UNKNOWN_LOAD
            values[f"${spelling}"] = read_amount(text, complex)
        return sum(
            (-1 if sign == "-" else 1)
            * math.prod(
                values[text] if text in values else read_amount(text, complex) for text in term.split("*")
            )
            for sign, term in re.findall(r"([+-]?)([^+-]+)", limit.text)
        )

    def left(
        self, quota: Quota, limit: Limit, who: Submitter, pe: str | None, view: View
    ) -> Column[float | str]:
        """For each instance, what a limit leaves for a job. Only some views count running jobs."""
        if view.usage and limit.complex.is_consumable:
            return self._left(quota, limit, view, self._asker(quota, who), _members(quota, who, pe))
        return self.ceilings(limit, view)

    def _work_out_left(
        self, quota: Quota, limit: Limit, view: View, asker: Submitter | None, members: Members
    ) -> Column[float | str]:
        counts, size = self._used(quota, limit.complex, asker).items(), len(members)
        used = {each[size:]: amount for (*_, each), amount in counts if each[:size] == members}
        ceilings = self.ceilings(limit, view)
        if not used:
            return ceilings
        if () in used:  # one count serves all instances
            return ceilings.map(lambda ceiling: float(ceiling) - used[()])
        places = self._places_of(quota)
        return Column(map(sub, ceilings.spread(float), map(used.get, places, repeat(0))))

    def tallies(
        self, quota: Quota, complex: Complex, who: Submitter, pe: str | None
    ) -> Callable[[int], Tally]:
        """For the instance at a position: the count of a rule that a job's bookings there go to."""
        members = _members(quota, who, pe)
        places = self._places_of(quota)
        return lambda position: (quota.label, complex.name, members + places[position])

    def _places_of(self, quota: Quota) -> list[tuple[str, ...]]:
        """For each instance, its members of a rule's filters on queues and hosts that are in braces."""
        return self._places(quota.definition.queues.each, quota.definition.hosts.each)

    def _work_out_places(self, by_queue: bool, by_host: bool) -> list[tuple[str, ...]]:
        host_key = cache(self._host_key)
        return [
            (each.queue.name,) * by_queue + (host_key(each.host.name),) * by_host
            for each in self._index.instances
        ]

    def used(self, quota: Quota, complex: Complex, who: Submitter) -> Mapping[Tally, float]:
        """What running jobs count against a rule: at least in all the counts that `who` can book in.

        The submitter's groups serve for those of their own jobs whose group the dump does not show.
        """
        return self._used(quota, complex, self._asker(quota, who))

    def _asker(self, quota: Quota, who: Submitter) -> Submitter | None:
        """The submitter, or None if a rule's counts are the same whoever asks."""
        known_groups = self._configuration.user_groups.get(who.user or "", ())
        differing = self._listed_groups & (set(who.groups) ^ set(known_groups))
        is_regrouped = differing and who.user in self._index.usage.by_owner
        return who if quota.definition.users.each or is_regrouped else None

    @cached_property
    def _listed_groups(self) -> set[str]:
        """The Unix groups that access lists name. No rule can tell any others apart."""
        return set(members_of(self._configuration.access_lists, self._configuration).groups)

    def _work_out_holdings(
        self, owner: str | None, kind: Members, complex: Complex
    ) -> list[tuple[int, float]]:
        usage = self._index.usage
        return list(usage.amounts(usage.by_owner[owner][kind], complex))

    def _count(self, quota: Quota, complex: Complex, asker: Submitter | None) -> Mapping[Tally, float]:
        by_members: dict[Members, dict[tuple[str, ...], float]] = defaultdict(lambda: defaultdict(float))
        owners, flags = self._index.usage.by_owner, cache(self._index.flags)
        earlier = next(each[: each.index(quota)] for each in self.sets if quota in each)
        places = self._places_of(quota)
        for owner in [asker.user] if asker and quota.definition.users.each else owners:
            for group, project, pe in owners.get(owner, ()):
                groups = (group,) if group else asker.groups if asker and owner == asker.user else ()
                who = Submitter.of(self._configuration, owner, groups, project)
                job = JobFacts(*who, pe)
                if quota.jobs.holds(job) and (bound := self._bound(quota, earlier, job)):
                    is_bound, counts = flags(bound), by_members[_members(quota, who, pe)]
                    for position, amount in self._holdings(owner, (group, project, pe), complex):
                        if is_bound[position]:
                            counts[places[position]] += amount
        used: dict[Tally, float] = {
            (quota.label, complex.name, members + place): amount
            for members, counts in by_members.items()
            for place, amount in counts.items()
        }
        for count, amount in self._reported.get((quota.label, complex.name), ()):
            used[count] = max(used.get(count, 0), amount)
        return used

    @cached_property
    def _reported(self) -> dict[tuple[str, str], list[tuple[Tally, float]]]:
        """The counts that qquota showed, by rule and complex. It cuts long labels and host names."""
        quotas, found = {quota.label: quota for each in self.sets for quota in each}, defaultdict(list)
        for use in self._configuration.quota_use:
            named = (
                [use.rule] if use.rule in quotas else [each for each in quotas if each.startswith(use.rule)]
            )
            complex = self._configuration.complexes.get(use.limit)
            if len(named) == 1 and complex and complex.is_consumable:
                members = {**use.filters, "hosts": self._host_key(use.filters.get("hosts", ""))}
                each = (
                    members.get(name) for name in _FILTERS if getattr(quotas[named[0]].definition, name).each
                )
                key = named[0], complex.name
                found[key].append(((*key, tuple(each)), read_amount(use.used, complex)))
        return dict(found)

    def _host_key(self, name: str) -> str:
        return self._configuration.naming.normalise(name)

    def _quota(self, quota_set: QuotaSet, rule: QuotaRule) -> Quota:
        label = f"{quota_set.name}/{rule.name}"
        limits = tuple(
            Limit(f"quota {label} ({complex.name}={text})", complex, text, complex in self._defaults)
            for name, text in rule.limits.items()
            if (complex := self._configuration.complexes.get(name))
        )
        instances = self._index.everything
        for scope, named in ((rule.queues, self._in_queues), (rule.hosts, self._on_hosts)):
            included, excluded = _split(scope)
            instances &= (named(included) if included else instances) & ~named(excluded)
        jobs: list[Predicate] = []
        for scope, trait in ((rule.users, Trait.USER), (rule.projects, Trait.PROJECT), (rule.pes, Trait.PE)):
            included, excluded = _split(scope)
            jobs += [self._jobs(trait, included)] if included else []
            jobs += [Not(self._jobs(trait, excluded))] if excluded else []
        return Quota(label, rule, limits, instances, jobs[0] if len(jobs) == 1 else AllOf(tuple(jobs)))

    def _jobs(self, trait: Trait, patterns: list[str]) -> Predicate:
        if trait is not Trait.USER:
            return _named(trait, patterns)
        if "*" in patterns:
            return EVERY_JOB
        wanted = [pattern[1:] for pattern in patterns if pattern.startswith("@")]
        lists = (name for name in self._configuration.access_lists if any(fnmatch(p, name) for p in wanted))
        named = _named(trait, [pattern for pattern in patterns if not pattern.startswith("@")])
        return AnyOf((named, members_of(lists, self._configuration))) if wanted else named

    def _in_queues(self, patterns: list[str]) -> Mask:
        return (
            self._index.queues.where(lambda q: any(fnmatch(p, q.name) for p in patterns)) if patterns else 0
        )

    def _on_hosts(self, patterns: list[str]) -> Mask:
        names = [self._host_key(pattern) for pattern in patterns if not pattern.startswith("@")]
        if "*" in names:
            return self._index.everything
        groups = [
            group
            for group in self._configuration.host_groups
            if any(p.startswith("@") and fnmatch(fold_case(p), fold_case(group)) for p in patterns)
        ]
        mask = self._index.in_groups(groups) if groups else 0
        if names:
            mask |= self._index.host_names.where(
                lambda host: any(fnmatch(p, self._host_key(host)) for p in names)
            )
        return mask


def _uncovered(quota: Quota, earlier: tuple[Quota, ...]) -> Mask:
    return quota.instances & ~reduce(or_, (each.instances for each in earlier), 0)


def _named(trait: Trait, patterns: list[str]) -> Named:
    """Most items of a filter are plain names, which are far quicker to compare."""
    names = tuple(each for each in patterns if re.fullmatch(r"[\w.-]+", each))
    return Named(trait, names, tuple(each for each in patterns if each not in names))


def _members(quota: Quota, who: Submitter, pe: str | None) -> Members:
    """A job's members of those filters on users, projects and parallel environments that are in braces."""
    rule = quota.definition
    of_job = zip((rule.users, rule.projects, rule.pes), (who.user, who.project, pe), strict=True)
    return tuple(name for scope, name in of_job if scope.each)


def _split(scope: Scope) -> tuple[list[str], list[str]]:
    """A filter's included and excluded patterns. Exclusion wins, and none included means all."""
    excluded = [pattern[1:] for pattern in scope.patterns if pattern.startswith("!")]
    return [pattern for pattern in scope.patterns if not pattern.startswith("!")], excluded
