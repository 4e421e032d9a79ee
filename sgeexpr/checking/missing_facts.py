"""What a verdict rests on that the dump does not show.

Constraints give whatever is unknown the benefit of the doubt, so a job that fails them surely fails. One that
passes is asked again here, on only those instances of which everything that matters is known.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sgeexpr.checking.allocation import fit_any, fits
from sgeexpr.checking.report import Report, Verdict
from sgeexpr.checking.situation import Situation
from sgeexpr.cluster import Cluster
from sgeexpr.codes import scheduling as codes
from sgeexpr.common.diagnostics import Diagnostic
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import Demands, QueueCondition, ResourceCondition
from sgeexpr.matching.access import Submitter, lists_of, members_of
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.missing_facts import lacking, offer_facts
from sgeexpr.matching.offers import offers_at
from sgeexpr.matching.views import CAPACITY
from sgeexpr.model import Complex, Fact, Host, Instance
from sgeexpr.request import Request

NO_CLUSTER = codes.UNDECIDED(
    "there is no cluster to run it on, so only the request itself was checked",
    None,
    "save a dump with `sgeexpr snapshot DIR` on a login node, and name it with --cluster",
)
_MOST_GROUPS = 20  # Unix groups that are tried for a user whose own is not known
_WHETHER = "whether the job can run"
_LAYOUT = frozenset((Fact.QUEUES, Fact.HOST_GROUPS))
_DEFAULTS = {
    Fact.QUOTAS: "no quota sets, so none are applied",
    Fact.GLOBAL_HOST: "no global host, so it is taken to limit nothing",
    Fact.BOOTSTRAP: "no bootstrap settings, so ignore_fqdn is taken to be {ignore_fqdn}",
}


def assumptions(cluster: Cluster, request: Request) -> Iterator[Diagnostic]:
    for fact, text in _DEFAULTS.items():
        if fact in cluster.missing:
            lack = text.format(ignore_fqdn=str(cluster.naming.ignore_fqdn).lower())
            yield codes.ASSUMED(f"the dump has {lack}", None, fact.advice)
    for option in request.all("-ar", "-jc"):
        yield codes.NOT_MODELLED(f"the job is judged as if it had no {option.name}", option.span)
    if binding := request.last("-bamount"):
        yield codes.NOT_MODELLED("whether a host has so many free cores to bind is not checked", binding.span)


def without_queues(cluster: Cluster, demands: Demands) -> Report | None:
    """The answer of a dump that knows hosts at most: never, if each of them contradicts a request."""
    facts = cluster.missing & _LAYOUT
    if cluster.instances or not facts:
        return None
    hosts = [host for host in cluster.exec_hosts.values() if not _contradicts(cluster, host, demands.hard)]
    if cluster.exec_hosts and not hosts and not demands.request.pe:
        asked = listing(f"-l {condition}" for condition in demands.hard)
        message = f"the job can never run: no host meets {asked}"
        return Report(Verdict.NEVER, (codes.NEVER(message, demands.hard[0].span),))
    return Report(Verdict.UNKNOWN, (lacking(_WHETHER, facts),))


def _contradicts(cluster: Cluster, host: Host, conditions: Sequence[ResourceCondition]) -> bool:
    return any(
        not (offer.at_least or offer.varies or condition.test(cluster.naming)(offer.value))
        for condition in conditions
        if cluster.index.is_ordered(condition.complex)
        for place in (cluster.global_host, host)
        for offer in offers_at(place, condition.complex, CAPACITY, cluster.index.usage)
    )


def unseen_queues(cluster: Cluster, demands: Demands) -> Diagnostic | None:
    """The note for a job that fits no instance in the dump, if it may fit one that the dump leaves out."""
    facts, conditions = cluster.missing & _LAYOUT, (demands.queues, demands.master_queues)
    # A status listing shows every instance, unless it was filtered.
    if facts and (Fact.STATES in cluster.missing or _names_unseen(cluster.index, conditions)):
        return lacking(_WHETHER, facts)
    return None


def about_fit(situations: Sequence[Situation]) -> Diagnostic | None:
    """The note on what the dump lacks, if a job seems to fit an empty cluster only because of that."""
    lacked, sure = set[Fact](), dict.fromkeys(situations, situations[0].index.everything)
    for situation in situations:
        for facts, doubtful in _doubtful(situation):
            if doubtful and (absent := situation.cluster.missing.intersection(facts)):
                sure[situation] &= ~doubtful
                lacked |= absent
    if not lacked or any(fits(each, each.constraints, within) for each, within in sure.items()):
        return None
    return lacking(_WHETHER, lacked)


def _doubtful(situation: Situation) -> Iterator[tuple[Iterable[Fact], Mask]]:
    """Facts, with the instances that might turn the job away if one of them is missing."""
    cluster, index, demands, who = situation.cluster, situation.index, situation.demands, situation.who
    yield [Fact.COMPLEXES], index.everything  # any complex may be FORCED, or have a default
    yield offer_facts(cluster), index.everything & ~index.configured
    for condition in demands.hard_conditions:
        yield offer_facts(cluster), index.undecided(condition, situation.view)
    for queues in filter(None, (demands.queues, demands.master_queues, demands.slave_queues)):
        yield [Fact.HOST_GROUPS], index.unplaced(queues) & ~index.named_by_any(queues, scheduled=True)
    if not index.lists_all_queues and _names_unseen(index, demands.queue_conditions):
        yield _LAYOUT, index.everything  # qsub may refuse the name
    if situation.pe and situation.pe.name not in cluster.pes:
        yield [Fact.PES], index.everything
    project = cluster.projects.get(who.project or "")
    if who.project and not project:
        yield [Fact.PROJECTS], index.everything
    if Fact.ACCESS_LISTS in cluster.missing and not who.is_anonymous:
        of_job = tuple(each.access for each in (cluster, project, situation.pe) if each)
        known = cluster.access_lists.keys()
        yield [Fact.ACCESS_LISTS], index.access.where(lambda levels: lists_of(levels + of_job) - known)


def _names_unseen(index: Index, conditions: Iterable[QueueCondition | None]) -> bool:
    patterns = (pattern for condition in filter(None, conditions) for pattern in condition.patterns)
    return not all(index.named(pattern, scheduled=False) for pattern in patterns)


def about_now(situations: Sequence[Situation]) -> Diagnostic | None:
    """The note on what the dump lacks, if a job seems able to start now only because of that."""
    situation, subject = situations[0], "whether the job, which fits, can start now"
    index, usage, demands = situation.index, situation.index.usage, situation.demands
    if Fact.STATES in situation.cluster.missing:
        return lacking(subject, {Fact.STATES})
    if usage.is_itemised(situation.cluster.global_host):
        return None
    charged = [c.complex for c in (*demands.hard_conditions, *demands.defaults) if c.amount]

    def is_known(instance: Instance, complex: Complex) -> bool:
        levels = (situation.cluster.global_host, instance.host, instance.queue)
        return all(
            complex.name not in level.values or usage.is_known(place, complex)
            for level, place in zip(levels, usage.places(instance), strict=True)
        )

    sure = index.where(lambda instance: all(is_known(instance, complex) for complex in charged))
    return None if fit_any(situations, sure) else lacking(subject, {Fact.USAGE})


def about_submitter(cluster: Cluster, who: Submitter, usable: Mask) -> Iterator[Diagnostic]:
    """Where the answer for a job that fits may change once it is known who submits."""
    if who.is_anonymous and (guarded := usable & cluster.index.access.where(lists_of)):
        message = f"access lists were not applied; they guard {counted(guarded.bit_count(), 'instance')} here"
        yield codes.ACCESS_NOT_APPLIED(message, None, "say who submits with --user and --group")
    elif who.user and not who.groups:
        lists = {name for name in cluster.access_lists if members_of([name], cluster).groups}
        if cluster.index.access.where(lambda levels: lists_of(levels) & lists):
            yield _no_groups(who)


def about_groups(cluster: Cluster, who: Submitter, failed: Sequence[Situation]) -> Iterator[Diagnostic]:
    """For a job that does not fit: a note if its owner's Unix group is unknown, and some group would do."""
    groups = members_of(cluster.access_lists, cluster).groups if who.user and not who.groups else ()
    changed = (
        Situation(cluster, each.demands, who._replace(groups=(group,)), each.view, each.pe)
        for group in groups[:_MOST_GROUPS]
        for each in failed
    )
    if any(fits(each, each.constraints) for each in changed):
        yield _no_groups(who)


def _no_groups(who: Submitter) -> Diagnostic:
    message = f"some access lists name Unix groups, and {who.user} is taken to be in none of them"
    return codes.ACCESS_NOT_APPLIED(message, None, "name the user's primary group with --group")


def with_unread_script(report: Report, request: Request) -> Report:
    """Warn if the script's directives were not read. If they may be all that matters, `now` is not said."""
    if not (script := request.unread_script) or report.verdict is Verdict.REJECTED:
        return report
    message = f'the directives of "{script}" were not read, so only the options before it were checked'
    warning = codes.SCRIPT_NOT_READ(
        message, script.span, "pass the script as a Path, or use Request.from_script"
    )
    report = replace(report, diagnostics=(*report.diagnostics, warning))
    if report.verdict is Verdict.NOW and (not request.options or os.path.isfile(script.text)):
        return replace(report, verdict=Verdict.UNKNOWN, available=())
    return report
