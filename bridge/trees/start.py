"""What a queue instance demands of a job, as conditions on the job's ad.

The rules themselves are sgeexpr's. This module only turns their predicates and amounts into trees.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, assert_never

from bridge.trees import names
from bridge.trees.conditions import amount_test
from bridge.trees.literals import number, text
from bridge.trees.logic import (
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
from sgeexpr.conditions import default_charges
from sgeexpr.model import Complex, Host, Relop
from sgeexpr.surface import (
    CAPACITY,
    AllOf,
    AnyOf,
    Has,
    Levels,
    Limit,
    Listed,
    Named,
    Not,
    Predicate,
    Quota,
    Requests,
    Trait,
    is_per_slot,
    limit_rule,
    site_rules,
)
from sgeexpr.values import format_number

_TRAITS = {
    Trait.USER: target(names.OWNER),
    Trait.GROUPS: target(names.UNIX_GROUPS),
    Trait.PROJECT: target(names.PROJECT),
    Trait.PE: target(names.PE),
    Trait.CHECKPOINT: target(names.CHECKPOINT),
    Trait.INTERACTIVE: target(names.INTERACTIVE),
}
JOB_SLOTS = or_else(target(names.SLOTS), or_else(target("RequestCpus"), Literal(1)))


class Clause(NamedTuple):
    """One part of a START expression, with the setting that it stands for."""

    condition: Node
    meaning: str
    capacity: Complex | None = None  # set where the condition is `amount <= capacity` of this consumable


class Admission:
    """The START clauses of a cluster's queue instances. Instances that are alike share their trees.

    `members` has the users of the Unix groups that are known. Any other group is taken on the job's word.
    """

    def __init__(self, cluster: Cluster, members: Mapping[str, Sequence[str]]) -> None:
        index = cluster.index
        self._cluster, self._members, self._offers = cluster, members, offers_of(cluster)
        self._defaults = {default.complex.name: default for default in default_charges(cluster)}
        consumables = (c for c in cluster.complexes if c.is_consumable and c.relop == Relop.LE)
        self._consumables = [(complex, self._offers.column(complex)) for complex in consumables]
        self._clauses = [
            (index.flags(rule.instances), Clause(self._tree(rule.demand), rule.setting))
            for rule in site_rules(index)
        ]
        for name, default in self._defaults.items():
            clause = Clause(self._tree(Requests(name)), f"the default {default} is more than there is")
            self._clauses.append(
                (index.flags(index.everything & ~index.affording(default, CAPACITY)), clause)
            )
        self._sets = [
            [(index.flags(each.instances), each) for each in quotas] for quotas in cluster.quotas.sets
        ]
        self._of_offers = cache(self._capacity)
        self._of_quotas: dict[tuple[tuple[Quota, ...], tuple[float | str, ...]], Clause] = {}

    def demands(self, position: int) -> list[Clause]:
        """The clauses of the instance at a position. Those that every job meets are left out."""
        found = [clause for flags, clause in self._clauses if flags[position]]
        found += (self._of_offers(complex, column[position]) for complex, column in self._consumables)
        for quotas in self._sets:
            here = tuple(quota for flags, quota in quotas if flags[position])
            host = self._cluster.instances[position].host
            formulas = (limit for quota in here for limit in quota.limits if limit.is_formula)
            ceilings = tuple(self._cluster.quotas.ceiling(limit, host) for limit in formulas)
            if (here, ceilings) not in self._of_quotas:
                self._of_quotas[here, ceilings] = self._quota_set(here, host)
            found.append(self._of_quotas[here, ceilings])
        return [clause for clause in found if clause.condition is not TRUE]

    def _tree(self, predicate: Predicate) -> Node:
        """A predicate as an expression that is true or false, and never undefined."""
        match predicate:
            case Has(Trait.INTERACTIVE):
                return compare(_TRAITS[Trait.INTERACTIVE], "=?=", TRUE)
            case Has(trait):
                return is_defined(_TRAITS[trait])
            case Named(trait, values, patterns):
                return fnmatches(_TRAITS[trait], patterns, values)
            case Listed(users, groups):
                owners = [*users, *(user for group in groups for user in self._members.get(group, ()))]
                claims = (_lists(_TRAITS[Trait.GROUPS], name) for name in groups if name not in self._members)
                return any_of((is_among(_TRAITS[Trait.USER], owners), *claims))
            case Requests(name):
                return is_defined(self._request(name))
            case Not(part):
                return negation(self._tree(part))
            case AllOf(parts):
                return all_of(map(self._tree, parts))
            case AnyOf(parts):
                return any_of(map(self._tree, parts))
        assert_never(predicate)

    def _request(self, name: str) -> Node:
        return target(names.of_request(self._offers.stems[name]))

    def _booked(self, complex: Complex) -> Node:
        """What the job takes of a consumable on this host, asked for or not."""
        if complex.name == "slots":
            return JOB_SLOTS
        default = self._defaults.get(complex.name)
        amount = or_else(self._request(complex.name), number(default.amount if default else 0))
        return compare(amount, "*", JOB_SLOTS) if is_per_slot(complex) else amount

    def _capacity(self, complex: Complex, levels: Levels) -> Clause:
        capacities = (float(o.value) for offers in levels for o in offers if o.bookable and not o.at_least)
        if not math.isfinite(least := max(0.0, min(capacities, default=math.inf))):
            return Clause(TRUE, "")
        meaning = f"the job books at most {complex.name}={format_number(least, complex.type)}"
        return Clause(compare(self._booked(complex), "<=", number(least)), meaning, complex)

    def _quota_set(self, quotas: tuple[Quota, ...], host: Host) -> Clause:
        """The first rule of a set that covers the job is the one that holds."""
        condition: Node = TRUE
        for quota in reversed(quotas):
            covers = self._tree(quota.jobs)
            within = all_of(self._within(limit, host) for limit in quota.limits)
            if condition is TRUE:
                condition = any_of((negation(covers), within))
            else:
                condition = any_of((all_of((covers, within)), all_of((negation(covers), condition))))
        labels = listing(quota.label for quota in quotas)
        return Clause(shallow(condition), f"the job alone is within the quota ({labels})")

    def _within(self, limit: Limit, host: Host) -> Node:
        complex, ceiling = limit.complex, self._cluster.quotas.ceiling(limit, host)
        if isinstance(ceiling, str):
            test = _lists(target(names.QUOTAS_MET), f"{complex.name}={ceiling}")
        else:
            amount = self._booked(complex) if complex.is_consumable else self._request(complex.name)
            test = amount_test(amount, complex.relop, number(ceiling))
        if not limit.has_default:
            test = any_of((self._tree(Not(Requests(complex.name))), test))
        rule = limit_rule(limit, self._cluster.index.everything, self._cluster.dialect)
        return all_of((self._tree(rule.demand), test)) if rule else test


def _lists(attribute: Node, value: str) -> Node:
    return compare(call("identicalMember", text(value), attribute), "=?=", TRUE)
