"""What a benchmark reports, and how it measures."""

import statistics
import subprocess
import sys
import tempfile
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


# A child's peak memory starts at its parent's, so a small process (about 8 MiB) starts the command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)[2]
os.write(int(sys.argv[1]), f"{time.perf_counter() - start} {usage.ru_maxrss}".encode())
"""


def process(*argv, repeat=5, stderr=None):
    """The median time of a whole process, its peak resident memory, and its standard output."""
    runs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile() as figures:
            command = [sys.executable, "-S", "-c", _LAUNCHER, str(figures.fileno()), *map(str, argv)]
            output = subprocess.check_output(command, stderr=stderr, text=True, pass_fds=[figures.fileno()])
            figures.seek(0)
            elapsed, kibibytes = figures.read().split()
        runs.append(Run(float(elapsed), int(kibibytes) * 1024, output))
    return sorted(runs)[repeat // 2]
