"""SGE4xx: what Grid Engine accepts, or may accept, but the author hardly meant."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

MEMORY_PER_SLOT = Code(
    "SGE401",
    Severity.WARNING,
    "Memory is asked for each slot",
    "Grid Engine multiplies a memory request by the number of slots, unless the site made that resource a "
    "JOB consumable. This is a note from 16G a slot and 256G in all. It is a warning above 512G on one host, "
    "or where the script gives a program the same size. It is not reported if another resource states the "
    "total, or the share of a slot.",
    firing="#$ -pe smp 16 -l h_vmem=64G",
    quiet="#$ -pe smp 16 -l h_vmem=4G",
)
SIZE_IN_BYTES = Code(
    "SGE402",
    Severity.WARNING,
    "Size without a unit",
    "A bare number counts bytes, and a bare name asks for one byte.",
    firing="#$ -l h_vmem=4096",
    quiet="#$ -l h_vmem=4096M",
)
DECIMAL_UNIT = Code(
    "SGE403",
    Severity.NOTE,
    "Unit in lower case",
    "`k`, `m`, `g` and `t` are powers of 1000; `K`, `M`, `G` and `T` are powers of 1024.",
    firing="#$ -l h_vmem=4g",
    quiet="#$ -l h_vmem=4G",
)
NOT_AN_AMOUNT = Code(
    "SGE404",
    Severity.WARNING,
    "Value that looks like an amount but is none",
    "A unit is one letter, a time has two colons or none, and a truth value is true or false. Only the "
    "site's complex list can say whether this resource is a number; if it is, qsub refuses the job.",
    firing="#$ -l tmem=4GB",
    quiet="#$ -l tmem=4G",
)
TIME_IN_SECONDS = Code(
    "SGE405",
    Severity.WARNING,
    "Time limit in seconds",
    "A bare number counts seconds, where other schedulers count minutes or hours. This is reported below "
    "five minutes.",
    firing="#$ -l h_rt=120",
    quiet="#$ -l h_rt=0:02:00",
)
ZERO_LIMIT = Code(
    "SGE406",
    Severity.WARNING,
    "Limit of zero",
    "A limit of zero is mostly an amount that was rounded down, or a variable that was not set.",
    firing="#$ -l h_vmem=0G",
    quiet="#$ -l h_vmem=500M",
)
SOFT_ABOVE_HARD = Code(
    "SGE407",
    Severity.WARNING,
    "Soft limit above the hard one",
    "The soft limit sends a warning signal. Above the hard limit, the job is killed before the warning "
    "comes.",
    firing="#$ -l s_rt=10:00:00,h_rt=9:00:00",
    quiet="#$ -l s_rt=8:55:00,h_rt=9:00:00",
)
OCTAL_NUMBER = Code(
    "SGE408",
    Severity.WARNING,
    "Number that is read as octal",
    "A whole number that starts with 0 is octal. The fields of a time with colons are not.",
    firing="#$ -l h_vmem=010G",
    quiet="#$ -l h_vmem=10G",
)
LARGE_ARRAY = Code(
    "SGE409",
    Severity.WARNING,
    "Array above the usual limit",
    "Grid Engine refuses an array of more than `max_aj_tasks` tasks, which is 75,000 unless the site "
    "changed it. Some sites have, so up to twice as many tasks draw only a note.",
    firing="#$ -t 1-250000",
    quiet="#$ -t 1-250000:10",
)
ODD_RANGE = Code(
    "SGE410",
    Severity.WARNING,
    "Range that is not read as it looks",
    "Any one character parts the ends of a range, so `2.5` is 2 to 5; and ends that are the wrong way "
    "round are swapped.",
    firing="#$ -pe smp 8-2",
    quiet="#$ -pe smp 2-8",
)
MISSPELT_RESOURCE = Code(
    "SGE420",
    Severity.WARNING,
    "Resource name close to a standard one",
    "Sites add resources of their own, so without a complex list an unknown name is no error. This one "
    "differs from a standard name only by a slip.",
    firing="#$ -l h_vmen=4G",
    quiet="#$ -l mem_req=4G",
)
BROKEN_LIST = Code(
    "SGE421",
    Severity.WARNING,
    "Piece of a value that is read as a resource",
    "A resource list is cut at every comma and blank, whatever the quotes, and each item is a name with an "
    "optional `=value`. There is no other operator.",
    firing="#$ -l h_vmem=1,5G",
    quiet="#$ -l h_vmem=1.5G",
)
FOREIGN_RESOURCE = Code(
    "SGE422",
    Severity.WARNING,
    "Resource of PBS or Torque",
    "These names belong to another scheduler. They work only where a site has defined them. Some have "
    "defined `nodes`, `ppn` and `ncpus`, so with no dump a plain count of those is a note.",
    firing="#$ -l walltime=4:00:00",
    quiet="#$ -l h_rt=4:00:00",
)
CORES_BY_PROPERTY = Code(
    "SGE423",
    Severity.WARNING,
    "num_proc taken for a number of cores",
    "`num_proc` picks hosts that have exactly so many processors. The job still gets one slot. Some sites "
    "made it a consumable instead, and book memory as `mem_free` or `virtual_free`. So beside one of those, "
    "and with no dump, this is a note.",
    firing="#$ -l num_proc=8",
    quiet="#$ -pe smp 8",
)
PATTERNS_DO_NOT_ADD_UP = Code(
    "SGE424",
    Severity.WARNING,
    "Repeated pattern",
    "Only the last request for a resource holds. Several exclusions must be joined into one expression.",
    firing="#$ -l h=!elm07\n#$ -l h=!elm08",
    quiet="#$ -l h=!elm07&!elm08",
)
OVERRIDDEN = Code(
    "SGE425",
    Severity.NOTE,
    "Setting that is overridden",
    "The same file or command line sets this again, and the last one holds.",
    firing="#$ -l h_rt=3:00:00\n#$ -l h_rt=12:00:00",
    quiet="#$ -l h_rt=12:00:00",
)
SOFT_STILL_IN_FORCE = Code(
    "SGE426",
    Severity.WARNING,
    "-soft is still in force",
    "-soft holds for every later -l and -q on its line, or on the command line, until -hard.",
    firing="#$ -soft -l ssd -l h_vmem=8G",
    quiet="#$ -soft -l ssd -hard -l h_vmem=8G",
)
SOFT_WITHOUT_EFFECT = Code(
    "SGE427",
    Severity.WARNING,
    "-soft with nothing after it",
    "-soft ends with its line, so the requests of the following lines are hard.",
    firing="#$ -soft\n#$ -l ssd",
    quiet="#$ -soft -l ssd",
)
RESERVED_IN_OFFER = Code(
    "SGE428",
    Severity.WARNING,
    "Configured value with reserved characters",
    "qconf accepts `* ? [ ] & | ! ( )` in a value, and compares it as plain text. In a request the same "
    "characters are operators and wildcards, and most cannot be escaped.",
)
GROUP_MATCHERS_DISAGREE = Code(
    "SGE440",
    Severity.WARNING,
    "Host groups that qselect and the scheduler read differently",
    "qselect matches a group expression against `@name`. The scheduler drops the first `@` and matches "
    "against `name`. So with `@a|@b` the job runs on `a` alone, though qselect lists both.",
    firing="#$ -q all.q@@rack1|@rack2",
    quiet="#$ -q all.q@@rack1,all.q@@rack2",
)
GROUPS_ARE_NOT_SETS = Code(
    "SGE441",
    Severity.WARNING,
    "Set logic on host groups",
    "An expression is tested on each group's name, and the hosts of the matching groups are united. There "
    "is no intersection or difference of groups, and a group is one only right after the queue's `@`.",
    firing="#$ -q all.q@!@rack1",
    quiet="#$ -q all.q@!node0*",
)
NAMES_NO_QUEUE = Code(
    "SGE442",
    Severity.WARNING,
    "Queue list item that is cut wrongly",
    "A queue list is cut at commas only, and blanks stay. Each item is then cut at its first `@` into a "
    "queue and a host expression, and needs both.",
    firing="#$ -q @bigmem",
    quiet="#$ -q *@@bigmem",
)
PE_EXPRESSION = Code(
    "SGE443",
    Severity.WARNING,
    "Expression as a parallel environment",
    "-pe takes one pattern with `*`, `?` and brackets. `|`, `&`, `!` and parentheses are plain characters "
    "there.",
    firing="#$ -pe smp|mpi 4",
    quiet="#$ -pe mpi* 4",
)
DIRECTORY_CANCELLED = Code(
    "SGE450",
    Severity.WARNING,
    "-cwd cancels -wd",
    "Both options set the job's working directory, and the last one holds.",
    firing="#$ -wd /srv/project\n#$ -cwd",
    quiet="#$ -wd /srv/project",
)
ERROR_FILE_UNUSED = Code(
    "SGE451",
    Severity.NOTE,
    "-e together with -j y",
    "With `-j y` errors go to the output file, and the path of -e is not used.",
    firing="#$ -j y -o run.out -e run.err",
    quiet="#$ -o run.out -e run.err",
)
SHARED_LOG = Code(
    "SGE452",
    Severity.NOTE,
    "Tasks that share a log file",
    "Where -o or -e names a file without `$TASK_ID`, every task of an array appends to it, and their lines "
    "mix. On a network file system, some may be lost.",
    firing="#$ -t 1-6 -o all.log",
    quiet="#$ -t 1-6 -o task.$TASK_ID.log",
)
MISSING_FOLDER = Code(
    "SGE453",
    Severity.WARNING,
    "Folder that does not exist",
    "qsub accepts the job, which then goes into the error state `Eqw` because it cannot enter its working "
    "directory or open its log. A `mkdir` in the script comes too late. `sgeexpr lint` looks for these "
    "folders on a submit host, which is where `$SGE_ROOT` is set, or with `--folders`.",
)
SHELL_VARIABLE = Code(
    "SGE460",
    Severity.WARNING,
    "Variable that is not expanded",
    "No shell reads a directive. Paths know only `$HOME`, `$USER`, `$JOB_ID`, `$JOB_NAME`, `$HOSTNAME` and "
    "`$TASK_ID`, without braces; other options know none. In -N and -M this is a note, since the job "
    "itself runs as it should.",
    firing="#$ -o $SCRATCH/log",
    quiet="#$ -o $HOME/log.$JOB_ID",
)
FOREIGN_PLACEHOLDER = Code(
    "SGE461",
    Severity.WARNING,
    "Slurm placeholder in a path",
    "Grid Engine takes `%j` and its kin literally, so every job writes to the same file.",
    firing="#$ -o out.%j",
    quiet="#$ -o out.$JOB_ID",
)
ODD_CHARACTER = Code(
    "SGE462",
    Severity.WARNING,
    "Typographic or invisible character in an argument",
    "Curly quotes, no-break spaces, control characters and bytes of another encoding become part of the "
    "value.",
    firing="#$ -l arch=\u201clx-amd64\u201d",
    quiet='#$ -l arch="lx-amd64"',
)
QUOTE_TAKES_THE_LINE = Code(
    "SGE463",
    Severity.WARNING,
    "Quote that takes the rest of the line",
    "qsub never sees a quote closed: from a line's first quote to its end, all is one word. A quoted "
    "argument must stand last on its line.",
    firing='#$ -o "my log" -cwd',
    quiet='#$ -cwd -o "my log"',
)
QUOTING_GOES_WRONG = Code(
    "SGE464",
    Severity.WARNING,
    "Quoting that does not work as in a shell",
    "In a directive, `#` ends the line even inside quotes, every quote is removed, and a backslash stays. "
    "On a command line that no shell has read, the quotes stay too. On a qsub line in a script, an "
    "expression with `|` or `&` needs them, and a line is continued only if a backslash is its last "
    "character.",
    firing='#$ -o "run#1.log"',
    quiet='#$ -o "run 1.log"',
)
OPTION_AS_ARGUMENT = Code(
    "SGE465",
    Severity.WARNING,
    "Argument that seems to be missing",
    "An option takes the next word whatever it is. After an empty variable, that is the next option, or "
    "the script.",
    firing="#$ -N -cwd",
    quiet="#$ -N fit -cwd",
)
OPTION_AFTER_SCRIPT = Code(
    "SGE466",
    Severity.WARNING,
    "Option after the script",
    "What follows the script's name on the command line is passed to the script. qsub does not read it.",
)
COMMA_IN_VARIABLE = Code(
    "SGE467",
    Severity.WARNING,
    "Comma in a variable's value",
    "A comma starts the next variable of -v, and in a directive no quote protects it.",
    firing="#$ -v LIST=a,b,c",
    quiet="#$ -v LIST=a:b:c,PATH",
)
EXPANDED_TOO_EARLY = Code(
    "SGE468",
    Severity.WARNING,
    "Job's variable that the submitting shell expands",
    "`$JOB_ID`, `$TASK_ID`, `$SGE_TASK_ID` and `$NSLOTS` have values only in the job. On a qsub line, or in "
    "the here-document that writes the job, they need a backslash. There `#$-cwd` also loses its `$-`, "
    "which is a variable of the shell.",
)
NOT_A_JOB_NUMBER = Code(
    "SGE469",
    Severity.WARNING,
    "qsub's output taken for a job number",
    'qsub prints `Your job 42 ("fit") has been submitted`, and with -terse only `42`. For an array it then '
    "prints `42.1-9:1`, of which -hold_jid takes only the part before the dot.",
)
IGNORED_LINE = Code(
    "SGE480",
    Severity.NOTE,
    "Line that is no directive",
    "A directive starts with `#$` in the first column. Two `#` are the usual way to switch one off, and "
    "are not reported.",
    firing="#$ -cwd\n  #$ -l exclusive",
    quiet="#$ -cwd\n##$ -l exclusive",
)
NO_DIRECTIVE_IS_READ = Code(
    "SGE481",
    Severity.WARNING,
    "Script whose directives are all ignored",
    "The script has lines that are meant for a scheduler, but qsub reads none of them: they are indented, "
    "misspelt, or those of Slurm, PBS or LSF.",
    firing="#SBATCH --time=1:00:00",
    quiet="#SBATCH --time=1:00:00\n#$ -l h_rt=1:00:00",
)
DIRECTIVE_IN_HERE_DOCUMENT = Code(
    "SGE482",
    Severity.WARNING,
    "Directive in a here-document or string",
    "qsub reads the whole file, so the directives of a script that this one writes apply to this one as "
    "well. `sgeexpr lint` reports this only of a script that has directives of its own, and so is a job.",
    firing="cat > child.sh <<END\n#$ -l h_rt=48:00:00\nEND",
    quiet="cat > child.sh <<END\n#\\$ -l h_rt=48:00:00\nEND",
)
CONDITIONAL_DIRECTIVE = Code(
    "SGE483",
    Severity.WARNING,
    "Directive in an if, a loop or a function",
    "qsub reads every directive of the file before the script runs, so no condition applies to one. A "
    "directive that merely follows a command works as meant, and is not reported.",
    firing='if [ "$1" = big ]; then\n#$ -l h_vmem=64G\n  ./fit\nfi',
    quiet="module load solver\n#$ -l h_vmem=64G",
)
BYTE_ORDER_MARK = Code(
    "SGE484",
    Severity.WARNING,
    "Byte order mark",
    "Some editors put three invisible bytes at the start of a file. They hide the first line from qsub and "
    "from the system, be it a directive or `#!`.",
    firing="\ufeff#$ -cwd",
    quiet="#$ -cwd",
)
CARRIAGE_RETURN = Code(
    "SGE485",
    Severity.WARNING,
    "Line ends of another system",
    "qsub reads directives that end in CR LF, but the shell takes the CR for a part of each line's last "
    "word. A CR alone ends no line for either.",
    firing="#$ -cwd\r\n./fit data\r\n",
    quiet="#$ -cwd\n./fit data\n",
)
FOREIGN_VARIABLE = Code(
    "SGE486",
    Severity.WARNING,
    "Variable that Grid Engine does not set",
    "Grid Engine sets none of the variables of PBS, Slurm or LSF, nor names such as `$SGE_JOB_ID`. A script "
    "that has directives for that scheduler too, tests the variable or gives a fallback is not reported. "
    "This is a note if the script only prints it.",
    firing='#$ -cwd\ncd "$PBS_O_WORKDIR"',
    quiet='#$ -cwd\ncd "$SGE_O_WORKDIR"',
)
FOREIGN_DIRECTIVE = Code(
    "SGE487",
    Severity.NOTE,
    "Directive of another scheduler",
    "Grid Engine takes `#SBATCH`, `#PBS` and `#BSUB` lines for comments. A script with four or more lines "
    "for each scheduler is taken to serve both, and is not reported.",
    firing="#$ -cwd\n#SBATCH --mem=64G",
    quiet="#$ -cwd\n#$ -l h_vmem=64G",
)
INTERPRETER_LINE = Code(
    "SGE488",
    Severity.WARNING,
    "#! line that does not count",
    "Only `#!` as the first two characters of a file chooses its interpreter. Without it or -S, the job is "
    "read by sh or by the queue's shell. This is a note if the script has no syntax that sh plainly lacks.",
    firing="\n#!/bin/bash\n#$ -cwd\nparts=(a b)",
    quiet="#!/bin/bash\n#$ -cwd\nparts=(a b)",
)
READ_BY_CSH = Code(
    "SGE489",
    Severity.WARNING,
    "Script that csh will read",
    "Under `shell_start_mode posix_compliant` the queue's `shell` reads every script that has no -S, and "
    "the `#!` line is a comment. This needs a dump, and is a note if only some of the job's queues use csh.",
)
TASK_ID_IN_COMMAND = Code(
    "SGE490",
    Severity.WARNING,
    "$TASK_ID in a command",
    "`$TASK_ID` is replaced in the paths of -o, -e and -i. In the job's environment the task's number is "
    "`$SGE_TASK_ID`. This is a note if the script only prints it.",
    firing="#$ -t 1-6\n./work part$TASK_ID",
    quiet="#$ -t 1-6\n./work part$SGE_TASK_ID",
)
TASK_ID_WITHOUT_ARRAY = Code(
    "SGE491",
    Severity.NOTE,
    "$SGE_TASK_ID without -t",
    "In a job that is no array, `$SGE_TASK_ID` is the word `undefined`. Nothing is wrong if -t is given on "
    "qsub's command line.",
    firing="#$ -cwd\n./work part$SGE_TASK_ID",
    quiet="#$ -t 1-6\n./work part$SGE_TASK_ID",
)
THREADS_ABOVE_SLOTS = Code(
    "SGE492",
    Severity.WARNING,
    "More threads than slots",
    "The script starts at least 4 threads or MPI processes, and more than twice as many as the job has "
    "slots. They either share the job's cores, or take those of other jobs. A job that requests "
    "GPUs, cores or whole nodes with `-l` is passed over, since that may bring more cores than slots.",
    firing="#$ -cwd\n./align --threads 8 reads",
    quiet='#$ -pe smp 8\n./align --threads "$NSLOTS" reads',
)
TEMPLATE = Code(
    "SGE493",
    Severity.NOTE,
    "Template",
    "The directives hold placeholders such as `{{ cores }}`, `<%= name %>` or `__QUEUE__`, so `sgeexpr "
    "lint` checks only the rest. qsub may refuse the file until they are filled in.",
)
OTHER_QSUB = Code(
    "SGE494",
    Severity.NOTE,
    "qsub of another scheduler",
    "PBS and Torque have a qsub too, and some sites wrap Slurm in one that takes options such as `--time`. "
    "A script that plainly calls such a qsub gets this one note, and no error for each option.",
)
HEAP_ABOVE_LIMIT = Code(
    "SGE495",
    Severity.WARNING,
    "Java heap above the memory limit",
    "Java reserves the whole of `-Xmx` when it starts, and `h_vmem` times the slots limits the job's virtual "
    "memory. Where that limit is the smaller, Java cannot start.",
    firing="#$ -l h_vmem=4G\njava -Xmx16g -jar tool.jar",
    quiet="#$ -l h_vmem=20G\njava -Xmx16g -jar tool.jar",
)
