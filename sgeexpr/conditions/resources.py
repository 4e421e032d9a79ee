"""One item of a `-l` list as a typed condition."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sgeexpr.codes import names as codes
from sgeexpr.codes.options import DIALECTS_DIFFER
from sgeexpr.codes.scheduling import NOT_MODELLED
from sgeexpr.common.diagnostics import Code, Diagnostic, Fix, Severity, Span, Word, did_you_mean
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions.dialects import about_unit
from sgeexpr.conditions.hostnames import canonical_host, known_host_names
from sgeexpr.errors import RequestError
from sgeexpr.model import Complex, Configuration, Fact, Relop, Type
from sgeexpr.model.complexes import RELOPS
from sgeexpr.model.dialect import Dialect
from sgeexpr.model.stock import STOCK
from sgeexpr.request import ResourceRequest
from sgeexpr.values import INFINITY, BadValue, parse_number
from sgeexpr.wildcard import Expression
from sgeexpr.wildcard.hostnames import HostNaming

_IDS = re.compile(r"([0-9]+)([(\[].*[)\]])")
_DAYS = re.compile(r"([0-9]{1,4}):([0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2})")


class ResourceCondition(NamedTuple):
    """`value relop offer` must hold at every level that defines the complex, and one level must."""

    complex: Complex
    value: float | Expression
    request: ResourceRequest | None = None  # None for a consumable's default
    guessed: bool = False  # the name is in no list that we have, so its type is read off the value
    ids: str = ""  # what follows the count of an RSMAP, such as (gpu0), which is not checked

    @property
    def span(self) -> Span | None:
        return self.request.span if self.request else None

    @property
    def scope(self) -> str:
        """The tasks that it is for: "global" for all, "master" or "slave"."""
        return self.request.scope if self.request else "global"

    @property
    def option(self) -> str:
        """The condition as qsub takes it, such as `-scope master -l h_vmem=4G`, or "the default ..."."""
        if self.request is None:
            return f"the default {self}"
        scope = "" if self.scope == "global" else f"-scope {self.scope} "
        return f"{'' if self.request.hard else '-soft '}{scope}-l {self}"

    @property
    def amount(self) -> float:
        """What one booking takes of a capacity."""
        return self.value if isinstance(self.value, float) and self.complex.is_consumable else 0.0

    def test(self, naming: HostNaming) -> Callable[[Any], bool]:
        """A function that says whether one offer, a text or a number as the type has it, will do."""
        value = self.value
        if isinstance(value, Expression):
            matches = value.matcher(self.complex.type, naming)
            return (lambda offer: not matches(offer)) if self.complex.relop == Relop.NE else matches
        return partial(RELOPS[self.complex.relop], value)

    def __str__(self) -> str:
        """The request as the user spelt it."""
        if self.request is None:
            return f"{self.complex.name}={self.complex.default}"
        name, value = self.request.name, self.request.value
        return name.text if value is None else f"{name}={value}"


def find_complex(name: Word, configuration: Configuration | None) -> Complex | None:
    return (configuration.complexes if configuration else STOCK).get(name.text)


def interpret(
    request: ResourceRequest, configuration: Configuration | None, dialect: Dialect, remarks: list[Diagnostic]
) -> ResourceCondition:
    """Give a request its type.

    Raises `Error` for what Grid Engine refuses. What is only doubtful is added to `remarks`.
    """
    value = Word("TRUE", request.span) if request.value is None else request.value
    known = find_complex(request.name, configuration)
    if known is None and configuration and Fact.COMPLEXES not in configuration.missing:
        advice = _nearest_resource(request.name, value.text, configuration)
        raise RequestError(
            codes.UNKNOWN_RESOURCE(f'unknown resource "{request.name}"', request.name.span, advice)
        )
    if known is None and (unexpanded := shell_variable("resource", request.name, codes.UNKNOWN_RESOURCE)):
        raise RequestError(unexpanded)
    chosen = ""
    if (ids := _IDS.fullmatch(value.text)) and _may_take_ids(known, ids[2], dialect):
        message = f'{ids[1]} of {request.name} are booked; whether they can be "{ids[2]}" is not checked'
        remarks.append(NOT_MODELLED(message, value.slice(ids.start(2)).span))
        value, chosen = value.slice(0, ids.end(1)), ids[2]
    complex = known or _guess_complex(request.name.text, value.text)
    if not value.text:
        raise RequestError(codes.MISSING_VALUE(f'"{request.name}" has no value', request.span))
    if not complex.type.is_text:
        condition = ResourceCondition(
            complex, _number(complex, value, dialect, remarks), request, known is None, chosen
        )
        for finding in about_unit(condition, dialect):
            if finding.severity is Severity.ERROR:
                raise RequestError(finding)
            remarks.append(finding)
        return condition
    expression = Expression.parse(value)
    if complex.type is Type.HOST and expression.is_plain:
        expression = Expression.parse(look_up_host(value, configuration, remarks))
    return ResourceCondition(complex, expression, request, known is None)


def _may_take_ids(complex: Complex | None, ids: str, dialect: Dialect) -> bool:
    """Whether what follows a count picks among the ids of an RSMAP. `4[0-9]` may be a pattern instead."""
    if complex is None:
        return (dialect.has_resource_ids or not dialect.is_certain) and (ids[0] == "(" or "=" in ids)
    return dialect.has_resource_ids and complex.type is Type.RSMAP


def shell_variable(kind: str, name: Word, code: Code) -> Diagnostic | None:
    """The error for a name that holds a shell variable. qsub expands none, and no cluster has such a name."""
    return code(f'unknown {kind} "{name}"', name.span) if "$" in name.text or "`" in name.text else None


def _nearest_resource(name: Word, value: str, configuration: Configuration) -> Fix | str:
    """A slip of the finger, or else another site's name for something that this one has too."""
    text = name.text.lower()
    requestable = [complex for complex in configuration.complexes if complex.is_requestable]
    spellings = (spelling for complex in requestable for spelling in (complex.name, complex.shortcut))
    near = (each for each in spellings if each[:1].lower() == text[:1] or (text in each and each[:2] != "s_"))
    if slip := did_you_mean(name, near):
        return slip
    if _guess_complex(text, value).type is Type.MEMORY:
        booked = [each.name for each in requestable if each.is_consumable and each.type is Type.MEMORY]
        if booked:
            return f"the sizes that this cluster books are {listing(booked, 6)}"
    stem = text[:3]
    if len(stem) == 3 and (kin := [complex.name for complex in requestable if stem in complex.name.lower()]):
        return f"this cluster has {listing(kin, 6)}"
    return "`qconf -sc` lists the resources of this cluster"


def _guess_complex(name: str, value: str) -> Complex:
    if value.lower() in ("true", "false", ""):
        return Complex(name, name, Type.BOOL)
    with suppress(BadValue):
        parse_number(value, Type.DOUBLE)
        type = Type.TIME if ":" in value else Type.MEMORY if value[-1] in "kKmMgGtT" else Type.DOUBLE
        return Complex(name, name, type, Relop.LE)
    return Complex(name, name, Type.STRING)


def _number(complex: Complex, value: Word, dialect: Dialect, remarks: list[Diagnostic]) -> float:
    if dialect.has_days and (days := _DAYS.fullmatch(value.text)):
        message = f'"{value}" is read as {days[1]} days and {days[2]}, which other Grid Engines refuse'
        remarks.append(DIALECTS_DIFFER(message, value.span, "write hours:minutes:seconds"))
        return float(days[1]) * 86400 + parse_number(days[2], complex.type)
    if complex.type is Type.RSMAP and (ids := _IDS.fullmatch(value.text)):
        message = f"{dialect.title} takes only a count of {complex.name}, and chooses the ids itself"
        raise RequestError(codes.BAD_VALUE(message, value.span, Fix(f"write {ids[1]}", value.span, ids[1])))
    try:
        number = parse_number(value.text, complex.type)
    except BadValue as bad:
        message = f'"{value}" is no value for {complex.name}: {bad.reason}'
        raise RequestError(codes.BAD_VALUE(message, value.span, bad.fix(value))) from None
    if complex.is_consumable and (number < 0 or number == INFINITY):
        message = f"{complex.name} is a consumable, and {value} of it cannot be booked"
        raise RequestError(codes.UNBOOKABLE_AMOUNT(message, value.span))
    return number


def look_up_host(name: Word, configuration: Configuration | None, remarks: list[Diagnostic]) -> str:
    if name.text.startswith("@"):
        message = f'"{name}" is a host group, which -l does not take'
        raise RequestError(codes.UNKNOWN_HOST(message, name.span, f"write -q '*@{name}'"))
    if configuration is None:
        return name.text
    if canonical := canonical_host(name.text, configuration):
        return canonical
    advice = did_you_mean(name, known_host_names(configuration))
    if Fact.HOSTS_TABLE not in configuration.missing:
        raise RequestError(codes.UNKNOWN_HOST(f'host name "{name}" does not resolve', name.span, advice))
    message = f'"{name}" is no host of this dump; Grid Engine refuses a name that does not resolve'
    remarks.append(codes.UNVERIFIED_HOST(message, name.span, advice))
    return name.text
