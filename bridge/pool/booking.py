"""The amounts of a job: what it books on each machine and in the pool, and how long it may run."""

import math
from collections.abc import Iterable, Iterator

from bridge.account import Entry, outcomes
from bridge.placement.shape import Shape
from bridge.pool.sizes import HARD_MEMORY_LIMITS, MOST, Sizes, in_pool_units, request_name
from bridge.site.model import Resource, Use
from bridge.trees import names
from bridge.trees.job import slot_attribute
from bridge.trees.logic import TRUE, any_of, compare, or_else, target
from classad.syntax.nodes import Attribute, Literal, Node
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import MEMORY_LIMITS, ResourceCondition, suggests_gpus
from sgeexpr.model import Host
from sgeexpr.surface import STOCK
from sgeexpr.values import INFINITY

_UNIT_NAMES = {"memory": " MiB", "disk": " KiB"}


class JobAmounts:
    """What a job books. Of several resources that stand for the same thing, the greatest decides."""

    def __init__(self, shape: Shape, machines: int) -> None:
        self._shape, self._machines = shape, machines
        self._asked: list[tuple[str, float, ResourceCondition]] = []
        self._amounts: dict[str, tuple[int, ResourceCondition | None]] = {"cpus": (shape.per_host, None)}
        self._times: dict[str, int] = {}
        self._memory_limits: dict[str, int] = {}
        self._whole: set[str] = set()  # the requests for which the job takes all that a slot has
        self.concurrency_limits: list[str] = []

    def add(self, condition: ResourceCondition, resource: Resource) -> Iterator[Entry]:
        """Book one request, and yield the entries that do not depend on the job's other requests."""
        assert isinstance(condition.value, float)
        option, span, amount = condition.option, condition.span, condition.value
        on_machine = amount * (self._shape.per_host if resource.per == "slot" else 1)
        if resource.to is Use.RUN_TIME and 0 <= amount < INFINITY:  # no time at all is a limit too
            yield self._time(condition, math.ceil(min(amount * resource.unit, MOST)))
        elif not 0 < amount < INFINITY:
            yield outcomes.TESTED(option, "there is nothing to book or enforce", span)
        elif resource.to is Use.WHOLE_HOST:
            self._whole.add("cpus")
            reason = (
                "the job books every core of a slot, and waits until one is empty; none is drained for it"
            )
            yield outcomes.WHOLE_HOST(option, reason, span)
        elif resource.to is Use.BUNDLE and not resource.bundle:
            yield self._whole_node(condition)
        elif resource.to is Use.BUNDLE:
            count = on_machine if resource.per != "host" else math.ceil(amount / self._machines)
            for part, size in resource.bundle.items():
                self._request(condition, Resource(part), size * count)
        elif request_name(resource):
            self._request(condition, resource, on_machine)
            yield from self._on_each_machine(condition, resource)
        else:
            yield self._limit(condition, resource, on_machine)

    def _whole_node(self, condition: ResourceCondition) -> Entry:
        has_gpus = suggests_gpus(condition.complex.name)
        self._whole |= {"cpus", "memory", *["gpus"] * has_gpus}
        self.add_gpus(has_gpus)
        parts = listing(["cores", "memory", *["GPUs"] * has_gpus])
        reason = (
            f"it has no size, but by its name it is a whole node, so the job books all of a slot's {parts}"
        )
        return outcomes.WHOLE_HOST(condition.option, reason, condition.span)

    def _on_each_machine(self, condition: ResourceCondition, resource: Resource) -> Iterator[Entry]:
        """A loss if Grid Engine books an amount less often than the job has machines."""
        if self._machines > 1 and resource.per == "job":
            reason = f"each of the {self._machines} machines must give it, not the master's alone"
            yield outcomes.EACH_MACHINE(condition.option, reason, condition.span)
        elif self._machines > 1 and resource.per == "host" and self._shape.per_host == 1:
            reason = f"each of the {self._machines} machines books it, even where several are on one host"
            yield outcomes.EACH_MACHINE(condition.option, reason, condition.span)

    def add_gpus(self, count: int) -> None:
        """Book GPUs that no `-l` counts."""
        if count > self.of("gpus"):
            self._amounts["gpus"] = count, None

    def of(self, request: str) -> int:
        """How much each machine gives, by what follows `request_`."""
        return self._amounts.get(request, (0, None))[0]

    @property
    def run_time(self) -> int | None:
        """The seconds after which the job is stopped. A soft limit counts only if there is no hard one."""
        hard = [seconds for name, seconds in self._times.items() if name != "s_rt"]
        return min(hard or self._times.values(), default=None)

    def requests(self) -> dict[str, Node]:
        """The value of each `request_` command."""
        requests: dict[str, Node] = {request: Literal(self.of(request)) for request in self._amounts}
        whole = set(self._whole)
        if whole and "memory" not in requests:  # or it would be held to the pool's small default
            whole.add("memory")
        for request in sorted(whole):
            total = target(f"TotalSlot{slot_attribute(request)}")
            requests[request] = or_else(total, requests.get(request, Literal(1)))
        return requests

    def whole_slot_test(self) -> Node:
        """Keeps a job that wants a whole host out of the smaller slot that an earlier job has left behind."""
        is_all = compare(Attribute("TotalSlotCpus"), ">=", Attribute("TotalCpus"))
        return any_of((compare(Attribute("DynamicSlot"), "=!=", TRUE), is_all)) if self._whole else TRUE

    def attributes(self) -> dict[str, Node]:
        """The job's slots, if they differ from its cores, and its limit on memory, for the hosts to read."""
        attributes: dict[str, Node] = {}
        if self._whole or self.of("cpus") != self._shape.per_host:
            attributes[names.SLOTS] = Literal(self._shape.per_host)
        if limits := [limit for name, limit in self._memory_limits.items() if name in HARD_MEMORY_LIMITS]:
            attributes[names.MEMORY_LIMIT] = Literal(min(limits))
        return attributes

    def conditions(self) -> dict[str, Node]:
        """A condition that a slot has enough, by the name of the attribute that it tests."""
        least = {slot_attribute(request): self.of(request) for request in self._amounts}
        return {
            name: compare(Attribute(name), ">=", Literal(amount))
            for name, amount in least.items()
            if (name, amount) != ("Cpus", 1)
        }

    def memory_cap(self, is_configured: bool) -> Iterator[Entry]:
        """Say whether booked memory becomes a limit, as it does in a stock pool and not in Grid Engine."""
        amount, condition = self._amounts.get("memory", (0, None))
        if self._memory_limits or not (condition and condition.request and STOCK.get(condition.complex.name)):
            return
        if is_configured:
            reason = "the job may use more than it books, since the generated configuration allows that"
            yield outcomes.CONFIGURED(condition.option, reason, condition.span)
        else:
            reason = f"Grid Engine lets the job use more, but a stock pool holds it above {amount} MiB"
            yield outcomes.HARD_CAP(condition.option, reason, condition.span)

    def shortfalls(self, hosts: Iterable[Host], sizes: Sizes) -> Iterator[Entry]:
        """A loss for hosts that are too small for an amount that Grid Engine does not book there."""
        for request, (amount, condition) in self._amounts.items():
            if condition and (small := list(filter(sizes.below(request, amount).__contains__, hosts))):
                reason = (
                    f"{counted(len(small), 'host')} that Grid Engine would use cannot give "
                    f"{_spelt(request, amount)}: {listing(small)}"
                )
                yield outcomes.TOO_SMALL(condition.option, reason, condition.span)

    def account(self) -> Iterator[Entry]:
        """The entries for all that was added. A default gets one only if it decides the amount."""
        for request, exact, condition in self._asked:
            option, span, (amount, deciding) = condition.option, condition.span, self._amounts[request]
            if deciding is not condition:
                if condition.request:
                    reason = f"within the {_spelt(request, amount)} of {deciding or 'the job'}"
                    yield outcomes.BOOKED(option, reason, span)
            elif amount != exact and request not in _UNIT_NAMES:
                yield outcomes.ROUNDED(option, f"{_spelt(request, amount)}, for {exact:g}", span)
            else:
                yield outcomes.BOOKED(option, _spelt(request, amount), span)

    def _request(self, condition: ResourceCondition, resource: Resource, amount: float) -> None:
        request, exact = request_name(resource), in_pool_units(amount, resource)
        assert request
        self._asked.append((request, exact, condition))
        if math.ceil(exact) > self.of(request):
            self._amounts[request] = math.ceil(exact), condition
        if resource.to is Use.MEMORY and condition.complex.name in MEMORY_LIMITS:
            self._memory_limits[condition.complex.name] = math.ceil(exact)

    def _limit(self, condition: ResourceCondition, resource: Resource, amount: float) -> Entry:
        """Book a concurrency limit. Each machine takes a share, rounded down so that their sum fits."""
        total = in_pool_units(amount, resource)
        is_shared = resource.per != "slot" and self._machines > 1
        count = total * 10**9 // self._machines / 10**9 if is_shared else total
        self.concurrency_limits.append(f"{resource.name}:{count:.9f}".rstrip("0").removesuffix("."))
        option, reason = condition.option, f"concurrency_limits = {self.concurrency_limits[-1]}"
        if self._machines == 1:
            return outcomes.BOOKED(option, reason, condition.span)
        reason += f" on each of {self._machines} machines; the job may start beyond the limit"
        return outcomes.EACH_MACHINE(option, reason, condition.span)

    def _time(self, condition: ResourceCondition, seconds: int) -> Entry:
        self._times[condition.complex.name] = seconds
        if condition.complex.name == "s_rt":
            reason = "the job gets no SIGUSR1; it is stopped at its h_rt, or at this time if it has none"
            return outcomes.SOFT_LIMIT(condition.option, reason, condition.span)
        return outcomes.TIMED(condition.option, f"the job is stopped after {seconds} s", condition.span)


def _spelt(request: str, amount: int) -> str:
    return f"request_{request} = {amount}{_UNIT_NAMES.get(request, '')}"
