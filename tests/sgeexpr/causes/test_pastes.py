"""Answers from the one thing that somebody pasted."""

import shlex

import pytest

from sgeexpr import Cluster, why
from tests.recorded import DATA

JOB = """$ qstat -j 77
==============================================================
job_number:                 77
submission_time:            Mon Mar  2 09:00:00 2026
owner:                      ann
group:                      lab
job_name:                   align
"""
LIST = """job-ID  prior   name       user         state submit/start at     queue          slots ja-task-ID
---------------------------------------------------------------------------------------------------
     77 0.55500 align      ann          {}   03/02/2026 09:00:00                    1
"""
QUEUES = """queuename                      qtype resv/used/tot. load_avg arch          states
---------------------------------------------------------------------------------
all.q@n1                       BI    0/{}/16         0.10     lx-amd64      {}
"""
SUMMARY = """CLUSTER QUEUE                   CQLOAD   USED    RES  AVAIL  TOTAL aoACDS  cdsuE
--------------------------------------------------------------------------------
all.q                             0.01      {}      0      {}     32      0     {}
"""
DISABLED = 'queue instance "all.q@n1" dropped because it is disabled'
FULL = 'queue instance "all.q@n2" dropped because it is full'
FEW_SLOTS = 'cannot run in PE "smp" because it only offers 0 slots'
HOSTS = """HOSTNAME                ARCH         NCPU  LOAD  MEMTOT  MEMUSE  SWAPTO  SWAPUS
-------------------------------------------------------------------------------
global                  -               -     -       -       -       -       -
n1                      lx-amd64        4  {}    8.0G       -    1.0G       -
"""
SMALL_PE = (
    "$ qconf -sp smp\npe_name smp\nslots 16\nuser_lists NONE\nxuser_lists NONE\nallocation_rule $fill_up\n"
)
QUOTA = 'cannot run because it exceeds limit "ann/////" in rule "slots/1"'


def with_info(*lines, fields=""):
    return JOB + fields + "scheduling info:            " + "\n                            ".join(lines) + "\n"


def test_a_host_too_small_for_a_default_does_not_hide_a_quota(paste):
    small = '(-l gpu=4) cannot run at host "n3" because for default request it offers only hc:h_vmem=1.465G'
    [answer] = why(paste(with_info(small, QUOTA)))
    assert answer.cause == "quota"
    assert "n3 has too little h_vmem for the default request" in answer.message


def test_an_error_is_quoted_with_the_commands_that_mend_it(paste):
    reason = """can't open output file "/home/ann/my $(logs)/a.out": No such file or directory"""
    fields = f"error reason    1:          03/02/2026 09:00:12 [1001:4242]: error: {reason}\n"
    [answer] = why(paste(with_info("Job is in error state", fields=fields)))
    assert (answer.cause, answer.message.splitlines()[0]) == ("error", reason)
    assert [*map(shlex.split, answer.advice)] == [
        ["mkdir", "-p", "/home/ann/my $(logs)"],
        ["qmod", "-cj", "77"],
    ]


@pytest.mark.parametrize(
    ("reason", "hint"),
    [
        (
            """can't get password entry for user "ann". Either the user does not exist or NIS error!""",
            "the admins",
        ),
        ("can't chdir to /home/ann: Permission denied", "may not use that path"),
        ("can't chdir to /local/ann/cut-sho", "exists on the execution hosts"),
        ("something new", "Mend that"),
    ],
)
def test_a_common_error_is_explained(paste, reason, hint):
    [answer] = why(
        paste(with_info("Job is in error state", fields=f"error reason    1:          {reason}\n"))
    )
    assert (hint in answer.message, answer.advice) == (True, ("qmod -cj 77",))


@pytest.mark.parametrize(
    ("lines", "cause", "text"),
    [
        ([DISABLED, FULL], "full", "all.q@n2 is full, and all.q@n1 is disabled"),
        (
            [FULL, FULL.replace("n2", "n3")],
            "full",
            "likely, as the scheduler says that all.q@n2 and all.q@n3 are full",
        ),
        ([DISABLED], "out_of_service", "all.q@n1 is disabled"),
        (
            [DISABLED, "All queues dropped because of overload or full"],
            "out_of_service",
            "the scheduler says",
        ),
        (['cannot run at host "n1" because it offers only hc:slots=0.000000'], "full", "n1 has no free slot"),
        ([FULL, QUOTA], "quota", "over the quota slots/1"),
        (
            ['(-l gpu=1) cannot run at host "n1" because it offers only hc:gpu=0.000000'],
            "full",
            "too little gpu",
        ),
        (['(-l a=x) cannot run at host "n1" because it offers only hl:arch=lx-amd64'], "never", "likely"),
        (['cannot run in PE "smp" because it only offers 0 slots'], "unknown", "only offers 0 slots"),
        (["(Collecting of scheduler job information is turned off)"], "unknown", "not shown"),
        (["job dropped because of user limitations"], "quota", "maxujobs"),
        ([FULL, "Job is in hold state"], "held", "hold"),
    ],
)
def test_the_schedulers_own_reasons(paste, lines, cause, text):
    [answer] = why(paste(with_info(*lines)))
    assert answer.cause == cause
    assert text in answer.message


def test_queues_that_the_job_did_not_ask_for_are_left_out(paste):
    [answer] = why(paste(with_info(DISABLED, FULL, fields="hard_queue_list:            all.q@n1\n")))
    assert (answer.cause, "n2" in answer.message) == ("out_of_service", False)


def test_what_a_real_scheduler_said():
    causes = {each.name: each.cause for each in why(Cluster.load(DATA / "gridengine/backlog/qstat-j.txt"))}
    for name in ("held", "dependency", "start_time", "task_limit", "quota", "full", "reservation"):
        assert causes[name] == name
    assert causes["long"] == "running"


@pytest.mark.parametrize("frame", ["Here is my job:\n{}", "```\n{}```\nWhy?"])
@pytest.mark.parametrize("margin", ["", "   ", "> "])
def test_prose_and_margins_make_no_difference(paste, frame, margin):
    text = with_info(DISABLED, FULL)
    framed = frame.format("".join(margin + line for line in text.splitlines(keepends=True)))
    assert why(paste(framed)) == why(paste(text))


@pytest.mark.parametrize(
    ("text", "job", "cause", "advice"),
    [
        (LIST.format("qw "), "77", "unknown", ["qstat -j 77"]),
        (LIST.format("Eqw"), "77", "error", ["qstat -j 77"]),
        (LIST.format("hqw"), "77", "held", ["qstat -j 77"]),
        (JOB, "77", "unknown", ["qstat -F -u '*'"]),
        (JOB + QUEUES.format(0, ""), "77", "unknown", ["sgeexpr snapshot dump/"]),
        (JOB + QUEUES.format(0, "d"), "77", "out_of_service", []),
        (JOB + QUEUES.format(16, ""), "77", "full", []),
        (LIST.format("qw ") + QUEUES.format(0, "d"), "77", "out_of_service", []),
        (QUEUES.format(0, "d"), "", "out_of_service", []),
        (QUEUES.format(0, "a"), "", "out_of_service", ["qstat -f -explain aAcE"]),
        (QUEUES.format(0, "au"), "", "out_of_service", []),
        (HOSTS.format("-") + LIST.format("qw "), "77", "out_of_service", []),
        (HOSTS.format("0.10") + LIST.format("qw "), "77", "unknown", ["qstat -j 77"]),
        (with_info(DISABLED, FEW_SLOTS), "77", "unknown", ["qalter -w v 77"]),
        (with_info(FULL, FEW_SLOTS), "77", "full", ["qstat -F -u '*'"]),
        (f"{FEW_SLOTS}\n", "?", "unknown", ["qalter -w v JOB"]),
        (with_info(FEW_SLOTS, fields="parallel environment:  smp range: 30\n") + SMALL_PE, "77", "never", []),
        (QUEUES.format(16, ""), "", "full", []),
        (SUMMARY.format(0, 0, 32), "", "out_of_service", ["qstat -f -explain aAcE"]),
        (SUMMARY.format(32, 0, 0), "", "full", []),
        (SUMMARY.format(0, 32, 0), "", "unknown", ["qstat -r"]),
    ],
    ids=range(21),
)
def test_an_answer_or_the_one_command_that_would_give_one(paste, text, job, cause, advice):
    [answer] = why(paste(text))
    assert (answer.job, answer.cause, list(answer.advice)) == (job, cause, advice)


def test_a_host_in_exclusive_use_may_be_outside_the_queues_of_a_parallel_job(paste):
    [answer] = why(
        paste(
            "job_number: 26\nowner: bob\njob_name: fit\nhard_queue_list: ar.q\nscript_file: fit.sh\n"
            "parallel environment:  smp range: 2\n"
            'scheduling info:  (-l NONE) cannot run in queue "n7" because exclusive resource (exclusive) is'
            ' already in use\n                  cannot run in PE "smp" because it only offers 0 slots\n'
        )
    )
    assert (answer.cause, answer.advice) == ("unknown", ("qalter -w v 26",))


def test_an_array_that_the_scheduler_tried_to_place_is_not_at_its_task_limit(paste):
    [answer] = why(
        paste(
            "job_number: 41\nowner: ann\njob-array tasks: 1-5:1\nmaximum concurrency: 1\n"
            "scheduling info:  (-l lic=1) cannot run globally because it offers only gc:lic=0.000000\n"
            "                  not all array tasks may be started due to 'max_aj_instances'\n"
        )
    )
    assert answer.cause == "full"
    assert answer.message.startswith("likely, as the scheduler says that the cluster has too little lic")
