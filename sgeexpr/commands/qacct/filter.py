"""Which accounting records qacct's options let through."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sgeexpr.accounting import Record
from sgeexpr.accounting.record import WantedJob
from sgeexpr.cluster import Cluster
from sgeexpr.codes.names import UNKNOWN_QUEUE
from sgeexpr.codes.options import BAD_ARGUMENT, NEEDS_ANOTHER_OPTION
from sgeexpr.commands.answer import passed_over
from sgeexpr.commands.instances import one_slot
from sgeexpr.commands.qacct.layout import COLUMNS, NUMERIC
from sgeexpr.commands.qmod import instances_named
from sgeexpr.common.diagnostics import Diagnostic, Severity, Word
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import QueuePattern
from sgeexpr.conditions.hostnames import canonical_host
from sgeexpr.errors import RequestError
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.selection import select_instances
from sgeexpr.request import Option
from sgeexpr.request.arguments import parse_date, refuse
from sgeexpr.request.ranges import task_range
from sgeexpr.wildcard.glob import fnmatch

_PlaceTest = Callable[[str, str], bool]  # of a queue's name and a host's

_ITEM = re.compile(r"(?:\[[^\]]{1,200}\]|[^,])+")
_BRACKETS = re.compile(r"\[[^\]]{1,200}\]")

Test = Callable[[Record], object]

_DAY = 86400
_REMEMBERED_PLACES = 65536


class RecordFilter:
    """Selects records by qacct's options. Raises `Error` for options that make no sense."""

    def __init__(self, options: Sequence[Option], cluster: Cluster, now: float) -> None:
        self._cluster = cluster
        self._last = {option.name: option.args[0] for option in options if option.args}
        self._flags = {option.name for option in options}
        self.gone = 0  # records of instances that -l cannot judge, since they exist no more
        self.diagnostics: list[Diagnostic] = []
        self.job = self._last.get("-j")
        self.lists_jobs = "-j" in self._flags
        self.wanted = self._fixed_fields(options)
        self._tests = [
            *self._job_tests(),
            *(self._equals(field, value) for field, value in self.wanted.items()),
            *self._time_tests(now),
            *self._queue_tests([option.args[0] for option in options if option.name == "-q" and option.args]),
        ]
        self._offers = self._resource_test([option for option in options if option.name == "-l"])

    @property
    def failed(self) -> bool:
        return any(each.severity is Severity.ERROR for each in self.diagnostics)

    def passing(self, records: Iterable[Record]) -> Iterator[Record]:
        """Yield the selected records. Once all are read, `diagnostics` is complete."""
        for test in self._tests:
            records = filter(test, records)
        is_empty = True
        for record in records:
            is_empty = False  # a job that only -l rules out counts as found
            if not self._offers or self._offers(record):
                yield record
        if self.job and is_empty:
            self.diagnostics.append(BAD_ARGUMENT(f'found no finished job "{self.job}"', self.job.span))
        if self.gone:
            message = (
                f"left out {counted(self.gone, 'record')} of queue instances that the dump does not have"
            )
            self.diagnostics.append(replace(UNKNOWN_QUEUE(message), severity=Severity.WARNING))

    def _fixed_fields(self, options: Sequence[Option]) -> dict[str, Any]:
        wanted: dict[str, Any] = {}
        for option in options:
            if option.name in COLUMNS and option.name != "-q" and option.args:
                field, (word,) = COLUMNS[option.name][0], option.args
                if field in NUMERIC and not re.fullmatch("[0-9]{1,18}", word.text):
                    refuse(f'{option.name} takes a whole number, not "{word}"', word)
                wanted[field] = int(word.text) if field in NUMERIC else word.text
        if "hostname" in wanted:
            wanted["hostname"] = canonical_host(wanted["hostname"], self._cluster) or wanted["hostname"]
        return {field: value for field, value in wanted.items() if value != 0}

    def _equals(self, field: str, value: Any) -> Test:
        if field == "hostname":
            normalise = self._cluster.naming.normalise
            return _by_place(lambda _, host: normalise(host) == normalise(value))
        return lambda record: (getattr(record, field) or "NONE") == value

    def _job_tests(self) -> Iterator[Test]:
        job, tasks = self.job, self._last.get("-t")
        if job:
            yield WantedJob(job.text)
        if tasks and not job:
            raise RequestError(NEEDS_ANOTHER_OPTION("-t needs -j with a job", tasks.span))
        if tasks and (wanted := task_range(tasks)):
            numbers = range(wanted.first, wanted.last + 1, wanted.step)
            yield lambda record: record.task_number in numbers
        if "-l" in self._flags:
            yield lambda record: record.start_time
        if "-m" in self._flags:
            yield lambda record: not record.pe_taskid

    def _time_tests(self, now: float) -> Iterator[Test]:
        begin, end = (
            parse_date(self._last[name].text, now) if name in self._last else None for name in ("-b", "-e")
        )
        if "-d" in self._last and (begin is None or end is None):
            span = int(self._last["-d"].text) * _DAY
            begin, end = (begin, begin + span) if begin else ((end or now) - span, end)
        field = "end_time" if "-E" in self._flags else "start_time"
        if begin is not None:
            yield lambda record: int(getattr(record, field)) >= begin
        if end is not None:
            yield lambda record: int(getattr(record, field)) <= end

    def _queue_tests(self, words: list[Word]) -> Iterator[Test]:
        if tests := [
            test for word in words for test in _tests_of_list(word, self._cluster, self.diagnostics)
        ]:
            yield _by_place(lambda queue, host: any(test(queue, host) for test in tests))

    def _resource_test(self, options: list[Option]) -> Test | None:
        """-l asks about the instance that the job ran in, as it is configured now."""
        if not options:
            return None
        cluster, normalise = self._cluster, self._cluster.naming.normalise
        wanted = Filter.of(options, cluster)
        wanted.resources += one_slot(cluster)
        selected, diagnostics = select_instances(cluster.index, wanted)
        self.diagnostics += diagnostics if wanted.failed else passed_over(diagnostics)
        meets = dict.fromkeys(cluster.instances, False) | dict.fromkeys(selected, True)
        by_name = {(each.queue.name, normalise(each.host.name)): met for each, met in meets.items()}
        look_up = _by_place(lambda queue, host: by_name.get((queue, normalise(host))))

        def test(record: Record) -> object:
            met = look_up(record)
            self.gone += met is None
            return met

        return test


def _by_place(test: Callable[[str, str], object]) -> Test:
    remembering = lru_cache(maxsize=_REMEMBERED_PLACES)(test)
    return lambda record: remembering(record.qname, record.hostname)


def _tests_of_list(word: Word, cluster: Cluster, diagnostics: list[Diagnostic]) -> list[_PlaceTest]:
    """A test for each item of a -q list. Raises ExpressionError."""
    return [
        _queue_test(word.slice(*found.span()), cluster, diagnostics) for found in _ITEM.finditer(word.text)
    ]


def _queue_test(word: Word, cluster: Cluster, diagnostics: list[Diagnostic]) -> _PlaceTest:
    """qacct takes a C pattern on `queue@host`. Only what that cannot match is read as an expression."""
    normalise = cluster.naming.normalise
    queue_part, at, host_part = word.text.partition("@")
    if host_part.startswith("@"):
        named = {
            (each.queue.name, normalise(each.host.name))
            for each in instances_named(word, cluster, diagnostics)
        }
        return lambda queue, host: (queue, normalise(host)) in named
    if set(_BRACKETS.sub("", word.text)) & set("|&!()"):
        pattern = QueuePattern.parse(word, cluster)
        of_queue = pattern.queue.matcher()
        of_host = pattern.host.matcher("HOST", cluster.naming) if pattern.host else bool
        return lambda queue, host: of_queue(queue) and of_host(host)
    if at and not set(host_part) & set("*?[\\."):  # a short name
        return lambda queue, host: fnmatch(queue_part, queue) and host.partition(".")[0] == host_part
    return lambda queue, host: fnmatch(word.text if at else f"{word}@*", f"{queue}@{host}")
