"""List the queue instances that qmod would act on. Nothing is changed.

-d disable    -sq, -s    suspend      -cq, -c  clear the error state
-e enable     -usq, -us  unsuspend    -rq, -r  reschedule the jobs
"""

from argparse import ArgumentParser, Namespace

from sgeexpr.cli.answers import show_answer
from sgeexpr.cli.common import add_cluster, required_cluster
from sgeexpr.commands import qmod
from sgeexpr.common.output import add_format

WORDS = "[-f] (-d | -e | -cq | -sq | -usq | -rq) QUEUES..."
EXAMPLE = "sgeexpr qmod --cluster example -d 'all.q|long.q@@rack2'"


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    options = qmod.GRAMMAR.read(qmod.with_lists_joined(args.words))
    if not any(option.args for option in options):
        args.parser.error("say what to try, such as -d QUEUE")
    return show_answer(qmod.answer(options, required_cluster(args)), args)
