"""What the names of resources, queues and parallel environments usually mean.

Sites choose these names freely, so all of this is a guess. It is for use where no dump says better.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from sgeexpr.conditions.demands import Demands
from sgeexpr.conditions.resources import ResourceCondition
from sgeexpr.model import AllocationRule, Complex, Type
from sgeexpr.model.stock import STOCK


class Kind(StrEnum):
    """What a resource stands for."""

    MEMORY = "memory"
    DISK = "disk space"
    CORES = "a number of cores"
    GPUS = "a number of GPUs"
    GPU_MODEL = "the model of a GPU"
    GPU_MEMORY = "the memory of a GPU"
    GPU_CAPABILITY = "the least compute capability of a GPU"
    RUN_TIME = "a limit on the run time"
    LICENCE = "a licence"
    WHOLE_HOST = "exclusive use of a host"
    BUNDLE = "a node, or a share of one"


class Meaning(NamedTuple):
    """The usual meaning of a resource."""

    kind: Kind
    per: str = "job"  # or "slot", if the amount is multiplied by the job's slots, or "host" for whole nodes
    unit: int = 1  # the bytes that 1 stands for, where the name has a unit, as mem_gb has


# Memory that Grid Engine enforces as a limit on the job's processes. It only books any other.
MEMORY_LIMITS = ("h_vmem", "h_rss", "h_data", "s_vmem", "s_rss", "s_data")

_STOCK = {
    **dict.fromkeys((*MEMORY_LIMITS, "mem_free", "virtual_free"), Meaning(Kind.MEMORY, "slot")),
    **dict.fromkeys(("h_rt", "s_rt"), Meaning(Kind.RUN_TIME)),
}
_MODEL = (
    r"[abhlpv][1-3]00|g[bh][23]00|a(?:10|16|30|40|[2-6][05]00)|k[248]0|p40?|t4|l40?s?|mi[1-3][05]0x?"
    r"|(?:rtx|gtx)[_-]?a?\d{3,4}(?:ti)?|[1-5]0[6-9]0ti|titan[a-z]*"
)
_GPU_MODEL = re.compile(rf"(?<![a-z0-9])(?:gpu|tesla)?({_MODEL})(?![a-z0-9])")
_GPU_NODE = r"rt_[ah]?f|f_node|node_f"
_GPU_WORD = re.compile(rf"gpu|cuda|nvidia|tesla|volta|ampere|^({_GPU_NODE})$")
_GPU_MEMORY = re.compile(r"(gpu|cuda)_?(v?mem|v?ram)|^(vram|gram|gmem)")
_MEMORY = re.compile(r"mem|rss|(?<!prog)ram|virtual|^m(free|res)$|^[hs]_data$")
_OF_WHOLE_JOB = re.compile(r"^mres$|tot|job|node")
_DISK = re.compile(r"scratch|tmp|temp|disk|ssd|nvme|^[a-z]?scr$")
_UNIT = re.compile(r"_?([kmgt])i?b$")
_BUNDLE = r"rt_[a-z]{1,2}([._]\w+)?|[fhqo]_node|node_[fhqo]|[sq]_gpu|q_core|cpu_\d+|gpu_[1h]"
_COUNTS = {
    Kind.WHOLE_HOST: r"excl(usive)?",
    Kind.GPUS: r"(n|nv|num_?|nvidia_|h_)?gpus?([_-]cards?|_count|_num)?",
    Kind.GPU_CAPABILITY: r"(gpu|cuda)_(c|cc|cap\w*)|(gpu_)?compute_cap\w*",
    Kind.CORES: r"(n|num_?)?(cores|cpus|threads)|n(cpu|core|procs?|p)",
    Kind.RUN_TIME: r"(h_|max_?)?(wall|run)?_?time|wallclock|rt",
    Kind.BUNDLE: _BUNDLE,
    Kind.LICENCE: r".*licen[cs]e.*|(.*_)?lic(_.*)?|matlab|abaqus|ansys|comsol|fluent|idl|mathematica|stata",
}
_TEXTS = {Kind.GPU_MODEL: r"(gpu|cuda)s?_?(type|model|name|card|product)?"}

_ONE_HOST = re.compile(r"one_?(node|host)|single|pe_slots")
_SLOTS_PER_HOST = re.compile(r"(\d{1,4})[_-]?(?:way|ppn|(?:tasks_|cores_)?per[_-]?(?:node|host))")
_SHARED_MEMORY = re.compile(
    r"smp|openmp|thread|shm|shared|serial|multicore|mcore|local"
    r"|(?<![a-z])(omp|n?cores?|n?cpus?|gpus?|make|def_slot)(?![a-z])"
)


def meaning_of(complex: Complex) -> Meaning | None:
    """What a resource usually stands for, going by its name and type, or None if nothing is usual.

    >>> meaning_of(Complex("mres", "mres", Type.MEMORY))
    Meaning(kind=<Kind.MEMORY: 'memory'>, per='job', unit=1)
    """
    name = complex.name.lower()
    if complex.type.is_text:
        return _first_match(_TEXTS, name)
    if complex.is_consumable and name in ("mem_total", "virtual_total"):  # some sites book these
        return Meaning(Kind.MEMORY, "slot")
    if name in _STOCK or ((stock := STOCK.get(name)) and stock.name == name):
        return _STOCK.get(name)
    if re.fullmatch(rf"nodes?|{_GPU_NODE}", name):
        return Meaning(Kind.BUNDLE, "host")
    unit = _UNIT.search(name) if complex.type is not Type.MEMORY else None
    factor = 1024 ** ("kmgt".index(unit[1]) + 1) if unit else 1
    if _GPU_MEMORY.search(name):
        return Meaning(Kind.GPU_MEMORY, unit=factor)
    if complex.type is not Type.MEMORY and not unit:
        return _first_match(_COUNTS, name) or (Meaning(Kind.GPUS) if gpu_model_in(name) else None)
    if _DISK.search(name):
        return Meaning(Kind.DISK, unit=factor)
    if _MEMORY.search(name) and "swap" not in name:
        return Meaning(Kind.MEMORY, "job" if _OF_WHOLE_JOB.search(name) else "slot", factor)
    return None


def meaning_in(demands: Demands, condition: ResourceCondition) -> Meaning | None:
    """What one of a job's requests usually stands for. For a few names, the rest of the job decides."""
    name = condition.complex.name
    # Sites that book free memory, and have no parallel environment, book cores as num_proc.
    books_memory = not demands.requested.keys().isdisjoint(("virtual_free", "mem_free"))
    if name == "num_proc" and books_memory and not demands.request.pe:
        return Meaning(Kind.CORES)
    if name == "cuda" and condition.value in range(1, 9):  # a greater number is a version
        return Meaning(Kind.GPUS)
    return meaning_of(condition.complex)


def _first_match(patterns: dict[Kind, str], name: str) -> Meaning | None:
    return next((Meaning(kind) for kind, pattern in patterns.items() if re.fullmatch(pattern, name)), None)


def gpu_model_in(name: str) -> str | None:
    """The model of GPU that a name mentions, such as "v100" in "coproc_v100"."""
    found = _GPU_MODEL.search(name.lower())
    return found[1] if found else None


def suggests_gpus(name: str) -> bool:
    """Whether a queue, host group or parallel environment is named after GPUs."""
    name = name.lower()
    return bool(_GPU_WORD.search(name) or gpu_model_in(name)) and not re.search(r"non?[_-]?gpu", name)


def usual_allocation_rule(pe: str) -> str:
    """The allocation rule that a parallel environment of this name usually has."""
    name = pe.lower()
    if found := _SLOTS_PER_HOST.search(name):
        return str(int(found[1]) or 1)
    is_one_host = _ONE_HOST.search(name) or (_SHARED_MEMORY.search(name) and "mpi" not in name)
    return AllocationRule.PE_SLOTS if is_one_host else AllocationRule.FILL_UP
