"""Say whether HTCondor would hold, release, remove or evict a job, now or along a timeline.

JOBS is a submit file or a file of job ads. A TIMELINE has a line for each event: a time (10:15, +15m
after the line before, or a date), then start, exit N, signal N, evict, hold, release, remove or
Name = value. The exit status is 1 if a job is held or removed.
"""

from __future__ import annotations

import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from classad.api.ad import ClassAd
from classad.cli.common import add_now, read_config
from classad.config.configuration import Config
from classad.errors import ClassAdValueError
from classad.formats.long import parse_line
from classad.formats.source import read_text, source_name
from classad.identity import Status
from classad.loading import open_ads
from classad.macros.statements import whole
from classad.policy.decisions import ON_A_SLOT, record_exit, record_start, status_code, status_name
from classad.policy.replay import replay
from classad.policy.rules import Policy
from classad.policy.timeline import Step, duration, moment, parse_timeline
from classad.syntax.nodes import Literal, Node
from classad.syntax.unparse import unparse
from sgeexpr.common.diagnostics.text import one_line
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show_data, show_json

EXAMPLE = """
classad policy jobs.ads --config condor_config
classad policy job.sub --exit-code 1 --set NumJobCompletions=3
classad policy job.sub hang.timeline --start-after 2m
"""

Report = dict[str, Any]

_MOST_NAMED = 10
_PAST = {
    "start": "started",
    "hold": "held",
    "release": "released",
    "remove": "removed",
    "vacate": "vacated",
    "complete": "completed",
    "requeue": "requeued",
    "skip": "skipped",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("jobs", metavar="JOBS", help='a submit file or job ads; "-" is standard input')
    parser.add_argument(
        "timeline", metavar="TIMELINE", nargs="?", help="a file of events, to follow the jobs through time"
    )
    parser.add_argument(
        "--config",
        metavar="FILE",
        help="also test this configuration's policy, such as SYSTEM_PERIODIC_HOLD and PREEMPT",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change an attribute of each job first, as in JobStatus=running",
    )
    add_now(parser)
    ending = parser.add_mutually_exclusive_group()
    ending.add_argument("--exit-code", type=int, metavar="N", help="the job has just exited with this code")
    ending.add_argument("--signal", type=int, metavar="N", help="the job has just died of this signal")
    course = parser.add_argument_group("following a job through time")
    course.add_argument("--until", metavar="TIME", help="when to stop (default: +1d, after the last event)")
    course.add_argument(
        "--interval", type=_seconds, metavar="DURATION", help="the time between two checks (default: 60s)"
    )
    course.add_argument(
        "--start-after", type=_seconds, metavar="DURATION", help="start a job once it has been idle this long"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    args.now = int(time.time()) if args.now is None else args.now
    follows = any(value is not None for value in (args.timeline, args.until, args.interval, args.start_after))
    if follows and (args.exit_code is not None or args.signal is not None):
        args.parser.error("along a timeline, write the exit as one of its lines")
    config = read_config(args.config)
    policy, steps = Policy(config), _steps(args)
    reports = [
        _history(job, steps, policy, args) if follows else _verdict(job, policy, args)
        for job in _jobs(args, config, steps[0].time if steps else args.now)
    ]
    if not reports:
        raise ClassAdValueError(f"{source_name(args.jobs)}: there are no jobs")
    if args.format == "json":
        show_json(reports)
    else:
        for _, alike in groupby(reports, lambda report: report | {"job": None}):
            first, *others = alike
            lines = list(_history_lines(first) if follows else _verdict_lines(first))
            if others:
                names = ", ".join(report["job"] for report in others[:_MOST_NAMED])
                more = ", ..." * (len(others) > _MOST_NAMED)
                lines.append(f"  the same holds for {counted(len(others), 'more job')}: {names}{more}")
            show_data("\n".join(map(one_line, lines)))
    decisions = (entry for report in reports for entry in report.get("events") or [report.get("decision")])
    return FINDING if any(entry and entry["action"] in ("hold", "remove") for entry in decisions) else FINE


def _seconds(text: str) -> int:
    try:
        return duration(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _steps(args: Namespace) -> list[Step]:
    if args.timeline is None:
        return []
    source = source_name(args.timeline)
    return parse_timeline(whole(read_text(args.timeline), source), args.now, source)


def _change(assignment: str) -> tuple[str, Node]:
    """An attribute and its new value. `JobStatus` may be given as a word, such as "running"."""
    entry = parse_line(assignment)
    word = unparse(entry.node).strip('"').upper()
    if entry.key != "jobstatus" or not word.isalpha():
        return entry.name, entry.node
    if word not in Status.__members__:
        raise ClassAdValueError(f"JobStatus is a number, or one of {', '.join(Status.__members__).lower()}")
    return entry.name, Literal(Status[word].value)


def _jobs(args: Namespace, config: Config | None, begin: int) -> Iterator[ClassAd]:
    changes = list(map(_change, args.set))
    kind, ads = open_ads(args.jobs, config, metronome=False, warn=remark)
    if kind == "config":
        raise ClassAdValueError(
            f"{source_name(args.jobs)} is a configuration: give it as --config, with some jobs"
        )
    for ad in ads:
        if str(ad.get("MyType", "Job")).lower() != "job":
            raise ClassAdValueError(f"{source_name(args.jobs)} holds an ad of type {ad['MyType']}, not a job")
        if kind == "submit":
            ad.update(QDate=begin, EnteredCurrentStatus=begin)
        ad.update(changes)
        yield ad


def _name(job: ClassAd) -> str:
    return f"{job.get('ClusterId', '?')}.{job.get('ProcId', '?')}"


def _verdict(job: ClassAd, policy: Policy, args: Namespace) -> Report:
    exited = args.exit_code is not None or args.signal is not None
    if exited:
        if status_code(job) not in ON_A_SLOT:
            record_start(job, args.now)
        record_exit(job, args.signal is not None, args.exit_code if args.signal is None else args.signal)
    decision = policy.check(job, args.now, exited=exited)
    return {
        "job": _name(job),
        "status": status_name(job),
        "decision": decision and decision._asdict(),
        "expressions": [finding._asdict() for finding in policy.explain(job, args.now, exited=exited)],
    }


def _verdict_lines(report: Report) -> Iterator[str]:
    heading, decision = f"job {report['job']} is {report['status']} and", report["decision"]
    yield (
        f"{heading} would be {_PAST[decision['action']]}: {_why(decision)}"
        if decision
        else f"{heading} stays so"
    )
    if not (decision or report["expressions"]):
        yield "  no policy expression applies to it"
    for finding in report["expressions"]:
        lacking = f" (the job has no {', '.join(finding['missing'])})" if finding["missing"] else ""
        yield f"  {finding['name']} is {finding['value']}{lacking}"


def _history(job: ClassAd, steps: list[Step], policy: Policy, args: Namespace) -> Report:
    try:
        until = args.until and moment(args.until, steps[-1].time if steps else args.now)
    except ValueError as error:
        args.parser.error(f"--until: {error}")
    history = replay(
        job, steps, policy, now=args.now, until=until, interval=args.interval, start_after=args.start_after
    )
    return {
        "job": _name(job),
        "events": [event._asdict() for event in history.events],
        "end": history.end,
        "status": status_name(history.job),
        "expressions": [finding._asdict() for finding in policy.explain(history.job, history.end)],
    }


def _history_lines(report: Report) -> Iterator[str]:
    first = datetime.fromtimestamp(report["events"][0]["time"] if report["events"] else report["end"])

    def clock(seconds: int) -> str:
        when = datetime.fromtimestamp(seconds)
        days = (when.date() - first.date()).days
        return f"{when:%H:%M:%S}" + (f" +{days}d" if days else "")

    yield f"job {report['job']}"
    for event in report["events"]:
        yield f"  {clock(event['time'])}  {_PAST[event['action']]:9}  {_why(event)}"
    if report["status"] not in ("completed", "removed"):
        values = "".join(f"; {finding['name']} is {finding['value']}" for finding in report["expressions"])
        yield f"  {clock(report['end'])}  still {report['status']}{values}"


def _why(decision: Report) -> str:
    codes = f" (code {decision['code']}, subcode {decision['subcode']})" if decision["code"] else ""
    return f"{decision['reason']}{codes}"
