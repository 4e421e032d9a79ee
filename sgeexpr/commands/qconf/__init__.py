"""qconf: the configuration's objects, and the lists of their names."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sgeexpr.cluster import Cluster
from sgeexpr.codes.dumps import UNREADABLE
from sgeexpr.codes.names import UNKNOWN_QUEUE
from sgeexpr.codes.options import BAD_ARGUMENT
from sgeexpr.commands import qmod
from sgeexpr.commands.answer import Answer, Grammar, Row, gaps, is_argument, items, passed_over
from sgeexpr.commands.qconf import layout, purge
from sgeexpr.common.diagnostics import Diagnostic, Severity, Word, did_you_mean
from sgeexpr.conditions.hostnames import canonical_host
from sgeexpr.errors import DumpError, ExpressionError
from sgeexpr.matching.missing_facts import lacking
from sgeexpr.model import Fact, Instance, Kind
from sgeexpr.readers import fields
from sgeexpr.request import Option
from sgeexpr.request.lists import split_queues
from sgeexpr.request.scanner import Syntax
from sgeexpr.wildcard import Expression


class _Objects(NamedTuple):
    kind: Kind
    list_option: str
    indent: int
    fact: Fact | None = None  # None if a dump cannot tell whether it has them all
    takes_list: bool = False


_SHOWN = {
    "-sq": _Objects(Kind.QUEUE, "-sql", 22, Fact.QUEUES),
    "-se": _Objects(Kind.HOST, "-sel", 22, Fact.HOSTS),
    "-shgrp": _Objects(Kind.HOST_GROUP, "-shgrpl", 0, Fact.HOST_GROUPS),
    "-sp": _Objects(Kind.PE, "-spl", 19, Fact.PES),
    "-su": _Objects(Kind.ACCESS_LIST, "-sul", 8, Fact.ACCESS_LISTS, takes_list=True),
    "-sprj": _Objects(Kind.PROJECT, "-sprjl", 0, Fact.PROJECTS),
    "-suser": _Objects(Kind.USER, "-suserl", 0, takes_list=True),
    "-scal": _Objects(Kind.CALENDAR, "-scall", 17),
    "-sckpt": _Objects(Kind.CHECKPOINT, "-sckptl", 19),
}
_LISTED = {objects.list_option: objects for objects in _SHOWN.values()}
_MAX_TREE_LINES = 1_000_000

GRAMMAR = Grammar(
    {
        **dict.fromkeys((*_SHOWN, "-shgrp_tree", "-shgrp_resolved"), Syntax(("a name",))),
        **dict.fromkeys((*_LISTED, "-sc", "-ssconf", "-srqsl"), Syntax()),
        **dict.fromkeys(("-sconf", "-srqs"), Syntax(optional=is_argument)),
        "-cq": Syntax(("a list of queues",)),
        "-purge": Syntax(("queue", "a list of fields", "queue@host or queue@@group")),
    },
    "-sconfl -sds -secl -sep -sh -sm -so -sobjl -ss -sss -sst -sstnode -sstree "
    "-aattr -dattr -mattr -rattr -Aattr -Dattr -Mattr -Rattr -mc -Mc -mconf -Mconf -msconf -Msconf "
    + " ".join(f"-{verb}{option[2:]}" for option in (*_SHOWN, "-srqs") for verb in "aAdmM"),
)


def answer(options: Sequence[Option], cluster: Cluster, wrap: bool = True) -> Answer:
    """Show what the options ask for. Like qconf, it stops at the first option that fails.

    Long lines are continued with a backslash if `wrap` is set, as they are without SGE_SINGLE_LINE.
    """
    shown = _Output(cluster, wrap)
    for option in options:
        shown.add(option)
        if any(each.severity is Severity.ERROR for each in shown.diagnostics):
            break
    return Answer(shown.lines, shown.rows, shown.diagnostics, shown.remarks)


class _Output:
    def __init__(self, cluster: Cluster, wrap: bool) -> None:
        self._cluster = cluster
        self._wrap = wrap
        self.lines: list[str] = []
        self.rows: list[Row] = []
        self.diagnostics: list[Diagnostic] = []
        self.remarks: list[str] = []

    def add(self, option: Option) -> None:
        special: dict[str, Callable[[Option], None]] = {
            "-sq": self._queues,
            "-sc": self._complexes,
            "-sconf": self._settings,
            "-ssconf": self._settings,
            "-srqs": self._quota_sets,
            "-srqsl": self._quota_names,
            "-shgrp_tree": self._group,
            "-shgrp_resolved": self._group,
            "-cq": self._rehearsal,
            "-purge": self._rehearsal,
        }
        special.get(option.name, self._objects if option.name in _SHOWN else self._object_names)(option)

    def _show(self, shown: Mapping[str, str], indent: int) -> None:
        self.lines += layout.object_lines(shown, indent, self._wrap)
        self.rows.append({field: text.rstrip() for field, text in shown.items()})

    def _show_stored(self, stored: Mapping[str, str], indent: int) -> None:
        self._show(layout.of_object(stored), indent)

    def _list(self, names: Iterable[str], noun: str, option: Option, fact: Fact | None) -> None:
        ordered = sorted(names)
        self.lines += ordered
        self.rows += ({"name": name} for name in ordered)
        if not ordered:
            self._require(option, fact)
            self.diagnostics.append(BAD_ARGUMENT(f"no {noun} is defined", option.span))
        elif fact:
            self.diagnostics += gaps(self._cluster, "whether there are more", fact)

    def _require(self, option: Option, fact: Fact | None) -> None:
        """Refuse to say that something does not exist, if the dump may merely lack it."""
        if fact is None:
            advice = f"if the cluster has it, add the output of `qconf {option.span.text}`"
            raise DumpError(UNREADABLE("the dump does not hold this", option.span, advice))
        if fact in self._cluster.missing:
            raise DumpError(lacking(option.span.text, {fact}, Severity.ERROR))

    def _object_names(self, option: Option) -> None:
        kind, _, _, fact, _ = _LISTED[option.name]
        names = set(self._cluster.objects[kind])
        if kind is Kind.HOST:
            names = set(self._cluster.exec_hosts)
        elif kind is Kind.QUEUE:
            names |= {instance.queue.name for instance in self._cluster.instances}
        self._list(names, kind.value, option, fact)

    def _objects(self, option: Option) -> None:
        objects = _SHOWN[option.name]
        for at, word in enumerate(items([option], option.name) if objects.takes_list else option.args):
            if stored := self._find(word, objects, option):
                if at:
                    self.lines.append("")
                is_wider = objects.kind is Kind.PE and self._cluster.dialect.has_wide_listings
                self._show_stored(stored, objects.indent + 2 * is_wider)

    def _find(self, word: Word, objects: _Objects, option: Option) -> Mapping[str, str] | None:
        stored, name, fact = self._cluster.objects[objects.kind], word.text, objects.fact
        if objects.kind is Kind.HOST and name not in stored:
            name, fact = (name, Fact.GLOBAL_HOST) if name == "global" else (self._host_key(name), fact)
        if name not in stored:
            self._require(option, fact)
            message = f'there is no {objects.kind.value} "{word}"'
            self.diagnostics.append(BAD_ARGUMENT(message, word.span, did_you_mean(word, stored)))
        return stored.get(name)

    def _host_key(self, name: str) -> str:
        """The spelling under which the dump keeps a host."""
        cluster = self._cluster
        wanted = canonical_host(name, cluster) or name
        spellings = (each for each in cluster.objects[Kind.HOST] if canonical_host(each, cluster) == wanted)
        return wanted if wanted in cluster.objects[Kind.HOST] else next(spellings, wanted)

    def _queues(self, option: Option) -> None:
        """Only the last item of the list decides whether it fails."""
        words = list(dict.fromkeys(split_queues(option.args[0])))
        for word in words:
            faults: list[Diagnostic] = []
            found: Sequence[str | Instance] = (
                qmod.instances_named(word, self._cluster, faults)
                if "@" in word.text
                else self._queue_names(word, faults)
            )
            if not found:
                self._require(option, Fact.QUEUES)
            for at, queue in enumerate(found):
                if at:
                    self.lines.append("")
                self._queue(queue)
            self.diagnostics += faults if word is words[-1] else passed_over(faults)

    def _queue_names(self, word: Word, unmatched: list[Diagnostic]) -> list[str]:
        stored = self._cluster.objects[Kind.QUEUE]
        as_created = dict.fromkeys((*(each.queue.name for each in self._cluster.instances), *stored))
        try:
            matches = Expression.parse(word).matcher()
        except ExpressionError as error:
            unmatched += error.diagnostics
            return []
        names = [name for name in as_created if name in stored and matches(name)]
        if not names:
            unmatched.append(UNKNOWN_QUEUE(f'"{word}" names no queue', word.span, did_you_mean(word, stored)))
        return names

    def _queue(self, queue: str | Instance) -> None:
        indent = _SHOWN["-sq"].indent
        if isinstance(queue, str):
            self._show_stored(self._cluster.objects[Kind.QUEUE][queue], indent)
            return
        if not queue.queue.configured:
            facts = {Fact.QUEUES, Fact.HOST_GROUPS} & self._cluster.missing or {Fact.QUEUES}
            raise DumpError(lacking(f"the settings of {queue}", facts, Severity.ERROR))
        self._show(layout.of_instance(queue.queue.name, queue.host.name, queue.queue.fields), indent)

    def _complexes(self, option: Option) -> None:
        entries = self._cluster.objects[Kind.COMPLEX].values()
        if not entries:
            raise DumpError(lacking(option.name, {Fact.COMPLEXES}, Severity.ERROR))
        self.lines += layout.complex_lines(entries)
        self.rows += map(dict, entries)
        self.diagnostics += gaps(self._cluster, "whether there are more", Fact.COMPLEXES)

    def _settings(self, option: Option) -> None:
        name = "scheduler" if option.name == "-ssconf" else option.args[0].text if option.args else "global"
        stored = self._cluster.objects[Kind.SETTINGS]
        if name not in stored:
            self._require(option, None)
        if option.name == "-ssconf":
            self._show_stored(stored[name], 34)
        else:
            self.lines.append(f"#{name}:")
            self._show_stored(stored[name], 29)
            self.lines.append("")

    def _quota_names(self, option: Option) -> None:
        self._list(
            (each.name for each in self._cluster.quota_sets), "resource quota set", option, Fact.QUOTAS
        )

    def _quota_sets(self, option: Option) -> None:
        by_name = {each.name: each for each in self._cluster.quota_sets}
        wanted = [word.text for word in items([option], option.name)] or by_name
        found = [by_name[name] for name in wanted if name in by_name]
        if not found:
            self._require(option, Fact.QUOTAS)
            self.diagnostics.append(BAD_ARGUMENT("no such resource quota set is defined", option.span))
        for each in found:
            self.lines += layout.quota_lines(each, self._wrap)
            limits = [rule.text for rule in each.rules]
            self.rows.append(
                {
                    "name": each.name,
                    "description": each.description,
                    "enabled": each.enabled,
                    "limits": limits,
                }
            )

    def _group(self, option: Option) -> None:
        (word,) = option.args
        if not self._find(word, _SHOWN["-shgrp"], option):
            return
        hosts = self._cluster.host_groups[word.text]
        if option.name == "-shgrp_tree":
            self.lines += self._tree(word.text)
        elif hosts:
            self.lines.append(" ".join(hosts))
        self.rows.append({"group_name": word.text, "hosts": list(hosts)})
        self.diagnostics += gaps(self._cluster, "all the members", Fact.HOST_GROUPS)

    def _tree(self, top: str) -> Iterator[str]:
        groups = self._cluster.objects[Kind.HOST_GROUP]
        pending: list[tuple[str, ...]] = [(top,)]
        for _ in range(_MAX_TREE_LINES):
            if not pending:
                return
            *above, name = path = pending.pop()
            yield "   " * len(above) + name
            if name in groups and name not in above:
                pending += (
                    (*path, each) for each in reversed(fields.names(groups[name].get("hostlist", "")))
                )
        raise DumpError(UNREADABLE(f"the tree of {top} has more than {_MAX_TREE_LINES} lines"))

    def _rehearsal(self, option: Option) -> None:
        if option.name == "-purge":
            found = purge.answer(option, self._cluster)
        else:
            found = qmod.rehearse(((qmod.CLEAN, word) for word in items([option], "-cq")), self._cluster)
        self.lines += found.lines
        self.rows += found.rows
        self.diagnostics += found.diagnostics
        self.remarks += found.remarks
