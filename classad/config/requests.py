"""The `request_` commands, and the properties that a job asks of its GPUs."""

from __future__ import annotations

import re

from classad.config.draft import KIB, MIB, Draft
from classad.config.lines import Line
from classad.config.macros import expression
from classad.config.requirements import names_asked_of_the_slot
from classad.syntax.nodes import PRECEDENCE, Entries
from classad.syntax.unparse import precedence

_STANDARD = {"Cpus": None, "Memory": MIB, "Disk": KIB, "GPUs": None}  # with their units
_CUSTOM = re.compile(r"(?ai)request_(?!(?:cpus?|gpus?|memory|disk)$)(\w{2,})")
_GPU_PROPERTIES = (  # command, job attribute, test
    ("gpus_minimum_capability", "GPUsMinCapability", "Capability >="),
    ("gpus_maximum_capability", "GPUsMaxCapability", "Capability <="),
    ("gpus_minimum_memory", "GPUsMinMemory", "GlobalMemoryMb >="),
    ("gpus_minimum_runtime", "GPUsMinRuntime", "MaxSupportedVersion >="),
)


def apply_requests(job: Draft, cluster: Entries) -> None:
    """`cluster` is the first job of the cluster, whose requests stand in for those that are empty here."""
    job.entries |= {key: entry for key, entry in cluster.items() if key.startswith("request")}
    for resource, unit in _STANDARD.items():
        name = "Request" + resource
        value = job.command("request_" + resource, name)
        if value is None and name not in job and job.is_matched_by_htcondor:
            value = job.setting("JOB_DEFAULT_" + name)
        if value is None or value.text.lower() == "undefined":
            continue
        if unit:
            job.set_size(name, value, unit)
        else:
            job.set_expression(name, value)
    for macro in job.commands.defined.values():
        if custom := _CUSTOM.fullmatch(macro.name):
            job.set_expression("Request" + custom[1], job.command(macro.name))
    if version := job.command("cuda_version"):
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
        value = job.command(command)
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
