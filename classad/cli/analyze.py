"""Say why a job matches the slots that it does, and what would change that.

Of a file with several jobs the idle ones are analysed, unless --job or -constraint chooses.
The exit status is 1 if some job matches no slot.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from classad.cli.inputs import add_inputs, read_inputs
from classad.identity import status_of
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import FINDING, FINE, remark, show_data, show_json

EXAMPLE = """
classad analyze jobs.ads slots.ads --job 12.0
classad analyze job.sub slots.ads --format json
"""


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)


def run(args: Namespace) -> int:
    from classad.pool import Pool

    inputs = read_inputs(args)
    jobs, pool = inputs.jobs, Pool(inputs.slots)
    idle = [job for job in jobs if status_of(job.entries) in (None, "idle")]
    if not (args.job or args.constraint) and 0 < len(idle) < len(jobs):
        remark(f"left out, as not idle: {counted(len(jobs) - len(idle), 'job')}. Choose one with --job")
        jobs = idle
    status, records = FINE, []
    last_shown = None
    for job in jobs:
        analysis = pool.analyze(job, now=inputs.now)
        status = status if analysis.matches else FINDING
        if args.format == "json":
            records.append(analysis.to_dict())
        elif (
            analysis.job
            and last_shown
            and last_shown.job
            and replace(analysis, job=last_shown.job) == last_shown
        ):
            show_data(f"\nJob {analysis.job}: the same as {last_shown.job}.")
        else:
            show_data(f"\n{'-' * 40}\n\n" * (last_shown is not None) + str(analysis))
            last_shown = analysis
    if args.format == "json":
        show_json(records)
    return status
