"""One `Job` for each task, and one `Reservation` for each id, from the listings that each show a part."""

from itertools import chain

from sgeexpr.model import Job, Reservation
from sgeexpr.readers.assembly.status import Status
from sgeexpr.readers.dump import Listings

_ID_DIGITS = 20
_Key = tuple[str, str]  # a job's id and its tasks


def merge_jobs(listings: Listings, status: Status) -> tuple[Job, ...]:
    """Merge the listings' rows into one job for each task, in the order of their numbers."""
    jobs: dict[_Key, Job] = {}
    for row in chain(listings.jobs, *status.jobs.values()):
        for name in row.slots:
            if name != status.instance_name(name):
                row = row._replace(slots={status.instance_name(n): each for n, each in row.slots.items()})
                break
        key = row.id, row.tasks
        jobs[key] = _completed(jobs[key], row) if key in jobs else row
    for key, slots in _spread(status).items():
        job = jobs[key]
        if job.slots != slots:
            jobs[key] = _placed(job, {name: slots[name] for name in job.slots if name in slots} | slots)
    if listings.details:
        _add_details(jobs, listings.details)
    if listings.holds:
        _add_holds(jobs, listings.holds)
    return tuple(sorted(jobs.values(), key=lambda job: job.id.zfill(_ID_DIGITS)))


def _spread(status: Status) -> dict[_Key, dict[str, int]]:
    """What each task holds of each instance, which only a listing by queue shows."""
    spread: dict[_Key, dict[str, int]] = {}
    for place, rows in status.jobs.items():
        name, held = "@".join(place), {(row.id, row.tasks): row.slot_count for row in rows}
        # `-g t` gives the master a line even where it takes no slot.
        excess = sum(held.values()) - status.rows[place].used
        for key, count in held.items():
            idle = excess > 0 and count > 1
            spread.setdefault(key, {})[name] = count - idle
            excess -= idle
    return spread


def _add_details(jobs: dict[_Key, Job], details: list[Job]) -> None:
    known: dict[_Key, Job] = {}
    for each in details:
        key = each.id, each.tasks
        known[key] = _completed(known[key], each) if key in known else each
    for (id, tasks), job in jobs.items():
        for key in dict.fromkeys([(id, ""), (id, tasks)]):
            if key in known:
                job = jobs[id, tasks] = _completed(job, known[key]._replace(slots={}))
    listed = {id for id, _ in jobs}
    jobs |= {(id, tasks): job for (id, tasks), job in known.items() if id not in listed and not tasks}


def _add_holds(jobs: dict[_Key, Job], held: dict[str, set[_Key]]) -> None:
    for key, job in jobs.items():
        if "h" in job.state:
            letters = "".join(letter for letter, keys in held.items() if key in keys)
            jobs[key] = job._replace(holds=letters or ("" if held.keys() == set("uos") else None))


def _placed(job: Job, slots: dict[str, int]) -> Job:
    return job._replace(slots=slots, slot_count=sum(slots.values()))


def _completed(job: Job, other: Job) -> Job:
    """Fill in a job from another listing's row. Plain qstat cuts names, and none shows a whole request."""
    fuller = other if len(other.words or ()) >= len(job.words or ()) and other.words is not None else job
    merged = Job._make([own or others for own, others in zip(job, other, strict=True)])._replace(
        name=max(job.name, other.name, key=len),
        owner=max(job.owner, other.owner, key=len),
        resources=fuller.resources,
        words=fuller.words,
        tasks=job.tasks,
        priority=job.priority if job.state else other.priority,
        scheduling_info=tuple(dict.fromkeys(job.scheduling_info + other.scheduling_info)),
    )
    return _placed(merged, {**job.slots, **other.slots}) if other.slots else merged


def merge_reservations(listings: Listings, status: Status) -> tuple[Reservation, ...]:
    """The fullest description of each reservation."""
    fullest = {each.id: each for each in sorted(listings.reservations, key=lambda each: len(each.slots))}
    return tuple(
        each._replace(slots={status.instance_name(name): count for name, count in each.slots.items()})
        for each in sorted(fullest.values(), key=lambda each: each.id.zfill(_ID_DIGITS))
    )
