"""What a command is given, and what it prints."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class Line(NamedTuple):
    """A line of output. The first status that is not 0 becomes the command's exit status."""

    text: str
    status: int = 0
    is_error: bool = False  # whether it goes to standard error


class Refusal(Exception):
    """Ends a command with a message on standard error."""

    def __init__(self, text: str, status: int = 1) -> None:
        super().__init__(text, status)
        self.line = Line(text, status, is_error=True)


def read_words(
    words: Sequence[str], takes_argument: Mapping[str, bool | None], unsupported: str = ""
) -> Iterator[tuple[str, str]]:
    """Yield each option with its argument, and each other word with "" in place of an option.

    In `takes_argument`, None means that the argument is optional. `unsupported` names, between blanks, the
    options of the real command that are refused.
    """
    rest = list(reversed(words))
    while rest:
        word = rest.pop()
        if word in unsupported.split():
            raise unsupported_option(word)
        if word not in takes_argument:
            yield "", word
        elif takes_argument[word] is None:
            yield word, rest.pop() if rest and not rest[-1].startswith("-") else ""
        elif takes_argument[word] and not (rest and rest[-1]):
            raise Refusal(f"{word} option must have argument")
        else:
            yield word, rest.pop() if takes_argument[word] else ""


def unsupported_option(option: str) -> Refusal:
    """The refusal of an option that Grid Engine has, and that has no counterpart here."""
    return Refusal(f'error: the option "{option}" is not supported on HTCondor; -help lists those that are')


def items(text: str) -> list[str]:
    """The items of a list of jobs, users or queues. Only commas part them: a blank belongs to its item."""
    return [item for item in text.split(",") if item]


def matches(pattern: str, name: str) -> bool:
    """Whether a name fits a pattern for the names of jobs or users."""
    if pattern == "*" or not set(pattern) & set("*?["):
        return pattern in ("*", name)
    from sgeexpr.surface import fnmatch  # loaded late, since programs call qstat every few seconds

    return fnmatch(pattern, name)
