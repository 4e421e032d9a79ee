"""List hosts with their load, and with -F or -q their resources or queues, as qhost does."""

from argparse import ArgumentParser, Namespace

from sgeexpr.cli.answers import show_answer
from sgeexpr.cli.common import add_cluster, required_cluster
from sgeexpr.commands import qhost
from sgeexpr.common.output import add_format

WORDS = "[-l RESOURCES] [-h HOSTS] [-F [NAMES]] [-q] [-ncb]"
EXAMPLE = "sgeexpr qhost --cluster example -l 'gpu_model=A100*' -F gpu -q"


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    options = qhost.GRAMMAR.read(args.words)
    return show_answer(qhost.answer(options, required_cluster(args)), args)
