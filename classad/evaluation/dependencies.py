"""What the value of an expression can depend on, judged from its tree alone."""

from __future__ import annotations

from classad.functions.registry import BUILTINS
from classad.runtime.scope import SPECIAL_NAMES
from classad.syntax.literals import fold_case
from classad.syntax.nodes import Attribute, Call, Node, Select, walk

_AD_NAMES = SPECIAL_NAMES - {"currenttime"}


def names_read(tree: Node) -> frozenset[str]:
    """The lower-case names that the tree looks up, in either ad. `MY` and `TARGET` count as names."""
    return frozenset(fold_case(node.name) for node in walk(tree) if isinstance(node, Attribute | Select))


def is_volatile(tree: Node) -> bool:
    """Whether the value can differ even though every attribute in `names_read` has the same expression.

    That is so if it reads the clock, draws a number, makes up names (`eval`), takes a whole ad
    as a value (`TARGET[name]`), or calls a function that is not built in.
    """
    whole_ads = 0
    for node in walk(tree):
        if isinstance(node, Call) and _is_volatile_call(node):
            return True
        if isinstance(node, Attribute | Select) and fold_case(node.name) == "currenttime":
            return True
        whole_ads += _names_an_ad(node) - (isinstance(node, Select) and _names_an_ad(node.base))
    return whole_ads > 0


def _is_volatile_call(call: Call) -> bool:
    function = BUILTINS.get(fold_case(call.name))
    return function is None or function.volatile


def _names_an_ad(node: Node) -> bool:
    return isinstance(node, Attribute | Select) and fold_case(node.name) in _AD_NAMES
