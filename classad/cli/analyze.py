"""Say why a job matches no slot, and what would change that.

JOBS may also be the output of condor_q -better-analyze. Of several jobs the idle ones are analysed, unless
--job or -constraint chooses. With -reverse, say instead which jobs a slot would take.
The exit status is 1 if some job matches no slot or, with -reverse, some slot matches no job.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from classad.api.ad import ClassAd
from classad.cli.inputs import add_inputs, read_inputs
from classad.errors import ClassAdValueError
from classad.identity import status_of, text_of
from sgeexpr.common.diagnostics.text import one_line
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import FINDING, FINE, remark, show_data, show_json

if TYPE_CHECKING:
    from classad.analysis.report import Analysis, SlotAnalysis

EXAMPLE = """
classad analyze jobs.ads slots.ads --job 12.0
classad analyze job.sub slots.ads --format json
classad analyze jobs.ads slots.ads -reverse -machine slot1@gpu.example.org
"""

_RULE = f"\n\n{'-' * 40}\n\n"


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument
    add("-reverse", "--reverse", action="store_true", help="analyse each slot against the jobs instead")
    add(
        "-machine",
        "--machine",
        metavar="NAME",
        help="only the slot of this name, or the slots of this machine",
    )
    add("--verbose", action="store_true", help="show each clause also for a job that matches")


def run(args: Namespace) -> int:
    from classad.pool import Pool

    inputs = read_inputs(args)
    jobs, slots = inputs.jobs, _named(inputs.slots, args.machine) if args.machine else inputs.slots
    idle = [job for job in jobs if status_of(job.entries) in (None, "idle")]
    if not (args.job or args.constraint) and 0 < len(idle) < len(jobs):
        remark(f"left out, as not idle: {counted(len(jobs) - len(idle), 'job')}. Choose one with --job")
        jobs = idle
    if args.reverse:
        queue = Pool(jobs)
        return _show_slots([queue.analyze_slot(slot, now=inputs.now) for slot in slots], args)
    return _show_jobs(Pool(slots).analyze_each(jobs, now=inputs.now), args)


def _show_slots(analyses: list[SlotAnalysis], args: Namespace) -> int:
    if args.format == "json":
        show_json([analysis.to_dict() for analysis in analyses])
    else:
        show_data(_RULE.join(map(str, analyses)))
    return FINE if all(analysis.matches for analysis in analyses) else FINDING


def _show_jobs(analyses: Iterable[Analysis], args: Namespace) -> int:
    """Print the analyses. In text, consecutive jobs with the same analysis share one report."""
    status, records = FINE, []
    for place, (_, group) in enumerate(groupby(analyses, _without_job_id)):
        alike = list(group)
        status = status if alike[0].matches else FINDING
        if args.format == "json":
            record = alike[0].to_dict()
            records += [record | {"job": analysis.job} for analysis in alike]
        else:
            show_data(_RULE[1:] * (place > 0) + alike[0].report(args.verbose) + _the_others(alike))
    if args.format == "json":
        show_json(records)
    return status


def _without_job_id(analysis: Analysis) -> Analysis:
    """The analysis with its job's id blanked. A job with an id still differs from a job with none."""
    return replace(analysis, job=analysis.job and "")


def _named(slots: list[ClassAd], name: str) -> list[ClassAd]:
    def names(slot: ClassAd) -> list[str]:
        return [(text_of(slot.entries, key) or "").lower() for key in ("name", "machine")]

    chosen = [slot for slot in slots if name.lower() in names(slot)]
    if not chosen:
        raise ClassAdValueError(f"no slot has the Name or Machine {name!r}: `classad query` lists the slots")
    return chosen


def _the_others(alike: list[Analysis]) -> str:
    """A line for the jobs after the first, whose analysis is the same."""
    first, *others = [one_line(analysis.job or "") for analysis in alike]
    if not others:
        return ""
    if not first:
        return f"\n\nThe same holds for the next {counted(len(others), 'job')}."
    jobs = (
        f"Job {others[0]}"
        if len(others) == 1
        else f"The next {len(others):,} jobs, {others[0]} to {others[-1]}"
    )
    return f"\n\n{jobs}: the same as {first}."
