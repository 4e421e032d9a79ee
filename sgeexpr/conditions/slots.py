"""How many slots a job may get, and how its allocation rules spread them over hosts."""

import math
from typing import NamedTuple

from sgeexpr.model import AllocationRule
from sgeexpr.request.ranges import MOST_SLOTS


class SlotPlan(NamedTuple):
    """The slot counts that a job accepts, under its allocation rules. The default is a serial job's."""

    ranges: tuple[tuple[int, int], ...] = ((1, 1),)
    rule: str = AllocationRule.PE_SLOTS
    master_rule: str | None = None  # of the master's host, if `-scope` gives it a rule of its own

    @property
    def on_one_host(self) -> bool:
        """Whether all the slots are on one host."""
        return (self.master_rule or self.rule) == AllocationRule.PE_SLOTS

    @property
    def has_one_slave_host(self) -> bool:
        """Whether all the slots but the master host's are on one other host."""
        return self.rule == AllocationRule.PE_SLOTS and not self.on_one_host

    @property
    def per_host(self) -> int | None:
        """The slots on each host under a numeric allocation rule, or None under any other."""
        return None if self.on_one_host else _number(self.rule)

    @property
    def on_master_host(self) -> int | None:
        """The slots on the master's host, or None if it takes as many as it has room for."""
        if self.master_rule == AllocationRule.ROUND_ROBIN != self.rule:
            return 1  # the other rule places all the rest before a second round begins
        return _number(self.master_rule or self.rule)

    @property
    def least(self) -> int:
        """The fewest slots that the job would take, or 0 if the rules give no count in its ranges."""
        step, base = self.per_host or 1, self.set_aside
        floor = base + self.has_one_slave_host
        counts = (
            (base + math.ceil((max(first, floor) - base) / step) * step, last) for first, last in self.ranges
        )
        return min((count for count, last in counts if count <= last), default=0)

    @property
    def most(self) -> int:
        """The most slots that the job asks for."""
        return max(last for _, last in self.ranges)

    @property
    def least_on_host(self) -> int:
        """The fewest slots that the job has on its master's host."""
        return self.least if self.on_one_host else self.on_master_host or 1

    @property
    def even_share(self) -> int:
        """The most slots that every host can have alike, if the job gets its fewest."""
        if self.least_on_host == self.least:
            return self.least
        return math.gcd(
            self.least_on_host, self.least - self.set_aside if self.has_one_slave_host else self.per_host or 1
        )

    def granted(self, room: float) -> int:
        """The most slots that the job would take if there is room for so many, or 0."""
        step, base = self.per_host or 1, self.set_aside
        floor = base + self.has_one_slave_host
        tops = ((first, base + (int(min(last, room)) - base) // step * step) for first, last in self.ranges)
        return max((top for first, top in tops if top >= max(first, floor)), default=0)

    @property
    def set_aside(self) -> int:
        """The slots that are set aside for the master's host before `rule` divides the rest."""
        return _number(self.master_rule) or 1 if self.master_rule and not self.on_one_host else 0


def share_of_memory(size: float, slots: int) -> int:
    """Each slot's part of a size in bytes, rounded up to whole megabytes."""
    return math.ceil(size / slots / 2**20) * 2**20


def _number(rule: str) -> int | None:
    return int(min(float(rule), MOST_SLOTS + 1)) or None if rule.isdecimal() else None
