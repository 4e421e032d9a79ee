"""Inside a cell of the backlog cluster: ask why ann's jobs wait, follow the advice, and print what happened.

follow_advice.py < '{"follow": [JOB_NAME...], "verify": [QSUB_OPTIONS...]}'
"""

import json
import subprocess
import sys
import time

SGEEXPR = f"as-user ann {sys.executable} -m sgeexpr"


def run(command):
    return subprocess.run(
        command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True
    ).stdout


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.3)
    return bool(condition())


def numbers(options=""):
    """The numbers of the jobs that qstat lists, by their whole names."""
    lines = [line.split() for line in run(f"qstat -r -u '*' {options}").splitlines()]
    ids = (words[0] for words in lines if words and words[0].isdigit())
    return {words[2]: next(ids) for words in lines if words[:2] == ["Full", "jobname:"]}


def why(jobs=""):
    return {answer["job"]: answer for answer in json.loads(run(f"{SGEEXPR} why --format json {jobs}"))}


def verdicts(options):
    """Whether qsub -w p finds a place, and whether we do."""
    report = json.loads(run(f"{SGEEXPR} check --cluster live --format json -w p {options}"))
    return "found" in run(f"as-user ann qsub -w p -b y {options} true 2>&1"), report["verdict"] == "now"


def job_in_error():
    """A simulated host fails no job, so the last job goes to a real sge_execd on the master."""
    run("qconf -sconf | sed '/^#/d; s/^qmaster_params.*/qmaster_params none/' > $SGE_ROOT/global")
    run("qconf -Mconf $SGE_ROOT/global; qconf -aattr queue hostlist master spare.q")
    run("SGE_ND=1 /usr/lib/gridengine/sge_execd > /dev/null 2>&1 &")
    id = run("qsub -terse -b y -q spare.q@master -o /no/such/folder/log true").strip()
    wait_until(lambda: "Eqw" in run("qstat -u root"))
    return why(id)[id]


if __name__ == "__main__":
    asked, ids, answers = json.load(sys.stdin), numbers(), why()
    results = {"answers": {name: answers[id] for name, id in ids.items() if id in answers}}
    results["verified"] = {options: verdicts(options) for options in asked["verify"]}
    for name in asked["follow"]:
        for command in answers[ids[name]]["advice"]:
            run(f"as-user ann {command}")
    wait_until(lambda: numbers("-s r").keys() >= set(asked["follow"]))
    results["started"] = list(numbers("-s r"))
    run(f"qdel {ids['short']}")
    wait_until(lambda: "short" not in numbers() and "qname" in run(f"qacct -j {ids['short']}"))
    results["deleted"] = why(ids["short"])[ids["short"]]
    results["error"] = job_in_error()
    json.dump(results, sys.stdout)
