"""The `classad` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

from collections.abc import Sequence

from classad import __version__
from classad.errors import ClassAdException
from sgeexpr.common.program import Program

PROGRAM = Program(
    name="classad",
    version=__version__,
    description="Evaluate, query and match HTCondor's ClassAds.",
    example="classad eval -quiet 'Memory = 2048' 'Memory / 1024 >= 2'",
    package=__name__,
    commands={
        "eval": "evaluate expressions, as classad_eval does",
        "query": "list the ads that meet a constraint, as condor_status and condor_q do",
        "match": "list the slots that match a job",
        "analyze": "say why a job matches no slot, and what would change that",
        "convert": "write ads in another format",
        "format": "lay out a long expression over several lines",
        "lint": "find mistakes in submit files, configuration and ads",
        "policy": "say whether a job would be held, released, removed or evicted",
    },
    error=ClassAdException,
)


def main(argv: Sequence[str] | None = None) -> int:
    return PROGRAM.main(argv)
