"""A host's side of the pool target."""

import pytest

import bridge
import classad
import sgeexpr
from bridge.account import outcomes
from bridge.pool.files import host_path
from bridge.pool.unmapped_policy import gaps
from classad.syntax.nodes import Chain, List, without_parens
from classad.syntax.unparse import unparse
from tests.bridge import drawing
from tests.bridge.matching import codes


def written(cluster, folder):
    files = bridge.config_files(cluster, folder=folder)
    for path, text in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return files


@pytest.mark.parametrize("is_shared", [True, False])
@pytest.mark.parametrize("name", drawing.CLUSTERS)
def test_a_hosts_file_gives_its_slot_ad(name, is_shared, tmp_path):
    cluster = drawing.cluster(name)
    files = written(cluster, tmp_path) if is_shared else bridge.config_files(cluster)
    pairs = list(zip(cluster.exec_hosts, bridge.slot_ads(cluster), strict=True))
    for host, expected in pairs if is_shared else pairs[::4]:
        (slot,) = classad.Config(files[host_path(host)]).slots()
        assert slot["Cpus"] == expected["Cpus"]
        assert unparse(expected.lookup("Start").node) in unparse(slot.lookup("Start").node)
        for attribute in (each for each in expected if each.startswith("Sge")):
            assert terms(slot.lookup(attribute).node) == terms(expected.lookup(attribute).node), attribute
        if expected["SgeQueues"]:
            inherited = {each for each in slot if each.startswith("Sge") and each not in expected}
            assert inherited == {"SgeChosen", "SgeChosenQueue"}


def terms(node):
    """The items of a list, or the terms of a conjunction, in no order."""
    node = without_parens(node)
    if isinstance(node, List) or (isinstance(node, Chain) and node.operators[0] == "&&"):
        return set().union(*map(terms, node.children()))
    return {unparse(node)} - {"true"}


def test_hosts_share_most_of_their_configuration(campus, tmp_path):
    files = written(campus, tmp_path)
    lengths = sorted(text.count("\n") for path, text in files.items() if path.startswith("hosts/"))
    assert lengths[len(lengths) // 2] <= 16
    assert not [path for path, text in files.items() if "E+308" in text]
    assert "Sge_h_rt = 345600" in files["queues/gpu.q.conf"]


def test_a_folder_that_htcondor_would_expand_is_refused(campus):
    with pytest.raises(bridge.Error, match="cannot name the folder"):
        bridge.config_files(campus, folder="/etc/$(HOME)")


def test_every_setting_is_explained(campus):
    for path, text in bridge.config_files(campus).items():
        if path.endswith(".conf"):
            assert all(block.startswith("# ") for block in text.split("\n\n"))


def test_capacities_become_the_size_of_the_slot(campus):
    files = bridge.config_files(campus)
    host = classad.Config(files["hosts/gpu02.hpc.example.edu.conf"])
    knobs = ("NUM_CPUS", "MEMORY", "DISK")
    assert [int(host[knob]) for knob in knobs] == [24, 187 * 1024, 500 * 2**20]
    assert host["MACHINE_RESOURCE_GPUs"] == "0, 1,"
    assert classad.Config(files["central-manager.conf"])["MATLAB_LIMIT"] == "5"


@pytest.mark.parametrize(
    ("gpus", "devices"),
    [
        ("2", "0, 1,"),
        ("2(gpu0 gpu0)", "0,"),
        ("3(2 4-5)", "2, 4, 5,"),
        ("1(GPU-0a1b2c3d)", "GPU-0a1b2c3d,"),
        ("2(left right)", "0, 1,"),
    ],
)
def test_gpus_keep_the_ids_of_their_resource_map(gpus, devices, tmp_path):
    (tmp_path / "dump").write_text(
        "$ qconf -sc\n#name shortcut type relop requestable consumable default urgency\n"
        "gpu gpu RSMAP <= YES YES 0 0\n"
        f"$ qconf -se elm\nhostname elm\nload_scaling NONE\ncomplex_values gpu={gpus}\n"
        "$ qconf -sq a.q\nqname a.q\nhostlist elm\nslots 2\n"
    )
    files = bridge.config_files(sgeexpr.Cluster.load(tmp_path / "dump"))
    assert classad.Config(files["hosts/elm.conf"])["MACHINE_RESOURCE_GPUs"] == devices


@pytest.mark.parametrize("name", ["mem", "c", "names", "inventory_a", "loadavg", "slotweight", "totalcpus"])
def test_a_machine_resource_takes_no_name_of_htcondors(name):
    complexes = {name: {"type": "INT", "consumable": "YES"}}
    cluster = sgeexpr.Cluster.from_dict(
        {"complexes": complexes, "hosts": {"elm": {name: 2}}, "queues": ["q"]}
    )
    assert f"MACHINE_RESOURCE_count_{name} = 2" in bridge.config_files(cluster)["hosts/elm.conf"]
    assert f"request_count_{name} = 1" in bridge.translate(f"-l {name}=1", cluster).submit


def test_a_host_with_no_queue_starts_nothing(campus):
    (spare,) = (ad for ad in bridge.slot_ads(campus) if ad["Machine"].startswith("spare1"))
    assert spare.eval("Start") is False


def test_what_does_not_carry_over_is_listed(campus):
    found = gaps(campus, bridge.Site())
    assert set(codes(entry for entry in found if entry.is_loss)) == {
        each.id
        for each in (
            outcomes.LOAD_VALUE,
            outcomes.UNCOUNTED,
            outcomes.POLICY,
            outcomes.CLAIMED,
            outcomes.LATE_LIMIT,
        )
    }
    assert "switched_off" not in str(found)


def test_a_gpu_that_jobs_share_is_a_loss():
    gpulab = drawing.cluster("gpulab")
    assert "the shared GPUs of t4-2.lab.example.edu" in [each.option for each in gaps(gpulab, bridge.Site())]
    assert codes(bridge.translate("-l gpu=2,gpu_model=T4,h_vmem=1G,shm=1G", gpulab).losses) == ["S2C204"]


def test_limits_and_policies_that_are_lost_are_named(tmp_path):
    (tmp_path / "dump").write_text(
        "$ qconf -ssconf\nalgorithm default\nmaxujobs 20\nweight_tickets_share 1000\n"
        "$ qconf -sconf\n#global:\nexecd_spool_dir /s\nmax_u_jobs 500\nmax_aj_instances 2000\n"
        "$ qconf -sq a.q\nqname a.q\nhostlist elm\nslots 2\nh_cpu 1:0:0\nh_rt 2:0:0\n"
    )
    found = gaps(sgeexpr.Cluster.load(tmp_path / "dump"), bridge.Site())
    lost = {entry.option for entry in found if entry.fate == "dropped"}
    assert lost == {"maxujobs 20", "max_u_jobs 500", "weight_tickets_share 1000", "h_cpu of a.q"}


def test_what_the_configuration_cannot_have_is_listed(campus):
    site = bridge.Site.parse("version = 1\nresources.fpga.to = 'concurrency_limit'")
    assert any("set FPGA_LIMIT" in entry.reason for entry in gaps(campus, site))
    without_queues = sgeexpr.Cluster.from_dict({"hosts": ["elm"]})
    assert any("qconf -ssconf" in entry.reason for entry in gaps(without_queues, bridge.Site()))
    assert any("START is false" in entry.reason for entry in gaps(without_queues, bridge.Site()))


def test_no_host_name_leads_out_of_the_folder():
    cluster = sgeexpr.Cluster.from_dict({"hosts": ["../../x\\"], "queues": ["q\\"], "ignore_fqdn": False})
    files = bridge.config_files(cluster)
    assert list(files)[2:] == ["hosts/..%2F..%2Fx%5C.conf"]
    (slot,) = classad.Config(files["hosts/..%2F..%2Fx%5C.conf"]).slots()
    assert slot.eval("SgeQueue_q").eval("SgeQueue") == "q\\"
