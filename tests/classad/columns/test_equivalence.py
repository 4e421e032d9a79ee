"""The column path gives what the plain evaluator gives."""

import random

import numpy as np
import pytest

from classad import ClassAd, ExprTree, Pool
from classad.columns.cache import Context
from classad.columns.column import UNKNOWN
from classad.columns.scan import Columns, Scan, rank_of
from classad.columns.walk import Walk
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.runtime.operators import BINARY, truth
from classad.runtime.values import to_node
from classad.syntax.nodes import Literal
from tests.classad import random_ads

NOW = 1_700_000_000


def plain_matches(slots, job, now):
    found = [slot for slot in slots if job.symmetricMatch(slot, now=now)]
    return sorted(
        found, key=lambda slot: -rank_of(evaluate_attribute("rank", job.entries, slot.entries, now))
    )


def plain_query(slots, constraint, now):
    return [slot for slot in slots if truth(evaluate(constraint.node, slot.entries, None, now)) is True]


def identities(ads):
    return list(map(id, ads))


def check_values(columns, text, job, in_job, now=NOW):
    node = ExprTree(text).node
    found = Scan(columns, job and job.entries, now).values(node, np.arange(len(columns.ads)), in_job=in_job)
    for slot, value in zip(columns.ads, found, strict=True):
        my, target = (job.entries, slot.entries) if in_job else (slot.entries, job and job.entries)
        assert to_node(value) == to_node(evaluate(node, my, target, now)), (text, in_job, slot, job)


@pytest.mark.parametrize("seed", range(10))
def test_every_value_is_the_evaluators(seed):
    rng = random.Random(seed)
    columns = Columns(random_ads.ads(rng, 40))
    jobs = random_ads.ads(rng, 3)
    for _ in range(12):
        text = random_ads.expression(rng, 3)
        check_values(columns, text, None, in_job=False)
        for job in jobs:
            check_values(columns, text, job, in_job=rng.random() < 0.5, now=NOW + rng.randrange(2))


@pytest.mark.parametrize("seed", range(10))
def test_queries_and_matches_while_ads_change(seed):
    rng = random.Random(seed)
    slots, jobs = random_ads.ads(rng, 70), random_ads.ads(rng, 6)
    pool = Pool(slots)
    for job in jobs * 2:
        now = NOW + rng.randrange(2)
        constraint = ExprTree(random_ads.expression(rng, 2))
        assert identities(pool.query(constraint, now=now)) == identities(plain_query(slots, constraint, now))
        assert identities(pool.matches(job, now=now)) == identities(plain_matches(slots, job, now))
        changed, name = (
            rng.choice([job, *rng.sample(slots, 3)]),
            rng.choice((*random_ads.NAMES, "Requirements")),
        )
        if rng.random() < 0.3:
            place, newcomer = rng.randrange(len(slots)), random_ads.ads(rng, 1)[0]
            pool.replace(slots[place], newcomer)
            slots[place] = newcomer
        elif rng.random() < 0.2:
            pool.withdraw(slots[0])
            pool.advertise(slots[0])
            slots.append(slots.pop(0))
        elif rng.random() < 0.3:
            changed.pop(name, None)
        else:
            changed[name] = ExprTree(random_ads.expression(rng, 1))


@pytest.mark.parametrize("seed", range(10))
def test_conditions_and_nested_ads_for_jobs_that_are_nearly_alike(seed):
    rng = random.Random(seed)
    slots, jobs = random_ads.with_devices(rng, 50), random_ads.like_jobs(rng, 12)
    columns = Columns(slots)
    for job in jobs:
        now = NOW + rng.randrange(2)
        check_holds(columns, job, now)
        check_values(columns, rng.choice(random_ads.JOB_COUNTS), job, in_job=True, now=now)
        check_values(columns, rng.choice(random_ads.SLOT_COUNTS), job, in_job=False, now=now)
        row, key = rng.randrange(len(slots)), rng.choice(("a", "b", "devices"))
        slots[row][key] = ExprTree("{first}" if key == "devices" else rng.choice(random_ads.NUMBERS))
        columns.changed(row, [key])


def check_holds(columns, job, now):
    found = Scan(columns, job.entries, now).holds("requirements")
    assert found.tolist() == [job.matches(slot, now=now) for slot in columns.ads]


@pytest.mark.parametrize("seed", range(5))
def test_a_first_query_which_narrows_term_by_term(seed):
    rng = random.Random(seed)
    slots = random_ads.ads(rng, 60)
    for _ in range(15):
        terms = (f"({random_ads.expression(rng, 1)}) =!= {rng.choice(('false', '0'))}" for _ in range(3))
        constraint = ExprTree(" && ".join(terms))
        found = Pool(slots).query(constraint, now=NOW)
        assert identities(found) == identities(plain_query(slots, constraint, NOW))


def test_counting_nested_ads_evaluates_none_of_them_alone(monkeypatch):
    monkeypatch.setattr("classad.columns.walk.Sample", None)
    slots = [ClassAd(f"[Gpus = {{One, [Mb = 5]}}; One = [Mb = {n}]; Spare = 2]") for n in range(9)]
    job = ClassAd("[Wish = Mb + Spare > TARGET.Least; Least = 6]")
    check_values(Columns(slots), "countMatches(MY.Wish, TARGET.Gpus)", job, in_job=True)
    check_values(Columns(slots), "countMatches(TARGET.Wish, {One, Missing})", job, in_job=False)


@pytest.mark.parametrize("symbol", BINARY)
def test_each_operator_on_awkward_values(symbol):
    texts = (*random_ads.NUMBERS, *random_ads.EDGES, *random_ads.OTHERS)
    values = [to_node(evaluate(ExprTree(text).node, {})) for text in texts]
    scalars = [value for value in values if isinstance(value, Literal)]
    pairs = Columns([ClassAd({"a": left, "b": right}) for left in scalars for right in scalars])
    check_values(pairs, f"a {symbol} b", None, in_job=False)
    singles = Columns([ClassAd({"a": value}) for value in scalars])
    for value in scalars:
        for text in (f"a {symbol} b", f"b {symbol} a", f"-(a {symbol} b) * 1.0"):
            check_values(singles, text, ClassAd({"b": value}), in_job=False)


@pytest.mark.parametrize(
    "text",
    [
        "Memory - RequestMemory > Cpus * 2 && Start",
        'regexp("1$", Name) || member(Cpus, {1, 2})',
        "countMatches(Capability > RequestMemory / 100, Gpus) > 0",
        "time() - Memory > 5 ? Gpus[0].Capability : (Missing ?: Cpus)",
    ],
)
def test_everyday_expressions_need_no_ad_evaluated_alone(text):
    slots = [
        ClassAd(
            f'[Name = "n{n}"; Memory = {n * 100}; Cpus = {n % 4}; Gpus = {{[Capability = {n % 3}]}};'
            f" Start = TARGET.RequestMemory < {n * 7}]"
        )
        for n in range(50)
    ]
    columns, job = Columns(slots), ClassAd("[RequestMemory = 150]")
    answer = Walk(Context(columns.caches, job.entries, NOW, {})).answer(
        ExprTree(text).node, columns.table, False
    )
    assert answer is not UNKNOWN
    assert not answer.has_unknown
    check_values(columns, text, job, in_job=False)


@pytest.mark.parametrize(
    "attributes",
    [
        {"a0": "1", **{f"a{n}": f"a{n - 1} + a{n - 1}" for n in range(1, 61)}, "top": "a60"},
        {
            "a0": '"xy"',
            **{f"a{n}": f"strcat(a{n - 1}, a{n - 1})" for n in range(1, 61)},
            "top": "isError(a60)",
        },
        {"a0": "1", **{f"a{n}": f"a{n - 1} + n" for n in range(1, 3000)}, "top": "isError(a2999)"},
        {"top": 'eval("top")'},
        {"top": "ifThenElse(n > 5, 0, " * 165 + "n" + ")" * 165},
        {"top": " || ".join(f"n == {n * 2}" for n in range(2_000))},
    ],
    ids=["doubling sum", "doubling string", "long chain", "eval of itself", "deep", "wide"],
)
def test_limits_are_the_evaluators(attributes):
    shared = ClassAd({name: ExprTree(text) for name, text in attributes.items()})
    slots = [shared.copy() for _ in range(3)]
    for number, slot in enumerate(slots):
        slot["n"] = number
    check_values(Columns(slots), "top", None, in_job=False)
