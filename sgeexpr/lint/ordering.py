"""Checks of options whose effect depends on what stands before or after them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Source, Span
from sgeexpr.conditions import Demands
from sgeexpr.conditions.resources import find_complex
from sgeexpr.model import Configuration
from sgeexpr.model.stock import QUEUE_LIMITS
from sgeexpr.request import Option, ResourceRequest
from sgeexpr.request.lists import split_resources
from sgeexpr.request.table import ENTRIES
from sgeexpr.request.words import COMMAND_LINE

_SCRIPT_NAME = re.compile(r".*\.(sh|bash|csh|job|sge|qsub|py|pl)")
# Options of qsub that a script is unlikely to take as its own arguments.
_UNMISTAKABLE = re.compile(r"-l \w+=|-pe \S+ [0-9]|-q \S*(\.q|@)|-hold_jid |-cwd |-j [yn] |-t [0-9]+-[0-9]")


def repeated_resources(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    """Report repeats within one file or command line. Between them, overriding is intended."""
    repeats: dict[tuple[str, bool, str, str], list[ResourceRequest]] = defaultdict(list)
    for request in demands.request.resources:
        complex = find_complex(request.name, configuration)
        name = complex.name if complex else request.name.text
        repeats[name, request.hard, request.scope, request.span.file].append(request)
    for (name, *_), (*earlier, last) in repeats.items():
        lost = [request for request in earlier if request.value != last.value]
        if lost and (joined := _as_one_expression(name, [*lost, last])):
            message = f"only {last.word} holds: requests for one resource do not add up"
            yield codes.PATTERNS_DO_NOT_ADD_UP(message, lost[0].span, f"write one {last.name}={joined}")
        else:
            yield from (
                codes.OVERRIDDEN(f"{each.word} is replaced by {last.word}", each.span) for each in lost
            )


def _as_one_expression(name: str, requests: Sequence[ResourceRequest]) -> str | None:
    values = [request.value.text if request.value else "" for request in requests]
    if any(value.startswith("!") for value in values):
        return "&".join(f"({value})" if "|" in value else value for value in values)
    return "|".join(values) if name in ("hostname", "qname") else None


def repeated_options(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    for option in request.written:
        last = request.last(option.name)
        if last is None or ENTRIES[option.name].adds_up:
            continue
        if last.args != option.args and last.span.file == option.span.file:
            yield codes.OVERRIDDEN(f"{option.span.text} is replaced by {last.span.text}", option.span)


def _line(option: Option) -> tuple[Source, int]:
    span = option.span
    return span.source, 0 if span.file == COMMAND_LINE else span.line


def soft_requests(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    soft = [option for option in demands.request.written if not option.hard]
    for _, options in groupby(soft, _line):
        switch: Option | None = None  # the -soft that nothing has followed yet
        for option in options:
            if option.name == "-soft":
                switch = option
            elif option.name in ("-l", "-q"):
                if not switch and (need := _first_need(option, configuration)):
                    start = Span(option.span.source, option.span.start, option.span.start)
                    message = f"{need.word} is only a soft request, since -soft is still in force"
                    yield codes.SOFT_STILL_IN_FORCE(
                        message, need.span, Fix("put -hard before it", start, "-hard ")
                    )
                switch = None
        if switch:
            advice = "put it on the line of the -l or -q that it is meant for, before that option"
            yield codes.SOFT_WITHOUT_EFFECT("-soft applies to nothing", switch.span, advice)


def _first_need(option: Option, configuration: Configuration | None) -> ResourceRequest | None:
    """The first request of an option that is for time or memory, which a job cannot do without."""
    for request in split_resources(option.args[0]) if option.name == "-l" else ():
        complex = find_complex(request.name, configuration)
        if complex and complex.name in (*QUEUE_LIMITS, "mem_free", "virtual_free"):
            return request
    return None


def swallowed_words(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    for option in request.written:
        if option.args and (word := option.args[0]).text in ENTRIES and option.name != "-C":
            message = f'{option.name} takes "{word}" for its argument'
            yield codes.OPTION_AS_ARGUMENT(
                message, option.span, f"give {option.name} a value, or leave it out"
            )
    last = request.written[-1] if request.written and not request.operands else None
    if last and last.args and last.name in ("-q", "-l", "-P") and _SCRIPT_NAME.fullmatch(last.args[-1].text):
        message = f'{last.name} takes "{last.args[-1]}" for its argument, which leaves no script'
        yield codes.OPTION_AS_ARGUMENT(message, last.span, f"give {last.name} a value, or leave it out")


def options_after_script(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request = demands.request
    if request.command != "qsub" or request.flag("-b"):
        return
    words = request.operands
    for index, word in enumerate(words[1:], 1):
        if _UNMISTAKABLE.match("".join(f"{each} " for each in words[index : index + 3])):
            message = f'{word} follows the script, so it is an argument of "{request.script}"'
            yield codes.OPTION_AFTER_SCRIPT(message, word.span, "put qsub's options before the script")
            return


CHECKS = (repeated_resources, repeated_options, soft_requests, swallowed_words, options_after_script)
