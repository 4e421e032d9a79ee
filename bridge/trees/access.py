"""Access lists and projects, as conditions on a job's ad. Each is true or false, and never undefined."""

from collections.abc import Iterable, Mapping, Sequence

from bridge.trees import names
from bridge.trees.literals import text
from bridge.trees.logic import TRUE, all_of, any_of, call, compare, is_defined, negation, target
from bridge.trees.patterns import is_among
from classad.syntax.nodes import Node
from sgeexpr.model import Access, Configuration

_OWNER, _GROUPS, _PROJECT = map(target, (names.OWNER, names.UNIX_GROUPS, names.PROJECT))
_ANONYMOUS = all_of(negation(is_defined(each)) for each in (_OWNER, _GROUPS))


class Gate:
    """A Unix group whose members are known is tested by the job's owner; any other by what the job says."""

    def __init__(self, configuration: Configuration, members: Mapping[str, Sequence[str]]) -> None:
        self._configuration, self._members = configuration, members

    def is_listed(self, list_names: Iterable[str]) -> Node:
        lists = self._configuration.access_lists
        entries = dict.fromkeys(
            entry for name in list_names if name in lists for entry in lists[name].entries
        )
        users = [entry for entry in entries if not entry.startswith("@")]
        groups = [entry[1:] for entry in entries if entry.startswith("@")]
        users += [user for group in groups for user in self._members.get(group, ())]
        claims = (
            call("identicalMember", text(name), _GROUPS) for name in groups if name not in self._members
        )
        return any_of((is_among(_OWNER, users), *(compare(claim, "=?=", TRUE) for claim in claims)))

    def users(self, levels: Iterable[Access]) -> Node:
        """A list that the dump lacks shuts nobody out."""
        conditions = []
        for access in dict.fromkeys(levels):
            conditions.append(negation(self.is_listed(access.xuser_lists)))
            if access.user_lists and self._configuration.access_lists.keys() >= set(access.user_lists):
                conditions.append(self.is_listed(access.user_lists))
        return any_of((all_of(conditions), _ANONYMOUS))

    def projects(self, levels: Iterable[Access]) -> Node:
        conditions = []
        for access in dict.fromkeys(levels):
            conditions.append(negation(is_among(_PROJECT, access.xprojects)))
            if access.projects:
                conditions.append(any_of(map(self._rightly_in, access.projects)))
        return all_of(conditions)

    def _rightly_in(self, name: str) -> Node:
        project = self._configuration.projects.get(name)
        return all_of((is_among(_PROJECT, [name]), self.users([project.access] if project else [])))
