"""Why finished jobs ended as they did, and a request of the right size for the next run."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from shlex import join
from typing import NamedTuple

from sgeexpr.accounting import Record
from sgeexpr.causes.answer import Answer, Cause, Reason
from sgeexpr.causes.endings import RUN_TIMES, Ending, Limit, ending, limits, size
from sgeexpr.checking import Report, check
from sgeexpr.cluster import Cluster
from sgeexpr.codes.scheduling import TOO_LITTLE_MEMORY
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import resolve
from sgeexpr.model import Queue
from sgeexpr.request import Request
from sgeexpr.values import format_number

_SPARE = 1.25  # times the most that a run which was not cut short used
_MORE_TIME, _MORE_MEMORY = 2.0, 1.5  # times what a run had used when it was killed
_WASTEFUL = 2.0  # a request is lowered only if it is this many times the right size
_LEAST_TIME, _LEAST_MEMORY = 900.0, 2.0**29  # to which a request is lowered
# Of several runs, the answer is about the first of these that any had.
_OUTCOMES = (Cause.MEMORY_LIMIT, Cause.TIME_LIMIT, Cause.FAILED, Cause.DONE)


class _Run(NamedTuple):
    record: Record
    limits: Mapping[str, Limit]
    ending: Ending


class FinishedJobs:
    """Answers from accounting records. Each distinct request is read and checked once."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._queues = {
            (each.queue.name, self._host(each.host.name)): each.queue for each in cluster.instances
        }
        self._request = cache(Request.parse)
        self._limits = cache(self._read_limits)
        self._check = cache(self._check_words)

    def answer(self, job: str, records: Sequence[Record]) -> Answer:
        """One answer for a job, the tasks of an array, or the jobs of one name."""
        runs = [self._run(record) for record in records]
        counts = Counter(run.ending.cause for run in runs)
        cause = next(cause for cause in _OUTCOMES if cause in counts)
        example = next(run for run in reversed(runs) if run.ending.cause is cause)
        reason = example.ending.reason
        if len(runs) > 1:
            noun = "task" if len({record.job_number for record in records}) == 1 else "run"
            tally = listing(f"{counts[each]} {each.phrase()}" for each in _OUTCOMES if each in counts)
            reason = f"of {len(runs)} {noun}s, {tally}\nTake {_number(example.record)}: {reason}."
            if cause is Cause.DONE:
                reason = f"all {len(runs)} {noun}s exited with status 0"
        remark, advice = self._resized(example, runs)
        lines = (reason, *_usage(example, runs), example.ending.hint, remark)
        return Reason(cause, lines, advice).about(job, example.record.job_name)

    def _run(self, record: Record) -> _Run:
        queue = self._queues.get((record.qname, self._host(record.hostname)))
        found = self._limits(record.words or (), queue, record.slots, record.words is None)
        return _Run(record, found, ending(record, found))

    def _host(self, name: str) -> str:
        return self._cluster.naming.normalise(name)

    def _read_limits(
        self, words: tuple[str, ...], queue: Queue | None, slots: int, is_unknown: bool
    ) -> Mapping[str, Limit]:
        """The limits that a job ran under. None is known if its request is not, as that may replace any."""
        if is_unknown:
            return {}
        return limits(self._cluster, resolve(self._request(words), self._cluster), queue, slots)

    def _check_words(self, words: tuple[str, ...], user: str, group: str) -> Report:
        return check(words, self._cluster, user=user, groups=[group])

    def _resized(self, example: _Run, runs: Sequence[_Run]) -> tuple[str, tuple[str, ...]]:
        """A sentence on the right size, and the qsub line that asks for it."""
        record = example.record
        sizes = dict(self._right_sizes(example, runs))
        if not sizes:
            return "", ()
        request = self._request(record.words or _known_words(record))
        old = [each for each in resolve(request, self._cluster).hard if each.complex.name in sizes]
        items = ",".join(f"{name}={text}" for name, text in sizes.items())
        request = request.without_resources(each.request for each in old if each.request)
        request = request.with_options(["-l", items])
        sentence = f"Next time, ask for {items}"
        if record.words is None:
            sentence += ", beside whatever else the job asked for"
        if self._cluster.instances:
            report = self._check(tuple(request.words()), record.owner, record.group)
            hosts = len({each.host for each in report.masters})
            if lack := next((each for each in report.diagnostics if each.code == TOO_LITTLE_MEMORY.id), None):
                return f"It needs about {items}, which would not run here: {lack.message}.", ()
            if not report.ok:
                # A suggestion that takes the new sizes back would only repeat the failure.
                kept = (each for each in report.suggestions if items == ",".join(_items(each.request, sizes)))
                if (nearest := next(kept, None)) is None:
                    return f"It needs about {items}, which would not run here: {report.reason}.", ()
                request, hosts = nearest.request, nearest.hosts
                sentence += f", and {nearest.instruction}"
            sentence += f". That fits on {counted(hosts, 'host')}" * bool(hosts)
        script = record.job_name if "." in record.job_name.strip(".") else "SCRIPT"
        return f"{sentence}.", (
            join(["qsub", *request.words(), f"./{script}" if script[0] == "-" else script]),
        )

    def _right_sizes(self, example: _Run, runs: Sequence[_Run]) -> Iterator[tuple[str, str]]:
        """Each limit's new value: more of what ran out, and less only if every run ended well."""
        record = example.record
        pe = self._cluster.pes.get(record.granted_pe or "")
        shows_all_memory = record.slots <= 1 or (pe is not None and pe.allocation_rule == "$pe_slots")
        reached = {limit.name: limit for run in runs if (limit := self._reached(run))}
        for limit in {**example.limits, **reached}.values():
            most = max(limit.used(run.record) for run in runs)
            ran_out = [each for each in reached.values() if _is_alike(each, limit)]
            if ran_out and (limit.is_requested or limit.name in reached):
                more = _MORE_MEMORY if limit.is_memory else _MORE_TIME
                amount = _round_up(limit, max(most, *(each.total for each in ran_out)) * more)
                if amount > limit.each:
                    yield limit.name, format_number(amount, "MEMORY" if limit.is_memory else "TIME")
            elif example.ending.cause is Cause.DONE and limit.is_requested and most:
                amount = max(
                    _round_up(limit, most * _SPARE), _LEAST_MEMORY if limit.is_memory else _LEAST_TIME
                )
                if amount * _WASTEFUL <= limit.each and (shows_all_memory or not limit.is_memory):
                    yield limit.name, format_number(amount, "MEMORY" if limit.is_memory else "TIME")

    def _reached(self, run: _Run) -> Limit | None:
        """The limit that ended a run. Where the record does not show it, it is taken from what was used."""
        record, cause = run.record, run.ending.cause
        if run.ending.limit or cause not in (Cause.TIME_LIMIT, Cause.MEMORY_LIMIT):
            return run.ending.limit
        if cause is Cause.TIME_LIMIT:
            return Limit("h_rt", record.ru_wallclock, 1, False)
        slots = max(record.slots, 1)
        return Limit("h_vmem", record.maxvmem / slots, slots, False)


def _is_alike(one: Limit, other: Limit) -> bool:
    """Whether both are on memory, on run time or on CPU time, and so should grow together."""
    return one.is_memory == other.is_memory and (one.name in RUN_TIMES) == (other.name in RUN_TIMES)


def _round_up(limit: Limit, total: float) -> float:
    """The amount to request, as a figure that a person would write."""
    each = total / limit.times
    if limit.is_memory:
        unit = 2**30 if each > 2**32 else 2**28
    else:
        unit = 3600 if each > 4 * 3600 else 900 if each > 1800 else 300
    return float(math.ceil(each / unit - 0.1) * unit)  # a kill comes a little late: 2:00:01 counts as 2 hours


def _usage(example: _Run, runs: Sequence[_Run]) -> Iterator[str]:
    """What was used, beside what was requested."""
    records = [run.record for run in runs if run.record.ru_wallclock]
    if not records:
        return
    longest = max(records, key=lambda record: record.ru_wallclock)
    used = [f"{format_number(round(longest.ru_wallclock), 'TIME')} of run time"]
    if memory := max(record.maxvmem for record in records):  # a piece of a record has 0 for what it lacks
        used.append(f"{size(memory)} of memory")
    if cores := max(record.cpu / record.ru_wallclock for record in records):
        used.append(f"{cores:.1f} cores")
    yield f"Used{' at most' * (len(runs) > 1)}: {listing(used)}."
    if any(each.is_requested for each in example.limits.values()):
        asked = [
            f"{each.name}={each.spell(each.each)}" for each in example.limits.values() if each.is_requested
        ]
        yield f"Requested: {listing([*asked, counted(example.record.slots, 'slot')], 9)}."


def _known_words(record: Record) -> tuple[str, ...]:
    """What a record without a category still shows of the request."""
    words = ("-pe", record.granted_pe, str(record.slots)) if record.granted_pe else ()
    return (*words, "-P", record.project) if record.project else words


def _items(request: Request, names: Mapping[str, str]) -> Iterator[str]:
    return (each.word.text for each in request.resources if each.name.text in names)


def _number(record: Record) -> str:
    return (
        f"task {record.job_number}.{record.task_number}" if record.task_number else f"job {record.job_number}"
    )
