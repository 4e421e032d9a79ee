"""What a request may hold in one dialect of Grid Engine and not in another."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sgeexpr.codes import options as codes
from sgeexpr.codes.names import BAD_VALUE
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Span
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.model import AllocationRule, Consumable
from sgeexpr.model.dialect import DIALECTS, Dialect
from sgeexpr.request import Request
from sgeexpr.request.table import ENTRIES
from sgeexpr.request.validation import name_problems

if TYPE_CHECKING:
    from sgeexpr.conditions.demands import Demands
    from sgeexpr.conditions.resources import ResourceCondition

_TERABYTES = re.compile(r"[^,/]*[\d.][tT]([,/].*)?", re.DOTALL)
_SYNC_LETTERS = re.compile(r'-sync takes .* not "[rxy]+"')
_SLOTS_PER_HOST = re.compile(r"[1-9][0-9]{0,8}")


def where_lacking(
    dialect: Dialect, has: Callable[[Dialect], bool], error: Diagnostic
) -> Iterator[Diagnostic]:
    """The finding on something that not every dialect has. `error` says what it is, and the rest is added.

    It is an error where the dialect surely lacks the thing, and a note where it may.
    """
    if not dialect.is_union and has(dialect):
        return
    titles = listing(each.title for each in (DIALECTS if dialect.is_union else [dialect]) if not has(each))
    verb = "is not" if dialect.is_certain else "may not be"
    error = replace(error, message=f"{error.message} {verb} taken by {titles}")
    yield codes.DIALECTS_DIFFER(error.message, error.span, error.fix) if _is_doubtful(dialect) else error


def _is_doubtful(dialect: Dialect) -> bool:
    return dialect.is_union or not dialect.is_certain


def about_options(request: Request, dialect: Dialect) -> Iterator[Diagnostic]:
    """The request's own findings, with those on the options of some dialects settled for this one."""
    is_open = dialect.is_union or not (dialect.is_certain or ENTRIES["-jc"].is_in(dialect))
    yield from (
        each for each in _own_findings(request, dialect) if is_open or each.code != codes.LATER_OPTION.id
    )
    for option in request.written:
        spec = ENTRIES[option.name]
        if spec.dialects != DIALECTS and not (is_open and spec.fork):
            error = codes.OTHER_DIALECT(f"the option {option.name}", option.span, spec.advice)
            yield from where_lacking(dialect, partial(_has_option, option.name), error)
    if request.pe and re.search(r"[][]", request.pe.name.text):
        error = codes.OTHER_DIALECT("a bracket in the name of -pe", request.pe.name.span, "use * or ?")
        yield from where_lacking(dialect, lambda each: each.has_pe_brackets, error)


def _has_option(name: str, dialect: Dialect) -> bool:
    return ENTRIES[name].is_in(dialect) != (name in dialect.odd_options)


def _own_findings(request: Request, dialect: Dialect) -> list[Diagnostic]:
    """A request is read by the rules of 8.1.9. Take back what a dialect does not refuse."""
    found = list(request.diagnostics)
    if dialect.has_free_names:
        strict = list(name_problems(request))
        found = [*(each for each in found if each not in strict), *name_problems(request, is_free=True)]
    return [
        each for each in found if not (dialect.has_sync_letters and _SYNC_LETTERS.fullmatch(each.message))
    ]


def about_unit(condition: ResourceCondition, dialect: Dialect) -> Iterator[Diagnostic]:
    """The finding on a number in terabytes, which not every dialect has."""
    word = condition.request and condition.request.value
    if word and isinstance(condition.value, float) and _TERABYTES.fullmatch(word.text):
        size = replace(dialect, has_terabytes=False).spell(condition.value, "MEMORY")
        error = BAD_VALUE(f'the unit of "{word}"', word.span, Fix(f"write {size}", word.span, size))
        yield from where_lacking(dialect, lambda each: each.has_terabytes, error)


def about_scopes(demands: Demands) -> Iterator[Diagnostic]:
    """What Open Cluster Scheduler refuses of `-scope` and `-par`. Elsewhere these are only doubts."""
    dialect, written = demands.dialect, {option.name for option in demands.request.written}
    faults = [*_allocation_rules(demands.request)]
    if dialect.has_scopes or "-scope" in written:
        faults += [*_mixed_scopes(demands), *_booked_once(demands)]
    for message, span, advice in faults:
        error = codes.BAD_SCOPE(message, span, advice)
        yield error if dialect.is_certain else replace(error, severity=Severity.NOTE)


_Fault = tuple[str, Span | None, str]


def _allocation_rules(request: Request) -> Iterator[_Fault]:
    options = request.all("-par")
    for option in options:
        rule = option.args[0]
        if rule.text not in tuple(AllocationRule) and not _SLOTS_PER_HOST.fullmatch(rule.text):
            advice = f"write the number of slots on each host, or one of {', '.join(AllocationRule)}"
            yield f'"{rule}" is no allocation rule', rule.span, advice
        elif option.scope != "global" and rule.text == AllocationRule.PE_SLOTS:
            yield f"{rule} cannot be the rule of the {option.scope} scope", rule.span, "give it before -scope"
        elif option.scope != "global" and any(each.scope == "global" for each in options):
            yield f"-par is in both the global and the {option.scope} scope", option.span, "keep one of them"


def _mixed_scopes(demands: Demands) -> Iterator[_Fault]:
    request = demands.request
    if (masterq := request.last("-masterq")) and any(option.name == "-scope" for option in request.written):
        yield "-masterq cannot be mixed with -scope", masterq.span, "write -scope master -q instead"
    for option in request.all("-l", "-q"):
        if not option.hard and option.scope != "global":
            yield (
                f"a request in the {option.scope} scope cannot be soft",
                option.span,
                "put -hard before -scope",
            )
        elif not option.hard and option.name == "-q" and masterq:
            yield "beside -masterq, -q is for the slave tasks and cannot be soft", option.span, "leave it out"
    each_scope = "request it for the master and for the slaves, and not before -scope"
    for scope, queues in (("master", demands.master_queues), ("slave", demands.slave_queues)):
        if queues and demands.queues and not masterq:
            yield f"-q is in both the global and the {scope} scope", queues.span, each_scope
    in_global = {c.complex.name for c in (*demands.hard, *demands.soft) if c.scope == "global"}
    for condition in (*demands.master, *demands.slave):
        if (name := condition.complex.name) in in_global:
            yield f"{name} is in both the global and the {condition.scope} scope", condition.span, each_scope


def _booked_once(demands: Demands) -> Iterator[_Fault]:
    of_master = {condition.complex for condition in demands.master}
    for condition in demands.slave:
        complex = condition.complex
        if complex.consumable is Consumable.PER_JOB:
            message = f"{complex.name} is booked once for the job, so slave tasks cannot request it"
            yield message, condition.span, "request it in the master scope"
        elif complex.consumable is Consumable.PER_HOST and complex in of_master:
            message = (
                f"{complex.name} is booked once on each host, so master and slaves cannot both request it"
            )
            yield message, condition.span, "request it before -scope"
