"""Where Open Cluster Scheduler 9.1.4 differs from 8.1.9, and what holds if the dialect is in doubt."""

import shutil

import pytest

from sgeexpr import Cluster, check
from sgeexpr.cli import main
from tests.recorded import DATA
from tests.sgeexpr import answers

FITS, NEVER, REJECTED = "fits", "never", "rejected"
MASTER, SLAVE = "-scope master", "-scope slave"


def outcome(args, cluster, **more):
    verdict = check(args, cluster, explain=False, **more).verdict
    return FITS if verdict in ("now", "later", "unknown") else verdict


def findings(args, cluster=None, **more):
    return [(each.code, each.severity) for each in check(args, cluster, **more).diagnostics]


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("-l scratch=1T", REJECTED),
        ("-l gpu=1(gpu0)", REJECTED),
        ("-binding linear:1", REJECTED),
        ("-btype core", REJECTED),
        ("-w v -bamount 1", NEVER),
        ("-w v -bamount 0", FITS),
        ("-N 'a b'", FITS),
        ("-N 'a b:c'", REJECTED),
        ("-sync rx", FITS),
        ("-sync rn", REJECTED),
        ("-dept nosuch", REJECTED),
        ("-dept defaultdepartment", FITS),
        ("-dl 203001010000", REJECTED),
        ("-pe smp 2 -l tokens=1e-10", NEVER),
        ("-pe mpi_[4r]* 4", REJECTED),
        ("-pe mpi 4 -masterq io.q -q cpu.q", FITS),
        ("-pe mpi 4 -masterq io.q -soft -q cpu.q", REJECTED),
        ("-pe mpi 4 -masterq io.q -scope global", REJECTED),
        ("-pe per_node 5 -l node_lic=3", FITS),
        (f"{MASTER} -l gpu=1", REJECTED),
        (f"-pe mpi 2 -soft -l os=a -hard {SLAVE} -l os=b", REJECTED),
        (f"-pe mpi 2 {SLAVE} -l matlab=1", REJECTED),
        (f"-pe mpi 2 {MASTER} -l nic=1 {SLAVE} -l nic=1", REJECTED),
        (f"-pe smp 3 -q gpu.q@t4-1 {MASTER} -l h_vmem=40G {SLAVE} -l h_vmem=10G", FITS),
        (f"-pe smp 4 -q gpu.q@t4-1 {MASTER} -l h_vmem=40G {SLAVE} -l h_vmem=10G", NEVER),
        (f"-w v -pe smp 7 -q gpu.q@t4-1 {MASTER} -l h_vmem=40G {SLAVE} -l h_vmem=10G", FITS),
        (f"-pe smp 8 -q gpu.q@t4-1 {MASTER} -l h_vmem=60G", FITS),
        (f"-pe mpi 2 {MASTER} -q io.q@io1 {SLAVE} -q gpu.q -l gpu_model=T4", NEVER),
        (f"-pe hybrid 4 -q io.q@io2 {SLAVE} -l gpu=1", NEVER),
        (f"-pe hybrid 4 -q io.q@io2 {MASTER} -l os=rocky9 {SLAVE} -l gpu=1", FITS),
        (f"-pe smp 4 {SLAVE} -q io.q@io2", FITS),
        ("-pe smp 4 -par 02", REJECTED),
        (f"-pe mpi 4 {SLAVE} -par $pe_slots", REJECTED),
        (f"-pe mpi 5 {MASTER} -par 1 {SLAVE} -par 2", FITS),
        (f"-pe mpi 4 {MASTER} -par 1 {SLAVE} -par 2", NEVER),
        (f"-pe smp 1 -q io.q@io2 {MASTER} -l h_vmem=10G,scratch=600G", NEVER),
        (f"-pe smp 1 -q io.q@io2 {MASTER} -l h_vmem=10G,scratch=500G", FITS),
    ],
)
def test_the_measured_rules_of_open_cluster_scheduler(args, expected):
    assert outcome(args, answers.cluster("gpulab", quotas=False), user="alice") == expected


@pytest.mark.parametrize(
    ("args", "expected"), [("-l h=a100-1", "later"), ("-w v -l h=a100-1", "never"), ("-q *@a100-1", "now")]
)
def test_a_quota_remembers_that_another_host_did_not_match(args, expected):
    """Which host is tested first depends on the queue states, so without -w v the job is not hopeless."""
    assert check(f"-pe smp 2 {args}", answers.cluster("gpulab"), user="alice").verdict == expected


@pytest.mark.parametrize(("dialect", "expected"), [("sge", NEVER), ("ocs", NEVER), ("uge", FITS)])
def test_a_measured_fault_is_not_applied_to_univa(dialect, expected):
    cluster = Cluster.load(DATA / "gridengine/campus/dump", dialect=dialect)
    assert outcome("-pe smp 2 -q all.q@node18 -l h_vmem=4", cluster) == expected


@pytest.mark.parametrize(
    ("args", "refusing"),
    [
        ("-l h_fsize=1T", "ocs"),
        ("-binding linear:1", "ocs"),
        ("-pe mpi[48] 8", "ocs"),
        (f"-pe mpi 2 {MASTER} -l h_vmem=1G", "sge"),
    ],
)
def test_with_no_dump_what_one_dialect_refuses_draws_a_note(args, refusing):
    assert outcome(args, None) == FITS
    assert {("SGE108", "note"), ("SGE131", "note")} & set(findings(args))
    assert [name for name in ("sge", "ocs", "uge") if outcome(args, None, dialect=name) == REJECTED] == [
        refusing
    ]


@pytest.mark.parametrize(
    "args",
    [f"-pe smp 2 {SLAVE} -l gpu=1", "-pe smp 2 -par x", "-l h_rt=2:00:00:00", "-l gpu=2[affinity=true]"],
)
def test_a_doubt_about_univa_is_a_note(args):
    report = check(args, with_gpus("uge"))
    assert report.verdict == "now"
    assert {each.severity for each in report.diagnostics} == {"note"}


def test_release_9_0_has_the_old_option_for_binding(tmp_path):
    dump = shutil.copytree(DATA / "gridengine/gpulab/dump", tmp_path / "dump")
    (dump / "qconf-sconf.txt").unlink()
    with (dump / "qconf-sc.txt").open("a") as complexes:
        complexes.write("m_topology_inuse utopo RESTRING == YES NO NONE 0\n")
    cluster = Cluster.load(dump)
    assert cluster.dialect == "ocs"
    assert [outcome(args, cluster) for args in ("-binding linear:1", "-pe smp 2 -par 1")] == [FITS, REJECTED]


def with_gpus(dialect):
    settings = {
        "complexes": {"gpu": {"type": "RSMAP", "consumable": "YES"}},
        "hosts": {"one": {"gpu": 1}, "two": {"gpu": 2}},
        "pes": {"smp": {}},
        "queues": {"q": {"slots": 2, "pe_list": ["smp"]}},
    }
    return Cluster.from_dict(settings, dialect)


def test_a_request_for_certain_ids_books_their_count_or_is_refused():
    report = check("-l gpu=2[affinity=true]", with_gpus("uge"))
    assert (list(map(str, report.eligible)), report.diagnostics[0].code) == (["q@two"], "SGE308")
    (error,) = check("-l gpu=2[affinity=true]", with_gpus("ocs")).diagnostics
    assert (error.code, error.fix.description) == ("SGE202", "write 2")


def test_a_waiting_job_keeps_its_master_and_slave_requests(capsys):
    assert main(["check", "--cluster", str(DATA / "gridengine/gpulab/dump"), "--job", "6"]) == 1
    assert capsys.readouterr().out.startswith("never: -scope slave -l gpu=2")


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("-l scratch=2000G -q io.q@io2", "change scratch=2000G to scratch=1024G"),
        (f"-pe mpi 8 {MASTER} -q debug.q -l gpu_model=H100", f"leave out {MASTER} -q debug.q"),
    ],
)
def test_what_is_suggested_is_written_as_the_dialect_takes_it(args, advice):
    report = check(args, answers.cluster("gpulab", quotas=False), user="alice")
    assert advice in [each.instruction for each in report.suggestions]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (
            f"-pe smp 6 -q gpu.q@t4-1 {MASTER} -l h_vmem=40G {SLAVE} -l h_vmem=10G",
            "50G, beside the master's 40G; with -q gpu.q@t4-1, the largest host has 60G",
        ),
        (
            f"-pe mpi 4 {MASTER} -par 1 {SLAVE} -par 2",
            "the master's host counts for 1 slot and each other host gets exactly 2 slots",
        ),
    ],
)
def test_the_reason_tells_the_master_from_the_slaves(args, reason):
    assert check(args, answers.cluster("gpulab"), user="alice").diagnostics[0].message.endswith(reason)


@pytest.mark.parametrize(("scope", "expected"), [("global", NEVER), ("slave", FITS)])
def test_a_quota_on_the_run_time_heeds_the_global_scope_only(scope, expected):
    quotas = {"short": ["users * to h_rt=3600"]}
    queues = {"q": {"slots": 2, "pe_list": ["smp"]}}
    cluster = Cluster.from_dict(
        {"hosts": ["a"], "pes": {"smp": {}}, "queues": queues, "quotas": quotas}, "ocs"
    )
    assert outcome(f"-pe smp 2 -scope {scope} -l h_rt=7200", cluster) == expected


def test_a_master_queue_outside_the_slaves_list_can_give_the_slaves_share():
    queues = {name: {"slots": 4, "pe_list": ["mpi"], "hosts": [name]} for name in ("head", "work")}
    pes = {"mpi": {"allocation_rule": "$fill_up"}}
    cluster = Cluster.from_dict({"hosts": ["head", "work"], "pes": pes, "queues": queues}, "ocs")
    assert outcome(f"-pe mpi 4 {MASTER} -q head -par 2 {SLAVE} -q work -par 2", cluster) == FITS


@pytest.mark.parametrize(
    ("dialect", "args", "expected"),
    [
        ("ocs", "-l h=bare,h_vmem=1G", NEVER),
        ("ocs", "-l h=full,h_vmem=1G", FITS),
        ("ocs", "-l h=bare,s_vmem=1G", FITS),
        ("ocs", "-l h=bare,h_vmem=1G -pe smp 2", FITS),
        ("ocs", "-l h=bare,h_vmem=1G -w v", FITS),
        ("sge", "-l h=bare,h_vmem=1G", FITS),
    ],
)
def test_a_serial_job_needs_a_capacity_of_a_limit_that_is_consumable(dialect, args, expected):
    settings = {
        "complexes": {"h_vmem": {"type": "MEMORY", "consumable": "YES"}},
        "hosts": {"bare": {}, "full": {"complex_values": {"h_vmem": "16G"}}},
        "pes": {"smp": {}},
        "queues": {"q": {"slots": 2, "pe_list": ["smp"]}},
    }
    assert outcome(args, Cluster.from_dict(settings, dialect)) == expected
