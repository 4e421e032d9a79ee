import json

import pytest

from sgeexpr import Cluster, Request, check, describe
from sgeexpr.cli import main
from tests.sgeexpr.answers import cluster
from tests.sgeexpr.sizing.test_requesting import site


@pytest.mark.parametrize("name", ["campus", "harbour", "gpulab"])
def test_the_header_starts_a_job_that_can_run(name):
    header = describe(cluster(name)).example.header()
    assert check(Request.from_text(header + "true\n"), cluster(name)).verdict == "now"


@pytest.mark.parametrize(
    ("consumable", "words"),
    [("YES", "booked for each slot"), ("JOB", "booked once for the whole job"), ("NO", "reserves nothing")],
)
def test_it_says_how_memory_is_booked(consumable, words):
    description = describe(site({"h_vmem": {"consumable": consumable}}, {"h_vmem": "64G"}))
    assert words in description.memory[0]
    assert description.cores[0] == "-pe shared N keeps a job on one host; N can be up to 16."


def test_a_users_quota_bounds_the_slots(capsys):
    assert main(["describe", "--cluster", "example", "--user", "bob", "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["cores"][0].endswith("up to 24.")
    assert printed["header"] == "#$ -l h_vmem=2G,h_rt=1:00:00\n#$ -pe smp 4\n"


def test_the_complex_list_alone_does_not_tell_what_is_booked(tmp_path, capsys):
    assert main(["qconf", "--cluster", "example", "-sc"]) == 0
    (tmp_path / "sc.txt").write_text(capsys.readouterr().out)
    description = describe(Cluster.load(tmp_path))
    for (sentence,) in (description.memory, description.gpus):
        assert "the dump lacks the hosts" in sentence


def test_gpus_that_no_host_has_are_not_on_offer():
    plain = Cluster.from_dict({"complexes": {"gpu": "INT"}, "hosts": ["elm"], "queues": ["all.q"]})
    assert describe(plain).gpus == ("No queue instance offers GPUs that a job may ask for.",)


def test_what_the_dump_lacks_is_not_guessed(tmp_path):
    (tmp_path / "group.txt").write_text("group_name @all\nhostlist n1\n")
    description = describe(Cluster.load(tmp_path))
    assert "the dump lacks the complex list" in description.memory[0] and description.example is None
