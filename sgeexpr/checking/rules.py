"""The rules by which queue instances turn jobs away, each stated once, as data.

`check` evaluates a rule's predicate for one job and gets a set of instances. The bridge writes the same
predicate into the START expression of those instances. To add a rule, yield it from a function here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sgeexpr.checking.constraints import Cause
from sgeexpr.conditions import default_charges
from sgeexpr.matching.access import allowed_projects, allowed_users
from sgeexpr.matching.index import Index
from sgeexpr.matching.masks import Mask
from sgeexpr.matching.predicates import NO_JOB, AnyOf, Has, Named, Not, Predicate, Requests, Trait
from sgeexpr.matching.quotas import Limit
from sgeexpr.model import Access, Complex
from sgeexpr.model.dialect import Dialect

_PARALLEL, _INTERACTIVE = Has(Trait.PE), Has(Trait.INTERACTIVE)


class Rule(NamedTuple):
    """Some queue instances take only the jobs for which a predicate holds.

    In `label` and `objection`, `$who` stands for the submitter and `$project` for the job's project.
    """

    instances: Mask
    demand: Predicate
    label: str  # its name in a report; rules with the same label count as one condition
    objection: str  # completes "the queue instance ..." for a job that it turns away
    setting: str  # what the site has configured, for a comment beside the translation
    cause: Cause = Cause.SITE
    forced: Complex | None = None  # the complex that a job can request to get past the rule


def site_rules(index: Index) -> list[Rule]:
    """All the rules of a cluster that bind at least one queue instance."""
    sources = (_environment_users, _queue_types, _users, _projects, _forced, _unrequestable_defaults)
    return index.kept("rules", lambda: [rule for each in sources for rule in each(index) if rule.instances])


def _environment_users(index: Index) -> Iterator[Rule]:
    for pe in index.configuration.pes.values():
        if pe.access != Access():
            yield Rule(
                index.offering(pe.name),
                AnyOf((Not(Named(Trait.PE, (pe.name,))), allowed_users(pe.access, index.configuration))),
                f"access to {pe.name}",
                f"the access lists of the parallel environment {pe.name} shut out $who",
                f"the access lists of the PE {pe.name}",
                Cause.ENVIRONMENT_ACCESS,
            )


def _queue_types(index: Index) -> Iterator[Rule]:
    def rule(instances: Mask, qtype: str, demand: Predicate) -> Rule:
        lacking = instances & index.queues.where(lambda queue: qtype not in queue.qtype)
        return Rule(
            lacking, demand, f"queue type {qtype}", f"lacks {qtype} in its qtype", f"qtype lacks {qtype}"
        )

    with_pes = index.queues.where(lambda queue: queue.pes)
    yield rule(index.everything, "INTERACTIVE", Not(_INTERACTIVE))
    yield rule(with_pes, "BATCH", AnyOf((_INTERACTIVE, _PARALLEL)))
    # A queue that is for checkpointing alone, and not for parallel jobs, needs no type.
    yield rule(index.everything & ~with_pes, "BATCH", AnyOf((_INTERACTIVE, _PARALLEL, Has(Trait.CHECKPOINT))))


def _users(index: Index) -> Iterator[Rule]:
    for access, instances in index.access_masks.items():
        if setting := _setting(access, "user_lists", "xuser_lists"):
            demand = allowed_users(access, index.configuration)
            yield Rule(instances, demand, "access for $who", "shuts out $who by its access lists", setting)


def _projects(index: Index) -> Iterator[Rule]:
    for access, instances in index.access_masks.items():
        if setting := _setting(access, "projects", "xprojects"):
            demand = AnyOf((Not(Has(Trait.PROJECT)), allowed_projects(access, index.configuration)))
            yield Rule(
                instances, demand, "-P $project", "shuts out the project $project", setting, Cause.PROJECT
            )
        if access.projects:
            objection, setting = "takes only jobs of certain projects", "a job must have a project"
            yield Rule(instances, Has(Trait.PROJECT), "no -P", objection, setting, Cause.PROJECT)


def _setting(access: Access, *fields: str) -> str:
    return "; ".join(f"{field} {' '.join(names)}" for field in fields if (names := getattr(access, field)))


def _forced(index: Index) -> Iterator[Rule]:
    """A FORCED complex must be requested wherever a level defines it, even by a load value."""
    for complex in index.configuration.complexes:
        if complex.is_forced:
            yield Rule(
                index.defining(complex),
                Requests(complex.name),
                f"no -l {complex.name} (FORCED)",
                f"takes only jobs that request the FORCED resource {complex.name}",
                f"{complex.name} is FORCED: a job must request it",
                Cause.FORCED,
                complex,
            )


def _unrequestable_defaults(index: Index) -> Iterator[Rule]:
    """The scheduler takes the default of a parallel job for a request, and refuses it."""
    for default in default_charges(index.configuration):
        name = default.complex.name
        if (
            index.configuration.dialect.bars_unrequestable_defaults
            and not default.complex.is_requestable
            and name != "slots"
        ):
            yield Rule(
                index.booking(default.complex),
                Not(_PARALLEL),
                f"the default {default}",
                f"bars parallel jobs, as its consumable {name} is not requestable",
                f"Grid Engine runs no parallel job where {name}, with its default, has a capacity",
            )


def limit_rule(limit: Limit, bound: Mask, dialect: Dialect) -> Rule | None:
    """What a quota's limit demands of a job, whatever the amount, on the instances where it applies."""
    complex, label = limit.complex, limit.label
    if limit.has_default and not complex.is_requestable:
        objection = f"is under the {label}, which bars every job as {complex.name} is not requestable"
        return Rule(bound, NO_JOB, label, objection, label)
    if complex.is_forced and not complex.is_consumable:
        objection = f"is under the {label}, whose resource is FORCED"
        return Rule(bound, Requests(complex.name), label, objection, label, Cause.FORCED, complex)
    if dialect.bars_limited_requests and not complex.is_consumable:
        objection = f"is under the {label}, which turns away every parallel job that requests {complex.name}"
        return Rule(bound, AnyOf((Not(_PARALLEL), Not(Requests(complex.name)))), label, objection, label)
    return None
