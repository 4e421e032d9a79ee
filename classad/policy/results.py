"""What a policy decides and finds, and how it reads numbers."""

from __future__ import annotations

from typing import Any, NamedTuple

from classad.evaluation.evaluate import evaluate_attribute
from classad.syntax.nodes import Entries


class Decision(NamedTuple):
    """`action` is "hold", "release", "remove" or "vacate" or, after an exit, "complete" or "requeue"."""

    action: str
    cause: str  # the attribute or macro that decided
    reason: str
    code: int | None = None  # `HoldReasonCode`, for a hold
    subcode: int | None = None


class Finding(NamedTuple):
    """The value of one policy expression."""

    name: str
    value: str
    missing: list[str]  # the attributes that may be why it is undefined


def number(ad: Entries, name: str, now: int | None = None) -> int | None:
    return whole_number(evaluate_attribute(name.lower(), ad, None, now=now))


def whole_number(value: Any) -> int | None:
    return int(value) if isinstance(value, int | float) and abs(value) < 2**62 else None
