"""The options that several commands share."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sgeexpr.common.output import show_diagnostics

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster


def add_cluster(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cluster",
        action="append",
        metavar="PATH",
        help="a dump (file, folder or archive; may be repeated), - for standard input, `example`, "
        "or `live` to ask this host's Grid Engine; default: $SGEEXPR_CLUSTER",
    )


def add_user(parser: ArgumentParser) -> None:
    parser.add_argument("--user", metavar="NAME", help="who submits, for access lists and quotas")
    parser.add_argument(
        "--group", action="append", default=[], dest="groups", metavar="NAME", help="the user's Unix group"
    )


def optional_cluster(args: Namespace) -> Cluster | None:
    """The cluster that --cluster or the environment names. Files that were skipped are reported."""
    paths = args.cluster or [path for path in os.environ.get("SGEEXPR_CLUSTER", "").split(os.pathsep) if path]
    if not paths:
        return None

    from sgeexpr.cluster import Cluster

    if paths == ["example"]:
        return Cluster.example()
    cluster = Cluster.live() if paths == ["live"] else Cluster.load(*paths)
    show_diagnostics(cluster.diagnostics)
    return cluster


def required_cluster(args: Namespace) -> Cluster:
    cluster = optional_cluster(args)
    if cluster is None:
        parser: ArgumentParser = args.parser
        parser.error("name a dump with --cluster PATH or $SGEEXPR_CLUSTER, or try --cluster example")
    return cluster
