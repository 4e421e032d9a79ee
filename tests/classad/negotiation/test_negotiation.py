import pickle

import pytest

import classad
from classad import ClassAd, ExprTree, claim, negotiate
from tests.known_differences import differs

FITS = (
    "TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory && (TARGET.RequestGPUs ?: 0) <= (GPUs ?: 0)"
)


def ad(defaults, text):
    made = ClassAd(f"[{defaults}]")
    made.update(ClassAd(f"[{text}]"))
    return made


def slot(name, text=""):
    return ad(
        f'Name = "{name}"; Cpus = 1; Memory = 1024; Rank = 0; CurrentRank = 0; Requirements = {FITS}', text
    )


def claimed(name, user="carol@x", text=""):
    return slot(name, f'RemoteUser = "{user}"; RemoteOwner = "{user}"; {text}')


def partitionable(text=""):
    return slot("p", f"PartitionableSlot = true; Cpus = 4; Memory = 1000; {text}")


def job(number, text=""):
    defaults = 'ProcId = 0; User = "alice@x"; RequestCpus = 1; RequestMemory = 100; Requirements = true'
    return ad(f"ClusterId = {number}; {defaults}", text)


def placed(cycle):
    return {match.job["ClusterId"]: match.slot["Name"] for match in cycle.matches}


def reasons(cycle):
    return [left.reason for left in cycle.unmatched]


def test_the_negotiator_leaves_out_slots_that_fail_its_constraint():
    config = classad.Config("NEGOTIATOR_SLOT_CONSTRAINT = Memory > 2000")
    cycle = negotiate([job(1), job(2)], [slot("small"), slot("big", "Memory = 4096")], config=config)
    assert placed(cycle) == {1: "big"}
    assert "1 left out by NEGOTIATOR_SLOT_CONSTRAINT" in reasons(cycle)[0]


def test_jobs_go_by_user_priority_then_job_priority_then_number():
    jobs = [job(4), job(3), job(2, "JobPrio = -1"), job(5, "JobPrio = 1"), job(6, 'AccountingGroup = "bob"')]
    cycle = negotiate(jobs, [slot(f"s{n}") for n in range(4)], priorities={"bob@x": 10})
    assert list(placed(cycle)) == [6, 5, 3, 4]
    assert reasons(cycle) == ["no slot that matches is free: 4 given to jobs ahead of it"]


@pytest.mark.parametrize(
    ("config", "rank", "best"),
    [
        ({}, "Memory", "small"),
        ({"NEGOTIATOR_PRE_JOB_RANK": ""}, "Memory", "big"),
        (classad.Config("NEGOTIATOR_PRE_JOB_RANK ="), "Memory", "big"),
        ({"negotiator_pre_job_rank": "0"}, "0", "quick"),
        ({"NEGOTIATOR_PRE_JOB_RANK": "0", "NEGOTIATOR_POST_JOB_RANK": "0"}, "0", "big"),
    ],
)
def test_each_rank_breaks_the_ties_of_the_one_before(config, rank, best):
    slots = [
        slot("big", "Memory = 4096; SlotID = 1"),
        slot("small", "SlotID = 2"),
        slot("quick", "Memory = 2048; SlotID = 3; KFlops = 5000"),
    ]
    assert placed(negotiate([job(1, f"Rank = {rank}")], slots, config=config)) == {1: best}


@pytest.mark.parametrize(
    ("priorities", "held", "expected"),
    [({}, 0, "aaabbb"), ({"bob": 250}, 0, "bbbbaa"), ({}, 2, "aabbbb"), ({"alice": 1e6}, 0, "bbbbba")],
)
def test_users_share_the_pool_by_priority(priorities, held, expected):
    jobs = [job(n, f'User = "{user}@x"') for n in range(9) for user in ("alice", "bob")]
    slots = [slot(f"s{n}") for n in range(6)] + [claimed("c", "alice@x") for _ in range(held)]
    cycle = negotiate(jobs, slots, priorities=priorities)
    assert "".join(match.job["User"][0] for match in cycle.matches) == expected
    assert len(cycle.unmatched) == 12


def test_shares_are_those_of_a_real_pool():
    """Seen with 12 slots, `PREEMPTION_REQUIREMENTS = true`, and user c coming later."""
    options = {"config": {"PREEMPTION_REQUIREMENTS": True}, "priorities": {"a": 1000, "b": 1500, "c": 500}}
    jobs = [job(n, f'User = "{user}"') for user in "abc" for n in range(14)]
    first = negotiate(jobs[:28], [slot(f"s{n}") for n in range(12)], **options)
    users = [match.job["User"] for match in first.matches]
    assert (users.count("a"), users.count("b")) == (8, 4)
    second = negotiate(jobs, [claimed("s", user) for user in users], **options)
    assert [match.job["User"] for match in second.matches] == ["c"] * 6


@differs("GROUP_QUOTA_g = 1")
def test_a_group_keeps_within_its_quota():
    config = {"GROUP_NAMES": "g", "GROUP_QUOTA_g": 1}
    jobs = [job(n, 'AccountingGroup = "g.alice"') for n in range(2)]
    assert len(negotiate(jobs, [slot("a"), slot("b")], config=config).matches) == 1


def test_priority_preempts_only_up_to_a_fair_share():
    slots = [claimed(f"s{n}") for n in range(6)]
    config = {"PREEMPTION_REQUIREMENTS": True}
    assert len(negotiate(map(job, range(6)), slots, config=config, priorities={"carol": 1000}).matches) == 4


def test_a_partitionable_slot_is_carved_and_left_as_it_was_given():
    whole = partitionable()
    before = whole.copy()
    cycle = negotiate([job(1, "RequestMemory = 300"), job(2, "RequestMemory = 600"), job(3)], [whole])
    assert [match.resources for match in cycle.matches] == [
        {"Cpus": 1, "Memory": 384},
        {"Cpus": 1, "Memory": 600},  # 640 would not fit
    ]
    assert reasons(cycle) == ["no slot that matches is free: 1 given to jobs ahead of it"]
    assert cycle.matches[0].slot is whole
    assert whole == before
    assert pickle.loads(pickle.dumps(cycle)) == cycle


def test_a_consumption_policy_sets_the_share():
    policy = "ConsumptionCpus = 2; ConsumptionMemory = TARGET.RequestMemory + 1"
    cycle = negotiate([job(n) for n in range(3)], [partitionable(policy)])
    assert [match.resources for match in cycle.matches] == [{"Cpus": 2, "Memory": 101}] * 2


@pytest.mark.parametrize(("depth_first", "expected"), [(False, "pqpqq"), (True, "ppppq")])
def test_partitionable_slots_take_turns(depth_first, expected):
    slots = [partitionable(), partitionable('Name = "q"; Cpus = 8')]
    jobs = [job(n, "RequestCpus = 3" if n == 4 else "") for n in range(5)]
    cycle = negotiate(jobs, slots, config={"NEGOTIATOR_DEPTH_FIRST": depth_first})
    assert "".join(placed(cycle).values()) == expected


@differs("request_cpus = 1.5")
def test_a_fraction_of_a_cpu_is_never_given():
    assert not negotiate([job(1, "RequestCpus = 1.5")], [partitionable()]).matches


@differs("two users, partitionable slots")
def test_a_partitionable_slots_leftovers_stay_with_one_user():
    slots = [
        partitionable(f'Name = "{name}"; Cpus = {cpus}') for name, cpus in zip("pqr", (4, 4, 8), strict=True)
    ]
    jobs = [job(n, f'User = "{"ab"[n // 12]}@x"') for n in range(24)]
    pairs = {(match.job["User"], match.slot["Name"]) for match in negotiate(jobs, slots).matches}
    assert pairs == {("a@x", "p"), ("a@x", "q"), ("b@x", "r")}


def test_a_nice_user_comes_last():
    jobs = [job(n, 'AccountingGroup = "nice-user.zoe"' if n < 3 else 'User = "zoe@x"') for n in range(9)]
    assert list(placed(negotiate(jobs, [slot(name) for name in "abcdef"]))) == [3, 4, 5, 6, 7, 0]


def test_a_job_takes_the_devices_that_it_asks_for():
    gpus = (
        'MachineResources = "Cpus Memory Swap GPUs"; GPUs = 2;'
        " AvailableGPUs = {A, B}; A = [V = 6]; B = [V = 8]"
    )
    wish = (
        "RequestGPUs = 1; RequireGPUs = V > 7;"
        " Requirements = countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) > 0"
    )
    jobs = [job(1, wish), job(2, wish), job(3, "RequestGPUs = 1"), job(4, "RequestGPUs = 1")]
    assert list(placed(negotiate(jobs, [partitionable(gpus)]))) == [1, 3]


def test_requirements_that_the_dynamic_slot_fails_keep_a_job_waiting():
    cycle = negotiate([job(1, "Requirements = Cpus >= 2")], [partitionable()])
    assert "its best slot is p, but the job's Requirements refuse the dynamic slot" in reasons(cycle)[0]


@pytest.mark.parametrize(
    ("wanted", "config", "count"),
    [
        ('ConcurrencyLimits = "db"', {"DB_LIMIT": 3}, 2),
        ('ConcurrencyLimits = "other, DB:0.5"', {"DB_LIMIT": 2.5}, 3),
        ('ConcurrencyLimits = "lic.a"', {"CONCURRENCY_LIMIT_DEFAULT_lic": 1}, 1),
        ('ConcurrencyLimits = "x:2"', {"CONCURRENCY_LIMIT_DEFAULT": 5}, 2),
        ('ConcurrencyLimitsExpr = strcat("net", TARGET.Net)', {"NET0_LIMIT": 1, "NET1_LIMIT": 2}, 3),
    ],
)
def test_concurrency_limits_count_running_jobs_too(wanted, config, count):
    slots = [
        claimed("busy", text='ConcurrencyLimits = "db"'),
        *[slot(f"s{n}", f"Net = {n % 2}") for n in range(6)],
    ]
    cycle = negotiate([job(n, wanted) for n in range(5)], slots, config=config)
    assert len(cycle.matches) == count
    assert "of concurrency limit" in reasons(cycle)[0]


OTHERS = [slot("other", "Requirements = false")] * 9  # they make the fair shares larger
ALLOWED = {"PREEMPTION_REQUIREMENTS": "RemoteUserPrio > SubmitterUserPrio * 1.2"}


@pytest.mark.parametrize(
    ("text", "config", "priority", "preemption"),
    [
        ("Rank = 1", {}, 1, "rank"),
        ("Rank = 1", {"NEGOTIATOR_CONSIDER_PREEMPTION": False}, 1, None),
        ("Rank = 1; RetirementTimeRemaining = 9", {}, 1, None),
        (
            "Rank = 1; RetirementTimeRemaining = 9",
            {"NEGOTIATOR_CONSIDER_EARLY_PREEMPTION": "true"},
            1,
            "rank",
        ),
        ("", {}, 9000, None),
        ("", ALLOWED, 9000, "priority"),
        ("", ALLOWED, 550, None),
        ("", {"PREEMPTION_REQUIREMENTS": "true"}, 500, None),
        ("CurrentRank = 1", ALLOWED, 9000, None),
    ],
)
def test_preemption(text, config, priority, preemption):
    cycle = negotiate(
        [job(1)], [claimed("s", text=text), *OTHERS], config=config, priorities={"carol": priority}
    )
    assert [match.preemption for match in cycle.matches] == ([preemption] if preemption else [])
    assert reasons(cycle) == ([] if preemption else ["no slot that matches is free: 1 claimed"])


def test_free_slots_go_first_and_then_those_of_the_worst_user():
    slots = [claimed("a", "bad@x"), claimed("b", "worst@x"), slot("c", "SlotID = 0"), *OTHERS]
    cycle = negotiate(map(job, range(3)), slots, config=ALLOWED, priorities={"bad": 1000, "worst": 2000})
    assert list(placed(cycle).values()) == ["c", "b", "a"]


def test_jobs_flock_to_further_pools_in_order():
    pools = [slot("home")], classad.Pool([slot("near")]), [slot("asleep", "Offline = true")]
    cycle = negotiate(map(job, range(3)), *pools)
    assert [(match.slot["Name"], match.pool) for match in cycle.matches] == [("home", 0), ("near", 1)]
    assert reasons(cycle)[0].endswith("; pool 3: no slot that matches is free: 1 offline")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("JobStatus = 5", "it is held, not idle"),
        ("JobUniverse = 7", "a scheduler universe job needs no slot"),
        ("Requirements = false", "no slot meets its Requirements"),
        ("RequestCpus = 2", "the slots that it accepts refuse it"),
    ],
)
def test_a_job_left_over_has_a_reason(text, reason):
    assert reasons(negotiate([job(1, text)], [slot("s")])) == [reason]


def test_a_claim_is_checked_against_fresh_ads():
    (match,) = negotiate([job(1)], [slot("s", "Requirements = time() < 50")], now=10).matches
    assert claim(match, now=10) is None
    assert claim(match, now=60) == "the slot's Requirements refuse the job"
    assert claim(match, claimed("s")) == "the slot is claimed by carol@x"
    assert claim(match, slot("s"), job(1, "Requirements = false")) == "the job's Requirements refuse the slot"
    (match,) = negotiate([job(1)], [partitionable()]).matches
    assert claim(match, partitionable("Memory = 0; Requirements = true")).startswith(
        "the slot has 0 Memory left"
    )


def test_bad_arguments_are_named():
    with pytest.raises(classad.ClassAdParseError, match="PREEMPTION_REQUIREMENTS:1:4"):
        negotiate([job(1)], [slot("s")], config={"PREEMPTION_REQUIREMENTS": "a >"})
    with pytest.raises(classad.ClassAdValueError, match="DB_LIMIT"):
        negotiate([job(1, 'ConcurrencyLimits = "db"')], [slot("s")], config={"DB_LIMIT": ExprTree('"many"')})
    with pytest.raises(classad.ClassAdTypeError):
        negotiate(job(1), [slot("s")])


def test_no_slots_and_no_jobs():
    assert reasons(negotiate([job(1)], [])) == ["no slot meets its Requirements"]
    assert negotiate([], [slot("s")]) == ([], [])
