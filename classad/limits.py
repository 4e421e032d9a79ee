"""Limits on what input may cost. Each is far above what real ads need.

Past a limit a parser raises `ClassAdParseError` and an evaluation gives `error`.
"""

MAX_EXPRESSION_LENGTH = 16_000_000
"""Characters in one expression, or in one ad written in new syntax."""

MAX_NESTING = 400
"""Levels of brackets and operators inside one another. A run such as `a || b || c` is one level."""

MAX_STEPS = 2_000_000
"""Work in one evaluation: operations of the attributes read, list items visited, text built or scanned."""

CHARACTERS_PER_STEP = 32
"""How much text counts as one step."""

MAX_STRING_LENGTH = 16_000_000
"""Characters in a string that a function builds."""

MAX_REGEX_STEPS = 10_000_000
"""Backtracking steps in one pattern match. This is also HTCondor's limit."""

MAX_REGEX_HEAP_KIB = 256 * 1024
"""Memory for backtracking in one pattern match."""
