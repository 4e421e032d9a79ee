"""The attributes that HTCondor gives jobs and slots, and how a misspelt name is recognised."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, NamedTuple

from classad.submit import vocabulary

Kind = Literal["string", "number"]  # a boolean counts as a number, since the two can be compared


class Standard(NamedTuple):
    name: str
    kind: Kind | None


def _table(strings: str, numbers: str, others: str) -> dict[str, Standard]:
    groups: list[tuple[str, Kind | None]] = [(others, None), (strings, "string"), (numbers, "number")]
    return {name.lower(): Standard(name, kind) for names, kind in groups for name in names.split()}


JOB = _table(
    strings="""
    Owner User OsUser Cmd Args Arguments Env Environment In Out Err Iwd UserLog MyType TargetType GlobalJobId
    AcctGroup AcctGroupUser AccountingGroup SubmitterGroup SubmitterNegotiatingGroup ProjectName JobBatchName
    HoldReason LastHoldReason ReleaseReason RemoveReason VacateReason ExitReason LastRejMatchReason JobState
    RemoteHost LastRemoteHost AllRemoteHosts RemotePool LastRemotePool CondorVersion CondorPlatform
    FileSystemDomain ShouldTransferFiles WhenToTransferOutput TransferInput TransferOutput HookKeyword
    DockerImage ContainerImage GridResource GridJobId DAGNodeName DAGParentNodeNames JobSubmitFile
    LastShadowException StartdPrincipal AuthTokenSubject AuthTokenIssuer AuthTokenGroups AuthTokenScopes
    x509userproxy x509userproxysubject x509UserProxyVOName x509UserProxyFirstFQAN x509UserProxyFQAN
    """,
    numbers="""
    ClusterId ProcId JobStatus LastJobStatus JobUniverse JobPrio QDate EnteredCurrentStatus CompletionDate
    RequestCpus RequestMemory RequestDisk RequestGPUs CpusProvisioned MemoryProvisioned DiskProvisioned
    GPUsProvisioned MemoryUsage DiskUsage CpusUsage GPUsUsage GPUsAverageUsage GPUsMemoryUsage ImageSize
    ResidentSetSize ProportionalSetSizeKb ExecutableSize TransferInputSizeMB ScratchDirFileCount NumPids
    IOWait ExitCode ExitSignal ExitBySignal ExitStatus JobCoreDumped HoldReasonCode HoldReasonSubCode
    LastHoldReasonCode LastHoldReasonSubCode VacateReasonCode VacateReasonSubCode NumHolds NumSystemHolds
    NumJobStarts NumShadowStarts NumShadowExceptions NumJobMatches NumJobCompletions NumJobReconnects
    NumRestarts NumVacates NumCkpts NumJobCoolDowns JobRunCount JobMaxRetries JobSuccessExitCode JobStartDate
    JobLastStartDate JobCurrentStartDate JobCurrentStartExecutingDate ShadowBday ServerTime
    JobCurrentStartTransferInputDate JobCurrentFinishTransferInputDate JobCurrentStartTransferOutputDate
    JobCurrentFinishTransferOutputDate JobDisconnectedDate FirstJobMatchDate LastMatchTime LastRejMatchTime
    LastVacateTime LastSuspensionTime LastCheckpointTime LastJobLeaseRenewal JobCoolDownExpiration
    RemoteWallClockTime LastRemoteWallClockTime RemoteUserCpu RemoteSysCpu CumulativeRemoteUserCpu
    CumulativeRemoteSysCpu CommittedTime CommittedSlotTime CumulativeSlotTime CommittedSuspensionTime
    CumulativeSuspensionTime CumulativeTransferTime TotalSuspensions ActivationDuration InitialWaitDuration
    BytesSent BytesRecvd BlockReads BlockWrites BlockReadKbytes BlockWriteKbytes StdoutMtime StderrMtime
    TransferringInput TransferringOutput TransferQueued TransferInQueued TransferInStarted TransferInFinished
    TransferOutQueued TransferOutStarted TransferOutFinished StageInStart StageInFinish StageOutStart
    StageOutFinish MinHosts MaxHosts CurrentHosts NiceUser WantDocker WantContainer InteractiveJob
    GPUsMinCapability GPUsMaxCapability GPUsMinMemory GPUsMinRuntime TotalSubmitProcs DAGManNodeRetry
    GridResourceUnavailableTime x509UserProxyExpiration SubmitterUserPrio SubmitterUserResourcesInUse
    ActivationExecutionDuration ActivationSetupDuration ActivationTeardownDuration DeferralPrepTime
    DeferralWindow JobCurrentReconnectAttempt TotalJobReconnectAttempts JobNotification JobSubmitMethod
    NumInputTransferStarts NumOutputTransferStarts NumVacatesPreExecution SuccessCheckpointExitCode
    RecentBlockReads RecentBlockWrites RecentBlockReadKbytes RecentBlockWriteKbytes BatchRuntime
    PreCmdExitCode PreCmdExitSignal PreCmdExitBySignal PostCmdExitCode PostCmdExitSignal PostCmdExitBySignal
    """,
    others="Requirements Rank RequireGPUs NumHoldsByReason NumVacatesByReason GridJobStatus TimerRemove ToE "
    "TransferInputStats TransferOutputStats NumVacatesByReasonPreExecution ProvisionerState "
    + " ".join(vocabulary.SIMPLE.values()),
)

SLOT = _table(
    strings="""
    Name Machine MyType TargetType MyAddress State Activity SlotType Arch Microarch OpSys OpSysAndVer
    OpSysName OpSysShortName OpSysLongName OpSysLegacy UidDomain FileSystemDomain CondorVersion CondorPlatform
    UtsnameRelease UtsnameMachine UtsnameNodename UtsnameSysname MachineResources HasFileTransferPluginMethods
    RemoteOwner RemoteUser RemoteGroup RemoteNegotiatingGroup RemoteScheddName ClientMachine JobId
    AssignedGPUs CUDADeviceName GPUs_DeviceName DockerVersion SingularityVersion JavaVersion JavaVendor
    VM_Type AuthenticatedIdentity GLIDEIN_Site GLIDEIN_ResourceName GLIDEIN_Country OSGVO_OS_STRING
    """,
    numbers="""
    Cpus Memory Disk GPUs VirtualMemory TotalCpus TotalMemory TotalDisk TotalGPUs TotalVirtualMemory
    TotalSlots TotalSlotCpus TotalSlotMemory TotalSlotDisk TotalSlotGPUs DetectedCpus DetectedMemory
    DetectedDisk SlotID SlotTypeID SlotWeight PartitionableSlot DynamicSlot NumDynamicSlots OpSysVer
    OpSysMajorVer Mips KFlops CpuFamily CpuModelNumber CpuCacheSize LoadAvg CondorLoadAvg TotalLoadAvg
    TotalCondorLoadAvg KeyboardIdle ConsoleIdle ClockMin ClockDay CurrentRank EnteredCurrentState
    EnteredCurrentActivity JobStart TotalJobRunTime TotalClaimRunTime TotalJobSuspendTime
    RetirementTimeRemaining MaxJobRetirementTime MachineMaxVacateTime DaemonStartTime MyCurrentTime
    LastHeardFrom MonitorSelfAge RemoteUserPrio Draining Offline CpuBusy CpuBusyTime CpuBusyValue CpusUsage
    HasFileTransfer HasIOProxy HasJobDeferral HasJava HasVM HasDocker HasDockerURL HasContainer HasSingularity
    HasSIF HasSandboxImage HasSshd HasMPI HasTDP HasUserNamespaces HasRotationalScratch
    HasEncryptExecuteDirectory HasSelfCheckpointTransfers has_avx has_avx2 has_avx512f has_avx512dq
    has_avx512_vnni has_sse4_1 has_sse4_2 has_ssse3 HAS_SINGULARITY CUDACapability CUDADriverVersion
    CUDARuntimeVersion CUDAGlobalMemoryMb CUDAMaxSupportedVersion GPUs_Capability GPUs_DriverVersion
    GPUs_GlobalMemoryMb GPUs_MaxSupportedVersion JobStarts JobPreemptions VM_AvailNum VM_Memory VM_Networking
    """,
    others="Requirements Rank Start WithinResourceLimits AvailableGPUs DetectedGPUs IsOwner "
    "SUSPEND CONTINUE PREEMPT KILL WANT_SUSPEND WANT_VACATE WANT_HOLD",
)

GPU = ("Capability", "DeviceName", "DriverVersion", "ECCEnabled", "GlobalMemoryMb", "MaxSupportedVersion")

MADE_UP_LATER = re.compile(
    r"machineattr\w+|match_\w+|chirp\w+|\w+_raw|slot\d+_\w+|dag(man)?_\w+|\w+provisioned"
)
"""Names that HTCondor, or a running job, builds from others."""

OFTEN_MISSING = re.compile(
    r"lastremotehost|machineattr\w+|remote(owner|user)|(partitionable|dynamic)slot|draining|offline"
    r"|acct\w+|accountinggroup|niceuser|want(docker|container)|has(docker|singularity|java)"
)
"""The usual attributes that many ads lack."""

_LONGEST_COMPARED = 100


def misspelt(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs from `name` by one letter, or by two letters swapped."""
    key = name.lower()
    if len(key) < 4:
        return None
    kept = len(key) // 2 - 1  # one slip leaves this much of one end as it was
    alike = (
        other
        for other in known
        if other.lower().startswith(key[:kept]) or other.lower().endswith(key[-kept:])
    )
    return next((other for other in alike if _one_slip_apart(key, other.lower())), None)


def _one_slip_apart(first: str, second: str) -> bool:
    if abs(len(first) - len(second)) > 1 or first == second:
        return False
    same = next((n for n, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), None)
    same = min(len(first), len(second)) if same is None else same
    one, other = first[same:], second[same:]
    if (one[:1] + other[:1]).strip("0123456789") == "" or {one[:3], other[:3]} == {"cpu", "gpu"}:
        return False  # `Rack1` and `Rack2` are both meant
    if first.startswith("has") and first.replace("_", "") == second.replace("_", ""):
        return False  # HTCondor writes `HasMPI`, and sites have their own `Has_MPI`
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return swapped or one[1:] == other or one == other[1:] or (len(first) > 5 and one[1:] == other[1:])


def nearest(name: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    """The known name that is most like `name`, for a name that is surely wrong. Underscores do not count."""
    by_key = {other.lower().replace("_", ""): other for other in known}
    key = name[:_LONGEST_COMPARED].lower().replace("_", "")
    return next((by_key[close] for close in get_close_matches(key, by_key, 1, cutoff)), None)
