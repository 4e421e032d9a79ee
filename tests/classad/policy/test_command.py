import json

import pytest

from classad.cli import main
from tests.recorded import DATA, ROOT

EXAMPLES = ROOT / "docs/examples"


@pytest.fixture
def policy(capsys, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    return lambda *words: (main(["policy", *map(str, words)]), *capsys.readouterr())


def test_at_one_moment(policy):
    assert policy("hang.sub", "--set", "PeriodicRemove = Age > 3") == (
        0,
        "job 1.0 is idle and stays so\n  PeriodicHold is false\n"
        "  PeriodicRemove is undefined (the job has no Age)\n",
        "",
    )


def test_an_exit(policy):
    status, out, _ = policy(
        "hang.sub", "--signal", 9, "--set", "OnExitHold = ExitBySignal", "--format", "json"
    )
    assert (status, json.loads(out)[0]["decision"]["cause"]) == (1, "OnExitHold")


def test_a_timeline_with_the_systems_policy(policy):
    status, out, _ = policy("hang.sub", "hang.timeline", "--start-after", "2m", "--config", "worker.conf")
    assert status == 1
    assert out.splitlines()[2] == "  10:15:00  held       No output for 600 seconds (code 3, subcode 54321)"
    assert out.splitlines()[-1].startswith("  12:42:00  removed    The system macro")


@pytest.mark.parametrize("path", ["worker.conf", DATA / "htcondor/samples/condor_status.long", "missing"])
def test_what_holds_no_jobs_is_misuse(policy, path):
    status, out, err = policy(path)
    assert (status, out, str(path) in err) == (2, "", True)


def test_jobs_with_the_same_answer_are_printed_once(tmp_path, capsys):
    (tmp_path / "a.sub").write_text(
        "executable = a\nperiodic_hold = JobStatus == 2 && ProcId == 3\nqueue 4\n"
    )
    assert main(["policy", str(tmp_path / "a.sub"), "--set", "JobStatus=running"]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[:3] == [
        "job 1.0 is running and stays so",
        "  PeriodicHold is false",
        "  the same holds for 2 more jobs: 1.1, 1.2",
    ]
    assert lines[3].startswith("job 1.3 is running and would be held")
    assert main(["policy", str(tmp_path / "a.sub"), "--set", "JobStatus=busy"]) == 2
