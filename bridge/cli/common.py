"""The options and the output that the subcommands share."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sgeexpr.cli.common import add_cluster, add_user
from sgeexpr.cli.requests import add_request
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.common.files import standard_input, write_atomically
from sgeexpr.common.output import FINDING, FINE, add_format, remark, show_diagnostics, show_json

if TYPE_CHECKING:
    from bridge.account import Entry
    from bridge.errors import Error
    from bridge.site import Site
    from sgeexpr import Cluster


def add_site(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--site", metavar="FILE", help="a site file, or - for standard input; default: $SGE2CONDOR_SITE"
    )


def optional_site(args: Namespace, cluster: Cluster | None) -> Site | None:
    path = args.site or os.environ.get("SGE2CONDOR_SITE")
    if not path:
        return None

    from bridge.site import Site
    from bridge.site.checks import unused_entries

    site = Site.parse(standard_input().read(), "<stdin>") if path == "-" else Site.load(path)
    if cluster:
        show_diagnostics(unused_entries(site, cluster))
    return site


def add_strict(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail if anything is approximated or dropped")


def add_translation(parser: ArgumentParser) -> None:
    """The options of a command that translates a request."""
    for add in (add_cluster, add_site, add_user, add_strict, add_request, add_format):
        add(parser)


def refuse(error: Error, result: str, args: Namespace) -> int:
    """Say why there is no `result`. A faulty site file is misuse, and no finding about the request."""
    from bridge.errors import SiteError

    if isinstance(error, SiteError):
        raise error
    show_diagnostics(error.diagnostics)
    if args.format == "json":
        show_json({result: None, "diagnostics": [each.to_dict() for each in error.diagnostics]})
    return FINDING


def account_fields(account: Sequence[Entry]) -> dict[str, object]:
    return {
        "account": [entry.to_dict() for entry in account],
        "losses": [entry.to_dict() for entry in account if entry.is_loss],
    }


def show_account(account: Iterable[Entry]) -> None:
    sys.stdout.flush()
    for entry in account:
        remark(str(entry).replace("\n", "\\n"))


def status_of(account: Iterable[Entry], args: Namespace) -> int:
    return FINDING if args.strict and any(entry.is_loss for entry in account) else FINE


def write_files(files: Mapping[str, str], folder: Path, force: bool) -> bool:
    """Nothing is written if that would change a file unasked."""
    contents = {folder / name: text.encode("utf-8", "surrogateescape") for name, text in files.items()}
    changed = {
        path: data for path, data in contents.items() if not path.exists() or path.read_bytes() != data
    }
    if not force and (existing := [path for path in changed if path.exists()]):
        remark(
            f"sge2condor: nothing was written, since {listing(existing)} would be replaced; --force allows it"
        )
        return False
    for path, data in changed.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    return True
