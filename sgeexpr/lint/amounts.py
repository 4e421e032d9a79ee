"""Checks of sizes, times and counts that qsub accepts, but that do not mean what they seem to."""

import math
import re
from collections.abc import Iterator

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Word, note_if
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import Demands, ResourceCondition
from sgeexpr.conditions.conventions import usual_allocation_rule
from sgeexpr.conditions.slots import share_of_memory
from sgeexpr.model import AllocationRule, Configuration, Consumable, Fact, Type
from sgeexpr.model.stock import QUEUE_LIMITS
from sgeexpr.request import ResourceRequest
from sgeexpr.request.lists import split_queues
from sgeexpr.request.words import COMMAND_LINE
from sgeexpr.values import INFINITY, BadValue, format_number, parse_number

_GIB = 2**30
_MUCH_FOR_A_SLOT, _MUCH_IN_ALL, _MORE_THAN_MOST_HOSTS = 16 * _GIB, 256 * _GIB, 512 * _GIB
_SMALLEST_LIKELY_SIZE = 2**20
_SHORTEST_LIKELY_SECONDS = 300
_USUAL_TASK_LIMIT = 75_000
# What sites call the memory of a job, beyond the standard names.
_SITE_MEMORY = ("m_mem_free", "mfree", "mem", "memory", "ram_free", "rmem", "tmem", "vmem")
JOB_MEMORY = ("h_vmem", "s_vmem", "h_rss", "s_rss", "h_data", "mem_free", "virtual_free", *_SITE_MEMORY)
_REST_OF_A_SIZE = re.compile(r"(?i),[0-9]| [kmgt]i?b?\b")
_USUAL_BOOLEANS = ("exclusive", "excl")
_INVALID_AMOUNT = {
    Type.MEMORY: re.compile(r"(?i)[0-9.]+[kmgt](i|i?b)"),
    Type.TIME: re.compile(r"[0-9]+(:[0-9]{2}|-[0-9:]+:[0-9]{2})"),
}


def _numbers(demands: Demands) -> Iterator[tuple[ResourceCondition, ResourceRequest, float]]:
    for condition in demands.resource_conditions:
        if condition.request and isinstance(condition.value, float):
            yield condition, condition.request, condition.value


def _size(number: float) -> str:
    """Write a number of bytes with a unit, to three figures."""
    unit = 1024 ** min(4, int(math.log(number, 1024))) if number >= 1 else 1
    return f"{number / unit:.3g}{' KMGT'[round(math.log(unit, 1024))]}".strip()


def memory_per_slot(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    pe = demands.request.pe
    if pe is None or (slots := pe.ranges[0][0]) < 2:
        return
    known = configuration is not None and Fact.COMPLEXES not in configuration.missing
    where = "" if known else " at most sites"
    stated = [number for _, _, number in _numbers(demands)]
    memory = [number for condition, _, number in _numbers(demands) if condition.complex.name in JOB_MEMORY]
    for condition, request, size in _numbers(demands):
        multiplied = not known or condition.complex.consumable is Consumable.PER_SLOT
        if condition.complex.name not in JOB_MEMORY or condition not in demands.hard or not multiplied:
            continue
        total = size * slots
        if any(math.isclose(each, other, rel_tol=0.03) for each in (total, size / slots) for other in stated):
            continue  # one resource states the total and another the share, so the author has multiplied
        if size >= _MUCH_FOR_A_SLOT and _MUCH_IN_ALL <= total < INFINITY and request.value:
            share = format_number(share_of_memory(size, slots), Type.MEMORY)
            finding = codes.MEMORY_PER_SLOT(
                f"{request.word} on {slots} slots books {_size(total)}{where}",
                request.span,
                Fix(f"for {request.value} in all, write {request.name}={share}", request.value.span, share),
            )
            # Most sites only compare mem_free, and some book a smaller resource in place of this one.
            is_booked = known or (condition.complex.name != "mem_free" and size < 2 * min(memory))
            on_one_host = usual_allocation_rule(pe.name.text) == AllocationRule.PE_SLOTS
            fits_no_host = is_booked and on_one_host and total > _MORE_THAN_MOST_HOSTS
            is_sure = fits_no_host or _is_given_to_a_command(request.value)
            yield note_if(not is_sure, finding)
            return


def _is_given_to_a_command(size: Word) -> bool:
    """Whether the script passes the same size to a program, as in `-Xmx64g`, and so needs it in all."""
    pattern = rf"(?im)^[^#\n]*(?:-Xmx|mem\w*[ =]+){re.escape(size.text[:-1])}{re.escape(size.text[-1])}?b?\b"
    return bool(re.search(pattern, size.span.source.text if size.span.file != COMMAND_LINE else ""))


def sizes(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for condition, request, size in _numbers(demands):
        complex, value = condition.complex, request.value
        if complex.type is not Type.MEMORY and not (condition.guessed and complex.name in _SITE_MEMORY):
            continue
        if value is None:
            if not condition.guessed:
                message = f"{request.name} without a value asks for one byte"
                yield codes.SIZE_IN_BYTES(message, request.span, f"write {request.name}=SIZE, such as 4G")
        elif 0 < size < _SMALLEST_LIKELY_SIZE and value.text[-1].isdigit() and complex.relop != ">=":
            if _REST_OF_A_SIZE.match(value.span.source.text, value.span.end):
                continue  # the fault is the comma or blank, which is reported as such
            meant = value.text + ("M" if size > 256 else "G")
            fix = Fix(f'did you mean "{meant}"?', value.span, meant)
            yield codes.SIZE_IN_BYTES(f"{request.word} asks for {size:g} bytes", value.span, fix)
        elif 0 < size < INFINITY and re.fullmatch(r"[0-9.]+[kmgt]", value.text):
            fix = Fix(f'"{value.text.upper()}" is the binary unit', value.span, value.text.upper())
            yield codes.DECIMAL_UNIT(f"{value} is decimal, and so only {_size(size)}", value.span, fix)


def invalid_amounts(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for condition in demands.resource_conditions:
        if not condition.guessed or not condition.request or not (value := condition.request.value):
            continue
        if condition.complex.name in _USUAL_BOOLEANS and value.text.lower() in ("yes", "no", "y", "n"):
            message = f'"{value}" is no truth value to Grid Engine'
            yield codes.NOT_AN_AMOUNT(message, value.span, _valid_spelling(value, Type.BOOL))
        for type, shape in _INVALID_AMOUNT.items():
            if shape.fullmatch(value.text) and (type is Type.TIME or _may_be_a_size(condition.complex.name)):
                message = f'"{value}" is no {"time" if type is Type.TIME else "size"} to Grid Engine'
                yield codes.NOT_AN_AMOUNT(message, value.span, _valid_spelling(value, type))


def _may_be_a_size(name: str) -> bool:
    """Whether a resource may hold a size. In `gpu_type=80gb`, the value is only a label."""
    return not re.search("type|model|name", name)


def _valid_spelling(value: Word, type: Type) -> Fix | None:
    try:
        parse_number(value.text, type)
    except BadValue as bad:
        return Fix(f"write {bad.suggestion}", value.span, bad.suggestion) if bad.suggestion else None
    return None


def limits(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for condition, request, number in _numbers(demands):
        name, value = condition.complex.name, request.value
        if name not in (*QUEUE_LIMITS, *_SITE_MEMORY) or name.endswith("_core"):
            continue
        if number == 0:
            yield codes.ZERO_LIMIT(
                f"{request.word} sets a limit of zero", request.span, "give the real amount"
            )
        elif condition.complex.type is Type.TIME and 0 < number < _SHORTEST_LIKELY_SECONDS:
            if value is None:
                yield codes.TIME_IN_SECONDS(f"{request.name} without a value is one second", request.span)
            elif ":" not in value.text:
                seconds, minutes = (format_number(number * factor, Type.TIME) for factor in (1, 60))
                fix = Fix(
                    f"write {minutes} for minutes, or {seconds} if seconds are meant", value.span, minutes
                )
                yield codes.TIME_IN_SECONDS(
                    f"{request.word} is {counted(int(number), 'second')}", value.span, fix
                )


def soft_above_hard(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    asked = {
        condition.complex.name: (request, number)
        for condition, request, number in _numbers(demands)
        if condition.complex.name in QUEUE_LIMITS and request.hard and request.scope != "master"
    }
    for name, (soft, number) in asked.items():
        hard = asked.get("h" + name[1:])
        if hard and number > hard[1]:
            message = f"{soft.word} is above {hard[0].word}, so its warning never comes"
            yield codes.SOFT_ABOVE_HARD(message, soft.span, "set it a little below the hard limit")


def octal_numbers(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    for condition, request, _number in _numbers(demands):
        value = request.value
        found = (
            value and not condition.guessed and re.fullmatch(r"0+([1-7][0-7]{1,10})([a-zA-Z]?)", value.text)
        )
        if value and found:
            meant = found[1] + found[2]
            message = f'"{value}" is octal, and so means {int(found[1], 8)}{found[2]}'
            yield codes.OCTAL_NUMBER(message, value.span, Fix(f"write {meant}", value.span, meant))


def large_array(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    tasks = demands.request.tasks
    if (
        tasks
        and tasks.size > _USUAL_TASK_LIMIT
        and not (configuration and "max_aj_tasks" in configuration.settings)
    ):
        message = f"{tasks.size:,} tasks are more than the {_USUAL_TASK_LIMIT:,} that most sites allow"
        finding = codes.LARGE_ARRAY(
            message, tasks.word.span, "give a step, and let each task do several items"
        )
        yield note_if(tasks.size <= 2 * _USUAL_TASK_LIMIT, finding)


def odd_ranges(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    pe, tasks = demands.request.pe, demands.request.tasks
    words = [pe.range_word] if pe and pe.ranges[0][0] else []
    words += [tasks.word] if tasks and tasks.first else []
    for item in (item for word in words for item in split_queues(word)):
        found = re.match(r"([0-9]+)(\D)([0-9]*)", item.text, re.ASCII)
        if found and found[2] not in "-:":
            message = f'"{item}" is read as the range "{found[1]}-{found[3]}"'
            yield codes.ODD_RANGE(message, item.span, "write a whole number, or FIRST-LAST")
        elif found and found[3] and int(found[1]) > int(found[3]):
            meant, ends = f"{found[3]}-{found[1]}", item.slice(0, found.end())
            fix = Fix(f"write {meant}", ends.span, meant)
            yield codes.ODD_RANGE(f'"{ends}" is read as "{meant}"', ends.span, fix)


CHECKS = (
    memory_per_slot,
    sizes,
    invalid_amounts,
    limits,
    soft_above_hard,
    octal_numbers,
    large_array,
    odd_ranges,
)
