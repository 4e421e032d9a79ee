"""A listed job's request, put back into qsub's words.

Each listing of jobs has its own labels. They are first turned into those of `qstat -j`, which are read here.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sgeexpr.readers import fields
from sgeexpr.readers.fields import iso_time

# By label: the option whose argument it shows.
_PLAIN_OPTIONS = {
    "project": "-P",
    "checkpoint_object": "-ckpt",
    "jid_predecessor_list": "-hold_jid",
    "ja_ad_predecessor_list": "-hold_jid_ad",
    "job-array_tasks": "-t",
    "task_concurrency": "-tc",
    "ar_id": "-ar",
    "reserve": "-R",
    "priority": "-p",
}
_SCOPED_LABELS = {
    "master_hard_resource_list",
    "master_allocation_rule",
    "slave_hard_resource_list",
    "slave_hard_queue_list",
    "slave_allocation_rule",
}


class ListedRequest(NamedTuple):
    """The fields of a `Job` that its request decides."""

    resources: Mapping[str, str] | None = None
    words: tuple[str, ...] | None = None
    master_resources: Mapping[str, str] = {}
    slave_resources: Mapping[str, str] = {}
    predecessors: tuple[str, ...] = ()
    array_predecessors: tuple[str, ...] = ()


def read_request(shown: Mapping[str, str]) -> ListedRequest:
    """Read a request from the text behind each label."""
    return ListedRequest(
        fields.assignments(shown.get("hard_resource_list", "")),
        tuple(_words(shown)),
        fields.assignments(shown.get("master_hard_resource_list", "")),
        fields.assignments(shown.get("slave_hard_resource_list", "")),
        fields.names(shown.get("jid_predecessor_list", "")),
        fields.names(shown.get("ja_ad_predecessor_list", "")),
    )


def _words(shown: Mapping[str, str]) -> Iterator[str]:
    is_scoped = not _SCOPED_LABELS.isdisjoint(shown)
    yield from _lists(shown, "hard_")
    pe, _, slots = shown.get("parallel_environment", "").partition("range:")
    if slots:
        yield from ("-pe", pe.strip(), slots.replace(" ", ""))
    yield from _option("-par", shown.get("allocation_rule"))
    if not is_scoped:
        yield from _option("-masterq", shown.get("master_hard_queue_list"))
    for label, name in _PLAIN_OPTIONS.items():
        if (value := shown.get(label)) and (value != "0" or name == "-P"):
            yield from (name, value)
    if start := iso_time(shown.get("execution_time", "")):
        digits = start.replace("-", "").replace("T", "").replace(":", "")
        yield from ("-a", f"{digits[:-2]}.{digits[-2:]}")
    if soft := _lists(shown, "soft_"):
        yield from ("-soft", *soft, "-hard")
    if is_scoped:
        for scope in ("master", "slave"):
            rule = _option("-par", shown.get(f"{scope}_allocation_rule"))
            if words := (*_lists(shown, f"{scope}_hard_"), *rule):
                yield from ("-scope", scope, *words)


def _lists(shown: Mapping[str, str], prefix: str) -> tuple[str, ...]:
    resources, queues = shown.get(f"{prefix}resource_list"), shown.get(f"{prefix}queue_list")
    pairs = resources and ",".join(map("=".join, fields.assignments(resources).items()))
    return _option("-l", pairs) + _option("-q", queues)


def _option(name: str, value: str | None) -> tuple[str, ...]:
    return (name, value) if value else ()
