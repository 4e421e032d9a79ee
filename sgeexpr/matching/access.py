"""Access lists and projects: whom a queue, host, project or parallel environment lets in."""

from collections.abc import Iterable
from typing import NamedTuple

from sgeexpr.common.diagnostics import Word
from sgeexpr.model import Access, Configuration


class Submitter(NamedTuple):
    """Who submits a job. With neither name nor group, access lists are not applied."""

    user: str | None = None
    groups: tuple[str, ...] = ()
    project: str | None = None

    @classmethod
    def of(
        cls, configuration: Configuration, user: str | None, groups: Iterable[str], project: Word | str | None
    ) -> "Submitter":
        """With the user's group and default project filled in, where the dump shows them."""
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
        return self.user is None and not self.groups

    def is_listed(self, list_name: str, configuration: Configuration) -> bool:
        access_list = configuration.access_lists.get(list_name)
        entries = access_list.entries if access_list else ()
        return self.user in entries or any(f"@{group}" in entries for group in self.groups)

    def passes_user_lists(self, access: Access, configuration: Configuration) -> bool:
        """Exclusion wins. A list that the dump lacks is given the benefit of the doubt."""
        if self.is_anonymous:
            return True
        if any(self.is_listed(name, configuration) for name in access.xuser_lists):
            return False
        return not access.user_lists or any(
            name not in configuration.access_lists or self.is_listed(name, configuration)
            for name in access.user_lists
        )

    def passes_projects(self, access: Access) -> bool:
        return self.project not in access.xprojects and (
            not access.projects or self.project in access.projects
        )

    def may_use_project(self, name: str, configuration: Configuration) -> bool:
        project = configuration.projects.get(name)
        return project is None or self.passes_user_lists(project.access, configuration)


def lists_of(accesses: Iterable[Access]) -> set[str]:
    return {name for access in accesses for name in (*access.user_lists, *access.xuser_lists)}


def projects_of(accesses: Iterable[Access]) -> set[str]:
    return {name for access in accesses for name in (*access.projects, *access.xprojects)}
