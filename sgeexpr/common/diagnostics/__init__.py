"""Problems in a user's input: what they are, where they stand, and how they are shown."""

from sgeexpr.common.diagnostics.diagnostic import (
    Code,
    Diagnostic,
    Fix,
    Severity,
    did_you_mean,
    in_order,
    note_if,
)
from sgeexpr.common.diagnostics.spans import Source, Span, Word

__all__ = [
    "Code",
    "Diagnostic",
    "Fix",
    "Severity",
    "Source",
    "Span",
    "Word",
    "did_you_mean",
    "in_order",
    "note_if",
]
