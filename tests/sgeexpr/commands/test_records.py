import math

import pandas as pd
import pytest

import sgeexpr
from sgeexpr import accounting
from tests.recorded import CAMPUS


def test_instances_with_their_resources(campus):
    frame = pd.DataFrame(sgeexpr.records(campus.select("-q gpu.q"), campus)).set_index("name")
    row = frame.loc["gpu.q@gpu04.hpc.example.edu"]
    assert (row["gpu"], row["slots_used"], row["mem_total"], row["s_rt"]) == (1, 1, 192 * 2**30, math.inf)
    assert frame["slots_total"].sum() == 144
    assert [frame[column].dtype.kind for column in ("gpu", "load_avg", "rerun")] == ["i", "f", "b"]


def test_hosts_with_and_without_the_cluster(campus):
    hosts = campus.hosts("-h node01,node24")
    with_cluster, without = sgeexpr.records(hosts, campus), sgeexpr.records(hosts)
    assert [row["os"] for row in with_cluster] == ["rh_7.9", "rocky_9.2"]
    assert without[0].items() < with_cluster[0].items()
    assert pd.DataFrame(without)["num_proc"].isna().tolist() == [False, True]


def test_what_the_dump_lacks_is_none():
    cluster = sgeexpr.Cluster.load(CAMPUS / "dump/qselect.txt")
    row = sgeexpr.records(cluster.select(), cluster)[0]
    assert (row["state"], row["slots_used"], row["slots_total"]) == (None, None, None)


def test_a_resource_does_not_replace_a_column_of_its_name(tmp_path):
    (tmp_path / "listing").write_text(
        "queuename qtype resv/used/tot. load_avg arch states\n"
        + "-" * 81
        + "\nq@h BIP 0/0/4 0.00 lx d\n\thf:state=ohio\n"
    )
    cluster = sgeexpr.Cluster.load(tmp_path)
    (row,) = sgeexpr.records(cluster.instances, cluster)
    assert (row["state"], row["resource_state"]) == ("d", "ohio")


def test_diagnostics_jobs_and_finished_jobs(campus):
    report = sgeexpr.check(sgeexpr.Request.parse("-l h_vmen=4G"), campus)
    row = sgeexpr.records(report.diagnostics)[0]
    assert (row["code"], row["column"], row["text"], row["fix"]) == (
        "SGE201",
        4,
        "h_vmen",
        'did you mean "h_vmem"?',
    )
    assert pd.DataFrame(sgeexpr.records(campus.jobs))["slots"].sum() == 13
    finished = pd.DataFrame(sgeexpr.records(accounting.records(CAMPUS / "dump/accounting")))
    assert finished.groupby("owner")["slots"].sum().to_dict() == {"alice": 3, "bob": 1, "carol": 2, "dave": 4}


def test_anything_else_is_refused():
    with pytest.raises(TypeError, match="str"):
        sgeexpr.records(["all.q"])
