"""A request, translated."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from bridge.account import Entry, in_order
from bridge.errors import Error
from bridge.placement.result import Placement, job_ad
from bridge.placement.shared import untranslated
from bridge.pool.translate import place_in_pool
from bridge.queues.translate import place_in_queues
from bridge.site import Site
from bridge.site.defaults import assumed_configuration
from bridge.site.model import NO_SITE
from classad import ClassAd, ExprTree
from sgeexpr import Cluster, Report, Request, Severity, Verdict
from sgeexpr.conditions import Demands, resolve
from sgeexpr.model import Configuration
from sgeexpr.request import as_request
from sgeexpr.surface import ANY, Submitter, check_fit, judge

if TYPE_CHECKING:
    from bridge.submit import SubmitDescription

TARGETS = ("pool", "queues")


@dataclass(frozen=True, eq=False)
class Translation:
    """A Grid Engine request as an HTCondor job, with an account of what became of each option.

    `translate` makes one. The submit file is only worked out when it, or the account, is first read.
    """

    request: Request
    target: str
    placement: Placement = field(repr=False)
    cluster: Cluster | None = field(repr=False)
    site: Site | None = field(repr=False)
    submitter: Submitter
    fit: Report = field(repr=False)  # as `report`, but `later` for any job that fits, which is quicker
    demands: Demands = field(repr=False)

    @cached_property
    def report(self) -> Report:
        """Grid Engine's own answer, without explanations."""
        return judge(self._demands_under(None), self.cluster, self.submitter)

    def _demands_under(self, assumed: Configuration | None) -> Demands:
        """The request as the cluster reads it or, without a cluster, as an assumed configuration does."""
        return self.demands if self.cluster else resolve(self.request, assumed, self.demands.dialect)

    @property
    def requirements(self) -> ExprTree:
        """What the request asks of a slot or a queue instance. It needs no job ad beside it."""
        return ExprTree(self.placement.constraint)

    @property
    def rank(self) -> ExprTree | None:
        """How many of the soft requests are met, if there are any."""
        return None if self.placement.rank is None else ExprTree(self.placement.rank)

    @cached_property
    def job_ad(self) -> ClassAd:
        """All of the job that matchmaking looks at."""
        return job_ad(self.placement, self.submitter.user)

    @property
    def submit(self) -> str:
        """The text of a submit file, which is for a pool whatever the target."""
        return self.description.text

    @cached_property
    def description(self) -> SubmitDescription:
        """The submit description from which `submit` is printed."""
        from bridge.submit import build

        placement = self.placement
        if self.target != "pool":
            site = self.site or NO_SITE
            demands = self._demands_under(assumed_configuration(site))
            placement = place_in_pool(demands, self.cluster, site, self.submitter, self.fit)
        return build(self.request, placement, self.cluster, self.fit.eligible)

    @property
    def account(self) -> tuple[Entry, ...]:
        """What became of each option, and what was assumed. The target `queues` is about placing alone."""
        running = self.description.account if self.target == "pool" else ()
        return in_order((*self.placement.account, *running))

    @property
    def losses(self) -> tuple[Entry, ...]:
        """What was approximated or dropped."""
        return tuple(entry for entry in self.account if entry.is_loss)


def translate(
    request: Request | str | Iterable[str] | os.PathLike[str],
    cluster: Cluster | None = None,
    target: str = "pool",
    site: Site | str | os.PathLike[str] | None = None,
    user: str | None = None,
    groups: Iterable[str] = (),
    *,
    dialect: str | None = None,
) -> Translation:
    """Translate a Grid Engine request into an HTCondor job.

    `request` is whatever `sgeexpr.check` takes. `cluster` is the cluster that it was written for; without
    one, the meaning of each resource is taken from `site` or from its name. The `target` is "pool", for the
    slots of a real pool, or "queues", for the ads that `queue_ads` makes. `site` is a site file or its path.
    Without `user` and `groups`, the job's ad names no owner, and access lists are not applied to it.
    `dialect` is as for `sgeexpr.check`.

    Raises `Error` if Grid Engine would reject the request.

    >>> import bridge, sgeexpr
    >>> print(bridge.translate("-l rack=r1", sgeexpr.Cluster.example(), "queues").requirements)
    rack is "r1"
    """
    if target not in TARGETS:
        raise ValueError(f"the target is {' or '.join(map(repr, TARGETS))}, not {target!r}")
    request = as_request(request)
    site = site if site is None or isinstance(site, Site) else Site.load(site)
    submitter = Submitter.of(cluster or Cluster(), user, groups, request.project)
    assumed = assumed_configuration(site or NO_SITE) if target == "pool" and cluster is None else None
    demands = resolve(request, cluster or assumed, None if cluster else dialect or ANY)
    report = check_fit(demands, cluster, submitter)
    if report.verdict is Verdict.REJECTED:
        raise Error(*(found for found in report.diagnostics if found.severity is Severity.ERROR))
    if target == "pool":
        placement = place_in_pool(demands, cluster, site or NO_SITE, submitter, report)
    else:
        placement = place_in_queues(demands, cluster, submitter)
    if cluster and (lost := tuple(untranslated(demands, cluster, submitter, report))):
        placement = replace(placement, account=in_order((*placement.account, *lost)))
    return Translation(request, target, placement, cluster, site, submitter, report, demands)
