"""Where we knowingly differ from the real programs. Each entry marks a test as a strict xfail.

The manual's page of known differences is made from this list.
"""

import pytest

# By area: an example, and what differs.
KNOWN = {
    "Wildcard expressions": {
        "[x0-[:digit:]]": "where a range ends in `[:` or `[=`, glibc's closing bracket depends on the value",
        "default_domain A.org": "Grid Engine keeps the domain's capitals in patterns; we fold them",
    },
    "qsub": {
        "-pe smp -": "qsub takes the slot range `-` for the two counts 1 and 9999999; we take it for any",
        "-a 1224180a": "qsub ignores what is no digit in a field of a date; we refuse it",
        "-w v -pe smp 4": "where the job would take a consumable past the queue's `load_thresholds`, qsub's "
        "verification turns it away, though the scheduler starts it; we follow the scheduler",
        "-pe mpi 6 -q a.q -masterq m.q": "under `$fill_up`, the scheduler may put more tasks in a master "
        "queue on another host; we keep them to the `-q` list",
        "-binding xlinear:2": "qsub finds a binding strategy anywhere in the word; we want it first",
    },
    "Open Cluster Scheduler": {
        "-scope slave -l gpu=1, now": "the scheduler takes hosts in one order, and may miss the placement "
        "that we find; the job then waits",
        "ign_sreq_on_mhost, -w p": "it also skips the slave requests on a host that meets only some of the "
        "master's, and so finds more slots; we skip them where the master task runs",
    },
    "qstat, qhost, qacct and qconf": {
        "qstat -g c -pe orphan": "if -pe leaves no queue, the real one lists them all; we list none",
        "qselect -qs u": "if some cluster queue has no hosts, the real one may exit with 0 though it lists "
        "nothing; we exit with 1",
        "qconf -se template": "the real one shows an empty template; we refuse it",
        "qconf -sq 'all.q|long.q'": "the real one takes no operators in a queue's name; we do",
        "qacct -q all.q@node01": "the real one wants the full host name and one C pattern; we also take "
        "short names, lists and expressions",
        "qacct -l ib": "the real one refuses a bare boolean; we take it as true",
        "qconf -scall": "a dump does not record that there is no calendar, so we exit with 2, not 1",
    },
    "Grid Engine's commands on HTCondor": {
        "qsub -P NONE": "a few rare faults, such as a reserved word or a malformed list, are refused in our "
        "own words",
    },
    "ClassAd expressions": {
        "pow(-2, 3)": "HTCondor takes integer powers through a double and gives -7; we give -8",
        "quantize(-9, 8)": "HTCondor gives 0; we give the next multiple, -8",
        'versioncmp("5", "1")': "HTCondor gives 4, of which only the sign means anything; we give 1",
        'relTime("1:30")': "HTCondor evaluates this literal to a real; we keep it a relative time",
        "relTime(1.5)": "HTCondor drops the fraction of a relative time",
        "absTime(3000000000)": "HTCondor cuts times, offsets and indexes to 32 bits",
        "getHours(absTime(0, 7200))": "HTCondor ignores the offset here, though `splitTime` does not",
        'absTime("20-01-01")': "HTCondor makes something of text that is not a date; we refuse it",
        "formatTime([a = 1])": "HTCondor formats day 0 for an ad that is not a date; we format day 1",
        'anyCompare(">", {undefined, 5}, 3)': "in HTCondor an undefined item hides a later match",
        '{7} =?= split("7")': "HTCondor counts written and computed lists as different types",
        "sum([k = 3; l = {k}].l)": "HTCondor's list functions evaluate items in the caller's scope",
        "countMatches({MY.k}[0], {[k = 1]})": "HTCondor evaluates a subscripted item outside each context",
        "countMatches(TARGET.k, {}) + size(MY)": "after this call HTCondor has MY and TARGET swapped",
        "random(0)": "HTCondor gives up on the whole evaluation, or crashes; we give `error` for the call",
        "9223372036854775808": "HTCondor reads an integer beyond 64 bits as 0; we refuse it",
        '[b = isUndefined(b)]["b"]': "HTCondor does not watch for cycles at a subscript, and may crash",
        "unresolved({}.k)": "HTCondor takes a selection from a list for an attribute",
        'regexp("(?=a)a*a", " a")': "HTCondor's release of PCRE2 misses this match",
        "1 .x": "HTCondor prints this as `1.x`, which it cannot read",
        "['a b'=3].'a b'": "HTCondor prints the second name without its quotes, and cannot read that",
        "x..y": "HTCondor accepts a doubled dot; we refuse it",
        "isClassAd(LEFT)": "HTCondor leaks the names of its matching machinery, such as `LEFT` and `ad`",
    },
    "Configuration and submit files": {
        "use POLICY : Nope": "HTCondor refuses an unknown template; we warn, as a later release may add it",
        "LOCAL_CONFIG_FILE = nope": "HTCondor refuses a missing file; we warn, since copies often lack it",
        "$(DOLLAR)$(DOLLAR)": "HTCondor leaves the second one unexpanded",
        "$INT(3000000000,%d)": "HTCondor overflows at 32 bits",
        "output_destination = s3://a/b": "HTCondor asks for credentials; we do not",
        "queue from, with a blank line": "HTCondor repeats the item before it; we queue no job for it",
        "queue 0": "HTCondor's dry run prints the cluster's ad; we give no job",
        "a = 1, then queue a in (x)": "HTCondor sets `a` to `<Queue_item>` afterwards; we restore it",
        "requirements = [Arch = 1; b = Arch].b": "we count this as a mention of `Arch`; HTCondor does not",
        "kill_sig = 15": "HTCondor writes a signal's name in capitals; we keep what is written",
        "retry_request_memory = 2G": "commands with no bearing on matching set no attribute here",
    },
    "condor_status and the matchmaker": {
        "-format %d, of a large integer": "`condor_status` cuts it to 32 bits",
        "-sort, by negative numbers": "`condor_status` sorts them as text",
        "-af Name -af:h I": "where only some columns have a heading, we space the headings differently",
        "classad query FILE": "our default table is aligned, shows `Cpus`, and has one line of totals",
        "-total and -compact, of daemons' ads": "`condor_status -ads` takes them for malformed slots; "
        "we leave them out, and say so",
        "GROUP_QUOTA_g = 1": "`negotiate()` does not model the quotas of accounting groups",
        "two users, partitionable slots": "HTCondor tends to fill each slot with one user's jobs; "
        "`negotiate()` gives the same shares, but mixes them",
        "request_cpus = 1.5": "a real partitionable slot never starts this job; we give it two CPUs",
        "allowed_execute_duration = 60": "HTCondor never applies this to a program that started in the same "
        "second as its shadow; we do",
    },
}


def differs(example):
    """The mark for the test of one entry."""
    (reason,) = (area[example] for area in KNOWN.values() if example in area)
    return pytest.mark.xfail(strict=True, reason=reason)
