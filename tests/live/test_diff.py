"""Changes of each kind are made in a real cell, in turn. `diff` predicts what qsub -w v then says."""

import json
import subprocess
import sys

import pytest

from tests.recorded import CAMPUS, TOOLS, WITH_CELL

# qconf's options that show an object, what to replace in it, and the option that loads it.
CHANGES = {
    "a queue's limit": ("-sq all.q", "48:00:00", "24:00:00", "-Mq"),
    "a queue's PEs": ("-sq mpi.q", " mpi_4", "", "-Mq"),
    "a host's values": ("-se bigmem2", "h_vmem=2T", "h_vmem=1000G", "-Me"),
    "a host group": ("-shgrp @rack3", r" ?node(18|19)\S*", "", "-Mhgrp"),
    "a complex": ("-sc", r"(?m)^(cuda .*)YES", r"\1NO", "-Mc"),
    "a quota": ("-srqs", "gpu=4", "gpu=2", "-Mrqs"),
    "an access list": ("-su gpu_users", "alice,", "", "-Mu"),
    "a PE": ("-sp smp", "999", "8", "-Mp"),
    "more for a host": ("-se gpu01", "os=ubuntu_22.04", "os=rocky_10", "-Me"),
}
REQUESTS = [
    ("alice", "-q all.q -l h_rt=36:00:00"),
    ("alice", "-q all.q -l h_rt=20:00:00"),
    ("alice", "-pe mpi_4 8"),
    ("alice", "-pe mpi 40"),
    ("alice", "-pe smp 16"),
    ("alice", "-l highmem,h_vmem=1500G"),
    ("alice", "-l highmem,h_vmem=500G"),
    ("alice", "-q all.q@node18"),
    ("alice", "-l h=node19"),
    ("alice", "-l cuda=7.5"),
    ("alice", "-l gpu=4"),
    ("alice", "-q gpu.q -l gpu=1"),
    ("carol", "-q gpu.q -l gpu=1"),
    ("carol", "-l os=rocky_10"),
]


@pytest.fixture(scope="module")
def cell():
    command = [WITH_CELL, CAMPUS, "--", sys.executable, TOOLS / "gridengine/try_changes.py"]
    asked = json.dumps({"changes": list(CHANGES.values()), "requests": REQUESTS})
    return dict(
        zip(CHANGES, json.loads(subprocess.check_output(command, input=asked, text=True)), strict=True)
    )


@pytest.mark.parametrize("name", CHANGES)
def test_diff_predicts_which_requests_qsub_then_judges_otherwise(cell, name):
    result, runs = cell[name], ("now", "later")
    verdicts = zip(REQUESTS, result["before"], result["after"], strict=True)
    real = {request: after for request, before, after in verdicts if before != after}
    predicted = {
        (each["user"], each["request"]): each["after"] in runs
        for each in result["predicted"]["impact"]
        if (each["before"] in runs) != (each["after"] in runs)
    }
    assert predicted == real != {}


@pytest.mark.parametrize("name", CHANGES)
def test_a_dump_after_the_change_shows_what_was_predicted(cell, name):
    def essence(result):
        changes = [(each["name"], each["field"], len(each["removed"])) for each in result["changes"]]
        return changes, [(each["request"], each["lost"], each["gained"]) for each in result["impact"]]

    assert essence(cell[name]["happened"]) == essence(cell[name]["predicted"])
