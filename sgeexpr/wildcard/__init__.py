"""Wildcard expressions: `!`, `&`, `|` and parentheses over C fnmatch patterns."""

from sgeexpr.wildcard.expression import Expression, matches
from sgeexpr.wildcard.hostnames import HostNaming

__all__ = ["Expression", "HostNaming", "matches"]
