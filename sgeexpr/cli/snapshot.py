"""Save a dump of the cluster that this host belongs to.

Runs qconf, qselect, qstat, qhost, qquota and qrstat, which change nothing and need no privileges. An earlier
snapshot in DIR is replaced only once the new one is complete.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from sgeexpr import snapshot
from sgeexpr.common.output import FINE, add_format, remark, show, show_diagnostics, show_json
from sgeexpr.common.runner import DEFAULT_TIMEOUT
from sgeexpr.model import Fact

EXAMPLE = """
sgeexpr snapshot ~/cluster
sgeexpr check --cluster ~/cluster job.sh
"""

_LONGEST_TIMEOUT = 86400


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", help="a new folder or an earlier snapshot; - prints the dump"
    )
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the time limit for each Grid Engine command (default: %(default)g)",
    )
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    add_format(parser)


def run(args: Namespace) -> int:
    progress = None if args.quiet else remark
    if args.folder == "-":
        if args.format == "json":
            args.parser.error("a dump on standard output is text; --format json is for the summary")
        show(snapshot.take(args.timeout, progress).removesuffix("\n"))
        return FINE
    saved = snapshot.save(Path(args.folder), args.timeout, progress)
    show_diagnostics(saved.diagnostics)
    missing = [fact.description for fact in Fact if fact in saved.missing]
    counts = {"hosts": len(saved.exec_hosts), "instances": len(saved.instances), "jobs": len(saved.jobs)}
    if args.format == "json":
        show_json({"folder": args.folder, **counts, "missing": missing})
        return FINE
    show(f"saved {args.folder} (" + ", ".join(f"{name}: {count}" for name, count in counts.items()) + ")")
    if missing:
        remark(f"not in it, or only in part: {', '.join(missing)}")
    return FINE


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected seconds, above 0 and up to {_LONGEST_TIMEOUT}")
