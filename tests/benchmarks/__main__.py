"""Run us and the peers in turn, and print a table: python -m tests.benchmarks [MODULE...]"""

import os
import platform
import sys
import time
from importlib import import_module

MODULES = ("matching", "loading", "language", "gridengine", "audit", "scaling")


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def ratio(speed):
    """Their time divided by ours, in words."""
    return f"{speed:,.{speed < 10:d}f}× as fast" if speed >= 1 else f"{1 / speed:.1f}× its time"


def cells(row):
    speed = row.theirs / row.ours
    memory = " / ".join(f"{size / 2**20:,.0f}" for size in (row.our_memory, row.their_memory) if size)
    return row.work, row.peer, duration(row.ours), duration(row.theirs), ratio(speed), memory, row.note


def main(names):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # start-up is timed as an installed package has it
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Beside | Ours | Theirs | Ratio | Peak MiB, ours / theirs | Note |")
    print("|---" * 7 + "|")
    for name in names or MODULES:
        start = time.monotonic()
        for row in import_module(f"{__package__}.{name}").rows():
            print(f"| {' | '.join(cells(row))} |", flush=True)
        print(f"{name} took {duration(time.monotonic() - start)}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
