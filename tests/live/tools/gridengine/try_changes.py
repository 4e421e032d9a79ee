"""Inside a cell: predict what each change does, make it, and print the prediction beside qsub's answers.

try_changes.py < '{"changes": [[SHOW, OLD, NEW, OPTION]...], "requests": [[USER, QSUB_OPTIONS]...]}'

SHOW are the options with which qconf prints an object. OLD is a regular expression to replace in it.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import sgeexpr
from sgeexpr.cluster import SubmittedJob

FILE = Path(os.environ["SGE_ROOT"], "change")


def output(*words):
    env = {**os.environ, "SGE_SINGLE_LINE": "1"}
    return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env).stdout


def fits(user, options):
    return "verification: found" in output(
        "as-user", user, "qsub", "-w", "v", "-b", "y", *options.split(), "true"
    )


def tried(before, requests, show, old, new, option):
    shown = output("qconf", *show.split())
    if option == "-Me":  # which refuses what the host itself reports
        shown = re.sub(r"(?m)^(load_values|processors) .*\n", "", shown)
    FILE.write_text(re.sub(old, new, shown))
    jobs = [SubmittedJob(sgeexpr.Request.parse(options), user, ()) for user, options in requests]
    predicted = sgeexpr.diff(before, before.updated(FILE), jobs)
    was = [fits(*each) for each in requests]
    subprocess.run(["qconf", option, FILE], check=True, stdout=sys.stderr)
    after = sgeexpr.Cluster.live()
    result = {
        "predicted": predicted.to_dict(),
        "happened": sgeexpr.diff(before, after, jobs).to_dict(),
        "before": was,
        "after": [fits(*each) for each in requests],
    }
    return after, result


if __name__ == "__main__":
    asked, results = json.load(sys.stdin), []
    output("qconf", "-drqs", "user_slots")  # under a quota on slots, qsub judges parallel jobs at random
    cluster = sgeexpr.Cluster.live()
    for change in asked["changes"]:
        cluster, result = tried(cluster, asked["requests"], *change)
        results.append(result)
    json.dump(results, sys.stdout)
