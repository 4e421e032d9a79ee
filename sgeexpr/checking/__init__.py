"""Will this job run?

`admission` finds what qsub refuses. `constraints` lists what narrows the queue instances, and `allocation`
places the job's slots among them. `verdict` decides, as far as `doubts` allows. `explanation` says why a
job does not fit, and `suggestions` what would.
"""

from sgeexpr.checking.report import Report, Step, Suggestion, Verdict
from sgeexpr.checking.verdict import check

__all__ = ["Report", "Step", "Suggestion", "Verdict", "check"]
