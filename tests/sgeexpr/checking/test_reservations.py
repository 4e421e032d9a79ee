"""Advance reservations and calendars that a job would run into."""

from dataclasses import replace
from datetime import datetime

import pytest

from sgeexpr import Cluster, check
from sgeexpr.checking.calendars import next_change
from sgeexpr.model import Calendar, Job, Reservation
from tests.recorded import DATA

NOW = "2026-12-25T12:00:00"  # a Friday
COMING = Reservation("1", "", "root", "w", "2026-12-25T13:00:00", "2026-12-25T14:00:00", {"free.q@n1": 15})
ACTIVE = COMING._replace(start="2026-12-25T11:00:00", state="r", acl=("bob",))


@pytest.fixture(scope="module")
def idle():
    """free.q has 16 slots, on a host with 16G. A calendar closes night.q on 27 December."""
    cluster = Cluster.load(DATA / "gridengine/backlog/dump")
    return replace(cluster, jobs=(), taken_at=NOW, settings={}, reservations=())


def running(owner="ann", **resources):
    return Job("9", "j", owner, "r", {"free.q@n1": 1}, resources, time=NOW)


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        ("", "now"),
        ("-pe smp 2", "later"),
        ("-pe smp 2 -l h_rt=3540", "now"),
        ("-pe smp 2 -l h_rt=3560", "later"),  # the scheduler adds a minute
        ("-pe smp 2 -l h_rt=3560 -w p", "now"),
        ("-pe smp 2 -l h_rt=7200,s_rt=100", "now"),
        ("-pe smp 2 -l h_cpu=100", "later"),
        ("-l h_vmem=1G", "now"),
        ("-l h_vmem=2G", "later"),
        ("-pe smp 2 -ar 1", "later"),
    ],
)
def test_a_reservation_that_is_ahead(idle, args, verdict):
    cluster = replace(idle, reservations=(COMING._replace(resources={"h_vmem": "1G"}),))
    assert check(f"-q free.q {args}", cluster).verdict == verdict


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({"jobs": (running(h_rt="600"),)}, "now"),
        ({"jobs": (running(),)}, "later"),
        ({"jobs": (running(),), "settings": {"default_duration": "0:10:00"}}, "now"),
        ({"jobs": (running(),), "taken_at": "2026-12-25T15:00:00"}, "now"),
        ({"jobs": (running(h_rt="600"),), "reservations": (ACTIVE,)}, "later"),
        ({"jobs": (running("bob"),), "reservations": (ACTIVE,)}, "now"),  # that job is inside it
        ({"reservations": (COMING._replace(resources={"exclusive": "TRUE"}),)}, "later"),
    ],
)
def test_what_else_holds_the_room(idle, changes, verdict):
    assert check("-q free.q", replace(idle, **{"reservations": (COMING,), **changes})).verdict == verdict


def test_qsub_does_not_add_running_jobs_to_a_reservation(idle):
    assert check("-q free.q -w p", replace(idle, reservations=(COMING,), jobs=(running(),))).verdict == "now"


def test_the_longest_run_time_that_starts_now(idle):
    report = check("-q free.q -pe smp 2 -l h_rt=9:00:00", replace(idle, reservations=(COMING,)))
    assert "advance reservation 1 at 2026-12-25 13:00" in report.reason
    assert report.suggestions[0].instruction == "change h_rt=9:00:00 to h_rt=0:58:00"


@pytest.mark.parametrize(
    ("changes", "args", "verdict"),
    [
        ({}, "", "now"),
        ({"settings": {"max_reservation": "1"}}, "", "later"),
        ({"reservations": (COMING,)}, "", "later"),
        ({"reservations": (COMING,)}, "-l h_rt=24:00:00", "now"),
        ({"reservations": (COMING,)}, "-w p", "now"),
    ],
)
def test_a_calendar_counts_only_while_the_scheduler_plans_reservations(idle, changes, args, verdict):
    assert check(f"-q night.q {args}", replace(idle, **changes)).verdict == verdict


@pytest.mark.parametrize(
    ("year", "week", "to_open", "expected"),
    [
        ("NONE", "NONE", False, None),
        ("NONE", "mon-tue=6-20", False, "2026-12-28T06:00"),
        ("NONE", "mon-fri=20-6 sat-sun", False, "2026-12-25T20:00"),
        ("NONE", "sat-mon=suspended", False, "2026-12-26T00:00"),
        ("NONE", "6-20", False, None),
        ("NONE", "6-20:30", True, "2026-12-25T20:30"),
        ("NONE", "12-18 fri=13-17=on", True, "2026-12-25T13:00"),
        ("1.jan.2030", "NONE", False, "2030-01-01T00:00"),
        ("25.12.2026=0-1=off", "11-14", True, "2026-12-25T14:00"),
        ("1.12.2026-9.1.2027=on", "mon", False, "2027-01-11T00:00"),
        ("1.1.1999,3.1.1999=8-9", "NONE", False, None),
        ("31.2.2027", "someday", False, None),
    ],
)
def test_when_a_calendar_next_changes(year, week, to_open, expected):
    found = next_change(Calendar("c", year, week), datetime.fromisoformat(NOW).timestamp(), to_open=to_open)
    assert found == (expected and datetime.fromisoformat(expected).timestamp())
