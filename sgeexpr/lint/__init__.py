"""Likely mistakes in a request that Grid Engine itself does not point out.

Each topic is a module whose `CHECKS` take the resolved request and the configuration, if there is one.
"""

from sgeexpr.common.diagnostics.suppression import unsuppressed
from sgeexpr.lint.run import findings, lint_request, lint_script, merged

__all__ = ["findings", "lint_request", "lint_script", "merged", "unsuppressed"]
