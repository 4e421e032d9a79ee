"""The cluster at another moment: when running jobs end, and what room a job would then have."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from operator import add
from typing import TYPE_CHECKING

from sgeexpr.checking.capacities import times
from sgeexpr.checking.constraints import Allowance, Cause, Constraint
from sgeexpr.conditions import ResourceCondition
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.masks import Mask, mask_at, members
from sgeexpr.matching.usage import Place, is_per_slot
from sgeexpr.model import Complex, Configuration, Consumable, Relop, Type
from sgeexpr.values import INFINITY

if TYPE_CHECKING:
    from sgeexpr.checking.situation import Situation

# How much more of a consumable is free than now, by place and the complex's name. It may be negative.
Freed = Mapping[tuple[Place, str], float]
H_RT = Complex("h_rt", "h_rt", Type.TIME, Relop.LE)
_USUAL_OFFSET = 60.0


def present(cluster: Configuration) -> float:
    """When the dump was made or, if it does not say, the time by this machine's clock."""
    return moment(cluster.taken_at) if cluster.taken_at else time.time()


def moment(text: str) -> float:
    """A time of the model in seconds since 1970. One that is missing or broken never comes."""
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError):
        return math.inf


def clock(seconds: float) -> str:
    """A moment for a reader, in the cluster's local time."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds < 1e11 else "an unknown time"


def seconds_of(text: str | None) -> float:
    """A time limit of the dump. It is infinite if there is none."""
    seconds = read_amount(text, H_RT) if text else math.inf
    return seconds if seconds < INFINITY else math.inf


def planned_run_time(cluster: Configuration, resources: Mapping[str, str]) -> float:
    """How long the scheduler expects a job to run. It does not look at the queue's limit."""
    asked = [seconds_of(resources[name]) for name in ("h_rt", "s_rt") if name in resources]
    return min(asked, default=seconds_of(cluster.settings.get("default_duration")))


def duration_offset(cluster: Configuration) -> float:
    """What the scheduler adds to every run time, for starting and clearing up."""
    found = re.search(r"DURATION_OFFSET=([\d:]+)", cluster.settings.get("params", ""), re.IGNORECASE)
    return seconds_of(found[1]) if found else _USUAL_OFFSET


def plans_ahead(cluster: Configuration) -> bool:
    """Whether the scheduler keeps room for waiting jobs that ask for it with -R y."""
    return bool(cluster.settings.get("max_reservation", "0").strip("0"))


def charges(situation: Situation) -> list[ResourceCondition]:
    """The amounts that a job books, `slots` among them."""
    demands = situation.demands
    booked = (each for each in (*demands.hard, *demands.defaults) if each.complex.is_consumable)
    return [each for each in booked if each.amount > 0 and not each.complex.is_exclusive]


def room(situation: Situation, freed: Freed, among: Mask, cause: Cause, label: str) -> Constraint:
    """Where the job's consumables would fit if so much more were free. Only `among` is narrowed."""
    index = situation.index
    columns = [(each, index.offers(each.complex, situation.view)) for each in charges(situation)]

    def counts(position: int) -> list[tuple[ResourceCondition, Place, float]]:
        """How many times each charge fits each capacity of an instance."""
        places = index.usage.places(index.instances[position])
        return [
            (each, place, (float(offer.value) + freed.get((place, each.complex.name), 0.0)) / each.amount)
            for each, column in columns
            for place, offers in zip(places, column[position], strict=False)
            for offer in offers
            if offer.bookable and not offer.at_least
        ]

    def budget() -> Iterator[Allowance]:
        for each in (each for each in charges(situation) if is_per_slot(each.complex)):
            for level, column in enumerate(index.capacities(each.complex, situation.view)):
                if column.distinct != [math.inf]:
                    places = (index.usage.places(instance)[level] for instance in index.instances)
                    more = (freed.get((place, each.complex.name), 0.0) for place in places)
                    left = map(add, column.spread(float), more)
                    yield Allowance.at_level(level, [times(amount, each.amount) for amount in left])

    size = len(index.instances)
    short = [
        (at, each) for at in members(among, range(size)) for each, _, fitting in counts(at) if fitting < 1
    ]
    of_all = (at for at, each in short if each.complex.consumable is not Consumable.PER_JOB)
    return Constraint(
        cause,
        label,
        index.everything & ~mask_at((at for at, _ in short), size),
        budget=cache(lambda: list(budget())),
        slave_mask=index.everything & ~mask_at(of_all, size),
    )
