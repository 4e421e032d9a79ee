"""qstat: queue instances with their jobs, the cluster queues' totals, or the jobs alone."""

from collections.abc import Iterator, Sequence

from sgeexpr.cluster import Cluster
from sgeexpr.codes.names import UNKNOWN_QUEUE
from sgeexpr.commands import instances, job_list, resources
from sgeexpr.commands.answer import Answer, Grammar, Row, gaps, is_argument, items, passed_over
from sgeexpr.commands.job_list import NAME_WIDTH
from sgeexpr.commands.qstat import summary
from sgeexpr.commands.qstat.explain import Explainer
from sgeexpr.commands.qstat.jobs import Jobs
from sgeexpr.commands.records import instance_row, job_row, with_resources
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.conditions import QueuePattern
from sgeexpr.matching.filters import QSELECT, Filter
from sgeexpr.matching.selection import select_instances
from sgeexpr.model import Fact, Instance, Kind
from sgeexpr.request import Option
from sgeexpr.request.arguments import matching
from sgeexpr.request.scanner import Syntax

GRAMMAR = Grammar(
    {
        "-f": Syntax(),
        "-F": Syntax(optional=is_argument),
        "-explain": Syntax(("some of the letters aAcE",), matching("[aAcE]+", "some of the letters aAcE")),
        "-g": Syntax(("c",), matching("c", "c; no other grouping is supported offline")),
        "-ne": Syntax(),
        "-u": Syntax(("a list of users",)),
        **QSELECT,
    },
    "-ext -j -ncb -pri -r -s -t -urg -xml",
)


def answer(
    options: Sequence[Option], cluster: Cluster, user: str = "", name_width: int = NAME_WIDTH
) -> Answer:
    """List the queue instances, totals or jobs that the options ask for.

    Without -u, the jobs are those of `user`. `name_width` is SGE_LONG_QNAMES: -1 fits the longest name.
    """
    flags = {option.name for option in options}
    if pasted := _answer_from_a_paste(options, cluster, name_width):
        return pasted
    filter = Filter.of(options, cluster)
    selected, diagnostics = select_instances(cluster.index, filter)
    if filter.failed:
        return Answer((), (), diagnostics)
    if not selected and (errors := _fruitless(options, cluster)):
        return Answer((), (), diagnostics + errors)
    diagnostics = passed_over(diagnostics)
    if "-g" in flags:
        totals = summary.totals(cluster, selected)
        width = job_list.name_width(
            name_width, {*cluster.objects[Kind.QUEUE], *(each.queue.name for each in cluster.instances)}
        )
        return Answer(
            summary.lines(totals, width), map(summary.row, totals), diagnostics + summary.gaps(cluster)
        )
    users = [word.text for word in items(options, "-u")] or [user]
    jobs = Jobs(cluster, users, filter, selected)
    width = job_list.name_width(name_width, map(str, cluster.instances))
    if not flags & {"-f", "-F", "-explain"}:
        return Answer(jobs.lines(width), map(job_row, jobs.all()), diagnostics + jobs.gaps())
    listing = _FullListing(options, cluster, selected, jobs)
    return Answer(listing.lines(width), listing.rows(), diagnostics + listing.gaps() + jobs.time_gaps())


def _answer_from_a_paste(options: Sequence[Option], cluster: Cluster, name_width: int) -> Answer | None:
    """Answer from pasted `qstat -g c` or plain `qstat`, if the dump lists no queue instances."""
    flags = {option.name for option in options} - {"-u"}
    if cluster.queue_summaries and Fact.STATES in cluster.missing and {"-g"} <= flags <= {"-g", "-q"}:
        patterns = [QueuePattern.parse(word, cluster) for word in items(options, "-q")]
        if not any(each.host or each.listed_group for each in patterns):
            totals = [
                total
                for total in cluster.queue_summaries
                if not patterns or any(each.queue.matches(total.name) for each in patterns)
            ]
            errors = [] if totals else [UNKNOWN_QUEUE("no cluster queue is left after -q")]
            width = job_list.name_width(name_width, (each.name for each in totals))
            return Answer(summary.lines(totals, width) if totals else (), map(summary.row, totals), errors)
    if not flags and not cluster.instances and any(job.state for job in cluster.jobs):
        # Whoever pasted the list has already chosen whose jobs it shows.
        jobs = Jobs(cluster, [word.text for word in items(options, "-u")] or ["*"], Filter(), [])
        width = job_list.name_width(name_width, (name for job in cluster.jobs for name in job.slots))
        return Answer(jobs.lines(width), map(job_row, jobs.all()), jobs.time_gaps())
    return None


def _fruitless(options: Sequence[Option], cluster: Cluster) -> list[Diagnostic]:
    """An error if -q or -U alone leaves no queue instance, which makes the real qstat fail."""
    for name in ("-q", "-U"):
        given = [option for option in options if option.name == name]
        if given and not select_instances(cluster.index, Filter.of(given, cluster)).items:
            return [UNKNOWN_QUEUE(f"no queue instance is left after {name}", given[0].span)]
    return []


class _FullListing:
    """The listing of `qstat -f`: each queue instance with its resources and jobs."""

    def __init__(
        self, options: Sequence[Option], cluster: Cluster, selected: list[Instance], jobs: Jobs
    ) -> None:
        self._cluster = cluster
        self._jobs = jobs
        hides_empty = any(option.name == "-ne" for option in options)
        self._instances = instances.in_order(
            [each for each in selected if each.slots_used or not hides_empty]
        )
        asked = [option for option in options if option.name == "-F"][-1:]
        self._shows_resources = bool(asked)
        shown = None if asked and not asked[0].args else resources.named(items(asked, "-F"), cluster)
        letters = "".join(word.text for word in items(options, "-explain"))
        self._explainer = Explainer(cluster, letters) if letters else None
        self._cells = resources.ResourceView(cluster, as_qstat=True, only=("load_avg", "arch"))
        self._resources = resources.ResourceView(cluster, as_qstat=True, only=shown)

    def gaps(self) -> list[Diagnostic]:
        cluster, shown = self._cluster, self._instances
        unseen = [] if all("slots" in each.queue.values for each in shown) else [Fact.QUEUES]
        found = gaps(cluster, "the states, used slots and jobs", Fact.STATES, *unseen)
        if not any("load_avg" in host.load for host in cluster.exec_hosts.values()):
            found += gaps(cluster, "the columns shown as -NA-", Fact.LOAD)
        if self._explainer:
            found += self._explainer.gaps(shown)
        if self._shows_resources:
            found += resources.gaps(cluster, [place for each in shown for place in (each.host, each)])
        return found

    def lines(self, width: int) -> Iterator[str]:
        if self._instances:
            yield f"{'queuename':{width}.{width}} qtype resv/used/tot. load_avg arch          states"
        for instance in self._instances:
            cells = {name: each.value for name, each in self._cells.of_instance(instance).items()}
            load, arch = cells.get("load_avg", "-NA-"), str(cells.get("arch", "-NA-"))
            load = load if isinstance(load, str) else f"{load:.2f}"
            yield "-" * (51 + max(width, NAME_WIDTH))
            start = f"{instance!s:{width}.{width}} {instances.columns(instance)}"
            yield f"{start} {load:8.8} {arch:13.13} {instance.state}"
            if self._explainer:
                yield from (f"\t{reason}" for reason in self._explainer.reasons(instance))
            for resource in self._resources.of_instance(instance).values():
                yield f"\t{resources.line(resource, self._cluster.dialect, whole_ints=True)}"
            yield from self._jobs.lines_under(instance)
        yield from self._jobs.pending_lines()

    def rows(self) -> Iterator[Row]:
        for instance in self._instances:
            row = instance_row(instance, self._cluster)
            row["jobs"] = [job_row(job) for job in self._jobs.running_in(instance)]
            if self._explainer:
                row["explanations"] = self._explainer.reasons(instance)
            shown = self._cells.of_instance(instance) | self._resources.of_instance(instance)
            yield dict.fromkeys((*row, "load_avg", "arch")) | with_resources(row, shown)
