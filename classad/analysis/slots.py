"""Which ads an analysis counts as slots, and in what state: the rules of `condor_q -better-analyze`."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from classad.api.ad import ClassAd
from classad.columns.column import IS_FALSE, Array
from classad.columns.scan import Question, Scan
from classad.identity import DAEMON_TYPES, text_of
from classad.negotiation import partitionable
from classad.syntax.literals import fold_case
from classad.syntax.nodes import Attribute, Entry, List
from classad.syntax.parser import parse

_DYNAMIC, PARTITIONABLE = parse("MY.DynamicSlot"), parse("MY.PartitionableSlot")
_DAEMON = parse(f'stringListIMember(MY.MyType, "{",".join(DAEMON_TYPES)}")')
_FITS = "withinresourcelimits"


class Counted(NamedTuple):
    """The slots to analyse, and how many ads of each other kind were left out."""

    scan: Scan
    dynamic_slots: int
    daemons: int


def counted_slots(scan: Scan) -> Counted:
    """A partitionable slot stands for its dynamic slots, so those count only where there is none at all."""
    daemons = scan.holds(_DAEMON)
    dynamic = scan.holds(_DYNAMIC, among=~daemons) & scan.holds(PARTITIONABLE).any()
    return Counted(scan.only(~daemons & ~dynamic), int(dynamic.sum()), int(daemons.sum()))


class PartlyDrained(Scan):
    """The slots, with each partitionable one taken as empty if only then has it room for the job.

    `emptied` is the mask of those. Only `ads` and `holds` see them so: the other methods see the slots as
    they are.
    """

    def __init__(self, present: Scan) -> None:
        super().__init__(present.columns, present.job, present.now)
        self._present, self.drained = present, present.mapped(_emptied)
        full = present.holds(PARTITIONABLE) & (present.outcomes(_FITS) == IS_FALSE)
        self.emptied = self.drained.holds(_FITS, among=full & ~present.matching())
        self.ads = np.where(self.emptied, self.drained.ads, present.ads)

    def holds(self, question: Question, *, in_job: bool = False, among: Array | None = None) -> Array:
        among = np.ones(len(self.ads), bool) if among is None else among
        found: Array = self._present.holds(question, in_job=in_job, among=among & ~self.emptied)
        return found | self.drained.holds(question, in_job=in_job, among=among & self.emptied)


def _emptied(slot: ClassAd) -> ClassAd:
    """A partitionable slot as it would be once all its jobs had ended. Any other slot is given as it is."""
    if not partitionable.is_partitionable(slot):
        return slot
    entries = dict(slot.entries)
    for name in partitionable.resources_of(slot):
        key = fold_case(name)
        if total := entries.get(f"totalslot{key}"):
            entries[key] = Entry(name, total.node)
        if f"available{key}" in entries and (devices := _devices(slot, name)):
            entries[f"available{key}"] = Entry(f"Available{name}", List(tuple(map(Attribute, devices))))
    return ClassAd.from_entries(entries)


def _devices(slot: ClassAd, resource: str) -> list[str]:
    """The names of the nested ads of all the slot's devices that are not offline, such as `GPUs_GPU_1a2b`."""
    assigned, offline = (
        (text_of(slot.entries, fold_case(state + resource)) or "").replace(",", " ").split()
        for state in ("Assigned", "Offline")
    )
    names = (re.sub(r"\W", "_", f"{resource}_{device}") for device in assigned if device not in offline)
    return [name for name in names if name in slot]
