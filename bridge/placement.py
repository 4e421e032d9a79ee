"""Where a job may run and what it books there: all that a submit file needs of -l, -q, -pe and -P."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bridge.account import Entry
from classad.syntax.nodes import Node

PLACING_OPTIONS = ("-l", "-q", "-masterq", "-pe", "-par", "-P")


@dataclass(frozen=True, kw_only=True)
class Placement:
    # With bare names and the amounts written out, as `condor_status -constraint` takes it.
    constraint: Node
    # For the job's ad. It leaves out the `requests`, for each of which condor_submit adds a clause.
    requirements: Node
    rank: Node | None = None
    # By what follows `request_`, for each machine: cpus, memory (MiB), disk (KiB), gpus and custom ones.
    requests: Mapping[str, Node] = field(default_factory=dict)
    concurrency_limits: tuple[str, ...] = ()  # such as "matlab:2"
    run_time: int | None = None  # seconds, after which the job is to be stopped
    attributes: Mapping[str, Node] = field(default_factory=dict)  # more of the job's ad; START reads them
    accounting_group: str | None = None
    slots: int = 1  # in all: $NSLOTS
    machine_count: int = 1  # above 1, the job needs the parallel universe
    pe: str | None = None
    account: tuple[Entry, ...] = ()
