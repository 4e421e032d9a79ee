"""The reference page of a translation's codes, from their declarations."""

from bridge import errors
from bridge.account import outcomes
from sgeexpr.common.diagnostics import Code

INTRODUCTION = """\
# Codes of a translation

Each entry of a [translation's account](translation.md#the-account) has a code, which keeps its meaning
from one release to the next. `--strict` fails on those that are approximated or dropped."""


def markdown() -> str:
    blocks = [INTRODUCTION]
    for title, hundreds in (("Where a job runs", "12"), ("How a job runs", "34")):
        listed = (each for code, each in sorted(outcomes.BY_CODE.items()) if code[3] in hundreds)
        rows = (f"| {each.id} | {each.fate} | {each.title} |" for each in listed)
        blocks += [f"## {title}", "\n".join(["| Code | Fate | Meaning |", "|---|---|---|", *rows])]
    codes = (each for each in vars(errors).values() if isinstance(each, Code))
    rows = (f"| {each.id} | {each.title} | {each.explanation} |" for each in codes)
    blocks += ["## Errors", "\n".join(["| Code | Error | Meaning |", "|---|---|---|", *rows])]
    return "\n\n".join(blocks) + "\n"
