"""Likely mistakes in a request that Grid Engine itself does not point out.

`jobs` finds the jobs of a file, and `run` puts each to the checks. Each topic is a module whose `CHECKS` take
the resolved request and the configuration, if there is one. `merging` then leaves one finding for each
mistake, with advice from `rewrites`.
"""

from sgeexpr.common.diagnostics.suppression import unsuppressed
from sgeexpr.lint.merging import merged
from sgeexpr.lint.run import findings, lint_request, lint_script

__all__ = ["findings", "lint_request", "lint_script", "merged", "unsuppressed"]
