"""What a benchmark reports, and how it measures."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

BIN = Path(sys.executable).parent


class Row(NamedTuple):
    """One piece of work, done by us and by a peer. Yield it only after checking that the answers agree."""

    work: str
    peer: str
    ours: float  # seconds
    theirs: float  # seconds; scaled up if the peer ran on a sample, which `note` then says
    goal: float | None  # the least `theirs / ours` to reach: 200 for "200x", 1 / 6 for "within 6x its time"
    our_memory: int | None = None  # peak bytes
    their_memory: int | None = None
    note: str = ""


class Run(NamedTuple):
    seconds: float
    memory: int
    output: str


def seconds(work, repeat=5):
    """The median time of `work()`."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process(*argv, repeat=5, stderr=None):
    """The median time of a whole process, its peak resident memory, and its standard output."""
    runs = []
    for _ in range(repeat):
        start = time.perf_counter()
        with subprocess.Popen(
            list(map(str, argv)), stdout=subprocess.PIPE, stderr=stderr, text=True
        ) as child:
            output = child.stdout.read()
            usage = os.wait4(child.pid, 0)[2]
        runs.append(Run(time.perf_counter() - start, usage.ru_maxrss * 1024, output))
    return sorted(runs)[repeat // 2]
