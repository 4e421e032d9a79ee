"""A listed job's request, put back into qsub's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sgeexpr.model import Job


@dataclass
class Asked:
    """The parts of a request, as each job listing finds them."""

    hard: dict[str, str] = field(default_factory=dict)
    soft: dict[str, str] = field(default_factory=dict)
    hard_queues: list[str] = field(default_factory=list)
    soft_queues: list[str] = field(default_factory=list)
    master_queues: list[str] = field(default_factory=list)
    pe: tuple[str, str] | None = None  # pattern and range
    checkpoint: str | None = None

    def attach(self, job: Job) -> Job:
        words = [
            *_option("-l", _pairs(self.hard)),
            *_option("-q", ",".join(self.hard_queues)),
            *(("-pe", self.pe[0], self.pe[1].replace(" ", "")) if self.pe else ()),
            *_option("-masterq", ",".join(self.master_queues)),
            *_option("-P", job.project),
            *_option("-ckpt", self.checkpoint),
        ]
        if soft := [*_option("-l", _pairs(self.soft)), *_option("-q", ",".join(self.soft_queues))]:
            words += ["-soft", *soft, "-hard"]
        return job._replace(resources=self.hard, words=tuple(words))


def _option(name: str, value: str | None) -> tuple[str, ...]:
    return (name, value) if value else ()


def _pairs(resources: Mapping[str, str]) -> str:
    return ",".join(f"{name}={value}" for name, value in resources.items())
