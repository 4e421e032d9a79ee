"""What an audit finds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from bridge.account import Entry, outcomes

FORMAT_VERSION = 1  # of the JSON


class Result(Enum):
    """The most pressing first."""

    NOWHERE = "would run nowhere", "Grid Engine has a host for them, and HTCondor has none."
    DIFFERENT = "other hosts", "HTCondor would not use the same hosts as Grid Engine."
    LOSSY = "with losses", "The hosts are the same, but something is approximated or dropped."
    EXACT = "exact", "The hosts are the same, and nothing is lost."
    UNKNOWN = "undecided", "The dump lacks what would decide where Grid Engine runs them."
    NEVER = "no host today", "Neither scheduler has a host for them."
    REJECTED = "rejected", "Grid Engine, as it is configured now, refuses them."

    def __init__(self, label: str, meaning: str) -> None:
        self.label, self.meaning = label, meaning

    @property
    def key(self) -> str:
        return self.name.lower()


class Comparison(NamedTuple):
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
    requests: int
    jobs: int

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> "Total":
        findings = list(findings)
        return cls(len({each.request for each in findings}), sum(each.jobs for each in findings))


class Loss(NamedTuple):
    title: str
    example: Entry  # from the request with the most jobs
    total: Total


@dataclass(frozen=True)
class Audit:
    findings: list[Finding]  # by result, then by number of jobs
    hosts: int  # of the cluster
    slots_file: str | None  # None for the slots that the generated configuration would give
    unconfigured: int  # of those slots, how many lack the generated configuration
    skipped: list[str]  # what could not be read, and why

    @cached_property
    def total(self) -> Total:
        return Total.of(self.findings)

    @cached_property
    def totals(self) -> dict[Result, Total]:
        return {
            result: Total.of(each for each in self.findings if each.comparison.result is result)
            for result in Result
        }

    @cached_property
    def losses(self) -> list[Loss]:
        """By kind; those that touch the most jobs first."""
        kinds: dict[str, tuple[Entry, list[Finding]]] = {}
        for finding in sorted(self.findings, key=lambda each: -each.jobs):
            for code, entry in {entry.code: entry for entry in finding.comparison.losses}.items():
                kinds.setdefault(code, (entry, []))[1].append(finding)
        losses = (
            Loss(outcomes.BY_CODE[code].title, entry, Total.of(found))
            for code, (entry, found) in kinds.items()
        )
        return sorted(losses, key=lambda loss: (-loss.total.jobs, loss.example.code))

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
                {"code": example.code, "fate": example.fate.value, "title": title, **total._asdict()}
                for title, example, total in self.losses
            ],
            "findings": [finding.to_dict() for finding in self.findings],
            "skipped": self.skipped,
        }


def share(part: int, whole: int) -> str:
    """Never 0% of some, nor 100% of not quite all."""
    percent = 100 * part / whole if whole else 0
    if 0 < percent < 0.1:
        return "<0.1%"
    return ">99.9%" if 99.9 < percent < 100 else f"{percent:.1f}%"
