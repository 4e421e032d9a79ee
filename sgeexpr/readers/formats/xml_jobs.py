"""Jobs in XML: the rows of `qstat -r -xml`, and the details of `qstat -j -xml`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from sgeexpr.model import Job
from sgeexpr.model.dialect import OCS
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.fields import count
from sgeexpr.readers.formats import job_details
from sgeexpr.readers.formats.requests import ListedRequest, read_request

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The tags of a row that hold its request, each with the label of `qstat -j` for the same thing.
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
# The same for the paths in a job's details.
_DETAIL_PATHS = {
    "JB_job_name": "job_name",
    "JB_owner": "owner",
    "JB_group": "group",
    "JB_project": "project",
    "JB_script_file": "script_file",
    "JB_submission_time": "submission_time",
    "JB_execution_time": "execution_time",
    "JB_checkpoint_name": "checkpoint_object",
    "JB_ja_task_concurrency": "task_concurrency",
    "JB_ar": "ar_id",
    "JB_master_hard_queue_list/*/QR_name": "master_hard_queue_list",
    "JB_jid_predecessor_list/*/JRE_job_number": "jid_predecessor_list",
    "JB_ja_ad_predecessor_list/*/JRE_job_number": "ja_ad_predecessor_list",
}
_SCOPES = {"1": "master_", "2": "slave_"}
_NOT_SHOWN = ListedRequest()
_PRIORITY_OFFSET = 1024  # added to -p
_ARRAY_BIT = 0x80  # of JB_type


def listed_job(element: Element, instance: str = "") -> Job:
    """Read one row, which may stand under a queue instance. A busy cluster has tens of thousands."""
    shown: dict[str, str | None] = {}
    asked = []
    pe = None
    for child in element:
        tag = child.tag
        if tag in _REQUEST_TAGS:
            asked.append((tag, child.get("name"), child.text))
        else:
            shown[tag] = child.text
            if tag == "granted_pe":
                pe = child.get("name")
    get = shown.get
    slots, project, queue = count(get("slots")), get("JB_project"), get("queue_name")
    if instance and (pe is None or get("granted_pe") == get("slots")):  # or its master may be elsewhere
        queue = instance
    request = _request(tuple(asked), project) if asked or "full_job_name" in shown else _NOT_SHOWN
    return Job(
        get("JB_job_number") or "",
        get("full_job_name") or get("JB_name") or "",
        get("JB_owner") or "",
        get("state") or "",
        {queue: slots} if queue else {},
        request.resources,
        request.words,
        None,
        project,
        pe,
        get("tasks") or "",
        slots,
        _priority(get("JAT_prio")),
        (get("JAT_start_time") or get("JB_submission_time") or get("JAT_submission_time") or "")[:19],
        *request[2:],
    )


@lru_cache(maxsize=16384)
def _request(asked: tuple[tuple[str, str | None, str | None], ...], project: str | None) -> ListedRequest:
    shown = {"project": project or ""}
    for tag, name, text in asked:
        label, item = _REQUEST_TAGS[tag], (text or "").strip()
        if name is not None:
            item = f"{name} range: {item}" if tag == "requested_pe" else f"{name}={item}"
        shown[label] = f"{shown[label]},{item}" if label in shown else item
    return read_request(shown)


def _priority(text: str | None) -> float:
    try:
        return float(text or 0)
    except ValueError:
        return 0.0


def read_details(root: Element, dump: Dump) -> None:
    """Read `qstat -j JOBS -xml`."""
    general = _texts(root, "messages/*/SME_global_message_list/*/MES_message")
    reasons: dict[str, list[str]] = {}
    for message in root.iterfind("messages/*/SME_message_list/*"):
        for id in _texts(message, "MES_job_number_list/*/ULNG_value"):
            reasons.setdefault(id, []).extend(_texts(message, "MES_message"))
    for element in root.iterfind("djob_info/*[JB_job_number]"):
        id, shown = _texts(element, "JB_job_number")[0], _labelled(element)
        errors = _texts(element, "JB_ja_tasks/*/JAT_message_list/*/QIM_message")
        job = job_details.detailed_job(id, shown, errors, [*general, *reasons.get(id, ())])
        tasks = {
            task.findtext("JAT_task_number", "1"): _task(task) for task in element.iterfind("JB_ja_tasks/*")
        }
        job_details.add_job(job, tasks, "job-array_tasks" in shown, dump)
        if element.find("JB_request_set_list") is not None:
            dump.layouts.add(OCS)


def read_messages(root: Element, dump: Dump) -> None:
    """Read `qstat -j -xml` with no job."""
    dump.listings.messages += _texts(root, ".//SME_global_message_list/*/MES_message")


def _labelled(job: Element) -> dict[str, str]:
    """A job's details under the labels that the text form has."""
    shown = {label: ",".join(_texts(job, path)) for path, label in _DETAIL_PATHS.items()}
    shown = {label: text for label, text in shown.items() if text} | _scope(job, "JB_", "")
    for each in job.iterfind("JB_request_set_list/*"):
        shown |= _scope(each, "JRS_", _SCOPES.get(each.findtext("JRS_scope", ""), ""))
    if pe := job.findtext("JB_pe"):
        slots = (low if low == high else f"{low}-{high}" for low, high, _ in _ranges(job, "JB_pe_range/*"))
        shown["parallel_environment"] = f"{pe} range: {','.join(slots)}"
    for first, last, step in _ranges(job, "JB_ja_structure/*"):
        if count(job.findtext("JB_type")) & _ARRAY_BIT or (first, last) != ("1", "1"):
            shown["job-array_tasks"] = f"{first}-{last}:{step}"
    if job.findtext("JB_reserve") == "true":
        shown["reserve"] = "y"
    if priority := count(job.findtext("JB_priority")):
        shown["priority"] = str(priority - _PRIORITY_OFFSET)
    return shown


def _scope(parent: Element, tag: str, scope: str) -> dict[str, str]:
    shown = {"allocation_rule": parent.findtext(f"{tag}allocation_rule", "")}
    for kind in ("hard", "soft"):
        resources = parent.iterfind(f"{tag}{kind}_resource_list/*")
        shown[f"{kind}_resource_list"] = _pairs(resources, "CE_name", "CE_stringval")
        shown[f"{kind}_queue_list"] = ",".join(_texts(parent, f"{tag}{kind}_queue_list/*/QR_name"))
    return {scope + label: text for label, text in shown.items() if text}


def _task(task: Element) -> dict[str, str]:
    return {
        "start_time": task.findtext("JAT_start_time", ""),
        "usage": _pairs(task.iterfind("JAT_scaled_usage_list//*[UA_name]"), "UA_name", "UA_value"),
        "exec_queue_list": _pairs(
            task.iterfind("JAT_granted_destin_identifier_list/*"), "JG_qname", "JG_slots"
        ),
    }


def _pairs(elements: Iterable[Element], name: str, value: str) -> str:
    return ",".join(f"{each.findtext(name, '')}={each.findtext(value, '')}" for each in elements)


def _ranges(parent: Element, path: str) -> list[list[str]]:
    return [
        [each.findtext(f"RN_{end}", "1") for end in ("min", "max", "step")] for each in parent.findall(path)
    ]


def _texts(parent: Element, path: str) -> list[str]:
    return [(element.text or "").strip() for element in parent.findall(path)]
