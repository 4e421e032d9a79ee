"""Say whether Grid Engine would run a job: now, later or never. If not now, say why, and what would fit."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from sgeexpr.checking import Report, Verdict, check
from sgeexpr.checking.report import text_lines
from sgeexpr.cli import requests
from sgeexpr.cli.common import add_cluster, add_user, optional_cluster, required_cluster
from sgeexpr.codes.scheduling import NEVER, NOT_MODELLED, NOT_NOW, UNDECIDED
from sgeexpr.common.diagnostics import Diagnostic, Fix
from sgeexpr.common.output import (
    FINDING,
    FINE,
    add_format,
    remark,
    show,
    show_diagnostics,
    show_json,
    show_lines,
)

WORDS = requests.WORDS
EXAMPLE = """
sgeexpr check --cluster example -pe smp 16 -l h_vmem=64G
sgeexpr check --cluster dump/ --user bob --group students job.sh
sgeexpr check --cluster example --job 5
"""


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_user(parser)
    parser.add_argument(
        "--job", metavar="ID", help="check a job in the dump, as if its owner submitted it again"
    )
    parser.add_argument("--all", action="store_true", help="list every eligible queue instance")
    requests.add_request(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    report = _check_job(args) if args.job else _check_request(args)
    if args.format == "json":
        show_json(report.to_dict())
    else:
        answer, *details = text_lines(report, args.all)
        show(answer)
        show_diagnostics(_for_the_terminal(diagnostic, report) for diagnostic in report.diagnostics)
        show_lines(details)
    return FINE if report.ok else FINDING


def _check_request(args: Namespace) -> Report:
    request, cluster = requests.read_request(args), optional_cluster(args)
    return check(request, cluster, user=args.user, groups=args.groups, dialect=args.dialect)


def _check_job(args: Namespace) -> Report:
    if args.words:
        args.parser.error("--job takes the request from the dump; change it with --alter")
    from sgeexpr.causes import Cause, why
    from sgeexpr.readers import Live

    cluster = required_cluster(args, Live(details=[args.job]))
    job, answer = cluster.job(args.job), why(cluster, [args.job])[0]
    if answer.cause is Cause.RUNNING:
        remark(f"job {args.job} is running; this is the answer for another like it")
    request = job.request if args.alter is None else job.request.altered(args.alter)
    # The job does not wait for itself, nor count towards the limits on new jobs.
    cluster = replace(cluster, jobs=tuple(task for task in cluster.jobs if task.slots or task.id != args.job))
    report = check(request, cluster, user=args.user or job.user, groups=args.groups or job.groups)
    reason = f"job {args.job} {answer.cause.phrase()}: {answer.message.splitlines()[0]}"
    advice = f"see `sgeexpr why {args.job}`"
    is_unexplained = report.verdict in (Verdict.NOW, Verdict.UNKNOWN) and not args.alter
    if is_unexplained and answer.cause is Cause.PRIORITY:
        note = NOT_MODELLED(f"job {args.job} waits although there is room for it", None, advice)
        return replace(report, diagnostics=(*report.diagnostics, note))
    if answer.cause is Cause.ERROR or (is_unexplained and answer.cause not in (Cause.RUNNING, Cause.UNKNOWN)):
        others = [each for each in report.diagnostics if each.code not in (NOT_NOW.id, UNDECIDED.id)]
        found = NOT_NOW(f"the job must wait: {reason}", None, "; ".join(answer.advice) or advice)
        verdict = Verdict.LATER if report.ok else report.verdict
        return replace(report, verdict=verdict, available=(), diagnostics=(found, *others))
    return report


def _for_the_terminal(diagnostic: Diagnostic, report: Report) -> Diagnostic:
    """Drop the reason that the first line gave, and offer the live cluster where a dump is missing."""
    headline, _, reason = diagnostic.message.partition(": ")
    if diagnostic.code in (NEVER.id, NOT_NOW.id) and reason and reason in report.reason:
        return replace(diagnostic, message=headline, fix=None if report.suggestions else diagnostic.fix)
    if diagnostic.code == UNDECIDED.id:
        from shutil import which  # it loads the compressors, which slows every start

        if which("qstat"):
            advice = f"ask this host's Grid Engine with --cluster live, or {diagnostic.fix}"
            return replace(diagnostic, fix=Fix(advice))
    return diagnostic
