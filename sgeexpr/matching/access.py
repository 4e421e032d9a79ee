"""Access lists and projects: whom a queue, host, project or parallel environment lets in."""

from collections.abc import Iterable
from typing import NamedTuple

from sgeexpr.common.diagnostics import Word
from sgeexpr.matching.predicates import (
    EVERY_JOB,
    AllOf,
    AnyOf,
    Has,
    JobFacts,
    Listed,
    Named,
    Not,
    Predicate,
    Trait,
)
from sgeexpr.model import Access, Configuration

_ANONYMOUS = AllOf((Not(Has(Trait.USER)), Not(Has(Trait.GROUPS))))


def members_of(list_names: Iterable[str], configuration: Configuration) -> Listed:
    """The jobs whose owner is on one of these access lists."""
    lists = configuration.access_lists
    entries = dict.fromkeys(entry for name in list_names if name in lists for entry in lists[name].entries)
    users = tuple(entry for entry in entries if not entry.startswith("@"))
    return Listed(users, tuple(entry[1:] for entry in entries if entry.startswith("@")))


def allowed_users(access: Access, configuration: Configuration) -> Predicate:
    """The jobs that `user_lists` and `xuser_lists` let in.

    Exclusion wins. A job with no known owner passes, and a list that the dump lacks shuts nobody out.
    """
    is_limited = access.user_lists and configuration.access_lists.keys() >= set(access.user_lists)
    included = members_of(access.user_lists, configuration) if is_limited else EVERY_JOB
    return AnyOf((AllOf((Not(members_of(access.xuser_lists, configuration)), included)), _ANONYMOUS))


def allowed_projects(access: Access, configuration: Configuration) -> Predicate:
    """The jobs that `projects` and `xprojects` let in. The owner must be allowed to use the project."""
    included = tuple(
        AllOf((Named(Trait.PROJECT, (name,)), _users_of_project(name, configuration)))
        for name in access.projects
    )
    return AllOf((Not(Named(Trait.PROJECT, access.xprojects)), AnyOf(included) if included else EVERY_JOB))


def _users_of_project(name: str, configuration: Configuration) -> Predicate:
    project = configuration.projects.get(name)
    return allowed_users(project.access, configuration) if project else EVERY_JOB


class Submitter(NamedTuple):
    """Who submits a job. With neither name nor group, access lists are not applied."""

    user: str | None = None
    groups: tuple[str, ...] = ()
    project: str | None = None

    @classmethod
    def of(
        cls, configuration: Configuration, user: str | None, groups: Iterable[str], project: Word | str | None
    ) -> "Submitter":
        """A submitter with the user's group and default project filled in, where the dump shows them."""
        groups = (groups,) if isinstance(groups, str) else tuple(groups)
        project = None if project is None else str(project)
        if user is None:
            return cls(None, groups, project)
        groups = groups or configuration.user_groups.get(user, ())
        return cls(user, groups, project or configuration.default_projects.get(user))

    def __str__(self) -> str:
        return self.user or "this group"

    @property
    def is_anonymous(self) -> bool:
        return _ANONYMOUS.holds(JobFacts(*self))

    def is_listed(self, list_name: str, configuration: Configuration) -> bool:
        return members_of([list_name], configuration).holds(JobFacts(*self))

    def passes_user_lists(self, access: Access, configuration: Configuration) -> bool:
        return allowed_users(access, configuration).holds(JobFacts(*self))

    def passes_projects(self, access: Access, configuration: Configuration) -> bool:
        return allowed_projects(access, configuration).holds(JobFacts(*self))

    def may_use_project(self, name: str, configuration: Configuration) -> bool:
        return _users_of_project(name, configuration).holds(JobFacts(*self))


def lists_of(accesses: Iterable[Access]) -> set[str]:
    return {name for access in accesses for name in (*access.user_lists, *access.xuser_lists)}


def projects_of(accesses: Iterable[Access]) -> set[str]:
    return {name for access in accesses for name in (*access.projects, *access.xprojects)}
