"""Seeded slot and job ads in long form, shaped like those of a real pool.

Hosts come in a few hardware models and carry several slots. Memory, Disk, load and times differ from
slot to slot, and no two jobs ask for the same thing, so that no cache of results can win.
"""

import random

NOW = 1_790_000_000
PROJECTS = ("physics", "chemistry", "genomics", "climate", "economics", "imaging", "teaching", "banned")
SITES = ("north", "south", "east", "west", "annex")
SYSTEMS = (("AlmaLinux", 9), ("AlmaLinux", 8), ("Rocky", 9), ("Ubuntu", 22), ("Debian", 12))
MODELS = (  # architecture, level, cores, GiB, GPUs
    ("X86_64", "x86_64-v2", 16, 64, 0),
    ("X86_64", "x86_64-v3", 32, 128, 0),
    ("X86_64", "x86_64-v3", 64, 256, 0),
    ("X86_64", "x86_64-v4", 64, 512, 4),
    ("X86_64", "x86_64-v4", 128, 1024, 0),
    ("aarch64", "armv8", 80, 256, 0),
)
START_POLICIES = (
    "true",
    'TARGET.Project =!= "banned"',
    '(KeyboardIdle > 15 * 60) && (LoadAvg - CondorLoadAvg <= 0.3 || State != "Unclaimed")',
    'stringListMember(TARGET.Project,"physics,chemistry,climate") || TARGET.MaxRuntime <= 3600',
    "ifThenElse(GPUs > 0,TARGET.RequestGPUs > 0,true) && TARGET.RequestMemory <= Memory",
    'regexp("^user[0-4]",TARGET.Owner) && TARGET.MaxRuntime < 72 * 3600',
)
WITHIN_LIMITS = (
    "(MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory"
    " && MY.Disk > 0 && TARGET.RequestDisk <= MY.Disk)"
)
SLOTS_PER_HOST = 8


def slots_text(count, seed=0):
    """`count` slot ads of about 100 attributes, as `condor_status -long` prints them."""
    rng = random.Random(seed)
    ads = []
    for number in range(count):
        if number % SLOTS_PER_HOST == 0:
            host = _host(rng, number // SLOTS_PER_HOST)
        ads.append(_long(host | _slot(rng, host, number % SLOTS_PER_HOST + 1)))
    return "".join(ads)


def jobs_text(count, seed=0):
    """`count` idle job ads, as `condor_q -long` prints them."""
    rng = random.Random(seed)
    return "".join(_long(_job(rng, number)) for number in range(count))


def _long(ad):
    return "".join(f"{name} = {ad[name]}\n" for name in sorted(ad, key=str.lower)) + "\n"


def _text(value):
    return f'"{value}"'


def _flag(value):
    return "true" if value else "false"


def _host(rng, number):
    arch, level, cores, gibibytes, gpus = rng.choice(MODELS)
    system, version = rng.choice(SYSTEMS)
    site = rng.choice(SITES)
    name = f"node{number:05}.{site}.example.org"
    address = _text(f"<10.{number >> 16}.{number >> 8 & 255}.{number & 255}:9618?alias={name}>")
    started = NOW - rng.randrange(3600, 90 * 86400)
    return {
        "Arch": _text(arch),
        "AuthenticatedIdentity": '"condor@example.org"',
        "AuthenticationMethod": '"IDTOKENS"',
        "CanHibernate": "false",
        "ClockDay": 2,
        "ClockMin": rng.randrange(840, 845),
        "COLLECTOR_HOST_STRING": '"manager.example.org"',
        "CondorPlatform": _text(f"$CondorPlatform: {arch}-{system}_{version} $"),
        "CondorVersion": _text(f"$CondorVersion: {rng.choice(('23.0.18', '24.0.7', '25.0.1'))} $"),
        "CpuCacheSize": cores * 1024,
        "CpuFamily": rng.choice((6, 23, 25)),
        "DaemonCoreDutyCycle": round(rng.random() / 50, 9),
        "DaemonStartTime": started,
        "DetectedCpus": cores,
        "DetectedMemory": gibibytes * 1024,
        "FileSystemDomain": _text(f"{site}.example.org"),
        "GPUs": gpus,
        "HardwareAddress": _text(rng.randbytes(6).hex(":")),
        "has_avx": _flag(arch == "X86_64"),
        "has_avx2": _flag(level in ("x86_64-v3", "x86_64-v4")),
        "has_avx512f": _flag(level == "x86_64-v4"),
        "HasContainer": "true",
        "HasDocker": _flag(rng.random() < 0.3),
        "HasFileTransfer": "true",
        "HasFileTransferPluginMethods": '"data,file,ftp,http,https,osdf,s3"',
        "HasIOProxy": "true",
        "HasJobDeferral": "true",
        "HasSingularity": _flag(rng.random() < 0.8),
        "HasVM": "false",
        "HibernationState": '"NONE"',
        "IsOwner": "(START =?= false)",
        "KeyboardIdle": rng.randrange(20_000),
        "KFlops": rng.randrange(900_000, 2_400_000),
        "LastBenchmark": started + 30,
        "Machine": _text(name),
        "MachineMaxVacateTime": "10 * 60",
        "MachineResources": '"Cpus Memory Disk Swap GPUs"',
        "MaxJobRetirementTime": rng.choice((0, 86400, "72 * 3600")),
        "Microarch": _text(level),
        "Mips": rng.randrange(15_000, 45_000),
        "MonitorSelfAge": NOW - started,
        "MonitorSelfImageSize": rng.randrange(20_000, 90_000),
        "MyAddress": address,
        "MyCurrentTime": NOW - rng.randrange(300),
        "MyType": '"Machine"',
        "NextFetchWorkDelay": -1,
        "OpSys": '"LINUX"',
        "OpSysAndVer": _text(f"{system}{version}"),
        "OpSysLegacy": '"LINUX"',
        "OpSysMajorVer": version,
        "OpSysName": _text(system),
        "OpSysVer": version * 100,
        "Rank": rng.choice(("0.0", 'TARGET.Project =?= "physics"', "TARGET.RequestCpus")),
        "Requirements": "START && (WithinResourceLimits)",
        "Site": _text(site),
        "SlotWeight": "Cpus",
        "Start": rng.choice(START_POLICIES),
        "StartdIpAddr": address,
        "SubnetMask": '"255.255.0.0"',
        "TargetType": '"Job"',
        "TimeToLive": 2147483647,
        "TotalCpus": float(cores),
        "TotalDisk": rng.randrange(200_000_000, 4_000_000_000),
        "TotalLoadAvg": round(rng.random() * cores, 2),
        "TotalMemory": gibibytes * 1024,
        "TotalSlots": SLOTS_PER_HOST,
        "UidDomain": '"example.org"',
        "Unhibernate": "MY.MachineLastMatchTime =!= undefined",
        "UpdatesLost": 0,
        "UtsnameNodename": _text(name),
        "UtsnameRelease": _text(f"5.14.0-{rng.choice((362, 427, 503))}"),
        "UtsnameSysname": '"Linux"',
        "WithinResourceLimits": WITHIN_LIMITS,
    }


def _slot(rng, host, number):
    busy = rng.random() < 0.55
    cpus = rng.choice((1, 1, 2, 4, 8, 16))
    memory = rng.randrange(512, host["TotalMemory"] // 4)
    disk = rng.randrange(1_000_000, host["TotalDisk"] // SLOTS_PER_HOST)
    entered = NOW - rng.randrange(200_000)
    slot = {
        "AcceptedWhileDraining": "false",
        "Activity": _text("Busy" if busy else "Idle"),
        "CondorLoadAvg": round(rng.random() * cpus, 2) if busy else 0.0,
        "CpuBusy": "((LoadAvg - CondorLoadAvg) >= 0.5)",
        "Cpus": cpus,
        "CurrentRank": 0.0,
        "Disk": disk,
        "EnteredCurrentActivity": entered,
        "EnteredCurrentState": entered,
        "JobPreemptions": rng.randrange(5),
        "JobStarts": rng.randrange(400),
        "LastHeardFrom": NOW - rng.randrange(300),
        "LoadAvg": round(rng.random() * (cpus if busy else 0.6), 2),
        "Memory": memory,
        "Name": f'"slot{number}@{host["Machine"][1:]}',
        "NumPids": rng.randrange(1, 9) if busy else 0,
        "RecentJobStarts": rng.randrange(4),
        "SlotID": number,
        "SlotType": '"Static"',
        "SlotTypeID": 1,
        "State": _text("Claimed" if busy else "Unclaimed"),
        "TotalSlotCpus": cpus,
        "TotalSlotDisk": float(disk),
        "TotalSlotMemory": memory,
        "UpdateSequenceNumber": rng.randrange(5000),
    }
    if busy:
        slot |= {
            "JobId": _text(f"{rng.randrange(1, 90_000)}.{rng.randrange(100)}"),
            "JobStart": entered,
            "RemoteOwner": _text(f"user{rng.randrange(200)}@example.org"),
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
        *["(TARGET.GPUs >= RequestGPUs)"] * gpus,
        "((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))",
    ]
    owner = f"user{rng.randrange(200)}"
    return {
        "ClusterId": number + 1,
        "Cmd": _text(f"/home/{owner}/run{rng.randrange(20)}.sh"),
        "FileSystemDomain": '"submit.example.org"',
        "Iwd": _text(f"/home/{owner}"),
        "JobPrio": rng.choice((0, 0, 0, 5, -5)),
        "JobStatus": 1,
        "JobUniverse": 5,
        "MaxRuntime": rng.randrange(600, 100 * 3600),
        "MyType": '"Job"',
        "NumJobStarts": 0,
        "Owner": _text(owner),
        "ProcId": 0,
        "Project": _text(rng.choice(PROJECTS)),
        "QDate": NOW - rng.randrange(86400),
        "Rank": rng.choice(("0.0", "TARGET.Memory", "TARGET.KFlops", "TARGET.Mips + 1000 * TARGET.Cpus")),
        "RequestCpus": rng.choice((1, 1, 2, 4, 8)),
        "RequestDisk": rng.randrange(100_000, 100_000_000),
        "RequestGPUs": gpus,
        "RequestMemory": rng.randrange(256, 64_000),
        "Requirements": " && ".join(clauses),
        "TargetType": '"Machine"',
        "User": _text(f"{owner}@example.org"),
    }
