"""Why a valid request gets no submit file."""

from sgeexpr.common.diagnostics import Code, Severity

UNWRITABLE = Code(
    "S2C911",
    Severity.ERROR,
    "cannot be passed to a job",
    "A value holds a NUL character, or a script that has no file of its own is too long to be an argument.",
)
CIRCULAR = Code(
    "S2C912", Severity.ERROR, "jobs wait for each other", "The -hold_jid options of the scripts form a cycle."
)
