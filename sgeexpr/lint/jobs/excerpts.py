"""Text that a script or template will produce, with the place in the file that each character comes from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from sgeexpr.common.diagnostics import Source, Span
from sgeexpr.lint import shell

UNKNOWN = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands for what a shell or a template engine fills in

# The grammar's tree misses expansions in here-documents, so it only says where the nested ones end.
_EXPANSION = re.compile(
    r"\$(?:[A-Za-z_]\w*|[0-9@*#?$!-]|\{(?:[^{}]|\{[^{}]*\})*+\}?|\((?:[^()]|\([^()]*\))*+\)*)|`[^`]*`?",
    re.ASCII,
)
# The characters that a backslash escapes: outside quotes (any), in double quotes, and in a here-document.
_ESCAPED = {"": None, '"': '$`"\\\n', "<<": "$`\\\n"}


class Character(NamedTuple):
    """One character of an excerpt, and the offsets of the text that gives it."""

    text: str
    start: int
    end: int


class Excerpt:
    """A text that is made from parts of a file."""

    def __init__(self, source: Source, characters: Iterable[Character]) -> None:
        self.source = source
        self.characters = list(characters)

    @classmethod
    def of(cls, span: Span) -> Excerpt:
        """The text of a span, as it stands."""
        return cls(span.source, (Character(c, at, at + 1) for at, c in enumerate(span.text, span.start)))

    @classmethod
    def joined(cls, parts: list[Excerpt], separator: str) -> Excerpt:
        """Several excerpts of one file, each followed by a one-character separator."""
        characters: list[Character] = []
        for part in parts:
            end = (part.characters or characters or [Character("", 0, 0)])[-1].end
            characters += [*part.characters, Character(separator, end, end)]
        return cls(parts[0].source, characters)

    @cached_property
    def text(self) -> str:
        """The text itself, with `UNKNOWN` for each part that is filled in later."""
        return "".join(character.text for character in self.characters)

    def origin(self, start: int, end: int) -> Span:
        """Where `text[start:end]` comes from."""
        if not self.characters:
            return Span(self.source, 0, 0)
        first = self.characters[min(start, len(self.characters) - 1)].start
        return Span(self.source, first, self.characters[end - 1].end if end > start else first)

    def unknown_parts(self) -> Iterator[Span]:
        """The expansions or placeholders, as they stand in the file."""
        return (Span(self.source, c.start, c.end) for c in self.characters if c.text == UNKNOWN)

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> Excerpt:
        """Return a copy with each range of `text` replaced. The ranges are in order and do not overlap."""
        characters, done = [], 0
        for start, end, replacement in edits:
            origin = self.origin(start, end)
            characters += self.characters[done:start]
            characters += (Character(c, origin.start, origin.end) for c in replacement)
            done = end
        return Excerpt(self.source, characters + self.characters[done:])

    def sub(self, pattern: str | re.Pattern[str], replacement: str | Callable[[str], str]) -> Excerpt:
        """Return a copy with each match of a regular expression replaced."""
        return self.edited(
            (*found.span(), replacement if isinstance(replacement, str) else replacement(found[0]))
            for found in re.finditer(pattern, self.text)
        )


def expanded_word(word: Span) -> Excerpt:
    """What a program receives for one word of a shell command."""
    return Excerpt(word.source, _expanded(word, ""))


def expanded_document(document: shell.HereDocument) -> Excerpt:
    """What a program reads from a here-document."""
    span = document.span
    text = Excerpt(span.source, _expanded(span, "<<")) if document.expands else Excerpt.of(span)
    return text.sub(r"(?m)^\t+", "") if document.strips_tabs else text


def _expanded(span: Span, quote: str) -> Iterator[Character]:
    text, at = span.source.text, span.start
    nested_ends = shell.parsed(span.source).expansion_ends
    while at < span.end:
        character, end = text[at], at + 1
        if quote in ("", character) and character in "'\"":
            character, quote = "", "" if quote else character
        elif quote == "'":
            pass
        elif character == "\\" and end < span.end and text[end] in (_ESCAPED[quote] or text[end]):
            character, end = text[end].strip("\n"), end + 1
        elif found := _EXPANSION.match(text, at, span.end):
            character, end = UNKNOWN, min(nested_ends.get(at, found.end()), span.end)
        if character:
            yield Character(character, at, end)
        at = end
