"""What makes qmaster refuse a job whose names and values are all well formed."""

from collections.abc import Iterator
from itertools import islice

from sgeexpr.cluster import Cluster
from sgeexpr.codes import names as codes
from sgeexpr.common.diagnostics import Diagnostic, did_you_mean
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.conditions import Demands
from sgeexpr.conditions.resources import look_up_host
from sgeexpr.errors import Error
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.unmatched import unknown_queue
from sgeexpr.model import Fact
from sgeexpr.request import Request

MOST_UNKNOWN_QUEUES = 10  # that are reported of one request


def refusals(cluster: Cluster, demands: Demands, submitter: Submitter) -> Iterator[Diagnostic]:
    yield from islice(_unknown_queues(cluster, demands), MOST_UNKNOWN_QUEUES)
    yield from _forbidden(cluster, demands.request, submitter)
    yield from _missing_memberships(cluster, demands, submitter)
    yield from _unknown_path_hosts(cluster, demands.request)
    yield from _oversized_array(cluster, demands.request)
    yield from _unknown_checkpointing(cluster, demands.request)


def _unknown_queues(cluster: Cluster, demands: Demands) -> Iterator[Diagnostic]:
    index = cluster.index
    if not index.lists_all_queues:
        return
    reported = {each.span for each in demands.diagnostics if each.code == codes.UNKNOWN_QUEUE.id}
    for condition in demands.queue_conditions:
        for pattern in condition.patterns:
            if not (
                pattern.word.span in reported
                or index.named(pattern, scheduled=False)
                or index.unplaced(condition._replace(patterns=(pattern,)))
            ):
                yield unknown_queue(pattern, index)


def _forbidden(cluster: Cluster, request: Request, who: Submitter) -> Iterator[Diagnostic]:
    span = request.project.span if request.project else None
    if not who.passes_user_lists(cluster.access, cluster):
        yield codes.NOT_ADMITTED(f"{who} may not submit jobs to this cluster")
    if who.project and not who.may_use_project(who.project, cluster):
        yield codes.NOT_ADMITTED(
            f'{who} may not use the project "{who.project}"', span, _projects(cluster, who)
        )
    elif who.project and not who.passes_projects(cluster.access, cluster):
        message = f'this cluster takes no jobs of the project "{who.project}"'
        yield codes.NOT_ADMITTED(message, span, _projects(cluster, who))
    elif not who.project and (cluster.access.projects or cluster.enforces_project):
        yield codes.NOT_ADMITTED("this cluster takes no job without a project", None, _projects(cluster, who))


def _missing_memberships(cluster: Cluster, demands: Demands, who: Submitter) -> Iterator[Diagnostic]:
    """`-dl` is for the members of one access list, and `-dept` must name one."""
    request, lists = demands.request, cluster.access_lists
    if (deadline := request.last("-dl")) and who.user and "deadlineusers" in lists:
        may_be_in_group = not who.groups and any(each[0] == "@" for each in lists["deadlineusers"].entries)
        if not (may_be_in_group or who.is_listed("deadlineusers", cluster)):
            yield codes.NOT_ADMITTED(
                f'{who} is not in "deadlineusers", so may set no deadline', deadline.span
            )
    name = request.argument("-dept")
    if (
        name
        and "defaultdepartment" in lists
        and Fact.ACCESS_LISTS not in cluster.missing
        and name.text not in lists
    ):
        yield codes.NOT_ADMITTED(f'unknown department "{name}"', name.span, did_you_mean(name, lists))


def usable_projects(cluster: Cluster, who: Submitter) -> list[str]:
    return [
        name
        for name in cluster.projects
        if who.may_use_project(name, cluster)
        and who._replace(project=name).passes_projects(cluster.access, cluster)
    ]


def _projects(cluster: Cluster, who: Submitter) -> str | None:
    names = usable_projects(cluster, who)
    return f"-P takes {listing(names, 8)}" if names else None


def _unknown_path_hosts(cluster: Cluster, request: Request) -> Iterator[Diagnostic]:
    for name in request.path_hosts:
        try:
            look_up_host(name, cluster, [])
        except Error as error:
            yield from error.diagnostics


def _oversized_array(cluster: Cluster, request: Request) -> Iterator[Diagnostic]:
    most, option = cluster.limit("max_aj_tasks"), request.last("-t")
    if option and request.tasks and most and most < request.tasks.size:
        message = f"the array has {request.tasks.size} tasks, and this cluster's max_aj_tasks is {most}"
        yield codes.NOT_ADMITTED(message, option.span, "split it into several jobs")


def _unknown_checkpointing(cluster: Cluster, request: Request) -> Iterator[Diagnostic]:
    name = request.argument("-ckpt")
    if name and name.text and Fact.QUEUES not in cluster.missing:
        known = {
            *cluster.checkpoints,
            *(n for q in cluster.index.queues.distinct for n in q.checkpoints),
        }
        if name.text not in known:
            message = f'unknown checkpointing environment "{name}"'
            yield codes.NOT_ADMITTED(message, name.span, did_you_mean(name, known))
