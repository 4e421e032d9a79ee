"""What else keeps a job from running, though it is no clause's fault."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from classad.analysis.clauses import references
from classad.api.ad import ClassAd
from classad.columns.scan import Scan
from classad.config.defaults import HOST
from classad.identity import name_of, status_of, text_of
from classad.negotiation import partitionable
from classad.negotiation.claiming import Match, claim
from classad.negotiation.settings import Settings
from classad.syntax import nodes
from classad.syntax.nodes import Entries, Entry, Node
from classad.syntax.parser import parse
from sgeexpr.common.diagnostics.wording import counted

HTCONDOR_NESTING = 165
"""Brackets and calls inside one another that HTCondor parses."""

HTCONDOR_DEPTH = 400
"""Operations inside one another that HTCondor evaluates. Each term of `a || b || c` is one."""

_BRACKETS = (nodes.Parens, nodes.Call, nodes.List, nodes.Record)
_SAVED_AT = parse("MY.LastHeardFrom ?: MY.MyCurrentTime")


def about_status(job: Entries) -> Iterator[str]:
    status = status_of(job)
    if status not in (None, "idle"):
        reason = text_of(job, "holdreason") if status == "held" else None
        yield f"the job is {status}, so it is not looking for a slot" + (f": {reason}" if reason else "")
    if "requirements" not in job:
        yield "the job has no Requirements, and so accepts no slot"


def about_limits(entries: Iterable[Entry], whose: str) -> Iterator[str]:
    """The expressions that have a value here, but that are too much for HTCondor."""
    for entry in entries:
        nesting, depth = nodes.fold(entry.node, _measure)
        if nesting > HTCONDOR_NESTING:
            yield (
                f"HTCondor cannot parse {whose} {entry.name}: it is nested {nesting} deep,"
                f" and the limit is {HTCONDOR_NESTING}"
            )
        elif depth > HTCONDOR_DEPTH:
            yield (
                f"HTCondor cannot evaluate {whose} {entry.name}: it is {depth:,} operations deep,"
                f" and the limit is {HTCONDOR_DEPTH}. For a long run of ||, use member() or bracket its terms"
                " in groups"
            )


def _measure(node: Node, parts: list[tuple[int, int]]) -> tuple[int, int]:
    nesting = max([part[0] for part in parts], default=0) + isinstance(node, _BRACKETS)
    depths = [part[1] for part in parts]
    if isinstance(node, nodes.Chain):  # HTCondor holds a chain as pairs, of which the first lies deepest
        return nesting, max(depth + len(depths) - max(place, 1) for place, depth in enumerate(depths))
    return nesting, max(depths, default=0) + (not isinstance(node, nodes.Literal | nodes.Call))


def about_draining(drained: Scan) -> Iterator[str]:
    """For a job that matches nothing: the partitionable slots that would match it if they were empty."""
    count = int(drained.matching().sum())
    if count:
        yield f"{counted(count, 'partitionable slot')} would match once enough of the jobs there have ended"


def about_age(scan: Scan) -> Iterator[str]:
    """For a job that matches nothing: a START that reads the clock may refuse it only because ads are old."""
    moments = scan.values(_SAVED_AT, np.arange(len(scan.ads)))
    saved = max((moment for moment in moments if type(moment) is int), default=scan.now)
    if 0 < saved < scan.now and (count := int(scan.at(saved).matching().sum())):
        yield f"{counted(count, 'slot')} would have matched when the ads were saved: try --now {saved}"


def about_assumed_domain(job: Entries, unmet: Iterable[Node]) -> Iterator[str]:
    domain = text_of(job, "filesystemdomain")
    keys = (reference.key for clause in unmet for reference in references(clause))
    if domain == HOST["FULL_HOSTNAME"] and "filesystemdomain" in keys:
        yield f'a submit file has FileSystemDomain = "{domain}" unless --config sets FILESYSTEM_DOMAIN'


def about_carving(job: ClassAd, matching: Iterable[ClassAd], now: int) -> Iterator[str]:
    """A job can match a partitionable slot, and yet not the dynamic slot that is made for it."""
    slot = next(filter(partitionable.is_partitionable, matching), None)
    if slot is not None:
        share = partitionable.share(job, slot, Settings(None, None), now)
        if refusal := claim(Match(job, slot, share), now=now):
            yield f"the job matches {name_of(slot.entries) or 'a partitionable slot'}, but {refusal}"
