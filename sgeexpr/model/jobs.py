"""The jobs and advance reservations that a dump shows.

Their times are written as `2026-03-31T23:59:00`, by the cluster's own clock. They are empty if not shown.
"""

from collections.abc import Mapping
from typing import NamedTuple

# Ends the `scheduling_info` of a job that `-w v` refused. Those reasons hold whatever else runs.
ON_AN_EMPTY_CLUSTER = "verification: no suitable queues, even on an empty cluster"


class Job(NamedTuple):
    """A waiting job, or one running task. The waiting tasks of an array make one for each of their states."""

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
    priority: float = 0.0  # as the scheduler ranks it
    time: str = ""  # of start, or else of submission
    master_resources: Mapping[str, str] = {}  # the hard -l list of `-scope master`
    slave_resources: Mapping[str, str] = {}  # the hard -l list of `-scope slave`
    predecessors: tuple[str, ...] = ()  # the numbers of the jobs of -hold_jid that have not ended
    array_predecessors: tuple[str, ...] = ()  # the same for -hold_jid_ad
    holds: str | None = None  # u, o and s for a user's, an operator's and the system's; None if not shown
    # Only `qstat -j` shows the rest.
    submitted: str = ""
    start_after: str = ""  # -a
    task_limit: int | None = None  # -tc
    reservation: str | None = None  # -ar
    script: str | None = None
    usage: Mapping[str, str] = {}  # of a running task, such as {"maxvmem": "1.2G"}
    errors: tuple[str, ...] = ()  # the error reasons, which may outlast the error state
    scheduling_info: tuple[str, ...] = ()  # the scheduler's own reasons for not starting it


class ExitCodes(NamedTuple):
    """How a job ended, from a piece of `qacct -j` that shows too little for a whole record."""

    id: str  # "?" if the piece does not show it
    failed: int  # 0 if the piece does not show it
    exit_status: int


class Reservation(NamedTuple):
    """An advance reservation. Plain `qrstat` shows it only up to `end`, and `qrstat -ar ID` in full."""

    id: str
    name: str
    owner: str
    state: str  # w waiting, r running, x exited, d deleted, W warning or E error
    start: str
    end: str
    slots: Mapping[str, int] = {}  # by instance name; empty if not shown
    resources: Mapping[str, str] = {}
    pe: str | None = None
    acl: tuple[str, ...] = ()  # who may use it
    xacl: tuple[str, ...] = ()  # who may not
