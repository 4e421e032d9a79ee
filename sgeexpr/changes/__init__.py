"""What a change to a cluster does, as `sgeexpr diff` reports it.

`settings` compares the two configurations. `workload` gathers the requests to try, and `impact` places each
of them on both clusters. `difference` holds the result.
"""

from sgeexpr.changes.difference import Difference, diff
from sgeexpr.changes.impact import Impact
from sgeexpr.changes.settings import Change

__all__ = ["Change", "Difference", "Impact", "diff"]
