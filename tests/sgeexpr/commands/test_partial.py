"""Where a partial dump cannot settle an answer, the answer names the command that would."""

import pytest

from sgeexpr import Cluster, check
from tests.recorded import DATA
from tests.sgeexpr.commands.running import run
from tests.sgeexpr.readers.samples import DUMP, QSTAT_HEADER, group, host, queue, recorded, row

HARBOUR = DATA / "gridengine/harbour/dump"
CONFIGURATION = ["qconf-sc.txt", "qconf-se", "qconf-sq", "qconf-shgrp"]
COMPLEXES = recorded("qconf-sc.txt")
QHOST = "HOSTNAME ARCH NCPU LOAD MEMTOT MEMUSE SWAPTO SWAPUS\nelm lx-amd64 4 0.5 16.0G 1.0G 0.0 0.0\n"


@pytest.fixture
def load(tmp_path):
    def load(*parts):
        (tmp_path / "dump").write_text("".join(parts))
        return Cluster.load(tmp_path / "dump")

    return load


@pytest.mark.parametrize(
    "command, folder, files, wanted",
    [
        ("qhost", DUMP, ["qstat-F.xml"], "add the output of `qhost`"),
        ("qhost -l matlab=4", DUMP, CONFIGURATION, "what is left"),
        ("qhost -l h_vmem=1G", DUMP, ["qconf-se"], "`qconf -sc`"),
        ("qhost -l exclusive", DUMP, ["qhost-F.txt"], "-r -xml"),
        ("qselect -l solo", HARBOUR, CONFIGURATION, "exclusive use"),
        ("qselect -q '*@*.chem.example.edu'", DUMP, CONFIGURATION, "bootstrap"),
        ("qselect -l 'h=node01|node02'", DUMP, CONFIGURATION, "bootstrap"),
    ],
)
def test_a_doubt_is_named_and_the_whole_dump_has_none(command, folder, files, wanted):
    assert wanted in run(command, Cluster.load(*(folder / name for name in files))).stderr
    assert run(command, folder).stderr == ""


def test_a_pattern_that_domains_do_not_bear_on_draws_no_note():
    assert run("qselect -q '*@node0*'", Cluster.load(*(DUMP / name for name in CONFIGURATION))).stderr == ""


@pytest.mark.parametrize("size, is_doubtful", [("16G", True), ("15.9G", False), ("16.1G", False)])
def test_a_size_within_the_rounding_of_qhost(load, size, is_doubtful):
    assert ("rounding" in run(f"qhost -l mem_total={size}", load(QHOST)).stderr) == is_doubtful


def test_a_spooled_host_may_report_what_the_dump_lacks(load):
    hosts = host("global") + host("elm", "gpu=1", "arch=lx-amd64") + group("@all", "elm")
    spool = load(COMPLEXES, hosts, queue("all.q", "@all"))
    for request in ("-l mem_free=1G", "-l os=rh*"):
        assert check(request, spool).verdict == "unknown"
        assert "`qhost -F`" in run(f"qhost {request}", spool).stderr
    assert [check(request, spool).verdict for request in ("-l gpu=2", "-l arch=sol*")] == ["never"] * 2


def test_an_override_for_a_group_that_the_dump_lacks(load):
    parts = (
        COMPLEXES + host("global") + host("elm", load="mem_free=1G"),
        queue("all.q", "elm", h_rt="1:00:00,[@long=99:00:00]", s_rt="1:00:00", pe_list="NONE,[@long=smp]"),
        QSTAT_HEADER + row("all.q@elm"),
    )
    without, whole = load(*parts), load(*parts, group("@long", "elm"))
    assert [check("-l h_rt=9:0:0", each).verdict for each in (without, whole)] == ["unknown", "now"]
    assert check("-l s_rt=9:0:0", without).verdict == "never"
    for args in ("-l h_rt=9:0:0", "-pe smp"):
        assert "`qconf -shgrp GROUP`" in run(f"qselect {args}", without).stderr


def test_a_group_that_is_missing_among_others(load):
    cluster = load(group("@a", "elm"), queue("all.q", "elm oak", slots="1,[@b=2]"))
    assert "`qconf -shgrp GROUP`" in run("qselect -q '*@@b'", cluster).stderr


def test_a_load_value_may_hide_a_capacity(load):
    listing = QSTAT_HEADER + row("all.q@elm") + " hc:mem_free=8.000G\n qf:min_cpu_interval=00:05:00\n"
    assert "1 more queue instance" in run("qselect -l mem_free=20G", load(listing)).stderr


@pytest.mark.parametrize("name", ["qstat-r.xml", "qstat-F.xml"])
def test_a_list_of_jobs_alone(tmp_path, name):
    whole = run("qstat -u '*'", DUMP / name).stdout
    (tmp_path / "list").write_text(whole, encoding="utf-8")
    assert len(whole.splitlines()) == 2 + 5
    assert run("qstat", tmp_path / "list") == (0, whole, "")
    assert [job["job_name"] for job in run("qstat -u bob --format json", tmp_path / "list").json] == ["full"]


def test_a_summary_of_queues_alone():
    assert run("qstat -g c", DUMP / "qstat-g-c.txt") == (0, recorded("qstat-g-c.txt"), "")
    rows = run("qstat -g c -q 'l*' --format json", DUMP / "qstat-g-c.txt").json
    assert [(each["name"], each["total"]) for each in rows] == [("login.q", 16), ("long.q", 64)]


@pytest.mark.parametrize("cluster", ["example", DUMP])
def test_explain_gives_the_real_reasons_whether_or_not_the_dump_holds_them(cluster):
    result = run("qstat -explain ac -u '*'", cluster)
    real = recorded("qstat-f-explain.txt").splitlines()
    assert [line for line in result.lines if line[:1] == "\t"] == [line for line in real if line[:1] == "\t"]
    assert result.stderr == ""


def test_explain_says_when_it_lacks_a_reason(tmp_path):
    reason = "\tqueue q marked QERROR as result of job 7's failure at host elm\n"
    (tmp_path / "paste").write_text(QSTAT_HEADER + row("q@elm", "E") + reason + row("q@oak", "E"))
    result = run("qstat -explain E", tmp_path / "paste")
    assert reason in result.stdout
    assert "reason for the state of q@oak" in result.stderr
