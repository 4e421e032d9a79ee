"""Checks of the expressions for resources, queues, hosts, host groups and parallel environments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from sgeexpr import wildcard
from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Word
from sgeexpr.conditions import Demands, QueuePattern
from sgeexpr.errors import ExpressionError
from sgeexpr.lint.quoting import shell_escape
from sgeexpr.model import Configuration, Type
from sgeexpr.wildcard import Expression, HostNaming
from sgeexpr.wildcard.parser import is_plain


def _naming(configuration: Configuration | None) -> HostNaming:
    return configuration.naming if configuration else HostNaming()


def _queue_patterns(demands: Demands) -> Iterator[QueuePattern]:
    return (pattern for condition in demands.queue_conditions for pattern in condition.patterns)


def resource_expressions(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    for condition in demands.resource_conditions:
        value = condition.request and condition.request.value
        if isinstance(condition.value, Expression) and value and not shell_escape(value):
            yield from wildcard.findings(value, condition.complex.type, _naming(configuration))


def queue_expressions(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    for pattern in _queue_patterns(demands):
        word = pattern.word
        if shell_escape(word):
            continue
        queue, _, place = word.text.partition("@")
        if finding := _badly_cut(word, queue, place) or _group_logic(word, queue, place):
            yield finding
            continue
        yield from wildcard.findings(word.slice(0, len(queue)), Type.STRING, HostNaming())
        if pattern.host:
            yield from wildcard.findings(word.slice(len(queue) + 1), Type.HOST, _naming(configuration))


def _badly_cut(word: Word, queue: str, place: str) -> Diagnostic | None:
    text = word.text
    if text != text.strip(" ") and is_plain(text) and text.strip(" "):
        meant, why = text.strip(" "), "keeps its blank"
    elif not queue:
        meant, why = f"*{text}", 'has no queue before "@"'
    elif text == f"{queue}@":
        meant, why = queue, 'has no host after "@"'
    elif re.search(r"\|[^|@!&()]+@", place):
        meant, why = (
            re.sub(r"\|(?=[^|@]+@)", ",", text),
            f'is cut at its first "@", so "{place}" is all hosts',
        )
    else:
        return None
    advice = f'write "{meant}"' + (f', or "*@{text}" for a host group' if re.match("@[^@]", text) else "")
    return codes.NAMES_NO_QUEUE(f'"{word}" {why}', word.span, Fix(advice, word.span, meant))


def _group_logic(word: Word, queue: str, place: str) -> Diagnostic | None:
    advice = "name the hosts instead, or list the groups that are wanted"
    if "@" in place and not place.startswith("@"):
        message = f'"{place}" does not start with "@", so it is matched against host names, not groups'
        return codes.GROUPS_ARE_NOT_SETS(message, word.span, advice)
    if not place.startswith("@"):
        return None
    if re.search("[&!]", place):
        message = f'"{place}" is tested on the name of each group, not on the hosts in it'
        return codes.GROUPS_ARE_NOT_SETS(message, word.span, advice)
    if "|" not in place:
        return None
    first, *others = place.split("|")
    if marked := next((other for other in others if other.lstrip(" (").startswith("@")), None):
        message = f'qselect lists the hosts of "{marked}", but the scheduler never uses them'
    else:
        message = f'the scheduler takes "{others[0]}" for a host group, and qselect takes it for nothing'
    meant = ",".join(f"{queue}@@{group.strip(' ()').lstrip('@')}" for group in (first, *others))
    return codes.GROUP_MATCHERS_DISAGREE(message, word.span, Fix(f"write {meant}", word.span, meant))


def environment_expression(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    pe = demands.request.pe
    if pe and re.search(r"[|&()]|(?<!\[)!", pe.name.text):
        message = f'-pe takes a pattern, not an expression: "{pe.name}" is looked for as it stands'
        yield codes.PE_EXPRESSION(message, pe.name.span, "name one environment, or use *, ? and brackets")


def reserved_in_offers(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    for condition in demands.resource_conditions if configuration else ():
        asked, complex = condition.value, condition.complex
        if not isinstance(asked, Expression):
            continue
        for offer in _odd_offers(configuration).get(complex.name, ()):
            if asked.matches(offer, complex.type):
                continue
            if asked.text == offer:
                message = (
                    f'"{asked}" is an expression here, and does not match the configured value "{offer}"'
                )
            elif asked.is_plain and _would_match(offer, asked.text):
                message = f'the configured value "{offer}" is plain text, and does not offer "{asked}"'
            else:
                continue
            meant = re.sub(r"[][*?&|!() ,]", "?", offer)
            yield codes.RESERVED_IN_OFFER(message, condition.span, f'"{meant}" matches it')


def _would_match(expression: str, value: str) -> bool:
    try:
        return wildcard.matches(expression, value)
    except ExpressionError:
        return False


@lru_cache(maxsize=4)
def _odd_offers(configuration: Configuration) -> Mapping[str, list[str]]:
    """The configured values that hold a reserved character, by the name of their complex."""
    queues = {instance.queue for instance in configuration.instances}
    levels = (configuration.global_host, *configuration.exec_hosts.values(), *queues)
    offers = {offer for level in levels for values in (level.values, level.load) for offer in values.items()}
    odd = defaultdict(list)
    for name, value in sorted(offer for offer in offers if not is_plain(offer[1])):
        odd[name].append(value)
    return odd


CHECKS = (resource_expressions, queue_expressions, environment_expression, reserved_in_offers)
