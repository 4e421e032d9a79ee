"""Verify jobs inside qsub: refuse those that can never run, and say why.

This command speaks Grid Engine's JSV protocol on standard input and output. If the
dump cannot be read, the check takes too long, or anything else goes wrong, it
accepts the job and logs the reason.
"""

from __future__ import annotations

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stderr
from pathlib import Path

from sgeexpr.cli.common import add_cluster, optional_cluster
from sgeexpr.common.files import refuse_to_replace, standard_input, write_atomically
from sgeexpr.common.output import FINE, remark
from sgeexpr.jsv.protocol import converse, lines_of
from sgeexpr.jsv.verifier import DEADLINE_SECONDS, MAX_AGE_HOURS, Verifier

EXAMPLE = """
sgeexpr jsv --cluster /srv/dump --install ./verify
qsub -jsv ./verify job.sh
"""
_SCRIPT = """\
#!/bin/sh
# Written by `sgeexpr jsv --install`. Grid Engine takes anything on standard error for a failure.
{command} 2>/dev/null && exit

# Python could not be started here, so every job is accepted.
state=idle
while IFS= read -r line; do
    case $state:$line in
        idle:START) state=job; echo STARTED ;;
        job:BEGIN) state=idle; echo 'LOG WARNING sgeexpr could not be started'; echo 'RESULT STATE ACCEPT' ;;
        idle:QUIT) exit 0 ;;
    esac
done
"""


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    parser.add_argument("--warn-only", action="store_true", help="log the reason, but accept the job")
    parser.add_argument(
        "--max-age",
        type=float,
        default=MAX_AGE_HOURS,
        metavar="HOURS",
        help="only warn once the dump is older than this (default: %(default)g)",
    )
    parser.add_argument(
        "--deadline",
        type=float,
        default=DEADLINE_SECONDS,
        metavar="SECONDS",
        help="accept a job whose check takes longer than this (default: %(default)g)",
    )
    parser.add_argument(
        "--install",
        type=Path,
        metavar="FILE",
        help="write a script that runs this command, for `qsub -jsv FILE`, which passes no arguments",
    )


def run(args: Namespace) -> int:
    if "-" in (args.cluster or ()):
        args.parser.error("standard input carries the protocol, so it cannot hold the dump")
    if not (0 < args.deadline < 3600 and args.max_age >= 0):
        args.parser.error("--deadline is between 0 and 3600 seconds, and --max-age is not negative")
    if args.install:
        return _install(args)
    # Grid Engine takes any remark on standard error for a failure.
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):
        verifier = Verifier(
            lambda: optional_cluster(args),
            warn_only=args.warn_only,
            deadline=args.deadline,
            max_age_hours=args.max_age,
        )
        for reply in converse(lines_of(standard_input().fileno()), verifier):
            print(reply, flush=True)
    return FINE


def _install(args: Namespace) -> int:
    if not args.cluster:
        args.parser.error("--install needs --cluster: the script cannot count on each user's environment")
    optional_cluster(args)  # a dump that cannot be read is better found now
    refuse_to_replace([args.install], args.cluster)
    write_atomically(args.install, os.fsencode(_SCRIPT.format(command=shlex.join(_command(args)))))
    args.install.chmod(0o755)
    remark(f"wrote {args.install}; try: qsub -jsv {shlex.quote(str(args.install.absolute()))} job.sh")
    return FINE


def _command(args: Namespace) -> list[str]:
    """The script's command. With -I, Python ignores the user's PYTHON variables, packages and folder."""
    # sgeexpr or its dependencies may be installed in just such a place.
    folders = (os.path.abspath(folder) for folder in [*sys.path[1:], str(Path(__file__).parents[2])])
    elsewhere = list(
        dict.fromkeys(each for each in folders if not each.startswith((sys.prefix, sys.base_prefix)))
    )
    start = f"import sys; sys.path += {elsewhere!r}; from sgeexpr.cli import main; sys.exit(main())"
    words = [sys.executable, "-I", "-c", start, "jsv", *["--warn-only"] * args.warn_only]
    words += ["--max-age", str(args.max_age), "--deadline", str(args.deadline)]
    words += ["--dialect", args.dialect] if args.dialect else []
    for name in args.cluster:
        words += ["--cluster", name if name in ("example", "live") else os.path.abspath(name)]
    return words
