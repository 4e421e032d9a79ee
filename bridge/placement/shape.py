"""The shape of a job: how many slots it takes, and on how many hosts."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bridge.account import Entry, outcomes
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import MOST_SLOTS, Demands
from sgeexpr.model import AllocationRule, ParallelEnvironment
from sgeexpr.request import Request
from sgeexpr.surface import Submitter, fnmatch

ONE_HOST, ANY_HOSTS = AllocationRule.PE_SLOTS, AllocationRule.FILL_UP
_SHARED_MEMORY = re.compile(
    r"smp|openmp|thread|shm|shared|serial|multicore|mcore|single|local|one_?(node|host)|pe_slots"
    r"|(?<![a-z])(omp|n?cores?|n?cpus?|gpus?|make|def_slot)(?![a-z])"
)


class Shape(NamedTuple):
    slots: int = 1  # in all; none if no parallel environment can give the job its count
    per_host: int = 1
    pes: tuple[str, ...] = ()  # the environments that give this shape
    is_known: bool = False  # they are the cluster's or the site's, and not a guess
    account: tuple[Entry, ...] = ()

    @property
    def hosts(self) -> int:
        return max(1, self.slots // self.per_host)


def has_several_tasks(request: Request) -> bool:
    return request.tasks is not None and request.tasks.size > 1


def shape_of(demands: Demands, cluster: Cluster | None, who: Submitter, rules: Mapping[str, str]) -> Shape:
    """Of several environments, those that need the fewest hosts. `rules` overrides allocation rules."""
    wanted = demands.request.pe
    if wanted is None:
        return Shape()
    named = [ParallelEnvironment(name, MOST_SLOTS, rule) for name, rule in rules.items()]
    known = [pe._replace(allocation_rule=rules.get(pe.name, pe.allocation_rule)) for pe in demands.pes] or [
        pe for pe in named if fnmatch(wanted.name.text, pe.name)
    ]
    cluster = cluster or Cluster()
    by_size: dict[tuple[int, int], list[str]] = {}
    for pe in known or [_guess(wanted.name.text)]:
        plan = demands.plan(pe)
        if 0 < plan.least <= pe.slots and who.passes_user_lists(pe.access, cluster):
            size = plan.least, plan.least if plan.on_one_host else plan.per_host or 1
            by_size.setdefault(size, []).append(pe.name)
    slots, per_host = min(by_size, key=lambda size: (size[0] // size[1], size[0]), default=(0, 1))
    shape = Shape(slots, per_host, tuple(by_size.get((slots, per_host), ())), bool(known))
    return shape._replace(account=tuple(_account(shape, demands, cluster, len(by_size))))


def _guess(name: str) -> ParallelEnvironment:
    is_one_host = _SHARED_MEMORY.search(name.lower()) and "mpi" not in name.lower()
    return ParallelEnvironment(name, MOST_SLOTS, ONE_HOST if is_one_host else ANY_HOSTS)


def _account(shape: Shape, demands: Demands, cluster: Cluster, sizes: int) -> Iterator[Entry]:
    request = demands.request
    assert request.pe
    option, span, slots = f"-pe {request.pe.name} {request.pe.range_word}", request.pe.span, shape.slots
    if rule := request.last("-par"):
        yield outcomes.SLOTS(f"-par {rule.args[0]}", "decides how the slots are spread", rule.span)
    elif not shape.is_known and slots > 1:
        habit = "keep to one host" if shape.hosts == 1 else "spread over any hosts"
        yield outcomes.ALLOCATION(option, f'by its name, "{request.pe.name}" is taken to {habit}', span)
    if not slots:
        yield outcomes.SLOTS(option, "matches nothing: no such environment can give this job its slots", span)
        return
    if shape.hosts > 1:
        reason = (
            f"a parallel-universe job on {shape.hosts} machines of {counted(shape.per_host, 'core')}; "
            "it needs a dedicated scheduler, and has no $PE_HOSTFILE"
        )
        yield outcomes.SEVERAL_HOSTS(option, reason, span)
    else:
        yield outcomes.SLOTS(option, f"{counted(slots, 'core')} on one host", span)
    if any(last > slots for _, last in request.pe.ranges):
        reason = f"the job gets {counted(slots, 'slot')}, where Grid Engine grants the most that fit"
        yield outcomes.SLOT_RANGE(option, reason, span)
    by_pe = (rule.definition.pes.patterns for rules in cluster.quotas.sets for rule in rules)
    if sizes > 1 or (len(shape.pes) > 1 and any(by_pe)):
        yield outcomes.SEVERAL_PES(option, f"the job is shaped for {listing(shape.pes)} alone", span)
