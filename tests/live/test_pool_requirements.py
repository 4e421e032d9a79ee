"""A real pool, under the configuration that is generated for its one host."""

import subprocess
import textwrap

import pytest

import bridge
import sgeexpr
from bridge.pool.files import host_path
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse
from tests.bridge import drawing
from tests.bridge.pool.test_files import terms, written
from tests.recorded import WITH_POOL

HOST = "pool.example.org"
CLUSTER = sgeexpr.Cluster.from_dict(
    {
        "complexes": {
            "os": "STRING",
            "motto": "STRING",
            "h_vmem": {"consumable": "YES", "default": "256M"},
            "watts": {"type": "DOUBLE", "consumable": "YES"},
            "fpga": {"type": "INT", "consumable": "YES"},
            "seats": {"type": "INT", "consumable": "JOB"},
            "highmem": {"type": "BOOL", "requestable": "FORCED"},
        },
        "global": {"seats": 2},
        "hosts": {
            HOST: {
                "arch": "lx-amd64",
                "os": "rh_9.2",
                "motto": 'a"$(B)\\',
                "slots": 32,
                "h_vmem": "16G",
                "watts": 9,
            },
            "other.example.org": {"arch": "lx-arm64", "os": "suse_15", "fpga": 1},
        },
        "host_groups": {"@here": [HOST], "@there": ["other.example.org"]},
        "access_lists": {"us": ["alice"], "them": ["bob", "@guests"]},
        "projects": ["astro"],
        "pes": ["smp"],
        "queues": {
            "all.q": {"slots": 4, "h_rt": "1:00:00", "pe_list": ["smp"], "user_lists": ["us"]},
            "brief.q": {"slots": 4, "h_rt": "0:00:30"},
            "big.q": {"slots": 4, "highmem": True},
            "theirs.q": {"slots": 4, "user_lists": ["them"]},
            "astro.q": {"slots": 4, "projects": ["astro"]},
            "far.q": {"hostlist": ["@there"]},
        },
        "quotas": {"power": ["users alice to watts=4"]},
    }
)
MANY = ",".join(f"all.q@n{number}|pool" for number in range(1000))
DEEP = "r*&(x|" * 200 + "rh*" + ")" * 200
RUNNING = {
    "plain": "",
    "matching": "-l os=rh_9*&!*.0,arch=lx-amd64,h=pool,h_rt=60 -q all.q@@here",
    "awkward text": """-l 'motto=a"$?B?\\\\'""",
    "booking": "-pe smp 2 -l h_vmem=1G,watts=1.5,seats=1",
    "forced": "-q big.q -l highmem",
    "project": "-q astro.q -P astro",
    "many hosts": f"-q {MANY}",
    "deep": f"-l os={DEEP}",
}
IDLE = {
    "excluded host": "-l h=!pool",
    "excluded group": "-q *@@there",
    "excluded queue": "-q far.q",
    "other value": "-l os=!rh*",
    "other platform": "-l arch=lx-arm64",
    "missing resource": "-l fpga=1",
    "over the queue's limit": "-q all.q -l h_rt=2:00:00",
    "over the queue's slots": "-pe smp 5",
    "over capacity": "-pe smp 4 -l h_vmem=5G",
    "over quota": "-l watts=5",
    "without the forced request": "-q big.q",
    "without access": "-q theirs.q",
    "without the project": "-q astro.q",
}
# What only START, which a constraint does not consult, turns away.
LISTED_THOUGH_IDLE = {name for name in IDLE if name.startswith("without")} | {
    "over quota",
    "over the queue's slots",
}
SCRIPT = f"""
    n=0
    for job in jobs/*.sub; do
        constraint=$(cat "${{job%.sub}}.constraint")
        condor_submit -terse "$job" >/dev/null || echo "refused $job"
        condor_status -constraint "$constraint" -af Machine | grep -q . && echo "listed $job"
    done
    until [ "$(condor_history -af ClusterId | wc -l)" -ge {len(RUNNING)} ] || [ $((n += 1)) -gt 180 ]
    do sleep 1; done
    condor_history -af:V '"ran"' Label | tr -d '"'
    condor_q -constraint 'JobStatus == 1' -af:V '"idle"' Label | tr -d '"'
"""
# The idle ones go first, so that each has been turned down by the time that the others have run.
JOBS = {f"jobs/{number:02}.sub": name for number, name in enumerate([*IDLE, *RUNNING])}


def submit_file(placement, label):
    commands = {f"request_{name}": node for name, node in placement.requests.items()}
    commands |= {f"MY.{name}": node for name, node in placement.attributes.items()}
    commands["requirements"] = placement.requirements
    lines = [f"{key} = {unparse(node, old=True)}" for key, node in commands.items()]
    lines += ["executable = /bin/true", f"concurrency_limits = {','.join(placement.concurrency_limits)}"]
    return "\n".join([*lines, f'MY.Label = "{label}"', "queue\n"])


def in_pool(folder, script, *options):
    command = [WITH_POOL, *options, "--", "sh", "-c", textwrap.dedent(script)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", timeout=900, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, files = tmp_path_factory.mktemp("pool"), bridge.config_files(CLUSTER)
    (folder / "pool.conf").write_text(
        files["central-manager.conf"] + files[host_path(HOST)], encoding="utf-8"
    )
    (folder / "jobs").mkdir()
    for path, name in JOBS.items():
        placement = bridge.translate((IDLE | RUNNING)[name], CLUSTER).placement
        (folder / path).write_text(submit_file(placement, path), encoding="utf-8")
        constraint = unparse(placement.constraint, old=True)
        (folder / path).with_suffix(".constraint").write_text(constraint, encoding="utf-8")
    found = {"ran": set(), "idle": set(), "listed": set(), "refused": set()}
    for state, path in map(str.split, in_pool(folder, SCRIPT, "--config", "pool.conf")):
        found[state].add(JOBS[path])
    return found


def test_grid_engine_would_do_the_same():
    for name, request in (IDLE | RUNNING).items():
        hosts = [each.host.name for each in sgeexpr.check(request, CLUSTER, user="alice").eligible]
        assert (HOST in hosts) == (name in RUNNING), name


def test_matching_jobs_run(seen):
    assert seen["ran"] == set(RUNNING)


def test_the_others_stay_idle(seen):
    assert seen["idle"] == set(IDLE)


def test_condor_status_takes_the_constraint(seen):
    assert seen["listed"] == set(RUNNING) | LISTED_THOUGH_IDLE


@pytest.mark.parametrize("name", ["campus", "short"])
def test_condor_config_val_reads_each_hosts_expressions(tmp_path, name):
    cluster = drawing.cluster(name)
    files, script, expected = written(cluster, tmp_path), [], []
    for number, (host, ad) in enumerate(zip(cluster.exec_hosts, bridge.slot_ads(cluster), strict=True)):
        (tmp_path / f"{number}.conf").write_text(files[host_path(host)], encoding="utf-8")
        attributes = [each for each in ad if each.startswith("Sge") and "FreeSlots" not in each]
        script.append(f"CONDOR_CONFIG={number}.conf condor_config_val {' '.join(attributes)}")
        expected += [terms(ad.lookup(each).node) for each in attributes]
    printed = in_pool(tmp_path, "\n".join(script), "--no-daemons")
    assert [terms(parse(line, old=True)) for line in printed] == expected
