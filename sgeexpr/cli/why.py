"""Say why jobs wait, or how they ended, and what to do about it.

With no --cluster, this reads what is piped in, or else asks this host's Grid Engine with read-only
commands. With no JOB, it explains your waiting jobs.
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from shlex import quote
from typing import TYPE_CHECKING

from sgeexpr.causes import Answer, Cause, why
from sgeexpr.causes.answer import UNNUMBERED
from sgeexpr.causes.selection import Wanted
from sgeexpr.causes.waiting import is_waiting
from sgeexpr.cli.common import add_cluster, cluster_names, required_cluster
from sgeexpr.common.diagnostics import Fix
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show_diagnostics, show_json, show_lines
from sgeexpr.errors import DumpError
from sgeexpr.readers import Live, Part
from sgeexpr.readers.live import caller

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster

EXAMPLE = """
sgeexpr why
sgeexpr why 4711 4712.5 'align*'
sgeexpr why < pasted.txt
sgeexpr why --cluster example
"""
MOST_JOBS_UNASKED = 2000  # of other users, that are explained when the caller has none in a dump
_MOST_DETAILED = 1000  # jobs for which a live cluster is asked `qstat -j`
_MOST_GROUPS = 20  # that are printed without --all
_ENOUGH_TO_SHOW = 6
_OF_A_PIECE = "only a part of `qstat -j"
_WHAT_TO_PASTE = "add the output of `qstat -j JOB`, or of `qacct -j JOB` if the job has ended"
_WIDTH = 100  # beyond which the second half of a reason gets its own line
_STARTS = ("the ", "even ", "there ", "with ")  # any other first word is a name, which keeps its case
_NEED_ACTION = (Cause.ERROR, Cause.NEVER, Cause.TIME_LIMIT, Cause.MEMORY_LIMIT, Cause.FAILED)
_IN_THE_LISTING = (Cause.ERROR, Cause.HELD, Cause.RUNNING)  # causes that need no more of a live cluster


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("jobs", nargs="*", metavar="JOB", help="a job's number, task (11.5), name or pattern")
    add_cluster(parser)
    parser.add_argument(
        "--user", metavar="NAME", help="explain this user's jobs, not yours; '*' is everybody"
    )
    parser.add_argument(
        "--all", action="store_true", help=f"print every reason, not the first {_MOST_GROUPS}"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    args.cluster = cluster_names(args) or _default_sources(args)
    user = None if args.user == "*" else args.user or caller()
    is_live = "live" in args.cluster
    cluster = _ask_live(args, user) if is_live else _read(args)
    if not (is_live or args.user or args.jobs):
        user = _user_of_dump(cluster, user)
    answers = why(cluster, args.jobs, user=user, report=lambda skipped: show_diagnostics([skipped]))
    if is_live:
        answers = [_live_wording(each) for each in answers if each.job]
    if args.format == "json":
        show_json([answer.to_dict() for answer in answers])
    else:
        show_lines(_lines(answers, args.all) if answers else _nothing_waits(cluster, user, is_live))
    is_missing = any(
        each.cause is Cause.UNKNOWN and not each.name for each in answers if each.job not in ("", UNNUMBERED)
    )
    return FINDING if is_missing or any(each.cause in _NEED_ACTION for each in answers) else FINE


def _read(args: Namespace) -> Cluster:
    """Read a dump, with no warning about partial `qstat -j` output: an answer asks for the rest itself."""
    try:
        return required_cluster(args, is_needless=lambda each: each.message.startswith(_OF_A_PIECE))
    except DumpError as error:
        first, *rest = error.diagnostics
        if "found no output" not in first.message:
            raise
        raise DumpError(replace(first, fix=Fix(_WHAT_TO_PASTE)), *rest) from None


def _default_sources(args: Namespace) -> list[str]:
    """On a login node, a loop or ssh may leave standard input open, so it counts only if text is waiting."""
    from select import select
    from shutil import which

    is_login_node = which("qstat") is not None
    pastes = [each for each in args.jobs if each == "-" or (not is_login_node and os.path.exists(each))]
    if pastes:
        args.jobs = [each for each in args.jobs if each not in pastes]
        return pastes
    may_be_piped = sys.stdin is not None and not sys.stdin.isatty()
    if may_be_piped and is_login_node:
        may_be_piped = not args.jobs and bool(select([sys.stdin], [], [], 0.5)[0])
    if may_be_piped and sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        return ["-"]
    if not is_login_node:
        args.parser.error("qstat is not on the PATH: pipe in its output, or name a dump with --cluster PATH")
    return ["live"]


def _ask_live(args: Namespace, user: str | None) -> Cluster:
    """The list of jobs comes first. It tells which other commands are needed, if any."""
    from sgeexpr.cluster import Cluster

    listed = Cluster.load(Live(Part.JOBS, ["*" if args.jobs else user or "*"]), dialect=args.dialect)
    answers = [each for each in why(listed, args.jobs, user=user) if each.job]
    ids = [each.job.partition(".")[0] for each in answers if each.name]
    finished = [each.job for each in Wanted.parse(each.job for each in answers if not each.name)]
    if not (ids or finished):
        return listed
    awaited = {job.id: (*job.predecessors, *job.array_predecessors) for job in listed.jobs if not job.slots}
    details = dict.fromkeys([*ids, *finished])  # qstat lists no array that -hold_jid_ad holds back whole
    for id in ids:  # the list grows, out to the roots of the dependencies
        ids += [each for each in awaited.get(id, ()) if each not in details]
        details |= dict.fromkeys(awaited.get(id, ()))
    parts = Part.JOBS | Part.SETTINGS if finished else Part.JOBS
    if any(each.cause not in _IN_THE_LISTING for each in answers if each.name):
        parts = Part.ALL
    ranked = {job.id for job in listed.jobs if job.priority > 0 and job.state == "qw"}
    first = sorted(details, key=ranked.__contains__)[:_MOST_DETAILED]
    return required_cluster(args, Live(parts, details=first, finished=finished))


def _live_wording(answer: Answer) -> Answer:
    """A job that neither qstat nor qacct knows leaves nothing more to ask."""
    if answer.name or answer.cause is Cause.DEPENDENCY:
        return answer
    hint = "\nTo read the file of that name, give it with --cluster." * os.path.isfile(answer.job)
    message = "neither qstat nor qacct knows it\nA job's record can take a minute to appear after it ends."
    return Answer(answer.job, Cause.UNKNOWN, message + hint)


def _user_of_dump(cluster: Cluster, user: str | None) -> str | None:
    """A dump or a paste is often somebody else's. Then everybody's jobs are explained, if they are few."""
    waiting = [job for job in cluster.jobs if is_waiting(job)]
    if any(job.owner == user for job in waiting):
        return user
    if len(waiting) <= MOST_JOBS_UNASKED:
        return None
    remark(f"other users have {len(waiting)} waiting jobs: name a job, or a user with --user")
    return user


def _nothing_waits(cluster: Cluster, user: str | None, is_live: bool) -> Iterator[str]:
    if not (is_live or cluster.jobs):
        yield f"no job is shown: {_WHAT_TO_PASTE}"
        return
    yield f"no job{f' of {user}' * bool(user)} waits; to ask about one that runs or has ended, name it"


def _lines(answers: Sequence[Answer], everything: bool) -> Iterator[str]:
    """Jobs are grouped where the first line and the advice are the same. The details are the first job's."""
    groups: dict[object, list[Answer]] = defaultdict(list)
    for answer in answers:
        advice = tuple(each.removesuffix(f" {_number(answer)}") for each in answer.advice)
        reason = answer.message.partition("\n")[0] if answer.cause is not Cause.PRIORITY else ""
        groups[answer.cause, reason, advice].append(answer)
    ordered = sorted(groups.values(), key=lambda group: (group[0].cause not in _NEED_ACTION, -len(group)))
    shown = ordered if everything else ordered[:_MOST_GROUPS]
    for number, group in enumerate(shown):
        yield from [""] * bool(number)
        yield from _group_lines(group)
    if rest := sum(map(len, ordered[len(shown) :])):
        yield from ("", f"--all explains {counted(rest, 'more job')}")


def _group_lines(group: Sequence[Answer]) -> Iterator[str]:
    subject = _subject(group)
    reason, *details = group[0].message.splitlines()
    if len(subject + reason) > _WIDTH and "; " in reason:
        reason, _, rest = reason.partition("; ")
        details.insert(0, f"{rest[0].upper() if rest.startswith(_STARTS) else rest[0]}{rest[1:]}.")
    yield f"{subject}: {reason}"
    yield from (f"  {line}" for line in details)
    yield from (f"  Run: {command}" for command in _commands(group))


def _subject(group: Sequence[Answer]) -> str:
    """The start of an answer's first line, which names the jobs and their state."""
    first = group[0]
    if len(group) > 1:
        subject = f"jobs {listing((each.job for each in group), 6)} {first.cause.phrase(plural=True)}"
        is_alike = all(each.message == first.message for each in group)
        return subject if is_alike else f"{subject}; take {first.job}"
    if not first.job:
        return "the queues do not tell" if first.cause is Cause.UNKNOWN else "no job can start"
    job = "the job" if first.job == UNNUMBERED else f"job {first.job}"
    name = f" ({first.name})" if first.name not in ("", first.job) else ""
    return f"{job}{name} {first.cause.phrase()}"


def _commands(group: Sequence[Answer]) -> Iterator[str]:
    """The commands that are advised for the first job, with the numbers of the group's jobs."""
    first = group[0]
    # A few jobs are enough to show why they all wait.
    meant = group[:_ENOUGH_TO_SHOW] if first.advice[-1:] == (f"qstat -j {_number(first)}",) else group
    numbers = list(dict.fromkeys(map(_number, meant)))
    for command in first.advice:
        start = command.removesuffix(f" {_number(first)}")
        if start == command:
            yield command
        else:  # qacct takes only one job
            lists = numbers[:_ENOUGH_TO_SHOW] if start == "qacct -j" else [",".join(numbers)]
            yield from (f"{start} {quote(each)}" for each in lists)


def _number(answer: Answer) -> str:
    return answer.job.partition(".")[0]
