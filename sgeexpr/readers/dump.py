"""What the files of a dump say, before it is put together. `formats` fills it, and `assembly` reads it.

The settings are apart from the `Listings` of one moment, so that either can be replaced without the other.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from sgeexpr.codes.dumps import CONFLICT, UNREADABLE
from sgeexpr.common.diagnostics import Diagnostic, Source, Span
from sgeexpr.errors import DumpError
from sgeexpr.model import ExitCodes, Fact, Job, Kind, QueueSummary, QuotaSet, QuotaUse, Reservation
from sgeexpr.model.dialect import Dialect
from sgeexpr.readers import fields

Reporter = Callable[[Diagnostic], None]

# The fields that change from one moment to the next.
_VOLATILE = frozenset(("load_values", "processors", "delete_time"))
_FIRST_AND_LAST_BUILT_IN = {"arch", "virtual_used"}
_OF_LISTINGS = {Fact.STATES, Fact.USAGE}


class QconfObject(NamedTuple):
    """A queue, host or other object, as qconf shows it."""

    fields: Mapping[str, str]
    span: Span | None = None  # of its first line
    whole: bool = True


class QueueRow(NamedTuple):
    """A queue instance in a status listing."""

    name: str
    qtype: str  # letters
    reserved: int
    used: int
    total: int
    state: str
    load: Mapping[str, str]  # of its host, from the columns
    resources: str = ""  # the lines of -F, such as "hc:gpu=2"
    jobs: Sequence[Job] = ()  # each `slot_count` is what the job holds here
    explanations: tuple[str, ...] = ()
    span: Span | None = None  # given if the name may be cut


class HostRow(NamedTuple):
    """A host in qhost's listing."""

    name: str
    load: Mapping[str, str]
    resources: str = ""
    exact_name: bool = True  # plain qhost drops the domain


def is_unfiltered(text: str) -> bool:
    """Whether `-F` was given no list of names, going by values that nobody would ask for."""
    return ":min_cpu_interval=" in text or (":swap_total=" in text and ":arch=" in text)


class NameList(NamedTuple):
    """Lines of one word each, such as `qconf -sql` prints."""

    names: Sequence[str]
    span: Span
    hint: Fact | None  # what the command before it, or the file's name, suggests that it lists


@dataclass
class Listings:
    """The status of a cluster: what qstat, qhost, qquota and qrstat printed."""

    queues: list[list[QueueRow]] = field(default_factory=list)
    hosts: list[HostRow] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)  # those not listed under a queue instance
    # From `qstat -j`. One with no `tasks` speaks of the whole job.
    details: list[Job] = field(default_factory=list)
    # By the letter of `qstat -s hu`, `ho` or `hs`: the id and tasks of each job that it listed.
    holds: dict[str, set[tuple[str, str]]] = field(default_factory=dict)
    messages: list[str] = field(default_factory=list)  # the scheduler's, about no job in particular
    summaries: list[QueueSummary] = field(default_factory=list)
    quota_use: list[QuotaUse] = field(default_factory=list)
    reservations: list[Reservation] = field(default_factory=list)
    exit_codes: list[ExitCodes] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __add__(self, more: "Listings") -> "Listings":
        lists = {name: own + getattr(more, name) for name, own in vars(self).items() if name != "holds"}
        return Listings(**lists, holds=self.holds | more.holds)

    def without_values(self, names: set[str]) -> "Listings":
        """A copy whose `-F` lines do not say what is left of these consumables."""
        strip = partial(re.compile(rf".*\b[ghq]c:(?:{'|'.join(map(re.escape, names))})=.*\n").sub, "")
        return replace(
            self,
            queues=[[row._replace(resources=strip(row.resources)) for row in rows] for rows in self.queues],
            hosts=[row._replace(resources=strip(row.resources)) for row in self.hosts],
        )


@dataclass(repr=False)
class Dump:
    """All that has been read."""

    name: str
    objects: dict[Kind, dict[str, QconfObject]] = field(default_factory=lambda: {kind: {} for kind in Kind})
    quota_sets: dict[str, QuotaSet] = field(default_factory=dict)
    quota_spans: dict[str, Span] = field(default_factory=dict)  # of each quota set's first line
    submit_hosts: list[str] | None = None
    user_groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    bootstrap: dict[str, str] = field(default_factory=dict)
    hosts_table: dict[str, str] = field(default_factory=dict)
    host_aliases: dict[str, str] = field(default_factory=dict)
    name_lists: list[NameList] = field(default_factory=list)
    listings: Listings = field(default_factory=Listings)
    accounting_files: list[str] = field(default_factory=list)
    accounting_texts: list[Source] = field(default_factory=list)  # records among other output
    has_accounting: bool = False
    dialect: Dialect | None = None  # as the user or a version banner names it
    layouts: set[Dialect] = field(default_factory=set)  # of output that only one dialect prints so
    taken: float | None = None  # seconds since 1970: a snapshot's own time, or else that of the newest file
    taken_at: str | None = None  # a snapshot's own time, by the cluster's clock
    complete: set[Fact] = field(default_factory=set)  # known to be given in full, even if there is none
    damaged: set[Fact] = field(default_factory=set)  # known to be given only in part
    diagnostics: list[Diagnostic] = field(default_factory=list)
    may_be_empty: bool = False  # a live cluster was asked, and may have had nothing to list
    is_updated: bool = False  # then older listings are expected to show what the settings no longer have

    @property
    def has_all_complexes(self) -> bool:
        """Whether the complex list is whole. It is sorted, and its built-in entries cannot be deleted."""
        return (
            Fact.COMPLEXES in self.complete or self.objects[Kind.COMPLEX].keys() >= _FIRST_AND_LAST_BUILT_IN
        )

    def add(self, kind: Kind, name: str, given: QconfObject, *, is_change: bool = False) -> None:
        """Store an object. One that contradicts an earlier one is reported, unless it is a change."""
        earlier = self.objects[kind].get(name)
        if earlier and kind is not Kind.INSTANCE:
            if not given.whole:
                return
            if earlier.whole and not is_change and (changed := _differences(earlier.fields, given.fields)):
                message = f'{kind} "{name}" is also at {earlier.span}, with a different {changed[0]}'
                self.report(CONFLICT(message, given.span, "this one is used"))
            old, new = (each.fields.get("load_values", "") for each in (earlier, given))
            if old.count("=") > new.count("="):  # a spool keeps few, and a file for `qconf -Me` none
                given = given._replace(fields={**given.fields, "load_values": old})
        self.objects[kind][name] = given

    def add_submit_hosts(self, names: Iterable[str]) -> None:
        """Store some of the submit hosts. Even an empty list shows that they were asked for."""
        self.submit_hosts = list(dict.fromkeys([*(self.submit_hosts or ()), *names]))

    def report(self, diagnostic: Diagnostic, *damaged: Fact) -> None:
        """Store a finding, with the facts that it leaves incomplete."""
        self.diagnostics.append(diagnostic)
        self.damaged.update(damaged)

    def require_content(self) -> None:
        """Raise DumpError if nothing was found that describes a cluster or a job."""
        lists_instances = any("@" in each.names[0][1:] for each in self.name_lists)
        has_settings = self.quota_sets or lists_instances or any(self.objects.values())
        if not (has_settings or self.listings or self.has_accounting or self.may_be_empty):
            message = f"{self.name}: found no output of qconf, qstat or qhost"
            advice = "`sgeexpr snapshot DIR` on a login node saves all that is needed"
            error = UNREADABLE(message if self.name else "no dump is named", fix=advice)
            raise DumpError(error, *self.diagnostics[:10])

    def for_assembly(self) -> "Dump":
        """A copy for the findings of one assembly, which may no longer hold after a change."""
        return replace(self, diagnostics=[*self.diagnostics], damaged={*self.damaged})

    def updated(self, newer: "Dump") -> "Dump":
        """A copy in which a newer dump's objects and status replace this one's."""
        is_renewed = bool(newer.listings.queues or newer.listings.jobs)
        timed = newer if is_renewed else self
        merged = replace(
            self,
            objects={kind: dict(each) for kind, each in self.objects.items()},
            quota_sets=self.quota_sets | newer.quota_sets,
            quota_spans=self.quota_spans | newer.quota_spans,
            submit_hosts=self.submit_hosts if newer.submit_hosts is None else newer.submit_hosts,
            user_groups=self.user_groups | newer.user_groups,
            bootstrap=self.bootstrap | newer.bootstrap,
            hosts_table=self.hosts_table | newer.hosts_table,
            host_aliases=self.host_aliases | newer.host_aliases,
            name_lists=self.name_lists + newer.name_lists,
            listings=newer.listings if is_renewed else self.listings + newer.listings,
            may_be_empty=True,
            accounting_files=self.accounting_files + newer.accounting_files,
            accounting_texts=self.accounting_texts + newer.accounting_texts,
            taken=timed.taken,
            taken_at=timed.taken_at,
            complete=self.complete | newer.complete,
            damaged=(self.damaged - _OF_LISTINGS if is_renewed else self.damaged) | newer.damaged,
            diagnostics=self.diagnostics + newer.diagnostics,
            is_updated=True,
        )
        if not is_renewed and (resized := self._resized_by(newer)):
            merged.listings = merged.listings.without_values(resized)
        if newer.has_all_complexes:
            merged.objects[Kind.COMPLEX].clear()
        for kind, objects in newer.objects.items():
            for name, given in objects.items():
                merged.add(kind, name, given, is_change=True)
        return merged

    def _resized_by(self, newer: "Dump") -> set[str]:
        """The resources to which a newer dump gives another capacity somewhere."""
        changed: set[tuple[str, str]] = set()
        for kind in (Kind.HOST, Kind.QUEUE):
            for name in self.objects[kind].keys() & newer.objects[kind].keys():
                changed |= _capacities(self.objects[kind][name]) ^ _capacities(newer.objects[kind][name])
        return {name for name, _ in changed}


def _capacities(given: QconfObject) -> set[tuple[str, str]]:
    default, overrides = fields.overrides(given.fields.get("complex_values", ""))
    pairs = {pair for text in (default, *overrides.values()) for pair in fields.assignments(text).items()}
    return pairs | {("slots", given.fields.get("slots", ""))}


def _differences(first: Mapping[str, str], second: Mapping[str, str]) -> list[str]:
    def words(text: str) -> list[str]:
        return text.replace(",", " ").lower().split()

    return [
        key
        for key in first
        if key in second and key not in _VOLATILE and words(first[key]) != words(second[key])
    ]
