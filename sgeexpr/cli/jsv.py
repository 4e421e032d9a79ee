"""Verify jobs inside qsub: turn away those that can never run, and say why.

Speaks Grid Engine's JSV protocol on standard input and output. If the dump
cannot be read, or anything else goes wrong, the job is accepted and the
reason is logged.
"""

from __future__ import annotations

import io
import os
import shlex
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from sgeexpr.cli.common import add_cluster, optional_cluster
from sgeexpr.common.files import standard_input, write_atomically
from sgeexpr.common.output import FINE, remark

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster

EXAMPLE = """
sgeexpr jsv --cluster /srv/dump --install ./verify
qsub -jsv ./verify job.sh
"""
RELOAD_SECONDS = 300  # the master keeps one verifier running, while the dump is renewed


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    parser.add_argument("--warn-only", action="store_true", help="log the reason, but accept the job")
    parser.add_argument(
        "--install",
        type=Path,
        metavar="FILE",
        help="write a script that runs this command, for `qsub -jsv FILE`, which passes no arguments",
    )


def run(args: Namespace) -> int:
    if "-" in (args.cluster or ()):
        args.parser.error("standard input carries the protocol, so it cannot hold the dump")
    if args.install:
        return _install(args)

    from sgeexpr.jsv import converse

    lines = (line.decode("utf-8", "surrogateescape") for line in standard_input())
    with redirect_stderr(io.StringIO()):  # Grid Engine takes any remark there for a failure
        for reply in converse(lines, _fresh_cluster(args), reject=not args.warn_only):
            print(reply, flush=True)
    return FINE


def _fresh_cluster(args: Namespace) -> Callable[[], Cluster | None]:
    load = lru_cache(maxsize=1)(lambda _period: optional_cluster(args))
    return lambda: load(time.monotonic() // RELOAD_SECONDS)


def _install(args: Namespace) -> int:
    if not args.cluster:
        args.parser.error("--install needs --cluster: the script cannot count on each user's environment")
    optional_cluster(args)  # a dump that cannot be read is better found now
    # -P: a user's working folder must not lend us its modules.
    command = [sys.executable, "-P", "-m", "sgeexpr", "jsv", *["--warn-only"] * args.warn_only]
    for path in args.cluster or ():
        command += ["--cluster", path if path in ("example", "live") else os.path.abspath(path)]
    write_atomically(args.install, os.fsencode(f"#!/bin/sh\nexec {shlex.join(command)}\n"))
    args.install.chmod(0o755)
    remark(f"wrote {args.install}; try: qsub -jsv {shlex.quote(str(args.install.absolute()))} job.sh")
    return FINE
