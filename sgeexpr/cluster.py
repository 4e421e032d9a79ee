"""A cluster that can be asked questions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from sgeexpr import readers
from sgeexpr.codes.names import UNKNOWN_JOB
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.errors import DumpError
from sgeexpr.matching import site_resources
from sgeexpr.matching.filters import QHOST, QSELECT, Filter, read_options
from sgeexpr.matching.index import Index
from sgeexpr.matching.quotas import Quotas
from sgeexpr.matching.selection import select_hosts, select_instances
from sgeexpr.model import Configuration, Host, Instance
from sgeexpr.model.dialect import Dialect
from sgeexpr.request import Request

if TYPE_CHECKING:
    from sgeexpr.accounting import Record
    from sgeexpr.readers.dump import Reporter


class SubmittedJob(NamedTuple):
    """A job's request, with the user who submitted it and that user's Unix groups."""

    request: Request
    user: str
    groups: tuple[str, ...]


class Cluster(Configuration):
    """A Grid Engine cluster as a dump describes it. It never changes, so threads may share it.

    Its settings are in `dialect`, `complexes`, `exec_hosts`, `host_groups`, `instances`, `access_lists`,
    `projects`, `pes`, `quota_sets` and `calendars`, and its work is in `jobs` and `reservations`. `missing`
    holds each `Fact` that the dump lacks, and `diagnostics` says what could not be read.
    """

    @classmethod
    def load(
        cls,
        *paths: readers.Input,
        dialect: str | Dialect | None = None,
        needs_status: Callable[[Configuration], bool] | None = None,
    ) -> Cluster:
        """Read a cluster from files, folders and archives that hold the output of Grid Engine's commands.

        `-` is standard input. `dialect` is "sge", "ocs" or "uge"; by default the dump tells. If
        `needs_status` returns False for the settings of a snapshot, its queue states and jobs are not read.
        Files that were skipped are listed in `diagnostics`. Raises `DumpError` if nothing can be read.
        """
        return cls._of(readers.load(*paths, dialect=dialect, needs_status=needs_status))

    @classmethod
    def example(cls) -> Cluster:
        """Return the invented cluster that comes with the package.

        >>> Cluster.example()
        <Cluster of 40 hosts and 77 queue instances>
        """
        return cls.load(readers.EXAMPLE)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], dialect: str | Dialect | None = None) -> Cluster:
        """Make a cluster from plain dicts and lists. Raises `DumpError` for any mistake in them.

        >>> Cluster.from_dict({"hosts": ["elm", "oak"], "queues": {"all.q": {"slots": 8}}})
        <Cluster of 2 hosts and 2 queue instances>
        """
        return cls._of(readers.from_dict(data, dialect))

    @classmethod
    def live(cls, dialect: str | Dialect | None = None) -> Cluster:
        """Ask the Grid Engine that this host belongs to, with read-only commands.

        Raises `DumpError` if one of them fails.
        """
        return cls.load(readers.Live(), dialect=dialect)

    def to_dict(self) -> dict[str, Any]:
        """Return the whole cluster, with its status, as plain values that `json` and `from_dict` take.

        >>> data = Cluster.example().to_dict()
        >>> data["queues"]["short.q"]["h_rt"] = "4:00:00"
        >>> len(Cluster.from_dict(data).select("-q short.q -l h_rt=3:00:00"))
        12
        """
        from sgeexpr.readers.dicts.writing import write

        return write(self)

    def updated(self, *paths: readers.Input) -> Cluster:
        """Return the cluster as it is after reading more files. This one stays as it is.

        A queue, host or other object in the files replaces the one of the same name, so a change can be
        tried. A listing of queues or jobs replaces all the earlier listings, so the status can be renewed.
        """
        return self._of(readers.update(self, *paths))

    @classmethod
    def _of(cls, configuration: Configuration) -> Cluster:
        return cls(**_fields(configuration))

    def select(self, args: str | Iterable[str] = ()) -> list[Instance]:
        """Return the queue instances that `qselect ARGS` lists, in its order.

        The options are -l, -q, -pe, -U and -qs. Raises `RequestError` for a mistake in them.

        >>> Cluster.example().select("-q gpu.q -l gpu=8")
        [<Instance gpu.q@gpu05.hpc.example.edu>, <Instance gpu.q@gpu06.hpc.example.edu>]
        """
        return select_instances(self.index, Filter.of(read_options(args, QSELECT), self)).or_raise()

    def hosts(self, args: str | Iterable[str] = ()) -> list[Host]:
        """Return the execution hosts that `qhost ARGS` lists. The options are -l and -h."""
        hosts = select_hosts(self.index, Filter.of(read_options(args, QHOST), self)).or_raise()
        return [host for host in hosts if host is not self.global_host]

    def job(self, id: int | str) -> SubmittedJob:
        """Return the request of a job, and who submitted it. Raises `DumpError` if the dump lacks it."""
        jobs = {job.id: job for job in reversed(self.jobs) if job.words is not None}
        job = jobs.get(str(id))
        if job is None:
            waiting = [each.id for each in reversed(jobs.values()) if not each.slots]
            advice = f"add the output of `qstat -j {id}`"
            if waiting:
                advice += f"; waiting in it: {listing(waiting)}"
            raise DumpError(UNKNOWN_JOB(f"the dump does not show the request of job {id}", None, advice))
        request = Request.parse(job.words or ())
        awaited = request.argument("-hold_jid")
        is_explained = awaited and any(each.id in awaited.text.split(",") for each in self.jobs)
        is_in_error = "E" in job.state or "Job is in error state" in job.scheduling_info
        if ((awaited or "h" in job.state) and not is_explained) or job.holds or is_in_error:
            request = request.with_options("-h")
        return SubmittedJob(request, job.owner, (job.group,) if job.group else ())

    def finished(self, job: int | str | None = None, report: Reporter | None = None) -> Iterator[Record]:
        """Yield the records of finished jobs that the dump holds, from accounting files and `qacct -j`.

        `job` and `report` are those of `sgeexpr.accounting.records`.
        """
        from sgeexpr import accounting

        def key(record: Record) -> tuple[object, ...]:
            return record.job_number, record.task_number, record.pe_taskid, int(record.start_time)

        pasted = [
            each for text in self.accounting_texts for each in accounting.records(text, report, job=job)
        ]
        only_pasted = set(map(key, pasted))
        for path in self.accounting_files:
            if not os.path.basename(path).startswith("reporting"):  # which repeats the accounting file
                for record in accounting.records(path, report, job=job):
                    if only_pasted:
                        only_pasted.discard(key(record))
                    yield record
        yield from (record for record in pasted if key(record) in only_pasted)

    def single_host_pes(self) -> list[str]:
        """Return the parallel environments that keep a job to one host, the most widely offered first."""
        return site_resources.single_host_pes(self.index)

    def booked_memory(self) -> list[site_resources.BookedMemory]:
        """Return the memory resources that the scheduler books, the most widely offered first."""
        return site_resources.booked_memory(self.index)

    def request_for(
        self,
        cores: int = 1,
        memory: str | float | None = None,
        time: str | float | timedelta | None = None,
        gpus: int = 0,
        *,
        user: str | None = None,
        groups: Iterable[str] = (),
    ) -> Request:
        """Return the request that books so much on one host of this cluster.

        `memory` is for the whole job, as a size or in bytes, and `time` is as `parse_time` takes it. The
        request has a FORCED resource or a project only if nothing fits without one. Raises `RequestError`,
        with the reason, if no such request could ever run.

        >>> print(Cluster.example().request_for(cores=8, memory="32G", time="12:00:00", user="bob"))
        -l h_vmem=4G,h_rt=12:00:00 -pe smp 8
        """
        from sgeexpr.sizing.requesting import request_for

        return request_for(self, cores, memory, time, gpus, user, groups)

    @cached_property
    def index(self) -> Index:
        """The sets of queue instances that requests are matched against.

        :meta private:
        """
        return Index(self)

    @cached_property
    def quotas(self) -> Quotas:
        """The resource quota rules, with what running jobs use of each.

        :meta private:
        """
        return Quotas(self.index)

    def __getstate__(self) -> dict[str, Any]:
        return _fields(self)  # the index is rebuilt on first use

    def __repr__(self) -> str:
        return f"<Cluster of {len(self.exec_hosts)} hosts and {len(self.instances)} queue instances>"


def _fields(configuration: Configuration) -> dict[str, Any]:
    return {field.name: getattr(configuration, field.name) for field in fields(configuration)}
