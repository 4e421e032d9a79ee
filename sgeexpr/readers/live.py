"""What to ask of the Grid Engine that this host belongs to, and who is asking."""

import os
from collections.abc import Sequence
from contextlib import suppress
from enum import Flag, auto
from typing import NamedTuple

from sgeexpr.common.runner import DEFAULT_TIMEOUT, Runner, run


class Part(Flag):
    """The parts of a live cluster that can be asked for apart."""

    NONE = 0
    SETTINGS = auto()  # qconf: the configuration and the load values
    QUEUES = auto()  # qstat -f, qhost and qquota: states, and what is in use
    JOBS = auto()  # qstat -r: the jobs with their requests, and who holds them
    RESERVATIONS = auto()  # qrstat
    DETAILS = auto()  # a part of qstat -j for the waiting jobs, which only a snapshot needs
    ALL = SETTINGS | QUEUES | JOBS | RESERVATIONS


class Live(NamedTuple):
    """The cluster that this host belongs to, for `Cluster.load`. Only read-only commands are run."""

    parts: Part = Part.ALL
    users: Sequence[str] = ("*",)  # whose jobs are listed
    details: Sequence[str] = ()  # the numbers, names or patterns of the jobs for `qstat -j`
    finished: Sequence[str] = ()  # the same for `qacct -j`
    runner: Runner = run
    timeout: float = DEFAULT_TIMEOUT  # seconds, for each command


def caller() -> str:
    """The user whom Grid Engine takes this process for; empty if the account has no name."""
    with suppress(ImportError, KeyError):
        import pwd

        return pwd.getpwuid(os.getuid()).pw_name
    return ""


def primary_group(user: str) -> str | None:
    """The one Unix group that Grid Engine gives a user's jobs, if this host knows the user."""
    with suppress(ImportError, KeyError, ValueError):
        import grp
        import pwd

        # `newgrp` changes the caller's.
        return grp.getgrgid(os.getgid() if user == caller() else pwd.getpwnam(user).pw_gid).gr_name
    return None
