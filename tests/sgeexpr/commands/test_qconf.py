import pytest

from sgeexpr.commands.qconf.layout import wrapped
from tests.known_differences import differs
from tests.recorded import CAMPUS, DATA
from tests.sgeexpr.answers import cluster
from tests.sgeexpr.commands.running import run
from tests.sgeexpr.readers.samples import queue

DUMP = CAMPUS / "dump"


@pytest.mark.parametrize("name", ["campus", "harbour"])
def test_every_recorded_output(name):
    dump, loaded = DATA / "gridengine" / name / "dump", cluster(name, True)
    commands = {path: ["-" + path.stem[6:]] for path in dump.glob("qconf-*.txt")}
    commands |= {path: ["-" + path.parent.name[6:], path.stem] for path in dump.glob("qconf-*/*.txt")}
    commands[dump / "qconf-sq-instances.txt"] = ["-sq", "*@*"]
    assert len(commands) > 25
    for path, words in commands.items():
        assert run(["qconf", *words], loaded) == (0, path.read_text(), ""), path


def test_a_snapshots_single_lines_are_wrapped_again():
    assert run("qconf -se node01").stdout == (DUMP / "qconf-se/node01.hpc.example.edu.txt").read_text()
    assert "\\" not in run("SGE_SINGLE_LINE=1 qconf -se node01").stdout


@pytest.mark.parametrize(
    "text, lines",
    [
        ("x" * 40 + "," + "y" * 37, ["x" * 40 + "," + "y" * 37]),
        ("x" * 40 + "," + "y" * 38, ["x" * 40 + ", \\", "y" * 38]),
        ("a " + "x" * 74 + " yy", ["a " + "x" * 74 + " \\", "yy"]),
        ("a " + "x" * 74 + ",yy", ["a \\", "x" * 74 + ",yy"]),
        ("x" * 90 + ",y", ["x" * 90 + ", \\", "y"]),
    ],
)
def test_where_a_line_breaks(text, lines):
    assert [line[2:] for line in wrapped("k ", text)] == lines


def test_queues_may_be_named_by_an_expression(campus):
    def shown(pattern):
        return [
            (row["qname"], row.get("hostname"))
            for row in run(f"qconf -sq '{pattern}' --format json", campus).json
        ]

    assert shown("l*&!login.q|gpu.q") == [("gpu.q", None), ("long.q", None)]
    assert shown("all.q|login.q@sun1") == [("all.q", "sun1"), ("login.q", "sun1")]


@pytest.mark.parametrize(
    "command, dump, status, message",
    [
        ("qconf -sq al.q", "", 1, 'did you mean "all.q"?'),
        ("qconf -sq 'a|'", "", 1, "SGE001"),
        ("qconf -shgrp @rack9", "", 1, 'there is no host group "@rack9"'),
        ("qconf -scal night", "", 2, "add the output of `qconf -scal night`"),
        ("qconf -sq all.q", "qstat-F.xml", 2, "`qconf -sq QUEUE`"),
        ("qconf -sq all.q@sun1", "qstat-F.xml", 2, "`qconf -sq QUEUE`"),
        ("qconf -se global", "qhost.txt", 2, "`qconf -se global`"),
        ("qconf -sc", "qhost.txt", 2, "`qconf -sc`"),
        ("qconf -mq all.q", "", 2, "-mq is not supported"),
        ("qconf", "", 2, "say what to show"),
        ("qconf -purge queue slots all.q", "", 2, "queue@host or queue@@group"),
        ("qconf -purge exechost slots all.q@sun1", "", 2, 'takes "queue"'),
        ("qconf -purge queue slots no.q@sun1", "", 1, "names no cluster queue"),
        ("qconf -purge queue slots all.q@arm01", "", 0, "has no setting of its own"),
    ],
)
def test_what_cannot_be_shown(campus, command, dump, status, message):
    result = run(command, DUMP / dump if dump else campus)
    assert (result.status, result.stdout) == (status, "")
    assert message in result.stderr


def test_names_from_a_listing_come_with_a_warning():
    result = run("qconf -sql", DUMP / "qstat-F.xml")
    assert result.stdout == (DUMP / "qconf-sql.txt").read_text()
    assert "whether there are more" in result.stderr


def test_a_forks_extra_columns_are_kept(tmp_path):
    (tmp_path / "sc").write_text(
        "#name shortcut type relop requestable consumable default urgency aapre\n"
        "gpu g RSMAP <= YES HOST 0 0 YES\n"
    )
    assert run("qconf -sc", tmp_path).lines[2].split() == [
        "gpu",
        "g",
        "RSMAP",
        "<=",
        "YES",
        "HOST",
        "0",
        "0",
        "YES",
    ]


def test_groups_that_contain_each_other_have_a_finite_tree(tmp_path):
    (tmp_path / "groups").write_text("group_name @a\nhostlist @b\ngroup_name @b\nhostlist n1 @a\n")
    assert run("qconf -shgrp_tree @a", tmp_path).lines == ["@a", "   @b", "      n1", "      @a"]


def test_purge_lists_overrides_and_members(campus):
    assert run("qconf -purge queue '*' all.q@@Solaris", campus).lines == [
        "all.q@@Solaris hostlist",
        "all.q@@Solaris pe_list NONE",
        "all.q@@Solaris slots 4",
    ]
    assert run("qconf -purge queue slots 'all.q|long.q@node*'", campus).lines == [
        "all.q@node03.hpc.example.edu slots 8",
        "long.q@node13.hpc.example.edu slots 0",
    ]


def test_clean_names_the_jobs_that_would_go(campus):
    result = run("qconf -cq 'all.q@sun*'", campus)
    assert result == (
        0,
        "all.q@sun1\nall.q@sun2\n",
        "would clean 2 queue instances, with 1 running job (3); no change for all.q@sun1\n",
    )


@differs("qconf -scall")
def test_a_snapshot_of_a_cluster_without_calendars():
    assert run("qconf -scall").status == 1


def test_the_bookkeeping_of_a_spool_file_is_left_out(tmp_path):
    shown = (DUMP / "qconf-se/global.txt").read_text()
    spooled = shown.replace("user_lists", "reschedule_unknown_list NONE\nuser_lists", 1)
    (tmp_path / "global").write_text("# Version: 8.1.9\n" + spooled)
    assert run("qconf -se global", tmp_path).stdout == shown


@differs("qconf -se template")
def test_the_template_of_a_host(campus):
    assert run("qconf -se template", campus).status == 0


@differs("qconf -sq 'all.q|long.q'")
def test_operators_in_the_name_of_a_queue(campus):
    assert run("qconf -sq 'all.q|long.q'", campus).status == 1


def test_slotwise_subordinates_of_an_instance(tmp_path):
    (tmp_path / "dump").write_text(queue("a.q", "elm", subordinate_list="slots=6(b.q:2:lr, c.q:0:sr)"))
    (shown,) = run("qconf -sq a.q@elm --format json", tmp_path).json
    assert shown["subordinate_list"] == "b.q=0=6=2=16 c.q=0=6=0=1"


def test_a_parallel_environment_of_open_cluster_scheduler():
    dump = DATA / "gridengine/gpulab/dump"
    assert run("qconf -sp mpi", dump).stdout == (dump / "qconf-sp/mpi.txt").read_text(encoding="utf-8")
