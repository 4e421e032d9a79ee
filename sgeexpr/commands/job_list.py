"""The layout of qstat's list of jobs. It imports little, since the qstat for HTCondor must start quickly."""

import os
from collections.abc import Iterable
from typing import NamedTuple

NAME_WIDTH = 30
_MAX_NAME_WIDTH = 1000


class Row(NamedTuple):
    """The cells of one line."""

    id: str
    priority: float
    name: str
    owner: str
    state: str
    time: str  # such as 2026-03-31T23:59:00
    queue: str
    slots: int
    tasks: str


def wanted_width() -> int:
    """The width of queue names that $SGE_LONG_QNAMES asks for."""
    try:
        return int(os.environ["SGE_LONG_QNAMES"])
    except (KeyError, ValueError):
        return NAME_WIDTH


def name_width(wanted: int, names: Iterable[str]) -> int:
    """The width of the column for these queue names. A `wanted` of -1 fits the longest."""
    return max(map(len, names), default=NAME_WIDTH) if wanted == -1 else min(max(wanted, 10), _MAX_NAME_WIDTH)


def heading(width: int, *, is_wide: bool = False) -> list[str]:
    """The two lines above the jobs. `is_wide` is a dialect's `has_wide_listings`."""
    titles = f"job-ID  {'   ' * is_wide}prior   name       user         state submit/start at     "
    return [f"{titles}{'queue':{width}} slots ja-task-ID ", "-" * (83 + width)]


def line(row: Row, width: int | None, *, is_wide: bool = False) -> str:
    """The line of one job. With no `width` it has no column for the queue, as under `qstat -f`."""
    date = row.time[:10] if is_wide else f"{row.time[5:7]}/{row.time[8:10]}/{row.time[:4]}"
    id, time = row.id.rjust(10 if is_wide else 7), row.time and f"{date} {row.time[11:19]}"
    start = f"{id} {row.priority:7.5f} {row.name:10.10} {row.owner:12.12} {row.state:5.5} {time:19}"
    queue = "" if width is None else f"{row.queue:{width}.{width}} "
    return f"{start} {queue}{row.slots:5} {row.tasks or ' ' * 7}"
