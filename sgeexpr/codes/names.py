"""SGE2xx: names and values that Grid Engine refuses."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

UNKNOWN_RESOURCE = Code(
    "SGE201",
    Severity.ERROR,
    "unknown resource",
    "The name is not in the site's complex list (`qconf -sc`). Names are case-sensitive. A `-l` list is cut "
    "at every comma and blank, also inside brackets or quotes, so a piece of a value can turn up as a name.",
    "#$ -l h_vmen=4G",
    "#$ -l h_vmem=4G",
    on_cluster=True,
)
BAD_VALUE = Code(
    "SGE202",
    Severity.ERROR,
    "bad value",
    "The value does not suit the resource's type. Sizes end in one of `k m g t` (powers of 1000) or `K M G "
    "T` (powers of 1024), times are seconds or `hours:minutes:seconds`, and truth values are `true` or "
    "`false`.",
    "#$ -l h_vmem=4GB",
    "#$ -l h_vmem=4G",
)
MISSING_VALUE = Code(
    "SGE203",
    Severity.ERROR,
    "missing value",
    "Nothing follows the equals sign, often because a template's variable was empty.",
    "#$ -l h_rt=",
    "#$ -l h_rt=1:00:00",
)
NOT_REQUESTABLE = Code(
    "SGE204",
    Severity.ERROR,
    "resource that cannot be requested",
    "The complex list marks this resource as not requestable.",
    "#$ -l np_load_avg=1",
    "#$ -l num_proc=16",
    on_cluster=True,
)
SLOTS_REQUESTED = Code(
    "SGE205",
    Severity.ERROR,
    "slots requested with -l",
    "qsub refuses `-l slots=N`. Several slots are requested through a parallel environment.",
    "#$ -l slots=4",
    "#$ -pe smp 4",
)
SOFT_CONSUMABLE = Code(
    "SGE206",
    Severity.ERROR,
    "soft request for a consumable",
    "A consumable is either booked or not, so it cannot be a wish. `-soft` lasts until `-hard` or the end "
    "of its line.",
    "#$ -soft -l gpu=1",
    "#$ -hard -l gpu=1",
    on_cluster=True,
)
UNBOOKABLE_AMOUNT = Code(
    "SGE207",
    Severity.ERROR,
    "amount that cannot be booked",
    "A request for a consumable can be neither negative nor INFINITY.",
    "#$ -l h_vmem=INFINITY",
    "#$ -l h_rt=INFINITY",
    on_cluster=True,
)
UNKNOWN_HOST = Code(
    "SGE208",
    Severity.ERROR,
    "host name that does not resolve",
    "Grid Engine looks a plain host name up before it compares it, and refuses the job if the name is "
    "unknown. Patterns are not looked up. A host group can be named only with `-q`.",
    "#$ -l h=@rack1",
    "#$ -q *@@rack1",
)
UNVERIFIED_HOST = Code(
    "SGE209",
    Severity.WARNING,
    "host name that may not resolve",
    "The name is none of the cluster's hosts, and the dump has no hosts table to look it up in.",
)
INSTANCE_AS_RESOURCE = Code(
    "SGE210",
    Severity.ERROR,
    "queue instance in -l",
    "`-l qname=` takes the name of a cluster queue. An instance is requested with `-q`.",
    "#$ -l q=all.q@node01",
    "#$ -q all.q@node01",
)
UNKNOWN_QUEUE = Code(
    "SGE211",
    Severity.ERROR,
    "unknown queue",
    "Every item of a `-q` or `-masterq` list, hard or soft, must name at least one queue instance. Queue "
    "names are case-sensitive, and a blank after a comma is part of the next name.",
    "#$ -q al.q",
    "#$ -q all.q",
    on_cluster=True,
)
UNKNOWN_PE = Code(
    "SGE212",
    Severity.ERROR,
    "unknown parallel environment",
    "No parallel environment has this name (`qconf -spl`). qsub takes a plain pattern here but no "
    "expression, and qselect takes exact names only.",
    "#$ -pe openmp 4",
    "#$ -pe smp 4",
    on_cluster=True,
)
UNKNOWN_PROJECT = Code(
    "SGE213",
    Severity.ERROR,
    "unknown project",
    "No project has this name (`qconf -sprjl`). Patterns do not work here.",
    "#$ -P astr",
    "#$ -P astro",
    on_cluster=True,
)
MASTER_WITHOUT_PE = Code(
    "SGE214",
    Severity.ERROR,
    "master request in a serial job",
    "Only a parallel job has a master task.",
    "#$ -masterq all.q",
    "#$ -masterq all.q -pe smp 2",
)
NOT_ADMITTED = Code(
    "SGE215",
    Severity.ERROR,
    "job that the cluster does not admit",
    "The user may not submit at all, or not to this project, or the cluster insists on a project, or an "
    "array has more tasks than `max_aj_tasks`.",
    "#$ -t 1-10000000",
    "#$ -t 1-1000",
    on_cluster=True,
)
UNKNOWN_STATE = Code(
    "SGE216",
    Severity.ERROR,
    "unknown queue state",
    "`-qs` takes the letters of the states column of `qstat -f`: a c d o s u A C D E S.",
)
UNKNOWN_JOB = Code(
    "SGE217",
    Severity.ERROR,
    "job that is not in the dump",
    "`--job` needs the job's request, which `qstat -j ID` and `qstat -r -xml` show.",
)
