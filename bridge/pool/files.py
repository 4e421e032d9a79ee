"""HTCondor's configuration for a cluster, as text.

A host's file includes the file that all hosts share, one for each of its queues and host groups, and any
for hosts that are like it. What is left follows, and overrides them as a host's entry does in `qconf -sq`.
"""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from bridge.errors import UNTRANSLATABLE, Error
from bridge.pool.hosts import UNLIMITED, QueueSetup, Setup, Setups, queue_tests
from bridge.pool.sharing import Settings, Sharing
from bridge.pool.sizes import AMPLE, Size, capacity_at, in_pool_units
from bridge.pool.unmapped_policy import gaps, has_spanning_jobs
from bridge.site import Site
from bridge.site.model import Use
from bridge.trees.job import slot_attribute
from bridge.trees.literals import text
from bridge.trees.logic import all_of
from bridge.trees.names import identifier
from bridge.trees.start import JOB_SLOTS, Clause
from classad.surface import unparse
from classad.syntax.nodes import Chain, Node, Record
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.text import printable
from sgeexpr.common.diagnostics.wording import listing

SITE_FILE, CENTRAL_MANAGER = "site.toml", "central-manager.conf"

_WIDTH = 100
_MOST_WORDS = 8  # in the name of a rule
_FILLERS = re.compile(r"^the job (books|alone is)|than the host has|: .*|\b(the|and|a)\b")
_SLOTS = unparse(JOB_SLOTS, old=True)
_CONTINUED = " \\\n    "
_KNOBS = {"cpus": "NUM_CPUS", "memory": "MEMORY", "disk": "DISK"}
_MAJORITY = 2 / 3  # of a group's hosts, whose value of a setting becomes the group's
_SETTINGS = "Capacities (MEMORY in MiB, DISK in KiB), and the values of complexes (in bytes and seconds)."


def config_files(
    cluster: Cluster, site: Site | None = None, folder: str | os.PathLike[str] | None = None
) -> dict[str, str]:
    """Return the text of the site file and of HTCondor's configuration for a cluster, by relative path.

    With `folder`, the absolute path at which the hosts will find these files, each host's file is a few lines
    that include shared files. Without it, each host's file is complete in itself.

    >>> import sgeexpr
    >>> written = config_files(sgeexpr.Cluster.example(), folder="/etc/condor/sge")
    >>> sorted({path.partition("/")[0] for path in written})
    ['alike', 'central-manager.conf', 'execute.conf', 'groups', 'hosts', 'queues', 'site.toml']
    """
    site = Site.draft(cluster, site)
    written = {SITE_FILE: site.to_toml(), CENTRAL_MANAGER: central_manager_file(cluster, site)}
    setups = list(Setups(cluster, site))
    if folder is None:
        return written | {host_path(setup.host.name): host_file(cluster, setup) for setup in setups}
    if not re.fullmatch(r"[^$\\\x00-\x1f]*\S", location := os.fspath(folder).replace(os.sep, "/")):
        raise Error(UNTRANSLATABLE(f"HTCondor's configuration cannot name the folder {location!r}"))
    layout = _Layout(cluster, setups)
    return (
        written | layout.shared | {host_path(host): layout.including(host, location) for host in layout.own}
    )


def host_file(cluster: Cluster, setup: Setup) -> str:
    """The whole configuration of one host, in one file."""
    layout, host = _Layout(cluster, [setup]), setup.host.name
    return "\n".join((_host_heading(host) + "\n", *layout.shared.values(), *layout.own[host]))


def host_path(name: str) -> str:
    return _path("hosts", name)


def _path(folder: str, name: str) -> str:
    """The path of a file. Characters that could lead out of the folder are escaped."""
    return f"{folder}/" + re.sub(r"[^\w.-]", lambda found: f"%{ord(found[0]):02X}", name) + ".conf"


class _Layout:
    """The files of some hosts: `shared` by path, and the blocks of settings that are each host's `own`."""

    def __init__(self, cluster: Cluster, setups: Sequence[Setup]) -> None:
        self._queues: dict[str, dict[str, QueueSetup]] = {}  # by queue and host
        groups: dict[Node, list[str]] = {}
        for setup in setups:
            for each in setup.queues:
                self._queues.setdefault(each.queue.name, {})[setup.host.name] = each
            for group in setup.groups.node.children():
                groups.setdefault(group, []).append(setup.host.name)
        self._everywhere = {name: _common_clauses(each.values()) for name, each in self._queues.items()}
        # The clauses that a queue has on some of its hosts only, each with the name of its macro.
        self._rules: dict[tuple[str, str], tuple[str, Clause]] = {}
        self._rule_names: Counter[str] = Counter()
        self._texts: dict[int, str] = {}  # by the id of a tree, since hosts share most trees
        wanted = {setup.host.name: self._settings(setup) for setup in setups}
        self._sharing = Sharing(wanted)

        self.shared = {"execute.conf": self._execute_file(cluster, wanted)}
        self._includes = {
            setup.host.name: [_path("queues", q.queue.name) for q in setup.queues] for setup in setups
        }
        for name, instances in self._queues.items():
            self.shared[_path("queues", name)] = self._queue_file(name, instances)
        for group, hosts in sorted(groups.items(), key=lambda pair: -len(pair[1])):
            name = _spelt(group)
            membership = _block(f"For the hosts of the group {name}.", f"S2C_GROUPS = $(S2C_GROUPS), {name}")
            self._share(
                _path("groups", name.strip('"')), hosts, membership, self._sharing.usual(hosts, _MAJORITY)
            )
        for number, (alike, settings) in enumerate(self._sharing.of_like_hosts().items(), 1):
            heading = _comment(f"For hosts that are alike: {listing(alike)}.")
            self._share(_path("alike", f"{number}-{alike[0]}"), alike, heading, settings)
        self.own = {host: _settings_blocks(self._sharing.rest(host)) for host in wanted}

    def including(self, host: str, folder: str) -> str:
        """The file of a host, given the folder that holds the shared files."""
        includes = (f"include : $(S2C_CONFIG)/{path}" for path in ("execute.conf", *self._includes[host]))
        head = "\n".join((_host_heading(host), f"S2C_CONFIG = {folder}", *includes))
        return _joined((head, *self.own[host]))

    def _share(self, path: str, hosts: Iterable[str], heading: str, settings: Settings) -> None:
        self.shared[path] = _joined((heading, *_settings_blocks(settings)))
        for host in hosts:
            self._includes[host].append(path)

    def _settings(self, setup: Setup) -> Settings:
        settings = dict(_size(request, setup.size) for request in setup.size.configured)
        settings |= {name: self._spelt(node) for name, node in setup.values.items()}
        for each in setup.queues:
            own = (self._rule(c) for c in each.clauses if id(c) not in self._everywhere[each.queue.name])
            settings[each.names.offers] = self._spelt(each.offers.node)
            settings[each.names.admits] = _wrapped(" && ".join((f"$(S2C_{each.names.admits})", *own)))
            if each.slots is not None:
                settings[f"MACHINE_RESOURCE_{each.names.free_slots}"] = str(each.slots)
                settings["CONSUMPTION_POLICY"] = "true"
        return settings

    def _spelt(self, node: Node) -> str:
        if id(node) not in self._texts:
            self._texts[id(node)] = _spelt(node)
        return self._texts[id(node)]

    def _rule(self, clause: Clause) -> str:
        """A reference to the macro that holds a clause."""
        key = clause.meaning, self._spelt(clause.condition)
        if key not in self._rules:
            stem = _rule_name(clause)
            self._rule_names[stem.lower()] += 1
            count = self._rule_names[stem.lower()]
            self._rules[key] = f"{stem}__{count}" if count > 1 else stem, clause
        return f"$({self._rules[key][0]})"

    def _execute_file(self, cluster: Cluster, wanted: dict[str, Settings]) -> str:
        blocks = [
            _template("execute.conf"),
            _block("The slots that a job takes here.", f"S2C_SLOTS = {_SLOTS}"),
        ]
        if has_spanning_jobs(cluster):
            blocks.append(_template("dedicated.conf"))
        working = list(dict.fromkeys(host for hosts in self._queues.values() for host in hosts))
        shared = self._sharing.defaults(working, (str(AMPLE), _spelt(UNLIMITED)))
        blocks += _settings_blocks(shared | (self._sharing.usual(list(wanted), 1) if wanted else {}))
        advertised = sorted({name for each in wanted.values() for name in each if name.startswith("Sge_")})
        blocks.append(_block("Put the complexes into the slot's ad.", _advertise(advertised)))
        for name, clause in self._rules.values():
            blocks.append(_block(f"On some hosts: {clause.meaning}.", f"{name} = {_term(clause.condition)}"))
        return _joined(blocks)

    def _queue_file(self, name: str, instances: dict[str, QueueSetup]) -> str:
        queue, clauses = next(iter(instances.values())).names, self._everywhere[name].values()
        counter = f"MACHINE_RESOURCE_{queue.free_slots}"
        usual = self._sharing.usual(list(instances), 0, (queue.offers, queue.admits, counter))
        rules = (f"{name} admits a job by these rules:", *(f"  - {clause.meaning}" for clause in clauses))
        is_chosen = f"SgeChosenQueue =?= {_spelt(text(name))}"
        return _joined(
            (
                _block(f"For the hosts of {name}: what the queue is on most of them.", _lines(usual)),
                _block(
                    "\n".join(rules if clauses else [f"No rule of {name} holds on all its hosts."]),
                    f"S2C_{queue.admits} = {_term(all_of(clause.condition for clause in clauses))}",
                ),
                _block(
                    "The queue takes a job if it admits it, has what it asks for, and has free slots.",
                    *(f"{entry.name} = {_spelt(entry.node)}" for entry in queue_tests(queue)),
                ),
                _block(
                    f"Count the slots that jobs take, on hosts that set {counter}.",
                    f"CONSUMPTION_{queue.free_slots} = ifThenElse({is_chosen}, $(S2C_SLOTS), 0)",
                ),
                _block(
                    "Add the queue to those of the host. The first to be included is the first to be tried.",
                    f"S2C_QUEUES = $(S2C_QUEUES), {queue.offers}",
                    f"S2C_START = $(S2C_START) {queue.takes} ||",
                    f"S2C_CHOICE = $(S2C_CHOICE) {queue.takes} ? {queue.offers} :",
                    _advertise((queue.offers, queue.admits, queue.suits, queue.takes)),
                ),
            )
        )


def _rule_name(clause: Clause) -> str:
    """A macro's name that says what the clause is about, such as S2C_at_most_slots_4."""
    words = identifier(_FILLERS.sub("", clause.meaning.replace("no more", "fits"))).split("_")
    return "S2C_" + "_".join(words[:_MOST_WORDS])


def _common_clauses(instances: Iterable[QueueSetup]) -> dict[int, Clause]:
    """The clauses that all the instances have, by their ids. Instances that are alike share their clauses."""
    first, *others = (each.clauses for each in instances)
    common = set(map(id, first)).intersection(*(map(id, clauses) for clauses in others))
    return {id(clause): clause for clause in first if id(clause) in common}


def _size(request: str, size: Size) -> tuple[str, str]:
    knob = _KNOBS.get(request, f"MACHINE_RESOURCE_{slot_attribute(request)}")
    if request == "gpus" and size.devices:
        # A list gives each job its devices' ids. The comma keeps a list of one from being read as a count.
        return knob, " ".join(f"{device}," for device in dict.fromkeys(size.devices))
    return knob, str(size.of(request))


def central_manager_file(cluster: Cluster, site: Site) -> str:
    return _joined(_central_manager(cluster, site))


def _central_manager(cluster: Cluster, site: Site) -> Iterator[str]:
    yield _template("central-manager.conf")
    if cluster.settings.get("queue_sort_method") == "seqno":
        comment = "Among slots that a job ranks alike, prefer the queue with the lowest seq_no."
        yield _block(comment, "NEGOTIATOR_POST_JOB_RANK = 0 - (SgeChosen.SgeSeqNo ?: (0))")
    for name, resource in site.resources.items():
        complex = cluster.complexes.get(name)
        if resource.to is Use.CONCURRENCY_LIMIT and complex:
            capacity = capacity_at(cluster, cluster.global_host, complex)
            if capacity is not None:
                limit = f"{resource.name.upper()}_LIMIT = {in_pool_units(capacity, resource):.15g}"
                yield _block(f"The global capacity of {name}, which all jobs share.", limit)
    lines = (f"  - {entry}" for entry in gaps(cluster, site))
    yield _comment("\n".join(["What is assumed, and what does not carry over:", *lines]))


@cache
def _template(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8").rstrip()


def _host_heading(host: str) -> str:
    return _comment(f"For the host {host}. Written by sge2condor config.")


def _settings_blocks(settings: Settings) -> list[str]:
    return [_block(_SETTINGS, _lines(settings))] if settings else []


def _lines(settings: Settings) -> str:
    return "\n".join(f"{name} = {value}" for name, value in settings.items())


def _advertise(attributes: Iterable[str]) -> str:
    return _wrapped(" ".join(("STARTD_ATTRS = $(STARTD_ATTRS)", *attributes)))


def _wrapped(line: str) -> str:
    return _CONTINUED.join(textwrap.wrap(line, _WIDTH - 20, break_long_words=False))


def _term(node: Node) -> str:
    """An expression that can stand between two `&&`."""
    return f"({_spelt(node)})" if isinstance(node, Chain) and node.operators[0] == "||" else _spelt(node)


def _spelt(node: Node) -> str:
    """An expression in old syntax. A long one is broken between its terms or its attributes."""
    line = _line(node)
    if len(line) > _WIDTH and isinstance(node, Record):
        lines = ["["]
        for entry in (f"{entry.name} = {_line(entry.node)};" for entry in node.entries.values()):
            if len(lines[-1] + entry) < _WIDTH - 20:
                lines[-1] += f" {entry}"
            else:
                lines.append(entry)
        return _CONTINUED.join(lines).removesuffix(";") + " ]"
    if len(line) > _WIDTH and isinstance(node, Chain) and node.operators[0] in ("&&", "||"):
        return _CONTINUED.lstrip() + f" {node.operators[0]}{_CONTINUED}".join(map(_line, node.operands))
    return line


def _line(node: Node) -> str:
    return unparse(node, old=True).replace(_SLOTS, "$(S2C_SLOTS)")


def _block(comment: str, *settings: str) -> str:
    return "\n".join(filter(None, (_comment(comment), *settings)))


@lru_cache(maxsize=1024)
def _comment(text: str) -> str:
    lines = []
    for paragraph in printable(text).split("\n"):
        lines += textwrap.wrap(paragraph, _WIDTH, subsequent_indent="    " * paragraph.startswith(" "))
    # A final backslash would draw the next line into the comment.
    return "\n".join(f"# {line}" + " ." * line.endswith("\\") for line in lines)


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks) + "\n"
