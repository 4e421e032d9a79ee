import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from sgeexpr import Cluster
from sgeexpr.cli import main, why
from sgeexpr.readers import Live, Part
from tests.recorded import DATA
from tests.sgeexpr.causes.test_pastes import LIST

BACKLOG = ["--cluster", str(DATA / "gridengine/backlog/dump")]


def piped(text, *words):
    command = [sys.executable, "-m", "sgeexpr", "why", *words]
    return subprocess.run(command, input=text, capture_output=True, text=True, env={**os.environ, "PATH": ""})


@pytest.mark.parametrize(("job", "status"), [("never", 1), ("quota", 0), ("99", 1), ("1", 0)])
def test_json_and_the_exit_status(capsys, job, status):
    assert main(["why", *BACKLOG, "--format", "json", job]) == status
    [answer] = json.loads(capsys.readouterr().out)
    assert list(answer) == ["job", "cause", "message", "advice"]


def test_jobs_that_wait_for_the_same_reason_share_their_advice(capsys, monkeypatch, backlog):
    held = next(job for job in backlog.jobs if job.name == "held")
    cluster = replace(backlog, jobs=tuple(held._replace(id=str(id)) for id in (31, 32, 33)))
    monkeypatch.setattr(Cluster, "load", lambda *_, **__: cluster)
    main(["why", *BACKLOG])
    assert (
        capsys.readouterr().out
        == "jobs 31, 32 and 33 are held: its owner put a hold on it\n  Run: qrls 31,32,33\n"
    )


@pytest.mark.parametrize("words", [[], ["-"], ["77"], ["--cluster", "-"]])
def test_a_paste_on_standard_input(words):
    assert piped(LIST.format("Eqw"), *words).stdout.startswith("job 77 (align) is in error")


def test_with_nothing_to_read_or_ask():
    done = piped("")
    assert (done.returncode, "qstat is not on the PATH" in done.stderr) == (2, True)


def test_a_large_dump_of_other_users_asks_for_a_job(capsys, monkeypatch):
    monkeypatch.setattr(why, "MOST_JOBS_UNASKED", 10)
    assert main(["why", *BACKLOG]) == 0
    assert "other users have 16 waiting jobs" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("job", "parts", "details", "finished"),
    [
        ("held", Part.JOBS, ["9"], []),
        ("dependency.far", Part.ALL, ["12", "11", "8"], []),
        ("99", Part.JOBS | Part.SETTINGS, ["99"], ["99"]),
    ],
)
def test_a_live_cluster_is_asked_only_what_is_needed(monkeypatch, backlog, job, parts, details, finished):
    asked = []
    monkeypatch.setattr(Cluster, "load", lambda live, **_: asked.append(live) or backlog)
    main(["why", "--cluster", "live", job])
    assert asked == [Live(Part.JOBS, ["*"]), Live(parts, details=details, finished=finished)]


def test_check_never_says_now_of_a_job_in_error(capsys, monkeypatch, backlog):
    jobs = (job._replace(state="Eqw", errors=("no home",)) if job.id == "21" else job for job in backlog.jobs)
    cluster = replace(backlog, jobs=tuple(jobs))
    monkeypatch.setattr(Cluster, "load", lambda *_, **__: cluster)
    for more in ([], ["--alter", "-l h_rt=600"]):
        main(["check", *BACKLOG, "--job", "21", *more])
        first = capsys.readouterr().out.splitlines()[0]
        assert first.startswith("later") and first.endswith("job 21 is in error: no home")


def test_a_piece_of_qstat_j_draws_no_warning_and_other_text_a_hint():
    done = piped("error reason    1:          can't chdir to /x: Permission denied\n")
    assert (done.stdout.startswith("the job is in error"), done.stderr) == (True, "")
    done = piped("It just sits there.\n")
    assert (done.returncode, "`qstat -j JOB`" in done.stderr) == (2, True)


def test_qacct_is_advised_for_one_job_at_a_time(capsys):
    main(["why", *BACKLOG, "98", "99", "lost*"])
    assert capsys.readouterr().out.splitlines()[1:3] == ["  Run: qacct -j 98", "  Run: qacct -j 99"]
