"""What a job asks of a slot: its `request_` commands, and the clauses that `condor_submit` adds for them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from classad.errors import ClassAdParseError
from classad.macros.lines import Line
from classad.macros.table import expression, items
from classad.submit.draft import KIB, MIB, SIZE, Draft, Universe
from classad.submit.vocabulary import CUSTOM_REQUEST
from classad.syntax.nodes import PRECEDENCE, Attribute, Entries, Node, Select, walk
from classad.syntax.unparse import precedence, quote

_STANDARD = {"Cpus": None, "Memory": MIB, "Disk": KIB, "GPUs": None}  # with their units
_GPU_PROPERTIES = (  # command, job attribute, test
    ("gpus_minimum_capability", "GPUsMinCapability", "Capability >="),
    ("gpus_maximum_capability", "GPUsMaxCapability", "Capability <="),
    ("gpus_minimum_memory", "GPUsMinMemory", "GlobalMemoryMb >="),
    ("gpus_minimum_runtime", "GPUsMinRuntime", "MaxSupportedVersion >="),
)
_SYSTEM_NAMES = frozenset(
    {"opsys", "opsysandver", "opsysname", "opsysshortname", "opsyslongname", "opsyslegacy"}
)
_CONTAINER_KINDS = {
    "WantDockerImage": "HasDockerURL",
    "WantSIF": "HasSIF",
    "WantSandboxImage": "HasSandboxImage",
}
_VM_CLAUSES = {
    "hasvm": "(TARGET.HasVM =?= true)",
    "vm_type": "(TARGET.VM_Type == MY.JobVMType)",
    "vm_availnum": "(TARGET.VM_AvailNum > 0)",
}
_SHARED_FILES = "(TARGET.FileSystemDomain == MY.FileSystemDomain)"
_DEFERRAL_WINDOW = (
    "(((time() + ScheddInterval) >= (DeferralTime - DeferralPrepTime))"
    " && (time() < (DeferralTime + DeferralWindow)))"
)
_DEFERRALS = ("DeferralTime", "CronMinute", "CronHour", "CronDayOfMonth", "CronMonth", "CronDayOfWeek")
_ENCRYPTIONS = ("EncryptInputFiles", "EncryptOutputFiles", "DontEncryptInputFiles", "DontEncryptOutputFiles")
_URL_SCHEME = re.compile(r"(?:^|[,=])\s*+([A-Za-z][\w+.-]*+)://")


def apply_requests(job: Draft, cluster: Entries) -> None:
    """`cluster` is the first job of the cluster, whose requests stand in for those that are empty here."""
    for key, entry in cluster.items():
        if key.startswith("request"):
            job.put(entry)
    for resource, unit in _STANDARD.items():
        name = "Request" + resource
        value = job.command("request_" + resource, name)
        if value is None and name not in job and job.is_matched_by_htcondor:
            value = job.setting("JOB_DEFAULT_" + name)
        if value is None or value.text.lower() == "undefined":
            continue
        if unit:
            first = value.text.partition(",")[0].strip()  # any further sizes are for later attempts
            job.set_size(name, value._replace(text=first) if SIZE.fullmatch(first) else value, unit)
        else:
            job.set_expression(name, value)
    for macro in job.commands.defined.values():
        if custom := CUSTOM_REQUEST.fullmatch(macro.name):
            job.set_expression("Request" + custom[1], job.command(macro.name))
    if version := job.command("cuda_version", "CUDAVersion"):
        job.set_expression("CUDAVersion", _cuda_version(version, 1))
    if "RequestGPUs" in job:
        _require_gpus(job)


def _require_gpus(job: Draft) -> None:
    """A property that `require_gpus` already tests is not tested again."""
    clauses, tested = [], frozenset[str]()
    if own := job.command("require_gpus", "RequireGPUs"):
        tree = expression("require_gpus", own)
        clauses, tested = [own.text], names_asked_of_the_slot(tree)
    for command, name, test in _GPU_PROPERTIES:
        value = job.command(command, name)
        if value is None:
            continue
        if name == "GPUsMinMemory":
            job.set_size(name, value, MIB)
        else:
            job.set_expression(name, _cuda_version(value, 10) if name == "GPUsMinRuntime" else value)
        if test.split()[0].lower() not in tested:
            clauses.append(f"{test} {name}")
    if own and len(clauses) > 1 and precedence(tree) < PRECEDENCE["&&"]:
        clauses[0] = f"({own.text})"
    if clauses:
        job.set_expression("RequireGPUs", job.queue._replace(text=" && ".join(clauses)))


def _cuda_version(value: Line, minor_weight: int) -> Line:
    found = re.fullmatch(r"(?a)(\d{1,3})(?:\.(\d{1,2}))?", value.text)
    return (
        value._replace(text=str(int(found[1]) * 1000 + int(found[2] or 0) * minor_weight)) if found else value
    )


def names_asked_of_the_slot(tree: Node) -> frozenset[str]:
    """The names in an expression, in lower case. To `condor_submit` even `MY.Arch` is one."""
    names = set()
    for node in walk(tree):
        match node:
            case Attribute(name):
                names.add(name.lower())
            case Select(Attribute(side), name) if side.lower() in ("target", "other", "my", "self"):
                names.add(name.lower())
    return frozenset(names)


def is_deferred(job: Draft) -> bool:
    return any(name in job for name in _DEFERRALS)


def apply_requirements(job: Draft) -> None:
    if "Requirements" in job:  # the file has set the attribute itself
        return
    extra = job.command("append_requirements") if job.metronome else None
    specific = ["APPEND_REQ_VANILLA"] if job.universe is Universe.VANILLA else []
    appended = job.setting(*specific, "APPEND_REQUIREMENTS")
    own = [value for value in (job.command("requirements"), extra, appended) if value]
    clauses = [f"({value.text})" for value in own]
    for value in own:
        if "requirements" in _names_in(value):
            raise value.error("the requirements refer to themselves: write $(requirements) to add to them")
    if job.is_matched_by_htcondor:
        clauses += _added(job, frozenset().union(*map(_names_in, own)))
    if is_deferred(job):
        job.set_expression("ScheddInterval", job.setting("SCHEDD_INTERVAL"))
    job.set_expression("Requirements", job.queue._replace(text=" && ".join(clauses) or "true"))


def _added(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    yield from _platform(job, asked)
    yield from _resources(job, asked)
    if job.value("EncryptExecuteDirectory") and "hasencryptexecutedirectory" not in asked:
        yield "TARGET.HasEncryptExecuteDirectory"
    if job.universe.runs_on_a_slot:
        yield from _file_access(job, asked)
    if is_deferred(job):
        if job.universe is not Universe.LOCAL:
            yield "TARGET.HasJobDeferral"
        yield _DEFERRAL_WINDOW
    if job.value("WantFTOnCheckpoint") and "hasselfcheckpointtransfers" not in asked:
        yield "TARGET.HasSelfCheckpointTransfers"
    if "CUDAVersion" in job and "cudamaxsupportedversion" not in asked:
        yield "CUDAVersion <= TARGET.CUDAMaxSupportedVersion"


@lru_cache(maxsize=16)
def _names_in(value: Line) -> frozenset[str]:
    """HTCondor reads the value inside parentheses, so `a) || (b` will do. An error is shown without them."""
    try:
        tree = expression("requirements", value._replace(text=f"({value.text})"))
    except ClassAdParseError:
        tree = expression("requirements", value)
    return names_asked_of_the_slot(tree)


def _platform(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    def same(attribute: str) -> str:
        value = job.setting(attribute)
        return f"(TARGET.{attribute} == {quote(value.text if value else '', old=True)})"

    if job.universe is Universe.JAVA:
        yield "TARGET.HasJava"
        return
    if "arch" not in asked:
        yield same("Arch")
    if job.universe is Universe.VM:
        yield from (clause for name, clause in _VM_CLAUSES.items() if name not in asked)
    elif job.runtime == "docker":
        yield "TARGET.HasDocker"
        if job.value("DockerNetworkType") not in (None, "none", "host", "nat"):
            yield "StringListMember(My.DockerNetworkType,TARGET.DockerNetworks)"
    elif job.runtime == "container":
        yield "TARGET.HasContainer"
        yield from (f"TARGET.{ability}" for wish, ability in _CONTAINER_KINDS.items() if job.value(wish))
    elif not asked & _SYSTEM_NAMES:
        yield same("OpSys")


def _resources(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    def more_than(floor: int, resource: str) -> bool:
        amount = job.value("Request" + resource)
        if isinstance(amount, int | float):
            return amount > floor and not isinstance(amount, bool)
        return "Request" + resource in job and amount != ""

    if "RequestDisk" not in job:
        if "disk" not in asked:
            yield "(TARGET.Disk >= DiskUsage)"
    elif "disk" in asked or more_than(0, "Disk"):
        yield "(TARGET.Disk >= RequestDisk)"
    if job.universe is Universe.VM:
        yield from _vm_resources(job, asked)
    elif more_than(1, "Memory"):
        yield "(TARGET.Memory >= RequestMemory)"
    if more_than(1, "Cpus") and "cpus" not in asked:
        yield "(TARGET.Cpus >= RequestCpus)"
    for key in sorted(key for key in job.entries if re.fullmatch(r"(?a)request[a-z]\w+", key)):
        name = job.entries[key].name
        resource = name[len("Request") :]
        if resource.lower() in asked | {"disk", "memory", "cpus"} or not more_than(0, resource):
            continue
        if isinstance(job.value(name), str):
            yield f"regexp({name},TARGET.{resource})"
        elif "Require" + resource in job:
            yield f"(countMatches(MY.Require{resource},TARGET.Available{resource}) >= {name})"
        else:
            yield f"(TARGET.{resource} >= {name})"


def _vm_resources(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    if job.value("JobVMType") != "xen":
        yield "(TARGET.TotalMemory >= MY.JobVMMemory)"
    if "vm_memory" not in asked:
        yield "(TARGET.VM_Memory >= MY.JobVMMemory)"
    if job.value("JobVMNetworking"):
        yield from ["TARGET.VM_Networking"] * ("vm_networking" not in asked)
        if "JobVMNetworkingType" in job:
            yield 'stringListIMember(JobVMNetworkingType,TARGET.VM_Networking_Types,",")'


def _file_access(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    mode = job.value("ShouldTransferFiles")
    may_share = mode != "YES" and "filesystemdomain" not in asked
    if mode == "NO":
        if may_share:
            yield _SHARED_FILES
    elif "hasfiletransfer" not in asked:
        transfer = f"({' && '.join(_transfer(job, asked))})"
        yield f"({_SHARED_FILES} || {transfer})" if may_share else transfer


def _transfer(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    own_plugins = str(job.value("TransferPlugins") or "")
    yield "TARGET.HasJobTransferPlugins" if own_plugins else "TARGET.HasFileTransfer"
    if "hasperfileencryption" not in asked and any(name in job for name in _ENCRYPTIONS):
        yield "TARGET.HasPerFileEncryption"
    on_success = job.value("WhenToTransferOutput") == "ON_SUCCESS"
    if on_success or job.value("PreserveRelativePaths") or "TransferCheckpoint" in job:
        yield 'versioncmp(split(TARGET.CondorVersion)[1],"8.9.7") >= 0'
    if "hasfiletransferpluginmethods" not in asked:
        places = (
            str(job.value(name)) for name in ("TransferInput", "OutputDestination", "TransferOutputRemaps")
        )
        provided = items(re.sub(r"=[^;]*;?", ",", own_plugins))
        schemes: dict[str, str] = {}
        for prefix in _URL_SCHEME.findall(",".join(places)):
            scheme = prefix.rpartition("+")[2]  # `box+https` names a credential, and then the plugin
            schemes.setdefault(scheme.lower(), scheme)
        for key in sorted(schemes.keys() - map(str.lower, provided)):
            yield f'stringListIMember("{schemes[key]}",TARGET.HasFileTransferPluginMethods)'
