"""What several commands need to know of a queue instance."""

from sgeexpr.conditions import ResourceCondition
from sgeexpr.conditions.demands import default_charges
from sgeexpr.matching.amounts import read_amount
from sgeexpr.model import Configuration, Instance
from sgeexpr.model.stock import STOCK

(_SLOTS,) = (complex for complex in STOCK if complex.name == "slots")


def qtype(instance: Instance) -> str:
    queue = instance.queue
    has = ("BATCH" in queue.qtype, "INTERACTIVE" in queue.qtype, queue.pes, queue.checkpoints)
    return queue.listed_qtype or "".join(letter for letter, it in zip("BIPC", has, strict=True) if it) or "N"


def one_slot(cluster: Configuration) -> list[ResourceCondition]:
    """What even a job that asks for nothing needs, of the commands that apply no other default."""
    return [default for default in default_charges(cluster) if default.complex.name == "slots"]


def total_slots(instance: Instance) -> int:
    return int(min(read_amount(instance.queue.values.get("slots", "0"), _SLOTS), 2**32 - 1))


def columns(instance: Instance) -> str:
    """The type, then the slots that are reserved, used and there in all."""
    slots = f"{instance.slots_reserved}/{instance.slots_used}/{total_slots(instance)}"
    return f"{qtype(instance):5} {slots:14.14}"


def in_order(instances: list[Instance]) -> list[Instance]:
    """As qstat lists them. Without sequence numbers, only the dump's own listing can tell."""
    if not all("seq_no" in instance.queue.limits for instance in instances):
        return sorted(instances, key=lambda instance: instance.listed_at)
    return sorted(instances, key=lambda instance: (instance.queue.seq_no, str(instance)))
