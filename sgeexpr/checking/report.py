"""The answer to "will my job run?"."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from shlex import join

from sgeexpr.common.diagnostics import Diagnostic, Fix
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.model import Instance
from sgeexpr.request import Request


class Verdict(StrEnum):
    REJECTED = "rejected"  # qsub refuses the request
    NEVER = "never"  # qsub takes it, but nothing in this configuration can run it
    LATER = "later"  # it fits, but not now
    NOW = "now"
    UNKNOWN = "unknown"  # nothing is wrong with it, but what would decide is missing


@dataclass(frozen=True, slots=True)
class Step:
    """How one condition narrows the queue instances."""

    condition: str
    alone: int  # the instances that meet it
    left: int  # those that meet it and every condition before it
    on_offer: str = ""  # the best that those before it offer


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A changed request that has been checked to fit."""

    request: Request
    changes: tuple[Fix, ...]
    hosts: int  # on how many it can run

    @property
    def args(self) -> list[str]:
        """The whole request as qsub options."""
        return list(self.request.words())

    @property
    def summary(self) -> str:
        """Such as "h_vmem=32G fits on 2 hosts"."""
        return f"{listing(self.changes, len(self.changes))} fits on {counted(self.hosts, 'host')}"

    def __str__(self) -> str:
        return join(self.args)


@dataclass(frozen=True, slots=True)
class Report:
    verdict: Verdict
    diagnostics: tuple[Diagnostic, ...] = ()
    # The instances that could each run the whole job on an empty cluster, the best for soft requests first.
    eligible: tuple[Instance, ...] = ()
    masters: tuple[Instance, ...] = ()  # those that could run the master task
    available: tuple[Instance, ...] = ()  # those on which the job, or its master task, could start now
    slots: int = 0  # the most that an empty cluster would grant
    steps: tuple[Step, ...] = ()  # for a job that cannot start now
    conflict: tuple[str, ...] = ()  # the fewest conditions that cannot be met together
    suggestions: tuple[Suggestion, ...] = ()  # the nearest first

    def to_dict(self) -> dict[str, object]:
        return {
            "verdict": self.verdict.value,
            "eligible": [str(instance) for instance in self.eligible],
            "masters": [str(instance) for instance in self.masters],
            "available": [str(instance) for instance in self.available],
            "slots": self.slots,
            "steps": [asdict(step) for step in self.steps],
            "conflict": list(self.conflict),
            "suggestions": [
                {"args": each.args, "changes": [str(fix) for fix in each.changes], "hosts": each.hosts}
                for each in self.suggestions
            ],
            "diagnostics": [diagnostic.to_dict() for diagnostic in self.diagnostics],
        }
