"""The reference page of findings, from the catalogue."""

from collections.abc import Iterator

from classad.linter import codes as classad_codes
from sgeexpr.codes import SECTIONS, section
from sgeexpr.common.diagnostics import Code
from sgeexpr.common.diagnostics.text import printable

INTRODUCTION = """\
# Diagnostics

Every finding of `sgeexpr` and of `classad lint` has a code, which keeps its meaning from one release to the
next. `sgeexpr explain SGE401` and `classad lint --explain CAD106` print the entries that you see here.

| Severity | Meaning |
|---|---|
| error | The input is refused, or cannot work |
| warning | It is accepted, but probably does not do what was meant |
| note | Worth knowing; nothing need change |
"""


def markdown() -> str:
    blocks = [INTRODUCTION]
    sections = {title: section(name) for name, title in SECTIONS.items()} | classad_codes.sections()
    for title, codes in sections.items():
        blocks += [f"## {title}", "\n".join(_summary(codes))]
        for code in codes:
            blocks += _entry(code)
    return "\n\n".join(blocks) + "\n"


def _summary(codes: list[Code]) -> Iterator[str]:
    yield "| Code | Severity | Finding |\n|---|---|---|"
    for code in codes:
        title = code.title.replace("|", r"\|")
        yield f"| [{code.id}](#code-{code.id.lower()}) | {code.severity} | {title} |"


def _entry(code: Code) -> Iterator[str]:
    yield f"(code-{code.id.lower()})=\n### {code.id}: {code.title}"
    yield code.explanation
    where = " on the example cluster" if code.on_cluster else ""
    for label, script in (
        (f"This draws the {code.severity}{where}:", code.firing),
        ("This does not:", code.quiet),
    ):
        if script:
            yield f"{label}\n\n````text\n{printable(script).rstrip()}\n````"
