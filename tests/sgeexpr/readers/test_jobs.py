"""What the listings say of jobs and reservations, whole or as people paste them."""

import re
from pathlib import Path

import pytest

from sgeexpr import Cluster, check, readers
from sgeexpr.model import Fact, QueueSummary, Reservation
from sgeexpr.readers.formats import xml, xml_rows
from tests.benchmarks import busy_cluster
from tests.recorded import DATA
from tests.sgeexpr.readers.samples import DUMP, codes, host, read, recorded

GPULAB = DATA / "gridengine/gpulab/dump"
DETAILS = """\
==============================================================
job_number:                 77
submission_time:            Mon Mar  2 09:00:00 2026
owner:                      ann
group:                      lab
execution_time:             Wed Jan  2 10:30:00 2030
reserve:                    y
hard resource_list:         h_rt=3000
job_name:                   align
priority:                   -5
env_list:                   TERM=NONE,NOTE=one

project: not this
job_args:                   a
script_file:                align.sh
jid_predecessor_list (req): first,5
jid_predecessor_list:       6,5
job-array tasks:            1-10:1
maximum concurrency:        2
ar_id:                      3
usage         1:            cpu=00:00:07, mem=0.10000 GB s, maxvmem=1.2G
error reason    2:          03/02/2026 09:00:12 [1001:4242]: error: can't chdir to /gone: No such file
scheduling info:            queue instance "all.q@n1" dropped because it is disabled
                            cannot run in PE "mpi" because it only offers 0 slots
"""
JOBS_HEADER = "job-ID  prior   name       user         state submit/start at     queue   slots ja-task-ID\n"
JOBS = f"""\
{JOBS_HEADER}{"-" * 90}
     77 0.55500 align      ann          r     03/02/2026 09:00:05 all.q@n2    1 1
     77 0.00000 align      ann          hqw   03/02/2026 09:00:00             1 3-10:1
"""
RESERVATIONS = """\
ar-id   name       owner        state start at             end at               duration
------------------------------------------------------------------------------------------
      2 upgrade    root         w     01/01/2030 00:00:00  01/01/2030 02:00:00  02:00:00
      3            ann          r     03/02/2026 08:00:00  03/02/2026 10:00:00  02:00:00
"""
SUMMARY = """\
CLUSTER QUEUE                   CQLOAD   USED    RES  AVAIL  TOTAL aoACDS  cdsuE
--------------------------------------------------------------------------------
all.q                             0.01      1      2      3     32      4     22
"""


def test_all_that_qstat_j_shows():
    (job,) = read(DETAILS).jobs
    assert (
        " ".join(job.words)
        == "-l h_rt=3000 -hold_jid 6,5 -t 1-10:1 -tc 2 -ar 3 -R y -p -5 -a 203001021030.00"
    )
    assert (job.submitted, job.start_after) == ("2026-03-02T09:00:00", "2030-01-02T10:30:00")
    assert (job.predecessors, job.task_limit, job.reservation, job.script) == (("6", "5"), 2, "3", "align.sh")
    assert job.errors == ("03/02/2026 09:00:12 [1001:4242]: error: can't chdir to /gone: No such file",)
    assert job.scheduling_info[1] == 'cannot run in PE "mpi" because it only offers 0 slots'
    assert job.project is None


def test_details_reach_every_task_and_usage_only_its_own():
    running, waiting = read(JOBS, DETAILS).jobs
    assert (running.task_limit, waiting.task_limit, running.time) == (2, 2, "2026-03-02T09:00:05")
    assert (running.usage["maxvmem"], waiting.usage) == ("1.2G", {})


def test_details_in_xml_are_those_of_the_text():
    assert read(recorded("qstat-j.xml")).jobs == read(recorded("qstat-j.txt")).jobs


def test_an_error_reason_in_xml():
    task = "<t><JAT_message_list><m><QIM_message>no such file</QIM_message></m></JAT_message_list></t>"
    text = recorded("qstat-j.xml").replace("<JB_ar>", f"<JB_ja_tasks>{task}</JB_ja_tasks><JB_ar>")
    assert read(text).jobs[0].errors == ("no such file",)


def test_a_job_in_error_never_starts_now():
    pasted = Cluster._of(
        read(JOBS.splitlines(True)[3].replace("hqw", "Eqw"), "job_number: 77\njob_name: x\n")
    )
    assert check(pasted.job(77).request, Cluster.example()).verdict == "later"


@pytest.mark.parametrize(
    ("listings", "holds"),
    [({}, None), ({"o": JOBS}, "o"), ({"u": "", "o": JOBS, "s": JOBS}, "os"), (dict.fromkeys("uos", ""), "")],
)
def test_who_holds_a_job(listings, holds):
    found = read(JOBS, *(f"$ qstat -s h{letter}\n{text}" for letter, text in listings.items()))
    assert [job.holds for job in found.jobs] == [None, holds]


def test_the_messages_of_qstat_j_without_a_job():
    found = read(
        'scheduling info:  queue instance "q@n1" dropped because it is full\n',
        "\nJobs dropped because of hold state\n\t6,\t10\n",
    )
    assert found.scheduler_messages == ('queue instance "q@n1" dropped because it is full',)
    assert {job.id: job.scheduling_info for job in found.jobs} == dict.fromkeys(
        ("6", "10"), ("Jobs dropped because of hold state",)
    )


def test_the_reasons_of_qalter():
    reason = 'cannot run in queue "all.q" because it is not contained in its hard queue list (-q)'
    (job,) = read(f"$ qalter -w p 77\nJob 77 {reason}\nverification: no suitable queues\n").jobs
    assert (job.id, job.scheduling_info) == ("77", (reason,))


def test_a_row_without_its_heading():
    assert read(JOBS.splitlines(keepends=True)[3]).jobs == read(JOBS).jobs[1:]


def test_reservations():
    details = (
        f"{'-' * 80}\nid 2\nname upgrade\nowner root\nstate w\nstart_time 01/01/2030 00:00:00\n"
        "end_time 01/01/2030 02:00:00\nresource_list h_vmem=1G, ib=TRUE\ngranted_slots_list q@n1=8,q@n2=4\n"
        "granted_parallel_environment mpi slots 12\nacl_list ann,@lab\nxacl_list bob\n"
    )
    times = "2030-01-01T00:00:00", "2030-01-01T02:00:00"
    asked = {"h_vmem": "1G", "ib": "TRUE"}, "mpi", ("ann", "@lab"), ("bob",)
    assert read(details, RESERVATIONS).reservations == (
        Reservation("2", "upgrade", "root", "w", *times, {"q@n1": 8, "q@n2": 4}, *asked),
        Reservation("3", "", "ann", "r", "2026-03-02T08:00:00", "2026-03-02T10:00:00"),
    )


def test_a_summary_of_queues_in_text_and_xml():
    tags = {"name": "all.q", "load": 0.01, "used": 1, "resv": 2, "available": 3, "total": 32}
    tags |= {"temp_disabled": 4, "manual_intervention": 22}
    cells = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags.items())
    for text in (SUMMARY, f"<job_info><cluster_queue_summary>{cells}</cluster_queue_summary></job_info>"):
        assert read(text).queue_summaries == (QueueSummary(*tags.values()),)


def test_the_reasons_of_explain():
    found = {str(each): each.explanations for each in read(recorded("qstat-f-explain.txt")).instances}
    assert found["all.q@node05.hpc.example.edu"] == ("alarm hl:np_load_avg=2.000000 load-threshold=1.75",)


@pytest.mark.parametrize("between", ["\n", ""], ids=["a tag on each line", "one line"])
def test_xml_with_no_indentation(between):
    text = recorded("qstat-F.xml")
    flat, indented = read(re.sub(r">\s+<", f">{between}<", text), SUMMARY), read(text)
    assert (flat.jobs, len(flat.instances), codes(flat)) == (indented.jobs, len(indented.instances), [])
    assert flat.queue_summaries
    assert Fact.STATES not in flat.missing


@pytest.mark.parametrize("name", ["qstat-r.txt", "qstat-r.xml", "qstat-j.txt", "qstat-j.xml"])
def test_scoped_requests(name):
    cluster = Cluster.load(GPULAB / name)
    (job,) = (job for job in cluster.jobs if job.id == "6")
    assert " ".join(job.words).endswith("-scope master -l gpu_model=H100 -scope slave -l gpu=2,h_vmem=8G")
    assert (job.resources, job.master_resources, job.slave_resources["gpu"]) == (
        {},
        {"gpu_model": "H100"},
        "2",
    )
    assert (cluster.dialect, job.time or job.submitted) == ("ocs", "2026-12-25T17:05:39")


def test_all_of_a_dump_of_open_cluster_scheduler_is_read():
    cluster = Cluster.load(GPULAB)
    jobs = {job.id: job for job in cluster.jobs}
    assert (cluster.dialect, cluster.diagnostics, cluster.missing) == ("ocs", (), frozenset())
    assert list(jobs["3"].slots.items()) == [
        ("io.q@io1.lab.example.edu", 1),
        ("gpu.q@a100-2.lab.example.edu", 6),
    ]
    assert jobs["8"].words[-2:] == ("-par", "2")
    assert cluster.exec_hosts["a100-1.lab.example.edu"].values["gpu"] == "4"
    assert [record.job_name for record in cluster.finished(11)] == ["slice"]


def test_the_details_alone_place_a_running_job():
    (job,) = Cluster.load(GPULAB / "qstat-j-each/3.txt").jobs
    assert (job.state, job.slot_count, next(iter(job.slots))) == ("r", 7, "io.q@io1.lab.example.edu")


@pytest.mark.parametrize(
    ("text", "dialect", "is_certain"),
    [
        (recorded("qconf-sp/smp.txt"), "sge", True),
        ((GPULAB / "qconf-sp/smp.txt").read_text(), "ocs", True),
        ((GPULAB / "qconf-sc.txt").read_text(), "ocs", True),
        (recorded("qconf-sc.txt"), "sge", False),
        ("gpu gpu RSMAP <= YES HOST 0 0 NO 0.0\n", "uge", False),
        ("SGE 8.1.9\n" + host("elm"), "sge", True),
        ("OCS 9.0.7 (130625-1012)\n" + host("elm"), "ocs", True),
        ("AGE 2023.1.1 (8.8.1)\n" + host("elm"), "uge", False),
    ],
    ids=range(8),
)
def test_the_dump_tells_the_dialect(text, dialect, is_certain):
    found = read(text)
    assert (found.dialect, found.dialect.is_certain, codes(found)) == (dialect, is_certain, [])


def test_a_dialect_that_is_named_wins():
    assert Cluster.load(GPULAB, dialect="uge").dialect == "uge"


@pytest.mark.parametrize(
    "name", ["busy", "extended", DUMP / "qstat-r.xml", DUMP / "qstat-F.xml", GPULAB / "qstat-r.xml"]
)
def test_rows_cut_out_of_the_xml_read_as_parsed_ones(name, tmp_path, monkeypatch):
    if name == "busy":
        text = (busy_cluster.write_dump(tmp_path, 20) / "qstat-f-r.xml").read_text()
    elif name == "extended":
        text = (
            Path(readers.EXAMPLE).read_text().partition("$ qstat -r")[2].partition("\n")[2].partition("$ ")[0]
        )
    else:
        text = name.read_text()
    assert xml_rows.take_out(text)[1]
    monkeypatch.setattr(xml, "_BULKY", 10**9)
    parsed = read(text)
    monkeypatch.setattr(xml, "_BULKY", 100)
    assert (read(text).jobs, codes(read(text))) == (parsed.jobs, [])
    assert codes(read(host("elm"), text.replace("</slots>", "</slot>", 1))) == ["SGE503"]
