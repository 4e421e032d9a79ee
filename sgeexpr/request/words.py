"""Cutting text into words: as a shell does for a command line, and as qsub does for a line of a file."""

import re
from collections.abc import Iterable, Sequence

from sgeexpr.common.diagnostics import Source, Span, Word

COMMAND_LINE = "<command line>"
WHITE_SPACE = " \t\n\r\f\v"

_SHELL_WORD = re.compile(r"""(?:[^ \t\r\n'"\\]++|'[^']*+'?|"(?:[^"\\]++|\\.?)*+"?|\\.?)++""", re.DOTALL)
_SHELL_PART = re.compile(r"""([^'"\\]+)|'([^']*)'?|"((?:[^"\\]++|\\.?)*+)"?|\\\n|\\(.)|(\\)""", re.DOTALL)
_SHELL_QUOTING = re.compile(r"""['"\\]""")
_ESCAPE_IN_DOUBLE_QUOTES = re.compile(r"""\\["\\]""")
# qsub takes a closing quote for the next opening one, so the first quote of a line is never closed.
_LINE_WORD = re.compile(r"""[^ \t'"]*+['"].*|[^ \t]+""", re.DOTALL)


def command_line(args: str | Iterable[str]) -> list[Word]:
    """The words of a text, cut as a POSIX shell would but with nothing expanded; or words already cut."""
    if isinstance(args, str):
        source = Source(COMMAND_LINE, args)
        return [_shell_word(source, found) for found in _SHELL_WORD.finditer(args) if found[0] != "\\\n"]
    texts = [str(arg) for arg in args]
    shown = [text if text and " " not in text else f"'{text}'" for text in texts]
    source, words, start = Source(COMMAND_LINE, " ".join(shown)), [], 0
    for text, spelling in zip(texts, shown, strict=True):
        first = start + (len(spelling) > len(text))
        words.append(Word(text, Span(source, first, first + len(text))))
        start += len(spelling) + 1
    return words


def _shell_word(source: Source, found: re.Match[str]) -> Word:
    if not _SHELL_QUOTING.search(found[0]):
        return Word(found[0], Span(source, *found.span()))
    offsets: list[int] = []
    for part in _SHELL_PART.finditer(source.text, *found.span()):
        if part.lastindex:
            start, end = part.span(part.lastindex)
            escapes = _ESCAPE_IN_DOUBLE_QUOTES.finditer(source.text, start, end) if part[3] else ()
            dropped = {escape.start() for escape in escapes}
            offsets += (offset for offset in range(start, end) if offset not in dropped)
    return _picked(Span(source, *found.span()), offsets)


def line_words(source: Source, start: int, end: int) -> list[Word]:
    """The words of a directive after its prefix, or of a line in a request file."""
    text = source.text
    line = text[start:end].partition("#")[0].rstrip(WHITE_SPACE)
    end = start + len(line)
    start = end - len(line.lstrip(WHITE_SPACE))
    words = []
    for found in _LINE_WORD.finditer(text, start, end):
        span = Span(source, *found.span())
        if "'" in found[0] or '"' in found[0]:
            words.append(_picked(span, [at for at in range(span.start, span.end) if text[at] not in "'\""]))
        else:
            words.append(Word(found[0], span))
    return words


def _picked(span: Span, offsets: Sequence[int]) -> Word:
    text = span.source.text
    return Word("".join([text[offset] for offset in offsets]), span, tuple(offsets))


def joined(first: Word, separator: str, second: Word) -> Word:
    """Two words of one line as one, with a character in place of what parts them."""
    offsets = (*_offsets(first), first.span.end, *_offsets(second))
    return Word(first.text + separator + second.text, first.span.to(second.span), offsets)


def _offsets(word: Word) -> Sequence[int]:
    return range(word.span.start, word.span.end) if word.offsets is None else word.offsets
