import json
from dataclasses import replace
from itertools import product

import pytest

from sgeexpr import Cluster, Error, Request, check, diff
from sgeexpr.cli import main
from sgeexpr.cluster import SubmittedJob
from tests.recorded import CAMPUS, DATA, cases

DUMP = CAMPUS / "dump"


@pytest.fixture(scope="module")
def campus():
    return Cluster.load(DUMP)


@pytest.fixture
def edited(tmp_path):
    """One of the files that set campus up, with some text replaced."""

    def edit(name, old, new):
        text = (CAMPUS / name).read_text()
        assert old in text
        path = tmp_path / name.replace("/", "-")
        path.write_text(text.replace(old, new))
        return str(path)

    return edit


def command(capsys, *words):
    status = main(["diff", "--format", "json", *map(str, words)])
    out, err = capsys.readouterr()
    return status, json.loads(out), err


@pytest.mark.parametrize("name", ["campus", "harbour", "gpulab"])
def test_the_files_that_set_a_cluster_up_change_nothing_in_its_dump(name):
    folder = DATA / "gridengine" / name
    before = Cluster.load(folder / "dump")
    kinds = ("queues", "exechosts", "hostgroups", "pes", "rqs", "usersets", "projects")
    files = [path for kind in kinds for path in folder.glob(f"{kind}/*")]
    assert [str(each) for each in diff(before, before.updated(*files or [folder / "dump"])).changes] == []


def test_load_jobs_and_the_form_of_a_dump_are_no_change(campus):
    result = diff(
        campus, replace(Cluster.example(), jobs=()), ["-l h_vmem=32G", "-pe smp 4", "-l mem_free=8G"]
    )
    assert (result.changes, result.impact, result.requests) == ((), (), 3)


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("queues/all.q", "48:00:00", "172800", []),
        ("queues/all.q", "@compute @arm", "@ARM,@compute", []),
        ("queues/all.q", "[@rack3=32]", "[@rack3=16]", ["slots changes from [@rack3=32] to [@rack3=16]"]),
        ("queues/gpu.q", "smp mpi", "mpi mpi_4", ["pe_list loses smp, and gains mpi_4"]),
        ("hostgroups/11-arm", ".hpc.example.edu", "", []),
        ("exechosts/gpu05.hpc.example.edu", "h_vmem=187G", "h_vmem=191488M", []),
        ("exechosts/gpu05.hpc.example.edu", "gpu=8,", "", ["complex_values loses gpu=8"]),
        ("pes/orphan", "orphan", "second", ["added"]),
        (
            "rqs/limits",
            "slots=24",
            "slots=9",
            ['limit changes from "users {@students} to slots=24" to "users {@students} to slots=9"'],
        ),
    ],
)
def test_what_counts_as_a_change(campus, edited, name, old, new, said):
    assert [each.effect for each in diff(campus, campus.updated(edited(name, old, new))).changes] == said


def test_the_ids_of_an_rsmap_count(tmp_path):
    dump = DATA / "gridengine/gpulab/dump"
    (tmp_path / "host").write_text(next(dump.glob("qconf-se/a100-1*")).read_text().replace("gpu3", "gpu9"))
    before = Cluster.load(dump)
    [change] = diff(before, before.updated(tmp_path / "host")).changes
    assert change.added == ("gpu=4(gpu0 gpu1 gpu2 gpu9)",)


def test_the_order_of_quota_rules_is_a_change():
    rules = ["users ann to slots=9", "users {*} to slots=1"]
    before, after = (Cluster.from_dict({"quotas": {"each": each}}) for each in (rules, rules[::-1]))
    result = diff(before, after)
    assert [str(each) for each in result.changes] == ["quota set each: limit changes its order"]
    assert [each.code for each in result.findings] == ["SGE640"]


def test_what_a_partial_dump_lacks_is_not_removed(campus):
    assert diff(campus, Cluster.load(DUMP / "qconf-sq/all.q.txt", DUMP / "qconf-sp/smp.txt")).changes == ()


def test_the_worst_comes_first(campus, edited):
    after = campus.updated(edited("queues/gpu.q", "@gpu\n", "@gpu_small\n"))
    result = diff(campus, after, ["-l os=rh*", "-l gpu=1", "-l gpu=99", "", "-l gpu=4 -N fit"], user="alice")
    assert [(each.request, each.is_broken, len(each.lost)) for each in result.impact] == [
        ("-l gpu=4", True, 2),
        ("-l gpu=1", False, 3),
        ("", False, 3),
    ]
    assert (result.ok, result.unplaced) == (False, 1)
    assert "gpu on offer is at most 2" in result.impact[0].reason


def test_the_verdicts_are_those_of_check(campus, edited):
    after = campus.updated(edited("queues/all.q", "@compute", "@rack1"))
    asked = [each for each in cases("gridengine/cases/verify.jsonl")[::6] if "-w" not in each["args"]]
    jobs = [SubmittedJob(Request.parse(each["args"]), each["user"], ()) for each in asked]
    jobs.append(SubmittedJob(Request.parse("-q all.q@node06,all.q@node09"), "bob", ()))
    impacts = diff(campus, after, jobs).impact
    assert {each.after for each in impacts} == {"now", "later", "never", "rejected"}
    for each in impacts:
        real = [
            check(each.request, cluster, user=each.user, explain=False).verdict for cluster in (campus, after)
        ]
        assert [each.before, each.after] == real, each


def test_requests_that_share_a_placement_fare_as_each_does_alone(campus, edited):
    after = campus.updated(
        edited("rqs/limits", "slots=24", "slots=6"), edited("queues/all.q", "=32]", "=12]")
    )
    options = product(
        ("smp 8", "smp 16", "mpi 40", "mpi_4 8"), ("h_vmem=1G", "h_vmem=7G,h_rt=60", "h_rt=99:0:0")
    )
    requests = [Request.parse(f"-pe {pe} -l {resources}") for pe, resources in options]
    jobs = [SubmittedJob(each, user, ()) for each in requests for user in ("alice", "bob", "erin")]
    alone = {each for job in jobs for each in diff(campus, after, job).impact}
    assert set(diff(campus, after, jobs).impact) == alone
    assert {each.user for each in alone} == {"alice", "bob"}  # a quota keeps erin out of all.q anyway


def test_a_parallel_job_loses_the_hosts_of_its_other_tasks(campus, edited):
    after = campus.updated(edited("queues/mpi.q", "@ib\n", "@rack3\n"))
    [impact] = diff(campus, after, "-pe mpi_4 16 -masterq mpi.q@node17").impact
    assert [name.partition(".hpc")[0] for name in impact.lost] == [
        f"mpi.q@node{n:02}" for n in (9, 10, 11, 12)
    ]


def test_by_default_the_waiting_jobs_are_tried(capsys, edited):
    change = edited("hostgroups/01-rack1", "node08.hpc.example.edu", "sun1 gpu01")
    assert command(capsys, DUMP, "--change", change)[1]["requests"] == 1
    backlog = DATA / "gridengine/backlog/dump"
    before = Cluster.load(backlog)
    after = replace(
        before, instances=tuple(each for each in before.instances if each.queue.name != "quota.q")
    )
    assert [(each.user, each.after, each.lost) for each in diff(before, after).impact] == [
        ("ann", "rejected", ("quota.q@n3",))
    ]


def test_the_command_with_accounting(capsys, edited):
    change = edited("usersets/gpu_users", "alice,", "")
    status, result, _ = command(capsys, DUMP, "--change", change, DUMP / "accounting")
    assert status == 1
    assert [(each["kind"], each["name"], each["removed"]) for each in result["changes"]] == [
        ("access list", "gpu_users", ["alice"])
    ]
    assert {each["user"] for each in result["impact"]} == {"alice"}
    assert result["impact"][0].keys() >= {"request", "user", "before", "after", "lost", "gained"}
    assert command(capsys, DUMP, change, DUMP / "accounting")[1] == result


def test_a_file_of_quota_sets_replaces_all_of_them_unless_it_holds_one(capsys, tmp_path):
    sets = (CAMPUS / "rqs/limits").read_text().split("}\n{\n")
    (tmp_path / "two").write_text(f"{sets[0]}}}\n{{\n{sets[1]}}}\n")
    (tmp_path / "one").write_text(f"{sets[0]}}}\n")
    _, result, _ = command(capsys, DUMP, "--change", tmp_path / "two")
    assert [(each["name"], each["after"]) for each in result["changes"]] == [("switched_off", None)]
    _, result, remarks = command(capsys, DUMP, "--change", tmp_path / "one")
    assert result["changes"] == []
    assert "without the name, it deletes gpu_share and switched_off" in remarks


@pytest.mark.parametrize("name", ["missing.sh", ".", "empty"])
def test_a_workload_that_cannot_be_read_is_an_error(campus, tmp_path, name):
    (tmp_path / "empty").touch()
    with pytest.raises(Error):
        diff(campus, campus, [tmp_path / name])


def test_a_job_in_a_reservation_loses_nothing_outside_it(tmp_path):
    before = Cluster.load(DATA / "gridengine/backlog/dump")
    fields = {**before.objects["queue"]["free.q"], "h_rt": "0:01:00"}
    (tmp_path / "queue").write_text("".join(f"{name} {value}\n" for name, value in fields.items()))
    found = diff(before, before.updated(tmp_path / "queue"), ["-l h_rt=600", "-ar 1 -l h_rt=600"])
    assert [(each.request, each.lost) for each in found.impact] == [("-l h_rt=600", ("free.q@n1",))]
