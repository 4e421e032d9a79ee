"""Ask the real `classad2` in another process, since some expressions crash it."""

import json
import os
import signal
import subprocess
import sys

CRASHED = "crashed"


def answer(module, case):
    """The case's tree and value, as `module` prints them."""
    try:
        tree = module.ExprTree(case["expr"])
    except module.ClassAdException:
        return "parse error"
    target = module.ClassAd(case["target"]) if "target" in case else None
    try:
        return [repr(tree), repr(tree.simplify(module.ClassAd(case["my"]), target))]
    except module.ClassAdException:  # HTCondor gave up on the whole evaluation
        return CRASHED


def real_answers(cases):
    answers = []
    while len(answers) < len(cases):
        child = subprocess.run(
            [sys.executable, "-P", __file__],
            input="".join(json.dumps(case) + "\n" for case in cases[len(answers) :]),
            capture_output=True,
            text=True,
            env={"CONDOR_CONFIG": os.devnull, "TZ": "UTC", "LC_ALL": "C"},
        )
        assert child.returncode <= 0, child.stderr
        answers += map(json.loads, child.stdout.splitlines())
        if child.returncode:
            answers.append(CRASHED)
    return answers


if __name__ == "__main__":
    import classad2
    import htcondor2  # noqa: F401 - switches classad2 to the language of a pool

    for line in sys.stdin:
        signal.alarm(20)
        print(json.dumps(answer(classad2, json.loads(line))), flush=True)
