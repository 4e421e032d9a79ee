import json

import numpy
import pytest

from sgeexpr import Cluster, readers
from sgeexpr.errors import DumpError
from sgeexpr.model import Consumable, Kind, Type
from tests.recorded import DATA
from tests.sgeexpr.readers.samples import DUMP, by_name, everything

SITE = {
    "complexes": {
        "os": "STRING",
        "gpu": {"type": "INT", "consumable": True},
        "h_vmem": {"consumable": "JOB"},
    },
    "global": {"gpu": 9},
    "hosts": {
        "elm.a.org": {"arch": "lx-amd64", "os": "rh9", "gpu": 2, "h_vmem": "64G"},
        "oak.a.org": {"load_values": {"mem_free": "1G"}, "xuser_lists": ["guests"]},
    },
    "host_groups": {"gpu": ["elm"]},
    "queues": {
        "all.q": {
            "slots": 8,
            "h_rt": "8:00:00",
            "pe_list": ["smp"],
            "overrides": {"@gpu": {"slots": 2, "os": "x"}},
        },
        "gpu.q": {"hostlist": "@gpu", "projects": ["ml"]},
    },
    "access_lists": {"guests": ["erin", "@visitors"]},
    "projects": ["ml"],
    "pes": {"smp": {}},
    "quotas": {"fair": ["users {*} to slots=4"]},
}


def test_a_description_is_a_whole_cluster():
    found = readers.from_dict(SITE)
    instances = by_name(found)
    assert list(instances) == ["all.q@elm.a.org", "all.q@oak.a.org", "gpu.q@elm.a.org"]
    assert instances["all.q@elm.a.org"].queue.values == {"slots": "2", "os": "x"}
    assert instances["all.q@oak.a.org"].queue.limits["h_rt"] == "8:00:00"
    elm = found.exec_hosts["elm.a.org"]
    assert (elm.load, elm.values) == ({"arch": "lx-amd64"}, {"os": "rh9", "gpu": "2", "h_vmem": "64G"})
    assert found.complexes.get("h_vmem")[2:6] == (Type.MEMORY, "<=", "YES", Consumable.PER_JOB)
    assert found.pes["smp"].allocation_rule == "$pe_slots"
    assert found.access_lists["guests"].entries == ("erin", "@visitors")
    assert found.quota_sets[0].rules[0].limits == {"slots": "4"}
    assert not found.missing


@pytest.mark.parametrize("relop", ["==", "!=", "<", "<=", ">", ">=", "EXCL"])
def test_every_relop(relop):
    found = readers.from_dict({"complexes": {"x": {"type": "INT", "relop": relop}}})
    assert found.complexes.get("x").relop == relop


def test_the_same_as_a_json_file():
    assert everything(readers.from_text(json.dumps(SITE))) == everything(readers.from_dict(SITE))


def test_types_are_inferred_if_none_is_declared():
    found = readers.from_dict({"hosts": {"a": {"os": "rh9", "ib": True, "disk": "1T"}, "b": {"disk": 500}}})
    types = [found.complexes.get(name).type for name in ("os", "ib", "disk")]
    assert types == [Type.RESTRING, Type.BOOL, Type.MEMORY]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "expected a dict, not list"),
        ({"queue": {}}, 'did you mean "queues"?'),
        ({"hosts": {"a": {"gpu": float("nan")}}}, "hosts['a']['gpu']: NaN is no value"),
        ({"hosts": 3}, "hosts: expected a dict, not int"),
        ({"hosts": {"a b": {}}}, "hosts: 'a b' cannot be a name"),
        ({"hosts": {"a": {"os": "x,gpu=8"}}}, "hosts['a']['os']: 'x,gpu=8' is empty, or holds"),
        ({"hosts": {"a": {"mem_total": "4GB"}}}, "hosts['a']['mem_total']: '4GB' is not a valid MEMORY"),
        ({"complexes": {}, "hosts": {"a": {"gpu": 1}}}, "hosts['a']['gpu']: neither a field nor declared"),
        ({"queues": {"q": {"slot": 4}}}, 'did you mean "slots"?'),
        ({"queues": {"q": {"h_rt": "10:00"}}}, "queues['q']['h_rt']: '10:00' is not a valid TIME"),
        ({"queues": {"q": {"hosts": ["@lost"]}}}, 'host group "@lost" is not defined'),
        ({"queues": {"q": {"pes": "smp"}}}, 'parallel environment "smp" is not defined'),
        ({"queues": {"q": {"qtype": "FAST"}}}, "neither BATCH nor INTERACTIVE"),
        ({"complexes": {"x": "NUMBER"}}, "complexes['x']: needs a type"),
        ({"complexes": {"x": {"type": "INT", "relop": "~"}}}, 'its relop is "~"'),
        ({"pes": {"p": {"allocation_rule": "any"}}}, "allocation_rule is not valid"),
        ({"host_groups": {"@a": ["@a"]}}, "contain each other"),
        ({"quotas": {"s": ["slots=4"]}}, "quotas['s'][0]: expected a rule"),
    ],
)
def test_mistakes_are_named(data, message):
    with pytest.raises(DumpError, match="SGE508") as caught:
        readers.from_dict(data)
    assert message in str(caught.value)


def test_the_numbers_of_a_data_frame():
    assert readers.from_dict({"hosts": {"a": {"gpu": numpy.int64(2)}}}).exec_hosts["a"].values == {"gpu": "2"}


def _all_of(cluster):
    """What `everything` compares, and the rest of the model."""
    rest = (
        "dialect",
        "jobs",
        "reservations",
        "calendars",
        "queue_summaries",
        "scheduler_messages",
        "settings",
    )
    rest += ("user_groups", "default_projects", "taken", "taken_at", "lacks_instances", "accounting_files")
    hosts = [cluster.global_host, *cluster.exec_hosts.values()]
    return (
        everything(cluster) | {"diagnostics": None},
        [getattr(cluster, name) for name in rest],
        (cluster.dialect.is_certain, cluster.complexes.inferred, list(cluster.finished())),
        [(host.complete, host.load_scaling) for host in hosts],
        [
            (each.explanations, each.listed_at, each.slots_reserved, each.queue.complete)
            for each in cluster.instances
        ],
        {
            kind: {name: list(each) for name, each in cluster.objects[kind].items()}
            for kind in (Kind.QUEUE, Kind.HOST)
        },
    )


_DUMPS = [DUMP, DATA / "gridengine/gpulab/dump"]
_PARTS = ["qstat-F.txt", "qstat-f.txt", "qhost-F-q.xml", "qhost.txt", "qconf-sq", "qconf-se", "qstat-j.txt"]
_PARTS += ["qconf-sq-instances.txt", "qconf-sc.txt", "qstat-g-c.txt", "qacct-j.txt", "qselect.txt"]


@pytest.mark.parametrize(
    "path", [*_DUMPS, *(DUMP / name for name in _PARTS)], ids=["campus", "gpulab", *_PARTS]
)
def test_from_dict_reads_to_dict_back_whole(path):
    cluster = Cluster.load(path)
    data = cluster.to_dict()
    again = Cluster.from_dict(json.loads(json.dumps(data)))
    assert _all_of(again) == _all_of(cluster)
    assert again.to_dict() == data | {"warnings": []}


def test_a_cluster_made_from_a_dict_comes_back_too():
    cluster = Cluster.from_dict(
        {"hosts": {"elm": {"gpu": 2}}, "queues": {"q": {"overrides": {"elm": {"slots": 4}}}}}
    )
    assert _all_of(Cluster.from_dict(cluster.to_dict())) == _all_of(cluster)


def test_what_to_dict_gives_can_be_edited_and_saved_as_a_dump(tmp_path):
    data = Cluster.example().to_dict()
    data["hosts"]["new1"] = {"arch": "lx-riscv", "slots": 4}
    data["host_groups"]["@rack1"]["hostlist"].append("new1")
    data["hosts"]["gpu01.hpc.example.edu"]["complex_values"]["gpu"] = 16
    (tmp_path / "cluster.json").write_text(json.dumps(data, indent=2), encoding="utf-8")
    for cluster in (Cluster.from_dict(data), Cluster.load(tmp_path / "cluster.json")):
        assert "all.q@new1" in map(str, cluster.select("-l arch=lx-riscv"))
        assert [str(each.host) for each in cluster.select("-q gpu.q -l gpu=16")] == ["gpu01.hpc.example.edu"]


@pytest.mark.parametrize(
    ("job", "problem"),
    [({"id": "1"}, '"name" is missing'), ({"state": 4}, "is missing"), (3, "expected a dict")],
)
def test_a_mistake_in_the_status_is_placed(job, problem):
    with pytest.raises(DumpError, match=rf"status\['jobs'\]\[0\]: .*{problem}"):
        Cluster.from_dict({"status": {"jobs": [job]}})


def test_the_ids_of_an_rsmap_and_a_load_value_with_a_blank():
    cluster = Cluster.from_dict(
        {
            "complexes": {"gpu": {"type": "RSMAP", "consumable": True}, "card": "STRING"},
            "hosts": {"elm": {"gpu": "2(0 1)", "load": {"card": "Tesla V100"}}},
        }
    )
    for each in (cluster, Cluster.from_dict(cluster.to_dict())):
        elm = each.exec_hosts["elm"]
        assert (elm.values, elm.load) == ({"gpu": "2"}, {"card": "Tesla V100"})
