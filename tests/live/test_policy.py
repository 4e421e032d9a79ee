"""Policies, slot ads and the example hook, in a real pool."""

import re
import subprocess
import sys

import pytest

import classad
from tests.recorded import ROOT, WITH_POOL

EXAMPLES = ROOT / "docs/examples"

CONFIG = """
CHECKFILE_HOOK_UPDATE_JOB_INFO = {hook}
SLOW_HOOK_PREPARE_JOB = {slow}
STARTER_INITIAL_UPDATE_INTERVAL = 1
STARTER_UPDATE_INTERVAL = 1
SHADOW_QUEUE_UPDATE_INTERVAL = 1
PERIODIC_EXPR_INTERVAL = 1
PERIODIC_EXPR_TIMESLICE = 0.9

SYSTEM_PERIODIC_HOLD_NAMES = Big
SYSTEM_PERIODIC_HOLD_Big = Size > 10
SYSTEM_PERIODIC_HOLD_Big_REASON = strcat("size ", Size)
SYSTEM_PERIODIC_HOLD_Big_SUBCODE = Size
SYSTEM_PERIODIC_HOLD = Size > 5
SYSTEM_PERIODIC_REMOVE = Size < 0
SYSTEM_PERIODIC_REMOVE_NAMES = Odd
SYSTEM_PERIODIC_REMOVE_Odd = Odd  is  true
SYSTEM_PERIODIC_VACATE = Restless

POLLING_INTERVAL = 1
GREEDY = Greedy =?= true
use POLICY : Hold_If_Memory_Exceeded, Want_Hold_If(GREEDY, 7, asks for too much)

NUM_CPUS = 12
SLOT_TYPE_2 = c=9, mem=50%, disk=auto
SLOT_TYPE_3 = 1/12
NUM_SLOTS_TYPE_3 = 1
MACHINE_RESOURCE_licence = 25
Rack = "r1"
SLOT2_Rack = "r2"
Sum = 1 + $(HOUR)
Typed = 7
SLOT_TYPE_3_Rack = "r3"
SLOT_TYPE_3_NAME_PREFIX = tiny
STARTD.Own = "startd"
STARTD_ATTRS = $(STARTD_ATTRS) Rack, Own
STARTD_EXPRS = Sum
SLOT_TYPE_2_STARTD_ATTRS = Typed
START = ($(START)) && Project =!= "banned"
SLOT_TYPE_3_START = false
RANK = Owner == "nobody"
"""
SLOT_ATTRIBUTES = [
    "Name",
    "SlotID",
    "SlotType",
    "SlotTypeID",
    "PartitionableSlot",
    "Cpus",
    "Memory",
    "licence",
    "TotalSlotlicence",
    "TotalMemory",
    "TotalSlots",
    "Rack",
    "Own",
    "Sum",
    "Typed",
    "Start",
    "Rank",
    "SlotWeight",
    "MachineResources",
]

WAITS = "requirements = false\n"
PERIODIC = [
    WAITS + commands
    for commands in (
        "periodic_hold = true",
        'periodic_hold = 2\nperiodic_hold_reason = strcat("n=", NumJobStarts)\nperiodic_hold_subcode = 6 * 7',
        'periodic_hold = JobStatus =?= 1\nperiodic_hold_reason = ""\nperiodic_hold_subcode = "x"',
        "periodic_hold = 0.5",
        "periodic_hold = 1.5\nperiodic_hold_reason = 3\nperiodic_hold_subcode = 2.9",
        "periodic_hold = Missing > 1",
        "periodic_hold = error",
        'periodic_hold = "true"',
        "periodic_remove = true",
        "periodic_hold = true\nperiodic_remove = true",
        "periodic_hold = NumHolds =?= undefined\nperiodic_release = true",
        "periodic_hold = (NumHolds ?: 0) < 2\nperiodic_release = HoldReasonCode == 3",
        "hold = true\nperiodic_release = true",
        "hold = true\nperiodic_hold = true\nperiodic_hold_subcode = 1",
        "+Size = 7",
        "+Size = 20",
        "+Size = 20\nperiodic_hold = true",
        "+Size = -1",
        "+TimerRemove = 1",
        "+TimerRemove = Missing\nperiodic_hold = true",
        "+Odd = true",
    )
]
ONE_START = "requirements = NumJobStarts == 0\n"
BEGUN = "JobStatus == 2 && JobCurrentStartExecutingDate > 0"
RUNNING = [  # commands, shell script, timeline
    ("on_exit_hold = ExitCode != 0\non_exit_hold_subcode = ExitCode", "exit 3", "+0 start\n+1 exit 3"),
    ('on_exit_hold = ExitBySignal\non_exit_hold_reason = "killed"', "kill -9 $$", "+0 start\n+1 signal 9"),
    ("on_exit_hold = Missing\non_exit_remove = Missing", "exit 0", "+0 start\n+1 exit 0"),
    ("max_retries = 1", "exit 1", "+0 start\n+1 exit 1\n+1 start\n+1 exit 1"),
    ("on_exit_hold = true\nperiodic_hold = ExitCode =?= 2", "exit 2", "+0 start\n+1 exit 2"),
    # If the duration had to be passed, and not only reached, periodic_hold would come a second before it.
    ("allowed_job_duration = 10\nperiodic_hold = time() - ShadowBday >= 10", "sleep 99", "+0 start"),
    ("periodic_hold = RemoteWallClockTime > 10", "sleep 99", "+0 start"),
    # The hook delays the program: HTCondor overlooks one that starts in the same second as its shadow.
    ('allowed_execute_duration = 5\n+HookKeyword = "Slow"', "sleep 99", "+0 start"),
    (f"{ONE_START}periodic_vacate = {BEGUN}\nperiodic_hold = {BEGUN}", "sleep 99", "+0 start"),
    ("+TimerRemove = Missing", "sleep 99", "+0 start"),
    (f"+Restless = true\nperiodic_hold = {BEGUN}", "sleep 99", "+0 start"),
    ("+Greedy = true", "sleep 99", "+0 start"),
]
HUNG = """
+CheckfileRegexp = "^error:"
+CheckfileRegexpModifier = "i"
+CheckfileDataRegexp = "^Percent Complete: (\\d+)"
+CheckfileDataAttributeName = "JobPercentComplete"
TIMEOUT = 3
QUIET = time() - CheckfileLastModifiedTime
periodic_hold = $(periodic_hold) && JobPercentComplete =!= undefined
periodic_release = false
queue
"""
OUTCOME = [
    "JobStatus",
    "HoldReason",
    "HoldReasonCode",
    "HoldReasonSubCode",
    "LastHoldReasonCode",
    "RemoveReason",
    "ReleaseReason",
    "NumJobStarts",
]

# Waits until each job has reached the state that we predict, or for a minute.
IN_THE_POOL = """
echo "$PATH" >path
until [ "$(condor_status -af Name | wc -l)" -ge 4 ]; do sleep 0.3; done
condor_status -long >slots
for file in *.sub; do condor_submit -terse "$file" >/dev/null || exit; done
for attempt in $(seq 60); do
    sleep 1
    for tool in condor_q condor_history; do
        $tool -af Case JobStatus 'NumJobStarts ? NumJobStarts : NumHolds'
    done >state
    [ "$attempt" -gt 3 ] && [ -z "$(grep -vxFf state predicted)" ] && break
done
{ condor_q -long; condor_history -long; } >jobs
cp "$CONDOR_CONFIG" config
"""


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def predict(path, timeline, config):
    (job,) = classad.Submit.load(path, config).jobs
    now = job["QDate"]
    return classad.replay(job, timeline, classad.Policy(config), now=now, until=now + 30).job


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    """The folder that the pool has written to, and what we predict of each job."""
    folder = tmp_path_factory.mktemp("pool")
    run_example = f"exec {sys.executable} {EXAMPLES / 'hook_checkfile.py'}"
    hook = script(folder / "hook", f"export PATH=$(cat {folder}/path)\n{run_example}")
    slow = script(folder / "slow", "cat >/dev/null; sleep 2")
    (folder / "extra").write_text(CONFIG.format(hook=hook, slow=slow), encoding="utf-8")
    config = classad.Config.load(folder / "extra")
    predicted = {}
    for number, (commands, body, timeline) in enumerate([(c, "", "") for c in PERIODIC] + RUNNING):
        program = script(folder / f"{number}.sh", body)
        path = folder / f"{number}.sub"
        path.write_text(f"executable = {program}\n+Case = {number}\n{commands}\nqueue\n", encoding="utf-8")
        predicted[number] = predict(path, timeline, config)
    script(
        folder / "simulate.sh", r'printf "Percent Complete: 5\nERROR: x\nPercent Complete: 42\n"; sleep 99'
    )
    example = (EXAMPLES / "hang.sub").read_text(encoding="utf-8").replace("queue\n", "+Case = -1" + HUNG)
    (folder / "hang.sub").write_text(example, encoding="utf-8")
    states = [
        f"{number} {job['JobStatus']} {job['NumJobStarts'] or job.get('NumHolds', 'undefined')}\n"
        for number, job in predicted.items()
    ]
    (folder / "predicted").write_text("".join(states) + "-1 5 1\n", encoding="utf-8")
    command = [WITH_POOL, "--config", folder / "extra", "--", "sh", "-c", IN_THE_POOL]
    subprocess.run(command, cwd=folder, check=True, timeout=300)
    return folder, predicted


def real_job(folder, case):
    return next(job for job in classad.read_ads(folder / "jobs") if job["Case"] == case)


@pytest.mark.parametrize("case", range(len(PERIODIC) + len(RUNNING)))
def test_the_schedd_does_what_we_predict(pool, case):
    folder, predicted = pool
    # The schedd may count one hold of a running job several times, while the shadow is still leaving.
    names = OUTCOME + ["NumHolds", "NumHoldsByReason"] * (case < len(PERIODIC))
    ours, real = (
        {name: job.get(name) or None for name in names} for job in (predicted[case], real_job(folder, case))
    )
    real["HoldReason"] = real["HoldReason"] and re.sub(r"^Error from slot\S+: ", "", real["HoldReason"])
    assert ours == real


def test_the_example_hook_gets_a_hung_job_held(pool):
    job = real_job(pool[0], -1)
    assert (job["HoldReason"], job["HoldReasonSubCode"]) == ("No output for 3 seconds", 54321)
    assert (job["JobPercentComplete"], job["CheckfileRegexpFound"], job["CheckfileSize"]) == (42, True, 50)


SUSPENDED = """
executable = /bin/sleep
arguments = 600
periodic_vacate = JobStatus == 7
periodic_hold = JobStatus == 7
log = events
queue
"""
SUSPEND_AND_WAIT = """
condor_submit -terse job.sub
until grep -q "Job executing" events; do sleep 0.3; done
until grep -qE "Job was (suspended|evicted|held)" events; do condor_suspend -all; sleep 1; done
until grep -qE "Job was (evicted|held)" events; do sleep 0.3; done
"""


def test_a_suspended_job_is_vacated_before_it_can_be_held(tmp_path):
    """The event log shows it, since HTCondor 23.9 leaves the evicted job's JobStatus at 7."""
    (tmp_path / "job.sub").write_text(SUSPENDED, encoding="utf-8")
    (tmp_path / "extra").write_text("PERIODIC_EXPR_INTERVAL = 1\n", encoding="utf-8")
    command = [WITH_POOL, "--config", tmp_path / "extra", "--", "sh", "-c", SUSPEND_AND_WAIT]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    events = re.findall(r"Job was (\w+)", (tmp_path / "events").read_text(encoding="utf-8"))
    (job,) = classad.Submit(SUSPENDED).jobs
    job["JobStatus"] = 7
    assert (classad.Policy().check(job).action, events[:2]) == ("vacate", ["suspended", "evicted"])


def test_the_startd_advertises_the_slots_that_we_make_of_its_configuration(pool):
    def summary(slots):
        return [{name: repr(slot.lookup(name)) for name in SLOT_ATTRIBUTES if name in slot} for slot in slots]

    folder = pool[0]
    config = classad.Config.load(folder / "config", env={"_CONDOR_FULL_HOSTNAME": "pool.example.org"})
    assert summary(config.slots()) == summary(classad.read_ads(folder / "slots"))
