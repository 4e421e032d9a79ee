"""Comparing the hosts that each scheduler would give a request."""

import gc
import math
import signal
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bridge.account import Entry
from bridge.audit.findings import Comparison, Finding, Result, breaks, is_mended_by_shims
from bridge.audit.matchmaking import Matchmaker, host_name, refusal
from bridge.audit.sources import Case, Progress
from bridge.errors import Error, SiteError
from bridge.placement.result import PLACING_OPTIONS, Placement
from bridge.pool.hosts import slot_ads
from bridge.site import Site
from bridge.translation import Translation, translate
from bridge.trees.job import slot_attribute
from classad import ClassAd, ExprTree
from sgeexpr import Cluster, Request, Verdict
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.surface import is_for_lack_of

BATCH = 1000  # the most requests that are matched together
_MISSING = "the pool has no slot of these hosts"

Compared = list[tuple[str, Comparison]]

_comparer: "Comparer"  # of a worker process


class _Converted(NamedTuple):
    verdict: Verdict
    hosts: frozenset[str]  # Grid Engine's
    job: ClassAd
    placement: Placement
    losses: tuple[Entry, ...]


class Setting(NamedTuple):
    """The two schedulers that an audit compares."""

    cluster: Cluster
    site: Site | None
    slots: Sequence[ClassAd] | None  # of a real pool; None for those of the generated configuration
    has_shims: bool


class Comparer:
    """Puts requests to Grid Engine's rules and to HTCondor's matchmaking."""

    def __init__(self, setting: Setting) -> None:
        cluster, site = setting.cluster, setting.site
        slots = slot_ads(cluster, site) if setting.slots is None else setting.slots
        self._setting, self._matchmaker = setting, Matchmaker(slots)
        names = {machine: host_name(machine, cluster) for machine in {str(ad["Machine"]) for ad in slots}}
        self._slots, self._hosts = slots, [names[str(ad["Machine"])] for ad in slots]
        self._slot_of = dict(zip(self._hosts, slots, strict=True))

    def compare(self, cases: Sequence[Case]) -> Compared:
        """Return each case's request as text, with its comparison."""
        batch = []
        for case in cases:
            request = case.request if isinstance(case.request, Request) else Request.parse(case.request)
            batch.append((str(request), self._converted(request, case)))
        matches = iter(
            self._matchmaker.matches([each.job for _, each in batch if isinstance(each, _Converted)])
        )
        return [
            (text, self._compared(each, next(matches)) if isinstance(each, _Converted) else each)
            for text, each in batch
        ]

    def _converted(self, request: Request, case: Case) -> _Converted | Comparison:
        cluster, site, losses = self._setting.cluster, self._setting.site, self._left(case.losses, case)
        try:
            translation = translate(
                request, cluster, "pool", site, case.submitter.user, case.submitter.groups
            )
            losses += self._left(_losses(translation), case)
        except SiteError:
            raise
        except Error as error:
            certain = [each for each in error.diagnostics if not is_for_lack_of(each, case.unknown_options)]
            if not certain:
                return Comparison(_undecided(losses), losses=losses)
            is_ours = certain[0].code.startswith("S2C")
            return Comparison(Result.NOWHERE if is_ours else Result.REJECTED, reason=certain[0].message)
        report, placement = translation.fit, translation.placement
        # A job that spans hosts, or the queues of one, has no instance to itself.
        instances = report.masters if placement.machine_count > 1 else report.eligible or report.masters
        hosts = frozenset(instance.host.name for instance in instances)
        if hosts and case.lacks_script:
            return Comparison(_undecided(losses), losses=losses, reason="its job script was not found")
        verdict = Verdict.UNKNOWN if case.unknown_options and not hosts else report.verdict
        return _Converted(verdict, hosts, translation.job_ad, placement, losses)

    def _left(self, losses: Iterable[Entry], case: Case) -> tuple[Entry, ...]:
        """The losses that the shims, if there are any, do not mend, each with a place in a real file."""
        return tuple(
            replace(loss, span=case.place) if case.place and loss.span and loss.span.file[0] == "<" else loss
            for loss in losses
            if not (self._setting.has_shims and is_mended_by_shims(loss))
        )

    def _compared(self, converted: _Converted, positions: Sequence[int]) -> Comparison:
        verdict, before, job, placement, losses = converted
        reason = self._why_not_spanning(positions, placement) if positions else ""
        after = frozenset(() if reason else map(self._hosts.__getitem__, positions))
        lost, gained = tuple(sorted(before - after)), tuple(sorted(after - before))
        if lost and not reason:
            host = next((host for host in lost if host in self._slot_of), None)
            reason = f"{host} {refusal(job, self._slot_of[host])}" if host else _MISSING
        result = _result(verdict, before, after, losses)
        losses = () if result is Result.NEVER else losses  # a job that cannot run loses nothing
        return Comparison(result, len(before), len(after), lost, gained, losses, reason)

    def _why_not_spanning(self, positions: Sequence[int], placement: Placement) -> str:
        """What keeps a job of several machines from starting on the slots that match it, if anything."""
        needed = placement.machine_count
        if needed == 1:
            return ""
        slots = [self._slots[position] for position in positions]
        if (room := _room(slots, placement, needed)) < needed:
            return f"the matching slots hold {room} of its {counted(needed, 'machine')}"
        dedicated = (slot for slot in slots if "DedicatedScheduler" in slot)
        if self._setting.slots is not None and _room(dedicated, placement, needed) < needed:
            return "it spans hosts, and too few of the matching slots name a DedicatedScheduler"
        return ""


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


def _undecided(losses: Sequence[Entry]) -> Result:
    """The result for a job whose hosts are not known. It may break wherever it runs."""
    return Result.BREAKS if any(map(breaks, losses)) else Result.UNKNOWN


def _result(
    verdict: Verdict, before: frozenset[str], after: frozenset[str], losses: Sequence[Entry]
) -> Result:
    if verdict is Verdict.UNKNOWN and not before:
        return _undecided(losses)
    if not after:
        return Result.NOWHERE if before else Result.NEVER
    if any(map(breaks, losses)):
        return Result.BREAKS
    if before != after:
        return Result.DIFFERENT
    return Result.LOSSY if losses else Result.EXACT


def findings_of(cases: Sequence[Case], setting: Setting, processes: int, progress: Progress) -> list[Finding]:
    """Compare all the cases, and return the findings by result and then by number of jobs."""
    findings: dict[Hashable, Finding] = {}
    progress("Comparing requests", 0, len(cases))
    compared = (each for batch in _in_batches(cases, setting, processes) for each in batch)
    for done, (case, (text, found)) in enumerate(zip(cases, compared, strict=True), 1):
        progress("Comparing requests", done, len(cases))
        alike = text, found._replace(losses=()), *((loss.code, loss.option) for loss in found.losses)
        finding = findings.setdefault(alike, Finding(text, found))
        finding.jobs += case.jobs
        finding.origins.update(case.origins)
    order = list(Result)
    return sorted(findings.values(), key=lambda each: (order.index(each.comparison.result), -each.jobs))


def _in_batches(cases: Sequence[Case], setting: Setting, processes: int) -> Iterator[Compared]:
    """Compare a batch at a time, and in several processes if there are many batches."""
    processes = max(1, min(processes, len(cases) // BATCH))
    rounds = math.ceil(len(cases) / (BATCH * processes))
    size = math.ceil(len(cases) / (rounds * processes)) if cases else 1
    batches = [cases[start : start + size] for start in range(0, len(cases), size)]
    if processes == 1:
        yield from map(Comparer(setting).compare, batches)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Not by fork: the progress bar has a thread.
    workers = ProcessPoolExecutor(processes, get_context("spawn"), _start, (setting, gc.get_threshold()))
    try:
        yield from workers.map(_compare, batches)
    finally:
        workers.shutdown(cancel_futures=True)


def _start(setting: Setting, collector: tuple[int, int, int]) -> None:
    global _comparer
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    gc.set_threshold(*collector)
    _comparer = Comparer(setting)


def _compare(cases: Sequence[Case]) -> Compared:
    return _comparer.compare(cases)
