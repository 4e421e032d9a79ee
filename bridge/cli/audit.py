"""Show how a site's jobs would fare in HTCondor: which would work, which would break, and on what hosts.

It reads job scripts, scripts that submit jobs, and accounting files. The exit status is 1 if a request would
break, would get other hosts or none, or is rejected or undecided, or if a file was skipped.
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.cli.common import add_site, add_strict, inputs_of, optional_site, write_files
from sgeexpr.cli.common import add_cluster, add_user, required_cluster
from sgeexpr.common.output import FINDING, FINE, MISUSE, add_format, remark, show

if TYPE_CHECKING:
    from bridge.audit.findings import Audit
    from bridge.audit.sources import Progress
    from classad import ClassAd

EXAMPLE = """
sge2condor audit --cluster dump/ scripts/
sge2condor audit --cluster dump/ --slots pool.ads --format html --output audit.html accounting
"""
MOST_PROCESSES = 4


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a script, a folder, an accounting file, or - for accounting records on standard input",
    )
    parser.add_argument(
        "--slots",
        metavar="FILE",
        help="the output of condor_status -l; default: the slots that `sge2condor config` would give",
    )
    parser.add_argument(
        "--shims", action="store_true", help="assume that users keep qsub, through `sge2condor shims`"
    )
    parser.add_argument("--all", action="store_true", help="list every request in the text")
    parser.add_argument("--output", metavar="FILE", help="write the result to this file")
    parser.add_argument("--force", action="store_true", help="let --output replace a file")
    parser.add_argument(
        "--defaults", action="append", default=[], metavar="FILE", help="an sge_request file for the scripts"
    )
    parser.add_argument(
        "--processes",
        type=int,
        default=min(os.cpu_count() or 1, MOST_PROCESSES),
        metavar="N",
        help=f"how many processes share a long audit (default: one for each core, up to {MOST_PROCESSES})",
    )
    add_cluster(parser)
    add_site(parser)
    add_user(parser)
    add_strict(parser)
    add_format(parser, "html")


def run(args: Namespace) -> int:
    from bridge.audit.findings import Result

    audit, files = _audit(args)
    for line in audit.skipped:
        remark(f"sge2condor: {line}")
    if not audit.findings:
        return MISUSE
    text, output = _rendered(audit, args), Path(args.output or "")
    inputs = [*inputs_of(args), *files, *args.paths, *args.defaults, *filter(None, [args.slots])]
    if not args.output:
        show(text.removesuffix("\n"))
    elif write_files({output.name: text}, output.parent, args.force, inputs):
        remark(f"wrote {args.output}")
    else:
        return MISUSE
    fine = (Result.EXACT, Result.NEVER) if args.strict else (Result.EXACT, Result.NEVER, Result.LOSSY)
    is_fine = not audit.skipped and all(each.comparison.result in fine for each in audit.findings)
    return FINE if is_fine else FINDING


def _audit(args: Namespace) -> tuple[Audit, list[str]]:
    """The audit, and the scripts and accounting files that it read."""
    from bridge.audit.comparison import Setting, findings_of
    from bridge.audit.findings import Audit
    from bridge.audit.sources import Sources, standing
    from bridge.pool.unmapped_policy import site_losses
    from bridge.site.model import NO_SITE
    from bridge.trees.names import QUEUES
    from sgeexpr.surface import Submitter

    cluster = required_cluster(args)
    site = optional_site(args, cluster)
    slots = _real_slots(args) if args.slots else None
    with _progress() as progress:
        # A real pool's START may tell any two users apart.
        sources = Sources(
            lambda who: who if args.slots else standing(who, cluster, site or NO_SITE), progress
        )
        cases = sources.cases(args.paths, Submitter(args.user, tuple(args.groups)), args.defaults)
        findings = findings_of(cases, Setting(cluster, site, slots, args.shims), args.processes, progress)
    unconfigured = sum(QUEUES not in slot for slot in slots or ())
    lost = site_losses(cluster, site or NO_SITE, unconfigured)
    audit = Audit(
        findings, len(cluster.exec_hosts), args.slots, unconfigured, sources.skipped, lost, sources.records
    )
    return audit, sources.files


def _real_slots(args: Namespace) -> list[ClassAd]:
    from bridge.audit.matchmaking import emptied
    from classad import ClassAdException, read_ads

    try:
        slots = list(emptied(read_ads(args.slots)))
    except ClassAdException as error:
        remark(f"sge2condor: {error}")
        raise SystemExit(MISUSE) from error
    if not slots:
        args.parser.error(f"--slots takes the output of condor_status -l, and {args.slots!r} holds no slot")
    return slots


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar on a terminal, and silence elsewhere."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return

    from rich.console import Console
    from rich.progress import Progress as Bars

    with Bars(console=Console(stderr=True), transient=True) as bars:
        task = bars.add_task("Starting", total=None)
        yield lambda stage, done, total: bars.update(task, description=stage, completed=done, total=total)


def _rendered(audit: Audit, args: Namespace) -> str:
    if args.format == "json":
        import json

        return json.dumps(audit.to_dict(), indent=2) + "\n"
    if args.format == "html":
        from bridge.audit.report import page

        return page(audit).encode("ascii", "xmlcharrefreplace").decode("ascii")

    from bridge.audit.report import lines
    from sgeexpr.common.diagnostics.text import printable

    return "".join(printable(line) + "\n" for line in lines(audit, everything=args.all or args.verbose))
