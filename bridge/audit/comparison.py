"""Each request, put to both schedulers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bridge.account import Entry
from bridge.audit.findings import Comparison, Result
from bridge.audit.matchmaking import Matchmaker, host_name, refusal
from bridge.audit.sources import Case
from bridge.errors import Error, SiteError
from bridge.placement.result import PLACING_OPTIONS, Placement
from bridge.site import Site
from bridge.translation import Translation, translate
from bridge.trees.job import slot_attribute
from classad import ClassAd, ExprTree
from sgeexpr import Cluster, Request, Verdict
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.surface import Submitter


class _Converted(NamedTuple):
    verdict: Verdict
    hosts: frozenset[str]  # Grid Engine's
    job: ClassAd
    placement: Placement
    losses: tuple[Entry, ...]


class Comparer:
    def __init__(self, cluster: Cluster, site: Site | None, slots: Sequence[ClassAd]) -> None:
        self._cluster, self._site, self._matchmaker = cluster, site, Matchmaker(slots)
        names = {machine: host_name(machine, cluster) for machine in {str(ad["Machine"]) for ad in slots}}
        self._slots, self._hosts = slots, [names[str(ad["Machine"])] for ad in slots]
        self._slot_of = dict(zip(self._hosts, slots, strict=True))

    def compare(self, cases: Sequence[Case]) -> list[tuple[str, Comparison]]:
        """Each with its request as text."""
        batch = []
        for asked, who, _, _ in cases:
            request = asked if isinstance(asked, Request) else Request.parse(asked)
            batch.append((str(request), self._converted(request, who)))
        matches = iter(
            self._matchmaker.matches([each.job for _, each in batch if isinstance(each, _Converted)])
        )
        return [
            (text, self._compared(each, next(matches)) if isinstance(each, _Converted) else each)
            for text, each in batch
        ]

    def _converted(self, request: Request, who: Submitter) -> _Converted | Comparison:
        try:
            translation = translate(request, self._cluster, "pool", self._site, who.user, who.groups)
            losses = _losses(translation)
        except SiteError:
            raise
        except Error as error:
            first = error.diagnostics[0]
            is_ours = first.code.startswith("S2C")
            return Comparison(Result.NOWHERE if is_ours else Result.REJECTED, reason=first.message)
        report, placement = translation.fit, translation.placement
        # A job that spans hosts, or the queues of one, has no instance to itself.
        instances = report.masters if placement.machine_count > 1 else report.eligible or report.masters
        hosts = frozenset(instance.host.name for instance in instances)
        return _Converted(report.verdict, hosts, translation.job_ad, placement, losses)

    def _compared(self, converted: _Converted, positions: Sequence[int]) -> Comparison:
        verdict, before, job, placement, losses = converted
        after, reason = frozenset(map(self._hosts.__getitem__, positions)), ""
        needed = placement.machine_count
        slots = (self._slots[position] for position in positions)
        if positions and needed > 1 and (room := _room(slots, placement, needed)) < needed:
            after, reason = frozenset(), f"the matching slots hold {room} of its {counted(needed, 'machine')}"
        lost, gained = tuple(sorted(before - after)), tuple(sorted(after - before))
        if lost and not reason:
            host = next((host for host in lost if host in self._slot_of), None)
            reason = f"{host} {refusal(job, self._slot_of[host])}" if host else "missing from the pool"
        result = _result(verdict, before, after, losses)
        return Comparison(result, len(before), len(after), lost, gained, losses, reason)


def _losses(translation: Translation) -> tuple[Entry, ...]:
    """Most records of an accounting file say only where to run, and need no submit file."""
    request = translation.request
    if request.script is None and all(option.name in PLACING_OPTIONS for option in request.options):
        return tuple(entry for entry in translation.placement.account if entry.is_loss)
    return translation.losses


def _room(slots: Iterable[ClassAd], placement: Placement, needed: int) -> int:
    """How many machines of a parallel-universe job the slots can hold, counting up to `needed`."""
    amounts = {slot_attribute(name): ExprTree(node).eval() for name, node in placement.requests.items()}
    amounts = {name: amount for name, amount in amounts.items() if type(amount) is int and amount}
    room = 0
    for slot in slots:
        pairs = ((slot.get(name), amount) for name, amount in amounts.items())
        shares = min((whole // amount for whole, amount in pairs if type(whole) is int), default=1)
        room += shares if slot.get("PartitionableSlot") is True else 1
        if room >= needed:
            break
    return room


def _result(
    verdict: Verdict, before: frozenset[str], after: frozenset[str], losses: Sequence[Entry]
) -> Result:
    if verdict is Verdict.UNKNOWN and not before:
        return Result.UNKNOWN
    if not after:
        return Result.NOWHERE if before else Result.NEVER
    if before != after:
        return Result.DIFFERENT
    return Result.LOSSY if losses else Result.EXACT
