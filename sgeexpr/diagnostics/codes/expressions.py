"""SGE0xx: wildcard expressions."""

from sgeexpr.diagnostics.diagnostic import Code, Severity

SYNTAX_ERROR = Code(
    "SGE001",
    Severity.ERROR,
    "Syntax error in an expression",
    "An expression is cut at `!`, `&`, `|`, parentheses and blanks before brackets or backslashes mean "
    "anything. So `[!a]` must be written `[^a]`, operators are never doubled, and parentheses hold whole "
    "patterns.",
    firing="#$ -l arch=lx-[!a]*",
    quiet="#$ -l arch=lx-[^a]*",
)
TOO_LONG = Code(
    "SGE002",
    Severity.ERROR,
    "Expression too long",
    "Grid Engine takes expressions of up to 2047 bytes. Use a pattern or a host group in place of a long "
    "list of names.",
    firing="#$ -l hostname=" + "|".join(f"node{number}" for number in range(100, 360)),
    quiet="#$ -l hostname=node[1-3]??",
)
