"""A cluster as plain data. Readers build it; nothing here knows a file format or a request."""

from sgeexpr.model.complexes import Complex, Complexes, Consumable, Relop, Requestable, Type
from sgeexpr.model.configuration import FACT_OF_KIND, Configuration, Fact, Kind
from sgeexpr.model.hosts import Host, Instance, Level, Queue, QueueSummary, each_id
from sgeexpr.model.jobs import ExitCodes, Job, Reservation
from sgeexpr.model.policy import (
    Access,
    AccessList,
    AllocationRule,
    Calendar,
    ParallelEnvironment,
    Project,
    QuotaRule,
    QuotaSet,
    QuotaUse,
    Scope,
)

__all__ = [
    "FACT_OF_KIND",
    "Access",
    "AccessList",
    "AllocationRule",
    "Calendar",
    "Complex",
    "Complexes",
    "Configuration",
    "Consumable",
    "ExitCodes",
    "Fact",
    "Host",
    "Instance",
    "Job",
    "Kind",
    "Level",
    "ParallelEnvironment",
    "Project",
    "Queue",
    "QueueSummary",
    "QuotaRule",
    "QuotaSet",
    "QuotaUse",
    "Relop",
    "Requestable",
    "Reservation",
    "Scope",
    "Type",
    "each_id",
]
