"""What a release offered keeps working, and what users stored with it still opens."""

import json
import shutil

import pytest

import bridge
import sgeexpr
from tests import released
from tests.recorded import DATA

RELEASED = DATA / "released"
SURFACE = json.loads((RELEASED / "surface.json").read_text())


def test_names_take_the_released_arguments():
    for name, old in SURFACE["names"].items():
        new = released.parameters(name)
        if old is None:
            continue
        positional = [each[0] for each in old if each[1].startswith("POSITIONAL")]
        assert [each[0] for each in new[: len(positional)]] == positional, name
        assert {(each[0], each[1]) for each in old} <= {(each[0], each[1]) for each in new}, name
        required = {each[0] for each in new if not each[2] and not each[1].startswith("VAR")}
        assert required <= {each[0] for each in old if not each[2]}, name


def test_classes_have_the_released_attributes():
    missing = {name: set(old) - released.members(name) for name, old in SURFACE["members"].items()}
    assert {name: lost for name, lost in missing.items() if lost} == {}


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_commands_take_the_released_flags(command):
    assert set(SURFACE["flags"][command]) - released.flags(command) == set()


@pytest.mark.parametrize("command", SURFACE["json"])
def test_commands_print_the_released_json_keys(command, tmp_path):
    shutil.copytree(RELEASED / "examples", tmp_path, dirs_exist_ok=True)
    assert set(SURFACE["json"][command]) - released.json_keys(command, tmp_path) == set()


def test_a_released_snapshot_opens_whole(campus):
    cluster = sgeexpr.Cluster.load(RELEASED / "snapshot.txt.gz")
    assert cluster.diagnostics == ()
    assert [str(each) for each in cluster.select([])] == [str(each) for each in campus.select([])]
    assert cluster.job("5").user == campus.job("5").user
    for request in ("-l gpu=1", "-pe smp 4 -l h_vmem=2G", "-P chem_sim", "-l gpu=99"):
        reports = [sgeexpr.check(request, each, user="alice") for each in (cluster, campus)]
        assert len({(each.verdict, tuple(map(str, each.eligible))) for each in reports}) == 1


def test_a_released_site_file_opens_whole():
    text = (RELEASED / "site.toml").read_text()
    site = bridge.Site.parse(text.replace('attribute = "Sge_rack"', 'attribute = "Cabinet"'))
    assert "Cabinet" in str(bridge.translate("-l rack=r1", site=site).requirements)
    assert bridge.Site.load(RELEASED / "site.toml") != site
