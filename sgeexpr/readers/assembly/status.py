"""The status listings, matched up with the configured hosts and queue instances."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from sgeexpr.codes.dumps import CONFLICT, CUT_NAME
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.model import Fact, Job, Kind
from sgeexpr.readers.assembly.groups import Groups
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.dump import Dump, QconfObject, QueueRow, is_unfiltered

Place = tuple[str, str]  # a queue and a host

_WITH_DAYS = re.compile(r"(\d{1,9}):(\d\d)(:\d\d:\d\d)")
_NO_VALUE = ("-", "-NA-")


def resources(text: str, code: str = "[ghq][lLcf]") -> list[tuple[str, str, str]]:
    """The code (such as `hc`), name and value of each line of `-F` whose code fits the pattern."""
    lines = re.findall(rf"({code}):(?<= ..:)([^\s=]++)=(.*)", text)
    return [(code, name, _plain(value.strip())) for code, name, value in lines]


def _plain(value: str) -> str:
    """Turn days into hours in a time. Some forks print days, which no request may have."""
    days = _WITH_DAYS.fullmatch(value) if ":" in value else None
    return f"{int(days[1]) * 24 + int(days[2])}{days[3]}" if days else value


def _precedence(rows: list[QueueRow]) -> tuple[bool, int]:
    """Sort listings with whole names first, since they name the hosts best, and then the fuller ones."""
    return any(row.span for row in rows), -len(rows[0].resources)


class Shown(Mapping[str, str]):
    """The `-F` values of one level and kind. They are split on first use, which most questions never make."""

    def __init__(self, texts: Sequence[str], code: str) -> None:
        self._texts = texts
        self._code = code

    @cached_property
    def _values(self) -> dict[str, str]:
        return {name: value for _, name, value in resources("".join(self._texts), self._code)}

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


class Status:
    """What the listings show of each host and queue instance, under the configuration's names."""

    def __init__(self, dump: Dump, names: HostNames, groups: Groups) -> None:
        layout = groups.layout()
        self._dump = dump
        self._names = names
        self._warned: set[bool] = set()
        self._spellings: dict[str, Place] = {}
        self._full_names: dict[str, str] = {}
        self.records: dict[Place, QconfObject] = {
            self._place(name): record for name, record in dump.objects[Kind.INSTANCE].items()
        }
        self.configured = [(queue, host) for queue, hosts in layout.items() for host in hosts]
        self.places = self._in_order(self.configured)
        self.rows: dict[Place, QueueRow] = {}
        self.jobs: dict[Place, list[Job]] = {}
        self.texts: dict[str, list[str]] = {}  # by host: the `-F` lines; qhost's, which hide least, come last
        self._columns: dict[str, list[Mapping[str, str]]] = {}
        listings = sorted(filter(None, dump.listings.queues), key=_precedence)
        uncut = [self._place(row.name) for rows in listings for row in rows if not row.span]
        self._known = {*self.places, *uncut}
        for rows in listings:
            self._add_listing(rows)
        self.places |= dict.fromkeys(sorted(self.rows, key=lambda place: place[0]))
        self._drop_retired(
            {name: set(hosts) for name, hosts in layout.items() if groups.spans_known_hosts(name)}
        )
        self.unscaled: set[str] = set()  # the hosts whose load values `qhost -F` showed; qstat scales them
        for row in dump.listings.hosts:
            host = names.completed(row.name) if "." in row.name and not row.exact_name else None
            self._add_host(host := host or names.resolve(row.name), row.load, row.resources)
            if is_unfiltered(row.resources):
                self.unscaled.add(host)

    @property
    def hosts(self) -> list[str]:
        return [*self._columns, *(host for _, host in self.places)]

    def all_texts(self) -> list[str]:
        return [text for texts in self.texts.values() for text in texts]

    def columns(self, host: str) -> dict[str, str]:
        """The load values that a listing without `-F` shows."""
        shown = self._columns.get(host, ())
        return {name: value for each in shown for name, value in each.items() if value not in _NO_VALUE}

    def instance_name(self, spelling: str) -> str:
        """The full name of the instance that a job's row names."""
        if spelling not in self._full_names:
            place = self._spellings.get(spelling)
            matches = [place] if place else self._starting_with(spelling)
            self._full_names[spelling] = "@".join(matches[0]) if len(matches) == 1 else spelling
        return self._full_names[spelling]

    def _place(self, name: str) -> Place:
        if name not in self._spellings:
            queue, _, host = name.partition("@")
            self._spellings[name] = queue, self._names.resolve(host)
        return self._spellings[name]

    def _in_order(self, configured: list[Place]) -> dict[Place, None]:
        """Order queue instances as they were created, which only the output of qselect can tell."""
        lists = [names for names, _, _ in self._dump.name_lists if all("@" in name[1:] for name in names)]
        listed = [self._place(name) for names in sorted(lists, key=len, reverse=True) for name in names]
        listed += [place for place, record in self.records.items() if record.whole]
        if set(listed).issuperset(configured):
            return dict.fromkeys(listed + list(self.records))
        return dict.fromkeys(configured + listed + list(self.records))

    def _drop_retired(self, hosts_of: Mapping[str, set[str]]) -> None:
        """Drop listed instances that no host list includes any more, unless they are orphaned."""
        retired = [
            (queue, host)
            for queue, host in self.places
            if queue in hosts_of and host not in hosts_of[queue]
            if not ((row := self.rows.get((queue, host))) and "o" in row.state)
        ]
        for place in retired:
            del self.places[place]
        if retired and not self._dump.is_updated:
            names = listing(map("@".join, retired), 3)
            self._dump.report(CONFLICT(f"left out {names}, which the queues' host lists do not include"))

    def _add_listing(self, rows: list[QueueRow]) -> None:
        for place, row in zip(self._places_of(rows), rows, strict=True):
            if place is None:
                continue
            earlier = self.rows.get(place)
            if earlier is None or len(row.resources) > len(earlier.resources):
                self.rows[place] = row
                self._add_host(place[1], row.load, row.resources)
            if earlier and (reasons := max(earlier.explanations, row.explanations, key=len)):
                self.rows[place] = self.rows[place]._replace(explanations=reasons)
            if row.jobs:
                self.jobs.setdefault(place, []).extend(row.jobs)

    def _add_host(self, host: str, columns: Mapping[str, str], text: str) -> None:
        self._columns.setdefault(host, []).append(columns)
        if text:
            self.texts.setdefault(host, []).append(text)

    def _places_of(self, rows: list[QueueRow]) -> list[Place | None]:
        places = [None if row.span else self._place(row.name) for row in rows]
        cut: dict[str, list[int]] = {}
        for index, row in enumerate(rows):
            if row.span:
                cut.setdefault(row.name, []).append(index)
        for start, indexes in cut.items():
            matches = self._starting_with(start)
            is_sure = len(matches) == len(indexes) and (len(matches) == 1 or self._is_sorted_by_name(start))
            for rank, index in enumerate(indexes):
                places[index] = matches[rank] if is_sure else self._guess(rows[index], len(indexes) == 1)
            if len(matches) < len(indexes) and not all(places[index] for index in indexes):
                self._dump.damaged.add(Fact.STATES)  # of instances that nothing else in the dump names
            if len(indexes) == 1 and (place := places[indexes[0]]):
                self._spellings[start] = place
        return places

    def _is_sorted_by_name(self, start: str) -> bool:
        """Whether qstat lists a queue's instances by name, as it does if they share a seq_no."""
        record = self._dump.objects[Kind.QUEUE].get(start.partition("@")[0])
        return record is not None and "[" not in record.fields.get("seq_no", "")

    def _guess(self, row: QueueRow, is_alone: bool) -> Place | None:
        shown = Shown([row.resources], "qf")
        if "hostname" in shown and "qname" in shown:
            return shown["qname"], self._names.resolve(shown["hostname"])
        queue, _, start = row.name.partition("@")
        if is_alone and (host := self._names.completed(start)):
            return queue, host
        is_usable = is_alone and bool(start) and not self._starting_with(row.name)
        if is_usable not in self._warned:
            self._warned.add(is_usable)
            fate = "are taken as they stand" if is_usable else "fit several hosts, so their rows are left out"
            advice = "use `qstat -xml`, or set SGE_LONG_QNAMES=-1"
            self._dump.report(CUT_NAME(f"names like this one are cut, and {fate}", row.span, advice))
        return (queue, self._names.resolve(start.rstrip("."))) if is_usable else None

    @cached_property
    def _by_name(self) -> list[tuple[str, Place]]:
        return sorted(("@".join(place), place) for place in self._known)

    def _starting_with(self, start: str) -> list[Place]:
        first, last = (bisect_left(self._by_name, (bound,)) for bound in (start, start + "\U0010ffff"))
        return [place for _, place in self._by_name[first:last]]
