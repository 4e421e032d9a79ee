"""Our verifier inside the real qsub."""

import subprocess
import sys

import pytest

from tests.recorded import CAMPUS, WITH_CELL

SUBMISSIONS = {
    "hopeless": "-jsv ./verify -pe smp 16 -l h_vmem=64G",
    "unverified": "-pe smp 16 -l h_vmem=64G",
    "misspelt": "-jsv ./verify -l h_vmen=1G",
    "sound": "-jsv ./verify -pe smp 2 -l 'h_vmem=2G,os=rh*' -soft -q all.q",
    "no dump": "-jsv ./orphan -pe smp 16 -l h_vmem=64G",
    "own python": "-jsv ./verify -l gpu=99",
}
PATIENT = ("--deadline", "100", "--max-age", "inf")  # for a slow machine, and an old checkout
# One verifier in the master judges these in turn: each job's arguments, and whether it is good.
IN_THE_MASTER = [
    ("-shell n awk $'\\nBEGIN { print 1 }'", True),
    ("-l gpu=99 true", False),
    ("sh -c $'ftp <<END\\nQUIT\\nEND'", True),
    ("-l gpu=99 psql -c $'\\nBEGIN\\nSTART\\nQUIT\\nBEGIN'", False),
    ("-ac $'sql=\\nBEGIN' -v $'SQL=\\nBEGIN\\nQUIT' true", True),
    ("-l gpu=99 true", False),
    ("-ar 1 -pe smp 2 true", True),
]


@pytest.fixture(scope="module")
def qsub(tmp_path_factory):
    """The exit status and output of each submission."""
    folder = tmp_path_factory.mktemp("jsv")
    (folder / "dump").symlink_to(CAMPUS / "dump")
    for name, dump in (("verify", CAMPUS / "dump"), ("orphan", "dump")):
        install = [sys.executable, "-m", "sgeexpr", "jsv", "--cluster", dump, *PATIENT, "--install", name]
        subprocess.run(install, cwd=folder, check=True)
    (folder / "dump").unlink()

    def submit(name, args, variables=""):
        command = f"as-user bob env {variables} qsub -h -terse -b y {args}"
        return f"{command} > '{name}.out' 2>&1; echo $? > '{name}.status'"

    script = [
        "export SGE_JSV_TIMEOUT=120",
        *(
            submit(name, f"{args} true", "PYTHONHOME=/nosuch" * (name == "own python"))
            for name, args in SUBMISSIONS.items()
        ),
        "qrsub -u bob -d 3600 -pe smp 2 -q all.q",
        f"qconf -sconf | sed 's|^jsv_url .*|jsv_url {folder}/verify|' > global",
        "sed -i 's|^qmaster_params .*|&,jsv_timeout=120|' global",
        "qconf -Mconf global",
        *(submit(number, args) for number, (args, _) in enumerate(IN_THE_MASTER)),
    ]
    subprocess.run(
        [sys.executable, WITH_CELL, CAMPUS, "--", "bash", "-c", "\n".join(script)], cwd=folder, check=True
    )

    def answer(name):
        status, out = ((folder / f"{name}.{kind}").read_text(encoding="utf-8") for kind in ("status", "out"))
        return int(status), out

    return answer


def test_qsub_shows_our_reason_for_a_job_that_it_would_have_taken(qsub):
    status, out = qsub("hopeless")
    assert status == 1 and out.startswith("Unable to run job: the job can never run")
    assert "h_vmem=64G on 16 slots books 1T" in out
    assert qsub("unverified")[0] == 0


def test_qsub_shows_our_advice(qsub):
    assert 'did you mean "h_vmem"?' in qsub("misspelt")[1]


def test_a_sound_job_is_submitted_and_only_its_number_is_printed(qsub):
    status, out = qsub("sound")
    assert status == 0 and out.strip().isdigit()


def test_jobs_get_in_when_the_dump_is_gone(qsub):
    status, out = qsub("no dump")
    assert status == 0 and "sgeexpr could not check this job" in out


def test_a_users_own_python_does_not_stop_it(qsub):
    assert "the job can never run" in qsub("own python")[1]


def test_in_the_master_each_job_gets_its_own_answer(qsub):
    answers = [qsub(number) for number in range(len(IN_THE_MASTER))]
    assert [status == 0 for status, _ in answers] == [is_good for _, is_good in IN_THE_MASTER], answers
    assert all("the job can never run" in out for status, out in answers if status)
