"""What each level offers of a complex."""

from typing import NamedTuple

from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.usage import Usage
from sgeexpr.matching.views import View
from sgeexpr.model import Complex, Host, Instance, Level
from sgeexpr.model.stock import CHANGING_LOAD, STATIC_LOAD


class Offer(NamedTuple):
    value: float | str
    bookable: bool = False  # a consumable's capacity: a parallel job may need it once for each slot
    at_least: bool = False  # only what is left is known, so the capacity may be greater


Offers = tuple[Offer, ...]  # of one level


def offers_at(place: Host | Instance, complex: Complex, view: View, usage: Usage) -> Offers:
    """What a host, or the queue level of an instance, offers. A request must meet every one."""
    name = complex.name
    level: Level
    if isinstance(place, Host):
        level = place
        other = place.load.get(name) if view.changing_load or name in STATIC_LOAD else None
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
    if view.scaled_load:
        load *= read_amount(place.load_scaling.get(name, "1"), complex)
    return (*offers, Offer(load, bookable=view.books_load and any(offer.bookable for offer in offers)))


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
