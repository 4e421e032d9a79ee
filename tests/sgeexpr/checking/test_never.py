"""`never` means that no change in load, jobs or queue states could let a job run."""

import random
from dataclasses import replace

import pytest

import bridge
from sgeexpr import Cluster, Request, can_run, check
from sgeexpr.checking.allocation import fits
from sgeexpr.checking.situation import situations
from sgeexpr.conditions import resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.views import SCHEDULER
from sgeexpr.model.stock import STATIC_LOAD
from tests.bridge.matching import eligible, picked
from tests.sgeexpr import answers
from tests.sgeexpr.checking.test_properties import CLUSTERS, NUMBERS, drawn

SENSORS = {
    "complexes": {
        "free_scratch": {"type": "MEMORY", "relop": "<="},
        "heat": {"type": "INT", "relop": ">="},
        "mounted": {"type": "BOOL", "relop": "=="},
        "os": "STRING",
    },
    "hosts": {
        "up": {
            "load_values": {
                "mem_total": "8G",
                "mem_free": "1G",
                "mem_used": "7G",
                "free_scratch": "1G",
                "heat": "90",
                "mounted": "false",
                "os": "rh8",
            }
        },
        "down": {"load_values": {"mem_total": "16G"}},
    },
    "queues": ["q"],
}


@pytest.mark.parametrize(
    ("resource", "hosts"),
    [
        ("mem_free=8G", ["q@down", "q@up"]),
        ("mem_free=9G", ["q@down"]),
        ("mem_free=17G", []),
        ("mem_used=1G", ["q@down", "q@up"]),
        ("free_scratch=99T", ["q@up"]),
        ("heat=-5", ["q@up"]),
        ("mounted=true", ["q@up"]),
        ("mem_total=17G", []),
        ("os=rh9", []),
    ],
)
def test_a_changing_load_value_is_bounded_by_what_it_can_reach(resource, hosts):
    cluster, words = Cluster.from_dict(SENSORS), ["-l", resource]
    assert check(words, cluster).verdict == ("later" if hosts else "never")
    assert eligible(words, cluster, "queues") == hosts
    assert picked(bridge.translate(words, cluster, "queues")) == hosts


@pytest.mark.parametrize(
    ("args", "verdict"),
    [("-l mem_free=120G", "later"), ("-l mem_free=129G", "never"), ("-w v -l mem_free=1G", "never")],
)
def test_free_memory_is_bounded_by_the_hosts_memory(campus, args, verdict):
    assert check(f"{args} -q all.q@node18", campus, user="alice").verdict == verdict


def with_quota(tmp_path, rule):
    (tmp_path / "rqs.txt").write_text(f"{{\nname cores\nenabled TRUE\nlimit {rule}\n}}\n")
    return Cluster.load(answers.DATA / "gridengine/campus/dump", tmp_path / "rqs.txt")


# A quota rule, a request, and whether the real `qsub -w v` and `qsub -w p` accept it. node24 reports no load.
FORMULAS = [
    ("hosts {*} to slots=$num_proc", "-q *@node24", True, True),
    ("hosts {*} to h_vmem=$mem_total*2", "-q *@node24 -l h_vmem=9999", True, True),
    ("hosts {*} to h_vmem=$mem_total*2", "-q *@node24 -l h_vmem=10000", False, False),
    ("hosts {*} to h_vmem=$mem_free", "-q all.q@node18 -l h_vmem=10000", False, True),
]
# Likewise, for a limit on what is no consumable.
FIXED_LIMITS = [
    ("users * to h_rt=4:0:0", "-l h_rt=60", True, True),
    ("users * to h_rt=4:0:0", "-pe smp 2", True, True),
    ("users * to h_rt=4:0:0", "-pe smp 2 -l h_rt=60", False, False),
    ("users * to arch=lx-amd64", "-pe smp 2 -l arch=lx-amd64", False, False),
]


@pytest.mark.parametrize(("rule", "args", "verified", "poked"), FORMULAS)
def test_a_formula_is_9999_where_the_host_lacks_its_value(tmp_path, rule, args, verified, poked):
    cluster = with_quota(tmp_path, rule)
    assert can_run(f"-w v {args}", cluster, user="alice") == verified
    assert (check(f"-w p {args}", cluster, user="alice").verdict == "now") == poked


@pytest.mark.parametrize(("rule", "args", "verified", "_"), FIXED_LIMITS)
def test_a_limit_on_what_is_no_consumable_bars_parallel_jobs_that_request_it(
    tmp_path, rule, args, verified, _
):
    assert can_run(args, with_quota(tmp_path, rule), user="alice") == verified


def test_a_formula_on_a_changing_value_only_makes_a_job_wait(tmp_path):
    cluster = with_quota(tmp_path, "hosts {*} to h_vmem=$mem_free*0.01")
    assert check("-q all.q@node18 -l h_vmem=4G", cluster, user="alice").verdict == "later"


def test_quotas_do_not_apply_in_a_reservation(tmp_path):
    cluster = with_quota(tmp_path, "users alice to slots=0")
    assert [can_run(args, cluster, user="alice") for args in ("", "-ar 0", "-ar 7")] == [False, False, True]


def test_never_mentions_a_unix_group_that_would_let_the_job_in():
    lists = {"access_lists": {"chem": ["@chem"]}, "hosts": ["a"], "queues": {"q": {"user_lists": ["chem"]}}}
    report = check("", Cluster.from_dict(lists), user="bob")
    assert (report.verdict, [each.code for each in report.diagnostics][-1]) == ("never", "SGE306")


def shaken(cluster, rng):
    """The same cluster with other queue states, jobs and changing load figures."""

    def figure(host, name, text):
        complex = cluster.complexes.get(name)
        if name in STATIC_LOAD or complex is None or complex.type.is_text:
            return text
        total = host.load.get(name.partition("_")[0] + "_total")
        return rng.choice(["0", total] if total else NUMBERS)

    hosts = {
        host: replace(
            host, load={name: figure(host, name, text) for name, text in host.load.items()}, left={}
        )
        for host in (cluster.global_host, *cluster.exec_hosts.values())
    }
    instances = (
        replace(
            each, host=hosts[each.host], state=rng.choice(["", "", "d", "au", "E"]), slots_used=0, left={}
        )
        for each in cluster.instances
    )
    return replace(
        cluster,
        global_host=hosts[cluster.global_host],
        exec_hosts={name: hosts[host] for name, host in cluster.exec_hosts.items()},
        instances=tuple(instances),
        jobs=tuple(job for job in cluster.jobs if rng.random() < 0.5),
        quota_use=(),
    )


def could_start(words, cluster, user, groups):
    """Whether the scheduler has room for a job now, whatever is said of an empty cluster."""
    demands = resolve(Request.parse(words), cluster)
    who = Submitter.of(cluster, user, groups, demands.request.project)
    return any(fits(each, each.constraints) for each in situations(cluster, demands, who, SCHEDULER))


@pytest.mark.parametrize("name", CLUSTERS)
def test_never_holds_under_any_states_jobs_and_load(name):
    rng, cluster, hopeless = random.Random(12), answers.cluster(name), 0
    others = [shaken(cluster, rng) for _ in range(4)]
    for words, user in drawn(name, 150, seed=12):
        who = {"user": user, "groups": answers.groups(name)[user]}
        words = [*words, "-w", "n", *rng.choice([[], ["-l", f"mem_free={rng.choice(NUMBERS)}"]])]
        verdict = check(words, cluster, explain=False, **who).verdict
        assert can_run(words, cluster, **who) == (verdict not in ("never", "rejected")), words
        hopeless += verdict == "never"
        for other in others:
            changed = check(words, other, explain=False, **who).verdict
            assert (changed == "never") == (verdict == "never"), words
            assert not (verdict == "never" and could_start(words, other, **who)), words
    assert hopeless > 30
