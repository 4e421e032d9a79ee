"""Running the checks."""

import os

from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.common.diagnostics.suppression import unsuppressed
from sgeexpr.conditions import Demands, resolve
from sgeexpr.lint import amounts, layout, ordering, patterns, quoting, spelling
from sgeexpr.lint.causes import merged
from sgeexpr.model import Configuration
from sgeexpr.request import Request

_CHECKS = [
    check for topic in (amounts, spelling, ordering, patterns, quoting, layout) for check in topic.CHECKS
]


def findings(demands: Demands, configuration: Configuration | None) -> list[Diagnostic]:
    """Warnings and notes, beyond `demands.diagnostics`."""
    return [finding for check in _CHECKS for finding in check(demands, configuration)]


def lint_request(request: Request) -> tuple[Diagnostic, ...]:
    """All that can be said against a request with no cluster, less what its comments switch off."""
    demands = resolve(request)
    return merged(unsuppressed([*demands.diagnostics, *findings(demands, None)], request.source))


def lint_script(path: str | os.PathLike[str]) -> tuple[Diagnostic, ...]:
    """The findings of `sgeexpr lint PATH`."""
    return lint_request(Request.from_script(path))
