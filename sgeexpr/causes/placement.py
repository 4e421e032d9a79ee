"""Why the scheduler finds no place for a job. Each cause is a kind of `check`'s constraints that it fails."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from sgeexpr.causes.answer import SHOW_JOB, Cause, Reason
from sgeexpr.causes.queues import out_of_service
from sgeexpr.causes.running import RunningJobs, exclusive_requests, named
from sgeexpr.checking import Suggestion, missing_facts, timeline
from sgeexpr.checking.allocation import fit, fits
from sgeexpr.checking.constraints import Cause as Kind
from sgeexpr.checking.constraints import Constraint
from sgeexpr.checking.situation import Situation, situations
from sgeexpr.checking.suggestions import suggest
from sgeexpr.checking.verdict import can_run, judge
from sgeexpr.cluster import Cluster
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import Demands, resolve
from sgeexpr.matching.access import Submitter
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.views import CAPACITY, SCHEDULER
from sgeexpr.model import Fact
from sgeexpr.request import Request
from sgeexpr.values import format_number

# The options that say when a job may start, or how qsub should test it.
_NOT_ABOUT_ROOM = ("-h", "-a", "-hold_jid", "-hold_jid_ad", "-t", "-tc", "-w")


class Placement:
    """Judges each distinct request once for each owner. `caller` is the user to address as "you"."""

    def __init__(self, cluster: Cluster, caller: str | None) -> None:
        self._cluster, self._caller = cluster, caller
        self._running = RunningJobs(cluster)
        self.demands = cache(self._resolve)
        self.reason = cache(self._judge)
        self.can_run = cache(self._can_run)

    def _resolve(self, words: tuple[str, ...]) -> Demands:
        return resolve(Request.parse(words).without(*_NOT_ABOUT_ROOM), self._cluster)

    def _can_run(self, words: tuple[str, ...], owner: str, group: str | None) -> bool:
        """Whether a job could ever run. If its group is not shown, it gets the benefit of the doubt."""
        user = None if self._names_groups and not group else owner or None
        return can_run(self.demands(words).request, self._cluster, user=user, groups=[group] if group else [])

    @cached_property
    def _names_groups(self) -> bool:
        """Whether an access list has a Unix group in it."""
        return any(entry[0] == "@" for each in self._cluster.access_lists.values() for entry in each.entries)

    def _judge(self, words: tuple[str, ...], owner: str, group: str | None) -> Reason:
        """Why a request gets no place now. If there is room, the cause is `priority`, with no lines."""
        cluster, demands = self._cluster, self.demands(words)
        who = Submitter.of(cluster, owner or None, group or (), demands.request.project)
        if (
            demands.pes
            and not cluster.instances
            and all(pe.slots < demands.plan(pe).least for pe in demands.pes)
        ):
            pe, least = demands.pes[0], demands.plan(demands.pes[0]).least
            return Reason(
                Cause.NEVER, [f"it needs {counted(least, 'slot')}, and {pe.name} has {pe.slots} in all"]
            )
        if demands.refused or not cluster.instances:
            return self._more_needed() if demands.refused else self._without_a_fit(demands, who)
        now = situations(cluster, demands, who, SCHEDULER)
        if any(fits(each, each.constraints) for each in now):
            is_in_doubt = missing_facts.about_fit(now) or missing_facts.about_now(now)
            return self._more_needed() if is_in_doubt else Reason(Cause.PRIORITY, ())
        pairs = zip(now, situations(cluster, demands, who, CAPACITY), strict=True)
        reasons = [self._not_now(busy, empty) for busy, empty in pairs if fits(empty, empty.constraints)]
        # Of several parallel environments, one that is in service is the one to wait for.
        reasons.sort(key=lambda reason: reason.cause is Cause.OUT_OF_SERVICE)
        return reasons[0] if reasons else self._without_a_fit(demands, who)

    def _without_a_fit(self, demands: Demands, who: Submitter) -> Reason:
        cluster = self._cluster
        report = judge(demands, cluster, who, explain=True)
        if report.ok:
            return self._more_needed()
        if self._names_groups and not who.groups and can_run(demands.request, cluster):
            return Reason(Cause.UNKNOWN, ["it depends on the owner's Unix group"], on_job=[SHOW_JOB])
        return _with_change(Reason(Cause.NEVER, [report.reason]), demands.request, report.suggestions, "fit")

    def _more_needed(self) -> Reason:
        if Fact.STATES in self._cluster.missing:
            return Reason(
                Cause.UNKNOWN, ["the queues and what they offer are not shown"], ["qstat -F -u '*'"]
            )
        line = "nothing that is shown keeps it waiting, but the cluster's configuration is not all shown"
        return Reason(Cause.UNKNOWN, [line], ["sgeexpr snapshot dump/"])

    def _not_now(self, now: Situation, empty: Situation) -> Reason:
        """Why a job that fits an empty cluster must wait. What would bind even then comes first."""
        by_kind: dict[Kind, list[Constraint]] = defaultdict(list)
        for constraint in now.constraints:
            by_kind[constraint.cause].append(constraint)
        quotas, reserved = by_kind[Kind.QUOTA], by_kind[Kind.RESERVATION]
        idle = [*empty.constraints, *by_kind[Kind.STATE]]
        if not (suitable := fit(empty, idle).parts):
            return self._out_of_service(now, fit(empty, empty.constraints).parts)
        if quota := _binding(now, idle, quotas):
            return self._quota(now, quota, suitable)
        if reserved and (
            fits(now, _without(now, Kind.RESERVATION)) or self._running.only_reserved(now, idle, suitable)
        ):
            return _reservation(now, reserved)
        if quotas and (room := fit(now, others := _without(now, Kind.QUOTA)).parts):
            return self._quota(now, _binding(now, others, quotas) or quotas[0], room)
        overlaps = (f"Its run time would also overlap the {each.label}." for each in reserved)
        doubt = "Some of the configuration is not shown, so it may not fit even an idle cluster."
        is_in_doubt = bool(missing_facts.about_fit([empty]))
        return self._full(now, idle, suitable).adding(*overlaps, doubt * is_in_doubt)

    def _out_of_service(self, now: Situation, suitable: Mask) -> Reason:
        request, closed = now.demands.request, suitable & now.index.in_states(SCHEDULER.closed_states)
        subject = "every queue instance that suits it" if closed == suitable else "too much of what suits it"
        reason = out_of_service(self._cluster, subject, now.index.members(closed))
        queues = [each for each in now.constraints if each.cause is Kind.QUEUES]
        moves = [each for each in suggest(now, queues) if len(each.changes) == 1]
        return _with_change(reason, request, moves, "start now")

    def _quota(self, now: Situation, constraint: Constraint, suitable: Mask) -> Reason:
        quotas, who, pe, limit = self._cluster.quotas, now.who, now.pe and now.pe.name, constraint.limit
        assert limit is not None
        quota, bound = next(each for each in quotas.binding(who, pe) if limit in each[0].limits)
        instance = now.index.first(suitable & bound & ~constraint.mask or suitable & bound or bound)
        tally = quotas.tallies(quota, limit.complex, who, pe)(now.index.instances.index(instance))
        used = quotas.used(quota, limit.complex, who).get(tally, 0.0)
        most, rule = float(quotas.ceiling(limit, instance.host)), quota.definition
        is_own = rule.users.each or rule.users.patterns == (who.user,)
        is_of_project = who.project and (rule.projects.each or rule.projects.patterns == (who.project,))
        others = f"jobs of the project {who.project}" if is_of_project else "running jobs"
        subject, whose = (f"{who.user} is" if is_own else f"{others} are"), "the"
        if is_own and who.user == self._caller:
            subject, whose = "you are", "your"
        amounts = (format_number(amount, limit.complex.type) for amount in (used, most))
        where = f" on {instance.host}" if rule.hosts.each else f" in {instance.queue.name}" * rule.queues.each
        line = f"{subject} using {f' of {whose} '.join(amounts)} {limit.complex.name}{where}"
        line += f" (quota {quota.label})"
        own = self._running.of_user(who.user, bound) if is_own else []
        lines = [
            line + ", which leaves too little" * (used < most),
            f"It waits for {named(own)}." * bool(own),
        ]
        return Reason(Cause.QUOTA, lines)

    def _full(self, now: Situation, idle: Sequence[Constraint], suitable: Mask) -> Reason:
        reason = self._full_environment(now) or self._full_hosts(now, idle, suitable)
        if now.pe and timeline.plans_ahead(self._cluster) and not now.demands.request.flag("-R"):
            line = "Smaller jobs may keep taking the slots that come free, unless it reserves them."
            return reason.adding(line)._replace(on_job=[("qalter", "-R", "y")])
        return reason

    def _full_environment(self, now: Situation) -> Reason | None:
        """The reason if the parallel environment's own `slots` are used up, whatever the hosts have."""
        if not (pe := now.pe):
            return None
        used = now.index.usage.of_environments[pe.name]
        if (lacking := now.plan.least - (pe.slots - used)) <= 0:
            return None
        total = counted(pe.slots, "slot")
        line = f"running jobs use {used} of the {total} of the parallel environment {pe.name}"
        return Reason(Cause.FULL, [line, self._running.outlook_in(pe.name, lacking)])

    def _full_hosts(self, now: Situation, idle: Sequence[Constraint], suitable: Mask) -> Reason:
        in_use = _without(now, Kind.QUOTA, Kind.RESERVATION)
        tight = [each for each in in_use if suitable & ~each.mask or each.budget]
        short = [each for each in tight if not fits(now, [*idle, each])] or tight
        hosts = len(now.index.hosts.among(suitable))
        where = "the one host that suits it" if hosts == 1 else f"the {hosts} hosts that suit it"
        lack = listing(dict.fromkeys(_lack(now, each) for each in short))
        return Reason(Cause.FULL, [f"{lack} on {where}", self._running.outlook(now, idle, short, suitable)])


def _binding(now: Situation, others: Sequence[Constraint], quotas: Sequence[Constraint]) -> Constraint | None:
    """The first quota with which the job no longer fits."""
    if not quotas or fits(now, [*others, *quotas]):
        return None
    return next(each for count, each in enumerate(quotas, 1) if not fits(now, [*others, *quotas[:count]]))


def _without(situation: Situation, *kinds: Kind) -> list[Constraint]:
    return [each for each in situation.constraints if each.cause not in kinds]


def _lack(now: Situation, constraint: Constraint) -> str:
    """What is short, as a clause that "on these hosts" can follow."""
    if constraint.cause is Kind.SLOTS:
        return "too few slots are free"
    if constraint.condition and not constraint.condition.complex.is_exclusive:
        return f"too little {constraint.condition.complex.name} is free"
    if constraint.condition or constraint.label.startswith("exclusive use"):
        if exclusive_requests(now):
            return "it needs a host to itself, and other jobs run"
        return "a job with exclusive use runs"
    return f"{constraint.label} are too few"


def _reservation(now: Situation, reserved: Sequence[Constraint]) -> Reason:
    request = now.demands.request
    line = f"every queue instance with room for it {', or '.join(each.objection for each in reserved)}"
    has_limit = {"h_rt", "s_rt"} & now.demands.requested.keys()
    lines = [line, "" if has_limit else "It has no h_rt, so the scheduler cannot count on an earlier end."]
    shorter = [each for each in suggest(now, reserved) if len(each.changes) == 1]
    caveat = "Do that only if the job can finish in that time."
    return _with_change(Reason(Cause.RESERVATION, lines), request, shorter, "start now", caveat)


def _with_change(
    reason: Reason, request: Request, suggestions: Sequence[Suggestion], effect: str, caveat: str = ""
) -> Reason:
    """Add the nearest suggestion that qalter can carry out."""
    for each in suggestions:
        if words := _qalter_words(request, each.request):
            lines = [f"It would {effect} on {counted(each.hosts, 'host')} if you {each.instruction}.", caveat]
            if "-l" in words and _hard_resources(request) & _hard_resources(each.request):
                lines.append("qalter replaces the whole -l list, so this names what is to stay.")
            return reason.adding(*lines)._replace(advice=(), on_job=[("qalter", *words)])
    return reason


def _hard_resources(request: Request) -> set[str]:
    return {each.word.text for each in request.resources if each.hard}


def _qalter_words(old: Request, new: Request) -> list[str]:
    """The options with which qalter turns one request into the other, or none if it cannot.

    qalter replaces each list as a whole. It can empty -l and widen -q, but it cannot take -P away.
    """

    def lists(request: Request) -> dict[tuple[str, str], list[str]]:
        found = defaultdict(list)
        for option in request.all("-l", "-q", "-masterq", "-pe", "-P"):
            if option.hard or option.name not in ("-l", "-q"):
                found[option.scope, option.name].append(" ".join(map(str, option.args)))
        return found

    before, after = lists(old), lists(new)
    words, current = [], "global"
    for scope, name in sorted({*before, *after}):
        value = ",".join(after[scope, name]) or {"-q": "*", "-masterq": "*"}.get(name, "")
        if before[scope, name] != after[scope, name]:
            if name == "-P" and not value:
                return []
            words += ["-scope", current := scope] if scope != current else []
            words += [name, *value.split(" ", name == "-pe")]
    return words
