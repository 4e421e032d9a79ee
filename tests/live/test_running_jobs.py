"""How converted jobs behave while they run and as they end, in a real pool."""

import contextlib
import grp
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from bridge.cli import main
from tests.recorded import WITH_POOL

HOST = "pool.example.org"
SETTINGS = f"""
SUBMIT_ALLOW_GETENV = false
MAIL = {{folder}}/mailer
DedicatedScheduler = "DedicatedScheduler@alice@{HOST}"
STARTD_ATTRS = $(STARTD_ATTRS) DedicatedScheduler
MACHINE_RESOURCE_GPUs = GPU-aa, GPU-bb
ENVIRONMENT_FOR_AssignedGPUs = CUDA_VISIBLE_DEVICES=/CUDA//
SLOT_TYPE_1 = $(SLOT_TYPE_1), gpus=0
SLOT_TYPE_2 = $(SLOT_TYPE_2), gpus=2
START = TARGET.JobBatchName =!= "of_group" || member("{{group}}", TARGET.SgeUnixGroups)
"""
FILES = {
    "child.py": """import signal, sys, time
signal.signal(signal.SIGUSR2, lambda *_: sys.exit("checkpoint saved"))
print("ready", flush=True)
time.sleep(300)
""",
    "notify.sh": f'#!/bin/bash\ntrap "echo the shell was told" USR2\n{sys.executable} child.py\n',
    "again.sh": """#!/bin/sh
RETRY=99
echo "restarted $RESTARTED"
if [ ! -e "$JOB_NAME.once" ]; then touch "$JOB_NAME.once"; exit $RETRY; fi
""",
    "error.sh": "#!/bin/sh\nif [ ! -e erred ]; then touch erred; exit $((50 + 50)); fi\necho done\n",
    "hosts.sh": '#!/bin/sh\ncat "$PE_HOSTFILE"\n',
    "mailer": '#!/bin/sh\ncat >/dev/null; echo "$*" >>"${0%/*}/mail.log"\n',
    "input.txt": "from stdin\n",
}
JOBS = {
    "notify": "-notify notify.sh",
    "untold": "-notify -i input.txt -b y 'cat; exit 7'",
    "again": "again.sh",
    "no_rerun": "-r n again.sh",
    "error": "-r n error.sh",
    "killed": "-m a -M killed@example.org -l h_rt=1 -b y sleep 300",
    "failed": "-m a -M failed@example.org -b y exit 3",
    "variables": "-V -q long.q -b y echo '$PASSED $QUEUE'",
    "threads": "-pe smp 3 hosts.sh",
    "spanning": "--site site.toml -pe mpi 2 hosts.sh",
    "gpus": "-l gpu=2 -b y echo '\"$SGE_GPU/$SGE_HGR_gpu\"'",
    "of_group": "-b y echo admitted",
}
DRIVER = """
export PASSED=passed
await() { for _ in $(seq 600); do eval "$1" && return; sleep 0.5; done; exit 1; }
for file in *.sub; do condor_submit -terse "$file" >/dev/null || exit; done
await 'grep -qs ready notify.log'
condor_rm -constraint 'JobBatchName == "notify"'
await '[ "$(condor_q -af JobBatchName JobStatus)" = "error 5" ]'
# It is released into a pool that has no slot for it, and must wait there.
condor_qedit -constraint true RequestCpus 99 && condor_release -all && sleep 5
condor_qedit -constraint true RequestCpus 1
await '[ -z "$(condor_q -af ClusterId)" ]'
condor_history -json -attributes JobBatchName,JobStatus,ExitCode,NumJobStarts >history.json
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the jobs were submitted, after they have all ended."""
    folder = tmp_path_factory.mktemp("running")
    settings = SETTINGS.format(folder=folder, group=grp.getgrgid(folder.stat().st_gid).gr_name)
    site = "version = 1\n[pes.mpi]\nslots_per_host = 1\n"
    for name, text in {**FILES, "pool.conf": settings, "site.toml": site}.items():
        (folder / name).write_text(text)
    (folder / "mailer").chmod(0o755)
    with contextlib.chdir(folder):
        for name, words in JOBS.items():
            options = ["-cwd", "-j", "y", "-N", name, "-o", f"{name}.log", *shlex.split(words)]
            assert main(["submit", "--no-defaults", "--output", f"{name}.sub", *options]) == 0
    subprocess.run([WITH_POOL, "--config", "pool.conf", "--", "sh", "-c", DRIVER], cwd=folder, check=True)
    return folder


def log(folder, name):
    return Path(folder, f"{name}.log").read_text()


def ending(folder, name):
    ad = next(ad for ad in json.loads((folder / "history.json").read_text()) if ad["JobBatchName"] == name)
    return ad["NumJobStarts"], ad.get("ExitCode")


def test_notify_reaches_every_process(folder):
    assert log(folder, "notify") == "ready\ncheckpoint saved\nthe shell was told\n"


def test_a_job_that_is_never_told_keeps_its_input_and_status(folder):
    assert (log(folder, "untold"), ending(folder, "untold")) == ("from stdin\n", (1, 7))


@pytest.mark.parametrize("name", ["again", "no_rerun"])
def test_status_99_runs_the_job_again(folder, name):
    assert (log(folder, name), ending(folder, name)) == ("restarted 0\nrestarted 1\n", (2, 0))


def test_status_100_holds_the_job_until_it_is_released(folder):
    assert (log(folder, "error"), ending(folder, "error")) == ("done\n", (2, 0))


def test_mail_tells_of_a_kill_and_not_of_a_failing_status(folder):
    assert set(re.findall(r"(\w+)@example\.org", log(folder, "mail"))) == {"killed"}


def test_all_variables_are_passed_where_getenv_true_is_refused(folder):
    assert log(folder, "variables") == "passed long.q\n"


def test_host_file(folder):
    assert log(folder, "threads") == f"{HOST} 3 all.q@{HOST} UNDEFINED\n"
    assert log(folder, "spanning") == f"{HOST} 1 all.q@{HOST} UNDEFINED\n" * 2


def test_gpus_are_named(folder):
    assert log(folder, "gpus") == "GPU-aa,GPU-bb/GPU-aa GPU-bb\n"


def test_a_host_sees_the_callers_group(folder):
    assert log(folder, "of_group") == "admitted\n"
