"""What a queue instance demands of a job, as conditions on the job's ad."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bridge.trees import names
from bridge.trees.access import Gate
from bridge.trees.conditions import amount_test
from bridge.trees.literals import number, text
from bridge.trees.logic import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    call,
    compare,
    is_defined,
    negation,
    or_else,
    shallow,
    target,
)
from bridge.trees.offers import offers_of
from bridge.trees.patterns import fnmatches, is_among
from classad.syntax.nodes import Literal, Node
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions.demands import default_charges
from sgeexpr.matching.index import Levels
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.quotas import Rule
from sgeexpr.matching.usage import is_per_slot
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Access, Complex, Host, Queue, Scope
from sgeexpr.values import format_number
from sgeexpr.wildcard.glob import fnmatch

_PE = target(names.PE)
_SLOTS = or_else(target(names.SLOTS), or_else(target("RequestCpus"), Literal(1)))


class Demand(NamedTuple):
    condition: Node
    meaning: str


class Admission:
    """Instances that are alike share their trees."""

    def __init__(self, cluster: Cluster, members: Mapping[str, Sequence[str]]) -> None:
        self._cluster, self._index = cluster, cluster.index
        self._offers, self._gate = offers_of(cluster), Gate(cluster, members)
        self._defaults = {default.complex.name: default for default in default_charges(cluster)}
        consumables = (c for c in cluster.complexes if c.is_consumable and c.relop == "<=")
        self._consumables = [(complex, self._offers.column(complex)) for complex in consumables]
        self._must_ask = [(complex, self._flags(mask), why) for complex, mask, why in self._unaskable()]
        self._sets = [
            [(rule, self._flags(rule.instances)) for rule in rules] for rules in cluster.quotas.sets
        ]
        self._of_queue, self._of_access = cache(self._queue_demands), cache(self._access_demands)
        self._of_offers, self._of_rules = cache(self._capacity_demands), cache(self._quota)

    def demands(self, position: int) -> list[Demand]:
        """Of the instance at a position. Those that every job meets are left out."""
        instance = self._index.instances[position]
        found = [*self._of_queue(instance.queue), *self._of_access(self._index.access[position])]
        found += [Demand(self._asks(c), why) for c, flags, why in self._must_ask if flags[position]]
        for complex, column in self._consumables:
            found += self._of_offers(complex, column[position])
        for rules in self._sets:
            here = tuple(rule for rule, flags in rules if flags[position])
            has_formula = any("$" in limit for rule in here for _, limit in rule.limits)
            found.append(self._of_rules(here, instance.host if has_formula else self._cluster.global_host))
        return [demand for demand in found if demand.condition is not TRUE]

    def _flags(self, mask: Mask) -> bytes:
        return mask.to_bytes(len(self._index.instances), "little")

    def _request(self, complex: Complex) -> Node:
        return target(names.of_request(self._offers.stems[complex.name]))

    def _asks(self, complex: Complex) -> Node:
        return is_defined(self._request(complex))

    def _booked(self, complex: Complex) -> Node:
        """What the job takes of a consumable on this host, asked for or not."""
        if complex.name == "slots":
            return _SLOTS
        default = self._defaults.get(complex.name)
        amount = or_else(self._request(complex), number(default.amount if default else 0))
        return compare(amount, "*", _SLOTS) if is_per_slot(complex) else amount

    def _unaskable(self) -> Iterator[tuple[Complex, Mask, str]]:
        """Where a job that does not name a complex is turned away."""
        for complex in self._cluster.complexes:
            if complex.requestable == "FORCED":
                yield (
                    complex,
                    self._index.forcing(complex),
                    f"{complex.name} is FORCED: a job must request it",
                )
        for default in self._defaults.values():
            mask = self._index.everything & ~self._index.affording(default, CAPACITY)
            yield default.complex, mask, f"the default {default} is more than there is"

    def _queue_demands(self, queue: Queue) -> list[Demand]:
        interactive = compare(target(names.INTERACTIVE), "=?=", TRUE)
        special = any_of((is_defined(_PE), FALSE if queue.pes else is_defined(target(names.CHECKPOINT))))
        batch = TRUE if "BATCH" in queue.qtype else special
        if "INTERACTIVE" in queue.qtype:
            kind = any_of((interactive, batch))
        else:
            kind = all_of((negation(interactive), batch))
        found = [Demand(kind, f"qtype is {' '.join(sorted(queue.qtype)) or 'NONE'}")]
        for pe in filter(None, map(self._cluster.pes.get, queue.pes)):
            users = self._gate.users([pe.access])
            others = negation(is_among(_PE, [pe.name]))
            found.append(Demand(any_of((others, users)), f"the access lists of the PE {pe.name}"))
        return found

    def _access_demands(self, levels: tuple[Access, ...]) -> list[Demand]:
        levels = (self._cluster.access, *levels)
        return [
            Demand(self._gate.users(levels), _listed(levels, "user_lists", "xuser_lists")),
            Demand(self._gate.projects(levels), _listed(levels, "projects", "xprojects")),
        ]

    def _capacity_demands(self, complex: Complex, levels: Levels) -> list[Demand]:
        offers = [offer for each in levels for offer in each]
        found = []
        has_capacity = any(offer.bookable for offer in offers)
        if has_capacity and complex.requestable == "NO" and complex.name in self._defaults:
            why = f"Grid Engine runs no parallel job where {complex.name}, with its default, has a capacity"
            found.append(Demand(negation(is_defined(_PE)), why))
        capacities = [float(offer.value) for offer in offers if offer.bookable and not offer.at_least]
        if capacities and math.isfinite(least := max(0.0, min(capacities))):
            why = f"the job books at most {complex.name}={format_number(least, complex.type)}"
            found.append(Demand(compare(self._booked(complex), "<=", number(least)), why))
        return found

    def _quota(self, rules: tuple[Rule, ...], host: Host) -> Demand:
        """The first rule of a set that covers the job is the one that holds."""
        condition: Node = TRUE
        for rule in reversed(rules):
            covers = self._covers(rule)
            within = all_of(self._within(complex, limit, host) for complex, limit in rule.limits)
            if condition is TRUE:
                condition = any_of((negation(covers), within))
            else:
                condition = any_of((all_of((covers, within)), all_of((negation(covers), condition))))
        labels = listing(rule.label for rule in rules)
        return Demand(shallow(condition), f"the job alone is within the quota ({labels})")

    def _within(self, complex: Complex, limit: str, host: Host) -> Node:
        if complex.requestable == "NO" and complex.name in self._defaults:
            return FALSE  # Grid Engine takes the default for a request, and refuses it
        ceiling = self._cluster.quotas.ceiling(complex, limit, host)
        if isinstance(ceiling, str):
            met = call("identicalMember", text(f"{complex.name}={limit}"), target(names.QUOTAS_MET))
            test = compare(met, "=?=", TRUE)
        else:
            amount = self._booked(complex) if complex.is_consumable else self._request(complex)
            test = amount_test(amount, complex.relop, number(ceiling))
        if complex.name in self._defaults:
            return test
        if complex.requestable == "FORCED" and not complex.is_consumable:
            return all_of((self._asks(complex), test))
        return any_of((negation(self._asks(complex)), test))

    def _covers(self, rule: Rule) -> Node:
        def is_user(patterns: list[str]) -> Node:
            if "*" in patterns:
                return TRUE
            wanted = [pattern[1:] for pattern in patterns if pattern.startswith("@")]
            lists = (name for name in self._cluster.access_lists if any(fnmatch(p, name) for p in wanted))
            users = (pattern for pattern in patterns if not pattern.startswith("@"))
            return any_of((fnmatches(target(names.OWNER), users), self._gate.is_listed(lists)))

        scopes = rule.definition
        return all_of(
            (
                _in_scope(scopes.users, is_user),
                _in_scope(scopes.projects, lambda patterns: fnmatches(target(names.PROJECT), patterns)),
                _in_scope(scopes.pes, lambda patterns: fnmatches(_PE, patterns)),
            )
        )


def _in_scope(scope: Scope, matches: Callable[[list[str]], Node]) -> Node:
    included = [pattern for pattern in scope.patterns if not pattern.startswith("!")]
    excluded = [pattern[1:] for pattern in scope.patterns if pattern.startswith("!")]
    return all_of(
        (matches(included) if included else TRUE, negation(matches(excluded) if excluded else FALSE))
    )


def _listed(levels: Sequence[Access], *fields: str) -> str:
    lists = ((field, getattr(access, field)) for access in levels for field in fields)
    return "; ".join(f"{field} {' '.join(entries)}" for field, entries in lists if entries)
