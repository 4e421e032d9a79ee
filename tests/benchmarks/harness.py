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
    ours: float  # CPU seconds, unless `note` says otherwise
    theirs: float  # the same; scaled up if the peer ran on a sample, which `note` then says
    our_memory: int | None = None  # peak bytes
    their_memory: int | None = None
    note: str = ""


class Run(NamedTuple):
    seconds: float  # of CPU, with that of the children that it waited for
    memory: int
    output: str
    elapsed: float  # by the clock, for a command that leaves its work to a daemon


def timed(work):
    """The CPU time of one call of `work()`, and its result."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def seconds(work, repeat=5):
    """The median CPU time of `work()`."""
    return statistics.median(timed(work)[0] for _ in range(repeat))


# A child's peak memory starts at its parent's, so a small process (about 8 MiB) starts the command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)[2]
figures = usage.ru_utime + usage.ru_stime, usage.ru_maxrss, time.perf_counter() - start
os.write(int(sys.argv[1]), " ".join(map(str, figures)).encode())
"""


def process(*argv, repeat=5, stderr=None):
    """Run a whole process several times, and give the run whose CPU time is the median."""
    runs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile() as figures:
            command = [sys.executable, "-S", "-c", _LAUNCHER, str(figures.fileno()), *map(str, argv)]
            output = subprocess.check_output(command, stderr=stderr, text=True, pass_fds=[figures.fileno()])
            figures.seek(0)
            cpu, kibibytes, elapsed = figures.read().split()
        runs.append(Run(float(cpu), int(kibibytes) * 1024, output, float(elapsed)))
    return sorted(runs)[repeat // 2]
