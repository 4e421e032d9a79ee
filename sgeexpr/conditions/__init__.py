"""A request, interpreted once. Filtering, checking, linting and translating all start from here."""

from sgeexpr.conditions.demands import Demands, resolve
from sgeexpr.conditions.queues import QueueCondition, QueuePattern
from sgeexpr.conditions.resources import ResourceCondition

__all__ = ["Demands", "QueueCondition", "QueuePattern", "ResourceCondition", "resolve"]
