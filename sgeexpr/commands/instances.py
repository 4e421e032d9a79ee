"""What several commands need to know of a queue instance."""

from sgeexpr.conditions import ResourceCondition
from sgeexpr.conditions.demands import default_charges
from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Configuration, Instance
from sgeexpr.model.stock import STOCK

(_SLOTS,) = (complex for complex in STOCK if complex.name == "slots")


def qtype(instance: Instance) -> str:
    """The letters for a queue's types, such as `BIP`."""
    queue = instance.queue
    has = ("BATCH" in queue.qtype, "INTERACTIVE" in queue.qtype, queue.pes, queue.checkpoints)
    return queue.listed_qtype or "".join(letter for letter, it in zip("BIPC", has, strict=True) if it) or "N"


def one_slot(cluster: Configuration) -> list[ResourceCondition]:
    """The request for one slot, which is the only default that qstat and qacct apply."""
    return [default for default in default_charges(cluster) if default.complex.name == "slots"]


def total_slots(instance: Instance) -> int:
    """The number of slots that a queue instance is configured with."""
    return int(min(read_amount(instance.queue.values.get("slots", "0"), _SLOTS), 2**32 - 1))


def columns(instance: Instance) -> str:
    """The columns `qtype` and `resv/used/tot.` of a listing."""
    slots = f"{instance.slots_reserved}/{instance.slots_used}/{total_slots(instance)}"
    return f"{qtype(instance):5} {slots:14.14}"


def in_order(instances: list[Instance]) -> list[Instance]:
    """Sort queue instances as qstat does. If their seq_no is not known, the dump's own order is kept."""
    if not all("seq_no" in instance.queue.limits for instance in instances):
        return sorted(instances, key=lambda instance: instance.listed_at)
    return sorted(instances, key=lambda instance: (instance.queue.seq_no, str(instance)))
