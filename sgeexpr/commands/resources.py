"""The one value of each resource that `-F` shows for a host or a queue instance."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from sgeexpr.cluster import Cluster
from sgeexpr.commands import answer
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Complex, Fact, Host, Instance, Level, Type
from sgeexpr.model.dialect import Dialect
from sgeexpr.model.stock import QUEUE_OFFERS, STOCK
from sgeexpr.values import INFINITY

_QUEUE_ORDER = dict.fromkeys(("qname", "hostname", "slots", *QUEUE_OFFERS))
_LARGEST_INT = 2**31 - 1


class Resource(NamedTuple):
    """One line of `-F`: a complex with its value, and where that value comes from."""

    complex: Complex
    source: str  # g, h or q for the level; then l, c or f for load value, consumable or fixed
    value: float | str


Resources = dict[str, Resource]  # by name, in the order of the listing


class ResourceView:
    """Resources as qstat shows them, or as qhost does. Only qstat applies `load_scaling`."""

    def __init__(self, cluster: Cluster, *, as_qstat: bool, only: Collection[str] | None = None) -> None:
        self._cluster = cluster
        self._as_qstat = as_qstat
        self._complexes = {each.name: each for each in cluster.complexes if only is None or each.name in only}
        self._own: dict[Host, Resources] = {}

    def own(self, host: Host) -> Resources:
        """The resources of a host itself, without those of the global host."""
        if host not in self._own:
            level = "g" if host is self._cluster.global_host else "h"
            load = {each.complex.name: each for each in self._load(host, level)}
            configured = list(self._configured(host, level))
            found = load | _strictest([*configured, *load.values()])
            for each in configured:
                if self._as_qstat and each.complex.is_consumable:
                    found[each.complex.name] = found[each.complex.name]._replace(source=each.source)
            self._own[host] = found
        return self._own[host]

    def of_host(self, host: Host) -> Resources:
        """The resources of a host, with those of the global host."""
        return self._merged(self.own(self._cluster.global_host), self.own(host), host)

    def of_instance(self, instance: Instance) -> Resources:
        """The resources of a queue instance, with those of its host and of the global host."""
        limits = self._read({**instance.queue.limits, "hostname": instance.host.name}, "qf")
        configured = list(self._configured(instance, "q"))
        capacities = {each.complex.name: each for each in configured if each.complex.is_consumable}
        own = _strictest([*configured, *limits]) | capacities  # which hide even a stricter limit
        ordered = {name: own[name] for name in _QUEUE_ORDER if name in own} | own
        return self._merged(self.of_host(instance.host), ordered, instance.queue)

    def _merged(self, wider: Resources, own: Resources, level: Level) -> Resources:
        merged = _strictest([*wider.values(), *own.values()])
        if level.configured or Fact.COMPLEXES not in self._cluster.missing:
            return merged
        # Which way the site's own complexes compare is unknown, but what a listing showed had won.
        return merged | {name: each for name, each in own.items() if not STOCK.get(name)}

    def _load(self, host: Host, level: str) -> Iterator[Resource]:
        for each in self._read(host.load, level + "l"):
            factor = host.load_scaling.get(each.complex.name)
            if self._as_qstat and factor and isinstance(each.value, float):
                each = each._replace(value=round(each.value * read_amount(factor, each.complex), 3))
            yield each

    def _configured(self, place: Host | Instance, level: str) -> Iterator[Resource]:
        usage = self._cluster.index.usage
        values = (place.queue if isinstance(place, Instance) else place).values
        for name in {**values, **place.left}:
            if (complex := self._complexes.get(name)) is None:
                continue
            if not complex.is_consumable:
                yield from self._read({name: values.get(name) or place.left[name]}, level + "f")
            elif name in values and (name not in place.left or usage.is_itemised(place)):
                left = read_amount(values[name], complex) - usage.held(place, complex)
                yield Resource(complex, level + "c", _as_booked(left, place, complex))
            else:
                yield from self._read({name: place.left[name]}, level + "c")

    def _read(self, texts: Mapping[str, str], source: str) -> Iterator[Resource]:
        for name, text in texts.items():
            if complex := self._complexes.get(name):
                value = text if complex.type.is_text else read_amount(text, complex)
                if isinstance(value, str) or not math.isnan(value):
                    yield Resource(complex, source, value)


def _as_booked(left: float, place: Host | Instance, complex: Complex) -> float:
    """Choose between `left`, which is a capacity less what the jobs hold, and the value in a listing.

    `left` is the more exact, so it is used unless the two differ by more than the listing's rounding.
    """
    may_be_a_load_value = isinstance(place, Host) and complex.name in place.load  # qstat shows the lesser
    if complex.name not in place.left or may_be_a_load_value:
        return left
    shown = read_amount(place.left[complex.name], complex)
    return left if math.isclose(left, shown, rel_tol=1e-3) else shown


def _strictest(resources: Iterable[Resource]) -> Resources:
    """For each resource, the value that the fewest requests meet. If none is stricter, the first."""
    found: Resources = {}
    for each in resources:
        first = found.setdefault(each.complex.name, each)
        if each is not first and each.complex.direction:
            old, new = float(first.value), float(each.value)
            found[each.complex.name] = first if each.complex.tightest((old, new)) == old else each
    return found


def gaps(cluster: Cluster, places: Iterable[Host | Instance]) -> list[Diagnostic]:
    """Warn if the dump lacks some of what -F would show for these hosts and queue instances."""
    consumables, needed = [each for each in cluster.complexes if each.is_consumable], {Fact.LOAD}
    for place in places if cluster.missing else ():
        level = place if isinstance(place, Host) else place.queue
        if not level.complete:
            needed |= {Fact.GLOBAL_HOST, Fact.HOSTS} if level is place else {Fact.QUEUES}
        if level.configured:
            needed |= {Fact.COMPLEXES, Fact.GLOBAL_HOST}
            if not all(
                cluster.index.usage.is_known(place, each) for each in consumables if each.name in level.values
            ):
                needed.add(Fact.USAGE)
    return answer.gaps(cluster, "all that -F shows", *needed)


def named(spellings: Iterable[object], cluster: Cluster) -> set[str]:
    """The full names of the resources that -F asks for. The real commands pass over unknown ones."""
    return {complex.name for spelling in spellings if (complex := cluster.complexes.get(str(spelling)))}


def line(resource: Resource, dialect: Dialect, *, whole_ints: bool) -> str:
    """A resource as `hl:mem_free=15.200G`. With `whole_ints`, an INT has no decimals, as in qstat."""
    complex, source, value = resource
    return f"{source}:{complex.name}={_text(value, complex.type, dialect, whole_ints)}"


def _text(value: float | str, type: Type, dialect: Dialect, whole_ints: bool) -> str:
    if isinstance(value, str):
        return value
    if whole_ints and type in (Type.INT, Type.RSMAP):
        return str(int(value)) if abs(value) <= _LARGEST_INT else "integer_overflow"
    if abs(value) >= INFINITY:
        return "infinity"
    if type is Type.MEMORY:
        return with_unit(value, 3, terabytes=dialect.has_terabytes)
    if type is Type.TIME:
        minutes, seconds = divmod(int(abs(value)), 60)
        days, hours = divmod(minutes // 60, 24) if dialect.has_wide_listings else (0, minutes // 60)
        return f"{'-' * (value < 0)}{f'{days}:' * bool(days)}{hours:02}:{minutes % 60:02}:{seconds:02}"
    return f"{value:f}"


def with_unit(value: float, decimals: int, *, terabytes: bool = True) -> str:
    """A number of bytes in the largest unit that it reaches, such as `1.465G`."""
    for power, unit in ((4, "T"), (3, "G"), (2, "M"), (1, "K")):
        if abs(value) >= 1024**power and (terabytes or unit != "T"):
            return f"{value / 1024**power:.{decimals}f}{unit}"
    return f"{value:.{decimals}f}"
