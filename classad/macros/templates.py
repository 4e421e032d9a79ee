"""The templates that `use CATEGORY : name(arguments)` brings in.

Each is a function that takes the template's arguments and yields, in order, the settings that bear on
matching and policy. A live test holds their values equal to those of `condor_config_val`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial

Settings = Iterator[tuple[str, str]]
Template = Callable[..., Settings]

CATEGORIES = ("policy", "feature", "role", "security", "experimental", "upgrade", "template", "strict")

_LOAD = {
    "NonCondorLoadAvg": "(LoadAvg - CondorLoadAvg)",
    "CpuBusy": "($(NonCondorLoadAvg) >= $(HighLoad))",
}
_FRAGMENTS = {
    **_LOAD,
    "CpuIdle": "($(NonCondorLoadAvg) <= $(BackgroundLoad))",
    "KeyboardBusy": "(KeyboardIdle < $(MINUTE))",
    "KeyboardNotBusy": "($(KeyboardBusy) == False)",
    "ConsoleBusy": "(ConsoleIdle  < $(MINUTE))",
    "MachineBusy": "($(CpuBusy) || $(KeyboardBusy))",
    "ActivationTimer": "ifThenElse(JobStart =!= UNDEFINED, (time() - JobStart), 0)",
}
_NEVER_SUSPEND = {
    **dict.fromkeys(["CONTINUE", "WANT_VACATE"], "True"),
    **dict.fromkeys(["SUSPEND", "WANT_SUSPEND", "KILL"], "False"),
}
_OWNER_FIRST = {"IS_OWNER": "(START =?= False)", "MaxJobRetirementTime": "0", "KILL": "False"}
_DESKTOP = {
    **_FRAGMENTS,
    **_OWNER_FIRST,
    "CpuBusyTimer": "IfThenElse(CpuBusyValue is 1, time() - CpuBusyTime, 0)",
    "START": (
        '((KeyboardIdle > $(StartIdleTime)) && ( $(CpuIdle) || (State != "Unclaimed" && State != "Owner")) )'
    ),
    "WANT_SUSPEND": "($(SmallJob) || $(KeyboardNotBusy) || $(IsVanilla) ) && ( $(SUSPEND))",
    "SUSPEND": "($(KeyboardBusy) || ( ($(CpuBusyTimer) > 120) && $(ActivationTimer) > 90))",
    "CONTINUE": "($(CpuIdle) && ($(ActivityTimer) > 10) && (KeyboardIdle > $(ContinueIdleTime)))",
    "WANT_VACATE": "$(ActivationTimer) > 600 || $(IsVanilla)",
    "PREEMPT": (
        '(((Activity == "Suspended") && ($(ActivityTimer) > $(MaxSuspendTime)))'
        " || (SUSPEND && (WANT_SUSPEND == False)))"
    ),
}
_UWCS_DESKTOP = _DESKTOP | {
    "KILL": "false",
    "SUSPEND": "($(KeyboardBusy) || (($(CpuBusyTimer) > 2 * $(MINUTE)) && $(ActivationTimer) > 90))",
    "WANT_VACATE": "($(ActivationTimer) > 10 * $(MINUTE) || $(IsVanilla))",
    "PREEMPTION_REQUIREMENTS": (
        "((SubmitterGroup =?= RemoteGroup) && ($(StateTimer) > (1 * $(HOUR)))"
        " && (RemoteUserPrio > TARGET.SubmitterUserPrio * 1.2)) || (MY.NiceUser == True)"
    ),
}
_AUTHENTICATED = dict.fromkeys(["SEC_DEFAULT_AUTHENTICATION", "SEC_DEFAULT_INTEGRITY"], "required")
_STRONG = _AUTHENTICATED | {"SEC_DEFAULT_ENCRYPTION": "required"}
_ALWAYS_RUN = {
    **_NEVER_SUSPEND,
    **dict.fromkeys(["PREEMPT", "PREEMPTION_REQUIREMENTS", "NEGOTIATOR_CONSIDER_PREEMPTION"], "False"),
    "START": "True",
    "MaxJobRetirementTime": "2147483647",
}
_PERSONAL = {
    "CONDOR_HOST": "127.0.0.1",
    "COLLECTOR_HOST": "$(CONDOR_HOST):0",
    "DAEMON_LIST": "MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD",
}
_CPUS_USAGE = {
    "CpusUsage": (
        'ifthenelse(TotalLoadAvg > 0.0 && Activity!="Idle",'
        " CondorLoadAvg/TotalLoadAvg*MIN({TotalLoadAvg, $(DETECTED_CORES)}), 0)"
    ),
    "STARTD_ATTRS": "$(STARTD_ATTRS) CpusUsage",
}
_OVERUSE = {  # resource: the test, the hold subcode and the reason
    "CPU": ("(CpusUsage > Cpus + 0.8)", 101, "CPU usage exceeded request_cpus"),
    "MEMORY": (
        "(JobUniverse != 13 && MemoryUsage =!= UNDEFINED && MemoryUsage > Memory)",
        102,
        "memory usage exceeded request_memory",
    ),
    "DISK": (
        "(JobUniverse != 13 && DiskUsage =!= UNDEFINED && DiskUsage > Disk)",
        104,
        "disk usage exceeded allocated disk",
    ),
}
_RUNS_TOO_LONG = '(JobState == "Running") && ((time() - JobCurrentStartDate) > $(MAX_JOB_RUNTIME))'
_ONE_DAY = "24*3600"


def _fixed(settings: Mapping[str, str]) -> Template:
    return lambda *_: iter(settings.items())


def _appending(name: str, item: str) -> tuple[str, str]:
    return name, f"$({name}) {item}"


def _daemons(names: str) -> Template:
    return _fixed(dict([_appending("DAEMON_LIST", names)]))


def _preempt_if(test: str, *_: str) -> Settings:
    yield "PREEMPT", f"$({test}) || $(PREEMPT)"
    yield "MaxJobRetirementTime", f"ifthenelse($({test}),-1,$(MaxJobRetirementTime:0))"
    yield "WANT_SUSPEND", f"$({test}) =!= true && $(WANT_SUSPEND)"


def _hold_if(test: str, subcode: str, reason: str, *rest_of_reason: str) -> Settings:
    reason = ", ".join([reason, *rest_of_reason])
    yield from _preempt_if(test)
    yield "WANT_HOLD", f"(JobUniverse != 1 && $({test})) || $(WANT_HOLD)"
    yield "WANT_HOLD_SUBCODE", f"ifThenElse($({test}), {subcode} , $(WANT_HOLD_SUBCODE:UNDEFINED))"
    yield "WANT_HOLD_REASON", f'ifThenElse($({test}), "{reason}", $(WANT_HOLD_REASON:UNDEFINED))'


def _on_overuse(resource: str, hold: bool, *_: str) -> Settings:
    test, subcode, reason = _OVERUSE[resource]
    name = f"{resource}_EXCEEDED"
    if resource == "CPU":
        yield from _CPUS_USAGE.items()
    yield name, test
    if hold:
        yield f"HOLD_REASON_{name}", reason
        yield from _hold_if(name, f"$(HOLD_SUBCODE_{name}:{subcode})", f"$(HOLD_REASON_{name})")
    else:
        yield from _preempt_if(name)


def _limit_runtimes(seconds: str = "", *_: str) -> Settings:
    yield "MAX_JOB_RUNTIME", seconds or _ONE_DAY
    yield "MaxJobRetirementTime", "$(MAX_JOB_RUNTIME)+120"
    yield "PREEMPT", '(Activity == "Busy") && ((time() - EnteredCurrentActivity) > $(MAX_JOB_RUNTIME))'


def _preempt_on_runtime(seconds: str = "", *_: str) -> Settings:
    yield "MAX_JOB_RUNTIME", seconds or _ONE_DAY
    yield "PREEMPT_RUNTIME_EXCEEDS", _RUNS_TOO_LONG
    yield from _preempt_if("PREEMPT_RUNTIME_EXCEEDS")


def _hold_on_runtime(seconds: str = "", *_: str) -> Settings:
    yield "MAX_JOB_RUNTIME", seconds or _ONE_DAY
    yield "HOLD_RUNTIME_EXCEEDS", _RUNS_TOO_LONG
    yield "HOLD_REASON_RUNTIME_EXCEEDS", "runtime exceeded maximum ($(MAX_JOB_RUNTIME) seconds)"
    subcode = "$(HOLD_SUBCODE_RUNTIME_EXCEEDS:103)"
    yield from _hold_if("HOLD_RUNTIME_EXCEEDS", subcode, "$(HOLD_REASON_RUNTIME_EXCEEDS)")


def _working_hours(
    begin: str = "", end: str = "", first_day: str = "", last_day: str = "", *_: str
) -> Settings:
    """Jobs stop starting half an hour before the working day, and are evicted ten minutes before it."""
    yield from {"WorkdayBeginHour": begin or "8", "WorkdayEndHour": end or "12+5"}.items()
    yield "WorkdayBeginMinuteStartJobs", "($(WorkdayBeginHour))*60 - 29.5"
    yield "WorkdayBeginMinuteStopJobs", "($(WorkdayBeginHour))*60 - 9.5"
    yield "WorkdayEndMinute", "($(WorkdayEndHour))*60 + 0.5"
    run = "ClockMin < $INT(WorkdayBeginMinuteStartJobs) || ClockMin > $INT(WorkdayEndMinute)"
    stop = "ClockMin > $INT(WorkdayBeginMinuteStopJobs) && ClockMin < $INT(WorkdayEndMinute)"
    if first_day:
        yield from {"WorkweekFirstDay": first_day, "WorkweekLastDay": last_day or "5"}.items()
        run = f"ClockDay < $INT(WorkweekFirstDay) || ClockDay > $INT(WorkweekLastDay) || {run}"
        stop = f"ClockDay >= $INT(WorkweekFirstDay) && ClockDay <= $INT(WorkweekLastDay) && {stop}"
    yield from {"RunJobsHours": f"({run})", "NoJobsHours": f"({stop})"}.items()


def _desktop_hours(*hours: str) -> Settings:
    yield from _working_hours(*hours)
    yield from (_LOAD | _NEVER_SUSPEND | _OWNER_FIRST).items()
    yield from {"START": "$(RunJobsHours)", "PREEMPT": "$(NoJobsHours)"}.items()


def _desktop_idle(*hours: str) -> Settings:
    yield from (_LOAD | _NEVER_SUSPEND | _OWNER_FIRST).items()
    yield from {"PreemptKeyboardIdleTime": "60", "PreemptCpuBusyTime": "120"}.items()
    yield "CpuIdle", _FRAGMENTS["CpuIdle"]
    yield "CpuBusyTimer", "(CpuBusyValue * (time() - CpuBusyTime))"
    yield "START", "(KeyboardIdle > $(StartIdleTime)) && $(CpuIdle)"
    yield (
        "PREEMPT",
        "(KeyboardIdle < $(PreemptKeyboardIdleTime)) || ($(CpuBusyTimer) > $(PreemptCpuBusyTime))",
    )
    if hours:
        yield from _working_hours(*hours)
        yield "START", "($(START)) || ($(RunJobsHours))"
        yield "PREEMPT", "($(PREEMPT)) && ($(NoJobsHours))"


def _slot_type(number: str, count: str, shares: str, partitionable: str) -> Settings:
    number = number or "1"
    yield f"NUM_SLOTS_TYPE_{number}", count
    yield f"SLOT_TYPE_{number}", shares
    yield f"SLOT_TYPE_{number}_PARTITIONABLE", partitionable


def _partitionable_slot(number: str = "", *shares: str) -> Settings:
    return _slot_type(number, "1", ", ".join(shares) or "100%", "true")


def _static_slots(number: str = "", count: str = "", *shares: str) -> Settings:
    return _slot_type(number, count or "$(NUM_CPUS)", ", ".join(shares), "false")


def _gpus(options: str = "", *_: str) -> Settings:
    discovery = f"$(LIBEXEC)/condor_gpu_discovery {options} -properties $(GPU_DISCOVERY_EXTRA)"
    yield "MACHINE_RESOURCE_INVENTORY_GPUs", discovery
    yield from _gpus_monitor()


def _gpus_monitor(*_: str) -> Settings:
    yield _appending("STARTD_JOB_ATTRS", "GPUsUsage GPUsMemoryUsage")


def _cron_job(mode: str, cron: str, name: str, program: str, arguments: str = "", *_: str) -> Settings:
    yield _appending(f"{cron}_JOBLIST", name)
    yield from {f"{cron}_{name}_MODE": mode, f"{cron}_{name}_EXECUTABLE": program}.items()
    if arguments:
        yield f"{cron}_{name}_ARGS", arguments


def _periodic_cron_job(cron: str, name: str, period: str, program: str, *arguments: str) -> Settings:
    yield from _cron_job("Periodic", cron, name, program, *arguments)
    yield f"{cron}_{name}_PERIOD", period


def _assign_accounting_group(map_file: str, *_: str) -> Settings:
    yield from _user_map("AssignAccountingGroup", map_file)
    yield _appending("JOB_TRANSFORM_NAMES", "AssignAccountingGroup")


def _user_map(name: str, map_file: str, *_: str) -> Settings:
    yield _appending("SCHEDD_CLASSAD_USER_MAP_NAMES", name)
    yield f"CLASSAD_USER_MAPFILE_{name}", map_file


def _each(category: str, names: str, template: Template | None) -> dict[str, Template | None]:
    return {f"{category}:{name}": template for name in names.split()}


_CRON_JOBS: dict[str, Template] = {
    "OneShot": partial(_cron_job, "OneShot"),
    "Continuous": partial(_cron_job, "WaitForExit"),
    "Periodic": _periodic_cron_job,
}
_NO_BEARING = _fixed({})  # on matching or policy

TEMPLATES: dict[str, Template | None] = {
    "ROLE:Personal": _fixed(_PERSONAL),
    **_each("ROLE", "Execute get_htcondor_execute", _daemons("STARTD")),
    **_each("ROLE", "Submit get_htcondor_submit", _daemons("SCHEDD")),
    **_each("ROLE", "CentralManager get_htcondor_central_manager", _daemons("COLLECTOR NEGOTIATOR")),
    "POLICY:Always_Run_Jobs": _fixed(_ALWAYS_RUN),
    "POLICY:Desktop": _fixed(_DESKTOP),
    "POLICY:UWCS_Desktop": _fixed(_UWCS_DESKTOP),
    "POLICY:Desktop_Hours": _desktop_hours,
    "POLICY:Desktop_Idle": _desktop_idle,
    "POLICY:Limit_Job_Runtimes": _limit_runtimes,
    "POLICY:Preempt_If": _preempt_if,
    "POLICY:Want_Hold_If": _hold_if,
    "POLICY:Preempt_If_Runtime_Exceeds": _preempt_on_runtime,
    "POLICY:Hold_If_Runtime_Exceeds": _hold_on_runtime,
    **{
        f"POLICY:{action}_If_{name}_Exceeded": partial(_on_overuse, resource, action == "Hold")
        for action in ("Hold", "Preempt")
        for name, resource in (("Cpus", "CPU"), ("Memory", "MEMORY"), ("Disk", "DISK"))
    },
    "POLICY:Startd_Publish_CpusUsage": _fixed(_CPUS_USAGE),
    "FEATURE:Policy_Expr_Fragments": _fixed(_FRAGMENTS),
    "FEATURE:Policy_Hours_To_Start": _working_hours,
    "FEATURE:PartitionableSlot": _partitionable_slot,
    "FEATURE:StaticSlots": _static_slots,
    "FEATURE:GPUs": _gpus,
    "FEATURE:GPUsMonitor": _gpus_monitor,
    **{f"FEATURE:{mode}CronHook": template for mode, template in _CRON_JOBS.items()},
    **{
        f"FEATURE:{daemon}Cron{mode}": partial(template, f"{daemon.upper()}_CRON")
        for daemon in ("Startd", "Schedd")
        for mode, template in _CRON_JOBS.items()
    },
    "FEATURE:AssignAccountingGroup": _assign_accounting_group,
    "FEATURE:ScheddUsermapFile": _user_map,
    **_each("FEATURE", "Remote_Config Remote_Runtime_Config", _NO_BEARING),
    "SECURITY:With_Authentication": _fixed(_AUTHENTICATED),
    "SECURITY:Host_Based": _NO_BEARING,
    **_each("SECURITY", "Strong FIPS User_Based get_htcondor_idtokens", _fixed(_STRONG)),
    **_each("SECURITY", "Recommended Recommended_v9_0 Recommended_v24_0", _fixed(_STRONG)),
    **_each("STRICT", "True False Harsh", _NO_BEARING),
    **_each("POLICY", "OnlyRegisteredCheckpointDestinations", None),
    **_each("FEATURE", "TestingMode_Policy_Values UWCS_Desktop_Policy_Values Monitor ChildCollector", None),
    **_each("FEATURE", "SetJobAttrFromUsermap AssignProjectName DefaultCheckpointDestination", None),
    **_each("FEATURE", "KRB OAUTH ADSTASH GANGLIA LIBRARIAN HPC_ANNEX PelicanCache PelicanRetryPolicy", None),
    **_each("FEATURE", "CommonCloudAttributesAWS CommonCloudAttributesGoogle JobsHaveInstanceIDs", None),
    **_each("EXPERIMENTAL", "CollectorNode HAD HADSharedPort HADFixedPort HADReplication", None),
    **_each("UPGRADE", "Discard DiscardX DiscardIf DiscardIfX Discard_VMware", None),
}
"""Every template of HTCondor 25. `None` stands for one that is known by name, but is not applied."""

BY_KEY = {name.lower(): template for name, template in TEMPLATES.items()}
