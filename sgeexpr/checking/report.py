"""The answer to "will my job run?", as a value and as the text that `sgeexpr check` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from shlex import join

from sgeexpr.codes.scheduling import NEVER, NOT_NOW, UNDECIDED
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.errors import RequestError
from sgeexpr.model import Instance
from sgeexpr.request import Request

_SHOWN = 6  # queue instances, unless all are asked for
_LEGEND = "How many queue instances meet each condition, and how many are still left after it:"


class Verdict(StrEnum):
    """What Grid Engine would do with a request. Each member compares equal to its name in lower case."""

    #: qsub refuses the request.
    REJECTED = "rejected"
    #: qsub takes the job, but no change in load, jobs or queue states could let it run.
    NEVER = "never"
    #: The job fits the cluster, but cannot start now.
    LATER = "later"
    #: Nothing that the dump shows keeps the job from starting. Other waiting jobs may still come first.
    NOW = "now"
    #: Nothing is wrong with the request, but there is no cluster, or the dump lacks what would decide.
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Step:
    """One condition on a job that cannot start, and how far it narrows the choice of queue instances.

    For a parallel job, an instance counts only if it can take part in a whole allocation.
    """

    #: A part of the request, such as `-l gpu=1`, or a short name for a rule of the site.
    condition: str
    #: How many queue instances meet this condition.
    alone: int
    #: How many meet this condition and every one before it.
    left: int
    #: The best that the instances left by the earlier conditions offer, such as `at most 8`.
    on_offer: str = ""
    #: For a rule of the site, what it asks of a queue instance in plain words.
    meaning: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A changed request that has been checked to fit, for the same user. `str()` gives its qsub options."""

    #: The whole request, with the changes made.
    request: Request
    #: The changes, each with the place that it replaces if there is one.
    changes: tuple[Fix, ...]
    #: On how many hosts the changed request can run.
    hosts: int
    #: The changes as an instruction, such as `change h_vmem=64G to h_vmem=32G`.
    instruction: str = field(default="", compare=False)

    @property
    def args(self) -> list[str]:
        """The whole request as a list of qsub options."""
        return list(self.request.words())

    @property
    def summary(self) -> str:
        """The changes and their effect, such as `h_vmem=32G fits on 2 hosts`."""
        return f"{listing(self.changes, len(self.changes))} fits on {counted(self.hosts, 'host')}"

    def __str__(self) -> str:
        return join(self.args)


@dataclass(frozen=True, slots=True)
class Report:
    """What `check` found: a verdict, the reasons for it, and requests that would do better.

    `str(report)` is what `sgeexpr check` prints on standard output.

    >>> import sgeexpr
    >>> report = sgeexpr.check("-l gpu=99", sgeexpr.Cluster.example())
    >>> report.ok, report.reason
    (False, 'no queue instance meets -l gpu=99; gpu on offer is at most 8')
    """

    #: Whether the job would run now, later or never.
    verdict: Verdict
    #: Every finding about the request, each with its code and its place.
    diagnostics: tuple[Diagnostic, ...] = ()
    #: The instances that could each run the whole job on an empty cluster, the best for soft requests first.
    eligible: tuple[Instance, ...] = ()
    #: The instances that could run a parallel job's master task on an empty cluster.
    masters: tuple[Instance, ...] = ()
    #: The instances on which the job, or its master task, could start now.
    available: tuple[Instance, ...] = ()
    #: The most slots that an empty cluster would grant.
    slots: int = 0
    #: For a job that cannot start now, how each condition narrows the choice of instances.
    steps: tuple[Step, ...] = ()
    #: The fewest conditions that cannot be met together.
    conflict: tuple[str, ...] = ()
    #: Changed requests that fit, the nearest first.
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def ok(self) -> bool:
        """False if the verdict is `rejected` or `never`, and otherwise true."""
        return self.verdict not in (Verdict.REJECTED, Verdict.NEVER)

    @property
    def reason(self) -> str:
        """Why the job is refused, can never run or must wait. Empty if it is none of these."""
        if self.verdict is Verdict.LATER:
            found = [each for each in self.diagnostics if each.code == NOT_NOW.id]
        else:
            found = [] if self.ok else self._errors()
        # The verdict already says what these two codes say before their colon.
        reasons = (
            each.message.partition(": ")[2] or each.message if each.code in _VERDICT_CODES else each.message
            for each in found
        )
        return "; ".join(reasons)

    def raise_for_errors(self) -> None:
        """Raise `RequestError`, with the errors among the diagnostics, unless the report is `ok`."""
        if not self.ok:
            raise RequestError(*self._errors())

    def to_dict(self) -> dict[str, object]:
        """The report as plain data, as `sgeexpr check --format json` prints it."""
        return {
            "verdict": self.verdict.value,
            "eligible": [str(instance) for instance in self.eligible],
            "masters": [str(instance) for instance in self.masters],
            "available": [str(instance) for instance in self.available],
            "slots": self.slots,
            "steps": [
                {
                    "condition": step.condition,
                    "alone": step.alone,
                    "left": step.left,
                    "on_offer": step.on_offer,
                }
                for step in self.steps
            ],
            "conflict": list(self.conflict),
            "suggestions": [
                {"args": each.args, "changes": [str(fix) for fix in each.changes], "hosts": each.hosts}
                for each in self.suggestions
            ],
            "diagnostics": [diagnostic.to_dict() for diagnostic in self.diagnostics],
        }

    def __str__(self) -> str:
        return "\n".join(text_lines(self))

    def _errors(self) -> list[Diagnostic]:
        errors = [each for each in self.diagnostics if each.severity is Severity.ERROR]
        return errors or [NEVER("the job can never run")]


_VERDICT_CODES = (NEVER.id, NOT_NOW.id)


def text_lines(report: Report, every_instance: bool = False) -> Iterator[str]:
    """The answer, the instances that it counts, the table of conditions, and what to change."""
    headline, instances = _headline(report)
    yield f"{report.verdict}: {headline}"
    if every_instance:
        yield from (f"  {instance}" for instance in report.eligible or report.masters)
    elif not report.reason:
        shown = instances if len(instances) <= _SHOWN else instances[: _SHOWN - 1]
        yield from (f"  {instance}" for instance in shown)
        if len(shown) < len(instances):
            yield f"  and {len(instances) - len(shown)} more (see --all)"
    if report.steps:
        yield from ("", _LEGEND, *_table(report.steps))
    if report.suggestions:
        yield ""
        yield "It would start now if you:" if report.verdict is Verdict.LATER else "It would fit if you:"
        for number, each in enumerate(report.suggestions):
            yield f"  {'or ' * bool(number)}{each.instruction}: {counted(each.hosts, 'host')}"


def _headline(report: Report) -> tuple[str, Sequence[Instance]]:
    """The first line, and the instances that its last figure counts."""
    if report.verdict is Verdict.REJECTED:
        return f"qsub would refuse the job: {report.reason}", ()
    if report.verdict is Verdict.NEVER:
        return report.reason, ()
    if not report.masters or any(each.code == UNDECIDED.id for each in report.diagnostics if report.reason):
        return report.reason or "the request has no error, but where it would run cannot be told", ()
    instances = report.eligible or report.masters
    fits = f"the job fits {counted(len(instances), 'queue instance')}"
    if not report.eligible:
        fits = f"the job gets {counted(report.slots, 'slot')} across several queue instances"
        fits += f" ({len(instances)} can run its master task)"
    if report.verdict is Verdict.UNKNOWN:
        return f"as far as the dump shows, {fits}", instances
    if report.verdict is Verdict.LATER:
        return (
            f"{fits}, but {f'must wait: {report.reason}' if report.reason else 'may not start now'}",
            instances,
        )
    available = set(report.available)
    if available <= set(report.eligible):
        return f"{fits}, and could start on {len(available)}", report.available
    return f"{fits}, and could start now", sorted(instances, key=lambda each: each not in available)


def _table(steps: Sequence[Step]) -> Iterator[str]:
    rows = [(step.meaning or step.condition, step.alone, step.left, step.on_offer) for step in steps]
    offers = "on offer" if any(step.on_offer for step in steps) else ""
    width = min(60, max(len("condition"), *(len(row[0]) for row in rows)))
    for condition, alone, left, on_offer in (("condition", "meet it", "still left", offers), *rows):
        yield f"  {condition:<{width}}  {alone:>7}  {left:>10}  {on_offer}".rstrip()
