"""Diagnostics as a person reads them: the message, the line, and a mark under the span."""

import re

from sgeexpr.common.diagnostics.diagnostic import Diagnostic, Severity
from sgeexpr.common.diagnostics.spans import Span

_COLOURS = {Severity.ERROR: 31, Severity.WARNING: 33, Severity.NOTE: 36}
_CONTEXT = 60  # characters shown on each side of a span, and of the span itself
_BLANKS = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def printable(text: str) -> str:
    """With control characters and undecodable bytes spelt out, so that they cannot drive a terminal."""
    return _INVISIBLE.sub(lambda found: _spelt(found[0]), text)


def one_line(text: str) -> str:
    """As `printable`, with line breaks, tabs and unusual blanks spelt out too, to fit one cell of a table."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _BLANKS.get(char) or _spelt(char) for char in text)


def _spelt(char: str) -> str:
    code = ord(char)
    return f"\\x{code & 0xFF:02x}" if code < 0x100 or 0xDC80 <= code <= 0xDCFF else f"\\u{code:04x}"


def render(diagnostic: Diagnostic, colour: bool = False) -> str:
    def paint(text: str) -> str:
        return f"\x1b[{_COLOURS[diagnostic.severity]}m{text}\x1b[0m" if colour else text

    span = diagnostic.span
    # On a command line, the marks show the place better than a line and column do.
    place = printable(f"{span}: ") if span and span.file != "<command line>" else ""
    label = paint(f"{diagnostic.severity} {diagnostic.code}")
    lines = [f"{place}{label}: {printable(diagnostic.message)}"]
    advice = printable(str(diagnostic.fix or ""))
    if span:
        line, marks = underline(span)
        lines += [f"  {line}", f"  {paint(marks)} {advice}".rstrip()]
    elif advice:
        lines.append(f"  {advice}")
    return "\n".join(lines)


def underline(span: Span) -> tuple[str, str]:
    """The span's first line, shortened if it is long, and the carets that go under it."""
    line, start = span.line_text.replace("\t", " "), span.column - 1
    end = start + span.end - span.start
    before, inside, after = line[:start], line[start:end], line[end:]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT:]
    if len(inside) > _CONTEXT:
        inside, after = inside[:_CONTEXT] + "...", ""
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT] + "..."
    before, inside, after = map(printable, (before, inside, after))
    return before + inside + after, " " * len(before) + "^" * max(1, len(inside))
