"""A host's side of the pool target."""

import pytest

import bridge
import classad
import sgeexpr
from bridge.account import outcomes
from bridge.pool.files import host_path
from bridge.pool.unmapped_policy import gaps
from classad.syntax.unparse import unparse
from tests.bridge import drawing
from tests.bridge.matching import codes


@pytest.mark.parametrize("name", drawing.CLUSTERS)
def test_a_hosts_file_gives_its_slot_ad(name):
    cluster = drawing.cluster(name)
    files = bridge.config_files(cluster)
    for host, expected in list(zip(cluster.exec_hosts, bridge.slot_ads(cluster), strict=True))[::2]:
        (slot,) = classad.Config(files[host_path(host)]).slots()
        assert slot["Cpus"] == expected["Cpus"]
        assert unparse(expected.lookup("Start").node) in unparse(slot.lookup("Start").node)
        for attribute in (each for each in expected if each.startswith("Sge")):
            assert repr(slot.lookup(attribute)) == repr(expected.lookup(attribute))


def test_every_setting_is_explained(campus):
    for path, text in bridge.config_files(campus).items():
        if path.endswith(".conf"):
            assert all(block.startswith("# ") for block in text.split("\n\n"))


def test_capacities_become_the_size_of_the_slot(campus):
    files = bridge.config_files(campus)
    host = classad.Config(files["hosts/gpu02.hpc.example.edu.conf"])
    knobs = ("NUM_CPUS", "MEMORY", "DISK", "MACHINE_RESOURCE_GPUs")
    assert [int(host[knob]) for knob in knobs] == [24, 187 * 1024, 500 * 2**20, 2]
    assert classad.Config(files["central-manager.conf"])["MATLAB_LIMIT"] == "5"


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
        each.id for each in (outcomes.LOAD_VALUE, outcomes.UNCOUNTED, outcomes.POLICY, outcomes.CLAIMED)
    }
    assert "the quota set switched_off" not in [entry.option for entry in found]


def test_what_the_configuration_cannot_have_is_listed(campus):
    site = bridge.Site.parse("version = 1\nresources.fpga.to = 'concurrency_limit'")
    assert any("set FPGA_LIMIT" in entry.reason for entry in gaps(campus, site))
    without_queues = sgeexpr.Cluster.from_dict({"hosts": ["elm"]})
    assert any("START is false" in entry.reason for entry in gaps(without_queues, bridge.Site()))


def test_no_host_name_leads_out_of_the_folder():
    cluster = sgeexpr.Cluster.from_dict({"hosts": ["../../x\\"], "queues": ["q\\"], "ignore_fqdn": False})
    files = bridge.config_files(cluster)
    assert list(files)[2:] == ["hosts/..%2F..%2Fx%5C.conf"]
    (slot,) = classad.Config(files["hosts/..%2F..%2Fx%5C.conf"]).slots()
    assert slot.eval("SgeQueue_q").eval("SgeQueue") == "q\\"
