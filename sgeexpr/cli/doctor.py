"""Find mistakes in a cluster's own configuration: its queues, hosts, groups, PEs and quota rules.

Notes do not affect the exit status. A check that needs more than the dump shows is left out.
"""

from argparse import ArgumentParser, Namespace

from sgeexpr import __version__
from sgeexpr.cli.common import add_cluster, cluster_names, required_cluster
from sgeexpr.codes import catalogue
from sgeexpr.codes.dumps import UNREADABLE
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.common.linting import Linter
from sgeexpr.common.output import remark
from sgeexpr.errors import DumpError
from sgeexpr.health import doctor
from sgeexpr.model import Fact
from sgeexpr.readers import Live, Part

EXAMPLE = """
sgeexpr doctor --cluster live
sgeexpr doctor --cluster example --ignore SGE606
sgeexpr doctor --format sarif dump/
"""
_LINTER = Linter("sgeexpr", __version__, catalogue)
_NEEDED = (Fact.QUEUES, Fact.HOSTS, Fact.COMPLEXES, Fact.HOST_GROUPS, Fact.PES, Fact.QUOTAS)
_TAKE_A_SNAPSHOT = "`sgeexpr snapshot DIR` on a login node saves all that is needed"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="DUMP", help="the same as --cluster DUMP")
    add_cluster(parser)
    _LINTER.add_options(parser)


def run(args: Namespace) -> int:
    args.cluster = [*(args.cluster or ()), *args.paths]
    cluster = required_cluster(args, Live(Part.SETTINGS | Part.QUEUES))
    if not (any(cluster.objects.values()) or cluster.exec_hosts or cluster.quota_sets):
        message = f"{listing(cluster_names(args))}: found no configuration to check"
        raise DumpError(UNREADABLE(message, fix=_TAKE_A_SNAPSHOT))
    queues = len({each.queue.name for each in cluster.instances})
    subject = f"{counted(queues, 'queue')} and {counted(len(cluster.exec_hosts), 'host')}"
    status = _LINTER.report(doctor(cluster), args, subject, file=cluster_names(args)[0])
    if lacking := [fact.description for fact in _NEEDED if fact in cluster.missing]:
        remark(f"not all could be checked: the dump lacks some or all of {listing(lacking, 6)}")
        remark(_TAKE_A_SNAPSHOT)
    return status
