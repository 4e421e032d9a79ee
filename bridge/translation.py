"""A request, translated."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from bridge.account import Entry, in_order
from bridge.errors import Error
from bridge.placement import Placement
from bridge.pool.translate import place_in_pool
from bridge.queues.translate import place_in_queues
from bridge.site import Site
from bridge.site.model import NO_SITE
from bridge.trees.job import job_ad
from classad.api.ad import ClassAd, ExprTree
from sgeexpr import Cluster, Report, Request, Severity, Verdict, check
from sgeexpr.checking.verdict import check_fit
from sgeexpr.matching.access import Submitter

if TYPE_CHECKING:
    from bridge.submit import SubmitDescription

TARGETS = ("pool", "queues")


@dataclass(frozen=True, eq=False)
class Translation:
    """The submit file, and the account of the options that are about running, is made on first use."""

    request: Request
    target: str
    placement: Placement = field(repr=False)
    cluster: Cluster | None = field(repr=False)
    site: Site | None = field(repr=False)
    submitter: Submitter
    fit: Report = field(repr=False)  # as `report`, but `later` for any job that fits, which is quicker

    @cached_property
    def report(self) -> Report:
        """Grid Engine's own answer, without explanations."""
        user, groups, _ = self.submitter
        return check(self.request, self.cluster, user=user, groups=groups, explain=False)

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

        if self.target == "pool":
            return build(self.request, self.placement, self.cluster, self.fit.eligible)
        user, groups, _ = self.submitter
        return translate(self.request, self.cluster, "pool", self.site, user, groups).description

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
    request: Request | str | Iterable[str],
    cluster: Cluster | None = None,
    target: str = "pool",
    site: Site | str | os.PathLike[str] | None = None,
    user: str | None = None,
    groups: Iterable[str] = (),
) -> Translation:
    """Raises `Error` if Grid Engine would reject the request.

    Without `user` and `groups`, the job's ad names no owner, and access lists are not applied to it.
    """
    if target not in TARGETS:
        raise ValueError(f"the target is {' or '.join(map(repr, TARGETS))}, not {target!r}")
    request = request if isinstance(request, Request) else Request.parse(request)
    site = site if site is None or isinstance(site, Site) else Site.load(site)
    submitter = Submitter.of(cluster or Cluster(), user, groups, request.project)
    report = check_fit(request, cluster, submitter)
    if report.verdict is Verdict.REJECTED:
        raise Error(*(found for found in report.diagnostics if found.severity is Severity.ERROR))
    if target == "pool":
        placement = place_in_pool(request, cluster, site or NO_SITE, submitter, report)
    else:
        placement = place_in_queues(request, cluster, submitter)
    return Translation(request, target, placement, cluster, site, submitter, report)
