"""Why a job waits, or why it ended as it did.

`selection` finds the jobs that are asked about. `waiting` looks at what keeps a job from the scheduler,
such as a hold. `placement` asks `checking` why there is no room for it, with `running` for the jobs in its
way, and `scheduling_info` reads the scheduler's own reasons where the dump is too small for that.
`finished` and `endings` answer from accounting records.
"""

from sgeexpr.causes.answer import Answer, Cause
from sgeexpr.causes.selection import why

__all__ = ["Answer", "Cause", "why"]
