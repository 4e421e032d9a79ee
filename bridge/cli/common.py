"""The options and the output that the subcommands share."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sgeexpr.cli.output import FINDING, FINE, remark

if TYPE_CHECKING:
    from bridge.account import Entry
    from bridge.site import Site


def add_site(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--site", metavar="FILE", help="a site file, or - for standard input; default: $SGE2CONDOR_SITE"
    )


def optional_site(args: Namespace) -> Site | None:
    path = args.site or os.environ.get("SGE2CONDOR_SITE")
    if not path:
        return None

    from bridge.site import Site

    return Site.parse(sys.stdin.buffer.read(), "<stdin>") if path == "-" else Site.load(path)


def add_strict(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail if anything is approximated or dropped")


def show_account(account: Iterable[Entry]) -> None:
    sys.stdout.flush()
    for entry in account:
        remark(str(entry).replace("\n", "\\n"))


def status_of(account: Iterable[Entry], args: Namespace) -> int:
    return FINDING if args.strict and any(entry.is_loss for entry in account) else FINE
