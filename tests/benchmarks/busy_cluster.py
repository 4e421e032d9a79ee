"""The seeded cluster of `big_cluster` at work: for each 20 hosts it has 3 users, 2 quota rules and 200 jobs.

    python -m tests.benchmarks.busy_cluster cell|dump FOLDER [HOSTS]

A few users own most of the jobs. About half of the jobs run, and the rest wait.
"""

import random
import re
import shlex
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks import big_cluster
from tests.benchmarks.big_cluster import QUEUES, RACK_SIZE, write_files

RULES_IN_A_SET = 10
TASKS_IN_THE_CELL = 20  # a cell is given array jobs, since one qsub for each job would take many minutes


class Job(NamedTuple):
    number: int
    owner: str
    slots: int
    resources: dict

    @property
    def words(self):
        pe = ["-pe", "smp", str(self.slots)] if self.slots > 1 else []
        return [*pe, "-l", ",".join(f"{name}={value}" for name, value in self.resources.items())]


def users(host_count):
    return [f"user{number}" for number in range(max(3, host_count * 3 // 20))]


def jobs(host_count, seed=0):
    rng, names = random.Random(seed), users(host_count)
    owners = rng.choices(names, [1 / (rank + 3) for rank in range(len(names))], k=host_count * 10)
    return [_job(number, owner, rng) for number, owner in enumerate(owners, 1)]


def _job(number, owner, rng):
    resources = {"h_vmem": f"{rng.randrange(4, 17) * 128}M", "h_rt": rng.randrange(1, 49) * 3600}
    if rng.random() < 0.08:
        resources["gpu"] = 1
    if rng.random() < 0.1:
        resources["os"] = rng.choice(["rh*", "rocky*|rh_9*", "suse_15"])
    return Job(number, owner, 1 if "gpu" in resources else rng.choice([1, 1, 1, 2, 4, 8]), resources)


def quota_sets(host_count, seed=0):
    """By name, as `qconf -srqs` shows each."""
    rng, names = random.Random(seed), users(host_count)

    def rule():
        rack = f"@rack{rng.randrange(max(1, host_count // RACK_SIZE))}"
        return rng.choice(
            [
                f"users {{*}} hosts {{{rack}}} to gpu=4",
                f"users {{*}} hosts {rack} to slots={rng.randrange(500, 2000)}",
                f"users {','.join(rng.sample(names, 2))} queues long.q to slots=500",
                f"users {rng.choice(names)} to slots={rng.randrange(300, 2000)}",
            ]
        )

    sets = {}
    for number in range(max(1, host_count // 10 // RULES_IN_A_SET)):
        last = "hosts {*} to slots=$num_proc" if number % 2 else "users {*} to slots=5000"
        rules = [*(rule() for _ in range(RULES_IN_A_SET - 1)), last]
        lines = [
            f"name set{number}",
            "description NONE",
            "enabled TRUE",
            *(f"limit {each}" for each in rules),
        ]
        sets[f"set{number}"] = "{\n" + "".join(f"   {line}\n" for line in lines) + "}\n"
    return sets


def write_cell(folder, host_count=2000, seed=0):
    """For `with-cell FOLDER -- COMMAND`. The two scripts of jobs and the sets in `quotas` are left to add."""
    big_cluster.write_cell(folder, host_count, seed)
    submit = [
        f"as-user {job.owner} qsub -b y -t 1-{TASKS_IN_THE_CELL} {shlex.join(job.words)} sleep 999999\n"
        for job in jobs(host_count, seed)[::TASKS_IN_THE_CELL]
    ]
    files = {
        "users": "".join(f"{name} staff\n" for name in users(host_count)),
        "sched": "job_load_adjustments NONE\nschedule_interval 0:0:2\nqueue_sort_method seqno\n",
        "pes/smp": _roomy(Path(folder, "pes/smp")),
        "running.sh": "".join(submit[::2]),
        "waiting.sh": "".join(submit[1::2]),
        **{f"quotas/{name}": text for name, text in quota_sets(host_count, seed).items()},
    }
    return write_files(folder, files)


def write_dump(folder, host_count=2000, seed=0):
    """A file for each object, and the jobs as `qstat -f -r -xml -u '*'` shows them."""
    big_cluster.write_dump(folder, host_count, seed)
    files = {
        "qconf-sp/smp.txt": _roomy(Path(folder, "qconf-sp/smp.txt")),
        "qconf-srqs.txt": "".join(quota_sets(host_count, seed).values()),
        "qstat-f-r.xml": "\n".join(
            _listing(big_cluster.hosts(host_count, seed), jobs(host_count, seed), seed)
        ),
    }
    return write_files(folder, files)


def _roomy(pe):
    """The text of a parallel environment, with slots for all the parallel jobs."""
    return re.sub(r"(?m)^(slots +)\d+", r"\g<1>999999", pe.read_text(encoding="utf-8"))


def _listing(hosts, all_jobs, seed):
    running, waiting = _place(hosts, all_jobs, random.Random(seed))
    yield "<?xml version='1.0'?>\n<job_info>\n  <queue_info>"
    for queue in QUEUES:
        for host in hosts:
            here = running[queue, host.name]
            cells = {
                "name": f"{queue}@{host.name}",
                "qtype": "BIP",
                "slots_used": sum(job.slots for job in here),
            }
            cells |= {"slots_resv": 0, "slots_total": 64, "arch": host.load["arch"]}
            yield "    <Queue-List>"
            yield from (f"      <{tag}>{text}</{tag}>" for tag, text in cells.items())
            yield from (_row(job, is_running=True) for job in here)
            yield "    </Queue-List>"
    yield "  </queue_info>\n  <job_info>"
    yield from (_row(job, is_running=False) for job in waiting)
    yield "  </job_info>\n</job_info>\n"


def _place(hosts, all_jobs, rng):
    """Three jobs in five are offered one host each, and run if there is room."""
    running, waiting, used = defaultdict(list), [], defaultdict(Counter)
    for job in all_jobs:
        host = rng.choice(hosts)
        needs = Counter(slots=job.slots, gpu=job.resources.get("gpu", 0))
        fits = all(used[host.name][name] + count <= host.values.get(name, 0) for name, count in needs.items())
        if job.number % 5 < 3 and fits and "os" not in job.resources:
            used[host.name] += needs
            running[rng.choice(["all.q", "all.q", "long.q"]), host.name].append(job)
        else:
            waiting.append(job)
    return running, waiting


def _row(job, is_running):
    cells = {
        "JB_job_number": job.number,
        "JAT_prio": f"{0.5 + job.slots / 100:.5f}",
        "JB_name": f"j{job.number}",
    }
    cells |= {"JB_owner": job.owner, "state": "r" if is_running else "qw"}
    cells["JAT_start_time" if is_running else "JB_submission_time"] = f"2026-03-02T09:{job.number % 60:02}:00"
    cells |= {"slots": job.slots, "full_job_name": f"j{job.number}"}
    lines = [f"<{tag}>{text}</{tag}>" for tag, text in cells.items()]
    if job.slots > 1:
        lines += (
            f'<{tag} name="smp">{job.slots}</{tag}>'
            for tag in ("requested_pe", "granted_pe")[: 1 + is_running]
        )
    lines += (
        f'<hard_request name="{name}" resource_contribution="0.000000">{value}</hard_request>'
        for name, value in job.resources.items()
    )
    body = "".join(f"      {line}\n" for line in (*lines, "<binding>NONE</binding>"))
    return f'    <job_list state="{"running" if is_running else "pending"}">\n{body}    </job_list>'


if __name__ == "__main__":
    {"cell": write_cell, "dump": write_dump}[sys.argv[1]](sys.argv[2], *map(int, sys.argv[3:]))
