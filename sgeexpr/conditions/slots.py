"""How many slots a job may get, and how an allocation rule spreads them over hosts."""

import math
from typing import NamedTuple

from sgeexpr.model import AllocationRule
from sgeexpr.request.ranges import MOST_SLOTS


class SlotPlan(NamedTuple):
    """The slot counts that a job accepts, under one allocation rule. The default is a serial job's."""

    ranges: tuple[tuple[int, int], ...] = ((1, 1),)
    rule: str = AllocationRule.PE_SLOTS

    @property
    def on_one_host(self) -> bool:
        """Whether all the slots are on one host."""
        return self.rule == AllocationRule.PE_SLOTS

    @property
    def per_host(self) -> int | None:
        """The slots on each host under a numeric allocation rule, or None under any other."""
        return int(min(float(self.rule), MOST_SLOTS + 1)) or None if self.rule.isdecimal() else None

    @property
    def least(self) -> int:
        """The fewest slots that the job would take, or 0 if the rule gives no count in its ranges."""
        step = self.per_host or 1
        counts = ((math.ceil(first / step) * step, last) for first, last in self.ranges)
        return min((count for count, last in counts if count <= last), default=0)

    @property
    def least_on_host(self) -> int:
        """The fewest slots that the job has on any one of its hosts."""
        return self.least if self.on_one_host else self.per_host or 1

    def granted(self, room: float) -> int:
        """The most slots that the job would take if there is room for so many, or 0."""
        step = self.per_host or 1
        tops = ((first, int(min(last, room)) // step * step) for first, last in self.ranges)
        return max((top for first, top in tops if top >= first), default=0)
