"""Our answer to a case, in the form in which HTCondor's are recorded."""

import classad
from classad.syntax.unparse import unparse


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


def recorded_answer(case):
    return {key: case[key] for key in ("values", "jobs", "refused") if key in case}
