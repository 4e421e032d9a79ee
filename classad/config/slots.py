"""The slot ads that a configuration gives an idle machine."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from itertools import islice

from classad.api.ad import ClassAd
from classad.config import defaults
from classad.config.lines import Line
from classad.config.macros import Macros, expression, integer, items
from classad.config.shares import STANDARD, Share, divide
from classad.errors import ClassAdParseError
from classad.syntax.nodes import Node
from classad.syntax.parser import parse

_RESOURCE_PREFIX = "machine_resource_"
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
    "Machine": "FULL_HOSTNAME",
    "FileSystemDomain": "FILESYSTEM_DOMAIN",
    "UidDomain": "UID_DOMAIN",
}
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


def slot_ads(macros: Macros) -> tuple[list[ClassAd], list[str]]:
    """The ads, and warnings about what they leave out or assume."""
    machine = _Machine(macros)
    shares = divide(macros, machine.totals)
    ads = [machine.slot(number, share, len(shares)) for number, share in enumerate(shares, 1)]
    return ads, list(dict.fromkeys(machine.warnings))


def published_job_attributes(macros: Macros) -> list[str]:
    """The attributes that a slot copies from the job it runs."""
    return _listed(macros, "STARTD_JOB_ATTRS", "STARTD_JOB_EXPRS")


def _listed(macros: Macros, *settings: str) -> list[str]:
    return [name for value in map(macros.get, settings) if value for name in items(value.text)]


class _Machine:
    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self.warnings: list[str] = []
        self.devices: dict[str, Iterator[str]] = {}
        memory = integer(macros, "MEMORY") or integer(macros, "DETECTED_MEMORY") or 0
        self.totals = {
            "Cpus": integer(macros, "NUM_CPUS") or 1,
            "Memory": memory - (integer(macros, "RESERVED_MEMORY") or 0),
            "Disk": integer(macros, "DISK") or 0,
        }
        self.set_for_some_slot = {key.partition("_")[2] for key in macros.defined if re.match(r"slot\d", key)}
        self.add_custom_resources()
        self.note_assumptions()

    def add_custom_resources(self) -> None:
        """`MACHINE_RESOURCE_name` is a quantity, or a list of the devices' names."""
        for key, macro in sorted(self.macros.defined.items()):
            name = macro.name[len(_RESOURCE_PREFIX) :]
            value = self.macros.get(key) if key.startswith(_RESOURCE_PREFIX) else None
            if value is None or name.lower() == "names":
                continue
            if name.lower().startswith("inventory_"):
                self.warnings.append(value.warning(f"{macro.name} is not run, so that resource is missing"))
            elif not (name.isascii() and name.isidentifier()) or name.title() in STANDARD:
                raise value.error(f'"{name}" cannot be the name of a resource')
            elif re.fullmatch(r"[-+*/()\d.\s]+", value.text) and len(items(value.text)) % 2:
                self.totals[name] = integer(self.macros, key) or 0
            else:
                self.totals[name] = len(items(value.text))
                self.devices[name] = iter(items(value.text))

    def note_assumptions(self) -> None:
        settings = {
            "{Cpus} CPUs (NUM_CPUS)": {"num_cpus", "detected_cpus"},
            "{Memory} MiB of memory (MEMORY)": {"memory", "detected_memory"},
        }
        unknown = [text for text, keys in settings.items() if not keys & self.macros.defined.keys()]
        if unknown:
            self.warnings.append(
                f"the machine is taken to have {' and '.join(unknown)}".format(**self.totals)
            )

    def slot(self, number: int, share: Share, count: int) -> ClassAd:
        now = time.localtime()
        ad = ClassAd(_IDLE)
        ad.update({name: value.text for name, macro in _HOST.items() if (value := self.macros.get(macro))})
        ad.update(
            Name=f"slot{number}@{self.startd_name(ad.get('Machine', ''))}",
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
            if value := self.macros.get(f"SLOT_TYPE_{share.type}_{macro}") or self.macros.get(macro):
                ad[name] = expression(macro, value)
        ad.update(self.advertised(number, share.type))
        return ad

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
        for name, devices in self.devices.items():
            if assigned := ",".join(islice(devices, share.amounts[name])):
                ad[f"Assigned{name}"] = assigned
        if share.partitionable:
            fits = [f"MY.{name} > 0 && TARGET.Request{name} <= MY.{name}" for name in STANDARD]
            fits += (
                f"(TARGET.Request{name} =?= undefined || MY.{name} >= TARGET.Request{name})"
                for name in custom
            )
            ad["PartitionableSlot"] = True
            ad["WithinResourceLimits"] = parse(f"({' && '.join(fits)})")
            ad["Requirements"] = parse("START && (WithinResourceLimits)")

    def advertised(self, number: int, type: int) -> Iterator[tuple[str, Node]]:
        """The macros that `STARTD_ATTRS` and its kin name. The startd passes over one that it cannot read."""
        lists = [
            prefix + name
            for prefix in ("SYSTEM_", "", f"SLOT_TYPE_{type}_", f"SLOT{number}_")
            for name in ("STARTD_ATTRS", "STARTD_EXPRS")
        ]
        for setting in lists:
            for name in _listed(self.macros, setting):
                value = self.macros.get(f"SLOT{number}_{name}") or self.macros.get(name)
                if value:
                    try:
                        yield name, expression(name, value)
                    except ClassAdParseError as error:
                        self.warnings.append(value.warning(f"{name} is not advertised: {error.message}"))
                elif not setting.startswith("SYSTEM_") and name.lower() not in self.set_for_some_slot:
                    cause = self.macros.raw(setting) or Line("")
                    self.warnings.append(cause.warning(f"{setting} lists {name}, which has no value"))
