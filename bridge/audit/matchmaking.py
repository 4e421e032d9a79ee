"""The pool's side of an audit: its slots as they would be when empty, and which of them match each job."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.pool.hosts import QueueNames
from bridge.trees import names
from bridge.trees.logic import TRUE, all_of
from classad import ClassAd, ExprTree, Pool
from classad.surface import UNDEFINED, evaluate, names_read, truth, unparse
from classad.syntax.nodes import (
    Attribute,
    Chain,
    Entry,
    Literal,
    Node,
    Record,
    Select,
    fold,
    walk,
    without_parens,
)
from sgeexpr import Cluster
from sgeexpr.surface import canonical_host

Flags = NDArray[np.bool_]

_REMEMBERED = 4096  # conditions whose queues are kept
_UNDEFINED = Literal(UNDEFINED)
_LONGEST_CLAUSE = 160
_WHOLE = "totalslot"  # TotalSlotCpus is what Cpus was before any job took a share


class Matchmaker:
    """Finds the slots that match each of many jobs, as `Pool.matches` would.

    A slot of the generated configuration takes a job if one of its queues does, and thousands of queues
    share a few hundred clauses. Each of those clauses is therefore evaluated once for all the queues.
    """

    def __init__(self, slots: Sequence[ClassAd]) -> None:
        configured: dict[int, ClassAd] = {}
        queues: list[ClassAd] = []
        owners: list[int] = []  # the position of each queue's slot
        rows_by_entry: dict[Entry, list[int]] = {}
        for position, slot in enumerate(slots):
            for queue, offers in (own := dict(_queues_of(slot))).items():
                for attribute in (queue.admits, queue.takes):
                    rows_by_entry.setdefault(slot.entries[attribute.lower()], []).append(len(queues))
                queues.append(ClassAd.from_entries(slot.entries | offers.entries))
                owners.append(position)
            if own:  # with its queues set aside, what is left of START is the admin's own policy
                taking = {queue.takes.lower(): _always(queue.takes) for queue in own}
                configured[position] = ClassAd.from_entries(slot.entries | taking)
        others = {position: slot for position, slot in enumerate(slots) if position not in configured}
        self._configured, self._others = _Rows(configured, len(slots)), _Rows(others, len(slots))
        self._queues = _Rows(dict(enumerate(queues)), len(queues))
        self._owners = np.array(owners, dtype=np.intp)
        self._clauses = _clauses(rows_by_entry)
        self._wanted = lru_cache(_REMEMBERED)(self._queues.meeting)
        self._failing = lru_cache(_REMEMBERED)(self._queues_failing)

    def matches(self, jobs: Sequence[ClassAd]) -> Iterator[list[int]]:
        """The positions of the slots that match each job."""
        for job, taking in zip(jobs, self._admitted(jobs), strict=True):
            if names.WANTED in job:
                taking &= self._wanted(job.lookup(names.WANTED).node)
            has_queue = np.zeros(self._configured.length, dtype=bool)
            has_queue[self._owners[taking]] = True
            matched = has_queue & self._configured.matching(_without_queues(job)) | self._others.matching(job)
            yield matched.nonzero()[0].tolist()

    def _admitted(self, jobs: Sequence[ClassAd]) -> Flags:
        """For each job and each queue, whether the queue admits the job and has room for it."""
        admitted = np.ones((len(jobs), len(self._owners)), dtype=bool)
        batch = _Rows(dict(enumerate(jobs)), len(jobs))
        for number, clause in enumerate(self._clauses):
            if clause.on_job:
                admitted[np.ix_(~batch.meeting(clause.on_job), clause.rows)] = False
                continue
            for job, row in zip(jobs, admitted, strict=True):
                values = tuple(
                    job.entries[key].node if key in job.entries else _UNDEFINED for key in clause.reads
                )
                row[self._failing(number, values)] = False
        return admitted

    def _queues_failing(self, number: int, values: tuple[Node, ...]) -> NDArray[np.intp]:
        """The queues where a clause that reads the slot turns away a job that has these values."""
        tree, rows, reads, _ = self._clauses[number]
        given = _replacing_target(tree, lambda name: values[reads.index(name.lower())])
        failing: NDArray[np.intp] = rows[~self._configured.meeting(given)[self._owners[rows]]]
        return failing


class _Rows:
    """A pool whose answers are flags, with each ad at a given position."""

    def __init__(self, ads: Mapping[int, ClassAd], length: int) -> None:
        self.length, self._pool = length, Pool(ads.values())
        self._positions = {id(ad): position for position, ad in ads.items()}

    def meeting(self, condition: Node) -> Flags:
        return self._flags(self._pool.query(ExprTree(condition)))

    def matching(self, job: ClassAd) -> Flags:
        return self._flags(self._pool.matches(job) if self._positions else ())

    def _flags(self, ads: Iterable[ClassAd]) -> Flags:
        flags = np.zeros(self.length, dtype=bool)
        flags[list(map(self._positions.__getitem__, map(id, ads)))] = True
        return flags


class _Clause(NamedTuple):
    tree: Node
    rows: NDArray[np.intp]  # the queues that have it
    reads: tuple[str, ...]  # the attributes of the job, in lower case
    on_job: Node | None  # the clause as a constraint on jobs, unless it reads the slot too

    @classmethod
    def of(cls, tree: Node, rows: list[int]) -> "_Clause":
        reads = dict.fromkeys(node.name.lower() for node in walk(tree) if isinstance(node, Select))
        reads_slot = any(isinstance(node, Attribute) and node.name != "TARGET" for node in walk(tree))
        on_job = None if reads_slot else _replacing_target(tree, Attribute)
        return cls(tree, np.array(rows, dtype=np.intp), tuple(reads), on_job)


def _clauses(rows_by_entry: Mapping[Entry, list[int]]) -> list[_Clause]:
    """The distinct terms of these conjunctions, but for those that only name another such attribute."""
    texts: dict[int, str] = {}
    found: dict[str, tuple[Node, list[int]]] = {}
    for entry, rows in rows_by_entry.items():
        for term in _terms(entry.node):
            if not (isinstance(term, Attribute) and term.name.startswith("Sge")):
                text = texts.get(id(term)) or texts.setdefault(id(term), unparse(term))
                found.setdefault(text, (term, []))[1].extend(rows)
    return [_Clause.of(tree, rows) for tree, rows in found.values()]


def _replacing_target(tree: Node, replacement: Callable[[str], Node]) -> Node:
    def replaced(node: Node, children: list[Node]) -> Node:
        match node:
            case Select(Attribute("TARGET"), name):
                return replacement(name)
        return node.with_children(children) if children else node

    return fold(tree, replaced)


def _terms(tree: Node) -> Iterator[Node]:
    tree = without_parens(tree)
    if isinstance(tree, Chain) and tree.operators[0] == "&&":
        for operand in tree.operands:
            yield from _terms(operand)
    else:
        yield tree


def _queues_of(slot: ClassAd) -> Iterator[tuple[QueueNames, Record]]:
    """The queues that the generated configuration has put on a slot, each with its ad."""
    listed = slot.entries.get(names.QUEUES.lower())
    for item in listed.node.children() if listed else ():
        queue = QueueNames.of(item.name.partition("_")[2] if isinstance(item, Attribute) else "")
        offers = slot.entries.get(queue.offers.lower())
        if offers and isinstance(offers.node, Record) and queue.admits in slot and queue.takes in slot:
            yield queue, offers.node


@cache
def _always(attribute: str) -> Entry:
    return Entry(attribute, TRUE)


def _without_queues(job: ClassAd) -> ClassAd:
    kept = (term for term in _terms(job.lookup("Requirements").node) if not _is_on_queues(term))
    entries = {key: entry for key, entry in job.entries.items() if key != "rank"}
    return ClassAd.from_entries(entries | {"requirements": Entry("Requirements", all_of(kept))})


def _is_on_queues(term: Node) -> bool:
    return names.WANTED.lower() in names_read(term)


def refusal(job: ClassAd, slot: ClassAd) -> str:
    """Why a job and a slot do not match."""
    for clause in _terms(job.lookup("Requirements").node):
        if truth(evaluate(clause, job.entries, slot.entries)) is not True:
            if _is_on_queues(clause):
                return "advertises no queue that the job wants"
            return f"fails {textwrap.shorten(unparse(clause, old=True), _LONGEST_CLAUSE)}"
    return "refuses the job in START"


def emptied(ads: Iterable[ClassAd]) -> Iterator[ClassAd]:
    """Yield the slots as they would be with no job running. Other daemons' ads are left out."""
    for ad in ads:
        if "Machine" not in ad or ad.get("MyType", "Machine") not in ("Machine", "Slot"):
            continue
        if ad.get("PartitionableSlot") is True:
            for key in [key for key in ad.entries if key.startswith(_WHOLE)]:
                if (name := key.removeprefix(_WHOLE)) in ad:
                    ad[name] = ad.lookup(key)
        if ad.get("DynamicSlot") is not True:
            yield ad


def host_name(machine: str, cluster: Cluster) -> str:
    """The cluster's name for a machine, which may have a domain where the cluster has none."""
    short = canonical_host(machine.partition(".")[0], cluster)
    is_same = short and ("." not in short or cluster.naming.ignore_fqdn)
    return canonical_host(machine, cluster) or (short if is_same else None) or machine
