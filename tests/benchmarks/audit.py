"""The audit of a long accounting file, beside reading and splitting it, and of a large, busy cluster."""

import json
import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import busy_cluster
from tests.benchmarks.harness import BIN, Row, process
from tests.recorded import CAMPUS
from tests.sgeexpr.accounting.samples import classic

RECORDS, REQUESTS, OWNERS = 1_000_000, 5000, 200
HOSTS = 2000

_SPLIT = "import sys; print(sum(len(line.split(':')) > 1 for line in open(sys.argv[1])))"
_MORE_RESOURCES = (
    "os=rh*",
    "os=rh*&!rh_7*",
    "gpu=1",
    "arch=lx-amd64",
    "hostname=!node05",
    "ib=TRUE",
    "mem_free=4G",
)


def categories(count, seed=0):
    """All different, in the form in which the master writes them."""
    choose, made = random.Random(seed), {}
    while len(made) < count:
        resources = [f"h_rt={choose.randrange(1, 145) * 600}", f"h_vmem={choose.randrange(1, 65) * 256}M"]
        resources += choose.sample(_MORE_RESOURCES, choose.choice((0, 0, 1, 1, 2)))
        queue = choose.choice(("", "", "", "-q all.q ", "-q long.q ", "-q all.q@@rack1 "))
        pe = choose.choice(("", "", "", " -pe smp 2", " -pe smp 4", " -pe smp 8", " -pe mpi 32"))
        made[f"{queue}-l {','.join(sorted(resources))}{pe}"] = None
    return list(made)


def write_accounting(path, records, requests, seed=0):
    """A few requests are made far more often than the rest, and each by up to three colleagues."""
    choose, lines = random.Random(seed), []
    for category in categories(requests, seed):
        team = choose.randrange(OWNERS // 4)
        for member in choose.sample(range(4), choose.randint(1, 3)):
            group = ("staff", "students", "chem")[team % 3]
            line = classic(category=category, owner=f"user{4 * team + member}", group=group, job_number="{}")
            lines.append(line)
    weights = [1 / rank for rank in range(1, len(lines) + 1)]
    chosen = [*lines, *choose.choices(lines, weights, k=records - len(lines))]
    choose.shuffle(chosen)
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(line.format(number) for number, line in enumerate(chosen, 1))
    return path


def audited(path):
    return process(
        BIN / "sge2condor", "audit", "--cluster", CAMPUS / "dump", "--format", "json", path, repeat=3
    )


def rows():
    yield from record_rows()
    yield from host_rows()


def host_rows(requests=REQUESTS):
    """The same requests on the busy cluster and on a tenth of it, which has these users too."""
    users, made = busy_cluster.users(HOSTS // 10), (" ".join(j.words) for j in busy_cluster.jobs(10 * HOSTS))
    lines = [
        classic(category=category, owner=users[number % len(users)], job_number=number + 1)
        for number, category in enumerate(list(dict.fromkeys(made))[:requests])
    ]
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "accounting").write_text("".join(lines), encoding="utf-8")
        for count in (HOSTS, HOSTS // 10):
            dump = busy_cluster.write_dump(Path(folder, str(count)), count)
            words = ("--cluster", dump, "--processes", "1", "--format", "json", Path(folder, "accounting"))
            runs.append(process(BIN / "sge2condor", "audit", *words, repeat=1))
            result = json.loads(runs[-1].output)
            assert result["requests"] == requests
            # The two schedulers give each request the same hosts, unless a loss says why not.
            assert all(each["losses"] or each["result"] in ("exact", "never") for each in result["findings"])
    large, small = runs
    yield Row(
        f"audit of {requests:,} distinct requests on {HOSTS:,} hosts, whole process",
        "itself on a tenth",
        large.seconds,
        small.seconds,
        large.memory,
        small.memory,
        f"{1000 * large.seconds / requests:.1f} ms for each request, in one process; about half are parallel",
    )


def record_rows():
    with tempfile.TemporaryDirectory() as folder:
        short = audited(write_accounting(Path(folder, "short"), RECORDS // 10, REQUESTS))
        path = write_accounting(Path(folder, "long"), RECORDS, REQUESTS)
        ours, theirs = audited(path), process(sys.executable, "-c", _SPLIT, path, repeat=3)
    result = json.loads(ours.output)
    assert (result["jobs"], result["requests"]) == (int(theirs.output), REQUESTS)
    yield Row(
        f"audit of {RECORDS:,} accounting records holding {REQUESTS:,} distinct requests",
        "reading and splitting the file in Python",
        ours.seconds,
        theirs.seconds,
        ours.memory,
        theirs.memory,
        "on campus, with a process for each core; "
        f"a tenth of the records takes {short.memory / 2**20:.0f} MiB",
    )
