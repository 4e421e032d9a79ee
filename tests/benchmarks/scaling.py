"""Our own time and memory at the benchmark's sizes, and at ten times those."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import ads, big_cluster
from tests.benchmarks.harness import Row, process

_CLUSTER = """
import sys, sgeexpr
cluster = sgeexpr.Cluster.load(sys.argv[1])
for size in range(1000, 1020):
    args = ["-l", f"os=rh*&!x{size},h_vmem={size}M", "-q", "all.q|long.q"]
    print(len(cluster.select(args)), len(sgeexpr.check(args, cluster).eligible))
"""
_POOL = """
import sys, classad
pool = classad.Pool(classad.read_ads(sys.argv[1]))
for job in classad.read_ads(sys.argv[2]):
    print(len(pool.matches(job, now=int(sys.argv[3]))), len(pool.query(f"Memory > {job['RequestMemory']}")))
"""


def grown(work, script, small, large):
    one, ten = (process(sys.executable, "-c", script, *paths, repeat=3) for paths in (small, large))
    found = [sum(map(int, run.output.split())) for run in (one, ten)]
    assert 5 * found[0] < found[1] < 20 * found[0]
    return Row(work, "itself on a tenth", ten.seconds, one.seconds, ten.memory, one.memory)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        small, large = (big_cluster.write_dump(Path(folder, str(n)), n) for n in (2_000, 20_000))
        yield grown("load 20,000 hosts, then 20 `select` and `check`", _CLUSTER, [small], [large])
        texts = {
            "jobs": ads.jobs_text(100),
            "small": ads.slots_text(2_000),
            "large": ads.slots_text(20_000),
        }
        for name, text in texts.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        jobs, small, large = (Path(folder, name) for name in texts)
        work = "load 20,000 slots, then 100 `matches` and `query`"
        yield grown(work, _POOL, [small, jobs, ads.NOW], [large, jobs, ads.NOW])
