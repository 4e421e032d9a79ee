"""The queue statement: `queue [count] [names] [in | from [table] | matching] [slice] [items]`."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from classad.macros import functions
from classad.macros.lines import Line
from classad.macros.statements import Reader
from classad.macros.table import NAME, items

QUEUE = re.compile(r"(?is)(?:queue|iter(?:a|at|ate)?(?!\s*=))(?:\s++(.*))?")

_KEYWORD = re.compile(
    r"(?i)(?<![^\s,])(in|from|matching(?:\s++(?:files|dirs|any)(?!\S))?)(?![^\s(\[])"
    r"(?P<table>(?<=from)\s++table(?:\((?P<options>[^)]*+)\)|(?=\s)))?"
)
_SLICE = re.compile(r"(?a)\[\s*(-?\d{1,9})?\s*(?::\s*(-?\d{1,9})?\s*(?::\s*([1-9]\d{0,8})?\s*)?)?\]")
_NAME = re.compile(r"(?a)[A-Za-z_][\w.]*+,?|,")
_FIELD_BREAK = r"[\s,]\s*"


class Queue(NamedTuple):
    """A queue statement, taken apart. It gives `steps` jobs for each item."""

    statement: Line
    steps: int
    names: list[str]
    keywords: list[str]  # such as ["matching", "files"]; none for a plain count
    listed: list[str] | None  # the lines of items, unless they are in the file `argument`
    argument: str = ""
    window: slice = slice(None)
    table: str | None = None  # the options of `from table`

    def items(self, reader: Reader, folder: Path) -> list[dict[str, str]]:
        """The macros that each item sets."""
        lines = self._lines(reader, folder)
        names, field_break = self.names, _FIELD_BREAK
        if self.table is not None:
            names, field_break = self._take_heading(lines, reader)
        rows = []
        for index, line in list(enumerate(lines))[self.window]:
            fields = re.split(field_break, line, maxsplit=len(names) - 1) if len(names) > 1 else [line]
            row = dict(zip(names, fields + [""] * len(names), strict=False))
            rows.append({"ItemIndex": str(index), "Row": str(index)} | row)
        return rows

    def _lines(self, reader: Reader, folder: Path) -> list[str]:
        if not self.keywords:
            return [""]
        lines = self.listed
        if lines is None:
            if self.argument.endswith("|"):
                raise self.statement.error(
                    "the items come from a command, which is not run: save them to a file"
                )
            lines = reader.text_of(folder / self.argument, self.statement).split("\n")
        if self.keywords == ["from"]:
            return list(filter(None, map(str.strip, lines)))
        words = items(" ".join(lines))
        return words if self.keywords == ["in"] else _matching(words, self.keywords[-1], folder)

    def _take_heading(self, lines: list[str], reader: Reader) -> tuple[list[str], str]:
        """The names of a table's columns, and what separates them. The heading is removed from `lines`."""
        options = dict(re.findall(r"(\w+)\s*(?:=\s*([^,]*))?", (self.table or "").lower()))
        field_break = rf"[ \t]*{re.escape(options.get('sep', '')[:1] or ',')}[ \t]*"
        if "standard" in options:
            field_break = _FIELD_BREAK
        heading = functions.number(
            options.get("header", "-1" if options.keys() & {"csv", "standard"} else "0")
        )
        if heading is None or heading < 0:
            return self.names, field_break
        if heading >= len(lines):
            raise self.statement.error("the table has no heading")
        names = re.split(field_break, lines[int(heading)])
        if not all(re.fullmatch(NAME, name) for name in names):
            reader.warn(self.statement, "a heading is no macro's name, so the table is read without headings")
            return self.names, field_break
        del lines[int(heading)]
        if heading:
            del lines[: int(heading - 1 + (functions.number(options.get("skip", "0")) or 0))]
        return names, field_break


def parse_queue(statement: Line, following: Iterator[Line]) -> Queue:
    """`statement` is the expanded text after `queue`. Items in parentheses are taken from `following`."""
    text = statement.text.strip()
    keyword = _KEYWORD.search(text)
    if keyword is None:
        return Queue(statement, _count(text, statement), ["Item"], [], None)
    count, names = _count_and_names(text[: keyword.start()])
    keywords, rest = keyword[1].lower().split(), text[keyword.end() :].strip()
    window = slice(None)
    if found := _SLICE.match(rest):
        window = slice(*(int(bound) if bound else None for bound in found.groups()))
        rest = rest[found.end() :].strip()
    if not rest:
        raise statement.error(f'expected some items after "{keywords[0]}"')
    listed = None if keywords == ["from"] else [rest]
    if rest.startswith("("):
        listed = _in_parentheses(statement._replace(text=rest), following)
    table = keyword["table"] and (keyword["options"] or "")
    return Queue(statement, _count(count, statement), names, keywords, listed, rest, window, table)


def _count(text: str, statement: Line) -> int:
    count = functions.number(text or "1")
    if count is None or count < 0:
        raise statement.error(f'expected a number of jobs after "queue", found "{text[:60]}"')
    return int(count)


def _count_and_names(text: str) -> tuple[str, list[str]]:
    words = text.replace(",", ", ").split()
    names: list[str] = []
    while words and _NAME.fullmatch(words[-1]):
        names += items(words.pop())
    return " ".join(words), names[::-1] or ["Item"]


def _in_parentheses(opening: Line, following: Iterator[Line]) -> list[str]:
    if opening.text.endswith(")"):
        return [opening.text[1:-1]]
    lines = [opening.text[1:]]
    for line in following:
        if line.text.startswith(")"):
            return lines
        lines.append(line.text)
    raise opening.error('these items need a closing ")" at the start of a line')


def _matching(patterns: list[str], kind: str, folder: Path) -> list[str]:
    found: dict[str, None] = {}
    for pattern in patterns:
        for name in sorted(glob.glob(pattern, root_dir=folder)):
            is_folder = os.path.isdir(folder / name)
            if kind != ("files" if is_folder else "dirs"):
                found[name.rstrip("/") + "/" if is_folder else name] = None
    return list(found)
