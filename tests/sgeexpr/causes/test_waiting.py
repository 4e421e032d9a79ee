"""Jobs that wait, on a snapshot of the backlog cluster. The live tests ask the same of the real cell."""

import shlex
from dataclasses import replace

import pytest

from sgeexpr import Cluster, why
from sgeexpr.model import Job
from tests.recorded import DATA

# By the job's name, which starts with its cause: a part of the message, and the advice.
JOBS = {
    "never": ("the largest host has 16G", ["qalter -l h_vmem=4G,h_rt=600 8"]),
    "held": ("its owner put a hold on it", ["qrls 9"]),
    "held.operator": ("Only an operator can release it", ["qrls -h uo 10"]),
    "dependency": ("Job 8 (never) can never run", ["qalter -l h_vmem=4G,h_rt=600 8"]),
    "dependency.far": ("job 11 must end first\nAt the root, job 8", ["qalter -l h_vmem=4G,h_rt=600 8"]),
    "dependency.tasks": ("the same task of job 6", ["qalter -tc 4 6"]),
    "start_time": ("until 2026-12-26 18:16", None),
    "task_limit": ("only 2 tasks", ["qalter -tc 4 6"]),
    "quota": ("you are using 2 of your 2 slots (quota share/1)", []),
    "out_of_service": ("is disabled (off.q@n4)", ["qalter -q free.q 16"]),
    "full": ("By 2026-12-25 19:16 at the latest, h_rt ends job 1 (bob), which frees enough on n2", []),
    "full.exclusive": ("By 2026-12-25 23:16 at the latest, h_rt ends jobs 1 (bob) and 2 (bob)", []),
    "reservation": ("reservation 1 (upgrade) from 2026-12-25 20:16", ["qalter -l h_rt=1:57:00,h_vmem=1G 19"]),
    "reservation.calendar": ("calendar night at 2026-12-27 00:00", ["qalter -l h_rt=29:41:00 20"]),
    "priority": ("1 waiting job for the same queues is ahead", []),
}


def changed(cluster, name, **fields):
    return replace(
        cluster, jobs=tuple(job._replace(**fields) if job.name == name else job for job in cluster.jobs)
    )


@pytest.mark.parametrize("name", JOBS)
def test_the_cause_that_binds(backlog, name):
    [answer], (text, advice) = why(backlog, [name], user="ann"), JOBS[name]
    assert answer.cause == name.partition(".")[0]
    assert text in answer.message
    assert advice is None or list(answer.advice) == advice


def test_with_no_job_named_the_answers_are_about_the_waiting_jobs_of_the_user(backlog):
    assert {answer.name for answer in why(backlog, user="ann")} == set(JOBS)
    assert {answer.name for answer in why(backlog)} == {*JOBS, "wide"}


@pytest.mark.parametrize(
    ("jobs", "expected"),
    [
        (9, [("9", "held")]),
        ("9,15", [("9", "held"), ("15", "quota")]),
        (["held*", "9"], [("9", "held"), ("10", "held")]),
        (["6.1", "6.5", "6.2-3"], [("6.1", "running"), ("6.5", "task_limit"), ("6.2-3", "task_limit")]),
        (["6.7", "99", "$(id)"], [("6.7", "unknown"), ("99", "unknown"), ("$(id)", "unknown")]),
    ],
)
def test_numbers_tasks_names_patterns_and_lists(backlog, jobs, expected):
    assert [(answer.job, answer.cause) for answer in why(backlog, jobs)] == expected


def test_a_name_stays_text_in_the_advice(backlog):
    assert shlex.split(why(backlog, ["a;'$(id)"])[0].advice[0]) == ["qacct", "-j", "a;'$(id)"]


def test_tasks_that_wait_for_different_reasons_get_an_answer_each(backlog):
    waiting = next(job for job in backlog.jobs if job.id == "6" and not job.slots)
    cluster = replace(
        backlog, jobs=(*backlog.jobs, waiting._replace(tasks="7", state="Eqw", errors=("full disk",)))
    )
    assert [(each.job, each.cause) for each in why(cluster, [6])] == [
        ("6.3-6:1", "task_limit"),
        ("6.7", "error"),
    ]


def test_a_held_job_that_could_never_run_either(backlog):
    [answer] = why(changed(backlog, "never", state="hqw", holds="u"), ["never"])
    assert answer.cause == "held"
    assert answer.message.startswith("its owner put a hold on it; even then it could never run\n")
    assert answer.advice == ("qalter -l h_vmem=4G,h_rt=600 8", "qrls 8")


def test_an_old_error_reason_does_not_make_an_error(backlog):
    assert why(changed(backlog, "quota", errors=("the queue failed",)), ["quota"])[0].cause == "quota"


def test_the_quota_of_another_user(backlog):
    assert why(backlog, ["quota"])[0].message.startswith("ann is using 2 of the 2 slots")


def test_the_limit_on_running_jobs(backlog):
    [answer] = why(replace(backlog, settings={"maxujobs": "4"}), ["full"], user="ann")
    assert (answer.cause, answer.message) == ("quota", "you are running 4 jobs, and maxujobs is 4")


def test_jobs_with_no_time_limit_give_no_time(backlog):
    [answer] = why(changed(backlog, "long", resources={"h_vmem": "12G"}), ["full.exclusive"])
    assert "In the way: jobs 1 (bob) and 2 (bob). No h_rt sets a time" in answer.message


def test_a_parallel_job_is_told_to_reserve(backlog):
    [answer] = why(changed(backlog, "wide", words=("-q", "kept.q", "-pe", "smp", "4")), ["wide"])
    assert (answer.cause, answer.advice) == ("full", ("qalter -R y 7",))


def test_the_reason_that_qstat_gives_for_a_queue(backlog):
    instances = tuple(
        replace(each, state="E", explanations=("marked QERROR",)) if each.state else each
        for each in backlog.instances
    )
    [answer] = why(replace(backlog, instances=instances), ["out_of_service"])
    assert "is in error (off.q@n4)\noff.q@n4: marked QERROR" in answer.message


def test_a_job_inside_a_reservation_waits_for_it(backlog):
    [answer] = why(changed(backlog, "quota", reservation="1"), ["quota"])
    assert answer.cause == "reservation"
    assert answer.message.endswith("which has not begun")


@pytest.mark.parametrize("first", [(), ("3000",)], ids=["chain", "cycle"])
def test_thousands_of_dependencies(first):
    jobs = [Job("1", "j", "ann", "hqw", {}, words=(), predecessors=first)]
    jobs += [Job(str(n), "j", "ann", "hqw", {}, words=(), predecessors=(str(n - 1),)) for n in range(2, 3001)]
    [answer] = why(replace(Cluster.from_dict({"hosts": ["n1"]}), jobs=tuple(jobs)), [3000])
    assert answer.cause == "dependency"
    assert first or answer.advice == ("qrls 1",)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("-l os=plan9", "qalter -l '' 5"),
        ("-l h_rt=999:00:00,os=rh*|suse* -q all.q", "qalter -l 'h_rt=48:00:00,os=rh*|suse*' 5"),
        ("-pe smp 100 -soft -l ib", "qalter -pe smp 32 5"),
    ],
)
def test_the_qalter_line_holds_whole_lists(words, advice):
    cluster = changed(Cluster.example(), "stuck", words=tuple(words.split()))
    assert why(cluster, [5])[0].advice == (advice,)


def test_never_is_not_said_while_the_owners_group_could_decide():
    cluster = changed(Cluster.example(), "stuck", words=("-q", "gpu.q"), owner="zoe", group=None)
    assert [(answer.cause, answer.advice) for answer in why(cluster, [5])] == [("unknown", ("qstat -j 5",))]


def test_the_waiting_jobs_of_open_cluster_scheduler():
    """In a real cell of 9.1.4, qalter took both lines, and then neither job was hopeless."""
    answers = why(Cluster.load(DATA / "gridengine/gpulab/dump"))
    assert [(each.job, each.cause, each.advice) for each in answers] == [
        ("6", "never", ("qalter -scope slave -l gpu=1,h_vmem=8G 6",)),
        ("7", "never", ("qalter -l gpu=2 7",)),
        ("8", "full", ()),
    ]


def with_copy(cluster, name, **fields):
    """The cluster with one more job, which is like an existing one and comes first."""
    job = next(job for job in cluster.jobs if job.name == name)
    return replace(cluster, jobs=(*cluster.jobs, job._replace(id="90", name="copy", priority=9.0, **fields)))


@pytest.mark.parametrize(
    ("fields", "is_ahead"),
    [
        ({}, True),
        ({"state": "hqw", "holds": "u"}, False),
        ({"state": "Eqw"}, False),
        ({"start_after": "2030-01-01T00:00:00"}, False),
        ({"reservation": "1"}, False),
        ({"words": ("-q", "full.q", "-l", "h_vmem=99G")}, False),
    ],
)
def test_only_jobs_that_could_start_count_as_ahead(backlog, fields, is_ahead):
    [answer] = why(with_copy(backlog, "full", **fields), ["full"])
    assert ("1 waiting job for the same queues is ahead" in answer.message) == is_ahead


def test_a_long_line_of_jobs_gives_only_an_upper_bound(backlog):
    job = next(job for job in backlog.jobs if job.name == "full")
    others = (job._replace(id=str(number), name="copy", priority=9.0) for number in range(100, 160))
    [answer] = why(replace(backlog, jobs=(*backlog.jobs, *others)), ["full"])
    assert "Up to 60 waiting jobs" in answer.message


def test_the_scheduler_names_the_task_limit_of_an_array_that_has_not_reached_it(backlog):
    said = ("not all array tasks may be started due to 'max_aj_instances'",)
    [answer] = why(changed(backlog, "full", tasks="1-5:1", task_limit=1, scheduling_info=said), ["full"])
    assert answer.cause == "full"


def test_a_higher_task_limit_is_not_advised_where_there_is_no_room(backlog):
    [answer] = why(changed(backlog, "task_limit", words=("-q", "off.q")), ["task_limit"])
    assert (answer.cause, answer.advice) == ("task_limit", ())
    assert "Raising it would not help now" in answer.message


def test_a_job_that_can_never_run_is_not_said_to_wait_for_maxujobs(backlog):
    limited = replace(backlog, settings={**backlog.settings, "maxujobs": "1"})
    assert [answer.cause for answer in why(limited, ["never", "full"])] == ["never", "quota"]


def test_only_its_own_jobs_are_in_the_way_in_a_full_parallel_environment(backlog):
    pes = {"smp": backlog.pes["smp"]._replace(slots=4)}
    cluster = changed(replace(backlog, pes=pes), "full", words=("-q", "free.q", "-pe", "smp", "2"))
    first, second, *_ = why(cluster, ["full"])[0].message.splitlines()
    assert first == "running jobs use 3 of the 4 slots of the parallel environment smp"
    assert second == "By 2026-12-25 19:16 at the latest, h_rt ends job 5 (bob), which frees enough of them."


def test_the_end_of_a_job_inside_a_reservation_frees_nothing_for_others(backlog):
    begun = backlog.reservations[0]._replace(start="2026-12-25T18:00:00", state="r")
    cluster = with_copy(
        replace(backlog, reservations=(begun,)), "most", slots={"maint.q@n5": 4}, reservation="1"
    )
    assert why(cluster, ["reservation"])[0].cause == "reservation"


def test_a_job_that_the_scheduler_turns_away_is_not_said_to_start_shortly(backlog):
    said = ('(-l h_vmem=3G) cannot run in queue "free.q@n1" because job requests unknown resource (h_vmem)',)
    cluster = changed(backlog, "full", words=("-q", "free.q", "-l", "h_vmem=3G"), scheduling_info=said)
    [answer] = why(cluster, ["full"])
    assert answer.cause == "never"
    assert answer.message.startswith("likely, as the scheduler says that free.q@n1 does not offer h_vmem")
