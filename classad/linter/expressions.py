"""Run every check on one expression, so that one mistake gives one finding."""

from __future__ import annotations

import re
from collections.abc import Iterator

from classad.linter import names, values
from classad.linter.subject import UNKNOWN, Problem, Role, Subject
from classad.syntax.nodes import Literal, Node, walk
from classad.syntax.unparse import unparse

# Where two findings touch the same node, the earlier check's is the cause.
_CHECKS = (
    names.bare_words,
    names.unknown_names,
    values.types,
    values.calls,
    names.compared_with_undefined,
    names.exclusions,
    names.exit_by_signal,
    values.contradictions,
    values.offers,
    values.requests,
)
_ROLES = {
    Role.MATCH: r"requirements|start|appendreq\w+",
    Role.RANK: r"(append|default)?rank|preferences|isowner|suspend|continue|preempt|kill"
    r"|want(suspend|vacate|hold)|maxjobretirementtime|slotweight"
    r"|negotiator(pre|post)jobrank|preemption(requirements|rank)",
    Role.POLICY: r"(system)?(periodic|onexit)(hold|release|remove|vacate)(?!\w*(reason|names)$)\w*"
    r"|leave(job)?inqueue|retryuntil|timerremove",
    Role.AMOUNT: r"(jobdefault)?request(cpus|memory|disk|gpus)|allowed\w+duration",
}


def role_of(name: str) -> Role:
    """What a command, a setting or an attribute of this name is used for."""
    key = name.lower().replace("_", "").rpartition(".")[2]
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, key)), Role.VALUE)


def problems_in(subject: Subject) -> Iterator[Problem]:
    explained: set[int] = set()
    has_unknown = UNKNOWN in subject.text
    for check in _CHECKS:
        for problem in check(subject):
            touched = {id(node) for node in walk(problem.node) if not _is_keyword(node)}
            depends_on_unknown = has_unknown and UNKNOWN in unparse(problem.node) + problem.message
            if not depends_on_unknown and explained.isdisjoint(touched):
                explained |= touched
                yield problem


def _is_keyword(node: Node) -> bool:
    """Every `true` of a tree is the same node."""
    return isinstance(node, Literal) and type(node.value) not in (str, int, float)
