"""A listed job's request, put back into qsub's words."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from sgeexpr.model import Job
from sgeexpr.readers.times import local_time, seconds


@dataclass
class ListedRequest:
    """The parts of a request, as each job listing finds them."""

    hard: dict[str, str] = field(default_factory=dict)
    soft: dict[str, str] = field(default_factory=dict)
    hard_queues: list[str] = field(default_factory=list)
    soft_queues: list[str] = field(default_factory=list)
    master_queues: list[str] = field(default_factory=list)
    pe: tuple[str, str] | None = None  # pattern and range
    checkpoint: str | None = None
    awaited: list[str] = field(default_factory=list)  # the jobs of -hold_jid that have not ended
    start: str | None = None  # of -a, as printed

    def attach(self, job: Job) -> Job:
        words = [
            *_option("-l", _pairs(self.hard)),
            *_option("-q", ",".join(self.hard_queues)),
            *(("-pe", self.pe[0], self.pe[1].replace(" ", "")) if self.pe else ()),
            *_option("-masterq", ",".join(self.master_queues)),
            *_option("-P", job.project),
            *_option("-ckpt", self.checkpoint),
            *_option("-hold_jid", ",".join(self.awaited)),
            *_option("-a", _stamp(self.start)),
        ]
        if soft := [*_option("-l", _pairs(self.soft)), *_option("-q", ",".join(self.soft_queues))]:
            words += ["-soft", *soft, "-hard"]
        return job._replace(resources=self.hard, words=tuple(words))


def _option(name: str, value: str | None) -> tuple[str, ...]:
    return (name, value) if value else ()


def _stamp(text: str | None) -> str | None:
    """XML gives a number, which is 0 for none."""
    with suppress(ValueError, OverflowError, OSError):
        if text and (moment := seconds(float(text)) if text.isdecimal() else local_time(text)):
            return time.strftime("%Y%m%d%H%M.%S", time.localtime(moment))
    return None


def _pairs(resources: Mapping[str, str]) -> str:
    return ",".join(f"{name}={value}" for name, value in resources.items())
