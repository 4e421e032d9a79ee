"""The clauses that `condor_submit` adds to a job's requirements, unless they already cover the matter."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterator
from functools import lru_cache

from classad.config.draft import Draft
from classad.config.lines import Line
from classad.config.macros import expression
from classad.syntax.nodes import Attribute, Node, Select, walk
from classad.syntax.unparse import quote

_SYSTEM_NAMES = frozenset(
    {"opsys", "opsysandver", "opsysname", "opsysshortname", "opsyslongname", "opsyslegacy"}
)
_CONTAINER_KINDS = {
    "WantDockerImage": "HasDockerURL",
    "WantSIF": "HasSIF",
    "WantSandboxImage": "HasSandboxImage",
}
_SHARED_FILES = "(TARGET.FileSystemDomain == MY.FileSystemDomain)"
_DEFERRAL_WINDOW = (
    "(((time() + ScheddInterval) >= (DeferralTime - DeferralPrepTime))"
    " && (time() < (DeferralTime + DeferralWindow)))"
)
_URL_SCHEME = re.compile(r"(?:^|[,=])\s*+([A-Za-z][\w+.-]*+)://")


class Universe(enum.IntEnum):
    VANILLA = 5
    SCHEDULER = 7
    GRID = 9
    JAVA = 10
    PARALLEL = 11
    LOCAL = 12

    @property
    def runs_on_a_slot(self) -> bool:
        return self in (Universe.VANILLA, Universe.JAVA, Universe.PARALLEL)


def names_asked_of_the_slot(tree: Node) -> frozenset[str]:
    """The names in an expression, in lower case. To `condor_submit` even `MY.Arch` is one."""
    names = set()
    for node in walk(tree):
        match node:
            case Attribute(name):
                names.add(name.lower())
            case Select(Attribute(side), name) if side.lower() in ("target", "other", "my"):
                names.add(name.lower())
    return frozenset(names)


def apply_requirements(job: Draft, universe: Universe, extra: Line | None) -> None:
    """`extra` is one more condition of the user's own."""
    specific = ["APPEND_REQ_VANILLA"] if universe is Universe.VANILLA else []
    appended = job.setting(*specific, "APPEND_REQUIREMENTS")
    own = [value for value in (job.command("requirements"), extra, appended) if value]
    asked = frozenset().union(*map(_names_in, own))
    clauses = [f"({value.text})" for value in own]
    clauses += _platform(job, universe, asked)
    clauses += _resources(job, asked)
    if job.value("EncryptExecuteDirectory") and "hasencryptexecutedirectory" not in asked:
        clauses.append("TARGET.HasEncryptExecuteDirectory")
    if universe.runs_on_a_slot:
        clauses += _file_access(job, asked)
    if job.value("WantFTOnCheckpoint") and "hasselfcheckpointtransfers" not in asked:
        clauses.append("TARGET.HasSelfCheckpointTransfers")
    if "DeferralWindow" in job and "ScheddInterval" in job:
        clauses += ["TARGET.HasJobDeferral"] * (universe is not Universe.LOCAL) + [_DEFERRAL_WINDOW]
    job.set_expression("Requirements", job.queue._replace(text=" && ".join(clauses) or "true"))


@lru_cache(maxsize=16)
def _names_in(value: Line) -> frozenset[str]:
    return names_asked_of_the_slot(expression("requirements", value))


def _platform(job: Draft, universe: Universe, asked: frozenset[str]) -> Iterator[str]:
    def same(attribute: str) -> str:
        value = job.setting(attribute)
        return f"(TARGET.{attribute} == {quote(value.text if value else '', old=True)})"

    if universe is Universe.JAVA:
        yield "TARGET.HasJava"
        return
    if "arch" not in asked:
        yield same("Arch")
    if job.value("WantDocker"):
        yield "TARGET.HasDocker"
    elif job.value("WantContainer"):
        yield "TARGET.HasContainer"
        yield from (f"TARGET.{ability}" for wish, ability in _CONTAINER_KINDS.items() if job.value(wish))
    elif not asked & _SYSTEM_NAMES:
        yield same("OpSys")


def _resources(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    def more_than(floor: int, resource: str) -> bool:
        amount = job.value("Request" + resource)
        return amount > floor if isinstance(amount, int | float) else "Request" + resource in job

    for resource in ("Disk", "Memory"):
        if more_than(int(resource.lower() in asked), resource):
            yield f"(TARGET.{resource} >= Request{resource})"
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


def _file_access(job: Draft, asked: frozenset[str]) -> Iterator[str]:
    mode = job.value("ShouldTransferFiles")
    checks_domain = "filesystemdomain" in asked
    if mode == "NO":
        yield from [] if checks_domain else [_SHARED_FILES]
        return
    needs = [] if "hasfiletransferpluginmethods" in asked else _plugins(job)
    if "hasfiletransfer" in asked:
        yield from needs
    elif mode == "YES" or checks_domain:
        yield f"({' && '.join(['TARGET.HasFileTransfer', *needs])})"
    else:
        yield f"({_SHARED_FILES} || ({' && '.join(['TARGET.HasFileTransfer', *needs])}))"


def _plugins(job: Draft) -> list[str]:
    places = (
        job.value(name) or "" for name in ("TransferInput", "OutputDestination", "TransferOutputRemaps")
    )
    schemes = {scheme for place in places for scheme in _URL_SCHEME.findall(str(place))}
    return [f'stringListIMember("{name}",TARGET.HasFileTransferPluginMethods)' for name in sorted(schemes)]
