"""One line of a translation's account, and the declaration of a kind of line."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from sgeexpr.common.diagnostics import Span

LONGEST_SUBJECT = 60  # characters of an option that a line of text repeats


class Fate(StrEnum):
    """What became of an option: it means the same, means nearly the same, is lost, or rests on a guess."""

    EXACT = "exact"
    APPROXIMATED = "approximated"
    DROPPED = "dropped"
    ASSUMPTION = "assumption"  # a default stood in for what is not known of the site


@dataclass(frozen=True, slots=True)
class Entry:
    """What became of one option of a request, or of one setting of a cluster.

    `code` is stable, such as "S2C102". `span` is where the option was written, if it was.
    """

    code: str
    fate: Fate
    option: str  # such as "-l h_vmem=4G"
    reason: str
    span: Span | None = None
    is_routine: bool = field(default=False, compare=False, repr=False)  # an assumption that is nearly sure

    @property
    def is_loss(self) -> bool:
        """Whether the option was approximated or dropped."""
        return self.fate in (Fate.APPROXIMATED, Fate.DROPPED)

    @property
    def needs_attention(self) -> bool:
        """Whether it is a loss, or an assumption that often fails. The commands print these unasked."""
        return self.fate is not Fate.EXACT and not self.is_routine

    def to_dict(self) -> dict[str, object]:
        """Return the entry as `--format json` prints it."""
        return {
            "code": self.code,
            "fate": self.fate.value,
            "option": self.option,
            "reason": self.reason,
            "span": self.span and self.span.to_dict(),
        }

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span and self.span.file != "<command line>" else ""
        option = self.option[:LONGEST_SUBJECT] + "..." * (len(self.option) > LONGEST_SUBJECT)
        return f"{place}{self.fate} {self.code}: {option}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Outcome:
    """A kind of entry. Call it to make one."""

    id: str
    fate: Fate
    title: str
    is_routine: bool = False  # an assumption that nearly every job draws, and that nearly always holds

    def __call__(self, option: str, reason: str, span: Span | None = None) -> Entry:
        return Entry(self.id, self.fate, option, reason, span, self.is_routine)


def in_order(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Sort entries by where their options were written, and drop repeats. Those with no place come last."""

    def position(entry: Entry) -> tuple[bool, str, int]:
        return (False, entry.span.file, entry.span.start) if entry.span else (True, "", 0)

    return tuple(sorted(dict.fromkeys(entries), key=position))
