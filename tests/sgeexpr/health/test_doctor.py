import json
import random
from dataclasses import replace

import pytest

from sgeexpr import Cluster, doctor
from sgeexpr.cli import main
from sgeexpr.codes import section
from tests.recorded import CAMPUS, DATA

NEGLECTED = DATA / "gridengine/neglected/dump"
HEALTHY = {
    "complexes": {"h_vmem": {"consumable": True}},
    "hosts": {"elm": {"num_proc": 8, "h_vmem": "8G"}, "oak": {"num_proc": 8, "h_vmem": "8G"}},
    "host_groups": {"@all": ["elm", "oak"]},
    "access_lists": {"staff": ["ann", "@wheel"], "admins": ["ann"]},
    "projects": ["lab"],
    "pes": ["smp"],
    "queues": {"all.q": {"slots": 8, "pes": ["smp"]}},
}


def places(cluster):
    """Each finding's code, and the text that it marks or else its message."""
    return [(each.code, each.span.text if each.span else each.message) for each in doctor(cluster)]


def codes(**changes):
    return [each.code for each in doctor(Cluster.from_dict(HEALTHY | changes))]


def test_a_healthy_cluster_has_no_findings():
    assert codes() == []


def test_each_mistake_that_a_real_cell_accepted():
    found = [(each.code, each.message) for each in doctor(Cluster.load(NEGLECTED))]
    expected = {
        "SGE603": ["ambiguous.q@n2"],
        "SGE601": ["barred.q", "nohosts.q", "noproject.q", "noslots.q", "notype.q", "nousers.q"],
        "SGE605": ["csh.q"],
        "SGE610": ["noslots", "unlisted", "wide"],
        "SGE620": ["crowded.q gives 40 slots to a host with 8 cores (n2)"],
        "SGE621": ["reserves nothing"],
        "SGE622": ["old.q@n1"],
        "SGE623": ["label=a|b"],
        "SGE624": ["small.q@n3"],
        "SGE630": ["@vacant"],
        "SGE640": ["shadowed/2"],
        "SGE641": ['"fin.q"', '"@lft"'],
        "SGE602": ["partly.q@n2"],
        "SGE604": ["for n3"],
        "SGE625": ["n4"],
    }
    pairs = [(code, word) for code, words in expected.items() for word in words]
    assert [code for code, _ in found] == [code for code, _ in pairs]
    assert [word for (_, word), (_, message) in zip(pairs, found, strict=True) if word not in message] == []


def test_campus():
    assert places(Cluster.load(CAMPUS / "dump")) == [
        ("SGE603", "[@intel="),
        ("SGE610", "pe_name"),
        ("SGE622", "os=rh_6.10"),
        ("SGE622", "site=annex"),
        ("SGE622", "site=lab"),
        ("SGE624", "io_tokens=4"),
        ("SGE626", "load_values"),
        ("SGE602", "slots"),
        ("SGE606", "Maint.q and all.q@node06.hpc.example.edu are disabled"),
        ("SGE606", "all.q@node05.hpc.example.edu and short.q@node05.hpc.example.edu are in alarm"),
        ("SGE621", "complex_values"),
        ("SGE624", "h_vmem=1500M"),
        ("SGE625", "hostname              spare1.hpc.example.edu"),
        ("SGE630", "hostlist"),
    ]


@pytest.mark.parametrize("name", ["campus", "harbour", "gpulab"])
@pytest.mark.parametrize("seed", range(8))
def test_part_of_a_dump_gives_no_kind_of_finding_that_the_whole_does_not(name, seed):
    folder, chance = DATA / "gridengine" / name / "dump", random.Random(seed)
    parts = [
        each for each in sorted(folder.iterdir()) if not each.name.startswith(("qstat-F", "acc", "qacct"))
    ]
    some = [each for each in parts if chance.random() < 0.5] + [folder / "qconf-sql.txt"]
    files = [file for each in some for file in (sorted(each.iterdir()) if each.is_dir() else [each])]
    partial = Cluster.load(
        *(each for each in files if seed % 2 or chance.random() < 0.8 or "sql" in each.name)
    )
    whole = {each.code for each in doctor(Cluster.load(folder))}
    assert [str(each) for each in doctor(partial) if each.code not in whole] == []


def test_a_paste_of_a_queue_and_a_pe_does_not_show_that_the_pe_is_unused():
    dump = CAMPUS / "dump"
    assert places(Cluster.load(dump / "qconf-sq/login.q.txt", dump / "qconf-sp/smp.txt")) == []


@pytest.mark.parametrize(
    ("changes", "severity"),
    [
        ({"queues": {"all.q": {"slots": 16}}}, "warning"),
        ({"queues": {"all.q": {"slots": 15}}}, None),
        ({"queues": {"all.q": {"slots": 8}, "long.q": {"slots": 8}}}, "note"),
        ({"queues": {"all.q": {"slots": 8}, "login.q": {"slots": 99, "qtype": ["INTERACTIVE"]}}}, None),
        ({"hosts": {"elm": {"num_proc": 8, "slots": 8}}, "queues": {"all.q": {"slots": 999}}}, None),
        ({"queues": {"all.q": {"slots": 99}}, "quotas": {"cap": ["hosts {*} to slots=$num_proc"]}}, None),
        (
            {"queues": {"all.q": {"slots": 99}}, "quotas": {"cap": ["users {*} hosts {*} to slots=8"]}},
            "warning",
        ),
    ],
)
def test_slots_above_cores(changes, severity):
    found = doctor(Cluster.from_dict({"hosts": {"elm": {"num_proc": 8}}} | changes))
    assert [each.severity for each in found if each.code == "SGE620"] == [severity] * bool(severity)


@pytest.mark.parametrize(
    ("first", "second", "is_shadowed"),
    [
        ("users {*}", "users ann", True),
        ("users ann", "users {*}", False),
        ("users @staff", "users @admins", True),
        ("users @admins", "users @staff", False),
        ("users *,!ann", "users ann", False),
        ("users a*", "users ann projects lab", True),
        ("pes *", "users ann", False),
        ("projects *", "projects lab", True),
        ("projects !*", "users ann", False),
        ("hosts @all", "hosts {elm} users ann", True),
        ("hosts elm", "hosts @all", False),
        ("queues *", "queues all.q", True),
    ],
)
def test_shadowed_rules(first, second, is_shadowed):
    assert (
        codes(quotas={"set": [f"{first} to slots=4", f"{second} to h_vmem=4G"]}) == ["SGE640"] * is_shadowed
    )


@pytest.mark.parametrize(
    ("filter", "is_unknown"),
    [
        ("users nobody", False),
        ("users !@stuff", True),
        ("users @st*", False),
        ("hosts ELM.example.org", False),
        ("hosts ash", True),
        ("hosts @ALL", False),
        ("queues all.q@elm", True),
        ("pes mpi*", True),
        ("projects {*}", False),
    ],
)
def test_names_in_rules(filter, is_unknown):
    assert codes(quotas={"set": [f"{filter} to slots=4"]}) == ["SGE641"] * is_unknown


@pytest.mark.parametrize(
    ("rules", "found"),
    [
        (["queues all.q to slots=0"], ["SGE601"]),
        (["users {*} hosts elm to slots=0"], ["SGE602"]),
        (["users ann to slots=8", "users * to slots=0"], []),
        (["projects !* to slots=0"], []),
    ],
)
def test_a_quota_that_allows_no_slot(rules, found):
    assert codes(quotas={"set": rules}) == found


def test_records_of_jobs_are_nothing_to_check(capsys):
    assert main(["doctor", str(CAMPUS / "dump/accounting")]) == 2
    assert "no configuration" in capsys.readouterr().err


def test_hosts_that_cannot_submit():
    cluster = replace(Cluster.from_dict(HEALTHY), submit_hosts=("elm", "login"))
    assert places(cluster) == [("SGE627", "jobs cannot submit jobs on oak, which `qconf -ss` does not list")]


def test_a_finding_marks_its_place_in_a_quota_rule():
    spans = [each.span for each in doctor(Cluster.load(NEGLECTED)) if each.code >= "SGE640"]
    assert [(span.text, span.line_text.split()[2]) for span in spans] == [
        ("limit", "ann"),
        ("fin.q", "fin.q"),
        ("@lft", "@lft"),
    ]


def test_groups_that_contain_each_other(tmp_path):
    (tmp_path / "groups").write_text("group_name @a\nhostlist n1 @b\ngroup_name @b\nhostlist @a\n")
    [finding] = doctor(Cluster.load(tmp_path / "groups"))
    assert finding.message == "the host group @a contains @b, which contains @a"


def test_the_command(capsys):
    assert main(["doctor", "--format", "sarif", str(NEGLECTED)]) == 1
    results = json.loads(capsys.readouterr().out)["runs"][0]["results"]
    assert {each["ruleId"] for each in results} <= {code.id for code in section("health")}
    assert main(["doctor", "--cluster", "example", "--ignore", "SGE603,SGE610,SGE622,SGE624,SGE626"]) == 0
    assert capsys.readouterr().err.startswith("6 notes in 9 queues and 40 hosts")


def test_hosts_that_differ_only_in_their_domain_stay_apart_in_a_partial_dump():
    dump = DATA / "gridengine/harbour/dump"
    cluster = Cluster.load(dump / "qhost-F-q.xml", dump / "qconf-se/dock1.yard.example.org.txt")
    [message] = (each.message for each in doctor(cluster) if "ambiguous" in each.message)
    assert "night@dock1.port.example.org" in message
