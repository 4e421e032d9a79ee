"""Our answers to the questions of the case files, in the form in which the real ones are recorded."""

from dataclasses import replace
from functools import cache

import sgeexpr
from sgeexpr.matching.filters import QHOST, QSELECT, Filter, read_options
from sgeexpr.matching.selection import select_hosts, select_instances
from tests.recorded import DATA

RESULTS = {"rejected": "rejected", "never": "no_suitable_queue", "later": "accepted", "now": "accepted"}


@cache
def cluster(name, quotas=True):
    loaded = sgeexpr.Cluster.load(DATA / "gridengine" / name / "dump")
    return loaded if quotas else replace(loaded, quota_sets=())


@cache
def groups(name):
    lines = (DATA / "gridengine" / name / "users").read_text(encoding="utf-8").splitlines()
    return {user: [group] for user, group in map(str.split, lines)}


def report(name, case, *mode, explain=False):
    """`check` of a verify case."""
    request = sgeexpr.Request.parse([*mode, "-b", "y", *case["args"], "true"])
    user = case["user"]
    return sgeexpr.check(
        request, cluster(name, case["quotas"]), user=user, groups=groups(name)[user], explain=explain
    )


def verify(name, case):
    verified = report(name, case, "-w", "v")
    masters = verified.masters
    has_scopes = cluster(name).dialect.has_scopes
    if has_scopes and {"-scope", "-soft"} & set(case["args"]) and "masters" in case:
        # The masters were found with -masterq, which qsub refuses beside -scope or a soft -q. Ask the same.
        asked = {each: case | {"args": [*case["args"], "-hard", "-masterq", str(each)]} for each in masters}
        masters = [each for each in masters if report(name, asked[each], "-w", "v").masters]
    return {
        "result": RESULTS[verified.verdict],
        "now": "accepted" if report(name, case, "-w", "p").verdict == "now" else "no_suitable_queue",
        "ran": "ran" in case and report(name, case).verdict == "now",
        "eligible": sorted(map(str, verified.eligible)),
        "masters": sorted(map(str, masters)),
    }


def select(name, case):
    return {"instances": _listed(name, case, QSELECT, select_instances)}


def qhost(name, case):
    return {"hosts": _listed(name, case, QHOST, select_hosts)}


def _listed(name, case, table, selector):
    loaded = cluster(name)
    try:
        options = read_options(case["args"], table)
    except sgeexpr.Error:
        return []
    return [str(item) for item in selector(loaded.index, Filter.of(options, loaded)).items]


def differences(ask, name, case):
    """Each recorded field on which we disagree, with our answer and the real one."""
    return {key: (ours, case[key]) for key, ours in ask(name, case).items() if case.get(key, ours) != ours}
