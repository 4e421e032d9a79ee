"""Which attributes an expression refers to, directly or through the attributes that it names."""

from __future__ import annotations

from classad.runtime.scope import SPECIAL_NAMES, Result, Scope
from classad.syntax.literals import UNDEFINED, fold_case
from classad.syntax.nodes import Attribute, Entry, Node, Select
from classad.syntax.unparse import unparse


def locate(node: Node, scope: Scope) -> tuple[Scope, Entry | None] | None:
    """Where the search for a name ends, and what it finds there. None if `node` is not a name in an ad."""
    if isinstance(node, Attribute):
        key = fold_case(node.name)
        found = (scope.root() if node.absolute else scope).find_bare(key)
    elif isinstance(node, Select) and isinstance(holder := _base_of(node, scope), Scope):
        key = fold_case(node.name)
        found = holder.find(key)
    else:
        return None
    return found or (scope if key in SPECIAL_NAMES else scope.root(), None)


def _base_of(node: Select, scope: Scope) -> Result:
    return scope.evaluation.compile(node.base).run(scope)


class References:
    """The names that `home` defines (`internal`) and those that no ad in reach does (`external`)."""

    def __init__(self, tree: Node, home: Scope) -> None:
        self._home = home
        self._internal: dict[str, str] = {}
        self._external: dict[str, str] = {}
        self._followed: set[tuple[Scope, str]] = set()
        self._pending = [(tree, home)]
        while self._pending:
            home.evaluation.spend(1)
            self._visit(*self._pending.pop())

    @property
    def internal(self) -> list[str]:
        return [self._internal[key] for key in sorted(self._internal)]

    @property
    def external(self) -> list[str]:
        return [self._external[key] for key in sorted(self._external)]

    def _visit(self, node: Node, scope: Scope) -> None:
        if isinstance(node, Attribute):
            self._name(node.name, scope.root() if node.absolute else scope)
        elif isinstance(node, Select):
            self._selection(node, scope)
        else:
            self._pending += [(child, scope) for child in reversed(node.children())]

    def _name(self, name: str, scope: Scope) -> None:
        key = fold_case(name)
        found = scope.find(key)
        if found is None:
            if scope.special(key) is UNDEFINED:
                self._external.setdefault(key, name)
            return
        if found[0] is self._home:
            self._internal.setdefault(key, name)
        self._follow(*found)

    def _follow(self, owner: Scope, entry: Entry) -> None:
        if (owner, entry.key) not in self._followed:
            self._followed.add((owner, entry.key))
            self._pending.append((entry.node, owner))

    def _selection(self, node: Select, scope: Scope) -> None:
        base = _base_of(node, scope)
        if isinstance(base, Scope):
            self._name(node.name, base)
            self._holder(node.base, scope)
        elif base is UNDEFINED:
            name = f"{unparse(node.base)}.{node.name}"
            self._external.setdefault(fold_case(name), name)
        else:
            self._pending.append((node.base, scope))

    def _holder(self, node: Node, scope: Scope) -> None:
        """Count the `n` of `n.k` as read, without the rest of the ad that it names."""
        while isinstance(node, Select):
            node = node.base
        if not isinstance(node, Attribute):
            self._pending.append((node, scope))
        elif (found := scope.find(fold_case(node.name))) and found[0] is self._home:
            self._internal.setdefault(found[1].key, node.name)
