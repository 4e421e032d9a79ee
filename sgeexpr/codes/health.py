"""Findings of `sgeexpr doctor` about a cluster's own configuration."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

USELESS_QUEUE = Code(
    "SGE601",
    Severity.WARNING,
    "queue that can take no job",
    "The queue has no hosts, or each of its instances has no slots, no type, or access lists, projects or "
    "a quota that shut everybody out. qsub still accepts jobs for it, and they wait for ever.",
)
USELESS_INSTANCE = Code(
    "SGE602",
    Severity.NOTE,
    "queue instance that can take no job",
    "Some instances of a queue have no slots, no type, or access lists, projects or a quota that shut "
    "everybody out. That may be meant, to keep the queue off those hosts.",
)
AMBIGUOUS_INSTANCE = Code(
    "SGE603",
    Severity.ERROR,
    "queue instance whose configuration is ambiguous",
    "A host is in two host groups that both override one field of the queue, even with the same value. "
    "The instance is then in the state `c`, and takes no job. An override for the host itself settles it. "
    "For `complex_values` this is a warning: the instance stays in service, with neither group's values.",
)
UNUSED_OVERRIDE = Code(
    "SGE604",
    Severity.NOTE,
    "override for hosts that the queue is not on",
    "A field of a queue has a value in brackets for a host or host group, but none of those hosts is in the "
    "queue's hostlist. The value has no effect.",
)
CSH = Code(
    "SGE605",
    Severity.WARNING,
    "queue that has csh read every script",
    "Unless its `shell_start_mode` is `unix_behavior`, a queue ignores a script's `#!` line and starts its "
    "own `shell`. With csh there, a bash script fails unless the job, or an `sge_request` file, has `-S`.",
)
OUT_OF_SERVICE = Code(
    "SGE606",
    Severity.NOTE,
    "queue instance that is out of service",
    "The instance was disabled, suspended, overloaded, in error or unreachable when the dump was made. "
    "The error state is a warning, since it lasts until an admin clears it.",
)
USELESS_PE = Code(
    "SGE610",
    Severity.WARNING,
    "parallel environment that can run no job",
    "No queue has it in its `pe_list`, or it has no slots, or its allocation rule puts more slots on a host "
    "than any host has. qsub still accepts jobs for it, and they wait for ever.",
)
TOO_MANY_SLOTS = Code(
    "SGE620",
    Severity.WARNING,
    "host with far more slots than cores",
    "One queue gives a host at least twice as many slots as its `num_proc`, and neither the host's "
    "`complex_values` nor a quota lowers that. It is a note if only several queues together do so. "
    "Queues that are only for interactive jobs, and subordinate queues, are not counted.",
)
MEMORY_NOT_BOOKED = Code(
    "SGE621",
    Severity.WARNING,
    "memory that the scheduler does not book",
    "Memory is booked only if a resource for it is consumable and the host has a capacity of it in its "
    "`complex_values`. Otherwise the scheduler starts jobs that together need more memory than the host has. "
    "It is a note if only some hosts lack the capacity.",
)
CONTRADICTORY_VALUES = Code(
    "SGE622",
    Severity.WARNING,
    "values of one resource that contradict each other",
    "A request must hold at the global host, the host and the queue, wherever the resource has a value. "
    "The lower level does not override the higher one, so a job that asks for either value is kept away.",
)
RESERVED_CHARACTER = Code(
    "SGE623",
    Severity.WARNING,
    "value with a character that requests reserve",
    "qconf accepts `* ? [ ] & | ! ( )` in a value. In a request they make an expression, so a job that asks "
    "for the value as it is written is refused, or matches something else.",
)
DEFAULT_KEEPS_JOBS_OUT = Code(
    "SGE624",
    Severity.WARNING,
    "default of a consumable that keeps jobs out",
    "A job that does not ask for a consumable is charged its default, so it cannot run where the capacity is "
    "less. If the consumable is not requestable, no parallel job can run where it has a capacity at all.",
)
HOST_WITHOUT_QUEUE = Code(
    "SGE625",
    Severity.NOTE,
    "execution host that has no queue",
    "The host is in no queue's hostlist, so it runs no job. A new host is often left out of its host group.",
)
HOST_WITHOUT_LOAD = Code(
    "SGE626",
    Severity.WARNING,
    "host that reports no load",
    "The host's sge_execd is not running, or cannot reach the qmaster. Its queues take no job.",
)
CANNOT_SUBMIT = Code(
    "SGE627",
    Severity.NOTE,
    "execution host that is not a submit host",
    "qsub, qstat and qdel fail inside a job that runs there. Workflow tools that submit jobs from a job, "
    "such as Canu, or Nextflow and Snakemake when they are run as one, then stop with "
    '"denied: host is no submit host".',
)
EMPTY_GROUP = Code(
    "SGE630",
    Severity.WARNING,
    "host group that has no hosts",
    "Neither the group nor a group within it has a host. It is a note if nothing refers to the group.",
)
CYCLIC_GROUPS = Code(
    "SGE631",
    Severity.ERROR,
    "host groups that contain each other",
    "qconf refuses a host group that is, through other groups, a member of itself.",
)
SHADOWED_RULE = Code(
    "SGE640",
    Severity.WARNING,
    "quota rule that never applies",
    "Of the rules in a quota set, only the first that matches a job applies, whichever resources it limits. "
    "Put the narrower rule first. For both limits to hold, put the rules into different sets.",
)
UNKNOWN_NAME_IN_RULE = Code(
    "SGE641",
    Severity.WARNING,
    "quota rule that names nothing",
    "qconf does not check the queues, hosts, host groups, access lists, projects and parallel environments "
    "that a quota rule names. A misspelt name matches no job.",
)
