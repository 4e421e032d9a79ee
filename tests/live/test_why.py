"""Each reason to wait in a real cell: `why` names it, and its advice starts the job."""

import json
import subprocess
import sys

import pytest

from tests.recorded import DATA, TOOLS, WITH_CELL
from tests.sgeexpr.causes.test_waiting import JOBS

MENDED = ["never", "reservation", "reservation.calendar", "held", "start_time", "out_of_service"]
NEAR_A_RESERVATION = {
    "-q maint.q": False,
    "-q maint.q -l h_rt=1:00:00": True,
    "-q maint.q -l h_rt=3:00:00": False,
    "-q maint.q -l h_rt=3:00:00,s_rt=600": True,
    "-q maint.q -pe smp 2 -l h_rt=3:00:00": False,
    "-q night.q": True,  # qsub does not look at calendars
}


@pytest.fixture(scope="module")
def cell():
    script = TOOLS / "gridengine/follow_advice.py"
    command = [WITH_CELL, DATA / "gridengine/backlog", "--", sys.executable, script]
    asked = json.dumps({"follow": MENDED, "verify": [*NEAR_A_RESERVATION]})
    return json.loads(subprocess.check_output(command, input=asked, text=True))


def test_each_job_gets_the_cause_that_it_is_named_after(cell):
    causes = {name: answer["cause"] for name, answer in cell["answers"].items()}
    assert causes == {name: name.partition(".")[0] for name in JOBS}


@pytest.mark.parametrize("name", MENDED)
def test_the_advice_starts_the_job(cell, name):
    assert name in cell["started"]


@pytest.mark.parametrize(("options", "fits"), NEAR_A_RESERVATION.items())
def test_check_agrees_with_qsub_before_a_reservation(cell, options, fits):
    assert cell["verified"][options] == [fits, fits]


def test_a_job_that_has_ended_is_found_with_qacct(cell):
    assert cell["deleted"]["cause"] in ("done", "failed")  # a simulated host reports no usage or status


def test_a_job_in_error(cell):
    answer = cell["error"]
    assert (answer["cause"], answer["advice"][-1]) == ("error", f"qmod -cj {answer['job']}")
    assert "not shown" not in answer["message"]
