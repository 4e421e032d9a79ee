"""What each level offers of a complex."""

import math
from typing import NamedTuple

from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.usage import Usage
from sgeexpr.matching.views import View
from sgeexpr.model import Complex, Host, Instance, Level
from sgeexpr.model.dialect import Dialect
from sgeexpr.model.stock import CHANGING_LOAD, STATIC_LOAD

# The load values that never pass another, static one.
_TOTALS = {f"{of}_{part}": f"{of}_total" for of in ("mem", "swap", "virtual") for part in ("free", "used")}


class Offer(NamedTuple):
    """One value that a request must meet."""

    value: float | str
    bookable: bool = False  # a consumable's capacity: a parallel job may need it once for each slot
    at_least: bool = False  # only what is left is known, so the capacity may be greater
    varies: bool = False  # it has no order and moves with the load, so in time it may meet any request


Offers = tuple[Offer, ...]  # of one level


def offers_at(place: Host | Instance, complex: Complex, view: View, usage: Usage) -> Offers:
    """What a host, or the queue level of an instance, offers. A request must meet every one."""
    name = complex.name
    level: Level
    if isinstance(place, Host):
        level = place
        other = reported(place, name, view, usage.dialect)
    else:
        level = place.queue
        other = place.host.name if name == "hostname" else place.queue.limits.get(name)
    offers: Offers = ()
    if complex.is_consumable:
        offers = _capacity(place, level, complex, view, usage)
    elif name in level.values:
        offers = (_fixed(level.values[name], complex, level),)
    # Of two values that cannot be ordered, the configured one replaces the other.
    if other is None or (offers and not complex.direction):
        return offers
    if isinstance(place, Instance) or complex.type.is_text:
        return (*offers, _fixed(other, complex, level))
    load = read_amount(other, complex, rounded=not place.configured)
    if view.best_load and name not in STATIC_LOAD:
        if not complex.direction:
            return (Offer(load, varies=True),)
        load = _best_load(place, complex, load)
    if view.scaled_load:
        load *= read_amount(place.load_scaling.get(name, "1"), complex)
    return (*offers, Offer(load, bookable=view.books_load and any(offer.bookable for offer in offers)))


def reported(host: Host, name: str, view: View, dialect: Dialect) -> str | None:
    """A host's load value, if the view sees it."""
    if view.best_load and name not in host.load and _TOTALS.get(name) in host.load:
        return "0"  # a host that is down keeps only its totals, and reports the rest when it is back
    return host.load.get(name) if view.changing_load or name in dialect.verified_load else None


def _best_load(host: Host, complex: Complex, now: float) -> float:
    """The most generous that a changing load value can become. It is infinite where no bound is known."""
    if complex.direction < 0:
        return 0.0 if complex.name in CHANGING_LOAD else -math.inf
    total = host.load.get(_TOTALS.get(complex.name, ""))
    return max(read_amount(total, complex, rounded=not host.configured), now) if total else math.inf


def _fixed(text: str, complex: Complex, level: Level) -> Offer:
    return Offer(text if complex.type.is_text else read_amount(text, complex, rounded=not level.configured))


def _capacity(place: Host | Instance, level: Level, complex: Complex, view: View, usage: Usage) -> Offers:
    name = complex.name
    if name in level.values:
        held = usage.held(place, complex) if view.usage and not complex.is_exclusive else 0.0
        return (Offer(read_amount(level.values[name], complex) - held, bookable=True),)
    if name in place.left:
        left = read_amount(place.left[name], complex, rounded=True)
        if view.usage:
            return (Offer(left, bookable=True),)
        # A listing shows a load value in the place of what is left, if that is less.
        at_least = name in CHANGING_LOAD or not usage.is_itemised(place)
        return (Offer(left + usage.held(place, complex), True, at_least),)
    return ()
