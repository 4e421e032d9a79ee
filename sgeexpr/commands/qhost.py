"""qhost: hosts with their load, resources and queues."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sgeexpr.cluster import Cluster
from sgeexpr.commands import instances, resources
from sgeexpr.commands.answer import Answer, Grammar, Row, gaps, is_argument, items, passed_over
from sgeexpr.commands.records import instance_row, with_resources
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.matching.alarms import state_of
from sgeexpr.matching.amounts import read_amount
from sgeexpr.matching.filters import QHOST, Filter
from sgeexpr.matching.selection import select_hosts
from sgeexpr.model import Fact, Host, Instance
from sgeexpr.model.dialect import Dialect
from sgeexpr.request import Option
from sgeexpr.request.scanner import Syntax

GRAMMAR = Grammar(
    {**QHOST, "-F": Syntax(optional=is_argument), "-q": Syntax(), "-ncb": Syntax()}, "-j -u -xml"
)

# Each column's resource, its title, and the layout of its cells.
_COLUMNS = {
    "arch": ("ARCH", " {:13.13}"),
    "num_proc": ("NCPU", "{:>4.4}"),
    "m_socket": ("NSOC", " {:>4.4}"),
    "m_core": ("NCOR", " {:>4.4}"),
    "m_thread": ("NTHR", " {:>4.4}"),
    "load_avg": ("LOAD", " {:>5.5}"),
    "mem_total": ("MEMTOT", " {:>7.7}"),
    "mem_used": ("MEMUSE", " {:>7.7}"),
    "swap_total": ("SWAPTO", " {:>7.7}"),
    "swap_used": ("SWAPUS", " {:>7.7}"),
}
_TOPOLOGY = ("m_socket", "m_core", "m_thread")
_WIDE_CELLS = dict.fromkeys(_TOPOLOGY, " {:>5.5}") | {"load_avg": " {:>6.6}"}


def answer(options: Sequence[Option], cluster: Cluster) -> Answer:
    """List the hosts that the options select, with their resources and queues if asked."""
    filter = Filter.of([option for option in options if option.name in QHOST], cluster)
    hosts, diagnostics = select_hosts(cluster.index, filter)
    if filter.failed:
        return Answer((), (), diagnostics)
    listing = _Listing(options, cluster, hosts)
    warnings = listing.gaps() if hosts else []
    return Answer(listing.lines(), map(listing.row, hosts), passed_over(diagnostics) + warnings)


class _Listing:
    def __init__(self, options: Sequence[Option], cluster: Cluster, hosts: list[Host]) -> None:
        self._cluster = cluster
        self._hosts = hosts
        self._flags = {option.name for option in options}
        self._columns = [name for name in _COLUMNS if "-ncb" not in self._flags or name not in _TOPOLOGY]
        self._asked = items(options, "-F")
        shown = None if "-F" in self._flags and not self._asked else resources.named(self._asked, cluster)
        self._cells = resources.ResourceView(cluster, as_qstat=False, only=self._columns)
        self._resources = resources.ResourceView(cluster, as_qstat=False, only=shown)
        self._queues: dict[Host, list[Instance]] = defaultdict(list)
        for instance in cluster.instances if "-q" in self._flags else ():
            state = state_of(instance, cluster.complexes, scaled=False)
            self._queues[instance.host].append(replace(instance, state=state))

    def gaps(self) -> list[Diagnostic]:
        cluster, hosts, found = self._cluster, self._hosts, []
        if not any("mem_used" in host.load for host in cluster.exec_hosts.values()):
            found += gaps(cluster, "the columns shown as -", Fact.LOAD)
        if "-F" in self._flags:
            found += resources.gaps(cluster, hosts)
        if "-q" in self._flags:
            unseen = [] if cluster.instances else [Fact.QUEUES]
            found += gaps(cluster, "the queues' states and used slots", Fact.STATES, *unseen)
        return found

    def lines(self) -> Iterator[str]:
        if self._hosts:
            header = self._line("HOSTNAME", [_COLUMNS[name][0] for name in self._columns])
            yield from (header, "-" * len(header))
        for host in self._hosts:
            own = self._cells.own(host)
            name = host.name.partition(".")[0] if self._cluster.naming.ignore_fqdn else host.name
            yield self._line(
                name, [_cell(own.get(column), self._cluster.dialect) for column in self._columns]
            )
            yield from self._resource_lines(host)
            for instance in self._queues.get(host, ()):
                yield f"   {instance.queue.name:20} {instances.columns(instance)}{instance.state}"

    def _resource_lines(self, host: Host) -> list[str]:
        dialect, title = self._cluster.dialect, "    Host Resource(s):   "
        is_wide, shown = dialect.has_wide_listings, self._shown(host).values()
        lines = [resources.line(each, dialect, whole_ints=is_wide) for each in shown]
        lines = [("\t" if is_wide else "   ") + line for line in lines]
        if lines and self._asked:
            lines[:1] = [title, lines[0]] if is_wide else [title + lines[0]]
        return lines

    def _shown(self, host: Host) -> resources.Resources:
        """Global values are shown only if the global host is listed."""
        with_global = self._hosts[0] is self._cluster.global_host
        return self._resources.of_host(host) if with_global else self._resources.own(host)

    def _line(self, name: str, cells: list[str]) -> str:
        wider = _WIDE_CELLS if self._cluster.dialect.has_wide_listings else {}
        layouts = (wider.get(column, _COLUMNS[column][1]) for column in self._columns)
        return f"{name:23}" + "".join(map(str.format, layouts, cells))

    def row(self, host: Host) -> Row:
        row: Row = {"hostname": host.name}
        if "-q" in self._flags:
            row["queues"] = [instance_row(each, self._cluster) for each in self._queues.get(host, ())]
        row = with_resources(row, self._cells.own(host) | self._shown(host))
        return {"hostname": None, **dict.fromkeys(self._columns), **row}


def _cell(resource: resources.Resource | None, dialect: Dialect) -> str:
    if resource is None:
        return "-"
    name, value = resource.complex.name, resource.value
    if isinstance(value, str):
        return value
    if name == "num_proc" or name in _TOPOLOGY:
        return f"{value:.0f}"
    if name == "load_avg":
        return resources.with_unit(value, 2)
    # qhost rounds what -F would show, so 1.6499G is 1.7G.
    rounded = read_amount(resources.with_unit(value, 3), resource.complex)
    return resources.with_unit(rounded, 1, terabytes=dialect.has_terabytes)
