"""What a job and a slot take from each other once they are matched."""

from __future__ import annotations

import re

from classad.api.ad import ClassAd, as_ad
from classad.config.configuration import Config
from classad.config.slots import published_job_attributes
from classad.errors import ClassAdEvaluationError
from classad.evaluation.evaluate import evaluate
from classad.runtime.values import to_node
from classad.syntax.nodes import Entry, Literal, Node, fold
from classad.syntax.parser import parse
from classad.syntax.unparse import unparse

_REFERENCE = re.compile(r"\$\$\((?:\[([^$]*?)\]|([\w.]++)(?::([^()]*+))?)\)")


def matched_job(job: ClassAd, slot: ClassAd) -> ClassAd:
    """A copy of the job with each `$$(Name)`, `$$(Name:default)` and `$$([expression])` filled in.

    A name that the slot lacks raises `ClassAdEvaluationError`, where HTCondor would hold the job.
    """
    job, slot = as_ad(job), as_ad(slot)

    def replacement(reference: re.Match[str]) -> str:
        source, name, default = reference.groups()
        if source is not None:
            return _text(to_node(evaluate(parse(source, old=True), job.entries, slot.entries)))
        if name.lower() == "dollardollar":
            return "$$"
        if entry := slot.entries.get(name.lower()):
            return _text(entry.node)
        if default is None:
            raise ClassAdEvaluationError(f"cannot expand {reference[0]}: the slot has no {name}")
        return default

    def fill(node: Node, children: list[Node]) -> Node:
        match node:
            case Literal(str(text)):
                return Literal(_REFERENCE.sub(replacement, text))
        return node.with_children(children)

    entries = job.entries.values()
    return ClassAd.from_entries({entry.key: Entry(entry.name, fold(entry.node, fill)) for entry in entries})


def claimed_slot(slot: ClassAd, job: ClassAd, config: Config) -> ClassAd:
    """A copy of the slot as it runs the job, with the attributes that `STARTD_JOB_ATTRS` names."""
    claimed, job = as_ad(slot).copy(), as_ad(job)
    claimed.update(State="Claimed", Activity="Busy")
    for name in published_job_attributes(config.macros.seen_by("startd")):
        if name in job:
            claimed[name] = job.lookup(name)
    return claimed


def _text(node: Node) -> str:
    match node:
        case Literal(str(text)):
            return text
    return unparse(node, old=True)
