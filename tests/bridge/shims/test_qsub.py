"""qsub with a pretended schedd. The tests under live/shims use a real one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bridge.cli import main
from bridge.shims.qsub import Setting, qsub
from tests.bridge.shims.pretend import Pool, ad
from tests.bridge.submit.samples import AWKWARD
from tests.known_differences import differs
from tests.recorded import CAMPUS, cases

GROUPS = dict(line.split() for line in (CAMPUS / "users").read_text().splitlines() if line[0] != "#")
REJECTED = [case for case in cases("gridengine/cases/verify.jsonl") if case["result"] == "rejected"]
IN_OUR_WORDS = [
    *(["-l", "os = rh_7.9"], ["-l", "=x"], ["-q", "all.q@"], ["-q", "NONE"], ["-q", "*@n)ode22"]),
    *(["-P", "NONE"], ["-pe", "smp", "2-16:2"], ["-pe", "smp|mpi", "2"]),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("SGE_ROOT", "SGE2CONDOR_QUIET", "SGEEXPR_CLUSTER", "SGE2CONDOR_SITE"):
        monkeypatch.delenv(name, raising=False)
    Path("job.sh").write_text("#!/bin/sh\ntrue\n")


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[differs("qsub -P NONE")] * (case["args"] in IN_OUR_WORDS))
        for case in REJECTED
    ],
    ids=lambda case: " ".join(case["args"])[:60],
)
def test_what_grid_engine_rejects_is_rejected_in_its_words(campus, case):
    pool, setting = Pool(user=case["user"]), Setting(campus, groups=[GROUPS[case["user"]]])
    output, errors, status = pool.answer(qsub, ["-b", "y", *case["args"], "true"], setting)
    assert (output, pool.submitted) == ([], [])
    assert status
    # Of several faults, Grid Engine names the first that it meets, and we name all.
    assert case["message"][0].removeprefix("Unable to run job: ") in [
        line.removeprefix("Unable to run job: ") for line in errors
    ]


def test_default_options_are_read():
    Path(".sge_request").write_text("-N from_the_file\n")
    assert Pool().answer(qsub, "job.sh", Setting()) == (
        ['Your job 41 ("from_the_file") has been submitted'],
        [],
        0,
    )


def test_a_command_with_blanks_names_its_job_unless_the_dump_refuses_that(campus):
    words = ["-b", "y", "echo a b"]
    assert Pool().answer(qsub, words, Setting()) == (['Your job 41 ("echo_a_b") has been submitted'], [], 0)
    assert Pool().answer(qsub, words, Setting(campus))[2] == 1


def test_a_script_that_calls_qsub_is_a_loss_only_where_it_would_not_find_it():
    Path("job.sh").write_text("#!/bin/sh\nqsub next.sh\n")
    assert Pool().answer(qsub, "job.sh", Setting(folder="/opt/shims"))[1] == []
    assert "S2C454" in Pool().answer(qsub, "job.sh", Setting())[1][0]


def test_losses_leave_standard_output_alone(monkeypatch):
    output, errors, status = Pool().answer(qsub, "-terse -R y -js 5 job.sh", Setting())
    assert (output, [line.split(": ")[2] for line in errors], status) == (["41"], ["-R y", "-js 5"], 0)
    monkeypatch.setenv("SGE2CONDOR_QUIET", "1")
    assert Pool().answer(qsub, "-terse -R y job.sh", Setting()) == (["41"], [], 0)


@pytest.mark.parametrize(
    ("awaited", "numbers"),
    [
        *(("7", "7"), ("fetch_b", "8"), ("fetch_*,9", "7 8 9"), ("99,nosuch", None)),
        *(("fetch_a|fetch_b", "7 8"), ("fetch_*&!*a", "8"), ("(fetch_a", None)),
        *(("7 8", "7"), ("7, fetch_b", "7"), ("7, *b", "7 8")),
    ],
)
def test_a_job_waits_for_those_that_are_queued_now(awaited, numbers):
    pool = Pool(
        [
            ad(7, name="fetch_a"),
            ad(8, name="fetch_b"),
            ad(9, owner="bob"),
            ad(10, name="fetch_c", owner="bob"),
        ]
    )
    pool.answer(qsub, ["-hold_jid", awaited, "job.sh"], Setting())
    lines = [line for line in pool.submitted[0].splitlines() if line.startswith("MY.SgeAfterJobs")]
    assert lines == ([f'MY.SgeAfterJobs = "{numbers}"'] if numbers else [])


def output_of(script, *arguments):
    """Submit a script, delete it, and run the launcher that the schedd would have kept."""
    Path("job.sh").write_text(script)
    pool = Pool()
    assert pool.answer(qsub, ["-cwd", "-o", "job.log", "-V", "job.sh", *arguments], Setting())[2] == 0
    Path("job.sh").unlink()
    Path("launcher").write_bytes(pool.launcher)
    subprocess.run(["/bin/sh", "launcher"], env={"_CONDOR_SCRATCH_DIR": os.getcwd()}, check=True)
    return os.fsdecode(Path("job.log").read_bytes())


@pytest.mark.parametrize("text", AWKWARD)
def test_the_launcher_passes_any_text_unchanged(text, monkeypatch):
    monkeypatch.setenv("PASSED", text)
    assert output_of('#!/bin/sh\nprintf "%s|%s" "$1" "$PASSED"\n', text) == f"{text}|{text}"


@pytest.mark.parametrize("first_line", ["#!/bin/bash", "#!/usr/bin/env bash", "#$ -S /bin/bash"])
@pytest.mark.parametrize("is_sourced", ["(return 0 2>/dev/null)", '[ "${BASH_SOURCE[0]}" != "$0" ]'])
def test_a_script_that_asks_finds_that_it_is_not_sourced(first_line, is_sourced):
    assert output_of(f'{first_line}\n{is_sourced} || echo "main $1"\n', "x") == "main x\n"


def test_a_script_has_the_functions_of_the_profile():
    Path(".profile").write_text("module() { echo loaded; }\n")
    assert output_of("#!/bin/bash\nmodule load R\n") == "loaded\n"


def test_a_failure_of_condor_submit_is_passed_on():
    assert Pool(failing=["condor_submit"]).answer(qsub, "job.sh", Setting()) == (
        [],
        ["Unable to run job: condor_submit failed: Error: Can't find address for schedd", "Exiting."],
        1,
    )


def test_a_script_with_carriage_returns_for_line_ends_is_not_passed_in_silence():
    Path("job.sh").write_bytes(b"#!/bin/sh\r#$ -l h_rt=60\rtrue\r")
    assert "carriage return" in " ".join(Pool().answer(qsub, "job.sh", Setting())[1])


def test_the_written_commands_keep_the_dump_and_ignore_the_users_python_settings(tmp_path):
    assert main(["shims", "bin", "--cluster", str(CAMPUS / "dump")]) == 0
    assert {"qsub", "qstat", "qdel", "qacct", "qhold", "qrls"} <= set(os.listdir("bin"))
    done = subprocess.run(
        ["bin/qsub", "-l", "nosuch=1", "job.sh"],
        env={"PATH": str(tmp_path), "PYTHONHOME": "/nowhere"},
        capture_output=True,
        text=True,
    )
    expected = 'Unable to run job: unknown resource "nosuch"\nExiting.\n'
    assert (done.stdout, done.stderr, done.returncode) == ("", expected, 1)


def test_another_program_of_the_same_name_is_not_replaced():
    Path("qsub").write_text("the real one")
    assert main(["shims", "."]) == 2
    assert (Path("qsub").read_text(), Path("qstat").exists()) == ("the real one", False)


def test_qstat_loads_nothing_heavy():
    code = "import sys, bridge.cli; bridge.cli.main(['qstat']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], env={"PATH": "."}, capture_output=True, text=True)
    assert "unable to contact qmaster" in done.stderr
    assert not {"numpy", "pyparsing", "classad", "sgeexpr.request"} & set(done.stdout.split())
