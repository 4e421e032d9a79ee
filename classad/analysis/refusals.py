"""The other direction: the clauses of the slots' own Requirements, and of START, that refuse the job."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from classad.analysis.clauses import Reference, own_definition, text
from classad.columns.scan import Scan
from classad.syntax.nodes import Entry, Node, operands


class Obstacle(NamedTuple):
    """`clause` stands in `attribute`, and is None if the slots have no Requirements at all."""

    attribute: str
    clause: Node | None
    rows: list[int]


def obstacles(scan: Scan, rows: list[int]) -> list[Obstacle]:
    """Every clause that fails on some of the slots in `rows`. The one that fails on most comes first."""
    merged: dict[tuple[str, str], Obstacle] = {}
    for found in _failing(scan, rows):
        key = found.attribute.lower(), text(found.clause) if found.clause else ""
        merged.setdefault(key, found._replace(rows=[])).rows.extend(found.rows)
    distinct = [found._replace(rows=sorted(set(found.rows))) for found in merged.values()]
    return sorted(distinct, key=lambda found: -len(found.rows))


def _failing(scan: Scan, rows: list[int]) -> Iterator[Obstacle]:
    """A failing clause that only names another of the slot's attributes is opened in its turn, once."""
    opened = {"requirements": set(rows)}
    pending = _by(rows, [scan.ads[row].entries.get("requirements") for row in rows])
    for entry, alike in pending:
        if entry is None:
            yield Obstacle("Requirements", None, alike)
            continue
        among = np.zeros(len(scan.ads), bool)
        among[alike] = True
        for clause in operands(entry.node, "&&"):
            failing = (among & ~scan.holds(clause, among=among)).nonzero()[0].tolist()
            for inner, part in _by(failing, _definitions(scan, clause, failing)):
                if inner is None or inner.key == "requirements":
                    yield Obstacle(entry.name, clause, part)
                elif fresh := set(part) - opened.setdefault(inner.key, set()):
                    opened[inner.key] |= fresh
                    pending.append((inner, sorted(fresh)))


def _definitions(scan: Scan, clause: Node, rows: list[int]) -> list[Entry | None]:
    if Reference.of(clause) is None:
        return [None] * len(rows)
    return [own_definition(clause, scan.ads[row].entries) for row in rows]


def _by(rows: list[int], entries: list[Entry | None]) -> list[tuple[Entry | None, list[int]]]:
    groups: dict[Entry | None, list[int]] = {}
    for row, entry in zip(rows, entries, strict=True):
        groups.setdefault(entry, []).append(row)
    return list(groups.items())
