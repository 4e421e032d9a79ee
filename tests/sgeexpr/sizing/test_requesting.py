import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr import Cluster, Request, RequestError, check, needs
from tests.sgeexpr.answers import cluster, groups

SITES = [("campus", "alice"), ("campus", "bob"), ("gpulab", "alice"), ("harbour", "ana")]
MIB = 2**20


def site(complexes, host=(), queue=(), **more):
    return Cluster.from_dict(
        {
            "complexes": complexes,
            "hosts": {"n1": {"mem_total": "64G", "mem_free": "60G", **dict(host)}},
            "pes": {"mpi": {"allocation_rule": "$fill_up"}, "shared": {}},
            "queues": {"all.q": {"slots": 16, "pe_list": ["mpi", "shared"], **dict(queue)}},
            **more,
        }
    )


@given(
    place=st.sampled_from(SITES),
    cores=st.integers(1, 12),
    memory=st.none() | st.integers(100, 60_000).map(MIB.__mul__),
    seconds=st.none() | st.integers(60, 200_000),
    gpus=st.sampled_from([0, 0, 1, 2]),
)
def test_a_request_needs_what_it_was_written_for(place, cores, memory, seconds, gpus):
    name, user = place
    who = {"user": user, "groups": groups(name)[user]}
    try:
        request = cluster(name).request_for(cores=cores, memory=memory, time=seconds, gpus=gpus, **who)
    except RequestError as error:
        assert error.diagnostics[0].code == "SGE301"
        assert cores > 1 or gpus or (memory or 0) > 1024 * MIB or (seconds or 0) > 3600
        return
    found = needs(Request.from_text(request.header() + "true\n"), cluster(name))
    assert (found.cores, found.seconds, found.gpus or 0) == (cores, seconds, gpus)
    assert found.memory is None if memory is None else 0 <= found.memory - memory < cores * MIB
    assert check(request, cluster(name), **who, explain=False).verdict in ("now", "later")


@pytest.mark.parametrize(
    ("loaded", "expected"),
    [
        (site({"h_vmem": {"consumable": "YES"}}, {"h_vmem": "64G"}), "-l h_vmem=4G -pe shared 8"),
        (site({"h_vmem": {"consumable": "JOB"}}, {"h_vmem": "64G"}), "-l h_vmem=32G -pe shared 8"),
        (site({}), "-l mem_free=32G -pe shared 8"),
        (
            site({"mem_gb": {"type": "INT", "consumable": "YES"}}, {"mem_gb": 64}),
            "-l mem_gb=4 -pe shared 8",
        ),
        (  # the default limit would kill the job
            site(
                {
                    "rmem": {"type": "MEMORY", "consumable": "YES"},
                    "h_vmem": {"consumable": "YES", "default": "1G"},
                },
                {"rmem": "64G"},
            ),
            "-l rmem=4G,h_vmem=4G -pe shared 8",
        ),
        (
            site({"big": {"type": "BOOL", "requestable": "FORCED"}}, queue={"big": "true"}),
            "-l big=true,mem_free=32G -pe shared 8",
        ),
        (
            site(
                {},
                queue={"projects": ["b", "c"]},
                projects={"a": {}, "b": {"acl": ["x"]}, "c": {}},
                access_lists={"x": ["cy"]},
            ),
            "-l mem_free=32G -pe shared 8 -P c",
        ),
    ],
)
def test_each_site_is_asked_in_its_own_way(loaded, expected):
    assert str(loaded.request_for(cores=8, memory="32G", user="bob")) == expected


def test_a_terabyte_is_spelt_as_the_dialect_takes_it():
    written = {
        dialect: str(site({}, {"mem_total": "2048G"}, dialect=dialect).request_for(memory="1T"))
        for dialect in ("sge", "ocs")
    }
    assert written == {"sge": "-l mem_free=1T", "ocs": "-l mem_free=1024G"}


def test_one_gpu_is_shared_out_among_the_slots():
    assert "gpu=0.25" in str(cluster("campus").request_for(cores=4, gpus=1))
    assert str(cluster("gpulab").request_for(cores=4, gpus=1)) == "-pe smp 4 -scope master -l gpu=1"


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [({"cores": 17}, "can never run.*shared 17"), ({"gpus": 1}, "no resource that can give 1 GPU")],
)
def test_the_reason_is_raised_if_nothing_fits(wanted, reason):
    with pytest.raises(RequestError, match=reason):
        site({}).request_for(**wanted)
