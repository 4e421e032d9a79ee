"""One line of a translation's account, and the declaration of a kind of line."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sgeexpr.common.diagnostics import Span

LONGEST_SUBJECT = 60  # characters of an option that a line of text repeats


class Fate(StrEnum):
    EXACT = "exact"
    APPROXIMATED = "approximated"
    DROPPED = "dropped"
    ASSUMPTION = "assumption"  # a default stood in for what is not known of the site


@dataclass(frozen=True, slots=True)
class Entry:
    code: str
    fate: Fate
    option: str  # such as "-l h_vmem=4G"
    reason: str
    span: Span | None = None

    @property
    def is_loss(self) -> bool:
        return self.fate in (Fate.APPROXIMATED, Fate.DROPPED)

    def to_dict(self) -> dict[str, object]:
        return {
            "code": self.code,
            "fate": self.fate.value,
            "option": self.option,
            "reason": self.reason,
            "span": self.span and self.span.to_dict(),
        }

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        option = self.option[:LONGEST_SUBJECT] + "..." * (len(self.option) > LONGEST_SUBJECT)
        return f"{place}{self.fate} {self.code}: {option}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Outcome:
    """A kind of entry. Call it to make one."""

    id: str
    fate: Fate
    title: str

    def __call__(self, option: str, reason: str, span: Span | None = None) -> Entry:
        return Entry(self.id, self.fate, option, reason, span)


def in_order(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Without repeats, by position; those that have no position come last."""

    def position(entry: Entry) -> tuple[bool, str, int]:
        return (False, entry.span.file, entry.span.start) if entry.span else (True, "", 0)

    return tuple(sorted(dict.fromkeys(entries), key=position))
