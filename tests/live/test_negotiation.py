"""The real negotiator puts jobs where `classad.negotiate` says.

Jobs are released step by step. Each step's prediction is made from the ads as they were just before it.
"""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import classad
from tests.recorded import ROOT, WITH_POOL

CONFIG = """
UPDATE_INTERVAL = 1
NEGOTIATOR_INTERVAL = 1
MACHINE_RESOURCE_licence = 3
NUM_CPUS = 24
MEMORY = 24576
SLOT_TYPE_1 = cpus=1, memory=1024, disk=5%, licence=0
NUM_SLOTS_TYPE_1 = 8
SLOT_TYPE_2 = cpus=8, memory=8192, disk=50%, licence=3
use FEATURE : PartitionableSlot(3, cpus=4, memory=4000, disk=4%, licence=0)
use FEATURE : PartitionableSlot(4, cpus=4, memory=4096, disk=4%, licence=0)
SLOT_TYPE_4_CONSUMPTION_POLICY = true
CONSUMPTION_MEMORY = quantize(TARGET.RequestMemory, {1000})
STARTD_ATTRS = Speed
SLOT1_Speed = 1
SLOT2_Speed = 3
SLOT3_Speed = 2
RANK = ifThenElse(SlotID == 4, TARGET.Urgency ?: 0, 0)
PREEMPTION_REQUIREMENTS = MY.SlotID == 5 && RemoteUserPrio > SubmitterUserPrio * 1.2
DB_LIMIT = 3
"""
IDLE, RUNNING = 1, 2
PRIORITIES = {"alice": 500, "greedy": 500_000}

FAST = "requirements = Speed > 0\nrank = Speed"
CARVED = "requirements = SlotID == 9"
GREEDY = "accounting_group_user = greedy"
STEPS = {
    "rank order and job priority": [
        f"{FAST}\npriority = 1",
        f"{FAST}\npriority = 9",
        f"{FAST}\npriority = 5",
        f"{FAST}\npriority = 0",
        *[f"requirements = SlotID == {slot}\n{GREEDY}" for slot in (4, 5, 6)],
    ],
    "partitionable slots, custom resources and limits": [
        f"{CARVED}\nrequest_cpus = 2\nrequest_memory = 300\nrequest_licence = 2\npriority = 4",
        f"{CARVED}\nrequest_licence = 2\npriority = 3",
        f"{CARVED}\nrequest_memory = 3000\nconcurrency_limits = DB:2\npriority = 2",
        "requirements = SlotID >= 7\nrequest_disk = 1000\npriority = 1",
    ],
    "preemption, and limits already held": [
        "requirements = SlotID == 4\n+Urgency = 1",
        "requirements = SlotID == 5",
        "requirements = SlotID == 6",
        "requirements = SlotID == 8\nconcurrency_limits = db:2",
        f"{CARVED}\nrequest_memory = 4736\nrequest_licence = 1\nconcurrency_limits = db",
    ],
    "requirements that the dynamic slot fails": [
        "requirements = SlotID == 9 && Cpus >= 2\nrequest_memory = 1"
    ],
    "partitionable slots take turns, one under a consumption policy": ["requirements = SlotID >= 10"] * 2,
}


def condor(*words, text=None):
    return subprocess.run(words, input=text, capture_output=True, text=True, check=True).stdout


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.3)


def with_status(status):
    identifier = 'strcat(ClusterId, ".", ProcId)'
    return set(condor("condor_q", "-constraint", f"JobStatus == {status}", "-af", identifier).split())


def advertised():
    """Whether the collector shows each running job, and has the partitionable slot's leftovers right."""
    slots = list(classad.parseAds(condor("condor_status", "-long")))
    return {slot.get("JobId") for slot in slots} - {None} == with_status(RUNNING) and sum(
        s["Cpus"] for s in slots
    ) == 24


def predict(folder, step):
    jobs, slots = (classad.read_ads(folder / f"{step}.{kind}") for kind in ("jobs", "slots"))
    return classad.negotiate(jobs, slots, config=classad.Config(CONFIG), priorities=PRIORITIES)


def name(job):
    return f"{job['ClusterId']}.{job['ProcId']}"


def cycle_time():
    return condor("condor_status", "-negotiator", "-af", "LastNegotiationCycleTime0")


def run_step(folder, step, jobs):
    common = "executable = /bin/sleep\narguments = 900\nshould_transfer_files = NO\nrequest_memory = 100"
    for job in jobs:
        condor("condor_submit", "-", text=f"{common}\n+Step = {step}\nhold = true\n{job}\nqueue\n")
    held = condor("condor_q", "-long", "-constraint", f"Step == {step}")
    (folder / f"{step}.jobs").write_text(held.replace("JobStatus = 5", "JobStatus = 1"), encoding="utf-8")
    (folder / f"{step}.slots").write_text(condor("condor_status", "-long"), encoding="utf-8")
    expected = {name(match.job) for match in predict(folder, step).matches}
    condor("condor_release", "-constraint", f"Step == {step}")
    wait_until(lambda: with_status(RUNNING) >= expected)
    for _ in range(2):  # time for a job that we said would wait to start after all
        before = cycle_time()
        wait_until(lambda before=before: cycle_time() != before)
    wait_until(advertised)
    (folder / f"{step}.after").write_text(condor("condor_status", "-long"), encoding="utf-8")
    if with_status(IDLE):
        condor("condor_rm", "-constraint", "JobStatus == 1")


def run_in_pool(folder):
    wait_until(lambda: len(condor("condor_status", "-af", "Name").split()) == 11 and cycle_time())
    condor("condor_userprio", "-setfactor", "greedy@pool.example.org", "1000000")
    for step, jobs in enumerate(STEPS.values()):
        run_step(folder, step, jobs)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("negotiation")
    (folder / "extra").write_text(CONFIG + "NEGOTIATOR_UPDATE_AFTER_CYCLE = true\n", encoding="utf-8")
    driver = [sys.executable, "-m", __name__, folder]
    subprocess.run(
        [WITH_POOL, "--config", folder / "extra", "--", *driver], cwd=ROOT, check=True, timeout=900
    )
    return folder


def placement(slot, resources):
    return slot["SlotID"], resources["Cpus"], resources["Memory"], resources["licence"]


@pytest.mark.parametrize("step", range(len(STEPS)), ids=list(STEPS))
def test_jobs_run_where_we_predict(folder, step):
    cycle = predict(folder, step)
    jobs = {name(job) for job in classad.read_ads(folder / f"{step}.jobs")}
    after = classad.read_ads(folder / f"{step}.after")
    actual = {slot["JobId"]: placement(slot, slot) for slot in after if slot.get("JobId") in jobs}
    assert actual == {name(match.job): placement(match.slot, match.resources) for match in cycle.matches}
    assert len(cycle.unmatched) == (1, 1, 2, 1, 0)[step]


def test_both_kinds_of_preemption_took_place(folder):
    assert [match.preemption for match in predict(folder, 2).matches] == ["rank", "priority", None]


if __name__ == "__main__":
    run_in_pool(Path(sys.argv[1]))
