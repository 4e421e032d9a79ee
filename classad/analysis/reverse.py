"""The other way round: which jobs one slot would take, as `condor_q -better-analyze -reverse` tells."""

from __future__ import annotations

from dataclasses import replace

from classad.analysis import tracing
from classad.analysis.analyze import counted_clauses
from classad.analysis.clauses import clauses_of
from classad.analysis.report import SlotAnalysis
from classad.columns.column import IS_TRUE
from classad.columns.scan import Scan
from classad.identity import name_of
from classad.syntax.nodes import Entries, Literal


def analyze_slot(slot: Entries, jobs: Scan) -> SlotAnalysis:
    """`jobs` has the slot in the place where a scan usually has its job."""
    accepted, accepting = jobs.holds("requirements", in_job=True), jobs.holds("requirements")
    clauses = []
    for tree, outcomes, clause in counted_clauses(jobs, clauses_of(slot, every_name=True)):
        hints = []
        for row in (outcomes != IS_TRUE).nonzero()[0][:1] if not isinstance(tree, Literal) else ():
            job = jobs.ads[row].entries
            name = name_of(job) or f"#{row + 1}"
            hints += [f"for job {name}, {found}" for found in tracing.failures(tree, slot, job, jobs.now)]
        clauses.append(replace(clause, hints=tuple(hints)))
    return SlotAnalysis(
        slot=name_of(slot),
        jobs=len(jobs.ads),
        matches=int((accepted & accepting).sum()),
        accepted_by_slot=int(accepted.sum()),
        accepting_slot=int(accepting.sum()),
        clauses=tuple(clauses),
    )
