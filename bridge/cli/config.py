"""Draft a cluster's site file, and write the HTCondor configuration that replaces its queues.

With none of --output, --host, --central-manager and --ads, the site file is printed. What the
configuration does not carry over goes to standard error.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.cli.common import (
    add_site,
    add_strict,
    inputs_of,
    optional_site,
    show_account,
    status_of,
    write_files,
)
from sgeexpr.cli.common import add_cluster, required_cluster
from sgeexpr.common.output import FINE, MISUSE, add_format, show, show_json

if TYPE_CHECKING:
    from bridge.site import Site
    from sgeexpr import Cluster

EXAMPLE = """
sge2condor config --cluster example > site.toml
sge2condor config --cluster example --site site.toml --output condor
sge2condor config --cluster example --ads queues > queues.ads
"""


def configure(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--output", metavar="DIR", help="write the site file and all configuration files there")
    what.add_argument("--host", metavar="NAME", help="print one execution host's whole configuration")
    what.add_argument(
        "--central-manager", action="store_true", help="print the central manager's configuration"
    )
    what.add_argument(
        "--ads",
        choices=("slots", "queues"),
        help="print the slot ads that the hosts would advertise, or one ad for each queue instance",
    )
    parser.add_argument(
        "--installed-at",
        metavar="DIR",
        help="where the hosts will find the folder of --output; default: the same path as here",
    )
    parser.add_argument("--force", action="store_true", help="let --output replace files")
    add_cluster(parser)
    add_site(parser)
    add_strict(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    from bridge import Site
    from bridge.pool.unmapped_policy import gaps

    cluster = required_cluster(args)
    given = optional_site(args, cluster)
    if args.ads:
        _show_ads(cluster, given, args)
        return FINE
    site = Site.draft(cluster, given)
    files, account = _files(cluster, site, args), gaps(cluster, site)
    if args.output and not write_files(files, Path(args.output), args.force, inputs_of(args)):
        return MISUSE
    if args.format == "json":
        show_json({"files": files, "account": [entry.to_dict() for entry in account]})
    else:
        show(
            f"wrote {len(files)} files in {args.output}" if args.output else "".join(files.values()).rstrip()
        )
        show_account(account, args)
    return status_of(account, args)


def _files(cluster: Cluster, site: Site, args: Namespace) -> dict[str, str]:
    from bridge.pool import files
    from bridge.pool.hosts import Setups

    if args.output:
        written = files.config_files(cluster, site, args.installed_at or Path(args.output).absolute())
        if args.site and Path(args.site).resolve() == Path(args.output, files.SITE_FILE).resolve():
            del written[files.SITE_FILE]  # it has its author's comments
        return written
    if args.central_manager:
        return {files.CENTRAL_MANAGER: files.central_manager_file(cluster, site)}
    if args.host is None:
        return {files.SITE_FILE: site.to_toml()}
    name = _host_name(cluster, args)
    return {
        files.host_path(name): files.host_file(cluster, Setups(cluster, site).of(cluster.exec_hosts[name]))
    }


def _host_name(cluster: Cluster, args: Namespace) -> str:
    from sgeexpr.common.diagnostics import Word, did_you_mean
    from sgeexpr.surface import canonical_host, known_host_names

    name = canonical_host(args.host, cluster) or ""
    if name not in cluster.exec_hosts:
        advice = did_you_mean(Word.of(args.host), known_host_names(cluster))
        args.parser.error(
            f"the cluster has no execution host {args.host!r}" + (f"; {advice}" if advice else "")
        )
    return name


def _show_ads(cluster: Cluster, site: Site | None, args: Namespace) -> None:
    from bridge import queue_ads, slot_ads
    from classad import write_ads

    ads = queue_ads(cluster) if args.ads == "queues" else slot_ads(cluster, site)
    text = "".join(write_ads(ads, "json" if args.format == "json" else "long"))
    show(text.removesuffix("\n") or ("[]" if args.format == "json" else ""))
