"""The options that several commands share."""

from __future__ import annotations

import gc
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sgeexpr.common.output import show_diagnostics

if TYPE_CHECKING:
    from sgeexpr.cluster import Cluster
    from sgeexpr.common.diagnostics import Diagnostic
    from sgeexpr.model import Configuration
    from sgeexpr.readers import Input, Live


def add_cluster(parser: ArgumentParser) -> None:
    """Add --cluster and --dialect."""
    parser.add_argument(
        "--cluster",
        action="append",
        metavar="PATH",
        help="a dump (a file, folder or archive), - for standard input, `example` for the bundled cluster, "
        "or `live` to ask this host's Grid Engine; repeat it to combine them; default: $SGEEXPR_CLUSTER",
    )
    add_dialect(parser)


def add_dialect(parser: ArgumentParser) -> None:
    """Add --dialect."""
    parser.add_argument(
        "--dialect",
        choices=("sge", "ocs", "uge"),
        help="whose rules apply: Son of Grid Engine 8.1.9, Open Cluster Scheduler 9, or Univa/Altair; "
        "by default it is recognised from the dump",
    )


def add_user(parser: ArgumentParser) -> None:
    """Add --user and --group."""
    parser.add_argument(
        "--user",
        metavar="NAME",
        help="the user who submits, for access lists and quotas (default: you, with --cluster live)",
    )
    parser.add_argument(
        "--group",
        action="append",
        default=[],
        dest="groups",
        metavar="NAME",
        help="the user's primary Unix group",
    )


def cluster_names(args: Namespace) -> list[str]:
    """What --cluster, or else the environment, names."""
    return args.cluster or [path for path in os.environ.get("SGEEXPR_CLUSTER", "").split(os.pathsep) if path]


def inputs_named(names: list[str], live: Live | None = None) -> list[Input]:
    """The arguments for `Cluster.load`, with `live` and `example` looked up."""
    from sgeexpr.readers import EXAMPLE, Live

    special: dict[str, Input] = {"example": EXAMPLE, "live": live or Live()}
    return [special.get(name, name) for name in names]


def optional_cluster(
    args: Namespace,
    live: Live | None = None,
    needs_status: Callable[[Configuration], bool] | None = None,
    is_needless: Callable[[Diagnostic], bool] = lambda _: False,
) -> Cluster | None:
    """Load the cluster that the options name, if any, and report the files that were skipped.

    `live` says what to ask of a live cluster, and `needs_status` is that of `readers.load`. On a live
    cluster, `args.user` and `args.groups` are filled in with the caller's. A remark on the dump is left
    out if it `is_needless`.
    """
    names = cluster_names(args)
    if not names:
        return None

    from sgeexpr.cluster import Cluster

    if "live" in names and hasattr(args, "groups") and not getattr(args, "job", None):
        _assume_caller(args)
    with _without_collecting_garbage():
        cluster = Cluster.load(*inputs_named(names, live), dialect=args.dialect, needs_status=needs_status)
    show_diagnostics(each for each in cluster.diagnostics if not is_needless(each))
    return cluster


def required_cluster(
    args: Namespace,
    live: Live | None = None,
    needs_status: Callable[[Configuration], bool] | None = None,
    is_needless: Callable[[Diagnostic], bool] = lambda _: False,
) -> Cluster:
    """As `optional_cluster`, but naming none is a misuse."""
    cluster = optional_cluster(args, live, needs_status, is_needless)
    if cluster is None:
        from shutil import which

        parser: ArgumentParser = args.parser
        other = "live" if which("qstat") else "example"
        parser.error(f"name a dump with --cluster PATH or $SGEEXPR_CLUSTER, or try --cluster {other}")
    return cluster


@contextmanager
def _without_collecting_garbage() -> Iterator[None]:
    """A busy cluster is a million objects and no garbage. Looking through them is slow."""
    gc.unfreeze()  # an earlier cluster may be garbage by now
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _assume_caller(args: Namespace) -> None:
    from sgeexpr.readers.live import caller, primary_group

    args.user = args.user or caller() or None
    if not args.groups and args.user and (group := primary_group(args.user)):
        args.groups = [group]
