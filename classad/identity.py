"""What an ad is, what it is called, and what a job's status is called."""

from __future__ import annotations

import enum

from classad.evaluation.evaluate import evaluate_attribute
from classad.syntax.nodes import Entries


class Status(enum.IntEnum):
    """The values of `JobStatus`."""

    IDLE = 1
    RUNNING = 2
    REMOVED = 3
    COMPLETED = 4
    HELD = 5
    TRANSFERRING = 6
    SUSPENDED = 7


_STATUSES = {status.value: status.name.lower() for status in Status}

DAEMON_TYPES = (
    *("accounting", "ckptserver", "collector", "credd", "daemonmaster", "defrag", "generic", "grid", "had"),
    *("job_router", "license", "machineprivate", "negotiator", "placementd", "replication", "scheduler"),
    *("startd", "storage", "submitter"),
)
"""The `MyType`, in lower case, of the ads in the output of `condor_status -any` that are not slots."""


def is_daemon(ad: Entries) -> bool:
    return (text_of(ad, "mytype") or "").lower() in DAEMON_TYPES


def name_of(ad: Entries) -> str | None:
    """A job's `cluster.process`, or else the ad's `Name` or `Machine`."""
    return job_id(ad) or text_of(ad, "name", "machine")


def job_id(ad: Entries) -> str | None:
    cluster, process = evaluate_attribute("clusterid", ad), evaluate_attribute("procid", ad)
    return f"{cluster}.{process}" if type(cluster) is int and type(process) is int else None


def status_of(job: Entries) -> str | None:
    status = evaluate_attribute("jobstatus", job)
    return _STATUSES.get(status) if type(status) is int else None


def text_of(ad: Entries, *keys: str) -> str | None:
    """The value of the first of these attributes that is a string."""
    for key in keys:
        value = evaluate_attribute(key, ad)
        if isinstance(value, str):
            return value
    return None
