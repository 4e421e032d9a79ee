"""One thing that narrows where a job can run."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sgeexpr.common.diagnostics import Span
from sgeexpr.conditions import ResourceCondition
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.quotas import Limit
from sgeexpr.model import Complex


class Allowance(NamedTuple):
    """The slots that are left in one count for the cluster, or in one for each host, queue or instance."""

    slots: Sequence[float]  # in the count that each instance draws on; infinite if it draws on none
    by_host: bool = False
    by_queue: bool = False
    among: Mask | None = None  # the instances that draw on the counts, if their neighbours do not

    @classmethod
    def at_level(cls, level: int, slots: Sequence[float]) -> "Allowance":
        return cls(slots, by_host=level >= HOST, by_queue=level == QUEUE)


GLOBAL, HOST, QUEUE = range(3)
Budget = Callable[[], Iterable[Allowance]]  # it is worked out only if slots have to be counted


class Cause(Enum):
    ENVIRONMENT = auto()
    QUEUES = auto()
    MASTER_QUEUES = auto()
    RESOURCE = auto()
    ENVIRONMENT_ACCESS = auto()
    SLOTS = auto()
    DEFAULT = auto()
    FORCED = auto()
    PROJECT = auto()
    QUOTA = auto()
    STATE = auto()
    RESERVATION = auto()  # an advance reservation, or a calendar
    SITE = auto()  # any other rule that no change to the request gets round

    @property
    def is_requested(self) -> bool:
        return self in (Cause.ENVIRONMENT, Cause.QUEUES, Cause.MASTER_QUEUES, Cause.RESOURCE)


class Constraint(NamedTuple):
    cause: Cause
    label: str
    mask: Mask  # the instances that can take a slot
    objection: str = ""  # of a rule of the site: what completes "the instance ..." where it fails
    span: Span | None = None
    condition: ResourceCondition | None = None  # the request or default that it is about
    budget: Budget | None = None  # if it limits the number of slots
    slave_mask: Mask | None = None  # for the tasks other than the master, if they are asked for less
    forced: Complex | None = None
    limit: Limit | None = None  # of a quota
    master_budget: Budget | None = None  # for the instance that has the master task, if that differs
    # For the slave tasks that are placed up to the master's host, if that differs from `slave_mask`.
    beside_mask: Mask | None = None


def allowed_by(constraints: Iterable[Constraint], among: Mask) -> Mask:
    for constraint in constraints:
        among &= constraint.mask
    return among


def allowed_for_slaves(
    constraints: Iterable[Constraint], among: Mask, *, beside_master: bool = False
) -> Mask:
    for constraint in constraints:
        if beside_master and constraint.beside_mask is not None:
            among &= constraint.beside_mask
        else:
            among &= constraint.mask if constraint.slave_mask is None else constraint.slave_mask
    return among
