"""What an audit finds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from bridge.account import Entry, outcomes
from bridge.installation import SHIMS

FORMAT_VERSION = 1  # of the JSON


# The losses after which a job fails, hangs or runs out of turn. After any other it differs a little.
_BREAKING = {
    each.id
    for each in (
        *(outcomes.NO_DEPENDENCY, outcomes.CALLS_GRID_ENGINE, outcomes.NO_VARIABLE, outcomes.INTERACTIVE),
        *(outcomes.NOT_READ, outcomes.HIDDEN_DIRECTIVES, outcomes.NO_SIZE, outcomes.NO_GPU, outcomes.MASTER),
    )
}
_OPTIONS_OF_QSUB = ("-sync", "-verify", "-w")  # no submit file can carry these out


def breaks(loss: Entry) -> bool:
    """Whether a job that has this loss is unlikely to do its work."""
    return loss.code in _BREAKING


def is_mended_by_shims(loss: Entry) -> bool:
    """Whether a job does not have this loss where Grid Engine's commands are those of `sge2condor shims`."""
    is_call = loss.code == outcomes.CALLS_GRID_ENGINE.id and loss.option in SHIMS
    is_of_qsub = loss.code == outcomes.NO_COUNTERPART.id and loss.option.split()[0] in _OPTIONS_OF_QSUB
    return is_call or is_of_qsub or loss.code == outcomes.NO_DEPENDENCY.id


class Result(Enum):
    """How a request fares, the most pressing first."""

    NOWHERE = "would run nowhere", "Grid Engine has a host for them, and HTCondor has none."
    BREAKS = "would break", "They would start, but fail or run out of order."
    DIFFERENT = "other hosts", "They would work, but not on the same hosts as in Grid Engine."
    LOSSY = "differs a little", "They would work on the same hosts, with some detail changed or dropped."
    EXACT = "exact", "They would work on the same hosts, and lose nothing."
    UNKNOWN = "undecided", "The dump, or the script that submits them, leaves open where they run."
    NEVER = "no host today", "Neither scheduler has a host for them."
    REJECTED = "rejected", "Grid Engine, as it is configured now, refuses them."

    def __init__(self, label: str, meaning: str) -> None:
        self.label, self.meaning = label, meaning

    @property
    def key(self) -> str:
        return self.name.lower()


class Comparison(NamedTuple):
    """How one request fares under the two schedulers."""

    result: Result
    grid_engine: int = 0  # how many hosts each would use
    htcondor: int = 0
    only_grid_engine: tuple[str, ...] = ()
    only_htcondor: tuple[str, ...] = ()
    losses: tuple[Entry, ...] = ()
    reason: str = ""


@dataclass
class Finding:
    """The jobs that make one request and fare alike."""

    request: str
    comparison: Comparison
    jobs: int = 0
    origins: set[str] = field(default_factory=set)  # scripts, or for accounting records their owners

    def to_dict(self) -> dict[str, object]:
        found = self.comparison
        return {
            "request": self.request,
            "result": found.result.key,
            "jobs": self.jobs,
            "origins": sorted(self.origins),
            "hosts": {
                "grid_engine": found.grid_engine,
                "htcondor": found.htcondor,
                "only_grid_engine": found.only_grid_engine,
                "only_htcondor": found.only_htcondor,
            },
            "losses": [entry.to_dict() for entry in found.losses],
            "reason": found.reason or None,
        }


class Total(NamedTuple):
    """A count of distinct requests, and of the jobs that make them."""

    requests: int
    jobs: int

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> "Total":
        findings = list(findings)
        return cls(len({each.request for each in findings}), sum(each.jobs for each in findings))


class Loss(NamedTuple):
    """One kind of loss, with the jobs that have it."""

    title: str
    example: Entry  # from the request with the most jobs
    total: Total

    @property
    def breaks(self) -> bool:
        return breaks(self.example)


@dataclass(frozen=True)
class Audit:
    """The result of an audit."""

    findings: list[Finding]  # by result, then by number of jobs
    hosts: int  # of the cluster
    slots_file: str | None  # None for the slots that the generated configuration would give
    unconfigured: int  # of those slots, how many lack the generated configuration
    skipped: list[str]  # what could not be read, and why
    site_losses: list[Entry]  # the cluster's own settings that the pool would not have
    records: int  # how many of the jobs are known only from accounting records

    @cached_property
    def total(self) -> Total:
        return Total.of(self.findings)

    @cached_property
    def totals(self) -> dict[Result, Total]:
        return {
            result: Total.of(each for each in self.findings if each.comparison.result is result)
            for result in Result
        }

    @property
    def working(self) -> int:
        """How many jobs would work after the move."""
        return sum(self.totals[result].jobs for result in (Result.EXACT, Result.LOSSY, Result.DIFFERENT))

    @property
    def failing(self) -> int:
        """How many jobs that work today would break or wait for ever."""
        return self.totals[Result.NOWHERE].jobs + self.totals[Result.BREAKS].jobs

    @cached_property
    def mended_by_shims(self) -> int:
        """How many of the jobs that would break lack only Grid Engine's commands."""
        broken = (each for each in self.findings if each.comparison.result is Result.BREAKS)
        causes = ((each.jobs, filter(breaks, each.comparison.losses)) for each in broken)
        return sum(jobs for jobs, losses in causes if all(map(is_mended_by_shims, losses)))

    @property
    def others(self) -> int:
        """How many jobs cannot run today, or cannot be judged."""
        return self.total.jobs - self.working - self.failing

    @cached_property
    def losses(self) -> list[Loss]:
        """The kinds of loss: those that break jobs first, and then those that the most jobs have."""
        kinds: dict[str, tuple[Entry, list[Finding]]] = {}
        for finding in sorted(self.findings, key=lambda each: -each.jobs):
            for code, entry in {entry.code: entry for entry in finding.comparison.losses}.items():
                kinds.setdefault(code, (entry, []))[1].append(finding)
        losses = (
            Loss(outcomes.BY_CODE[code].title, entry, Total.of(found))
            for code, (entry, found) in kinds.items()
        )
        return sorted(losses, key=lambda loss: (not loss.breaks, -loss.total.jobs, loss.example.code))

    @cached_property
    def hosts_lost(self) -> list[tuple[str, int]]:
        """Each host, with the number of jobs that could use it and no longer could."""
        jobs: Counter[str] = Counter()
        for finding in self.findings:
            jobs.update(dict.fromkeys(finding.comparison.only_grid_engine, finding.jobs))
        return sorted(jobs.items(), key=lambda pair: (-pair[1], pair[0]))

    def to_dict(self) -> dict[str, object]:
        return {
            "version": FORMAT_VERSION,
            **self.total._asdict(),
            "hosts": self.hosts,
            "slots_file": self.slots_file,
            "unconfigured_slots": self.unconfigured,
            "totals": {result.key: total._asdict() for result, total in self.totals.items()},
            "losses": [
                {
                    "code": example.code,
                    "fate": example.fate.value,
                    "title": title,
                    "breaks": breaks(example),
                    **total._asdict(),
                }
                for title, example, total in self.losses
            ],
            "site_losses": [entry.to_dict() for entry in self.site_losses],
            "findings": [finding.to_dict() for finding in self.findings],
            "skipped": self.skipped,
        }


def share(part: int, whole: int) -> str:
    """A percentage that is never rounded to 0% or 100%."""
    percent = 100 * part / whole if whole else 0
    if 0 < percent < 0.1:
        return "<0.1%"
    return ">99.9%" if 99.9 < percent < 100 else f"{percent:.1f}%"
