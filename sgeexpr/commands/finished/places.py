"""Which queue instances `qacct -q` means."""

import re
from collections.abc import Callable

from sgeexpr.cluster import Cluster
from sgeexpr.commands.qmod import instances_named
from sgeexpr.common.diagnostics import Diagnostic, Word
from sgeexpr.conditions import QueuePattern
from sgeexpr.wildcard.glob import fnmatch

Test = Callable[[str, str], bool]  # of a queue's name and a host's

_ITEM = re.compile(r"(?:\[[^\]]{1,200}\]|[^,])+")
_BRACKETS = re.compile(r"\[[^\]]{1,200}\]")


def queue_tests(word: Word, cluster: Cluster, diagnostics: list[Diagnostic]) -> list[Test]:
    """One for each item of a list. Raises ExpressionError."""
    return [_test(word.slice(*found.span()), cluster, diagnostics) for found in _ITEM.finditer(word.text)]


def _test(word: Word, cluster: Cluster, diagnostics: list[Diagnostic]) -> Test:
    """qacct takes a C pattern on `queue@host`. Only what that cannot match is read as an expression."""
    normalise = cluster.naming.normalise
    queue_part, at, host_part = word.text.partition("@")
    if host_part.startswith("@"):
        named = {
            (each.queue.name, normalise(each.host.name))
            for each in instances_named(word, cluster, diagnostics)
        }
        return lambda queue, host: (queue, normalise(host)) in named
    if set(_BRACKETS.sub("", word.text)) & set("|&!()"):
        pattern = QueuePattern.parse(word, cluster)
        of_queue = pattern.queue.matcher()
        of_host = pattern.host.matcher("HOST", cluster.naming) if pattern.host else bool
        return lambda queue, host: of_queue(queue) and of_host(host)
    if at and not set(host_part) & set("*?[\\."):  # a short name
        return lambda queue, host: fnmatch(queue_part, queue) and host.partition(".")[0] == host_part
    return lambda queue, host: fnmatch(word.text if at else f"{word}@*", f"{queue}@{host}")
