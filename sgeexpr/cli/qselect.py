"""List the queue instances that meet the options, as qselect does. If none does, say why."""

from argparse import ArgumentParser, Namespace
from functools import partial

from sgeexpr.cli.common import add_cluster, required_cluster
from sgeexpr.common.output import FINDING, FINE, add_format, show_diagnostics, show_json, show_lines
from sgeexpr.matching.filters import QSELECT, Filter, read_options
from sgeexpr.matching.selection import select_instances
from sgeexpr.matching.unmatched import why_none
from sgeexpr.model import Configuration
from sgeexpr.request import Option

WORDS = "[-l RESOURCES] [-q QUEUES] [-pe PES] [-U USERS] [-qs STATES]"
EXAMPLE = "sgeexpr qselect --cluster example -l 'os=rh*&!rh_7*' -q 'all.q@@rack2'"


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    options = read_options(args.words, QSELECT)
    cluster = required_cluster(args, needs_status=partial(_needs_status, options))
    filter = Filter.of(options, cluster)
    instances, diagnostics = select_instances(cluster.index, filter)
    show_diagnostics(diagnostics if diagnostics or instances else list(why_none(cluster.index, filter)))
    if args.format == "json":
        show_json([str(instance) for instance in instances])
    else:
        show_lines(map(str, instances))
    return FINE if instances else FINDING


def _needs_status(options: list[Option], settings: Configuration) -> bool:
    """qselect imagines an empty cluster, except for -qs and for exclusive access."""
    filter = Filter.of(options, settings)
    return filter.states is not None or any(each.complex.is_exclusive for each in filter.resources)
