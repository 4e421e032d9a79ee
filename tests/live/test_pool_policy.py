"""Jobs that run in a real pool are held to what the generated configuration carries over."""

import sys

import pytest

import bridge
import sgeexpr
from bridge.pool.files import host_path
from tests.bridge.pool.test_files import written
from tests.live.test_pool_requirements import HOST, in_pool

CLUSTER = sgeexpr.Cluster.from_dict(
    {
        "complexes": {"gpu": {"type": "INT", "consumable": "JOB"}, "mem_free": {"consumable": "YES"}},
        "hosts": {
            HOST: {"arch": "lx-amd64", "slots": 32, "gpu": 2, "mem_free": "8000M"},
            "other.example.org": {"arch": "lx-amd64", "slots": 2},
        },
        "host_groups": {"@here": [HOST]},
        "pes": {"mpi": {"allocation_rule": "$round_robin"}},
        "queues": {
            "three.q": {"slots": 3, "seq_no": 1},
            "wide.q": {"slots": 32, "seq_no": 2, "pe_list": ["mpi"]},
            "brief.q": {"slots": 32, "seq_no": 3, "h_rt": "0:00:05"},
            "small.q": {"slots": 32, "seq_no": 4, "h_vmem": "100M"},
        },
    }
)
# The jobs of wait.sh end only once all the others have, and so after many negotiation cycles.
HOG = f"{sys.executable} -c \"import time; held = b'x' * 200 * 2**20; time.sleep($1)\""
SCRIPTS = {
    "wait.sh": "echo $CUDA_VISIBLE_DEVICES; until [ -e go ]; do sleep 1; done",
    "sleep.sh": "sleep $1",
    "hog.sh": HOG,
}
JOBS = {
    **{f"counted{number}": "-q three.q wait.sh" for number in range(5)},
    **{f"gpu{number}": "-q wide.q -l gpu=1 wait.sh" for number in range(2)},
    "spanning": "-pe mpi 2 sleep.sh 0",
    "over_queue_time": "-q brief.q sleep.sh 600",
    "over_queue_memory": "-q small.q hog.sh 600",
    "over_own_memory": "-q wide.q -l h_vmem=100M hog.sh 600",
    "over_booked_memory": "-q wide.q -l mem_free=100M hog.sh 15",
    "all_memory": "-q wide.q -l mem_free=8000M sleep.sh 0",
    "last": "-q wide.q sleep.sh 0",
}
SCRIPT = """
    wait_until() { n=0; until eval "$1" || [ $((n += 1)) -gt 300 ]; do sleep 1; done; }
    condor_submit -terse all_memory.sub >/dev/null && rm all_memory.sub
    wait_until '[ -z "$(condor_q -af ClusterId)" ]'
    for job in *.sub; do condor_submit -terse "$job" >/dev/null; done
    wait_until '[ "$(condor_q -af JobBatchName | grep -cv "^counted\\|^gpu")" = 0 ]'
    condor_q -constraint 'JobStatus == 2' -af '"running"' JobBatchName
    touch go
    wait_until '[ -z "$(condor_q -af ClusterId)" ]'
    condor_history -af 'JobStatus == 4 && ExitCode =?= 0 ? "done" : "stopped"' JobBatchName
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("policy")


@pytest.fixture(scope="module")
def seen(folder):
    files = written(CLUSTER, folder)
    quick = "STARTER_UPDATE_INTERVAL = 2\nPID_SNAPSHOT_INTERVAL = 2\nPOLLING_INTERVAL = 2\n"
    (folder / "pool.conf").write_text(files["central-manager.conf"] + files[host_path(HOST)] + quick)
    for name, body in SCRIPTS.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    for name, words in JOBS.items():
        submit = bridge.translate(f"-cwd -S /bin/sh -N {name} -o {name}.out {words}", CLUSTER).submit
        (folder / f"{name}.sub").write_text(submit)
    found = {"running": set(), "done": set(), "stopped": set()}
    for state, name in map(str.split, in_pool(folder, SCRIPT, "--config", "pool.conf")):
        found[state].add(name)
    return found


def test_a_queue_runs_no_more_jobs_on_a_host_than_it_has_slots(seen):
    counted = {name for name in JOBS if name.startswith("counted")}
    assert len(seen["running"] & counted) == 3
    assert seen["done"] >= counted


def test_each_job_gets_the_id_of_its_own_gpu(seen, folder):
    assert {(folder / f"gpu{number}.out").read_text() for number in range(2)} == {"0\n", "1\n"}


def test_a_job_that_spans_hosts_starts(seen):
    assert "spanning" in seen["done"]


def test_a_job_can_book_all_the_memory_of_a_host(seen):
    assert "all_memory" in seen["done"]


def test_a_job_is_stopped_at_a_limit_but_not_at_what_it_books(seen):
    assert seen["stopped"] == {"over_queue_time", "over_queue_memory", "over_own_memory"}
    assert "over_booked_memory" in seen["done"]


def test_scripts_of_other_sites_start_on_a_stock_pool(tmp_path):
    sizes = {
        "-l highp,h_data=4G,arch=intel*,time=6:00:00": (1, 4096),
        "-pe mthread 4 -l mres=8G,h_data=2G -q sThC.q": (4, 8192),
        "-pe mvapich2 3 -l h_vmem=1G": (3, 3072),
        "-l nodes=1": (6, 12288),
    }
    (tmp_path / "pool.conf").write_text("NUM_SLOTS_TYPE_1 = 0\n")  # which leaves the partitionable slot
    for number, words in enumerate(sizes):
        (tmp_path / f"{number}.sub").write_text(bridge.translate(f"-cwd {words} -b y true").submit)
    script = """
        for job in *.sub; do condor_submit -terse "$job" >/dev/null; done
        n=0; until [ -z "$(condor_q -af ClusterId)" ] || [ $((n += 1)) -gt 300 ]; do sleep 1; done
        condor_history -constraint 'ExitCode == 0' -af ClusterId CpusProvisioned MemoryProvisioned
    """
    given = sorted(
        list(map(int, line.split())) for line in in_pool(tmp_path, script, "--config", "pool.conf")
    )
    # HTCondor may give a job the larger slot that an earlier one has left.
    for (_, cpus, memory), least in zip(given, sizes.values(), strict=True):
        assert cpus >= least[0] and memory >= least[1]
