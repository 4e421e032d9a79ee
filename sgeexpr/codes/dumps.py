"""Findings about a cluster dump."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

UNREADABLE = Code(
    "SGE501",
    Severity.ERROR,
    "The dump cannot be read",
    "A path does not exist or may not be read, an archive is damaged or past a size limit, or nothing "
    "in the dump describes a cluster. `sgeexpr snapshot DIR` on a login node saves a complete dump.",
)
SKIPPED = Code(
    "SGE502",
    Severity.WARNING,
    "Part of the dump was skipped",
    "A file, or some lines of one, is not the output of any Grid Engine command that sgeexpr knows. "
    "The answer rests on the remainder.",
)
CUT_SHORT = Code(
    "SGE503",
    Severity.WARNING,
    "A file is cut short",
    "A listing or an object ends before its last part. What came before the cut is used, and the rest "
    "counts as unknown. Save that command's output again.",
)
BAD_FIELD = Code(
    "SGE504",
    Severity.WARNING,
    "A field of the dump makes no sense",
    "Grid Engine would not have printed this value, so the file was probably edited or damaged. "
    "The value is left out.",
)
CONFLICT = Code(
    "SGE505",
    Severity.WARNING,
    "The dump contradicts itself",
    "An object is given twice with different fields, in which case the later one holds, or host groups "
    "contain each other. Files from different days or clusters may be mixed.",
)
CUT_NAME = Code(
    "SGE506",
    Severity.WARNING,
    "A listing cut a name short",
    "Plain `qstat` prints only 30 characters of a queue instance's name, and nothing else in the dump "
    "tells which host is meant. Use `qstat -xml`, or set `SGE_LONG_QNAMES=-1`.",
)
NEWER_FORMAT = Code(
    "SGE507",
    Severity.ERROR,
    "The snapshot is from a newer release",
    "The snapshot's format version is one that this release does not know. Upgrade sgeexpr, or take "
    "the snapshot again with this release.",
)
BAD_DESCRIPTION = Code(
    "SGE508",
    Severity.ERROR,
    "The dict does not describe a cluster",
    "`Cluster.from_dict` met an unknown key, a value of the wrong type, or a name that is not defined. "
    "The message gives the path to it.",
)
COMMAND_FAILED = Code(
    "SGE509",
    Severity.ERROR,
    "A Grid Engine command failed",
    "Taking a snapshot needs `qconf`, `qstat` and `qselect` on the PATH, and a qmaster that answers in time. "
    "Run it on a login node, after sourcing the cell's `settings.sh`.",
)
NOT_A_SNAPSHOT = Code(
    "SGE510",
    Severity.ERROR,
    "The folder is not a snapshot",
    "`sgeexpr snapshot` writes only into a new folder, an empty one, or that of an earlier snapshot. "
    "Anywhere else it might overwrite a file, or other files would be read as a part of the snapshot.",
)
