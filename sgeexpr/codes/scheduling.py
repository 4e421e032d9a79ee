"""SGE3xx: what the scheduler would do with a job that qsub takes."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

NEVER = Code(
    "SGE301",
    Severity.ERROR,
    "job that can never run",
    "No change in load, running jobs or queue states could let the job run. qsub takes it all the same, "
    "unless `-w e` is in force, and it waits for ever. The message"
    " names the fewest conditions that conflict.",
    "#$ -pe smp 16 -l h_vmem=256G",
    "#$ -pe smp 16 -l h_vmem=4G",
    on_cluster=True,
)
NOT_NOW = Code(
    "SGE302",
    Severity.NOTE,
    "job that must wait",
    "The job fits the cluster, but what it needs is busy, disabled, in alarm or over quota. Or it is "
    "held: by `-h`, `-a`, `-hold_jid` or a limit on the number of jobs (`maxujobs`, `max_u_jobs`, "
    "`max_jobs`).",
    "#$ -q Maint.q",
    "#$ -q all.q",
    on_cluster=True,
)
UNDECIDED = Code(
    "SGE303",
    Severity.NOTE,
    "question that the dump cannot settle",
    "The answer depends on something that the dump lacks. The advice names the command that prints it.",
)
ASSUMED = Code(
    "SGE304",
    Severity.NOTE,
    "assumed default",
    "The dump leaves something out, and a stated default stands in for it: no quota sets means none, no "
    "global host means that it offers nothing, and no bootstrap file means `ignore_fqdn true`.",
)
VERIFICATION_DIFFERS = Code(
    "SGE305",
    Severity.NOTE,
    "qsub's verification differs from the scheduler",
    "`-w v` and `-w e` see no changing load values such as `mem_free`, but do see exclusive jobs, so they "
    "can turn away a job that would run. All three modes can miss a place for the master task. `-w p` "
    "ignores load alarms, so it can pass a job that would wait.",
    "#$ -w v -l mem_free=1G",
    "#$ -w v -l mem_total=1G",
    on_cluster=True,
)
ACCESS_NOT_APPLIED = Code(
    "SGE306",
    Severity.NOTE,
    "access that depends on who submits",
    "Access lists name users and Unix groups. Without `--user` they are not applied, and without `--group` "
    "the user is taken to be in none of the groups.",
    "#$ -q gpu.q",
    "#$ -q all.q@node01",
    on_cluster=True,
)
WISH_UNMET = Code(
    "SGE307",
    Severity.NOTE,
    "soft request that is never met",
    "None of the instances that can run the job meets this soft request. The job runs regardless.",
    "#$ -soft -l os=plan9",
    "#$ -soft -l os=rh*",
    on_cluster=True,
)
NOT_MODELLED = Code(
    "SGE308",
    Severity.NOTE,
    "part of a request that is not decided",
    "Advance reservations, job classes and requests for the ids of an RSMAP can change where a job runs in "
    "ways that a dump does not show. Nor does it show why the scheduler passes over a job that has room.",
    "#$ -ar 17",
    "#$ -R y",
    on_cluster=True,
)
NOTHING_LISTED = Code(
    "SGE309",
    Severity.NOTE,
    "filter that no queue instance passes",
    "The real `qselect` lists nothing and does not say why. This part of the filter is reason enough.",
)
TOO_LITTLE_MEMORY = Code(
    "SGE310",
    Severity.WARNING,
    "host with less memory than the job asks for",
    "A memory request keeps a job off a small host only where the site has set a capacity or a limit. "
    "Elsewhere the scheduler starts the job, which then swaps or is killed. A request for `mem_total` is "
    "tested against every host's real memory.",
    "#$ -l h_vmem=500G",
    "#$ -l h_vmem=1G",
    on_cluster=True,
)
SCRIPT_NOT_READ = Code(
    "SGE311",
    Severity.WARNING,
    "script that was not read",
    "A text that is given to `sgeexpr.check` is qsub's arguments, so the `#$` lines of the script that it "
    "names are not in the request. The verdict is `unknown` instead of `now` if that file exists, or if "
    "there was nothing else to check.",
)
HOPELESS_DEPENDENCY = Code(
    "SGE330",
    Severity.WARNING,
    "dependency on a job that will not end",
    "A job that `-hold_jid` names can never run, or is in error. This job waits until that one is altered, "
    "cleared or deleted.",
    "#$ -hold_jid 5",
    "#$ -hold_jid 1",
    on_cluster=True,
)
NO_WAY_TO_ASK = Code(
    "SGE350",
    Severity.ERROR,
    "no way to ask for this",
    "`Cluster.request_for` found no parallel environment that keeps a job on one host, or no resource whose "
    "name suggests the memory, GPUs or time that it was asked for.",
)
HOW_MEMORY_IS_BOOKED = Code(
    "SGE351",
    Severity.NOTE,
    "request for memory that may not reserve what was meant",
    "Sites differ in what a request for memory reserves. A resource that is not consumable, or has no "
    "capacity, reserves nothing. One that is booked for the job is not multiplied by its slots. One that is "
    "booked for each slot is, which draws this note if it rules out at least two thirds of the hosts. "
    "`sgeexpr describe` says how this cluster does it.",
    "#$ -l mem_free=4G",
    "#$ -l h_vmem=4G",
    on_cluster=True,
)
