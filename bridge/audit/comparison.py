"""Each request, put to both schedulers."""

from collections.abc import Hashable, Sequence

from bridge.account import Entry
from bridge.audit.findings import Comparison, Finding, Result
from bridge.audit.slots import host_name
from bridge.audit.sources import Case, Progress
from bridge.errors import Error, SiteError
from bridge.placement import PLACING_OPTIONS
from bridge.site import Site
from bridge.translation import Translation, translate
from classad import ClassAd, Pool
from sgeexpr import Cluster, Request, Verdict
from sgeexpr.diagnostics.wording import counted
from sgeexpr.matching.access import Submitter


class Comparer:
    def __init__(self, cluster: Cluster, site: Site | None, slots: Sequence[ClassAd]) -> None:
        self._cluster, self._site, self._pool = cluster, site, Pool(slots)
        names = {machine: host_name(machine, cluster) for machine in {str(ad["Machine"]) for ad in slots}}
        self._hosts = {id(ad): names[str(ad["Machine"])] for ad in slots}

    def findings(self, cases: Sequence[Case], progress: Progress) -> list[Finding]:
        findings: dict[Hashable, Finding] = {}
        for done, case in enumerate(cases):
            progress("Comparing requests", done, len(cases))
            request = case.request if isinstance(case.request, Request) else Request.parse(case.request)
            text, found = str(request), self.compare(request, case.submitter)
            alike = text, found._replace(losses=()), *((loss.code, loss.option) for loss in found.losses)
            finding = findings.setdefault(alike, Finding(text, found))
            finding.jobs += case.jobs
            finding.origins = sorted({*finding.origins, *case.origins})
        order = list(Result)
        return sorted(findings.values(), key=lambda each: (order.index(each.comparison.result), -each.jobs))

    def compare(self, request: Request, who: Submitter) -> Comparison:
        try:
            translation = translate(request, self._cluster, "pool", self._site, who.user, who.groups)
            losses = _losses(translation)
        except SiteError:
            raise
        except Error as error:
            first = error.diagnostics[0]
            is_ours = first.code.startswith("S2C")
            return Comparison(Result.NOWHERE if is_ours else Result.REJECTED, reason=first.message)
        report, placement = translation.report, translation.placement
        # A job that spans hosts, or the queues of one, has no instance to itself.
        instances = report.masters if placement.machine_count > 1 else report.eligible or report.masters
        before = {instance.host.name for instance in instances}
        slots = self._pool.matches(translation.job_ad)
        after = {self._hosts[id(slot)] for slot in slots}
        reason = ""
        if slots and placement.machine_count > 1 and (room := _room(slots, translation)) < placement.slots:
            after, reason = set(), f"the slots that match have room for {counted(room, 'core')}"
        result = _result(report.verdict, before, after, losses)
        differences = tuple(sorted(before - after)), tuple(sorted(after - before))
        return Comparison(result, len(before), len(after), *differences, losses, reason)


def _losses(translation: Translation) -> tuple[Entry, ...]:
    """Most records of an accounting file say only where to run, and need no submit file."""
    request = translation.request
    if request.script is None and all(option.name in PLACING_OPTIONS for option in request.options):
        return tuple(entry for entry in translation.placement.account if entry.is_loss)
    return translation.losses


def _room(slots: Sequence[ClassAd], translation: Translation) -> int:
    """The cores that a job on several machines could get."""
    each = translation.placement.slots // translation.placement.machine_count
    cores = ((slot.get("Cpus"), slot.get("PartitionableSlot") is True) for slot in slots)
    return sum(
        count // each * each if divides and isinstance(count, int) else each for count, divides in cores
    )


def _result(verdict: Verdict, before: set[str], after: set[str], losses: Sequence[Entry]) -> Result:
    if verdict is Verdict.UNKNOWN and not before:
        return Result.UNKNOWN
    if not after:
        return Result.NOWHERE if before else Result.NEVER
    if before != after:
        return Result.DIFFERENT
    return Result.LOSSY if losses else Result.EXACT
