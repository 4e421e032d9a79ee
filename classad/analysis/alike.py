"""Analyse many jobs, and those that are alike only once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from classad.analysis.analyze import analyze
from classad.analysis.report import Analysis
from classad.api.ad import ClassAd
from classad.columns.column import identity
from classad.columns.scan import Scan
from classad.columns.shapes import Whole
from classad.identity import name_of
from classad.syntax.nodes import Entries, Entry, Literal, Node


def analyses(jobs: Iterable[ClassAd], scan: Scan) -> Iterator[Analysis]:
    """Two jobs are alike if they differ only in the values of constants that no analysis so far has read."""
    read: set[str] = set()
    known: dict[object, Analysis] = {}
    trees: dict[int, Whole] = {}  # by `id`, since jobs share their trees, which are slow to hash

    def part(entry: Entry) -> object:
        node: Node = entry.node
        if type(node) is Literal:
            return (entry.name, identity(node.value)) if entry.key in read else entry.name
        return entry.name, trees.get(id(node)) or trees.setdefault(id(node), Whole(node))

    for job in jobs:
        analysis = known.get(tuple(map(part, job.entries.values())))
        if analysis is None:
            watched, count = _Watched(job.entries, read), len(read)
            analysis = analyze(ClassAd.from_entries(watched), scan.of(watched))
            if len(read) > count:
                known.clear()
            known[tuple(map(part, job.entries.values()))] = analysis
        yield replace(analysis, job=name_of(job.entries))


class _Watched(dict[str, Entry]):
    """A job's attributes, which adds to `read` each name that is looked up in it or in a changed copy."""

    def __init__(self, entries: Entries, read: set[str]) -> None:
        super().__init__(entries.items())
        self._read = read

    def get(self, key: str, default: Any = None) -> Any:
        self._read.add(key)
        return super().get(key, default)

    def __getitem__(self, key: str) -> Entry:
        self._read.add(key)
        return super().__getitem__(key)

    def __iter__(self) -> Iterator[str]:  # with this, `dict()` too goes through `__getitem__`
        return super().__iter__()

    def __or__(self, changes: Any) -> Any:
        return _Watched(dict(self.items()) | changes, self._read)
