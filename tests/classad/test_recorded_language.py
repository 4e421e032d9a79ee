"""The answers that the real HTCondor gave to expressions and matches."""

import itertools

import pytest

import classad
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse
from tests.classad.answers import typed
from tests.classad.utc import in_utc  # noqa: F401
from tests.known_differences import KNOWN
from tests.recorded import cases

EXAMPLES = [{**case, "group": "example"} for case in cases("htcondor/cases/examples.jsonl")]
EXPRESSIONS = [case for case in cases("htcondor/cases/expressions.jsonl") + EXAMPLES if "expr" in case]
MATCHES = [case for case in cases("htcondor/cases/matches.jsonl") + EXAMPLES if "job" in case]


def answers(case):
    old = case.get("syntax") == "old"
    try:
        my = classad.ClassAd(case.get("my"))
        target = classad.ClassAd(case["target"]) if "target" in case else None
        tree = classad.ExprTree(parse(case["expr"], old=old, remark=old))
    except classad.ClassAdParseError:
        return {"result": {"type": "parse_error"}}
    found = {
        "result": typed(classad, tree, repr(tree) if old else case["expr"], my, target),
        "unparsed": repr(tree),
        "unparsed_old": unparse(tree.node, old=True),
    }
    if case["expr"] in KNOWN["ClassAd expressions"]:  # only its text differs
        del found["unparsed"]
    if "flattened" in case:
        found |= {"internal_refs": my.internalRefs(tree), "external_refs": my.externalRefs(tree)}
    return {field: value for field, value in found.items() if case.get(field) is not None}


@pytest.mark.parametrize("group", sorted({case["group"] for case in EXPRESSIONS}))
def test_expressions(group):
    for case in EXPRESSIONS:
        if case["group"] == group:
            found = answers(case)
            assert found == {field: case[field] for field in found}, case["expr"]


def test_flattening_keeps_the_value_whatever_the_missing_names_become():
    flattened = [case for case in EXPRESSIONS if "flattened" in case]
    assert len(flattened) > 300
    for case, value in itertools.product(flattened, (None, 3, True, "x")):
        my, tree = classad.ClassAd(case["my"]), classad.ExprTree(case["expr"])
        flat = classad.ClassAd({"flat": my.flatten(tree)}).lookup("flat")
        target = classad.ClassAd(dict.fromkeys(["gone", "t", "q", "w", "f", "x", "Memory"], value))
        before, after = (typed(classad, side, repr(side), my, target) for side in (tree, flat))
        assert (before["type"], before.get("value")) == (after["type"], after.get("value")), case["expr"]


def test_matches():
    assert len(MATCHES) > 400
    for case in MATCHES:
        job, slot = classad.ClassAd(case["job"]), classad.ClassAd(case["slot"])
        found = {
            "job_accepts_slot": slot.matches(job),
            "slot_accepts_job": job.matches(slot),
            "symmetric": job.symmetricMatch(slot),
        }
        for (side, my, target), name in itertools.product(
            [("job", job, slot), ("slot", slot, job)], ["requirements", "rank"]
        ):
            found[f"{side}_{name}"] = (
                typed(classad, my.lookup(name), f"MY.{name}", my, target) if name in my else None
            )
        assert found == {field: case[field] for field in found}, case["id"]
