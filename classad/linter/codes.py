"""Every kind of finding of `classad lint`, with a file that draws it and one that does not."""

from sgeexpr.common.diagnostics import Code, Severity

ERROR, WARNING, NOTE = Severity.ERROR, Severity.WARNING, Severity.NOTE

_SECTIONS = {
    "CAD1": "HTCondor's submit files and configuration",
    "CAD2": "ClassAd expressions",
    "CAD3": "Jobs checked against a pool's slots",
}

EXAMPLE_SLOTS = '[OpSys = "LINUX"; Memory = 8192; HasScratch = true]\n[OpSys = "LINUX"; Memory = 4096]\n'
"""The slots that the examples of the last section are checked against."""


def _job(lines: str, queue: str = "queue") -> str:
    return f"executable = fit.sh\n{lines}\n{queue}\n"


REFUSED = Code(
    "CAD101",
    ERROR,
    "HTCondor refuses this",
    "`condor_submit` or a daemon stops at this line, or it is not an ad. The message gives the reason.",
    _job("request_memory = 4GiB"),
    _job("request_memory = 4GB"),
)
MISSPELT_COMMAND = Code(
    "CAD102",
    WARNING,
    "Misspelt command or setting",
    "HTCondor takes any name that it does not know for a macro, so the line has no effect. A misspelt "
    "`request_` command is worse: it asks for a resource that no slot has, and the job never starts.",
    _job("request_cpu = 4"),
    _job("request_cpus = 4"),
)
UNUSED_MACRO = Code(
    "CAD103",
    NOTE,
    "Unused macro",
    "The name is not a submit command, and no line uses it as a macro. To set a job attribute, put `+` "
    "before the name. If it is one of your site's own commands, name the site's `--config`.",
    _job('Flavour = "long"'),
    _job('+Flavour = "long"'),
)
UNDEFINED_MACRO = Code(
    "CAD104",
    WARNING,
    "Undefined macro",
    "An undefined macro expands to nothing. This one looks like a misspelling of another, an environment "
    "variable, a shell command, or a macro of the configuration, which a submit file does not see.",
    _job("arguments = $(smaple)", "queue sample in (a b)"),
    _job("arguments = $(sample)", "queue sample in (a b)"),
)
MACRO_FROM_OUTSIDE = Code(
    "CAD105",
    NOTE,
    "Macro that the file does not define",
    "It expands to nothing, unless `condor_submit name=value` or a DAG's `VARS` sets it. Names that a "
    "`.dag` file in the same folder sets are not reported.",
    _job("arguments = $(sample)"),
    _job("arguments = $(sample:a)"),
)
SET_TWICE = Code(
    "CAD106",
    WARNING,
    "Set twice",
    "The later value replaces the earlier one; they are not combined. To add to a value, name it in the "
    "new one. In a configuration this is a note if the two are over 5 lines apart, unless they list "
    "attributes, as `STARTD_ATTRS` does.",
    _job("requirements = HasDocker\nrequirements = HasJava"),
    _job("requirements = HasDocker\nrequirements = $(requirements) && HasJava"),
)
COMMENT_IN_VALUE = Code(
    "CAD107",
    WARNING,
    "Comment that becomes part of a value",
    "`#` starts a comment only at the start of a line. After a value it is more of that value, so a job gets "
    "it as arguments, or looks for a file of that name.",
    _job("arguments = 10 # rounds"),
    _job("# rounds\narguments = 10"),
)
MISREAD = Code(
    "CAD108",
    WARNING,
    "Line that HTCondor ignores or reads differently",
    "HTCondor accepts the line, but it does not do what it seems to. A command after the last `queue` "
    "applies to no job, and the `gpus_` commands need `request_gpus`.",
    _job("gpus_minimum_memory = 8GB"),
    _job("request_gpus = 1\ngpus_minimum_memory = 8GB"),
)
NO_UNIT = Code(
    "CAD109",
    WARNING,
    "Size with no unit",
    "A bare number is MiB of memory, but KiB of disk. It draws a warning up to 32 MiB of memory or 8 MiB of "
    "disk, and over 2 TiB of memory. Other sizes under 100 MiB draw a note, since a tiny job may mean them.",
    _job("request_memory = 4"),
    _job("request_memory = 4096"),
)
SHARED_OUTPUT = Code(
    "CAD110",
    WARNING,
    "Jobs that share an output file",
    "Each job replaces what the others wrote. Only the `log` can be shared.",
    _job("output = fit.out", "queue 10"),
    _job("output = fit.$(Process).out", "queue 10"),
)
LOG_IS_OUTPUT = Code(
    "CAD111",
    WARNING,
    "The log is also the job's output",
    "The job's output replaces the events in the log, which DAGMan and `condor_wait` read.",
    _job("output = fit.txt\nlog = fit.txt"),
    _job("output = fit.out\nlog = fit.log"),
)
SHELL_SYNTAX = Code(
    "CAD112",
    WARNING,
    "Shell syntax that nothing expands",
    "No shell reads a submit file, so `$HOME`, `${name}`, `~`, `*` and `>` stay as they are written.",
    _job("input = $HOME/data"),
    _job("input = $ENV(HOME)/data"),
)
INCOMPLETE = Code(
    "CAD113",
    WARNING,
    "No queue statement, or no executable",
    "`condor_submit` refuses such a file, unless its command line supplies what is missing, as `-queue` and "
    "`-interactive` do, or another file includes this one.",
    "executable = fit.sh\n",
    "executable = fit.sh\nqueue\n",
)
NOT_CHECKED = Code(
    "CAD114",
    NOTE,
    "Part that was not checked",
    "The line names a file that is not here, a command or a template, or it holds a placeholder that "
    "another program fills in. What depends on it is taken to be right.",
    _job("include : site.inc"),
    _job("include ifexist : site.inc"),
)
MACRO_NEEDS_PARENTHESES = Code(
    "CAD115",
    WARNING,
    "Macro that needs parentheses",
    "A macro is pasted in as text. If it holds `a || b`, then `$(X) && c` means `a || (b && c)`.",
    "START = Cpus > 4 || Memory > 4096\nSTART = $(START) && LoadAvg < 1\n",
    "START = Cpus > 4 || Memory > 4096\nSTART = ($(START)) && LoadAvg < 1\n",
)

BARE_WORD = Code(
    "CAD201",
    WARNING,
    "Bare word meant as a string",
    "A word that is bare or in single quotes names an attribute. No ad has this one, so it is `undefined`.",
    _job("requirements = OpSys == LINUX"),
    _job('requirements = OpSys == "LINUX"'),
)
UNLIKE_TYPES = Code(
    "CAD202",
    ERROR,
    "String compared with a number",
    "Neither side is converted: the comparison is `error`, which matches no slot and fires no policy. With "
    "`=?=` it is always false.",
    _job('periodic_remove = JobStatus == "Held"'),
    _job("periodic_remove = JobStatus == 5"),
)
ALWAYS_ERROR = Code(
    "CAD203",
    ERROR,
    "Expression that is always an error",
    "HTCondor accepts an unknown function, a wrong number of arguments, a bad pattern, and a string in "
    "place of a condition or a number. Each evaluates to `error`.",
    _job('requirements = "Memory > 4096"'),
    _job("requirements = Memory > 4096"),
)
MISSPELT_ATTRIBUTE = Code(
    "CAD204",
    WARNING,
    "Misspelt attribute",
    "The name is one letter away from that of a usual attribute, or of one that the file sets.",
    _job("rank = Memroy"),
    _job("rank = Memory"),
)
ALWAYS_UNDEFINED = Code(
    "CAD205",
    WARNING,
    "Test that is always undefined",
    "A job's policy sees only the job's ad, and an expression sees a macro only as `$(NAME)`. A policy "
    "that is `undefined` never holds, releases or removes the job.",
    _job("periodic_hold = MemoryUsage > Memory"),
    _job("periodic_hold = MemoryUsage > RequestMemory"),
)
NEEDS_IS = Code(
    "CAD206",
    WARNING,
    "`==` or `!=` where `=?=` or `=!=` is needed",
    "Where an attribute is missing, `==`, `!=` and `!` give `undefined`. A slot that lacks the attribute is "
    "then refused, and a job that a signal killed has no `ExitCode` to test.",
    _job("requirements = Machine != LastRemoteHost"),
    _job("requirements = Machine =!= LastRemoteHost"),
)
MAY_NEED_IS = Code(
    "CAD207",
    NOTE,
    "`!=` on an attribute that may be missing",
    "This also refuses every ad that lacks the attribute. With `--slots`, it is known whether any slot does.",
    _job('requirements = Site != "north"'),
    _job('requirements = Site =!= "north"'),
)
CONTRADICTION = Code(
    "CAD208",
    ERROR,
    "Clauses that contradict each other",
    "No value of the attribute meets them all.",
    _job('requirements = OpSys == "LINUX" && OpSys == "WINDOWS"'),
    _job('requirements = OpSys == "LINUX" || OpSys == "WINDOWS"'),
)
TESTS_NOTHING = Code(
    "CAD209",
    WARNING,
    "Test whose result is fixed",
    "Every value differs from one of two others, so `!=` joined by `||` excludes nothing. An attribute's "
    "name in double quotes is only a string.",
    _job('requirements = Machine != "a" || Machine != "b"'),
    _job('requirements = Machine != "a" && Machine != "b"'),
)

NO_SLOT_HAS = Code(
    "CAD301",
    WARNING,
    "Attribute that no slot has",
    "Inside `||` or in a rank the job still runs, so nothing else shows the mistake.",
    _job("requirements = HasScrach || Memory > 4096"),
    _job("requirements = HasScratch || Memory > 4096"),
)
NO_SLOT_OFFERS = Code(
    "CAD302",
    WARNING,
    "Value that no slot offers",
    "The test is true on none of the slots. A partitionable slot counts with its whole size, however much "
    "of it is in use.",
    _job('requirements = OpSys == "LINUX9"'),
    _job('requirements = OpSys == "LINUX"'),
)


def catalogue() -> dict[str, Code]:
    """Every code, by its id."""
    return {code.id: code for code in globals().values() if isinstance(code, Code)}


def sections() -> dict[str, list[Code]]:
    """The codes, under the headings of the manual."""
    codes = catalogue().values()
    return {title: [code for code in codes if code.id.startswith(key)] for key, title in _SECTIONS.items()}
