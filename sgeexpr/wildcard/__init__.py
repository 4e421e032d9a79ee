"""Wildcard expressions: `!`, `&`, `|` and parentheses over C fnmatch patterns.

The `parser` (with `grammar` and `syntax_errors`) turns text into a `tree`, whose operands `glob` and
`brackets` read. The `matcher` tests values against a tree, `descriptions` puts it into English, and
`analysis` (with `automaton`) finds the parts that can never matter, which `lint` reports.
"""

from sgeexpr.wildcard.expression import Expression, matches
from sgeexpr.wildcard.hostnames import HostNaming
from sgeexpr.wildcard.lint import findings

__all__ = ["Expression", "HostNaming", "findings", "matches"]
