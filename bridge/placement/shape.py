"""The shape of a job: how many slots it takes, and on how many hosts."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bridge.account import Entry, Outcome, outcomes
from sgeexpr import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import MOST_SLOTS, Demands, usual_allocation_rule
from sgeexpr.model import AllocationRule, ParallelEnvironment
from sgeexpr.request import Request
from sgeexpr.surface import Submitter, fnmatch

ONE_HOST, ANY_HOSTS = AllocationRule.PE_SLOTS, AllocationRule.FILL_UP
# With no dump, a job of up to this size is taken to fit one host.
ORDINARY_CORES, ORDINARY_MEMORY = 64, 512 * 2**30


class Shape(NamedTuple):
    slots: int = 1  # in all; none if no parallel environment can give the job its count
    per_host: int = 1
    pes: tuple[str, ...] = ()  # the environments that give this shape
    is_known: bool = False  # they are the cluster's or the site's, and not a guess
    account: tuple[Entry, ...] = ()
    # The slave tasks that book their requests beside the master task, or None if these do not hold there.
    slaves_with_master: int | None = None

    @property
    def hosts(self) -> int:
        return max(1, self.slots // self.per_host)


def has_several_tasks(request: Request) -> bool:
    return request.tasks is not None and request.tasks.size > 1


def shape_of(
    demands: Demands,
    cluster: Cluster | None,
    who: Submitter,
    rules: Mapping[str, str],
    memory_per_slot: float | None = None,
) -> Shape:
    """The job's shape in those of its environments that need the fewest hosts.

    `rules` overrides allocation rules. Give `memory_per_slot` for a job that is to run in a pool, where it is
    put on one host if it cannot span several there, or need not.
    """
    wanted = demands.request.pe
    if wanted is None:
        return Shape()
    name = wanted.name.text
    named = [ParallelEnvironment(each, MOST_SLOTS, rule) for each, rule in rules.items()]
    known = [pe._replace(allocation_rule=rules.get(pe.name, pe.allocation_rule)) for pe in demands.pes] or [
        pe for pe in named if fnmatch(name, pe.name)
    ]
    cluster = cluster or Cluster()
    by_size: dict[tuple[int, int], list[ParallelEnvironment]] = {}
    for pe in known or [ParallelEnvironment(name, MOST_SLOTS, usual_allocation_rule(name))]:
        plan = demands.plan(pe)
        if 0 < plan.least <= pe.slots and who.passes_user_lists(pe.access, cluster):
            by_size.setdefault((plan.least, plan.even_share), []).append(pe)
    slots, per_host = min(by_size, key=lambda size: (size[0] // size[1], size[0]), default=(0, 1))
    alike = by_size.get((slots, per_host), [])
    shape = Shape(slots, per_host, tuple(pe.name for pe in alike), bool(known))
    account = list(_guesses(shape, demands))
    if memory_per_slot is not None and (reason := _why_one_host(shape, demands, memory_per_slot)):
        shape, account = shape._replace(per_host=slots), [reason]
    slaves = [
        shape.per_host - pe.job_is_first_task if demands.binds_master_host(pe) else None for pe in alike
    ]
    kinds = len(by_size) + (len(set(slaves)) > 1 and bool(demands.slave))
    account += _account(shape, demands, cluster, kinds)
    return shape._replace(account=tuple(account), slaves_with_master=next(iter(slaves), None))


def _entry(outcome: Outcome, demands: Demands, reason: str) -> Entry:
    pe = demands.request.pe
    assert pe
    return outcome(f"-pe {pe.name} {pe.range_word}", reason, pe.span)


def _guesses(shape: Shape, demands: Demands) -> Iterator[Entry]:
    rules = demands.request.all("-par")
    for rule in rules:
        if rule.scope == "global" or shape.hosts == 1:
            yield outcomes.SLOTS(f"-par {rule.args[0]}", "decides how the slots are spread", rule.span)
        else:
            reason = f"the machines of a job are all alike, and each gets {counted(shape.per_host, 'core')}"
            yield outcomes.SCOPE(f"-scope {rule.scope} -par {rule.args[0]}", reason, rule.span)
    if not rules and not shape.is_known and shape.slots > 1:
        habit = "keep to one host" if shape.hosts == 1 else "spread over several hosts"
        yield _entry(outcomes.ALLOCATION, demands, f'by its name, "{shape.pes[0]}" is taken to {habit}')


def _why_one_host(shape: Shape, demands: Demands, memory_per_slot: float) -> Entry | None:
    """A stock pool starts no job that spans hosts, and the parallel universe makes one job of an array."""
    if shape.hosts == 1:
        return None
    if has_several_tasks(demands.request):
        reason = f"the tasks of an array cannot span hosts, so each gets its {shape.slots} slots on one host"
        return _entry(outcomes.ONE_MACHINE, demands, reason)
    fits = shape.slots <= ORDINARY_CORES and shape.slots * memory_per_slot <= ORDINARY_MEMORY
    if fits and not shape.is_known and not demands.request.last("-par"):
        reason = f'"{shape.pes[0]}" may span hosts, but the job fits an ordinary host, and so runs on one'
        return _entry(outcomes.ALLOCATION, demands, reason)
    return None


def _account(shape: Shape, demands: Demands, cluster: Cluster, sizes: int) -> Iterator[Entry]:
    request, slots = demands.request, shape.slots
    assert request.pe
    if not slots:
        yield _entry(
            outcomes.SLOTS, demands, "matches nothing: no such environment can give this job its slots"
        )
        return
    if shape.hosts > 1:
        reason = (
            f"a parallel-universe job on {shape.hosts} machines of {counted(shape.per_host, 'core')}; "
            "it waits unless the pool has a dedicated scheduler, which `sge2condor config` sets up"
        )
        yield _entry(outcomes.SEVERAL_HOSTS, demands, reason)
    else:
        yield _entry(outcomes.SLOTS, demands, f"{counted(slots, 'core')} on one host")
    if any(last > slots for _, last in request.pe.ranges):
        reason = f"the job gets {counted(slots, 'slot')}, where Grid Engine grants the most that fit"
        yield _entry(outcomes.SLOT_RANGE, demands, reason)
    by_pe = (rule.definition.pes.patterns for rules in cluster.quotas.sets for rule in rules)
    if sizes > 1 or (len(shape.pes) > 1 and any(by_pe)):
        yield _entry(outcomes.SEVERAL_PES, demands, f"the job is shaped for {listing(shape.pes)} alone")
