"""A whole move: a real cell's snapshot gives the pool its configuration, and the shims their dump."""

import contextlib
import subprocess
import sys

import pytest

from bridge.cli import main
from tests.live.shims.running import in_pool
from tests.recorded import DATA, WITH_CELL

SNAPSHOT = """set -e
qconf -sq all.q | sed 's/^qname.*/qname brief.q/; s/^h_rt.*/h_rt 0:0:5/; s/^seq_no.*/seq_no 5/' >brief.q
qconf -Aq brief.q
"$0" -m sgeexpr snapshot dump
"""
QUICK = "POLLING_INTERVAL = 2\n"
SESSION = """
export SGEEXPR_CLUSTER=dump
qsub -l h_rt=60 -q brief.q -w e -b y true 2>refused
qsub -sync y -N overdue -q brief.q -cwd -o overdue.log -b y 'echo $QUEUE; sleep 900' 2>ended
qacct -j overdue | grep -E '^(qname|failed|exit_status)' >record
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moved")
    cell = [WITH_CELL, DATA / "gridengine/single", "--", "sh", "-c", SNAPSHOT, sys.executable]
    subprocess.run(cell, cwd=folder, check=True)
    with contextlib.chdir(folder):
        assert main(["config", "--cluster", "dump", "--output", "condor"]) == 0
    files = ("central-manager.conf", "hosts/pool.example.org.conf")
    in_pool(folder, SESSION, "".join((folder / "condor" / name).read_text() for name in files) + QUICK)
    return folder


def test_a_job_that_no_queue_could_run_is_refused(folder):
    assert (folder / "refused").read_text().endswith("error: no suitable queues\nExiting.\n")


def test_a_job_is_killed_at_the_time_limit_of_its_queue(folder):
    assert (folder / "overdue.log").read_text() == "brief.q\n"
    assert (folder / "ended").read_text().endswith("exited because of signal SIGKILL\n")
    record = [line.split()[:2] for line in (folder / "record").read_text().splitlines()]
    assert record == [["qname", "brief.q"], ["failed", "37"], ["exit_status", "137"]]
