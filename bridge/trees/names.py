"""The attributes that carry Grid Engine's notions, and the rule by which its names become attributes."""

import re
from collections.abc import Iterable

# Of a queue instance, or of a host and the ads of its queues.
QUEUE, HOST, HOST_GROUPS = "SgeQueue", "SgeHost", "SgeHostGroups"
PES, CHECKPOINTS, QUEUES = "SgePEs", "SgeCheckpoints", "SgeQueues"
MAX_SECONDS, MAX_MEMORY, SEQ_NO = "SgeMaxSeconds", "SgeMaxMemory", "SgeSeqNo"
# Of a job.
MEMORY_LIMIT = "SgeMemoryLimit"
OWNER, UNIX_GROUPS, PROJECT = "Owner", "SgeUnixGroups", "SgeProject"
PE, SLOTS, INTERACTIVE, CHECKPOINT = "SgePE", "SgeSlots", "SgeInteractive", "SgeCheckpoint"
WANTED, HAS_WANTED, QUOTAS_MET = "SgeWanted", "SgeHasWanted", "SgeQuotasMet"

PREFIX = "Sge_"  # of the attributes that hold complexes in a pool
_RESERVED = frozenset(
    ("true", "false", "undefined", "error", "is", "isnt", "parent", "my", "target", "self", "other"),
) | {"root", "toplevel", "currenttime", "name", "requirements", "rank", "mytype", "targettype", "owner"}


def identifiers(names: Iterable[str]) -> dict[str, str]:
    """For each name, letters, digits and single underscores; no two differ in case alone."""
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=lambda name: (identifier(name).lower() != name, name)):
        candidate, count = identifier(name), 1
        while candidate.lower() in taken:
            count += 1
            candidate = f"{identifier(name)}_{count}"
        chosen[name] = candidate
        taken.add(candidate.lower())
    return chosen


def identifier(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_") or "x"


def unprefixed(stem: str) -> str:
    """An identifier as an attribute of a queue ad: as it is, unless it would be taken for something else."""
    is_taken = stem.lower() in _RESERVED or stem.lower().startswith("sge") or stem[0].isdigit()
    return PREFIX + stem if is_taken else stem


def of_level(attribute: str, level: int) -> str:
    """Where levels offer different values, each has an attribute. They count from 0."""
    return f"{attribute}__{level + 1}" if level else attribute


def of_varying(attribute: str) -> str:
    """The attribute that is true where a load value has no order, and so may come to meet any request."""
    return f"{attribute}__varies"


def of_request(stem: str) -> str:
    """The job's attribute that says how much of a complex it asks for, or just that it does."""
    return f"SgeRequest_{stem}"
