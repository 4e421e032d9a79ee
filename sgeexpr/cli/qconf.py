"""Show the configuration as qconf does, or list what -cq and -purge would change. Nothing is changed.

-sq QUEUES, -se HOST, -shgrp GROUP, -sp PE, -su LISTS,    show one object; add l to the option
-sprj PROJECT, -suser USERS, -scal NAME, -sckpt NAME,     (-sql, -sel, ...) to list all their names
-srqs [SETS]
-shgrp_tree GROUP, -shgrp_resolved GROUP                  a group's members
-sc, -sconf, -ssconf                                      complexes and settings
-cq QUEUES                                                the instances that would be cleaned
-purge queue FIELDS QUEUE@HOST                            the settings that would be removed
"""

import os
from argparse import ArgumentParser, Namespace

from sgeexpr.cli.answers import show_answer
from sgeexpr.cli.common import add_cluster, required_cluster
from sgeexpr.commands import qconf
from sgeexpr.common.output import add_format

WORDS = "OPTION..."
EXAMPLE = "sgeexpr qconf --cluster example -sq 'long.q|gpu.q'"


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    options = qconf.GRAMMAR.read(args.words)
    if not options:
        args.parser.error("say what to show, such as -sql or -sq QUEUE")
    wrap = "SGE_SINGLE_LINE" not in os.environ
    cleans = any(option.name == "-cq" for option in options)  # the only option that looks at jobs
    cluster = required_cluster(args, needs_status=lambda _: cleans)
    return show_answer(qconf.answer(options, cluster, wrap), args)
