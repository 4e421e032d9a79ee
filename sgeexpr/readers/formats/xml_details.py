"""`qstat -j -xml`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sgeexpr.model.dialect import OCS
from sgeexpr.readers.dump import Dump
from sgeexpr.readers.fields import count
from sgeexpr.readers.formats import job_details

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The paths in a job's element, each with the label of the text form for the same thing.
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
_PRIORITY_OFFSET = 1024  # added to -p
_ARRAY_BIT = 0x80  # of JB_type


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
