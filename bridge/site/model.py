"""What a site file can say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bridge.trees.names import PREFIX
from classad.syntax.nodes import Node
from sgeexpr.common.diagnostics import Source
from sgeexpr.model import Complex
from sgeexpr.surface import HostNaming

VERSION = 1

Platform = tuple[str, str]  # Arch and OpSys


class Use(StrEnum):
    """What a request for a resource becomes."""

    MEMORY = "memory"
    DISK = "disk"
    CORES = "cores"
    GPUS = "gpus"
    GPU_MODEL = "gpu_model"
    GPU_MEMORY = "gpu_memory"
    GPU_CAPABILITY = "gpu_capability"
    BUNDLE = "bundle"
    MACHINE_RESOURCE = "machine_resource"
    CONCURRENCY_LIMIT = "concurrency_limit"
    RUN_TIME = "run_time"
    WHOLE_HOST = "whole_host"
    PLATFORM = "platform"
    ATTRIBUTE = "attribute"
    IGNORE = "ignore"

    @property
    def is_named(self) -> bool:
        return self in (Use.MACHINE_RESOURCE, Use.CONCURRENCY_LIMIT)

    @property
    def is_booked(self) -> bool:
        return self.is_named or self in (Use.MEMORY, Use.DISK, Use.CORES, Use.GPUS, Use.BUNDLE)

    @property
    def is_amount(self) -> bool:
        return self.is_booked or self in (Use.RUN_TIME, Use.WHOLE_HOST)

    @property
    def describes_gpus(self) -> bool:
        return self in (Use.GPU_MODEL, Use.GPU_MEMORY, Use.GPU_CAPABILITY)


BUNDLE_PARTS = (Use.CORES, Use.MEMORY, Use.GPUS, Use.DISK)


@dataclass(frozen=True)
class Resource:
    """What the site file says of one complex. A field that is empty takes its default."""

    to: Use
    attribute: str = ""  # of the slot: what a request is tested against
    name: str = ""  # of the machine resource or concurrency limit
    per: str = ""  # "slot", "host" or "job"
    unit: float = 1  # the bytes or seconds that 1 in a request stands for
    pool_unit: float = 0  # how much of a request 1 in the pool stands for
    values: Mapping[str, str | int] = field(default_factory=dict)  # the attribute's, by Grid Engine's texts
    bundle: Mapping[Use, float] = field(default_factory=dict)  # cores, GPUs, and bytes of memory and disk
    # What a cluster's dump would show, for a translation that has none.
    complex: Complex | None = None
    levels: int = 1
    in_queues: bool = False
    source: Source | None = field(default=None, compare=False, repr=False)  # the file that has the entry

    @property
    def is_advertised(self) -> bool:
        """Whether it is the generated configuration that puts the attribute on the hosts."""
        return self.attribute.startswith(PREFIX)


@dataclass(frozen=True, eq=False, kw_only=True)
class Mappings:
    """The content of a site file."""

    naming: HostNaming = field(default_factory=HostNaming)  # for a translation that has no cluster
    resources: Mapping[str, Resource] = field(default_factory=dict)
    queues: Mapping[str, Node | None] = field(default_factory=dict)  # None for one that the hosts advertise
    pes: Mapping[str, str] = field(default_factory=dict)  # allocation rules
    projects: Mapping[str, str] = field(default_factory=dict)  # accounting groups; empty for none
    architectures: Mapping[str, Platform] = field(default_factory=dict)
    unix_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # all the members of each


NO_SITE = Mappings()
