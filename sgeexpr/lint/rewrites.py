"""What the author of a refused option probably meant, going by the words around it."""

import re
from collections.abc import Callable

from sgeexpr.common.diagnostics import Fix, Span

_LONGEST_LINE = 500  # characters of a line that are searched


def _job_name(found: re.Match[str]) -> str:
    name = "_".join(found["wrong"].split())
    return f"job_{name}" if name[0].isdigit() else name


def _list(option: str, first: str, rest: str, joiner: str) -> tuple[str, Callable[[re.Match[str]], str]]:
    """The rewrite of a list whose items have blanks between them, in place of `joiner`."""
    return rf"{option}\s+(?P<wrong>{first}(?:\s+{rest})+)", lambda found: joiner.join(found["wrong"].split())


_ADDRESS = r"[^\s@]+@\S+"
# A pattern for an option with its arguments, and what should replace it, or only its group `wrong`.
_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"-N\s+(?P<wrong>\S+(?:\s+\w[\w.+-]*)+)", _job_name),
    (r"-l\s+\S*?(?P<wrong>(\w+=[0-9.]+)\s+((?i:[kmgt]))(?i:i?b)?)", lambda m: m[2] + m[3].upper()),
    (r"-l\s+(?:\S*,)?(?P<wrong>([\w.-]+)(?:\s+|:)([0-9][\w.:]*))", r"\2=\3"),
    _list("-l", r"\S*[^\s,=]", r"[A-Za-z_][\w.-]*=\S+", ","),
    _list("-v", r"\S*[^\s,=]", r"\w+=\S+", ","),
    _list("-q", r"\S*[^\s,]", r"\S+(?:\.q|@\S+)", ","),
    _list("-M", r"\S*[^\s,]", _ADDRESS, ","),
    _list("-hold_jid", r"\S*[^\s,]", r"[\w.*][\w.*-]*", ","),
    _list("-m", r"[beasn]+", r"[beasn]{1,3}", ""),
    _list("-t", r"[0-9][0-9:-]*", r"(?:[0-9][0-9:-]*|[-:][0-9:]*)", ""),
    (r"-l\s+(?P<wrong>\S+;\w+=\S+)", lambda found: found["wrong"].replace(";", ",")),
    (r"-t\s+(?P<wrong>([0-9]+)\.\.([0-9]+))", r"\2-\3"),
    (r"-t\s+([0-9:-]+)%([0-9]+)", r"-t \1 -tc \2"),
    (rf"-m\s+([beasn]+)\s+({_ADDRESS})", r"-m \1 -M \2"),
    (rf"-m\s+({_ADDRESS})", r"-M \1"),
    (r"-p\s+([A-Za-z]\S*)", r"-P \1"),
    (r"-pe\s+([A-Za-z][\w.-]*)[=:,]([0-9-]+)", r"-pe \1 \2"),
    (r"-pe\s+([0-9-]+)\s+([A-Za-z][\w.-]*)", r"-pe \2 \1"),
    (r"-cwd\s+([/~$.]\S*)", r"-wd \1"),
    (r"(-cwd|-V|-notify|-terse)\s+(?i:y|yes|true)", r"\1"),
    (r"(-[jrRb]|-sync|-now)", r"\1 y"),
    (r"-S\s+\S*/env\s+(\w*sh)", r"-S /bin/\1"),
    (r"-S\s+\S*/env\s+([\w.]+)", r"-S /usr/bin/\1"),
    (r"-S\s+(\S*sh)\s+--?(?:l|login|[eux]+|f)", r"-S \1"),
    (r"(-[oei]|-wd)\s+([^\s'\"]+(?:\s+[\w.][\w.-]*)*\s+[\w.-]*\w[/.][\w./]+)", r'\1 "\2"'),
    (r"(?<=#\$ )(\w+=\S+)", r"-l \1"),
    (r"-\s+([A-Za-z_]+)(?:\s+[^\s-]\S*)*", lambda found: "".join(found[0].split(maxsplit=1))),
)


def rewrite(span: Span) -> Fix | None:
    """Advice for the option in which `span` was refused, if its words show what was meant."""
    if span.column > _LONGEST_LINE:
        return None
    line_start = span.start - span.column + 1
    line = span.line_text[:_LONGEST_LINE].partition(" #")[0]
    for pattern, replacement in _REWRITES:
        for found in re.finditer(rf"(?<![^\s$]){pattern}(?=\s+-\w|\s*$)", line):
            start, end = found.span("wrong" if "wrong" in found.re.groupindex else 0)
            if start <= span.column - 1 < end:
                meant = found.expand(replacement) if isinstance(replacement, str) else replacement(found)
                return Fix(f"write {meant}", Span(span.source, line_start + start, line_start + end), meant)
    return None
