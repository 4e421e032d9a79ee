import pickle

import pytest

import bridge
import sgeexpr
from bridge.account import outcomes
from classad.syntax.unparse import unparse
from tests.bridge import drawing
from tests.bridge.matching import codes, eligible, picked, pool
from tests.recorded import CAMPUS


def constraint(request, cluster):
    return unparse(bridge.translate(request, cluster, "queues").requirements.node, old=True)


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("", "true"),
        ("-l rack=r1", 'rack =?= "r1"'),
        ("-l rack=!r1", 'isString(rack) && rack =!= "r1"'),
        ("-l rack=r1|r2|r3|r4", 'identicalMember(rack,{ "r1","r2","r3","r4" })'),
        ("-l kernel=4.1[0-8]*", 'regexp("^4[.]1[0-8].*$",kernel)'),
        ("-l cm=EPYC-7302", 'cpu_model == "epyc-7302"'),
        ("-l cm=xeon*", 'regexp("^xeon.*$",cpu_model,"i")'),
        ("-l cm=[[:upper:]]*", 'regexp("^[A-Z].*$",toLower(cpu_model))'),
        ("-l az=east", 'isString(avoid_zone) && avoid_zone =!= "east"'),
        ("-l site=main", 'site =?= "main" && site__2 =?= "main"'),
        ("-l h_rt=1:0:0,gen=3,ib", "h_rt >= 3600 && generation > 3 && infiniband == true"),
        ("-l h=node01", 'SgeHost == "node01"'),
        ("-q all.q@@rack1", 'SgeQueue =?= "all.q" && identicalMember("rack1",SgeHostGroups)'),
    ],
)
def test_it_reads_as_a_person_would_write_it(campus, request_, expected):
    assert constraint(request_.split(), campus) == expected


def test_there_is_an_ad_for_each_instance(campus):
    assert [ad["Name"] for ad in bridge.queue_ads(campus)] == [str(instance) for instance in campus.instances]


def test_the_requirements_hold_for_hosts_that_come_later():
    def cluster(*hosts):
        return sgeexpr.Cluster.from_dict({"hosts": {name: {"os": name} for name in hosts}, "queues": ["q"]})

    translation = bridge.translate("-l os=rh*", cluster("rh8", "suse"), "queues")
    assert picked(translation, cluster("rh8", "rh9", "suse")) == ["q@rh8", "q@rh9"]


def test_a_quota_on_what_cannot_be_requested_bars_every_job_under_it():
    jobs = {"type": "INT", "requestable": "NO", "consumable": "JOB", "default": 1}
    quotas = {"r": ["hosts a to jobs=9"]}
    cluster = sgeexpr.Cluster.from_dict(
        {"complexes": {"jobs": jobs}, "hosts": ["a", "b"], "queues": ["q"], "quotas": quotas}
    )
    assert picked(bridge.translate("", cluster, "queues"), cluster) == ["q@b"]


def test_access_lists_need_a_user(campus):
    def queues(**who):
        return {name.partition("@")[0] for name in picked(bridge.translate("", campus, "queues", **who))}

    assert "long.q" in queues()
    assert "long.q" not in queues(user="bob")
    assert "long.q" not in queues(groups=["guests"])


def test_soft_requests_order_the_instances_as_check_does(campus):
    request = "-q long.q -soft -l rack=r3,ib -q *@node17|node09"
    best = pool(campus, "queues").matches(bridge.translate(request, campus, "queues").job_ad)[0]
    assert best["Name"] == str(sgeexpr.check(request, campus).eligible[0])


def test_a_rejected_request_raises_with_its_findings(campus):
    with pytest.raises(bridge.Error, match="did you mean") as caught:
        bridge.translate("-l h_vmen=4G", campus, "queues")
    assert pickle.loads(pickle.dumps(caught.value)).span.text == "h_vmen"
    with pytest.raises(ValueError, match="the target is"):
        bridge.translate("", campus, "slurm")


def test_what_a_partial_dump_cannot_decide_is_a_loss():
    cluster = sgeexpr.Cluster.load(CAMPUS / "dump/qstat-f.txt")
    assert codes(bridge.translate("-l os=rh*", cluster, "queues").losses) == [outcomes.NOT_IN_DUMP.id]


def test_a_translation_pickles(campus):
    translation = bridge.translate("-l os=rh*", campus, "queues")
    assert pickle.loads(pickle.dumps(translation)).job_ad == translation.job_ad


def test_with_no_complex_list_anything_may_be_requested():
    translation = bridge.translate(
        "-l np_load_avg=0.5", sgeexpr.Cluster.load(CAMPUS / "dump/qstat-F.txt"), "queues"
    )
    assert picked(translation) == sorted(map(str, translation.report.eligible)) != []


@pytest.mark.parametrize("target", ["queues", "pool"])
@pytest.mark.parametrize("more", ["", "-now y", "-pe smp 1", "-q d.q"])
def test_checkpointing_picks_the_queues_that_check_does(target, more):
    cluster, request = drawing.cluster("short"), f"-ckpt blcr {more}"
    assert picked(bridge.translate(request, cluster, target)) == eligible(request, cluster, target)
