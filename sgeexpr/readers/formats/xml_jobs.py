"""Jobs in XML: the rows of `qstat -r -xml`, and the details of `qstat -j -xml`."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from sgeexpr.model import Job
from sgeexpr.readers import fields
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.formats.requests import ListedRequest

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def count(text: str | None) -> int:
    return int(text) if text and fields.is_count(text) else 0


def listed_job(element: Element) -> Job:
    shown = {child.tag: _text(child) for child in element}
    slots, queue = count(shown.get("slots")), shown.get("queue_name")
    granted, asked_pe = element.find("granted_pe"), element.find("requested_pe")
    job = Job(
        shown.get("JB_job_number", ""),
        shown.get("full_job_name") or shown.get("JB_name", ""),
        shown.get("JB_owner", ""),
        shown.get("state", ""),
        {queue: slots} if queue else {},
        project=shown.get("JB_project") or None,
        pe=None if granted is None else granted.get("name"),
        tasks=shown.get("tasks", ""),
        slot_count=slots,
        time=(shown.get("JAT_start_time") or shown.get("JB_submission_time", ""))[:19],
    )
    with suppress(ValueError):
        job = job._replace(priority=float(shown.get("JAT_prio", "")))
    if not shown.keys() & {"full_job_name", "hard_request", "hard_req_queue", "requested_pe"}:
        return job
    asked = ListedRequest(
        {each.get("name", ""): _text(each) for each in element.findall("hard_request")},
        {each.get("name", ""): _text(each) for each in element.findall("soft_request")},
        _texts(element, "hard_req_queue"),
        _texts(element, "soft_req_queue"),
        _texts(element, "master_hard_req_queue"),
        None if asked_pe is None else (asked_pe.get("name", ""), _text(asked_pe)),
        shown.get("JB_checkpoint_name"),
        _texts(element, "predecessor_jobs"),
    )
    return asked.attach(job)


def read_details(root: Element, dump: Dump) -> None:
    dump.jobs += map(_detailed_job, root.iterfind("djob_info/*[JB_job_number]"))


def _detailed_job(element: Element) -> Job:
    shown = {child.tag: _text(child) for child in element}
    ranges = ",".join(map(_range, element.iterfind("JB_pe_range/*")))
    asked = ListedRequest(
        _resources(element, "JB_hard_resource_list"),
        _resources(element, "JB_soft_resource_list"),
        _texts(element, "JB_hard_queue_list/*/QR_name"),
        _texts(element, "JB_soft_queue_list/*/QR_name"),
        _texts(element, "JB_master_hard_queue_list/*/QR_name"),
        (shown["JB_pe"], ranges) if shown.get("JB_pe") else None,
        shown.get("JB_checkpoint_name"),
        _texts(element, "JB_jid_predecessor_list/*/JRE_job_number"),
        shown.get("JB_execution_time"),
    )
    job = Job(shown["JB_job_number"], shown.get("JB_job_name", ""), shown.get("JB_owner", ""), "", {})
    return asked.attach(job._replace(group=shown.get("JB_group"), project=shown.get("JB_project") or None))


def _resources(job: Element, tag: str) -> dict[str, str]:
    return {
        each.findtext("CE_name", ""): each.findtext("CE_stringval", "") for each in job.iterfind(f"{tag}/*")
    }


def _range(element: Element) -> str:
    low, high = element.findtext("RN_min", ""), element.findtext("RN_max", "")
    return low if low == high else f"{low}-{high}"


def _text(element: Element) -> str:
    return (element.text or "").strip()


def _texts(parent: Element, path: str) -> list[str]:
    return [_text(element) for element in parent.findall(path)]
