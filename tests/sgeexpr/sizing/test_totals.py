import pytest

from sgeexpr import Needs, RequestError, needs
from tests.sgeexpr.answers import cluster

G = 2**30


@pytest.mark.parametrize(
    ("args", "site", "expected"),
    [
        ("", None, (1, None, None, None, None)),
        ("-pe smp 4-8 -l h_vmem=2G,h_rt=1:00:00,gpu=1,scratch=10G", None, (4, 8 * G, 1, 3600, 10 * G)),
        ("-pe mthread 8 -l mres=32G,h_data=4G", None, (8, 32 * G, None, None, None)),
        ("-l mem_free=4G,h_vmem=8G,s_rt=60", None, (1, 4 * G, None, 60, None)),
        ("-l h_rt=INFINITY -soft -l mem_free=4G", None, (1, None, None, None, None)),
        ("-pe smp 4 -l g=1,scr=10G,vf=1G", "campus", (4, 4 * G, 4, None, 10 * G)),
        ("-pe smp 4 -l mem_free=4G,gpu=0.25", "campus", (4, 4 * G, 1, None, None)),
        ("-pe mpi_4 5-9 -l h_vmem=1G", "campus", (8, 8 * G, None, None, None)),
        ("-pe threads 4 -l GPU-card=2", "harbour", (4, None, 2, None, None)),
        ("-pe mpi_4 8 -l nvme=100G", "gpulab", (8, None, None, None, 200 * G)),
        (
            "-pe smp 3 -scope master -l h_vmem=8G -scope slave -l h_vmem=1G,gpu=1",
            "gpulab",
            (3, 10 * G, 2, None, None),
        ),
    ],
)
def test_amounts_are_for_the_whole_job(args, site, expected):
    assert needs(args, site and cluster(site)) == Needs(*expected)


def test_a_value_that_qsub_refuses_is_not_passed_over():
    with pytest.raises(RequestError, match="4GB"):
        needs("-l h_vmem=4GB")
