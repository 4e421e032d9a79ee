"""A cluster that can be asked questions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cached_property
from typing import Any, NamedTuple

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
from sgeexpr.request import Request


class SubmittedJob(NamedTuple):
    """A job's request, with the user who submitted it and that user's Unix groups."""

    request: Request
    user: str
    groups: tuple[str, ...]


class Cluster(Configuration):
    """A Grid Engine cluster as a dump describes it. It never changes, so threads may share it."""

    @classmethod
    def load(cls, *paths: str | os.PathLike[str]) -> Cluster:
        """From files, folders and archives of command output. See `diagnostics` for any that were skipped."""
        return cls._of(readers.load(*paths))

    @classmethod
    def example(cls) -> Cluster:
        """The invented cluster that comes with the package."""
        return cls._of(readers.example())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Cluster:
        """From plain dicts and lists."""
        return cls._of(readers.from_dict(data))

    @classmethod
    def live(cls) -> Cluster:
        """By running this host's read-only Grid Engine commands."""
        return cls._of(readers.live())

    @classmethod
    def _of(cls, configuration: Configuration) -> Cluster:
        return cls(**_fields(configuration))

    def select(self, args: str | Iterable[str] = ()) -> list[Instance]:
        """The queue instances that `qselect ARGS` lists, in its order. Takes -l, -q, -pe, -U and -qs."""
        return select_instances(self.index, Filter.of(read_options(args, QSELECT), self)).or_raise()

    def hosts(self, args: str | Iterable[str] = ()) -> list[Host]:
        """The hosts that `qhost ARGS` lists, but for "global". Takes -l and -h."""
        hosts = select_hosts(self.index, Filter.of(read_options(args, QHOST), self)).or_raise()
        return [host for host in hosts if host is not self.global_host]

    def job(self, id: int | str) -> SubmittedJob:
        """The request of a job that the dump shows, and who made it."""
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
        if (awaited or "h" in job.state) and not is_explained:
            request = request.with_options("-h")
        return SubmittedJob(request, job.owner, (job.group,) if job.group else ())

    def single_host_pes(self) -> list[str]:
        """The parallel environments that keep a job to one host, the most widely offered first."""
        return site_resources.single_host_pes(self.index)

    def booked_memory(self) -> list[site_resources.BookedMemory]:
        """The memory resources that the scheduler books, the most widely offered first."""
        return site_resources.booked_memory(self.index)

    @cached_property
    def index(self) -> Index:
        return Index(self)

    @cached_property
    def quotas(self) -> Quotas:
        return Quotas(self.index)

    def __getstate__(self) -> dict[str, Any]:
        return _fields(self)  # the index is rebuilt on first use

    def __repr__(self) -> str:
        return f"<Cluster of {len(self.exec_hosts)} hosts and {len(self.instances)} queue instances>"


def _fields(configuration: Configuration) -> dict[str, Any]:
    return {field.name: getattr(configuration, field.name) for field in fields(configuration)}
