"""Why an item of a `-q` list names no queue instance."""

from sgeexpr.conditions import QueuePattern
from sgeexpr.conditions.resolver import known_host_names
from sgeexpr.diagnostics import Diagnostic, Fix, did_you_mean
from sgeexpr.diagnostics.codes.names import UNKNOWN_QUEUE
from sgeexpr.diagnostics.wording import listing
from sgeexpr.matching.index import Index


def unknown_queue(pattern: QueuePattern, index: Index) -> Diagnostic:
    word, configuration = pattern.word, index.configuration
    length = len(word.text.partition("@")[0])
    queue, place = word.slice(0, length), word.slice(length + 1)
    if not queue.text and place.text:
        advice = Fix(f'write "*{word}"', word.span, f"*{word}")
        return UNKNOWN_QUEUE(f'"{word}" names no queue before the @', word.span, advice)
    of_queue = index.named(QueuePattern(word, pattern.queue), scheduled=False)
    if not of_queue:
        names = sorted({each.name for each in index.queues.distinct})
        hint = did_you_mean(queue, names) or f"this cluster has {listing(names, 10) or 'none'}"
        return UNKNOWN_QUEUE(f'unknown queue "{queue}"', queue.span, hint)
    if pattern.listed_group and not pattern.groups(configuration.host_groups, scheduled=False):
        return UNKNOWN_QUEUE(
            f'unknown host group "{place}"', place.span, did_you_mean(place, configuration.host_groups)
        )
    if pattern.host and not any(
        map(pattern.host.matcher("HOST", configuration.naming), configuration.exec_hosts)
    ):
        names = [*known_host_names(configuration), *configuration.host_groups]
        return UNKNOWN_QUEUE(f'unknown host "{place}"', place.span, did_you_mean(place, names))
    hosts = listing(index.host_names.among(of_queue))
    return UNKNOWN_QUEUE(f"{queue} has no instance on {place}", word.span, f"it is on {hosts}")
