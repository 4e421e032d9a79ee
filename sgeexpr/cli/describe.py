"""Say how a cluster asks for cores, memory, GPUs and time, and print a script header that works on it."""

from argparse import ArgumentParser, Namespace

from sgeexpr.cli.common import add_cluster, add_user, required_cluster
from sgeexpr.common.output import FINE, add_format, show, show_json
from sgeexpr.sizing.description import describe

EXAMPLE = """
sgeexpr describe --cluster live
sgeexpr describe --cluster example --user bob
"""


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_user(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    description = describe(required_cluster(args), user=args.user, groups=args.groups)
    if args.format == "json":
        show_json(description.to_dict())
    else:
        show(str(description))
    return FINE
