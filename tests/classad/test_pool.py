import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

import classad
from classad import ClassAd, ExprTree, Pool
from classad.columns.cache import Cache
from tests.benchmarks import ads
from tests.recorded import cases

MATCHES = [
    case
    for name in ("matches", "examples")
    for case in cases(f"htcondor/cases/{name}.jsonl")
    if "slot" in case
]


def names(found):
    return [ad["Name"] for ad in found]


def slot(name, **attributes):
    return ClassAd({"Name": name, "Requirements": True, **attributes})


@pytest.mark.parametrize("start", range(0, len(MATCHES), 25))
def test_recorded_matches_hold_in_a_pool_of_their_slots(start):
    batch = MATCHES[start : start + 25]
    slots = [ClassAd(case["slot"]) for case in batch]
    pool = Pool(slots)
    for case, own in zip(batch, slots, strict=True):
        assert any(found is own for found in pool.matches(ClassAd(case["job"]))) == case["symmetric"], case[
            "id"
        ]


def test_recorded_matches_hold_in_each_direction():
    for case in MATCHES:
        counts = Pool([ClassAd(case["slot"])]).analyze(ClassAd(case["job"])).counts
        assert counts.rejected_by_job == (not case["job_accepts_slot"]), case["id"]
        assert counts.rejecting_job == (case["job_accepts_slot"] and not case["slot_accepts_job"]), case["id"]


def test_query_gives_the_very_ads_in_order():
    slots = [slot("b", Memory=4), slot("a", Memory=1), slot("c", Memory=2.5), slot("d")]
    pool = Pool(iter(slots))
    assert [id(ad) for ad in pool.query("Memory > 2")] == [id(slots[0]), id(slots[2])]
    assert names(pool.query(ExprTree("Memory"))) == ["b", "a", "c"]
    assert names(pool.query()) == names(pool) == ["b", "a", "c", "d"]


def test_matches_come_best_rank_first_and_ties_in_order():
    ranks = {"none": None, "low": -1, "text": "9", "true": True, "high": 2.5, "nan": ExprTree('real("NaN")')}
    pool = Pool(slot(name, Speed=speed) for name, speed in ranks.items())
    job = ClassAd("[Requirements = true; Rank = Speed]")
    assert names(pool.matches(job)) == ["high", "true", "none", "text", "nan", "low"]


def test_an_empty_pool_has_no_answers():
    job = ClassAd("[Requirements = Memory > 1; Rank = 1]")
    assert Pool().query("true") == Pool().matches(job) == []
    assert Pool().analyze(job).slots == 0


@pytest.mark.parametrize("clock", ["time()", "CurrentTime"])
def test_the_clock_can_be_set(clock):
    pool = Pool(slot(f"s{n}", Due=n, Late=ExprTree(f"{clock} > Due")) for n in (10, 20, 2**40))
    assert names(pool.query("Late", now=15)) == ["s10"]
    assert names(pool.query("Late", now=datetime.fromtimestamp(5, UTC))) == []
    assert names(pool.query("Late")) == ["s10", "s20"]


def test_each_slot_draws_its_own_random_number():
    assert 0 < len(Pool(slot("s") for _ in range(200)).query("random(2) == 0")) < 200


def test_changes_to_an_ad_are_seen():
    slots = [slot(f"s{n}", Memory=n) for n in range(100)]
    pool = Pool(slots)
    assert names(pool.query("Memory > 98")) == ["s99"]
    for count in range(1, 20):  # through the point where the columns are built again
        slots[count - 1]["Memory"] = 1000
        assert len(pool.query("Memory > 98")) == count + 1


def test_advertise_adds_or_replaces_by_name():
    pool = Pool([slot("a", V=1), slot("b", V=1)])
    assert names(pool.query("V == 2")) == []
    pool.advertise(slot("c", V=2))
    pool.advertise(slot("A", V=2))
    assert names(pool.query("V == 2")) == ["A", "c"]
    assert names(pool) == ["A", "b", "c"]


def test_an_ad_without_a_name_is_known_by_itself():
    first, second = ClassAd("[V = 1]"), ClassAd("[V = 1]")
    pool = Pool([first])
    pool.advertise(first)
    pool.advertise(second)
    assert len(pool) == 2
    pool.withdraw(first)
    assert next(iter(pool)) is second


def test_replace_and_withdraw():
    pool = Pool([slot("a"), slot("b"), ClassAd('[Name = "job"; ClusterId = 7; ProcId = 0]')])
    pool.replace("a", slot("z"))
    pool.withdraw("7.0")
    pool.withdraw(slot("b"))
    assert names(pool.query()) == ["z"]
    with pytest.raises(classad.ClassAdValueError, match="no ad named 'a'"):
        pool.withdraw("a")


def test_ads_expire_unless_advertised_again():
    heard = {"LastHeardFrom": 1000}
    pool = Pool(
        [
            slot("old", **heard),
            slot("brief", ClassAdLifetime=60, **heard),
            slot("again", **heard),
            slot("ageless"),
        ]
    )
    assert names(pool.expire(now=1061)) == ["brief"]
    pool.advertise(slot("again", **heard), now=1500)
    assert names(pool.expire(now=1900)) == []
    assert names(pool.expire(now=1901)) == ["old"]
    assert names(pool.expire(now=1901, lifetime=100)) == ["again"]
    assert names(pool.query()) == ["ageless"]


def test_wrong_arguments_are_named():
    with pytest.raises(classad.ClassAdTypeError, match="not dict"):
        Pool([{"a": 1}])
    with pytest.raises(classad.ClassAdTypeError, match="not str"):
        Pool().matches("[]")
    with pytest.raises(classad.ClassAdParseError):
        Pool().query("a >")


@pytest.fixture(scope="module")
def generated():
    slots, jobs = (list(classad.parseAds(text)) for text in (ads.slots_text(100), ads.jobs_text(30)))
    return slots, jobs, [{ad["Name"] for ad in slots if job.symmetricMatch(ad)} for job in jobs]


def test_threads_share_a_pool(generated):
    slots, jobs, expected = generated
    pool = Pool(slots)
    with ThreadPoolExecutor(8) as threads:
        assert [set(names(found)) for found in threads.map(pool.matches, jobs * 2)] == expected * 2


@pytest.mark.parametrize("duplicate", [copy.copy, lambda pool: pickle.loads(pickle.dumps(pool))])
def test_a_used_pool_can_be_copied_and_pickled(generated, duplicate):
    slots, jobs, expected = generated
    pool = Pool(slots)
    pool.matches(jobs[0])
    other = duplicate(pool)
    pool.withdraw(slots[0])
    assert len(other) == len(slots)
    assert [set(names(other.matches(job))) for job in jobs] == expected


def test_the_cache_keeps_what_is_used_and_forgets_the_rest():
    cache = Cache(10_000)
    cache.put("used", 1, 100)
    for number in range(1000):
        cache.put(number, number, 100)
        assert cache.get("used") == 1
    assert 0 < sum(cache.get(number) is not None for number in range(1000)) < 50
