"""Rules of the real scheduler that the recorded clusters do not show."""

from dataclasses import replace

import pytest

from sgeexpr import Cluster, Error, check
from sgeexpr.model import Access
from tests.known_differences import differs

MPI = {"mpi": {"allocation_rule": "$fill_up"}}


def verdicts(cluster, *requests, **who):
    return [check(args, cluster, **who).verdict for args in requests]


@pytest.mark.parametrize(
    ("queue", "verdict"),
    [({"qtype": []}, "now"), ({"qtype": [], "pe_list": ["mpi"]}, "never"), ({"pe_list": ["mpi"]}, "now")],
)
def test_a_queue_for_parallel_jobs_alone_takes_no_serial_job_with_checkpoints(queue, verdict):
    queues = {"a.q": {"ckpt_list": ["blcr"], **queue}}
    cluster = Cluster.from_dict({"hosts": ["a"], "pes": MPI, "queues": queues})
    assert check("-ckpt blcr", cluster).verdict == verdict


@pytest.mark.parametrize(("overrides", "slots"), [({}, 4), ({"b": {"h_vmem": "5G"}}, 12)])
def test_a_limit_with_no_overrides_binds_the_slaves_of_a_request_for_the_job(overrides, slots):
    common = {"slots": 4, "pe_list": ["mpi"]}
    cluster = Cluster.from_dict(
        {
            "complexes": {"h_vmem": {"consumable": "JOB"}},
            "hosts": ["a", "b"],
            "pes": MPI,
            "queues": {
                "big.q": {"hosts": ["a"], **common},
                "small.q": {"h_vmem": "4G", "overrides": overrides, **common},
            },
        }
    )
    assert check("-pe mpi 1- -l h_vmem=10G", cluster).slots == slots


@pytest.mark.parametrize(
    ("asked", "verified"),
    [
        ("h_vmem=16G", True),  # the queue's limit is INFINITY
        ("on_host=2", False),
        ("more_on_host=2", True),
        ("more_on_global=2", True),
        ("less_on_queue=2", False),
    ],
)
def test_verification_misses_some_capacities_that_a_parallel_job_books_once(asked, verified):
    host = {"h_vmem": "8G", "on_host": 1, "more_on_host": 4, "more_on_global": 1, "less_on_queue": 4}
    cluster = Cluster.from_dict(
        {
            "complexes": {
                name: {"consumable": "JOB"} | ({} if name == "h_vmem" else {"type": "INT"}) for name in host
            },
            "global": {"more_on_host": 1, "more_on_global": 4},
            "hosts": {"a": host},
            "pes": ["smp"],
            "queues": {"a.q": {"slots": 4, "pe_list": ["smp"], "complex_values": {"less_on_queue": 1}}},
        }
    )
    assert verdicts(cluster, f"-pe smp 2 -l {asked}", f"-w v -l {asked}") == ["never", "never"]
    assert (check(f"-w p -pe smp 2 -l {asked}", cluster).verdict == "now") == verified
    report = check(f"-w v -pe smp 2 -l {asked}", cluster)
    assert (report.verdict != "never") == verified
    assert any("misses a capacity" in found.message for found in report.diagnostics) == verified


@pytest.mark.parametrize(("amount", "is_noted"), [("16G", True), ("4G", False)])
def test_a_note_where_the_scheduler_may_keep_choosing_too_small_a_host(amount, is_noted):
    cluster = Cluster.from_dict(
        {
            "complexes": {"h_vmem": {"consumable": "JOB"}},
            "hosts": {"a": {"h_vmem": "8G"}, "b": {"h_vmem": "64G"}},
            "pes": ["smp"],
            "queues": {"a.q": {"slots": 4, "pe_list": ["smp"]}},
        }
    )
    report = check(f"-pe smp 2 -l h_vmem={amount}", cluster)
    assert report.verdict == "now"
    assert any("may wait all the same" in found.message for found in report.diagnostics) == is_noted


def test_a_quota_on_what_cannot_be_requested_bars_every_job_under_it():
    jobs = {"type": "INT", "requestable": "NO", "consumable": "JOB", "default": 1}
    cluster = Cluster.from_dict(
        {
            "complexes": {"jobs": jobs},
            "hosts": ["a"],
            "queues": ["a.q"],
            "quotas": {"r": ["users ana to jobs=9"]},
        }
    )
    assert [check("", cluster, user=user).verdict for user in ("ana", "ben")] == ["never", "now"]


@pytest.mark.parametrize(
    "limit", [{"hosts": {"a": {}, "b": {"once": 0}}}, {"quotas": {"r": ["hosts b to once=0"]}}]
)
def test_a_default_that_is_booked_once_binds_every_task(limit):
    cluster = Cluster.from_dict(
        {
            "complexes": {"once": {"type": "INT", "consumable": "JOB", "default": 1}},
            "global": {"once": 4},
            "hosts": ["a", "b"],
            "pes": MPI,
            "queues": {"a.q": {"slots": 8, "pe_list": ["mpi"]}},
        }
        | limit
    )
    assert verdicts(cluster, "-pe mpi 12", "-pe mpi 12 -l once=1") == ["never", "now"]


@pytest.mark.parametrize(
    ("clash", "verdict"), [({"complex_values": {"rack": 2}}, "now"), ({"seq_no": 2}, "later")]
)
def test_two_groups_that_override_one_field(clash, verdict):
    cluster = Cluster.from_dict(
        {
            "complexes": {"rack": {"type": "INT", "relop": "=="}},
            "hosts": ["a"],
            "host_groups": {"@x": ["a"], "@y": ["a"]},
            "queues": {"a.q": {"complex_values": {"rack": 1}, "overrides": {"@x": clash, "@y": clash}}},
        }
    )
    assert verdicts(cluster, "-l rack=1", "-l rack=2") == [verdict, "never"]


@pytest.mark.parametrize(
    "limit", [{"hosts": {"a": {"h_vmem": "64G"}}}, {"quotas": {"r": ["users * to h_vmem=64G"]}}]
)
def test_room_for_too_many_slots_counts_as_none(limit):
    queues = {"a.q": {"slots": 8, "pe_list": ["smp"]}}
    common = {"complexes": {"h_vmem": {"consumable": True}}, "hosts": ["a"], "pes": ["smp"], "queues": queues}
    requests = ("-pe smp 2 -l h_vmem=32", "-pe smp 2 -l h_vmem=33", "-l h_vmem=32")
    assert verdicts(Cluster.from_dict(common | limit), *requests) == ["never", "now", "now"]


@pytest.mark.parametrize(
    ("resources", "is_refused"),
    [
        ("mf=1x,mem_free=1G", True),
        ("mf=,mem_free=1G", True),
        ("mf=1x,mf=1G", False),
        ("mf=1x,mem_free=1G,mf=2G", False),
        ("a=x|,arch=lx*", False),
    ],
)
def test_a_value_that_the_other_name_overrides(resources, is_refused):
    assert (check(["-l", resources]).verdict == "rejected") == is_refused


@pytest.mark.parametrize(("place", "verdict"), [("values", "never"), ("load", "now")])
def test_a_capacity_for_what_cannot_be_requested_bars_parallel_jobs(place, verdict):
    cluster = Cluster.from_dict(
        {
            "complexes": {"power": {"type": "INT", "requestable": "NO", "consumable": True, "default": 1}},
            "hosts": {"a": {place: {"power": 8}}},
            "pes": ["smp"],
            "queues": {"a.q": {"slots": 4, "pe_list": ["smp"]}},
        }
    )
    assert check("-pe smp 2", cluster).verdict == verdict


@pytest.mark.parametrize(
    ("rule", "slots", "verdict"),
    [
        ("$round_robin", 12, "now"),
        ("$pe_slots", 3, "now"),
        ("$pe_slots", 4, "never"),
        ("$fill_up", 5, "now"),
        ("$fill_up", 12, "never"),
        pytest.param("$fill_up", 6, "now", marks=differs("-pe mpi 6 -q a.q -masterq m.q")),
    ],
)
def test_the_tasks_that_a_master_queue_outside_the_list_takes(rule, slots, verdict):
    queues = {"a.q": {"slots": 2, "pe_list": ["mpi"]}, "m.q": {"slots": 4, "pe_list": ["mpi"]}}
    cluster = Cluster.from_dict(
        {"hosts": ["a", "b"], "pes": {"mpi": {"allocation_rule": rule}}, "queues": queues}
    )
    assert check(f"-pe mpi {slots} -q a.q -masterq m.q", cluster).verdict == verdict


def test_qselect_takes_an_empty_value_for_text_but_not_for_a_host():
    complexes = {"os": {"type": "STRING", "relop": "!="}, "peer": {"type": "HOST", "relop": "!="}}
    cluster = Cluster.from_dict(
        {"complexes": complexes, "hosts": {"a": {"os": "x", "peer": "a"}}, "queues": ["q"]}
    )
    assert list(map(str, cluster.select("-l os="))) == ["q@a"]
    with pytest.raises(Error, match="has no value"):
        cluster.select("-l peer=")


def test_the_load_value_of_a_capacity_must_do_for_all_slots():
    def cluster(values):
        return Cluster.from_dict(
            {
                "complexes": {"mem_free": {"consumable": True}},
                "hosts": {"a": {"values": values, "load": {"mem_free": "18G"}}},
                "pes": ["smp"],
                "queues": {"a.q": {"slots": 4, "pe_list": ["smp"]}},
            }
        )

    asked = "-pe smp 2 -l mem_free="
    requests = (f"{asked}9G", f"{asked}10G", f"{asked}10G -w p", f"{asked}16G")
    assert verdicts(cluster({"mem_free": "30G"}), *requests) == ["now", "later", "now", "never"]
    assert verdicts(cluster({}), *requests) == ["now"] * 4


@differs("-w v -pe smp 4")
def test_verification_keeps_a_parallel_job_above_a_threshold_on_a_consumable():
    queue = {"slots": 6, "pe_list": ["smp"], "values": {"io": 9}, "load_thresholds": {"io": 2}}
    complexes = {"io": {"type": "INT", "consumable": True, "default": 2}}
    cluster = Cluster.from_dict(
        {"complexes": complexes, "hosts": ["a"], "pes": ["smp"], "queues": {"a.q": queue}}
    )
    assert check("-w v -pe smp 4", cluster).verdict == "never"


def test_only_the_scheduler_scales_load_values():
    plain = Cluster.from_dict({"hosts": {"a": {"load": {"mem_total": "32G"}}}, "queues": ["a.q"]})
    host = replace(plain.exec_hosts["a"], load_scaling={"mem_total": "2"})
    cluster = replace(plain, exec_hosts={"a": host}, instances=(replace(plain.instances[0], host=host),))
    asked = "-l mem_total=40G"
    assert verdicts(cluster, asked, f"{asked} -w v", f"{asked} -w p") == ["now", "never", "never"]
    assert cluster.select(asked) == cluster.hosts(asked) == []


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        ("-hold_jid 1", "later"),
        ("-hold_jid 999", "now"),
        ("-hold_jid '*'", "later"),
        ("-hold_jid gone", "now"),
        ("-hold_jid 'gone|*'", "later"),
        ("-hold_jid '!gone'", "later"),
        ("-hold_jid '(*'", "now"),
        ("-hold_jid '1 999'", "later"),
        ("-a 206901010000", "later"),
        ("-a 200101010000", "now"),
        ("-hold_jid 1 -w p", "now"),
    ],
)
def test_holds(campus, args, verdict):
    assert check(args, campus, user="bob").verdict == verdict


def test_a_user_who_runs_as_many_jobs_as_maxujobs_waits(campus):
    cluster = replace(campus, settings={"maxujobs": "1"})
    assert verdicts(cluster, "", "-w p", user="bob") == ["later", "now"]
    assert verdicts(cluster, "", user="erin") == ["now"]


@pytest.mark.parametrize(
    ("setting", "most", "user", "reason"),
    [
        ("max_u_jobs", "2", "alice", "alice has 2 jobs, and max_u_jobs is 2"),  # one runs and one waits
        ("max_u_jobs", "2", "bob", None),
        ("max_jobs", "5", "bob", "the cluster has 5 jobs, and max_jobs is 5"),
        ("max_jobs", "6", "bob", None),
        ("max_jobs", "0", "bob", None),
    ],
)
def test_qsub_takes_no_job_at_a_limit_on_their_number(campus, setting, most, user, reason):
    report = check("", replace(campus, settings={setting: most}), user=user)
    assert report.verdict == ("later" if reason else "now")
    found = [each.message for each in report.diagnostics if each.code == "SGE302"]
    assert found == ([f"qsub refuses new jobs for now: {reason}"] if reason else [])


def test_qselect_lists_nothing_for_a_user_whom_the_cluster_shuts_out(campus):
    assert campus.select("-U alice")
    assert not replace(campus, access=Access(xuser_lists=tuple(campus.access_lists))).select("-U alice")


def test_a_host_that_qhost_is_asked_for_by_name_must_offer_the_rest_itself(campus):
    assert campus.hosts("-l h=node01")
    assert campus.hosts("-l site=main")
    assert not campus.hosts("-l site=main,h=node01")


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        (["-pe", "smp", "2", "-par", "9" * 5000], "rejected"),
        (["-q", ",".join(f"all.q@x{number}" for number in range(1000))], "rejected"),
        (["-l", ",".join(f"h_vmem={number}M" for number in range(1, 1000))], "now"),
    ],
    ids=["long number", "many queues", "many resources"],
)
def test_outsize_requests(campus, args, verdict):
    assert check(args, campus).verdict == verdict


def test_an_empty_cluster():
    assert verdicts(Cluster.from_dict({}), "", "-pe smp 2", "-q a") == ["never", "rejected", "rejected"]


def test_a_quota_that_hosts_share_is_spent_last():
    queues = {name: {"slots": 2, "pe_list": ["mpi"], "hosts": ["a"]} for name in ("first.q", "free.q")}
    queues["first.q"]["hosts"] = ["a", "b"]
    settings = {"hosts": {"a": {"slots": 2}, "b": {}}, "pes": MPI, "queues": queues}
    cluster = Cluster.from_dict(settings | {"quotas": {"few": ["queues first.q to slots=2"]}})
    assert check("-pe mpi 1-", cluster).slots == 4
