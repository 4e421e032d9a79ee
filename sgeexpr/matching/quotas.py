"""Resource quotas: which rule of each set applies to a job in a queue instance, and what it leaves."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from sgeexpr.matching.access import Submitter
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask
from sgeexpr.model import Complex, Host, Instance, QuotaRule, QuotaSet, Scope
from sgeexpr.wildcard.glob import fnmatch
from sgeexpr.wildcard.hostnames import fold_case

_FILTERS = ("users", "projects", "pes", "queues", "hosts")
_KEPT_SUBMITTERS = 256


class Rule(NamedTuple):
    """A rule of an enabled set."""

    label: str  # set/rule, as qquota prints it
    definition: QuotaRule
    limits: tuple[tuple[Complex, str], ...]
    instances: Mask  # those that pass its filters on queues and hosts

    def __hash__(self) -> int:
        return hash(self.label)


# One count that a rule keeps: its label, the complex, and the member of each filter in braces.
Tally = tuple[str, str, tuple[str | None, ...]]


class Quotas:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._configuration = index.configuration
        self.binding = lru_cache(maxsize=_KEPT_SUBMITTERS)(self._binding)
        self.used = lru_cache(maxsize=_KEPT_SUBMITTERS)(self._used)

    @cached_property
    def sets(self) -> list[list[Rule]]:
        enabled = (quota_set for quota_set in self._configuration.quota_sets if quota_set.enabled)
        return [[self._rule(quota_set, rule) for rule in quota_set.rules] for quota_set in enabled]

    def _binding(self, submitter: Submitter, pe: str | None) -> Sequence[tuple[Rule, Mask]]:
        """Each rule with the instances for which it is the first of its set to match."""
        found = []
        for rules in self.sets:
            remaining = self._index.everything
            for rule in rules:
                if (mask := remaining & rule.instances) and self.covers_job(rule, submitter, pe):
                    remaining &= ~mask
                    found.append((rule, mask))
        return found

    def covers_job(self, rule: Rule, submitter: Submitter, pe: str | None) -> bool:
        def is_user(pattern: str) -> bool:
            if not pattern.startswith("@"):
                return pattern == "*" or _matches(pattern, submitter.user)
            names = (name for name in self._configuration.access_lists if fnmatch(pattern[1:], name))
            return any(submitter.is_listed(name, self._configuration) for name in names)

        definition = rule.definition
        return (
            _in_scope(definition.users, is_user)
            and _in_scope(definition.projects, lambda pattern: _matches(pattern, submitter.project))
            and _in_scope(definition.pes, lambda pattern: _matches(pattern, pe))
        )

    def ceiling(self, complex: Complex, limit: str, host: Host) -> float | str:
        """A limit's value on one host; a formula such as `$num_proc*2` is worked out."""
        if complex.type.is_text:
            return limit
        if "$" not in limit:
            return read_amount(limit, complex)
        return sum(
            (-1 if sign == "-" else 1)
            * math.prod(self._factor(text, complex, host) for text in term.split("*"))
            for sign, term in re.findall(r"([+-]?)([^+-]+)", limit)
        )

    def tally(
        self, rule: Rule, complex: Complex, who: Submitter, pe: str | None, instance: Instance
    ) -> Tally:
        members = (who.user, who.project, pe, instance.queue.name, self._host_key(instance.host.name))
        return _tally(rule, complex, dict(zip(_FILTERS, members, strict=True)))

    def _used(self, submitter: Submitter) -> Mapping[Tally, float]:
        """What running jobs count against each rule. The submitter's groups serve for their own jobs."""
        used: dict[Tally, float] = defaultdict(float)
        if not self.sets:
            return used
        position = {instance: 8 * number for number, instance in enumerate(self._index.instances)}
        for job, instance, complex, amount in self._index.usage.bookings:
            groups = (job.group,) if job.group else submitter.groups if job.owner == submitter.user else ()
            who = Submitter.of(self._configuration, job.owner, groups, job.project)
            for rule, mask in self.binding(who, job.pe):
                if any(complex is limited for limited, _ in rule.limits) and mask >> position[instance] & 1:
                    used[self.tally(rule, complex, who, job.pe, instance)] += amount
        for tally, amount in self._reported():
            used[tally] = max(used[tally], amount)
        return used

    def _reported(self) -> Iterator[tuple[Tally, float]]:
        """The counts that qquota showed. It cuts long labels and host names."""
        rules = {rule.label: rule for rules in self.sets for rule in rules}
        for use in self._configuration.quota_use:
            named = (
                [use.rule] if use.rule in rules else [label for label in rules if label.startswith(use.rule)]
            )
            complex = self._configuration.complexes.get(use.limit)
            if len(named) == 1 and complex and complex.is_consumable:
                members = {**use.filters, "hosts": self._host_key(use.filters.get("hosts", ""))}
                yield _tally(rules[named[0]], complex, members), read_amount(use.used, complex)

    def _host_key(self, name: str) -> str:
        return self._configuration.naming.normalise(name)

    def _factor(self, text: str, complex: Complex, host: Host) -> float:
        if text.startswith("$"):
            known = self._configuration.complexes.get(text[1:])
            name = known.name if known else text[1:]
            shared = self._configuration.global_host
            sources = (host.values, host.load, shared.values, shared.load)
            text = next((source[name] for source in sources if name in source), "0")
        return read_amount(text, complex)

    def _rule(self, quota_set: QuotaSet, rule: QuotaRule) -> Rule:
        index, complexes = self._index, self._configuration.complexes
        queues = index.queues.where(lambda queue: _in_scope(rule.queues, lambda p: fnmatch(p, queue.name)))
        included = [pattern for pattern in rule.hosts.patterns if not pattern.startswith("!")]
        excluded = [pattern[1:] for pattern in rule.hosts.patterns if pattern.startswith("!")]
        hosts = (self._on_hosts(included) if included else index.everything) & ~self._on_hosts(excluded)
        limits = tuple((known, text) for name, text in rule.limits.items() if (known := complexes.get(name)))
        return Rule(f"{quota_set.name}/{rule.name}", rule, limits, queues & hosts)

    def _on_hosts(self, patterns: list[str]) -> Mask:
        names = [self._host_key(pattern) for pattern in patterns if not pattern.startswith("@")]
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


def _tally(rule: Rule, complex: Complex, members: dict[str, str | None] | dict[str, str]) -> Tally:
    each = (members.get(name) for name in _FILTERS if getattr(rule.definition, name).each)
    return rule.label, complex.name, tuple(each)


def _matches(pattern: str, name: str | None) -> bool:
    return name is not None and fnmatch(pattern, name)


def _in_scope(scope: Scope, matches: Callable[[str], bool]) -> bool:
    """Exclusion wins, and a filter that only excludes lets everything else in."""
    included = [pattern for pattern in scope.patterns if not pattern.startswith("!")]
    excluded = [pattern[1:] for pattern in scope.patterns if pattern.startswith("!")]
    return not any(map(matches, excluded)) and (not included or any(map(matches, included)))
