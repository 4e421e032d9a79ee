"""Fresh questions to the real qsub, and the requests that we suggest."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.recorded import CAMPUS, DATA, TOOLS, WITH_CELL, cases
from tests.sgeexpr import answers
from tests.sgeexpr.checking.test_never import FIXED_LIMITS, FORMULAS


def record(cluster, questions):
    command = [sys.executable, TOOLS / "gridengine/record.py", "verify", DATA / "gridengine" / cluster]
    text = "".join(json.dumps(question) + "\n" for question in questions)
    return [json.loads(line) for line in subprocess.check_output(command, input=text, text=True).splitlines()]


def test_fresh_questions_about_harbour():
    command = [
        sys.executable,
        TOOLS / "gridengine/questions.py",
        "verify",
        "77",
        "40",
        DATA / "gridengine/harbour",
    ]
    questions = [json.loads(line) for line in subprocess.check_output(command, text=True).splitlines()]
    for case in record("harbour", [question for question in questions if "-pe" not in question["args"]]):
        assert answers.differences(answers.verify, "harbour", case) == {}, case["args"]


@pytest.mark.parametrize("quotas", [True, False], ids=["serial", "parallel"])
def test_qsub_accepts_what_we_suggest(quotas):
    """With quotas in force, qsub judges parallel jobs at random."""
    hopeless = [
        case
        for case in cases("gridengine/cases/verify.jsonl")
        if case["result"] == "no_suitable_queue" and case["quotas"] == quotas
    ]
    asked = [
        [case["user"], suggestion.args]
        for case in hopeless
        for suggestion in answers.report("campus", case, "-w", "v", explain=True).suggestions
    ]
    script = "" if quotas else "qconf -drqs $(qconf -srqsl | paste -sd,) >/dev/null 2>&1\n"
    for user, args in asked:
        command = shlex.join(["as-user", user, "qsub", *args, "true"])
        script += f"{command} >/dev/null 2>&1 && echo accepted || echo {shlex.quote(command)}\n"
    printed = subprocess.check_output([WITH_CELL, CAMPUS, "--", "sh"], input=script, text=True)
    assert len(asked) >= len(hopeless)
    assert [line for line in printed.splitlines() if not line.startswith("Your job")] == ["accepted"] * len(
        asked
    )


def test_quota_formulas_are_as_the_unit_tests_have_them():
    script = "qconf -drqs $(qconf -srqsl | paste -sd,) >/dev/null 2>&1; cd $(mktemp -d)\n"
    for rule, args, _, _ in FORMULAS + FIXED_LIMITS:
        script += f"printf '{{\\nname cores\\nenabled TRUE\\nlimit %s\\n}}\\n' {shlex.quote(rule)} > rule\n"
        script += "qconf -Arqs rule >/dev/null\n"
        for mode in "vp":
            command = shlex.join(["as-user", "alice", "qsub", "-w", mode, *args.split(), "-b", "y", "true"])
            script += f"(cd /; {command}) >/dev/null 2>&1 && echo True || echo False\n"
        script += "qconf -drqs cores >/dev/null 2>&1\n"
    printed = subprocess.check_output([WITH_CELL, CAMPUS, "--", "sh"], input=script, text=True)
    assert printed.split() == [str(answer) for case in FORMULAS + FIXED_LIMITS for answer in case[2:]]
