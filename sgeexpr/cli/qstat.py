"""Show queue instances (-f, -F), the cluster queues' totals (-g c) or jobs, as qstat does.

Jobs are your own unless -u names others, or the dump is only a list of jobs.
SGE_LONG_QNAMES sets the width of queue names.
"""

import getpass
from argparse import ArgumentParser, Namespace

from sgeexpr.cli.answers import show_answer
from sgeexpr.cli.common import add_cluster, required_cluster
from sgeexpr.commands import job_list, qstat
from sgeexpr.common.output import add_format

WORDS = (
    "[-f] [-F [NAMES]] [-explain aAcE] [-g c] [-ne] [-u USERS] "
    "[-l RESOURCES] [-q QUEUES] [-pe PES] [-U USERS] [-qs STATES]"
)
EXAMPLE = "sgeexpr qstat --cluster example -F gpu,h_vmem -q 'gpu.q@@gpu_big' -u '*'"


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    options = qstat.GRAMMAR.read(args.words)
    return show_answer(qstat.answer(options, required_cluster(args), _user(), job_list.wanted_width()), args)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # an account with no name
        return ""
