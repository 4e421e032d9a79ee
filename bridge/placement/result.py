"""Where a job may run and what it books there: all that a submit file needs of -l, -q, -pe and -P."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bridge.account import Entry
from bridge.trees import names
from bridge.trees.job import slot_attribute
from bridge.trees.literals import text
from bridge.trees.logic import all_of, compare, target
from classad import ClassAd
from classad.syntax.nodes import Attribute, Call, Literal, Node, Select

PLACING_OPTIONS = ("-l", "-q", "-masterq", "-pe", "-par", "-P")
_UNASKED = {"memory": Literal(128), "disk": Literal(1024)}  # real slots match no job that lacks these


@dataclass(frozen=True, kw_only=True)
class Placement:
    """The attributes of a job that decide where it runs."""

    # With bare names and the amounts written out, as `condor_status -constraint` takes it.
    constraint: Node
    # For the job's ad. It leaves out the `requests`, for each of which condor_submit adds a clause.
    requirements: Node
    rank: Node | None = None
    # What each `request_NAME` asks of a machine: cpus, memory (MiB), disk (KiB), gpus and custom ones.
    requests: Mapping[str, Node] = field(default_factory=dict)
    gpu_requirements: Node | None = None  # what each of its GPUs must be: `require_gpus`
    concurrency_limits: tuple[str, ...] = ()  # such as "matlab:2"
    run_time: int | None = None  # seconds, after which the job is to be stopped
    attributes: Mapping[str, Node] = field(default_factory=dict)  # more of the job's ad; START reads them
    accounting_group: str | None = None
    slots: int = 1  # in all: $NSLOTS
    machine_count: int = 1  # above 1, the job needs the parallel universe
    pe: str | None = None
    account: tuple[Entry, ...] = ()


def job_ad(placement: Placement, owner: str | None) -> ClassAd:
    """The ad that condor_submit would make for a job, as far as matchmaking goes."""
    attributes: dict[str, Node] = {"MyType": Literal("Job"), **placement.attributes}
    if owner is not None:
        attributes[names.OWNER] = text(owner)
    clauses = [placement.requirements]
    for request, amount in ({**_UNASKED, **placement.requests} if placement.requests else {}).items():
        name = slot_attribute(request)
        attributes[f"Request{name}"] = amount
        if request in placement.requests:
            clauses.append(compare(target(name), ">=", Attribute(f"Request{name}")))
    if placement.gpu_requirements:
        attributes["RequireGPUs"] = placement.gpu_requirements
        count = Call("countMatches", (Select(Attribute("MY"), "RequireGPUs"), target("AvailableGPUs")))
        clauses.append(compare(count, ">=", Attribute("RequestGPUs")))
    attributes["Requirements"] = all_of(clauses)
    if placement.rank is not None:
        attributes["Rank"] = placement.rank
    return ClassAd(attributes)
