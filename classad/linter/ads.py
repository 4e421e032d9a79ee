"""Lint a file of ads. An expression that many ads share is reported once, where it first stands."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from classad.api.parsing import ads_in
from classad.errors import ClassAdParseError
from classad.formats.registry import detect
from classad.identity import text_of
from classad.linter import codes
from classad.linter.expressions import problems_in, role_of
from classad.linter.subject import Problem, Role, Slots, Subject
from classad.syntax.nodes import Entries, Entry, Literal, Node
from classad.syntax.positions import positions
from sgeexpr.common.diagnostics import Diagnostic, Source, Span

_BEFORE_VALUE = {
    "long": r"(?m)^[^\w\n]*({})'?[ \t]*=",
    "new": r"[\[;]\s*'?({})'?\s*=",
}
_NEVER_STRINGS = ("requirements", "request", "periodic", "onexit")  # so their constants are checked too
_IN_QUOTES = '"({})"'  # JSON and XML escape an expression, so a finding there points at the attribute's name


def lint_ads(source: Source, slots: Slots | None) -> Iterator[Diagnostic]:
    format, texts = detect([source.text])
    seen: set[Entry] = set()  # ads share most of their entries, and these compare faster than trees
    checked: set[tuple[str, Node]] = set()
    earlier: Counter[str] = Counter()  # how many ads so far have had each attribute
    try:
        for ad in ads_in(texts, source.name, format):
            for entry in ad.entries.values():
                is_plain = type(entry.node) is Literal and not entry.key.startswith(_NEVER_STRINGS)
                if is_plain or entry in seen:
                    continue
                seen.add(entry)
                if (entry.key, entry.node) not in checked:
                    checked.add((entry.key, entry.node))
                    for problem in _problems(entry, ad.entries, slots):
                        yield _placed(problem, entry, earlier[entry.key], source, format)
            earlier.update(ad.entries.keys())
    except ClassAdParseError as error:
        start = (
            source.line_starts[min(error.line or 1, len(source.line_starts)) - 1] + (error.column or 1) - 1
        )
        yield codes.REFUSED(error.message, Span(source, start, start))


def _problems(entry: Entry, ad: Entries, slots: Slots | None) -> Iterator[Problem]:
    my_type = (text_of(ad, "mytype") or ("machine" if "start" in ad or "cpus" in ad else "job")).lower()
    in_job = my_type == "job"
    role = role_of(entry.name) if my_type in ("job", "machine", "slot") else Role.VALUE
    return problems_in(Subject(entry.name, entry.node, role, ad, in_job, slots=slots if in_job else None))


def _placed(problem: Problem, entry: Entry, earlier: int, source: Source, format: str) -> Diagnostic:
    pattern = re.compile(_BEFORE_VALUE.get(format, _IN_QUOTES).format(re.escape(entry.name)), re.IGNORECASE)
    occurrences = list(islice(pattern.finditer(source.text), earlier + 1))
    span, exact = Span(source, *(occurrences[-1].span(1) if occurrences else (0, 0))), None
    if occurrences and format in _BEFORE_VALUE:
        table = positions(entry.node, source.text, occurrences[-1].end(), old=format == "long")
        exact = Span(source, *table[id(problem.node)]) if id(problem.node) in table else None
    return problem.placed(exact, span)
