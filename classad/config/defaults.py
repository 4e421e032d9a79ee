"""What HTCondor defines before it reads a file: what bears on matching and policy, or is often built on."""

from __future__ import annotations

from classad.macros.statements import VERSION

# HTCondor would ask the machine it runs on. The files read here are seldom meant for this one.
HOST = {
    "ARCH": "X86_64",
    "OPSYS": "LINUX",
    "FULL_HOSTNAME": "localhost",
    "HOSTNAME": "localhost",
    "DETECTED_CPUS": "8",
    "DETECTED_MEMORY": "16384",
    "DISK": "104857600",
}

NEGOTIATOR = {
    "NEGOTIATOR_PRE_JOB_RANK": (
        "(10000000 * My.Rank) + (1000000 * (RemoteOwner =?= UNDEFINED)) - (100000 * Cpus) - Memory"
    ),
    "NEGOTIATOR_POST_JOB_RANK": (
        "(RemoteOwner =?= UNDEFINED)"
        " * (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID - 1.0e10*(Offline=?=True))"
    ),
    "PREEMPTION_REQUIREMENTS": "False",
    "PREEMPTION_RANK": (
        "(RemoteUserPrio * 1000000) - ifThenElse(isUndefined(TotalJobRuntime), 0, TotalJobRuntime)"
    ),
    "NEGOTIATOR_CONSIDER_PREEMPTION": "true",
    "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION": "false",
    "NEGOTIATOR_DEPTH_FIRST": "false",
    "CONCURRENCY_LIMIT_DEFAULT": "2308032",
    "MODIFY_REQUEST_EXPR_REQUESTCPUS": "quantize(RequestCpus,{1})",
    "MODIFY_REQUEST_EXPR_REQUESTMEMORY": "quantize(RequestMemory,{128})",
    "MODIFY_REQUEST_EXPR_REQUESTDISK": "quantize(RequestDisk,{Target.DiskQuantum?:1024})",
}

_INSTALLATION = {
    "RELEASE_DIR": "/usr",
    **{name.upper(): f"$(RELEASE_DIR)/{name}" for name in ("bin", "sbin", "lib", "libexec", "include")},
    "LOCAL_DIR": "$(TILDE)",
    **{name.upper(): f"$(LOCAL_DIR)/{name}" for name in ("log", "spool", "execute")},
    "ETC": "$(LOCAL_DIR)",
    "LOCK": "$(LOG)",
    "RUN": "$(LOCK)",
    **{name.upper(): f"$(SBIN)/condor_{name}" for name in ("master", "collector", "negotiator", "schedd")},
    "STARTD": "$(SBIN)/condor_startd",
}

_POOL = {
    "DAEMON_LIST": "MASTER",
    "COLLECTOR_HOST": "$(CONDOR_HOST)",
    "COLLECTOR_PORT": "9618",
    "SHARED_PORT_PORT": "$(COLLECTOR_PORT)",
    "CONDOR_ADMIN": "root@$(FULL_HOSTNAME)",
    "TRUST_DOMAIN": "$(UID_DOMAIN)",
    "FLOCK_COLLECTOR_HOSTS": "$(FLOCK_TO)",
    "FLOCK_NEGOTIATOR_HOSTS": "$(FLOCK_TO)",
    "UPDATE_INTERVAL": "300",
    "NEGOTIATOR_INTERVAL": "60",
    "POLLING_INTERVAL": "5",
    "CLAIM_WORKLIFE": "1200",
    "BENCHMARKS_JOBLIST": "mips kflops",
    "SYSTEM_JOB_MACHINE_ATTRS": "Cpus,SlotWeight",
    "SYSTEM_IMMUTABLE_JOB_ATTRS": "Owner ClusterId ProcId MyType TargetType User OsUser",
    **dict.fromkeys(["FLOCK_TO", "FLOCK_FROM", "GPU_DISCOVERY_EXTRA"], ""),
}

CONFIG = {
    **HOST,
    **NEGOTIATOR,
    "CONDOR_VERSION": ".".join(map(str, VERSION)),
    "DETECTED_CORES": "$(DETECTED_CPUS)",
    "DETECTED_CPUS_LIMIT": "$(DETECTED_CPUS)",
    "DETECTED_PHYSICAL_CPUS": "$(DETECTED_CPUS)",
    "NUM_CPUS": "$(DETECTED_CPUS_LIMIT)",
    "FILESYSTEM_DOMAIN": "$(FULL_HOSTNAME)",
    "UID_DOMAIN": "$(FULL_HOSTNAME)",
    **_INSTALLATION,
    **_POOL,
    "IsWindows": "false",
    "MINUTE": "60",
    "HOUR": "3600",
    # Slot policy
    "START": "True",
    "SUSPEND": "False",
    "CONTINUE": "True",
    "PREEMPT": "False",
    "KILL": "False",
    "WANT_SUSPEND": "False",
    "WANT_VACATE": "True",
    "IS_OWNER": "False",
    "SLOT_WEIGHT": "Cpus",
    "SYSTEM_STARTD_ATTRS": "DedicatedScheduler",
    "SYSTEM_STARTD_JOB_ATTRS": (
        "ImageSize, ExecutableSize, JobUniverse, NiceUser, CPUsUsage, ResidentSetSize, ProportionalSetSizeKb,"
        " MemoryUsage, DiskUsage, StdoutMtime, StderrMtime, ScratchDirFileCount"
    ),
    "STARTD_RESOURCE_PREFIX": "slot",
    "CONSUMPTION_POLICY": "false",
    "CONSUMPTION_CPUS": "quantize(target.RequestCpus,{1})",
    "CONSUMPTION_MEMORY": "quantize(target.RequestMemory,{128})",
    "CONSUMPTION_DISK": "quantize(target.RequestDisk,{1024})",
    # Pieces that policies are made of
    "ActivityTimer": "(time() - EnteredCurrentActivity)",
    "StateTimer": "(time() - EnteredCurrentState)",
    "BackgroundLoad": "0.3",
    "HighLoad": "0.5",
    "StartIdleTime": "15 * $(MINUTE)",
    "ContinueIdleTime": "5 * $(MINUTE)",
    "MaxSuspendTime": "10 * $(MINUTE)",
    "MaxVacateTime": "10 * $(MINUTE)",
    "MachineMaxVacateTime": "$(MaxVacateTime)",
    "VANILLA": "5",
    "MPI": "8",
    "VM": "13",
    "IsVanilla": "(TARGET.JobUniverse == $(VANILLA))",
    "IsMPI": "(TARGET.JobUniverse == $(MPI))",
    "IsVM": "(TARGET.JobUniverse == $(VM))",
    "SmallJob": "(TARGET.ImageSize <  (15 * 1024))",
    "MediumJob": "(TARGET.ImageSize >= (15 * 1024) && TARGET.ImageSize < (50 * 1024))",
    "BigJob": "(TARGET.ImageSize >= (50 * 1024))",
    # Jobs
    "JOB_DEFAULT_REQUESTCPUS": "1",
    "JOB_DEFAULT_REQUESTMEMORY": "128",
    "JOB_DEFAULT_REQUESTDISK": "MAX({1024, (TransferInputSizeMB+1) * 1.25}) * 1024",
    "JOB_DEFAULT_LEASE_DURATION": "2400",
    "DEFAULT_JOB_MAX_RETRIES": "2",
    "SCHEDD_INTERVAL": "300",
    "PERIODIC_EXPR_INTERVAL": "60",
    "SYSTEM_MAX_RELEASES": "-1",
}
