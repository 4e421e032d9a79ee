"""A job's side of the pool target."""

import pytest

import bridge
import classad
import sgeexpr
from bridge.account import outcomes
from classad.syntax.unparse import unparse
from tests.bridge.matching import codes, picked, pool
from tests.recorded import DATA
from tests.sgeexpr import answers

STOCK = classad.Pool(
    classad.ClassAd(
        {"Machine": machine, "Arch": arch, "OpSys": system, "Requirements": True}
        | {
            "Cpus": cpus,
            "TotalCpus": cpus,
            "TotalSlotCpus": cpus,
            "Memory": 1024 * cpus,
            "Disk": 2**20 * cpus,
        }
        | {"TotalMemory": 1024 * cpus, **more}
    )
    for machine, arch, system, cpus, more in (
        ("oak7.example.org", "X86_64", "LINUX", 4, {}),
        ("oak70.example.org", "X86_64", "LINUX", 16, {"GPUs": 2}),
        ("Elm.other.net", "aarch64", "LINUX", 8, {}),
        ("mac", "arm64", "macOS", 2, {}),
    )
)
ALL = "elm mac oak7 oak70"


def short_names(ads):
    return " ".join(sorted(ad["Machine"].partition(".")[0].lower() for ad in ads))


def placement(request, cluster=None, **more):
    return bridge.translate(request, cluster, **more).placement


def requests(request, cluster=None, **more):
    return {name: unparse(node) for name, node in placement(request, cluster, **more).requests.items()}


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("", ALL),
        ("-l h=!oak7", "elm mac oak70"),
        ("-l h=ELM|mac", "elm mac"),
        ("-l h=*.example.org", "oak7 oak70"),
        ("-l h=*org", ""),
        ("-l h=oak7.other.net", ""),
        ("-l arch=lx-amd64", "oak7 oak70"),
        ("-l arch=lx24-amd64|darwin*", "mac oak7 oak70"),
        ("-l arch=lx26-*", "oak7 oak70"),
        ("-l arch=!lx-amd64", "elm mac"),
        ("-l arch=!linux-x64", "elm mac"),
        ("-l arch=lx*&!*amd*", "elm"),
        ("-l arch=vax", ALL),
        ("-l arch=lx*&!*arm*", "oak7 oak70"),
        ("-l h_vmem=8G", "elm oak70"),
        ("-pe smp 4 -l h_vmem=4G", "oak70"),
        ("-pe smp 8", "elm oak70"),
        ("-pe ncpus 8", "elm oak70"),
        ("-l tmp=5G", "elm oak70"),
        ("-l gpu", "oak70"),
        ("-l num_proc=4", "oak7"),
        ("-l mem_total=5G", "elm oak70"),
        ("-l h_rt=1:0:0,h_stack=8M,exclusive", ALL),
        ("-q long.q", ALL),
        ("-q all.q@oak7,long.q@mac", "mac oak7"),
        ("-q *@@gpu", ALL),
        ("-l os=!rh*,highp,m_core=2", ALL),
    ],
)
def test_with_no_cluster_it_works_on_a_stock_pool(request_, expected):
    translation = bridge.translate(request_)
    assert short_names(STOCK.query(translation.requirements)) == expected
    assert short_names(STOCK.matches(translation.job_ad)) == expected


def test_a_simple_request_needs_no_configuration_even_with_a_cluster(campus):
    job = bridge.translate("-pe smp 4 -l h_vmem=2G,h_rt=1:0:0,arch=lx-amd64", campus).job_ad
    assert short_names(STOCK.matches(job)) == "oak70"


@pytest.mark.parametrize("request_", ["", "-l arch=lx-arm64", "-l arch=sol-legacy"])
def test_the_job_is_not_pinned_to_the_submitters_platform(campus, request_):
    text = unparse(placement(request_, campus).requirements)
    assert "TARGET.Arch" in text
    assert "TARGET.OpSys" in text


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("-l h_vmem=1g", {"cpus": "1", "memory": "954"}),
        ("-pe threads 4 -l h_vmem=1G,mem_free=2G", {"cpus": "4", "memory": "8192"}),
        ("-pe smp 2-8 -l gpu=1,scratch=1M", {"cpus": "2", "gpus": "1", "disk": "1024"}),
        ("-pe mpi 8 -l h_data=1G", {"cpus": "8", "memory": "8192"}),
        ("-pe mpi 65 -l h_data=1G", {"cpus": "1", "memory": "1024"}),
        ("-pe mpi 64 -l h_data=9G", {"cpus": "1", "memory": "9216"}),
        ("-pe mpi_16_tasks_per_node 128", {"cpus": "16"}),
        ("-pe 8way 96", {"cpus": "8"}),
        ("-pe mpi_onehost 96", {"cpus": "96"}),
        ("-t 1-5 -pe mvapich2 128 -l h_vmem=2G", {"cpus": "128", "memory": "262144"}),
        ("-pe mthread 4 -l mres=24G,h_data=6G,h_vmem=6G", {"cpus": "4", "memory": "24576"}),
        ("-pe smp 2 -l mem_gb=2,scr=1G", {"cpus": "2", "memory": "4096", "disk": "1048576"}),
        ("-l vf=4G,p=8", {"cpus": "8", "memory": "4096"}),
        ("-l ncpus=4,h_vmem=1G", {"cpus": "4", "memory": "1024"}),
        ("-l gpu,cuda=2", {"cpus": "1", "gpus": "2"}),
        ("-l cuda=11", {"cpus": "1"}),
        ("-l coproc_v100=2", {"cpus": "1", "gpus": "2"}),
        ("-l gpu=a100:2", {"cpus": "1", "gpus": "2"}),
        ("-l gpu_mem=8G", {"cpus": "1", "gpus": "1"}),
        ("-pe gpu 4 -l gpu=true", {"cpus": "4", "gpus": "4"}),
        ("-pe gpu 4 -l gpu=1", {"cpus": "4", "gpus": "1"}),
        ("-q gpu.q -pe smp 2", {"cpus": "2", "gpus": "1"}),
        ("-q gpu.q -l gpu=0", {"cpus": "1"}),
        ("-q nogpu.q", {"cpus": "1"}),
        ("-l h_vmem=INFINITY,gpu=0", {"cpus": "1"}),
    ],
)
def test_amounts_with_no_cluster(request_, expected):
    assert requests(request_) == expected


def test_amounts_follow_the_clusters_complexes(campus):
    assert requests("-pe smp 4 -l gpu=1,power=0.3,fpga=1", campus) == {
        "cpus": "4",
        "gpus": "4",
        "power": "1200",
        "fpga": "4",
        "memory": "8192",
        "disk": "1048576",  # the defaults
    }
    found = placement("-pe mpi_4 8 -l matlab=2,h_rt=::90,s_rt=60 -P astro", campus)
    assert (found.slots, found.machine_count, found.pe) == (8, 2, "mpi_4")
    assert (found.concurrency_limits, found.run_time, found.accounting_group) == (("matlab:1",), 90, "astro")


@pytest.mark.parametrize(
    ("request_", "limits", "is_loss"),
    [
        ("-pe smp 3 -l matlab=10,gpu=1", ("matlab:10",), False),
        ("-pe mpi 3 -par 1 -l matlab=2", ("matlab:0.666666666",), True),
        ("-pe mpi 3 -l matlab=2 -t 1-2", ("matlab:2",), False),
        ("-pe mpi 99 -l gpu=1", (), True),
        ("-pe mpi 99 -l h_vmem=1G", (), False),
    ],
)
def test_every_machine_of_a_job_books_its_amounts(request_, limits, is_loss):
    found = placement(request_)
    assert (found.concurrency_limits, outcomes.EACH_MACHINE.id in codes(found.account)) == (limits, is_loss)


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("-l arch=lx*", 'OpSys == "LINUX"'),
        ("-l arch=lx*&!*arm*", 'Arch != "aarch64" && OpSys == "LINUX"'),
        ("-l arch=!lx-amd64", ' !(Arch == "X86_64" && OpSys == "LINUX")'),
        ("-l arch=*", "true"),
    ],
)
def test_a_platform_is_named_in_few_clauses(request_, expected):
    assert str(bridge.translate(request_).requirements) == expected


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("-l gpus=1,gpu_type=A40|A100", "a40 a100"),
        ("-l gpus=1,gpu_type=!A40*", "a4000 a100 v100 2080"),
        ("-l gpus=1,gpu_c=8.0", "a40 a4000 a100"),
        ("-l compute_cap=75", "a40 a4000 a100 2080"),
        ("-l gpu_mem=40G", "a40 a100"),
        ("-l gpu_mem=40", "a40 a100"),
        ("-l v100=1", "v100"),
        ("-l gpu,RTX2080Ti", "2080"),
        ("-l v100=2", ""),
        ("-l gpu=1[affinity=true]", "a40 a4000 a100 v100 2080"),
    ],
)
def test_gpus_are_chosen_by_their_discovered_properties(request_, expected):
    devices = {
        "a40": ("NVIDIA A40", 8.6, 45488),
        "a4000": ("NVIDIA RTX A4000", 8.6, 16101),
        "a100": ("NVIDIA A100-SXM4-80GB", 8.0, 81051),
        "v100": ("Tesla V100-PCIE-16GB", 7.0, 16160),
        "2080": ("NVIDIA GeForce RTX 2080 Ti", 7.5, 11019),
    }
    slots = classad.Pool(
        classad.ClassAd(
            f"""[Machine = "{machine}"; Arch = "X86_64"; OpSys = "LINUX"; Cpus = 4; GPUs = 1; Start = true;
            Requirements = true; AvailableGPUs = {{ GPUs_0 }};
            GPUs_0 = [DeviceName = "{name}"; Capability = {capability}; GlobalMemoryMb = {memory}]]"""
        )
        for machine, (name, capability, memory) in devices.items()
    )
    translation = bridge.translate(request_)
    for found in (slots.query(translation.requirements), slots.matches(translation.job_ad)):
        assert " ".join(ad["Machine"] for ad in found) == expected


def test_an_unknown_resource_is_tested_on_hosts_that_have_the_configuration(campus):
    assert picked(bridge.translate("-l gpu_cores=1"), campus) == []
    assert picked(bridge.translate("-l rack=r3"), campus) == picked(bridge.translate("-l rack=r3", campus))


def test_only_a_limit_on_memory_is_passed_to_the_hosts():
    assert "SgeMemoryLimit" not in bridge.translate("-l mem_free=1G").job_ad
    assert bridge.translate("-pe smp 2 -l mem_free=3G,h_vmem=1G").job_ad["SgeMemoryLimit"] == 2048


def test_soft_requests_become_rank():
    translation = bridge.translate("-soft -l arch=lx*,mem_free=6G,os=x -q *@elm")
    ranks = {ad["Machine"]: translation.job_ad.lookup("Rank").eval(translation.job_ad, ad) for ad in STOCK}
    assert ranks == {"Elm.other.net": 3, "oak70.example.org": 2, "oak7.example.org": 1, "mac": 0}
    assert str(translation.requirements) == "true"


def test_a_soft_queue_is_preferred(campus):
    best = pool(campus, "pool").matches(bridge.translate("-soft -q gpu.q@gpu03 -l gm=V100*", campus).job_ad)[
        0
    ]
    assert best["Machine"] == "gpu03.hpc.example.edu"


@pytest.mark.parametrize(
    ("request_", "on_campus", "expected"),
    [
        ("-l h_vmem=1G", False, [outcomes.BOOKED, outcomes.PER_SLOT]),
        ("-l rack=r1,rk=r2", True, [outcomes.OVERRIDDEN, outcomes.TESTED]),
        ("-l h_rt=60,s_rt=50", False, [outcomes.TIMED, outcomes.SOFT_LIMIT]),
        ("-pe omp 2-4", False, [outcomes.ALLOCATION, outcomes.SLOTS, outcomes.SLOT_RANGE]),
        ("-pe mpi 99 -masterq a", False, [outcomes.ALLOCATION, outcomes.SEVERAL_HOSTS, outcomes.MASTER]),
        ("-pe mpi 4 -par 4", False, [outcomes.SLOTS, outcomes.SLOTS]),
        (
            "-pe smp 2 -masterl h=a",
            False,
            [outcomes.ALLOCATION, outcomes.SLOTS, outcomes.HOST_NAMES, outcomes.TESTED],
        ),
        ("-pe mpi* 16", True, [outcomes.SLOTS, outcomes.SEVERAL_PES]),
        ("-pe smp 10", True, [outcomes.SLOTS, outcomes.ONE_QUEUE]),
        ("-pe smp 1 -q all.q -masterq long.q", True, [outcomes.SLOTS, outcomes.OVERRIDDEN, outcomes.TESTED]),
        ("-l h=a", False, [outcomes.HOST_NAMES, outcomes.TESTED]),
        ("-l arch=lx*", False, [outcomes.ARCHITECTURES, outcomes.TESTED]),
        ("-l arch=intel*", False, [outcomes.UNADVERTISED]),
        ("-l rt_G.large=1", False, [outcomes.NO_SIZE]),
        ("-l time=6:00:00", False, [outcomes.TIMED, outcomes.MEANING]),
        ("-l mem_free=1G", False, [outcomes.BOOKED, outcomes.PER_SLOT, outcomes.HARD_CAP]),
        ("-l gpu_type=pascal", False, [outcomes.UNADVERTISED]),
        ("-q gpu.q", False, [outcomes.NO_QUEUES, outcomes.GUESSED_GPUS]),
        ("-q all.q@@gpu", False, [outcomes.NO_QUEUES, outcomes.NO_GPU]),
        ("-pe mpi 4 -t 1-2", False, [outcomes.ONE_MACHINE, outcomes.SLOTS]),
        ("-l matlab_lic=1", False, [outcomes.BOOKED, outcomes.MEANING]),
        ("-l os=a", False, [outcomes.UNADVERTISED]),
        ("-q a.q -P x", False, [outcomes.NO_QUEUES, outcomes.PROJECT]),
        ("-l h_stack=1G", False, [outcomes.NOT_ENFORCED]),
        ("-soft -l h_rt=60", False, [outcomes.UNMAPPED]),
        ("-l excl", True, [outcomes.WHOLE_HOST]),
        ("-l gpu=0.5", True, [outcomes.ROUNDED]),
        ("-l tmp_free=1G", True, [outcomes.LOAD_VALUE]),
        ("-l h_vmem=100G", True, [outcomes.BOOKED, outcomes.TOO_SMALL]),
        ("-soft -l rack=r1 -q all.q", True, [outcomes.RANKED, outcomes.RANKED]),
    ],
)
def test_every_option_is_accounted_for(campus, request_, on_campus, expected):
    account = placement(request_, campus if on_campus else None).account
    assert codes(entry for entry in account if entry.span) == [outcome.id for outcome in expected]


def test_windows_hosts_are_a_stated_loss():
    hosts = {"elm": {"arch": "lx-amd64"}, "pane": {"arch": "win32-x86"}}
    cluster = sgeexpr.Cluster.from_dict({"hosts": hosts, "queues": ["all.q"]})
    anywhere, windows = (bridge.translate(request, cluster) for request in ("", "-l arch=win*"))
    assert (picked(anywhere), codes(anywhere.losses)) == (["elm"], [outcomes.WINDOWS.id])
    assert (picked(windows), codes(windows.losses)) == (["pane"], [])


def test_an_entry_points_into_the_script():
    request = sgeexpr.Request.from_text("#!/bin/sh\n#$ -l h_rt=60,h_core=0\n", name="job.sh")
    (loss,) = (entry for entry in bridge.translate(request).placement.account if entry.is_loss)
    assert str(loss).startswith("job.sh:2:15: approximated S2C205: -l h_core=0: ")


def test_real_slots_take_the_jobs_ad():
    slots = classad.Pool(classad.load_ads(DATA / "htcondor/samples/condor_status.long"))
    names = [ad["Name"] for ad in slots.matches(bridge.translate("-pe smp 2 -l arch=lx-amd64,h=pool").job_ad)]
    assert names == ["slot3@pool.example.org", "slot3_1@pool.example.org"]


def test_a_job_that_is_not_converted_is_held_to_the_same_rules(campus):
    def machines(**job):
        ad = classad.ClassAd({"Requirements": True, "RequestCpus": 1, **job})
        return sorted(slot["Machine"] for slot in pool(campus, "pool").matches(ad))

    assert machines(Owner="bob") == picked(bridge.translate("", campus, user="bob"))
    assert machines(Owner="bob", RequestCpus=25) == []


@pytest.mark.parametrize(
    ("request_", "expected", "losses"),
    [
        ("-pe smp 3 -scope master -l h_vmem=40G -scope slave -l h_vmem=10G", {"memory": "61440"}, []),
        ("-pe smp 3 -scope slave -l gpu=1", {"gpus": "2"}, []),
        ("-pe smp 4 -scope master -l os=rocky9 -q io.q", {"cpus": "4"}, []),
        ("-pe smp 4 -l nvme=100G", {"disk": "104857600"}, []),
        ("-pe smp 4 -par 2 -l gpu=1,nvme=1G", {"cpus": "2", "gpus": "2", "disk": "1048576"}, ["S2C208"]),
        ("-pe mpi 16 -l nvme=400G", {"cpus": "1"}, ["S2C208", "S2C219"]),
        ("-pe mpi 8 -scope master -l h_vmem=60G", {"cpus": "1"}, ["S2C208", "S2C252"]),
        ("-l mig=2", {"mig": "2"}, ["S2C241"]),
    ],
)
def test_scopes_and_resource_maps_are_exact_or_a_loss(request_, expected, losses):
    gpulab = answers.cluster("gpulab", quotas=False)
    assert requests(request_, gpulab).items() >= expected.items()
    assert codes(bridge.translate(request_, gpulab).losses) == losses


def test_a_global_host_consumable_is_booked_once_for_the_job():
    found = placement("-pe per_node 5 -l node_lic=3", answers.cluster("gpulab", quotas=False))
    assert (found.machine_count, found.concurrency_limits) == (5, ("node_lic:0.6",))


def test_excluded_hosts_are_one_clause():
    assert str(bridge.translate("-l h=!oak7&!elm&!mac").requirements).count("regexp") == 1
    assert short_names(STOCK.matches(bridge.translate("-l h=!oak7&*&!elm").job_ad)) == "mac oak70"


def test_a_choice_among_devices_is_no_pattern():
    assert str(bridge.translate("-l gpu=2[affinity=true]").requirements) == "GPUs >= 2"


def test_a_host_whose_memory_is_not_free_yet_is_matched(campus):
    request = "-l mem_free=120G -q all.q@node18"
    assert sgeexpr.check(request, campus, user="alice").verdict == "later"
    assert picked(bridge.translate(request, campus, user="alice")) == ["node18.hpc.example.edu"]


@pytest.mark.parametrize(
    ("request_", "whole", "machines"),
    [
        ("-l rt_F=1", {"cpus", "memory", "gpus"}, 1),
        ("-l nodes=2", {"cpus", "memory"}, 2),
        ("-l exclusive", {"cpus", "memory"}, 1),
        ("-l exclusive,h_vmem=1G", {"cpus"}, 1),
        ("-l rt_G.large=1", set(), 1),
    ],
)
def test_a_whole_node_is_all_that_a_slot_has(request_, whole, machines):
    assert {name for name, amount in requests(request_).items() if "TotalSlot" in amount} == whole
    assert placement(request_).machine_count == machines
