"""Wildcard expressions: `!`, `&`, `|` and parentheses over C fnmatch patterns."""
