"""The verdict on a request."""

import os
from collections.abc import Iterable
from dataclasses import replace

from sgeexpr import lint
from sgeexpr.checking import missing_facts
from sgeexpr.checking.admission import refusals
from sgeexpr.checking.allocation import Fit, fit_any, fits
from sgeexpr.checking.holds import holds, hopeless_dependencies
from sgeexpr.checking.remarks import by_preference, how_memory_is_booked, too_little_memory, unmet_wishes
from sgeexpr.checking.report import Report, Verdict
from sgeexpr.checking.situation import Situation, situations
from sgeexpr.cluster import Cluster
from sgeexpr.codes import scheduling as codes
from sgeexpr.common.diagnostics import Code, Diagnostic, Fix, Severity, in_order
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import Demands, resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.views import CAPACITY, POKE, SCHEDULER, VERIFY, View
from sgeexpr.model import Consumable
from sgeexpr.request import Request, as_request


def check(
    request: Request | str | Iterable[str] | os.PathLike[str],
    cluster: Cluster | None = None,
    *,
    user: str | None = None,
    groups: Iterable[str] = (),
    explain: bool = True,
    dialect: str | None = None,
) -> Report:
    """Say what Grid Engine would do with a request, and why.

    `request` is a `Request`, qsub's arguments as a text or a list, a whole `qsub ...` command line, or a job
    script as a `Path`. Without a `cluster`, only the request itself is checked. Without `user` and `groups`,
    access lists are not applied. `explain=False` is quicker: it gives the same verdict and instances, but no
    lint, steps, conflict or suggestions. `dialect` says which Grid Engine a request with no cluster is for:
    "sge", "ocs" or "uge". A cluster has its own, which `Cluster.load` can override.

    >>> import sgeexpr
    >>> print(sgeexpr.check("qsub -l gpu=99 job.sh", sgeexpr.Cluster.example()).verdict)
    never
    """
    demands = resolve(as_request(request), cluster, None if cluster else dialect)
    return judge(demands, cluster, _submitter(cluster, demands, user, groups), explain=explain)


def can_run(
    request: Request | str | Iterable[str] | os.PathLike[str],
    cluster: Cluster | None = None,
    *,
    user: str | None = None,
    groups: Iterable[str] = (),
) -> bool:
    """Say whether a job could ever run. It is false exactly if `check` gives `rejected` or `never`.

    This is much quicker than `check`, since it stops at the first hosts that will do and does not work out
    what running jobs hold.

    >>> import sgeexpr
    >>> sgeexpr.can_run("-pe smp 4 -l h_vmem=2G", sgeexpr.Cluster.example(), user="bob")
    True
    """
    demands = resolve(as_request(request), cluster)
    who = _submitter(cluster, demands, user, groups)
    if cluster is None or demands.refused or any(refusals(cluster, demands, who)):
        return cluster is None and not demands.refused
    candidates = (
        situations(cluster, demands, who, CAPACITY) if demands.request.verify in (None, "n", "w") else []
    )
    if any(fits(each, each.constraints) for each in candidates):
        return True
    return check_fit(demands, cluster, who).verdict not in (Verdict.REJECTED, Verdict.NEVER)


def _submitter(
    cluster: Cluster | None, demands: Demands, user: str | None, groups: Iterable[str]
) -> Submitter:
    return Submitter() if cluster is None else Submitter.of(cluster, user, groups, demands.request.project)


def judge(demands: Demands, cluster: Cluster | None, who: Submitter, *, explain: bool = False) -> Report:
    """Do what `check` does, for a request that is already resolved."""
    report = _report(cluster, demands, who, explain=explain, timing=True)
    report = missing_facts.with_unread_script(report, demands.request)
    found = [*demands.diagnostics, *(lint.findings(demands, cluster) if explain else ()), *report.diagnostics]
    # A comment in the script may switch findings off, but not the reasons for a verdict.
    errors = [diagnostic for diagnostic in found if diagnostic.severity is Severity.ERROR]
    shown = lint.unsuppressed(found, demands.request.source)
    return replace(report, diagnostics=lint.merged([*errors, *shown]))


def check_fit(demands: Demands, cluster: Cluster | None, who: Submitter) -> Report:
    """Decide only whether a job can ever run. One that can is `later`: running jobs are not looked at."""
    report = _report(cluster, demands, who, explain=False, timing=False)
    return replace(report, diagnostics=in_order([*demands.diagnostics, *report.diagnostics]))


def _report(
    cluster: Cluster | None, demands: Demands, who: Submitter, *, explain: bool, timing: bool
) -> Report:
    if cluster is not None:
        return _Decision(cluster, demands, who, explain, timing).report()
    return (
        Report(Verdict.REJECTED) if demands.refused else Report(Verdict.UNKNOWN, (missing_facts.NO_CLUSTER,))
    )


class _Decision:
    def __init__(
        self, cluster: Cluster, demands: Demands, submitter: Submitter, explain: bool, timing: bool
    ) -> None:
        self._cluster, self._index = cluster, cluster.index
        self._demands, self._submitter, self._explain = demands, submitter, explain
        self._wants_timing = timing
        self._mode = demands.request.verify
        self._situations: dict[View, list[Situation]] = {}
        self._fits: dict[View, Fit] = {}
        # What decides between "never" and the rest, and between "later" and "now".
        self._empty = VERIFY if self._mode == "v" else CAPACITY._replace(scaled_load=self._mode != "p")
        self._full = POKE if self._mode == "p" else SCHEDULER

    def report(self) -> Report:
        refused = tuple(refusals(self._cluster, self._demands, self._submitter))
        if refused or self._demands.refused:
            return Report(Verdict.REJECTED, refused)
        if undecidable := missing_facts.without_queues(self._cluster, self._demands):
            return undecidable
        report = self._decide()
        notes = [*self._quirks(), *missing_facts.assumptions(self._cluster, self._demands.request)]
        if self._wants_timing:
            notes += hopeless_dependencies(self._cluster, self._demands.request, self._submitter.user)
        return replace(report, diagnostics=(*report.diagnostics, *notes))

    def _decide(self) -> Report:
        empty = self._fit(self._empty)
        if self._mode == "p" and not empty:
            empty = self._fit(POKE)  # it accepts some jobs that can never run
        if self._mode == "e" and not self._fit(VERIFY):
            return self._failure(
                Verdict.REJECTED, codes.NEVER, VERIFY if empty else CAPACITY, "qsub -w e refuses the job"
            )
        if not empty:
            if unseen := missing_facts.unseen_queues(self._cluster, self._demands):
                return Report(Verdict.UNKNOWN, (unseen,))
            headline = "qsub -w v finds no suitable queue" if self._mode == "v" else "the job can never run"
            report = self._failure(Verdict.NEVER, codes.NEVER, self._empty, headline)
            failed = self._seen(self._empty) if self._explain else []
            doubts = missing_facts.about_groups(self._cluster, self._submitter, failed)
            return replace(report, diagnostics=(*report.diagnostics, *doubts))
        report = self._timing()
        return replace(
            report,
            diagnostics=(
                *report.diagnostics,
                *unmet_wishes(self._index, self._demands, empty.parts),
                *(too_little_memory(self._seen(self._empty)[0], empty.parts) if self._wants_timing else ()),
                *(how_memory_is_booked(self._seen(self._empty)[0], empty.parts) if self._explain else ()),
                *missing_facts.about_submitter(self._cluster, self._submitter, empty.parts),
            ),
            eligible=by_preference(self._index, self._demands, empty.whole),
            masters=by_preference(self._index, self._demands, empty.masters),
            slots=empty.slots,
        )

    def _timing(self) -> Report:
        """Decide between `now` and `later` for a job that fits an empty cluster."""
        request = self._demands.request
        if doubt := missing_facts.about_fit(self._seen(self._empty)):
            in_service = self._empty._replace(closed_states=self._full.closed_states)
            if self._wants_timing and not self._fit(in_service):
                # Whatever else is unknown, no job starts where every instance is out of service.
                report = self._failure(Verdict.LATER, codes.NOT_NOW, self._full, "the job must wait")
                return replace(report, diagnostics=(*report.diagnostics, doubt))
            return Report(Verdict.UNKNOWN, (doubt,))
        if not self._wants_timing:
            return Report(Verdict.LATER)
        if not (now := self._fit(self._full)):
            return self._failure(Verdict.LATER, codes.NOT_NOW, self._full, "the job must wait")
        if self._mode != "p" and (held := tuple(holds(self._cluster, request, self._submitter.user))):
            return Report(Verdict.LATER, held)
        available = by_preference(self._index, self._demands, now.masters)
        if doubt := missing_facts.about_now(self._seen(self._full)):
            # All that -w v asks is whether the job fits, and that is known.
            return Report(Verdict.LATER if self._mode == "v" else Verdict.UNKNOWN, (doubt,))
        return Report(Verdict.NOW, tuple(self._false_starts(now)), available=available)

    def _false_starts(self, now: Fit) -> Iterable[Diagnostic]:
        """Where there is room for a job, but the scheduler's way of looking for it may miss that."""
        if self._demands.is_scoped and not self._fit(self._full._replace(follows_order=True)):
            message = "the job may wait all the same, as its master task gets the first host that will do"
            yield codes.NOT_MODELLED(message, None, "name the master's host with -scope master -q")
        once = next((c for c in self._demands.hard if c.complex.consumable is Consumable.PER_JOB), None)
        if not (once and self._demands.pes and self._cluster.dialect.misses_job_capacities):
            return
        if short := self._fit(self._full._replace(is_verification=True)).masters & ~now.masters:
            message = (
                "the job may wait all the same: the scheduler of 8.1.9 can keep choosing one of "
                f"{counted(short.bit_count(), 'instance')} with too little of what the job books once"
            )
            yield codes.NOT_MODELLED(message, once.span, "name hosts that have enough with -q or -masterq")

    def _failure(self, verdict: Verdict, code: Code, view: View, headline: str) -> Report:
        report = Report(verdict, (code(headline),))
        if not self._explain:
            return report
        from sgeexpr.checking.explanation import explained  # most jobs fit, and start-up time counts

        return explained(report, self._seen(view))

    def _quirks(self) -> Iterable[Diagnostic]:
        """Where the verification that was asked for is not the scheduler's answer."""
        option = self._demands.request.last("-w")
        if option is None or self._mode in (None, "n"):
            return
        verification, truth = (POKE, SCHEDULER) if self._mode == "p" else (VERIFY, CAPACITY)
        passes = bool(self._fit(verification))
        if passes == bool(self._fit(truth)):
            return
        if passes:
            booked = (
                "what the master task takes,"
                if self._demands.master
                else "a capacity, booked once for the job,"
            )
            missed = booked if self._fit(truth._replace(is_verification=True)) else "load values"
            message = f"-w {self._mode} misses {missed} by which the scheduler would not start this job"
            yield codes.VERIFICATION_DIFFERS(message, option.span)
            return
        if self._fit(verification._replace(is_verification=False)):
            fault = "misses a place for the master task"
        elif self._fit(verification._replace(changing_load=True)):
            fault = "takes no account of changing load values, such as mem_free"
        elif self._fit(verification._replace(changing_load=True, scaled_load=True)):
            fault = "takes no account of load_scaling"
        elif self._fit(verification._replace(exclusive_use=False)):
            fault = "counts the exclusive use of hosts by running jobs"
        else:
            return  # the scheduler may have the same fault
        advice = Fix("submit it with -w n", option.args[0].span, "n")
        message = f"-w {self._mode} {fault}; the scheduler itself would run this job"
        yield codes.VERIFICATION_DIFFERS(message, option.span, advice)

    def _seen(self, view: View) -> list[Situation]:
        if view not in self._situations:
            self._situations[view] = situations(self._cluster, self._demands, self._submitter, view)
        return self._situations[view]

    def _fit(self, view: View) -> Fit:
        if view not in self._fits:
            self._fits[view] = fit_any(self._seen(view))
        return self._fits[view]
