"""The `sge2condor` command. Each subcommand is a module, except the six that `gridengine` holds."""

from collections.abc import Sequence

from bridge.installation import SHIMS
from sgeexpr import Error, __version__
from sgeexpr.common.program import Program

PROGRAM = Program(
    name="sge2condor",
    version=__version__,
    description="Translate Grid Engine requests, scripts and clusters for HTCondor.",
    example="sge2condor requirements -pe smp 4 -l 'h_vmem=2G,arch=lx*,h=!oak7'",
    package=__name__,
    commands={
        "requirements": "print a request as a ClassAd constraint",
        "submit": "turn a job script into a submit file",
        "config": "draft the site file, and write HTCondor's configuration for a cluster",
        "audit": "compare where jobs would run before and after the move",
        "shims": "write qsub, qstat and the other commands below into a folder",
        "qsub": "submit a Grid Engine job to the HTCondor pool",
        "qstat": "list the pool's jobs as Grid Engine would",
        "qdel": "delete jobs from the pool",
        "qacct": "report on the pool's finished jobs",
        "qhold": "hold jobs in the pool",
        "qrls": "release jobs in the pool",
    },
    error=Error,
    homes=dict.fromkeys(SHIMS, "gridengine"),
)


def main(argv: Sequence[str] | None = None) -> int:
    return PROGRAM.main(argv)
