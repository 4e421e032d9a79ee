"""What a tool that writes requests needs to know of a site: how it asks for cores and memory."""

from typing import NamedTuple

from sgeexpr.matching.index import Index
from sgeexpr.model import Complex, Consumable, Type

_CHARGED_PER = {Consumable.PER_SLOT: "slot", Consumable.PER_JOB: "job", Consumable.PER_HOST: "host"}
_MEMORY_WORDS = ("mem", "rss", "ram", "virtual", "h_data", "s_data")
_NOT_MEMORY_WORDS = ("gpu", "cuda", "vram", "swap")


class BookedMemory(NamedTuple):
    name: str
    per: str  # "slot" (divide the job's memory by its slots), "job" or "host"
    instances: int  # how many have a capacity for it


def single_host_pes(index: Index) -> list[str]:
    def instances(name: str) -> int:
        return index.queues.where(lambda queue: name in queue.pes).bit_count()

    pes = index.configuration.pes.values()
    names = [pe.name for pe in pes if pe.on_one_host and instances(pe.name)]
    return sorted(names, key=lambda name: (-instances(name), name))


def booked_memory(index: Index) -> list[BookedMemory]:
    found = []
    for complex in index.configuration.complexes:
        bookable = complex.is_consumable and complex.is_requestable
        if bookable and is_memory(complex):
            mask = index.booking(complex)
            if mask:
                found.append(BookedMemory(complex.name, _CHARGED_PER[complex.consumable], mask.bit_count()))
    return sorted(found, key=lambda memory: (-memory.instances, memory.name))


def is_memory(complex: Complex) -> bool:
    """Whether a complex stands for a job's main memory."""
    return complex.type is Type.MEMORY and is_memory_name(complex.name)


def is_memory_name(name: str) -> bool:
    """Scratch space has the type MEMORY too, so only the name tells."""
    name = name.lower()
    return any(word in name for word in _MEMORY_WORDS) and not any(word in name for word in _NOT_MEMORY_WORDS)
