"""Say whether Grid Engine would run a job: now, later or never. If not now, say why, and what would fit."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sgeexpr.checking import Report, Step, Verdict, check
from sgeexpr.cli import requests
from sgeexpr.cli.common import add_cluster, add_user, optional_cluster, required_cluster
from sgeexpr.codes.scheduling import NOT_MODELLED, NOT_NOW
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show_diagnostics, show_json, show_lines
from sgeexpr.model import Instance

WORDS = requests.WORDS
EXAMPLE = """
sgeexpr check --cluster example -pe smp 16 -l h_vmem=64G
sgeexpr check --cluster dump/ --user bob --group students job.sh
sgeexpr check --cluster example --job 5
"""
_SHOWN = 6  # instances, without --all


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_user(parser)
    parser.add_argument("--job", metavar="ID", help="explain this waiting job of the dump, for its owner")
    parser.add_argument("--all", action="store_true", help="list every eligible queue instance")
    requests.add_request(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    report = _check_job(args) if args.job else _check_request(args)
    if args.format == "json":
        show_json(report.to_dict())
    else:
        show_diagnostics(report.diagnostics)
        show_lines(_lines(report, args.all))
    return FINDING if report.verdict in (Verdict.REJECTED, Verdict.NEVER) else FINE


def _check_request(args: Namespace) -> Report:
    return check(requests.read_request(args), optional_cluster(args), user=args.user, groups=args.groups)


def _check_job(args: Namespace) -> Report:
    if args.words:
        args.parser.error("--job takes the request from the dump; change it with --alter")
    cluster = required_cluster(args)
    job = cluster.job(args.job)
    tasks = [task for task in cluster.jobs if task.id == args.job]
    is_running, is_in_error = all(task.slots for task in tasks), any("E" in task.state for task in tasks)
    if is_running:
        remark(f"job {args.job} is running; this is the answer for another like it")
    elif is_in_error:
        remark(f"job {args.job} is in error, and waits for `qmod -cj {args.job}` whatever the answer below")
    request = job.request if args.alter is None else job.request.altered(args.alter)
    # The job does not wait for itself, nor count towards the limits on new jobs.
    cluster = replace(cluster, jobs=tuple(task for task in cluster.jobs if task.slots or task.id != args.job))
    report = check(request, cluster, user=args.user or job.user, groups=args.groups or job.groups)
    if report.verdict is not Verdict.NOW or is_running or is_in_error or args.alter:
        return report
    message = (
        f"job {args.job} waits although there is room: it may be new, behind other jobs or a reservation, "
        "or kept back by a start time or a limit on its tasks"
    )
    note = NOT_MODELLED(message, None, f"see `qstat -j {args.job}`")
    return replace(report, diagnostics=(*report.diagnostics, note))


def _lines(report: Report, everything: bool) -> Iterator[str]:
    yield f"{report.verdict}: {_headline(report)}"
    if everything:
        yield from (f"  {instance}" for instance in report.eligible or report.masters)
    elif report.verdict is Verdict.NOW or (report.masters and not report.steps):
        yield from _first_few(report.available or report.eligible or report.masters)
    if report.steps:
        yield ""
        yield from _table(report.steps)
    if report.suggestions:
        yield ""
        yield "would start now:" if report.verdict is Verdict.LATER else "would fit:"
        for each in report.suggestions:
            yield f"  {str(each) or 'with no options'}    ({counted(each.hosts, 'host')})"


def _headline(report: Report) -> str:
    if report.verdict is Verdict.REJECTED:
        return "qsub would refuse this request"
    if report.verdict is Verdict.NEVER:
        return "no queue instance suits the job, so it would wait for ever"
    if not report.masters:
        return "nothing is wrong with the request, but where it would run cannot be told"
    fits = (
        f"fits {counted(len(report.eligible), 'queue instance')}"
        if report.eligible
        else f"fits with {counted(report.slots, 'slot')} across several queue instances"
    )
    if report.verdict is Verdict.NOW:
        is_whole = set(report.available) <= set(report.eligible)
        where = f"on {len(report.available)}" if is_whole else "now"
        return f"the job {fits}, and could start {where}"
    if report.verdict is Verdict.LATER:
        return f"the job {fits}, but {'cannot' if _must_wait(report) else 'may not'} start now"
    return f"as far as the dump shows, the job {fits}"


def _must_wait(report: Report) -> bool:
    return any(diagnostic.code == NOT_NOW.id for diagnostic in report.diagnostics)


def _first_few(instances: Sequence[Instance]) -> Iterator[str]:
    shown = instances if len(instances) <= _SHOWN else instances[: _SHOWN - 1]
    yield from (f"  {instance}" for instance in shown)
    if len(shown) < len(instances):
        yield f"  and {len(instances) - len(shown)} more (see --all)"


def _table(steps: Sequence[Step]) -> Iterator[str]:
    width = min(60, max(len("condition"), *(len(step.condition) for step in steps)))
    yield f"{'condition':<{width}}  alone  in turn  on offer"
    for step in steps:
        yield f"{step.condition:<{width}}  {step.alone:>5}  {step.left:>7}  {step.on_offer}".rstrip()
