"""The page of known differences, from the list that marks their tests."""

from tests.known_differences import KNOWN

INTRODUCTION = """\
# Known differences

The references are Son of Grid Engine 8.1.9, Open Cluster Scheduler 9.1.4 and HTCondor 25 (`classad2` 25.14,
commands 25.7, daemons 23.9). What is said of Univa/Altair Grid Engine comes from its manuals and
from saved output.

Three faults of Grid Engine 8.1.9 strike at random, and so are not copied:

- Under a slot quota, `qsub -w v` may refuse a parallel job that is far below the limit.
- Under `$fill_up` and `$round_robin`, it may miss a `-masterq` that is not the first queue on its host.
- The scheduler may keep choosing a host that has too little of a parallel job's `JOB` consumable, so that the
  job waits although another host has enough. `check` gives a note where that can happen.

Each row below has a test that fails if the difference goes away. The Python interface has
[its own list](classad-python.md), and what does not carry over to HTCondor is in
[the translation table](translation.md).
"""


def markdown() -> str:
    lines = [INTRODUCTION]
    for area, differences in KNOWN.items():
        if differences:
            lines += [f"## {area}", "", "| Example | Difference |", "|---|---|"]
            lines += [_row(example, reason) for example, reason in differences.items()]
            lines.append("")
    return "\n".join(lines)


def _row(example: str, reason: str) -> str:
    cells = (" ⏎ ".join(f"`{line}`" for line in example.splitlines() if line), reason)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
