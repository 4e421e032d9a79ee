"""Check Grid Engine requests, and filter queues and hosts, with no scheduler at hand."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sgeexpr.causes import Answer, Cause, why
    from sgeexpr.changes import Change, Difference, Impact, diff
    from sgeexpr.checking import Report, Step, Suggestion, Verdict, can_run, check
    from sgeexpr.cluster import Cluster, SubmittedJob
    from sgeexpr.commands.records import records
    from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Span, Word
    from sgeexpr.errors import DumpError, Error, ExpressionError, RequestError
    from sgeexpr.health import doctor
    from sgeexpr.lint import lint_request, lint_script
    from sgeexpr.matching.site_resources import BookedMemory
    from sgeexpr.model import (
        Access,
        AccessList,
        Calendar,
        Complex,
        Complexes,
        Fact,
        Host,
        Instance,
        Job,
        ParallelEnvironment,
        Project,
        Queue,
        QueueSummary,
        QuotaRule,
        QuotaSet,
        Reservation,
    )
    from sgeexpr.model.dialect import Dialect
    from sgeexpr.request import Option, ParallelRequest, QueueRequest, Request, ResourceRequest, TaskRange
    from sgeexpr.sizing.description import Description, describe
    from sgeexpr.sizing.totals import Needs, needs
    from sgeexpr.values import parse_size, parse_time
    from sgeexpr.wildcard import Expression, matches

__version__ = "0.1.0"
__all__ = [
    "Access",
    "AccessList",
    "Answer",
    "BookedMemory",
    "Calendar",
    "Cause",
    "Change",
    "Cluster",
    "Complex",
    "Complexes",
    "Description",
    "Diagnostic",
    "Dialect",
    "Difference",
    "DumpError",
    "Error",
    "Expression",
    "ExpressionError",
    "Fact",
    "Fix",
    "Host",
    "Impact",
    "Instance",
    "Job",
    "Needs",
    "Option",
    "ParallelEnvironment",
    "ParallelRequest",
    "Project",
    "Queue",
    "QueueRequest",
    "QueueSummary",
    "QuotaRule",
    "QuotaSet",
    "Report",
    "Request",
    "RequestError",
    "Reservation",
    "ResourceRequest",
    "Severity",
    "Span",
    "Step",
    "SubmittedJob",
    "Suggestion",
    "TaskRange",
    "Verdict",
    "Word",
    "can_run",
    "check",
    "describe",
    "diff",
    "doctor",
    "lint_request",
    "lint_script",
    "matches",
    "needs",
    "parse_size",
    "parse_time",
    "records",
    "why",
]

# Loaded on first use, so that each command pays only for what it needs.
_HOMES = {
    "causes": ("Answer", "Cause", "why"),
    "changes": ("Change", "Difference", "Impact", "diff"),
    "checking": ("Report", "Step", "Suggestion", "Verdict", "can_run", "check"),
    "cluster": ("Cluster", "SubmittedJob"),
    "model": (
        *("Access", "AccessList", "Calendar", "Complex", "Complexes", "Fact", "Host", "Instance", "Job"),
        *("ParallelEnvironment", "Project", "Queue", "QueueSummary", "QuotaRule", "QuotaSet", "Reservation"),
    ),
    "model.dialect": ("Dialect",),
    "common.diagnostics": ("Diagnostic", "Fix", "Severity", "Span", "Word"),
    "errors": ("DumpError", "Error", "ExpressionError", "RequestError"),
    "health": ("doctor",),
    "lint": ("lint_request", "lint_script"),
    "request": ("Option", "ParallelRequest", "QueueRequest", "Request", "ResourceRequest", "TaskRange"),
    "commands.records": ("records",),
    "matching.site_resources": ("BookedMemory",),
    "sizing.description": ("Description", "describe"),
    "sizing.totals": ("Needs", "needs"),
    "values": ("parse_size", "parse_time"),
    "wildcard": ("Expression", "matches"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
