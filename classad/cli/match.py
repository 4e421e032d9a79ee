"""List the slots that match each job both ways, best Rank first.

With --negotiate, give each idle job one slot instead, as a negotiation cycle would.
The exit status is 1 if some job gets no slot.
"""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from classad.api.ad import ClassAd
from classad.cli.inputs import Inputs, add_inputs, read_inputs
from classad.evaluation.evaluate import evaluate_attribute
from classad.identity import name_of
from classad.listing.fields import display, to_json
from classad.listing.tables import aligned
from sgeexpr.common.diagnostics.wording import counted
from sgeexpr.common.output import FINDING, FINE, remark, show_data, show_json

EXAMPLE = """
classad match job.sub slots.ads
classad match jobs.ads slots.ads --negotiate --priority alice=1200 --config negotiator.conf
"""

Record = dict[str, Any]


def configure(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument
    add("-limit", "--limit", type=int, default=0, metavar="N", help="list only the best N slots of each job")
    add("--negotiate", action="store_true", help="run a negotiation cycle")
    add("--flock", action="store_true", help="negotiate with each SLOTS file as its own pool, tried in order")
    add(
        "--priority",
        action="append",
        default=[],
        type=_priority,
        metavar="USER=N",
        help="a user's priority in the cycle, as condor_userprio gives it: lower is better (default: 500)",
    )


def _priority(text: str) -> tuple[str, float]:
    user, _, number = text.rpartition("=")
    try:
        if user and math.isfinite(float(number)):
            return user, float(number)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected USER=NUMBER, not {text!r}")


def run(args: Namespace) -> int:
    negotiating = args.negotiate or args.flock
    if args.priority and not negotiating:
        args.parser.error("--priority needs --negotiate")
    inputs = read_inputs(args)
    return _negotiate(inputs, args) if negotiating else _list_matches(inputs, args)


def _names(ads: list[ClassAd]) -> dict[int, str]:
    """By `id`. An ad with no name goes by its place in the input."""
    return {id(ad): name_of(ad.entries) or f"#{place}" for place, ad in enumerate(ads, 1)}


def _list_matches(inputs: Inputs, args: Namespace) -> int:
    from classad.columns.scan import rank_of
    from classad.pool import Pool

    pool, names = Pool(inputs.slots), _names(inputs.jobs) | _names(inputs.slots)
    records: list[Record] = []
    for job in inputs.jobs:
        slots = pool.matches(job, now=inputs.now)
        ranked = [
            (names[id(slot)], rank_of(evaluate_attribute("rank", job.entries, slot.entries, inputs.now)))
            for slot in slots[: args.limit if args.limit > 0 else None]
        ]
        records.append({"job": names[id(job)], "matches": len(slots), "slots": ranked})
    if args.format == "json":
        for record in records:
            record["slots"] = [{"name": name, "rank": to_json(rank)} for name, rank in record["slots"]]
        show_json(records)
    elif rows := [(one["job"], name, display(rank)) for one in records for name, rank in one["slots"]]:
        show_data("\n".join(aligned([("Job", "Slot", "Rank"), *rows], "<<>")))
    unmatched = [record["job"] for record in records if not record["matches"]]
    for name in unmatched:
        remark(f"job {name} matches no slot; `classad analyze` says why")
    return FINDING if unmatched else FINE


def _negotiate(inputs: Inputs, args: Namespace) -> int:
    from classad.negotiation.cycle import is_waiting, negotiate

    pools = inputs.slots_by_file if args.flock else [inputs.slots]
    waiting = list(filter(is_waiting, inputs.jobs))
    if len(waiting) < len(inputs.jobs):
        remark(f"left out, as not waiting for a slot: {counted(len(inputs.jobs) - len(waiting), 'job')}")
    cycle = negotiate(waiting, *pools, config=inputs.config, priorities=dict(args.priority), now=inputs.now)
    if inputs.config and inputs.config.get("GROUP_NAMES"):
        remark("GROUP_NAMES is set, but groups' quotas are not modelled")
    names = _names(inputs.jobs) | _names(inputs.slots)
    matches: list[Record] = [
        match._asdict()
        | {"job": names[id(match.job)], "slot": names[id(match.slot)]}
        | {"pool": args.slots[match.pool] if args.flock else None}
        for match in cycle.matches
    ]
    unmatched = [{"job": names[id(job)], "reason": reason} for job, reason in cycle.unmatched]
    if args.format == "json":
        show_json({"matches": matches, "unmatched": unmatched})
    else:
        rows = [(match["job"], match["slot"], _outcome(match)) for match in matches]
        rows += [(left["job"], "-", left["reason"]) for left in unmatched]
        show_data("\n".join(aligned([("Job", "Slot", "Outcome"), *rows], "<<<")))
    return FINDING if unmatched else FINE


def _outcome(match: Record) -> str:
    share = ", ".join(f"{name} {amount}" for name, amount in match["resources"].items() if amount)
    parts = [f"gets {share or 'the slot'}"]
    parts += [f"preempting by {match['preemption']}"] if match["preemption"] else []
    parts += [f"in {match['pool']}"] if match["pool"] else []
    return "; ".join(parts)
