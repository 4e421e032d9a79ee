"""The jobs of `qstat -xml`, one to a row.

A busy cluster has tens of thousands of rows, and building their elements would be most of the time that
loading takes. So `take_out` cuts the rows of the usual shape out of the text before it is parsed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from sgeexpr.model import Job
from sgeexpr.readers.fields import count
from sgeexpr.readers.formats.requests import ListedRequest, read_request

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The tags that hold a request, each with the label of `qstat -j` for the same thing.
_REQUEST_TAGS = {
    "hard_request": "hard_resource_list",
    "soft_request": "soft_resource_list",
    "master_hard_request": "master_hard_resource_list",
    "slave_hard_request": "slave_hard_resource_list",
    "hard_req_queue": "hard_queue_list",
    "soft_req_queue": "soft_queue_list",
    "master_hard_req_queue": "master_hard_queue_list",
    "slave_hard_req_queue": "slave_hard_queue_list",
    "requested_pe": "parallel_environment",
    "JB_checkpoint_name": "checkpoint_object",
    "predecessor_jobs": "jid_predecessor_list",
    "ad_predecessor_jobs": "ja_ad_predecessor_list",
}
_TIME_TAGS = ("JAT_start_time", "JB_submission_time", "JAT_submission_time")
_OWN_TAGS = ("JB_job_number", "JAT_prio", "JB_name", "JB_owner", "JB_project", "state")
_PLACE_TAGS = ("queue_name", "slots", "tasks", "full_job_name")
_CELL = r"<{0}>([^<&]*+)</{0}>\s*+"
_FIGURES = (
    r"(?:<(?:JAT_n|JAT_sh|JB_dep|JB_over|JB_jobsh|[a-z]?tickets|\w+_usage)\w*+>[^<]*+</\w++>\s*+)*+"  # -ext
)
_USUAL_ROW = (
    r"<job_list[^<>/]*+>\s*+{}{}{figures}{}{}(?:{})?+{figures}{}(?:{})?+{figures}(?:{})?+{}(?:{})?+(?:{})?+"
    r"((?:<(?!slots>|tasks>|master>|full_job_name>)\w[^<>&]*+>[^<&]*+</\w++>\s*+)*+)</job_list>"
)
_ELEMENT = r'<(\w++)(?: ++name="([^"]*+)")?[^>]*+>([^<]*+)'
_CELLS_IN_A_ROW = 12

# The texts of `_OWN_TAGS`, of the time and of `_PLACE_TAGS`; then the elements after those, as XML.
Cells = Sequence[str | None]


class _Asked(NamedTuple):
    request: ListedRequest
    granted_pe: str | None
    granted_slots: str | None


def take_out(text: str) -> tuple[str, list[Cells]]:
    """The text with an empty, numbered element for each usual row, and the cells of those rows."""
    tags = (*_OWN_TAGS, f"(?:{'|'.join(_TIME_TAGS)})", *_PLACE_TAGS)
    pieces = re.split(_USUAL_ROW.format(*map(_CELL.format, tags), figures=_FIGURES), text)
    step = _CELLS_IN_A_ROW + 1
    rows = zip(*(pieces[at::step] for at in range(1, step)), strict=True)
    rest = "".join([f'{before}<job_list row="{at}"/>' for at, before in enumerate(pieces[:-1:step])])
    return rest + pieces[-1], list(rows)


def listed_jobs(elements: list[Element], taken_out: Sequence[Cells], instance: str = "") -> list[Job]:
    """Read rows, which may stand under a queue instance.

    Under `-g t` each slot is a row of its own. The masters' are put first.
    """
    if elements and elements[0].find("master") is not None:
        elements.sort(key=lambda element: element.findtext("master") == "SLAVE")
    jobs: dict[tuple[str, ...], Job] = {}
    for element in elements:
        if taken_out and (row := element.get("row")):
            cells = taken_out[int(row)]
            job = _job(cells, _asked_in(cells[-1], cells[4], cells[-2] is not None), instance)
        else:
            job = _job_of(element, instance)
        key = (job.id, job.tasks) if instance else (job.id, job.tasks, *job.slots)
        if key in jobs:
            held = job.slot_count + jobs[key].slot_count
            job = jobs[key]._replace(slot_count=held, slots=dict.fromkeys(job.slots, held))
        jobs[key] = job
    return list(jobs.values())


def _job_of(element: Element, instance: str) -> Job:
    children = [(child.tag, child.get("name", ""), (child.text or "").strip()) for child in element]
    shown = {tag: text for tag, _, text in children}
    time = next(filter(None, map(shown.get, _TIME_TAGS)), None)
    cells = (*map(shown.get, _OWN_TAGS), time, *map(shown.get, _PLACE_TAGS), None)
    return _job(cells, _asked(children, shown.get("JB_project"), "full_job_name" in shown), instance)


def _job(cells: Cells, asked: _Asked, instance: str) -> Job:
    id, priority, name, owner, project, state, time, queue, slots, tasks, full_name, _ = cells
    (resources, words, *more_of_the_request), pe, granted_slots = asked
    if instance and (pe is None or granted_slots == slots):  # or else its master may be elsewhere
        queue = instance
    held = _count(slots)
    return Job(
        id or "",
        full_name or name or "",
        owner or "",
        state or "",
        {queue: held} if queue else {},
        resources,
        words,
        None,
        project or None,
        pe,
        tasks or "",
        held,
        _priority(priority),
        time[:19] if time else "",
        *more_of_the_request,  # type: ignore[arg-type]
    )


@lru_cache(maxsize=16384)
def _asked_in(elements: str, project: str | None, shows_requests: bool) -> _Asked:
    return _asked(re.findall(_ELEMENT, elements), project, shows_requests)


def _asked(elements: Iterable[tuple[str, str, str]], project: str | None, shows_requests: bool) -> _Asked:
    """Read the tag, the name and the text of each of a row's elements."""
    shown: dict[str, str] = {}
    pe = slots = None
    for tag, name, text in elements:
        if label := _REQUEST_TAGS.get(tag):
            item = f"{name}{' range: ' if tag == 'requested_pe' else '='}{text}" if name else text
            shown[label] = f"{shown[label]},{item}" if label in shown else item
        elif tag == "granted_pe":
            pe, slots = name, text
    request = _request(project or "", *shown.items()) if shown or shows_requests else ListedRequest()
    return _Asked(request, pe, slots)


@lru_cache(maxsize=16384)
def _request(project: str, *shown: tuple[str, str]) -> ListedRequest:
    return read_request({"project": project, **dict(shown)})


_count = lru_cache(maxsize=1024)(count)


def _priority(text: str | None) -> float:
    try:
        return float(text or 0)
    except ValueError:
        return 0.0
