"""How a finished job or task ended, as far as its accounting record and its limits tell."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from sgeexpr.accounting import Record
from sgeexpr.accounting.endings import FAILURES, SIGNALS
from sgeexpr.causes.answer import Cause
from sgeexpr.cluster import Cluster
from sgeexpr.conditions import Demands
from sgeexpr.matching.site_resources import charged_per, is_memory
from sgeexpr.model import Complex, Queue, Type
from sgeexpr.values import INFINITY, BadValue, format_number, parse_number

RUN_TIMES, CPU_TIMES = ("h_rt", "s_rt"), ("h_cpu", "s_cpu")
_VIRTUAL_MEMORY = ("h_vmem", "s_vmem", "h_data", "s_data")
_ONLY_BOOKED = ("mem_free", "virtual_free", "ram_free", "mem_req")  # they kill no job
_SIGKILL, _SIGUSR1, _SIGUSR2, _SIGXCPU = 137, 138, 140, 152  # as exit statuses
_AT_A_LIMIT, _BY_A_SIGNAL = 37, 100  # values of `failed`
_NAMED_LIMITS = {44: Cause.TIME_LIMIT, 46: Cause.MEMORY_LIMIT, 52: Cause.MEMORY_LIMIT}  # Univa's values
_NEVER_STARTED = (*range(1, 12), *range(26, 30), *range(31, 37), 38)
_NEARLY = 0.9  # of a memory limit: usage is sampled, and the allocation that failed is not counted
_HINTS = {
    8: "The site's prolog script failed. Tell the admins.",
    10: "The start script of the parallel environment failed. Tell the admins.",
    26: "Check that the folders of -o, -e and -i exist on that host, and that you may use them.",
    27: "Check that the shell of -S, or of the #! line, exists on that host, and that no line ends with CR.",
    28: "Check that the folder of -cwd or -wd exists on that host.",
}
_SIGNAL_HINTS = {
    _SIGKILL: "Likely senders are qdel, a limit that is not shown, and a host short of memory.",
    _SIGUSR1: "Grid Engine sends that at s_rt, and under -notify before it suspends a job.",
    _SIGUSR2: "Under -notify, Grid Engine sends that before it kills a job, as at a limit or for qdel.",
    _SIGXCPU: "Grid Engine sends that at s_cpu or s_vmem.",
}
_STATUSES = {
    99: "which asks Grid Engine to run it again",
    100: "which asks Grid Engine to put it in the error state",
    126: "which a shell gives for a file that it may not execute",
    127: "which a shell gives for a command that it cannot find",
}


class Limit(NamedTuple):
    """A limit on time or memory that a job ran under."""

    name: str
    each: float  # as requested
    times: int  # the number of slots, if it holds for each slot
    is_requested: bool  # or else it is the queue's, or a default

    @property
    def total(self) -> float:
        return self.each * self.times

    @property
    def is_memory(self) -> bool:
        return self.name not in (*RUN_TIMES, *CPU_TIMES)

    def used(self, record: Record) -> float:
        """How much of it the whole job used. `ru_maxrss` is that of the largest process, in KiB."""
        if not self.is_memory:
            return record.ru_wallclock if self.name in RUN_TIMES else record.cpu
        if self.name in _VIRTUAL_MEMORY or not record.ru_maxrss:
            return record.maxvmem
        return min(record.maxvmem or math.inf, record.ru_maxrss * 1024 * self.times)

    def spell(self, amount: float) -> str:
        return size(amount) if self.is_memory else format_number(round(amount), "TIME")

    def __str__(self) -> str:
        text = f"{self.name}={self.spell(self.each)}"
        if self.times > 1:
            text = f"{self.times} slots of {text}, or {self.spell(self.total)} in all"
        return text if self.is_requested else f"{text} (set by the site)"


class Ending(NamedTuple):
    cause: Cause
    reason: str
    limit: Limit | None = None  # the one that was reached, if it is known
    hint: str = ""


def size(amount: float) -> str:
    """Bytes for a reader, such as 16.09G."""
    power = sum(amount >= 1024**power for power in range(1, 5))
    return f"{round(amount / 1024**power, 2):g}{' KMGT'[power]}".strip()


def limits(cluster: Cluster, demands: Demands, queue: Queue | None, slots: int) -> Mapping[str, Limit]:
    """What a job requested of time and memory, and for the rest its defaults and its queue's limits."""
    offers = (queue.limits if queue else {}).items()
    given = [(complex, text, False) for name, text in offers if (complex := cluster.complexes.get(name))]
    given += [
        (each.complex, str(each.value), bool(each.request)) for each in (*demands.defaults, *demands.hard)
    ]
    found = {}
    for complex, text, is_requested in given:
        with suppress(BadValue):  # a name that no complex list describes has any text for its value
            if 0 < (amount := parse_number(text, "DOUBLE")) < INFINITY and (
                times := _times(complex, max(slots, 1), cluster)
            ):
                found[complex.name] = Limit(complex.name, amount, times, is_requested)
    return found


def _times(complex: Complex, slots: int, cluster: Cluster) -> int:
    """How many times a limit on time or memory is granted. 0 for any other resource."""
    if complex.name in (*RUN_TIMES, *CPU_TIMES):
        return slots if complex.name in CPU_TIMES else 1
    sized = complex._replace(type=Type.MEMORY)  # with no complex list, a size in bytes is a plain number
    return is_memory(sized) * (slots if charged_per(sized, cluster) == "slot" else 1)


def ending(record: Record, limits: Mapping[str, Limit]) -> Ending:
    """Say how a job ended. Only a bad end is put down to a limit, as not every limit is enforced."""
    code, status = record.failed, record.exit_status
    ran_badly = (code or status) and code not in _NEVER_STARTED
    if ran_badly and (found := _at_a_known_limit(record, limits) or _at_an_unknown_limit(record, limits)):
        return found
    where = "" if record.hostname == "?" else f" on {record.hostname}"
    return by_codes(code, status, f" after {_run_time(record)}", where)


def _at_a_known_limit(record: Record, limits: Mapping[str, Limit]) -> Ending | None:
    is_killed = record.failed in (_AT_A_LIMIT, _BY_A_SIGNAL, *_NAMED_LIMITS) or record.exit_status > 128
    enforced = [limit for limit in limits.values() if limit.name not in _ONLY_BOOKED]
    for limit in sorted(enforced, key=lambda limit: -limit.used(record) / limit.total):
        used = limit.used(record)
        if limit.is_memory and used >= _NEARLY * limit.total:
            is_sure = is_killed and used >= limit.total and limit.name in _VIRTUAL_MEMORY
            reason = f"it used {limit.spell(used)} of memory, against {limit}"
            return Ending(Cause.MEMORY_LIMIT, reason if is_sure else f"likely, as {reason}", limit)
        if not limit.is_memory and is_killed and used >= limit.total - 1:
            verb = "ran for" if limit.name in RUN_TIMES else "used CPU time of"
            return Ending(Cause.TIME_LIMIT, f"it {verb} {limit.spell(used)}, against {limit}", limit)
    return None


def _at_an_unknown_limit(record: Record, limits: Mapping[str, Limit]) -> Ending | None:
    """Infer a limit that is not shown. 8.1.9's `qacct -j` lacks the request, and the queue's limits."""
    code, seconds = record.failed, record.ru_wallclock
    used = f"after {_run_time(record)}"
    if record.maxvmem:
        used += f", having used {size(record.maxvmem)} of memory"
    if cause := _NAMED_LIMITS.get(code):
        return Ending(cause, f"Grid Engine killed it {used} (failed {code})")
    is_killed = code == _AT_A_LIMIT or record.exit_status in (_SIGKILL, _SIGUSR1)
    period = 60 if code == _AT_A_LIMIT else 900  # with no other sign of a limit, only a rounder time counts
    if is_killed and "h_rt" not in limits and seconds >= period and seconds % period <= 2:
        return Ending(
            Cause.TIME_LIMIT, f"likely, as it was killed just after a round time, {_run_time(record)}"
        )
    if code == _AT_A_LIMIT and record.maxvmem:
        memory = limits.get("h_vmem")
        if memory or "h_rt" in limits or seconds > 60:
            reason = f"likely, as Grid Engine killed it at a limit {used}"
            return Ending(Cause.MEMORY_LIMIT, reason + (f", against {memory}" if memory else ""), memory)
    return None


def by_codes(code: int, status: int, after: str = "", where: str = "") -> Ending:
    """What `failed` and `exit_status` say by themselves. `after` gives the run time, and `where` the host."""
    if not code and not status:
        return Ending(Cause.DONE, f"it exited with status 0{after}")
    if code in _NEVER_STARTED:
        reason = f"it could not be started{where} ({_failure(code)})"
        return Ending(Cause.FAILED, reason, hint=_HINTS.get(code, "Tell the admins if it happens again."))
    if code == _AT_A_LIMIT or code in _NAMED_LIMITS:
        return Ending(
            _NAMED_LIMITS.get(code, Cause.FAILED), f"it was killed at a limit{after} ({_failure(code)})"
        )
    if signal := SIGNALS.get(status - 128):
        hint = _SIGNAL_HINTS.get(status, "The job's error output may say more.")
        return Ending(Cause.FAILED, f"it was ended by signal {status - 128} ({signal}){after}", hint=hint)
    if status:
        meaning = f", {_STATUSES[status]}" if status in _STATUSES else ""
        reason = f"the script itself exited{after} with status {status}{meaning}"
        return Ending(Cause.FAILED, reason, hint="The job's error output should say why.")
    return Ending(Cause.FAILED, f"it ended{after}{where} ({_failure(code)})")


def _failure(code: int) -> str:
    return f"failed {code}: {FAILURES[code]}" if code in FAILURES else f"failed {code}"


def _run_time(record: Record) -> str:
    return format_number(round(record.ru_wallclock), "TIME")
