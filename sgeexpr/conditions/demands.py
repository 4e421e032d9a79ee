"""All that one job asks of the scheduler."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sgeexpr.codes import names as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Word, did_you_mean, in_order
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions.queues import QueueCondition, QueuePattern
from sgeexpr.conditions.resources import ResourceCondition, find_complex, interpret, shell_variable
from sgeexpr.conditions.slots import SlotPlan
from sgeexpr.errors import Error, RequestError
from sgeexpr.model import Configuration, Fact, ParallelEnvironment, Type
from sgeexpr.request import Request, ResourceRequest
from sgeexpr.values import parse_number
from sgeexpr.wildcard.glob import fnmatch


class Demands(NamedTuple):
    """What could not be interpreted is left out, and has an error in `diagnostics`."""

    request: Request
    hard: tuple[ResourceCondition, ...]
    soft: tuple[ResourceCondition, ...]
    master: tuple[ResourceCondition, ...]  # on the master task alone
    # Consumables that are charged unasked, wherever a level has a capacity. One of them is `slots`.
    defaults: tuple[ResourceCondition, ...]
    queues: QueueCondition | None
    soft_queues: QueueCondition | None
    master_queues: QueueCondition | None
    pes: tuple[ParallelEnvironment, ...]  # those that `request.pe` names
    diagnostics: tuple[Diagnostic, ...]  # the request's own too

    @property
    def resource_conditions(self) -> tuple[ResourceCondition, ...]:
        """All that the request names, hard or soft."""
        return (*self.hard, *self.master, *self.soft)

    @property
    def queue_conditions(self) -> tuple[QueueCondition, ...]:
        return tuple(filter(None, (self.queues, self.soft_queues, self.master_queues)))

    @property
    def requested(self) -> dict[str, ResourceCondition]:
        """The hard requests, by the name of their complex."""
        return {condition.complex.name: condition for condition in (*self.master, *self.hard)}

    @property
    def checkpoint(self) -> str | None:
        """The checkpointing environment that `-ckpt` names."""
        return str(self.request.argument("-ckpt") or "") or None

    @property
    def reservation(self) -> int | None:
        """The number of the advance reservation that `-ar` names. 0 names none."""
        word = self.request.argument("-ar")
        return int(min(parse_number(word.text, Type.INT), 2**32)) or None if word else None

    def plan(self, pe: ParallelEnvironment | None) -> SlotPlan:
        """The job's slots in one of its parallel environments, or in none."""
        if pe is None or self.request.pe is None:
            return SlotPlan()
        return SlotPlan(self.request.pe.ranges, str(self.request.argument("-par") or pe.allocation_rule))

    @property
    def refused(self) -> bool:
        return any(diagnostic.severity is Severity.ERROR for diagnostic in self.diagnostics)


def resolve(request: Request, configuration: Configuration | None = None) -> Demands:
    """Interpret a request as qsub does. With no configuration, the stock complexes are assumed."""
    found = list(request.diagnostics)

    def resources(hard: bool, master: bool) -> tuple[ResourceCondition, ...]:
        wanted = (r for r in request.resources if r.hard == hard and (r.scope == "master") == master)
        return _resources(wanted, configuration, found)

    def queues(hard: bool, master: bool, *more: Word) -> QueueCondition | None:
        words = [q.word for q in request.queues if q.hard == hard and (q.scope == "master") == master]
        return _queues([*words, *more], configuration, found)

    hard, master = resources(True, False), resources(True, True)
    soft = resources(False, False) + resources(False, True)
    hard_queues, soft_queues = queues(True, False), queues(False, False)
    master_queues = queues(True, True, *request.master_queues)
    if request.pe is None and (of_master := master_queues or next(iter(master), None)):
        message = "a serial job has no master task"
        found.append(codes.MASTER_WITHOUT_PE(message, of_master.span, "use -q and -l, or add -pe"))
    pes = _environments(request, configuration, found)
    found += _unknown_project(request.project, configuration)
    found += list(_shell_variables(request, found))
    defaults = default_charges(configuration, {condition.complex.name for condition in hard})
    return Demands(
        request, hard, soft, master, defaults, hard_queues, soft_queues, master_queues, pes, in_order(found)
    )


def default_charges(
    configuration: Configuration | None, requested: Iterable[str] = ()
) -> tuple[ResourceCondition, ...]:
    """What a job pays for the consumables that it does not name."""
    charges = []
    for complex in configuration.complexes if configuration else ():
        if complex.is_consumable and complex.name not in requested and complex.default.upper() != "NONE":
            amount = 1.0 if complex.name == "slots" else parse_number(complex.default, complex.type)
            if amount > 0:
                charges.append(ResourceCondition(complex, amount))
    return tuple(charges)


def _resources(
    requests: Iterable[ResourceRequest], configuration: Configuration | None, found: list[Diagnostic]
) -> tuple[ResourceCondition, ...]:
    """The last request for a complex wins. The last under its other name must still have a valid value."""
    last: dict[str, ResourceRequest] = {}
    by_spelling: dict[str, ResourceRequest] = {}
    for request in requests:
        complex = find_complex(request.name, configuration)
        last[complex.name if complex else request.name.text] = by_spelling[request.name.text] = request
    winners = set(map(id, last.values()))
    for request in by_spelling.values():
        if id(request) not in winners:
            found += _bad_value(request, configuration)
    conditions = []
    for request in last.values():
        try:
            conditions.append(_job_condition(request, configuration, found))
        except Error as error:
            found += error.diagnostics
    return tuple(conditions)


def _bad_value(request: ResourceRequest, configuration: Configuration | None) -> list[Diagnostic]:
    try:
        _job_condition(request, configuration, [])
    except Error as error:
        refusals = (codes.MISSING_VALUE, codes.BAD_VALUE, codes.UNBOOKABLE_AMOUNT, codes.UNKNOWN_HOST)
        return [each for each in error.diagnostics if each.code in {code.id for code in refusals}]
    return []


def _job_condition(
    request: ResourceRequest, configuration: Configuration | None, found: list[Diagnostic]
) -> ResourceCondition:
    """A condition under qsub's rules, which are narrower than qselect's."""
    complex = find_complex(request.name, configuration)
    if request.value is not None and not request.value.text and (not complex or complex.type is Type.BOOL):
        return _job_condition(request._replace(value=None), configuration, found)
    condition = interpret(request, configuration, found)
    complex, name, value = condition.complex, request.name, request.value
    if complex.name == "slots":
        advice = Fix(f"ask for a parallel environment, such as -pe smp {value or 1}")
        raise RequestError(codes.SLOTS_REQUESTED("slots cannot be requested with -l", request.span, advice))
    if not complex.is_requestable and configuration and Fact.COMPLEXES not in configuration.missing:
        raise RequestError(codes.NOT_REQUESTABLE(f'"{name}" cannot be requested', name.span))
    if complex.is_consumable and not request.hard:
        message = f'"{name}" is a consumable, so a request for it cannot be soft'
        raise RequestError(codes.SOFT_CONSUMABLE(message, request.span, "put -hard before it"))
    if complex.name == "qname" and value and "@" in value.text:
        message = f'"{name}" takes a cluster queue, not an instance'
        raise RequestError(codes.INSTANCE_AS_RESOURCE(message, value.span, f"write -q '{value}'"))
    return condition


def _queues(
    words: Iterable[Word], configuration: Configuration | None, found: list[Diagnostic]
) -> QueueCondition | None:
    patterns = []
    for word in words:
        try:
            patterns.append(QueuePattern.parse(word, configuration))
        except Error as error:
            found += error.diagnostics
    return QueueCondition(tuple(patterns)) if patterns else None


def _environments(
    request: Request, configuration: Configuration | None, found: list[Diagnostic]
) -> tuple[ParallelEnvironment, ...]:
    if request.pe is None or configuration is None:
        return ()
    name = request.pe.name
    pes = tuple(pe for pe in configuration.pes.values() if fnmatch(name.text, pe.name))
    if not pes and Fact.PES not in configuration.missing:
        found.append(unknown_environment(name, configuration))
    return pes


def _shell_variables(request: Request, found: list[Diagnostic]) -> Iterator[Diagnostic]:
    """These names are unknown on any cluster, so they are refused even where the dump cannot tell."""
    reported = {diagnostic.span for diagnostic in found}
    names = [
        ("queue", queue.word, codes.UNKNOWN_QUEUE) for queue in request.queues if "|" not in queue.word.text
    ]
    names += [("parallel environment", request.pe.name, codes.UNKNOWN_PE)] if request.pe else []
    names += [("project", request.project, codes.UNKNOWN_PROJECT)] if request.project else []
    for kind, name, code in names:
        if name.span not in reported and (error := shell_variable(kind, name, code)):
            yield error


def unknown_environment(name: Word, configuration: Configuration) -> Diagnostic:
    advice = did_you_mean(name, configuration.pes) or _choices(configuration.pes)
    return codes.UNKNOWN_PE(f'unknown parallel environment "{name}"', name.span, advice)


def _unknown_project(name: Word | None, configuration: Configuration | None) -> list[Diagnostic]:
    if name is None or configuration is None or Fact.PROJECTS in configuration.missing:
        return []
    if name.text in configuration.projects:
        return []
    advice = did_you_mean(name, configuration.projects) or _choices(configuration.projects)
    return [codes.UNKNOWN_PROJECT(f'unknown project "{name}"', name.span, advice)]


def _choices(names: Iterable[str]) -> str:
    return f"this cluster has {listing(sorted(names), 8) or 'none'}"
