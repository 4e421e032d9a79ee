"""`select` and `check` beside the real qselect and qsub, on 2,000 hosts with three queues each."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sgeexpr
from tests.benchmarks import big_cluster
from tests.benchmarks.harness import BIN, Row, process
from tests.recorded import CAMPUS, DATA, ROOT, WITH_CELL

QUESTIONS = 15


def requests():
    """They all differ, so no cached result helps."""
    rng = random.Random(0)
    for number in range(QUESTIONS + 1):
        resources = f"os=(rh*|suse*)&!rh_{rng.choice('789')}*&!x{number},h_vmem={rng.randrange(1000, 9000)}M"
        if number % 2:
            yield ["-l", resources, "-q", f"all.q|long.q|y{number}"]
        else:
            yield [
                "-l",
                f"{resources},arch=lx*&!*arm*&!z{number},gpu=1",
                "-q",
                f"*@@rack{rng.randrange(1, 5)}*",
            ]


def ask_real():
    """Runs inside the cell."""
    answers = []
    for args in requests():
        selected = process("qselect", *args, repeat=1)
        verified = process("qsub", "-w", "v", "-b", "y", *args, "true", repeat=1, stderr=subprocess.STDOUT)
        answers.append([selected, verified._replace(output=verified.output[-200:])])
    print(json.dumps(answers))


def timed(work):
    """The median time and the results. The first request only warms up."""
    times, results = [], []
    for args in requests():
        start = time.perf_counter()
        results.append(work(args))
        times.append(time.perf_counter() - start)
    return (
        statistics.median(times[1:]),
        results,
        f"median of {QUESTIONS}; the first took {times[0] * 1e3:.0f} ms",
    )


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        cell = big_cluster.write_cell(Path(scratch, "cell"))
        dump = big_cluster.write_dump(Path(scratch, "dump"))
        command = [WITH_CELL, cell, "--", sys.executable, "-m", __name__]
        selected, verified = zip(*json.loads(subprocess.check_output(command, cwd=ROOT)), strict=True)
        qselect, qsub = (statistics.median(run[0] for run in runs[1:]) for runs in (selected, verified))
        cluster = sgeexpr.Cluster.load(dump)

        ours, results, note = timed(cluster.select)
        assert [list(map(str, found)) for found in results] == [run[2].split() for run in selected]
        yield Row("`select`, 2,000 hosts × 3 queues", "`qselect`", ours, qselect, note=note)

        ours, results, note = timed(lambda args: sgeexpr.check(["-w", "v", *args], cluster, user="root"))
        assert [report.verdict != "never" for report in results] == [
            "found suitable" in run[2] for run in verified
        ]
        yield Row("`check` of a serial job there", "`qsub -w v`", ours, qsub, note=note)

        run = process(BIN / "sgeexpr", "qselect", "--cluster", dump, *list(requests())[1])
        assert run.output == selected[1][2]
        yield Row(
            "`sgeexpr qselect` there, whole process",
            "`qselect`",
            run.seconds,
            qselect,
            run.memory,
            selected[1][1],
        )

    script = ("-N", "job", DATA / "field/scripts/02_smp_memory_per_slot.sh")
    run = process(
        BIN / "sgeexpr",
        "check",
        "--cluster",
        CAMPUS / "dump",
        "--no-defaults",
        *script,
        repeat=15,
        stderr=subprocess.DEVNULL,
    )
    bare = process(sys.executable, "-c", "pass", repeat=15)
    assert run.output.startswith(
        sgeexpr.check(sgeexpr.Request.from_script(script[2], script[:2]), sgeexpr.Cluster.example()).verdict
    )
    yield Row(
        "`sgeexpr check` of a script on campus",
        "`python -c pass`",
        run.seconds,
        bare.seconds,
        run.memory,
        bare.memory,
    )


if __name__ == "__main__":
    ask_real()
