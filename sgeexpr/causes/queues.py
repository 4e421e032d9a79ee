"""What the states of the queues say, even where little else of the cluster is shown."""

from collections.abc import Iterator, Sequence

from sgeexpr.causes.answer import Cause, Reason
from sgeexpr.checking import timeline
from sgeexpr.checking.calendars import next_change
from sgeexpr.checking.explanation import state_words
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.matching.views import SCHEDULER
from sgeexpr.model import Host, Instance
from sgeexpr.model.stock import STATIC_LOAD

_MOST_EXPLANATIONS = 3
_NO_EXECD = (
    "An admin has to check that sge_execd runs there, and that the qmaster knows the host by its name."
)
_EXPLAIN = "qstat -f -explain aAcE"


def out_of_service(cluster: Cluster, subject: str, closed: Sequence[Instance]) -> Reason:
    """Say why some instances are out of service. `subject` starts the sentence about them."""
    # A host that cannot be reached is in alarm too, for lack of its load. An alarm may show only when scaled.
    states = (each.state.replace("a", "") if "u" in each.state else each.state for each in closed)
    letters = "".join(states) or "a"
    explained = [f"{instance}: {text}" for instance in closed for text in instance.explanations]
    lines = [f"{subject} is {state_words(letters)} ({listing(closed, 3)})", *explained[:_MOST_EXPLANATIONS]]
    if len(explained) > _MOST_EXPLANATIONS:
        lines.append(f"`{_EXPLAIN}` gives {counted(len(explained) - _MOST_EXPLANATIONS, 'more reason')}.")
    lines += _openings(cluster, closed)
    if "S" in letters:
        lines.append("A subordinate queue resumes when jobs end in the queue above it on the same host.")
    if "u" in letters:
        lines.append(_NO_EXECD)
    elif set(letters) & set("cdsEo"):
        lines.append("An admin has to bring the queue back.")
    return Reason(
        Cause.OUT_OF_SERVICE, lines, [_EXPLAIN] if set(letters) & set("aAcE") and not explained else []
    )


def _openings(cluster: Cluster, closed: Sequence[Instance]) -> Iterator[str]:
    names = {each.queue.calendar for each in closed if set(each.state) & set("CD")}
    for calendar in (each for each in cluster.calendars.values() if each.name in names):
        if opening := next_change(calendar, timeline.present(cluster), to_open=True):
            yield f"The calendar {calendar.name} opens the queue at {timeline.clock(opening)}."


def for_every_job(cluster: Cluster) -> Reason | None:
    """The reason why no job can start, whatever it asks for, if the queues' states give one."""
    if cluster.instances:
        in_service = [
            each for each in cluster.instances if not set(each.state) & set(SCHEDULER.closed_states)
        ]
        if not in_service:
            return out_of_service(cluster, "every queue instance", cluster.instances)
        if all(str(each.slots_used) == each.queue.values.get("slots") for each in in_service):
            return Reason(
                Cause.FULL, [f"every queue instance that is in service is full ({listing(in_service, 3)})"]
            )
    elif cluster.queue_summaries and not any(each.available for each in cluster.queue_summaries):
        is_full = any(each.used or each.reserved for each in cluster.queue_summaries)
        lines = ["no queue has a slot available", *totals(cluster)]
        return Reason(Cause.FULL, lines) if is_full else Reason(Cause.OUT_OF_SERVICE, lines, [_EXPLAIN])
    elif (hosts := _listed_hosts(cluster)) and not any(each.load.keys() - STATIC_LOAD for each in hosts):
        return Reason(
            Cause.OUT_OF_SERVICE, [f"qhost shows no load for any host ({listing(hosts, 3)})", _NO_EXECD]
        )
    return None


def _listed_hosts(cluster: Cluster) -> list[Host]:
    return list(cluster.exec_hosts.values()) if cluster.dump and cluster.dump.listings.hosts else []


def totals(cluster: Cluster) -> Iterator[str]:
    """Each row of `qstat -g c` as a sentence."""
    for queue in cluster.queue_summaries:
        counts = {
            "in use": queue.used,
            "reserved": queue.reserved,
            "in alarm, or closed by a calendar or another queue": queue.temporarily_disabled,
            "disabled, suspended, unreachable or in error": queue.manual_intervention,
        }
        others = "".join(f", {count} {text}" for text, count in counts.items() if count)
        yield f"{queue.name} has {counted(queue.total, 'slot')}: {queue.available} available{others}."
