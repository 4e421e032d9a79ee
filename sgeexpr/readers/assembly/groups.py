"""Host groups, and the hosts that each queue spans."""

from graphlib import CycleError, TopologicalSorter

from sgeexpr.codes.dumps import CONFLICT, UNREADABLE
from sgeexpr.errors import DumpError
from sgeexpr.model import Kind
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.dump import Dump
from sgeexpr.wildcard.hostnames import fold_case

MAX_INSTANCES = 500_000
MAX_GROUP_STEPS = 5_000_000  # members visited while all groups and host lists are expanded

# By queue: its hosts, in the order in which Grid Engine creates the instances.
Layout = dict[str, list[str]]


class Groups:
    """Expands host groups and host lists."""

    def __init__(self, dump: Dump, names: HostNames) -> None:
        self._dump = dump
        self._names = names
        self._steps_left = MAX_GROUP_STEPS
        self._records = {fold_case(name): record for name, record in dump.objects[Kind.HOST_GROUP].items()}
        self._members = {
            key: self._split(each.fields.get("hostlist", "")) for key, each in self._records.items()
        }
        self._report_cycle()
        self.hosts = {name: tuple(self.expand(name)) for name in dump.objects[Kind.HOST_GROUP]}

    def expand(self, hostlist: str) -> list[str]:
        """The hosts of a host list in Grid Engine's order: those named, then those of the groups named."""
        return list(dict.fromkeys(self._walk(hostlist)[0]))

    def is_known(self, hostlist: str) -> bool:
        """Whether the dump has all the groups that the list leads to."""
        return all(group in self._records and self._records[group].whole for group in self._walk(hostlist)[1])

    def spans_known_hosts(self, queue: str) -> bool:
        """Whether the dump shows every host that a configured queue is on."""
        given = self._dump.objects[Kind.QUEUE][queue]
        return given.whole and self.is_known(given.fields.get("hostlist", ""))

    def layout(self) -> Layout:
        """The hosts of each queue."""
        queues = self._dump.objects[Kind.QUEUE]
        layout = {name: self.expand(queues[name].fields.get("hostlist", "")) for name in sorted(queues)}
        if sum(map(len, layout.values())) > MAX_INSTANCES:
            raise DumpError(UNREADABLE(f"the queues have more than {MAX_INSTANCES} instances"))
        return layout

    def _walk(self, hostlist: str) -> tuple[list[str], list[str]]:
        hosts, groups = self._split(hostlist)
        seen = set(groups)
        for group in groups:
            more_hosts, more_groups = self._members.get(group, ((), ()))
            self._spend(1 + len(more_hosts) + len(more_groups))
            hosts += more_hosts
            groups += [each for each in more_groups if each not in seen]
            seen.update(more_groups)
        return hosts, groups

    def _split(self, hostlist: str) -> tuple[list[str], list[str]]:
        items = fields.names(hostlist)
        hosts = [self._names.resolve(item) for item in items if not item.startswith("@")]
        return hosts, [fold_case(item) for item in items if item.startswith("@")]

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise DumpError(UNREADABLE(f"the host groups expand to more than {MAX_GROUP_STEPS} members"))

    def _report_cycle(self) -> None:
        try:
            TopologicalSorter({key: groups for key, (_, groups) in self._members.items()}).prepare()
        except CycleError as error:
            cycle = error.args[1]
            message = f"host groups contain each other: {', '.join(cycle[1:10])}"
            self._dump.report(CONFLICT(message, self._records[cycle[0]].span))
