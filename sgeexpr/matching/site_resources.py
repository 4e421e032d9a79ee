"""How a site asks for cores, memory, GPUs and time: its parallel environments, and what it books."""

from typing import NamedTuple

from sgeexpr.conditions.conventions import MEMORY_LIMITS, Kind, meaning_of
from sgeexpr.matching.index import Index
from sgeexpr.model import Complex, Configuration, Consumable, Fact, Type

HOW_BOOKED = {
    "slot": "is booked for each slot, so divide what the job needs in all by its slots",
    "job": "is booked once for the whole job, and not for each slot",
    "host": "is booked once on each host of the job, and not for each slot",
}
NO_MEMORY_BOOKED = "a request for memory reserves nothing on this cluster"
_CHARGED_PER = {Consumable.PER_SLOT: "slot", Consumable.PER_JOB: "job", Consumable.PER_HOST: "host"}


class BookedMemory(NamedTuple):
    """A resource for memory that the scheduler books."""

    name: str
    per: str
    """This is "slot" if the job's memory must be divided by its slots, and otherwise "job" or "host"."""
    instances: int
    """How many queue instances have a capacity for it."""


def charged_per(complex: Complex, configuration: Configuration | None) -> str:
    """Whether a requested amount holds for each "slot", for the "job" or for each "host"."""
    if configuration is None or Fact.COMPLEXES in configuration.missing:
        meaning = meaning_of(complex)
        return meaning.per if meaning else "job"
    # A host multiplies a limit on memory by the job's slots there, though the scheduler books nothing.
    return _CHARGED_PER.get(complex.consumable, "slot" if complex.name in MEMORY_LIMITS else "job")


def named_for(configuration: Configuration, kind: Kind) -> list[Complex]:
    """The resources whose names suggest a kind, whether or not the dump shows a host that offers them."""
    return [each for each in configuration.complexes if (found := meaning_of(each)) and found.kind is kind]


def of_kind(index: Index, kind: Kind) -> list[Complex]:
    """The requestable resources of a kind that some instance offers, the most widely booked first."""
    named = (each for each in named_for(index.configuration, kind) if each.is_requestable)
    return sorted(
        filter(index.defining, named), key=lambda each: (-index.booking(each).bit_count(), each.name)
    )


def single_host_pes(index: Index) -> list[str]:
    def instances(name: str) -> int:
        return index.queues.where(lambda queue: name in queue.pes).bit_count()

    pes = index.configuration.pes.values()
    names = [pe.name for pe in pes if pe.on_one_host and instances(pe.name)]
    return sorted(names, key=lambda name: (-instances(name), name))


def booked_memory(index: Index) -> list[BookedMemory]:
    return [
        BookedMemory(complex.name, _CHARGED_PER[complex.consumable], mask.bit_count())
        for complex in of_kind(index, Kind.MEMORY)
        if complex.type is Type.MEMORY and (mask := index.booking(complex))
    ]


def is_memory(complex: Complex) -> bool:
    """Whether a complex stands for a job's main memory. Scratch space has the same type."""
    meaning = meaning_of(complex)
    return complex.type is Type.MEMORY and meaning is not None and meaning.kind is Kind.MEMORY
