"""The objects of HTCondor's `classad2` go wherever ours do, and ours go back."""

import random
import subprocess
import sys

import pytest

import classad
from classad import ClassAd, ExprTree, Pool, Value
from tests.benchmarks import ads
from tests.classad import random_ads

classad2 = pytest.importorskip("classad2")

JOB = '[Need = 4; Owner = "ada"; RequestCpus = 1; Requirements = TARGET.Cpus >= Need; Cmd = "$$(Name)"]'
SLOT = '[Name = "big"; Cpus = 8; Twice = 2 * Cpus; Requirements = TARGET.Owner == "ada"]'
AWKWARD = r"""[
    Path = "C:\\dir\\"; Lines = "a\nb"; Quoted = "say \"hi\"; ok"; Accent = "é"; 'odd = name' = 1;
    Sum = 0.30000000000000004; When = absTime("2020-01-01T00:00:00+02:00"); Span = relTime("1+02:03:04");
    Inner = [a = {1, "x", undefined}]; Nothing = undefined; Wrong = error; Test = a =?= b ? -1 : c
]"""


@pytest.fixture
def job():
    return classad2.ClassAd(JOB)


@pytest.fixture
def slot():
    return classad2.ClassAd(SLOT)


@pytest.mark.parametrize("dropped", [(), ("Path", "Lines", "Accent")])
def test_an_ad_crosses_both_ways_unchanged(dropped):
    ours, theirs = ClassAd(AWKWARD), classad2.ClassAd(AWKWARD)
    for name in dropped:
        del ours[name], theirs[name]
    assert ClassAd(theirs) == ours == theirs
    assert ClassAd(theirs)["Sum"] == classad.to_classad2(ours)["Sum"] == 0.1 + 0.2
    assert classad.to_classad2(ours) == theirs


def test_many_ads_cross_together_in_order():
    texts = [repr(ad) for ad in random_ads.ads(random.Random(0), 200)] + ["[]", AWKWARD]
    texts += map(repr, classad.parseAds(ads.slots_text(10)))
    mixed = [(ClassAd if n % 5 == 4 else classad2.ClassAd)(text) for n, text in enumerate(texts)]
    assert list(map(repr, Pool(mixed))) == [repr(ClassAd(repr(ad))) for ad in mixed]


def test_values_and_expressions():
    assert classad2.Value.Undefined == Value.Undefined == classad2.Value.Undefined
    assert Value.Undefined != classad2.Value.Error
    assert classad2.Value.Error in {Value.Error}
    ad = ClassAd(
        {"a": classad2.Value.Undefined, "b": [classad2.Value.Error], "c": classad2.ExprTree("x + 1")}
    )
    assert repr(ad) == "[ a = undefined; b = { error }; c = x + 1 ]"
    assert ad["c"] == classad2.ExprTree("x + 1") == classad.to_classad2(ad["c"])
    assert classad.to_classad2(Value.Error) is classad2.Value.Error
    assert classad.Literal(classad2.ExprTree("1 + 1")).eval() == 2
    assert classad.pretty(classad2.ExprTree("a&&b")) == "a && b"


def test_evaluating_and_matching(job, slot):
    assert ExprTree("Twice + TARGET.Need").eval(slot, job) == 20
    awkward = classad2.ClassAd(AWKWARD)
    assert repr(ExprTree("MY").eval(awkward)) == repr(ClassAd(AWKWARD))
    assert ExprTree("{Sum, Absent}[0]").eval(awkward) == 0.1 + 0.2
    assert [item.eval() for item in ExprTree("[n = 1; l = {n + Cpus, Absent}].l").eval(slot)] == [
        9,
        Value.Undefined,
    ]
    assert ClassAd(JOB).eval("Requirements", slot) is True
    assert ClassAd(JOB).symmetricMatch(slot) and not ClassAd().matches(slot)
    assert ClassAd(JOB).flatten(job.lookup("Requirements")) == ExprTree("TARGET.Cpus >= 4")
    assert ClassAd(JOB).externalRefs(job.lookup("Requirements")) == ["TARGET.Cpus"]


def test_a_pool(job, slot):
    pool = Pool([slot])
    assert pool.query(classad2.ExprTree("Twice == 16")) == pool.matches(job) == [slot]
    assert pool.analyze(job).matches == 1
    slot["Cpus"] = 2
    assert len(pool.matches(job)) == 1  # it holds a copy
    pool.advertise(slot)
    assert (len(pool), pool.matches(job), classad.to_classad2(pool)) == (1, [], [slot])
    pool.withdraw(slot)
    assert not pool


def test_every_other_function_that_takes_an_ad(job, slot):
    (match,) = classad.negotiate([job], [slot]).matches
    assert classad.claim(match, slot, job) is None
    assert classad.matched_job(job, slot)["Cmd"] == "big"
    assert classad.claimed_slot(slot, job, classad.Config(""))["State"] == "Claimed"
    assert classad.records([slot], ["Twice"]) == [{"Twice": 16}]
    assert "".join(classad.write_ads([slot])) == "".join(classad.write_ads([ClassAd(SLOT)]))
    job.update({"JobStatus": 1, "PeriodicRemove": classad2.ExprTree("Need > 1")})
    assert classad.Policy().check(job).action == "remove"
    assert classad.replay(job).events[-1].action == "remove"


def test_classad2_is_imported_only_to_make_its_objects():
    code = """
import sys, classad
classad.Pool([classad.ClassAd({"a": classad.Value.Undefined})]).query("a")
assert classad.Value.Undefined != 2 and "classad2" not in sys.modules
sys.modules["classad2"] = None
classad.to_classad2(classad.ClassAd())
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stderr.endswith("needs HTCondor's bindings: pip install 'htcondor>=25'\n")
