import shlex

import pytest

from sgeexpr import why
from sgeexpr.readers import EXAMPLE

GIB = 2**30
LIMITS = "-l h_rt=7200,h_vmem=4G"


def record(
    failed=0, status=0, seconds=300, memory=1, asked=LIMITS, job=1, task=0, slots=1, name="a.sh", rss=0
):
    start, pe = 1700000000, "smp" if slots > 1 else "NONE"
    asked += f" -pe smp {slots}" * (slots > 1)
    return (
        f"all.q:node03.hpc.example.edu:staff:alice:{name}:{job}:sge:0:{start}:{start}:{start + seconds}:"
        f"{failed}:{status}:{seconds}:0:0:{rss * 2**20}:{'0:' * 14}NONE:defaultdepartment:{pe}:"
        f"{slots}:{task}:{seconds}:0:0:{asked}:0:NONE:{memory * GIB}:0:0\n"
    )


@pytest.mark.parametrize(
    ("fields", "cause", "text"),
    [
        (
            {"failed": 37, "status": 137, "seconds": 7201},
            "time_limit",
            "it ran for 2:00:01, against h_rt=2:00:00",
        ),
        ({"status": 138, "seconds": 600, "asked": "-l s_rt=600"}, "time_limit", "against s_rt=0:10:00"),
        ({"failed": 100, "status": 137, "seconds": 600, "asked": "-l h_cpu=600"}, "time_limit", "CPU time"),
        (
            {"failed": 100, "status": 137, "memory": 16.09, "slots": 4},
            "memory_limit",
            "16.09G of memory, against 4 slots",
        ),
        ({"status": 1, "memory": 3.9}, "memory_limit", "likely"),
        ({"status": 137, "memory": 40, "rss": 4, "asked": "-l m_mem_free=4G"}, "memory_limit", "likely"),
        ({"status": 1, "memory": 40, "rss": 1, "asked": "-l m_mem_free=4G"}, "failed", "status 1"),
        ({"status": 1, "memory": 40, "asked": "-l mem_free=4G"}, "failed", "status 1"),
        ({"failed": 37, "status": 137, "seconds": 3601, "asked": "NONE"}, "time_limit", "likely"),
        ({"failed": 37, "status": 137, "seconds": 3333, "asked": "NONE"}, "memory_limit", "likely"),
        ({"failed": 100, "status": 137}, "failed", "signal 9 (Killed)"),
        ({"status": 139}, "failed", "signal 11 (Segmentation fault)"),
        ({"status": 127}, "failed", "a command that it cannot find"),
        (
            {"failed": 26, "seconds": 0},
            "failed",
            "not be started on node03.hpc.example.edu (failed 26: opening",
        ),
        ({"failed": 15}, "failed", "in epilog"),
        ({"seconds": 9000, "memory": 5}, "done", "status 0"),
    ],
)
def test_how_a_job_ended(paste, fields, cause, text):
    [answer] = why(paste(record(**fields)))
    assert answer.cause == cause
    assert text in answer.message.splitlines()[0]


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"failed": 37, "status": 137, "seconds": 7201}, "qsub -l h_vmem=4G -l h_rt=4:00:00 a.sh"),
        (
            {"failed": 100, "status": 137, "memory": 16.09, "slots": 4},
            "qsub -l h_rt=7200 -pe smp 4 -l h_vmem=6G a.sh",
        ),
        ({"seconds": 1200, "memory": 1}, "qsub -l h_rt=0:25:00,h_vmem=1.25G a.sh"),
        ({"seconds": 6000, "memory": 3}, None),
        ({"status": 1}, None),  # it may have stopped long before its peak
        ({"seconds": 6000, "slots": 4}, None),  # other hosts may have used more
    ],
)
def test_the_right_size(paste, fields, advice):
    assert why(paste(record(**fields)))[0].advice == ((advice,) if advice else ())


def test_a_limit_of_the_queue(paste):
    cluster = paste(record(37, 137, 48 * 3600 + 1, asked="-q all.q"), EXAMPLE)
    [answer] = why(cluster, ["a.sh"])
    assert "against h_rt=48:00:00 (set by the site)" in answer.message
    assert answer.advice == ("qsub -l h_rt=96:00:00 -q long.q a.sh",)


def test_a_size_that_the_cluster_cannot_give(paste):
    [answer] = why(paste(record(100, 137, memory=2048, asked="-l h_vmem=2048G"), EXAMPLE), ["a.sh"])
    assert "would not run here" in answer.message
    assert answer.advice == ()


def test_an_array_is_sized_from_all_its_tasks(paste):
    cluster = paste(record(task=1, memory=0.5) + record(task=2, memory=1.5) + record(task=3, seconds=6000))
    [answer] = why(cluster, [1])
    assert (answer.cause, answer.advice) == ("done", ("qsub -l h_rt=7200 -l h_vmem=2G a.sh",))


def test_tasks_that_ended_in_different_ways(paste):
    cluster = paste(record(task=1) + record(37, 137, 7201, task=2) + record(100, 137, memory=4, task=3))
    [answer] = why(cluster, [1])
    assert answer.message.startswith("of 3 tasks, 1 ran out of memory, 1 ran out of time and 1 ended well")
    assert "h_rt=4:00:00,h_vmem=6G" in answer.advice[0]
    assert [(each.job, each.cause) for each in why(cluster, "1.1,1.2")] == [
        ("1.1", "done"),
        ("1.2", "time_limit"),
    ]


def test_a_name_is_sized_from_all_its_jobs(paste):
    [answer] = why(paste(record(job=1, seconds=2400) + record(job=2, memory=3)), ["a.*"])
    assert (answer.job, answer.advice) == ("a.sh", ("qsub -l h_vmem=4G -l h_rt=1:00:00 a.sh",))


def test_the_last_run_of_a_job_counts(paste):
    assert [each.cause for each in why(paste(record(failed=25, status=99) + record()))] == ["done"]


def test_a_name_and_a_request_stay_text(paste):
    [answer] = why(paste(record(37, 137, 7201, asked="-l h_rt=7200,os=a|b", name="-$(id).sh")))
    assert shlex.split(answer.advice[0]) == ["qsub", "-l", "os=a|b", "-l", "h_rt=4:00:00", "./-$(id).sh"]
