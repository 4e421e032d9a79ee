"""The pool's side of an audit: its slots as they would be when empty, and which of them match each job."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from bridge.trees import names
from classad import ClassAd, ExprTree, Pool
from classad.surface import ListValue, Scope, evaluate, evaluate_attribute, names_read, truth, unparse
from classad.syntax.nodes import Chain, Node, without_parens
from sgeexpr import Cluster
from sgeexpr.surface import canonical_host

_LONGEST_CLAUSE = 160
_WHOLE = "totalslot"  # TotalSlotCpus is what Cpus was before any job took a share


class Matchmaker:
    def __init__(self, slots: Sequence[ClassAd]) -> None:
        self._slots, self._pool = slots, Pool(slots)
        self._queues = Pool(queue for slot in slots for queue in _queues_of(slot))

    def matches(self, jobs: Sequence[ClassAd]) -> list[list[ClassAd]]:
        """A pool is quickest with many ads and few questions, so the larger side becomes the pool."""
        if len(jobs) <= len(self._slots):
            return list(map(self._pool.matches, jobs))
        stand_ins = list(self._stand_ins(jobs))
        found: dict[int, list[ClassAd]] = {id(job): [] for job in stand_ins}
        queue = Pool(stand_ins)
        for slot in self._slots:
            for job in queue.matches(slot):
                found[id(job)].append(slot)
        return list(found.values())

    def _stand_ins(self, jobs: Sequence[ClassAd]) -> Iterator[ClassAd]:
        """Jobs that want the same queues are made to say so alike, and are then asked about together."""
        wordings: dict[tuple[int, ...], Node] = {}
        for job in jobs:
            stand_in = ClassAd.from_entries(dict(job.entries))
            if names.WANTED in job:
                wanted = job.lookup(names.WANTED)
                queues = tuple(map(id, self._queues.query(wanted)))
                stand_in[names.WANTED] = ExprTree(wordings.setdefault(queues, wanted.node))
            yield stand_in


def refusal(job: ClassAd, slot: ClassAd) -> str:
    """Why these two do not match."""
    tree = without_parens(job.lookup("Requirements").node)
    for clause in tree.operands if isinstance(tree, Chain) and tree.operators[0] == "&&" else (tree,):
        if truth(evaluate(clause, job.entries, slot.entries)) is not True:
            if names.WANTED.lower() in names_read(clause):
                return "advertises no queue that the job wants"
            return f"fails {textwrap.shorten(unparse(clause, old=True), _LONGEST_CLAUSE)}"
    return "refuses the job in START"


def _queues_of(slot: ClassAd) -> Iterator[ClassAd]:
    """Each with the slot's own attributes, which a name inside a nested ad can reach."""
    queues = evaluate_attribute(names.QUEUES.lower(), slot.entries)
    for queue in queues if isinstance(queues, ListValue) else ():
        if isinstance(queue, Scope):
            yield ClassAd.from_entries(slot.entries | queue.entries)


def emptied(ads: Iterable[ClassAd]) -> Iterator[ClassAd]:
    """Dynamic slots go back to the slots that they were carved from. Other daemons' ads are left out."""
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
