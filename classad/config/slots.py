"""The slot ads that a configuration gives an idle machine."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from itertools import islice

from classad import limits
from classad.api.ad import ClassAd
from classad.config import defaults
from classad.config.shares import STANDARD, Share, divide
from classad.errors import ClassAdParseError
from classad.evaluation.evaluate import evaluate
from classad.macros.functions import truth
from classad.macros.lines import Concern, Line, Remark
from classad.macros.table import Macros, expression, integer, items
from classad.syntax.nodes import Attribute, List, Node
from classad.syntax.parser import parse

_RESOURCE_PREFIX = "machine_resource_"
_WORK_PER_ATTRIBUTE = 100
_POLICY = {  # attribute: macro
    "Start": "START",
    "Rank": "RANK",
    "SlotWeight": "SLOT_WEIGHT",
    "MaxJobRetirementTime": "MaxJobRetirementTime",
    "MachineMaxVacateTime": "MachineMaxVacateTime",
}
_HOST = {
    "Arch": "ARCH",
    "OpSys": "OPSYS",
    "OpSysAndVer": "OPSYSANDVER",
    "OpSysName": "OPSYSNAME",
    "OpSysShortName": "OPSYSSHORTNAME",
    "Machine": "FULL_HOSTNAME",
    "FileSystemDomain": "FILESYSTEM_DOMAIN",
    "UidDomain": "UID_DOMAIN",
}
_VERSIONS = ("OpSysVer", "OpSysMajorVer")
_IDLE = {
    "MyType": "Machine",
    "TargetType": "Job",
    "CondorVersion": f"$CondorVersion: {defaults.CONFIG['CONDOR_VERSION']} $",
    "State": "Unclaimed",
    "Activity": "Idle",
    "Rank": 0.0,
    "CurrentRank": 0.0,
    "MaxJobRetirementTime": 0,
    "LoadAvg": 0.0,
    "CondorLoadAvg": 0.0,
    "TotalLoadAvg": 0.0,
    "KeyboardIdle": 86400,
    "ConsoleIdle": 86400,
    "HasFileTransfer": True,
    "HasJobTransferPlugins": True,
    "HasIOProxy": True,
    "HasJobDeferral": True,
    "HasSelfCheckpointTransfers": True,
    "HasFileTransferPluginMethods": "data,file,ftp,http,https",
}


def slot_ads(macros: Macros) -> tuple[list[ClassAd], list[Remark]]:
    """The ads, and warnings about what they leave out or assume."""
    machine = _Machine(macros)
    shares = divide(macros, machine.totals, machine.discovered, machine.remarks)
    ads = [machine.slot(number, share, len(shares)) for number, share in enumerate(shares, 1)]
    _publish_to_each_other(ads, macros)
    return ads, list(dict.fromkeys(machine.remarks))


def published_job_attributes(macros: Macros) -> list[str]:
    """The attributes that a slot copies from the job it runs."""
    return listed(macros, "SYSTEM_STARTD_JOB_ATTRS", "STARTD_JOB_ATTRS", "STARTD_JOB_EXPRS")


def _publish_to_each_other(ads: list[ClassAd], macros: Macros) -> None:
    """`STARTD_SLOT_ATTRS = State` gives every slot a `slot1_State`, a `slot2_State` and so on."""
    names = listed(macros, "STARTD_SLOT_ATTRS")
    if len(names) * len(ads) ** 2 > limits.MAX_MACRO_WORK // _WORK_PER_ATTRIBUTE:
        raise (macros.raw("STARTD_SLOT_ATTRS") or Line("")).error("this gives the slots too many attributes")
    shared = ClassAd()
    for ad in ads:
        prefix = str(ad["Name"]).partition("@")[0]
        shared.update({f"{prefix}_{name}": ad.lookup(name) for name in names if name in ad})
    for ad in ads:
        ad.update(shared)


def listed(macros: Macros, *settings: str) -> list[str]:
    return [name for value in map(macros.get, settings) if value for name in items(value.text)]


class _Machine:
    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self.remarks: list[Remark] = []
        self.discovered = ["GPUs"]  # the resources that the startd counts by running a program
        self.devices: dict[str, Iterator[str]] = {}
        memory = integer(macros, "MEMORY") or integer(macros, "DETECTED_MEMORY") or 0
        self.totals = {
            "Cpus": integer(macros, "NUM_CPUS") or 1,
            "Memory": memory - (integer(macros, "RESERVED_MEMORY") or 0),
            "Disk": integer(macros, "DISK") or 0,
        }
        self.set_for_some_slot = {
            found[1] for key in macros.defined if (found := re.match(r"(?:slot_type_|[a-z]++)\d++_(.*)", key))
        }
        self.add_custom_resources()
        self.note_assumptions()

    def add_custom_resources(self) -> None:
        """`MACHINE_RESOURCE_name` is a quantity, or a list of the devices' names."""
        only = [name.lower() for name in listed(self.macros, "MACHINE_RESOURCE_NAMES")]
        for key, macro in sorted(self.macros.defined.items()):
            name = macro.name[len(_RESOURCE_PREFIX) :]
            value = self.macros.get(key) if key.startswith(_RESOURCE_PREFIX) else None
            if value is None or name.lower() == "names":
                continue
            if name.lower().startswith("inventory_"):
                self.discovered.append(name[len("inventory_") :])
                message = f"{macro.name} is not run, so slots have only as much as a slot type asks for"
                self.remarks.append(Remark(value, message, Concern.ASSUMED))
            elif only and name.lower() not in only:
                self.remarks.append(Remark(value, f"MACHINE_RESOURCE_NAMES leaves out {name}"))
            elif not (name.isascii() and name.isidentifier()) or name.title() in STANDARD:
                raise value.error(f'"{name}" cannot be the name of a resource')
            elif re.fullmatch(r"[-+*/()\d.\s]+", value.text) and len(items(value.text)) % 2:
                self.totals[name] = integer(self.macros, key) or 0
            else:
                offline = listed(self.macros, f"OFFLINE_{macro.name}")
                devices = [device for device in items(value.text) if device not in offline]
                self.totals[name], self.devices[name] = len(devices), iter(devices)

    def note_assumptions(self) -> None:
        settings = {
            "{Cpus} CPUs (NUM_CPUS)": {"num_cpus", "detected_cpus"},
            "{Memory} MiB of memory (MEMORY)": {"memory", "detected_memory"},
        }
        unknown = [text for text, keys in settings.items() if not keys & self.macros.defined.keys()]
        if unknown:
            message = f"the machine is taken to have {' and '.join(unknown)}".format(**self.totals)
            self.remarks.append(Remark(Line(""), message, Concern.ASSUMED))

    def slot(self, number: int, share: Share, count: int) -> ClassAd:
        now = time.localtime()
        ad = ClassAd(_IDLE)
        ad.update({name: value.text for name, macro in _HOST.items() if (value := self.macros.get(macro))})
        ad.update({name: version for name in _VERSIONS if (version := integer(self.macros, name))})
        settings = (f"SLOT_TYPE_{share.type}_NAME_PREFIX", "STARTD_RESOURCE_PREFIX")
        label = f"{next(iter(listed(self.macros, *settings)), 'slot')}{number}"
        ad.update(
            Name=f"{label}@{self.startd_name(ad.get('Machine', ''))}",
            SlotID=number,
            SlotTypeID=share.type,
            SlotType="Partitionable" if share.partitionable else "Static",
            TotalSlots=count,
            ClockMin=now.tm_hour * 60 + now.tm_min,
            ClockDay=(now.tm_wday + 1) % 7,
            Requirements=parse("START"),
        )
        self.add_resources(ad, share)
        for name, macro in _POLICY.items():
            if value := self.setting(share.type, macro):
                ad[name] = expression(macro, value)
        ad.update(self.advertised(label, share.type))
        is_owner = self.macros.get("IS_OWNER")
        if is_owner and evaluate(expression("IS_OWNER", is_owner), ad.entries) is True:
            ad["State"] = "Owner"
        return ad

    def setting(self, type: int, name: str) -> Line | None:
        return self.macros.get(f"SLOT_TYPE_{type}_{name}") or self.macros.get(name)

    def startd_name(self, host: str) -> str:
        name = self.macros.get("STARTD_NAME")
        if name is None:
            return host
        return name.text if "@" in name.text else f"{name.text}@{host}"

    def add_resources(self, ad: ClassAd, share: Share) -> None:
        custom = [name for name in self.totals if name not in STANDARD]
        ad["MachineResources"] = " ".join([*STANDARD, "Swap", *custom])
        for name, amount in share.amounts.items():
            ad.update({name: amount, f"TotalSlot{name}": amount, f"Total{name}": self.totals[name]})
        ad["TotalCpus"] = float(self.totals["Cpus"])
        for name, devices in self.devices.items():
            assigned = list(islice(devices, share.amounts[name]))
            ad[f"Available{name}"] = List(
                tuple(Attribute(re.sub(r"\W", "_", f"{name}_{one}")) for one in assigned)
            )
            if assigned:
                ad[f"Assigned{name}"] = ",".join(assigned)
        if share.partitionable:
            self.add_limits(ad, share.type, custom)

    def add_limits(self, ad: ClassAd, type: int, custom: list[str]) -> None:
        """A partitionable slot takes only a job whose requests, or what its policy makes of them, fit."""
        policy = self.setting(type, "CONSUMPTION_POLICY")
        if policy and truth(policy.text.strip()):
            for name in self.totals:
                asked = Line(f"ifthenelse(target.Request{name} =?= undefined, 0, target.Request{name})")
                macro = f"CONSUMPTION_{name}"
                ad[f"Consumption{name}"] = expression(macro, self.setting(type, macro) or asked)
            fits = [f"MY.Consumption{name} <= MY.{name}" for name in self.totals]
        else:
            fits = [f"MY.{name} > 0 && TARGET.Request{name} <= MY.{name}" for name in STANDARD]
            fits += (
                f"(TARGET.Request{name} =?= undefined || MY.{name} >= TARGET.Request{name})"
                for name in custom
            )
        ad["PartitionableSlot"] = True
        ad["WithinResourceLimits"] = parse(f"({' && '.join(fits)})")
        ad["Requirements"] = parse("START && (WithinResourceLimits)")

    def advertised(self, label: str, type: int) -> Iterator[tuple[str, Node]]:
        """The macros that `STARTD_ATTRS` and its kin name. The startd passes over one that it cannot read."""
        lists = [
            prefix + name
            for prefix in ("SYSTEM_", "", f"SLOT_TYPE_{type}_", f"{label.upper()}_")
            for name in ("STARTD_ATTRS", "STARTD_EXPRS")
        ]
        for setting in lists:
            for name in listed(self.macros, setting):
                prefixes = (f"{label}_", f"SLOT_TYPE_{type}_", "")
                value = next(filter(None, (self.macros.get(prefix + name) for prefix in prefixes)), None)
                if value:
                    try:
                        yield name, expression(name, value)
                    except ClassAdParseError as error:
                        self.remarks.append(Remark(value, f"{name} is not advertised: {error.message}"))
                elif not setting.startswith("SYSTEM_") and name.lower() not in self.set_for_some_slot:
                    cause = self.macros.raw(setting) or Line("")
                    message = f"{setting} lists {name}, which has no value"
                    self.remarks.append(Remark(cause, message, Concern.SKIPPED))
