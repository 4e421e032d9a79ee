"""Report on finished jobs, as qacct does: their summed usage, or with -j each one.

-f FILE            an accounting file of any Grid Engine, or saved `qacct -j` output; may be compressed;
                   - is standard input; default: the one in the dump, or else that of $SGE_ROOT
-j [JOB] [-t TASKS]
                   list jobs: all, or by number or name pattern
-o -g -P -D -A -pe -h -q -slots -ar [VALUE]
                   a row for each owner, group, project, department, account, parallel environment,
                   host, queue, slot count or reservation; with a value, only that one
-b TIME, -e TIME, -d DAYS
                   only jobs that started (with -E, ended) then; TIME is [[CC]YY]MMDDhhmm[.SS]
-l RESOURCES       only jobs that ran in a queue instance that offers these; needs --cluster
-m                 leave out the records of a parallel job's tasks
"""

import os
import time
from argparse import ArgumentParser, Namespace

from sgeexpr import accounting
from sgeexpr.cli.answers import show_answer
from sgeexpr.cli.common import add_cluster, optional_cluster, required_cluster
from sgeexpr.cluster import Cluster
from sgeexpr.commands import qacct
from sgeexpr.common.output import add_format, show_diagnostics
from sgeexpr.readers import Live, Part

WORDS = "[-f FILE] [OPTION...]"
EXAMPLE = "sgeexpr qacct -f accounting.gz -o -q 'all.q|long.q' -d 30"


def configure(parser: ArgumentParser) -> None:
    add_cluster(parser)
    add_format(parser)


def run(args: Namespace) -> int:
    options = qacct.GRAMMAR.read(args.words)
    given = [(option.name, word.text) for option in options for word in option.args]
    needs_cluster = any(name == "-l" or (name == "-q" and "@@" in text) for name, text in given)
    live = Live(Part.SETTINGS)
    cluster = required_cluster(args, live) if needs_cluster else optional_cluster(args, live) or Cluster()
    last = dict(given)
    report, job = lambda found: show_diagnostics([found]), last.get("-j")
    if "-f" not in last and (cluster.accounting_files or cluster.accounting_texts):
        records = cluster.finished(job, report)
    elif path := last.get("-f") or _file_of_the_cell():
        records = accounting.records(path, report, job=job)
    else:
        args.parser.error("name an accounting file with -f FILE")
    return show_answer(qacct.answer(options, cluster, records, time.time()), args)


def _file_of_the_cell() -> str | None:
    root = os.environ.get("SGE_ROOT")
    return root and os.path.join(root, os.environ.get("SGE_CELL", "default"), "common", "accounting")
