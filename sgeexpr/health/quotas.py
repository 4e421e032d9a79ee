"""Checks on the rules of the enabled resource quota sets."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from sgeexpr.cluster import Cluster
from sgeexpr.codes import health as codes
from sgeexpr.common.diagnostics import Diagnostic, Span, Word, did_you_mean
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.health.evidence import has_all_instances, host_key, names, names_all, within
from sgeexpr.matching.quotas import Quota
from sgeexpr.model import Fact, QuotaRule, Scope
from sgeexpr.wildcard.glob import fnmatch
from sgeexpr.wildcard.parser import is_plain

_RULE = re.compile(r"(?m)^\s*(limit)\s+((?:.*\\ *\n)*.*)")
# By a rule's filter, and by whether a name in it starts with @: what the name should be of.
_KINDS = {
    ("users", True): (Fact.ACCESS_LISTS, "access list"),
    ("projects", False): (Fact.PROJECTS, "project"),
    ("pes", False): (Fact.PES, "parallel environment"),
    ("queues", False): (Fact.QUEUES, "queue"),
    ("hosts", False): (Fact.HOSTS, "execution host"),
    ("hosts", True): (Fact.HOST_GROUPS, "host group"),
}


def shadowed_rules(cluster: Cluster) -> Iterator[Diagnostic]:
    is_whole = has_all_instances(cluster) and Fact.HOST_GROUPS not in cluster.missing
    for quotas in cluster.quotas.sets:
        for number, quota in enumerate(quotas):
            wider = [
                each
                for each in quotas[:number]
                if _takes_its_jobs(cluster, each.definition, quota.definition)
            ]
            first = [each for each in wider if _is_on_its_instances(each.definition, quota.definition)][:1]
            if first := first or (_together_on_its_instances(wider, quota) if is_whole else []):
                earlier = f"{listing(each.label for each in first)} match{'es' * (len(first) == 1)}"
                yield codes.SHADOWED_RULE(
                    f"the quota rule {quota.label} never applies, as {earlier} each of its jobs first",
                    _place(cluster, quota),
                    "move it up, or into a set of its own if both limits are to hold",
                )


def _takes_its_jobs(cluster: Cluster, earlier: QuotaRule, later: QuotaRule) -> bool:
    """Whether the earlier rule matches every user, project and PE that the later one does.

    Every job has a user, but `projects *` and `pes *` match only the jobs that have one.
    """
    users = [_with_members(cluster, rule.users) for rule in (earlier, later)]
    return (
        _includes(*users)
        and _includes(earlier.projects, later.projects)
        and _includes(earlier.pes, later.pes)
    )


def _is_on_its_instances(earlier: QuotaRule, later: QuotaRule) -> bool:
    """Whether the earlier rule matches every queue and host that the later one does, on any cluster."""
    pairs = ((earlier.queues, later.queues), (earlier.hosts, later.hosts))
    return all(_includes(_unless_all(wide), narrow) for wide, narrow in pairs)


def _together_on_its_instances(earlier: Sequence[Quota], quota: Quota) -> list[Quota]:
    found, left = [], quota.instances
    for each in earlier:
        if each.instances & left:
            found.append(each)
            left &= ~each.instances
    return [] if left else found


def _with_members(cluster: Cluster, users: Scope) -> Scope:
    """Replace each access list by its entries. A Unix group gets @@, to tell it from a list."""
    patterns = [f"!{each}" for each in users.excluded]
    for each in users.included:
        listed = cluster.access_lists.get(each[1:]) if each[0] == "@" else None
        entries = listed.entries if listed else ()
        patterns += [f"@{entry}" if entry[0] == "@" else entry for entry in entries] or [each]
    return _unless_all(Scope(tuple(patterns)))


def _unless_all(scope: Scope) -> Scope:
    """If a filter includes `*`, keep only what it excludes, since an empty filter matches everything."""
    return Scope(tuple(f"!{each}" for each in scope.excluded)) if "*" in scope.included else scope


def _includes(wide: Scope, narrow: Scope) -> bool:
    """Whether one filter surely matches all that another does. False where only the jobs could tell."""

    def is_within(item: str) -> bool:
        is_name = is_plain(item) and item[0] != "@"
        return any(each in ("*", item) or (is_name and fnmatch(each, item)) for each in wide.included)

    is_included = not wide.included or (bool(narrow.included) and all(map(is_within, narrow.included)))
    return is_included and set(wide.excluded) <= set(narrow.excluded)


def unknown_names(cluster: Cluster) -> Iterator[Diagnostic]:
    quotas = [quota for each in cluster.quotas.sets for quota in each]
    for (filter, is_group), (fact, noun) in _KINDS.items():
        spelt = [f"@{name}" if filter == "users" else name for name in names(cluster, fact)]
        normalise = str if filter != "hosts" else partial(host_key, cluster)
        known = set(map(normalise, spelt))
        for quota in quotas if names_all(cluster, fact) else ():
            items = (each.lstrip("!") for each in getattr(quota.definition, filter).patterns)
            for item in (each for each in items if each != "*" and each.startswith("@") == is_group):
                pattern = normalise(item)
                if pattern not in known and not any(fnmatch(pattern, name) for name in known):
                    message = f'the quota rule {quota.label} names "{item}", but there is no such {noun}'
                    nearest = did_you_mean(Word.of(item), spelt)
                    advice = nearest and nearest.description
                    yield codes.UNKNOWN_NAME_IN_RULE(message, _place(cluster, quota, item), advice)


def _place(cluster: Cluster, quota: Quota, item: str = "") -> Span | None:
    """Where a rule stands, or an item of it. Failing that, where its set starts."""
    name = quota.label.partition("/")[0]
    start = cluster.dump.quota_spans.get(name) if cluster.dump else None
    if start is None or name not in start.line_text:
        return None
    rules = next(each.rules for each in cluster.quota_sets if each.name == name)
    number = next(number for number, rule in enumerate(rules) if rule is quota.definition)
    line = next(islice(_RULE.finditer(start.source.text, start.start), number, None), None)
    return within(start.source, line, item) if line else start


CHECKS = (shadowed_rules, unknown_names)
