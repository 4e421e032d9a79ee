"""Saying what a dump lacks, and which command would supply it."""

from collections.abc import Collection
from dataclasses import replace

from sgeexpr.codes.scheduling import UNDECIDED
from sgeexpr.common.diagnostics import Diagnostic, Severity
from sgeexpr.common.diagnostics.wording import listing
from sgeexpr.model import Configuration, Fact

_OFFERS = frozenset((Fact.COMPLEXES, Fact.GLOBAL_HOST, Fact.HOSTS, Fact.LOAD, Fact.QUEUES))


def offer_facts(configuration: Configuration) -> frozenset[Fact]:
    """The missing facts that bear on what hosts and queues offer."""
    # Groups count for the overrides in a queue's configuration, so only once that is given.
    groups = () if Fact.QUEUES in configuration.missing else (Fact.HOST_GROUPS,)
    return _OFFERS.union(groups) & configuration.missing


def lacking(subject: str, facts: Collection[Fact], severity: Severity = Severity.NOTE) -> Diagnostic:
    ordered = [fact for fact in Fact if fact in facts]
    absent = listing((fact.description for fact in ordered), len(Fact))
    commands = listing((f"`{fact.command}`" for fact in ordered), len(Fact))
    diagnostic = UNDECIDED(
        f"cannot decide {subject}: the dump lacks {absent}", None, f"add the output of {commands}"
    )
    return replace(diagnostic, severity=severity)
