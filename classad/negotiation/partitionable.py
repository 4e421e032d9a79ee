"""Partitionable slots: a job takes what it asks for as a dynamic slot, and the rest stays on offer."""

from __future__ import annotations

import math

from classad.api.ad import ClassAd
from classad.evaluation.evaluate import evaluate, evaluate_attribute
from classad.identity import text_of
from classad.negotiation.settings import Settings
from classad.runtime.operators import truth
from classad.runtime.scope import Result
from classad.syntax.literals import fold_case
from classad.syntax.nodes import Attribute, Call, List, Node, Select

Resources = dict[str, float]

STANDARD = ("Cpus", "Memory", "Disk")


def is_partitionable(slot: ClassAd) -> bool:
    return "partitionableslot" in slot.entries and truth(slot.eval("PartitionableSlot")) is True


def resources_of(slot: ClassAd) -> Resources:
    """What the slot has of each resource, custom ones included."""
    named = (text_of(slot.entries, "machineresources") or "").replace(",", " ").split()
    spellings = {fold_case(name): name for name in (*STANDARD, *named)}
    amounts = {
        name: evaluate_attribute(key, slot.entries) for key, name in spellings.items() if key != "swap"
    }
    return {name: amount for name, amount in amounts.items() if _is_amount(amount)}


def share(job: ClassAd, slot: ClassAd, settings: Settings, now: int) -> Resources:
    """What the job would take of a partitionable slot: its requests, rounded up if they then still fit."""
    free = resources_of(slot)
    if free and all(f"Consumption{name}" in slot for name in free):  # the slot has a consumption policy
        costs = (
            evaluate_attribute(f"consumption{fold_case(name)}", slot.entries, job.entries, now)
            for name in free
        )
        return {name: cost if _is_amount(cost) else 0 for name, cost in zip(free, costs, strict=True)}
    asked: Resources = {}
    rounded: Resources = {}
    for name in free:
        amount = evaluate_attribute(f"request{fold_case(name)}", job.entries, slot.entries, now)
        asked[name] = rounded[name] = int(amount) if _is_amount(amount) else int(name == "Cpus")
        if rule := settings.plan(f"MODIFY_REQUEST_EXPR_REQUEST{name}"):
            amount = evaluate(rule, job.entries, slot.entries, now)
            rounded[name] = int(amount) if _is_amount(amount) else asked[name]
    return rounded if all(rounded[name] <= free[name] for name in free) else asked


def dynamic_slot(slot: ClassAd, job: ClassAd, taken: Resources) -> ClassAd:
    """The ad of the slot that is made for the job."""
    dynamic = slot.copy()
    dynamic.update(taken, PartitionableSlot=False, DynamicSlot=True, SlotType="Dynamic")
    for name, amount in taken.items():
        dynamic[f"TotalSlot{name}"] = amount
        if devices := _devices(slot, job, name, amount):
            dynamic[f"Available{name}"] = devices[0]
    return dynamic


def carve(slot: ClassAd, job: ClassAd, taken: Resources) -> list[str]:
    """Leave the partitionable slot with what the job did not take. Gives the keys that this changes."""
    changes: dict[str, object] = {}
    for name, free in resources_of(slot).items():
        if taken[name]:
            changes[name] = free - taken[name]
            if devices := _devices(slot, job, name, taken[name]):
                changes[f"Available{name}"] = devices[1]
    slot.update(changes)
    return list(map(fold_case, changes))


def _devices(slot: ClassAd, job: ClassAd, name: str, count: float) -> tuple[List, List] | None:
    """For a resource such as GPUs, the first devices that meet the job's `RequireGPUs`, and the others."""
    entry = slot.entries.get(fold_case(f"Available{name}"))
    if entry is None or not isinstance(entry.node, List):
        return None
    wish = Select(Attribute("TARGET"), f"Require{name}")
    chosen: list[Node] = []
    others: list[Node] = []
    for device in entry.node.items:
        test = Call("countMatches", (wish, List((device,))))
        takes = len(chosen) < count and (
            f"Require{name}" not in job or evaluate(test, slot.entries, job.entries) == 1
        )
        (chosen if takes else others).append(device)
    return List(tuple(chosen)), List(tuple(others))


def _is_amount(value: Result) -> bool:
    return type(value) in (int, float) and 0 <= value < math.inf
