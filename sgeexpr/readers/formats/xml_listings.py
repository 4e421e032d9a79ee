"""`qstat -xml`, `qhost -xml` and `qquota -xml`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sgeexpr.model import Job, QuotaUse
from sgeexpr.readers.dump import Dump, HostRow, QueueRow
from sgeexpr.readers.formats.xml_jobs import count, listed_job

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def read_qstat(root: Element, dump: Dump) -> None:
    if rows := [_queue_row(element) for element in root.iterfind("*/Queue-List[name]")]:
        dump.queue_listings.append(rows)
    dump.jobs += _jobs(root.findall("*/job_list"))


def read_qhost(root: Element, dump: Dump) -> None:
    queues: list[QueueRow] = []
    for host in root.iterfind("host[@name]"):
        name = host.attrib["name"]
        load = _named(host, "hostvalue")
        load["arch"] = load.pop("arch_string", "-")
        dump.host_rows.append(HostRow(name, load, _resources(host, "resourcevalue", "dominance")))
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
        dump.queue_listings.append(queues)


def read_qquota(root: Element, dump: Dump) -> None:
    for rule in root.iterfind("{*}qquota_rule[@name]"):
        filters: dict[str, list[str]] = {}
        for scope in rule:
            if (
                tag := scope.tag.rpartition("}")[2]
            ) != "limit":  # <xusers> holds what the text form writes behind a !
                pattern = "!" * tag.startswith("x") + (scope.text or "").strip()
                filters.setdefault(tag.removeprefix("x"), []).append(pattern)
        joined = {key: ",".join(patterns) for key, patterns in filters.items()}
        dump.quota_use += [
            QuotaUse(rule.attrib["name"], limit.attrib["resource"], limit.attrib["value"], joined)
            for limit in rule.iterfind("{*}limit[@resource][@value]")
        ]


def _queue_row(element: Element) -> QueueRow:
    def text(tag: str) -> str:
        return element.findtext(tag, "").strip()

    return QueueRow(
        text("name"),
        text("qtype"),
        count(text("slots_resv")),
        count(text("slots_used")),
        count(text("slots_total")),
        text("state"),
        {name: value for name in ("load_avg", "np_load_avg", "arch") if (value := text(name))},
        _resources(element, "resource", "type"),
        _jobs(element.findall("job_list")),
    )


def _jobs(elements: list[Element]) -> list[Job]:
    """Under `-g t` each slot is an element of its own."""
    jobs: dict[tuple[str, ...], Job] = {}
    for job in map(listed_job, elements):
        key = job.id, job.tasks, *job.slots
        held = job.slot_count + (jobs[key].slot_count if key in jobs else 0)
        jobs[key] = jobs.get(key, job)._replace(slot_count=held, slots=dict.fromkeys(job.slots, held))
    return list(jobs.values())


def _named(parent: Element, tag: str) -> dict[str, str]:
    return {child.get("name", ""): (child.text or "").strip() for child in parent.findall(tag)}


def _resources(parent: Element, tag: str, level_attribute: str) -> str:
    """As the text listings print them."""
    return "".join(
        [
            f" {each.get(level_attribute)}:{each.get('name')}={each.text or ''}\n"
            for each in parent.findall(tag)
        ]
    )
