"""Queue instances: a cluster queue's fields with the overrides for one host, and their state."""

from collections.abc import Mapping
from dataclasses import replace

from sgeexpr.codes.dumps import BAD_FIELD
from sgeexpr.model import Host, Instance, Kind, Queue
from sgeexpr.model.stock import QUEUE_OFFERS
from sgeexpr.readers import fields
from sgeexpr.readers.assembly.complexes import ValueChecker
from sgeexpr.readers.assembly.groups import Groups
from sgeexpr.readers.assembly.hostnames import HostNames
from sgeexpr.readers.assembly.status import Shown, Status
from sgeexpr.readers.dump import Dump, QconfObject, QueueRow, is_unfiltered

_QTYPES = {"B": "BATCH", "I": "INTERACTIVE"}
_SPOOLED_STATES = {"s": 0x100, "d": 0x4, "E": 0x4000}


def build_instances(
    dump: Dump,
    names: HostNames,
    groups: Groups,
    status: Status,
    hosts: Mapping[str, Host],
    checker: ValueChecker,
) -> tuple[Instance, ...]:
    """Make the queue instances, in the order of qselect."""
    configured = {
        name: _ClusterQueue(name, record, names, groups, checker)
        for name, record in dump.objects[Kind.QUEUE].items()
    }
    ranks = {place: rank for rank, place in enumerate(status.rows)}
    made = {place: rank for rank, place in enumerate(status.configured)}
    instances = []
    for place in status.places:
        name, host = place
        if host == "global":
            dump.report(BAD_FIELD(f'"{name}@global" is left out: a queue cannot be on the global host'))
            continue
        row, record, cluster_queue = status.rows.get(place), status.records.get(place), configured.get(name)
        state = row.state if row else _spooled_state(record) if record else ""
        if record and record.whole and not (cluster_queue and cluster_queue.is_known):
            own = {key: value for key, value in record.fields.items() if key != "hostname"}
            queue = _configured_queue(name, own, record, checker)
        elif cluster_queue:
            queue, is_ambiguous = cluster_queue.on(host)
            state = "c" + state if is_ambiguous and "c" not in state else state
        else:
            queue = _listed_queue(name, row)
        if row:
            left = Shown([row.resources], "qc")
            shown = row.used, left, row.reserved, ranks[place], row.explanations
            instances.append(Instance(queue, hosts[host], state, *shown, made_at=made.get(place, 0)))
        else:
            instances.append(Instance(queue, hosts[host], state, made_at=made.get(place, 0)))
    return tuple(instances)


def _spooled_state(record: QconfObject) -> str:
    bits = record.fields.get("state", "") if not record.whole else ""
    mask = int(bits) if fields.is_count(bits) else 0
    return "".join(letter for letter, bit in _SPOOLED_STATES.items() if mask & bit)


class _ClusterQueue:
    """A cluster queue's fields, with its overrides sorted by host."""

    def __init__(
        self, name: str, record: QconfObject, names: HostNames, groups: Groups, checker: ValueChecker
    ) -> None:
        self._name = name
        self._record = record
        self._checker = checker
        self._defaults: dict[str, str] = {}
        self._by_host: dict[str, dict[str, str]] = {}
        self._by_group: dict[str, dict[str, list[str]]] = {}  # by host and field: what its groups say
        self._variants: dict[tuple[tuple[str, str], ...], Queue] = {}
        self.is_known = record.whole  # and so are the groups that its overrides name
        self._overridden: set[str] = set()
        self._set_by_groups: set[str] = set()
        for key, text in record.fields.items():
            self._defaults[key], overrides = fields.overrides(text)
            if overrides and key in QUEUE_OFFERS:
                self._overridden.add(key)
            if any(target.startswith("@") for target in overrides):
                lists = (self._defaults[key], *overrides.values()) if key == "complex_values" else ()
                self._set_by_groups.update([key], *map(fields.assignments, lists))
            for target, value in overrides.items():
                if not target.startswith("@"):
                    self._by_host.setdefault(names.resolve(target), {})[key] = value
                    continue
                self.is_known &= groups.is_known(target)
                for host in groups.expand(target):
                    self._by_group.setdefault(host, {}).setdefault(key, []).append(value)
        self._defaults.pop("hostlist", None)

    def on(self, host: str) -> tuple[Queue, bool]:
        """The queue on one host, and whether two groups set one field there, which leaves the default."""
        if host not in self._by_host and host not in self._by_group and () in self._variants:
            return self._variants[()], False
        own, of_groups = self._by_host.get(host, {}), self._by_group.get(host, {})
        changes = {key: values[0] for key, values in of_groups.items() if len(values) == 1} | own
        variant = tuple(changes.items())
        if variant not in self._variants:
            record = self._record._replace(whole=self.is_known)
            self._variants[variant] = replace(
                _configured_queue(self._name, self._defaults | changes, record, self._checker),
                overridden_limits=frozenset(self._overridden),
                uncertain=frozenset(() if self.is_known else self._set_by_groups),
            )
        # A clash in complex_values leaves the instance in service.
        return self._variants[variant], bool(of_groups.keys() - changes.keys() - {"complex_values"})


def _configured_queue(
    name: str, settings: Mapping[str, str], record: QconfObject, checker: ValueChecker
) -> Queue:
    limits = checker.checked({key: settings[key] for key in QUEUE_OFFERS if settings.get(key)}, record)
    values = {"slots": limits.pop("slots")} if "slots" in limits else {}
    values |= checker.checked(fields.assignments(settings.get("complex_values", "")), record)
    qtypes = fields.names(settings.get("qtype", "BATCH INTERACTIVE"))
    return Queue(
        name,
        seq_no=checker.integer(record, "seq_no", settings.get("seq_no") or "0"),
        qtype=frozenset(_QTYPES[letter] for qtype in qtypes if (letter := qtype[0].upper()) in _QTYPES),
        pes=fields.names(settings.get("pe_list", "")),
        checkpoints=fields.names(settings.get("ckpt_list", "")),
        load_thresholds=checker.checked(fields.assignments(settings.get("load_thresholds", "")), record),
        suspend_thresholds=checker.checked(
            fields.assignments(settings.get("suspend_thresholds", "")), record
        ),
        fields=settings,
        limits=limits,
        values=values,
        access=fields.access(settings),
        configured=record.whole,
        complete=record.whole,
    )


def _listed_queue(name: str, row: QueueRow | None) -> Queue:
    if row is None:
        return Queue(name, limits={"qname": name}, configured=False, complete=False)
    values = {**Shown([row.resources], "qf"), "qname": name}
    values.pop("hostname", None)
    limits = {key: values.pop(key) for key in QUEUE_OFFERS if key in values}
    values["slots"] = str(row.total)
    seq_no = limits.get("seq_no", "").partition(".")[0]
    return Queue(
        name,
        seq_no=int(seq_no) if fields.is_count(seq_no) else 0,
        qtype=frozenset(_QTYPES[letter] for letter in row.qtype if letter in _QTYPES),
        listed_qtype=row.qtype,
        limits=limits,
        values=values,
        configured=False,
        complete=is_unfiltered(row.resources),
    )
