"""Limits on what input may cost. Each is far above what real ads need.

Past a limit a parser raises `ClassAdParseError` and an evaluation gives `error`.
"""

MAX_EXPRESSION_LENGTH = 16_000_000
"""Characters in one expression, or in one ad written in new syntax."""

MAX_TOKENS = 500_000
"""Names, constants and operators in one expression."""

MAX_NESTING = 400
"""Levels of brackets and operators inside one another. A run such as `a || b || c` is one level."""

MAX_STEPS = 1_000_000
"""Work in one evaluation: operations of the attributes read, list items visited, text built or scanned."""

CHARACTERS_PER_STEP = 8
"""How much text counts as one step."""

MAX_STRING_LENGTH = 4_000_000
"""Characters in a string that a function builds."""

MAX_REGEX_STEPS = 10_000_000
"""Backtracking steps in one pattern match. This is also HTCondor's limit."""

MAX_REGEX_SECONDS = 1.0
"""Processor time for all the pattern matches of one evaluation."""

MAX_REGEX_HEAP_KIB = 128 * 1024
"""Memory for backtracking in one pattern match."""

MAX_AD_LENGTH = 16_000_000
"""Characters in one ad of a file, in any format. A file may hold any number of ads."""

MAX_GZIP_RATIO = 500
"""How many times its own size a gzip file may expand to, after the first MiB."""

MAX_CONFIG_LENGTH = 8_000_000
"""Characters in a configuration or submit file with the files it includes; and in all its macros."""

MAX_INCLUDES = 1000
"""Files that one configuration or submit file may read."""

MAX_MACRO_LENGTH = 1_000_000
"""Characters in the value of one macro, before or after expansion."""

MAX_MACRO_STEPS = 100_000
"""Work in expanding one value: a step for each reference looked at, and for each 1,000 characters."""

MAX_SIZED_FILES = 100_000
"""Files of a folder in `transfer_input_files` that count towards a job's `DiskUsage`."""

MAX_MACRO_WORK = 100_000_000
"""Work in making all the jobs or slots of a file: the characters expanded, and 50 for each step."""

MAX_MACRO_NESTING = 20
"""Levels of `include` inside `include`, or of `$INT()` and its like inside one another."""

MAX_QUEUED_JOBS = 20_000
"""Jobs that one submit file may queue. This is also HTCondor's default `MAX_JOBS_PER_SUBMISSION`."""

MAX_SLOTS = 10_000
"""Slots that one configuration may define."""

MAX_POLICY_CHECKS = 200_000
"""Periodic checks in one replay of a job's timeline: over four months at the usual one a minute."""
