"""`qconf -purge queue`: the overrides, and members of a host list, that it would remove."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sgeexpr.cluster import Cluster
from sgeexpr.codes.names import UNKNOWN_QUEUE
from sgeexpr.codes.options import BAD_ARGUMENT
from sgeexpr.commands.answer import Answer, passed_over
from sgeexpr.commands.qconf.layout import unwrapped
from sgeexpr.common.diagnostics import Severity, did_you_mean
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.conditions import QueuePattern
from sgeexpr.errors import DumpError, RequestError
from sgeexpr.matching.missing_facts import lacking
from sgeexpr.model import Fact, Kind
from sgeexpr.readers import fields
from sgeexpr.request import Option
from sgeexpr.request.lists import split_queues
from sgeexpr.wildcard import Expression


class Removal(NamedTuple):
    """One override of a queue, or one member of its host list, that would be removed."""

    qname: str
    field: str
    target: str  # a host or a group
    value: str | None  # None for a member of the host list

    def __str__(self) -> str:
        return f"{self.qname}@{self.target} {self.field} {self.value or ''}".rstrip()


def answer(option: Option, cluster: Cluster) -> Answer:
    """List what `-purge queue FIELDS QUEUE@HOST` would remove."""
    kind, attributes, place = option.args
    if kind.text != "queue":
        raise RequestError(BAD_ARGUMENT(f'-purge takes "queue", not "{kind}"', kind.span))
    pattern = QueuePattern.parse(place, cluster)
    if not (pattern.host or pattern.listed_group):
        raise RequestError(BAD_ARGUMENT("-purge takes queue@host or queue@@group", place.span))
    queues = list(filter(pattern.queue.matcher(), cluster.objects[Kind.QUEUE]))
    if not queues and Fact.QUEUES in cluster.missing:
        raise DumpError(lacking("-purge", {Fact.QUEUES}, Severity.ERROR))
    if not queues:
        name = place.slice(0, place.text.index("@"))
        advice = did_you_mean(name, cluster.objects[Kind.QUEUE])
        return Answer((), (), [UNKNOWN_QUEUE(f'"{name}" names no cluster queue', name.span, advice)])
    matchers = [Expression.parse(word).matcher() for word in split_queues(attributes)]
    found = [
        each
        for queue in sorted(queues)
        for each in _removable(queue, cluster)
        if any(matches(each.field) for matches in matchers) and _names(pattern, cluster)(each.target)
    ]
    if not found:  # no failure, to the real command
        nothing = UNKNOWN_QUEUE(f'"{place}" has no setting of its own for {attributes}', place.span)
        return Answer((), (), passed_over([nothing]))
    remark = f"would remove {counted(len(found), 'setting')}"
    return Answer(map(str, found), (each._asdict() for each in found), [], [remark])


def _removable(queue: str, cluster: Cluster) -> Iterator[Removal]:
    for field, text in cluster.objects[Kind.QUEUE][queue].items():
        if field == "hostlist":
            yield from (Removal(queue, field, member, None) for member in fields.names(text))
        for target, value in fields.overrides(unwrapped(field, text))[1].items():
            yield Removal(queue, field, target, value)


def _names(pattern: QueuePattern, cluster: Cluster) -> Callable[[str], bool]:
    """A test for the hosts or groups that a pattern names. A group does not stand for its hosts here."""
    if pattern.host is None:
        return lambda target: target.startswith("@") and bool(pattern.groups([target], scheduled=False))
    matches = pattern.host.matcher("HOST", cluster.naming)
    return lambda target: not target.startswith("@") and matches(target)
