"""Accounting lines in each dialect."""

import json
import random

from sgeexpr.accounting import Record

_USUAL = dict.fromkeys(Record._fields, 0) | {
    "qname": "all.q",
    "hostname": "node01.hpc.example.edu",
    "group": "staff",
    "owner": "alice",
    "job_name": "work",
    "job_number": 1,
    "account": "sge",
    "submission_time": 1700000000,
    "start_time": 1700000100,
    "end_time": 1700003700,
    "ru_wallclock": 3600,
    "ru_utime": 3500.25,
    "project": "NONE",
    "department": "defaultdepartment",
    "granted_pe": "NONE",
    "slots": 1,
    "cpu": 3512.75,
    "mem": 7.5,
    "io": 0.25,
    "category": "NONE",
    "pe_taskid": "NONE",
    "maxvmem": 2**30,
}
_TIMES = ("submission_time", "start_time", "end_time")


def classic(**changes):
    return ":".join(map(str, (_USUAL | changes).values())) + "\n"


def univa(**changes):
    fields = _USUAL | changes
    fields |= {name: fields[name] * 1000 for name in _TIMES}
    return classic(**fields).strip() + ":NONE:NONE:0:0:login1:/home:qsub -l h_rt=1:0:0 job.sh:3601.5\n"


def json_line(**changes):
    fields = {name: value for name, value in (_USUAL | changes).items() if value != "NONE"}
    fields |= {name: fields[name] * 10**6 for name in _TIMES}
    rusage = {name: fields.pop(name) for name in list(fields) if name.startswith("ru_")}
    usage = {name: fields.pop(name) for name in ("cpu", "mem", "io", "iow", "maxvmem")}
    return json.dumps(fields | {"usage": {"rusage": rusage, "usage": usage}}) + "\n"


def varied(places, count, seed=0):
    """A file of jobs that ran in the `queue@host` places, over ten days from 14 November 2023."""
    rng = random.Random(seed)
    owners = [("alice", "staff"), ("bob", "students"), ("carol", "chem"), ("Visiting_professor", "chem")]
    lines = ["# Version: 8.1.9\n"]
    for number in range(count):
        (queue, host), (owner, group) = rng.choice(places).split("@"), rng.choice(owners)
        start, seconds = 1700000000 + rng.randrange(864000), rng.randrange(1, 90000)
        sizes = ("ru_maxrss", "ru_minflt", "ru_nvcsw", "maxvmem")
        amounts = ("ru_utime", "ru_stime", "cpu", "mem", "io", "iow")
        fields = {name: rng.randrange(10 ** rng.randint(1, 9)) for name in sizes}
        fields |= {name: f"{rng.random() * 10 ** rng.randint(-4, 6):f}" for name in amounts}
        if number % 17 == 16:  # never started
            start, seconds, fields = 0, 0, dict.fromkeys(fields, 0)
        slots = rng.choice([1, 1, 4, 16])
        fields |= {"qname": queue, "hostname": host, "owner": owner, "group": group, "slots": slots}
        fields |= {"start_time": start, "end_time": start + seconds, "ru_wallclock": seconds}
        lines.append(
            classic(
                **fields,
                job_name=rng.choice(["align", "assemble", "md_run", "a_name_of_more_than_twenty_letters"]),
                job_number=number // 3 + 1,
                task_number=number % 3 + 1 if number % 12 < 6 else 0,
                account=rng.choice(["sge", "grant_17"]),
                failed=rng.choice([0, 0, 100, number % 42]),
                exit_status=rng.choice([0, 1, 137, 126 + number % 70]),
                project=rng.choice(["NONE", "ml_lab", "astro"]),
                granted_pe=rng.choice(["smp", "mpi"]) if slots > 1 else "NONE",
                pe_taskid="1.node" if slots == 16 and number % 2 else "NONE",
                category=rng.choice(["NONE", "-U staff -l h_rt=3600 -soft -l os=rh*"]),
                arid=rng.choice([0, 0, 7]),
            )
        )
    return "".join(lines)
