"""Policy at one moment and along a timeline. The live tests put the same rules to a real schedd."""

from datetime import datetime

import pytest

import classad
from classad import ClassAd, ClassAdParseError, Config, Policy, replay
from tests.known_differences import differs
from tests.recorded import ROOT

NOW = int(datetime(2026, 3, 2, 9).timestamp())
OVERDUE = f"JobStatus = 2; JobCurrentStartExecutingDate = {NOW - 60}; AllowedExecuteDuration = 59"
SYSTEM = Config(
    "SYSTEM_PERIODIC_HOLD = Size > 5\nSYSTEM_PERIODIC_HOLD_NAMES = Big\n"
    "SYSTEM_PERIODIC_HOLD_Big = Size > 10\n"
    'SYSTEM_PERIODIC_HOLD_Big_REASON = strcat("size ", Size)\nSYSTEM_PERIODIC_HOLD_Big_SUBCODE = Size'
)


def story(history):
    return [f"{datetime.fromtimestamp(event.time):%H:%M} {event.action}" for event in history.events]


@pytest.mark.parametrize(
    ("job", "action"),
    [
        ("PeriodicHold = 2", "hold"),
        ("PeriodicHold = 0.5", None),
        ('PeriodicHold = "true"', None),
        ("PeriodicHold = Missing > 1", None),
        ("PeriodicHold = true; PeriodicRemove = true", "hold"),
        ("PeriodicHold = true; PeriodicRemove = true; JobStatus = 5", "remove"),
        ("PeriodicRelease = true", None),
        ("PeriodicRelease = true; PeriodicRemove = true; JobStatus = 5", "release"),
        ("PeriodicRelease = true; JobStatus = 5; HoldReasonCode = 1", None),
        ("PeriodicVacate = true; PeriodicHold = true; JobStatus = 2", "vacate"),
        ("PeriodicVacate = true; JobStatus = 7", "vacate"),
        ("PeriodicVacate = true; TimerRemove = 1; JobStatus = 2", "vacate"),
        ("PeriodicVacate = true", None),
        ("TimerRemove = time() - 1", "remove"),
        ("TimerRemove = time()", None),
        ("TimerRemove = -1; PeriodicHold = true", "hold"),
        ("TimerRemove = Missing; PeriodicRemove = true", None),
        ("TimerRemove = Missing; PeriodicRemove = true; JobStatus = 2", "hold"),
        ("PeriodicRemove = true; JobStatus = 5; HoldReasonCode = 16", None),
        (f"JobStatus = 2; ShadowBday = {NOW - 60}; AllowedJobDuration = 60", "hold"),
        (f"JobStatus = 2; ShadowBday = {NOW - 60}; AllowedJobDuration = 61", None),
        (f"JobStatus = 2; JobCurrentStartExecutingDate = {NOW - 60}; AllowedExecuteDuration = 60", None),
        (
            f"JobStatus = 2; ShadowBday = {NOW - 60}; RemoteWallClockTime = 50;"
            " PeriodicHold = RemoteWallClockTime > 100",
            "hold",
        ),
        (f"JobStatus = 2; JobCurrentStartExecutingDate = {NOW - 60}; AllowedExecuteDuration = 61", None),
        (OVERDUE, "hold"),
        (f"{OVERDUE}; ShadowBday = {NOW - 10}", None),
        (f"{OVERDUE}; TransferOutFinished = {NOW - 10}", None),
        pytest.param(
            f"{OVERDUE}; ShadowBday = {NOW - 60}", None, marks=differs("allowed_execute_duration = 60")
        ),
    ],
)
def test_periodic_policy(job, action):
    decision = Policy().check(ClassAd(f"[{job}]"), NOW)
    assert (decision and decision.action) == action


@pytest.mark.parametrize(
    ("job", "reason", "code", "subcode"),
    [
        (
            "PeriodicHold = a is undefined",
            "The job attribute PeriodicHold expression 'a =?= undefined' evaluated to TRUE",
            3,
            0,
        ),
        ('PeriodicHold = true; PeriodicHoldReason = "r"; PeriodicHoldSubCode = 6 * 7; Size = 20', "r", 3, 42),
        ("Size = 7", "The system macro SYSTEM_PERIODIC_HOLD expression 'Size > 5' evaluated to TRUE", 26, 0),
        ("Size = 20", "size 20", 26, 20),
        (
            "JobStatus = 2; TimerRemove = Missing",
            "The job attribute TimerRemove expression 'Missing' evaluated to UNDEFINED",
            5,
            0,
        ),
        (
            "JobStatus = 2; ShadowBday = 1; AllowedJobDuration = 2",
            "The job exceeded allowed job duration of 00:02",
            46,
            0,
        ),
    ],
)
def test_reason_and_codes(job, reason, code, subcode):
    assert Policy(SYSTEM).check(ClassAd(f"[{job}]"), NOW)[2:] == (reason, code, subcode)


@pytest.mark.parametrize(
    ("job", "action"),
    [
        ("", "complete"),
        ("OnExitRemove = Missing", "complete"),
        ("OnExitRemove = ExitCode == 0", "requeue"),
        ("OnExitHold = ExitCode != 0; OnExitRemove = true", "hold"),
    ],
)
def test_exit_policy(job, action):
    assert Policy().check(ClassAd(f"[JobStatus = 2; ExitCode = 1; {job}]"), NOW, exited=True).action == action


@pytest.mark.parametrize(
    ("most", "holds", "action"), [(2, 1, "release"), (2, 2, None), (0, 0, None), (-1, 9, "release")]
)
def test_the_system_limits_releases(most, holds, action):
    job = ClassAd(f"[JobStatus = 5; NumHolds = {holds}; PeriodicRelease = true]")
    decision = Policy(Config(f"SYSTEM_MAX_RELEASES = {most}")).check(job, NOW)
    assert (decision and decision.action) == action


MEMORY = "use POLICY : Hold_If_Memory_Exceeded"
OVER_MEMORY = ("hold", "WANT_HOLD", "memory usage exceeded request_memory", 21, 102)
EVICTED = ("vacate", "PREEMPT", "The slot's PREEMPT expression evaluated to TRUE", None, None)


@pytest.mark.parametrize(
    ("config", "job", "expected"),
    [
        (MEMORY, "RequestMemory = 1000; MemoryUsage = 1025", OVER_MEMORY),
        (MEMORY, "RequestMemory = 1000; MemoryUsage = 1024", None),  # the slot rounds the request up
        (MEMORY, "RequestMemory = 1000; MemoryUsage = 1025; MemoryProvisioned = 2048", None),
        (MEMORY, "RequestMemory = 1000; MemoryUsage = 1025; JobStatus = 1", None),
        (MEMORY, "RequestMemory = 1000", None),
        (f"{MEMORY}\nuse FEATURE : StaticSlots", "RequestMemory = 1000; MemoryUsage = 2048", None),
        ("use POLICY : Preempt_If_Memory_Exceeded", "RequestMemory = 128; MemoryUsage = 129", EVICTED),
        ("use POLICY : Preempt_If_Cpus_Exceeded", "RequestCpus = 1; CpusUsage = 1.9", EVICTED),
        ("use POLICY : Limit_Job_Runtimes(3599)", "", EVICTED),
        ("use POLICY : Limit_Job_Runtimes(3600)", "", None),
        ("PREEMPT = true\nMaxJobRetirementTime = 4201", "", None),
        ("PREEMPT = true\nMaxJobRetirementTime = 4200", "", EVICTED),
        ("PREEMPT = true\nMaxJobRetirementTime = 9999", "MaxJobRetirementTime = 0", EVICTED),
        ("PREEMPT = true\nWANT_SUSPEND = true", "", None),
    ],
)
def test_the_slots_policy(config, job, expected):
    running = ClassAd(f"[JobStatus = 2; JobUniverse = 5; JobCurrentStartDate = {NOW - 3600}; {job}]")
    assert Policy(Config(config)).check(running, NOW) == expected


def test_undefined_is_traced_to_what_is_missing():
    job = ClassAd("[PeriodicHold = CurrentTime - Stamp > Limit; Limit = 5]")
    assert Policy().explain(job, NOW) == [("PeriodicHold", "undefined", ["Stamp"])]


def test_a_hung_job_is_released_twice_but_not_after_its_third_start():
    (job,) = classad.Submit.load(ROOT / "docs/examples/hang.sub").jobs
    history = replay(job, "10:00 start\n10:05 CheckfileLastModifiedTime = time()", now=NOW, start_after=120)
    assert story(history) == [
        *("10:00 start", "10:15 hold", "10:16 release"),
        *("10:18 start", "10:28 hold", "10:29 release"),
        *("10:31 start", "10:41 hold"),
    ]
    end = history.job
    assert (end["NumHoldsByReason"]["JobPolicy"], end["RemoteWallClockTime"], end["JobStatus"]) == (
        3,
        2100,
        5,
    )
    assert job["JobStatus"] == 1


def test_retries_and_lines_that_cannot_happen():
    (job,) = classad.Submit("executable = x\nmax_retries = 1\nqueue").jobs
    timeline = "23:50 start\n+5m exit 1  # fails\n+1m exit 1\n0:10 start\n+1h signal 9"
    history = replay(job, timeline, now=NOW)
    assert story(history) == ["23:50 start", "23:55 requeue", "23:56 skip", "00:10 start", "01:10 complete"]
    assert history.events[2].reason == 'line 3: "exit" cannot happen: the job is idle'


def test_a_hold_by_the_user_is_not_undone_by_policy():
    history = replay(ClassAd("[PeriodicRelease = true]"), "10:00 hold\n11:00 release\n12:00 remove", now=NOW)
    assert story(history) == ["10:00 hold", "11:00 release", "12:00 remove"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("25:00 start", "expected a time"),
        ("start", "expected a time"),
        ("99999999999999 start", "expected a time"),
        ("10:00 explode", "expected start, exit N"),
        ("10:00 A = 1 +", "expected an expression"),
        ("2001-01-01 10:00 start", "earlier than the line before"),
    ],
)
def test_a_bad_timeline(line, message):
    with pytest.raises(ClassAdParseError, match=f"^line 2.*{message}"):
        replay(ClassAd(), "9:00 start\n" + line, now=NOW)


def test_an_endless_replay_is_refused():
    with pytest.raises(classad.ClassAdValueError, match="longer interval"):
        replay(ClassAd(), now=NOW, until=NOW + 10**9)
