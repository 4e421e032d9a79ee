"""All that one job asks of the scheduler."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sgeexpr.codes import names as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Word, did_you_mean, in_order
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions.dialects import about_options, about_scopes
from sgeexpr.conditions.queues import QueueCondition, QueuePattern
from sgeexpr.conditions.resources import ResourceCondition, find_complex, interpret, shell_variable
from sgeexpr.conditions.slots import SlotPlan
from sgeexpr.errors import Error, RequestError
from sgeexpr.model import Configuration, Fact, ParallelEnvironment, Type
from sgeexpr.model.dialect import ANY, Dialect
from sgeexpr.request import Request, ResourceRequest
from sgeexpr.values import parse_number
from sgeexpr.wildcard.glob import fnmatch

_SCOPES = ("global", "master", "slave")


class Demands(NamedTuple):
    """A request, resolved. What could not be interpreted is left out, and has an error in `diagnostics`."""

    request: Request
    dialect: Dialect
    hard: tuple[ResourceCondition, ...]  # on every task
    master: tuple[ResourceCondition, ...]  # on the master task alone
    slave: tuple[ResourceCondition, ...]  # on each of the other tasks
    soft: tuple[ResourceCondition, ...]
    # Consumables that are charged unasked, wherever a level has a capacity. One of them is `slots`.
    defaults: tuple[ResourceCondition, ...]
    queues: QueueCondition | None
    master_queues: QueueCondition | None
    slave_queues: QueueCondition | None
    soft_queues: QueueCondition | None
    pes: tuple[ParallelEnvironment, ...]  # those that `request.pe` names
    diagnostics: tuple[Diagnostic, ...] = ()  # the request's own too

    @property
    def hard_conditions(self) -> tuple[ResourceCondition, ...]:
        """The hard requests of every scope."""
        return (*self.hard, *self.master, *self.slave)

    @property
    def resource_conditions(self) -> tuple[ResourceCondition, ...]:
        """All that the request names, hard or soft."""
        return (*self.hard_conditions, *self.soft)

    @property
    def queue_conditions(self) -> tuple[QueueCondition, ...]:
        """All the queue lists, hard or soft."""
        return tuple(filter(None, (self.queues, self.soft_queues, self.master_queues, self.slave_queues)))

    @property
    def requested(self) -> dict[str, ResourceCondition]:
        """A hard request for each complex that has one in some scope, by the complex's name."""
        return {condition.complex.name: condition for condition in reversed(self.hard_conditions)}

    @property
    def is_scoped(self) -> bool:
        """Whether the job asks one thing for its slave tasks and another for its master task."""
        has_rules = any(option.scope != "global" for option in self.request.all("-par"))
        return bool(self.slave or self.slave_queues or has_rules or (self.master and self.dialect.has_scopes))

    @property
    def checkpoint(self) -> str | None:
        """The checkpointing environment that `-ckpt` names."""
        return str(self.request.argument("-ckpt") or "") or None

    @property
    def reservation(self) -> int | None:
        """The number of the advance reservation that `-ar` names. 0 names none."""
        word = self.request.argument("-ar")
        return int(min(parse_number(word.text, Type.INT), 2**32)) or None if word else None

    @property
    def master_queues_option(self) -> str:
        """The master's queue list as the user gave it."""
        return f"{'-masterq' if self.request.master_queues else '-scope master -q'} {self.master_queues}"

    @property
    def slave_queues_option(self) -> str:
        """The slaves' queue list as the user gave it."""
        return f"{'-q' if self.request.master_queues else '-scope slave -q'} {self.slave_queues}"

    def plan(self, pe: ParallelEnvironment | None) -> SlotPlan:
        """The job's slots in one of its parallel environments, or in none."""
        if pe is None or self.request.pe is None:
            return SlotPlan()
        rules = {option.scope: option.args[0].text for option in self.request.all("-par")}
        if "global" in rules or not rules:
            return SlotPlan(self.request.pe.ranges, rules.get("global", pe.allocation_rule))
        slave_rule, master_rule = (rules.get(scope, pe.allocation_rule) for scope in ("slave", "master"))
        return SlotPlan(self.request.pe.ranges, slave_rule, master_rule)

    def binds_master_host(self, pe: ParallelEnvironment | None) -> bool:
        """Whether the slave requests hold on the master's host. `ign_sreq_on_mhost` needs a master `-l`."""
        return not (pe and pe.ignores_slave_requests_on_master_host and self.master)

    @property
    def refused(self) -> bool:
        return any(diagnostic.severity is Severity.ERROR for diagnostic in self.diagnostics)


def resolve(
    request: Request, configuration: Configuration | None = None, dialect: Dialect | str | None = None
) -> Demands:
    """Interpret a request as qsub does.

    With no configuration, the stock complexes are assumed, and what any dialect takes is taken. `dialect`
    overrides that, or the configuration's.
    """
    kind = Dialect.named(dialect or (configuration.dialect if configuration else ANY))
    found = list(about_options(request, kind))

    def resources(hard: bool, scope: str) -> tuple[ResourceCondition, ...]:
        wanted = (r for r in request.resources if (r.hard, r.scope) == (hard, scope))
        return _resources(wanted, configuration, kind, found)

    def queues(words: Iterable[Word]) -> QueueCondition | None:
        return _queues(words, configuration, found)

    hard, master, slave = (resources(True, scope) for scope in _SCOPES)
    lists = {scope: [q.word for q in request.queues if q.hard and q.scope == scope] for scope in _SCOPES}
    if request.master_queues and kind.has_scopes:
        lists["slave"] += lists.pop("global")
    demands = Demands(
        request,
        kind,
        hard,
        master,
        slave,
        tuple(condition for scope in _SCOPES for condition in resources(False, scope)),
        default_charges(configuration, _replacing_defaults(hard, master, slave)),
        queues(lists.get("global", ())),
        queues([*lists["master"], *request.master_queues]),
        queues(lists["slave"]),
        queues(q.word for q in request.queues if not q.hard),
        _environments(request, configuration, found),
    )
    found += _unknown_project(request.project, configuration)
    found += [*_scopes_of_serial_job(request), *about_scopes(demands), *_shell_variables(request, found)]
    return demands._replace(diagnostics=in_order(found))


def _replacing_defaults(*scopes: tuple[ResourceCondition, ...]) -> set[str]:
    """The complexes that every task requests. A default still has to fit where only some tasks do."""
    hard, master, slave = ({condition.complex.name for condition in each} for each in scopes)
    return hard | (master & slave)


def _scopes_of_serial_job(request: Request) -> Iterator[Diagnostic]:
    options = () if request.pe else request.all("-masterq", "-l", "-q", "-par")
    if scoped := next((each for each in options if each.name == "-masterq" or each.scope != "global"), None):
        tasks = "slave tasks" if scoped.scope == "slave" else "master task"
        span = scoped.args[0].span
        yield codes.MASTER_WITHOUT_PE(f"a serial job has no {tasks}", span, "use -q and -l, or add -pe")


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
    requests: Iterable[ResourceRequest],
    configuration: Configuration | None,
    dialect: Dialect,
    found: list[Diagnostic],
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
            found += _bad_value(request, configuration, dialect)
    conditions = []
    for request in last.values():
        try:
            conditions.append(_job_condition(request, configuration, dialect, found))
        except Error as error:
            found += error.diagnostics
    return tuple(conditions)


def _bad_value(
    request: ResourceRequest, configuration: Configuration | None, dialect: Dialect
) -> list[Diagnostic]:
    try:
        _job_condition(request, configuration, dialect, [])
    except Error as error:
        refusals = (codes.MISSING_VALUE, codes.BAD_VALUE, codes.UNBOOKABLE_AMOUNT, codes.UNKNOWN_HOST)
        return [each for each in error.diagnostics if each.code in {code.id for code in refusals}]
    return []


def _job_condition(
    request: ResourceRequest, configuration: Configuration | None, dialect: Dialect, found: list[Diagnostic]
) -> ResourceCondition:
    """A condition under qsub's rules, which are narrower than qselect's."""
    complex = find_complex(request.name, configuration)
    if request.value is not None and not request.value.text and (not complex or complex.type is Type.BOOL):
        return _job_condition(request._replace(value=None), configuration, dialect, found)
    condition = interpret(request, configuration, dialect, found)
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
    choices = _choices(configuration.pes)
    if on_one_host := sorted(pe.name for pe in configuration.pes.values() if pe.on_one_host):
        choices += f"; {listing(on_one_host, 8)} keep{'s' * (len(on_one_host) == 1)} a job on one host"
    advice = did_you_mean(name, configuration.pes) or choices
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
