"""The queue statement: `queue [count] [names] [in | from | matching] [slice] [items]`."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from classad.macros import functions
from classad.macros.lines import Line
from classad.macros.statements import Reader
from classad.macros.table import items

QUEUE = re.compile(r"(?is)queue(?:\s++(.*))?")

_KEYWORD = re.compile(r"(?i)(?<![^\s,])(in|from|matching(?:\s++(?:files|dirs|any)(?!\S))?)(?![^\s(\[])")
_SLICE = re.compile(r"(?a)\[\s*(-?\d{1,9})?\s*(?::\s*(-?\d{1,9})?\s*(?::\s*([1-9]\d{0,8})?\s*)?)?\]")
_NAME = re.compile(r"(?a)[A-Za-z_][\w.]*+,?|,")
_FIELD_BREAK = re.compile(r"[\s,]\s*")


def rows(
    arguments: Line, following: Iterator[Line], reader: Reader, folder: Path
) -> Iterator[dict[str, str]]:
    """The macros that the statement sets for each of its jobs."""
    text = reader.macros.expand(arguments).strip()
    keyword = _KEYWORD.search(text)
    if keyword is None:
        count, names, chosen = text, ["Item"], [(0, "")]
    else:
        count, names = _count_and_names(text[: keyword.start()])
        rest = text[keyword.end() :].strip()
        window = _SLICE.match(rest)
        listed = arguments._replace(text=rest[window.end() if window else 0 :].strip())
        chosen = list(enumerate(_items(keyword[1].lower().split(), listed, following, reader, folder)))
        if window:
            chosen = chosen[slice(*(int(bound) if bound else None for bound in window.groups()))]
    steps = functions.number(count or "1")
    if steps is None or steps < 0:
        raise arguments.error(f'expected a number of jobs after "queue", found "{count[:60]}"')
    for index, item in chosen:
        fields = _FIELD_BREAK.split(item, len(names) - 1) if len(names) > 1 else [item]
        row = dict(zip(names, fields + [""] * len(names), strict=False))
        for step in range(int(steps)):
            yield {"ItemIndex": str(index), "Row": str(index), "Step": str(step)} | row


def _count_and_names(text: str) -> tuple[str, list[str]]:
    words = text.replace(",", ", ").split()
    names: list[str] = []
    while words and _NAME.fullmatch(words[-1]):
        names += items(words.pop())
    return " ".join(words), names[::-1] or ["Item"]


def _items(
    keywords: list[str], listed: Line, following: Iterator[Line], reader: Reader, folder: Path
) -> list[str]:
    if listed.text.startswith("("):
        lines = _in_parentheses(listed, following)
    elif keywords != ["from"]:
        if not listed.text:
            raise listed.error(f'expected some items after "{keywords[0]}"')
        lines = [listed.text]
    elif listed.text.endswith("|"):
        raise listed.error("the items come from a command, which is not run: save them to a file")
    else:
        lines = reader.text_of(folder / listed.text, listed).split("\n")
    if keywords == ["from"]:
        return list(filter(None, map(str.strip, lines)))
    words = items(" ".join(lines))
    return words if keywords == ["in"] else _matching(words, keywords[-1], folder)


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
