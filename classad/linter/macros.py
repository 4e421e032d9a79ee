"""Checks of the names in a submit file: misspelt commands, and macros that are unused or undefined."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from classad.linter import attributes, codes
from classad.linter.commands import SHELL_VARIABLES
from classad.linter.places import did_you_mean
from classad.submit import vocabulary
from sgeexpr.common.diagnostics import Diagnostic

if TYPE_CHECKING:
    from classad.linter.submit import SubmitLinter

_FROM_DAGMAN = re.compile(
    r"(?i)job|retry|max_retries|dag_status|failed_count|dagmanjobid|dag_parent_names|node_name"
)
_NUMBERS_OF_A_JOB = ("Process", "Cluster", "ProcId", "ClusterId")
_GUESSED_MACROS = {
    **dict.fromkeys(["proc", "processid", "proc_id", "process_id"], "Process"),
    "cluster_id": "Cluster",
}
_SECONDS = {"MINUTE": 60, "HOUR": 3600}
_RESOURCES = ("cpus", "gpus", "memory", "disk")
_MEANT = {
    **dict.fromkeys(["request_gpu_memory", "request_gpus_memory"], "gpus_minimum_memory"),
    **dict.fromkeys(["request_cores", "request_threads"], "request_cpus"),
    **dict.fromkeys(["request_ram", "memory_request"], "request_memory"),
    "initial_directory": "initialdir",
    "max_retry": "max_retries",
    "transfer_files": "should_transfer_files",
    "when_to_transfer_files": "when_to_transfer_output",
    "should_transfer_output": "should_transfer_files",
}
_SHORT_NAME = 6  # `type` is rather like `vm_type`, but is more likely to be meant


def meant_command(name: str, file: SubmitLinter) -> str | None:
    """The command that this name is a mistake for."""
    key = name.lower()
    if custom := vocabulary.CUSTOM_REQUEST.fullmatch(key):
        is_offered = file.slots and custom[1] in file.slots.names
        if is_offered or re.fullmatch(r".pus|..+(pus|memory|disk)", custom[1]):  # TPUs, GPUMemory
            return None
        resource = attributes.nearest(custom[1], _RESOURCES, 0.65)
        return _MEANT.get(key) or (resource and "request_" + resource)
    if key.startswith("my.request_") and key[3:] in vocabulary.COMMANDS:
        return key[3:]
    if key in _RESOURCES and file.is_complete:  # a file that was not read might use it as a macro
        return "request_" + key
    if file.is_setting(key):
        return None
    close = attributes.nearest if len(key) > _SHORT_NAME else attributes.misspelt
    return _MEANT.get(key) or close(key, vocabulary.COMMANDS)


def unused(file: SubmitLinter) -> Iterator[Diagnostic]:
    """Report the assignments that no job uses: misspelt commands, and macros that nothing expands."""
    mentioned = set(map(str.lower, re.findall(r"(?i)(?:\$\w*\(|,|\bdefined\s)\s*([\w.]+)", file.places.text)))
    reported = {finding.span.text.lower() for finding in file.found if finding.span}
    for key, (name, value) in file.macros.defined.items():
        if key in mentioned or not value.number:
            continue
        span = file.places.name(value)
        if meant := meant_command(name, file):
            message = f"{name} is not a submit command, so the line has no effect"
            if key.startswith("my."):
                message = f'with "+", {meant} sets an attribute that HTCondor does not read'
            elif file.is_setting(name):
                message = f"{name} asks for a resource that no slot is likely to have"
            yield codes.MISSPELT_COMMAND(message, span, did_you_mean(span, meant))
        elif key in file.macros.used or key in reported or not (why := file.why_unused(key)):
            continue
        elif file.is_setting(name):
            if file.jobs and key not in file.latest:
                yield codes.MISREAD(f"{name} has no effect{why}", span)
        elif file.is_complete:
            message = f"{name} is not a submit command, and no line uses it as a macro"
            is_like_an_attribute = name[0].isupper() or value.text.startswith('"')
            advice = f'for a job attribute, write "+{name}"' if is_like_an_attribute else None
            yield codes.UNUSED_MACRO(message, span, advice)


def undefined(file: SubmitLinter) -> Iterator[Diagnostic]:
    """Report the macros that the file uses, and that neither it nor a DAG beside it defines."""
    if not file.is_complete:
        return
    lines = [macro.value for macro in file.assignments]
    names = [macro.name for macro in file.assignments if not file.is_setting(macro.name)]
    for queue in file.queues:
        lines.append(queue.statement._replace(text=file.places.statement(queue.statement).text))
        names += queue.names
    for name, span in file.undefined_macros(lines):
        if _FROM_DAGMAN.fullmatch(name) or _is_set_by_a_dag(name, file.folder):
            continue
        message = f"$({name}) is not defined, so it expands to nothing"
        if meant := _GUESSED_MACROS.get(name.lower()) or attributes.misspelt(
            name, [*names, *_NUMBERS_OF_A_JOB]
        ):
            yield codes.UNDEFINED_MACRO(message, span, did_you_mean(span, f"$({meant})"))
        elif advice := _defined_elsewhere(name):
            yield codes.UNDEFINED_MACRO(message, span, advice)
        else:
            yield codes.MACRO_FROM_OUTSIDE(f"{message}, unless the command line or a DAG sets it", span)


def _defined_elsewhere(name: str) -> str | None:
    """Advice for a name that a shell or the configuration would know."""
    if name == "pwd":
        return "no shell runs it: write $ENV(PWD)"
    if SHELL_VARIABLES.fullmatch(name):
        return f"for the environment variable, write $ENV({name})"
    seconds = _SECONDS.get(name.upper())
    return f"only the configuration defines it: write {seconds}" if seconds else None


def _is_set_by_a_dag(name: str, folder: Path) -> bool:
    setting = re.compile(rb"(?im)^\s*VARS\s.*\b%b\s*=" % re.escape(name).encode())
    with suppress(OSError):
        return any(setting.search(dag.read_bytes()) for dag in folder.glob("*.dag") if dag.is_file())
    return False
