import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from sgeexpr import Cluster, Request, check
from sgeexpr.checking.verdict import check_fit
from sgeexpr.cli import main
from sgeexpr.conditions import resolve
from sgeexpr.matching.access import Submitter
from tests.recorded import CAMPUS


def short(instances):
    return [str(instance).replace(".hpc.example.edu", "") for instance in instances]


def codes(report):
    return {diagnostic.code for diagnostic in report.diagnostics}


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        ("-l h_vmem=4G", "now"),
        ("-l mem_free=1G", "now"),
        ("-l mem_free=1G -w v", "never"),
        ("-l mem_free=1G -w e", "rejected"),
        ("-l os=plan9 -w w", "never"),
        ("-q all.q@node06", "later"),  # disabled
        ("-q all.q@node05", "later"),  # in alarm
        ("-q all.q@node05 -w p", "now"),
        ("-l matlab=4", "later"),
        ("-l matlab=6", "never"),
        ("-l gpu=2 -q gpu.q@gpu04", "later"),
        ("-h", "later"),
        ("-pe mpi 2-", "now"),
        ("-pe mpi 4 -masterq gpu.q -q mpi.q", "now"),
        ("-pe mpi 4 -masterq gpu.q -q mpi.q -w v", "never"),
        ("-t 1-10000000", "rejected"),
        ("-ckpt nosuch", "rejected"),
        ("-o nosuch:/tmp/out", "rejected"),
    ],
)
def test_verdicts_on_campus(campus, args, verdict):
    assert check(args, campus, user="alice", groups=["staff"]).verdict == verdict


@pytest.mark.parametrize(
    ("args", "verdict"),
    [("-l site_own=3", "unknown"), ("-l h_rt=1h", "rejected"), ("-t 1-10000000", "unknown")],
)
def test_verdicts_with_no_cluster(args, verdict):
    assert check(Request.parse(args), None).verdict == verdict


@pytest.mark.parametrize(
    "args", ["-w v -l mem_free=1G", "-w p -q all.q@node05", "-w v -pe mpi 4 -masterq gpu.q -q mpi.q"]
)
def test_a_quirk_of_verification_is_pointed_out(campus, args):
    assert "SGE305" in codes(check(args, campus, user="alice"))


@pytest.mark.parametrize("args", ["-l gpu=1", "-q Maint.q", "-l gpu=99", "-l nosuch", "-l mem_free=1G -w e"])
def test_the_fit_alone_is_that_of_a_whole_check(campus, args):
    whole = check(args, campus, user="bob")
    alone = check_fit(resolve(Request.parse(args), campus), campus, Submitter("bob"))
    assert (alone.verdict, alone.eligible) == (whole.verdict.replace("now", "later"), whole.eligible)


def test_a_quota_counts_the_jobs_that_run(campus):
    """bob holds 4 of his 24 slots."""
    verdicts = [check(f"-pe mpi {slots}", campus, user="bob").verdict for slots in (20, 21, 24, 25)]
    assert verdicts == ["now", "later", "later", "never"]


def test_a_range_is_granted_the_most_that_fits(campus):
    assert check("-pe mpi_4 5-11", campus, user="alice").slots == 8


def test_soft_requests_come_before_sequence_numbers(campus):
    report = check("-q all.q -soft -l os=rh_8*,rack=r2", campus, user="alice")
    assert short(report.eligible)[0] == "all.q@node09"
    assert sorted(short(report.eligible)) == sorted(short(check("-q all.q", campus, user="alice").eligible))


def test_access_lists_apply_only_to_a_named_user(campus):
    assert check("-q gpu.q", campus, user="dave").verdict == "never"
    anonymous = check("-q gpu.q", campus)
    assert anonymous.verdict == "now"
    assert "SGE306" in codes(anonymous)


@pytest.mark.parametrize(
    ("consumable", "most"), [("YES", 4), ("HOST", 16), ("JOB", 24)], ids=["slot", "host", "job"]
)
def test_how_often_a_consumable_is_booked(consumable, most):
    cluster = Cluster.from_dict(
        {
            "complexes": {"gpu": {"type": "RSMAP", "consumable": consumable}},
            "hosts": {"a": {"gpu": 2}, "b": {"gpu": 2}, "c": {"gpu": 0}},
            "pes": {"mpi": {"allocation_rule": "$fill_up"}},
            "queues": {"all.q": {"slots": 8, "pe_list": ["mpi"]}},
        }
    )
    assert check("-pe mpi 1- -l gpu=1", cluster).slots == most


@pytest.mark.parametrize(
    ("files", "args", "verdict", "command"),
    [
        (["qstat-F.xml"], "-l os=rh*", "unknown", "qconf -sq"),
        (["qstat-F.xml"], "-l os=plan9", "never", None),
        (["qstat-F.xml"], "-l gpu=4 -q gpu.q@gpu04", "unknown", "qconf -se"),  # it shows the 1 that is left
        (["qstat-F.txt"], "-q all.q@@rack1", "unknown", "qconf -sq"),
        (["qstat-F.txt"], "-l ib", "unknown", "qconf -sc"),  # a shortcut
        (["qconf-se", "qconf-sq", "qconf-shgrp", "qstat-F.txt"], "-l exclusive", "unknown", "qconf -sc"),
        (["qstat-F.txt"], "-l cpu_model=XEON*", "unknown", "qconf -sc"),  # a CSTRING
        (["qconf-se", "qconf-sq", "qconf-shgrp", "qstat-F.txt"], "-q highmem.q", "unknown", "qconf -sc"),
        (["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp"], "-pe mpi* 8", "unknown", "-sp"),
        (["qconf-sc.txt", "qconf-se", "qconf-sq", "qstat-F.txt"], "-q all.q,nosuch", "unknown", "-shgrp"),
        (["qstat-f.txt"], "-l gpu=1", "unknown", "qconf -sc"),
        (["qhost-F.txt"], "-l os=rh*", "unknown", "qconf -sq"),
        (["qhost-F.txt"], "-l arch=vax*", "unknown", "qconf -sq"),  # a host that is down shows no arch
        (["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp"], "-l gpu=1", "unknown", "qstat -f"),
        (["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp"], "-l gpu=9", "never", None),
        (["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp", "qstat-f.txt"], "-l gpu=1", "now", None),
        (
            ["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp", "qstat-f.txt"],
            "-l matlab=4",
            "unknown",
            "-F",
        ),
        (
            ["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp", "qstat-f.txt"],
            "-pe smp 2",
            "unknown",
            "-sp",
        ),
    ],
)
def test_a_partial_dump_is_never_wrong_and_names_what_it_lacks(files, args, verdict, command):
    report = check(args, Cluster.load(*(CAMPUS / "dump" / name for name in files)))
    assert report.verdict == verdict
    if command:
        assert any(command in str(found.fix) for found in report.diagnostics if found.code == "SGE303")


@pytest.mark.parametrize(
    ("file", "command", "words", "wanted"),
    [
        ("qconf-sq", "qselect", [], "qconf -shgrp"),
        ("qstat-F.txt", "qselect", ["-l", "g=3"], "qconf -sc"),
        ("qhost-F.txt", "qhost", ["-l", "tier=2"], "qconf -sc"),
        ("qconf-se", "qhost", ["-l", "ib"], "qconf -sc"),
    ],
)
def test_a_list_from_a_partial_dump_says_what_it_lacks(capsys, file, command, words, wanted):
    main([command, "--cluster", str(CAMPUS / "dump" / file), *words])
    assert wanted in capsys.readouterr().err


def test_a_cluster_and_a_report_pickle_after_use(campus):
    report = check("-l h=node0*,h_vmem=900G", campus)
    assert check("-l h=node0*,h_vmem=900G", pickle.loads(pickle.dumps(campus))).to_dict() == report.to_dict()
    assert pickle.loads(pickle.dumps(report)).to_dict() == report.to_dict()


def test_threads_share_a_cluster(campus):
    fresh, requests = Cluster.load(CAMPUS / "dump"), [f"-l h_vmem={size}G,os=r*" for size in range(1, 200, 5)]
    with ThreadPoolExecutor(8) as threads:
        reports = list(threads.map(lambda args: check(args, fresh).to_dict(), requests))
    assert reports == [check(args, campus).to_dict() for args in requests]


def test_a_sites_conventions(campus):
    assert campus.single_host_pes() == ["smp"]
    assert [(memory.name, memory.per) for memory in campus.booked_memory()] == [
        ("h_vmem", "slot"),
        ("virtual_free", "slot"),
    ]


def codes_of(report):
    return [each.code for each in report.diagnostics]


@pytest.mark.parametrize("line", ["qsub -l gpu=99 job.sh", ["/opt/sge/bin/qsub", "-l", "gpu=99", "job.sh"]])
def test_a_whole_command_line_is_read_as_one(campus, line):
    assert check(line, campus).verdict == "never"


def test_the_command_of_a_whole_line_counts(campus):
    assert check("qrsh -l gpu=1", campus).eligible == check("-now y -l gpu=1", campus).eligible


def test_a_script_is_read_from_a_path_or_a_whole_command_line(campus, tmp_path):
    script = tmp_path / "job.sh"
    script.write_text("#$ -l gpu=99\n")
    assert check(script, campus).verdict == check(["qsub", str(script)], campus).verdict == "never"
    assert check(["-cwd", str(script)], campus).verdict == "unknown"


@pytest.mark.parametrize("explain", [True, False])
@pytest.mark.parametrize(("args", "verdict"), [("job.sh", "unknown"), ("qsub -cwd job.sh", "now")])
def test_a_script_that_was_not_read_draws_a_warning(campus, args, verdict, explain):
    report = check(args, campus, explain=explain)
    assert (report.verdict, "SGE311" in codes_of(report)) == (verdict, True)
    assert "SGE311" not in codes_of(check("-b y hostname", campus, explain=explain))


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("-l h_vmem=500G", "no host that takes it has so much"),
        ("-pe smp 4 -l h_vmem=3G", "add -l mem_total=12G"),
        ("-l h_vmem=8G", None),
        ("-l h_vmem=INFINITY,h_fsize=500G", None),
    ],
)
def test_a_host_with_less_memory_than_was_asked_for_draws_a_warning(args, advice):
    hosts = {"small": {"load_values": {"mem_total": "8G"}}, "large": {"load_values": {"mem_total": "64G"}}}
    queues = {"q": {"slots": 4, "pe_list": ["smp"]}}
    report = check(args, Cluster.from_dict({"hosts": hosts, "queues": queues, "pes": {"smp": {}}}))
    assert report.verdict == "now"
    assert [str(each.fix) for each in report.diagnostics if each.code == "SGE310"] == [advice] * bool(advice)


@pytest.mark.parametrize("args", ["-l ${WANTED}", "-q $QUEUE", "-pe $PE 4", "-P `project`"])
def test_a_shell_variable_is_no_name_on_any_cluster(campus, args):
    for cluster in (None, campus):
        report = check(args, cluster, explain=False)
        assert (report.verdict, len(report.diagnostics)) == ("rejected", 1)


@pytest.mark.parametrize(("time", "verdict"), [("9901010000", "now"), ("6901010000", "later")])
def test_a_year_of_two_digits_is_from_1970_to_2069(campus, time, verdict):
    assert check(["-a", time], campus).verdict == verdict


@pytest.mark.parametrize(
    ("value", "verdict", "suggested"),
    [("*V100*", "now", []), ("Tesla?V100", "never", [["-l", "arch=Tesla?V100??16G?"]])],
)
def test_a_load_value_that_no_request_can_spell(tmp_path, value, verdict, suggested):
    path = shutil.copytree(CAMPUS / "dump", tmp_path / "dump") / "qconf-se/node18.hpc.example.edu.txt"
    path.write_text(path.read_text().replace("arch=lx-amd64", "arch=Tesla V100 (16G)"))
    cluster = Cluster.load(
        *(each for each in (tmp_path / "dump").glob("qconf-*")), CAMPUS / "dump/qstat-f.txt"
    )
    report = check(["-l", f"arch={value}"], cluster)
    asking = [list(each.args) for each in report.suggestions[:1]]
    assert (report.verdict, asking) == (verdict, suggested)


def test_a_host_that_has_left_its_group_has_no_queue_instance(tmp_path):
    (tmp_path / "rack3.txt").write_text("group_name @rack3\nhostlist node20.hpc.example.edu\n")
    cluster = Cluster.load(CAMPUS / "dump", tmp_path / "rack3.txt")
    assert [check(f"-q all.q@node{n}", cluster, user="alice").verdict for n in (18, 20)] == [
        "rejected",
        "now",
    ]
