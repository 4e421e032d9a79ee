"""Settings and status, each replaced without the other, and listings that are older than the settings."""

import os

import pytest

from sgeexpr import Cluster, DumpError, check, readers
from sgeexpr.model import Fact
from tests.sgeexpr.commands.running import run
from tests.sgeexpr.readers.samples import DUMP, QSTAT_HEADER, by_name, codes, group, host, queue, read, row

RACK3 = group("@rack3", " ".join(f"node{number}.hpc.example.edu" for number in range(20, 25)))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "new.txt").write_text(text, encoding="utf-8")
        return tmp_path / "new.txt"

    return save


def test_hosts_that_a_later_group_drops_lose_their_instances(saved):
    cluster = Cluster.load(DUMP, saved(RACK3))
    assert check("-q all.q@node18", cluster, user="alice").verdict == "rejected"
    assert check("-q all.q@node20", cluster, user="alice").verdict == "now"
    assert codes(cluster) == ["SGE505", "SGE505"]
    assert "all.q@node18" in cluster.diagnostics[1].message


def test_an_orphaned_instance_stays():
    found = read(queue("q", "elm"), QSTAT_HEADER, row("q@elm"), row("q@oak", "o", used=1), row("q@ash"))
    assert list(by_name(found)) == ["q@elm", "q@oak"]


def test_a_change_replaces_objects_without_a_warning_and_keeps_the_status(saved):
    before = Cluster.example()
    after = before.updated(saved(RACK3 + host("node20.hpc.example.edu", "slots=2")))
    assert (len(before.select("-q all.q@node18")), after.select("-q all.q@node18")) == (1, [])
    node20 = after.exec_hosts["node20.hpc.example.edu"]
    assert (node20.values, node20.load["arch"]) == ({"slots": "2"}, "lx-amd64")
    assert (after.jobs, after.diagnostics, after.missing) == (before.jobs, (), frozenset())
    assert by_name(after)["all.q@node06.hpc.example.edu"].state == "d"


def test_what_was_left_of_an_old_capacity_is_not_held_against_a_new_one(saved):
    after = Cluster.example().updated(saved(host("gpu04.hpc.example.edu", "slots=16,gpu=16")))
    assert [len(after.hosts(f"-l gpu={count}")) for count in (13, 14)] == [1, 0]  # a job holds 3


def test_a_whole_complex_list_replaces_the_old(saved):
    lines = (DUMP / "qconf-sc.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    after = Cluster.example().updated(saved("".join(line for line in lines if not line.startswith("clock"))))
    assert (after.complexes.get("clock"), after.complexes.get("gpu").name) == (None, "gpu")


def test_a_newer_listing_replaces_the_status(saved):
    before = Cluster._of(read(queue("q", "elm"), QSTAT_HEADER, row("q@elm", "d", used=3)))
    (instance,) = before.updated(saved(QSTAT_HEADER + row("q@elm"))).instances
    assert (instance.state, instance.slots_used, instance.queue.configured) == ("", 0, True)


def test_a_change_that_holds_nothing_is_refused(saved):
    with pytest.raises(DumpError, match="found no output"):
        Cluster.example().updated(saved("slots=4\n"))


def test_the_status_of_a_snapshot_is_read_only_if_it_is_needed():
    whole = Cluster.example()
    settings, asked = (Cluster.load(readers.EXAMPLE, needs_status=lambda _, a=a: a) for a in (False, True))
    assert (settings.jobs, settings.missing) == ((), {Fact.STATES, Fact.USAGE})
    assert list(by_name(settings)) == list(by_name(whole))
    assert (asked.jobs, asked.missing, asked.diagnostics) == (whole.jobs, frozenset(), ())


def test_a_finding_in_the_status_has_the_line_number_of_the_file(saved):
    text = f"sgeexpr_snapshot 1\n{host('elm')}snapshot_status\n\nx=1\nsnapshot_end\n"
    assert [each.span.line for each in Cluster.load(saved(text)).diagnostics] == [text.count("\n") - 1]


def test_the_example_combines_with_files(saved):
    assert run(f"qselect -q all.q@node18 --cluster example --cluster {saved(RACK3)}", None).lines == []


def test_when_a_dump_was_taken(saved):
    snapshot = read(
        "sgeexpr_snapshot 1\nsnapshot_taken 2026-03-02T09:00:00+0100\n", host("elm"), "snapshot_end\n"
    )
    assert (snapshot.taken, snapshot.taken_at) == (1772438400, "2026-03-02T09:00:00")
    os.utime(path := saved(host("elm")), (1000, 1000))
    assert (Cluster.load(path).taken, Cluster.example().taken) == (1000, None)


@pytest.mark.parametrize("written", ["card=Tesla V100", "card=Tesla \\\n      V100"])
def test_a_load_value_with_a_blank(written):
    found = read(host("elm", load=f"arch=lx-amd64,{written},images=a:1,b:2,num_proc=4"))
    load = {"arch": "lx-amd64", "card": "Tesla V100", "images": "a:1,b:2", "num_proc": "4"}
    assert found.exec_hosts["elm"].load == load


@pytest.mark.parametrize("name", ["q@n1", "all.q@n1"])
def test_qstat_cuts_its_heading_to_the_longest_name(name):
    heading = f"{'queuename':.{len(name)}} qtype resv/used/tot. load_avg arch          states\n"
    found = read(host("n1"), heading, f"{'-' * 81}\n{name} BI    0/0/16         0.10     lx-amd64      d\n")
    assert ([each.state for each in found.instances], codes(found)) == (["d"], [])


def test_no_name_is_cut_if_one_is_longer_than_the_usual_width():
    names = ["all.q@" + "n" * 24, "all.q@" + "n" * 25]
    found = read(QSTAT_HEADER, *(f"{name} BI 0/0/16 0.10 lx-amd64\n" for name in names))
    assert (list(by_name(found)), codes(found)) == (names, [])
