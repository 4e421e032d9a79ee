"""Wildcard expressions: `!`, `&`, `|` and parentheses over C fnmatch patterns.

Text goes through `parser` (with `grammar`, and `mistakes` for errors) to a `tree`, whose operands `glob` and
`brackets` read. From the tree come the `matcher`, the `wording` and the `analysis` (by `automaton`), which
`review` turns into findings, together with the `traps` of single operands.
"""

from sgeexpr.wildcard.expression import Expression, matches
from sgeexpr.wildcard.hostnames import HostNaming
from sgeexpr.wildcard.review import findings

__all__ = ["Expression", "HostNaming", "findings", "matches"]
