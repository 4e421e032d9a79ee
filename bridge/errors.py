"""The exceptions of this package. Like those of `sgeexpr`, each keeps its diagnostics, and pickles."""

import sgeexpr.errors
from sgeexpr.common.diagnostics import Code, Severity

BAD_SITE_FILE = Code(
    "S2C901",
    Severity.ERROR,
    "faulty site file",
    "The site file is not TOML, or holds a key or a value that its version does not have.",
)
UNTRANSLATABLE = Code(
    "S2C902",
    Severity.ERROR,
    "no translation",
    "Nothing that HTCondor can read would mean the same as the request.",
)
UNUSED_ENTRY = Code(
    "S2C903",
    Severity.WARNING,
    "unused entry",
    "The site file maps a name that the cluster does not have. This is a warning: the command goes on.",
)
UNWRITABLE = Code(
    "S2C911",
    Severity.ERROR,
    "cannot be passed to a job",
    "A value holds a NUL character, or a script that has no file of its own is too long to be an argument.",
)
CIRCULAR = Code(
    "S2C912", Severity.ERROR, "jobs wait for each other", "The -hold_jid options of the scripts form a cycle."
)


class Error(sgeexpr.errors.Error):
    """A request that Grid Engine rejects, or other input that cannot be translated."""


class SiteError(Error, ValueError):
    """A site file that cannot be used."""
