"""Grid Engine's six commands on HTCondor. Their words reach them untouched, and they print lines."""

import os
import shutil
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence

from bridge.shims import control
from bridge.shims.lines import Line, Refusal
from bridge.shims.qstat import qstat as list_jobs
from bridge.shims.schedd import Schedd
from sgeexpr.common.output import remark, show_data

_VERSION = "SGE 8.1.9"  # programs read the first line of -help to learn which scheduler they are on
_JOBS = """
JOBS are numbers, names or patterns, separated by blanks or commas. NUMBER.FIRST[-LAST[:STEP]] or
`JOB -t RANGE` means some tasks of an array.
"""


class Command:
    """One of the six, with the members that `Program` expects of a subcommand's module."""

    def __init__(self, act: Callable[[Sequence[str], Schedd], Iterable[Line]], example: str, text: str):
        self._act, self.EXAMPLE, self.__doc__ = act, example, text

    def configure(self, parser: ArgumentParser) -> None:
        """Add no options, since any word could be meant for the job."""

    def split(self, words: list[str]) -> tuple[list[str], list[str]]:
        """Leave nothing to argparse, which would take qsub's -h for a request for help."""
        return [], words

    def run(self, args: Namespace) -> int:
        """Carry out the command on this host's pool, print its lines, and return its exit status."""
        if args.scanned[:1] in (["-help"], ["--help"]):
            show_data(f"{_VERSION}\n{self.__doc__}\nexample:\n  {self.EXAMPLE}")
            return 0
        status = 0
        try:
            for line in self._act(args.scanned, Schedd()):
                _show(line)
                if self is qsub:  # under -sync y, the caller reads the job's number long before the end
                    sys.stdout.flush()
                status = status or line.status
        except Refusal as refusal:
            _show(refusal.line)
            return refusal.line.status
        return status


def _show(line: Line) -> None:
    """Print a line without flushing, or `qstat | grep -q` would fail under pipefail."""
    (remark if line.is_error else show_data)(line.text)


def _submit(words: Sequence[str], schedd: Schedd) -> Iterable[Line]:
    """Run qsub. It does not warn of the dump or the site file, since `sge2condor shims` has done so."""
    from bridge import Site
    from bridge.cli.common import unix_groups
    from bridge.shims.qsub import Setting, qsub
    from sgeexpr import Cluster
    from sgeexpr.cli.common import cluster_names, inputs_named

    names, site = cluster_names(Namespace(cluster=None)), os.environ.get("SGE2CONDOR_SITE")
    cluster = Cluster.load(*inputs_named(names)) if names else None
    shim = sys.argv[0] if os.path.basename(sys.argv[0]) == "qsub" else shutil.which("qsub")
    folder = shim and os.path.dirname(os.path.abspath(shim))
    setting = Setting(cluster, Site.load(site) if site else None, unix_groups(None, cluster), folder)
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that -sync y deletes its job
    try:
        yield from qsub(words, schedd, setting)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _report(words: Sequence[str], schedd: Schedd) -> Iterable[Line]:
    from bridge.shims.qacct import qacct

    return qacct(words, schedd)


qsub = Command(
    _submit,
    "qsub -cwd -l h_rt=2:00:00 -hold_jid fetch -t 1-24 align.sh",
    """usage: qsub [options] [SCRIPT [ARGUMENT...]]

Submit a job to the HTCondor pool, as Grid Engine's qsub would.

It takes qsub's options from the command line, the script's #$ lines and the sge_request files. With no
SCRIPT it reads one from standard input. $SGEEXPR_CLUSTER names a dump of the old cluster, and
$SGE2CONDOR_SITE a site file. Options that do not carry over are reported on standard error, unless
$SGE2CONDOR_QUIET is set.
""",
)
qstat = Command(
    list_jobs,
    "qstat -u '*' -s r",
    """usage: qstat [options]

List the jobs in the HTCondor pool, as Grid Engine's qstat would.

-u USERS   whose jobs to list; '*' for everyone's; by default your own
-s STATES  only these: p (pending), r (running), s (suspended), z (finished), h (held), hu, hj, hd, ha
-q QUEUES  only jobs that run in these queues, or wait for them
-g d       a line for each pending task of an array
-r         add what each job asks for
-j JOBS    describe these jobs; the status is 1 if none of them is in the queue
-xml       print XML; -ext, -urg and -pri are then accepted, and ignored
""",
)
qacct = Command(
    _report,
    "qacct -j 4711",
    """usage: qacct [options]

Report on finished jobs from HTCondor's history, as Grid Engine's qacct would.

-j [JOB] [-t TASKS]  describe jobs: all, or those with a number or a name
-f FILE              read an accounting file of Grid Engine instead

The other options, which filter and sum, are those of `sgeexpr qacct`, except -l.
""",
)
qdel = Command(
    control.qdel,
    "qdel 4711 4712.3-9 'align*'",
    f"""usage: qdel [-f] [-u USERS] [JOBS]

Delete jobs from the HTCondor pool, as Grid Engine's qdel would.
{_JOBS}""",
)
qhold = Command(
    control.qhold,
    "qhold 4711",
    f"""usage: qhold [-h u] [-u USERS] [JOBS]

Hold jobs in the HTCondor pool, as Grid Engine's qhold would. A running job goes on.
{_JOBS}""",
)
qrls = Command(
    control.qrls,
    "qrls 4711",
    f"""usage: qrls [-h u] [-u USERS] [JOBS]

Release jobs in the HTCondor pool, as Grid Engine's qrls would. It also clears the error state.
{_JOBS}""",
)
