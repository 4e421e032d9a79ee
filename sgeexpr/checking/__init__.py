"""Will this job run?

`admission` finds what qsub refuses. A `situation` lists the `constraints` that narrow the queue instances,
and `allocation` places the job's slots among them. `verdict` decides, as far as `missing_facts` allows, and
heeds `holds`. For a job that does not fit, `conflict` finds the cause, `explanation` puts it in words, and
`suggestions` tries changes to the request.
"""

from sgeexpr.checking.report import Report, Step, Suggestion, Verdict
from sgeexpr.checking.verdict import can_run, check

__all__ = ["Report", "Step", "Suggestion", "Verdict", "can_run", "check"]
