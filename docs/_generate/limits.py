"""The page of limits, from the constants that enforce them."""

from pkgutil import resolve_name

INTRODUCTION = """\
# Limits

Input that passes a limit gets a quick refusal that names it. In a ClassAd evaluation the result is `error`
instead, and `classad.lastError()` names the limit. Each is a constant in the module given.

No command in a configuration or submit file is ever run, and no XML entity is expanded. Archives are
read in memory, so a member's path cannot reach the disk. `include` in a configuration or submit file and
`-@` in a job script do read the files that they name. Wildcard matching does not backtrack exponentially,
and slot and task ranges are never expanded, so neither needs a limit.
"""
LIMITS = {
    "Requests": {
        "sgeexpr.wildcard.parser:MAX_EXPRESSION_BYTES": "Bytes in a wildcard expression, as in Grid Engine",
        "sgeexpr.wildcard.automaton:MAX_STATES": "States in reasoning about one; past it, no claim is made",
        "sgeexpr.request.reading:MAX_FILE_BYTES": "Bytes in a job script",
        "sgeexpr.request.reading:MAX_OPTION_CHARACTERS": "Characters in a request's directives and files",
        "sgeexpr.request.reading:MAX_PROBLEMS": "Problems reported for them",
        "sgeexpr.request.reading:MAX_OPTION_FILES": "Files read through `-@`",
        "sgeexpr.request.reading:MAX_NESTED_FILES": "Levels of `-@`",
        "sgeexpr.checking.admission:MOST_UNKNOWN_QUEUES": "Unknown queues reported for one request",
    },
    "Cluster dumps": {
        "sgeexpr.readers.documents:MAX_FILE_BYTES": "Bytes in one file; accounting files may be any size",
        "sgeexpr.readers.documents:MAX_EXPANDED_BYTES": "Bytes unpacked from one archive",
        "sgeexpr.readers.documents:MAX_ARCHIVE_DEPTH": "Levels of archives in archives",
        "sgeexpr.readers.documents:MAX_FILES": "Files in a folder or archive",
        "sgeexpr.readers.documents:MAX_LINES": "Lines in a file or archive",
        "sgeexpr.readers.formats.xml:MAX_XML_TAGS": "Tags in an XML file",
        "sgeexpr.readers.assembly.groups:MAX_INSTANCES": "Queue instances",
        "sgeexpr.readers.assembly.groups:MAX_GROUP_STEPS": "Members visited in expanding host groups",
        "sgeexpr.accounting.lines:MAX_LINE_LENGTH": "Characters in one accounting record",
    },
    "ClassAd expressions": {
        "classad.limits:MAX_EXPRESSION_LENGTH": "Characters in an expression",
        "classad.limits:MAX_TOKENS": "Tokens in an expression",
        "classad.limits:MAX_NESTING": "Levels of brackets and operators; a run of one operator is one level",
        "classad.limits:MAX_STEPS": "Steps in one evaluation",
        "classad.limits:MAX_STRING_LENGTH": "Characters in a string that a function builds",
        "classad.limits:MAX_REGEX_STEPS": "Backtracking steps in one pattern match, as in HTCondor",
        "classad.limits:MAX_REGEX_SECONDS": "Seconds of processor time for the patterns of one evaluation",
        "classad.limits:MAX_REGEX_HEAP_KIB": "KiB of memory for one pattern match",
    },
    "HTCondor files": {
        "classad.limits:MAX_AD_LENGTH": "Characters in one ad; a file may hold any number of ads",
        "classad.limits:MAX_GZIP_RATIO": "Times its size that a gzip file may expand to",
        "classad.limits:MAX_CONFIG_LENGTH": "Characters in a configuration or submit file with its includes",
        "classad.limits:MAX_INCLUDES": "Files included",
        "classad.limits:MAX_MACRO_LENGTH": "Characters in a macro's value",
        "classad.limits:MAX_MACRO_STEPS": "Steps in expanding one value",
        "classad.limits:MAX_MACRO_WORK": "Characters expanded for all the jobs or slots of a file",
        "classad.limits:MAX_MACRO_NESTING": "Levels of `include`, or of `$INT()` and its like",
        "classad.limits:MAX_QUEUED_JOBS": "Jobs queued by a submit file",
        "classad.limits:MAX_SIZED_FILES": "Files of an input folder that count towards a job's disk request",
        "classad.limits:MAX_SLOTS": "Slots defined by a configuration",
        "classad.limits:MAX_POLICY_CHECKS": "Periodic checks in replaying a timeline",
    },
    "Translation": {
        "bridge.site.reading:MAX_BYTES": "Bytes in a site file",
        "bridge.trees.conditions:MAX_GROUP_NESTING": "Levels in an expression on host groups",
        "bridge.submit.launch:MAX_ARGUMENT_BYTES": "Bytes in one argument of a job, as on Linux",
    },
}


def markdown() -> str:
    lines = [INTRODUCTION]
    for area, limits in LIMITS.items():
        lines += [f"## {area}", "", "| What | At most | Constant |", "|---|---:|---|"]
        lines += [
            f"| {what} | {resolve_name(name):,} | `{name.replace(':', '.')}` |"
            for name, what in limits.items()
        ]
        lines.append("")
    return "\n".join(lines)
