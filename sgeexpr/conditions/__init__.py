"""A request, interpreted once. Filtering, checking, linting and translating all start from here."""

from sgeexpr.conditions.demands import Demands, default_charges, resolve
from sgeexpr.conditions.queues import QueueCondition, QueuePattern
from sgeexpr.conditions.resources import ResourceCondition
from sgeexpr.conditions.slots import SlotPlan
from sgeexpr.request.ranges import MOST_SLOTS

__all__ = [
    "MOST_SLOTS",
    "Demands",
    "QueueCondition",
    "QueuePattern",
    "ResourceCondition",
    "SlotPlan",
    "default_charges",
    "resolve",
]
