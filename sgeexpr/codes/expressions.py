"""SGE0xx: wildcard expressions."""

from sgeexpr.common.diagnostics.diagnostic import Code, Severity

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
NEVER_MATCHES = Code(
    "SGE010",
    Severity.WARNING,
    "Expression can never match",
    "The whole expression is tested against one value at a time, so `a&b` asks for a value that is both. "
    "qsub accepts the job, and a hard request then keeps it waiting for ever. For either, write `a|b`.",
    firing="#$ -l arch=lx*&sol*",
    quiet="#$ -l arch=lx*|sol*",
)
ALWAYS_MATCHES = Code(
    "SGE011",
    Severity.WARNING,
    "Expression matches everything",
    "Every value differs from `a` or from `b`, so `!a|!b` excludes nothing. To exclude both, write `!a&!b` "
    "or `!(a|b)`.",
    firing="#$ -l hostname=!node01|!node02",
    quiet="#$ -l hostname=!node01&!node02",
)
USELESS_OPERAND = Code(
    "SGE012",
    Severity.WARNING,
    "Part of an expression has no effect",
    "The expression matches the same values without this part. Often parentheses are missing: `!` binds "
    "tightest, then `&`, then `|`, so `!a|b` is `(!a)|b`, which is just `!a`.",
    firing="#$ -l hostname=!node01|node02",
    quiet="#$ -l hostname=!(node01|node02)",
)
DOMAIN_CUT = Code(
    "SGE013",
    Severity.WARNING,
    "Domain cut from a host pattern",
    "With `ignore_fqdn true` in the cell's bootstrap file, host names are cut at their first dot, and so are "
    "patterns. `*.chem.example.edu` becomes `*` and matches every host. This is only a note when what is "
    "left of the pattern still selects some hosts.",
    firing="#$ -l hostname=*.chem.example.edu",
    quiet="#$ -l hostname=node0*",
    on_cluster=True,
)
NUMERIC_RANGE = Code(
    "SGE014",
    Severity.WARNING,
    "Brackets hold characters, not numbers",
    "Brackets match one character, so `node[01-16]` is `node0`, `node1` or `node6`. Give each digit its own "
    "brackets. This is only a note when the brackets make sense as they are: `[1-35]` is 1, 2, 3 or 5.",
    firing="#$ -l hostname=node[01-16]",
    quiet="#$ -l hostname=node0[1-9]|node1[0-6]",
)
MISREAD_BRACKET = Code(
    "SGE015",
    Severity.WARNING,
    "Brackets that do not do what they seem to",
    "`|` cuts an expression even inside brackets, so `node[01|02]` is the two texts `node[01` and `02]`. A "
    "class such as `[:digit:]` works only inside a second pair of brackets.",
    firing="#$ -l hostname=node[01|02]",
    quiet="#$ -l hostname=node01|node02",
)
