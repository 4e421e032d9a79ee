"""Review a change to a cluster before making it: which settings differ, and whose requests lose by that.

BEFORE and AFTER are dumps; either may be `live` or `example`. With --change, leave AFTER out.
Each WORKLOAD is a job script, an accounting file or a folder of those; by default the waiting
jobs are tried. The exit status is 1 if a request that could run no longer can.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sgeexpr.changes.difference import MOST_LINES, diff, text_lines
from sgeexpr.cli.common import add_dialect, required_cluster
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show_diagnostics, show_json, show_lines
from sgeexpr.model import Fact, Kind

EXAMPLE = """
sgeexpr diff live --change all.q.new $SGE_ROOT/default/common/accounting
sgeexpr diff monday/ tuesday/ --user bob scripts/
"""


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--options] BEFORE (AFTER | --change FILE) [WORKLOAD...]"
    parser.add_argument("before", metavar="BEFORE", help="the cluster as it is")
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="AFTER, unless --change is given; then each WORKLOAD"
    )
    parser.add_argument(
        "--change",
        action="append",
        metavar="FILE",
        help="a file for qconf -Mq, -Me, -Mhgrp, -Mc, -Mrqs or the like; repeat it for several",
    )
    parser.add_argument("--all", action="store_true", help=f"print every line, not {MOST_LINES} of each kind")
    add_dialect(parser)
    parser.add_argument("--user", metavar="NAME", help="who submits the scripts, for access lists and quotas")
    parser.add_argument(
        "--group", action="append", default=[], dest="groups", metavar="NAME", help="that user's Unix group"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    if not (args.change or args.paths):
        args.parser.error("name the dump AFTER the change, or the changed object with --change FILE")
    before = _load(args.before, args)
    after = _changed(before, args.change) if args.change else _later(before, args.paths.pop(0), args)
    result = diff(
        before,
        after,
        list(map(Path, args.paths)),
        user=args.user,
        groups=args.groups,
        report=lambda skipped: show_diagnostics([skipped]),
    )
    is_about_users = any(
        each.kind == Kind.ACCESS_LIST or "user_lists" in each.field for each in result.changes
    )
    if is_about_users and args.paths and not args.user:
        remark("access lists were applied to accounting records, but not to scripts: that needs --user")
    if args.format == "json":
        show_json(result.to_dict())
    else:
        show_lines(text_lines(result, args.all))
    return FINE if result.ok else FINDING


def _load(name: str, args: Namespace) -> Cluster:
    """Load one dump. It gets its own arguments, or `live` would set --user to the admin who runs this."""
    return required_cluster(Namespace(cluster=[name], dialect=args.dialect, parser=args.parser))


def _later(before: Cluster, name: str, args: Namespace) -> Cluster:
    """Load AFTER. If it is only a few objects and no whole dump, apply it to `before` as a change."""
    after = _load(name, args)
    if after.missing - before.missing >= {Fact.COMPLEXES, Fact.GLOBAL_HOST, Fact.STATES} and name != "-":
        remark(f"{name} holds only a few objects, so it is tried as a --change")
        return _changed(before, [name])
    if lacking := _only_in(before, after):
        remark(f"not all could be compared: {name} lacks some or all of {lacking}")
    return after


def _only_in(before: Cluster, after: Cluster) -> str:
    return listing(fact.description for fact in Fact if fact in after.missing - before.missing)


def _changed(before: Cluster, paths: Sequence[str]) -> Cluster:
    """Return the cluster as qconf would leave it after reading these files.

    `qconf -Mrqs FILE` replaces all the quota sets, and `qconf -Mrqs FILE NAME` only that one.
    """
    after = before.updated(*paths)
    show_diagnostics(each for each in after.diagnostics if each not in before.diagnostics)
    if lacking := _only_in(before, after):
        remark(f"qconf may refuse the change: it names what is not among the {lacking} of the dump")
    old = {each.name: each for each in before.quota_sets}
    given = tuple(each for each in after.quota_sets if each is not old.get(each.name))
    others = [name for name in old if all(each.name != name for each in given)]
    if not others or len(others) == len(old):
        return after
    if len(given) == 1:
        remark(
            f"this is for `qconf -Mrqs FILE {given[0].name}`; without the name, it deletes {listing(others)}"
        )
        return after
    return replace(after, quota_sets=given)
