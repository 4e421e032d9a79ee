"""A request, interpreted once. Filtering, checking, linting and translating all start from here."""

from sgeexpr.conditions.conventions import (
    MEMORY_LIMITS,
    Kind,
    Meaning,
    gpu_model_in,
    meaning_in,
    meaning_of,
    suggests_gpus,
    usual_allocation_rule,
)
from sgeexpr.conditions.demands import Demands, default_charges, resolve
from sgeexpr.conditions.queues import QueueCondition, QueuePattern
from sgeexpr.conditions.resources import ResourceCondition
from sgeexpr.conditions.slots import SlotPlan
from sgeexpr.request.ranges import MOST_SLOTS

__all__ = [
    "MEMORY_LIMITS",
    "MOST_SLOTS",
    "Demands",
    "Kind",
    "Meaning",
    "QueueCondition",
    "QueuePattern",
    "ResourceCondition",
    "SlotPlan",
    "default_charges",
    "gpu_model_in",
    "meaning_in",
    "meaning_of",
    "resolve",
    "suggests_gpus",
    "usual_allocation_rule",
]
