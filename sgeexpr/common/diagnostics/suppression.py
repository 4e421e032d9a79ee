"""Comments that switch findings off.

`# sgeexpr: ignore[SGE401, SGE402]` holds for its own line or, if it stands alone, for the next one.
`# sgeexpr: ignore-file[SGE401]` holds for the file. Without brackets, either holds for every code.
`classad:` may stand for `sgeexpr:`.
"""

import re
from collections.abc import Iterable
from functools import cache

from sgeexpr.common.diagnostics import Diagnostic, Source, Span

_COMMENT = re.compile(r"# ?(?:sgeexpr|classad): ?ignore(-file)?(?![\w-])([ \t]*\[[^\]\n]{0,1000})?")
_WHOLE_FILE, _EVERY_CODE = 0, "*"
_DEEPEST_INDENT = 80


def unsuppressed(diagnostics: Iterable[Diagnostic], script: Source | None) -> list[Diagnostic]:
    """A finding that has no place of its own belongs to `script`."""
    switched_off = cache(_lines_and_codes)

    def is_off(diagnostic: Diagnostic) -> bool:
        span = diagnostic.span
        source = span.source if span else script
        if source is None or not (pairs := switched_off(source)):
            return False
        lines = (_WHOLE_FILE, span.line) if span else (_WHOLE_FILE,)
        return any((line, code) in pairs for line in lines for code in (diagnostic.code, _EVERY_CODE))

    return [diagnostic for diagnostic in diagnostics if not is_off(diagnostic)]


def _lines_and_codes(source: Source) -> set[tuple[int, str]]:
    pairs = set()
    for found in _COMMENT.finditer(source.text):
        span = Span(source, *found.span())
        indent = span.column - 1
        stands_alone = indent <= _DEEPEST_INDENT and not source.text[span.start - indent : span.start].strip()
        line = _WHOLE_FILE if found[1] else span.line + stands_alone
        codes = re.findall(r"\w+", found[2].upper()) if found[2] else [_EVERY_CODE]
        pairs |= {(line, code) for code in codes}
    return pairs
