"""Why an item of a `-q` list, or a whole filter, names no queue instance."""

from collections.abc import Iterator

from sgeexpr.codes.names import UNKNOWN_QUEUE
from sgeexpr.codes.scheduling import NOTHING_LISTED
from sgeexpr.common.diagnostics import Diagnostic, Fix, Word, did_you_mean
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import QueuePattern
from sgeexpr.conditions.hostnames import canonical_host, known_host_names
from sgeexpr.matching.filters import Filter
from sgeexpr.matching.index import Index
from sgeexpr.matching.views import CAPACITY, VERIFY
from sgeexpr.model import Configuration
from sgeexpr.wildcard.parser import is_plain


def why_none(index: Index, filter: Filter) -> Iterator[Diagnostic]:
    """Say why a valid filter selects nothing, by naming each part that is enough for that."""
    if filter.queues and not any(index.named(pattern, scheduled=False) for pattern in filter.queues):
        found = unknown_queue(filter.queues[0], index)
        yield NOTHING_LISTED(found.message, found.span, found.fix)
    for condition in filter.resources:
        if index.meeting(condition, VERIFY):
            continue
        if index.meeting(condition, CAPACITY):
            message = f"qselect sees no load values that change, such as {condition.complex.name}"
            yield NOTHING_LISTED(message, condition.span, "qhost -l does")
        else:
            yield NOTHING_LISTED(f"no queue instance meets -l {condition}", condition.span)


def unknown_queue(pattern: QueuePattern, index: Index) -> Diagnostic:
    word, configuration = pattern.word, index.configuration
    length = len(word.text.partition("@")[0])
    queue, place = word.slice(0, length), word.slice(length + 1)
    if not queue.text and place.text:
        meant = f"*@{word}" if word.text in configuration.host_groups else f"*{word}"
        return UNKNOWN_QUEUE(f'"{word}" names no queue before the @', word.span, _write(meant, word))
    of_queue = index.named(QueuePattern(word, pattern.queue), scheduled=False)
    if not of_queue:
        return _unknown("queue", queue, _other_queue(word, queue, index))
    groups = configuration.host_groups
    if pattern.listed_group and not pattern.groups(groups, scheduled=False):
        advice = did_you_mean(place, groups) or f"this cluster has {listing(sorted(groups), 8) or 'none'}"
        return _unknown("host group", place, advice)
    on_host = pattern.host and pattern.host.matcher("HOST", configuration.naming)
    if on_host and not any(map(on_host, configuration.exec_hosts)):
        return _unknown("host", place, _other_host(place, configuration))
    hosts = listing(index.host_names.among(of_queue))
    return UNKNOWN_QUEUE(f"{queue} has no instance on {place}", word.span, f"it is on {hosts}")


def _unknown(kind: str, name: Word, advice: Fix | str | None) -> Diagnostic:
    message = f'unknown {kind} "{name}"' if is_plain(name.text) else f'no {kind} matches "{name}"'
    return UNKNOWN_QUEUE(message, name.span, advice)


def _other_queue(word: Word, queue: Word, index: Index) -> Fix | str:
    if word.text == queue.text and canonical_host(word.text, index.configuration):
        return _write(f"*@{word}", word, "that is a host: ")
    names = sorted({each.name for each in index.queues.distinct})
    return did_you_mean(queue, names) or f"this cluster has {listing(names, 10) or 'none'}"


def _other_host(place: Word, configuration: Configuration) -> Fix | None:
    if f"@{place}" in configuration.host_groups:
        return _write(f"@{place}", place, "a host group takes a second @: ")
    return did_you_mean(place, [*known_host_names(configuration), *configuration.host_groups])


def _write(meant: str, word: Word, why: str = "") -> Fix:
    return Fix(f'{why}write "{meant}"', word.span, meant)
