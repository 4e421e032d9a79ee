"""The jobs that a dump shows."""

from collections.abc import Mapping
from typing import NamedTuple


class Job(NamedTuple):
    """A pending job, or one running task."""

    id: str
    name: str
    owner: str
    state: str  # the letters of qstat; empty if the dump does not give them
    slots: Mapping[str, int]  # held, by instance name, the master's first; empty while the job waits
    resources: Mapping[str, str] | None = None  # the hard -l list by full name; None if not shown
    words: tuple[str, ...] | None = None  # the whole request as qsub options; None if not shown
    group: str | None = None
    project: str | None = None
    pe: str | None = None  # the one granted
    tasks: str = ""  # of an array job: this task's number, or the range that waits
    slot_count: int = 1  # held in all, or asked for
    priority: float = 0.0
    time: str = ""  # of start, or else of submission: 2026-03-31T23:59:00
