import pytest

from sgeexpr import Cluster, check


def site(consumable, capacity=True):
    return Cluster.from_dict(
        {
            "complexes": {"h_vmem": {"consumable": consumable}},
            "hosts": {
                "elm": {"mem_total": "32G", "mem_free": "30G"} | ({"h_vmem": "32G"} if capacity else {})
            },
            "pes": {"shared": {}, "mpi": {"allocation_rule": "$fill_up"}},
            "queues": {"all.q": {"slots": 8, "pes": ["shared", "mpi"]}},
        }
    )


@pytest.mark.parametrize(
    ("cluster", "options", "said"),
    [
        (site("NO", False), "-l h_vmem=4G", "a request for memory reserves nothing on this cluster"),
        (site("YES", False), "-l h_vmem=4G", "a request for memory reserves nothing on this cluster"),
        (site("NO", False), "-l h_rt=60", None),
        (
            site("JOB"),
            "-pe shared 4 -l h_vmem=16G",
            "h_vmem is booked once for the whole job, and not for each slot",
        ),
        (site("JOB"), "-l h_vmem=16G", None),
        (site("YES"), "-pe shared 4 -l h_vmem=4G", None),
        (site("YES"), "-l mem_free=4G", "mem_free reserves no memory on this cluster, which books h_vmem"),
        (site("YES"), "-l mem_free=4G,h_vmem=4G", None),
    ],
)
def test_what_a_request_for_memory_reserves(cluster, options, said):
    found = [
        each.message for each in check(options, cluster).diagnostics if each.code in ("SGE310", "SGE351")
    ]
    assert found == [said] * bool(said)


@pytest.mark.parametrize(("size", "advice"), [("16G", ["for 16G in all, write h_vmem=2G"]), ("2G", [])])
def test_an_amount_for_each_slot_that_rules_out_most_hosts(size, advice):
    report = check(f"-pe smp 8 -l h_vmem={size}", Cluster.example(), user="alice")
    assert [str(each.fix) for each in report.diagnostics] == advice


def test_an_unknown_pe_is_answered_with_those_that_keep_to_one_host():
    [error] = check("-pe smp 4", site("YES")).diagnostics
    assert str(error.fix) == "this cluster has mpi and shared; shared keeps a job on one host"
