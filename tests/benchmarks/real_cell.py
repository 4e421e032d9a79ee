"""Runs inside a cell of `busy_cluster`: load it, save a snapshot, and time the real commands.

    python -m tests.benchmarks.real_cell FOLDER < QUESTIONS > ANSWERS

The questions are a JSON object of lists of command lines. The answers have, for each list, the mean CPU
seconds of a command, with what qmaster spent on it, and what each command printed.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from sgeexpr import snapshot
from tests.benchmarks.harness import process

PATIENCE = 20  # looks at the same waiting jobs, after which they are taken not to fit


def cpu_seconds(pid):
    """What a process that is still running has used so far."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _run(*argv):
    return subprocess.check_output(argv, text=True)


def _qmaster():
    return next(
        path.parent.name for path in Path("/proc").glob("*/comm") if path.read_text() == "sge_qmaster\n"
    )


def _load(cell):
    """Start some jobs, stop the scheduler so that nothing moves, and submit the rest.

    Quotas slow the scheduler down, so they come last.
    """
    _run("qconf", "-kt", "scheduler")
    _run("sh", "-e", cell / "running.sh")
    _run("qconf", "-at", "scheduler")
    listings = [None]
    while (waiting := _run("qstat", "-u", "*", "-s", "p")) and listings.count(waiting) < PATIENCE:
        listings.append(waiting)
        time.sleep(3)
    _run("qconf", "-kt", "scheduler")
    _run("sh", "-e", cell / "waiting.sh")
    for path in sorted(cell.glob("quotas/*")):
        _run("qconf", "-Arqs", path)


def _ask(commands, qmaster):
    start = cpu_seconds(qmaster)
    runs = [process(*argv, repeat=1, stderr=subprocess.STDOUT) for argv in commands]
    seconds = (cpu_seconds(qmaster) - start + sum(run.seconds for run in runs)) / len(runs)
    return {"seconds": seconds, "outputs": [run.output for run in runs], "memory": runs[-1].memory}


if __name__ == "__main__":
    folder, questions = Path(sys.argv[1]), json.load(sys.stdin)
    _load(folder / "cell")
    snapshot.save(folder / "snapshot")
    json.dump({name: _ask(commands, _qmaster()) for name, commands in questions.items()}, sys.stdout)
