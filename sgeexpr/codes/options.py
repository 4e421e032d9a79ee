"""Options, directives and the files that hold them."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

UNKNOWN_OPTION = Code(
    "SGE101",
    Severity.ERROR,
    "Unknown option",
    "Options have one dash, are case-sensitive, and are parted from their argument by a blank. "
    "Those of Slurm and PBS mean nothing to Grid Engine.",
    firing="#$ -lh_vmem=2G",
    quiet="#$ -l h_vmem=2G",
)
MISSING_ARGUMENT = Code(
    "SGE102",
    Severity.ERROR,
    "Option without its argument",
    "The argument must follow on the same line. It often goes missing where a template's value was empty.",
    firing="#$ -q",
    quiet="#$ -q all.q",
)
BAD_ARGUMENT = Code(
    "SGE103",
    Severity.ERROR,
    "Argument in the wrong form",
    "Each option has a syntax of its own, and one bad argument makes qsub refuse the whole job.",
    firing="#$ -j oe",
    quiet="#$ -j y",
)
STRAY_WORD = Code(
    "SGE104",
    Severity.ERROR,
    "Word that belongs to no option",
    "A blank ends an argument, so a list may have none after a comma or around `=`. Directives have no "
    "continuation lines. All that qsub says of this is `Unknown option`.",
    firing="#$ -l h_rt=1:00:00, h_vmem=2G",
    quiet="#$ -l h_rt=1:00:00,h_vmem=2G",
)
LOOK_ALIKE = Code(
    "SGE105",
    Severity.ERROR,
    "Typographic dash or blank",
    "Word processors and web pages turn `-` into a longer dash, and a blank into a no-break space. "
    "They look the same, but qsub knows neither.",
    firing="#$ \N{EN DASH}cwd",
    quiet="#$ -cwd",
)
COMMENT_READ_AS_DIRECTIVE = Code(
    "SGE106",
    Severity.ERROR,
    "Comment that is read as a directive",
    "Commenting out a line that starts with a variable makes it start with `#$`, and qsub reads every "
    "such line, wherever it stands.",
    firing="#$TOOL --fast",
    quiet="# $TOOL --fast",
)
WRONG_COMMAND = Code(
    "SGE107",
    Severity.ERROR,
    "Option of another command",
    "qsub, qsh, qrsh, qlogin, qalter and qresub each take only some of the submit options.",
    firing="#$ -display :0",
    quiet="#$ -v DISPLAY",
)
LATER_OPTION = Code(
    "SGE108",
    Severity.NOTE,
    "Option of a later Grid Engine",
    "Univa/Altair Grid Engine or Open Cluster Scheduler has this option, and Son of Grid Engine 8.1.9 "
    "refuses it. Its arguments are skipped correctly. Scopes, master resources and edits of the resource and "
    "queue lists are applied; what else such an option does to the job is not.",
    firing="#$ -jc standard",
    quiet="#$ -cwd",
)
BAD_NAME = Code(
    "SGE109",
    Severity.ERROR,
    "Job or account name that is not allowed",
    "These names may hold no blank, none of `/ : @ \\ * ?` and only ASCII, and may not be NONE, ALL or "
    "TEMPLATE. A job's name may not start with a digit. Without -N, it is the script's file name.",
    firing="#$ -N 03_sample",
    quiet="#$ -N sample_03",
)
STARTS_AT_ZERO = Code(
    "SGE110",
    Severity.ERROR,
    "Count that starts at zero",
    "Task numbers, slot counts and numbers of bound cores start at 1.",
    firing="#$ -t 0-9",
    quiet="#$ -t 1-10",
)
NEEDS_ANOTHER_OPTION = Code(
    "SGE111",
    Severity.ERROR,
    "Option that needs another",
    "-tc and -hold_jid_ad are for array jobs (-t), and -c for jobs with a checkpointing environment (-ckpt).",
    firing="#$ -tc 5",
    quiet="#$ -t 1-20 -tc 5",
)
UNREADABLE = Code(
    "SGE112",
    Severity.ERROR,
    "File that cannot be read",
    "A script or options file is missing or empty, includes itself, or is past a limit of size or nesting.",
)
NOT_TEXT = Code(
    "SGE113",
    Severity.ERROR,
    "Script with NUL bytes",
    "Grid Engine refuses a script that holds a NUL byte, as every file in UTF-16 does. "
    "Save a script as UTF-8, and submit a program with -b y.",
    firing="#$ -cwd\ntrue\0",
    quiet="#$ -cwd\ntrue",
)
REST_IS_DROPPED = Code(
    "SGE114",
    Severity.WARNING,
    "qsub drops the rest of the line",
    "At a task range with no upper end, an empty slot range or an options file that it cannot open, qsub "
    "stops reading the line and says nothing. On the command line it thereby loses the script's name too.",
    firing="#$ -t 1- -cwd",
    quiet="#$ -t 1-9 -cwd",
)
BLANK_LINE = Code(
    "SGE115",
    Severity.ERROR,
    "Line that breaks qsub",
    "In an sge_request or -@ file, a line of only white space, or an indented comment, makes qsub 8.1.9 "
    "crash or refuse every job.",
)
NOT_CHECKED = Code(
    "SGE116",
    Severity.NOTE,
    "Something that cannot be checked here",
    "No dump says who is an operator or may set a deadline, which advance reservations exist, or what a "
    "verification script will do. A request that is given as words alone reads no -@ file.",
    firing="#$ -p 10",
    quiet="#$ -p -10",
)
UNWRITABLE_VALUE = Code(
    "SGE150",
    Severity.ERROR,
    "Value that qsub would not read back",
    "Nothing can quote a comma or a blank in a -l list, and a #$ line cannot hold a quote, a # or a newline. "
    "`Request.build`, `with_value` and `header` refuse such a value, which would turn into other options.",
)
OTHER_DIALECT = Code(
    "SGE130",
    Severity.ERROR,
    "Option that this Grid Engine lacks",
    "The cluster's kind of Grid Engine refuses this, though another takes it. The kind is told from the "
    "dump; if that is wrong, give the right one with `--dialect`.",
    firing="#$ -pe smp 4 -par 2",
    quiet="#$ -pe smp 4",
    on_cluster=True,
)
DIALECTS_DIFFER = Code(
    "SGE131",
    Severity.NOTE,
    "Request that not every Grid Engine takes",
    "Some kinds of Grid Engine refuse this, and nothing shows for certain which one will get the job. Name a "
    "dump with `--cluster`, or the kind with `--dialect`.",
    firing="#$ -l scratch=1T",
    quiet="#$ -l scratch=1024G",
)
BAD_SCOPE = Code(
    "SGE132",
    Severity.ERROR,
    "Scopes or allocation rules that cannot be combined",
    "Open Cluster Scheduler takes a resource, a queue list or `-par` either for all tasks, or apart for the "
    "master and the slaves. Requests after `-scope master` and `-scope slave` are always hard.",
    firing="#$ -pe mpi 4 -l h_vmem=1G -scope master -l h_vmem=8G",
    quiet="#$ -pe mpi 4 -scope slave -l h_vmem=1G -scope master -l h_vmem=8G",
)
