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
}


@pytest.fixture(scope="module")
def qsub(tmp_path_factory):
    """The exit status and output of each submission."""
    folder = tmp_path_factory.mktemp("jsv")
    (folder / "dump").symlink_to(CAMPUS / "dump")
    for name, dump in (("verify", CAMPUS / "dump"), ("orphan", "dump")):
        install = [sys.executable, "-m", "sgeexpr", "jsv", "--cluster", dump, "--install", name]
        subprocess.run(install, cwd=folder, check=True)
    (folder / "dump").unlink()
    script = "".join(
        f"as-user bob qsub -h -terse -b y {args} true > '{name}.out' 2>&1; echo $? > '{name}.status'\n"
        for name, args in SUBMISSIONS.items()
    )
    patient = f"export SGE_JSV_TIMEOUT=120\n{script}"
    subprocess.run([sys.executable, WITH_CELL, CAMPUS, "--", "sh", "-c", patient], cwd=folder, check=True)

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
