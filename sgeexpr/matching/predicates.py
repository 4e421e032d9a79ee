"""The small language in which a scheduler's rules say what they demand of a job.

`holds` evaluates a predicate for one job, which is how `check` uses it. The bridge turns the same predicate
into a ClassAd expression on the job's ad.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sgeexpr.wildcard.glob import fnmatch


class JobFacts(NamedTuple):
    """All that a predicate can know about a job."""

    user: str | None = None
    groups: tuple[str, ...] = ()
    project: str | None = None
    pe: str | None = None
    checkpoint: str | None = None
    interactive: bool = False
    requested: frozenset[str] = frozenset()  # the complexes that its hard requests name


class Trait(StrEnum):
    """The name of a field of `JobFacts`."""

    USER = "user"
    GROUPS = "groups"
    PROJECT = "project"
    PE = "pe"
    CHECKPOINT = "checkpoint"
    INTERACTIVE = "interactive"


@dataclass(frozen=True)
class Has:
    """The job has a project, a parallel environment or the like."""

    trait: Trait

    def holds(self, job: JobFacts) -> bool:
        return bool(getattr(job, self.trait))


@dataclass(frozen=True)
class Named:
    """The job's user, project or environment is one of these names, or matches one of these patterns."""

    trait: Trait
    names: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()

    def holds(self, job: JobFacts) -> bool:
        name = getattr(job, self.trait)
        if name is None or not self.patterns:
            return name in self.names
        return name in self.names or any(fnmatch(pattern, name) for pattern in self.patterns)


@dataclass(frozen=True)
class Listed:
    """The job's owner is one of these users, or is in one of these Unix groups."""

    users: tuple[str, ...]
    groups: tuple[str, ...]

    def holds(self, job: JobFacts) -> bool:
        return job.user in self.users or any(group in self.groups for group in job.groups)


@dataclass(frozen=True)
class Requests:
    """The job has a hard request for this complex."""

    name: str

    def holds(self, job: JobFacts) -> bool:
        return self.name in job.requested


@dataclass(frozen=True)
class Not:
    """The opposite of a predicate."""

    part: Predicate

    def holds(self, job: JobFacts) -> bool:
        return not self.part.holds(job)


@dataclass(frozen=True)
class AllOf:
    """Every one of several predicates."""

    parts: tuple[Predicate, ...]

    def holds(self, job: JobFacts) -> bool:
        return all(part.holds(job) for part in self.parts)


@dataclass(frozen=True)
class AnyOf:
    """At least one of several predicates."""

    parts: tuple[Predicate, ...]

    def holds(self, job: JobFacts) -> bool:
        return any(part.holds(job) for part in self.parts)


Predicate = Has | Named | Listed | Requests | Not | AllOf | AnyOf
EVERY_JOB, NO_JOB = AllOf(()), AnyOf(())
