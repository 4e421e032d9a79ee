"""Will this job run?

`admission` finds what qsub refuses. A `situation` lists the `constraints` that narrow the queue instances,
and `allocation` places the job's slots among them. `verdict` decides, as far as `doubts` allows, and heeds
`holds`. A job that does not fit goes to `failure`: `conflict` finds why, `explanation` words it with the
`supply`, and `suggestions` tries `changes`.
"""

from sgeexpr.checking.report import Report, Step, Suggestion, Verdict
from sgeexpr.checking.verdict import check

__all__ = ["Report", "Step", "Suggestion", "Verdict", "check"]
