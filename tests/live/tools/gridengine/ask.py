"""Inside a cell: save a snapshot, then run commands and print what they said, as JSON.

    ask.py SNAPSHOT_DIR < '{"reading": [COMMAND...], "changing": [COMMAND...]}'

A command is a line for the shell. Those that change the cell run last, in order, each after a snapshot of
its own in SNAPSHOT_DIR.N.
"""

import json
import subprocess
import sys
import time

from sgeexpr.cli import main


def run(command):
    done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", errors="replace")
    return {"status": done.returncode, "stdout": done.stdout, "stderr": done.stderr}


def snapshot(folder):
    assert main(["snapshot", folder]) == 0


def settled(folder, commands):
    """The scheduler gives jobs their priorities a moment after it first sees them."""
    for _ in range(10):
        before = run("qstat -u '*'")
        snapshot(folder)
        answers = {command: run(command) for command in commands}
        if run("qstat -u '*'") == before:
            return answers
        time.sleep(1)
    sys.exit("the jobs keep changing")


if __name__ == "__main__":
    folder, questions = sys.argv[1], json.load(sys.stdin)
    results, sys.stdout = sys.stdout, sys.stderr
    answers = settled(folder, questions["reading"])
    for number, command in enumerate(questions["changing"]):
        snapshot(f"{folder}.{number}")
        answers[command] = run(command)
    snapshot(f"{folder}.{len(questions['changing'])}")
    json.dump(answers, results)
