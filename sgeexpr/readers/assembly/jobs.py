"""One `Job` for each task, from all the listings that show a part of it."""

from itertools import chain

from sgeexpr.model import Job
from sgeexpr.readers.assembly.status import Status
from sgeexpr.readers.dump import Dump

_Key = tuple[str, str]  # a job's id and its tasks


def merge_jobs(dump: Dump, status: Status) -> tuple[Job, ...]:
    jobs: dict[_Key, Job] = {}
    for row in (*(row for row in dump.jobs if row.state), *chain.from_iterable(status.jobs.values())):
        slots = {status.instance_name(name): count for name, count in row.slots.items()}
        earlier = jobs.get((row.id, row.tasks), row._replace(slots={}))
        jobs[row.id, row.tasks] = _completed(earlier, row)._replace(slots={**earlier.slots, **slots})
    for key, slots in _spread(status).items():
        master = {name: slots[name] for name in jobs[key].slots if name in slots}
        jobs[key] = jobs[key]._replace(slots=master | slots)
    details = {row.id: row for row in dump.jobs if not row.state}  # `qstat -j` speaks of all a job's tasks
    listed = {job.id for job in jobs.values()}
    merged = [_completed(job, details.get(job.id, job)) for job in jobs.values()]
    merged = [job._replace(slot_count=sum(job.slots.values()) or job.slot_count) for job in merged]
    merged += [job for job in details.values() if job.id not in listed]
    return tuple(sorted(merged, key=lambda job: (len(job.id), job.id)))


def _spread(status: Status) -> dict[_Key, dict[str, int]]:
    """What each task holds of each instance, which only a listing by queue shows."""
    spread: dict[_Key, dict[str, int]] = {}
    for place, rows in status.jobs.items():
        held = {(row.id, row.tasks): row.slot_count for row in rows}
        # `-g t` gives the master a line even where it takes no slot.
        excess = sum(held.values()) - status.rows[place].used
        for key, count in held.items():
            idle = excess > 0 and count > 1
            spread.setdefault(key, {})["@".join(place)] = count - idle
            excess -= idle
    return spread


def _completed(job: Job, other: Job) -> Job:
    """Plain qstat cuts names, and each listing leaves out some part of the request."""
    return job._replace(
        name=max(job.name, other.name, key=len),
        owner=max(job.owner, other.owner, key=len),
        resources=job.resources if other.resources is None else other.resources,
        words=max((each.words for each in (other, job) if each.words is not None), key=len, default=None),
        group=job.group or other.group,
        project=job.project or other.project,
        pe=job.pe or other.pe,
        time=job.time or other.time,
    )
