"""`qstat -xml`, `qhost -xml` and `qquota -xml`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sgeexpr.model import QuotaUse
from sgeexpr.readers.dump import Dump, HostRow, QueueRow
from sgeexpr.readers.fields import count
from sgeexpr.readers.formats.qstat import explanations, queue_summary
from sgeexpr.readers.formats.xml_rows import Cells, listed_jobs

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_SUMMARY_TAGS = ("name", "load", "used", "resv", "available", "total", "temp_disabled", "manual_intervention")
_EXPLANATION_TAGS = ("load-alarm-reason", "suspend-alarm-reason", "message")


def read_qstat(root: Element, dump: Dump, taken_out: Sequence[Cells] = ()) -> None:
    """Read any listing of qstat. `taken_out` has the rows that `xml_rows.take_out` took out of its text."""
    jobs = listed_jobs(root.findall("*/job_list"), taken_out)
    if rows := [_queue_row(element, taken_out) for element in root.iterfind("*/Queue-List[name]")]:
        dump.listings.queues.append(rows)
    dump.listings.jobs += jobs
    for summary in root.iterfind("cluster_queue_summary"):
        dump.listings.summaries.append(queue_summary([summary.findtext(tag, "") for tag in _SUMMARY_TAGS]))
    dump.may_be_empty |= root.find("queue_info") is not None


def read_qhost(root: Element, dump: Dump) -> None:
    """Read the hosts of qhost, with their resources and queues."""
    queues: list[QueueRow] = []
    for host in root.iterfind("host[@name]"):
        name = host.attrib["name"]
        load = _named(host, "hostvalue")
        load["arch"] = load.pop("arch_string", "-")
        dump.listings.hosts.append(HostRow(name, load, _resources(host, "resourcevalue", "dominance")))
        for queue in host.iterfind("queue[@name]"):
            shown = _named(queue, "queuevalue")
            numbers = (
                count(shown.get("slots_resv")),
                count(shown.get("slots_used")),
                count(shown.get("slots")),
            )
            qtype, state = shown.get("qtype_string", ""), shown.get("state_string", "")
            queues.append(QueueRow(f"{queue.get('name')}@{name}", qtype, *numbers, state, {}))
    if queues:
        dump.listings.queues.append(queues)


def read_qquota(root: Element, dump: Dump) -> None:
    """Read how much of each quota is in use."""
    for rule in root.iterfind("{*}qquota_rule[@name]"):
        filters: dict[str, list[str]] = {}
        for scope in rule:
            if (
                tag := scope.tag.rpartition("}")[2]
            ) != "limit":  # <xusers> holds what the text form writes behind a !
                pattern = "!" * tag.startswith("x") + (scope.text or "").strip()
                filters.setdefault(tag.removeprefix("x"), []).append(pattern)
        joined = {key: ",".join(patterns) for key, patterns in filters.items()}
        dump.listings.quota_use += [
            QuotaUse(rule.attrib["name"], limit.attrib["resource"], limit.attrib["value"], joined)
            for limit in rule.iterfind("{*}limit[@resource][@value]")
        ]


def _queue_row(element: Element, taken_out: Sequence[Cells]) -> QueueRow:
    shown = {child.tag: child.text for child in element}
    name = shown["name"] or ""
    reasons = [each.text or "" for tag in _EXPLANATION_TAGS if tag in shown for each in element.findall(tag)]
    return QueueRow(
        name,
        shown.get("qtype") or "",
        count(shown.get("slots_resv")),
        count(shown.get("slots_used")),
        count(shown.get("slots_total")),
        shown.get("state") or "",
        {column: value for column in ("load_avg", "np_load_avg", "arch") if (value := shown.get(column))},
        _resources(element, "resource", "type") if "resource" in shown else "",
        listed_jobs(element.findall("job_list"), taken_out, name) if "job_list" in shown else (),
        explanations("\n".join(reasons)) if reasons else (),
    )


def _named(parent: Element, tag: str) -> dict[str, str]:
    return {child.get("name", ""): (child.text or "").strip() for child in parent.findall(tag)}


def _resources(parent: Element, tag: str, level_attribute: str) -> str:
    """An element's resources, in the lines that the text listings print."""
    return "".join(
        [
            f" {each.get(level_attribute)}:{each.get('name')}={each.text or ''}\n"
            for each in parent.findall(tag)
        ]
    )
