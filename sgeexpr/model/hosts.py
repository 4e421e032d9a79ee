"""The three levels that offer resources: the global host, execution hosts and queue instances."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sgeexpr.model.policy import Access

_ID_RANGE = re.compile(r"(\d{1,4})-(\d{1,4})")


def each_id(ids: str) -> Iterator[str]:
    """Yield the ids of an RSMAP one by one. `0-2 gpu7` gives 0, 1, 2 and gpu7."""
    for id in ids.split():
        ends = _ID_RANGE.fullmatch(id)
        yield from map(str, range(int(ends[1]), int(ends[2]) + 1)) if ends else [id]


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Level:
    """Offers are kept as text, under the complex's full name; they are parsed when a request asks."""

    # complex_values: fixed values, and the capacities of consumables (an RSMAP's count, without its ids).
    values: Mapping[str, str] = field(default_factory=dict, repr=False)
    # Load values as reported, which is what requests are matched against. qstat shows them scaled.
    load: Mapping[str, str] = field(default_factory=dict, repr=False)
    # What `qstat -F` or `qhost -F` showed to be left of each consumable, rounded as printed.
    left: Mapping[str, str] = field(default_factory=dict, repr=False)
    access: Access = field(default=Access(), repr=False)
    # False if a status listing is all that describes it: then its numbers are rounded, it may hide values
    # behind another level's, and its access lists and capacities are not known.
    configured: bool = field(default=True, repr=False)
    # False if not even the names of all that it offers are known: neither qconf nor a full `-F` showed it.
    complete: bool = field(default=True, repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Host(Level):
    """An execution host, or the global host. `str()` gives its name."""

    name: str
    load_scaling: Mapping[str, str] = field(default_factory=dict, repr=False)  # factors, by load value
    resource_ids: Mapping[str, str] = field(default_factory=dict, repr=False)  # by RSMAP; see `each_id`

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, eq=False)
class Queue(Level):
    """A cluster queue with its overrides applied. Instances with the same settings share one.

    `values` also holds `slots`, which is a capacity like any other.
    """

    name: str
    seq_no: int = 0
    qtype: frozenset[str] = frozenset(("BATCH", "INTERACTIVE"))
    listed_qtype: str = ""  # the letters of `qstat -f`, where that is all that describes the queue
    pes: tuple[str, ...] = ()
    checkpoints: tuple[str, ...] = ()
    # The other fields that are offers (`stock.QUEUE_OFFERS`). They hold for each slot and are never booked.
    limits: Mapping[str, str] = field(default_factory=dict, repr=False)
    # The limits that have an override for some host or group, on this instance or any other of the queue.
    overridden_limits: frozenset[str] = field(default=frozenset(), repr=False)
    # The limits and complex values that a host group may override, where the dump lacks such a group.
    uncertain: frozenset[str] = field(default=frozenset(), repr=False)
    load_thresholds: Mapping[str, str] = field(default_factory=dict, repr=False)
    suspend_thresholds: Mapping[str, str] = field(default_factory=dict, repr=False)
    # Every field of `qconf -sq` but `hostlist`, as written and in order, with the overrides applied.
    fields: Mapping[str, str] = field(default_factory=dict, repr=False)

    @property
    def calendar(self) -> str | None:
        """The name of the calendar that disables or suspends it, if it has one."""
        name = self.limits.get("calendar", "NONE")
        return None if name.upper() == "NONE" else name

    def starts_csh(self, *, has_interpreter_line: bool) -> bool:
        """Whether it gives a script without -S to a C shell. A site's own starter_method may do anything."""
        follows_script = self.fields.get("shell_start_mode", "").lower() == "unix_behavior"
        is_started_by_site = self.fields.get("starter_method", "NONE").upper() != "NONE"
        uses_own_shell = not (is_started_by_site or (has_interpreter_line and follows_script))
        return uses_own_shell and self.fields.get("shell", "").endswith("csh")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Instance:
    """A queue on one host. `str()` gives its name, such as `all.q@node01`."""

    queue: Queue
    host: Host
    state: str = ""  # the letters of `qstat -f`; `c` also where the overrides are seen to conflict
    slots_used: int = 0
    left: Mapping[str, str] = field(default_factory=dict)  # as `Level.left`, of this instance's queue
    slots_reserved: int = 0
    listed_at: int = 0  # its row in the status listing, whose order is all that shows a hidden seq_no
    explanations: tuple[str, ...] = ()  # the reasons for its state that `qstat -explain` gave
    made_at: int = 0  # its place in qmaster's own list: by queue, and then as the hostlist expands

    def __str__(self) -> str:
        return f"{self.queue.name}@{self.host.name}"

    def __repr__(self) -> str:
        return f"<Instance {self}>"


class QueueSummary(NamedTuple):
    """The slots of one cluster queue: a row of `qstat -g c`."""

    name: str
    load: float | None  # np_load_avg, averaged over the slots
    used: int
    reserved: int
    available: int
    total: int
    temporarily_disabled: int  # in one of the states aoACDS
    manual_intervention: int  # in one of the states cdsuE
