"""A finding, and the declaration of a kind of finding."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from sgeexpr.common.diagnostics.spans import Span, Word


class Severity(StrEnum):
    """How much a finding matters. Each member compares equal to its name in lower case."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Fix:
    """Advice, and perhaps the edit that follows it. A safe edit cannot change what the author meant."""

    description: str
    span: Span | None = None
    replacement: str | None = None
    safe: bool = False

    def to_dict(self) -> dict[str, object]:
        """The fix as `--format json` prints it."""
        return {
            "description": self.description,
            "span": self.span and self.span.to_dict(),
            "replacement": self.replacement,
            "safe": self.safe,
        }

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One finding: its code, such as `SGE201`, its severity and its message.

    `span` is where it stands in the user's text, and `fix` is what to do about it. Either may be None.
    """

    code: str
    severity: Severity
    message: str
    span: Span | None = None
    fix: Fix | None = None

    def to_dict(self) -> dict[str, object]:
        """The finding as `--format json` prints it."""
        return {
            "code": self.code,
            "severity": self.severity.value,
            "message": self.message,
            "span": self.span and self.span.to_dict(),
            "fix": self.fix and self.fix.to_dict(),
        }

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return f"{place}{self.severity} {self.code}: {self.message}"


@dataclass(frozen=True, slots=True)
class Code:
    """A kind of finding. Call it to make one.

    `firing` and `quiet` are job scripts that do and don't draw it: from `lint`, or, with `on_cluster`,
    from `check` on the example cluster. Findings that no script can cause have neither.
    """

    id: str
    severity: Severity
    title: str
    explanation: str
    firing: str | None = None
    quiet: str | None = None
    on_cluster: bool = False

    def __call__(self, message: str, span: Span | None = None, fix: Fix | str | None = None) -> Diagnostic:
        return Diagnostic(self.id, self.severity, message, span, Fix(fix) if isinstance(fix, str) else fix)


def note_if(is_minor: object, finding: Diagnostic) -> Diagnostic:
    """Return a finding as a note if it `is_minor`, and otherwise with the severity of its code."""
    return replace(finding, severity=Severity.NOTE) if is_minor else finding


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Sort findings by position and drop repeats. Those that have no position come last."""

    def position(diagnostic: Diagnostic) -> tuple[bool, str, int]:
        span = diagnostic.span
        return (False, span.file, span.start) if span else (True, "", 0)

    return tuple(sorted(dict.fromkeys(diagnostics), key=position))


def did_you_mean(word: Word, names: Iterable[str]) -> Fix | None:
    """Advice to write the known name that is nearest to `word`, if one is near."""
    from difflib import get_close_matches

    by_folded = {name.lower(): name for name in names}
    nearest = get_close_matches(word.text.lower(), by_folded, n=1, cutoff=0.7)
    if not nearest:
        return None
    name = by_folded[nearest[0]]
    return Fix(f'did you mean "{name}"?', word.span, name)
