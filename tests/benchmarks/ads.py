"""Seeded slot and job ads in long form, with the size and variety of an opportunistic pool's.

A sample of the OSPool has about 570 attributes and 26 kB in a slot ad, and four in five of its slots are
dynamic. The names and policies here are invented to match that, and 15% of the lines are in no earlier ad.
No two jobs ask for the same thing, so that no cache of results can win.
"""

import os
import random
import re
import sys
from pathlib import Path

NOW = 1_790_000_000
PROJECTS = ("physics", "chemistry", "genomics", "climate", "economics", "imaging", "teaching", "banned")
SITES = tuple(f"site{number:02}" for number in range(45))
SYSTEMS = (("AlmaLinux", 9), ("AlmaLinux", 8), ("Rocky", 9), ("Ubuntu", 22), ("Debian", 12))
MODELS = (  # architecture, level, cores, GiB, GPUs
    ("X86_64", "x86_64-v2", 16, 64, 0),
    ("X86_64", "x86_64-v3", 32, 128, 0),
    ("X86_64", "x86_64-v3", 48, 192, 0),
    ("X86_64", "x86_64-v3", 64, 256, 0),
    ("X86_64", "x86_64-v4", 64, 512, 4),
    ("X86_64", "x86_64-v4", 128, 1024, 0),
    ("aarch64", "armv8", 80, 256, 0),
)
CARDS = (("Tesla T4", 7.5, 15_102), ("NVIDIA A40", 8.6, 45_488), ("NVIDIA A100", 8.0, 81_154))

_HEALTHY = (
    "(MY.NodeChecked ?: true) && (isUndefined(EatsJobs) || EatsJobs == false)"
    " && (isUndefined(Overloaded) || Overloaded == false)"
    ' && (WantedSites =?= undefined || stringListMember(Site,WantedSites,","))'
    ' && (ShunnedSites =?= undefined ||  !stringListMember(Site,ShunnedSites,","))'
    ' &&  !isUndefined(TARGET.Project) && TARGET.Project != "banned"'
    " && (isUndefined(TARGET.Image) || MY.ImageClause) && (TARGET.TestJob =!= true)"
)
_ROOM = "((MY.GPUs ?: 0) == 0 || (TARGET.RequestGPUs ?: 0) > 0 || RoomBesideGPUs)"
START_POLICIES = (
    f"(Draining =?= false) && {_HEALTHY} && (isUndefined(RequestGPUs) || RequestGPUs == 0)"
    " && ifThenElse(MaxRuntime > 36000,PilotEnds - CurrentTime >= MaxRuntime,"
    "PilotWalltime =?= undefined || PilotWalltime < 43200 || PilotEnds - CurrentTime >= 36000)"
    " && (PilotRetires =?= undefined || CurrentTime < PilotRetires)",
    f"(time() < PilotRetires) && {_HEALTHY} && {_ROOM} && (TARGET.WantMPI =!= true || MY.HasMPI =?= true)"
    ' && ifThenElse(TARGET.Duration =?= "Long",PilotEnds - time() > 144000,true) && (SiteRule ?: true)',
    f"(time() < PilotRetires) && {_HEALTHY} && {_ROOM} && (SiteRule ?: true)"
    " && ifThenElse(TARGET.RequestMemory < 4096,Memory <= 16384,TARGET.RequestMemory * 8 > Memory)",
)
SITE_RULES = (
    "true",
    "TARGET.TestSite =!= true",
    'regexp("^user[0-6]",TARGET.Owner) && TARGET.MaxRuntime < 72 * 3600',
    'stringListMember(TARGET.Project,"physics,chemistry,climate") || TARGET.MaxRuntime <= 36000',
)
_FITS = (
    "MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory"
    " && MY.Disk > 0 && {} <= MY.Disk && (TARGET.RequestGPUs =?= undefined || MY.GPUs >= TARGET.RequestGPUs)"
)
WITHIN_LIMITS = (
    _FITS.format("TARGET.RequestDisk"),
    f"({_FITS.format('TARGET.RequestDisk')})",
    _FITS.format(
        "(TARGET.RequestDisk - ifThenElse(WantedCaches =?= undefined || Caches =?= undefined,0,"
        "sum(evalInEachContext(member(Cache,WantedCaches) && string(TARGET[Scope]) == Key ? Size : 0,"
        "Caches))))"
    ),
)
_EXPRESSIONS = {
    "CanPullImages": "CanRunImages && ImageDiskFull =!= true",
    "CanRunImages": "HasSingularity && PluginVersion =!= undefined",
    "CpuBusy": "((LoadAvg - CondorLoadAvg) >= 0.5)",
    "ImageClause": '( !isString(TARGET.Image) || ((CanPullImages || substr(TARGET.Image,0,9) != "docker://")'
    ' && (CanRunImages || substr(TARGET.Image,-4) != ".sif")))',
    "MachineMaxVacateTime": "10 * 60",
    "MaxJobRetirementTime": "ifThenElse(DiskUsage =!= undefined && DiskUsage > Disk,-1,"
    "ifThenElse(MemoryUsage =!= undefined && MemoryUsage > Memory,-1,10000000))",
    "RoomBesideGPUs": "GPUs == 0"
    ' || (SlotType == "Partitionable" && Cpus > 8 * GPUs && Memory > 32000 * GPUs)',
    "SlotWeight": "Cpus",
    "Unhibernate": "MY.MachineLastMatchTime =!= undefined",
}


def real_ads():
    """The file of real ads that `BENCH_REAL_ADS` names, or None. `condor_status -long` makes one."""
    if "BENCH_REAL_ADS" in os.environ:
        return Path(os.environ["BENCH_REAL_ADS"])
    print("skipped real ads: set BENCH_REAL_ADS to a file from condor_status -long", file=sys.stderr)
    return None


def slots_text(count, seed=0):
    """`count` slot ads, as `condor_status -long` prints them."""
    return "".join(slot_texts(count, seed))


def slot_texts(count, seed=0):
    """The same, one ad at a time."""
    rng = random.Random(seed)
    sites = {site: _lines(_site(rng, site)) for site in SITES}
    made = hosts = 0
    while made < count:
        site, hosts = rng.choice(SITES), hosts + 1
        host = _host(rng, site, hosts)
        common = sites[site] | _lines(host)
        for slot in _slots(rng, host)[: count - made]:
            yield _long(common | _lines(slot))
            made += 1


def jobs_text(count, seed=0):
    """`count` idle job ads, as `condor_q -long` prints them."""
    rng = random.Random(seed)
    return "".join(_long(_lines(_job(rng, number))) for number in range(count))


def at_fixed_time(text, now=NOW):
    """Ads with a moment written in place of the clock, which HTCondor's programs do not let one set."""
    return re.sub(r"CurrentTime\b(?<!\wCurrentTime)", str(now), text.replace("time()", str(now)))


def _lines(ad):
    return {name.lower(): f"{name} = {value}\n" for name, value in ad.items()}


def _long(lines):
    return "".join([lines[key] for key in sorted(lines)]) + "\n"


def _text(value):
    return f'"{value}"'


def _flag(value):
    return "true" if value else "false"


def _site(rng, site):
    """What all the pilots of one site report alike."""
    return {
        **_EXPRESSIONS,
        **{f"HAS_REPOSITORY_{n}_example_org": _flag(rng.random() < 0.6) for n in rng.sample(range(90), 70)},
        **{f"HasFeature{n}": _flag(rng.random() < 0.9) for n in range(85)},
        **{
            f"PILOT_Setting{n}": _text(f"/opt/pilot/{n}/{rng.randrange(3)}")
            for n in rng.sample(range(95), 85)
        },
        **{f"PILOT_Limit{n}": rng.choice((0, 1, 1200, 86400)) for n in range(40)},
        **{f"SITE_Detail{n}": _text(f"{site}-{rng.randbytes(n).hex()}") for n in range(25)},
        "CondorVersion": _text(f"$CondorVersion: {rng.choice(('23.0.18', '24.0.7', '25.0.1'))} $"),
        "Draining": "false",
        "EatsJobs": "false",
        "HasDocker": _flag(rng.random() < 0.3),
        "HasFileTransfer": "true",
        "HasFileTransferPluginMethods": '"box,data,dav,davs,file,ftp,gdrive,http,https,osdf,s3,gs"',
        "HasSingularity": _flag(rng.random() < 0.9),
        "MachineResources": '"Cpus Memory Disk Swap GPUs"',
        "MyType": '"Machine"',
        "NodeChecked": "true",
        "OpSys": '"LINUX"',
        "PluginVersion": '"7.2.0"',
        "Rank": rng.choice(("0.0", "(1) + (1)", "(TARGET.RequestGPUs ?: 0)")),
        "Requirements": rng.choice(("START && (WithinResourceLimits)", "Start && WithinResourceLimits")),
        "Site": _text(site),
        "SiteRule": rng.choice(SITE_RULES),
        "Start": rng.choice(START_POLICIES),
        "TargetType": '"Job"',
        "WithinResourceLimits": rng.choice(WITHIN_LIMITS),
    }


def _host(rng, site, number):
    arch, level, cores, gibibytes, gpus = rng.choice(MODELS)
    system, version = rng.choice(SYSTEMS)
    name = f"node{number:05}.{site}.example.org"
    ip, port = f"10.{number >> 16}.{number >> 8 & 255}.{number & 255}", rng.randrange(20_000, 60_000)
    address = _text(f"<{ip}:{port}?alias={name}&broker={rng.randbytes(140).hex()}>")
    route = rf"[ p=\"IPv4\"; a=\"{ip}\"; port={port}; n=\"Internet\"; alias=\"{name}\"; noUDP=true; ]"
    started = NOW - rng.randrange(3600, 86400)
    walltime = rng.choice((172_800, 259_200, 604_800))
    card, capability, card_memory = rng.choice(CARDS)
    return {
        **{f"Probe{n}Time": started + rng.randrange(3600) for n in range(25)},
        **{f"Probe{n}Average": rng.random() * 5000 for n in range(15)},
        **{f"Probe{n}Path": _text(f"/scratch/pilot_{rng.randbytes(20).hex()}") for n in range(15)},
        **{
            f"slot1_{child}_{counter}": rng.randrange(most)
            for child in range(rng.randrange(35))
            for counter, most in (("JobStarts", 40), ("TimeBusy", 90_000), ("DrainingEnds", NOW))
        },
        **{
            f"GPUs_GPU_{n}": f'[ Id = "GPU-{rng.randbytes(4).hex()}"; DeviceName = "{card}";'
            f" Capability = {capability}; GlobalMemoryMb = {card_memory} ]"
            for n in range(gpus)
        },
        "AddressV1": _text("{" + ", ".join([route] * 10) + "}"),
        "Arch": _text(arch),
        "DaemonStartTime": started,
        "FileSystemDomain": _text(name),
        "has_avx2": _flag(level in ("x86_64-v3", "x86_64-v4")),
        "KFlops": rng.randrange(900_000, 2_400_000),
        "Machine": _text(name),
        "Microarch": _text(level),
        "Mips": rng.randrange(15_000, 45_000),
        "MyAddress": address,
        "OpSysAndVer": _text(f"{system}{version}"),
        "OpSysMajorVer": version,
        "Overloaded": _flag(rng.random() < 0.02),
        "PilotEnds": started + walltime,
        "PilotRetires": started + walltime - 36_000,
        "PilotWalltime": walltime,
        "StartdIpAddr": address,
        "TotalCpus": cores,
        "TotalDisk": rng.randrange(200_000_000, 4_000_000_000),
        "TotalGPUs": gpus,
        "TotalMemory": gibibytes * 1024 - rng.randrange(4096),
    }


def _slots(rng, host):
    """One static slot, or a partitionable slot and the dynamic slots that were made from it."""
    total = {name: host[f"Total{name}"] for name in ("Cpus", "Memory", "Disk", "GPUs")}
    if rng.random() < 0.4:
        return [_slot(rng, host, "slot1", "Static", total, total, busy=rng.random() < 0.8)]
    free, children = dict(total), []
    for number in range(1, rng.randint(2, 16)):
        share = {
            "Cpus": rng.choice((1, 1, 1, 2, 4)),
            "Memory": 128 * rng.randrange(4, 64),
            "Disk": 1024 * rng.randrange(1000, 12_000),
            "GPUs": 0,
        }
        if all(share[name] <= free[name] for name in free):
            free = {name: free[name] - share[name] for name in free}
            children.append(_slot(rng, host, f"slot1_{number}", "Dynamic", share, share, busy=True))
    parent = _slot(rng, host, "slot1", "Partitionable", free, total, busy=False)
    for name in ("Cpus", "Memory", "Disk", "Name", "RemoteUser", "State", "EnteredCurrentState"):
        parent[f"Child{name}"] = _list(child[name] for child in children)
    return [parent, *children]


def _list(items):
    return "{ " + ",".join(map(str, items)) + " }"


def _slot(rng, host, name, kind, free, total, busy):
    entered = NOW - rng.randrange(200_000)
    slot = {
        **free,
        **{f"TotalSlot{resource}": amount for resource, amount in total.items()},
        **{f"Monitor{n}Count": rng.randrange(10**9) for n in range(30)},
        **{f"Monitor{n}Average": rng.random() * 100 for n in range(25)},
        **{f"Recent{n}Count": rng.randrange(20) for n in range(20)},
        **({} if kind == "Static" else {f"{kind}Slot": "true"}),
        **({"DSlotId": int(name.partition("_")[2])} if kind == "Dynamic" else {}),
        "Activity": _text("Busy" if busy else "Idle"),
        "AvailableGPUs": _list(f"GPUs_GPU_{n}" for n in range(free["GPUs"])),
        "CondorLoadAvg": round(rng.random() * free["Cpus"], 2) if busy else 0.0,
        "CurrentRank": 2.0 if busy else 0.0,
        "EnteredCurrentActivity": entered,
        "EnteredCurrentState": entered,
        "LastHeardFrom": NOW - rng.randrange(300),
        "LoadAvg": round(rng.random() * (free["Cpus"] if busy else 0.6), 2),
        "MyCurrentTime": NOW - rng.randrange(300),
        "Name": f'"{name}@{host["Machine"][1:]}',
        "SlotID": 1,
        "SlotType": _text(kind),
        "State": _text("Claimed" if busy else "Unclaimed"),
    }
    if busy:
        user, job = _text(f"user{rng.randrange(200)}@example.org"), f"{rng.randrange(1, 9_000_000)}.0"
        slot |= {
            "GlobalJobId": _text(f"submit.example.org#{job}#{entered}"),
            "JobId": _text(job),
            "JobStart": entered,
            "MemoryUsage": "((ResidentSetSize + 1023) / 1024)",
            "PublicClaimId": f'{host["MyAddress"][:-1]}#{entered}#..."',
            "RemoteOwner": user,
            "RemoteUser": user,
            "ResidentSetSize": rng.randrange(4_000_000),
            "RetirementTimeRemaining": rng.randrange(10_000_000),
        }
    return slot


def _job(rng, number):
    wishes = (
        f"TARGET.OpSysMajorVer >= {rng.choice((8, 9, 12))}",
        f"TARGET.KFlops > {rng.randrange(900_000, 2_000_000)}",
        f'TARGET.Site != "{rng.choice(SITES)}"',
        f'(TARGET.Site == "{rng.choice(SITES)}" || TARGET.HasDocker)',
        "TARGET.HasSingularity =?= true",
        "TARGET.has_avx2",
        f'regexp("^node[0-9]*[{rng.randrange(5)}-9][.]",TARGET.Machine)',
        'stringListMember("osdf",TARGET.HasFileTransferPluginMethods)',
    )
    gpus = int(rng.random() < 0.1)
    clauses = [
        f"({' && '.join(rng.sample(wishes, rng.randint(1, 3)))})",
        '(TARGET.Arch == "X86_64")',
        '(TARGET.OpSys == "LINUX")',
        "(TARGET.Disk >= RequestDisk)",
        "(TARGET.Memory >= RequestMemory)",
        "(TARGET.Cpus >= RequestCpus)",
        *["(countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs)"] * gpus,
        "((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))",
    ]
    owner = f"user{rng.randrange(200)}"
    optional = {
        "Duration": rng.choice(('"Medium"', '"Long"')),
        "Image": _text(rng.choice(("docker://tool:{}", "/images/tool{}.sif")).format(rng.randrange(30))),
        "ShunnedSites": _text(",".join(rng.sample(SITES[:10], 2))),
    }
    return {
        **{name: value for name, value in optional.items() if rng.random() < 0.4},
        **({"RequireGPUs": f"Capability >= {rng.choice((7.0, 7.5, 8.0, 8.6))}"} if gpus else {}),
        "ClusterId": number + 1,
        "Cmd": _text(f"/home/{owner}/run{rng.randrange(20)}.sh"),
        "FileSystemDomain": '"submit.example.org"',
        "Iwd": _text(f"/home/{owner}"),
        "JobPrio": rng.choice((0, 0, 0, 5, -5)),
        "JobStatus": 1,
        "JobUniverse": 5,
        "MaxRuntime": rng.randrange(600, 48 * 3600),
        "MyType": '"Job"',
        "NumJobStarts": 0,
        "Owner": _text(owner),
        "ProcId": 0,
        "Project": _text(rng.choice(PROJECTS)),
        "ProjectName": _text(f"group_{owner}"),  # real OSPool slots refuse a job without one
        "QDate": NOW - rng.randrange(86400),
        "Rank": rng.choice(("0.0", "TARGET.Memory", "TARGET.KFlops", "TARGET.Mips + 1000 * TARGET.Cpus")),
        "RequestCpus": rng.choice((1, 1, 1, 2, 4, 8)),
        "RequestDisk": rng.randrange(100_000, 10_000_000),
        "RequestGPUs": gpus,
        "RequestMemory": rng.randrange(256, 8_000),
        "Requirements": " && ".join(clauses),
        "TargetType": '"Machine"',
        "User": _text(f"{owner}@example.org"),
    }
