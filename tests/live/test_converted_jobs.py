"""Converted jobs, run by a real pool that has the generated configuration."""

import contextlib
import io
import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

import bridge
import sgeexpr
from bridge.cli import main
from tests.bridge.submit.samples import AWKWARD, drawn
from tests.recorded import WITH_POOL

HOST = "pool.example.org"
CLUSTER = {
    "complexes": {
        "h_vmem": {"type": "MEMORY", "consumable": True},
        "licence": {"type": "INT", "consumable": True},
    },
    "global": {"licence": 4},
    "hosts": {HOST: {"arch": "lx-amd64", "h_vmem": "64G"}, "elm.example.org": {"arch": "lx-amd64"}},
    "pes": {"smp": {}, "mpi": {"allocation_rule": "$fill_up"}},
    "queues": {
        "all.q": {"slots": 64, "pe_list": ["smp", "mpi"]},
        "elm.q": {"hostlist": ["elm.example.org"]},
    },
}
SETTINGS = f"""
DAGMAN_USE_STRICT = 0
DAGMAN_USER_LOG_SCAN_INTERVAL = 1
DedicatedScheduler = "DedicatedScheduler@alice@{HOST}"
HasJobDeferral = true
STARTD_ATTRS = $(STARTD_ATTRS) DedicatedScheduler HasJobDeferral
"""
WAITING = ("excluded_host", "excluded_queue", "held", "deferred")
DRIVER = f"""
export HOME=$PWD/home PASSED='a "b" $(c)' OTHER=other
for file in *.sub; do condor_submit -terse "$file" >/dev/null || exit; done
condor_submit_dag flow/jobs.dag >/dev/null || exit
for _ in $(seq 240); do
    [ -z "$(condor_q -constraint 'JobStatus != 5 && !member(JobBatchName, {{{json.dumps(WAITING)[1:-1]}}})' \\
        -af ClusterId)" ] && break
    sleep 0.5
done
condor_q -json >queue.json
condor_history -json >history.json
"""
REPORT = f"""exec {sys.executable} -I -c '
import json, os, sys
print(json.dumps({{"args": sys.argv[1:], "cwd": os.getcwd(), "env": dict(os.environ)}}))
print("to stderr", file=sys.stderr)' "$@"
"""
SCRIPTS = {
    "report.sh": f"#!/bin/bash\n{REPORT}",
    "plain.sh": 'echo "${BASH_VERSION:+bash} $(cat)"\n',
    "strict.sh": '#!/bin/sh -eu\n#$ -cwd -j y -o strict.log\necho "$FROM_PROFILE $1"\nfalse\necho on\n',
    "snake.py": f"#!{sys.executable}\n#$ -cwd -j y -o snake.log\nprint(__name__)\n",
    "stubborn.sh": "#!/bin/sh\n#$ -cwd -l h_rt=9 -o stubborn.log\ntrap '' TERM\necho begun\nsleep 300\n",
    "task.sh": "#!/bin/sh\n#$ -cwd -j y\necho start $SGE_TASK_ID\nsleep 1\necho end $SGE_TASK_ID\n",
    "first.sh": "#!/bin/sh\n#$ -cwd -N first -o order.log\nsleep 3; echo first; exit 3\n",
    "second.sh": "#!/bin/sh\n#$ -cwd -N second -o order.log -hold_jid fir* -V\necho second $OTHER\n",
    "uneven.sh": "#!/bin/sh\n#$ -cwd -t 1-2 -o uneven.log\n[ $SGE_TASK_ID = 2 ] && sleep 9 && echo done\n",
}
TEXTS = [*AWKWARD, *drawn(150)]
# Any one that a submit file cannot spell sends all the arguments through a shell, so the others go apart too.
SPELLABLE = [
    text for text in TEXTS if "/bin/sh" not in bridge.translate(["-S", "/bin/bash", "job.sh", text]).submit
]
VARIABLES = {f"V{number}": text for number, text in enumerate(TEXTS)}
NAMES = ["a$(Cluster)'b", '"q"', "a$$(Memory)", "a$", "$ENV(HOME)#"]
PATHS = ["two  blanks", "it's", " edge ", "last\\", "$(x)$ENV(USER)", "$$(Memory)", "new\nline", 'q"\udcff']
JOBS = {
    "serial": "-cwd -A physics -v 'GIVEN=a b,PASSED' report.sh one 'two words'",
    "threaded": "-cwd -V -pe smp 4 -l h_vmem=1G,licence=1 -o logs -e '$JOB_NAME@$HOSTNAME.$USER' report.sh",
    "array": "-cwd -t 3-10:3 -j y report.sh",
    "throttled": "-t 1-2 -tc 1 -o throttled.log task.sh",
    "at_home": "report.sh",
    "elsewhere": "-wd logs -o 'elsewhere.$TASK_ID' report.sh",
    "made_later": "-wd '$HOME/later' -o out.json report.sh",
    "with_shell": "-cwd -S /bin/bash -i input.txt -o with_shell.log plain.sh",
    "snake": "snake.py",
    "strict": "strict.sh 'a  b'",
    "binary": "-cwd -b y -o binary.log echo '$NSLOTS' '&&' echo 'a  b'",
    "no_shell": "-cwd -b y -shell n -o no_shell.log echo '$NSLOTS' 'a  b'",
    "spanning": "-cwd -pe mpi 2 -par 1 report.sh",
    "stubborn": "stubborn.sh",
    "excluded_host": f"-cwd -l 'h=!{HOST}' report.sh",
    "excluded_queue": "-cwd -q elm.q report.sh",
    "held": "-cwd -h report.sh",
    "deferred": f"-cwd -a {time.localtime().tm_year + 1}12310000 report.sh",
}


def convert(name, *words):
    assert main(["submit", "--no-defaults", "--cluster", "cluster.json", "--output", name, *words]) == 0


def write_jobs():
    for name, words in JOBS.items():
        convert(f"{name}.sub", "-N", name, *shlex.split(words))
    convert("spelt.sub", "-cwd", "-o", "spelt.log", "report.sh", *SPELLABLE)
    convert("in_turns.sub", "-cwd", "-t", "1-2", "-tc", "1", "-o", "turn$TASK_ID", "report.sh", *SPELLABLE)
    settings = [word for name, text in VARIABLES.items() for word in ("-v", f"{name}={text}")]
    convert("escaped.sub", "-cwd", "-o", "escaped.log", *settings, "report.sh", *TEXTS)
    for number, name in enumerate(NAMES):
        convert(f"name{number}.sub", "-cwd", "-N", name, "-o", "names/", "-e", "/dev/null", "report.sh")
    for number, path in enumerate(PATHS):
        Path("paths", path).mkdir()
        Path("paths", path, path).write_text(SCRIPTS["report.sh"])
        words = ["-N", "path", "-wd", f"paths/{path}", "-o", f"{path}.{path}", f"paths/{path}/{path}"]
        convert(f"path{number}.sub", *words)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SCRIPTS["report.sh"].encode())))
        convert("piped.sub", "-cwd", "-o", "piped.log", "-", "it's")
    convert("flow", "--dag", "second.sh", "first.sh", "uneven.sh")
    soon = time.strftime("%Y%m%d%H%M.%S", time.localtime(time.time() + 30))
    convert("soon.sub", "-N", "soon", "-a", soon, "-l", "h_rt=12", "-b", "y", "true")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the jobs were submitted, after all that can run have run."""
    folder = tmp_path_factory.mktemp("jobs") / "my jobs"
    for name in ("logs", "home", "names", "paths"):
        (folder / name).mkdir(parents=True)
    files = bridge.config_files(sgeexpr.Cluster.from_dict(CLUSTER))
    texts = {
        **SCRIPTS,
        "cluster.json": json.dumps(CLUSTER),
        "pool.conf": files["central-manager.conf"] + files[f"hosts/{HOST}.conf"] + SETTINGS,
        "home/.profile": "false\nexport FROM_PROFILE=read$UNSET\n",
        "input.txt": "from stdin\n",
        "binary.log": "earlier\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    with contextlib.chdir(folder):
        write_jobs()
    (folder / "home/later").mkdir()
    subprocess.run([WITH_POOL, "--config", "pool.conf", "--", "sh", "-c", DRIVER], cwd=folder, check=True)
    return folder


def ads(folder, file):
    return json.loads((folder / file).read_text(encoding="utf-8", errors="replace"), strict=False)


def finished(folder, name):
    return next(ad for ad in ads(folder, "history.json") if ad.get("JobBatchName") == name)


def report(path):
    return json.loads(next(line for line in path.read_text().splitlines() if line.startswith("{")))


def test_serial_job(folder):
    number = finished(folder, "serial")["ClusterId"]
    seen = report(folder / f"serial.o{number}")
    assert (seen["args"], seen["cwd"]) == (["one", "two words"], str(folder))
    assert (folder / f"serial.e{number}").read_text() == "to stderr\n"
    expected = {
        "JOB_ID": str(number),
        "JOB_NAME": "serial",
        "NSLOTS": "1",
        "NHOSTS": "1",
        "HOSTNAME": HOST,
        "USER": "alice",
        "HOME": str(folder / "home"),
        "SGE_TASK_ID": "undefined",
        "SGE_TASK_LAST": "undefined",
        "SGE_O_WORKDIR": str(folder),
        "SGE_O_HOST": HOST,
        "SGE_O_LOGNAME": "alice",
        "SGE_ACCOUNT": "physics",
        "SGE_STDOUT_PATH": str(folder / f"serial.o{number}"),
        "GIVEN": "a b",
        "PASSED": 'a "b" $(c)',
        "OTHER": None,
    }
    assert {name: seen["env"].get(name) for name in expected} == expected


def test_threaded_job(folder):
    ad = finished(folder, "threaded")
    seen = report(folder / f"logs/threaded.o{ad['ClusterId']}")["env"]
    assert (seen["NSLOTS"], seen["PE"], seen["OTHER"]) == ("4", "smp", "other")
    assert (ad["CpusProvisioned"], ad["MemoryProvisioned"], ad["ConcurrencyLimits"][:7]) == (
        4,
        4096,
        "licence",
    )
    assert (folder / f"threaded@{HOST}.alice").read_text() == "to stderr\n"


def test_array_job(folder):
    number = finished(folder, "array")["ClusterId"]
    assert sorted(path.name for path in folder.glob("array.[oe]*")) == [f"array.o{number}.{n}" for n in "369"]
    for task in "369":
        path = folder / f"array.o{number}.{task}"
        seen = report(path)["env"]
        assert [seen[f"SGE_TASK_{name}"] for name in ("ID", "FIRST", "STEPSIZE")] == [task, "3", "3"]
        assert "to stderr" in path.read_text()


def test_throttled_tasks_take_turns_and_share_a_file(folder):
    assert (folder / "throttled.log").read_text() == "start 1\nend 1\nstart 2\nend 2\n"


def test_working_folders(folder):
    at_home = report(folder / f"home/at_home.o{finished(folder, 'at_home')['ClusterId']}")
    assert (at_home["cwd"], at_home["env"]["SGE_O_WORKDIR"]) == (str(folder / "home"), str(folder))
    assert report(folder / "logs/elsewhere.0")["cwd"] == str(folder / "logs")
    assert report(folder / "home/later/out.json")["cwd"] == str(folder / "home/later")


def test_shells_and_commands(folder):
    assert (folder / "with_shell.log").read_text() == "bash from stdin\n"
    assert (folder / "strict.log").read_text() == "read a  b\n"
    assert (folder / "snake.log").read_text() == "__main__\n"
    assert (folder / "binary.log").read_text() == "earlier\n1\na b\n"
    assert (folder / "no_shell.log").read_text() == "$NSLOTS a  b\n"
    assert report(folder / "piped.log")["args"] == ["it's"]


def test_script_of_a_parallel_job_starts_once(folder):
    path = folder / f"spanning.o{finished(folder, 'spanning')['ClusterId']}"
    assert len(path.read_text().splitlines()) == 1
    assert [report(path)["env"][name] for name in ("NSLOTS", "NHOSTS")] == ["2", "2"]


def test_job_over_its_time_is_stopped(folder):
    ad = finished(folder, "stubborn")
    assert (ad["JobStatus"], (folder / "stubborn.log").read_text()) == (3, "begun\n")
    assert 9 <= ad["RemoteWallClockTime"] < 100


def test_waiting_for_the_start_time_is_no_run_time(folder):
    assert finished(folder, "soon")["JobStatus"] == 4


def test_only_jobs_that_must_wait_are_left(folder):
    left = {ad.get("JobBatchName"): (ad["JobStatus"], ad["NumJobStarts"]) for ad in ads(folder, "queue.json")}
    assert left == dict.fromkeys(WAITING, (1, 0)) | {"held": (5, 0)}


def test_dag_runs_in_order_whatever_the_exit_status(folder):
    assert (folder / "order.log").read_text() == "first\nsecond other\n"


def test_a_failed_task_in_a_dag_leaves_the_others_running(folder):
    assert (folder / "uneven.log").read_text() == "done\n"


def test_arguments_and_variables_stay_text(folder):
    assert len(SPELLABLE) > len(TEXTS) / 2
    assert report(folder / "spelt.log")["args"] == SPELLABLE
    late = report(folder / "turn2")  # made by the schedd, not by condor_submit
    assert (late["args"], late["env"]["SGE_O_WORKDIR"]) == (SPELLABLE, str(folder))
    seen = report(folder / "escaped.log")
    assert seen["args"] == TEXTS
    assert {name: seen["env"].get(name) for name in VARIABLES} == VARIABLES


def test_names_stay_text(folder):
    names = {re.sub(r"\.o\d+$", "", path.name): report(path) for path in (folder / "names").iterdir()}
    assert {name: seen["env"]["JOB_NAME"] for name, seen in names.items()} == {name: name for name in NAMES}


@pytest.mark.parametrize("path", PATHS, ids=ascii)
def test_paths_stay_text(folder, path):
    working = folder / "paths" / path
    assert report(working / f"{path}.{path}")["cwd"] == os.fspath(working)
