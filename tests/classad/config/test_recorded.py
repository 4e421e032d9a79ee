"""Configuration and submit files against the recorded answers of condor_config_val and condor_submit."""

import pytest

import classad
from classad.syntax.unparse import unparse
from tests.recorded import cases

CASES = [
    case
    for name in ("macros", "examples")
    for case in cases(f"htcondor/cases/{name}.jsonl")
    if "query" in case
]


def old_text(job, name):
    return unparse(job.lookup(name).node, old=True).lstrip() if name in job else None


def answer(case):
    env = case.get("env", {})
    try:
        config = classad.Config(case.get("config", ""), env=env)
        if "submit" not in case:
            return {"values": {name: config.get(name) for name in case["query"]}}
        jobs = classad.Submit(f"executable = /bin/true\n{case['submit']}\n", config, env=env).jobs
    except classad.ClassAdParseError:
        return {"refused": True}
    return {"jobs": [{name: old_text(job, name) for name in case["query"]} for job in jobs]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_recorded_case(case):
    assert answer(case) == {key: case[key] for key in ("values", "jobs", "refused") if key in case}
