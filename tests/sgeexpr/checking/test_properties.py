"""What holds of any request, on the recorded clusters of both dialects."""

import random

import pytest

from sgeexpr import Request, check
from sgeexpr.checking.allocation import fit, fits
from sgeexpr.checking.conflict import smallest_conflict
from sgeexpr.checking.situation import situations
from sgeexpr.conditions import resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.views import CAPACITY, SCHEDULER
from tests.sgeexpr import answers

NUMBERS = ["0", "1", "2", "3", "0.5", "7", "100", "4G", "60G", "3T", "99:0:0"]
ODD_NUMBERS = ["-1", "inf", "nan", "-inf", "INFINITY", "1e308", "1e-320", "0x7fffffff", "1e30"]
SLOTS = ["1", "2", "3", "6", "16", "64", "999", "2-", "-4", "5-7", "3,9", "9999999", "4294967296"]
CLUSTERS = ["campus", "harbour", "gpulab"]


def draw(cluster, rng):
    """The words of a request that names only what the cluster has, so that most are not refused."""
    instances = rng.sample(cluster.instances, 2)
    offers = [*instances[0].host.values.items(), *instances[1].host.values.items()]
    offers += [*instances[0].queue.limits.items(), *cluster.global_host.values.items(), ("mem_free", "1G")]
    words, is_scoped = [], cluster.dialect.has_scopes and rng.random() < 0.5
    for name, offer in rng.sample(offers, rng.randint(0, 4)):
        complex = cluster.complexes.get(name)
        others = [f"!{offer}", "z*"] if complex.type.is_text else rng.choice([NUMBERS, NUMBERS, ODD_NUMBERS])
        if complex.requestable != "NO" and name != "slots":
            words += ["-scope", rng.choice(["global", "master", "slave"])] * is_scoped
            words += ["-l", f"{name}={rng.choice([offer, rng.choice(others)])}"]
    options = [
        (1 if is_scoped else 0.5, "-pe", rng.choice([*cluster.pes, "*"]), rng.choice(SLOTS)),
        (0.3, "-q", rng.choice([str(instances[0]), instances[1].queue.name])),
        (0.1 * (not is_scoped), "-masterq", str(instances[1])),
        (0.2 * cluster.dialect.has_scopes, "-par", rng.choice(["1", "3", "$fill_up", "$pe_slots"])),
        (0.1, "-P", rng.choice([*cluster.projects])),
        (0.1, "-now", "y"),
        (0.1, "-w", rng.choice("vpe")),
    ]
    return words + [word for chance, *option in options if rng.random() < chance for word in option]


def drawn(name, count, seed=0):
    cluster, rng = answers.cluster(name), random.Random(seed)
    return [(draw(cluster, rng), rng.choice(sorted(answers.groups(name)))) for _ in range(count)]


@pytest.mark.parametrize("name", CLUSTERS)
def test_every_suggestion_fits(name, count=150, seed=0):
    cluster, tried = answers.cluster(name), 0
    for words, user in drawn(name, count, seed):
        who = {"user": user, "groups": answers.groups(name)[user]}
        report = check(words, cluster, **who)
        assert report.verdict == check(words, cluster, explain=False, **who).verdict, words
        for suggestion in report.suggestions:
            verdict = check(suggestion.args, cluster, explain=False, **who).verdict
            assert verdict in (["now"] if report.verdict == "later" else ["now", "later"]), (user, words)
            tried += 1
    assert tried > count / 4


@pytest.mark.parametrize("view", [CAPACITY, SCHEDULER], ids=["never", "later"])
@pytest.mark.parametrize("name", CLUSTERS)
def test_a_conflict_has_nothing_to_spare(name, view, count=100, seed=1):
    cluster, tried = answers.cluster(name), 0
    for words, user in drawn(name, count, seed):
        demands = resolve(Request.parse(words), cluster)
        who = Submitter.of(cluster, user, answers.groups(name)[user], demands.request.project)
        for situation in [] if demands.refused else situations(cluster, demands, who, view):
            assert fits(situation, situation.constraints) == bool(fit(situation, situation.constraints))
            if not fits(situation, situation.constraints):
                conflict = smallest_conflict(situation)
                assert not fit(situation, conflict), words
                assert all(fit(situation, [c for c in conflict if c is not one]) for one in conflict), words
                tried += 1
    assert tried > count / 4
