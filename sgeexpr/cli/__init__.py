"""The `sgeexpr` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

from collections.abc import Sequence

from sgeexpr import __version__
from sgeexpr.common.program import Program
from sgeexpr.errors import Error

PROGRAM = Program(
    name="sgeexpr",
    version=__version__,
    description="Check Grid Engine requests, and filter queues and hosts, with no scheduler at hand.",
    example="sgeexpr check --cluster example -pe smp 16 -l h_vmem=64G",
    package=__name__,
    commands={
        "why": "say why a job waits, or why it failed, and what to do",
        "check": "say whether a job will run, and if not, why not and what to change",
        "describe": "say how a cluster asks for cores, memory, GPUs and time",
        "lint": "find mistakes in job scripts",
        "doctor": "find mistakes in a cluster's own configuration",
        "diff": "say what a change to a cluster would do, and to whom",
        "match": "test values against a wildcard expression",
        "explain": "put an expression or a finding's code into words",
        "qselect": "list queue instances, as qselect does",
        "qhost": "list hosts, as qhost does",
        "qstat": "show jobs and queues, as qstat does",
        "qacct": "report on finished jobs, as qacct does",
        "qconf": "show the configuration, as qconf does",
        "qmod": "list what qmod would change",
        "snapshot": "save a dump of the cluster that this host belongs to",
        "jsv": "turn away hopeless jobs inside qsub",
    },
    error=Error,
)


def main(argv: Sequence[str] | None = None) -> int:
    return PROGRAM.main(argv)
