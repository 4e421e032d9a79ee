"""`-total`: how many slots of each platform are in each state, and how many jobs have each status."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import job_id, status_of, text_of
from classad.runtime.operators import truth
from classad.syntax.nodes import Entries
from sgeexpr.common.diagnostics.text import one_line

READS = ("MyType", "Arch", "OpSys", "State", "BackfillSlot", "ClusterId", "ProcId", "JobStatus")

_HEADINGS = {
    "total": " Total",
    "owner": "Owner",
    "claimed": "Claimed",
    "unclaimed": "Unclaimed",
    "matched": "Matched",
    "preempting": "Preempting",
    "drained": " Drain",
    "backfill": "Backfill",
    "idle backfill": "BkIdle",
}
_STATUSES = ("completed", "removed", "idle", "running", "held", "suspended")
_LEAST_WIDTH = 14


class Tally(NamedTuple):
    """One slot's platform and state, or None and one job's status."""

    platform: str | None
    state: str


def tally(ad: Entries) -> Tally:
    if job_id(ad):
        status = status_of(ad) or ""
        return Tally(None, "running" if status == "transferring" else status)
    arch, system = text_of(ad, "arch"), text_of(ad, "opsys")
    return (
        Tally(f"{arch}/{system}", counted_as(text_of(ad, "state"), ad)) if arch and system else Tally("", "")
    )


def counted_as(state: str | None, slot: Entries) -> str:
    """The column in which a slot in this state is counted."""
    state = (state or "").lower()
    if truth(evaluate_attribute("backfillslot", slot)) is True:
        return {"unclaimed": "idle backfill", "claimed": "backfill"}.get(state, state)
    return state


def totals(tallies: Iterable[Tally]) -> Iterator[str]:
    """The table of `condor_status -total` for the slots, and the line of `condor_q -totals` for the jobs."""
    slots: defaultdict[str, Counter[str]] = defaultdict(Counter)
    jobs: Counter[str] = Counter()
    malformed = 0
    for platform, state in tallies:
        if platform is None:
            jobs[state] += 1
        elif state in _HEADINGS:
            slots[one_line(platform)].update([state] if state == "idle backfill" else [state, "total"])
        else:
            malformed += 1
    width = max([_LEAST_WIDTH, *map(len, slots)])

    def row(label: str, counts: Counter[str]) -> str:
        cells = (f"{counts[state]:{len(heading)}}" for state, heading in _HEADINGS.items())
        return f"{label:>{width}}{' '.join(cells)}\n"

    if slots or malformed:
        yield f"\n{'':{width}}{' '.join(_HEADINGS.values())}\n\n"
        yield from (row(platform, slots[platform]) for platform in sorted(slots))
        yield "\n" * bool(slots) + row("Total", sum(slots.values(), Counter()))
    if malformed:
        yield f"\n{'':{width}}(Omitted {malformed} malformed ads in computed attribute totals)\n\n"
    if jobs:
        detail = ", ".join(f"{jobs[status]} {status}" for status in _STATUSES)
        yield f"Total for query: {jobs.total()} jobs; {detail}\n"
